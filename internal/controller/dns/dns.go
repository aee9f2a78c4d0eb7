// Package dns joins the controllers of DNS, each of which must know the owners of the others.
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
	groupsource "github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
)

// Controllers has what others ask of them.
type Controllers struct {
	Holds   *held.Store
	Groups  groupsource.Planner
	Sources *sources.Controller
}

// Register adds the controllers of configs, Zones, Records, RecordGroups, sources and HeldDeletions.
func Register(ctx context.Context, env *lifecycle.Env, catalog *endpoint.Catalog, watches sources.Watches) (Controllers, error) {
	holds := held.NewStore(env)
	published, groups := sources.New(env, holds, catalog, watches), recordgroup.NewPlanner(env, holds)
	objects := published.Planner.Source()
	config.Register(env, holds, published)
	records := record.Register(ctx, env, holds, zonesync.Sources{groups.Source(), objects})
	groups.Others = zonesync.Sources{records, objects}
	recordgroup.Register(ctx, env, groups)
	held.Register(ctx, holds, records, groups.Source(), objects)
	zone.Register(ctx, env, holds)
	return Controllers{Holds: holds, Groups: groups, Sources: published}, published.Register(ctx, zonesync.Sources{records, groups.Source()})
}
