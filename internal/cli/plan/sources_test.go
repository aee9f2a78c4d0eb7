package plan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

const (
	ingresses = "sources: [{kind: Ingress}]"
	token     = "cloudflare: {apiTokenSecretRef: {namespace: a, name: b, key: c}, accountID: 0123456789abcdef0123456789abcdef}"
)

// ingress returns one of the namespace team, whose hosts are labels of example.com.
func ingress(metadata, address string, labels ...string) string {
	var rules, status string
	for _, label := range labels {
		rules += "{host: " + label + ".example.com}, "
	}
	if address != "" {
		status = "ingress: [{ip: '" + address + "'}]"
	}
	return fmt.Sprintf("{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: %s}, spec: {rules: [%s]}, status: {loadBalancer: {%s}}}\n---\n",
		metadata, rules, status)
}

// publishedFor returns the sets that the default config has written for an object.
func publishedFor(kind, name string, labels ...string) (sets []dns.RRSet) {
	marker := ownership.Mark("test/"+ownership.SourceOf(ownership.Ref(providerconfig.DefaultRef)), ownership.HolderOf(kind, "team", name))
	for _, label := range labels {
		sets = append(sets, dns.RRSet{Name: label + ".example.com", Type: dns.A, TTL: 300, Values: []dns.Value{{Text: "192.0.2.1"}}, Marker: marker})
	}
	return sets
}

func configOf(name, spec string) string {
	if !strings.Contains(spec, "access:") {
		spec += ", access: [{namespaces: [team]}]"
	}
	if !strings.Contains(spec, "SecretRef:") && !strings.Contains(spec, "tsig:") {
		spec += ", " + token
	}
	return object("ClusterProviderConfig", name, "ownerID: test, zones: [{name: example.com}], "+spec)
}

func TestSources(t *testing.T) {
	const one, two = "192.0.2.1", "192.0.2.2"
	annotated := func(key, value string) string {
		return ", annotations: {external-dns.kubernetes.io/" + key + ": '" + value + "'}"
	}
	web, www := ingress("web", one, "www"), publishedFor("Ingress", "web", "www")
	live := func(s scene) scene {
		s.config, s.cluster, s.sets = ingresses+", "+s.config, web+s.cluster, append(s.sets, www...)
		return s
	}
	theirs := []dns.RRSet{
		{Name: "www.example.com", Type: dns.A, TTL: 300, Values: []dns.Value{{Text: one}}},
		{Name: "a-www.example.com", Type: dns.TXT, TTL: 300, Values: []dns.Value{
			{Text: `"heritage=external-dns,external-dns/owner=old,external-dns/resource=ingress/team/web"`},
		}},
	}
	gateway := func(annotations string) string {
		return "{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge" + annotations + "}, " +
			"spec: {gatewayClassName: c, listeners: [{name: l, protocol: HTTP}]}}\n---\n"
	}
	const route = "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: r}, " +
		"spec: {hostnames: [www.example.com], parentRefs: [{name: edge}]}"
	const accepted, end = ", status: {parents: [{parentRef: {name: edge}, conditions: [{type: Accepted, status: 'True'}]}]}", "}\n---\n"
	routed := func(files string) scene {
		return scene{
			config: "sources: [{kind: HTTPRoute}]", cluster: gateway(annotated("target", one)) + route + accepted + end, files: files,
			sets: publishedFor("HTTPRoute", "r", "www"),
		}
	}
	for name, tc := range map[string]struct {
		reason string
		args   scene
		// want has each entry's object, label and action.
		want string
	}{
		"NewConfig":    {"It meets the cluster's objects.", scene{cluster: web, files: configOf("new", ingresses)}, "web/www=create"},
		"GainsSources": {"So does one that is edited.", scene{cluster: web, files: configOf("default", ingresses)}, "web/www=create"},
		"ReadOnly":     {"Its changes wait.", scene{cluster: web, files: configOf("new", ingresses+", mode: ReadOnly")}, "web/www=create/ReadOnly"},
		"NoSources":    {"Such a config is skipped.", scene{cluster: web, files: configOf("new", "mode: ReadOnly")}, ""},
		"Takeover": {
			"External-dns lets go.", scene{cluster: web, sets: theirs, files: configOf("new", ingresses+", adoptFrom: {txtOwnerIDs: [old]}")}, "web/www=adopt",
		},
		"NotListed": {"Another instance's stay.", scene{cluster: web, sets: theirs, files: configOf("new", ingresses)}, "web/www=conflict/Conflict"},
		"Access": {
			"The file's rules count.", scene{cluster: web, files: configOf("new", ingresses+", access: [{namespaces: [x]}]")}, "web/www=refuse/Forbidden",
		},
		"Narrowed": {"What it no longer selects goes.", live(scene{files: configOf("default", "sources: [{kind: Ingress, className: a}]")}), "web/www=delete"},
		"BadSelector": {
			"It deletes nothing.", live(scene{files: configOf("default", "sources: [{kind: Ingress, labelSelector: {matchLabels: {'a b': c}}}]")}),
			"default/=refuse/InvalidSpec",
		},
		"TwoConfigs": {"Only one can have it.", live(scene{files: configOf("new", ingresses)}), "web/www=conflict/Conflict"},
		"WithRecord": {
			"A Record may use the new config.",
			scene{files: configOf("new", ingresses) + through("ClusterProviderConfig/new", "a", "name: a.example.com, type: A, values: [192.0.2.1]")}, "a/a=create",
		},
		"Swept":      {"Nothing wants it.", live(scene{asked: true, sets: publishedFor("Ingress", "gone", "old")}), "default/old=delete web/www=none"},
		"Retained":   {"It stays.", live(scene{asked: true, config: "deletionPolicy: Retain", sets: publishedFor("Ingress", "gone", "old")}), "web/www=none"},
		"NotAsked":   {"Other objects are left out.", live(scene{cluster: ingress("b", one, "b"), files: ingress("web", "", "www")}), "web/www=none"},
		"NewHost":    {"It has the live status.", live(scene{files: ingress("web", "", "new")}), "web/www=delete web/new=create"},
		"OwnStatus":  {"The file's wins.", live(scene{files: ingress("web", two, "www")}), "web/www=change"},
		"NewType":    {"One write does it.", live(scene{files: ingress("web"+annotated("target", "lb.example.net"), "", "www")}), "web/www=change"},
		"IPv6":       {"The old set goes after the new one.", live(scene{files: ingress("web", "2001:db8::1", "www")}), "web/www=create web/www=delete"},
		"NoAddress":  {"A new one waits.", live(scene{files: ingress("b", "", "b")}), "b/b=create/Waiting"},
		"Merged":     {"It joins the set.", live(scene{files: ingress("b", two, "www")}), "b/www=change"},
		"Both":       {"The set is shown once.", live(scene{files: web + ingress("b", two, "www")}), "web/www=change"},
		"Younger":    {"The older keeps the name.", live(scene{files: ingress("b"+annotated("target", "lb.example.net"), "", "www")}), "b/www=conflict/Conflict"},
		"BadTTL":     {"It keeps what it has.", live(scene{files: ingress("web"+annotated("ttl", "soon"), "", "www")}), "web/www=refuse/InvalidSpec"},
		"UnknownKey": {"That is only a note.", live(scene{files: ingress("web"+annotated("access", "public"), "", "www")}), "web/www=none web/=none"},
		"Private":    {"It is refused.", live(scene{files: ingress("b", "10.0.0.1", "b")}), "b/b=refuse/Forbidden"},
		"OtherZone":  {"It is left.", live(scene{files: strings.Replace(ingress("b", one, "b"), ".com", ".net", 1)}), "b/=none"},
		"NoKind":     {"No config lists Ingresses.", scene{files: web}, ""},
		"RecordWaits": {
			"It adopts nothing of a live Ingress.",
			live(scene{files: plain("a", "name: www.example.com, type: A, values: [192.0.2.1], adopt: Always")}), "a/www=conflict/Conflict",
		},
		"ToRecord":  {"The Ingress lets go first.", live(scene{files: ingress("web", "") + host("www", "")}), "www/www=create web/www=delete"},
		"Pruned":    {"Its set goes.", live(scene{prune: true}), "web/www=delete"},
		"NotPruned": {"It is in the files.", live(scene{prune: true, files: web}), "web/www=none"},
		"FromRecord": {
			"The Ingress that waits gets the name.", scene{config: ingresses, prune: true, selector: "a", cluster: web + host("www", ", labels: {a: b}")},
			"www/www=delete web/www=create",
		},
		"LostAnnotation": {
			"Its name goes.",
			scene{config: ingresses, cluster: ingress("web"+annotated("hostname", "www.example.com"), one), sets: www, files: ingress("web", "")}, "web/www=delete",
		},
		"Route":    {"It has the live status.", routed(strings.Replace(route, "www", "new", 1) + end), "r/www=delete r/new=create"},
		"Gateway":  {"Its routes follow it.", routed(gateway(annotated("target", two))), "r/www=change"},
		"NewRoute": {"No Gateway has accepted it.", routed(strings.Replace(route, "name: r", "name: s", 1) + end), "s/=none"},
	} {
		t.Run(name, func(t *testing.T) {
			result := tc.args.plan(t)
			var got []string
			for _, r := range result.Resources {
				got = append(got, strings.TrimSuffix(fmt.Sprintf("%s/%s=%s/%s", r.Name, strings.TrimSuffix(r.FQDN, ".example.com"), r.Action, r.Reason), "/"))
			}
			if diff := cmp.Diff(tc.want, strings.Join(got, " ")); diff != "" {
				t.Errorf("%s\n-want +got:\n%s%s", tc.reason, diff, result.diff())
			}
		})
	}
}

func TestSourcesThatCannotBePlanned(t *testing.T) {
	const server = "rfc2136: {server: dns.example.net, tsig: {keyName: k, secretRef: {namespace: team, name: s, key: k}}}"
	elsewhere := strings.Replace(token, "{api", "{endpoint: 'https://dns.example.net', api", 1)
	for name, tc := range map[string]struct {
		reason string
		args   scene
		want   fault.Class
	}{
		"NoSources":     {"--config has nothing to show.", scene{asked: true}, fault.InvalidSpec},
		"Schema":        {"The API server would refuse it.", scene{files: configOf("new", "sources: [{kind: Pod}]")}, fault.InvalidSpec},
		"Endpoint":      {"A file sends no Secret to a new address.", scene{files: configOf("new", ingresses+", "+elsewhere)}, fault.Forbidden},
		"Server":        {"Nor a signed request.", scene{files: configOf("new", ingresses+", "+server)}, fault.Forbidden},
		"KnownEndpoint": {"The cluster's configs call it too.", scene{config: elsewhere, files: configOf("new", ingresses+", "+elsewhere)}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := tc.args.try(t); fault.ClassOf(err) != tc.want {
				t.Errorf("%s\nwant %q, got %v", tc.reason, tc.want, err)
			}
		})
	}
}

func TestDiffOfASweep(t *testing.T) {
	const want = `delete ClusterProviderConfig default: old.example.com A through ClusterProviderConfig/default (not in the files)
  - old.example.com 300 A 192.0.2.1
  ! the deletion brake would hold this
  note: no object wants this set any more, so it is swept

create Ingress team/web: www.example.com A through ClusterProviderConfig/default (not in the files)
  + www.example.com 300 A 192.0.2.1

The deletion brake would trip in example.com: 1 of 1 sets go, which is more than 0 and more than 30%. ` +
		`1 would go on answering until: frontage approve --config ClusterProviderConfig/default --zone example.com

Plan: 1 to create, 1 to delete.
`
	s := scene{asked: true, config: ingresses + ", deletionBrake: {minimum: 0}", cluster: ingress("web", "192.0.2.1", "www")}
	s.sets = publishedFor("Ingress", "gone", "old")
	if diff := cmp.Diff(want, s.plan(t).diff()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestCheckOfObjects(t *testing.T) {
	type want struct{ Checked, Mistakes, Warnings int }
	for name, tc := range map[string]struct {
		reason, args string
		want         want
	}{
		"Plain":   {"It has no address yet.", ingress("web", "", "www"), want{Checked: 1}},
		"BadTTL":  {"One warning covers all its names.", ingress("web, annotations: {external-dns.kubernetes.io/ttl: soon}", "", "a", "b"), want{1, 0, 1}},
		"BadType": {"It is not ours to refuse.", "{apiVersion: networking.k8s.io/v1, kind: Ingress, spec: 1}", want{1, 0, 1}},
		"Service": {"It asks for no name.", "{apiVersion: v1, kind: Service, metadata: {name: a}}", want{}},
		"Route": {
			"Its Gateway is elsewhere.", "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: a}, spec: {parentRefs: [{name: b}]}}",
			want{Checked: 1},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := must(check(t.Context(), []file{{"a.yaml", []byte(tc.args)}}, ""))
			if diff := cmp.Diff(tc.want, want{r.Checked, len(r.Mistakes), len(r.Warnings)}); diff != "" {
				t.Errorf("%s\n-want +got:\n%s%s", tc.reason, diff, r)
			}
		})
	}
}
