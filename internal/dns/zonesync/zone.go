package zonesync

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/frontage-io/frontage/internal/clients/batch"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A Zone is one zone as one account sees it.
type Zone struct {
	manager       *Manager
	account       *Account
	id, name, key string
	writeLock     *writeLock
	// io is held across every vendor call for the zone, so a listing that
	// began before a write cannot undo it. It is taken after the write lock.
	// Only its holder changes the snapshot, and so may read that without mu.
	io       cache.Lock
	queue    *batch.Queue[work]
	rejected rejections[dns.RRSet]
	parked   parking
	signing  signing

	mu          sync.RWMutex
	info        backend.Zone
	snapshot    *dns.Snapshot
	fetched     cache.LastFetch
	confirmed   time.Time // When the snapshot was last known to be right.
	version     string    // The vendor's, when the snapshot was read.
	versionSeen time.Time // When the vendor first told its current version.
	epoch       uint64    // The write lock's, when the snapshot was last right.
	// late has, by name, until when a set that got no answer may still be written.
	late map[string]time.Time
	// lateFor has the same by the set's owner, which may have given up the name since.
	lateFor map[ownership.Ref]time.Time
	// lateMarks has such writes by the names of their companions, where those take calls of their own.
	lateMarks map[string]lateMark
	// heirs are the owners to which the round that is being sent hands a set.
	heirs map[ownership.Ref]bool

	// The writer alone uses these. It is hurried if jobs are left over from its last batch.
	pace      *rate.Limiter
	lastBatch time.Time
	hurried   bool
	outcomes  Outcomes
	// committing has the last batch, which goes into the snapshot while the vendor works on the next.
	committing sync.WaitGroup

	// io guards the rest.

	// settling has the recent writes that a listing may not show yet.
	settling []overwritten
	// unsettled is until when a listing may not show a write whose outcome is unknown.
	unsettled time.Time
	// passed has the deletions that the brake has let through.
	passed map[brake.Set]passedDeletion
	// recent has the parts that were written lately to sets that other installations write too.
	recent []recentPart
	// quietPolls counts the polls since the last listing.
	quietPolls uint32
}

// overwritten is what a name held before a recent write.
type overwritten struct {
	name  string
	node  []dns.RRSet
	until time.Time
}

func (a *Account) newZone(info backend.Zone) *Zone {
	key := fmt.Sprintf("%x", sha256.Sum256([]byte(a.vendor+" "+a.endpoint+" "+info.ID)))[:32]
	z := &Zone{
		manager: a.manager, account: a, id: info.ID, name: info.Name, key: key, info: info,
		writeLock: a.manager.writeLock(key), io: cache.NewLock(), passed: map[brake.Set]passedDeletion{},
		late: map[string]time.Time{}, lateFor: map[ownership.Ref]time.Time{}, lateMarks: map[string]lateMark{},
		pace: rate.NewLimiter(rate.Every(cmp.Or(info.Capabilities.BatchEvery, batchDelay)), batchBurst),
	}
	z.queue, z.signing.io = batch.New[work](z.write), cache.NewLock()
	return z
}

// Key is the same for one zone of a vendor, whoever sees it. HeldDeletions store it.
func (z *Zone) Key() string { return z.key }

// Vendor returns the name of the zone's vendor.
func (z *Zone) Vendor() string { return z.account.vendor }

// Name returns the zone's canonical name.
func (z *Zone) Name() string { return z.name }

// Same reports whether two accounts see the same zone of a vendor.
func (z *Zone) Same(o *Zone) bool { return z.writeLock == o.writeLock }

// Info returns what the vendor last said about the zone.
func (z *Zone) Info() backend.Zone {
	z.mu.RLock()
	defer z.mu.RUnlock()
	return z.info
}

func (z *Zone) setInfo(info backend.Zone) {
	z.mu.Lock()
	old := z.info
	z.info = info
	if info.Version != old.Version {
		z.versionSeen = time.Now()
	}
	z.mu.Unlock()
	if old.Status != info.Status || !old.Settings.Equal(info.Settings) || !slices.Equal(old.NameServers, info.NameServers) {
		z.manager.wake(topic{zone: z})
	}
}

// Err returns why the zone could not be read, if that is so.
func (z *Zone) Err() error {
	z.mu.RLock()
	defer z.mu.RUnlock()
	return z.err()
}

func (z *Zone) err() error {
	if z.info.Err != nil {
		return z.info.Err
	}
	return z.fetched.Err
}

// Read calls view with the snapshot, which it must not keep or change. A zone
// that could not be listed gives an error, never an old or empty snapshot.
func (z *Zone) Read(ctx context.Context, view func(*dns.Snapshot)) error {
	for {
		if err := z.Refresh(ctx, cache.AnyAge); err != nil {
			return err
		}
		z.mu.RLock()
		s := z.snapshot
		if s != nil {
			view(s)
		}
		z.mu.RUnlock()
		if s != nil {
			return nil
		}
	}
}

// ReadAfresh is Read after a listing, which waits for a write that is under way.
func (z *Zone) ReadAfresh(ctx context.Context, view func(*dns.Snapshot)) error {
	return z.exclusively(ctx, func() error {
		err := z.refresh(z.manager.ctx, 0)
		if err == nil {
			view(z.snapshot)
		}
		return err
	})
}

// Refresh lists the zone unless the snapshot is right, and no older than maxAge.
func (z *Zone) Refresh(ctx context.Context, maxAge time.Duration) error {
	if due, err := z.due(maxAge); !due {
		return err
	}
	if err := z.io.Acquire(ctx); err != nil {
		return err
	}
	defer z.io.Release()
	return z.refresh(z.manager.ctx, maxAge)
}

func (z *Zone) due(maxAge time.Duration) (bool, error) {
	z.mu.RLock()
	defer z.mu.RUnlock()
	if z.epoch != z.writeLock.epoch.Load() {
		maxAge = 0
	}
	return z.info.Err == nil && z.fetched.Due(cache.Ago(maxAge), z.manager.opts.Poll), z.err()
}

// exclusively runs f while nothing else writes the zone or changes its snapshot.
func (z *Zone) exclusively(ctx context.Context, f func() error) error {
	if err := z.writeLock.Acquire(ctx); err != nil {
		return err
	}
	defer z.writeLock.Release()
	if err := z.io.Acquire(ctx); err != nil {
		return err
	}
	defer z.io.Release()
	return f()
}
