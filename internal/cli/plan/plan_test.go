package plan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/google/go-cmp/cmp"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/yaml"

	"github.com/frontage-io/frontage/apis"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/backend/all"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// zone is a vendor that counts listings, and would panic at a write.
type zone struct {
	backend.Backend
	listings int
}

func (*zone) Zones(context.Context, []string) ([]backend.Zone, error) {
	return []backend.Zone{{ID: "1", Name: "example.com", Capabilities: all.Drivers()[0].Variants[0].Capabilities}}, nil
}

func (z *zone) List(context.Context, backend.Zone) ([]dns.RRSet, error) {
	z.listings++
	set := func(name string, m ownership.Marker) dns.RRSet {
		return dns.RRSet{Name: name + ".example.com", Type: dns.A, TTL: 300, Values: []dns.Value{{Text: "192.0.2.1"}}, Marker: m}
	}
	return []dns.RRSet{set("hand", ""), set("www", ownership.Mark("test", ownership.HolderOf("Record", "team", "www")))}, nil
}

func rec(name, forProvider string, more ...string) string {
	return fmt.Sprintf("apiVersion: dns.frontage.m.crossplane.io/v1alpha1\nkind: Record\nmetadata: "+
		"{name: %s}\nspec:\n  forProvider:\n    zone: example.com\n    %s\n%s---\n",
		name, strings.ReplaceAll(forProvider, "; ", "\n    "), strings.Join(more, ""))
}

const address = "; type: A; values: [192.0.2.1]"

// run plans against a cluster in which the Record www holds its name, the Zone live is Ready, and
// the Zone closed may not be read.
func run(t *testing.T, input, config string) (Result, error) {
	t.Helper()
	p := &progress{streams: cli.Streams{Err: io.Discard}}
	read := func(text string) ([]manifest, error) {
		files, err := readFiles([]string{"-"}, false, strings.NewReader(text))
		if err != nil {
			return nil, err
		}
		manifests, err := parse(files)
		if err != nil {
			return nil, err
		}
		return choose(manifests, "team", true, p)
	}
	manifests, err := read(input)
	if err != nil {
		return Result{}, err
	}
	if !strings.Contains(config, "access:") {
		config = "access: [{namespaces: [team], adopt: true}], " + config
	}
	cfg, scheme, vendor := &configv1.ClusterProviderConfig{}, runtime.NewScheme(), &zone{}
	www, err := read(rec("www", "name: www"+address, "  managementPolicies: ['*']\n"))
	if err := errors.Join(err, apis.AddToScheme(scheme),
		yaml.Unmarshal([]byte("{metadata: {name: default}, spec: {ownerID: test, zones: [{name: example.com}], "+config+"}}"), cfg)); err != nil {
		t.Fatal(err)
	}
	child := &dnsv1.Zone{}
	child.Namespace, child.Name, child.ForProvider.Name, child.AtProvider.NameServers = "team", "live", "live.example.com", []string{"ns.example.net"}
	child.SetConditions(xpv2.Available(), xpv2.ReconcileSuccess())
	kube := live.Explained(fake.NewClientBuilder().WithScheme(scheme).WithObjects(cfg, www[0].Unstructured, child).WithInterceptorFuncs(interceptor.Funcs{
		Get: func(ctx context.Context, c client.WithWatch, key client.ObjectKey, o client.Object, options ...client.GetOption) error {
			if key.Name == "closed" {
				return kerrors.NewForbidden(schema.GroupResource{Resource: "zones"}, key.Name, errors.New("no role"))
			}
			return c.Get(ctx, key, o, options...)
		},
	}).Build(), "")
	pool := providerconfig.NewPool(providerconfig.Options{
		Configs: kube, Zones: zonesync.NewManager(t.Context(), zonesync.Options{Poll: time.Minute}),
		Drivers: []driver.Driver{{Settings: func(configv1.Vendors) *driver.Settings {
			return &driver.Settings{OpenDNS: func(driver.Env) (backend.Backend, error) { return vendor, nil }}
		}}},
	})
	result, err := newPlanner(&live.Session{Kube: kube, Pool: pool}, shipped, p).plan(t.Context(), manifests)
	if vendor.listings > 1 {
		t.Errorf("the zone was listed %d times", vendor.listings)
	}
	return result, err
}

func TestActions(t *testing.T) {
	const composite = "{apiVersion: frontage.crossplane.io/v1alpha1, kind: DNSRecord, metadata: {name: a}, spec: {name: %s, type: A, values: [192.0.2.1]}}\n---\n"
	const asJSON = `{"apiVersion": "dns.frontage.m.crossplane.io/v1alpha1", "kind": "Record", "metadata": {"name": "a"},` + "\n\t" +
		`"spec": {"forProvider": {"name": "a.example.com", "type": "A", "values": ["192.0.2.1"]}}}`
	const anyType = "access: [{namespaces: [team], recordTypes: ['*']}]"
	shared, delegation := "name: s; shared: true"+address, rec("a", "name: sub; type: NS; valuesFrom: {zoneRef: {name: sub}}")
	cases := map[string]struct {
		input, config, want string
		exit                error
	}{
		"Equal": {input: rec("www", "name: WWW; type: a; values: [192.0.2.1]"), want: "none"},
		"Windows": {
			input: "\ufeff" + strings.ReplaceAll(rec("www", "name: www"+address)+rec("a", "name: a"+address), "\n", "\r\n"), want: "none create", exit: cli.Changes,
		},
		"CR":     {input: strings.ReplaceAll(rec("www", "name: www"+address)+rec("a", "name: a"+address), "\n", "\r"), want: "none create", exit: cli.Changes},
		"NoZone": {input: rec("a", "name: a; zoneRef: {name: none, policy: {resolve: Always}}"+address), want: "refuse/ZoneNotFound", exit: cli.Failed},
		"List": {
			input: `{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "v1", "kind": "Secret"}, ` + asJSON + `]}`, want: "create", exit: cli.Changes,
		},
		"Unmarked": {input: rec("a", "name: hand"+address), want: "conflict/Conflict", exit: cli.Failed},
		"Adopt":    {input: rec("a", "name: hand; adopt: IfIdentical"+address), want: "adopt", exit: cli.Changes},
		"Import": {input: strings.Replace(rec("a", "name: hand"+address), "a}", "a, annotations: {crossplane.io/external-name: hand.example.com/A}}", 1),
			want: "adopt", exit: cli.Changes},
		"LivePeer":   {input: rec("a", "name: www; adopt: Always"+address), want: "conflict/Conflict", exit: cli.Failed},
		"FirstWins":  {input: rec("b", "name: new"+address) + rec("a", "name: new; adopt: Always"+address), want: "create conflict/Conflict", exit: cli.Failed},
		"Shared":     {input: rec("a", shared) + rec("b", shared), want: "create none", exit: cli.Changes},
		"Succession": {input: rec("a", "name: www"+address) + rec("www", "name: www; type: TXT; values: [x]"), want: "create change", exit: cli.Changes},
		"BadTarget":  {input: rec("a", "name: a; type: CNAME; values: [nope]"), want: "refuse/InvalidSpec", exit: cli.Failed},
		"Forbidden":  {input: rec("a", "name: a"+address), config: "access: [{namespaces: [other]}]", want: "refuse/Forbidden", exit: cli.Failed},
		"ValuesOfALiveZone": {
			input:  object("Zone", "live", "forProvider: {name: live.example.com}") + strings.ReplaceAll(delegation, "sub", "live"),
			config: anyType, want: "create", exit: cli.Changes,
		},
		"ValuesOfANewZone": {input: object("Zone", "sub", "forProvider: {name: sub.example.com}") + delegation, config: anyType, want: "none/Waiting"},
		"ValuesOfNoZone":   {input: delegation, config: anyType, want: "refuse/Waiting", exit: cli.Failed},
		"WaitsForItsZone": {
			input: "{apiVersion: dns.frontage.m.crossplane.io/v1alpha1, kind: Zone, metadata: {name: int}, spec: {forProvider: {name: int.example.com}}}\n---\n" +
				strings.Replace(asJSON, "a.example.com", "db.int.example.com", 1),
			want: "refuse/Forbidden", exit: cli.Failed,
		},
		"MayNotAdopt":   {input: rec("a", "name: hand; adopt: Always"+address), config: "access: [{namespaces: [team]}]", want: "refuse/Forbidden", exit: cli.Failed},
		"ReadOnly":      {input: rec("a", "name: a"+address), config: "mode: ReadOnly", want: "create/ReadOnly", exit: cli.Changes},
		"NoUpdate":      {input: rec("www", "name: www; ttl: 600"+address, "  managementPolicies: [Observe, Delete]\n"), want: "none"},
		"Paused":        {input: rec("a", "name: a"+address, "  managementPolicies: []\n"), want: "none"},
		"Composite":     {input: fmt.Sprintf(composite, "a.example.com") + rec("a", "name: a"+address), want: "create conflict/Conflict", exit: cli.Failed},
		"NoIntegration": {input: fmt.Sprintf(composite, "a.example.net"), want: "refuse/NoIntegration", exit: cli.Failed},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			result, err := run(t, tc.input, tc.config)
			var got []string
			for _, r := range result.Resources {
				got = append(got, strings.TrimSuffix(string(r.Action)+"/"+r.Reason, "/"))
			}
			if err != nil || strings.Join(got, " ") != tc.want || !errors.Is(result.exit(), tc.exit) {
				t.Errorf("got %q, %v, %v; want %q, %v\n%s", got, result.exit(), err, tc.want, tc.exit, result.diff())
			}
		})
	}
}

func TestMistakes(t *testing.T) {
	good := rec("first", "name: first"+address) // Ten lines.
	cases := map[string]struct{ input, want string }{
		"UnknownField": {good + rec("a", "name: a; tll: 5"+address), "stdin:18: Record a: spec.forProvider.tll: unknown field"},
		"WrongType":    {good + rec("a", "name: a; type: TXT; values:; - x; - yes"), "stdin:21: Record a: spec.forProvider.values[1]"},
		"Rule":         {good + rec("a", "name: a; type: SPF; values: [x]"), "stdin:18: Record a: spec.forProvider.type"},
		"Immutable":    {rec("www", "name: other"+address), "stdin:7: Record www: spec.forProvider.name"},
		"Syntax":       {good + "a: b\n\tc: d\n", "line 12"},
		"RepeatedKey":  {good + rec("a", "name: a; name: b"+address), "line 18"},
		"NoSeparator":  {"{apiVersion: v1, kind: A}\n{apiVersion: v1, kind: B}", "more follows"},
		"Twice":        {good + good, "stdin:13: Record first: metadata.name: it is also at stdin:1"},
		"Namespace":    {rec("a, namespace: other", "name: a"+address), "stdin:3: Record a: metadata.namespace"},
		"Version":      {strings.Replace(good, "v1alpha1", "v1", 1), "stdin:1: Record first: apiVersion"},
		"Kind":         {strings.Replace(good, "Record", "Recrod", 1), "stdin:2: Recrod first: kind"},
		"ConfigVersion": {strings.Replace(object("ClusterProviderConfig", "default", "sources: [{kind: Ingress}]"), "v1alpha1", "v1", 1),
			"stdin:1: ClusterProviderConfig default: apiVersion"},
		"KindAndVersion": {strings.NewReplacer("Record", "Recrod", "v1alpha1", "v1").Replace(good), "stdin:2: Recrod first: kind"},
		"NoSuchClaim":    {strings.Replace(good, "Record", "RecordClaim", 1), "stdin:2: RecordClaim first: kind"},
		"LineAfterCR":    {strings.ReplaceAll(good+rec("a", "name: a; tll: 5"+address), "\n", "\r"), "stdin:18: Record a"},
		"Latin1":         {"# gr\xfc\xdf\n" + good, "save it as UTF-8"},
		"UTF16NoMark":    {"a\x00:\x00", "save it as UTF-8"},
		"NoObject":       {"just text", "stdin:1: this is no Kubernetes object"},
		"Empty":          {"# nothing\n", "no objects"},
		"TooLarge":       {strings.Repeat("#", maxInput+1), "16 MiB"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if _, err := run(t, tc.input, ""); !errors.Is(err, fault.InvalidSpec) || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v; want %q", err, tc.want)
			}
		})
	}
}

func TestUnreadableZoneIsNotMissing(t *testing.T) {
	if result, err := run(t, rec("a", "name: a; zoneRef: {name: closed, policy: {resolve: Always}}"+address), ""); !errors.Is(err, fault.Forbidden) {
		t.Errorf("got %v; want %v\n%s", err, fault.Forbidden, result.diff())
	}
}

func TestDiff(t *testing.T) {
	result, err := run(t, rec("www", "name: www; type: A; values: [192.0.2.2]")+rec("a", "name: a"+address), "")
	const want = `change Record team/www through ClusterProviderConfig/default (stdin:1)
  - www.example.com 300 A 192.0.2.1
  + www.example.com 300 A 192.0.2.2

create Record team/a through ClusterProviderConfig/default (stdin:11)
  + a.example.com 300 A 192.0.2.1

Plan: 1 to create, 1 to change.
`
	if d := cmp.Diff(want, result.diff()); err != nil || d != "" {
		t.Errorf("%v: -want +got:\n%s", err, d)
	}
}

func TestFolder(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.yaml", "b.JSON", "notes.md", "sub/c.yml"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for recursive, want := range map[bool]int{false: 2, true: 3} {
		if files, err := readFiles([]string{dir, dir + "/a.yaml"}, recursive, nil); err != nil || len(files) != want {
			t.Errorf("recursive %t: got %v, %v; want %d files", recursive, files, err, want)
		}
	}
}

func TestProgress(t *testing.T) {
	var notes strings.Builder
	p, ticks := &progress{streams: cli.Streams{Err: &notes}}, make(chan time.Time)
	p.during(ticks, func() {
		p.set("Listing")
		ticks <- time.Time{}
	})
	if notes.String() != "Listing...\n" {
		t.Errorf("got %q", notes.String())
	}
}

func shipped(_ context.Context, kind schema.GroupVersionKind) (*extv1.JSONSchemaProps, error) {
	all, err := definitions()
	return all[kind].schema, err
}
