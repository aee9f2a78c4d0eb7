package plan

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/externaldns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

func texts(z *dns.Snapshot) (all []string) {
	for s := range z.Contents() {
		for _, v := range s.Values {
			if s.Type == dns.TXT {
				all = append(all, s.Name+" "+dns.TXT.Identity(v.Text))
			}
		}
	}
	slices.Sort(all)
	return all
}

func TestTakeover(t *testing.T) {
	const (
		old   = "heritage=external-dns,external-dns/owner=old"
		www   = "www A 192.0.2.1"
		guard = ".example.com heritage=external-dns,external-dns/owner=frontage:us,external-dns/resource=frontage/A/www.example.com"
	)
	mark := func(name, text string) dns.RRSet { return set("", name+" TXT "+text) }
	spf := with(mark("@", old), func(s *dns.RRSet) { s.Values = append(s.Values, dns.Value{Text: dns.QuoteTXT("v=spf1 -all")}) })
	for name, c := range map[string]struct {
		registry externaldns.Registry
		zone     []dns.RRSet
		want     string
		adopt    ownership.Adopt
		// after has the TXT values once the set is taken, and left those once it is deleted.
		after, left []string
		conflict    bool
	}{
		"Typed":       {zone: []dns.RRSet{set("", www), mark("a-www", old)}, after: []string{"a-www" + guard}},
		"Old":         {zone: []dns.RRSet{set("", www), mark("www", old)}, after: []string{"a-www" + guard}},
		"Both":        {zone: []dns.RRSet{set("", www), mark("www", old), mark("a-www", old)}, after: []string{"a-www" + guard}},
		"StaleMarker": {zone: []dns.RRSet{mark("a-www", old)}, after: []string{"a-www" + guard}},
		"Prefix":      {registry: externaldns.Registry{Prefix: "P-"}, zone: []dns.RRSet{set("", www), mark("p-www", old)}, after: []string{"p-a-www" + guard}},
		"Suffix":      {registry: externaldns.Registry{Suffix: "-s"}, zone: []dns.RRSet{set("", www), mark("a-www-s", old)}, after: []string{"a-www-s" + guard}},
		"Template": {
			registry: externaldns.Registry{Prefix: "%{record_type}-p."}, zone: []dns.RRSet{set("", www), mark("a-p.www", old)}, after: []string{"a-p.www" + guard},
		},
		"OtherTTL":     {zone: []dns.RRSet{with(set("", www), func(s *dns.RRSet) { s.TTL = 0 }), mark("a-www", old)}, after: []string{"a-www" + guard}},
		"OtherValues":  {zone: []dns.RRSet{set("", "www A 192.0.2.9"), mark("a-www", old)}, conflict: true},
		"AdoptAlways":  {zone: []dns.RRSet{set("", "www A 192.0.2.9"), mark("a-www", old)}, adopt: ownership.Always, after: []string{"a-www" + guard}},
		"OtherOwner":   {zone: []dns.RRSet{set("", www), mark("a-www", old+"er"), mark("www", old)}, adopt: ownership.Always, conflict: true},
		"UnknownAffix": {zone: []dns.RRSet{set("", www), mark("p-a-www", old)}, adopt: ownership.Always, conflict: true},
		"NoMarker":     {zone: []dns.RRSet{set("", www), mark("a-shop", old)}, conflict: true},
		"MarkerItself": {zone: []dns.RRSet{set("", www), mark("www", old)}, want: "www TXT hello", adopt: ownership.Always, conflict: true},
		"OthersRestOnTheOldMarker": {
			zone:  []dns.RRSet{set("", www), set("", "www MX 10 mail.example.com"), mark("www", old)},
			after: []string{"a-www" + guard, "www.example.com " + old}, left: []string{"www.example.com " + old},
		},
		"ApexBesideSPF": {zone: []dns.RRSet{set("", "@ A 192.0.2.1"), spf}, want: "@ A 192.0.2.1",
			after: []string{"example.com v=spf1 -all"}, left: []string{"example.com v=spf1 -all"}},
		"Wildcard": {
			registry: externaldns.Registry{Wildcard: "any"}, zone: []dns.RRSet{set("", "* A 192.0.2.1"), mark("a-any", old)}, want: "* A 192.0.2.1",
			after: []string{"a-any.example.com heritage=external-dns,external-dns/owner=frontage:us,external-dns/resource=frontage/A/*.example.com"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.want == "" {
				c.want = www
			}
			z, cl := dns.NewSnapshot(zone, c.zone), desire(set(me, c.want))
			cl.Registry, cl.Registry.OwnerIDs, cl.Owner.Adopt = c.registry, []string{"old"}, c.adopt
			for pass := range 2 {
				changes, err := cl.Steps(z)
				if errors.Is(err, fault.Conflict) != c.conflict || pass == 1 && len(changes) > 0 {
					t.Fatalf("pass %d gives %v, %v", pass, changes, err)
				}
				// Each step is planned anew, as after a crash.
				for ; len(changes) > 0; changes, err = cl.Steps(z) {
					z.Apply(changes[0])
				}
				if err != nil {
					return
				}
			}
			if _, held := cl.Held(z); !held || len(cl.unguard(z, dns.Change{})) > 0 {
				t.Error("the set is not held, or its guard would go")
			}
			if diff := cmp.Diff(c.after, texts(z)); diff != "" {
				t.Errorf("after the takeover: -want, +got:\n%s", diff)
			}
			cl.Registry = externaldns.Registry{}
			released, leaving := z.Clone(), cl
			leaving.Intent, leaving.Releases = Withdraw, true
			for v := (Name{}).PlanFor(leaving, released); len(v.Changes) > 0; v = (Name{}).PlanFor(leaving, released) {
				released.Apply(v.Changes[0])
			}
			left, _ := released.Find(cl.Set.Name, cl.Set.Type, "")
			if diff := cmp.Diff(c.left, texts(released)); diff != "" || left.Marker != "" || !left.SameAnswers(cl.Set) {
				t.Errorf("a release leaves %+v: -want, +got:\n%s", left, diff)
			}
			leaving.Releases = false
			for v := (Name{}).PlanFor(leaving, z); len(v.Changes) > 0; v = (Name{}).PlanFor(leaving, z) {
				if !v.Exists {
					t.Errorf("with the set gone, nothing leads to this: %s", v.Changes[0])
				}
				z.Apply(v.Changes[0])
			}
			if diff := cmp.Diff(c.left, texts(z)); diff != "" {
				t.Errorf("after the deletion: -want, +got:\n%s", diff)
			}
		})
	}
}

func TestAGuardGoesWithTheLastOwnerOfValues(t *testing.T) {
	for name, releases := range map[string]bool{"Delete": false, "Release": true} {
		t.Run(name, func(t *testing.T) {
			www := set("", "www A 192.0.2.9")
			guard := dns.RRSet{Name: "a-www." + zone, Type: dns.TXT, Values: []dns.Value{{Text: dns.GuardText("eu", www)}}}
			v := vendor{sets: []dns.RRSet{www}}
			for i, who := range []string{"eu/a/one", "eu/a/two"} {
				if err := v.serve(writer(who, fmt.Sprint("www A 192.0.2.", i+1), adopting)); err != nil {
					t.Fatal(err)
				}
			}
			for i, who := range []string{"eu/a/one", "eu/a/two"} {
				leaving := writer(who, "www A", func(d *Desired) { d.Releases = releases })
				first := v.verdict(leaving, dns.ByOwner(zone, append(slices.Clip(v.sets), guard), false)).Changes[0]
				if goes, last := first.Name == guard.Name, i == 1; goes != last {
					t.Errorf("the first change of %s is to %s", who, first)
				}
				if err := v.serve(leaving); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
