package lifecycle

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/feature"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	upjetv1 "github.com/crossplane/upjet/v2/apis/configuration/v1alpha1"
	"github.com/crossplane/upjet/v2/pkg/reconciler/reconciliationpolicy"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// afterWrite is the pause before a write that follows from another.
const afterWrite = 500 * time.Millisecond

// A pass is one reconcile of one resource. It is all that Crossplane's
// reconciler is given: its API server, its vendor and its recorders.
type pass[T Managed] struct {
	*reconciler[T]
	buffer
	config config
	conn   *providerconfig.Connection

	// seen is the last observation, and due whether it calls for a write that is allowed now.
	seen Observation
	due  bool
	// ended is the queued write whose end is to be reported, and next the one to be queued.
	ended, next *queuedWrite
	// overtaken is whether an edit has come before the status that tells where the last write went.
	overtaken bool
	// wrote is whether a write has been made or reported, and retryAt when a throttled call may be repeated.
	wrote   bool
	retryAt time.Time
	// conditions are set after Crossplane's, which know nothing of a look after a write.
	conditions []xpv2.Condition
	// quiet drops Crossplane's event and change log entry for a deletion that has not begun.
	quiet bool
}

func (r *reconciler[T]) newPass(mg T, c config) *pass[T] {
	p := &pass[T]{reconciler: r, config: c, buffer: newBuffer(r.env.Manager.GetClient(), r.GVK, mg), ended: r.writes.take(client.ObjectKeyFromObject(mg))}
	if p.ended != nil {
		// The pass that queued the write has stored no status, and must not be counted twice.
		p.working.SetLastHandledReconcileAt(p.ended.handled)
		if mg.GetCondition(xpv2.TypeSynced).Reason == "" {
			p.working.SetConditions(xpv2.ReconcileSuccess())
		}
		if p.ended.generation != mg.GetGeneration() {
			p.ended = nil
		}
	}
	if relocate, ok := r.unsaved.Load(client.ObjectKeyFromObject(mg)); ok {
		relocate.(func(Managed))(p.working)
		p.overtaken = p.ended == nil
	}
	return p
}

// crossplane returns Crossplane's reconciler, behind the config's reconciliation policy.
func (p *pass[T]) crossplane() reconcile.Reconciler {
	e, mgr := p.env, bufferedManager{p.env.Manager, &p.buffer}
	options := []managed.ReconcilerOption{
		managed.WithTypedExternalConnector[T](p),
		managed.WithInitializers(),
		managed.WithDeterministicExternalName(true),
		managed.WithCreationGracePeriod(0),
		managed.WithLogger(p.log),
		managed.WithRecorder(passRecorder[T]{p.events, p}),
		managed.WithMetricRecorder(e.MetricOptions.MRMetrics),
		managed.WithPollInterval(e.SyncInterval),
		managed.WithMinPollInterval(time.Second),
		managed.WithPollIntervalHook(p.interval),
		managed.WithReferenceResolver(managed.ReferenceResolverFn(p.resolve)),
	}
	if e.Features.Enabled(feature.EnableBetaManagementPolicies) {
		options = append(options, managed.WithManagementPolicies())
	}
	if e.ChangeLogOptions != nil {
		options = append(options, managed.WithChangeLogger(quietLogger{e.ChangeLogOptions.ChangeLogger, &p.quiet}))
	}
	return reconciliationpolicy.NewReconciler(managed.NewReconciler(mgr, resource.ManagedKind(p.GVK), options...), mgr, p.GVK,
		reconciliationpolicy.WithRateLimiter(p.backoff), reconciliationpolicy.WithSource(p.retryPolicy))
}

func (p *pass[T]) resolve(ctx context.Context, mg resource.Managed) error {
	if p.Resolve == nil {
		return nil
	}
	if changed, err := p.Resolve(ctx, mg.(T)); err != nil || !changed {
		return err
	}
	return p.saveSpec(ctx)
}

// interval has a resource that waits look again at each poll, as it may wait
// for another object. That costs no call. A Ready one is woken when need be.
func (p *pass[T]) interval(mg resource.Managed, d time.Duration) time.Duration {
	if p.Polled || mg.GetCondition(xpv2.TypeReady).Status != corev1.ConditionTrue {
		return min(d, p.env.PollInterval)
	}
	return d - rand.N(d/10+1)
}

// retryPolicy never fails, since that would skip the reconcile without a word.
func (p *pass[T]) retryPolicy(context.Context, client.Client, resource.Managed) (*upjetv1.ReconciliationPolicy, error) {
	if cfg := p.config.object; cfg != nil {
		return cfg.GetSpec().ReconciliationPolicy, nil
	}
	return nil, nil
}

// submits reports whether a write is to be queued. Without the finalizer, what it makes could be left behind.
func (p *pass[T]) submits() bool {
	return p.next != nil && object.HasFinalizer(p.stored)
}

// save stores the resource. Its status waits for a queued write, so that one status tells the outcome.
func (p *pass[T]) save(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, saveTimeout)
	defer cancel()
	if err := p.saveMetadata(ctx); err != nil {
		return err
	}
	if p.submits() {
		p.next.handled, p.next.isNew = p.working.GetLastHandledReconcileAt(), p.stored.GetCondition(xpv2.TypeReady).Reason == ""
		if !p.seen.SaveFirst && !p.overtaken {
			return nil
		}
		p.working.SetLastHandledReconcileAt(p.stored.GetLastHandledReconcileAt())
		p.conditions = []xpv2.Condition{p.stored.GetCondition(xpv2.TypeReady), p.stored.GetCondition(xpv2.TypeSynced)}
	}
	if p.wrote && p.Writer == nil && meta.WasDeleted(p.stored) && !p.seen.Exists && !p.seen.Busy {
		return nil // Only the finalizer is left to go.
	}
	for _, c := range p.conditions {
		if c.Reason != "" {
			p.working.SetConditions(c)
		}
	}
	return p.saveStatus(ctx)
}

func (p *pass[T]) noteVersion(key types.NamespacedName, cached string) {
	if version := p.stored.GetResourceVersion(); version != cached {
		p.written.Store(key, version)
	}
}

// nextLook corrects Crossplane's result.
func (p *pass[T]) nextLook(result reconcile.Result) reconcile.Result {
	switch at := cmp.Or(p.retryAt, p.seen.LookAgain); {
	case !at.IsZero():
		return reconcile.Result{RequeueAfter: max(time.Until(at), 0) + rand.N(time.Second) + 1}
	case p.wrote && p.due:
		return reconcile.Result{RequeueAfter: afterWrite}
	case p.wrote:
		return reconcile.Result{RequeueAfter: CacheLag}
	default:
		return result
	}
}
