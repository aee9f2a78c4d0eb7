// Package kubelet stands in for the nodes that the sandbox lacks. It runs the
// Deployments of Crossplane packages and of the solver as processes, taking each
// program from its image, and external-dns where it can reach only loopback. Any
// other Deployment is marked Available and labelled as simulated.
package kubelet

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/test/sandbox/controlplane"
)

// SimulatedLabel is set to "true" on a Deployment that nothing runs for.
const SimulatedLabel = "sandbox.frontage.crossplane.io/simulated"

const retryInterval = 500 * time.Millisecond

// ErrNoPod means that nothing is running for what was asked for.
var ErrNoPod = errors.New("no pod is running")

// Options configure a Kubelet.
type Options struct {
	// Registry is the host:port of the only registry that images are pulled from.
	Registry string
	// Dir is for programs, volumes and kubeconfigs.
	Dir    string
	LogDir string
	// ProviderDefaults are variables for providers, which a Deployment may override.
	ProviderDefaults []string
	// Env is set for every program, whatever its Deployment says.
	Env []string
	// ExternalDNS returns the path of that program, and may take minutes.
	ExternalDNS func(context.Context) (string, error)
}

// Kubelet runs Deployments. Its methods are safe for concurrent use.
type Kubelet struct {
	kube    *controlplane.ControlPlane
	options Options
	wakeUp  chan struct{}
	cancel  context.CancelFunc
	running sync.WaitGroup

	externalDNS lazyProgram
	// sidecarImages belongs to the loop.
	sidecarImages map[string]*image

	// workloads belongs to the loop. Others read the snapshot that it publishes.
	workloads map[types.UID]*workload
	mu        sync.Mutex
	snapshot  []workload
}

// Start runs Deployments until Stop.
func Start(kube *controlplane.ControlPlane, o Options) *Kubelet {
	ctx, cancel := context.WithCancel(context.Background())
	k := &Kubelet{kube: kube, options: o, wakeUp: make(chan struct{}, 1), cancel: cancel, workloads: map[types.UID]*workload{}}
	k.externalDNS.build, k.sidecarImages = o.ExternalDNS, map[string]*image{}
	k.running.Go(func() { k.watch(ctx) })
	k.running.Go(func() { k.loop(ctx) })
	return k
}

// Stop kills every pod.
func (k *Kubelet) Stop() {
	k.cancel()
	k.running.Wait()
	for _, w := range k.workloads {
		for _, p := range w.pods {
			p.process.Abort()
			p.stopSidecar()
		}
	}
}

func (k *Kubelet) wake() {
	select {
	case k.wakeUp <- struct{}{}:
	default:
	}
}

func (k *Kubelet) watch(ctx context.Context) {
	for ctx.Err() == nil {
		if w, err := k.kube.Watch(ctx, &appsv1.DeploymentList{}); err == nil {
			k.wake() // Something may have been deleted between two watches.
			for range w.ResultChan() {
				k.wake()
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryInterval):
		}
	}
}

func (k *Kubelet) loop(ctx context.Context) {
	var lastProblem string
	for {
		select {
		case <-ctx.Done():
			return
		case <-k.wakeUp:
		}
		err := k.sync(ctx)
		k.publish()
		if err == nil || ctx.Err() != nil {
			continue
		}
		time.AfterFunc(retryInterval, k.wake)
		if err.Error() != lastProblem {
			lastProblem = err.Error()
			slog.Warn("Cannot run every Deployment; trying again", "error", err)
		}
	}
}

func (k *Kubelet) sync(ctx context.Context) error {
	var list appsv1.DeploymentList
	if err := k.kube.List(ctx, &list); err != nil {
		return err
	}
	deployments := slices.DeleteFunc(list.Items, func(d appsv1.Deployment) bool { return d.DeletionTimestamp != nil })

	// Old pods go first, so that a new provider finds the leader's lease free.
	var errs []error
	for uid, w := range k.workloads {
		if !slices.ContainsFunc(deployments, w.implements) {
			w.remove()
			delete(k.workloads, uid)
			errs = append(errs, k.freeLeases(ctx, w))
		}
	}
	for _, d := range deployments {
		if k.workloads[d.UID] == nil {
			k.workloads[d.UID] = k.newWorkload(d)
		}
		w := k.workloads[d.UID]
		w.problem = k.scale(ctx, w, int(*d.Spec.Replicas))
		if err := errors.Join(w.problem, k.report(ctx, &d, w)); err != nil {
			errs = append(errs, fmt.Errorf("%s/%s: %w", d.Namespace, d.Name, err))
		}
	}
	return errors.Join(errs...)
}

// freeLeases spares each upgrade a wait of 15 seconds. Crossplane takes away an
// old provider's rights before it can give up its lease, which in a cluster
// then has to expire. Leases are left alone while any provider could hold one.
func (k *Kubelet) freeLeases(ctx context.Context, removed *workload) error {
	if removed.role != provider {
		return nil
	}
	for _, w := range k.workloads {
		if w.role == provider && len(w.pods) > 0 {
			return nil
		}
	}
	return k.kube.DeleteAllOf(ctx, &coordinationv1.Lease{}, client.InNamespace(removed.deployment.Namespace))
}

func (k *Kubelet) publish() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.snapshot = nil
	for _, w := range k.workloads {
		c := *w
		c.pods = slices.Clone(w.pods)
		k.snapshot = append(k.snapshot, c)
	}
}

// selected returns the workloads whose pods have a label.
func (k *Kubelet) selected(label, value string) []workload {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(k.snapshot), func(w workload) bool { return w.deployment.Spec.Template.Labels[label] != value })
}
