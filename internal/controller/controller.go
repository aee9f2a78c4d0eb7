// Package controller assembles the provider's controllers.
package controller

import (
	"context"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	"github.com/crossplane/crossplane-runtime/v2/pkg/gate"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/customresourcesgate"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/frontage-io/frontage/internal/controller/bridge"
	"github.com/frontage-io/frontage/internal/controller/delivery"
	"github.com/frontage-io/frontage/internal/controller/dns"
	"github.com/frontage-io/frontage/internal/controller/inuse"
	"github.com/frontage-io/frontage/internal/controller/inventory"
	"github.com/frontage-io/frontage/internal/controller/ionos"
	"github.com/frontage-io/frontage/internal/controller/ionoscluster"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/controller/lookup"
	"github.com/frontage-io/frontage/internal/controller/tunnel"
	"github.com/frontage-io/frontage/internal/controller/watch"
	"github.com/frontage-io/frontage/internal/dns/backend/all"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// Options configure the controllers.
type Options struct {
	controller.Options

	// SyncInterval is how often a Ready resource is looked at without cause.
	SyncInterval time.Duration
	// AllowTenantEndpoints and DefaultEndpoints are as in providerconfig.Options.
	AllowTenantEndpoints bool
	DefaultEndpoints     map[string]string
	// InventoryNamespaces are patterns of those whose kubeconfigs may choose an address even without AllowTenantEndpoints.
	InventoryNamespaces []string
}

// Setup adds every controller to a manager. Each starts once its CRD is served.
func Setup(ctx context.Context, mgr ctrl.Manager, o Options) error {
	failed := make(chan error, 1)
	o.Gate = new(gate.Gate[schema.GroupVersionKind])
	env := &lifecycle.Env{Options: o.Options, Manager: mgr, SyncInterval: o.SyncInterval, Fail: func(err error) {
		select {
		case failed <- err:
		default:
		}
	}}
	listings := promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "frontage_zone_listings_total", Help: "Times that all records of a zone were read.",
	}, []string{"backend"})
	env.Zones = zonesync.NewManager(ctx, zonesync.Options{
		Poll: o.PollInterval, Wake: env.Wake,
		Listed: func(backend string) { listings.WithLabelValues(backend).Inc() },
	})
	labels := env.WatchNamespaces(ctx)
	env.Pool = providerconfig.NewPool(providerconfig.Options{
		Configs: mgr.GetClient(), Secrets: mgr.GetAPIReader(), Drivers: all.Drivers(), Zones: env.Zones, Labels: labels,
		AllowTenantEndpoints: o.AllowTenantEndpoints, DefaultEndpoints: o.DefaultEndpoints,
	})

	catalog := endpoint.NewCatalog()
	zones, err := dns.Register(ctx, env, catalog, watch.New(ctx, mgr, catalog, labels))
	if err != nil {
		return err
	}
	lookup.Register(env, zones)
	tunnel.Register(ctx, env)
	ionos.Register(ctx, env)
	ionoscluster.Register(ctx, env)
	bridge.Register(ctx, env)
	delivery.Register(ctx, env)
	inventory.Register(ctx, env)
	if o.AllowTenantEndpoints {
		o.InventoryNamespaces = []string{"*"}
	}
	inventory.RegisterClusters(ctx, env, o.InventoryNamespaces)

	metrics.Registry.MustRegister(env, env.Pool, zones.Holds, zones.Sources)

	if err := env.KeepJournal(); err != nil {
		return err
	}
	if err := inuse.Setup(env); err != nil {
		return err
	}
	if err := customresourcesgate.Setup(mgr, o.Options); err != nil {
		return err
	}
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		select {
		case err := <-failed:
			return err
		case <-ctx.Done():
			return nil
		}
	}))
}
