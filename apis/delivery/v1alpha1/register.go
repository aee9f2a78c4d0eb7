// Package v1alpha1 holds the reports of hosts, their summaries, and the inventory that collects them from clusters.
//
// +kubebuilder:object:generate=true
// +groupName=delivery.frontage.m.crossplane.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion names this API.
var GroupVersion = schema.GroupVersion{Group: "delivery.frontage.m.crossplane.io", Version: "v1alpha1"}

// AddToScheme registers the kinds of this API.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &Reconciler{}, &ReconcilerList{}, &RolloutSummary{}, &RolloutSummaryList{}, &ClusterInventory{}, &ClusterInventoryList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
