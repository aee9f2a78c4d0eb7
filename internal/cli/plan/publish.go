package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/dns/source/publisher"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A publication is the plan of one config's sources, as the provider's controller would go through them.
type publication struct {
	*planner
	*publisher.Publisher
	// whole is whether all its names are planned, and not only those of the files' objects.
	whole bool
	// vacating is whether only sets are deleted, so that others can have their names.
	vacating bool
}

// publishAll plans the sources of each config that the plan has to do with.
func (p *planner) publishAll(ctx context.Context, vacating bool) error {
	s := &p.sources
	objects := slices.SortedFunc(slices.Values(s.Catalog.Objects()), func(a, b *endpoint.Object) int { return a.Ref.Compare(b.Ref) })
	touched := slices.DeleteFunc(slices.Clone(objects), func(o *endpoint.Object) bool { return !s.has(o.Ref) })
	names := namesOf(slices.AppendSeq(slices.Clone(touched), maps.Values(s.before)))
	for _, d := range p.deletions {
		if len(s.Catalog.At(d.set.Name)) > 0 {
			names.Insert(d.set.Name) // An object may wait for it.
		}
	}
	for _, ref := range slices.SortedFunc(maps.Keys(s.configs), func(a, b providerconfig.Ref) int { return cmp.Compare(a.ID(), b.ID()) }) {
		pub, theirs, at := publication{planner: p, whole: s.has(ownership.Ref(ref)), vacating: vacating}, touched, names
		if pub.whole {
			theirs, at = objects, namesOf(objects)
		} else if !s.concerns(ref, names) {
			continue
		}
		switch err := pub.open(ctx, ref); {
		case err == nil:
			if err := pub.plan(ctx, theirs, at); err != nil {
				return fmt.Errorf("the sources of %s: %w", ref, err)
			}
		case pub.whole || !errors.Is(err, fault.Forbidden) && !errors.Is(err, fault.Unsupported):
			return err
		case !vacating:
			p.notef("Warning: what the sources of %s would publish is not planned: %v", ref, err)
		}
	}
	if !vacating {
		p.addUnplanned(touched)
	}
	return nil
}

func namesOf(objects []*endpoint.Object) sets.Set[string] {
	names := sets.New[string]()
	for _, o := range objects {
		for i := 0; o != nil && i < len(o.Endpoints); i++ {
			names.Insert(o.Endpoints[i].Name)
		}
	}
	return names
}

// concerns reports whether a config may have to do with some names or the objects of the plan. It needs no Secret for that.
func (s *sources) concerns(ref providerconfig.Ref, names sets.Set[string]) bool {
	config, kinds := s.configs[ref], live.KindsOf(s.configs[ref])
	reads := func(o *endpoint.Object) bool {
		return o != nil && (ref.Namespace == "" || ref.Namespace == o.Ref.Namespace) && slices.Contains(kinds, configv1.SourceKind(o.Ref.Kind))
	}
	before, found := slices.Collect(maps.Values(s.before)), false
	for name := range names {
		if config.GetSpec().Zones == nil || policy.ListedZone(config, name, dns.A) != "" {
			found = found || slices.ContainsFunc(s.Catalog.At(name), reads) || slices.ContainsFunc(before, reads)
		}
	}
	// These may have remarks, or sets, that no name leads to.
	nameless := func(o *endpoint.Object) bool {
		return reads(o) && s.has(o.Ref) && (o.Incomplete || len(o.Endpoints) == 0)
	}
	return found || slices.ContainsFunc(append(before, s.Catalog.Objects()...), nameless)
}

func (p *publication) open(ctx context.Context, ref providerconfig.Ref) error {
	conn, err := p.connect(ctx, ref)
	if err != nil {
		return err
	}
	_, _, objects := p.planners()
	p.Publisher, err = objects.Open(ctx, conn)
	if err = cmp.Or(err, p.sources.Unlisted(ref.Namespace, live.KindsOf(p.sources.configs[ref])...)); err != nil {
		return fmt.Errorf("%s: %w", ref, err)
	}
	if p.Unlisted != nil && p.whole && !p.vacating {
		p.entryFor(ownership.Ref(ref), "").refuse(p.Unlisted)
	}
	return nil
}

func (p *publication) plan(ctx context.Context, objects []*endpoint.Object, names sets.Set[string]) error {
	sorted := sets.List(names)
	for _, zone := range slices.Compact(slices.Sorted(slices.Values(p.Publisher.Zones))) {
		covered := slices.DeleteFunc(slices.Clone(sorted), func(name string) bool { return !dns.Covers(zone, name) })
		incomplete := slices.ContainsFunc(slices.Collect(maps.Values(p.sources.before)), func(o *endpoint.Object) bool { return o != nil && o.Incomplete })
		if len(covered) > 0 || p.whole || incomplete {
			if err := p.planZone(ctx, zone, covered); err != nil {
				return err
			}
		}
	}
	for _, o := range objects {
		for _, remark := range p.Remarks(o) {
			p.tell(remark, !o.Incomplete && !errors.Is(remark, fault.Forbidden))
		}
	}
	return nil
}

func (p *publication) planZone(ctx context.Context, zone string, names []string) error {
	z, err := p.Conn.Zone(ctx, zone)
	if fault.Failed(err) {
		return err
	} else if err != nil {
		for _, name := range names {
			for _, problem := range p.Unreachable(zone, name, err) {
				p.tell(problem, false)
			}
		}
		return nil
	}
	survey := p.In(ctx, z).Survey(ctx, p.read)
	if err := survey.Mirror.Failure(); err != nil {
		return err
	}
	survey.Departed = func(h ownership.Holder) (none ownership.Ref) {
		if o := p.sources.before[h]; o != nil {
			return o.Ref
		}
		return none
	}
	written, err := survey.WrittenFor(ctx, slices.Collect(maps.Keys(p.sources.places)))
	if p.whole {
		written, err = survey.Written(ctx)
	}
	names = sets.List(sets.New(names...).Insert(written...))
	for i := 0; err == nil && i < len(names); i++ {
		p.progress.set("Planning name %d of %d in %s", i+1, len(names), zone)
		err = p.planName(ctx, survey, names[i])
	}
	return err
}

func (p *publication) planName(ctx context.Context, survey *publisher.Survey, name string) error {
	standings, problems, err := survey.At(ctx, name)
	if err == nil {
		err = p.planSets(ctx, standings, survey.Zone)
	}
	if err == nil && survey.Mirror.Writable() {
		var then []publisher.Standing // A set gets to the mirror once its zone has it.
		if then, _, err = survey.At(ctx, name); err == nil {
			err = p.planSets(ctx, then, survey.Mirror.Zone)
		}
	}
	if err != nil {
		return err
	}
	for _, problem := range problems {
		published := slices.ContainsFunc(standings, func(s publisher.Standing) bool { return slices.Contains(s.By, problem.Object) })
		p.tell(problem, published && !errors.Is(problem, fault.Conflict))
	}
	for _, problem := range survey.Unaddressed(name, standings, problems) {
		if o := problem.Object.Ref; p.tells(o) {
			e := p.entryFor(o, name)
			e.Reason, e.Message = string(fault.Waiting), problem.Error()
			if p.sources.Items[o] == nil {
				e.Action, e.Message = Create, name+" is published once the object has an address"
			}
		}
	}
	return nil
}

// planSets plans those of some sets that are in a zone.
func (p *publication) planSets(ctx context.Context, standings []publisher.Standing, zone *zonesync.Zone) error {
	z, err := p.copyOf(ctx, zone)
	for _, s := range standings {
		if err == nil && s.Zone == zone && (s.Intent == plan.Withdraw || !p.vacating) {
			err = p.planSet(z, s)
		}
	}
	return err
}

// planSet makes the changes of one set, or notes why it cannot. The set is shown as that of an object of the files, if one has a part in it.
func (p *publication) planSet(z *dns.Snapshot, s publisher.Standing) error {
	v, owner, set := s.Plan(z), s.Owner.Ref, s.Desired.Set
	if i := slices.IndexFunc(s.By, func(o *endpoint.Object) bool { return p.sources.has(o.Ref) }); i >= 0 {
		owner = s.By[i].Ref
	}
	if len(v.Changes) == 0 && (s.Intent != plan.Publish || !p.tells(owner)) {
		return nil
	}
	e := p.entryFor(owner, set.Name)
	e.Zone, e.Type, e.Config = s.Zone.Name(), string(set.Type), live.RefText(providerconfig.Ref(s.Config))
	action, _, err := actionFor(v, true)
	if s.Intent == plan.Withdraw {
		action = Delete
	}
	if err == nil && len(v.Changes) > 0 {
		e.Action, err = action, p.replay(e, z, s.Zone, s.Brake, s.Plan)
		if action == Delete {
			e.Action = e.withdrawal()
		}
		e.noteMode(p.Conn)
	}
	if err = cmp.Or(err, s.Plan(z).Unanswered); fault.Failed(err) {
		return err
	} else if err != nil {
		e.refuse(publisher.Problem{Err: err})
	}
	if i := slices.IndexFunc(s.By, func(o *endpoint.Object) bool { return o.Ref != owner }); i >= 0 && e.Action != None {
		other := s.By[i].Ref
		e.Notes = append(e.Notes, fmt.Sprintf("%d objects want this set, among them the %s %s", len(s.By), other.Kind, path.Join(other.Namespace, other.Name)))
	}
	for _, o := range s.By {
		p.sources.told.Insert(o.Ref)
	}
	if s.Swept() {
		e.Notes = append(e.Notes, "no object wants this set any more, so it is swept")
	}
	return nil
}

// tells reports whether it is the time to say how an object stands, and the plan is about that.
func (p *publication) tells(o ownership.Ref) bool {
	return !p.vacating && (p.whole || p.sources.has(o))
}

// tell adds a problem, as a note if the object is published all the same.
func (p *publication) tell(problem publisher.Problem, published bool) {
	switch o := problem.Object.Ref; {
	case !p.tells(o):
	case published:
		p.entryFor(o, problem.Name).Notes = []string{problem.Error()}
	default:
		p.entryFor(o, problem.Name).refuse(problem)
	}
}

func (p *publication) entryFor(o ownership.Ref, name string) *entry {
	return p.add(Resource{
		Kind: o.Kind, Namespace: o.Namespace, Name: o.Name, Source: p.sources.places[o], Pruned: p.sources.pruned.Has(o),
		Config: live.RefText(p.Conn.Ref), FQDN: name,
	}, nil)
}

// addUnplanned adds the objects of the files that ask for names, and of which nothing has been said.
func (p *planner) addUnplanned(objects []*endpoint.Object) {
	told := p.sources.told
	for _, e := range p.entries {
		told.Insert(ownership.Ref{Kind: e.Kind, Namespace: e.Namespace, Name: e.Name})
	}
	for _, o := range objects {
		if at := p.sources.places[o.Ref]; !told.Has(o.Ref) && at != (Source{}) {
			e := p.add(Resource{Kind: o.Ref.Kind, Namespace: o.Ref.Namespace, Name: o.Ref.Name, Source: at}, nil)
			e.Message = "no config that is planned both selects it and has a zone for its names"
			if o.Incomplete {
				e.Message = "its names cannot be told yet, as until a Gateway has accepted a route"
			}
		}
	}
}
