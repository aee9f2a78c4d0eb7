// Package ionos reconciles IONOS infrastructure. Each kind has a planner,
// which compares a resource with a shared listing and names the one write that
// comes next. One engine sends that write and follows its request.
package ionos

import (
	"context"
	"strings"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

var kinds = []string{v1.DatacenterKind, v1.IPBlockKind, v1.LANKind, v1.ServerKind, v1.VolumeKind, v1.NICKind, v1.FirewallRuleKind, v1.IPFailoverKind}

// Resources are found by their namespace and their thing's ID, and LANs by their cross connect.
const namespaceIndex, idIndex, crossConnectIndex = "namespace", "id", "crossConnect"

var indexes = map[string]func(managed) string{
	namespaceIndex: managed.GetNamespace,
	idIndex:        func(mg managed) string { return mg.GetObserved().ID },
	crossConnectIndex: func(mg managed) string {
		if lan, ok := mg.(*v1.LAN); ok {
			return strings.ToLower(lan.AtProvider.CrossConnectID)
		}
		return ""
	},
}

// managed is a resource of any IONOS kind.
type managed interface {
	lifecycle.Managed
	GetObserved() *v1.Observed
}

// Register adds the controllers.
func Register(ctx context.Context, env *lifecycle.Env) {
	service.ProveWith(env.Pool, func(a *account, ctx context.Context) error {
		_, err := a.datacenters.Get(ctx, env.PollInterval)
		return err
	})
	drafts, leases := newDrafts(), &restartLeases{}
	for _, kind := range kinds {
		e := engine{env: env, drafts: drafts, leases: leases, kind: kind}
		lifecycle.Register(ctx, env, lifecycle.Kind[managed]{
			GVK:      v1.GroupVersion.WithKind(kind),
			Observer: e, Writer: e, Polled: true, ByHolder: true, Indexes: indexes,
			Resolve: func(ctx context.Context, mg managed) (bool, error) { return selectAll(ctx, env, mg) },
		})
	}
}
