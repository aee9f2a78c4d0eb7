package zonesync

import (
	"context"

	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// ManagesZones reports whether zones can be created, changed and deleted.
func (a *Account) ManagesZones() bool {
	_, ok := a.backend.(backend.ZoneManager)
	return ok
}

// CheckZone returns an error if no zone of the account could have the settings.
func (a *Account) CheckZone(s backend.ZoneSettings) error {
	if m, ok := a.backend.(backend.ZoneManager); ok {
		return m.CheckZone(s)
	}
	return backend.PublicOnly("this backend", s)
}

// manage makes a call that returns a zone's new state, or nil if the zone with
// the given ID is gone.
func (a *Account) manage(ctx context.Context, id string, call func(backend.ZoneManager) (*backend.Zone, error)) error {
	m, ok := a.backend.(backend.ZoneManager)
	if !ok {
		return fault.Unsupported.Errorf("this backend cannot create, change or delete zones")
	}
	if err := a.io.Acquire(ctx); err != nil {
		return err
	}
	defer a.io.Release()
	next, err := call(m)
	if err != nil {
		if class := fault.ClassOf(err); class != fault.Throttled && class != fault.Unauthorized {
			a.mu.Lock()
			a.fetched = cache.LastFetch{}
			a.mu.Unlock()
		}
		return err
	}
	var found []backend.Zone
	for _, z := range a.current() {
		if z.id != id {
			found = append(found, z.Info())
		} else if next == nil {
			a.NoteDeleted(z.name, z.id)
		}
	}
	if next != nil {
		found = append(found, *next)
	}
	a.replace(found)
	return nil
}

// CreateZone creates a zone, which Zones returns from then on.
func (a *Account) CreateZone(ctx context.Context, name string, s backend.ZoneSettings) error {
	return a.manage(ctx, "", func(m backend.ZoneManager) (*backend.Zone, error) {
		z, err := m.CreateZone(a.manager.ctx, name, s)
		if transport.MayArriveLate(err) {
			a.lateZones.Store(name, a.manager.lateUntil())
		}
		if class := fault.ClassOf(err); err != nil && class != fault.Throttled && class != fault.Unavailable {
			a.refused.add(name, s, err, a.retries)
		}
		return &z, err
	})
}

// Refused returns the error with which the vendor last refused to create a
// zone, until it is time to ask again. It makes no call.
func (a *Account) Refused(name string, s backend.ZoneSettings) error { return a.refused.held(name, s) }

// Update changes the zone's settings.
func (z *Zone) Update(ctx context.Context, s backend.ZoneSettings) error {
	return z.account.manage(ctx, z.id, func(m backend.ZoneManager) (*backend.Zone, error) {
		info, err := m.UpdateZone(z.manager.ctx, z.Info(), s)
		return &info, err
	})
}

// Release removes a marker from the zone itself, if it has that, and leaves all else.
func (z *Zone) Release(ctx context.Context, tenant string, m ownership.Marker) error {
	if _, err := z.account.Refresh(ctx, cache.JustNow); err != nil {
		return err
	}
	if info := z.Info(); info.Capabilities.ZoneMarker {
		if info.Settings.Marker != m {
			return nil
		}
		info.Settings.Marker = ""
		return z.Update(ctx, info.Settings)
	}
	name := dns.ZoneCompanion(z.name, m).Name
	return z.Write(ctx, tenant, name, func(s *dns.Snapshot) (dns.Change, error) {
		companion, _ := s.Find(name, dns.TXT, "")
		if dns.MarkerIn(companion) != m {
			return dns.Change{}, nil
		}
		return dns.Change{Name: name, Old: []dns.RRSet{companion}}, nil
	})
}

func (z *Zone) deletionKey() string { return "delete " + z.id }

// DeletionRefused returns the error with which the vendor last refused to
// delete the zone, until it is time to ask again. It makes no call.
func (z *Zone) DeletionRefused() error {
	return z.account.Refused(z.deletionKey(), backend.ZoneSettings{})
}

// Delete deletes the zone if a fresh listing passes the check. No write of
// this process comes between the two.
func (z *Zone) Delete(ctx context.Context, by Author, check func(*dns.Snapshot) error) error {
	if err := z.DeletionRefused(); err != nil {
		return err
	}
	a := z.account
	return z.exclusively(ctx, func() error {
		if err := z.refresh(a.manager.ctx, 0); err != nil {
			return err
		}
		if err := check(z.snapshot); err != nil {
			return err
		}
		return z.deleteRecorded(by, func() error {
			return a.manage(ctx, z.id, func(m backend.ZoneManager) (*backend.Zone, error) {
				err := m.DeleteZone(a.manager.ctx, z.Info())
				if a.rationed() && fault.ClassOf(err) == fault.Rejected {
					a.refused.add(z.deletionKey(), backend.ZoneSettings{}, err, a.retries)
				}
				return nil, err
			})
		})
	})
}
