package providerconfig

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
)

// A Mirror is a second zone, in which all that a config writes to one of its own is kept too. Its methods take nil for none.
type Mirror struct {
	Ref Ref
	// Info is what the zone can hold. While it is not found, that is what the vendor's plainest zone can.
	Info backend.Zone
	// Err is why nothing can be written there now. Conn and Zone may then be nil.
	Err  error
	Conn *Connection
	Zone *zonesync.Zone
}

// Reachable reports whether there is a mirror, and it can be read.
func (m *Mirror) Reachable() bool { return m != nil && m.Err == nil }

// Writable reports whether it can be written too.
func (m *Mirror) Writable() bool { return m.Reachable() && !policy.ReadOnly(m.Conn.Spec) }

// Refresh reads a reachable mirror again, unless that has just been done.
func (m *Mirror) Refresh(ctx context.Context) error {
	if !m.Reachable() {
		return nil
	}
	return m.Explain(m.Zone.Refresh(ctx, cache.JustNow))
}

// Failure returns why a mirror cannot be read, if trying again may help.
func (m *Mirror) Failure() error {
	if m == nil || !fault.Failed(m.Err) {
		return nil
	}
	return m.Err
}

// WatchMirror has an object watch a mirror too, or wait for its zone. Without one it ends that watch.
func (p *Pool) WatchMirror(m *Mirror, w ownership.Ref, watch func(z *zonesync.Zone, as ownership.Ref)) {
	switch {
	case m == nil || m.Conn == nil:
		p.opts.Zones.WatchElsewhere(w, "", nil)
	case m.Zone == nil:
		m.Conn.DNS.Await(zonesync.Elsewhere(w, 0))
	default:
		watch(m.Zone, zonesync.Elsewhere(w, 0))
	}
}

// Explain says that an error, if there is one, comes from the mirror.
func (m *Mirror) Explain(err error) error {
	if err == nil || m == nil {
		return err
	}
	return fmt.Errorf("%w (at the mirror, %s)", err, m.Ref)
}

// Review adds to a plan.Desired's Review, which may be nil, that nothing is written to a mirror that is ReadOnly.
func (m *Mirror) Review(review func(plan.Verdict) error) func(plan.Verdict) error {
	if m == nil || !policy.ReadOnly(m.Conn.Spec) {
		return review
	}
	return func(v plan.Verdict) (held error) {
		if len(v.Changes) > 0 && v.Refusal == nil {
			held = policy.HeldWrite(m.Ref, v.Main().String())
		}
		if review != nil {
			held = cmp.Or(review(v), held)
		}
		return held
	}
}

// Join returns the verdict that counts for a set, given those of its zone and of the mirror, and whether that is the
// mirror's. What either refuses is written to neither. Otherwise the mirror comes second, and holds up nothing while it is away.
func (m *Mirror) Join(home, mirror plan.Verdict) (_ plan.Verdict, atMirror bool) {
	switch {
	case m == nil, home.Refusal != nil, fault.Failed(m.Err):
	case m.Err != nil:
		home.Unanswered = cmp.Or(home.Unanswered, m.Err)
	case errors.Is(mirror.Refusal, fault.ReadOnly):
		home.Unanswered = cmp.Or(home.Unanswered, mirror.Refusal)
		home.Adopting = home.Adopting || len(home.Changes) == 0 && !mirror.Exists // Its one adoption is not spent yet.
	case mirror.Refusal != nil:
		home.Refusal, home.Changes = m.Explain(mirror.Refusal), nil
	default:
		home.Unanswered = cmp.Or(home.Unanswered, m.Explain(mirror.Unanswered))
		if len(home.Changes) == 0 && len(mirror.Changes) > 0 {
			mirror.Unanswered = home.Unanswered
			return mirror, true
		}
	}
	return home, false
}
