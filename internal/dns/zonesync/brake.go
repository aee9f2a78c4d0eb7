package zonesync

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/frontage-io/frontage/internal/clients/batch"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/quota"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// Holds keeps the deletions that the brake has held, across restarts. Each is a set and who gave it up.
type Holds interface {
	// Since returns those of a zone that were held after a time, and await approval.
	Since(ctx context.Context, z *Zone, t time.Time) (map[brake.Set]ownership.Ref, error)
	// Hold adds some, and returns once sources can see them.
	Hold(ctx context.Context, z *Zone, config ownership.Ref, deletions map[brake.Set]ownership.Ref) error
}

// KeepHoldsIn must be called before anything with a brake is submitted.
func (m *Manager) KeepHoldsIn(h Holds) { m.holds = h }

// ErrHeld tells an owner that it has nothing left to do.
var ErrHeld = fault.DeletionHeld.Errorf("too much of the zone was deleted at once, so this goes on answering: " +
	"apply its manifest again to take it back, or ask the owner of the provider config to approve the deletion")

// A passedDeletion is one that the brake has let through.
type passedDeletion struct {
	owner ownership.Ref
	at    time.Time
}

// maxWindow is the longest window that a config can have.
const maxWindow = 24 * time.Hour

// park has a deletion wait for the brake, outside the queue, so that creations and edits pass it.
func (z *Zone) park(j *job) {
	if z.parked.add(j) {
		go z.brakeParked(z.manager.ctx)
	}
}

// brakeParked applies the brake to parked jobs as they become due, until none is left.
func (z *Zone) brakeParked(ctx context.Context) {
	for ctx.Err() == nil {
		due, waiting, next := z.parked.take()
		switch {
		case len(due) > 0:
			if err := z.exclusively(ctx, func() error { return z.applyBrake(ctx, due, waiting) }); err != nil {
				batch.Finish(due, err)
			}
		case len(waiting) > 0:
			quota.RealClock{}.Sleep(ctx, next)
		default:
			return
		}
	}
}

// applyBrake queues each job or holds its deletion, unless it fails. The deletions that are still parked count too.
func (z *Zone) applyBrake(ctx context.Context, jobs []*job, waiting map[string]int) error {
	if err := z.refresh(ctx, cache.AnyAge); err != nil {
		return err
	}
	deletes := map[*job][]brake.Set{}
	all := map[brake.Set]ownership.Ref{}
	bySettings := map[brake.Settings][]*job{}
	find := z.finder()
	for _, group := range byName(jobs) {
		for i, next := range pull(find, group)(z.snapshot) {
			j := group[i]
			deletes[j] = next.deletes
			for _, set := range deletes[j] {
				all[set] = j.Work.Owner
			}
			if len(deletes[j]) == 0 || !j.Work.Brake.On() {
				z.queue.Submit(j)
			} else {
				bySettings[j.Work.Brake] = append(bySettings[j.Work.Brake], j)
			}
		}
	}
	for settings, jobs := range bySettings {
		holds, err := z.tally(ctx, settings, all, waiting)
		if err != nil {
			batch.Finish(jobs, err)
			continue
		}
		var stopped []*job
		held := map[brake.Set]ownership.Ref{}
		for _, j := range jobs {
			if !holds(j.Tenant) && !slices.ContainsFunc(deletes[j], z.carriesDS) {
				z.pass(j, deletes[j])
				continue
			}
			stopped = append(stopped, j)
			for _, set := range deletes[j] {
				held[set] = j.Work.Owner
			}
		}
		if len(stopped) > 0 {
			batch.Finish(stopped, cmp.Or(z.manager.holds.Hold(ctx, z, settings.Config, held), ErrHeld))
		}
	}
	return nil
}

// carriesDS reports whether a set is the last of an NS set beside a DS set. Its deletion gets this far only if that of the DS set is held.
func (z *Zone) carriesDS(set brake.Set) bool {
	_, signed := z.snapshot.Find(set.Name, dns.DS, "")
	return set.Type == dns.NS && signed && !slices.ContainsFunc(z.snapshot.At(set.Name), func(s dns.RRSet) bool {
		return s.Type == dns.NS && len(s.Values) > 0 && s.Marker != set.Marker
	})
}

func (z *Zone) pass(j *job, sets []brake.Set) {
	for _, set := range sets {
		z.passed[set] = passedDeletion{j.Work.Owner, time.Now()}
	}
	j.Work.cleared = true
	z.submit(j)
}

// tally counts the deletions within the window, made or held, with those that are asked for, and returns whose are held.
func (z *Zone) tally(ctx context.Context, s brake.Settings, asked map[brake.Set]ownership.Ref, waiting map[string]int) (func(string) bool, error) {
	since := cache.Ago(s.Window)
	counted, err := z.manager.holds.Since(ctx, z, since)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(z.passed, func(_ brake.Set, p passedDeletion) bool { return time.Since(p.at) > maxWindow })
	owned := z.snapshot.Owned(s.OwnerID)
	for set, p := range z.passed {
		if p.at.After(since) {
			counted[set] = p.owner
			if !set.In(z.snapshot) {
				owned++ // The share is of what there was.
			}
		}
	}
	maps.Copy(counted, asked)
	deleted := maps.Clone(waiting)
	for _, owner := range counted {
		deleted[owner.Namespace]++
	}
	return s.Holds(deleted, owned), nil
}
