package xpkg

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	checksumsFile = "SHA256SUMS"
	// defaultProviderName is that of the Provider in the files of cluster/.
	defaultProviderName = "frontage-io-provider-frontage"

	installManifest = `apiVersion: pkg.crossplane.io/v1
kind: %s
metadata:
  name: %s
spec:
  package: %s
`
	runtimeConfigRef = "  runtimeConfigRef: {name: " + RuntimeConfig + "}\n"
)

// WriteRelease replaces dir with what users download: the install manifests,
// the command line for platforms such as linux/amd64, and their checksums.
func (b Builder) WriteRelease(ctx context.Context, dir string, platforms []string) error {
	files, err := b.manifests()
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	for _, platform := range platforms {
		system, arch, _ := strings.Cut(platform, "/")
		program := "frontage-" + system + "-" + arch
		if system == "windows" {
			program += ".exe"
		}
		if err := b.goBuild(ctx, system, arch, filepath.Join(dir, program), "./cmd/frontage"); err != nil {
			return err
		}
	}
	return writeChecksums(dir)
}

// manifests returns the install manifests by file name. A package has the name
// that Crossplane would give it, so applying it upgrades one that is installed.
func (b Builder) manifests() (map[string][]byte, error) {
	files, providerName := map[string][]byte{}, ""
	for _, p := range Packages() {
		repository, err := p.In(b.Registry)
		if err != nil {
			return nil, err
		}
		manifest := fmt.Appendf(nil, installManifest, p.Kind, ObjectName(repository), repository.Tag(b.Version))
		// An ImageConfig could set this on a dependency too, but it overrules the
		// Provider, and Crossplane does not notice edits to the config that it names.
		if p == Provider {
			manifest, providerName = append(manifest, runtimeConfigRef...), ObjectName(repository)
		}
		files[p.Repository+".yaml"] = manifest
	}
	for _, name := range append(Prerequisites(), activationFile) {
		content, err := os.ReadFile(filepath.Join(b.Root, "cluster", name))
		if err != nil {
			return nil, err
		}
		files[name] = bytes.ReplaceAll(content, []byte(defaultProviderName), []byte(providerName))
	}
	solver, err := Solver.In(b.Registry)
	if err != nil {
		return nil, err
	}
	files[solverFile], err = SolverManifest(b.Root, solver.Tag(b.Version).String())
	return files, err
}

// writeChecksums lists the files of dir as sha256sum does.
func writeChecksums(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var sums []byte
	for _, e := range entries {
		content, err := os.ReadFile(filepath.Join(dir, e.Name()))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), e.Name())
	}
	return os.WriteFile(filepath.Join(dir, checksumsFile), sums, 0o644)
}
