package ionoscluster

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

// setupSignal tells machines of changes to their cluster. One that is missed reaches them when their function next runs.
func setupSignal(mgr ctrl.Manager) error {
	news := predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return e.Object.GetLabels()[v1.LabelClusterChanged] != "" },
		UpdateFunc: func(e event.UpdateEvent) bool {
			return concernsMachines(e.ObjectOld.(*v1.IonosCloudCluster), e.ObjectNew.(*v1.IonosCloudCluster))
		},
		DeleteFunc: func(event.DeleteEvent) bool { return false },
	}
	return ctrl.NewControllerManagedBy(mgr).Named("ionoscloudcluster-signal").For(&v1.IonosCloudCluster{}, builder.WithPredicates(news)).
		Complete(reconcile.Func(func(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
			cluster := &v1.IonosCloudCluster{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
			return reconcile.Result{}, client.IgnoreNotFound(lifecycle.Signal(ctx, mgr.GetClient(), cluster, v1.LabelClusterChanged))
		}))
}

// concernsMachines does not go by the generation, which Crossplane raises for each new child.
func concernsMachines(was, is *v1.IonosCloudCluster) bool {
	return !equality.Semantic.DeepEqual(was.Spec, is.Spec) || was.Status.OwnerID != is.Status.OwnerID ||
		meta.WasDeleted(was) != meta.WasDeleted(is) || was.ExternallyManaged() != is.ExternallyManaged()
}
