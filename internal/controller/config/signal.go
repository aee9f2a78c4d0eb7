package config

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

// signalEvery keeps signals well within what Crossplane's circuit breaker lets through.
const signalEvery = 10 * time.Second

// A signaller tells DNSRecords that the configs of a scope have changed, by
// setting and removing configv1.LabelChanged. A scope is a namespace, or the
// cluster. Its controller has one worker.
type signaller struct {
	kube  client.Client
	clock clock.PassiveClock
	last  map[string]time.Time
}

func setupSignaller(mgr ctrl.Manager) error {
	scope := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, o client.Object) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: types.NamespacedName{Namespace: o.GetNamespace(), Name: "configs"}}}
	})
	return ctrl.NewControllerManagedBy(mgr).Named("config-signal").
		Watches(&configv1.ProviderConfig{}, scope).Watches(&configv1.ClusterProviderConfig{}, scope).
		WithEventFilter(predicate.And[client.Object](predicate.GenerationChangedPredicate{}, predicate.Funcs{CreateFunc: unseen})).
		Complete(&signaller{kube: mgr.GetClient(), clock: clock.RealClock{}, last: map[string]time.Time{}})
}

// unseen leaves out the configs that a provider finds as an earlier one left them.
func unseen(e event.CreateEvent) bool {
	cfg := e.Object.(configv1.Config)
	return !e.IsInInitialList || cfg.GetLabels()[configv1.LabelChanged] != "" ||
		cfg.GetStatus().GetCondition(xpv2.TypeHealthy).ObservedGeneration != cfg.GetGeneration()
}

func (s *signaller) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if wait := signalEvery - s.clock.Since(s.last[req.Namespace]); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	var list client.ObjectList = &configv1.ProviderConfigList{}
	if req.Namespace == "" {
		list = &configv1.ClusterProviderConfigList{}
	}
	if err := s.kube.List(ctx, list, client.InNamespace(req.Namespace)); err != nil {
		return reconcile.Result{}, err
	}
	configs, err := meta.ExtractList(list)
	if err != nil || len(configs) == 0 {
		delete(s.last, req.Namespace)
		return reconcile.Result{}, err
	}
	// Any config will do. One that a crash has left labelled comes first, and then the youngest.
	carrier := slices.MaxFunc(configs, func(a, b runtime.Object) int {
		x, y := a.(client.Object), b.(client.Object)
		return cmp.Or(cmp.Compare(x.GetLabels()[configv1.LabelChanged], y.GetLabels()[configv1.LabelChanged]),
			x.GetCreationTimestamp().Compare(y.GetCreationTimestamp().Time))
	}).(client.Object)
	if err := lifecycle.Signal(ctx, s.kube, carrier, configv1.LabelChanged); err != nil {
		return reconcile.Result{}, fmt.Errorf("cannot signal a change of the provider configs: %w", err)
	}
	s.last[req.Namespace] = s.clock.Now()
	return reconcile.Result{}, nil
}
