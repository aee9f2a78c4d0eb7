package ionos

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// maxPatience is the longest that a resource leaves between looks at one that it waits for.
const maxPatience = 5 * time.Second

// engine observes and writes one IONOS kind.
type engine struct {
	env    *lifecycle.Env
	drafts drafts
	leases *restartLeases
	kind   string
}

func (e engine) open(conn *providerconfig.Connection, mg managed) (*planContext, error) {
	a, err := service.Of(conn)
	if err != nil {
		return nil, err
	}
	l := &listings{account: a, maxAge: e.env.PollInterval, poll: e.env.PollInterval}
	return newPlanContext(l, withDrafts{e.env, e.drafts}, e.leases, e.env.Manager.GetAPIReader(), conn, e.kind, mg), nil
}

// next returns the plan for a resource, with what all kinds have in common.
func (pc *planContext) next(ctx context.Context) (plan, error) {
	p, err := pc.replan(ctx)
	if w, ok := errors.AsType[withheld](err); ok {
		if pc.deleting {
			return plan{hold: w.refusal}, nil
		}
		return plan{}, w.refusal
	}
	switch {
	case fault.Failed(err):
		return plan{}, err
	case pc.denied != nil:
		return plan{}, pc.denied
	case pc.live == nil && (pc.awaitsCreate() || pc.unsettled):
		return plan{hold: fault.Waiting.Errorf("IONOS did not answer the request to create the %s, and has a minute to carry it out", pc.noun()), late: true}, nil
	case err != nil:
		return plan{}, err
	case pc.mg.OnlyObserves():
		return plan{}, nil
	case pc.deleting:
		return p, nil
	case pc.live == nil && pc.parentDeleted != nil:
		return plan{}, pc.parentDeleted
	case p.action == "":
		next := pc.removeSurplus()
		next.hold = cmp.Or(pc.elsewhere, p.hold)
		return next, nil
	}
	return p, nil
}

// replan runs the planner, and again after it has met a bad listing or given up its thing.
func (pc *planContext) replan(ctx context.Context) (p plan, err error) {
	for range 3 {
		pc.findings = findings{}
		if p, err = pc.plan(ctx); !errors.Is(err, errForgotten) && !errors.Is(err, errContradicted) {
			break
		}
	}
	return p, err
}

// look returns the plan for a resource, and whether a request of its is under way.
func (pc *planContext) look(ctx context.Context) (p plan, busy bool, err error) {
	busy, done, err := pc.follow(ctx)
	if err != nil {
		return plan{}, false, err
	}
	hadID := pc.formerID() != ""
	p, err = pc.next(ctx)
	// The list of requests may have been ahead of the listing.
	repeats := done != "" && done == p.action
	// Without an ID to ask for, only a second listing can show that there is nothing to delete.
	unconfirmed := pc.deleting && !hadID && !busy && err == nil && pc.live == nil && p.hold == nil
	if repeats || unconfirmed {
		pc.expire(pc.at.DatacenterID)
		p, err = pc.next(ctx)
	}
	return p, busy || p.late, err
}

func (e engine) Observe(ctx context.Context, conn *providerconfig.Connection, mg managed) (lifecycle.Observation, error) {
	pc, err := e.open(conn, mg)
	if err == nil && !pc.deleting {
		err = conn.Allows(e.kind, mg.GetNamespace())
	}
	if err != nil {
		return lifecycle.Observation{}, err
	}
	return pc.observe(ctx, conn.Spec)
}

// observeStep says how a resource stands, down to its current request.
func (pc *planContext) observeStep(ctx context.Context, config *configv1.ProviderConfigSpec) (lifecycle.Observation, error) {
	mg := pc.mg
	p, busy, err := pc.look(ctx)
	var o lifecycle.Observation
	if errors.Is(p.hold, fault.Lost) {
		o.LookAgain = time.Now().Add(pc.maxAge)
	}
	if errors.Is(err, fault.Waiting) || errors.Is(p.hold, fault.Waiting) || errors.Is(p.hold, fault.InUse) {
		o.LookAgain = time.Now().Add(min(pc.waited(cmp.Or(err, p.hold))/4, maxPatience))
	}
	pc.at.PendingChange = p.action
	if fault.Failed(err) || err != nil && !busy {
		return o, err
	}

	o.Exists, o.Adopting, o.Pending, o.Unready = pc.live != nil, pc.adopting, p.action, p.hold
	if o.Exists {
		o.ExternalName = pc.live.ID
	}
	acts := p.action != "" && policy.MayWrite(config, mg, pc.action())
	o.Settling = (busy || acts) && mg.GetCondition(xpv2.TypeReady).Status != corev1.ConditionTrue
	switch {
	case busy:
		o.Pending, o.Busy, o.LookAgain = "", true, time.Now().Add(cache.JustNow/2)
	case acts:
		err = pc.wait(ctx, p, &o)
		return o, err
	default:
		pc.at.Request, o.Busy = nil, pc.deleting && p.hold != nil
	}
	return o, nil
}

// wait marks an observation busy until its write may leave.
func (pc *planContext) wait(ctx context.Context, p plan, o *lifecycle.Observation) error {
	if r := pc.at.Request; pc.backsOff(p) {
		o.LookAgain = r.RetryAt.Time
		if r.ID == "" && pc.deleting {
			o.Busy, o.Unready = true, fault.InUse.Errorf("IONOS will not %s yet, so that is tried again later: %s", r.Action, r.Failure)
			return nil
		}
		err := fault.Rejected.Errorf("IONOS failed to %s: %s", r.Action, r.Failure)
		if o.Settling || !o.Exists {
			lifecycle.SetUnready(pc.mg, err)
		}
		return err
	}
	pending, err := pc.pending.Get(ctx, cache.AnyAge)
	if err == nil && pc.blocked(pending, p) {
		if _, err = pc.pending.Get(ctx, cache.JustNow); err == nil {
			o.Busy, o.LookAgain = true, time.Now() // Even if it has ended, since the listing was read before.
		}
		return err
	}
	if slot := pc.slots.when(pc.mg.GetNamespace(), pc.mg.GetUID(), time.Now()); time.Now().Before(slot) {
		o.Busy, o.LookAgain = true, slot
	}
	return err
}

// blocked reports whether a write would be based on something that is about to change.
func (pc *planContext) blocked(pending []ionosapi.Request, p plan) bool {
	return pc.outcomeUnknown() || slices.ContainsFunc(pending, func(r ionosapi.Request) bool {
		unsteady := p.steady != nil && (r.Touches(p.steady.Path) || r.Name != "" && r.Name == p.steady.Name)
		return pc.creates(r) || r.Touches(p.write.About) || unsteady
	})
}

// makesThing reports whether a plan creates the resource's one thing.
func (pc *planContext) makesThing(p plan) bool { return pc.live == nil && p.write.Collection != "" }

func (pc *planContext) action() xpv2.ManagementAction {
	if pc.deleting {
		return xpv2.ManagementActionDelete
	}
	return policy.ActionFor(pc.live != nil)
}

func (e engine) Create(ctx context.Context, conn *providerconfig.Connection, mg managed) error {
	return e.Update(ctx, conn, mg)
}

func (e engine) Delete(ctx context.Context, conn *providerconfig.Connection, mg managed) error {
	return e.Update(ctx, conn, mg)
}

func (e engine) Update(ctx context.Context, conn *providerconfig.Connection, mg managed) error {
	pc, err := e.open(conn, mg)
	if err != nil {
		return err
	}
	return pc.write(ctx)
}

// write plans again on a fresh listing, and sends the write. A contract's
// writes take turns at this, so two never change one list from the same state.
func (pc *planContext) write(ctx context.Context) (err error) {
	if pc.draft != nil {
		// Unless the write fails, a look follows and decides what is stored.
		defer func() { pc.drafts.keep(pc.mg, *pc.draft, !fault.Failed(err) && pc.mayBeBrief()) }()
	}
	pc.maxAge = cache.JustNow
	return pc.pending.Write(ctx, cache.JustNow, func(pending []ionosapi.Request) ([]ionosapi.Request, error) {
		p, err := pc.next(ctx)
		if err != nil || p.action == "" || !pc.mg.Allows(pc.action()) || pc.blocked(pending, p) || pc.backsOff(p) {
			return pending, err
		}
		if err := pc.confirm(ctx, p); err != nil {
			return pending, err
		}
		pc.slots.took(pc.mg.GetUID())
		request, err := pc.api.Send(ctx, p.write)
		if pc.makesThing(p) {
			pc.sentCreate(err)
		}
		if err != nil {
			return pending, pc.refused(p, err)
		}
		pc.sent(request.ID, p.action)
		return append(slices.Clip(pending), request), nil
	})
}
