package fleet

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/rollout"
)

// State is all that bears on one descriptor.
type State struct {
	// Descriptor is nil while there is none.
	Descriptor  *Descriptor
	Reports     []*v1.Reconciler
	Inventories rollout.Inventories
}

// A View is one descriptor's state, which a watch can keep up to date. It is
// for one goroutine.
type View struct {
	client     *Client
	described  described
	scope      v1.Reports
	namespaces []*reported
	// last has each report as State last returned it.
	last map[string]*v1.Reconciler
}

// View reads a descriptor, which need not exist, and its reports. A former
// view of it, if there is one, tells which changes were only heartbeats.
func (c *Client) View(ctx context.Context, namespace, name string, former *View) (*View, error) {
	d, err := c.describe(ctx, namespace, name)
	if err != nil {
		return nil, err
	}
	v := &View{client: c, described: d}
	if former != nil {
		v.last = former.last
	}
	v.scope = v.descriptor().scope()
	for _, namespace := range v.scope.Namespaces {
		r, err := c.report(ctx, namespace, v.scope.Endpoints)
		if err != nil {
			return nil, err
		}
		v.namespaces = append(v.namespaces, r)
	}
	return v, nil
}

func (v *View) descriptor() *Descriptor {
	if all := v.described.all(); len(all) > 0 {
		return all[0]
	}
	return nil
}

// Outdated reports whether the descriptor now counts other reports than the view has.
func (v *View) Outdated() bool {
	now := v.descriptor().scope()
	return !slices.Equal(now.Endpoints, v.scope.Endpoints) || !slices.Equal(now.Namespaces, v.scope.Namespaces)
}

// State returns what the view has.
func (v *View) State() State {
	s, last := State{Descriptor: v.descriptor()}, make(map[string]*v1.Reconciler, len(v.last))
	for _, n := range v.namespaces {
		n.addInventories(&s.Inventories)
		for _, r := range n.reports() {
			r = bridge(v.last[key(r)], r)
			s.Reports, last[key(r)] = append(s.Reports, r), r
		}
	}
	v.last = last
	return s
}

// bridge lets a report that only repeats itself keep its former age until the
// provider has seen it. It would else be stale for that moment, and each
// heartbeat would start a soak again.
func bridge(was, is *v1.Reconciler) *v1.Reconciler {
	if was == nil || was.UID != is.UID || rollout.Acknowledged(is) || !rollout.Acknowledged(was) {
		return is
	}
	gist := func(r *v1.Reconciler) *v1.ReconcilerSpec {
		spec := r.Spec.DeepCopy()
		spec.ReportedAt = nil
		if spec.Deployment != nil {
			spec.Deployment.StatusMessage = ""
		}
		return spec
	}
	if !equality.Semantic.DeepEqual(gist(was), gist(is)) {
		return is
	}
	bridged := *is
	bridged.Generation, bridged.Status = was.Generation, was.Status
	return &bridged
}
