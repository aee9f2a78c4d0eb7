package record_test

import (
	"strings"
	"testing"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/journal"
)

func values(list string) string {
	return "name: www.example.com, type: A, ownership: Values, values: [" + list + "]"
}

func TestValues(t *testing.T) {
	const both = "www.example.com A 192.0.2.1,192.0.2.2"
	for name, tc := range map[string]struct {
		reason string
		// args acts on two Records that are Ready, in two namespaces.
		args   func(r ct.Rig, first, second *dnsv1.Record)
		states []string
		want   string
		writes int
	}{
		"Idle": {"Nobody fights.", func(r ct.Rig, _, _ *dnsv1.Record) { r.Wait(3 * ct.Poll) }, []string{"Available", "Available"}, both, 0},
		"Deleted": {"Only its values go.", func(r ct.Rig, first, _ *dnsv1.Record) { r.Delete(first) },
			[]string{"Gone", "Available"}, "www.example.com A 192.0.2.2", 1},
		"Drift": {"Each puts back its own, and what was added stays.", func(r ct.Rig, _, _ *dnsv1.Record) {
			r.Vendor.Put("www.example.com", "192.0.2.9")
			r.Wait(3 * ct.Poll)
		}, []string{"Available", "Available"}, both + ",192.0.2.9", 2},
		"TTL": {"One write changes it for all.", func(r ct.Rig, first, _ *dnsv1.Record) { r.Patch(first, "spec: {forProvider: {ttl: 60}}") },
			[]string{"Available", "Available"}, both, 1},
		"NewType": {"Its new set comes, and then its old values go.", func(r ct.Rig, first, _ *dnsv1.Record) {
			r.Patch(first, "spec: {forProvider: {type: AAAA, values: ['2001:db8::1']}}")
		}, []string{"Available", "Available"}, "www.example.com A 192.0.2.2|www.example.com AAAA 2001:db8::1", 2},
		"WantsAll": {"It waits, and gets the set when the other goes.", func(r ct.Rig, first, second *dnsv1.Record) {
			r.Patch(first, "spec: {forProvider: {ownership: Set}}")
			ct.Equal(r, "meanwhile", "Conflict", r.State(first))
			r.Delete(second)
		}, []string{"Available", "Gone"}, "www.example.com A 192.0.2.1", 1},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config("access: [{namespaces: [a, b]}]")
			first, second := r.Record("a/www", values("192.0.2.1")), r.Record("b/www", values("192.0.2.2"))
			r.Exists(second)
			ct.Equal(r, "the values in its status", []string{"192.0.2.2"}, second.AtProvider.Values)
			r.Vendor.Writes()
			tc.args(r, first, second)
			ct.Equal(r, tc.reason, tc.want, strings.Join(r.Vendor.Contents()[1:], "|"))
			ct.Equal(r, "states", tc.states, []string{r.State(first), r.State(second)})
			ct.Equal(r, "writes", tc.writes, len(r.Vendor.Writes()))
		})
	}
}

func TestARenameKeepsTheValues(t *testing.T) {
	for name, byHand := range map[string]string{"Alone": "", "BesideValuesMadeByHand": ",192.0.2.9"} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config("access: [{namespaces: [a]}], deletionBrake: {minimum: 0, percent: 0}")
			old := r.Record("a/old", values("192.0.2.1"))
			if byHand != "" {
				r.Vendor.Put("www.example.com", byHand[1:])
				r.Wait(2 * ct.Poll)
			}
			next := r.Record("a/new", values("192.0.2.1"))
			r.Delete(old)
			var holds configv1.HeldDeletionList
			r.List(&holds)
			ct.Equal(r, "the new Record", "Available", r.State(next))
			ct.Equal(r, "the zone", []string{"www.example.com A 192.0.2.1" + byHand}, r.Vendor.Contents()[1:])
			ct.Equal(r, "held deletions", 0, len(holds.Items))
		})
	}
}

func TestValuesAreFoundAgain(t *testing.T) {
	ct.RunDNS(t, "Rebuilt", func(r ct.Rig) {
		r.Vendor.Put("www.example.com", "192.0.2.9")
		r.Config(ct.Open + ", deletionPolicy: Retain")
		r.Delete(r.Record("a/www", values("192.0.2.1")+", adopt: IfIdentical"))
		r.Vendor.Writes()
		ct.Equal(r, "without adopt", "Available", r.State(r.Record("a/www", values("192.0.2.1"))))
		ct.Equal(r, "writes", nil, r.Vendor.Writes())
	})
}

func TestASecondPolicyTakesOverWhenTheFirstGoes(t *testing.T) {
	ct.RunDNS(t, "SPF", func(r ct.Rig) {
		const spf = "name: example.com, type: TXT, ownership: Values, values: "
		r.Config(ct.Open)
		r.Record("web/token", spf+"[token=abc]")
		first, second := r.Record("mail/old", spf+"[v=spf1 mx -all]"), r.Record("mail/new", spf+"[v=spf1 -all]")
		ct.Equal(r, "the second", "Conflict", r.State(second))
		ct.Equal(r, "it names the first", true, strings.Contains(second.GetCondition(xpv2.TypeReady).Message, `"v=spf1 mx -all" of the Record old`))
		r.Vendor.Gate(func(changes []dns.Change) error {
			ct.Equal(r, "the values in the one write", []string{`"token=abc"`, `"v=spf1 -all"`}, changes[0].New.Texts())
			return nil
		})
		r.Delete(first)
		ct.Equal(r, "in the end", "Available", r.State(second))
	})
}

func TestTheBrakeAndTheJournalKnowValues(t *testing.T) {
	ct.RunDNS(t, "Held", func(r ct.Rig) {
		config := r.Config(ct.Open + ", deletionBrake: {minimum: 0, percent: 0}")
		leaver := r.Record("a/www", values("192.0.2.1")+", ttl: 60")
		r.Record("b/www", values("192.0.2.2"))
		r.Delete(leaver)
		ct.Equal(r, "held", []string{"www.example.com A 192.0.2.1,192.0.2.2"}, r.Vendor.Contents()[1:])
		r.Patch(config, "spec: {deletionBrake: {approvals: [{zone: example.com, until: '2100-01-01T00:00:00Z'}]}}")
		r.Wait(2 * ct.Poll)
		ct.Equal(r, "approved", []string{"www.example.com A 192.0.2.2"}, r.Vendor.Contents()[1:])

		entries, err := journal.Read(r.Context(), r.Reader())
		if err != nil {
			r.Fatal(err)
		}
		var got []string
		for _, e := range entries {
			c := e.Spec.Changes[0]
			for _, s := range c.Before {
				got = append(got, string(c.Cause)+" -"+strings.Join(s.Values, ","))
			}
			if c.After != nil {
				got = append(got, string(c.Cause)+" +"+strings.Join(c.After.Values, ","))
			}
		}
		ct.Equal(r, "each owner's changes alone", []string{"Spec +192.0.2.1", "Spec +192.0.2.2", "Deletion -192.0.2.1"}, got)
	})
}
