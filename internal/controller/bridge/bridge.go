// Package bridge makes IonosCloudClusters and IonosCloudMachines the infrastructure of Cluster API.
// It does what their functions cannot: it reads Cluster API's objects into the status, writes the
// spec, pauses, and holds a deleted composite until its resources are gone.
package bridge

import (
	"context"
	"fmt"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/frontage-io/frontage/apis/clusterapi"
	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/composed"
	"github.com/frontage-io/frontage/internal/controller/ionoscluster"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

const (
	// finalizer keeps a composite, and so its Machine or Cluster, until nothing of it is left at IONOS.
	finalizer = "frontage.crossplane.io/cluster-api"
	// crossplaneFinalizer is on a composite for as long as Crossplane may compose it.
	crossplaneFinalizer = "composite.apiextensions.crossplane.io"
)

// Register adds the controllers, which start once Cluster API is installed.
func Register(ctx context.Context, e *lifecycle.Env) {
	e.WhenAllowed(ctx, func() error { return setup(ctx, e) }, clusterapi.Core.WithResource("machines").GroupResource(),
		clusterapi.Core.WithKind(clusterapi.MachineKind), clusterapi.Core.WithKind(clusterapi.ClusterKind),
		clusterapi.IPAM.WithKind(clusterapi.IPAddressClaimKind),
		v1.GroupVersion.WithKind(v1.IonosCloudClusterKind), v1.GroupVersion.WithKind(v1.IonosCloudMachineKind))
}

func setup(ctx context.Context, e *lifecycle.Env) error {
	mgr := e.Manager
	if err := mgr.GetFieldIndexer().IndexField(ctx, &clusterapi.Machine{}, machineIndex, machineNamed); err != nil {
		return err
	}
	clusters, machines := newClusterBridge(mgr.GetClient(), mgr.GetAPIReader()), newMachineBridge(mgr.GetClient(), mgr.GetAPIReader())
	c, err := ctrl.NewControllerManagedBy(mgr).Named("clusterapi-cluster").For(&v1.IonosCloudCluster{}).
		Watches(&clusterapi.Cluster{}, handler.EnqueueRequestsFromMapFunc(clusterOfCluster)).Build(clusters)
	if err != nil {
		return err
	}
	if err := composed.Infrastructure.Watch(e, c, clusters.ofChild); err != nil {
		return err
	}
	c, err = ctrl.NewControllerManagedBy(mgr).Named("clusterapi-machine").For(&v1.IonosCloudMachine{}).Owns(&clusterapi.IPAddressClaim{}).
		Watches(&clusterapi.Machine{}, handler.EnqueueRequestsFromMapFunc(machineOfMachine)).
		Watches(&clusterapi.Cluster{}, handler.EnqueueRequestsFromMapFunc(machines.ofCluster)).Build(machines)
	if err != nil {
		return err
	}
	return composed.Infrastructure.Watch(e, c, machines.ofChild)
}

// A bridge has what the controllers of the two kinds share.
type bridge struct {
	kube     client.Client
	uncached client.Reader
	kind     string
}

// A composite is an IonosCloudCluster or an IonosCloudMachine, and the conditions in its status.
type composite struct {
	client.Object
	conditions *xpv2.ConditionedStatus
}

// named returns the name in a reference if that is to one of Frontage's composites, or "".
func named(ref clusterapi.Reference, kind string) string {
	if ref.APIGroup != v1.GroupVersion.Group || ref.Kind != kind {
		return ""
	}
	return ref.Name
}

func (b bridge) ofChild(_ context.Context, o client.Object) []reconcile.Request {
	if owner := metav1.GetControllerOfNoCopy(o); owner != nil && owner.Kind == b.kind {
		return composed.Request(o.GetNamespace(), owner.Name)
	}
	if rest, ok := strings.CutPrefix(o.GetAnnotations()[pausedForAnnotation], b.kind+"/"); ok {
		name, _, _ := strings.Cut(rest, "/")
		return composed.Request(o.GetNamespace(), name)
	}
	return nil
}

// cluster returns the Cluster with a name, or nil.
func (b bridge) cluster(ctx context.Context, namespace, name string) (*clusterapi.Cluster, error) {
	if name == "" {
		return nil, nil
	}
	cluster := &clusterapi.Cluster{}
	if err := b.kube.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, cluster); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return cluster, nil
}

// childrenOf returns copies of what a composite has composed.
func (b bridge) childrenOf(ctx context.Context, xr client.Object) ([]client.Object, error) {
	return composed.Infrastructure.List(ctx, b.kube, xr.GetNamespace(), func(o client.Object) bool { return metav1.IsControlledBy(o, xr) })
}

// get reads a composite. If that is gone, it clears up after a move, and returns NotFound.
func (b bridge) get(ctx context.Context, key client.ObjectKey, xr client.Object) error {
	err := b.kube.Get(ctx, key, xr)
	if kerrors.IsNotFound(err) {
		if err := b.sweep(ctx, key); err != nil {
			return err
		}
	}
	return err
}

// finish deletes what a deleted composite has composed, and lets it go after that.
// The garbage collector would start only once the composite is gone.
func (b bridge) finish(ctx context.Context, xr client.Object) error {
	for _, earlier := range []string{crossplaneFinalizer, ionoscluster.Finalizer, metav1.FinalizerOrphanDependents} {
		if meta.FinalizerExists(xr, earlier) {
			return nil
		}
	}
	if !meta.FinalizerExists(xr, finalizer) {
		return nil
	}
	children, err := b.childrenOf(ctx, xr)
	if err != nil {
		return err
	}
	for _, child := range children {
		if err := b.delete(ctx, child); err != nil {
			return err
		}
	}
	return lifecycle.SetFinalizer(ctx, b.kube, xr, finalizer, len(children) > 0)
}

// delete deletes an object, unless it has changed since it was read.
func (b bridge) delete(ctx context.Context, o client.Object) error {
	if meta.WasDeleted(o) {
		return nil
	}
	if err := b.kube.Delete(ctx, o, client.Preconditions{ResourceVersion: new(o.GetResourceVersion())}); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("cannot delete %s: %w", o.GetName(), err)
	}
	return nil
}
