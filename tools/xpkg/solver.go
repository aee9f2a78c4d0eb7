package xpkg

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/authn"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// Solver is the DNS-01 solver for cert-manager. It is a plain image, which Crossplane does not install.
var Solver = Package{Repository: "frontage-acme-solver", program: "acme-solver"}

const (
	solverFile = "acme-solver.yaml"
	// defaultSolverImage is the one that solverFile names in cluster/.
	defaultSolverImage = DefaultRegistry + "/frontage-acme-solver:v0.0.0-dev"
)

// SolverManifest returns what installs the solver from an image.
func SolverManifest(root, image string) ([]byte, error) {
	manifest, err := os.ReadFile(filepath.Join(root, "cluster", solverFile))
	return bytes.ReplaceAll(manifest, []byte(defaultSolverImage), []byte(image)), err
}

// BuildSolver compiles the solver, and returns its image for every architecture.
func (b Builder) BuildSolver(ctx context.Context) (v1.ImageIndex, error) {
	index := mutate.IndexMediaType(empty.Index, types.DockerManifestList)
	for _, arch := range b.Archs {
		if err := b.GoBuild(ctx, arch, b.binDir(arch), "./cmd/"+Solver.program); err != nil {
			return nil, err
		}
		contents, err := b.runtimeOf(Solver, arch)
		if err != nil {
			return nil, err
		}
		image, err := contents.image()
		if err != nil {
			return nil, err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: contents.config.Platform()}})
	}
	return index, nil
}

// PushSolver pushes the solver's image under the Builder's version, and returns its name with its digest.
func (b Builder) PushSolver(ctx context.Context, index v1.ImageIndex, credentials authn.Keychain) (string, error) {
	repository, err := Solver.In(b.Registry)
	if err != nil {
		return "", err
	}
	tag := repository.Tag(b.Version)
	if err := remote.WriteIndex(tag, index, remote.WithContext(ctx), remote.WithAuthFromKeychain(credentials)); err != nil {
		return "", fmt.Errorf("cannot push %s: %w", tag, err)
	}
	digest, err := index.Digest()
	return tag.String() + "@" + digest.String(), err
}
