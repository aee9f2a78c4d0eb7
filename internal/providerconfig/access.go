package providerconfig

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/policy"
)

// NamespaceLabels returns the labels of a namespace.
type NamespaceLabels func(namespace string) (labels.Set, error)

// NewNamespace returns an empty namespace, of which only the metadata is read.
func NewNamespace() *metav1.PartialObjectMetadata {
	ns := &metav1.PartialObjectMetadata{}
	ns.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Namespace"))
	return ns
}

// ReadLabels reads the labels of a namespace.
func ReadLabels(ctx context.Context, kube client.Reader, namespace string) (labels.Set, error) {
	ns := NewNamespace()
	err := kube.Get(ctx, client.ObjectKey{Name: namespace}, ns)
	return labels.Merge(ns.Labels, labels.Set{corev1.LabelMetadataName: namespace}), err
}

// Check checks a request against the config's access rules.
func (c *Connection) Check(r policy.Request) error {
	access := policy.Access{Namespace: c.Ref.Namespace, Rules: c.Spec.Access}
	if access.NeedsLabels(r) {
		var err error
		r.Labels, err = c.labels(r.Namespace)
		if err != nil {
			return fault.Unavailable.Errorf("cannot read the namespace's labels for the namespaceSelector of %s: %w", c.Ref, err)
		}
	}
	return access.Check(r)
}

// Allows checks a resource that has no hostname against the config's access rules.
func (c *Connection) Allows(kind, namespace string) error {
	return c.Check(policy.Request{Namespace: namespace, Kind: kind})
}

// AllowsAdoption is Allows for the use of what is not the resource's own.
func (c *Connection) AllowsAdoption(kind, namespace string) error {
	return c.Check(policy.Request{Namespace: namespace, Kind: kind, Adopt: true})
}

// closed returns a note if the config admits nobody.
func (c *Connection) closed() string {
	if c.Ref.Namespace != "" || len(c.Spec.Access) > 0 {
		return ""
	}
	return "No namespace may use this config until spec.access has a rule, such as {namespaces: [team-a]}."
}

// Stranger reports whether a marker is that of another installation, which the config does not succeed.
func (c *Connection) Stranger(m ownership.Marker) bool {
	text, _, _ := m.Parse()
	id := configv1.OwnerID(text)
	succeeds := c.Spec.AdoptFrom != nil && slices.Contains(c.Spec.AdoptFrom.OwnerIDs, id) && !slices.Contains(c.Spec.ShareWith, id)
	return id != c.Spec.OwnerID && !succeeds
}

// Owner returns the owner for a resource of any kind: what it asks to adopt, what
// the access rules say to that for its request, and whether it has had its one adoption.
func (c *Connection) Owner(kind string, o metav1.Object, r policy.Request) ownership.Owner {
	ref := object.Ref(kind, o)
	r.Adopt = true
	owner := ownership.Owner{
		Ref: ref, OwnerID: string(c.Spec.OwnerID), Holder: ref.Holder(),
		Adopt: ownership.Adopt(object.AdoptPolicy(o)), Denied: c.Check(r), Spent: object.AdoptionSpent(o),
	}
	if from := c.Spec.AdoptFrom; from != nil {
		for _, id := range from.OwnerIDs {
			owner.AdoptFrom = append(owner.AdoptFrom, string(id))
		}
	}
	for _, id := range c.Spec.ShareWith {
		if id != c.Spec.OwnerID {
			owner.ShareWith = append(owner.ShareWith, string(id))
		}
	}
	return owner
}
