package zonesync

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/dns/backend"
)

// An Account is the zones that one credential can see.
type Account struct {
	manager *Manager
	backend backend.Backend
	// At one endpoint of a vendor, an ID names the same zone whoever asks.
	vendor, endpoint string
	retries          retryPolicy
	// io is held across calls that read or change the list of zones.
	io cache.Lock
	// lacking has the wanted zones that the last listing lacked, or "" if it had none at all. It is guarded by io.
	lacking  []string
	polling  cache.Lock
	nextPoll time.Time // Guarded by polling.
	// refused has the zones that the vendor would not create or delete.
	refused rejections[backend.ZoneSettings]
	// lateZones has, by name, the time.Time until which a zone whose create got no answer may still be made.
	lateZones sync.Map

	mu      sync.Mutex
	wanted  map[string][]string
	names   []string // Those that the last reading asked for.
	zones   []*Zone
	fetched cache.LastFetch
	deleted map[zoneKey]bool
}

// NewAccount returns the account behind a backend. With a nil backend, it has no zones.
func (m *Manager) NewAccount(b backend.Backend, vendor, endpoint string) *Account {
	return &Account{
		manager: m, backend: b, vendor: vendor, endpoint: endpoint, io: cache.NewLock(), polling: cache.NewLock(),
		wanted: map[string][]string{}, deleted: map[zoneKey]bool{}, retries: newRetryPolicy(b, m.opts.Poll),
	}
}

func (a *Account) rationed() bool { return a.retries.ration != nil }

// Want says which zones a user of the account needs. No names means all.
func (a *Account) Want(user string, names []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.wanted[user] = names
	if !a.covered() {
		a.fetched = cache.LastFetch{}
	}
}

// Leave undoes Want, and reports whether that was the last user.
func (a *Account) Leave(user string) (last bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.wanted, user)
	return len(a.wanted) == 0
}

// SameVendor reports whether an ID names the same zone in two accounts.
func (a *Account) SameVendor(o *Account) bool {
	return a.vendor == o.vendor && a.endpoint == o.endpoint
}

// Zones returns the zones as last read, and reads them if they never were.
func (a *Account) Zones(ctx context.Context) ([]*Zone, error) { return a.Refresh(ctx, cache.AnyAge) }

// Known is Zones for a caller that must not wait: it never reads them.
func (a *Account) Known() ([]*Zone, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.zones, a.fetched.Err
}

// Refresh returns the zones, read no longer than maxAge ago.
func (a *Account) Refresh(ctx context.Context, maxAge time.Duration) ([]*Zone, error) {
	return a.refresh(ctx, a.manager.ctx, maxAge)
}

// refresh waits on ctx, and calls the vendor with calls.
func (a *Account) refresh(ctx, calls context.Context, maxAge time.Duration) ([]*Zone, error) {
	a.mu.Lock()
	last, zones := a.fetched, a.zones
	a.mu.Unlock()
	if !last.Due(cache.Ago(maxAge), a.manager.opts.Poll) {
		return zones, last.Err
	}
	if err := a.io.Acquire(ctx); err != nil {
		return nil, err
	}
	defer a.io.Release()
	a.mu.Lock()
	last, zones = a.fetched, a.zones
	names := a.union()
	a.mu.Unlock()
	if !last.Due(cache.Ago(maxAge), a.manager.opts.Poll) {
		return zones, last.Err
	}

	start := time.Now()
	found, err := a.list(ctx, calls, last, names)
	if err == nil {
		found, err = a.confirm(calls, names, found)
	}
	if err == nil {
		zones = a.replace(found)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.fetched, a.names = last.Then(start, err), names
	if !a.covered() {
		a.fetched = cache.LastFetch{}
	}
	return zones, err
}

// union returns the zones that are wanted, or nil for all. The caller holds mu.
func (a *Account) union() []string {
	lists := slices.Collect(maps.Values(a.wanted))
	if slices.ContainsFunc(lists, func(names []string) bool { return len(names) == 0 }) {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// covered reports whether the last reading asked for all that is wanted now.
func (a *Account) covered() bool {
	want := a.union()
	if a.names == nil || want == nil {
		return a.names == nil
	}
	return !slices.ContainsFunc(want, func(name string) bool { return !slices.Contains(a.names, name) })
}

// replace makes the given zones the account's, and keeps the state of those
// that it has already. The caller holds io.
func (a *Account) replace(found []backend.Zone) []*Zone {
	gone := map[string]*Zone{}
	for _, z := range a.current() {
		gone[z.id] = z
	}
	zones := make([]*Zone, len(found))
	var added []string
	for i, info := range found {
		zones[i] = gone[info.ID]
		if zones[i] == nil {
			zones[i], added = a.newZone(info), append(added, info.Name)
		}
		zones[i].setInfo(info)
		delete(gone, info.ID)
	}
	a.mu.Lock()
	a.zones = zones
	for _, z := range zones {
		delete(a.deleted, zoneKey{z.name, z.id})
		delete(a.deleted, zoneKey{name: z.name})
	}
	a.mu.Unlock()
	for _, z := range gone {
		a.manager.wakeAll(z)
	}
	if len(added)+len(gone) > 0 {
		a.manager.wake(topic{account: a})
	}
	if len(added) > 0 {
		a.manager.wakeBelow(a, added)
	}
	return zones
}

func (a *Account) current() []*Zone {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.zones
}
