package zonesync

import (
	"context"
	"time"

	"github.com/frontage-io/frontage/internal/fault"
)

// A lock is a mutex whose wait can be given up.
type lock chan struct{}

func newLock() lock { return make(lock, 1) }

func (l lock) acquire(ctx context.Context) error {
	select {
	case l <- struct{}{}:
		return nil
	case <-ctx.Done():
		return fault.Unavailable.Errorf("the vendor is slow to answer: %w", ctx.Err())
	}
}

func (l lock) release() { <-l }

// A reading is the outcome of the last attempt to read something. A failure
// is served from here until it is due again, so that a thousand resources that
// retry make one call.
type reading struct {
	at       time.Time
	err      error
	failures int
}

func (r reading) then(start time.Time, err error) reading {
	if err == nil {
		return reading{at: start}
	}
	return reading{at: time.Now(), err: err, failures: r.failures + 1}
}

// retryAt returns when a failed reading may be tried again.
func (r reading) retryAt(poll time.Duration) time.Time {
	if t := fault.RetryAt(r.err); !t.IsZero() {
		return t
	}
	return r.at.Add(min(time.Second<<min(r.failures-1, 20), poll))
}

// due reports whether to read again, given the greatest age that will do.
func (r reading) due(maxAge, poll time.Duration) bool {
	if r.err != nil {
		return !time.Now().Before(r.retryAt(poll))
	}
	return r.at.IsZero() || time.Since(r.at) >= maxAge
}

// AnyAge accepts whatever was read last.
const AnyAge = time.Duration(1<<63 - 1)

// patiently reads, and once more if a vendor that was well fails. Reporting a
// failure costs a status write for every resource, which one lost reply is not worth.
func patiently[T any](ctx context.Context, last reading, read func() (T, error)) (T, error) {
	result, err := read()
	if last.err != nil || last.at.IsZero() || fault.ClassOf(err) != fault.Unavailable {
		return result, err
	}
	select {
	case <-time.After(500 * time.Millisecond):
		return read()
	case <-ctx.Done():
		return result, err
	}
}
