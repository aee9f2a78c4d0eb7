// Package delivery checks and labels hosts' reports, and counts them for
// DeploymentDescriptors.
package delivery

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/rollout"
)

// workers is small, since both controllers wait only for the API server.
const workers = 4

// Register adds the controllers of Reconcilers and RolloutSummaries.
func Register(ctx context.Context, e *lifecycle.Env) {
	reports := v1.GroupVersion.WithKind(v1.ReconcilerKind)
	e.WhenServed(func() error {
		return ctrl.NewControllerManagedBy(e.Manager).Named("reconciler").WithOptions(controller.Options{MaxConcurrentReconciles: workers}).
			For(&v1.Reconciler{}).Complete(checker{e.Manager.GetClient()})
	}, reports)
	registerSummaries(ctx, e)
}

type checker struct{ kube client.Client }

func (c checker) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	r := &v1.Reconciler{}
	if err := c.kube.Get(ctx, req.NamespacedName, r); err != nil || meta.WasDeleted(r) {
		return lifecycle.Retry(err)
	}
	endpoint, invalid := check(r.Spec)
	if err := lifecycle.Edit(ctx, c.kube, r, func() { label(r, endpoint) }); err != nil {
		return lifecycle.Retry(err)
	}
	if rollout.Acknowledged(r) && r.Status.Endpoint == endpoint {
		return reconcile.Result{}, nil
	}

	ready := xpv2.Available()
	if invalid != nil {
		ready = xpv2.Unavailable().WithMessage(invalid.Error())
		ready.Reason = xpv2.ConditionReason(fault.InvalidSpec)
	}
	if !rollout.Acknowledged(r) {
		r.Status.ChangedAt = new(changedAt(r))
	}
	r.Status.Endpoint = endpoint
	r.Status.SetConditions(ready.WithObservedGeneration(r.Generation))
	return lifecycle.Retry(c.kube.Status().Update(ctx, r))
}

// label gives a report the label of its endpoint, or none for "".
func label(r *v1.Reconciler, endpoint string) {
	if endpoint == "" {
		meta.RemoveLabels(r, v1.LabelEndpoint)
	} else {
		meta.AddLabels(r, map[string]string{v1.LabelEndpoint: rollout.Label(endpoint)})
	}
}

// changedAt returns the time of a report that is seen for the first time as it is.
func changedAt(r *v1.Reconciler) metav1.Time {
	if at := rollout.ChangedAt(r); !at.IsZero() {
		return metav1.NewTime(at)
	}
	return metav1.Now()
}

// check returns a report's endpoint if it has one, also where its commit is wrong.
func check(spec v1.ReconcilerSpec) (string, error) {
	var found fault.List
	endpoint, err := rollout.Endpoint(spec.ManifestsEndpoint)
	if err != nil {
		found.Invalid("spec.manifestsEndpoint", "%w", err)
	}
	if d := spec.Deployment; d != nil && (d.GitOpsCommitID != "" || d.Status == v1.Success) {
		if _, err := rollout.Commit(d.GitOpsCommitID); err != nil {
			found.Invalid("spec.deployment.gitOpsCommitId", "%w", err)
		}
	}
	return endpoint, found.Err()
}
