package conformance

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// Run runs every case that applies to the target's capabilities.
func Run(t *testing.T, tg Target) {
	t.Helper()
	tg = tg.orRealAccount(t)
	h := newHarness(t, tg)
	caps := h.Zone.Capabilities
	h.run("Values", values)
	h.run("RareValues", func(h harness) { rareValues(h, tg.Rejects) })
	h.run("Names", names)
	if caps.Holds(dns.DS) {
		h.run("SignedDelegation", signedDelegation)
	}
	if caps.Holds(dns.DNAME) {
		h.run("DNAME", dname)
	}
	h.run("Edit", edit)
	h.run("TypeChange", typeChange)
	h.run("CNAME", cname)
	h.run("LetterCase", letterCase)
	h.run("DeletionSparesSiblings", deletionSparesSiblings)
	h.run("Foreign", foreign)
	h.run("Shares", shares)
	h.run("SetAndValues", modes)
	h.run("Release", released)
	h.run("OwnNS", ownNS)
	h.run("Batch", batch)
	h.run("WritesFromReturnedSets", returnedSets)
	h.run("ALIAS", portableAlias)
	if caps.Route53 {
		h.run("Routing", routing)
		h.run("Places", places)
		h.run("Alias", alias)
	}
	if _, ok := h.Backend.(backend.ZoneManager); ok != caps.ManagesZones {
		t.Errorf("ManagesZones is %t, which the backend belies", caps.ManagesZones)
	}
	if caps.Atomic {
		h.run("FailedBatchChangesNothing", failedBatch)
	}
	if caps.Conditional {
		h.run("StaleChangeIsRefused", staleChange)
	}
	if h.Zone.Version != "" {
		h.run("VersionFollowsContent", version)
	}
	if _, listed := h.Snapshot().Find(h.Zone.Name, dns.SOA, ""); listed || !tg.ZonesBySOA {
		h.run("AbsentZone", absentZone)
	}
	if m, ok := h.Backend.(backend.ZoneManager); ok && tg.NewZone != "" {
		h.run("ZoneLifecycle", func(h harness) { zoneLifecycle(h, m, tg) })
	}
	if tg.WrongSecrets != nil {
		h.run("WrongCredential", func(h harness) { wrongCredential(h, tg) })
	}
}

// values writes each type, spelled as people would.
func values(h harness) {
	sha256 := strings.Repeat("AB", 32)
	for label, tc := range map[string]struct {
		t      dns.Type
		values []string
	}{
		"a":           {dns.A, []string{"192.0.2.2", " 192.0.2.1"}},
		"aaaa":        {dns.AAAA, []string{"2001:DB8:0:0:0:0:0:1", "2001:db8::a:0"}},
		"cname":       {dns.CNAME, []string{"LB.Example.net."}},
		"cname-idn":   {dns.CNAME, []string{"bücher.example.net"}},
		"cname-label": {dns.CNAME, []string{"localhost."}},
		"txt":         {dns.TXT, []string{"v=spf1 -all", `"quoted"`}},
		"txt-long":    {dns.TXT, []string{strings.Repeat("x", 300), strings.Repeat("é", 200)}},
		"txt-escapes": {dns.TXT, []string{`say "hi"; a\b (c) é`, `"tab\009" "Second"`}},
		"mx":          {dns.MX, []string{"20 Backup.example.net", "10  mail.example.net."}},
		"mx-null":     {dns.MX, []string{"0 ."}},
		"mx-label":    {dns.MX, []string{"0 localhost."}},
		"_sip._tcp":   {dns.SRV, []string{"0 0 5060 SIP.example.net", "10 5 5061 sip2.example.net."}},
		"caa":         {dns.CAA, []string{"0 ISSUE letsencrypt.org", `128 iodef "mailto:a@example.net"`, `0 issuewild ";"`}},
		"ns":          {dns.NS, []string{"NS1.example.net", "ns2.example.net."}},
		"ptr":         {dns.PTR, []string{"Host.example.net"}},
		"https":       {dns.HTTPS, []string{`1 . ipv4hint=192.0.2.1 ALPN="h3,h2"`}},
		"https-alias": {dns.HTTPS, []string{"0 Pool.example.net"}},
		"_8443._svcb": {dns.SVCB, []string{"2 svc.example.net port=8443 no-default-alpn alpn=h2"}},
		"_443._tcp":   {dns.TLSA, []string{"3 1 1 " + sha256}},
		"sshfp":       {dns.SSHFP, []string{"4 2 " + sha256}},
	} {
		h.run(label, func(h harness) {
			if h.refuses(tc.t) {
				return
			}
			d := h.desire(label, tc.t, tc.values...)
			h.converge(d)
			h.remove(d)
			h.expect(d.Set.Name)
		})
	}
}

func names(h harness) {
	for resource, name := range map[string]string{
		"wildcard":      "*.w." + h.base,
		"longest-label": strings.Repeat("l", 63) + "." + h.base,
		"punycode":      "xn--bcher-kva." + h.base,
		"apex":          h.Zone.Name,
	} {
		h.run(resource, func(h harness) {
			before := h.Snapshot()
			if _, taken := before.Find(name, dns.TXT, ""); taken {
				name = h.base // The apex of a real zone is not ours to use.
			}
			d := h.desireAt(resource, name, dns.TXT, "hello")
			h.converge(d)
			h.remove(d)
			if changed := slices.DeleteFunc(before.Changed(h.Snapshot()), func(n string) bool { return n == h.Zone.Name }); len(changed) > 0 {
				h.Errorf("something is left at %v", changed)
			}
			if _, held := d.Held(h.Snapshot()); held {
				h.Errorf("%s is left", d.Set)
			}
		})
	}
}

func edit(h harness) {
	for _, values := range [][]string{{"one"}, {"two"}, {"two", "three", "four"}, {"four", "five"}} {
		h.converge(h.desire("edit", dns.TXT, values...))
	}
	d := h.desire("edit", dns.TXT, "four", "five")
	d.Set.TTL *= 2
	h.converge(d)
	h.expect(d.Set.Name, d.Set)
}

func typeChange(h harness) {
	for _, d := range []plan.Desired{
		h.desire("type", dns.A, "192.0.2.1", "192.0.2.2"),
		h.desire("type", dns.CNAME, "target.example.net"),
		h.desire("type", dns.TXT, "text"),
		h.desire("type", dns.A, "192.0.2.3"),
	} {
		h.converge(d)
		h.expect(d.Set.Name, d.Set)
	}
}

// cname makes each kind of change to and from a CNAME, which a server may skip where a name holds anything.
func cname(h harness) {
	d := h.desire("alias-of", dns.CNAME, "one.example.net")
	h.converge(d)
	d = h.desire("alias-of", dns.CNAME, "two.example.net")
	h.converge(d)
	d.Set.TTL *= 2
	h.converge(d)

	successor := h.desireAt("successor", d.Set.Name, dns.CNAME, "two.example.net")
	successor.Owner.Adopt = ownership.Always
	h.converge(successor)
	h.expect(d.Set.Name, successor.Set)

	// Each takes the name from the one before, as the successor of a deleted Record does.
	for i, next := range []plan.Desired{
		h.desireAt("second", d.Set.Name, dns.A, "192.0.2.1"),
		h.desireAt("third", d.Set.Name, dns.CNAME, "three.example.net"),
		h.desireAt("fourth", d.Set.Name, dns.CNAME, "four.example.net"),
	} {
		s := h.Snapshot()
		change, ok := next.Inherit(s, s.At(d.Set.Name))
		if !ok {
			h.Fatalf("successor %d inherits nothing", i)
		}
		h.apply(change)
		h.expect(d.Set.Name, next.Set)
	}

	theirs := h.foreign("adopted", dns.CNAME, "one.example.net")
	d = h.desire("adopted", dns.CNAME, "one.example.net")
	d.Owner.Adopt = ownership.IfIdentical
	h.converge(d)
	h.remove(d)
	h.expect(theirs.Name)
}

// letterCase has TXT values that differ in nothing else.
func letterCase(h harness) {
	var d plan.Desired
	for _, values := range [][]string{{"token"}, {"Token"}, {"Token", "token"}, {"TOKEN", "Token", "token"}, {"token"}, {"TOKEN", "token"}} {
		d = h.desire("case", dns.TXT, values...)
		h.converge(d)
	}
	h.remove(d)
	h.expect(d.Set.Name)
}

// returnedSets plans each write on what the last returned, as a zone's writer does.
func returnedSets(h harness) {
	s := h.Snapshot()
	var d plan.Desired
	for _, d = range []plan.Desired{
		h.desire("chain", dns.A, "192.0.2.1"), h.desire("chain", dns.A, "192.0.2.1", "192.0.2.2"),
		h.desire("chain", dns.A, "192.0.2.3"), h.desire("chain", dns.CNAME, "target.example.net"),
	} {
		change, err := d.Plan(s)
		h.Must(err)
		change.New = &h.apply(change)[0]
		s.Apply(change)
	}
	h.apply(d.Removal(s))
	h.expect(d.Set.Name)
}

func deletionSparesSiblings(h harness) {
	theirs := h.foreign("sibling", dns.TXT, "theirs")
	below := h.foreign("below.sibling", dns.A, "192.0.2.9")
	other := h.desireAt("other", theirs.Name, dns.AAAA, "2001:db8::1")
	ours := h.desire("sibling", dns.A, "192.0.2.1")
	h.converge(other)
	h.converge(ours)
	h.remove(ours)
	h.expect(theirs.Name, theirs, other.Set)
	h.expect(below.Name, below)
}

func foreign(h harness) {
	theirs := h.foreign("foreign", dns.A, "192.0.2.9")
	h.Occupied(h.desire("foreign", dns.A, "192.0.2.9"), "")
	h.Occupied(h.desire("foreign", dns.CNAME, "target.example.net"), "")
	h.expect(theirs.Name, theirs)

	d := h.desire("foreign", dns.A, "192.0.2.9")
	d.Owner.Adopt = ownership.IfIdentical
	h.converge(d)
	h.expect(theirs.Name, d.Set)
}

// batch writes several names at once, and deletes them with the handles that Apply returned.
func batch(h harness) {
	var changes []dns.Change
	for i := range max(1, min(30, h.Zone.Capabilities.BatchSize)) {
		d := h.desire(fmt.Sprint("batch", i), dns.A, fmt.Sprint("192.0.2.", i))
		changes = append(changes, dns.Change{Name: d.Set.Name, New: &d.Set})
	}
	stored, listed := h.apply(changes...), h.Snapshot()
	var deletions []dns.Change
	for _, s := range stored {
		i := slices.IndexFunc(changes, func(c dns.Change) bool { return c.New.Equal(s) })
		if i < 0 || !slices.ContainsFunc(listed.At(s.Name), s.Equal) {
			h.Errorf("Apply returned %+v, which was not sent or is not listed", s)
		}
		deletions = append(deletions, dns.Change{Name: s.Name, Old: []dns.RRSet{s}})
	}
	if len(stored) != len(changes) {
		h.Fatalf("Apply returned %d sets for %d changes", len(stored), len(changes))
	}
	h.apply(deletions...)
	h.expect(changes[0].Name)
}

func failedBatch(h harness) {
	theirs := h.foreign("blocked", dns.CNAME, "target.example.net")
	good, bad := h.desire("innocent", dns.A, "192.0.2.1").Set, h.desire("blocked", dns.A, "192.0.2.1").Set
	_, err := h.try(dns.Change{Name: good.Name, New: &good}, dns.Change{Name: bad.Name, New: &bad})
	if class := fault.ClassOf(err); class != fault.Stale && class != fault.Rejected {
		h.Errorf("an A beside a CNAME gives %v (%s); want Stale or Rejected", err, class)
	}
	h.expect(good.Name)
	h.expect(theirs.Name, theirs)
}

// staleChange has somebody write between the plan and its application.
func staleChange(h harness) {
	refused := func(c dns.Change) {
		h.Helper()
		before := h.Snapshot().At(c.Name)
		if _, err := h.try(c); !errors.Is(err, fault.Stale) {
			h.Errorf("Apply %q = %v; want Stale", c, err)
		}
		h.expect(c.Name, before...)
	}

	create := h.Plan(h.desire("race", dns.A, "192.0.2.1"))
	h.foreign("race", dns.A, "192.0.2.9")
	refused(create)

	h.converge(h.desire("moved", dns.A, "192.0.2.1"))
	update, release := h.Plan(h.desire("moved", dns.A, "192.0.2.2")), h.desire("moved", dns.A, "192.0.2.1").Removal(h.Snapshot())
	thief := h.desireAt("thief", update.Name, dns.A, "192.0.2.1")
	thief.Owner.Adopt = ownership.Always
	h.converge(thief)
	refused(update)
	refused(release)
}
