package ionos

import (
	"context"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	utilcache "k8s.io/apimachinery/pkg/util/cache"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A draft is the status of a new resource that reports in brief, which stays in
// memory until it is stored. Losing one is like losing a status write: the marker
// finds the thing, and the list of requests the write that is under way.
type draft struct {
	// status is a copy of the resource, which is never changed. It is nil before the first look.
	status managed
	// brief is whether the last look left it unstored, and ready whether the resource would have been Ready.
	brief, ready bool
	// waitsFor is the message of its wait, and since is when that last changed.
	waitsFor string
	since    time.Time
}

// drafts are those of all kinds and contracts, by UID. It is safe for concurrent use.
type drafts struct{ byUID *utilcache.Expiring }

func newDrafts() drafts { return drafts{utilcache.NewExpiring()} }

// get returns a resource's draft, unless the resource has stored that it has a thing.
func (ds drafts) get(mg managed) (draft, bool) {
	d, ok := ds.byUID.Get(mg.GetUID())
	if !ok || mg.GetObserved().ID != "" {
		return draft{}, false
	}
	return d.(draft), true
}

// open puts a resource's draft into its status. It returns nil if the resource keeps none.
func (ds drafts) open(kind string, mg managed) *draft {
	if !reportsInBrief(kind, mg) || mg.GetObserved().ID != "" || meta.GetExternalName(mg) != "" {
		ds.byUID.Delete(mg.GetUID())
		return nil
	}
	d, ok := ds.get(mg)
	if ok {
		setAtProvider(mg, d.status.DeepCopyObject().(managed))
	}
	return &d
}

// keep remembers a resource's status.atProvider and, with hide, takes it from the resource.
func (ds drafts) keep(mg managed, d draft, hide bool) {
	d.status = mg.DeepCopyObject().(managed)
	ds.byUID.Set(mg.GetUID(), d, briefTime)
	if hide {
		setAtProvider(mg, nil)
	}
}

// setAtProvider gives a resource the observation of another of its kind, or none for nil.
func setAtProvider(to, from managed) {
	switch r := to.(type) {
	case *v1.Server:
		r.AtProvider = orEmpty[v1.Server](from).AtProvider
	case *v1.Volume:
		r.AtProvider = orEmpty[v1.Volume](from).AtProvider
	case *v1.NIC:
		r.AtProvider = orEmpty[v1.NIC](from).AtProvider
	case *v1.FirewallRule:
		r.AtProvider = orEmpty[v1.FirewallRule](from).AtProvider
	}
}

func orEmpty[T any](mg any) *T {
	if r, ok := mg.(*T); ok {
		return r
	}
	return new(T)
}

// withDrafts is an environment whose resources show their drafts, to those that refer
// to them and to the Servers that take turns with them.
type withDrafts struct {
	environment
	drafts drafts
}

func (e withDrafts) Holding(ctx context.Context, kind string, h ownership.Holder) (resource.Managed, error) {
	found, err := e.environment.Holding(ctx, kind, h)
	return e.show(found), err
}

func (e withDrafts) Find(ctx context.Context, kind, index, value string) ([]resource.Managed, error) {
	all, err := e.environment.Find(ctx, kind, index, value)
	if kind == v1.ServerKind {
		for i := range all {
			all[i] = e.show(all[i])
		}
	}
	return all, err
}

func (e withDrafts) show(found resource.Managed) resource.Managed {
	mg, ok := found.(managed)
	if !ok {
		return found
	}
	if d, ok := e.drafts.get(mg); ok {
		mg = mg.DeepCopyObject().(managed)
		setAtProvider(mg, d.status)
		if d.ready {
			mg.SetConditions(xpv2.Available())
		}
	}
	return mg
}
