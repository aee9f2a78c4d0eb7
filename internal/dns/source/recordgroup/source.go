package recordgroup

import (
	"context"
	"slices"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A Source tells a zone's writer what RecordGroups desire.
type Source struct{ planner Planner }

// Source returns the source of the planner's groups.
func (p Planner) Source() Source {
	p.offline = true
	return Source{p}
}

// A member is one of the groups that name a zone.
type member struct {
	group   *dnsv1.RecordGroup
	content *Content
	live    plan.Live
	// targets returns those in the zone that the policies let it write to.
	targets func() []Target
}

func (s Source) members(ctx context.Context, z *zonesync.Zone) ([]member, error) {
	p := s.planner
	groups, err := p.Groups(ctx, z.Name())
	members := make([]member, len(groups))
	for i := range groups {
		g := &groups[i]
		members[i] = member{
			group: g, content: p.Contents.Of(g),
			live:    plan.Live{Ref: RefOf(g), Created: g.CreationTimestamp.Time, Holders: []ownership.Holder{RefOf(g).Holder()}},
			targets: sync.OnceValue(func() []Target { return p.writable(ctx, g, z) }),
		}
	}
	return members, err
}

func (p Planner) writable(ctx context.Context, g *dnsv1.RecordGroup, z *zonesync.Zone) (targets []Target) {
	conn, err := p.connect().To(ctx, providerconfig.RefOf(g))
	if err != nil || policy.Paused(g) || policy.ReadOnly(conn.Spec) || g.OnlyObserves() {
		return nil
	}
	var home *Target
	if !meta.WasDeleted(g) {
		t, err := p.Home(ctx, conn, g)
		if err != nil {
			return nil
		}
		home, targets = &t, t.both()
	}
	leftovers, _, _ := p.Leftovers(ctx, g, home)
	for _, l := range leftovers {
		if !policy.ReadOnly(l.conn.Spec) {
			targets = append(targets, l.Target)
		}
	}
	return slices.DeleteFunc(targets, func(t Target) bool { return !t.Zone.Same(z) })
}

// In implements zonesync.Source.
func (s Source) In(ctx context.Context, z *zonesync.Zone) zonesync.Finder {
	members, err := s.members(ctx, z)
	info := z.Info()
	return func(name string, asked []zonesync.Request) plan.Name {
		n := plan.Name{Unknown: err}
		for i := range members {
			m := &members[i]
			m.addLive(&n, name, info)
			for _, q := range asked {
				if q.Owner == m.live.Ref {
					m.addDesired(&n, q, z)
				}
			}
			if zonesync.Withdraws(asked) && m.content.Has(name) && m.group.Allows(xpv2.ManagementActionCreate) {
				m.addSuccessors(&n, name)
			}
		}
		return n
	}
}

// addLive counts a group whose spec cannot be read as live at every name.
func (m *member) addLive(n *plan.Name, name string, z backend.Zone) {
	if m.content.incomplete {
		n.Live = append(n.Live, m.live)
	}
	for e := range m.content.at(name) {
		l := m.live
		var err error
		l.Spec, err = specOf(e, "", z, record.NoConfig)
		l.Updates = err == nil && !meta.WasDeleted(m.group) && m.group.Allows(xpv2.ManagementActionUpdate) && !policy.Paused(m.group)
		n.Live = append(n.Live, l)
	}
}

func (m *member) addDesired(n *plan.Name, q zonesync.Request, z *zonesync.Zone) {
	for _, t := range m.targets() {
		switch {
		case t.Zone != z || t.Marker() != q.Marker:
		case q.Intent == plan.Withdraw && t.mayWithdraw():
			n.Desired = append(n.Desired, t.withdrawal(q.Set))
		case q.Intent == plan.Publish:
			n.Desired = t.appendPublications(n.Desired, q.Name, func(key dns.RRSet) bool { return key.Type == q.Type && key.ID == q.ID })
		}
	}
}

func (m *member) addSuccessors(n *plan.Name, name string) {
	for _, t := range m.targets() {
		n.Successors = t.appendPublications(n.Successors, name, func(dns.RRSet) bool { return !policy.ReadOnly(t.conn.Spec) })
	}
}

func (t Target) appendPublications(to []plan.Desired, name string, match func(key dns.RRSet) bool) []plan.Desired {
	for e := range t.Content.at(name) {
		if !match(e.keyIn(t.info)) {
			continue
		}
		if d, err := t.publication(e); err == nil {
			to = append(to, d)
		}
	}
	return to
}

// Keeping implements zonesync.Keeper.
func (s Source) Keeping(ctx context.Context, z *zonesync.Zone) func(brake.Set) (bool, error) {
	members, unknown := s.members(ctx, z)
	return func(set brake.Set) (bool, error) {
		_, holder, _ := set.Marker.Parse()
		i := slices.IndexFunc(members, func(m member) bool { return m.live.Holders[0] == holder })
		if i < 0 || meta.WasDeleted(members[i].group) {
			return false, unknown
		}
		return s.planner.keeps(ctx, &members[i], z, set)
	}
}

func (p Planner) keeps(ctx context.Context, m *member, z *zonesync.Zone, set brake.Set) (bool, error) {
	g, wanted := m.group, m.content.Wants(dns.RRSet{Name: set.Name, Type: set.Type, ID: set.ID})
	if !wanted && !m.content.incomplete {
		return false, nil
	}
	conn, err := p.connect().To(ctx, providerconfig.RefOf(g))
	if err != nil {
		return false, err
	}
	here, err := p.Pool.LeadsTo(ctx, conn, z)
	switch {
	case len(g.AtProvider.Leftovers) == 0 && (conn.Stranger(set.Marker) || err == nil && !here):
		return false, nil
	case !wanted:
		return false, fault.Waiting.Errorf("the spec of its RecordGroup cannot be read in full")
	case here && g.AtProvider.Location != nil && g.AtProvider.Location.ProviderConfigRef != conn.Ref.Reference():
		return false, record.ErrMoving
	}
	return here && !conn.Stranger(set.Marker), err
}
