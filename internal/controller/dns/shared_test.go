package dns_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
)

// coOwners are two Records and two groups, by number, that come and go with values of one set.
type coOwners struct {
	ct.Rig
	random  *rand.Rand
	live    map[int]ct.Conditioned
	values  map[int][]string
	deleted []ct.Conditioned
}

func (c *coOwners) step(i int) {
	r, owner := c.Pausing(ct.AnyPause(c.random)), c.random.IntN(4)
	isGroup, key := owner >= 2, fmt.Sprint(ct.OneOf(c.random, "team", "other"), "/o", i)
	c.values[owner] = sets.List(sets.New(fmt.Sprint("192.0.2.", 1+c.random.IntN(5)), fmt.Sprint("192.0.2.", 1+c.random.IntN(5))))
	fields := "name: www.example.com., type: A, ownership: Values, adopt: IfIdentical, values: [" + strings.Join(c.values[owner], ", ") + "]"
	if isGroup {
		fields = "zone: example.com, records: [{" + fields + "}]"
	}
	if c.live[owner] != nil && ct.OneOf(c.random, false, true) {
		c.leave(r, owner)
		return
	}
	r.Note("%d wants %s", owner, c.values[owner])
	switch {
	case c.live[owner] != nil:
		r.Patch(c.live[owner], "spec: {forProvider: {"+fields+"}}")
	case isGroup:
		c.live[owner] = r.Group(key, fields)
	default:
		c.live[owner] = r.Record(key, fields)
	}
}

func (c *coOwners) leave(r ct.Rig, owner int) {
	r.Note("%d is deleted", owner)
	r.Delete(c.live[owner])
	c.deleted = append(c.deleted, c.live[owner])
	delete(c.live, owner)
	delete(c.values, owner)
}

// check compares the set with its owners' values and those that were made by hand.
func (c *coOwners) check(when string, byHand []string) {
	c.Helper()
	all, want := sets.New(byHand...), ""
	for _, values := range c.values {
		all.Insert(values...)
	}
	if len(all) > 0 {
		want = "www A " + strings.Join(sets.List(all), ",")
	}
	if len(c.live) > 0 {
		want += "*"
	}
	holds(c.Rig, when, want, "")
	atRest(c.Rig, when, maps.Values(c.live), c.deleted)
}

func TestASharedSetEndsAsItsOwnersSay(t *testing.T) {
	for _, seed := range ct.Seeds(40) {
		ct.RunDNS(t, fmt.Sprint(seed), func(r ct.Rig) {
			var byHand []string
			if seed%2 == 1 {
				byHand = []string{"192.0.2.99"}
				r.Vendor.Put("www.example.com", byHand[0])
			}
			r.Config(ct.Open + ", deletionBrake: {minimum: 2}")
			vendors := newVendors(r)
			c := &coOwners{Rig: r, random: rand.New(rand.NewPCG(seed, 2)), live: map[int]ct.Conditioned{}, values: map[int][]string{}}
			r.Lag(ct.AnyLag(c.random))
			for i := range 16 {
				vendors.set(anyWeather(c.random))
				c.step(i)
			}
			vendors.calm()
			c.check("after the last step", byHand)
			for _, owner := range slices.Sorted(maps.Keys(c.live)) {
				c.leave(r.Pausing(ct.AnyPause(c.random)), owner)
			}
			vendors.calm()
			c.check("without owners", byHand)
		})
	}
}
