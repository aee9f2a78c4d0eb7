package bridge

import (
	"context"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/frontage-io/frontage/apis/clusterapi"
	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/composed"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

// clusterctl move pauses a Cluster, copies its composites to another API server, and deletes them
// here without regard for finalizers. The garbage collector would then delete their children, and so
// the servers. So a composite blocks a move until it and all its children are paused. A paused
// resource calls no vendor, not even when it is deleted, and sweep removes those that a move leaves.

const (
	// pausedForAnnotation has the kind, name and UID of the composite for which an object was paused.
	pausedForAnnotation = "frontage.crossplane.io/paused-for"
	// pausedBeforeAnnotation is on an object that somebody else had paused, and that so stays paused.
	pausedBeforeAnnotation = "frontage.crossplane.io/paused-before"
)

// nudgeEvery is the time between requests to a composite that has not paused or resumed.
const nudgeEvery = 10 * time.Second

// movable reports whether clusterctl move would take an object that no Cluster owns.
func movable(o client.Object) bool {
	_, alone := o.GetLabels()[clusterapi.LabelMove]
	_, withDependents := o.GetLabels()[clusterapi.LabelMoveHierarchy]
	return alone || withDependents
}

func pausedByBridge(o metav1.Object) bool { return o.GetAnnotations()[pausedForAnnotation] != "" }

// wantsPause reports whether Cluster API asks for a composite to be paused. A
// move may leave one without its Cluster for a while, and that changes nothing.
func wantsPause(xr client.Object, owned bool, cluster *clusterapi.Cluster) bool {
	_, annotated := xr.GetAnnotations()[clusterapi.AnnotationPaused]
	_, moved := xr.GetAnnotations()[clusterapi.AnnotationDeleteForMove]
	if annotated || moved {
		return true
	}
	if cluster == nil {
		return owned && pausedByBridge(xr)
	}
	return cluster.Spec.Paused
}

// pause pauses a composite and then its children, and lets a move go ahead.
func (b bridge) pause(ctx context.Context, xr composite) error {
	mark := b.kind + "/" + xr.GetName() + "/" + string(xr.GetUID())
	if err := lifecycle.Edit(ctx, b.kube, xr.Object, func() { setPaused(xr, mark) }); err != nil {
		return err
	}
	children, err := b.childrenOf(ctx, xr)
	if err != nil {
		return err
	}
	if err := composed.EditEach(ctx, b.kube, children, func(child client.Object) { setPaused(child, mark) }); err != nil {
		return err
	}
	// Until Crossplane has seen the pause, it may compose another child.
	if err := lifecycle.Edit(ctx, b.kube, xr.Object, func() { blockMove(xr, !xr.stopped()) }); err != nil {
		return err
	}
	return lifecycle.EditStatus(ctx, b.kube, xr.Object, func() { xr.conditions.SetConditions(pausedCondition(true)) })
}

// resume undoes pause, in the opposite order. The caller sets the condition.
func (b bridge) resume(ctx context.Context, xr composite) error {
	if !pausedByBridge(xr) {
		return nil
	}
	if err := lifecycle.Edit(ctx, b.kube, xr.Object, func() { blockMove(xr, true) }); err != nil {
		return err
	}
	children, err := b.childrenOf(ctx, xr)
	if err != nil {
		return err
	}
	if err := composed.EditEach(ctx, b.kube, children, func(child client.Object) { clearPaused(child) }); err != nil {
		return err
	}
	return lifecycle.Edit(ctx, b.kube, xr.Object, func() { clearPaused(xr) })
}

// stopped reports whether Crossplane says that it has paused the composite.
func (xr composite) stopped() bool {
	return xr.conditions.GetCondition(xpv2.TypeSynced).Reason == xpv2.ReasonReconcilePaused
}

// nudge ends a reconcile. An open circuit breaker drops the event that starts or ends a pause, and a paused composite is not polled.
func (b bridge) nudge(ctx context.Context, xr composite, result reconcile.Result, err error) (reconcile.Result, error) {
	if err != nil {
		return lifecycle.Retry(err)
	}
	if meta.IsPaused(xr) == xr.stopped() {
		return result, nil
	}
	last, _ := time.Parse(time.RFC3339, xr.GetAnnotations()[meta.AnnotationKeyReconcileRequestedAt])
	if time.Since(last) < nudgeEvery {
		return reconcile.Result{RequeueAfter: nudgeEvery}, nil
	}
	return lifecycle.Retry(lifecycle.Edit(ctx, b.kube, xr.Object, func() {
		meta.AddAnnotations(xr, map[string]string{meta.AnnotationKeyReconcileRequestedAt: time.Now().UTC().Format(time.RFC3339)})
	}))
}

func setPaused(o metav1.Object, mark string) {
	if meta.IsPaused(o) && !pausedByBridge(o) {
		meta.AddAnnotations(o, map[string]string{pausedBeforeAnnotation: "true"})
	}
	meta.AddAnnotations(o, map[string]string{meta.AnnotationKeyReconciliationPaused: "true", pausedForAnnotation: mark})
}

func clearPaused(o metav1.Object) {
	if pausedByBridge(o) && o.GetAnnotations()[pausedBeforeAnnotation] == "" {
		meta.RemoveAnnotations(o, meta.AnnotationKeyReconciliationPaused)
	}
	meta.RemoveAnnotations(o, pausedForAnnotation, pausedBeforeAnnotation)
}

func blockMove(xr metav1.Object, block bool) {
	if block {
		meta.AddAnnotations(xr, map[string]string{clusterapi.AnnotationBlockMove: "true"})
	} else {
		meta.RemoveAnnotations(xr, clusterapi.AnnotationBlockMove)
	}
}

func pausedCondition(paused bool) xpv2.Condition {
	c := xpv2.Condition{Type: clusterapi.ConditionPaused, Status: corev1.ConditionFalse, Reason: "NotPaused", LastTransitionTime: metav1.Now()}
	if paused {
		c.Status, c.Reason = corev1.ConditionTrue, "Paused"
	}
	return c
}

// sweep removes the paused children of a composite that is gone, and leaves their things at the vendor.
func (b bridge) sweep(ctx context.Context, key client.ObjectKey) error {
	left, err := composed.Infrastructure.List(ctx, b.kube, key.Namespace, func(o client.Object) bool {
		return meta.IsPaused(o) && strings.HasPrefix(o.GetAnnotations()[pausedForAnnotation], b.kind+"/"+key.Name+"/")
	})
	if err != nil || len(left) == 0 {
		return err
	}
	xr := &metav1.PartialObjectMetadata{}
	xr.SetGroupVersionKind(v1.GroupVersion.WithKind(b.kind))
	if err := b.uncached.Get(ctx, key, xr); !kerrors.IsNotFound(err) {
		return err
	}
	for _, child := range left {
		if err := lifecycle.SetFinalizer(ctx, b.kube, child, managed.FinalizerName, false); client.IgnoreNotFound(err) != nil {
			return err
		}
		if err := b.delete(ctx, child); err != nil {
			return err
		}
	}
	return nil
}
