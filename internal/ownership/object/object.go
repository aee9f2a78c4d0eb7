// Package object reads what the metadata of any managed resource says, for the
// provider and the command line alike.
package object

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/frontage-io/frontage/apis/common"
	"github.com/frontage-io/frontage/internal/ownership"
)

// finalizer is that of Crossplane's reconciler, whose package the command line does not link.
const finalizer = "finalizer.managedresource.crossplane.io"

// HasFinalizer reports whether a resource, once it is deleted, stays until it has cleaned up.
func HasFinalizer(o metav1.Object) bool { return meta.FinalizerExists(o, finalizer) }

// ImportName returns the external name if a user set it, which asks for an import.
func ImportName(o metav1.Object) string {
	if name := meta.GetExternalName(o); name != o.GetAnnotations()[common.AnnotationAssignedExternalName] {
		return name
	}
	return ""
}

// AssignName gives a resource an external name, unless a user has set one.
func AssignName(o metav1.Object, name string) {
	if ImportName(o) == "" {
		meta.AddAnnotations(o, map[string]string{meta.AnnotationKeyExternalName: name, common.AnnotationAssignedExternalName: name})
	}
}

// ForgetName removes the external name, unless a user has set it.
func ForgetName(o metav1.Object) {
	if ImportName(o) == "" {
		meta.RemoveAnnotations(o, meta.AnnotationKeyExternalName, common.AnnotationAssignedExternalName)
	}
}

// Ref names a resource as an owner.
func Ref(kind string, o metav1.Object) ownership.Ref {
	return ownership.Ref{Kind: kind, Namespace: o.GetNamespace(), Name: o.GetName()}
}
