package recordgroup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// errGone means that it is certain that a group has nothing to do at a location.
var errGone = errors.New("the sets are gone")

// Abandon has a group's status forget what it has left behind, if its annotation names its zone.
// It forgets its location too, where it then starts anew.
func Abandon(g *dnsv1.RecordGroup) {
	if zone := record.AbandonedZone(g); zone != "" && zone == ZoneOf(g) {
		g.AtProvider.Location, g.AtProvider.Mirror, g.AtProvider.Leftovers = nil, nil, nil
	}
}

// Locate notes that a group's sets belong in the target's zone, and reports whether they were elsewhere.
func (p Planner) Locate(ctx context.Context, g *dnsv1.RecordGroup, t Target) (moved bool) {
	at := &g.AtProvider
	last, next := at.Location, record.LocationIn(t.conn.Ref, t.info)
	moved = last != nil && *last != next
	if moved && !g.OnlyObserves() && !slices.Contains(at.Leftovers, *last) && !t.sameServer(ctx, *last, next) && p.leavesSets(ctx, g, *last) {
		at.Leftovers = append(at.Leftovers, *last)
	}
	at.Location, at.Leftovers = &next, slices.DeleteFunc(at.Leftovers, func(l dnsv1.Location) bool { return l == next })
	before := len(at.Leftovers)
	if !g.OnlyObserves() {
		at.Mirror, at.Leftovers = record.Remirror(t.Mirror, next, at.Mirror, at.Leftovers)
	}
	return moved || len(at.Leftovers) > before
}

// sameServer reports whether two configs seem to reach one server by different addresses:
// the group has its sets at the next one already, and they are neither a mirror's nor ones that it has given up.
func (t Target) sameServer(ctx context.Context, last, next dnsv1.Location) (same bool) {
	at := t.group.AtProvider
	if last.ZoneID != next.ZoneID || at.Marker != string(t.Marker()) || at.Mirror.Is(next) || slices.Contains(at.Leftovers, next) {
		return false
	}
	// The zone has just been read. If that now fails, the old sets stay.
	err := t.Zone.Read(ctx, func(s *dns.Snapshot) {
		for set := range s.Marked(t.Marker()) {
			same = same || !slices.Contains(t.braked[set.Name], brake.SetOf(set))
		}
	})
	return same || err != nil
}

// leavesSets reports whether a group may have a set at the location that it is leaving. If none is ready,
// it looks, since a leftover without one could be the next location under another address.
func (p Planner) leavesSets(ctx context.Context, g *dnsv1.RecordGroup, at dnsv1.Location) (has bool) {
	if g.AtProvider.Ready > 0 {
		return true
	}
	t, err := p.reach(ctx, g, at)
	var late time.Time
	if err == nil {
		late, err = t.Zone.AwaitLate(ctx, RefOf(g), p.Contents.Of(g).Names()...)
	}
	if err == nil {
		err = t.Zone.Read(ctx, func(s *dns.Snapshot) {
			for range s.Marked(t.Marker()) {
				has = true
			}
		})
	}
	return has || err != nil || !late.IsZero()
}

// A Leftover is a location that a group is leaving.
type Leftover struct {
	Target
	At dnsv1.Location
}

// Leftovers returns where a group has sets to remove, and the first obstacle to the rest.
// Home is where they are to stay, or nil for a group that is deleted.
func (p Planner) Leftovers(ctx context.Context, g *dnsv1.RecordGroup, home *Target) (found []Leftover, unreached []dnsv1.Location, obstacle error) {
	known, guessed := p.locations(ctx, g)
	var kept []Target
	if home != nil {
		kept = home.both()
	}
	for i, at := range append(known, guessed...) {
		t, err := p.reach(ctx, g, at)
		switch {
		case errors.Is(err, errGone), i >= len(known) && fault.ClassOf(err).Refusal():
		case err != nil:
			unreached, obstacle = append(unreached, at), cmp.Or(obstacle, err)
		case slices.ContainsFunc(kept, t.same), slices.ContainsFunc(found, func(l Leftover) bool { return t.same(l.Target) }):
		default:
			found = append(found, Leftover{t, at})
		}
	}
	return found, unreached, obstacle
}

// locations returns those that a group is leaving. The status of a deleted one may not show the last write, so the zone of its spec counts too.
func (p Planner) locations(ctx context.Context, g *dnsv1.RecordGroup) (known, guessed []dnsv1.Location) {
	known = slices.Clip(g.AtProvider.Leftovers)
	if !meta.WasDeleted(g) {
		return known, nil
	}
	for _, at := range []*dnsv1.Location{g.AtProvider.Location, g.AtProvider.Mirror} {
		if at != nil {
			known = append(known, *at)
		}
	}
	guessed = []dnsv1.Location{{ProviderConfigRef: providerconfig.RefOf(g).Reference(), Zone: ZoneOf(g)}}
	if conn, err := p.connect().To(ctx, providerconfig.RefOf(g)); err == nil && record.AbandonedZone(g) == "" {
		guessed = append(guessed, record.MirrorsOf(conn, guessed...)...)
	}
	return known, guessed
}

// same reports whether two targets of a group are about the same sets.
func (t Target) same(o Target) bool { return t.Zone.Same(o.Zone) && t.Marker() == o.Marker() }

// reach returns the target that withdraws a group's sets from a location. It asks neither for access nor for a valid spec.
func (p Planner) reach(ctx context.Context, g *dnsv1.RecordGroup, at dnsv1.Location) (Target, error) {
	ref := providerconfig.RefFrom(g.Namespace, at.ProviderConfigRef)
	if p.Pool.Retains(ctx, g, at) || at.Zone == "" {
		return Target{}, errGone
	}
	conn, err := p.connect().At(ctx, g.Namespace, at)
	var z *zonesync.Zone
	if err == nil {
		z, err = record.ZoneAt(ctx, conn, at)
	}
	switch {
	case err == nil:
		return p.target(ctx, conn, g, z, &Content{Zone: at.Zone}), nil
	case conn != nil && fault.ClassOf(err).Refusal() && conn.DNS.Deleted(at.Zone, at.ZoneID):
		return Target{}, errGone
	case fault.Failed(err) && ref == providerconfig.RefOf(g):
		return Target{}, err
	}
	return Target{}, record.OutOfReach(fmt.Sprintf("a set in the zone %s of %s", at.Zone, ref), at.Zone, err)
}

// Held returns why nothing may be deleted at a leftover. The caller answers for the mode of the group's current config.
func (l Leftover) Held(write string) error {
	if l.conn.Ref != providerconfig.RefOf(l.group) && policy.ReadOnly(l.conn.Spec) {
		return policy.HeldDeletion(l.conn.Ref, write)
	}
	return nil
}
