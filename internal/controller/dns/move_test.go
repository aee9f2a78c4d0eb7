package dns_test

import (
	"testing"
	"time"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
)

const toFirst = "providerConfigRef: {name: default}"

func takes(d time.Duration) func([]dns.Change) error {
	return func([]dns.Change) error {
		time.Sleep(d)
		return nil
	}
}

func TestAMoveThatOvertakesTheFirstWrite(t *testing.T) {
	for name, deleted := range map[string]bool{"Stays": false, "Deleted": true} {
		t.Run(name, func(t *testing.T) {
			eachResource(t, func(r ct.Rig, o *resource) {
				r.Config(ct.Open)
				r.SecondConfig(ct.Open)
				r.Vendor.Gate(takes(3 * ct.Moment))
				o.want("A", "192.0.2.1")
				r.Patch(o.object, "spec: {"+toSecond+"}")
				want := one
				if deleted {
					o.leave()
					want = ""
				}
				r.Wait(2 * ct.Poll)
				holds(r, "the zones", "", want)
			})
		})
	}
}

func TestAMoveThatOvertakesAHandover(t *testing.T) {
	eachResource(t, func(r ct.Rig, o *resource) {
		r.Config(ct.Open)
		r.SecondConfig(ct.Open)
		former := r.Record("team/former", www)
		o.want("A", "192.0.2.2")
		r.Vendor.Gate(takes(3 * ct.Moment))
		r.Delete(former)
		r.Patch(o.object, "spec: {"+toSecond+"}")
		r.Wait(2 * ct.Poll)
		holds(r, "the zones", "", two)
	})
}

func TestAMoveFromAVendorThatFailedDuringAHandover(t *testing.T) {
	eachResource(t, func(r ct.Rig, o *resource) {
		r.Config(ct.Open)
		r.SecondConfig(ct.Open)
		former := r.Record("team/former", www)
		o.want("A", "192.0.2.2")
		r.Vendor.Gate(func(changes []dns.Change) error {
			r.Vendor.Deliver(changes)
			r.Vendor.Gate(nil)
			r.Vendor.Fail(errAway)
			return fault.Unavailable.Errorf("no answer")
		})
		r.Delete(former)
		r.Patch(o.object, "spec: {"+toSecond+"}")
		r.Vendor.Fail(nil)
		r.Wait(4 * ct.Poll)
		holds(r, "the zones", "", two)
	})
}

// The two vendors give their zones the same ID, as DNS servers do.
func TestAMoveThatIsTakenBack(t *testing.T) {
	t.Run("NotYetDeleted", func(t *testing.T) {
		eachResource(t, func(r ct.Rig, o *resource) {
			r.Config(ct.Open)
			r.SecondConfig(ct.Open)
			o.want("A", "192.0.2.1")
			r.Vendor.Gate(func([]dns.Change) error { return fault.Unavailable })
			r.Patch(o.object, "spec: {"+toSecond+"}")
			r.Wait(ct.Poll)
			holds(r, "meanwhile", one, one)
			r.Patch(o.object, "spec: {"+toFirst+"}")
			r.Wait(ct.Poll)
			holds(r, "the zones", one, "")
		})
	})
	for name, delay := range map[string]time.Duration{"Held": 0, "HeldWhileAWriteIsUnderWay": 2 * ct.Poll} {
		t.Run(name, func(t *testing.T) {
			eachResource(t, func(r ct.Rig, o *resource) {
				r.Config(ct.Open + ", deletionBrake: {minimum: 0}")
				r.SecondConfig(ct.Open)
				o.want("A", "192.0.2.1")
				r.Patch(o.object, "spec: {"+toSecond+"}")
				holds(r, "meanwhile", one, one)
				r.Second.Gate(takes(delay))
				o.want("A", "192.0.2.2")
				r.Second.Gate(nil)
				r.Patch(o.object, "spec: {"+toFirst+"}")
				r.Wait(4 * ct.Poll)
				holds(r, "the zones", two, "")
				var held configv1.HeldDeletionList
				r.List(&held)
				ct.Equal(r, "HeldDeletions", 0, len(held.Items))
			})
		})
	}
}

func TestALateSetAtANameThatAGroupHasGivenUp(t *testing.T) {
	for name, leave := range map[string]func(ct.Rig, ct.Conditioned){
		"Deleted": func(r ct.Rig, g ct.Conditioned) { r.Delete(g) },
		"Moved":   func(r ct.Rig, g ct.Conditioned) { r.Patch(g, "spec: {"+toSecond+"}") },
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config(ct.Open)
			r.SecondConfig(ct.Open)
			r.Vendor.Gate(func(changes []dns.Change) error {
				time.AfterFunc(4*ct.Moment, func() { r.Vendor.Deliver(changes) })
				return fault.Unavailable.Errorf("no answer")
			})
			g := r.Group("team/all", "zone: example.com, records: [{name: www, type: A, values: [192.0.2.1]}]")
			r.Patch(g, "spec: {forProvider: {records: []}}")
			r.Vendor.Gate(nil)
			leave(r, g)
			r.Wait(3 * ct.Poll)
			holds(r, "the zones", "", "")
		})
	}
}

func TestAnotherAddressOfOneServerBeforeTheFirstWrite(t *testing.T) {
	for name, first := range map[string]string{"Conflict": ct.Open, "ReadOnly": ct.Open + ", mode: ReadOnly"} {
		t.Run(name, func(t *testing.T) {
			eachResource(t, func(r ct.Rig, o *resource) {
				if name == "Conflict" {
					r.Vendor.Put("www.example.com", "192.0.2.9")
				}
				r.Config(first)
				r.Create(&configv1.ClusterProviderConfig{}, "metadata: {name: second}, spec: {ownerID: us, %s, "+
					"desec: {endpoint: 'https://other.example', tokenSecretRef: {namespace: team, name: vendor, key: token}}}", ct.Open)
				o.want("A", "192.0.2.1")
				// Another owner keeps the zone polled at the first address, which so shows the set before its write has ended.
				r.Record("team/observer", "name: other.example.com, type: A, values: [192.0.2.5]", "managementPolicies: [Observe]")
				r.Vendor.Gate(func(changes []dns.Change) error {
					neverUnanswered(r, r.Vendor)
					r.Vendor.Deliver(changes)
					time.Sleep(2 * ct.Poll)
					return fault.Unavailable
				})
				r.Patch(o.object, "spec: {"+toSecond+"}")
				if name == "Conflict" {
					r.Vendor.Remove("www.example.com")
				}
				r.Wait(6 * ct.Poll)
				holds(r, "the zone", one, "")
				ct.Equal(r, "the problem", "", o.problem())
			})
		})
	}
}
