package tunnel

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/cloudflareapi"
	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/providerconfig"
	"github.com/frontage-io/frontage/internal/tunnel"
)

// rarePolls is the number of polls between reads of what seldom changes.
const rarePolls = 10

// An account is what one credential has read of its tunnels.
type account struct {
	api      *cloudflareapi.Client
	endpoint string
	tunnels  *cache.Value[[]cloudflareapi.Tunnel]
	routes   *cache.Value[[]cloudflareapi.Route]
	networks *cache.Value[[]cloudflareapi.VirtualNetwork]

	// tunnel and route look up by ID what a listing lacks.
	tunnel *lookups[cloudflareapi.Tunnel]
	route  *lookups[cloudflareapi.Route]

	mu    sync.Mutex
	parts map[string]*parts
}

func newAccount(api *cloudflareapi.Client, endpoint string) *account {
	a := &account{
		api: api, endpoint: endpoint, routes: cache.Of(api.Routes), networks: cache.Of(api.VirtualNetworks),
		tunnel: newLookups(api.Tunnel), route: newLookups(api.Route), parts: map[string]*parts{},
	}
	a.tunnels = cache.Of(a.list)
	return a
}

// parts are the things of one tunnel that take a call of their own.
type parts struct {
	ingress    *tunnel.Writer
	token      *cache.Value[string]
	connectors *cache.Value[[]cloudflareapi.Connector]
	// announced is the number of outside edits that the rules were woken for.
	announced atomic.Int64
	// configured is whether the tunnel is known to have had a configuration.
	configured atomic.Bool
}

var service = providerconfig.Service[account]{
	Vendor: "cloudflare", Cure: ", which has no tunnels: give the Tunnel a Cloudflare config",
	Open: func(conn *providerconfig.Connection, e driver.Env) (*account, error) {
		api, err := cloudflareapi.New(cloudflareapi.Options{
			Endpoint: e.Endpoint, AccountID: conn.Spec.Cloudflare.AccountID, Token: e.Secrets[0], Budget: e.Budget, Percent: e.Percent,
		})
		if err != nil {
			return nil, err
		}
		return newAccount(api, e.Endpoint), nil
	},
}

// list reads the tunnels, and forgets those that are gone. An empty listing
// alone is no proof of that.
func (a *account) list(ctx context.Context) ([]cloudflareapi.Tunnel, error) {
	all, err := a.api.Tunnels(ctx)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.parts, func(id string, _ *parts) bool { return !slices.ContainsFunc(all, withID(id)) })
	return all, nil
}

// without returns a copy of a listing, which others share, less what matches.
func without[T any](all []T, matches func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), matches)
}

func (s *shared) partsOf(c resolvedTunnel) *parts {
	a, id := c.account, c.live.ID
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.parts[id] == nil {
		a.parts[id] = s.newParts(a, id)
	}
	if at := c.spec.AtProvider; at.ID == id && at.HasConfiguration {
		a.parts[id].configured.Store(true)
	}
	return a.parts[id]
}

func (s *shared) newParts(a *account, id string) *parts {
	p := &parts{
		token:      cache.Of(func(ctx context.Context) (string, error) { return a.api.TunnelToken(ctx, id) }),
		connectors: cache.Of(func(ctx context.Context) ([]cloudflareapi.Connector, error) { return a.api.Connectors(ctx, id) }),
	}
	lock, _ := s.locks.LoadOrStore(a.endpoint+" "+id, &sync.Mutex{})
	p.ingress = tunnel.NewWriter(s.ctx, tunnel.Store{
		Read: func(ctx context.Context) (json.RawMessage, int64, error) {
			c, err := a.configuration(ctx, id, p.configured.Load())
			if err == nil && !c.Blank() {
				p.configured.Store(true)
			}
			return c.Config, c.Version, err
		},
		Write: func(ctx context.Context, config json.RawMessage) (int64, error) {
			version, err := a.api.Configure(ctx, id, config)
			s.unanswered.note(id, err)
			if err == nil {
				p.configured.Store(true)
			} else if fault.ClassOf(err) == fault.Stale {
				a.tunnels.Expire()
			}
			return version, err
		},
		Lock: lock.(*sync.Mutex),
	})
	return p
}
