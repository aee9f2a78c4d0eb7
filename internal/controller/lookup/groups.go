package lookup

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/lookup"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// groupsAt returns how the sets stand that groups have at a name. Of other namespaces, only those count whose config allows the asker the name.
func (a *asker) groupsAt(ctx context.Context, name string) (states []dnsv1.LookupRecord, _ error) {
	for zone := name; zone != ""; _, zone, _ = strings.Cut(zone, ".") {
		groups, err := a.Groups.Groups(ctx, zone)
		if err != nil {
			return nil, err
		}
		for i := range groups {
			g := &groups[i]
			allows := func(c lookup.Config) bool { return c.Ref == providerconfig.RefOf(g) && c.Allows(a.request(name, "")) }
			if (g.Namespace == a.namespace || slices.ContainsFunc(a.configs, allows)) && a.Groups.Contents.Of(g).Has(name) {
				states = append(states, a.survey(ctx, g, name)...)
			}
		}
	}
	slices.SortStableFunc(states, func(a, b dnsv1.LookupRecord) int {
		return cmp.Or(cmp.Compare(a.Record.Namespace, b.Record.Namespace), cmp.Compare(a.Record.Name, b.Record.Name))
	})
	return states, nil
}

// survey plans a group anew, since its status has only the first problems. If that cannot be done, its sets stand as it does.
func (a *asker) survey(ctx context.Context, g *dnsv1.RecordGroup, name string) (states []dnsv1.LookupRecord) {
	var t recordgroup.Target
	conn, err := a.env.Pool.ConnectTo(ctx, providerconfig.RefOf(g))
	if err == nil {
		t, err = a.Groups.Home(ctx, conn, g)
	}
	if err == nil {
		err = a.Groups.Survey(ctx, t, zonesync.Read, func(s *recordgroup.Standing) {
			if s.Desired.Set.Name == name && s.Desired.Intent != plan.Withdraw {
				states = append(states, stateOf(g, s))
			}
		})
	}
	if err != nil || meta.WasDeleted(g) {
		return lookup.GroupAt(g, a.Groups.Contents.Of(g), name)
	}
	return states
}

// stateOf returns how one set stands. The message starts with its place in the spec.
func stateOf(g *dnsv1.RecordGroup, s *recordgroup.Standing) dnsv1.LookupRecord {
	state, problem := lookup.GroupOf(g, s.Desired.Set.Type), cmp.Or(s.Refusal, s.Unanswered)
	// Only the status knows what the vendor has refused.
	reported := slices.IndexFunc(g.AtProvider.Problems, func(p dnsv1.Problem) bool {
		return p.Name == s.Desired.Set.Name && p.Type == state.Type && p.Field == s.Field()
	})
	switch {
	case len(s.Changes) > 0 && reported >= 0:
		state.Reason, state.Message = g.AtProvider.Problems[reported].Reason, g.AtProvider.Problems[reported].Message
		return state
	case problem != nil:
	case len(s.Changes) > 0:
		problem = fault.Waiting.Errorf("this is not written yet: %s", s.Main())
	case !s.Exists:
		problem = fault.Waiting.Errorf("it does not exist: create it at the vendor, or add Create to spec.managementPolicies")
	default:
		state.Reason, state.Message = string(xpv2.ReasonAvailable), s.String()
		return state
	}
	status := s.Problem(problem).Status()
	state.Reason, state.Message = status.Reason, status.Message
	return state
}
