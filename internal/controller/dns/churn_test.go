package dns_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A wish is the one set that is wanted at a name, and the object that asks for it.
type wish struct {
	object     ownership.Ref
	typ, value string
}

// A layout is what the second vendor is for.
type layout uint64

const (
	// destination has resources move between the two. With 0, the second has no use.
	destination layout = iota + 1
	mirror
	// passingMirror comes and goes. There are no Ingresses then, which leave their sets at a former mirror.
	passingMirror
	layouts
)

// A churn is two teams that pass three names between Records, groups and Ingresses, faster than their vendors write.
type churn struct {
	ct.Rig
	random  *rand.Rand
	vendors *vendors
	objects *ct.Objects
	config  *configv1.ClusterProviderConfig
	layout  layout

	wishes   map[string]wish
	mirrored bool
	// resources has the Records and groups that are not deleted, and moved those that name the second config.
	resources map[ownership.Ref]ct.Conditioned
	moved     map[ownership.Ref]bool
	deleted   []ct.Conditioned
	// groups are the two that take wishes. One that is deleted gives way to another.
	groups [2]ownership.Ref
}

func (c *churn) hurried() ct.Rig { return c.Pausing(ct.AnyPause(c.random)) }

func (c *churn) names() []string { return slices.Sorted(maps.Keys(c.wishes)) }

// lines returns the sets that each vendor should have, but for those of some objects.
func (c *churn) lines(except ...ownership.Ref) map[*ct.Vendor]map[string]bool {
	lines := map[*ct.Vendor]map[string]bool{c.Vendor: {}, c.Second: {}}
	for name, w := range c.wishes {
		line, counts := fmt.Sprint(name, " ", w.typ, " ", w.value, "*"), !slices.Contains(except, w.object)
		if counts && !c.moved[w.object] {
			lines[c.Vendor][line] = true
		}
		if counts && (c.moved[w.object] || c.mirrored) {
			lines[c.Second][line] = true
		}
	}
	return lines
}

// apply brings an object in line with the wishes that it has.
func (c *churn) apply(ref ownership.Ref) {
	var entries []string
	o := &endpoint.Object{Ref: ref, UID: types.UID(ref.Holder()), Created: time.Unix(1, 0)}
	for _, name := range c.names() {
		if w := c.wishes[name]; w.object == ref {
			entries = append(entries, fmt.Sprintf("{name: %s.example.com., type: %s, values: ['%s']}", name, w.typ, w.value))
			o.Endpoints = append(o.Endpoints, endpoint.Endpoint{Name: name + ".example.com", Type: dns.Type(w.typ), Targets: []string{w.value}})
		}
	}
	c.Note("%s wants %s", ref, entries)
	r, existing, key := c.hurried(), c.resources[ref], ref.Namespace+"/"+ref.Name
	fields := strings.Trim(strings.Join(entries, ""), "{}")
	if ref.Kind == dnsv1.RecordGroupKind {
		fields = "zone: example.com, records: [" + strings.Join(entries, ", ") + "]"
	}
	switch {
	case ref.Kind == "Ingress":
		c.objects.Put(o)
		r.Wait(time.Second)
	case len(entries) == 0 && (ref.Kind == dnsv1.RecordKind || ct.OneOf(c.random, false, true)):
		c.Note("%s is deleted", ref)
		r.Delete(existing)
		c.deleted = append(c.deleted, existing)
		delete(c.resources, ref)
		if i := slices.Index(c.groups[:], ref); i >= 0 {
			c.groups[i].Name += "x"
		}
	case existing != nil:
		r.Patch(existing, "spec: {forProvider: {"+fields+"}}")
	case ref.Kind == dnsv1.RecordKind:
		c.resources[ref] = r.Record(key, fields)
	default:
		c.resources[ref] = r.Group(key, fields)
	}
}

// wish gives a name another set, another owner or none. The old and the new owner hear of it in any order.
func (c *churn) wish(i int, name string) {
	old := c.wishes[name]
	owners := []ownership.Ref{old.object, old.object, {}, ct.OneOf(c.random, c.groups[:]...)}
	owners = append(owners, ownership.Ref{Kind: dnsv1.RecordKind, Namespace: ct.OneOf(c.random, "team", "other"), Name: fmt.Sprint("r", i)})
	if c.layout != passingMirror {
		owners = append(owners, ownership.Ref{Kind: "Ingress", Namespace: ct.OneOf(c.random, "team", "other"), Name: "web"})
	}
	next := ct.OneOf(c.random, wish{typ: "A", value: "192.0.2.%d"}, wish{typ: "AAAA", value: "2001:db8::%d"}, wish{typ: "CNAME", value: "host%d.example.net."})
	next.object, next.value = ct.OneOf(c.random, owners...), fmt.Sprintf(next.value, i+1)
	c.wishes[name] = next
	maps.DeleteFunc(c.wishes, func(_ string, w wish) bool { return w.object == ownership.Ref{} })
	c.vendors.keep(c.lines())
	touched := slices.Compact(ct.OneOf(c.random, []ownership.Ref{old.object, next.object}, []ownership.Ref{next.object, old.object}))
	for _, ref := range touched {
		if ref != (ownership.Ref{}) {
			c.apply(ref)
		}
	}
}

func (c *churn) move(ref ownership.Ref) {
	c.moved[ref] = !c.moved[ref]
	c.vendors.keep(c.lines(ref))
	c.Note("%s moves (second: %t)", ref, c.moved[ref])
	c.hurried().Patch(c.resources[ref], "spec: {"+map[bool]string{false: toFirst, true: toSecond}[c.moved[ref]]+"}")
}

func (c *churn) setMirror(on bool) {
	c.mirrored = on
	c.vendors.keep(nil)
	c.patchConfig(map[bool]string{false: alone, true: mirrored}[on])
}

func (c *churn) patchConfig(fields string) {
	c.Note("the config gets %s", fields)
	c.hurried().Patch(c.config, "spec: {"+fields+"}")
}

// disturb does what must change nothing in the end.
func (c *churn) disturb(name string) (undo func()) {
	switch resource := c.resources[c.wishes[name].object]; c.random.IntN(20) {
	case 0:
		c.Note("%s is removed by hand", name)
		ct.OneOf(c.random, c.Vendor, c.Second).Remove(name + ".example.com")
	case 1:
		c.patchConfig("mode: ReadOnly")
		return func() { c.patchConfig("mode: ReadWrite") }
	case 2:
		v := ct.OneOf(c.random, c.Vendor, c.Second)
		c.Note("a vendor fails every call (second: %t)", v == c.Second)
		v.Fail(errAway)
		return func() { v.Fail(nil) }
	case 3:
		kind := ct.OneOf(c.random, dnsv1.JournalEntryKind, configv1.HeldDeletionKind)
		c.Note("the API server takes no %s", kind)
		c.Refuse(kind)
		return func() { c.Refuse("") }
	case 4:
		if resource != nil {
			c.Note("%s is paused", resource.GetName())
			c.hurried().Patch(resource, "metadata: {annotations: {crossplane.io/paused: 'true'}}")
			return func() { c.resume(resource) }
		}
	}
	return func() {}
}

// resume ends a pause. A resource that was deleted before its first reconcile has gone in spite of that.
func (c *churn) resume(resource ct.Conditioned) {
	if r := c.hurried(); r.Exists(resource) {
		r.Patch(resource, "metadata: {annotations: {crossplane.io/paused: null}}")
	}
}

func (c *churn) step(i int) {
	c.vendors.set(anyWeather(c.random))
	name := ct.OneOf(c.random, "a", "b", "c")
	defer c.disturb(name)()
	switch owner, turn := c.wishes[name].object, c.random.IntN(3) == 0; {
	case turn && c.layout == destination && c.resources[owner] != nil:
		c.move(owner)
	case turn && c.layout == passingMirror:
		c.setMirror(!c.mirrored)
	default:
		c.wish(i, name)
	}
}

// settle checks that each zone has what is wished for there, and nothing else.
func (c *churn) settle(when string) {
	c.Helper()
	c.vendors.calm()
	text := func(v *ct.Vendor) string { return strings.Join(slices.Sorted(maps.Keys(c.lines()[v])), "|") }
	holds(c.Rig, when, text(c.Vendor), text(c.Second))
	atRest(c.Rig, when, maps.Values(c.resources), c.deleted)
}

func TestZonesEndAsTheirOwnersSay(t *testing.T) {
	const brake = ", deletionBrake: {minimum: 2}"
	for _, seed := range ct.Seeds(40) {
		ct.RunSources(t, fmt.Sprint(seed), func(r ct.Rig, objects *ct.Objects) {
			r.SecondConfig(ct.Open + brake)
			c := &churn{
				Rig: r, random: rand.New(rand.NewPCG(seed, 1)), vendors: newVendors(r), objects: objects, config: r.Config(open + brake), layout: layout(seed) % layouts,
				wishes: map[string]wish{}, resources: map[ownership.Ref]ct.Conditioned{}, moved: map[ownership.Ref]bool{},
				groups: [2]ownership.Ref{{Kind: dnsv1.RecordGroupKind, Namespace: "team", Name: "g"}, {Kind: dnsv1.RecordGroupKind, Namespace: "other", Name: "g"}},
			}
			r.Lag(ct.AnyLag(c.random))
			c.setMirror(c.layout == mirror)
			for i := range 16 {
				c.step(i)
			}
			c.settle("after the last step")
			c.vendors.keep(nil)
			c.vendors.set(ct.OneOf(c.random, prompt, away, refusing, unanswered))
			for _, name := range c.names() {
				ref := c.wishes[name].object
				delete(c.wishes, name)
				c.apply(ref)
			}
			c.settle("without wishes")
		})
	}
}
