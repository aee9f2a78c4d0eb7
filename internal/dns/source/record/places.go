package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A place is a Record's target at a location where it has, or may have, a set.
type place struct {
	Target
	at dnsv1.Location
	// err is why nothing can be done there, or errGone.
	err error
}

// errGone means that it is certain that a Record has nothing to do at a location.
var errGone = errors.New("the set is gone")

// same reports whether two places of a Record are about the same sets.
func (pl place) same(o place) bool {
	return pl.err == nil && o.err == nil && pl.Zone.Same(o.Zone) && pl.desired.Owner.OwnerID == o.desired.Owner.OwnerID
}

// places returns a target and that at its mirror.
func (t Target) places() []place {
	if t.Mirrored == nil {
		return []place{{Target: t}}
	}
	return []place{{Target: t}, {Target: *t.Mirrored}}
}

// elsewhere returns a Record's copies, which follow its spec, and its leftovers, which go.
func (p Planner) elsewhere(ctx context.Context, r *dnsv1.Record, home Target) (places []place) {
	r, _ = p.withValues(ctx, r) // Without them, no copy is written.
	for _, at := range append(copiesOf(r), MirrorsOf(home.conn, copiesOf(r)...)...) {
		places = append(places, p.reach(ctx, r, at).following(r, home))
	}
	wanted := slices.Concat(places, home.places())
	for _, at := range r.AtProvider.Leftovers {
		leftover := place{at: at, err: errGone}
		if !p.Pool.Retains(ctx, r, at) {
			leftover = p.reach(ctx, r, at).leaving(home.conn)
		}
		if slices.ContainsFunc(wanted, leftover.same) {
			leftover = place{at: at, err: errGone}
		}
		places = append(places, leftover)
	}
	return places
}

// remains returns every place that may hold a set of a deleted Record.
func (p Planner) remains(ctx context.Context, conn *providerconfig.Connection, r *dnsv1.Record) (places []place) {
	a := lastAddress(r)
	if a.name == "" {
		return nil
	}
	add := func(pl place) {
		if !slices.ContainsFunc(places, func(seen place) bool { return seen.unreachable == nil && seen.same(pl) }) {
			places = append(places, pl.leaving(conn))
		}
	}
	// The status may not show the last write, so the zone of the spec counts too.
	if a.zone == "" {
		names, err := conn.ZoneNames(ctx)
		a.zone = dns.ZoneFor(names, a.name, a.typ)
		if err != nil {
			add(place{err: err})
		}
	}
	var guessed []dnsv1.Location
	if a.zone != "" {
		guessed = append(guessed, dnsv1.Location{ProviderConfigRef: conn.Ref.Reference(), Zone: a.zone})
	}
	if AbandonedZone(r) == "" {
		guessed = append(guessed, MirrorsOf(conn, slices.Concat(guessed, copiesOf(r))...)...)
	}
	for _, at := range guessed {
		if pl := p.reach(ctx, r, at); !fault.ClassOf(pl.err).Refusal() && !p.Pool.Retains(ctx, r, at) {
			add(pl)
		}
	}
	for _, at := range locationsOf(r) {
		if !p.Pool.Retains(ctx, r, at) {
			add(p.reach(ctx, r, at))
		}
	}
	return places
}

// following makes a place one whose copy is brought in line with the spec.
func (pl place) following(r *dnsv1.Record, home Target) place {
	pl.desired.Intent, pl.desired.Child, pl.desired.Brake = plan.Maintain, home.zone, brake.Settings{}
	if pl.err != nil {
		return pl
	}
	info := pl.Zone.Info()
	publishes := home.Zone.Info().Capabilities.Private && !info.Capabilities.Private
	_, invalid := specOf(r, pl.address, info, pl.conn.Spec)
	pl.desired.Review = func(v plan.Verdict) error {
		if obstacle := cmp.Or(pl.unreachable, invalid); v.Exists && obstacle != nil {
			return obstacle
		}
		if len(v.Changes) > 0 && pl.conn.Ref != home.conn.Ref && policy.ReadOnly(pl.conn.Spec) {
			return policy.HeldWrite(pl.conn.Ref, v.Main().String())
		}
		if publishes && len(v.Changes) > 0 {
			return fault.Conflict.Errorf("the set is in the private zone %s, so its copy in the public zone %s is not updated: "+
				"remove the copy at the vendor, or %s", home.zone, pl.zone, Abandoning(pl.zone))
		}
		return nil
	}
	return pl
}

// leaving holds a withdrawal that the place's config does not allow. The caller answers for the mode of the current one.
func (pl place) leaving(current *providerconfig.Connection) place {
	pl.desired.Review = func(v plan.Verdict) error {
		switch {
		case len(v.Changes) == 0:
			return nil
		case pl.conn.Ref != current.Ref && policy.ReadOnly(pl.conn.Spec):
			return policy.HeldDeletion(pl.conn.Ref, v.Main().String())
		case v.Heir != ownership.Ref{}:
			return nil
		default:
			return pl.unreachable
		}
	}
	return pl
}

// reach returns the withdrawal of a Record's sets at a location. It asks neither for access nor for a valid spec.
func (p Planner) reach(ctx context.Context, r *dnsv1.Record, at dnsv1.Location) place {
	t := Target{address: lastAddress(r)}
	t.zone = at.Zone
	var err error
	t.conn, err = p.connect().At(ctx, r.Namespace, at)
	if err == nil {
		t.Zone, err = ZoneAt(ctx, t.conn, at)
	}
	if t.conn != nil && fault.ClassOf(err).Refusal() {
		if t.conn.DNS.Deleted(at.Zone, at.ZoneID) {
			return place{t, at, errGone}
		}
		t.Zone = p.zoneOfPeer(ctx, t, at)
	}
	if fault.Failed(err) && at.ProviderConfigRef == providerconfig.RefOf(r).Reference() {
		return place{t, at, err}
	}
	if err != nil {
		t.unreachable = OutOfReach(fmt.Sprintf("the set in the zone %s of %s %s", at.Zone, at.ProviderConfigRef.Kind, at.ProviderConfigRef.Name), at.Zone, err)
	}
	if t.Zone == nil {
		return place{t, at, t.unreachable}
	}
	t.desired = p.rightsOf(ctx, t, r)
	t.desired.Intent, t.desired.Brake, t.desired.Releases = plan.Withdraw, t.brakeFor(r), policy.Releases(t.conn.Spec, r)
	if want, err := specOf(r, t.address, t.Zone.Info(), t.conn.Spec); err == nil {
		t.desired.Spec = want // Co-owners that want the same keep the set, even if it has drifted.
	}
	return place{t, at, nil}
}

// ZoneAt returns the zone of a location, unless the config leads to another of that name.
func ZoneAt(ctx context.Context, conn *providerconfig.Connection, at dnsv1.Location) (*zonesync.Zone, error) {
	z, err := conn.Zone(ctx, at.Zone)
	if err == nil && at.ZoneID != "" && z.Info().ID != at.ZoneID {
		return nil, fault.ZoneNotFound.Errorf("%s leads to another zone of that name than %s: put back its credential or the zone's id", conn.Ref, at.ZoneID)
	}
	return z, err
}

// zoneOfPeer returns the zone as the config of any Record at the name reaches
// it, or nil. That is enough to hand a set over, or to see that it is gone.
func (p Planner) zoneOfPeer(ctx context.Context, t Target, at dnsv1.Location) *zonesync.Zone {
	peers, _ := p.Peers.At(ctx, t.name)
	for i := range peers {
		if conn, err := p.connect().To(ctx, providerconfig.RefOf(&peers[i])); err == nil && conn.DNS.SameVendor(t.conn.DNS) && at.ZoneID != "" {
			if z, err := ZoneAt(ctx, conn, at); err == nil {
				return z
			}
		}
	}
	return nil
}
