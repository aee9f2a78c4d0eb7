package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/event"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// Connect implements managed.TypedExternalConnector. A resource that goes without a vendor call gets no connection.
func (p *pass[T]) Connect(ctx context.Context, mg T) (managed.TypedExternalClient[T], error) {
	cfg, err := p.config.object, p.config.err
	switch {
	case cfg == nil, meta.WasDeleted(mg) && policy.Retains(cfg.GetSpec(), mg):
	case meta.WasDeleted(cfg) && !object.HasFinalizer(mg):
		err = fmt.Errorf("spec.providerConfigRef: %s is being deleted, and takes no new resources: name another", p.config.ref)
	default:
		p.conn, err = p.env.Pool.Connect(ctx, cfg)
		if err != nil {
			err = fmt.Errorf("%s: %w", p.config.ref, err)
		}
	}
	if fault.ClassOf(err).Refusal() {
		SetUnready(mg, err)
	}
	return p, err
}

func (p *pass[T]) Disconnect(context.Context) error { return nil }

// Observe tells Crossplane's reconciler which of its writes to call. A queued
// write is called once it has ended, and then returns its outcome.
func (p *pass[T]) Observe(ctx context.Context, mg T) (managed.ExternalObservation, error) {
	if err := p.observe(ctx, mg); err != nil {
		return managed.ExternalObservation{}, err
	}
	deleted, o, last := meta.WasDeleted(mg), p.seen, p.ended
	told := managed.ExternalObservation{
		ResourceExists: o.Exists || o.Busy, ResourceUpToDate: o.Pending == "" || o.Busy, Diff: o.Pending, ConnectionDetails: o.Secrets,
	}
	if last != nil && errors.Is(last.err, fault.DeletionHeld) {
		p.events.Event(mg, event.Warning(event.Reason(fault.DeletionHeld), last.err))
	}
	switch {
	case p.Writer != nil:
	case p.due && last.mayContinue():
		p.ended, p.next = nil, last.followedBy(mg.GetGeneration(), o)
		told.ResourceExists, told.ResourceUpToDate = true, true
		if deleted && len(mg.GetFinalizers()) > 1 {
			p.next = nil // Crossplane deletes nothing while another finalizer is there.
		}
	case last != nil && (p.due || last.err == nil):
		told.ResourceExists, told.ResourceUpToDate = last.existed, false
	default:
		p.ended = nil
	}
	return told, nil
}

// observe looks at the vendor, and sets Ready.
func (p *pass[T]) observe(ctx context.Context, mg T) error {
	p.seen, p.due = Observation{}, false
	var o Observation
	err := p.config.orphaned
	if p.conn != nil {
		o, err = p.Observer.Observe(ctx, p.conn, mg)
	}
	p.seen.LookAgain, p.retryAt = o.LookAgain, fault.RetryAt(err)
	switch {
	case fault.Failed(err):
		return err
	case meta.WasDeleted(mg) && err != nil:
		return nil
	case meta.WasDeleted(mg):
		return p.observeDeletion(mg, o)
	}

	if p.conn != nil {
		object.NoteAdoption(mg, err == nil && o.Exists && !o.Adopting && !mg.OnlyObserves())
	}
	allowed := mg.Allows(policy.ActionFor(o.Exists))
	if err == nil && o.Pending != "" && allowed && policy.ReadOnly(p.conn.Spec) {
		err = policy.HeldWrite(p.conn.Ref, o.Pending)
	}
	if err != nil {
		p.refuse(mg, err)
		return nil
	}
	if o.ExternalName != "" {
		object.AssignName(mg, o.ExternalName)
	}
	setReady(mg, readiness(o, allowed))
	p.seen, p.due = o, o.Pending != "" && allowed && !o.Busy
	return nil
}

func (p *pass[T]) observeDeletion(mg T, o Observation) error {
	switch {
	case o.Busy && o.Unready != nil:
		SetUnready(mg, o.Unready)
	case o.Busy:
		setReady(mg, xpv2.Deleting())
	case o.Exists && policy.ReadOnly(p.conn.Spec):
		err := policy.HeldDeletion(p.conn.Ref, o.Pending)
		SetUnready(mg, err)
		return err
	}
	p.seen, p.due = o, o.Exists && !o.Busy
	return nil
}

func (p *pass[T]) refuse(mg T, err error) {
	c := refused(err)
	if fault.ClassOf(err) != fault.Waiting && !c.Equal(mg.GetCondition(xpv2.TypeReady)) {
		p.events.Event(mg, event.Warning(event.Reason(c.Reason), err))
	}
	setReady(mg, c)
	// The name is not ours, and a user who sets it must be seen to ask for an import.
	if fault.ClassOf(err) == fault.Conflict {
		object.ForgetName(mg)
	}
	// An error would be retried, and "absent" would be created.
	p.seen.Busy = true
}

func (p *pass[T]) Create(ctx context.Context, mg T) (managed.ExternalCreation, error) {
	err := p.write(ctx, mg, Writer[T].Create)
	if p.due {
		p.conditions = nil // It is Creating until the rest has been written.
	}
	return managed.ExternalCreation{ConnectionDetails: p.seen.Secrets}, err
}

func (p *pass[T]) Update(ctx context.Context, mg T) (managed.ExternalUpdate, error) {
	err := p.write(ctx, mg, Writer[T].Update)
	return managed.ExternalUpdate{ConnectionDetails: p.seen.Secrets}, err
}

func (p *pass[T]) Delete(ctx context.Context, mg T) (managed.ExternalDelete, error) {
	if p.next != nil || p.ended == nil && p.seen.Busy {
		p.quiet, p.conditions = true, []xpv2.Condition{mg.GetCondition(xpv2.TypeReady)}
		return managed.ExternalDelete{}, nil
	}
	return managed.ExternalDelete{}, p.write(ctx, mg, Writer[T].Delete)
}

// write reports a queued write that has ended, or makes one and looks at what came of it.
func (p *pass[T]) write(ctx context.Context, mg T, call func(Writer[T], context.Context, *providerconfig.Connection, T) error) (err error) {
	if p.ended != nil {
		err = p.ended.err
	} else {
		err = call(p.Writer, ctx, p.conn, mg)
	}
	if c := p.stored.GetCondition(xpv2.TypeReady); err == nil && c.Status == corev1.ConditionTrue && c.ObservedGeneration == p.stored.GetGeneration() {
		p.env.repairs.WithLabelValues(p.GVK.Kind).Inc()
	}
	if fault.Failed(err) {
		p.seen.LookAgain, p.retryAt = time.Time{}, fault.RetryAt(err)
		return err
	}
	// A look that fails is left to the next pass.
	looked := p.ended != nil || p.observe(ctx, mg) == nil
	p.wrote = err == nil || !p.due
	if p.wrote && looked {
		p.conditions = []xpv2.Condition{xpv2.ReconcileSuccess().WithObservedGeneration(mg.GetGeneration())}
		if !meta.WasDeleted(mg) || p.seen.Busy {
			p.conditions = append(p.conditions, mg.GetCondition(xpv2.TypeReady))
		}
	}
	return err
}
