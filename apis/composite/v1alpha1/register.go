// Package v1alpha1 holds the composites. Their XRDs are generated from these types.
//
// +kubebuilder:object:generate=true
// +groupName=frontage.crossplane.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion names this API.
var GroupVersion = schema.GroupVersion{Group: "frontage.crossplane.io", Version: "v1alpha1"}

// AddToScheme registers the kinds of this API.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &DNSRecord{}, &ArgoTunnel{}, &PublicService{}, &DeploymentDescriptor{}, &AzureResourceGraph{},
		&IonosCloudCluster{}, &IonosCloudClusterList{}, &IonosCloudMachine{}, &IonosCloudMachineList{}, &ExternalDNS{}, &ClusterExternalDNS{},
		&IonosCloudClusterTemplate{}, &IonosCloudMachineTemplate{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
