// Package record reconciles Records.
package record

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/controller/held"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// oneApply is how far apart the objects of one apply may reach the API server.
// A deleted Record waits so long for its successor, and a new one for its private Zone.
const oneApply = 3 * time.Second

// Register adds the Record controller, and returns the source of what Records desire.
func Register(ctx context.Context, env *lifecycle.Env, holds *held.Store, others zonesync.Source) record.Source {
	kube := env.Manager.GetClient()
	planner := record.Planner{Peers: cached{env}, Pool: env.Pool, Watch: watch, Braked: holds.At, Others: others, HandOver: true}
	env.Zones.AddSource(planner.Source())
	followZones(env)
	lifecycle.Register(ctx, env, lifecycle.Kind[*dnsv1.Record]{
		GVK:      dnsv1.GroupVersion.WithKind(dnsv1.RecordKind),
		Observer: records{planner},
		Resolve:  func(ctx context.Context, r *dnsv1.Record) (bool, error) { return record.Resolve(ctx, kube, r) },
		Indexes:  map[string]func(*dnsv1.Record) string{record.NameIndex: record.NameOf},
	})
	return planner.Source()
}

func watch(conn *providerconfig.Connection, r *dnsv1.Record, zone *zonesync.Zone, name string) {
	if watcher := object.Ref(dnsv1.RecordKind, r); zone == nil {
		conn.DNS.Await(watcher)
	} else {
		zone.Watch(watcher, name)
	}
}

// awaitTarget is how soon an ALIAS looks for its target again. It is woken only for its own name.
const awaitTarget = 5 * time.Second

type records struct{ record.Planner }

func (e records) Observe(ctx context.Context, conn *providerconfig.Connection, r *dnsv1.Record) (o lifecycle.Observation, err error) {
	before := *r.AtProvider.DeepCopy()
	record.Abandon(r)
	if meta.WasDeleted(r) {
		o, err = e.observeRemains(ctx, conn, r)
	} else {
		o, err = e.observeSet(ctx, conn, r)
	}
	o.SaveFirst, o.Relocate = record.Moved(before, r.AtProvider), relocator(r.AtProvider.Location, r.AtProvider.Mirror, r.AtProvider.PendingChange)
	return o, err
}

func relocator(location, mirror *dnsv1.Location, pending string) func(lifecycle.Managed) {
	return func(mg lifecycle.Managed) {
		at := &mg.(*dnsv1.Record).AtProvider
		at.Location, at.Mirror, at.PendingChange = location.DeepCopy(), mirror.DeepCopy(), pending
	}
}

func (e records) observeSet(ctx context.Context, conn *providerconfig.Connection, r *dnsv1.Record) (lifecycle.Observation, error) {
	r.AtProvider.WaitingFor = ""
	t, err := e.Target(ctx, conn, r)
	o := lifecycle.Observation{ExternalName: t.ExternalName()}
	e.Pool.WatchMirror(t.Mirror, object.Ref(dnsv1.RecordKind, r), func(z *zonesync.Zone, as ownership.Ref) { z.Watch(as, record.NameOf(r)) })
	if token, ok := meta.GetReconcileRequest(r); err == nil && ok && token != r.LastHandledReconcileAt {
		err = cmp.Or(t.Zone.Refresh(ctx, cache.JustNow), t.Mirror.Refresh(ctx))
	}
	if err != nil {
		t.Await(r, err)
		r.AtProvider.PendingChange = ""
		return o, err
	}

	var v plan.Verdict
	var silence dns.Silence
	if err := t.Zone.Read(ctx, func(s *dns.Snapshot) {
		v = t.Plan(s)
		silence = t.Silence(s, v)
	}); err != nil {
		return o, err
	}
	set := v.Set
	e.Locate(ctx, r, t, set)
	turn, v, err := t.Join(ctx, v, zonesync.Read)
	if err != nil {
		return o, err
	}
	o.Exists, o.Adopting, o.Pending, o.Submit = v.Exists, v.Adopting, describe(v.Changes, dns.Change.String), turn.Submit
	o.Values = describe(v.Changes, dns.Change.Diff)
	if turn.Zone != t.Zone {
		o.Pending += " at the mirror"
	}
	t.Report(r, set, o.Pending)
	if c, silences := e.Silencing(ctx, r, t, silence); silences {
		r.SetConditions(c)
	} else {
		r.Conditions = slices.DeleteFunc(r.Conditions, func(old xpv2.Condition) bool { return old.Type == c.Type })
	}
	if errors.Is(v.Refusal, fault.Conflict) {
		r.AtProvider.WaitingFor = e.WaitsFor(ctx, r, t)
	}
	if errors.Is(v.Refusal, fault.Waiting) {
		o.LookAgain = time.Now().Add(awaitTarget)
	}
	if v.Refusal != nil {
		return o, v.Refusal
	}
	if !v.Exists && t.MayGetPrivateZone(r) {
		awaitApply(&o, r.CreationTimestamp.Time)
	}
	if o.Pending == "" {
		err = e.followUp(ctx, r, t, &o)
	}
	o.Unready = cmp.Or(v.Unanswered, o.Unready)
	return o, err
}

// followUp adds what is due in other zones, unless the set may be missing at its mirror.
func (e records) followUp(ctx context.Context, r *dnsv1.Record, t record.Target, o *lifecycle.Observation) error {
	if t.Mirror != nil && !t.Mirror.Writable() {
		return t.Mirror.Failure()
	}
	followUps := e.FollowUps(ctx, r, t)
	o.Pending, o.Submit, o.Unready = describeFollowUps(followUps.Due), followUps.Submit, followUps.Obstacle
	o.Values = valuesOf(followUps.Due)
	o.LookAgain = cmp.Or(followUps.Late, o.LookAgain)
	r.AtProvider.PendingChange = o.Pending
	return nil
}

func (e records) observeRemains(ctx context.Context, conn *providerconfig.Connection, r *dnsv1.Record) (lifecycle.Observation, error) {
	followUps := e.Remains(ctx, conn, r)
	o := lifecycle.Observation{
		Exists: len(followUps.Due) > 0, Pending: describeFollowUps(followUps.Due), Values: valuesOf(followUps.Due), Submit: followUps.Submit,
	}
	switch ready := r.GetCondition(xpv2.TypeReady); {
	case o.Exists:
		r.AtProvider.PendingChange = o.Pending
		if !followUps.Braked() && !r.IsChallenge() { // The brake waits as long, and a challenge has no successor.
			awaitApply(&o, r.DeletionTimestamp.Time)
		}
	case fault.Failed(followUps.Obstacle):
		return o, followUps.Obstacle
	case followUps.Obstacle != nil:
		o.Busy, o.Unready = true, followUps.Obstacle
	case !followUps.Late.IsZero():
		o.Busy, o.LookAgain = true, followUps.Late
		o.Unready = lifecycle.LateWrite(conn)
	case fault.Class(ready.Reason) == fault.Conflict:
		// The set may be on its way here.
		o.Unready = fault.Conflict.Errorf("%s", ready.Message)
		awaitApply(&o, r.DeletionTimestamp.Time)
	}
	return o, nil
}

// awaitApply has a Record wait while the rest of an apply that began at a time
// may yet arrive. A clock that is off holds up nothing.
func awaitApply(o *lifecycle.Observation, began time.Time) {
	if time.Since(began).Abs() < oneApply {
		o.Busy, o.LookAgain = true, began.Add(oneApply)
	}
}

func describe(changes []dns.Change, text func(dns.Change) string) string {
	texts := make([]string, len(changes))
	for i, c := range changes {
		texts[i] = text(c)
	}
	return strings.Join(texts, "; ")
}

func describeFollowUps(followUps []record.FollowUp) string {
	texts := make([]string, len(followUps))
	for i, f := range followUps {
		texts[i] = describe(f.Changes, dns.Change.String) + " in the zone " + f.Zone.Name()
	}
	return strings.Join(texts, "; ")
}

func valuesOf(followUps []record.FollowUp) string {
	var changes []dns.Change
	for _, f := range followUps {
		changes = append(changes, f.Changes...)
	}
	return describe(changes, dns.Change.Diff)
}
