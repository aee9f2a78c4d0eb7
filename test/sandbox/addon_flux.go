package sandbox

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/frontage-io/frontage/test/sandbox/cache"
	"github.com/frontage-io/frontage/test/sandbox/proc"
)

const fluxNamespace = "flux-system"

//go:embed addon_flux.yaml
var fluxAccounts []byte

// fluxSync is what flux bootstrap makes, with a shorter interval.
const fluxSync = `
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: flux-system, namespace: flux-system}
spec: {url: %q, ref: {branch: main}, interval: 5s}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: flux-system, namespace: flux-system}
spec: {sourceRef: {kind: GitRepository, name: flux-system}, path: ./, prune: true, interval: 10m}
`

// startFlux puts the real CRDs in place of those of gitops.yaml.
func startFlux(ctx context.Context, in *installation) error {
	if err := in.createRepository(ctx); err != nil {
		return fmt.Errorf("cannot create the Git repository: %w", err)
	}
	const bases = "config/crd/bases"
	crds, err := readManifests(in.assets(cache.SourceController, bases), in.assets(cache.KustomizeController, bases))
	if err != nil {
		return err
	}
	if err := applyWithCRDs(ctx, in.kube, slices.Concat(fluxAccounts, crds)); err != nil {
		return err
	}
	var storage string
	artifacts := filepath.Join(in.dir, "artifacts")
	if err := errors.Join(proc.FreeAddrs(&storage), os.MkdirAll(artifacts, 0o700)); err != nil {
		return err
	}
	err = in.spawnManager(ctx, cache.SourceController, fluxNamespace, cache.SourceController.Name,
		"--metrics-addr=0", "--storage-path="+artifacts, "--storage-addr="+storage, "--storage-adv-addr="+storage)
	if err != nil {
		return err
	}
	if err := in.spawnManager(ctx, cache.KustomizeController, fluxNamespace, cache.KustomizeController.Name, "--metrics-addr=0", "--no-remote-bases"); err != nil {
		return err
	}
	return in.kube.ApplyYAML(ctx, fmt.Appendf(nil, fluxSync, in.env.GitURL))
}
