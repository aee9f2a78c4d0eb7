package zonesync

import (
	"cmp"
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/fault"
)

var (
	errOutdated = fault.Waiting.Errorf("the resource or its config changed while the write waited")
	errNewHeir  = fault.Waiting.Errorf("the resource that is to be handed the set does not have its finalizer yet")
)

// A step is what a job is to do next.
type step struct {
	change dns.Change
	edits  []Edit
	// deletes has the sets that this change or a later one deletes, since the brake comes before the first.
	deletes []brake.Set
	// behind is whether it waits for another job's change.
	behind bool
	err    error
}

func (z *Zone) finder() Finder { return z.manager.sources.In(z.manager.ctx, z) }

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
			if heirLacksFinalizer(v, n.Successors) {
				v.Changes, v.Refusal = nil, errNewHeir
			}
			switch {
			case len(v.Changes) > 0 && (next.change.Empty() || !v.Behind):
				*next = step{change: v.Changes[0], edits: editsOf(n.Desired[i], v, n.Successors), deletes: brake.Deleted(s, w.Name, v.Changes...), behind: v.Behind}
				w.heir = v.Heir
				w.replan = alone(n, i)
			case next.change.Empty():
				next.err = v.Refusal
			}
		}
		return steps
	}
}

// heirLacksFinalizer reports whether a set would be left behind if its heir were deleted now.
func heirLacksFinalizer(v plan.Verdict, successors []plan.Desired) bool {
	return slices.ContainsFunc(successors, func(s plan.Desired) bool { return s.Owner.Ref == v.Heir && s.LacksFinalizer })
}

// desiredBy returns what bears on the name of some jobs, and which job asks for each Desired.
func desiredBy(find Finder, jobs []*job) (n plan.Name, asker []int) {
	asked := make([]Request, len(jobs))
	for i, j := range jobs {
		asked[i] = j.Work.Request
	}
	n = find(asked[0].Name, asked)
	// Only a successor of the same namespace is waited for.
	n.Successors = slices.DeleteFunc(n.Successors, func(s plan.Desired) bool {
		return s.LacksFinalizer && !slices.ContainsFunc(asked, func(q Request) bool { return q.Owner.Namespace == s.Owner.Ref.Namespace })
	})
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
