package zonesync

import (
	"context"
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/plan"
)

// A Reader shows a zone's snapshot, as Zone.Read does.
type Reader func(context.Context, func(*dns.Snapshot)) error

// A Judgement is a verdict that can be planned again.
type Judgement struct {
	plan.Verdict
	name plan.Name
}

// Plan returns the verdict on another snapshot.
func (j Judgement) Plan(z *dns.Snapshot) plan.Verdict { return j.name.Plan(z)[0] }

// Judge plans one of an owner's many sets. It asks who else is at the name only where the zone has another's set there, and not while it reads the zone.
func Judge(ctx context.Context, d plan.Desired, read Reader, others func() Finder) (j Judgement, _ error) {
	j.name.Desired = []plan.Desired{d}
	alone := false
	err := read(ctx, func(z *dns.Snapshot) {
		if alone = !slices.ContainsFunc(z.At(d.Set.Name), func(set dns.RRSet) bool { return !d.Holds(set) }); alone {
			j.Verdict = j.Plan(z)
		}
	})
	if alone || err != nil {
		return j, err
	}
	j.name.Add(others()(d.Set.Name, nil))
	err = read(ctx, func(z *dns.Snapshot) { j.Verdict = j.Plan(z) })
	return j, err
}
