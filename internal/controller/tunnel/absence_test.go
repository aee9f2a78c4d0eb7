package tunnel

import (
	"encoding/json"
	"testing"
	"testing/synctest"
	"time"

	v1 "github.com/frontage-io/frontage/apis/cloudflare/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cloudflareapi"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/tunnel"
	"github.com/frontage-io/frontage/test/simulator"
	cfsim "github.com/frontage-io/frontage/test/simulator/cloudflare"
)

func TestAFalse404ErasesNoRule(t *testing.T) {
	const byHand = `{"ingress":[{"hostname":"hand","service":"http://hand"},{"service":"http_status:404"}]}`
	type args struct {
		// blank is a tunnel without a configuration. seen and recorded are how the provider knows of one.
		blank, seen, recorded, deleted bool
		false404s                      int
	}
	type result struct {
		Class fault.Class
		Rules []string
	}
	both, held := result{Rules: []string{"ours", "hand"}}, result{fault.Unavailable, []string{"hand"}}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   result
	}{
		"Once":     {"One 404 is asked about again.", args{false404s: 1}, both},
		"Seen":     {"No number of them outweighs a configuration that was read.", args{seen: true, false404s: 9}, held},
		"Recorded": {"The status remembers that across a restart.", args{recorded: true, false404s: 9}, held},
		"New":      {"A new tunnel may really answer 404.", args{blank: true}, result{Rules: []string{"ours"}}},
		"Deleted":  {"A deleted tunnel is left to its Tunnel.", args{deleted: true}, result{Class: fault.Stale}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, server := simulate(t)
			c := edge(t, "")
			var err error
			c.account = a
			c.live, err = a.api.CreateTunnel(t.Context(), "edge")
			must(t, err)
			must(t, server.SetQuirks(c.live.ID, cfsim.Quirks{MissingConfigIs404: true}))
			if !tc.args.blank {
				_, err = a.api.Configure(t.Context(), c.live.ID, json.RawMessage(byHand))
				must(t, err)
			}
			c.spec.AtProvider = v1.TunnelObservation{ID: c.live.ID, HasConfiguration: tc.args.recorded}
			writer := (&shared{ctx: t.Context(), unanswered: newUnanswered(0)}).partsOf(c).ingress
			switch {
			case tc.args.seen:
				_, err = writer.Read(t.Context(), 0)
			case tc.args.deleted:
				err = a.api.DeleteTunnel(t.Context(), c.live.ID)
			}
			must(t, err)
			if n := tc.args.false404s; n > 0 {
				server.Inject(simulator.Fault{Kind: simulator.NotFound, On: simulator.Reads, PathSuffix: "/configurations", Count: n})
			}

			got := result{Class: fault.ClassOf(writer.Apply(func(d *tunnel.Document) error {
				d.Rules = append(d.Rules, tunnel.Rule{Hostname: "ours", Service: "http://ours", Marker: c.owner.Marker()})
				return nil
			}))}
			server.ClearFaults()
			stored, _ := a.api.Configuration(t.Context(), c.live.ID)
			d, err := tunnel.Parse(stored.Config)
			must(t, err)
			for _, r := range d.Rules {
				got.Rules = append(got.Rules, r.Hostname)
			}
			check(t, tc.reason, tc.want, got)
		})
	}
}

func TestARouteThatTheListingLacks(t *testing.T) {
	type args struct {
		deleted, unknown, otherTunnel bool
		fault                         simulator.FaultKind
	}
	type result struct {
		Found bool
		Class fault.Class
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   result
	}{
		"Live":        {"Its own path has it.", args{}, result{Found: true}},
		"False404":    {"A filtered listing has it.", args{fault: simulator.NotFound}, result{Found: true}},
		"Unreachable": {"No answer is no absence.", args{fault: simulator.Unavailable}, result{Class: fault.Unavailable}},
		"Deleted":     {"Cloudflare shows it as deleted.", args{deleted: true}, result{}},
		"Unknown":     {"Nothing shows that it is gone.", args{unknown: true}, result{Class: fault.Lost}},
		"OtherTunnel": {"The Tunnel was made anew in another account.", args{unknown: true, otherTunnel: true}, result{}},
	} {
		t.Run(name, func(t *testing.T) {
			a, server := simulate(t)
			c := resolvedRoute{shared: &shared{env: &lifecycle.Env{}}, tunnel: edge(t, ""), route: &v1.TunnelRoute{}}
			c.owner, c.tunnel.account = ownership.Owner{OwnerID: "us", Holder: ownership.HolderOf(v1.TunnelRouteKind, "platform", "lan")}, a
			var err error
			c.tunnel.live, err = a.api.CreateTunnel(t.Context(), "edge")
			must(t, err)
			route, err := a.api.SaveRoute(t.Context(), cloudflareapi.Route{Network: "10.0.0.0/24", TunnelID: c.tunnel.live.ID})
			must(t, err)
			c.route.AtProvider = v1.TunnelRouteObservation{ID: route.ID, TunnelID: route.TunnelID, Marker: string(c.owner.Marker())}
			switch {
			case tc.args.deleted:
				must(t, a.api.DeleteRoute(t.Context(), route.ID))
			case tc.args.unknown:
				c.route.AtProvider.ID = "elsewhere"
			case tc.args.fault != "":
				server.Inject(simulator.Fault{Kind: tc.args.fault, Count: 1})
			}
			if tc.args.otherTunnel {
				c.route.AtProvider.TunnelID = "earlier"
			}
			found, err := c.current(t.Context(), nil)
			check(t, tc.reason, tc.want, result{found.ID == route.ID, fault.ClassOf(err)})
		})
	}
}

func TestACreateWithoutAnAnswer(t *testing.T) {
	type args struct {
		first    error
		identity string
		after    time.Duration
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   fault.Class
	}{
		"SameName":  {"Cloudflare lets only one of the two succeed.", args{fault.Unavailable, "edge", 0}, ""},
		"OtherName": {"Both could succeed.", args{fault.Unavailable, "renamed", 0}, fault.Throttled},
		"Later":     {"The first is given up in the end.", args{fault.Unavailable, "renamed", time.Minute}, ""},
		"Refused":   {"The first was not applied.", args{fault.Rejected, "renamed", 0}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				u := newUnanswered(time.Minute)
				u.noteCreate("marker", "edge", tc.args.first)
				time.Sleep(tc.args.after)
				check(t, tc.reason, tc.want, fault.ClassOf(u.repeats("marker", tc.args.identity)))
			})
		})
	}
}
