package sandbox

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/frontage-io/frontage/test/sandbox/cache"
)

// tools are the paths of the programs that are not Frontage's own.
type tools struct {
	// kubernetes is a folder.
	kubernetes string
	etcd       string
	core, cli  string
	bind       cache.BIND
	// sourceCRDs is YAML, and no path.
	sourceCRDs []byte
}

// Fetch fills the user's cache with the programs that a sandbox needs. Up does
// so too, but leaves external-dns until a Deployment needs it. Fetch is for
// taking those minutes out of a test's time limit.
func Fetch(ctx context.Context, root string, progress io.Writer, with ...string) error {
	wanted, err := addOnsNamed(with...)
	if err != nil {
		return err
	}
	if _, err := fetchTools(ctx, root, progress); err != nil {
		return err
	}
	if _, err := ExternalDNS(ctx, root, progress); err != nil {
		return err
	}
	_, err = fetchAddOns(ctx, root, progress, wanted...)
	return err
}

// ExternalDNS returns the path of the pinned external-dns, building it if need be.
func ExternalDNS(ctx context.Context, root string, progress io.Writer) (string, error) {
	c, err := cache.Open(progress)
	if err != nil {
		return "", err
	}
	return c.Build(ctx, root, cache.ExternalDNS)
}

func fetchTools(ctx context.Context, root string, progress io.Writer) (tools, error) {
	var t tools
	c, err := cache.Open(progress)
	if err != nil {
		return t, err
	}
	// Downloads come first: they are the quickest, and the likeliest to fail.
	t.bind, err = c.BIND(ctx)
	if err != nil {
		return t, err
	}
	t.kubernetes, err = c.Kubernetes(ctx)
	if err != nil {
		return t, err
	}
	t.sourceCRDs, err = c.SourceCRDs(ctx, root)
	if err != nil {
		return t, err
	}
	t.etcd, err = c.Build(ctx, root, cache.Etcd)
	if err != nil {
		return t, err
	}
	t.core, err = c.Build(ctx, root, cache.Crossplane)
	if err != nil {
		return t, err
	}
	t.cli, err = c.Build(ctx, root, cache.CrossplaneCLI)
	return t, err
}

// link fills the folder that goes on the user's PATH.
func (t tools) link(l layout) error {
	if err := os.MkdirAll(l.bin(), 0o700); err != nil {
		return err
	}
	frontage := filepath.Join(l.build(), "frontage")
	programs := map[string]string{"kubectl-frontage": frontage}
	for _, program := range []string{filepath.Join(t.kubernetes, "kubectl"), t.cli, frontage, t.bind.Dig, t.bind.Nsupdate} {
		programs[filepath.Base(program)] = program
	}
	for name, program := range programs {
		// The program may have been found on PATH through this very link.
		target, err := filepath.EvalSymlinks(program)
		if err != nil {
			return err
		}
		link := filepath.Join(l.bin(), name)
		if current, _ := os.Readlink(link); current == target {
			continue
		}
		if err := os.RemoveAll(link); err != nil {
			return err
		}
		if err := os.Symlink(target, link); err != nil {
			return err
		}
	}
	return nil
}
