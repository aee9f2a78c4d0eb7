package v1alpha1

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
)

// AllIntegrations in spec.integrations stands for every one that covers the name.
const AllIntegrations = "*"

// DNSRecordSpec asks for a record set, wherever its zone is hosted.
//
// +kubebuilder:validation:XValidation:rule="has(self.values) || (has(self.route53) && has(self.route53.alias)) || (has(self.managementPolicies) && !self.managementPolicies.exists(p, p in ['*', 'Create', 'Update']))",message="values is required unless managementPolicies only observes"
type DNSRecordSpec struct {
	// Name is the full DNS name. Immutable.
	Name dnsv1.Name `json:"name"`

	dnsv1.RecordSet `json:",inline"`

	// Integrations are the provider configs to publish to, by name, or * for
	// all that cover the name. It is needed only when several do. Where both
	// kinds of config have one name, write ProviderConfig/NAME or
	// ClusterProviderConfig/NAME.
	// +optional
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=275
	Integrations []string `json:"integrations,omitempty"`

	// ManagementPolicies are passed to each Record.
	// +optional
	// +kubebuilder:validation:MaxItems=6
	ManagementPolicies []xpv2.ManagementAction `json:"managementPolicies,omitzero"`
}

// DNSRecordStatus shows where the record set is published.
type DNSRecordStatus struct {
	// FQDN is the name in canonical form.
	// +optional
	FQDN string `json:"fqdn,omitempty"`

	// Integrations has the state of each Record.
	// +optional
	Integrations []IntegrationStatus `json:"integrations,omitempty"`
}

// IntegrationStatus is the state of the Record for one integration.
type IntegrationStatus struct {
	// Name of the provider config.
	Name string `json:"name"`

	// Kind of the provider config.
	Kind string `json:"kind"`

	// Record is the name of the composed Record.
	Record string `json:"record"`

	// Zone that holds the set.
	// +optional
	Zone string `json:"zone,omitempty"`

	// Ready is whether the Record is Ready.
	Ready bool `json:"ready"`

	// Reason is Available, or why the Record is not Ready or not Synced.
	Reason string `json:"reason"`

	// Message gives the cause and the cure.
	// +optional
	Message string `json:"message,omitempty"`
}

// A DNSRecord publishes a record set through the integrations that cover its name.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Namespaced,shortName=fdns,categories=frontage
// +kubebuilder:printcolumn:name="FQDN",type=string,JSONPath=".status.fqdn"
// +kubebuilder:printcolumn:name="TYPE",type=string,JSONPath=".spec.type"
// +kubebuilder:printcolumn:name="REASON",type=string,JSONPath=".status.conditions[?(@.type=='Configured')].reason"
// +kubebuilder:printcolumn:name="MESSAGE",type=string,priority=1,JSONPath=".status.conditions[?(@.type=='Configured')].message"
type DNSRecord struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec DNSRecordSpec `json:"spec"`
	// +optional
	Status DNSRecordStatus `json:"status,omitzero"`
}
