package ionos

import (
	"cmp"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
)

// An Importer is an observed child of an IONOS kind, which is empty if there is none yet.
type Importer interface {
	metav1.Object
	GetObserved() *ionosv1.Observed
}

// Holds reports whether a child's thing has the child's marker.
func Holds(kind string, child Importer) bool {
	_, marker := ownership.SplitName(child.GetObserved().Name)
	_, holder, _ := marker.Parse()
	return holder == ownership.HolderOf(kind, child.GetNamespace(), child.GetName())
}

// Import has a child import the thing with an ID or, for "", go on with an import that it
// has begun. Once the thing has its marker, the child is like any other.
func Import(kind string, desired *metav1.ObjectMeta, observed Importer, id string) {
	if id = cmp.Or(id, object.ImportName(observed)); id != "" && !Holds(kind, observed) {
		meta.SetExternalName(desired, id)
	}
}
