package sources

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/publisher"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
)

// burst is how many writes must be queued for those that have ended to wait with their second look.
const burst = 1000

// A zoneState is what is left to look at in one zone of a config, and what is wrong there.
type zoneState struct {
	// zone is the one that was last looked at, with its mirror if that could be written. If it could not, the mirror lags.
	zone, mirror *zonesync.Zone
	lags         bool
	// dirty has the names to look at, owners the objects whose sets to look for, and all is whether to look for all sets.
	dirty  map[string]struct{}
	owners []ownership.Ref
	all    bool
	// failed has the names whose writes the vendor did not take, to be tried again together.
	failed   []string
	failures int

	queued   map[zonesync.Request]struct{}
	rejected map[string]map[write]zonesync.Rejection
	problems map[string][]publisher.Problem
}

// A write is a request to a zone, or to its mirror.
type write struct {
	zonesync.Request
	to *zonesync.Zone
}

func newZoneState() *zoneState {
	return &zoneState{
		dirty: map[string]struct{}{}, queued: map[zonesync.Request]struct{}{},
		rejected: map[string]map[write]zonesync.Rejection{}, problems: map[string][]publisher.Problem{},
	}
}

func (z *zoneState) due() bool { return len(z.dirty)+len(z.owners) > 0 || z.all }

func (z *zoneState) look(names ...string) {
	for _, name := range names {
		z.dirty[name] = struct{}{}
	}
}

// retryProblems has them looked at again, since each may wait for another object or a namespace's labels.
func (z *zoneState) retryProblems() {
	z.look(slices.Collect(maps.Keys(z.problems))...)
	z.look(slices.Collect(maps.Keys(z.rejected))...)
	z.all = z.all || z.zone == nil || z.lags
}

func watcherOf(it item) ownership.Ref {
	return ownership.Ref{Kind: "sources of " + it.config.Kind, Namespace: it.config.Namespace, Name: it.config.Name + " " + it.zone}
}

// with calls f with a zone's state under the lock, unless that has been dropped.
func (c *Controller) with(it item, f func(*configState, *zoneState)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.states[it.config]; s != nil && s.zones[it.zone] != nil {
		f(s, s.zones[it.zone])
	}
}

// syncZone looks at the names that need it, and submits their changes.
func (c *Controller) syncZone(ctx context.Context, it item) error {
	p, now, err := c.open(ctx, it.config)
	if p == nil {
		return err
	}
	zone, err := p.Conn.Zone(ctx, it.zone)
	if fault.Failed(err) {
		return err
	}
	var target *publisher.Target
	var mirror *zonesync.Zone
	if zone != nil {
		target = p.In(ctx, zone)
		if target.Mirror.Writable() {
			mirror = target.Mirror.Zone
		}
	}
	var names, more []string
	var owners []ownership.Ref
	all, current := false, false
	c.with(it, func(_ *configState, z *zoneState) {
		names, owners, all, current = slices.Sorted(maps.Keys(z.dirty)), z.owners, z.all || z.zone != zone || z.mirror != mirror, true
		if z.zone != nil && z.zone != zone {
			names = append(names, c.namesIn(it.zone)...)
		}
		z.dirty, z.owners, z.all, z.zone, z.mirror = map[string]struct{}{}, nil, false, zone, mirror
		if zone != nil {
			z.lags = target.Mirror != nil && mirror == nil
			c.follow(it, target)
		}
	})
	if !current || zone == nil {
		for _, name := range names {
			c.report(it, name, p.Unreachable(it.zone, name, err))
		}
		return nil
	}

	survey := target.Survey(ctx, zonesync.Read)
	survey.Departed = func(h ownership.Holder) (ref ownership.Ref) {
		c.with(it, func(s *configState, _ *zoneState) { ref = s.departed[h].Ref })
		return ref
	}
	if all {
		more, err = survey.Written(ctx)
	} else {
		more, err = survey.WrittenFor(ctx, owners)
	}
	names = slices.Compact(slices.Sorted(slices.Values(append(names, more...))))
	for err == nil && len(names) > 0 {
		if err = c.syncName(ctx, it, survey, names[0], now.maySweep); err == nil {
			names = names[1:]
		}
	}
	if err != nil {
		c.with(it, func(_ *configState, z *zoneState) {
			z.look(names...)
			z.owners, z.all = append(z.owners, owners...), z.all || all
		})
	}
	return err
}

func (c *Controller) namesIn(zone string) (names []string) {
	for _, o := range c.Planner.Catalog.Objects() {
		names = append(names, slices.DeleteFunc(namesOf(o), func(name string) bool { return !dns.Covers(zone, name) })...)
	}
	return names
}

// follow keeps a zone and its mirror polled, and has those of their names looked at that change and concern the config.
func (c *Controller) follow(it item, t *publisher.Target) {
	concerns := func(name string) bool { return len(c.Planner.Catalog.At(name)) > 0 }
	follow := func(zone *zonesync.Zone, as ownership.Ref) {
		zone.Follow(as, t.Wrote, concerns, func(names []string) {
			c.with(it, func(_ *configState, z *zoneState) { c.lookAgain(it, z, names...) })
		})
	}
	follow(t.Zone, watcherOf(it))
	c.env.Pool.WatchMirror(t.Mirror, watcherOf(it), follow)
}

// lookAgain has names looked at that have changed in the zone. In a burst, the writes go first. It needs the lock.
func (c *Controller) lookAgain(it item, z *zoneState, names ...string) {
	z.look(names...)
	if len(z.queued) < burst {
		c.queue.Add(it)
	}
}

func (c *Controller) syncName(ctx context.Context, it item, survey *publisher.Survey, name string, maySweep bool) error {
	sets, problems, err := survey.At(ctx, name)
	if err != nil {
		return err
	}
	for _, s := range sets {
		problem := cmp.Or(s.Refusal, s.Unanswered)
		switch {
		case fault.Failed(problem):
			return problem
		case len(s.Changes) == 0, s.Swept() && !maySweep:
		case policy.ReadOnly(survey.Conn.Spec):
			problem = policy.HeldWrite(survey.Conn.Ref, s.Describe())
		default:
			problem = cmp.Or(c.submit(it, s.Zone, zonesync.RequestFor(s.Desired)), problem)
		}
		if problem != nil && s.Intent == plan.Publish {
			problems = append(problems, s.ProblemsOf(problem)...)
		}
	}
	if !slices.ContainsFunc(sets, func(s publisher.Standing) bool { return len(s.Changes) > 0 }) {
		c.with(it, func(_ *configState, z *zoneState) { delete(z.rejected, name) })
	}
	c.report(it, name, problems)
	return nil
}

func (c *Controller) report(it item, name string, problems []publisher.Problem) {
	c.with(it, func(_ *configState, z *zoneState) {
		c.events.tell(z.problems[name], problems)
		z.problems[name] = problems
		if len(problems) == 0 {
			delete(z.problems, name)
		}
	})
}
