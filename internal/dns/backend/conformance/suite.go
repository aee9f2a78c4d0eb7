package conformance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// Run runs every case that applies to the target's capabilities.
func Run(t *testing.T, tg Target) {
	t.Helper()
	tg = tg.orRealAccount(t)
	h := newHarness(t, tg)
	caps := h.zone.Capabilities
	h.run("Values", values)
	h.run("Names", names)
	h.run("Edit", edit)
	h.run("TypeChange", typeChange)
	h.run("DeletionSparesSiblings", deletionSparesSiblings)
	h.run("Foreign", foreign)
	h.run("Batch", batch)
	h.run("WritesFromReturnedSets", returnedSets)
	if caps.Route53 {
		h.run("Routing", routing)
		h.run("Alias", alias)
	}
	if _, ok := h.backend.(backend.ZoneManager); ok != caps.ManagesZones {
		t.Errorf("ManagesZones is %t, which the backend belies", caps.ManagesZones)
	}
	if caps.Atomic {
		h.run("FailedBatchChangesNothing", failedBatch)
	}
	if caps.Conditional {
		h.run("StaleChangeIsRefused", staleChange)
	}
	if h.zone.Version != "" {
		h.run("VersionFollowsContent", version)
	}
	h.run("AbsentZone", func(h harness) {
		for _, name := range []string{h.base, "absent-" + h.zone.Name} {
			if _, found := h.find(name); found {
				h.Errorf("Zones returns %s, which is no zone", name)
			}
		}
	})
	if m, ok := h.backend.(backend.ZoneManager); ok && tg.NewZone != "" {
		h.run("ZoneLifecycle", func(h harness) { zoneLifecycle(h, m, tg.NewZone, tg.Networks) })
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
		"txt":         {dns.TXT, []string{"v=spf1 -all", `"quoted"`}},
		"txt-long":    {dns.TXT, []string{strings.Repeat("x", 300), strings.Repeat("é", 200)}},
		"txt-escapes": {dns.TXT, []string{`say "hi"; a\b (c) é`, `"tab\009" "Second"`}},
		"mx":          {dns.MX, []string{"20 Backup.example.net", "10  mail.example.net."}},
		"mx-null":     {dns.MX, []string{"0 ."}},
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
			if caps := h.zone.Capabilities; slices.Contains(caps.Lacks, tc.t) {
				_, err := caps.Fit(h.zone.Name, dns.Want{DefaultTTL: true, Set: dns.Set{Name: h.base, Type: tc.t}})
				if !errors.Is(err, fault.Unsupported) || !strings.Contains(err.Error(), string(tc.t)) {
					h.Errorf("Fit = %v; want the type refused by name", err)
				}
				return
			}
			c := h.claim(label, tc.t, tc.values...)
			h.converge(c)
			h.release(c)
			h.expect(c.Set.Name)
		})
	}
}

func names(h harness) {
	for resource, name := range map[string]string{
		"wildcard":      "*.w." + h.base,
		"longest-label": strings.Repeat("l", 63) + "." + h.base,
		"punycode":      "xn--bcher-kva." + h.base,
		"apex":          h.zone.Name,
	} {
		h.run(resource, func(h harness) {
			before := h.snapshot()
			if _, taken := before.Find(name, dns.TXT, ""); taken {
				name = h.base // The apex of a real zone is not ours to use.
			}
			c := h.claimAt(resource, name, dns.TXT, "hello")
			h.converge(c)
			h.release(c)
			if changed := slices.DeleteFunc(before.Changed(h.snapshot()), func(n string) bool { return n == h.zone.Name }); len(changed) > 0 {
				h.Errorf("something is left at %v", changed)
			}
			if _, held := c.Held(h.snapshot()); held {
				h.Errorf("%s is left", c.Set)
			}
		})
	}
}

func edit(h harness) {
	for _, values := range [][]string{{"one"}, {"two"}, {"two", "three", "four"}, {"four", "five"}} {
		h.converge(h.claim("edit", dns.TXT, values...))
	}
	c := h.claim("edit", dns.TXT, "four", "five")
	c.Set.TTL *= 2
	h.converge(c)
	h.expect(c.Set.Name, c.Set)
}

func typeChange(h harness) {
	for _, c := range []dns.Claim{
		h.claim("type", dns.A, "192.0.2.1", "192.0.2.2"),
		h.claim("type", dns.CNAME, "target.example.net"),
		h.claim("type", dns.TXT, "text"),
		h.claim("type", dns.A, "192.0.2.3"),
	} {
		h.converge(c)
		h.expect(c.Set.Name, c.Set)
	}
}

// returnedSets plans each write on what the last returned, as a zone's writer does.
func returnedSets(h harness) {
	s := h.snapshot()
	var c dns.Claim
	for _, c = range []dns.Claim{
		h.claim("chain", dns.A, "192.0.2.1"), h.claim("chain", dns.A, "192.0.2.1", "192.0.2.2"),
		h.claim("chain", dns.A, "192.0.2.3"), h.claim("chain", dns.CNAME, "target.example.net"),
	} {
		change, err := c.Plan(s)
		if err != nil {
			h.Fatal(err)
		}
		change.New = &h.apply(change)[0]
		s.Apply(change)
	}
	h.apply(c.Release(s))
	h.expect(c.Set.Name)
}

func deletionSparesSiblings(h harness) {
	theirs := h.foreign("sibling", dns.TXT, "theirs")
	below := h.foreign("below.sibling", dns.A, "192.0.2.9")
	other := h.claimAt("other", theirs.Name, dns.AAAA, "2001:db8::1")
	ours := h.claim("sibling", dns.A, "192.0.2.1")
	h.converge(other)
	h.converge(ours)
	h.release(ours)
	h.expect(theirs.Name, theirs, other.Set)
	h.expect(below.Name, below)
}

func foreign(h harness) {
	theirs := h.foreign("foreign", dns.A, "192.0.2.9")
	for _, c := range []dns.Claim{h.claim("foreign", dns.A, "192.0.2.9"), h.claim("foreign", dns.CNAME, "target.example.net")} {
		s := h.snapshot()
		if change, err := c.Plan(s); !errors.Is(err, fault.Conflict) || !c.Release(s).Empty() {
			h.Errorf("Plan for %s = %q, %v; want a Conflict and nothing to release", c.Set, change, err)
		}
	}
	h.expect(theirs.Name, theirs)

	c := h.claim("foreign", dns.A, "192.0.2.9")
	c.Claimant.Adopt = ownership.IfIdentical
	h.converge(c)
	h.expect(theirs.Name, c.Set)
}

// batch writes several names at once, and deletes them with the handles that Apply returned.
func batch(h harness) {
	var changes []dns.Change
	for size := 0; len(changes) == 0 || len(changes) < 30 && size < h.zone.Capabilities.BatchSize; size++ {
		c := h.claim(fmt.Sprint("batch", len(changes)), dns.A, fmt.Sprint("192.0.2.", len(changes)))
		changes = append(changes, dns.Change{Name: c.Set.Name, New: &c.Set})
	}
	stored, listed := h.apply(changes...), h.snapshot()
	var deletions []dns.Change
	for _, s := range stored {
		i := slices.IndexFunc(changes, func(c dns.Change) bool { return c.New.Equal(s) })
		if i < 0 || !slices.ContainsFunc(listed.At(s.Name), s.Equal) {
			h.Errorf("Apply returned %+v, which was not sent or is not listed", s)
		}
		deletions = append(deletions, dns.Change{Name: s.Name, Old: []dns.Set{s}})
	}
	if len(stored) != len(changes) {
		h.Fatalf("Apply returned %d sets for %d changes", len(stored), len(changes))
	}
	h.apply(deletions...)
	h.expect(changes[0].Name)
}

func failedBatch(h harness) {
	theirs := h.foreign("blocked", dns.CNAME, "target.example.net")
	good, bad := h.claim("innocent", dns.A, "192.0.2.1").Set, h.claim("blocked", dns.A, "192.0.2.1").Set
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
		before := h.snapshot().At(c.Name)
		if _, err := h.try(c); !errors.Is(err, fault.Stale) {
			h.Errorf("Apply %q = %v; want Stale", c, err)
		}
		h.expect(c.Name, before...)
	}
	plan := func(c dns.Claim) dns.Change {
		h.Helper()
		change, err := c.Plan(h.snapshot())
		if err != nil {
			h.Fatal(err)
		}
		return change
	}

	create := plan(h.claim("race", dns.A, "192.0.2.1"))
	h.foreign("race", dns.A, "192.0.2.9")
	refused(create)

	h.converge(h.claim("moved", dns.A, "192.0.2.1"))
	update, release := plan(h.claim("moved", dns.A, "192.0.2.2")), h.claim("moved", dns.A, "192.0.2.1").Release(h.snapshot())
	thief := h.claimAt("thief", update.Name, dns.A, "192.0.2.1")
	thief.Claimant.Adopt = ownership.Always
	h.converge(thief)
	refused(update)
	refused(release)
}

func version(h harness) {
	before, _ := h.find(h.zone.Name)
	if idle, _ := h.find(h.zone.Name); idle.Version != before.Version {
		h.Errorf("the version went from %s to %s without a write", before.Version, idle.Version)
	}
	h.foreign("version", dns.A, "192.0.2.1")
	if after, _ := h.find(h.zone.Name); after.Version == before.Version {
		h.Errorf("the version is still %s after a write", before.Version)
	}
}

func zoneLifecycle(h harness, m backend.ZoneManager, name string, networks []backend.Network) {
	ctx, settings := context.Background(), backend.ZoneSettings{Networks: networks}
	if h.zone.Capabilities.ZoneMarker {
		settings.Marker = h.marker("zone")
	}
	create := func() (backend.Zone, error) { return m.CreateZone(ctx, name, settings) }
	created, err := Patiently(h.clock, create)
	if err = errors.Join(err, m.CheckZone(settings)); err != nil {
		h.Fatal(err)
	}
	if _, err := Patiently(h.clock, create); !errors.Is(err, fault.Stale) {
		h.Errorf("creating it again gives %v; want Stale", err)
	}
	var found bool
	if h.zone, found = h.find(name); !found || h.zone.ID != created.ID || created.Name != name || !created.Settings.Equal(settings) || !h.zone.Settings.Equal(settings) {
		h.Fatalf("created %+v, and Zones has %+v; want %+v", created, h.zone, settings)
	}
	if h.zone.Capabilities.ZoneMarker {
		settings.Marker = h.marker("heir")
		updated, err := Patiently(h.clock, func() (backend.Zone, error) { return m.UpdateZone(ctx, h.zone, settings) })
		if h.zone, _ = h.find(name); err != nil || !updated.Settings.Equal(settings) || !h.zone.Settings.Equal(settings) {
			h.Errorf("UpdateZone = %+v, %v, and Zones has %+v; want %+v", updated, err, h.zone, settings)
		}
	} else if h.zone.Created.IsZero() {
		h.Error("a zone that cannot carry a marker must tell when it was created")
	}
	for s := range h.snapshot().Contents() {
		h.Errorf("a new zone holds %s", s)
	}
	h.converge(h.claimAt("first", "www."+name, dns.A, "192.0.2.1"))
	for range 2 {
		if _, err := Patiently(h.clock, func() (struct{}, error) { return struct{}{}, m.DeleteZone(ctx, h.zone) }); err != nil {
			h.Errorf("DeleteZone: %v", err)
		}
	}
	if _, found := h.find(name); found {
		h.Error("the zone is still there")
	}
	if _, err := h.backend.List(ctx, h.zone); err == nil {
		h.Error("a deleted zone can be listed")
	}
}

func wrongCredential(h harness, tg Target) {
	ctx, b := context.Background(), tg.Open(h.T, tg.WrongSecrets)
	s := h.claim("denied", dns.A, "192.0.2.1").Set
	_, zonesErr := b.Zones(ctx, []string{h.zone.Name})
	_, listErr := b.List(ctx, h.zone)
	_, applyErr := b.Apply(ctx, h.zone, []dns.Change{{Name: s.Name, New: &s}})
	for call, err := range map[string]error{"Zones": zonesErr, "List": listErr, "Apply": applyErr} {
		if fault.ClassOf(err) != fault.Unauthorized {
			h.Errorf("%s = %v (%s); want Unauthorized", call, err, fault.ClassOf(err))
		} else if strings.Contains(err.Error(), tg.WrongSecrets[len(tg.WrongSecrets)-1]) {
			h.Errorf("%s shows the secret: %v", call, err)
		}
	}
	h.expect(s.Name)
}
