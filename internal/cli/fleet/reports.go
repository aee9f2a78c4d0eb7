package fleet

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	azurev1 "github.com/frontage-io/frontage/apis/azure/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/rollout"
)

const (
	// maxLabels keeps a selector within what proxies allow a URL.
	maxLabels = 150
	// parallel is how many namespaces are read at once.
	parallel = 8
)

// reported is what one namespace has on some endpoints.
type reported struct {
	unlabelled, labelled listing[*v1.Reconciler]
	fluxInventories      listing[*azurev1.FluxInventory]
	clusterInventories   listing[*v1.ClusterInventory]
}

// report reads in an order that loses nothing to a change meanwhile: an
// inventory vouches for reports that are already written, and a report goes
// from having no label to having one.
func (c *Client) report(ctx context.Context, namespace string, endpoints []string) (r *reported, err error) {
	r = &reported{}
	r.fluxInventories, err = list[*azurev1.FluxInventory](ctx, c, selection{GroupVersionResource: fluxInventories, namespace: namespace})
	if err != nil && !errors.Is(err, fault.Unsupported) { // Neither kind need be activated.
		return nil, err
	}
	r.clusterInventories, err = list[*v1.ClusterInventory](ctx, c, selection{GroupVersionResource: clusterInventories, namespace: namespace})
	if err != nil && !errors.Is(err, fault.Unsupported) {
		return nil, err
	}
	s := selection{GroupVersionResource: reconcilers, namespace: namespace, labels: "!" + v1.LabelEndpoint}
	r.unlabelled, err = list[*v1.Reconciler](ctx, c, s)
	if err != nil {
		return nil, err
	}
	s.labels = v1.LabelEndpoint
	if len(endpoints) <= maxLabels {
		labels := make([]string, len(endpoints))
		for i, endpoint := range endpoints {
			labels[i] = rollout.Label(endpoint)
		}
		s.labels += fmt.Sprintf(" in (%s)", strings.Join(labels, ","))
	}
	r.labelled, err = list[*v1.Reconciler](ctx, c, s)
	return r, err
}

func (r *reported) addInventories(to *rollout.Inventories) {
	to.Flux = slices.AppendSeq(to.Flux, maps.Values(r.fluxInventories.items))
	to.Cluster = slices.AppendSeq(to.Cluster, maps.Values(r.clusterInventories.items))
}

// reports returns each report once.
func (r *reported) reports() []*v1.Reconciler {
	all := slices.Collect(maps.Values(r.labelled.items))
	for k, report := range r.unlabelled.items {
		if r.labelled.items[k] == nil {
			all = append(all, report)
		}
	}
	return all
}

// Reports are those of many descriptors, read once.
type Reports struct {
	byEndpoint  map[string][]*v1.Reconciler
	inventories rollout.Inventories
	refusals    map[string]error
}

// Reports reads what the descriptors count, with four requests a namespace.
func (c *Client) Reports(ctx context.Context, all []*Descriptor) (*Reports, error) {
	endpoints := map[string][]string{}
	for _, d := range all {
		for _, namespace := range d.scope().Namespaces {
			endpoints[namespace] = append(endpoints[namespace], d.scope().Endpoints...)
		}
	}
	out := &Reports{byEndpoint: map[string][]*v1.Reconciler{}, refusals: map[string]error{}}
	var mu sync.Mutex
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(parallel)
	for namespace, wanted := range endpoints {
		g.Go(func() error {
			r, err := c.report(ctx, namespace, wanted)
			mu.Lock()
			defer mu.Unlock()
			if errors.Is(err, fault.Forbidden) {
				out.refusals[namespace] = err
				return nil
			}
			if err != nil {
				return err
			}
			r.addInventories(&out.inventories)
			for _, report := range r.reports() {
				endpoint := rollout.EndpointOf(report)
				out.byEndpoint[endpoint] = append(out.byEndpoint[endpoint], report)
			}
			return nil
		})
	}
	return out, g.Wait()
}

// Count counts a descriptor's reports. It fails if some of them may not be read.
func (r *Reports) Count(d *Descriptor, now time.Time) (rollout.Tally, error) {
	q := d.Query(now)
	for _, namespace := range q.Namespaces {
		if err := r.refusals[namespace]; err != nil {
			return rollout.Tally{}, err
		}
	}
	var reports []*v1.Reconciler
	for _, endpoint := range slices.Compact(slices.Sorted(slices.Values(q.Endpoints))) {
		reports = append(reports, r.byEndpoint[endpoint]...)
	}
	return rollout.Count(q, reports, r.inventories), nil
}
