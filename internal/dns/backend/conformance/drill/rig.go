// Package drill tests a backend that keeps markers in companions against the
// faults of its simulator, which the conformance suite cannot cause.
package drill

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A Simulator is a vendor's API, and the endpoints that steer it.
type Simulator interface {
	http.Handler
	Control() http.Handler
}

// A Vendor is a running simulator.
type Vendor struct {
	conformance.Target
	Simulator Simulator
	// Person is the Authorization header of somebody who works by hand.
	Person string
}

// A Start starts a simulator with the zone example.com. A page size of zero
// is the vendor's own.
type Start func(t *testing.T, pageSize int) Vendor

// A Rig is a backend with one zone. Its methods end the test if they fail.
type Rig struct {
	*testing.T
	Vendor  Vendor
	Backend backend.Backend
	Zone    backend.Zone
}

// New opens the vendor's backend.
func New(t *testing.T, v Vendor) *Rig {
	t.Helper()
	r := &Rig{T: t, Vendor: v, Backend: v.Open(t, v.Secrets)}
	r.Reload()
	return r
}

// Must ends the test if there is an error.
func (r *Rig) Must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// Reload reads the zone's settings again.
func (r *Rig) Reload() {
	r.Helper()
	zones, err := r.Backend.Zones(r.Context(), nil)
	r.Must(err)
	r.Zone = zones[0]
}

// Wait lets time pass for the simulator and the budget.
func (r *Rig) Wait(d time.Duration) { r.Vendor.Clock.Sleep(r.Context(), d) }

func (r *Rig) send(h http.Handler, method, path, body string) string {
	r.Helper()
	req, w := httptest.NewRequestWithContext(r.Context(), method, path, strings.NewReader(body)), httptest.NewRecorder()
	req.Header.Set("Authorization", r.Vendor.Person)
	req.Header.Set("Content-Type", "application/json")
	if h.ServeHTTP(w, req); w.Code/100 != 2 {
		r.Fatalf("%s %s = %d %s", method, path, w.Code, w.Body)
	}
	return w.Body.String()
}

// ByHand calls the vendor's API as a person would, and returns the reply.
func (r *Rig) ByHand(method, path, body string) string {
	r.Helper()
	return r.send(r.Vendor.Simulator, method, path, body)
}

// Inject adds a fault, given as JSON.
func (r *Rig) Inject(fault string) {
	r.Helper()
	r.send(r.Vendor.Simulator.Control(), http.MethodPost, "/faults", fault)
}

// Heal removes all faults.
func (r *Rig) Heal() { r.send(r.Vendor.Simulator.Control(), http.MethodDelete, "/faults", "") }

// Requests returns what the simulator has counted.
func (r *Rig) Requests() (counts struct{ Reads, Writes, Throttled int }) {
	r.Must(json.Unmarshal([]byte(r.send(r.Vendor.Simulator.Control(), http.MethodGet, "/requests", "")), &counts))
	return counts
}

// Claim returns the claim of a resource that is named like its label.
func (r *Rig) Claim(label string, t dns.Type, values ...string) dns.Claim {
	r.Helper()
	c, err := r.fit(label, t, values)
	r.Must(err)
	return c
}

func (r *Rig) fit(label string, t dns.Type, values []string) (dns.Claim, error) {
	r.Helper()
	parsed, err := dns.ParseValues("values", t, values)
	r.Must(err)
	c := dns.Claim{Claimant: ownership.Claimant{OwnerID: "test", Holder: ownership.HolderOf("Record", "ns", label)}}
	set := dns.Set{Name: label + "." + r.Zone.Name, Type: t, Values: parsed, Marker: c.Claimant.Marker()}
	c.Want, err = r.Zone.Capabilities.Fit(r.Zone.Name, dns.Want{DefaultTTL: true, Set: set})
	return c, err
}

// Snapshot lists the zone.
func (r *Rig) Snapshot() *dns.Snapshot {
	r.Helper()
	sets, err := conformance.Patiently(r.Vendor.Clock, func() ([]dns.Set, error) { return r.Backend.List(r.Context(), r.Zone) })
	r.Must(err)
	return dns.NewSnapshot(r.Zone.Name, sets)
}

// Plan plans a claim on a fresh listing. One without values is released.
func (r *Rig) Plan(c dns.Claim) dns.Change {
	r.Helper()
	if len(c.Set.Values) == 0 {
		return c.Release(r.Snapshot())
	}
	change, err := c.Plan(r.Snapshot())
	r.Must(err)
	return change
}

// Apply sends one change, once.
func (r *Rig) Apply(c dns.Change) error {
	_, err := r.Backend.Apply(r.Context(), r.Zone, []dns.Change{c})
	return err
}

// Converge applies a claim's plan, and checks that the zone then holds the
// claim's set at its name and nothing else.
func (r *Rig) Converge(c dns.Claim) {
	r.Helper()
	r.Must(r.Apply(r.Plan(c)))
	got := r.Snapshot().At(c.Set.Name)
	if len(got) != min(len(c.Set.Values), 1) || len(got) == 1 && !got[0].Equal(c.Set) {
		r.Fatalf("the zone has %#v; want %#v", got, c.Set)
	}
}

// Serve serves a simulator on loopback until the test ends, and returns its URL.
func Serve(t *testing.T, s Simulator) string {
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	return server.URL
}
