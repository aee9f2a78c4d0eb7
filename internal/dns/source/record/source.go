package record

import (
	"cmp"
	"context"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A Source tells a zone's writer what Records desire.
type Source struct{ planner Planner }

// Source returns the source of the planner's Records.
func (p Planner) Source() Source {
	p.Watch, p.offline = nil, true
	return Source{p}
}

// In implements zonesync.Source.
func (s Source) In(ctx context.Context, z *zonesync.Zone) zonesync.Finder {
	p := s.planner
	return func(name string, asked []zonesync.Request) (n plan.Name) {
		peers, err := p.peers(ctx, name)
		n.Unknown = err
		for i := range peers {
			r := &peers[i]
			n.Live = append(n.Live, p.live(ctx, z, r, true))
			if !slices.ContainsFunc(asked, func(q zonesync.Request) bool { return q.Owner == refOf(r) }) {
				continue
			}
			for _, at := range p.places(ctx, r) {
				if at.err == nil && at.Zone == z {
					n.Desired = append(n.Desired, at.desired)
				}
			}
		}
		if zonesync.Withdraws(asked) {
			n.Successors = p.successors(ctx, z, peers)
		}
		return n
	}
}

// ErrMoving keeps a deletion held until the owner that has come back has seen that, and so knows that it comes from another server.
var ErrMoving = fault.Waiting.Errorf("its resource is moving here from another provider config")

// Keeping implements zonesync.Keeper.
func (s Source) Keeping(ctx context.Context, z *zonesync.Zone) func(brake.Set) (bool, error) {
	return func(set brake.Set) (bool, error) { return s.planner.keeps(ctx, z, set) }
}

func (p Planner) keeps(ctx context.Context, z *zonesync.Zone, set brake.Set) (bool, error) {
	peers, unknown := p.peers(ctx, set.Name)
	_, holder, _ := set.Marker.Parse()
	for i := range peers {
		r := &peers[i]
		if meta.WasDeleted(r) || r.OnlyObserves() || !slices.Contains(p.live(ctx, z, r, false).Holders, holder) {
			continue
		}
		var home Target
		conn, err := p.connect().To(ctx, providerconfig.RefOf(r))
		if err == nil && conn.Stranger(set.Marker) && len(r.AtProvider.Leftovers) == 0 && r.AtProvider.Marker != string(set.Marker) {
			continue // That is its namesake in another cluster.
		}
		if err == nil {
			mirrored, err := p.Pool.MirrorsTo(ctx, conn, z)
			if mirrored {
				return true, nil
			}
			unknown = cmp.Or(err, unknown)
		}
		if err == nil {
			home, err = p.home(ctx, conn, r)
		}
		switch {
		case home.Zone == nil:
			unknown = err
		case home.Zone.Same(z) && written(r) && LocationOf(r).ProviderConfigRef != conn.Ref.Reference():
			unknown = ErrMoving
		case home.Zone.Same(z) || slices.Contains(r.AtProvider.FormerZones, z.Name()):
			return true, nil
		}
	}
	return false, unknown
}

// places returns where a Record has work that the policies allow.
func (p Planner) places(ctx context.Context, r *dnsv1.Record) []place {
	conn, err := p.connect().To(ctx, providerconfig.RefOf(r))
	switch {
	case err != nil, policy.Paused(r), policy.ReadOnly(conn.Spec), r.OnlyObserves(), meta.WasDeleted(r) && policy.Retains(conn.Spec, r):
		return nil
	case meta.WasDeleted(r):
		return p.remains(ctx, conn, r)
	}
	home, err := p.home(ctx, conn, r)
	if err != nil {
		return nil
	}
	return append(p.elsewhere(ctx, r, home), home.places()...)
}
