package orphans

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// find reads the zones before the Records, so that a set that is made meanwhile does not pass for an orphan.
func find(ctx context.Context, session *live.Session, conn *providerconfig.Connection, zones []string, notef func(string, ...any)) (Result, error) {
	sets, err := marked(ctx, conn, zones, notef)
	if err != nil {
		return Result{}, err
	}
	all, err := readRecords(ctx, session.Kube)
	if err != nil {
		return Result{}, err
	}
	holds, err := session.HeldDeletions(ctx)
	if err != nil {
		return Result{}, err
	}
	source, states := record.Planner{Peers: all, Pool: session.Pool}.Source(), statesOf(conn, holds)
	result := Result{Items: []Set{}}
	for _, s := range sets {
		set := brake.Set{Name: s.Name, Type: dns.Type(s.Type), ID: s.SetIdentifier, Marker: ownership.Marker(s.Marker)}
		switch kept, err := source.Keeping(ctx, s.in)(set); {
		case kept || all.undecided(set):
		case err != nil:
			notef("Left out %s %s, which a Record may want: %v", s.Name, s.Type, err)
		default:
			s.State = cmp.Or(states[setIn{s.in.Key(), s.held()}], states[setIn{s.Zone, s.held()}], Orphaned)
			result.Items = append(result.Items, s)
		}
	}
	return result, nil
}

// marked returns the sets that have the installation's marker, in order.
func marked(ctx context.Context, conn *providerconfig.Connection, zones []string, notef func(string, ...any)) (sets []Set, _ error) {
	for _, name := range zones {
		z, err := conn.Zone(ctx, name)
		if errors.Is(err, fault.ZoneNotFound) {
			notef("Passed over %s: %v", name, err)
			continue
		}
		if err == nil {
			err = z.Read(ctx, func(snapshot *dns.Snapshot) {
				for s := range snapshot.Contents() {
					if ownerID, _, _ := s.Marker.Parse(); ownerID == string(conn.Spec.OwnerID) {
						sets = append(sets, Set{Zone: name, Name: s.Name, Type: string(s.Type), SetIdentifier: s.ID, Values: s.Texts(), Marker: string(s.Marker), in: z})
					}
				}
			})
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the zone %s: %w", name, err)
		}
	}
	slices.SortFunc(sets, func(a, b Set) int {
		return cmp.Or(cmp.Compare(a.Zone, b.Zone), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Type, b.Type),
			cmp.Compare(a.SetIdentifier, b.SetIdentifier), cmp.Compare(a.Marker, b.Marker))
	})
	return sets, nil
}

// A setIn is a set without its owner, in the zone that has a key or a name.
type setIn struct {
	zone string
	set  configv1.HeldSet
}

func (s Set) held() configv1.HeldSet {
	return configv1.HeldSet{Name: s.Name, Type: s.Type, SetIdentifier: s.SetIdentifier, Marker: s.Marker}
}

// statesOf finds what the config holds by the zone's name too, since a provider that calls another endpoint has another key.
func statesOf(conn *providerconfig.Connection, holds []configv1.HeldDeletion) map[setIn]State {
	states := map[setIn]State{}
	for _, h := range holds {
		own := providerconfig.Ref(h.Spec.Config) == conn.Ref
		zone, state := h.Spec.ZoneKey, Held
		if h.Spec.Approved || own && policy.Approved(conn.Spec, &h) {
			state = Deleting
		} else if own {
			zone = h.Spec.Zone
		}
		for _, set := range h.Spec.Sets {
			set.Owner = configv1.ObjectName{}
			states[setIn{zone, set}] = state
		}
	}
	return states
}
