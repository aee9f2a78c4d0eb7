package e2e

import (
	"strings"
	"testing"

	"github.com/frontage-io/frontage/internal/dns"
)

const spf = "v=spf1 include:mail.example.net -all"

// txtAt returns the lines of a TXT set, as a site shows them.
func txtAt(name string, texts ...string) (lines []string) {
	for _, text := range texts {
		lines = append(lines, name+` TXT "`+text+`"`)
	}
	return lines
}

func TestTeamsShareASet(t *testing.T) {
	onEachSite(t, configs, func(s *site) {
		mail, web, apex := s.team, newTeam(s.T), s.zone.Name
		const spec = "name: %s, type: TXT, ownership: Values, values: [%s]"
		s.putByHand(apex, dns.TXT, `"by hand"`)
		stopHand := s.keepAnswering(apex, "TXT", `"by hand"`)

		policy := mail.record("policy", s.ns, spec, apex, "'"+spf+"', common")
		s.lookAgain(policy)
		s.await(policy, "Ready=False/Conflict", "adopt")
		s.edit(policy, "adopt: IfIdentical")
		s.ready(policy)
		stopMail := s.keepAnswering(apex, "TXT", `"`+spf+`"`)
		stopCommon := s.keepAnswering(apex, "TXT", `"common"`)
		proof := web.record("proof", s.ns, spec+", adopt: IfIdentical", apex, "proof=1, common")
		s.ready(proof)
		s.equal("the values in a status", []string{`"common"`, `"proof=1"`}, s.observed(proof).Values)

		s.edit(proof, "values: [proof=2, common]")
		s.ready(proof)
		second := mail.record("second", s.ns, spec+", adopt: IfIdentical", apex, "'v=spf1 mx -all'")
		s.await(second, "Ready=False/Conflict", spf, "policy")
		whole := web.record("whole", s.ns, "name: %s, type: TXT, values: [all], adopt: Always", apex)
		s.await(whole, "Ready=False/Conflict")
		s.delete(second, whole)
		all := txtAt("@", "by hand", spf, "common", "proof=2")
		s.has(all...)

		s.takeOut(apex, `"proof=2"`)
		s.lookAgain(proof)
		s.has(all...)

		stopMail()
		s.delete(policy)
		s.has(txtAt("@", "by hand", "common", "proof=2")...)
		stopCommon()
		s.delete(proof)
		s.has(txtAt("@", "by hand")...)
		s.equal("the marker of what was made by hand", "", string(s.sets()[0].Marker))
		stopHand()
		s.removeByHand(apex)
	})
}

func TestFromSetToValuesAndBack(t *testing.T) {
	onEachSite(t, configs, func(s *site) {
		name := s.name("api")
		first := s.record("first", s.ns, "name: %s, type: A, values: [192.0.2.1]", name)
		s.ready(first)
		stop := s.keepAnswering(name, "A", "192.0.2.1")
		marker := s.sets()[0].Marker
		second := newTeam(s.T).apply("DNSRecord", "second", "name: %s, type: A, values: [192.0.2.2], ownership: Values", name)
		s.await(second, "Configured=False/Conflict", "ownership: Values")

		s.edit(first, "ownership: Values")
		s.ready(first, second)
		s.has("api A 192.0.2.1", "api A 192.0.2.2")

		// It cannot have the whole set while another has values in it.
		s.edit(first, "ownership: Set")
		s.await(first, "Ready=False/Conflict")
		s.has("api A 192.0.2.1", "api A 192.0.2.2")
		s.delete(second)
		s.ready(first)
		s.has("api A 192.0.2.1")
		s.equal("the marker", marker, s.sets()[0].Marker)
		stop()
		s.delete(first)
	})
}

func TestASharedCNAMEIsRefusedAtApply(t *testing.T) {
	t.Parallel()
	tm := newTeam(t)
	const set = "name: www.example.org, type: CNAME, values: [lb.example.net], ownership: Values"
	for kind, spec := range map[string]string{"Record": "forProvider: {" + set + "}", "DNSRecord": set, "DNSRecordClaim": set} {
		_, notes, code := tm.pipe(tm.stream(tm.object(kind, "www", "%s", spec)), "kubectl", "apply", "-f", "-")
		if code == 0 || !strings.Contains(notes, "cannot be shared") {
			t.Errorf("kubectl apply of a %s: exit code %d, %q; want a refusal that says that a CNAME cannot be shared", kind, code, notes)
		}
	}
}

// With Retain, deleting and applying again is what a rebuilt cluster does.
func TestValuesAndGroupsAreFoundAgain(t *testing.T) {
	tm, web := newTeam(t), newTeam(t)
	var sites []*site
	for _, backend := range configs {
		sites = append(sites, newTeam(t).planSite(backend))
	}
	for _, s := range sites {
		s.open()
		s.putByHand(s.zone.Name, dns.TXT, `"by hand"`)
	}
	git := func() (all []*object) {
		const spec = "name: %s, type: TXT, ownership: Values, adopt: IfIdentical, ttl: %d, values: [common, %s]"
		for _, s := range sites {
			all = append(all,
				s.record("mail", s.ns, spec, s.zone.Name, 3600, "mail"),
				web.record(s.ns, s.ns, spec, s.zone.Name, 7200, "web"),
				s.group("company", "records: [{name: '@', type: TXT, ownership: Values, adopt: IfIdentical, values: [group]}], zoneFile: %q", "www 3600 A 192.0.2.1"))
		}
		tm.ready(all...)
		return all
	}
	writes := func() map[string]int {
		all := tm.vendorWrites()
		for _, s := range sites {
			if s.requests != nil {
				all[s.vendor] = s.requests().Writes
			}
		}
		return all
	}
	setPolicy := func(policy string) {
		for _, s := range sites {
			s.patch(s.config, "spec: {deletionPolicy: %s}", policy)
		}
		for _, s := range sites {
			s.await(s.config, "Healthy=True")
		}
	}
	all := git()
	before := writes()

	setPolicy("Retain")
	tm.restartProvider(2 * len(sites))
	tm.ready(all...)
	tm.delete(all...)
	all = git()
	tm.equal("vendor writes", before, writes())
	for _, s := range sites {
		s.has(append(txtAt("@", "by hand", "common", "mail", "web", "group"), "www A 192.0.2.1")...)
	}

	setPolicy("Delete")
	tm.delete(all...)
	for _, s := range sites {
		s.has(txtAt("@", "by hand")...)
		s.removeByHand(s.zone.Name)
	}
	tm.closeSites(sites...)
}
