package orphans

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

var own = ownership.Mark("us", ownership.HolderOf(dnsv1.RecordKind, "shop", "www"))

// A vendor has www with a marker, beside sets that are never orphans. A write would panic.
type vendor struct {
	backend.Backend
	marker ownership.Marker
}

func (vendor) Zones(context.Context, []string) ([]backend.Zone, error) {
	return []backend.Zone{{ID: "1", Name: "example.com", Capabilities: backend.Capabilities{
		Types: dns.Types(), MaxTTL: 86400, MaxValueBytes: 4096, MaxSetBytes: 4096, Markers: backend.InMetadata,
	}}}, nil
}

func (v vendor) List(context.Context, backend.Zone) ([]dns.RRSet, error) {
	address := []dns.Value{{Text: "192.0.2.1"}}
	www := dns.RRSet{Name: "www.example.com", Type: dns.A, Values: address, Marker: v.marker}
	return []dns.RRSet{
		www,
		{Name: "a-www.example.com", Type: dns.TXT, Values: []dns.Value{{Text: dns.GuardText("us", www)}}},
		{Name: "hand.example.com", Type: dns.A, Values: address},
		{Name: "theirs.example.com", Type: dns.A, Values: address, Marker: ownership.Mark("them", ownership.HolderOf(dnsv1.RecordKind, "a", "b"))},
		{Name: "companion.example.com", Type: dns.A, Marker: own},
	}, nil
}

type args struct {
	marker ownership.Marker
	// config has more of its spec, and object is one more in the cluster.
	config, object string
	funcs          interceptor.Funcs
	owner          *string
}

func (a args) session(t *testing.T) *live.Session {
	t.Helper()
	scheme := runtime.NewScheme()
	if err := apis.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	builder := fake.NewClientBuilder().WithScheme(scheme).WithInterceptorFuncs(a.funcs)
	for text := range strings.SplitSeq(strings.TrimSuffix(`{apiVersion: frontage.m.crossplane.io/v1alpha1, kind: ClusterProviderConfig, metadata: {name: dns},
  spec: {ownerID: us, zones: [{name: example.com}, {name: later.example}], access: [{namespaces: [shop]}], `+a.config+"}}---"+a.object, "---"), "---") {
		o := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(text), o); err != nil {
			t.Fatal(err)
		}
		builder.WithObjects(o)
	}
	kube := builder.Build()
	return &live.Session{Kube: live.Explained(kube, ""), Writer: kube, Pool: providerconfig.NewPool(providerconfig.Options{
		Configs: kube, Zones: zonesync.NewManager(t.Context(), zonesync.Options{Poll: time.Minute}),
		Drivers: []driver.Driver{{Settings: func(configv1.Vendors) *driver.Settings {
			return &driver.Settings{OpenDNS: func(driver.Env) (backend.Backend, error) { return vendor{marker: a.marker}, nil }}
		}}},
	})}
}

func rec(metadata, config, forProvider, policy, status string) string {
	return fmt.Sprintf(`{apiVersion: dns.frontage.m.crossplane.io/v1alpha1, kind: Record, metadata: {namespace: shop, %s}, status: {atProvider: {%s}},
  spec: {managementPolicies: [%q], providerConfigRef: {kind: ClusterProviderConfig, name: %s}, forProvider: {type: A, values: [192.0.2.1], %s}}}`,
		metadata, status, policy, config, forProvider)
}

func group(metadata, forProvider string) string {
	return fmt.Sprintf(`{apiVersion: dns.frontage.m.crossplane.io/v1alpha1, kind: RecordGroup, metadata: {namespace: shop, name: all, %s},
  spec: {managementPolicies: ['*'], providerConfigRef: {kind: ClusterProviderConfig, name: dns}, forProvider: {zone: example.com, %s}}}`, metadata, forProvider)
}

// part returns the marker of a shared set in which an installation has the address for the Record shop/www.
func part(ownerID string) ownership.Marker {
	return ownership.MarkShares([]ownership.Share{{
		Marker: ownership.Mark(ownerID, ownership.HolderOf(dnsv1.RecordKind, "shop", "www")), Own: ownership.DigestsOf("192.0.2.1"),
	}})
}

func withoutGroups(err error) interceptor.Funcs {
	return interceptor.Funcs{List: func(ctx context.Context, c client.WithWatch, l client.ObjectList, o ...client.ListOption) error {
		if _, ok := l.(*dnsv1.RecordGroupList); ok {
			return err
		}
		return c.List(ctx, l, o...)
	}}
}

var held = `{apiVersion: frontage.m.crossplane.io/v1alpha1, kind: HeldDeletion, metadata: {name: held}, spec: {zone: example.com, zoneKey: other,
  config: {kind: ClusterProviderConfig, name: dns}, sets: [{name: www.example.com, type: A, marker: '` + string(own) + `', owner: {kind: Record, name: www}}]}}`

func TestListing(t *testing.T) {
	const www, at, orphaned = "name: www", "name: www.example.com", "www.example.com Orphaned"
	const deleted, other = "deletionTimestamp: '2030-01-01T00:00:00Z', finalizers: [a/b]", "records: [{name: api, type: A, values: [192.0.2.1]}]"
	grouped, them := ownership.Mark("us", ownership.HolderOf(dnsv1.RecordGroupKind, "shop", "all")), new("them")
	namesake := rec(www, "dns", at+", ownership: Values", "*", "")
	shared := ownership.Mark("us", ownership.SharedHolder("shop", "A"))
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   string
	}{
		"NoRecord":     {"Only a set with our marker is one.", args{marker: own}, orphaned},
		"Live":         {"Its Record exists.", args{marker: own, object: rec(www, "dns", at, "*", "")}, ""},
		"Namesake":     {"Its Record now has another name.", args{marker: own, object: rec(www, "dns", "name: new.example.com", "*", "")}, orphaned},
		"Waiting":      {"A Record in conflict does not hold it.", args{marker: own, object: rec("name: other", "dns", at, "*", "")}, orphaned},
		"Shared":       {"Any shared Record of the namespace holds it.", args{marker: shared, object: rec("name: other", "dns", at+", shared: true", "*", "")}, ""},
		"WasShared":    {"A former marker counts.", args{marker: shared, object: rec(www, "dns", at, "*", "type: A, marker: '"+string(shared)+"'")}, ""},
		"Observes":     {"Its Record has only stopped writing.", args{marker: own, object: rec(www, "dns", at, "Observe", "")}, ""},
		"NoConfig":     {"Doubt is no orphan.", args{marker: own, object: rec(www, "missing", at, "*", "")}, ""},
		"NoZoneYet":    {"Its Record does not know its full name yet.", args{marker: own, object: rec(www, "dns", "name: www, zoneRef: {name: z}", "*", "")}, ""},
		"Held":         {"The brake has it, whatever endpoint the provider calls.", args{marker: own, object: held}, "www.example.com Held"},
		"Group":        {"Its group wants it.", args{marker: grouped, object: group("", "zoneFile: www 60 A 192.0.2.1")}, ""},
		"NoGroup":      {"Its group is gone.", args{marker: grouped}, orphaned},
		"LeftGroup":    {"Its group has given it up.", args{marker: grouped, object: group("", other)}, orphaned},
		"GroupGoes":    {"Its group is about to delete it.", args{marker: grouped, object: group(deleted, other)}, ""},
		"GroupPaused":  {"Its group has not acted yet.", args{marker: grouped, object: group("annotations: {crossplane.io/paused: 'true'}", other)}, ""},
		"GroupGarbled": {"It may be on the line that cannot be read.", args{marker: grouped, object: group("", "zoneFile: $INCLUDE x")}, ""},
		"NoGroupKind":  {"Without the kind there are no groups.", args{marker: own, funcs: withoutGroups(&meta.NoKindMatchError{})}, orphaned},
		"Part":         {"Its owner is gone.", args{marker: part("us")}, orphaned},
		"LivePart":     {"Its Record exists.", args{marker: part("us"), object: namesake}, ""},
		"TheirPart":    {"That is for --owner.", args{marker: part("them")}, ""},
		"Lost":         {"Only its parts count, and not its whole sets.", args{marker: part("them"), owner: them}, orphaned},
		"LostNamesake": {"Our Record does not hold theirs.", args{marker: part("them"), owner: them, object: namesake, config: "shareWith: [them]"}, orphaned},
		"LostObserved": {"Nor does one that only observes.", args{marker: part("them"), owner: them, object: rec(www, "dns", at, "Observe", "")}, orphaned},
		"NotLost":      {"Our parts are not theirs.", args{marker: part("us"), owner: them}, ""},
		"Terminating": {"Its Record is about to delete it.",
			args{marker: own, object: rec(www+", deletionTimestamp: '2030-01-01T00:00:00Z', finalizers: [a/b]", "dns", at, "*", "")}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			var result Result
			c := Command{Config: "dns", Owner: tc.args.owner, Output: cli.Output{Format: "json"}}
			err := c.RunIn(t.Context(), tc.args.session(t), "shop", cli.Streams{Out: &out, Err: io.Discard})
			if err := errors.Join(err, json.Unmarshal([]byte(out.String()), &result)); err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, s := range result.Items {
				got = append(got, s.Name, string(s.State))
			}
			if diff := cmp.Diff(tc.want, strings.Join(got, " ")); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestDelete(t *testing.T) {
	ownNamespaceOnly := interceptor.Funcs{List: func(ctx context.Context, c client.WithWatch, l client.ObjectList, o ...client.ListOption) error {
		if _, ok := l.(*dnsv1.RecordList); ok {
			return kerrors.NewForbidden(schema.GroupResource{Resource: "records"}, "", errors.New("no role"))
		}
		return c.List(ctx, l, o...)
	}}
	forbidden := kerrors.NewForbidden(schema.GroupResource{Resource: "recordgroups"}, "", errors.New("no role"))
	doneAtOnce := interceptor.Funcs{Create: func(context.Context, client.WithWatch, client.Object, ...client.CreateOption) error { return nil }}
	type want struct {
		Class fault.Class
		// Pending has the sets that the provider is to delete.
		Pending []configv1.HeldSet
	}
	pending := []configv1.HeldSet{{Name: "www.example.com", Type: "A", Marker: string(own), Owner: configv1.ObjectName{Kind: dnsv1.RecordKind}}}
	for name, tc := range map[string]struct {
		reason string
		args   args
		yes    bool
		want   want
	}{
		"Done":       {"It ends when the provider has.", args{marker: own, funcs: doneAtOnce}, true, want{}},
		"Stuck":      {"A provider that does nothing is told of.", args{marker: own}, true, want{fault.Waiting, pending}},
		"NoTerminal": {"Nobody has agreed.", args{marker: own}, false, want{Class: fault.InvalidSpec}},
		"Held":       {"That is for approve.", args{marker: own, object: held}, true, want{}},
		"ReadOnly":   {"It would happen at some later time.", args{marker: own, config: "mode: ReadOnly"}, true, want{Class: fault.ReadOnly}},
		"NoGroups":   {"Their sets would look like orphans.", args{marker: own, funcs: withoutGroups(forbidden)}, true, want{Class: fault.Forbidden}},
		"Ourselves":  {"It would pass over the checks for our own sets.", args{marker: part("us"), owner: new("us")}, true, want{Class: fault.InvalidSpec}},
		"Tenant":     {"Others' sets would look like orphans.", args{marker: own, funcs: ownNamespaceOnly}, true, want{Class: fault.Forbidden}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				session, c := tc.args.session(t), Command{Config: "dns", Zone: "example.com", Owner: tc.args.owner, Delete: true, Timeout: time.Minute}
				c.Yes = tc.yes
				failure := c.RunIn(t.Context(), session, "shop", cli.Streams{Out: io.Discard, Err: io.Discard})
				holds, err := session.HeldDeletions(t.Context())
				if err != nil || failure != nil && tc.want.Class == "" {
					t.Fatal(err, failure)
				}
				got := want{Class: fault.ClassOf(failure)}
				for _, h := range holds {
					if h.Spec.Approved {
						got.Pending = append(got.Pending, h.Spec.Sets...)
					}
				}
				if diff := cmp.Diff(tc.want, got); diff != "" {
					t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
				}
			})
		})
	}
}
