package record_test

import (
	"fmt"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
)

const (
	ownName      = `access: [{namespaces: [a, b], hostnames: ["{namespace}.example.com"], recordTypes: [A]}]`
	ownAndBelow  = `access: [{namespaces: [a, b], hostnames: ["{namespace}.example.com", "*.{namespace}.example.com"]}]`
	ownChallenge = "_acme-challenge.a.example.com"
	txtValue     = "type: TXT, ownership: Values, values: [key]"
)

// challenge creates a Record of the namespace a that is marked as the challenge for a certificate's name.
func challenge(r ct.Rig, name, subject, at, set string) *dnsv1.Record {
	r.Helper()
	o := &dnsv1.Record{}
	r.Create(o, `metadata: {namespace: a, name: %s, labels: {%s: uid}, annotations: {%s: %q}},
		spec: {managementPolicies: ["*"], providerConfigRef: {kind: %s, name: default}, forProvider: {name: %s, %s}}`,
		name, dnsv1.LabelChallenge, dnsv1.AnnotationChallengeFor, subject, configv1.ClusterProviderConfigKind, at, set)
	return o
}

func TestAccessOfChallenges(t *testing.T) {
	type args struct{ access, subject, at, set string }
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   string
	}{
		"OwnName":      {"The name is enough, without a right to TXT.", args{ownName, "A.example.com.", ownChallenge, txtValue}, "Available"},
		"Wildcard":     {"A wildcard has its parent's challenge.", args{ownAndBelow, "*.a.example.com", ownChallenge, txtValue}, "Available"},
		"NoWildcard":   {"A name does not give its wildcard.", args{ownName, "*.a.example.com", ownChallenge, txtValue}, "Forbidden"},
		"AnothersName": {"The name must be its own.", args{ownAndBelow, "b.example.com", "_acme-challenge.b.example.com", txtValue}, "Forbidden"},
		"Delegated":    {"It has both names.", args{ownAndBelow, "a.example.com", "acme.a.example.com", txtValue}, "Available"},
		"ToAChallenge": {"A target may be the challenge of another of its names.", args{
			`access: [{namespaces: [a], hostnames: [a.example.com, shop.example.net]}]`, "shop.example.net", ownChallenge, txtValue,
		}, "Available"},
		"ToAnothers": {"A CNAME to another's challenge gives nothing.",
			args{ownAndBelow, "a.example.com", "_acme-challenge.b.example.com", txtValue}, "Forbidden"},
		"FromAnothers": {"Having the target is not enough.", args{ownAndBelow, "b.example.com", "acme.a.example.com", txtValue}, "Forbidden"},
		"ForgedTXT":    {"The mark opens TXT at no other name.", args{ownName, "a.example.com", "a.example.com", txtValue}, "Forbidden"},
		"ForgedSet":    {"It does not count for a whole set.", args{ownName, "a.example.com", ownChallenge, "type: TXT, values: [key]"}, "Forbidden"},
		"ForgedType": {"Nor for another type.",
			args{ownName, "a.example.com", ownChallenge, "type: A, ownership: Values, values: [192.0.2.1]"}, "Forbidden"},
		"OtherKinds": {"A rule must admit Records.", args{`access: [{namespaces: [a], kinds: [Zone]}]`, "a.example.com", ownChallenge, txtValue}, "Forbidden"},
		"OnlyMail": {"But not for one who may not say where it leads.", args{
			`access: [{namespaces: [a], hostnames: [a.example.com], recordTypes: [MX, TXT]}]`, "a.example.com", ownChallenge, txtValue,
		}, "Forbidden"},
		"OnlyTXT": {"Unless it could write the challenge itself.", args{
			`access: [{namespaces: [a], hostnames: [a.example.com, "*.a.example.com"], recordTypes: [TXT]}]`, "a.example.com", ownChallenge, txtValue,
		}, "Available"},
		"NoName": {"The mark must be a name.", args{ownAndBelow, "a..example.com", ownChallenge, txtValue}, "InvalidSpec"},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config(tc.args.access)
			ct.Equal(r, tc.reason, tc.want, r.State(challenge(r, "challenge", tc.args.subject, tc.args.at, tc.args.set)))
			ct.Equal(r, "written", tc.want == "Available", len(r.Vendor.Writes()) > 0)
		})
	}
}

// The admission policy guards only the label.
func TestTheAnnotationAloneGivesNothing(t *testing.T) {
	ct.RunDNS(t, "Unlabelled", func(r ct.Rig) {
		r.Config(ownName)
		o := &dnsv1.Record{}
		r.Create(o, `metadata: {namespace: a, name: forged, annotations: {%s: a.example.com}},
			spec: {managementPolicies: ["*"], providerConfigRef: {kind: %s, name: default}, forProvider: {name: %s, %s}}`,
			dnsv1.AnnotationChallengeFor, configv1.ClusterProviderConfigKind, ownChallenge, txtValue)
		ct.Equal(r, "state", "Forbidden", r.State(o))
	})
}

func TestAChallengeBesideValuesMadeByHand(t *testing.T) {
	for name, tc := range map[string]struct{ reason, args, want string }{
		"AtAChallenge": {"It needs no right to adopt, and takes nothing over.", ownChallenge, "Available"},
		"Elsewhere":    {"The mark gives no such right at an ordinary name.", "a.example.com", "Conflict"},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			zones, err := r.Vendor.Zones(r.Context(), []string{"example.com"})
			if err == nil {
				set := &dns.RRSet{Name: tc.args, Type: dns.TXT, TTL: 300, Values: []dns.Value{{Text: `"hand"`}, {Text: `"key"`}}}
				_, err = r.Vendor.Apply(r.Context(), zones[0], []dns.Change{{Name: tc.args, New: set}})
			}
			if err != nil {
				r.Fatal(err)
			}
			before := r.Vendor.Contents()
			r.Config(ownAndBelow)
			c := challenge(r, "challenge", "a.example.com", tc.args, "type: TXT, ownership: Values, values: [key, more]")
			ct.Equal(r, tc.reason, tc.want, r.State(c))
			r.Delete(c)
			r.Wait(time.Minute)
			ct.Equal(r, "afterwards", before, r.Vendor.Contents())
		})
	}
}

func TestChallengesAreWithdrawn(t *testing.T) {
	for name, tc := range map[string]struct{ reason, args string }{
		"Brake":  {"The brake holds none.", "deletionBrake: {minimum: 0, percent: 0}"},
		"Retain": {"A config retains none.", "deletionPolicy: Retain"},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config(ownAndBelow + ", " + tc.args)
			name := challenge(r, "name", "a.example.com", ownChallenge, "type: TXT, ownership: Values, values: [one]")
			wildcard := challenge(r, "wildcard", "*.a.example.com", ownChallenge, "type: TXT, ownership: Values, values: [two]")
			ct.Equal(r, "together", []string{ownChallenge + ` TXT "one","two"`}, r.Vendor.Contents()[1:])
			r.Delete(name)
			ct.Equal(r, "the other stays", []string{ownChallenge + ` TXT "two"`}, r.Vendor.Contents()[1:])
			r.Delete(wildcard)
			ct.Equal(r, tc.reason, 0, len(r.Vendor.Contents()[1:]))
		})
	}
}

func TestTheBrakeCountsNoChallenge(t *testing.T) {
	ct.RunDNS(t, "Count", func(r ct.Rig) {
		r.Config(ownAndBelow + ", deletionBrake: {minimum: 1, percent: 0}")
		var all []client.Object
		for i := range 5 {
			all = append(all, challenge(r, fmt.Sprint("c", i), "a.example.com", ownChallenge, fmt.Sprintf("type: TXT, ownership: Values, values: [key%d]", i)))
		}
		r.Delete(append(all, r.Record("a/www", "name: a.example.com, type: A, values: [192.0.2.1]"))...)
		ct.Equal(r, "an ordinary deletion goes through", 0, len(r.Vendor.Contents()[1:]))
	})
}

func TestAnUninstallWaitsForNoChallenge(t *testing.T) {
	ct.RunDNS(t, "ReadOnly", func(r ct.Rig) {
		config := r.Config(ownName)
		c := challenge(r, "challenge", "a.example.com", ownChallenge, txtValue)
		r.Patch(config, "spec: {deletionPolicy: Retain, mode: ReadOnly}")
		r.Vendor.Writes()
		r.Delete(c)
		ct.Equal(r, "state", "Gone", r.State(c))
		ct.Equal(r, "writes", nil, r.Vendor.Writes())
	})
}
