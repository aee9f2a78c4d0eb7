// Package v1alpha1 holds the managed resources for DNS.
//
// +kubebuilder:object:generate=true
// +groupName=dns.frontage.m.crossplane.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion names this API.
var GroupVersion = schema.GroupVersion{Group: "dns.frontage.m.crossplane.io", Version: "v1alpha1"}

// AddToScheme registers the kinds of this API.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &Record{}, &RecordList{}, &RecordGroup{}, &RecordGroupList{}, &Zone{}, &ZoneList{},
		&JournalEntry{}, &JournalEntryList{}, &Lookup{}, &LookupList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
