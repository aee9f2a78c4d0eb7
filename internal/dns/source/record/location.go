package record

import (
	"context"
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// LocationOf returns where a Record last had its set, or waited to. Its zone is "" if nowhere.
func LocationOf(r *dnsv1.Record) dnsv1.Location {
	if at := r.AtProvider.Location; at != nil {
		return *at
	}
	return dnsv1.Location{ProviderConfigRef: providerconfig.RefOf(r).Reference(), Zone: r.AtProvider.Zone}
}

// LocationIn returns the location of a zone that a config leads to.
func LocationIn(config providerconfig.Ref, z backend.Zone) dnsv1.Location {
	return dnsv1.Location{ProviderConfigRef: config.Reference(), Zone: z.Name, ZoneID: z.ID, Private: z.Capabilities.Private}
}

// locationsOf returns all at which a Record's status has a set.
func locationsOf(r *dnsv1.Record) []dnsv1.Location {
	known := slices.Concat(copiesOf(r), r.AtProvider.Leftovers)
	if written(r) {
		known = append(known, LocationOf(r))
	}
	if at := r.AtProvider.Mirror; at != nil {
		known = append(known, *at)
	}
	return known
}

// written reports whether a Record has a set at its location, or has tried to write one.
func written(r *dnsv1.Record) bool {
	return !r.OnlyObserves() && LocationOf(r).Zone != "" && r.AtProvider.Marker+r.AtProvider.PendingChange != ""
}

// returnsTo reports whether a Record has a copy in a zone that it may go back to.
func returnsTo(r *dnsv1.Record, zone string) bool {
	return slices.Contains(r.AtProvider.FormerZones, zone) && !LocationOf(r).Private
}

// copiesOf returns the locations of a Record's copies in former zones.
func copiesOf(r *dnsv1.Record) []dnsv1.Location {
	var copies []dnsv1.Location
	for _, zone := range r.AtProvider.FormerZones {
		copies = append(copies, dnsv1.Location{ProviderConfigRef: LocationOf(r).ProviderConfigRef, Zone: zone})
	}
	return copies
}

// forgetSet leaves a status with what it knows of other zones.
func forgetSet(r *dnsv1.Record, at dnsv1.Location) {
	was := r.AtProvider
	r.AtProvider = dnsv1.RecordObservation{FQDN: was.FQDN, Location: &at, Mirror: was.Mirror, FormerZones: was.FormerZones, Leftovers: was.Leftovers}
}

// Abandoning returns the words for how to have a resource forget a zone.
func Abandoning(zone string) string {
	return fmt.Sprintf("set the annotation %s: %s", dnsv1.AnnotationAbandonZone, zone)
}

// OutOfReach returns the error for something that may be left in a zone that a config does not lead to.
func OutOfReach(what, zone string, cause error) error {
	class := fault.ClassOf(cause)
	if class == fault.ZoneNotFound {
		class = fault.Lost
	}
	return class.Errorf("%s may still be there, and cannot be reached: %w; to leave it behind, %s", what, cause, Abandoning(zone))
}

// AbandonedZone returns the zone that a user has asked a resource to forget, or
// "". The request is spent, unless the resource is being deleted.
func AbandonedZone(o metav1.Object) string {
	zone, err := dns.ParseZone(o.GetAnnotations()[dnsv1.AnnotationAbandonZone])
	if err == nil && !meta.WasDeleted(o) {
		meta.RemoveAnnotations(o, dnsv1.AnnotationAbandonZone)
	}
	return zone
}

// Abandon has a Record's status forget the zone that its annotation names.
func Abandon(r *dnsv1.Record) {
	zone, at := AbandonedZone(r), &r.AtProvider
	if zone == "" {
		return
	}
	at.FormerZones = slices.DeleteFunc(at.FormerZones, func(z string) bool { return z == zone })
	at.Leftovers = slices.DeleteFunc(at.Leftovers, func(l dnsv1.Location) bool { return l.Zone == zone })
	if at.Mirror != nil && at.Mirror.Zone == zone {
		at.Mirror = nil
	}
	if last := LocationOf(r); last.Zone == zone {
		forgetSet(r, dnsv1.Location{ProviderConfigRef: last.ProviderConfigRef})
	}
}

// Await notes the zone that a Record could not be given a target in, so that
// it goes to no shorter one. A set that it has elsewhere stays in its status.
func (t Target) Await(r *dnsv1.Record, refusal error) {
	last := LocationOf(r)
	switch {
	case t.zone == "" || t.Zone != nil || fault.Failed(refusal):
	case !written(r):
		t.moveTo(r, dnsv1.Location{ProviderConfigRef: t.conn.Ref.Reference(), Zone: t.zone, Private: last.Zone == t.zone && last.Private}, false)
	case last.ProviderConfigRef == t.conn.Ref.Reference() && t.conn.DNS.Deleted(last.Zone, last.ZoneID):
		forgetSet(r, last)
	}
}

// Locate notes that a Record's set belongs in the target's zone, and remembers
// where it was before. The set is the one that it holds there already, if any.
func (p Planner) Locate(ctx context.Context, r *dnsv1.Record, t Target, held dns.RRSet) {
	last, next := LocationOf(r), LocationIn(t.conn.Ref, t.Zone.Info())
	another := r.AtProvider.Mirror.Is(next) || slices.Contains(r.AtProvider.Leftovers, next) || slices.Contains(t.desired.Braked, brake.SetOf(held))
	switch {
	case last.ProviderConfigRef == next.ProviderConfigRef && last.Zone == next.Zone && (last.ZoneID == next.ZoneID || last.ZoneID == ""),
		// Two configs may reach one server by different addresses. A mirror, a leftover or a held deletion has the marker too, at another.
		last.ZoneID == next.ZoneID && held.Marker != "" && string(held.Marker) == r.AtProvider.Marker && !another:
		r.AtProvider.Location = &next
	default:
		t.moveTo(r, next, p.leavesSet(ctx, r, next))
		p.findCopies(ctx, r, t)
	}
	if at := &r.AtProvider; !r.OnlyObserves() {
		at.Mirror, at.Leftovers = Remirror(t.Mirror, next, at.Mirror, at.Leftovers)
	}
}

// leavesSet reports whether a Record may have a set at the location that it is leaving. If its status shows none, it looks:
// one may have been handed to it, and a leftover without one could be the next location under another address.
func (p Planner) leavesSet(ctx context.Context, r *dnsv1.Record, next dnsv1.Location) bool {
	last := LocationOf(r)
	if r.AtProvider.Marker != "" || r.OnlyObserves() || last.ZoneID == "" || last.ProviderConfigRef == next.ProviderConfigRef {
		return written(r)
	}
	var there FollowUps
	vacated := p.visit(ctx, &there, p.reach(ctx, r, last))
	return !vacated && (there.Obstacle == nil || !there.Late.IsZero() || written(r))
}

func (t Target) moveTo(r *dnsv1.Record, next dnsv1.Location, leavesSet bool) {
	last, at := LocationOf(r), &r.AtProvider
	sameConfig := last.ProviderConfigRef == next.ProviderConfigRef
	if !sameConfig {
		at.Leftovers, at.FormerZones = append(at.Leftovers, copiesOf(r)...), nil
	}
	switch {
	case !leavesSet:
	case sameConfig && len(last.Zone) < len(next.Zone):
		at.FormerZones = append(at.FormerZones, last.Zone)
	case !slices.Contains(at.Leftovers, last):
		at.Leftovers = append(at.Leftovers, last)
	}
	at.FormerZones = slices.DeleteFunc(at.FormerZones, func(z string) bool { return z == next.Zone })
	at.Leftovers = slices.DeleteFunc(at.Leftovers, func(l dnsv1.Location) bool { return l == next })
	forgetSet(r, next)
}

// findCopies looks for the Record's marker in the shorter zones, since a rebuilt
// cluster has no status to go by. One that cannot be read holds up nothing.
func (p Planner) findCopies(ctx context.Context, r *dnsv1.Record, t Target) {
	names, _ := t.conn.ZoneNames(ctx)
	for _, name := range names {
		above := name != t.zone && dns.Covers(name, t.zone)
		if t.desired.Intent == plan.Observe || t.desired.Sharing == plan.Identical || !above || slices.Contains(r.AtProvider.FormerZones, name) {
			continue
		}
		held := false
		if z, err := t.conn.Zone(ctx, name); err == nil && z.Read(ctx, func(s *dns.Snapshot) { _, held = t.desired.Held(s) }) == nil && held {
			r.AtProvider.FormerZones = append(r.AtProvider.FormerZones, name)
		}
	}
}

// Moved reports whether a status tells of other places than before, which must be on record before a write.
func Moved(before, now dnsv1.RecordObservation) bool {
	located := before.Location != nil && before.Location.Zone != ""
	return located && *before.Location != *now.Location || !slices.Equal(before.FormerZones, now.FormerZones) || !slices.Equal(before.Leftovers, now.Leftovers)
}
