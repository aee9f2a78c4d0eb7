package v1alpha1

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ClusterInventoryKind is the kind of a ClusterInventory.
const ClusterInventoryKind = "ClusterInventory"

// ArgoCD says where an Argo CD keeps its Applications.
type ArgoCD struct {
	// Namespaces whose Applications are read. Whoever may write an Application
	// in one of them may write its status, and so sway a gate.
	// +optional
	// +listType=set
	// +kubebuilder:default={argocd}
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Pattern=`^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$`
	Namespaces []string `json:"namespaces,omitempty"`
}

// ClusterInventorySpec says which clusters are read, and for what.
type ClusterInventorySpec struct {
	// SecretSelector selects the kubeconfig Secrets of this namespace, one for
	// each cluster. Cluster API's other Secrets are passed over.
	// +kubebuilder:validation:XValidation:rule="has(self.matchLabels) && size(self.matchLabels) > 0 || has(self.matchExpressions) && size(self.matchExpressions) > 0",message="give matchLabels or matchExpressions: an empty selector would take every Secret for a kubeconfig"
	SecretSelector metav1.LabelSelector `json:"secretSelector"`

	// SecretKey is the key of the kubeconfig in each Secret. The default is
	// value, or else value.yaml.
	// +optional
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z0-9]{1,253}$`
	SecretKey string `json:"secretKey,omitempty"`

	// ArgoCD, if set, has the Applications of an Argo CD in each cluster read,
	// in place of Flux's objects.
	// +optional
	ArgoCD *ArgoCD `json:"argoCD,omitempty"`
}

// A ClusterState says whether a cluster's reports can be believed.
//
// +kubebuilder:validation:Enum=Connected;Stale;Unread
type ClusterState string

// States of a cluster.
const (
	// ClusterConnected is being watched, and its reports are written.
	ClusterConnected ClusterState = "Connected"
	// ClusterStale was read before, and its reports may be out of date.
	ClusterStale ClusterState = "Stale"
	// ClusterUnread has never been read.
	ClusterUnread ClusterState = "Unread"
)

// A Cluster is one that an inventory has selected.
type Cluster struct {
	// Name is the cluster's, and the hostName of its reports.
	Name string `json:"name"`

	// Secret is the name of its kubeconfig's Secret.
	Secret string `json:"secret"`

	// Labels are those of the Secret, for a descriptor's clusterSelector.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// State is Connected while the cluster is watched, Stale while it is out of
	// touch, and Unread until it has first been read.
	State ClusterState `json:"state"`

	// Message says why it is not Connected.
	// +optional
	Message string `json:"message,omitempty"`
}

// ClusterInventoryStatus says how far the reports can be trusted.
type ClusterInventoryStatus struct {
	xpv2.ConditionedStatus `json:",inline"`

	// Complete is whether every selected cluster has been read, and its reports
	// written. Until then no gate on this namespace's reports passes.
	// +optional
	Complete bool `json:"complete,omitempty"`

	// ListedAt is when the provider last vouched for the connected clusters, and
	// so the age of their reports. It is written once a poll.
	// +optional
	ListedAt *metav1.Time `json:"listedAt,omitempty"`

	// StaleAt is when all reports go stale unless the provider vouches again.
	// +optional
	StaleAt *metav1.Time `json:"staleAt,omitempty"`

	// Selected counts the clusters.
	// +optional
	Selected int32 `json:"selected,omitempty"`

	// Connected counts those of them that are in that state.
	// +optional
	Connected int32 `json:"connected,omitempty"`

	// Clusters are those that are selected, and so the hosts that a gate expects.
	// +optional
	Clusters []Cluster `json:"clusters,omitempty"`
}

// A ClusterInventory watches Flux or Argo CD in the clusters whose kubeconfigs
// it selects, and keeps a Reconciler for each Kustomization or Application. It
// changes nothing in those clusters.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Namespaced,shortName=fcinv,categories=frontage
// +kubebuilder:printcolumn:name="READY",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].status"
// +kubebuilder:printcolumn:name="REASON",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].reason"
// +kubebuilder:printcolumn:name="SELECTED",type=integer,JSONPath=".status.selected"
// +kubebuilder:printcolumn:name="CONNECTED",type=integer,JSONPath=".status.connected"
// +kubebuilder:printcolumn:name="AGE",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="MESSAGE",type=string,priority=1,JSONPath=".status.conditions[?(@.type=='Ready')].message"
type ClusterInventory struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says which clusters are read.
	Spec ClusterInventorySpec `json:"spec"`
	// Status says how far the reports can be trusted.
	// +optional
	Status ClusterInventoryStatus `json:"status,omitzero"`
}

// ClusterInventoryList is a list of ClusterInventories.
//
// +kubebuilder:object:root=true
type ClusterInventoryList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ClusterInventory `json:"items"`
}
