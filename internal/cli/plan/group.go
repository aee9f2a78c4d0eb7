package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A group is a RecordGroup while it is planned.
type group struct {
	*dnsv1.RecordGroup
	// manifest is nil if it is pruned.
	manifest *manifest
	// home is nil until its zone is found, and if it is pruned.
	home *recordgroup.Target
	// sets has an entry for each set or problem that there is something to say about.
	sets map[setKey]*entry
}

type setKey struct {
	recordgroup.Place
	set  brake.Set
	zone *zonesync.Zone
	// index tells apart the problems that belong to no set, and the places that the group leaves.
	index int
	// vendor is 1 at the mirror, so that a set is listed before its copy.
	vendor int
}

// listed returns the entries of the records, then those of the zone file, and then those of the sets that go.
func (g *group) listed() (entries []*entry) {
	if g == nil {
		return nil
	}
	keys := slices.SortedFunc(maps.Keys(g.sets), func(a, b setKey) int {
		return cmp.Or(cmp.Compare(min(b.Record, 0), min(a.Record, 0)), cmp.Compare(a.Record, b.Record), cmp.Compare(a.Line, b.Line), a.index-b.index,
			cmp.Compare(a.set.Name, b.set.Name), cmp.Compare(a.set.Type, b.set.Type), cmp.Compare(a.set.ID, b.set.ID), a.vendor-b.vendor)
	})
	for _, key := range keys {
		entries = append(entries, g.sets[key])
	}
	return entries
}

func (g *group) count(a Action) (n int) {
	for _, e := range g.sets {
		if e.Action == a {
			n++
		}
	}
	return n
}

// set returns the entry of one of a group's sets, and adds it if need be.
func (e *entry) set(key setKey) *entry {
	g := e.group
	if g.sets[key] == nil {
		set := &entry{Resource: Resource{
			Kind: e.Kind, Namespace: e.Namespace, Name: e.Name, Pruned: e.Pruned, Config: e.Config, Zone: e.Zone,
			FQDN: key.set.Name, Type: string(key.set.Type), Field: key.Field(), ZoneFileLine: key.Line, Action: None,
		}}
		if g.manifest != nil {
			set.Source = g.manifest.atSet(key.Place)
		}
		g.sets[key] = set
	}
	return g.sets[key]
}

// addGroup adds a RecordGroup as the API server would store it.
func (p *planner) addGroup(of Resource, m manifest, stored *unstructured.Unstructured) error {
	g, err := convert[dnsv1.RecordGroup](stored)
	if err != nil {
		return err
	}
	p.dateIfNew(&g.ObjectMeta)
	if was := p.listings[scope{groupKind, g.Namespace}].byName[g.Name]; was != nil && !equality.Semantic.DeepEqual(was.Object["spec"], stored.Object["spec"]) {
		g.Generation++ // Each generation may adopt anew.
	}
	recordgroup.Abandon(g)
	p.putGroup(g)
	if policy.Paused(g) {
		p.add(of, nil).Message = paused
		return nil
	}
	e := p.entryOf(of, g, &m)
	for i, problem := range p.contents.Of(g).Unplaced() {
		e.set(setKey{Place: problem.Place, index: i}).refuse(problem)
	}
	return nil
}

// dropGroup adds a live RecordGroup that would be deleted.
func (p *planner) dropGroup(of Resource, o *unstructured.Unstructured) error {
	g, err := convert[dnsv1.RecordGroup](o)
	if err != nil {
		return err
	}
	g.DeletionTimestamp = new(metav1.Now())
	recordgroup.Abandon(g)
	p.entryOf(of, g, nil).dropped = true
	return nil
}

func (p *planner) entryOf(of Resource, g *dnsv1.RecordGroup, m *manifest) *entry {
	e, ref := p.add(of, nil), providerconfig.RefOf(g)
	e.group, e.Config, e.Zone = &group{RecordGroup: g, manifest: m, sets: map[setKey]*entry{}}, live.RefText(ref), recordgroup.ZoneOf(g)
	return e
}

func (p *planner) groupPlanner() recordgroup.Planner {
	_, groups, _ := p.planners()
	return groups
}

// survey shows visit how each set of a group stands in the copy of a zone.
func (p *planner) survey(ctx context.Context, t recordgroup.Target, visit func(setKey, *recordgroup.Standing, *dns.Snapshot)) error {
	if err := t.Mirror.Failure(); err != nil {
		return err
	}
	var unread error
	err := p.groupPlanner().Survey(ctx, t, p.read, func(s *recordgroup.Standing) {
		key := setKey{Place: s.Place, set: brake.SetOf(s.Desired.Set), zone: s.Zone}
		if s.Zone != t.Zone {
			key.vendor = 1
		}
		unread = cmp.Or(unread, p.read(ctx, s.Zone, func(z *dns.Snapshot) { visit(key, s, z) }))
	})
	return cmp.Or(err, unread)
}

// vacate deletes the sets that have left a group's spec, so that others can have their names.
func (p *planner) vacate(ctx context.Context, conn *providerconfig.Connection, e *entry) error {
	t, err := p.groupPlanner().Home(ctx, conn, e.group.RecordGroup)
	if err != nil {
		return err
	}
	return p.survey(ctx, t, func(key setKey, s *recordgroup.Standing, z *dns.Snapshot) {
		if s.Desired.Intent == plan.Withdraw {
			p.serve(conn, e, key, s, z)
		}
	})
}

func (p *planner) reconcileGroup(ctx context.Context, conn *providerconfig.Connection, e *entry) error {
	g := e.group
	t, err := p.groupPlanner().Home(ctx, conn, g.RecordGroup)
	if _, listed := errors.AsType[recordgroup.Problem](err); listed {
		return nil
	} else if err != nil {
		return err
	}
	g.home = &t
	serve := func(key setKey, s *recordgroup.Standing, z *dns.Snapshot) { p.serve(conn, e, key, s, z) }
	err = p.survey(ctx, t, serve)
	if err == nil && t.Mirror.Writable() {
		err = p.survey(ctx, t, serve) // A set gets to the mirror once its zone has it.
	}
	if err != nil {
		return err
	}
	p.groupPlanner().Locate(ctx, g.RecordGroup, t)
	if len(g.AtProvider.Leftovers) == 0 {
		return nil
	}
	if g.count(Conflict)+g.count(Refuse) > 0 {
		e.Notes = []string{"the sets that it has elsewhere stay until all of its sets answer here"}
		return nil
	}
	e.Notes = nil
	return p.leave(ctx, conn, e)
}

// serve makes the changes of one set, or notes why it cannot.
func (p *planner) serve(conn *providerconfig.Connection, e *entry, key setKey, s *recordgroup.Standing, z *dns.Snapshot) {
	action, heldBack, err := Delete, "", s.Refusal
	if s.Desired.Intent != plan.Withdraw {
		action, heldBack, err = actionFor(s.Verdict, s.Allowed)
	}
	if err == nil && len(s.Changes) == 0 {
		if was := e.group.sets[key]; was != nil && len(was.Changes) == 0 {
			delete(e.group.sets, key)
		}
		return
	}
	set := e.set(key)
	set.Action, set.Reason, set.Message, set.Config = None, "", heldBack, live.RefText(providerconfig.Ref(s.Desired.Config))
	if err == nil && heldBack == "" {
		set.Action = action
		err = p.replay(set, z, key.zone, s.Desired.Brake, s.Plan)
		if action == Delete {
			set.Action = set.withdrawal()
		}
		set.noteMode(conn)
	}
	if err != nil {
		set.refuse(s.Problem(err))
	}
}

// leave deletes a group's sets wherever they are not to stay.
func (p *planner) leave(ctx context.Context, conn *providerconfig.Connection, e *entry) error {
	leftovers, _, obstacle := p.groupPlanner().Leftovers(ctx, e.group.RecordGroup, e.group.home)
	for i, l := range leftovers {
		held := l.Held("delete the sets in the zone " + l.Zone.Name())
		err := p.survey(ctx, l.Target, func(key setKey, s *recordgroup.Standing, z *dns.Snapshot) {
			if held != nil && len(s.Changes) > 0 {
				obstacle = cmp.Or(obstacle, held)
				return
			}
			key.index = i + 1
			p.serve(conn, e, key, s, z)
		})
		if err != nil {
			return err
		}
	}
	return obstacle
}

func (p *planner) withdrawGroup(ctx context.Context, conn *providerconfig.Connection, e *entry) error {
	g := e.group
	if policy.Paused(g.RecordGroup) {
		e.Message = paused
		return nil
	}
	defer p.removeGroup(g.RecordGroup)
	if policy.Retains(conn.Spec, g.RecordGroup) {
		e.Message = "it goes, and its sets stay as deletionPolicy or managementPolicies ask"
		return nil
	}
	err := p.leave(ctx, conn, e)
	if len(g.sets) == 0 {
		e.Message = "it goes, and no set with it: it holds none"
	}
	return err
}

// reviewGroup says how a group's sets stand among the other names once all changes are made, and counts those that are unchanged.
func (p *planner) reviewGroup(ctx context.Context, e *entry) error {
	g, t := e.group, e.group.home
	if t == nil {
		return nil
	}
	err := p.survey(ctx, *t, func(key setKey, s *recordgroup.Standing, _ *dns.Snapshot) {
		switch set := g.sets[key]; {
		case s.Desired.Intent == plan.Withdraw, set != nil && (set.Action == Conflict || set.Action == Refuse):
		case s.Unanswered != nil:
			e.set(key).refuse(s.Problem(s.Unanswered))
		case set == nil:
			e.Unchanged++
		}
	})
	if err != nil {
		return err
	}
	why := "deletionPolicy or managementPolicies ask for that"
	if t.Content.Incomplete() {
		why = "the spec cannot be read in full"
	} else if !policy.Retains(p.connections[providerconfig.RefOf(g.RecordGroup)].Spec, g.RecordGroup) && g.Allows(xpv2.ManagementActionUpdate) {
		return nil
	}
	z, err := p.copyOf(ctx, t.Zone)
	if err != nil {
		return err
	}
	kept := 0
	for set := range z.Marked(t.Marker()) {
		if !t.Content.Wants(set) {
			kept++
		}
	}
	if kept > 0 {
		e.Notes = append(e.Notes, fmt.Sprintf("it keeps %s that it no longer lists, because %s", count(kept, "set"), why))
	}
	return nil
}
