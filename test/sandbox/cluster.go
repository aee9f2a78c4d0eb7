package sandbox

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/frontage-io/frontage/test/sandbox/controlplane"
	"github.com/frontage-io/frontage/test/sandbox/crossplane"
	"github.com/frontage-io/frontage/test/sandbox/kubelet"
	"github.com/frontage-io/frontage/tools/xpkg"
)

var errNoCluster = errors.New("the cluster is not running")

//go:embed gitops.yaml
var gitOpsKinds []byte

//go:embed sources.yaml
var sourceKinds []byte

// cluster is all that a rebuild throws away. The methods in this file are
// called with supervisor.changing held.
type cluster struct {
	kube       *controlplane.ControlPlane
	crossplane *crossplane.Crossplane
	kubelet    *kubelet.Kubelet
	// addOns are those that have started, by name.
	addOns map[string]*installation
}

// startCluster starts an empty cluster with Crossplane, unless one is running.
func (s *supervisor) startCluster(ctx context.Context) error {
	if s.cluster.Load() != nil {
		return nil
	}
	if err := os.RemoveAll(s.run("cluster")); err != nil {
		return err
	}
	slog.Info("Starting Kubernetes")
	kube, err := controlplane.Start(ctx, controlplane.Options{
		Identity: s.identity,
		Programs: s.tools.kubernetes,
		Etcd:     s.tools.etcd,
		Dir:      s.run("cluster", "kubernetes"),
		LogDir:   s.env.LogDir,
	})
	if err != nil {
		return err
	}
	if err := errors.Join(kube.ApplyYAML(ctx, gitOpsKinds), kube.ApplyYAML(ctx, sourceKinds), kube.ApplyYAML(ctx, s.tools.sourceCRDs)); err != nil {
		kube.Stop()
		return fmt.Errorf("cannot install the kinds of Flux, Argo CD and external-dns: %w", err)
	}
	slog.Info("Starting Crossplane")
	xp, err := crossplane.Start(ctx, kube, crossplane.Options{
		Core:   s.tools.core,
		CLI:    s.tools.cli,
		Dir:    s.run("cluster", "crossplane"),
		LogDir: s.env.LogDir,
		Env:    proxyEnv(s.functionProxy),
	})
	if err != nil {
		kube.Stop()
		return err
	}

	s.cluster.Store(&cluster{kube: kube, crossplane: xp, addOns: map[string]*installation{}, kubelet: kubelet.Start(kube, kubelet.Options{
		Registry:         s.registryAddr,
		Dir:              s.run("cluster", "pods"),
		LogDir:           s.env.LogDir,
		ProviderDefaults: []string{"POLL=10s", "INVENTORY_NAMESPACES=default,fleet*", "DEFAULT_ENDPOINTS=" + s.env.DefaultEndpoints},
		Env:              proxyEnv(s.refusingProxy),
		ExternalDNS:      func(ctx context.Context) (string, error) { return ExternalDNS(ctx, s.root, os.Stderr) },
	})})
	return nil
}

// install brings the cluster to the newest packages in the registry, with their
// prerequisites, a healthy config for each vendor, and the add-ons.
func (s *supervisor) install(ctx context.Context) error {
	c := s.cluster.Load()
	if c == nil {
		return errNoCluster
	}
	for _, name := range xpkg.Prerequisites() {
		manifest, err := os.ReadFile(filepath.Join(s.root, "cluster", name))
		if err != nil {
			return err
		}
		if err := c.kube.ApplyYAML(ctx, manifest); err != nil {
			return fmt.Errorf("cannot apply cluster/%s: %w", name, err)
		}
	}

	slog.Info("Installing packages")
	releases, err := newestReleases(ctx, s.env.Registry)
	if err != nil {
		return err
	}
	changed, err := c.crossplane.Install(ctx, releases)
	if err != nil {
		return err
	}
	if err := c.crossplane.Await(ctx, releases, c.kubelet.Running); err != nil {
		return err
	}
	if changed {
		c.kube.Rediscover()
	}

	if err := createSettings(ctx, c.kube); err != nil {
		return err
	}

	slog.Info("Checking provider configs")
	for _, v := range s.vendors {
		if err := v.configure(ctx, c.kube); err != nil {
			return err
		}
	}
	for _, name := range s.with {
		if err := s.add(ctx, name); err != nil {
			return err
		}
	}
	slog.Info("Ready")
	return nil
}

// rebuildCluster is a disaster and the recovery from it: the vendors keep their
// data, and the new cluster knows nothing of the old one's objects.
func (s *supervisor) rebuildCluster(ctx context.Context) error {
	s.stopCluster()
	if err := s.startCluster(ctx); err != nil {
		return err
	}
	return s.install(ctx)
}

func (s *supervisor) stopCluster() {
	if c := s.cluster.Swap(nil); c != nil {
		// The provider goes first, so that it does nothing more at a vendor.
		c.kubelet.Stop()
		for _, in := range c.addOns {
			in.stop()
		}
		c.crossplane.Stop()
		c.kube.Stop()
	}
}
