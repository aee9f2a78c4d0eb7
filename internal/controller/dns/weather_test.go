package dns_test

import (
	"iter"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/transport"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
)

func anyWeather(random *rand.Rand) weather {
	return ct.OneOf(random, prompt, prompt, prompt, slow, verySlow, away, refusing, unanswered, late)
}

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

func (vs *vendors) tried() int {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	return vs.calls
}

// calm checks that a weather which lasts brings few writes. It then ends that, and approves whatever the brake holds.
func (vs *vendors) calm() {
	r := vs.rig
	r.Helper()
	r.Wait(2 * ct.Poll)
	before := vs.tried()
	r.Wait(ct.Poll)
	if calls := vs.tried() - before; calls > 30 {
		r.Errorf("the last weather still brings %d writes in a poll", calls)
	}
	vs.set(prompt)
	for range 8 {
		var held configv1.HeldDeletionList
		r.List(&held)
		for i := range held.Items {
			if r.Exists(&held.Items[i]) {
				r.Note("approved: %v", held.Items[i].Spec.Sets)
				r.Pausing(0).Patch(&held.Items[i], "spec: {approved: true}")
			}
		}
		r.Wait(ct.Poll)
	}
}

// atRest checks that the live resources have no problem, that the deleted ones are gone, and that nothing more is written.
func atRest(r ct.Rig, when string, live iter.Seq[ct.Conditioned], deleted []ct.Conditioned) {
	r.Helper()
	for o := range live {
		ct.Equal(r, when+", the problem of "+o.GetName(), "", (&resource{Rig: r, object: o}).problem())
	}
	for _, o := range deleted {
		ct.Equal(r, when+", "+o.GetName(), "Gone", r.State(o))
	}
	rests(r)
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
	vs.rig.Note("  %s write (second: %t): %s", w, v == vs.rig.Second, changes)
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
