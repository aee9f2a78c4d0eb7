package plan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	cloudflarev1 "github.com/frontage-io/frontage/apis/cloudflare/v1alpha1"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/backend/cloudflare"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// filled is a Cloudflare zone with some sets.
type filled struct {
	backend.Backend
	id   string
	sets []dns.RRSet
}

func (z filled) Zones(context.Context, []string) ([]backend.Zone, error) {
	return []backend.Zone{{ID: z.id, Name: "example.com", Capabilities: cloudflare.Driver().Variants[0].Capabilities}}, nil
}

func (z filled) List(context.Context, backend.Zone) ([]dns.RRSet, error) { return z.sets, nil }

// A scene is a cluster whose zone has a set for each Record and the sets of each group, and files to plan against it.
type scene struct {
	config, cluster, files string
	// held names a set of a Record that is gone, whose deletion is held.
	held     string
	prune    bool
	selector string
	// sets, if any, are in the zone in place of those of the Records.
	sets []dns.RRSet
	// noGroups, if set, is the answer to a listing of RecordGroups.
	noGroups error
	// asked is whether the config is named with --config.
	asked bool
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func host(name, metadata string) string {
	return object("Record", name+metadata, "managementPolicies: ['*'], forProvider: {name: "+name+".example.com, type: A, values: [192.0.2.1]}")
}

func hosts(n int, metadata string) (text string) {
	for i := range n {
		text += host(fmt.Sprint("h", i), metadata)
	}
	return text
}

func (s scene) plan(t testing.TB) Result {
	t.Helper()
	return must(s.try(t))
}

func (s scene) try(t testing.TB) (Result, error) {
	t.Helper()
	scheme, vendor, p := runtime.NewScheme(), filled{id: "1", sets: slices.Clone(s.sets)}, &progress{streams: cli.Streams{Err: io.Discard}}
	must(0, errors.Join(configv1.AddToScheme(scheme), dnsv1.AddToScheme(scheme), cloudflarev1.AddToScheme(scheme)))
	set := func(name, namespace, holder string) dns.RRSet {
		marker := ownership.Mark("test", ownership.HolderOf("Record", namespace, holder))
		return dns.RRSet{Name: name + ".example.com", Type: dns.A, TTL: 300, Values: []dns.Value{{Text: "192.0.2.1"}}, Marker: marker}
	}
	var objects []client.Object
	const access = "access: [{namespaces: ['*'], recordTypes: ['*'], adopt: true}], "
	config := object("ClusterProviderConfig", "default", "ownerID: test, zones: [{name: example.com}], "+access+s.config)
	for _, m := range must(parse([]file{{"cluster", []byte(config + s.cluster)}})) {
		if m.GetKind() != configv1.ClusterProviderConfigKind && m.GetNamespace() == "" {
			m.SetNamespace("team")
		}
		if m.GroupVersionKind() == recordKind && s.sets == nil {
			vendor.sets = append(vendor.sets, set(m.GetName(), m.GetNamespace(), m.GetName()))
		}
		if m.GroupVersionKind() == groupKind {
			vendor.sets = append(vendor.sets, setsOf(must(convert[dnsv1.RecordGroup](m.Unstructured)))...)
		}
		objects = append(objects, m.Unstructured)
	}
	if s.held != "" {
		vendor.sets = append(vendor.sets, set(s.held, "team", "gone"))
	}
	kube := fake.NewClientBuilder().WithScheme(scheme).WithObjects(objects...).WithInterceptorFuncs(interceptor.Funcs{
		List: func(ctx context.Context, c client.WithWatch, l client.ObjectList, options ...client.ListOption) error {
			if s.noGroups != nil && l.GetObjectKind().GroupVersionKind().Kind == "RecordGroupList" {
				return s.noGroups
			}
			return c.List(ctx, l, options...)
		},
	}).Build()
	pool := providerconfig.NewPool(providerconfig.Options{
		Configs: kube, Zones: zonesync.NewManager(t.Context(), zonesync.Options{Poll: time.Minute}),
		Drivers: []driver.Driver{{Settings: func(v configv1.Vendors) *driver.Settings {
			if v.IONOS != nil {
				return nil
			}
			settings := &driver.Settings{OpenDNS: func(driver.Env) (backend.Backend, error) { return vendor, nil }}
			if v.Cloudflare != nil {
				settings.Endpoint = string(v.Cloudflare.Endpoint)
			} else if v.RFC2136 != nil {
				settings.Endpoint = v.RFC2136.Server
			}
			return settings
		}}, {Name: "empty", Settings: func(v configv1.Vendors) *driver.Settings {
			if v.IONOS == nil {
				return nil
			}
			return &driver.Settings{OpenDNS: func(driver.Env) (backend.Backend, error) { return filled{id: "2"}, nil }}
		}}},
	})
	if s.held != "" {
		h, held := &configv1.HeldDeletion{}, set(s.held, "team", "gone")
		h.Name, h.CreationTimestamp.Time = "held", time.Now()
		h.Spec.ZoneKey = must(must(pool.ConnectTo(t.Context(), providerconfig.DefaultRef)).Zone(t.Context(), "example.com")).Key()
		h.Spec.Sets = []configv1.HeldSet{{Name: held.Name, Type: "A", Marker: string(held.Marker), Owner: configv1.ObjectName{Namespace: "team"}}}
		must(0, kube.Create(t.Context(), h))
	}
	all := must(parse([]file{{"stdin", []byte(s.files + "{apiVersion: v1, kind: Secret}")}}))
	manifests := must(choose(all, "team", false, p))
	planner := newPlanner(&live.Session{Kube: live.Explained(kube, ""), Pool: pool}, shipped, p)
	planner.tunnels = tunnelsIn(all, "team")
	if s.prune {
		planner.pruning = must(pruneScopeOf(all, "team", false, s.selector))
	}
	if s.asked {
		planner.sources.asked = providerconfig.DefaultRef
	}
	return planner.plan(t.Context(), manifests)
}

func TestPruneAndServices(t *testing.T) {
	const edge = "tunnelRef: {name: edge}"
	childOf := func(kind, name string) string {
		return ", ownerReferences: [{apiVersion: a/v1, uid: u, controller: true, kind: " + kind + ", name: " + name + "}]"
	}
	tunnel := func(metadata string) string {
		return strings.Replace(object("Tunnel", metadata, ""), "spec: {}", "status: {atProvider: {cname: id.cfargotunnel.com}}", 1)
	}
	shop := service("PublicService", "shop", "shop.example.com", edge)
	served := tunnel("edge") + service("PublicService", "shop", "old.example.com", edge) + host("old", childOf("PublicService", "shop"))
	for name, tc := range map[string]struct {
		reason string
		args   scene
		want   string
	}{
		"NotAsked":   {"Nothing is pruned unasked.", scene{cluster: hosts(2, ""), files: hosts(1, "")}, "h0=none"},
		"Record":     {"What the files lack goes.", scene{prune: true, cluster: hosts(2, ""), files: hosts(1, "")}, "h0=none h1=delete"},
		"Namespaces": {"Others are left.", scene{prune: true, cluster: host("a", "") + host("b", ", namespace: x")}, "a=delete"},
		"LastOne": {
			"Any kind shows a namespace.",
			scene{prune: true, cluster: host("a", "") + host("b", ", namespace: x"), files: "{apiVersion: v1, kind: Service, metadata: {namespace: x}}\n---\n"},
			"b=delete",
		},
		"Selector": {"It narrows.", scene{prune: true, selector: "app=a", cluster: host("a", ", labels: {app: a}") + host("b", "")}, "a=delete"},
		"Child":    {"It never goes alone.", scene{prune: true, cluster: host("a", childOf("WebApp", "app"))}, ""},
		"Composite": {
			"It takes its Records.", scene{prune: true, cluster: object("DNSRecord", "xr", "") + host("a", childOf("DNSRecord", "xr"))}, "xr=delete",
		},
		"Claim": {
			"So does a claim.",
			scene{prune: true, cluster: object("DNSRecordClaim", "c", "resourceRef: {name: x}") + host("a", childOf("XDNSRecord", "x"))}, "c=delete",
		},
		"Exempt": {
			"Argo CD leaves it.", scene{prune: true, cluster: host("a", ", annotations: {argocd.argoproj.io/sync-options: Prune=false}")}, "a=none",
		},
		"Held":    {"The brake keeps nobody a name.", scene{held: "a", files: host("a", "")}, "a=adopt"},
		"Service": {"It gets a CNAME.", scene{cluster: tunnel("edge"), files: shop}, "shop=create"},
		"Paths": {
			"They share it.", scene{cluster: tunnel("edge"), files: shop + service("PublicServiceClaim", "api", "shop.example.com", edge)}, "shop=create api=none",
		},
		"Taken":       {"A Record has the name.", scene{cluster: tunnel("edge") + host("shop", ""), files: shop}, "shop=conflict/Conflict"},
		"NewHostname": {"The old one goes.", scene{cluster: served, files: shop}, "shop=create shop=delete"},
		"NoDNS": {
			"So it does here.", scene{cluster: served, files: service("PublicService", "shop", "old.example.com", edge+", dns: {enabled: false}")}, "shop=delete",
		},
		"NoTunnel":  {"It would wait.", scene{files: shop}, "shop=refuse/Waiting"},
		"NewTunnel": {"One in the files is no mistake.", scene{files: shop + object("ArgoTunnel", "edge", "")}, "shop=create/Waiting"},
		"NotAdmitted": {
			"The tunnel's owner decides.",
			scene{cluster: tunnel("edge, namespace: x"), files: service("PublicService", "shop", "shop.example.com", "tunnelRef: {name: edge, namespace: x}")},
			"shop=refuse/Forbidden",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := tc.args.plan(t)
			var got []string
			for _, r := range result.Resources {
				got = append(got, strings.TrimSuffix(fmt.Sprintf("%s=%s/%s", r.Name, r.Action, r.Reason), "/"))
			}
			if slices.ContainsFunc(result.Resources, func(r Resource) bool { return r.Action == Delete && len(r.Changes) == 0 }) {
				t.Errorf("a deletion has no write:\n%s", result.diff())
			}
			if diff := cmp.Diff(tc.want, strings.Join(got, " ")); diff != "" {
				t.Errorf("%s\n-want +got:\n%s%s", tc.reason, diff, result.diff())
			}
		})
	}
}

func TestBrake(t *testing.T) {
	tripped := func(deletions, owned, held int, approved bool) []Brake {
		return []Brake{{
			Zone: "example.com", Config: "ClusterProviderConfig/default", Deletions: deletions, Owned: owned, Held: held, Minimum: 10, Percent: 30, Approved: approved,
		}}
	}
	for name, tc := range map[string]struct {
		reason string
		args   scene
		want   []Brake
	}{
		"Minimum":  {"Ten may go.", scene{cluster: hosts(10, "")}, nil},
		"Trips":    {"Eleven may not.", scene{cluster: hosts(11, "")}, tripped(11, 11, 11, false)},
		"Percent":  {"Unless they are few of all.", scene{cluster: hosts(40, ""), files: hosts(28, "")}, nil},
		"Off":      {"It can be disabled.", scene{cluster: hosts(11, ""), config: "deletionBrake: {enabled: false}"}, nil},
		"Retained": {"No set goes.", scene{cluster: hosts(11, ""), config: "deletionPolicy: Retain"}, nil},
		"Renamed": {
			"Sets are handed over.", scene{cluster: hosts(11, ""), files: strings.ReplaceAll(hosts(11, ""), "metadata: {name: h", "metadata: {name: n")}, nil,
		},
		"Earlier": {"What is held counts.", scene{cluster: hosts(10, ""), held: "a"}, tripped(11, 11, 10, false)},
		"Bystander": {
			"Another namespace's few are not held.", scene{cluster: hosts(11, "") + host("a", ", namespace: x"), files: host("b", "") + host("c", ", namespace: x")},
			tripped(12, 12, 11, false),
		},
		"Approved": {
			"Git may approve ahead.", scene{cluster: hosts(11, ""), config: "deletionBrake: {approvals: [{zone: example.com, until: '2999-01-01T00:00:00Z'}]}"},
			tripped(11, 11, 11, true),
		},
	} {
		t.Run(name, func(t *testing.T) {
			tc.args.prune = true
			if diff := cmp.Diff(tc.want, tc.args.plan(t).Brakes); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestDiffOfAPrune(t *testing.T) {
	const want = `delete Record team/a through ClusterProviderConfig/default (not in the files)
  - a.example.com 300 A 192.0.2.1
  ! the deletion brake would hold this

The deletion brake would trip in example.com: 1 of 1 sets go, which is more than 0 and more than 30%. ` +
		`1 would go on answering until: frontage approve --config ClusterProviderConfig/default --zone example.com

Plan: 1 to delete.
`
	if diff := cmp.Diff(want, scene{prune: true, cluster: host("a", ""), config: "deletionBrake: {minimum: 0}"}.plan(t).diff()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestTheApprovalOfATeamsConfigNamesItsNamespace(t *testing.T) {
	got := Brake{Zone: "example.com", Config: "ProviderConfig/dns", Namespace: "shop"}.String()
	if want := "frontage approve --config ProviderConfig/dns -n shop --zone example.com"; !strings.HasSuffix(got, want) {
		t.Errorf("the text is %q; want it to end in %q", got, want)
	}
}
