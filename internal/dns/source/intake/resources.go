// Package intake puts Kubernetes objects into a catalog, for the provider's watches and for frontage plan. It does no I/O.
package intake

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns/source/gateway"
)

// A Resource is a kind that sources are read from.
type Resource struct {
	Group, Kind, Plural string
	// Versions are those that can be read, the best first.
	Versions []string
	// Custom is whether it needs a CRD.
	Custom bool
}

// IsRoute reports whether its objects are read with their Gateways.
func (r Resource) IsRoute() bool { return r.Group == gateway.Group && r.Kind != gateway.Kind }

// All returns every resource, Gateways before routes.
func All() []Resource {
	return []Resource{
		{"networking.k8s.io", string(configv1.SourceIngress), "ingresses", []string{"v1"}, false},
		{"", string(configv1.SourceService), "services", []string{"v1"}, false},
		{gateway.Group, gateway.Kind, "gateways", []string{"v1", "v1beta1"}, true},
		{gateway.Group, string(configv1.SourceHTTPRoute), "httproutes", []string{"v1", "v1beta1"}, true},
		{gateway.Group, string(configv1.SourceGRPCRoute), "grpcroutes", []string{"v1", "v1alpha2"}, true},
		{gateway.Group, string(configv1.SourceTLSRoute), "tlsroutes", []string{"v1", "v1alpha3", "v1alpha2"}, true},
		{"externaldns.k8s.io", string(configv1.SourceDNSEndpoint), "dnsendpoints", []string{"v1alpha1"}, true},
	}
}

// Reads reports whether a kind is that of a resource.
func Reads(kind schema.GroupKind) bool {
	return slices.ContainsFunc(All(), func(r Resource) bool { return r.Group == kind.Group && r.Kind == kind.Kind })
}

// Kinds returns every kind of source.
func Kinds() (kinds []configv1.SourceKind) {
	for _, r := range All() {
		if r.Kind != gateway.Kind {
			kinds = append(kinds, configv1.SourceKind(r.Kind))
		}
	}
	return kinds
}

// Resources returns what must be read for some kinds of source.
func Resources(kinds []configv1.SourceKind) []Resource {
	wanted := func(r Resource) bool { return slices.Contains(kinds, configv1.SourceKind(r.Kind)) }
	routes := slices.ContainsFunc(All(), func(r Resource) bool { return r.IsRoute() && wanted(r) })
	return slices.DeleteFunc(All(), func(r Resource) bool { return !wanted(r) && (r.Kind != gateway.Kind || !routes) })
}

// GroupVersionKinds returns what to list for some kinds of source. Of each inner list, take the first that the cluster serves.
func GroupVersionKinds(kinds []configv1.SourceKind) [][]schema.GroupVersionKind {
	var all [][]schema.GroupVersionKind
	for _, r := range Resources(kinds) {
		var versions []schema.GroupVersionKind
		for _, v := range r.Versions {
			versions = append(versions, schema.GroupVersionKind{Group: r.Group, Version: v, Kind: r.Kind})
		}
		all = append(all, versions)
	}
	return all
}
