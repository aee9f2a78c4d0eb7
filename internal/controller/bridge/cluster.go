package bridge

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/frontage-io/frontage/apis/clusterapi"
	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/composed"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

// A clusterBridge reconciles IonosCloudClusters.
type clusterBridge struct{ bridge }

func newClusterBridge(kube client.Client, uncached client.Reader) clusterBridge {
	return clusterBridge{bridge{kube: kube, uncached: uncached, kind: v1.IonosCloudClusterKind}}
}

func clusterOfCluster(_ context.Context, o client.Object) []reconcile.Request {
	return composed.Request(o.GetNamespace(), named(o.(*clusterapi.Cluster).Spec.InfrastructureRef, v1.IonosCloudClusterKind))
}

func (b clusterBridge) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	c := &v1.IonosCloudCluster{}
	if err := b.get(ctx, req.NamespacedName, c); err != nil {
		return lifecycle.Retry(err)
	}
	if !c.ForClusterAPI() && !movable(c) && !pausedByBridge(c) && !meta.FinalizerExists(c, finalizer) {
		return reconcile.Result{}, nil
	}
	xr := composite{c, &c.Status.ConditionedStatus}
	cluster, err := b.cluster(ctx, c.Namespace, clusterapi.Owner(c, clusterapi.ClusterKind))
	if err != nil {
		return reconcile.Result{}, err
	}
	if wantsPause(c, c.ForClusterAPI(), cluster) {
		return b.nudge(ctx, xr, reconcile.Result{}, b.pause(ctx, xr))
	}
	if err := b.resume(ctx, xr); err != nil {
		return lifecycle.Retry(err)
	}
	if meta.WasDeleted(c) {
		return lifecycle.Retry(b.finish(ctx, c))
	}
	if err := lifecycle.Edit(ctx, b.kube, c, func() { bridgeCluster(c) }); err != nil {
		return lifecycle.Retry(err)
	}
	return b.nudge(ctx, xr, reconcile.Result{}, lifecycle.EditStatus(ctx, b.kube, c, func() { c.Status.SetConditions(pausedCondition(false)) }))
}

func bridgeCluster(c *v1.IonosCloudCluster) {
	blockMove(c, true)
	if !c.ForClusterAPI() || c.ExternallyManaged() {
		return
	}
	meta.AddFinalizer(c, finalizer)
	// AUTO tells the function, also after a move, that the address is one that it has reserved.
	if c.Spec.ControlPlaneEndpoint.Host == "" && c.Status.ControlPlaneEndpoint.Host != "" && c.Status.ControlPlaneEndpointIPBlockID != "" {
		c.Spec.ControlPlaneEndpoint, c.Spec.FailoverIP = c.Status.ControlPlaneEndpoint, v1.FailoverAuto
	}
}
