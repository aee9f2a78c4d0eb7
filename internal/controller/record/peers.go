package record

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/controller/zone"
	"github.com/frontage-io/frontage/internal/dns/source/record"
)

// cached finds peers in the manager's cache.
type cached struct{ env *lifecycle.Env }

func (c cached) At(ctx context.Context, name string) ([]dnsv1.Record, error) {
	if !c.env.Watches(dnsv1.RecordKind) {
		return nil, c.env.Starting(ctx, dnsv1.GroupVersion.WithResource("records").GroupResource())
	}
	var peers dnsv1.RecordList
	err := c.env.Manager.GetClient().List(ctx, &peers, client.MatchingFields{record.NameIndex: name}, client.UnsafeDisableDeepCopy)
	return peers.Items, err
}

// Zones finds none only if the kind is not active: a controller that has yet to start proves nothing.
func (c cached) Zones(ctx context.Context, name string) ([]dnsv1.Zone, error) {
	if !c.env.Watches(dnsv1.ZoneKind) {
		return nil, c.env.Starting(ctx, dnsv1.GroupVersion.WithResource("zones").GroupResource())
	}
	var zones dnsv1.ZoneList
	err := c.env.Manager.GetClient().List(ctx, &zones, client.MatchingFields{zone.NameIndex: name}, client.UnsafeDisableDeepCopy)
	return zones.Items, err
}
