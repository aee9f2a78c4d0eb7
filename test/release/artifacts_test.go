package release

import (
	"archive/tar"
	"bytes"
	"debug/elf"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/google/go-cmp/cmp"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/frontage-io/frontage/tools/xpkg"
)

var machines = map[string]elf.Machine{"linux/amd64": elf.EM_X86_64, "linux/arm64": elf.EM_AARCH64}

func (u user) images() {
	for _, p := range []xpkg.Package{xpkg.Provider, xpkg.Function, xpkg.Solver} {
		index, err := remote.Index(u.image(p, second), remote.WithContext(u.Context()))
		u.must(err)
		manifest, err := index.IndexManifest()
		u.must(err)
		got := map[string]elf.Machine{}
		for _, m := range manifest.Manifests {
			image, err := index.Image(m.Digest)
			u.must(err)
			got[m.Platform.String()] = u.machine(u.entrypoint(image))
		}
		if diff := cmp.Diff(machines, got); diff != "" {
			u.Errorf("%s has a program for each architecture.\n-want, +got:\n%s", p.Repository, diff)
		}
	}
}

func (u user) entrypoint(image v1.Image) []byte {
	u.Helper()
	config, err := image.ConfigFile()
	u.must(err)
	flattened := mutate.Extract(image)
	defer flattened.Close()
	for members := tar.NewReader(flattened); ; {
		header, err := members.Next()
		u.must(err)
		if "/"+header.Name == config.Config.Entrypoint[0] {
			program, err := io.ReadAll(members)
			u.must(err)
			return program
		}
	}
}

func (u user) machine(program []byte) elf.Machine {
	u.Helper()
	f, err := elf.NewFile(bytes.NewReader(program))
	u.must(err)
	return f.Machine
}

func (u user) files() {
	u.clone = filepath.Join(u.clone, "_output", "release")
	want := []string{
		"acme-solver.yaml", "activation.yaml", "configuration-frontage-claims.yaml", "configuration-frontage.yaml", "frontage-linux-amd64",
		"frontage-linux-arm64", "function-frontage.yaml", "protection.yaml", "provider-frontage.yaml", "rbac.yaml", "runtime.yaml",
	}
	if diff := cmp.Diff(want, strings.Fields(u.shell("sha256sum --check --strict SHA256SUMS | cut -d: -f1"))); diff != "" {
		u.Errorf("The checksums cover the release.\n-want, +got:\n%s", diff)
	}
	for platform, want := range machines {
		program, err := os.ReadFile(filepath.Join(u.clone, "frontage-"+strings.ReplaceAll(platform, "/", "-")))
		u.must(err)
		if got := u.machine(program); got != want {
			u.Errorf("the command line for %s is for %s", platform, got)
		}
	}
	if got := u.shell("./frontage-linux-" + runtime.GOARCH + " --version"); got != second {
		u.Errorf("the command line says %q; want %s", got, second)
	}
	// Neither the install nor the upgrade has used this one.
	u.shell("kubectl apply -f activation.yaml")
}

func (u user) goInstall() {
	// Go takes the version from git, which the Makefile's GOFLAGS would prevent.
	got := u.shell(`git tag "$TAG" && go install ./cmd/frontage && "$GOBIN/frontage" --version`,
		"TAG="+second, "GOBIN="+u.TempDir(), "GOFLAGS=-trimpath")
	if got != second {
		u.Errorf("the installed command line says %q; want %s", got, second)
	}
}
