// Package lookup answers the questions of namespaces, which may read neither the journal nor a vendor.
package lookup

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	dnscontrollers "github.com/frontage-io/frontage/internal/controller/dns"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

const (
	// workers is how many namespaces are served at once.
	workers = 4
	// lifetime is when a Lookup is removed, and patience how long its answer may take.
	lifetime, patience = time.Minute, 20 * time.Second
	// After an answer a namespace rests for restFactor times as long as that took, within these bounds.
	restFactor, minRest, maxRest = 4, time.Second, 20 * time.Second
	// maxAnswered is how many answers a namespace may have stored, and maxRemoved how many Lookups one turn removes.
	maxAnswered, maxRemoved = 10, 20
	// maxBytes bounds the changes of an answer, and apart from them its sets.
	maxBytes = 512 << 10
)

// A reconciler has one key for each namespace. So a namespace holds one worker at most, and they take turns.
type reconciler struct {
	env *lifecycle.Env
	dnscontrollers.Controllers

	mu      sync.Mutex
	resting map[string]time.Time
}

// Register adds the controller.
func Register(env *lifecycle.Env, zones dnscontrollers.Controllers) {
	r := &reconciler{env: env, Controllers: zones, resting: map[string]time.Time{}}
	env.WhenServed(func() error {
		byNamespace := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, o client.Object) []reconcile.Request {
			return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: o.GetNamespace()}}}
		})
		return ctrl.NewControllerManagedBy(env.Manager).Named("lookup").WithOptions(controller.Options{MaxConcurrentReconciles: workers}).
			Watches(&dnsv1.Lookup{}, byNamespace).Complete(r)
	}, dnsv1.GroupVersion.WithKind(dnsv1.LookupKind))
}

// Reconcile removes a namespace's old Lookups, and answers the oldest of the others.
func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if wait := r.restLeft(req.Namespace); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	kube := r.env.Manager.GetClient()
	var list dnsv1.LookupList
	if err := kube.List(ctx, &list, client.InNamespace(req.Namespace), client.UnsafeDisableDeepCopy); err != nil || len(list.Items) == 0 {
		return reconcile.Result{}, err
	}
	var next *dnsv1.Lookup
	var answered, removed int
	for i := range list.Items {
		l := &list.Items[i]
		switch expired := time.Since(l.CreationTimestamp.Time) >= lifetime; {
		case expired && !meta.WasDeleted(l) && removed < maxRemoved:
			removed++
			// A failure must not keep the others from their answers.
			if err := kube.Delete(ctx, l.DeepCopy()); client.IgnoreNotFound(err) != nil {
				r.env.Logger.Info("Cannot remove an old Lookup: apply cluster/rbac.yaml", "namespace", l.Namespace, "error", err.Error())
			}
		case l.Status.Answered:
			answered++
		case !expired && (next == nil || l.CreationTimestamp.Before(&next.CreationTimestamp)):
			next = l
		}
	}
	if next == nil || answered >= maxAnswered {
		return reconcile.Result{RequeueAfter: lifetime / 4}, nil
	}
	start, l := time.Now(), next.DeepCopy()
	l.Status = r.answer(ctx, l)
	rest := r.rest(req.Namespace, time.Since(start))
	if err := kube.Status().Update(ctx, l); client.IgnoreNotFound(err) != nil {
		return lifecycle.Retry(err)
	}
	return reconcile.Result{RequeueAfter: rest}, nil
}

func (r *reconciler) rest(namespace string, worked time.Duration) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	rest := min(max(restFactor*worked, minRest), maxRest)
	r.resting[namespace] = time.Now().Add(rest)
	return rest
}

func (r *reconciler) restLeft(namespace string) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	left := time.Until(r.resting[namespace])
	if left <= 0 {
		delete(r.resting, namespace)
	}
	return left
}

func (r *reconciler) answer(ctx context.Context, l *dnsv1.Lookup) dnsv1.LookupStatus {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	status, err := (&asker{env: r.env, Controllers: r.Controllers, namespace: l.Namespace}).answer(ctx, l.Spec)
	if err != nil {
		return dnsv1.LookupStatus{Answered: true, Error: err.Error()}
	}
	if size(status.Configs) > maxBytes {
		return dnsv1.LookupStatus{Answered: true, Error: "the sets at this name are too large for an answer: read them at the vendor"}
	}
	status.Answered = true
	room := maxBytes
	for i, c := range slices.Backward(status.Changes) {
		room -= size(c)
		if room < 0 {
			status.Changes, status.Truncated = status.Changes[i+1:], true
			break
		}
	}
	return status
}

func size[T dnsv1.LookupChange | []dnsv1.LookupConfig](part T) int {
	text, _ := json.Marshal(part) // These types always can be.
	return len(text)
}
