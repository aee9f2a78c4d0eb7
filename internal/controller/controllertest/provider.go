package controllertest

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	"github.com/crossplane/crossplane-runtime/v2/pkg/feature"
	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/statemetrics"
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A provider is the controllers under test.
type provider struct {
	register func(context.Context, *lifecycle.Env)
	drivers  []driver.Driver
	// basePath is that of the cloud's API, if the rig has one.
	basePath string
	events   *record.FakeRecorder

	kills atomic.Int32
}

// aliveKey is that of a func() bool in a provider's context. A provider is killed by cutting it off, and not by
// ending its context: controller-runtime's queue can deadlock if it is shut down while it hands out an item.
type aliveKey struct{}

func killed(ctx context.Context) bool {
	alive, ok := ctx.Value(aliveKey{}).(func() bool)
	return ok && !alive()
}

func (p *provider) endpoint() string { return "http://cloud.invalid" + p.basePath }

func (p *provider) kill() { p.kills.Add(1) }

func (p *provider) start(t *testing.T, c *cluster) {
	t.Helper()
	kills := p.kills.Load()
	c.cache.restart()
	ctx := context.WithValue(t.Context(), aliveKey{}, func() bool { return p.kills.Load() == kills })
	fail := func(err error) { t.Error(err) }
	metrics.Registry = prometheus.NewRegistry()
	mgr := &fakeManager{cluster: c, events: p.events, added: make(chan manager.Runnable, 100)}
	env := &lifecycle.Env{Manager: mgr, SyncInterval: time.Hour, Fail: fail, Options: controller.Options{
		Logger: logging.NewNopLogger(), Features: &feature.Flags{}, Gate: openGate{},
		PollInterval: Poll, GlobalRateLimiter: ratelimiter.NewGlobal(1000), MaxConcurrentReconciles: 8,
		MetricOptions: &controller.MetricOptions{
			PollStateMetricInterval: time.Hour, MRMetrics: managed.NewMRMetricRecorder(), MRStateMetrics: statemetrics.NewMRStateMetrics(),
		},
	}}
	env.Features.Enable(feature.EnableBetaManagementPolicies)
	env.Zones = zonesync.NewManager(ctx, zonesync.Options{Poll: Poll, Wake: env.Wake})
	cloud, endpoint := p.drivers[0], p.endpoint()
	env.Pool = providerconfig.NewPool(providerconfig.Options{
		Configs: mgr.GetClient(), Secrets: c, Drivers: p.drivers, Zones: env.Zones,
		DefaultEndpoints: map[string]string{cloud.Name: endpoint, cloud.CloudName(): endpoint},
	})
	p.register(ctx, env)
	go mgr.run(ctx, fail)
}
