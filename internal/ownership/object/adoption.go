package object

import (
	"fmt"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/frontage-io/frontage/apis/common"
)

// AdoptPolicy returns a resource's spec.forProvider.adopt, or "" for a kind without one.
func AdoptPolicy(o metav1.Object) common.AdoptPolicy {
	if a, ok := o.(interface{ GetAdopt() common.AdoptPolicy }); ok {
		return a.GetAdopt()
	}
	return ""
}

// adoption returns the words in which a resource asks to adopt, or "" if it does not.
func adoption(o metav1.Object) string {
	// A group has no room to say which of its sets have had their turn, so each edit asks anew.
	if g, ok := o.(interface{ AsksToAdopt() bool }); ok && g.AsksToAdopt() {
		return fmt.Sprint("generation ", o.GetGeneration())
	}
	if policy := AdoptPolicy(o); policy != common.AdoptNever {
		return strings.TrimSpace(string(policy) + " " + ImportName(o))
	}
	return ImportName(o)
}

// AdoptionSpent reports whether a resource has held its thing since it asked to adopt.
func AdoptionSpent(o metav1.Object) bool {
	asked := adoption(o)
	return asked != "" && o.GetAnnotations()[common.AnnotationAdopted] == asked
}

// NoteAdoption spends the request of a resource that holds its thing, and
// forgets a request that has been withdrawn or changed.
func NoteAdoption(o metav1.Object, holds bool) {
	if asked := adoption(o); holds && asked != "" {
		meta.AddAnnotations(o, map[string]string{common.AnnotationAdopted: asked})
	} else if !AdoptionSpent(o) {
		meta.RemoveAnnotations(o, common.AnnotationAdopted)
	}
}
