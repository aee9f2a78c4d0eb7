package inventory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/kubeversion"
	"github.com/frontage-io/frontage/internal/rollout"
)

const (
	writers = 16
	// maxFailures ends a pass that the API server refuses wholesale, as under a quota.
	maxFailures = 4 * writers
	// tries is how often a write may lose the race for its report.
	tries = 4
)

// A change is a report to write, or to delete if it is not wanted.
type change struct {
	name string
	// cached is nil for a new report, and must not be changed.
	cached *v1.Reconciler
	// lagging is whether the cache has yet to show the last write.
	lagging bool
	// urgent is whether a gate could wrongly pass without it.
	urgent bool
}

func labelOf(spec v1.ReconcilerSpec) string {
	endpoint, _ := rollout.Endpoint(spec.ManifestsEndpoint) // It was made by that package.
	return rollout.Label(endpoint)
}

// A writer keeps the Reconcilers of one inventory. It is not for concurrent use.
type writer struct {
	site
	// kind is the inventory's.
	kind schema.GroupVersionKind
	// wanted are the reports of the last plan, by name.
	wanted map[string]v1.ReconcilerSpec
	// queue has the writes that are left of that plan, and failure why one of the others was not made.
	queue   []change
	failure error
	// written has the version of each own write until the cache shows it.
	written map[string]string
}

func newWriter(s site, kind schema.GroupVersionKind) writer {
	return writer{site: s, kind: kind, written: map[string]string{}}
}

// cached returns the Reconcilers of a namespace by name, whoever's they are. They must not be changed.
func (w *writer) cached(ctx context.Context, namespace string) (map[string]*v1.Reconciler, error) {
	var list v1.ReconcilerList
	if err := w.kube.List(ctx, &list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy); err != nil {
		return nil, fmt.Errorf("cannot list the Reconcilers: %w", err)
	}
	cached := make(map[string]*v1.Reconciler, len(list.Items))
	for i := range list.Items {
		r := &list.Items[i]
		cached[r.Name] = r
		if !kubeversion.Older(r.ResourceVersion, w.written[r.Name]) {
			delete(w.written, r.Name)
		}
	}
	return cached, nil
}

// enqueue queues what differs between the wanted reports and the cached ones, and the deletion of the doomed.
func (w *writer) enqueue(inv metav1.Object, cached map[string]*v1.Reconciler, wanted map[string]v1.ReconcilerSpec, doomed []string) {
	var urgent, rest []change
	for name, spec := range wanted {
		c := change{name: name, cached: cached[name], lagging: w.written[name] != ""}
		if c.cached != nil && !c.lagging && metav1.IsControlledBy(c.cached, inv) && reflect.DeepEqual(c.cached.Spec, spec) {
			continue // The report's own controller mends its label.
		}
		c.urgent = c.cached == nil || spec.Disconnected || spec.Deployment == nil || spec.Deployment.Status != v1.Success
		if c.urgent {
			urgent = append(urgent, c)
		} else {
			rest = append(rest, c)
		}
	}
	for _, name := range doomed {
		rest = append(rest, change{name: name, cached: cached[name]})
	}
	// One target's reports go together, so that its answer comes soon and once.
	byTarget := func(a, b change) int {
		return cmp.Or(cmp.Compare(wanted[a.name].ManifestsEndpoint, wanted[b.name].ManifestsEndpoint), cmp.Compare(a.name, b.name))
	}
	slices.SortFunc(urgent, byTarget)
	slices.SortFunc(rest, byTarget)
	w.wanted, w.queue, w.failure = wanted, slices.Concat(urgent, rest), nil
}

// drain works the queue off until the deadline. A change that fails is left
// for the next plan.
func (w *writer) drain(ctx context.Context, inv metav1.Object, deadline time.Time) {
	var (
		mu       sync.Mutex
		workers  sync.WaitGroup
		failures int
	)
	work := func() {
		mu.Lock()
		defer mu.Unlock()
		for len(w.queue) > 0 && failures < maxFailures && w.clock.Now().Before(deadline) {
			c := w.queue[0]
			w.queue = w.queue[1:]
			mu.Unlock()
			version, err := w.apply(ctx, inv, c)
			mu.Lock()
			w.written[c.name] = version
			if version == "" {
				delete(w.written, c.name)
			}
			if err != nil && !errors.Is(err, fault.Conflict) {
				failures++
			}
			// The same one of several failures is told each time.
			if err != nil && (w.failure == nil || err.Error() < w.failure.Error()) {
				w.failure = err
			}
		}
	}
	for range min(writers, len(w.queue)) {
		workers.Go(work)
	}
	workers.Wait()
	if failures >= maxFailures || len(w.queue) == 0 {
		w.queue = nil
	}
}

// apply makes one change, and returns the version that the report has then.
func (w *writer) apply(ctx context.Context, inv metav1.Object, c change) (version string, err error) {
	have := c.cached.DeepCopy()
	for try := range tries {
		if try > 0 || c.lagging {
			have = &v1.Reconciler{}
			if err = w.live.Get(ctx, client.ObjectKey{Namespace: inv.GetNamespace(), Name: c.name}, have); kerrors.IsNotFound(err) {
				have = nil
			} else if err != nil {
				break
			}
		}
		version, err = w.write(ctx, inv, c.name, have)
		if err == nil || errors.Is(err, fault.Conflict) {
			return version, err
		}
		if !kerrors.IsConflict(err) && !kerrors.IsAlreadyExists(err) && !kerrors.IsNotFound(err) {
			break
		}
	}
	return "", fmt.Errorf("cannot write the Reconciler %s: %w", c.name, err)
}

// write fails unless the report is still as given, so that what was found to be ours still is.
func (w *writer) write(ctx context.Context, inv metav1.Object, name string, r *v1.Reconciler) (version string, err error) {
	spec, wanted := w.wanted[name]
	spec = *spec.DeepCopy() // The reply is decoded into it.
	switch {
	case !wanted && (r == nil || !metav1.IsControlledBy(r, inv)):
		return "", nil
	case !wanted:
		return "", w.kube.Delete(ctx, r, client.Preconditions{UID: &r.UID, ResourceVersion: &r.ResourceVersion})
	case r == nil:
		r = &v1.Reconciler{Spec: spec, ObjectMeta: metav1.ObjectMeta{
			Namespace: inv.GetNamespace(), Name: name, Labels: map[string]string{v1.LabelEndpoint: labelOf(spec)},
			// blockOwnerDeletion would need a right to the inventory's finalizers.
			OwnerReferences: []metav1.OwnerReference{{
				APIVersion: w.kind.GroupVersion().String(), Kind: w.kind.Kind, Name: inv.GetName(), UID: inv.GetUID(), Controller: new(true),
			}},
		}}
		err = w.kube.Create(ctx, r)
	case !metav1.IsControlledBy(r, inv):
		return "", fault.Conflict.Errorf("the Reconciler %s is not this inventory's, and has the name of one of its reports: delete it", name)
	case !reflect.DeepEqual(r.Spec, spec):
		r.Spec = spec
		meta.AddLabels(r, map[string]string{v1.LabelEndpoint: labelOf(spec)})
		err = w.kube.Update(ctx, r)
	}
	return r.ResourceVersion, err
}
