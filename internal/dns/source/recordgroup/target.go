// Package recordgroup is the source of what RecordGroups desire in their zones.
// It serves both the provider and frontage plan.
package recordgroup

import (
	"cmp"
	"context"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// ZoneIndex is the index of ZoneOf in the provider's cache.
const ZoneIndex = "zone"

// A Planner finds the targets of RecordGroups.
type Planner struct {
	// Groups returns those of every namespace whose ZoneOf is zone. The caller changes none.
	Groups   func(ctx context.Context, zone string) ([]dnsv1.RecordGroup, error)
	Contents *Contents
	Pool     *providerconfig.Pool
	// Braked, if set, returns the sets whose deletion is held, by name.
	Braked func(ctx context.Context, z *zonesync.Zone) map[string][]brake.Set
	// Others, if set, has the owners of other kinds.
	Others zonesync.Source

	// offline is set in a Source, which must never wait for a vendor.
	offline bool
}

// RefOf names a group as an owner.
func RefOf(g *dnsv1.RecordGroup) ownership.Ref { return object.Ref(dnsv1.RecordGroupKind, g) }

func (p Planner) connect() record.Connector {
	return record.Connector{Pool: p.Pool, Offline: p.offline}
}

// A Target is a group in one zone of a vendor.
type Target struct {
	Zone *zonesync.Zone
	// Content is empty where the group is leaving.
	Content *Content
	// Mirror is that of the zone, if it has one.
	Mirror *providerconfig.Mirror

	// mirrored is the target at a mirror that can be read. In that target, via is the mirror.
	mirrored *Target
	via      *providerconfig.Mirror
	// twin is the other of a zone and its mirror, which must be able to hold each set too.
	twin *backend.Zone

	group *dnsv1.RecordGroup
	conn  *providerconfig.Connection
	info  backend.Zone
	// base is what all its sets have in common.
	base   plan.Desired
	braked map[string][]brake.Set
	// children are the zones below this one that the same server answers from.
	children []string
}

// Home returns the target of a group's spec.
func (p Planner) Home(ctx context.Context, conn *providerconfig.Connection, g *dnsv1.RecordGroup) (Target, error) {
	c := p.Contents.Of(g)
	if err := cmp.Or(c.Err, admitted(conn, g, c)); err != nil {
		return Target{}, err
	}
	z, err := conn.Zone(ctx, c.Zone)
	if err != nil {
		return Target{}, err
	}
	if last := g.AtProvider.Location; last != nil && last.Private && !z.Info().Capabilities.Private && last.ProviderConfigRef == conn.Ref.Reference() {
		return Target{}, fault.ZoneNotFound.Errorf("the sets belong in the private zone %s, and %s leads to a public one: "+
			"bring the private zone back or, to publish the sets, %s", c.Zone, conn.Ref, record.Abandoning(c.Zone))
	}
	t := p.target(ctx, conn, g, z, c)
	if g.OnlyObserves() {
		return t, nil
	}
	m, err := p.Pool.MirrorOf(ctx, conn, z)
	if m != nil {
		t.Mirror, t.twin = m, &m.Info
	}
	if m.Reachable() {
		there := p.target(ctx, m.Conn, g, m.Zone, c)
		there.via, there.twin, there.base.WasMet = m, new(t.info), there.base.WasMet && g.AtProvider.Mirror != nil
		t.mirrored = &there
	}
	return t, err
}

// both returns a target and that at its mirror.
func (t Target) both() []Target {
	if t.mirrored == nil {
		return []Target{t}
	}
	return []Target{t, *t.mirrored}
}

// admitted keeps a namespace that has never had a set in the zone, and may have none, from learning anything of it.
func admitted(conn *providerconfig.Connection, g *dnsv1.RecordGroup, c *Content) (refusal error) {
	if at := g.AtProvider.Location; at != nil && at.ProviderConfigRef == conn.Ref.Reference() {
		return nil
	}
	for i := range c.entries {
		err := conn.Check(c.requestOf(g, &c.entries[i]))
		if err == nil {
			return nil
		}
		refusal = cmp.Or(refusal, err)
	}
	if refusal == nil && len(c.unplaced) > 0 {
		return fault.InvalidSpec.Errorf("%w", c.unplaced[0])
	}
	if refusal == nil {
		return conn.Check(policy.Request{Namespace: g.Namespace, Kind: dnsv1.RecordKind, Hostname: c.Zone})
	}
	return refusal
}

func (c *Content) requestOf(g *dnsv1.RecordGroup, e *entry) policy.Request {
	return policy.Request{Namespace: g.Namespace, Kind: dnsv1.RecordKind, Hostname: e.name, Type: e.typ, Zone: c.Zone}
}

func (p Planner) target(ctx context.Context, conn *providerconfig.Connection, g *dnsv1.RecordGroup, z *zonesync.Zone, c *Content) Target {
	t := Target{Zone: z, Content: c, group: g, conn: conn, info: z.Info()}
	t.base = plan.Desired{
		Owner:   conn.Owner(dnsv1.RecordGroupKind, g, policy.Request{}),
		Grouped: true, Generation: g.Generation, Registry: conn.Registry(), Config: ownership.Ref(conn.Ref), MirrorOf: ownership.Ref(conn.MirrorOf),
		WasMet: record.IsReady(g) && g.AtProvider.Pending == 0, LacksFinalizer: !object.HasFinalizer(g),
	}
	t.base.Set.Marker = t.base.Owner.Marker()
	if p.Braked != nil {
		t.braked = p.Braked(ctx, z)
	}
	if t.info.Capabilities.OneServer {
		names, _ := conn.ZoneNames(ctx) // Such a config lists them.
		t.children = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			if name == c.Zone || !dns.Covers(c.Zone, name) {
				return true
			}
			_, err := conn.Zone(ctx, name)
			return err != nil
		})
	}
	return t
}

// Marker returns the marker of the group's sets.
func (t Target) Marker() ownership.Marker { return t.base.Set.Marker }

// Brake returns the brake that judges the target's deletions.
func (t Target) Brake() brake.Settings { return t.conn.Brake() }

// specOf returns a set as a zone would store it.
func specOf(e *entry, marker ownership.Marker, z backend.Zone, config *configv1.ProviderConfigSpec) (plan.Spec, error) {
	set := e.key()
	set.Values, set.Marker = e.values, marker
	if e.flaw != nil {
		set.Type = e.keyIn(z).Type
		return plan.Spec{Set: set}, e.flaw
	}
	fields := record.FieldsIn(z, config, e.fields())
	if e.automatic && !z.Capabilities.Cloudflare {
		fields.TTL = nil
	}
	return record.SpecFor(set, nil, fields, z)
}

// at returns what is common to the Desired at a name.
func (t Target) at(name string) plan.Desired {
	d := t.base
	d.Set.Name, d.Braked, d.Review = name, t.braked[name], t.via.Review(nil)
	for e := range t.Content.at(name) {
		d.Wanted = append(d.Wanted, e.keyIn(t.info))
	}
	return d
}

// publication returns what the group desires for one of its sets, or why it cannot have that.
func (t Target) publication(e *entry) (plan.Desired, error) {
	d, request := t.at(e.name), t.Content.requestOf(t.group, e)
	var err error
	d.Spec, err = specOf(e, t.Marker(), t.info, t.conn.Spec)
	if e.flaw != nil {
		return d, err
	}
	if err = cmp.Or(t.conn.Check(request), err); err != nil {
		return d, err
	}
	if t.twin != nil {
		if _, err := specOf(e, t.Marker(), *t.twin, t.conn.Spec); err != nil {
			return d, t.Mirror.Explain(err)
		}
	}
	request.Adopt = true
	d.Owner.Denied, d.Owner.Adopt = t.conn.Check(request), ownership.Adopt(cmp.Or(e.fields().Adopt, t.group.ForProvider.Adopt))
	// A delegation is not hidden by the zone that it leads to.
	if child := dns.ZoneFor(t.children, e.name, e.typ); child != e.name || !e.typ.Delegates() {
		d.Child = child
	}
	if t.group.OnlyObserves() {
		d.Intent = plan.Observe
	}
	for other := range t.Content.at(e.name) {
		if other == e {
			continue
		}
		if peer, err := specOf(other, t.Marker(), t.info, t.conn.Spec); err == nil {
			d.Peers = append(d.Peers, peer.Set)
		}
	}
	if t.Content.garbled && e.Record == inFile {
		d.Review = t.via.Review(losesNothing)
	}
	return d, nil
}

// losesNothing refuses to take a value away, since it may be on a line that cannot be read.
func losesNothing(v plan.Verdict) error {
	for _, c := range v.Changes {
		if slices.ContainsFunc(c.Old, func(old dns.RRSet) bool { return c.New == nil || !old.SameKey(*c.New) || !c.New.Covers(old) }) {
			return fault.Waiting.Errorf("it would lose a value, which waits until all lines of the file can be read")
		}
	}
	return nil
}

// withdrawal returns the removal of one of the group's sets. It asks for no access.
func (t Target) withdrawal(key brake.Set) plan.Desired {
	d := t.at(key.Name)
	d.Set.Type, d.Set.ID, d.Intent, d.Brake = key.Type, key.ID, plan.Withdraw, t.Brake()
	d.Releases = policy.ReleasesAll(t.conn.Spec)
	return d
}

// mayWithdraw reports whether sets that are not in the Content are to go.
func (t Target) mayWithdraw() bool {
	return !t.Content.incomplete && !policy.Retains(t.conn.Spec, t.group) && (meta.WasDeleted(t.group) || t.group.Allows(xpv2.ManagementActionUpdate))
}
