package zonesync

import (
	"testing"

	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

func TestZoneThatAListingLacks(t *testing.T) {
	type outcome struct {
		Zones   int
		Class   fault.Class
		Deleted bool
	}
	for name, tc := range map[string]struct {
		asked error
		want  outcome
	}{
		"IsStillThere": {nil, outcome{Zones: 1}},
		"IsDeleted":    {fault.ZoneNotFound, outcome{Deleted: true}},
		"IsOutOfSight": {fault.Unauthorized, outcome{}},
		"IsInDoubt":    {fault.Unavailable, outcome{Zones: 1, Class: fault.Unavailable}},
	} {
		inWorld(t, metered, func(w *world) {
			a := w.zone.account
			w.zone.Watch(ownership.Ref{Name: "www"}, "www")
			w.zones, w.listErr = []backend.Zone{}, tc.asked
			w.poll()
			zones, err := a.Zones(w.Context())
			w.equal(name, tc.want, outcome{len(zones), fault.ClassOf(err), a.Deleted("example.com", "1")})

			w.zones, w.listErr = nil, nil
			w.poll()
			w.equal(name+": deleted once it is listed again", false, a.Deleted("example.com", ""))
		})
	}
}

func TestOneEmptyListingIsNotBelieved(t *testing.T) {
	for blanks, want := range map[int]bool{1: true, 2: false} {
		inWorld(t, metered, func(w *world) {
			w.byHand("www")
			w.must(w.zone.Refresh(w.Context(), 0))
			w.blanks = blanks
			w.must(w.zone.Refresh(w.Context(), 0))
			found, _ := w.has(w.zone, "www")
			w.equal("found", want, found)
		})
	}
	inWorld(t, metered, func(w *world) {
		w.must(w.zone.Refresh(w.Context(), 0))
		w.expect("list") // A zone that stays empty costs no more.
	})
}

func TestNewZoneWakesTheNamesBelowIt(t *testing.T) {
	inWorld(t, metered, func(w *world) {
		for _, name := range []string{"db.int.example.com", "www.example.com"} {
			w.zone.Watch(ownership.Ref{Name: name}, name)
		}
		w.zones = []backend.Zone{w.zone.Info(), {ID: "2", Name: "int.example.com"}}
		w.poll()
		w.equal("woken", []string{"db.int.example.com"}, w.woken)
	})
}

// A provider that has just started knows no zone to ask for by its ID.
func TestFirstListOfZonesProvesNoAbsence(t *testing.T) {
	for name, wanted := range map[string][]string{"Listed": {"example.com"}, "All": nil} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, metered, func(w *world) {
				read := func(a *Account) int {
					zones, err := a.Refresh(w.Context(), 0)
					w.must(err)
					return len(zones)
				}
				start := func(blanks int) *Account {
					a := w.manager.NewAccount(w, "here", "")
					a.Want("config", wanted)
					w.blankZones = blanks
					return a
				}
				w.equal("zones after one empty reply", 1, read(start(1)))
				w.expect("zones", "zones")

				empty := start(3)
				w.equal("zones after two", 0, read(empty))
				w.equal("zones after three", 0, read(empty))
				w.expect("zones", "zones", "zones")
			})
		})
	}
}
