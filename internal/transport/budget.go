// Package transport is what every vendor client shares: the rate budget,
// time-outs, size limits, error classes and call metrics.
package transport

import (
	"slices"
	"sync"
	"time"

	"github.com/frontage-io/frontage/internal/fault"
)

// A Quota is how many calls a vendor allows in any window of time.
type Quota struct {
	Calls  int
	Window time.Duration
}

// A Budget counts the calls of one credential against the vendor's quota, and
// follows what the vendor says is left. It is safe for concurrent use.
type Budget struct {
	now func() time.Time

	mu    sync.Mutex
	quota Quota
	calls []time.Time // Within the window, oldest first.
	// left is what the vendor last said may be spent before reset.
	left  int
	reset time.Time
}

// NewBudget returns an unspent budget.
func NewBudget(q Quota, now func() time.Time) *Budget {
	return &Budget{quota: q, now: now}
}

// Take spends one call, or returns a Throttled error that says when one will
// be free. Only the given percentage of the quota is used.
func (b *Budget) Take(percent int) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := b.now()
	if now.Before(b.reset) && b.left <= 0 {
		return fault.ThrottledUntil(b.reset, "the vendor's rate limit for this credential is spent; work resumes when it resets")
	}
	expired, _ := slices.BinarySearchFunc(b.calls, now.Add(1-b.quota.Window), time.Time.Compare)
	b.calls = b.calls[expired:]
	if allowed := max(1, b.quota.Calls*percent/100); len(b.calls) >= allowed {
		return fault.ThrottledUntil(b.calls[len(b.calls)-allowed].Add(b.quota.Window),
			"the rate budget of %d calls in %s is spent; work resumes as it refills", allowed, b.quota.Window)
	}
	b.calls = append(b.calls, now)
	b.left--
	return nil
}

// Follow takes the vendor's word that only so many calls may be made for a while.
func (b *Budget) Follow(left int, reset time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := b.now()
	// Replies overtake each other, so a late one must not lift a stop.
	if now.Before(b.reset) && b.left <= 0 && (left > 0 || now.Add(reset).Before(b.reset)) {
		return
	}
	b.left, b.reset = left, now.Add(reset)
}

// SetQuota takes the vendor's word for the size of the quota.
func (b *Budget) SetQuota(q Quota) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.quota = q
}
