package lifecycle

import (
	"context"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/event"
	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	"github.com/crossplane/upjet/v2/pkg/reconciler/reconciliationpolicy"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/kubeversion"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A reconciler is the controller of one kind.
type reconciler[T Managed] struct {
	Kind[T]
	env     *Env
	queue   *Queue
	workers *workerLimiter
	writes  *queuedWrites
	backoff *reconciliationpolicy.ExponentialFailureRateLimiter
	events  event.Recorder
	log     logging.Logger

	// written has the version of each own write until the cache shows it.
	written sync.Map
	// unsaved has the Relocate of each resource that has queued a write since its status was stored.
	unsaved sync.Map
	// groupStarted is closed once the wait for the other kinds of the API group is over.
	groupStarted chan struct{}
}

// Reconcile lists the steps of a reconcile.
func (r *reconciler[T]) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	<-r.groupStarted
	key := req.NamespacedName
	defer r.passTurnOn()

	// 1. Read the resource from the cache, once that shows the last write to it.
	mg := r.empty(r.env)
	if err := r.env.Manager.GetClient().Get(ctx, key, mg); err != nil {
		if kerrors.IsNotFound(err) {
			r.forget(req)
		}
		return Retry(err)
	}
	if r.behind(key, mg.GetResourceVersion()) {
		return reconcile.Result{RequeueAfter: CacheLag}, nil
	}

	// 2. Leave it alone while it has a write in a queue, whose end wakes it.
	if r.writes.waiting(key, mg.GetGeneration()) {
		return reconcile.Result{}, nil
	}

	// 3. Take one of its credential's workers, or wait without one.
	config := r.configOf(ctx, mg)
	credential := r.env.Pool.Credential(config.ref)
	if !r.workers.enter(credential, key) {
		return reconcile.Result{}, nil
	}
	defer r.workers.leave(credential, key.Namespace)

	// 4. Run Crossplane's reconciler, which observes, adds the finalizer, and makes or reports a write.
	p := r.newPass(mg, config)
	defer p.noteVersion(key, mg.GetResourceVersion())
	result, err := p.crossplane().Reconcile(ctx, req)

	// 5. Store what has changed.
	if err == nil {
		err = p.save(ctx)
	}
	if err != nil {
		return Retry(err)
	}

	// 6. Queue the write that is due, or say when to look again.
	r.unsaved.Delete(key)
	if p.submits() {
		if p.seen.Relocate != nil {
			r.unsaved.Store(key, p.seen.Relocate)
		}
		r.writes.submit(key, p.next, p.seen.Submit)
		return reconcile.Result{}, nil
	}
	return p.nextLook(result), nil
}

func (r *reconciler[T]) passTurnOn() {
	for _, key := range r.workers.next() {
		r.queue.Add(key, 0)
	}
}

func (r *reconciler[T]) forget(req reconcile.Request) {
	ref := ownership.Ref{Kind: r.GVK.Kind, Namespace: req.Namespace, Name: req.Name}
	r.env.Zones.Forget(ref)
	if r.Forget != nil {
		r.Forget(ref)
	}
	r.writes.take(req.NamespacedName)
	r.written.Delete(req.NamespacedName)
	r.unsaved.Delete(req.NamespacedName)
	r.backoff.Remove(req)
}

// behind reports whether the cache has yet to show this controller's last
// write. Working from it would only end in a refused write.
func (r *reconciler[T]) behind(key types.NamespacedName, cached string) bool {
	if written, ok := r.written.Load(key); ok && kubeversion.Older(cached, written.(string)) {
		return true
	}
	r.written.Delete(key)
	return false
}

// A config is the provider config of the resource under reconciliation.
type config struct {
	ref    providerconfig.Ref
	object configv1.Config
	// Without an object, orphaned is why there is no parent to take one from,
	// or err why it could not be read.
	orphaned, err error
}

func (r *reconciler[T]) configOf(ctx context.Context, mg T) (c config) {
	c.ref = providerconfig.RefOf(mg)
	if r.ParentConfig != nil {
		c.ref, c.err = r.ParentConfig(ctx, mg)
		if fault.ClassOf(c.err).Refusal() {
			return config{orphaned: c.err}
		} else if c.err != nil {
			return c
		}
	}
	cfg, err := r.env.Pool.Config(ctx, c.ref)
	c.err = err
	if err == nil {
		c.object = cfg
	}
	return c
}
