package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
)

// These kinds pick the functions of the IonosCloudCluster, the IonosCloudMachine and their templates.
const (
	IonosCloudClusterInputKind = "IonosCloudClusterInput"
	IonosCloudMachineInputKind = "IonosCloudMachineInput"

	IonosCloudClusterTemplateInputKind = "IonosCloudClusterTemplateInput"
	IonosCloudMachineTemplateInputKind = "IonosCloudMachineTemplateInput"
)

// IonosCloudClusterInput runs the IonosCloudCluster function, which composes
// the endpoint, the LANs and the failover IPs of a cluster.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=fclusterinput,categories=frontage
type IonosCloudClusterInput struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Part              `json:",inline"`

	// Defaults apply where the composite is silent.
	// +optional
	Defaults IonosCloudClusterDefaults `json:"defaults,omitzero"`
}

// IonosCloudClusterDefaults are a platform team's defaults for IonosCloudClusters.
type IonosCloudClusterDefaults struct {
	// OwnerID of the ProviderConfig that a credentialsRef composes. No other
	// installation on the same contract may have it.
	// +optional
	OwnerID configv1.OwnerID `json:"ownerID,omitempty"`
}

// IonosCloudMachineInput runs the IonosCloudMachine function, which composes a
// server with its boot volume and NICs.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=fmachineinput,categories=frontage
type IonosCloudMachineInput struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Part              `json:",inline"`
}

// IonosCloudClusterTemplateInput runs the IonosCloudClusterTemplate function, which composes nothing.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=fclustertemplateinput,categories=frontage
type IonosCloudClusterTemplateInput struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Part              `json:",inline"`
}

// IonosCloudMachineTemplateInput runs the IonosCloudMachineTemplate function, which shows a machine's capacity.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=fmachinetemplateinput,categories=frontage
type IonosCloudMachineTemplateInput struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Part              `json:",inline"`
}
