package zonesync

import (
	"cmp"
	"context"
	"maps"
	"time"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A write that got no answer is looked out for during latePolls polls, and no longer than maxLate.
const latePolls, maxLate = 3, time.Minute

// lateUntil returns until when a write that has just got no answer is looked out for.
func (m *Manager) lateUntil() time.Time { return time.Now().Add(min(latePolls*m.opts.Poll, maxLate)) }

// A lateMark is what a change that got no answer was to leave in a companion.
type lateMark struct {
	marker ownership.Marker
	until  time.Time
}

// marksAfter returns what a change leaves in each companion that it concerns, by that one's name.
func marksAfter(c dns.Change) map[string]ownership.Marker {
	marks := map[string]ownership.Marker{}
	for _, s := range c.Old {
		if s.Marker != "" {
			marks[dns.CompanionName(s)] = ""
		}
	}
	if c.New != nil && c.New.Marker != "" {
		marks[dns.CompanionName(*c.New)] = c.New.Marker
	}
	return marks
}

// noteLate is told of jobs whose changes got no answer.
func (z *Zone) noteLate(jobs []*job) {
	z.mu.Lock()
	defer z.mu.Unlock()
	until, caps := z.manager.lateUntil(), z.info.Capabilities
	for _, j := range jobs {
		c := j.Work.change
		if c.New != nil {
			z.expectLate(c.Name, until)
			z.lateFor[cmp.Or(j.Work.heir, j.Work.Owner)] = until
		}
		if caps.Markers == backend.InCompanion && !caps.Atomic {
			for name, marker := range marksAfter(c) {
				z.lateMarks[name] = lateMark{marker, until}
			}
		}
	}
}

// keepsLateMarked refuses a change to a marker while a call of an earlier change may still arrive. That call
// would bring values that the marker no longer covers, or undo the marker, and nobody would own what is left.
func (z *Zone) keepsLateMarked(c dns.Change) error {
	z.mu.RLock()
	defer z.mu.RUnlock()
	if len(z.lateMarks) == 0 {
		return nil
	}
	for name, marker := range marksAfter(c) {
		if late, ok := z.lateMarks[name]; ok && marker != late.marker {
			return fault.Unavailable.Errorf("%s may yet apply a write at %s that it did not answer: this change follows in a minute or two",
				z.info.Capabilities.Backend, c.Name)
		}
	}
	return nil
}

// forgetLate is told when a listing began, and returns the names at which it shows all that came late. It needs mu.
func (z *Zone) forgetLate(began time.Time) (names []string) {
	maps.DeleteFunc(z.lateFor, func(_ ownership.Ref, until time.Time) bool { return until.Before(began) })
	maps.DeleteFunc(z.lateMarks, func(_ string, m lateMark) bool { return m.until.Before(began) })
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

// ExpectsZone reports whether a create that got no answer may have made a zone that the account has yet to list.
func (a *Account) ExpectsZone(name string) bool {
	_, expected := a.lateZones.Load(name)
	return expected
}

// AwaitLateZone is AwaitLate for the create of a zone.
func (a *Account) AwaitLateZone(ctx context.Context, name string) (time.Time, error) {
	noted, _ := a.lateZones.Load(name)
	until, _ := noted.(time.Time)
	if until.IsZero() || time.Now().Before(until) {
		return until, nil
	}
	_, err := a.Refresh(ctx, time.Since(until))
	if err == nil {
		a.lateZones.CompareAndDelete(name, until)
	}
	return time.Time{}, err
}
