package zonesync

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A write that got no answer is looked out for during latePolls polls, and no longer than maxLate.
const latePolls, maxLate = 3, time.Minute

type zoneKey struct{ name, id string }

// Deleted reports whether it is certain that a zone no longer exists: the
// account has deleted it, or has seen it and then been told so twice. Any other
// zone that it lacks may only be out of its sight. The ID may be "".
func (a *Account) Deleted(name, id string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.deleted[zoneKey{name, id}]
}

func (a *Account) noteDeleted(z *Zone) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.deleted[zoneKey{z.name, z.id}] = true
	a.deleted[zoneKey{name: z.name}] = true
}

// list returns the named zones, or all. It believes that a wanted zone is not
// there, or that there are none, only if the listing before said so too.
func (a *Account) list(ctx, calls context.Context, last cache.LastFetch, names []string) ([]backend.Zone, error) {
	if a.backend == nil {
		return nil, nil
	}
	once := func() ([]backend.Zone, error) { return a.backend.Zones(calls, names) }
	found, err := cache.RetryOnce(ctx, last, once)
	if err == nil && slices.ContainsFunc(lacking(names, found), func(name string) bool { return !slices.Contains(a.lacking, name) }) {
		found, err = once()
	}
	if err == nil {
		a.lacking = lacking(names, found)
	}
	return found, err
}

// lacking returns the names that were not found. If all zones were wanted and there is none, it returns "".
func lacking(names []string, found []backend.Zone) []string {
	if names == nil && len(found) == 0 {
		return []string{""}
	}
	listed := make(map[string]bool, len(found))
	for _, z := range found {
		listed[z.Name] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return listed[name] })
}

// confirm asks for each zone in use that a listing of the names lacks, and puts
// back those that are there after all. The caller holds io.
func (a *Account) confirm(ctx context.Context, names []string, found []backend.Zone) ([]backend.Zone, error) {
	listed := make(map[string]bool, len(found))
	for _, z := range found {
		listed[z.ID] = true
	}
	for _, z := range a.current() {
		if listed[z.id] || !a.manager.watched(z) || names != nil && !slices.Contains(names, z.name) {
			continue
		}
		switch _, err := a.backend.List(ctx, z.Info()); {
		case err == nil:
			found = append(found, z.Info())
		case backend.Gone(err):
			a.noteDeleted(z)
		case fault.ClassOf(err) == fault.Unavailable, fault.ClassOf(err) == fault.Throttled:
			return nil, err
		}
	}
	return found, nil
}

// list returns the zone's sets. It believes an empty listing only if the one
// before was empty too.
func (z *Zone) list(ctx context.Context, info backend.Zone, last cache.LastFetch, old *dns.Snapshot) ([]dns.RRSet, error) {
	once := func() ([]dns.RRSet, error) {
		if listed := z.manager.opts.Listed; listed != nil {
			listed(info.Capabilities.Backend)
		}
		return z.account.backend.List(ctx, info)
	}
	sets, err := cache.RetryOnce(ctx, last, once)
	if err == nil && len(sets) == 0 && (old == nil || !old.Empty()) {
		return once()
	}
	return sets, err
}

// noteLate is told of jobs whose changes got no answer.
func (z *Zone) noteLate(jobs []*job) {
	patience := min(latePolls*z.manager.opts.Poll, maxLate)
	z.mu.Lock()
	defer z.mu.Unlock()
	until, caps := time.Now().Add(patience), z.info.Capabilities
	for _, j := range jobs {
		c := j.Work.change
		if c.New == nil {
			continue
		}
		z.expectLate(c.Name, until)
		z.lateFor[cmp.Or(j.Work.heir, j.Work.Owner)] = until
		if caps.Markers == backend.InCompanion && !caps.Atomic {
			z.expectLate(dns.CompanionName(*c.New), until) // The values would come without it.
		}
	}
}

// keepsLateMarked refuses a change that removes the companion of values that may still arrive, since nobody would own them.
func (z *Zone) keepsLateMarked(c dns.Change) error {
	z.mu.RLock()
	defer z.mu.RUnlock()
	for _, s := range c.Old {
		if len(z.late) > 0 && (c.New == nil || !c.New.SameKey(s)) && !z.late[dns.CompanionName(s)].IsZero() {
			return fault.Unavailable.Errorf("%s may yet apply a write of %s that it did not answer: the set is removed in a minute or two",
				z.info.Capabilities.Backend, s)
		}
	}
	return nil
}

// forgetLate is told when a listing began, and returns the names at which it shows all that came late. It needs mu.
func (z *Zone) forgetLate(began time.Time) (names []string) {
	maps.DeleteFunc(z.lateFor, func(_ ownership.Ref, until time.Time) bool { return until.Before(began) })
	for name, until := range z.late {
		if until.Before(began) {
			delete(z.late, name)
			names = append(names, name)
		}
	}
	return names
}

// expectLate needs mu.
func (z *Zone) expectLate(name string, until time.Time) {
	if until.After(z.late[name]) {
		z.late[name] = until
	}
}

// awaitHandover is how soon an heir asks again whether its handover has ended.
const awaitHandover = 3 * time.Second

// noteHeirs is told who is being handed a set. An heir has no write of its own to wait for.
func (z *Zone) noteHeirs(heirs map[ownership.Ref]bool) {
	z.mu.Lock()
	defer z.mu.Unlock()
	z.heirs = heirs
}

// AwaitLate returns until when a write that got no answer, one of another installation, or a handover may still bring
// a set to an owner, or to one of some names. Once none can, it returns the zero time, and the snapshot shows what came of it.
func (z *Zone) AwaitLate(ctx context.Context, owner ownership.Ref, names ...string) (until time.Time, _ error) {
	z.mu.RLock()
	until = z.lateFor[owner]
	if z.heirs[owner] {
		until = time.Now().Add(awaitHandover)
	}
	for _, name := range names {
		if z.late[name].After(until) {
			until = z.late[name]
		}
	}
	z.mu.RUnlock()
	if until.IsZero() || time.Now().Before(until) {
		return until, nil
	}
	return time.Time{}, z.Refresh(ctx, time.Since(until))
}
