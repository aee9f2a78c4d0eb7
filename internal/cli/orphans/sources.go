package orphans

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns/source/publisher"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/ownership"
)

// readSources returns what tells whether an Ingress or its like wants one of an installation's sets. What cannot be read makes that unknown.
func readSources(ctx context.Context, session *live.Session, sets []Set) zonesync.Keepers {
	i := slices.IndexFunc(sets, func(s Set) bool { return ownership.Marker(s.Marker).Source() != "" })
	if i < 0 {
		return nil
	}
	ownerID, _, _ := ownership.Marker(sets[i].Marker).Parse()
	configs, unlisted := live.SourceConfigs(ctx, session.Kube, "")
	configs = slices.DeleteFunc(configs, func(c configv1.Config) bool { return string(c.GetSpec().OwnerID) != ownerID })
	kinds := live.KindsOf(configs...)
	objects := live.ListObjects(ctx, session.Kube, func(namespace string) (labels.Set, error) { return session.Labels(ctx, namespace) }, kinds)
	for _, kind := range kinds {
		objects.Catalog.SetState(kind, objects.Unlisted("", kind))
	}
	// A keeper goes by the zones that are known, and meets any failure again.
	for _, config := range configs {
		if conn, err := session.Pool.Connect(ctx, config); err == nil {
			_, _ = conn.DNS.Zones(ctx)
		}
	}
	all := func(context.Context) ([]configv1.Config, error) { return configs, unlisted }
	return zonesync.Keepers{publisher.Planner{Catalog: objects.Catalog, Configs: all, Pool: session.Pool}.Source()}
}
