// Package recordgroup reconciles RecordGroups.
package recordgroup

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/controller/held"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// NewPlanner returns the planner of the provider's groups. Register makes it work.
func NewPlanner(env *lifecycle.Env, holds *held.Store) recordgroup.Planner {
	inZone := func(ctx context.Context, zone string) ([]dnsv1.RecordGroup, error) {
		if !env.Watches(dnsv1.RecordGroupKind) {
			return nil, env.Starting(ctx, dnsv1.GroupVersion.WithResource("recordgroups").GroupResource())
		}
		var list dnsv1.RecordGroupList
		err := env.Manager.GetClient().List(ctx, &list, client.MatchingFields{recordgroup.ZoneIndex: zone}, client.UnsafeDisableDeepCopy)
		return list.Items, err
	}
	return recordgroup.Planner{Groups: inZone, Contents: &recordgroup.Contents{}, Pool: env.Pool, Braked: holds.ByName}
}

// Register adds the RecordGroup controller.
func Register(ctx context.Context, env *lifecycle.Env, planner recordgroup.Planner) {
	e := groups{Planner: planner, poll: env.PollInterval, rejections: newRejections(env.PollInterval)}
	env.Zones.AddSource(planner.Source())
	lifecycle.Register(ctx, env, lifecycle.Kind[*dnsv1.RecordGroup]{
		GVK:      dnsv1.GroupVersion.WithKind(dnsv1.RecordGroupKind),
		Observer: e,
		Indexes:  map[string]func(*dnsv1.RecordGroup) string{recordgroup.ZoneIndex: recordgroup.ZoneOf},
		Forget: func(group ownership.Ref) {
			planner.Contents.Forget(group)
			e.rejections.forget(group)
		},
	})
}

type groups struct {
	recordgroup.Planner
	poll       time.Duration
	rejections *rejections
}

func (e groups) Observe(ctx context.Context, conn *providerconfig.Connection, g *dnsv1.RecordGroup) (lifecycle.Observation, error) {
	recordgroup.Abandon(g)
	if meta.WasDeleted(g) {
		return e.observeRemains(ctx, conn, g)
	}
	o := lifecycle.Observation{ExternalName: recordgroup.ZoneOf(g)}
	t, err := e.Home(ctx, conn, g)
	if err != nil {
		conn.DNS.Await(recordgroup.RefOf(g))
		reportRefusal(g, e.Contents.Of(g), err)
		return o, err
	}
	watch := func(z *zonesync.Zone, as ownership.Ref) { z.WatchAll(as, t.Marker(), t.Content.Has) }
	watch(t.Zone, recordgroup.RefOf(g))
	e.Pool.WatchMirror(t.Mirror, recordgroup.RefOf(g), watch)
	if token, ok := meta.GetReconcileRequest(g); ok && token != g.LastHandledReconcileAt {
		if err := cmp.Or(t.Zone.Refresh(ctx, cache.JustNow), t.Mirror.Refresh(ctx)); err != nil {
			return o, err
		}
	}
	sum := e.newTally(g, t.Content.Unplaced())
	if err := e.Survey(ctx, t, zonesync.Read, sum.add); err != nil {
		return o, err
	}
	o.SaveFirst = e.Locate(ctx, g, t)
	o.Relocate = relocator(g.AtProvider.Location, g.AtProvider.Mirror)
	// The old copy of a set goes only once the new one answers.
	if len(g.AtProvider.Leftovers) > 0 && sum.Pending+sum.Failed == 0 && t.Mirror.Failure() == nil {
		g.AtProvider.Leftovers, o.Unready = e.leave(ctx, g, &t, sum)
	}
	sum.report(g, t.Marker())
	o.Pending, o.Values, o.Submit = sum.describeDue(), sum.describeValues(), sum.submit
	// Crossplane's Create and Update each need their management policy.
	o.Exists = len(sum.due) == 0 || sum.holds && g.Allows(xpv2.ManagementActionUpdate)
	o.Adopting, o.Settling, o.Unready = sum.adopting, sum.missing, cmp.Or(sum.unready(), o.Unready)
	if sum.Held > 0 {
		o.LookAgain = time.Now().Add(e.poll) // Nothing wakes it for a set that it has given up.
	}
	o.LookAgain = cmp.Or(sum.late, o.LookAgain)
	if len(sum.due) > 0 {
		return o, nil
	}
	return o, t.Mirror.Failure()
}

func relocator(location, mirror *dnsv1.Location) func(lifecycle.Managed) {
	return func(mg lifecycle.Managed) {
		at := &mg.(*dnsv1.RecordGroup).AtProvider
		at.Location, at.Mirror = location.DeepCopy(), mirror.DeepCopy()
	}
}

// leave adds what is to go at the group's leftovers, and returns those that it must remember.
func (e groups) leave(ctx context.Context, g *dnsv1.RecordGroup, home *recordgroup.Target, sum *tally) (left []dnsv1.Location, obstacle error) {
	leftovers, left, obstacle := e.Leftovers(ctx, g, home)
	for _, l := range leftovers {
		before, problems := len(sum.due), sum.Failed
		late, err := l.Zone.AwaitLate(ctx, recordgroup.RefOf(g), e.Contents.Of(g).Names()...)
		if err == nil {
			err = e.Survey(ctx, l.Target, zonesync.Read, sum.add)
		}
		if len(sum.due) > before && err == nil {
			err = l.Held("delete the sets in the zone " + l.Zone.Name())
		}
		if len(sum.due) > before || sum.Failed > problems || err != nil || !late.IsZero() {
			left = append(left, l.At)
		}
		if err != nil {
			sum.due, obstacle = sum.due[:before], cmp.Or(obstacle, err)
		}
		sum.late = slices.MaxFunc([]time.Time{sum.late, late}, time.Time.Compare)
	}
	return left, obstacle
}

func (e groups) observeRemains(ctx context.Context, conn *providerconfig.Connection, g *dnsv1.RecordGroup) (lifecycle.Observation, error) {
	sum := e.newTally(g, nil)
	_, obstacle := e.leave(ctx, g, nil, sum)
	obstacle = cmp.Or(obstacle, sum.unready())
	o := lifecycle.Observation{Exists: len(sum.due) > 0, Pending: sum.describeDue(), Values: sum.describeValues(), Submit: sum.submit}
	switch {
	case o.Exists:
		g.AtProvider.Pending, g.AtProvider.PendingChange = sum.Pending, o.Pending
	case fault.Failed(obstacle):
		return o, obstacle
	case obstacle != nil:
		o.Busy, o.Unready = true, obstacle
	case !sum.late.IsZero():
		o.Busy, o.LookAgain, o.Unready = true, sum.late, lifecycle.LateWrite(conn)
	}
	return o, nil
}
