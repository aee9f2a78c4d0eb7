package cache

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"strings"
)

var (
	errChecksum    = errors.New("checksum mismatch")
	errNoChecksum  = errors.New("no checksum is published")
	errUnavailable = errors.New("not available")
)

// download saves url as file, and checks it against the checksum at sumsURL.
func download(ctx context.Context, url, sumsURL, file string) error {
	var sums []byte
	err := get(ctx, sumsURL, func(body io.Reader) (err error) {
		sums, err = io.ReadAll(io.LimitReader(body, 1<<20))
		return err
	})
	if err != nil {
		return err
	}
	want, ok := findChecksum(string(sums), path.Base(url))
	if !ok {
		return fmt.Errorf("%w for %s at %s", errNoChecksum, path.Base(url), sumsURL)
	}

	h := sha256.New()
	if err := get(ctx, url, func(body io.Reader) error { return WriteProgram(file, io.TeeReader(body, h)) }); err != nil {
		return err
	}
	if got := hex.EncodeToString(h.Sum(nil)); !strings.EqualFold(got, want) {
		return fmt.Errorf("%w: %s has SHA-256 %s, but %s is published", errChecksum, url, got, want)
	}
	return nil
}

// findChecksum reads both a bare checksum and the output of sha256sum.
func findChecksum(sums, name string) (string, bool) {
	if fields := strings.Fields(sums); len(fields) == 1 {
		return fields[0], true
	}
	for line := range strings.Lines(sums) {
		if fields := strings.Fields(line); len(fields) == 2 && path.Base(strings.TrimPrefix(fields[1], "*")) == name {
			return fields[0], true
		}
	}
	return "", false
}

func get(ctx context.Context, url string, read func(io.Reader) error) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s is %w: %s", url, errUnavailable, resp.Status)
	}
	if err := read(resp.Body); err != nil {
		return fmt.Errorf("cannot download %s: %w", url, err)
	}
	return nil
}

// extractProgram writes one member of a .tar.gz file to program.
func extractProgram(archive, member, program string) error {
	f, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer f.Close()
	unzipped, err := gzip.NewReader(f)
	if err != nil {
		return err
	}
	members := tar.NewReader(unzipped)
	for {
		header, err := members.Next()
		if err != nil {
			return fmt.Errorf("cannot find %s in the archive: %w", member, err)
		}
		if path.Clean(header.Name) == member {
			return WriteProgram(program, members)
		}
	}
}
