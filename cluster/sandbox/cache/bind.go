package cache

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/frontage-io/frontage/cluster/sandbox/proc"
)

// BIND holds the paths of BIND's programs.
type BIND struct {
	Named, Dig, Nsupdate string
}

// BIND returns the machine's own BIND if it has one, and otherwise the
// distribution's packages, unpacked without root.
func (c *Cache) BIND(ctx context.Context) (BIND, error) {
	if b, ok := installedBIND(); ok {
		// AppArmor confines named by its path, to folders that are not ours.
		digest, err := Digest(b.Named)
		if err != nil {
			return BIND{}, err
		}
		dir, err := c.ensure(ctx, "named-"+digest, "Copying named", func(dir string) error {
			return copyProgram(filepath.Join(dir, "named"), b.Named)
		})
		b.Named = filepath.Join(dir, "named")
		return b, err
	}

	dir, err := c.ensure(ctx, "bind", "Fetching BIND", func(dir string) error { return unpackBIND(ctx, dir) })
	if err != nil {
		return BIND{}, fmt.Errorf("cannot fetch BIND; install named, dig and nsupdate (packages bind9 and bind9-dnsutils, or bind and bind-utils): %w", err)
	}
	return BIND{Named: filepath.Join(dir, "named"), Dig: filepath.Join(dir, "dig"), Nsupdate: filepath.Join(dir, "nsupdate")}, nil
}

func installedBIND() (BIND, bool) {
	named, errNamed := exec.LookPath("named")
	if errNamed != nil {
		named, errNamed = exec.LookPath("/usr/sbin/named")
	}
	dig, errDig := exec.LookPath("dig")
	nsupdate, errNsupdate := exec.LookPath("nsupdate")
	return BIND{Named: named, Dig: dig, Nsupdate: nsupdate}, errors.Join(errNamed, errDig, errNsupdate) == nil
}

// launcher runs an unpacked program with the libraries that were unpacked beside it.
const launcher = `#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/root
for lib in "$root"/usr/lib/*-linux-* "$root"/lib/*-linux-*; do
	LD_LIBRARY_PATH=$lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
done
export LD_LIBRARY_PATH
exec "$root/%s" "$@"
`

func unpackBIND(ctx context.Context, dir string) error {
	work := filepath.Join(dir, "apt")
	defer os.RemoveAll(work)
	debs, err := downloadDebs(ctx, work, "bind9", "bind9-dnsutils", "bind9-libs")
	if err != nil {
		return err
	}
	for _, deb := range debs {
		if _, err := proc.Run(exec.CommandContext(ctx, "dpkg-deb", "--extract", deb, filepath.Join(dir, "root"))); err != nil {
			return err
		}
	}
	for _, program := range []string{"usr/sbin/named", "usr/bin/dig", "usr/bin/nsupdate"} {
		script := strings.NewReader(fmt.Sprintf(launcher, program))
		if err := WriteProgram(filepath.Join(dir, filepath.Base(program)), script); err != nil {
			return err
		}
	}
	return nil
}

// aptConfig keeps apt inside one folder, and away from the machine's hooks and
// locks, so that it needs no root and changes nothing.
const aptConfig = `#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
Debug::NoLocking "true";
Dir::Cache "%s";
Dir::Cache::Archives "archives";
`

// downloadDebs downloads packages, and whichever of their dependencies the
// machine lacks. apt checks them against the distribution's signed index.
func downloadDebs(ctx context.Context, work string, packages ...string) ([]string, error) {
	archives, lists := filepath.Join(work, "archives"), filepath.Join(work, "lists")
	for _, dir := range []string{archives, lists} {
		if err := os.MkdirAll(filepath.Join(dir, "partial"), 0o755); err != nil {
			return nil, err
		}
	}
	config := filepath.Join(work, "apt.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, aptConfig, work), 0o644); err != nil {
		return nil, err
	}
	apt := func(args ...string) error {
		_, err := proc.Run(exec.CommandContext(ctx, "apt-get", append([]string{"--config-file", config, "--quiet"}, args...)...))
		return err
	}

	download := append([]string{"install", "--download-only", "--reinstall", "--no-install-recommends", "--yes"}, packages...)
	if apt(download...) != nil {
		// The machine's index is empty or stale, so fetch one of our own. An
		// unrelated source may fail, which matters only if the download does too.
		ownLists := "--option=Dir::State::Lists=" + lists
		errUpdate := apt("update", ownLists)
		if err := apt(append(download, ownLists)...); err != nil {
			return nil, errors.Join(errUpdate, err)
		}
	}

	entries, err := os.ReadDir(archives)
	var debs []string
	for _, e := range entries {
		if filepath.Ext(e.Name()) == ".deb" {
			debs = append(debs, filepath.Join(archives, e.Name()))
		}
	}
	return debs, err
}
