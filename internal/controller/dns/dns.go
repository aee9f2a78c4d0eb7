// Package dns joins the controllers of DNS, each of which must know the owners of the others.
package dns

import (
	"context"

	"github.com/frontage-io/frontage/internal/controller/config"
	"github.com/frontage-io/frontage/internal/controller/held"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/controller/record"
	"github.com/frontage-io/frontage/internal/controller/recordgroup"
	"github.com/frontage-io/frontage/internal/controller/zone"
	groupsource "github.com/frontage-io/frontage/internal/dns/source/recordgroup"
)

// Controllers has what others ask of them.
type Controllers struct {
	Holds  *held.Store
	Groups groupsource.Planner
}

// Register adds the controllers of configs, Zones, Records, RecordGroups and HeldDeletions.
func Register(ctx context.Context, env *lifecycle.Env) Controllers {
	holds := held.NewStore(env)
	config.Register(env, holds)
	groups := recordgroup.NewPlanner(env, holds)
	records := record.Register(ctx, env, holds, groups.Source())
	groups.Others = records
	recordgroup.Register(ctx, env, groups)
	held.Register(ctx, holds, records, groups.Source())
	zone.Register(ctx, env, holds)
	return Controllers{Holds: holds, Groups: groups}
}
