package zonesync

import (
	"context"
	"slices"

	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
)

type zoneKey struct{ name, id string }

// Deleted reports whether it is certain that a zone no longer exists: the
// account has deleted it, or has seen it and then been told so twice. Any other
// zone that it lacks may only be out of its sight. The ID may be "".
func (a *Account) Deleted(name, id string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.deleted[zoneKey{name, id}]
}

// NoteDeleted is told of a zone that no longer exists.
func (a *Account) NoteDeleted(name, id string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.deleted[zoneKey{name, id}] = true
	a.deleted[zoneKey{name: name}] = true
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
			a.NoteDeleted(z.name, z.id)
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
