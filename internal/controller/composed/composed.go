// Package composed finds and watches the resources that a composite has composed.
package composed

import (
	"context"
	"fmt"
	"slices"

	kmeta "k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

// Kinds are those that a composite may compose.
type Kinds []schema.GroupVersionKind

// ByCluster are the kinds that an IonosCloudCluster's function composes.
var ByCluster = Kinds{
	ionos(ionosv1.IPFailoverKind), ionos(ionosv1.IPBlockKind), ionos(ionosv1.LANKind),
	dnsv1.GroupVersion.WithKind(dnsv1.RecordKind), configv1.GroupVersion.WithKind(configv1.ProviderConfigKind),
}

// Infrastructure adds the other IONOS kinds, which a machine composes, or a further step of either's Composition may.
var Infrastructure = slices.Concat(ByCluster, Kinds{
	ionos(ionosv1.ServerKind), ionos(ionosv1.VolumeKind), ionos(ionosv1.NICKind), ionos(ionosv1.FirewallRuleKind), ionos(ionosv1.DatacenterKind),
})

func ionos(kind string) schema.GroupVersionKind { return ionosv1.GroupVersion.WithKind(kind) }

// Watch has a controller watch each of the kinds, once that is served.
func (kinds Kinds) Watch(e *lifecycle.Env, c controller.Controller, composite handler.MapFunc) error {
	for _, kind := range kinds {
		child, err := e.Manager.GetScheme().New(kind)
		if err != nil {
			return err
		}
		e.WhenServed(func() error {
			return c.Watch(source.Kind(e.Manager.GetCache(), child.(client.Object), handler.EnqueueRequestsFromMapFunc(composite)))
		}, kind)
	}
	return nil
}

// List returns copies of those resources in a namespace that are wanted.
func (kinds Kinds) List(ctx context.Context, kube client.Client, namespace string, wanted func(client.Object) bool) (found []client.Object, err error) {
	for _, kind := range kinds {
		list, err := kube.Scheme().New(kind.GroupVersion().WithKind(kind.Kind + "List"))
		if err != nil {
			return nil, err
		}
		err = kube.List(ctx, list.(client.ObjectList), client.InNamespace(namespace), client.UnsafeDisableDeepCopy)
		if kmeta.IsNoMatchError(err) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("cannot list %ss: %w", kind.Kind, err)
		}
		err = kmeta.EachListItem(list, func(o runtime.Object) error {
			if wanted(o.(client.Object)) {
				found = append(found, o.DeepCopyObject().(client.Object))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Request returns the request for the composite with a name, or none for "".
func Request(namespace, name string) []reconcile.Request {
	if name == "" {
		return nil
	}
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: namespace, Name: name}}}
}

// EditEach stores a change to each of some children, and passes over those that are gone.
func EditEach(ctx context.Context, kube client.Writer, children []client.Object, change func(client.Object)) error {
	for _, child := range children {
		if err := lifecycle.Edit(ctx, kube, child, func() { change(child) }); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("cannot change %s: %w", child.GetName(), err)
		}
	}
	return nil
}
