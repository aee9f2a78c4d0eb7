package v1alpha1

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// TypeSourcesWatched is the condition of a config that has sources.
const TypeSourcesWatched xpv2.ConditionType = "SourcesWatched"

// A SourceKind is a kind of object whose names can be published.
//
// +kubebuilder:validation:Enum=Ingress;Service;HTTPRoute;GRPCRoute;TLSRoute;DNSEndpoint
type SourceKind string

// The kinds of source.
const (
	SourceIngress     SourceKind = "Ingress"
	SourceService     SourceKind = "Service"
	SourceHTTPRoute   SourceKind = "HTTPRoute"
	SourceGRPCRoute   SourceKind = "GRPCRoute"
	SourceTLSRoute    SourceKind = "TLSRoute"
	SourceDNSEndpoint SourceKind = "DNSEndpoint"
)

// A Source selects objects whose names are published.
//
// +kubebuilder:validation:XValidation:rule="self.kind != 'DNSEndpoint' || !has(self.className)",message="a DNSEndpoint has no class: use labelSelector"
type Source struct {
	// Kind of the objects.
	Kind SourceKind `json:"kind"`

	// ClassName is an Ingress's class, a Service's loadBalancerClass, or the class
	// of a route's Gateway. The default is any.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	ClassName string `json:"className,omitempty"`

	// LabelSelector picks objects by their labels. The default is all.
	// +optional
	LabelSelector *metav1.LabelSelector `json:"labelSelector,omitempty"`

	// PrivateAddresses publishes addresses that the internet cannot reach, also in a public zone.
	// +optional
	PrivateAddresses bool `json:"privateAddresses,omitempty"`
}
