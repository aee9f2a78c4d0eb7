package backend

import (
	"context"
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
)

// A SetWriter writes one set of one zone at a time.
type SetWriter interface {
	// Put makes next the set of its name and type, in place of old if that is
	// not nil, and returns it as stored. If it fails after writing a part, its
	// error is neither Rejected nor Stale, or that part would lose its marker.
	Put(ctx context.Context, old *dns.RRSet, next dns.RRSet) (dns.RRSet, error)
	// Remove deletes a set. One that is gone is no error.
	Remove(ctx context.Context, s dns.RRSet) error
}

// A Reserver is a SetWriter whose calls spend a rate budget.
type Reserver interface {
	// Reserve sets aside the calls that remove and create the given sets, as
	// quota.Budget.Reserve does.
	Reserve(ctx context.Context, remove, create []dns.RRSet) (_ context.Context, release func(), _ error)
}

// Stepwise is Apply for a vendor without transactions. The steps are ordered
// so that, wherever they are cut short, all that was ours still has our marker
// and the next plan finishes the work. If the vendor refuses a step, the
// earlier ones are undone as far as it allows.
//
// A change that has to remove a set before it creates another leaves the name
// without an answer in between. If w is a Reserver, such a change starts only
// when there is budget to finish or undo it.
func Stepwise(ctx context.Context, w SetWriter, z Zone, changes []dns.Change) ([]dns.RRSet, error) {
	var stored []dns.RRSet
	for _, c := range changes {
		s := steps{SetWriter: w, companions: z.Capabilities.Markers == InCompanion}
		next, err := s.run(ctx, c)
		if err != nil {
			return nil, err
		}
		if next != nil {
			stored = append(stored, *next)
		}
	}
	return NoteDisabled(stored), nil
}

type steps struct {
	SetWriter
	companions bool
	undo       []func() error
}

// blocks reports whether an old set has to go before the next is written.
func blocks(old dns.RRSet, next *dns.RRSet) bool {
	alone := func(t dns.Type) bool { return t == dns.CNAME || t == dns.NS }
	return next != nil && len(old.Values) > 0 && !old.SameKey(*next) && (alone(old.Type) || alone(next.Type) || old.Type == next.Type)
}

func (s *steps) run(ctx context.Context, c dns.Change) (*dns.RRSet, error) {
	ctx, release, err := s.reserve(ctx, c)
	if err != nil {
		return nil, err
	}
	defer release()
	stored, err := s.apply(ctx, c)
	if class := fault.ClassOf(err); class == fault.Rejected || class == fault.Stale {
		for _, undo := range slices.Backward(s.undo) {
			if undo() != nil {
				break
			}
		}
	}
	return stored, err
}

func (s *steps) reserve(ctx context.Context, c dns.Change) (context.Context, func(), error) {
	// Each of these is removed or created on the way, and the reverse by an undo.
	both := slices.DeleteFunc(slices.Clone(c.Old), func(old dns.RRSet) bool { return !blocks(old, c.New) })
	r, ok := s.SetWriter.(Reserver)
	if !ok || len(both) == 0 {
		return ctx, func() {}, nil
	}
	if s.companions && c.New.Marker != "" {
		both = append(both, dns.Companion(*c.New))
	}
	return r.Reserve(ctx, both, append(slices.Clip(both), *c.New))
}

func (s *steps) apply(ctx context.Context, c dns.Change) (stored *dns.RRSet, err error) {
	var replaced *dns.RRSet
	var retired []dns.RRSet
	for _, old := range c.Old {
		switch {
		case c.New != nil && old.SameKey(*c.New):
			replaced = &old
		case blocks(old, c.New):
			if err := s.remove(ctx, old); err != nil {
				return nil, err
			}
			old.Values = nil
			fallthrough
		default:
			// What is left of it goes last, to leave no gap.
			retired = append(retired, old)
		}
	}
	if c.New != nil {
		next, err := s.write(ctx, replaced, *c.New)
		if err != nil {
			return nil, err
		}
		stored, s.undo = &next, nil
	}
	for _, old := range retired {
		if err := s.remove(ctx, old); err != nil {
			return nil, err
		}
		s.undo = nil
		if s.companions && old.Marker != "" {
			if err := s.Remove(ctx, dns.Companion(old)); err != nil {
				return nil, err
			}
		}
	}
	return stored, nil
}

func (s *steps) remove(ctx context.Context, old dns.RRSet) error {
	if len(old.Values) == 0 {
		return nil
	}
	err := s.Remove(ctx, old)
	if err == nil {
		s.undo = append(s.undo, func() error { _, err := s.Put(ctx, nil, old); return err })
	}
	return err
}

// write puts a set's marker in place, and then the set. Shares of values that go are given up only after those.
func (s *steps) write(ctx context.Context, old *dns.RRSet, next dns.RRSet) (dns.RRSet, error) {
	if !s.companions {
		return s.Put(ctx, old, next)
	}
	var companion *dns.RRSet
	var before dns.RRSet
	if old != nil {
		before = *old
	}
	if before.Marker != "" {
		companion = new(dns.Companion(before))
	}
	marker, interim := next.Marker, next
	interim.Marker = dns.Interim(before, next)
	var err error
	if interim.Marker != "" && (before.Marker != interim.Marker || companion.Inconsistent || before.Inconsistent && len(companion.Values) > 1) {
		if companion, err = s.mark(ctx, companion, interim); err != nil {
			return next, err
		}
	}

	switch {
	case len(before.Values) == 0:
		next, err = s.Put(ctx, nil, next)
	case before.SameAnswers(next) && before.TTL == next.TTL && !before.Inconsistent && !enables(next, before.Values):
		next = before
	default:
		next, err = s.Put(ctx, old, next)
	}
	next.Marker, next.StoredCompanion = marker, nil
	if err == nil && marker != interim.Marker {
		companion, err = s.mark(ctx, companion, next)
		s.undo = nil // The old values are gone.
	}
	next.StoredCompanion = companion
	return next, err
}

// mark replaces a companion, which may be nil, by that of a set, which may have none.
func (s *steps) mark(ctx context.Context, before *dns.RRSet, set dns.RRSet) (*dns.RRSet, error) {
	if set.Marker == "" {
		return nil, s.Remove(ctx, *before)
	}
	stored, err := s.Put(ctx, before, dns.Companion(set))
	if err != nil {
		return nil, err
	}
	s.undo = append(s.undo, func() error {
		if before == nil {
			return s.Remove(ctx, stored)
		}
		_, err := s.Put(ctx, &stored, *before)
		return err
	})
	return &stored, nil
}
