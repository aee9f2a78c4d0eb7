// Package dns joins the controllers that write zones, each of which must know the owners of the others.
package dns

import (
	"context"

	"github.com/frontage-io/frontage/internal/controller/config"
	"github.com/frontage-io/frontage/internal/controller/held"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/controller/record"
	"github.com/frontage-io/frontage/internal/controller/recordgroup"
	"github.com/frontage-io/frontage/internal/controller/sources"
	"github.com/frontage-io/frontage/internal/controller/zone"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
)

// Register adds the controllers of configs, Zones, Records, RecordGroups, sources and HeldDeletions.
func Register(ctx context.Context, env *lifecycle.Env, catalog *endpoint.Catalog, watches sources.Watches) (*held.Store, *sources.Controller, error) {
	holds := held.NewStore(env)
	published, groups := sources.New(env, holds, catalog, watches), recordgroup.NewPlanner(env, holds)
	objects := published.Planner.Source()
	config.Register(env, holds, published)
	records := record.Register(ctx, env, holds, zonesync.Sources{groups.Source(), objects})
	recordgroup.Register(ctx, env, groups, zonesync.Sources{records, objects})
	held.Register(ctx, holds, records, groups.Source(), objects)
	zone.Register(ctx, env, holds)
	return holds, published, published.Register(ctx, zonesync.Sources{records, groups.Source()})
}
