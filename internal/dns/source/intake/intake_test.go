package intake

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/dns/source/gateway"
	"github.com/frontage-io/frontage/internal/dns/source/ingress"
)

func TestRereading(t *testing.T) {
	type want struct {
		// Reads is how often a route was read.
		Reads int
		Lines lines
	}
	var team string
	var failure error
	routes, gateways := Resources([]configv1.SourceKind{"HTTPRoute"})[1], Resources([]configv1.SourceKind{"HTTPRoute"})[0]
	served := lines{"a.org gc 192.0.2.1"}
	cases := map[string]struct {
		reason string
		args   func(*Intake)
		want   want
	}{
		"Gateway": {
			"Its routes follow it.", func(in *Intake) { in.Put(gatewayWith("edge", "new/target: x.net", selected)) }, want{1, lines{"a.org gc x.net."}},
		},
		"SameGateway":  {"What is not read changes nothing.", func(in *Intake) { in.Put(gatewayWith("edge", "note: x", selected)) }, want{0, served}},
		"OtherGateway": {"Other routes are not read.", func(in *Intake) { in.Put(gatewayWith("other", "", selected)) }, want{0, served}},
		"NoGateway":    {"Its routes wait.", func(in *Intake) { in.Retain(gateways, nil) }, want{0, lines{"Waiting spec.parentRefs", "incomplete"}}},
		"NoRoute":      {"A route that has gone does not come back.", func(in *Intake) { in.Retain(routes, nil); in.Relabel("a") }, want{}},
		"Labels":       {"The namespace is no longer selected.", func(in *Intake) { team = "b"; in.Relabel("a") }, want{1, lines{"Forbidden a.org"}}},
		"Retry": {"Labels that could not be read are tried until they can.", func(in *Intake) {
			failure = errors.New("no reply")
			in.Relabel("a")
			failure = nil
			in.Retry()
			in.Retry()
		}, want{2, served}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var got want
			team = "a"
			c := endpoint.NewCatalog()
			in := New(c, func(string) (labels.Set, error) {
				got.Reads++
				return labels.Set{"team": team}, failure
			})
			in.Put(gatewayWith("edge", "", selected))
			in.Put(routeWith("HTTPRoute", "a", "", "a.org", edge, accepted(edge)))
			got.Reads = 0
			tc.args(in)
			got.Lines = describe(c)
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestGroupVersionKinds(t *testing.T) {
	want := [][]schema.GroupVersionKind{
		{{Version: "v1", Kind: "Service"}},
		{{Group: gateway.Group, Version: "v1", Kind: "Gateway"}, {Group: gateway.Group, Version: "v1beta1", Kind: "Gateway"}},
		{{Group: gateway.Group, Version: "v1", Kind: "GRPCRoute"}, {Group: gateway.Group, Version: "v1alpha2", Kind: "GRPCRoute"}},
	}
	if diff := cmp.Diff(want, GroupVersionKinds([]configv1.SourceKind{"GRPCRoute", "Service", "Service"})); diff != "" {
		t.Errorf("A route needs Gateways: -want +got:\n%s", diff)
	}
}

func TestAnIngressIsCheap(t *testing.T) {
	in := &networkingv1.Ingress{Spec: networkingv1.IngressSpec{Rules: []networkingv1.IngressRule{{Host: "web.example.org"}}}}
	in.Status.LoadBalancer.Ingress = []networkingv1.IngressLoadBalancerIngress{{IP: "192.0.2.1"}}
	if got := testing.AllocsPerRun(100, func() { ingress.Read(in) }); got > 16 {
		t.Errorf("Reading an Ingress takes %v allocations", got)
	}
}
