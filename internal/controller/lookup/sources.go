package lookup

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/util/wait"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/dns/source/publisher"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/lookup"
	"github.com/frontage-io/frontage/internal/policy"
)

// awaitObjects waits for the first listing of the sources that may have a name. Before that, their objects would seem to be gone.
func (a *asker) awaitObjects(ctx context.Context, name string) error {
	listing := func(c lookup.Config) bool {
		return a.Sources.Planner.Catalog.Listing(c.Spec.Sources) && c.Allows(a.request(name, ""))
	}
	listed := func(context.Context) (bool, error) { return !slices.ContainsFunc(a.configs, listing), nil }
	if wait.PollUntilContextTimeout(ctx, lifecycle.CacheLag, patience/2, true, listed) != nil {
		return fmt.Errorf("%w: ask again in a minute", endpoint.ErrListing)
	}
	return nil
}

// objectsAt returns how the objects of sources stand at a name. Of other namespaces, only those count whose config allows the asker the name.
func (a *asker) objectsAt(ctx context.Context, name string) (states []dnsv1.LookupRecord) {
	for _, config := range a.configs {
		allowed := config.Allows(a.request(name, ""))
		objects := slices.DeleteFunc(slices.Clone(a.Sources.Planner.Catalog.At(name)), func(o *endpoint.Object) bool {
			return o.Ref.Namespace != a.namespace && (!allowed || config.Ref.Namespace != "") ||
				!slices.ContainsFunc(config.Spec.Sources, func(s configv1.Source) bool { return string(s.Kind) == o.Ref.Kind })
		})
		if len(objects) == 0 || config.Spec.Zones != nil && config.ListedZone(name) == "" {
			continue
		}
		add := func(t dns.Type, problems ...publisher.Problem) {
			for _, p := range problems {
				state := dnsv1.LookupRecord{Record: dnsv1.JournalObject(p.Object.Ref), Config: dnsv1.JournalObject(config.Ref), Type: string(t)}
				state.Reason = string(xpv2.ReasonAvailable)
				if p.Err != nil {
					state.Reason, state.Message = string(fault.ClassOf(p)), fmt.Sprintf("%.1000s", p.Error())
				}
				if slices.Contains(objects, p.Object) && !slices.Contains(states, state) {
					states = append(states, state)
				}
			}
		}
		if err := a.surveyObjects(ctx, config, name, objects, add); err != nil && allowed {
			for _, o := range objects {
				add("", publisher.Problem{Object: o, Err: fmt.Errorf("how it stands cannot be told: %w", err)})
			}
		}
	}
	return states
}

// surveyObjects plans a name anew, as the controller of sources does. A problem without an error is a set that answers.
func (a *asker) surveyObjects(
	ctx context.Context, config lookup.Config, name string, objects []*endpoint.Object, add func(dns.Type, ...publisher.Problem),
) error {
	conn, err := a.env.Pool.ConnectTo(ctx, config.Ref)
	if err != nil {
		return err
	}
	p, err := a.Sources.Planner.Open(ctx, conn)
	if err != nil {
		return err
	}
	// A delegation is in the parent.
	for _, zone := range slices.Compact([]string{dns.ZoneFor(p.Zones, name, dns.A), dns.ZoneFor(p.Zones, name, dns.NS)}) {
		if zone == "" {
			continue
		}
		var sets []publisher.Standing
		var problems []publisher.Problem
		z, err := conn.Zone(ctx, zone)
		if err == nil {
			survey := p.In(ctx, z).Survey(ctx, zonesync.Read)
			sets, problems, err = survey.At(ctx, name)
			problems = append(problems, survey.Unaddressed(name, sets, problems)...)
		}
		if err != nil {
			problems = p.Unreachable(zone, name, err)
		}
		for _, s := range sets {
			if s.Intent == plan.Publish {
				add(s.Desired.Set.Type, a.problemsOf(config, zone, s)...)
			}
		}
		add("", problems...)
	}
	for _, o := range objects {
		add("", p.Remarks(o)...)
	}
	return nil
}

// problemsOf has one for each object that wants a set. It names no values, which may be another namespace's too.
func (a *asker) problemsOf(config lookup.Config, zone string, s publisher.Standing) (found []publisher.Problem) {
	set, problem := s.Desired.Set, cmp.Or(s.Refusal, s.Unanswered)
	var waiting error
	switch {
	case len(s.Changes) == 0:
	case policy.ReadOnly(config.Spec):
		problem = policy.HeldWrite(config.Ref, "write "+set.String())
	default:
		problem, waiting = cmp.Or(a.Sources.Rejection(config.Ref, zone, set), problem), fault.Waiting.Errorf("%s is not written yet", set)
	}
	if problem != nil {
		return s.ProblemsOf(problem)
	}
	for _, o := range s.By {
		found = append(found, publisher.Problem{Object: o, Err: waiting})
	}
	return found
}

// objectOf returns the object that a source has written a set for, unless it has let go of it.
func (a *asker) objectOf(ctx context.Context, z *zonesync.Zone, set dns.RRSet) *dnsv1.JournalObject {
	_, holder, _ := set.Marker.Parse()
	catalog := a.Sources.Planner.Catalog
	o, objects := catalog.Undecided(holder), catalog.At(set.Name)
	if i := slices.IndexFunc(objects, func(o *endpoint.Object) bool { return o.Ref.Holder() == holder }); i >= 0 {
		o = objects[i]
	}
	if kept, _ := a.Sources.Planner.Source().Keeping(ctx, z)(brake.SetOf(set)); o == nil || !kept {
		return nil
	}
	return new(dnsv1.JournalObject(o.Ref))
}
