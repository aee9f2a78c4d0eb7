package dns_test

import (
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/frontage-io/frontage/internal/clients/transport"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
)

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// A weather is how the vendors treat a write.
type weather string

const (
	prompt     weather = "prompt"
	slow       weather = "slow"
	verySlow   weather = "very slow"
	away       weather = "away"
	refusing   weather = "refusing"
	unanswered weather = "unanswered"
	late       weather = "late"
)

var errAway = fault.Unavailable.Errorf("%w", transport.Status(http.StatusServiceUnavailable))

// vendors are both of a rig, in one weather. They fail the test if a set that is wanted is deleted.
type vendors struct {
	rig ct.Rig

	mu      sync.Mutex
	weather weather
	calls   int
	// wanted has the sets that must stay at each, as Marked shows them.
	wanted map[*ct.Vendor]map[string]bool
}

func newVendors(r ct.Rig) *vendors {
	vs := &vendors{rig: r, weather: prompt}
	for _, v := range []*ct.Vendor{r.Vendor, r.Second} {
		v.Gate(func(changes []dns.Change) error { return vs.write(v, changes) })
	}
	return vs
}

func (vs *vendors) set(w weather) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	vs.weather = w
}

// callsWithin lets time pass, and returns how many writes were tried in it.
func (vs *vendors) callsWithin(d time.Duration) int {
	count := func() int {
		vs.mu.Lock()
		defer vs.mu.Unlock()
		return vs.calls
	}
	before := count()
	vs.rig.Wait(d)
	return count() - before
}

func (vs *vendors) keep(wanted map[*ct.Vendor]map[string]bool) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	vs.wanted = wanted
}

func (vs *vendors) write(v *ct.Vendor, changes []dns.Change) error {
	vs.mu.Lock()
	w, wanted := vs.weather, vs.wanted[v]
	vs.calls++
	vs.mu.Unlock()
	note(vs.rig, "  %s write (second: %t): %s", w, v == vs.rig.Second, changes)
	for _, c := range changes {
		for _, old := range c.Old {
			if c.New == nil && wanted[ct.Line(old)] {
				vs.rig.Errorf("a set that is wanted goes: %s", c)
			}
		}
	}
	timeout := fault.Unavailable.Errorf("%w", transport.Status(http.StatusGatewayTimeout))
	switch w {
	case slow:
		time.Sleep(time.Second)
	case verySlow:
		time.Sleep(8 * time.Second)
	case away:
		return errAway
	case refusing:
		return fault.Rejected.Errorf("not now")
	case unanswered:
		v.Deliver(changes)
		return timeout
	case late:
		time.AfterFunc(20*time.Second, func() { v.Deliver(changes) })
		return timeout
	case prompt:
	}
	return nil
}

// note adds a line to the history that a failed test prints.
func note(r ct.Rig, format string, args ...any) {
	r.Helper()
	r.Logf(time.Now().Format("04:05.0 ")+format, args...)
}
