package ionos

import (
	"context"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A planContext is one resource's look at its contract. The engine keeps it,
// and each planner gets the parts that it needs.
type planContext struct {
	*locator
	restarts restartPolicy
	source   volumeSource
	drafts   drafts
	// stored finds resources without their drafts.
	stored lifecycle.Holders
}

func newPlanContext(
	l *listings, env withDrafts, leases *restartLeases, secrets client.Reader, conn *providerconfig.Connection, kind string, mg managed,
) *planContext {
	owner := lifecycle.OwnerFor(conn, kind, mg)
	s := &subject{kind: kind, mg: mg, at: mg.GetObserved(), deleting: meta.WasDeleted(mg), owner: owner, marker: owner.Marker()}
	s.draft = env.drafts.open(kind, mg)
	if r := s.at.Request; r != nil {
		s.deleteSent = s.deleting && r.Action == s.removal() && r.Failure == ""
	}
	c := consent{subject: s, listings: l, env: env, conn: conn}
	pc := &planContext{
		locator:  &locator{subject: s, listings: l, env: env, consent: c},
		restarts: restartPolicy{listings: l, env: env, owner: owner, leases: leases},
		source:   volumeSource{listings: l, consent: c, secrets: secrets, namespace: mg.GetNamespace()},
		drafts:   env.drafts,
		stored:   env.environment,
	}
	pc.recallUnanswered()
	if pc.awaitsCreate() {
		l.maxAge = min(l.maxAge, maxPatience) // Its request may come and go between two looks.
	}
	return pc
}

// plan runs the planner of the resource's kind. A planner fills the status, and says
// what to do next. It writes nothing, and leaves the status as it is when IONOS cannot be read.
func (pc *planContext) plan(ctx context.Context) (plan, error) {
	switch r := pc.mg.(type) {
	case *v1.Datacenter:
		return datacenterPlanner{pc.locator}.plan(ctx, r)
	case *v1.IPBlock:
		return ipBlockPlanner{pc.locator}.plan(ctx, r)
	case *v1.LAN:
		return lanPlanner{pc.locator}.plan(ctx, r)
	case *v1.Server:
		return serverPlanner{locator: pc.locator, restarts: pc.restarts, source: pc.source}.plan(ctx, r)
	case *v1.Volume:
		return volumePlanner{locator: pc.locator, restarts: pc.restarts, source: pc.source}.plan(ctx, r)
	case *v1.NIC:
		return nicPlanner{locator: pc.locator, restarts: pc.restarts}.plan(ctx, r)
	case *v1.FirewallRule:
		return firewallRulePlanner{pc.locator}.plan(ctx, r)
	case *v1.IPFailover:
		return failoverPlanner{pc.locator}.plan(ctx, r)
	}
	return plan{}, fmt.Errorf("the kind %s has no planner", pc.kind)
}
