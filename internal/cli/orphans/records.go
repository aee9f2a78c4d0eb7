package orphans

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// records are the Records and RecordGroups of all namespaces.
type records struct {
	byName map[string][]dnsv1.Record
	// unplaced are those whose full name is not known, as while a reference to a Zone is not resolved.
	unplaced []dnsv1.Record

	groupsByZone map[string][]dnsv1.RecordGroup
	contents     *recordgroup.Contents
}

func readRecords(ctx context.Context, kube client.Reader) (records, error) {
	all := records{byName: map[string][]dnsv1.Record{}, groupsByZone: map[string][]dnsv1.RecordGroup{}, contents: &recordgroup.Contents{}}
	if err := live.EachPage(ctx, kube, live.RecordsPerPage, func(page *dnsv1.RecordList) {
		for _, r := range page.Items {
			name := record.NameOf(&r)
			all.byName[name] = append(all.byName[name], r)
			if p := r.ForProvider; name == "" || p.Zone == "" && (p.ZoneRef != nil || p.ZoneSelector != nil) {
				all.unplaced = append(all.unplaced, r)
			}
		}
	}); err != nil {
		return all, explainList(dnsv1.RecordKind, err)
	}
	err := live.EachPage(ctx, kube, live.GroupsPerPage, func(page *dnsv1.RecordGroupList) {
		for _, g := range page.Items {
			zone := recordgroup.ZoneOf(&g)
			all.groupsByZone[zone] = append(all.groupsByZone[zone], g)
		}
	})
	if errors.Is(err, fault.Unsupported) { // The kind is not active.
		return all, nil
	}
	return all, explainList(dnsv1.RecordGroupKind, err)
}

func explainList(kind string, err error) error {
	if kerrors.IsForbidden(err) {
		return fault.Forbidden.Errorf("you may not list the %ss of all namespaces, so a set in use would look like an orphan: ask for that right", kind)
	}
	return err
}

// keepers tell whether any of them wants a set.
func (all records) keepers(pool *providerconfig.Pool) zonesync.Keepers {
	inZone := func(_ context.Context, zone string) ([]dnsv1.RecordGroup, error) { return all.groupsByZone[zone], nil }
	return zonesync.Keepers{record.Planner{Peers: all, Pool: pool}.Source(), recordgroup.Planner{Groups: inZone, Contents: all.contents, Pool: pool}.Source()}
}

// At implements record.Peers.
func (all records) At(_ context.Context, name string) ([]dnsv1.Record, error) {
	return all.byName[name], nil
}

// Zones implements record.Peers. They only make a Record wait for a zone.
func (records) Zones(context.Context, string) ([]dnsv1.Zone, error) { return nil, nil }

// undecided reports whether a set's owner exists, though it may not ask for the set now: it is being
// deleted or only observes, is an unplaced Record, or is a group that is paused or cannot be read in full.
func (all records) undecided(zone string, set brake.Set) bool {
	_, holder, _ := set.Marker.Parse()
	holds := func(r dnsv1.Record) bool {
		return holder == ownership.HolderOf(dnsv1.RecordKind, r.Namespace, r.Name) ||
			r.ForProvider.Shared && holder == ownership.SharedHolder(r.Namespace, strings.ToUpper(r.ForProvider.Type))
	}
	return slices.ContainsFunc(all.byName[set.Name], func(r dnsv1.Record) bool { return (meta.WasDeleted(&r) || r.OnlyObserves()) && holds(r) }) ||
		slices.ContainsFunc(all.unplaced, holds) ||
		slices.ContainsFunc(all.groupsByZone[zone], func(g dnsv1.RecordGroup) bool {
			return holder == recordgroup.RefOf(&g).Holder() && (meta.WasDeleted(&g) || g.OnlyObserves() || policy.Paused(&g) || all.contents.Of(&g).Incomplete())
		})
}
