package zonesync

import (
	"cmp"
	"context"
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A Source is a kind of object that desires record sets.
type Source interface {
	// In returns what finds its objects in a zone, for one batch or one look. Both read synced caches, and never wait for a vendor.
	In(ctx context.Context, z *Zone) Finder
}

// A Finder returns the objects that are live at a name, and what those that have asked desire there
// and may write now. If one of them withdraws, it returns the successors too.
type Finder func(name string, asked []Request) plan.Name

// Withdraws reports whether one of some requests may leave a set to a successor.
func Withdraws(asked []Request) bool {
	return slices.ContainsFunc(asked, func(r Request) bool { return r.Intent == plan.Withdraw })
}

// A Keeper is a Source that can tell whether a live object wants a set that has its marker. An error means that one may.
type Keeper interface {
	Keeping(ctx context.Context, z *Zone) func(brake.Set) (bool, error)
}

// Keepers are those of several kinds.
type Keepers []Keeper

// Keeping implements Keeper.
func (ks Keepers) Keeping(ctx context.Context, z *Zone) func(brake.Set) (bool, error) {
	var all []func(brake.Set) (bool, error)
	for _, k := range ks {
		all = append(all, k.Keeping(ctx, z))
	}
	return func(set brake.Set) (_ bool, unknown error) {
		for _, keeps := range all {
			kept, err := keeps(set)
			if kept {
				return true, nil
			}
			unknown = cmp.Or(unknown, err)
		}
		return false, unknown
	}
}

// AddSource adds a source, before anything is submitted.
func (m *Manager) AddSource(s Source) { m.sources = append(m.sources, s) }

// A Request asks a zone's writer to serve one set of one owner. What that owner
// desires is pulled from its source just before the write.
type Request struct {
	brake.Set
	Owner  ownership.Ref
	Intent plan.Intent
	// Generation is that of the object that asks. A later one asks for itself.
	Generation int64
	Brake      brake.Settings
}

// RequestFor returns the request for what an owner desires.
func RequestFor(d plan.Desired) Request {
	return Request{Set: brake.SetOf(d.Set), Owner: d.Owner.Ref, Intent: d.Intent, Generation: d.Generation, Brake: d.Brake}
}

var errOutdated = fault.Waiting.Errorf("the resource or its config changed while the write waited")

// A step is what a job is to do next.
type step struct {
	change dns.Change
	edits  []Edit
	// behind is whether it waits for another job's change.
	behind bool
	err    error
}

// Sources are those of several kinds.
type Sources []Source

func (z *Zone) finder() Finder { return z.account.manager.sources.In(z.account.manager.ctx, z) }

// In implements Source.
func (ss Sources) In(ctx context.Context, z *Zone) Finder {
	var finders []Finder
	for _, source := range ss {
		finders = append(finders, source.In(ctx, z))
	}
	return func(name string, asked []Request) (n plan.Name) {
		for _, find := range finders {
			n.Add(find(name, asked))
		}
		return n
	}
}

// pull asks the sources about the name of some jobs, and returns what plans the next step of each.
func pull(find Finder, jobs []*job) func(*dns.Snapshot) []step {
	if fixed := jobs[0].Work.fixed; fixed != nil {
		jobs[0].Work.replan = fixed
		return func(s *dns.Snapshot) []step {
			change, err := fixed(s)
			return []step{{change: change, err: err}}
		}
	}
	n, asker := desiredBy(find, jobs)
	return func(s *dns.Snapshot) []step {
		steps := slices.Repeat([]step{{err: cmp.Or(n.Unknown, errOutdated)}}, len(jobs))
		for i, v := range n.Plan(s) {
			w, next := &jobs[asker[i]].Work, &steps[asker[i]]
			switch {
			case len(v.Changes) > 0 && (next.change.Empty() || !v.Behind):
				*next = step{change: v.Changes[0], edits: editsOf(n.Desired[i], v, n.Successors), behind: v.Behind}
				w.toStranger = v.Heir != ownership.Ref{} && v.Heir.Namespace != w.Owner.Namespace
				w.replan = alone(n, i)
			case next.change.Empty():
				next.err = v.Refusal
			}
		}
		return steps
	}
}

// desiredBy returns what bears on the name of some jobs, and which job asks for each Desired.
func desiredBy(find Finder, jobs []*job) (n plan.Name, asker []int) {
	asked := make([]Request, len(jobs))
	for i, j := range jobs {
		asked[i] = j.Work.Request
	}
	n = find(asked[0].Name, asked)
	found := n.Desired
	n.Desired = found[:0]
	for _, d := range found {
		if i := slices.Index(asked, RequestFor(d)); i >= 0 {
			d.KeepInNamespace = jobs[i].Work.keepInNamespace
			n.Desired, asker = append(n.Desired, d), append(asker, i)
		}
	}
	return n, asker
}

// alone returns the plan of the next change of one Desired.
func alone(n plan.Name, i int) Plan {
	return func(s *dns.Snapshot) (dns.Change, error) {
		v := n.PlanFor(n.Desired[i], s)
		if len(v.Changes) == 0 {
			return dns.Change{}, v.Refusal
		}
		return v.Changes[0], nil
	}
}
