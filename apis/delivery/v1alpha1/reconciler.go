package v1alpha1

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ReconcilerKind is the kind of a Reconciler.
const ReconcilerKind = "Reconciler"

// LabelEndpoint holds a digest of a Reconciler's normalised endpoint.
const LabelEndpoint = "delivery.frontage.m.crossplane.io/endpoint"

// A Result is what a host says of a commit.
//
// +kubebuilder:validation:Enum=success;failure;in_progress;suspended
type Result string

// Results.
const (
	Success    Result = "success"
	Failure    Result = "failure"
	InProgress Result = "in_progress"
	Suspended  Result = "suspended"
)

// Deployment is the commit that a host has come to.
type Deployment struct {
	// GitOpsCommitID is a commit of the manifests, as a hash of at least seven
	// digits or as any Flux revision, such as main@sha1:HASH.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	GitOpsCommitID string `json:"gitOpsCommitId,omitempty"`

	// Status of that commit on the host.
	Status Result `json:"status"`

	// StatusMessage says why, for people.
	// +optional
	// +kubebuilder:validation:MaxLength=32768
	StatusMessage string `json:"statusMessage,omitempty"`
}

// ReconcilerSpec is one host's report.
type ReconcilerSpec struct {
	// HostName names the cluster or machine.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	HostName string `json:"hostName"`

	// HostID tells apart hosts that have one name.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	HostID string `json:"hostID,omitempty"`

	// ReconcilerName names what applies the manifests on that host.
	// +kubebuilder:validation:MaxLength=512
	ReconcilerName string `json:"reconcilerName"`

	// ReconcilerType is flux, arc, wo or any other word for that program.
	// +kubebuilder:validation:MaxLength=63
	ReconcilerType string `json:"reconcilerType"`

	// ManifestsEndpoint is REPOSITORY/BRANCH/PATH, in any spelling, or
	// target:ENVIRONMENT.WORKSPACE.APPLICATION.WORKLOAD.TARGET for a host that
	// knows only the deployment target.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	ManifestsEndpoint string `json:"manifestsEndpoint"`

	// ManifestsStorageType is where the manifests are kept, such as git. It is not compared.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	ManifestsStorageType string `json:"manifestsStorageType,omitempty"`

	// Deployment is absent until the host has tried a commit.
	// +optional
	Deployment *Deployment `json:"deployment,omitempty"`

	// ReportedAt is when the host last looked. Set it to keep an unchanged
	// report fresh. The default is when the report last changed.
	// +optional
	ReportedAt *metav1.Time `json:"reportedAt,omitempty"`

	// Disconnected is set by whoever relays the report, while the host is out
	// of touch. The report is then stale, whatever its age.
	// +optional
	Disconnected bool `json:"disconnected,omitempty"`
}

// ReconcilerStatus says whether a report can be used.
type ReconcilerStatus struct {
	xpv2.ConditionedStatus `json:",inline"`

	// Endpoint is the normalised endpoint, by which descriptors find the report.
	// +optional
	Endpoint string `json:"endpoint,omitempty"`

	// ChangedAt is when the generation in the Ready condition was first seen.
	// +optional
	ChangedAt *metav1.Time `json:"changedAt,omitempty"`
}

// A Reconciler is one host's report of the commit that it runs from one
// endpoint. Agents, CI jobs, people and inventories write them.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Namespaced,shortName=freport,categories=frontage
// +kubebuilder:printcolumn:name="READY",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].status"
// +kubebuilder:printcolumn:name="HOST",type=string,JSONPath=".spec.hostName"
// +kubebuilder:printcolumn:name="STATUS",type=string,JSONPath=".spec.deployment.status"
// +kubebuilder:printcolumn:name="COMMIT",type=string,JSONPath=".spec.deployment.gitOpsCommitId"
// +kubebuilder:printcolumn:name="AGE",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="ENDPOINT",type=string,priority=1,JSONPath=".status.endpoint"
// +kubebuilder:printcolumn:name="MESSAGE",type=string,priority=1,JSONPath=".spec.deployment.statusMessage"
type Reconciler struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the report.
	Spec ReconcilerSpec `json:"spec"`
	// Status says whether the report can be used.
	// +optional
	Status ReconcilerStatus `json:"status,omitzero"`
}

// ReconcilerList is a list of Reconcilers.
//
// +kubebuilder:object:root=true
type ReconcilerList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Reconciler `json:"items"`
}
