package orphans

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/dns/source/publisher"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

func TestSetsOfSources(t *testing.T) {
	const sources, host = "sources: [{kind: Ingress}, {kind: HTTPRoute}]", "www.example.com"
	through := func(config, kind string) ownership.Marker {
		source := ownership.SourceOf(ownership.Ref{Kind: configv1.ClusterProviderConfigKind, Name: config})
		return ownership.Mark("us/"+source, ownership.HolderOf(kind, "shop", "web"))
	}
	ingress := func(name, host, address string) string {
		return fmt.Sprintf(`{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {namespace: shop, name: %s}, spec: {rules: [{host: %q}]},
  status: {loadBalancer: {ingress: [{ip: %q}]}}}`, name, host, address)
	}
	failing := func(list string, err error) interceptor.Funcs {
		return interceptor.Funcs{List: func(ctx context.Context, c client.WithWatch, l client.ObjectList, o ...client.ListOption) error {
			if gvk, _ := c.GroupVersionKindFor(l); strings.HasSuffix(gvk.Version+" "+gvk.Kind, list) {
				return err
			}
			return c.List(ctx, l, o...)
		}}
	}
	const other = `{apiVersion: frontage.m.crossplane.io/v1alpha1, kind: ClusterProviderConfig, metadata: {name: other},
  spec: {ownerID: us, access: [{namespaces: [shop]}], sources: [{kind: Ingress}]}}---`
	const route = `{apiVersion: gateway.networking.k8s.io/v1beta1, kind: HTTPRoute, metadata: {namespace: shop, name: web}, spec: {parentRefs: [{name: lost}]}}`
	own, left, web := through("dns", "Ingress"), through("gone", "Ingress"), ingress("web", host, "192.0.2.1")
	forbidden := kerrors.NewForbidden(schema.GroupResource{}, "", errors.New("no role"))
	type want struct{ Deleted, Doubted bool }
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Wanted":      {"Its Ingress has the name.", args{marker: own, config: sources, object: web}, want{}},
		"Younger":     {"So has another.", args{marker: own, config: sources, object: ingress("next", host, "192.0.2.2")}, want{}},
		"NoAddress":   {"It keeps its records.", args{marker: own, config: sources, object: ingress("web", host, "")}, want{}},
		"BadHost":     {"Its names cannot be told.", args{marker: own, config: sources, object: ingress("web", "a..b", "192.0.2.1")}, want{}},
		"OtherConfig": {"That one has not been asked for its zones yet.", args{marker: through("other", "Ingress"), object: other + web}, want{}},
		"Successor":   {"Another config is to take it.", args{marker: left, config: sources, object: web}, want{}},
		"OldVersion": {
			"A route is read in the version that is served.",
			args{marker: through("dns", "HTTPRoute"), config: sources, object: route, funcs: failing("v1 HTTPRouteList", &meta.NoKindMatchError{})}, want{},
		},
		"Gone":       {"Its Ingress is gone.", args{marker: own, config: sources}, want{Deleted: true}},
		"Moved":      {"Its Ingress has another name.", args{marker: own, config: sources, object: ingress("web", "new.example.com", "")}, want{Deleted: true}},
		"Unselected": {"Its Ingress has another class.", args{marker: own, config: "sources: [{kind: Ingress, className: a}]", object: web}, want{Deleted: true}},
		"NoSources":  {"The config has none any more.", args{marker: own, object: web}, want{Deleted: true}},
		"NoConfig":   {"Its config is gone.", args{marker: left, config: "sources: [{kind: Service}]", object: web}, want{Deleted: true}},
		"NoCRD":      {"There are no routes.", args{marker: own, config: sources, funcs: failing("RouteList", &meta.NoKindMatchError{})}, want{Deleted: true}},
		"Forbidden":  {"An Ingress may want it.", args{marker: own, config: sources, funcs: failing("IngressList", forbidden)}, want{Doubted: true}},
		"Down":       {"So may a route.", args{marker: own, config: sources, funcs: failing("GatewayList", io.EOF)}, want{Doubted: true}},
		"LeftUnread": {"Or want to take it.", args{marker: left, config: sources, funcs: failing("IngressList", forbidden)}, want{Doubted: true}},
		"NoConfigs":  {"Its config may be unseen.", args{marker: left, funcs: failing(" ProviderConfigList", forbidden)}, want{Doubted: true}},
	} {
		t.Run(name, func(t *testing.T) {
			var notes strings.Builder
			session, c := tc.args.session(t), Command{Config: "dns", Zone: "example.com", Delete: true}
			c.Yes = true
			failure := c.RunIn(t.Context(), session, "shop", cli.Streams{Out: io.Discard, Err: &notes})
			holds, err := session.HeldDeletions(t.Context())
			if err := errors.Join(failure, err); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(tc.want, want{len(holds) > 0, strings.Contains(notes.String(), "Left out "+host)}); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s%s", tc.reason, diff, &notes)
			}
		})
	}
}

// The provider checks each set again, and after a restart may not have read the zones of the config that wrote it.
func TestAConfigWhoseZonesAreUnreadMayWantASet(t *testing.T) {
	session := args{object: `{apiVersion: frontage.m.crossplane.io/v1alpha1, kind: ClusterProviderConfig, metadata: {name: other},
  spec: {ownerID: us, rateLimit: {percent: 50}, sources: [{kind: Ingress}]}}`}.session(t)
	conn, err := session.Pool.ConnectTo(t.Context(), providerconfig.Ref{Kind: configv1.ClusterProviderConfigKind, Name: "dns"})
	if err != nil {
		t.Fatal(err)
	}
	z, err := conn.Zone(t.Context(), "example.com")
	if err != nil {
		t.Fatal(err)
	}
	planner := publisher.Planner{Catalog: endpoint.NewCatalog(), Pool: session.Pool, Configs: func(ctx context.Context) ([]configv1.Config, error) {
		return live.SourceConfigs(ctx, session.Kube, "")
	}}
	planner.Catalog.SetState(configv1.SourceIngress, nil)
	source := ownership.SourceOf(ownership.Ref{Kind: configv1.ClusterProviderConfigKind, Name: "other"})
	set := brake.Set{Name: "www.example.com", Type: "A", Marker: ownership.Mark("us/"+source, ownership.HolderOf("Ingress", "shop", "web"))}
	if _, err := planner.Source().Keeping(t.Context(), z)(set); !errors.Is(err, fault.Waiting) {
		t.Errorf("want a doubt, got %v", err)
	}
}
