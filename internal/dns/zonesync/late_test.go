package zonesync

import (
	"testing"
	"time"

	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

func TestWriteThatMayArriveLate(t *testing.T) {
	for status, awaited := range map[transport.Status]bool{504: true, 503: false} {
		inWorld(t, conditional, func(w *world) {
			w.apply = func([]dns.Change) (bool, error) { return false, fault.Unavailable.Errorf("%w", status) }
			w.equal("class", fault.Unavailable, fault.ClassOf(w.write("www")))
			w.must(w.zone.Refresh(w.Context(), 0))
			until, err := w.zone.AwaitLate(w.Context(), ownership.Ref{}, "www")
			w.must(err)
			w.equal("awaited", awaited, !until.IsZero())

			w.byHand("www")
			time.Sleep(maxLate + time.Second)
			until, err = w.zone.AwaitLate(w.Context(), ownership.Ref{}, "www")
			w.must(err)
			found, _ := w.has(w.zone, "www")
			w.equal("still awaited, and found", []bool{false, awaited}, []bool{!until.IsZero(), found})
		})
	}
}

func TestCompanionStaysForValuesThatMayArriveLate(t *testing.T) {
	a, text := desire("www", "www"), desire("www", "www")
	text.Set.Type, text.Set.Values = dns.TXT, []dns.Value{{Text: `"text"`}}
	for name, next := range map[string]Plan{
		"Deletion":   func(s *dns.Snapshot) (dns.Change, error) { return a.Removal(s), nil },
		"TypeChange": text.Plan,
		// An edit of a shared set changes its marker too.
		"OtherMarker": func(s *dns.Snapshot) (dns.Change, error) {
			next := a.Set
			next.Marker = ownership.Mark("us", ownership.HolderOf("Record", "ns", "heir"))
			if s.At("www")[0].Marker == next.Marker {
				return dns.Change{}, nil
			}
			return dns.Change{Name: "www", Old: s.At("www"), New: &next}, nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, stepwise, func(w *world) {
				w.zone.Watch(ownership.Ref{Name: "www"}, "www")
				w.apply = func([]dns.Change) (bool, error) { return false, fault.Unavailable.Errorf("%w", transport.Status(504)) }
				w.equal("class", fault.Unavailable, fault.ClassOf(w.write("www")))
				w.apply, w.sets["www"] = nil, dns.RRSet{Name: "www", Type: dns.A, Marker: a.Set.Marker}

				w.equal("while the values may come", fault.Unavailable, fault.ClassOf(w.zone.Write(w.Context(), "ns", "www", next)))
				w.equal("the companion's type", dns.A, w.sets["www"].Type)
				w.must(w.write("www")) // The set itself can still be written.

				w.woken = nil
				time.Sleep(time.Second)
				w.poll()
				w.equal("woken when the wait is over", []string{"www"}, w.woken)
				w.must(w.zone.Write(w.Context(), "ns", "www", next))
				w.equal("the A set is left with its marker", false, w.sets["www"].Type == dns.A && w.sets["www"].Marker == a.Set.Marker)
			})
		})
	}
}

func TestNoSetIsMarkedWhileItsCompanionMayBeDeletedLate(t *testing.T) {
	inWorld(t, stepwise, func(w *world) {
		removal := func(s *dns.Snapshot) (dns.Change, error) { return desire("www", "www").Removal(s), nil }
		w.must(w.write("www"))
		w.apply = func([]dns.Change) (bool, error) { return false, fault.Unavailable.Errorf("%w", transport.Status(504)) }
		w.equal("class", fault.Unavailable, fault.ClassOf(w.zone.Write(w.Context(), "ns", "www", removal)))
		w.apply = nil
		w.must(w.zone.Write(w.Context(), "ns", "www", removal))

		w.equal("while the deletion may come", fault.Unavailable, fault.ClassOf(w.write("www")))
		time.Sleep(maxLate + time.Second)
		w.must(w.write("www"))
	})
}
