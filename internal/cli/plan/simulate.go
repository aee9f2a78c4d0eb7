package plan

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/publisher"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A zoneCopy is a zone with the changes that are planned so far.
type zoneCopy struct {
	zone     *zonesync.Zone
	snapshot *dns.Snapshot
}

// simulate does on copies of the zones what the provider would: deletions
// first, then the oldest object first.
func (p *planner) simulate(ctx context.Context) error {
	var dropped, groups, waiting []*entry
	for _, e := range p.entries {
		switch {
		case e.dropped:
			dropped = append(dropped, e)
		case e.group != nil:
			groups, waiting = append(groups, e), append(waiting, e)
		case e.record != nil:
			waiting = append(waiting, e)
		}
	}
	// An NS set goes only after its DS set.
	dropped = toFront(dropped, func(e *entry) bool { return e.record != nil && dns.ObservedType(e.record.ForProvider.Type) == dns.DS })
	if err := p.each(ctx, dropped, p.withdraw); err != nil {
		return err
	}
	if err := p.each(ctx, groups, p.vacate); err != nil {
		return err
	}
	if err := p.publishAll(ctx, true); err != nil {
		return err
	}
	slices.SortFunc(waiting, byAge)
	// One change may clear the way for a set that was in conflict.
	for before, left := math.MaxInt, math.MaxInt-1; left < before; {
		if err := p.each(ctx, waiting, p.reconcile); err != nil {
			return err
		}
		waiting = slices.DeleteFunc(waiting, func(e *entry) bool { return e.conflicts() == 0 })
		before, left = left, 0
		for _, e := range waiting {
			left += e.conflicts()
		}
	}
	if err := p.publishAll(ctx, false); err != nil {
		return err
	}
	return p.reviewAll(ctx)
}

func (p *planner) reviewAll(ctx context.Context) error {
	for _, e := range p.entries {
		var err error
		switch {
		case e.dropped, e.Action == Conflict, e.Action == Refuse, e.Reason == string(fault.Waiting):
		case e.group != nil:
			err = p.reviewGroup(ctx, e)
		case e.record != nil:
			err = p.review(ctx, e)
		}
		if err != nil {
			return fmt.Errorf("%s: %s %s: %w", e.Source, e.Kind, e.Name, err)
		}
	}
	return nil
}

func byAge(a, b *entry) int {
	refA, createdA, _ := a.owner()
	refB, createdB, _ := b.owner()
	return cmp.Or(createdA.Compare(createdB), refA.Compare(refB))
}

// conflicts returns how many of an entry's sets are in conflict, or wait for another set.
func (e *entry) conflicts() (n int) {
	if e.Action == Conflict || e.Action == Refuse && e.Reason == string(fault.Waiting) && len(e.Changes) == 0 {
		return 1
	}
	if e.group != nil {
		for _, set := range e.group.sets {
			n += set.conflicts()
		}
	}
	return n
}

// each notes a refusal in its entry. Any other error ends the plan, since a part of one would mislead.
func (p *planner) each(ctx context.Context, entries []*entry, plan func(context.Context, *providerconfig.Connection, *entry) error) error {
	for i, e := range entries {
		p.progress.set("Planning object %d of %d", i+1, len(entries))
		_, _, config := e.owner()
		conn, err := p.connect(ctx, config)
		if err == nil {
			e.Action, e.Reason, e.Message = None, "", ""
			if err = plan(ctx, conn, e); fault.ClassOf(err).Refusal() {
				e.refuse(err)
				continue
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %s %s: %w", e.Source, e.Kind, e.Name, err)
		}
		e.noteMode(conn)
	}
	return nil
}

// noteMode says that an entry's changes wait, if its config is ReadOnly.
func (e *entry) noteMode(conn *providerconfig.Connection) {
	if len(e.Changes) > 0 && policy.ReadOnly(conn.Spec) {
		e.Reason, e.Message = string(fault.ReadOnly), fmt.Sprintf("this waits while %s is ReadOnly", conn.Ref)
	}
}

func (p *planner) connect(ctx context.Context, ref providerconfig.Ref) (conn *providerconfig.Connection, err error) {
	if p.connections[ref] == nil {
		p.progress.set("Connecting to %s", ref)
		p.connections[ref], err = p.session.Pool.ConnectTo(ctx, ref)
	}
	return p.connections[ref], err
}

func (p *planner) copyOf(ctx context.Context, zone *zonesync.Zone) (*dns.Snapshot, error) {
	if i := slices.IndexFunc(p.copies, func(c zoneCopy) bool { return c.zone.Same(zone) }); i >= 0 {
		return p.copies[i].snapshot, nil
	}
	p.progress.set("Listing the zone %s", zone.Name())
	var clone *dns.Snapshot
	if err := zone.Read(ctx, func(s *dns.Snapshot) { clone = s.Clone() }); err != nil {
		return nil, fmt.Errorf("cannot read the zone %s: %w", zone.Name(), err)
	}
	p.copies = append(p.copies, zoneCopy{zone, clone})
	return clone, nil
}

// read is the zonesync.Reader of the copies.
func (p *planner) read(ctx context.Context, zone *zonesync.Zone, view func(*dns.Snapshot)) error {
	s, err := p.copyOf(ctx, zone)
	if err == nil {
		view(s)
	}
	return err
}

// planners returns the provider's planners, each of which knows the others' owners.
func (p *planner) planners() (record.Planner, recordgroup.Planner, publisher.Planner) {
	records := record.Planner{Peers: p, Pool: p.session.Pool, Braked: p.held.at, Read: p.read}
	groups := recordgroup.Planner{Groups: p.groupsOf, Contents: &p.contents, Pool: p.session.Pool, Braked: p.held.in}
	objects := publisher.Planner{Catalog: p.sources.Catalog, Configs: p.sources.all, Pool: p.session.Pool, Braked: p.held.in}
	r, g, o := records.Source(), groups.Source(), objects.Source()
	records.Others, groups.Others, objects.Others = zonesync.Sources{g, o}, zonesync.Sources{r, o}, zonesync.Sources{r, g}
	return records, groups, objects
}

// actionFor returns what the changes of a verdict on a wanted set amount to, or why they are held back or refused.
func actionFor(v plan.Verdict, allowed bool) (_ Action, heldBack string, refusal error) {
	switch {
	case v.Refusal != nil:
		return None, "", v.Refusal
	case !allowed && !v.Exists:
		return None, "", fault.Waiting.Errorf("the set does not exist: create it at the vendor, or add Create to spec.managementPolicies")
	case !allowed && len(v.Changes) > 0:
		return None, fmt.Sprintf("spec.managementPolicies lacks Update, which holds this back: %s", v.Main()), nil
	case !v.Exists:
		return Create, "", nil
	case v.Adopting:
		return Adopt, "", nil
	}
	return Change, "", nil
}

// withdrawal returns what it amounts to that an owner gives up a set, once the changes are known.
func (e *entry) withdrawal() Action {
	if slices.ContainsFunc(e.Changes, func(w Write) bool { return w.New != nil && w.New.Marker == "" }) {
		return Release
	}
	return Delete
}

// replay makes one step at a time, as each may alter the next.
func (p *planner) replay(e *entry, s *dns.Snapshot, z *zonesync.Zone, b brake.Settings, next func(*dns.Snapshot) plan.Verdict) error {
	for steps := 0; steps < plan.MaxSteps; {
		v := next(s)
		if len(v.Changes) == 0 {
			return v.Refusal
		}
		if !v.Changes[0].MovesMarker() { // There is one of those for each set at a DNAME's name.
			steps++
		}
		for _, set := range brake.Deleted(s, e.FQDN, v.Changes[0]) {
			i := slices.IndexFunc(v.Changes[0].Old, func(old dns.RRSet) bool { return brake.SetOf(old) == set })
			p.deletions = append(p.deletions, deletion{e, z, b, set, v.Changes[0].Old[i]})
		}
		s.Apply(v.Changes[0])
		e.Changes = append(e.Changes, writeOf(v.Changes[0]))
	}
	return nil
}
