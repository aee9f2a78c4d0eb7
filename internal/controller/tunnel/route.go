package tunnel

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	v1 "github.com/frontage-io/frontage/apis/cloudflare/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/cloudflareapi"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

type routes struct{ *shared }

// A resolvedRoute is a TunnelRoute on its tunnel.
type resolvedRoute struct {
	*shared
	tunnel resolvedTunnel
	route  *v1.TunnelRoute
	owner  ownership.Owner
}

func (e routes) resolveRoute(ctx context.Context, conn *providerconfig.Connection, r *v1.TunnelRoute) (resolvedRoute, error) {
	tunnel, err := e.resolveParent(ctx, conn, r, parentOfRoute(r), r.AtProvider.TunnelID)
	return resolvedRoute{e.shared, tunnel, r, lifecycle.OwnerFor(conn, v1.TunnelRouteKind, r)}, err
}

func routeMarker(r cloudflareapi.Route) ownership.Marker {
	_, m := ownership.SplitComment(r.Comment)
	return m
}

func routeWithID(id string) func(cloudflareapi.Route) bool {
	return func(r cloudflareapi.Route) bool { return r.ID == id }
}

func (c resolvedRoute) ours(r cloudflareapi.Route) bool { return c.owner.Claims(routeMarker(r)) }

// parseNetwork returns a range, or a lone address, in canonical form.
func parseNetwork(text string) (string, error) {
	text = strings.TrimSpace(text)
	if addr, err := netip.ParseAddr(text); err == nil && addr.Zone() == "" {
		return netip.PrefixFrom(addr, addr.BitLen()).String(), nil
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return "", fault.InvalidSpec.Errorf("spec.forProvider.network: %q is not a range: write it as 10.0.0.0/24 or fd00::/64", text)
	}
	if prefix != prefix.Masked() {
		return "", fault.InvalidSpec.Errorf("spec.forProvider.network: %s does not start its range: write %s, or the address alone", text, prefix.Masked())
	}
	return prefix.String(), nil
}

func (c resolvedRoute) virtualNetwork(ctx context.Context) (string, error) {
	name := c.route.ForProvider.VirtualNetwork
	for _, maxAge := range []time.Duration{rarePolls * c.env.PollInterval, c.env.PollInterval} {
		all, err := c.tunnel.networks.Get(ctx, maxAge)
		if err != nil {
			return "", err
		}
		for _, n := range all {
			if name == "" && n.IsDefaultNetwork || name != "" && (n.Name == name || strings.EqualFold(n.ID, name)) {
				return n.ID, nil
			}
		}
		if name == "" {
			return "", nil // Cloudflare makes the default one with the first route.
		}
	}
	return "", fault.InvalidSpec.Errorf("spec.forProvider.virtualNetwork: the account has no virtual network %q: create it, or correct the name", name)
}

// plan returns the wanted route, and the live one that it holds or may take.
// Without one, both have no ID.
func (c resolvedRoute) plan(ctx context.Context, all []cloudflareapi.Route) (want, live cloudflareapi.Route, err error) {
	p := c.route.ForProvider
	want.TunnelID = c.tunnel.live.ID
	network, badNetwork := parseNetwork(p.Network)
	virtual, err := c.virtualNetwork(ctx)
	if fault.Failed(err) {
		return want, live, cmp.Or(badNetwork, err)
	}
	_, badComment := c.comment(live)
	if err := fault.Join(badNetwork, err, badComment); err != nil {
		return want, live, err
	}
	want.Network, want.VirtualNetworkID = network, virtual
	live, err = c.current(ctx, all)
	if err == nil && live.ID != "" && !c.ours(live) {
		err = c.take(ctx, live, want)
	}
	if err != nil {
		return want, live, err
	}
	want.VirtualNetworkID = cmp.Or(want.VirtualNetworkID, live.VirtualNetworkID)
	for _, r := range all {
		if network, _ := parseNetwork(r.Network); network != want.Network || r.VirtualNetworkID != want.VirtualNetworkID || r.ID == live.ID {
			continue
		}
		if live.ID != "" {
			return want, live, fault.Conflict.Errorf("there is another route for %s: remove it, or take it over with a new TunnelRoute", want.Network)
		}
		if err := c.take(ctx, r, want); err != nil {
			return want, live, err
		}
		live = r
	}
	if err := closing(c.tunnel.spec); err != nil && !c.ours(live) {
		return want, live, err
	}
	if live.ID == "" && object.ImportName(c.route) != "" {
		return want, live, fault.InvalidSpec.Errorf("crossplane.io/external-name: there is no route for %s to import: "+
			"correct the network, or remove the annotation to create one", want.Network)
	}
	want.ID = live.ID
	want.Comment, err = c.comment(live)
	return want, live, err
}

// current returns the route that the TunnelRoute holds, or else has held under any
// ownerID, unless that has been deleted. It is looked up by ID if the listing lacks it.
func (c resolvedRoute) current(ctx context.Context, all []cloudflareapi.Route) (none cloudflareapi.Route, _ error) {
	at := c.route.AtProvider
	if held, _ := ownership.Find(c.owner, all, at.ID, func(r cloudflareapi.Route) (string, ownership.Marker) { return r.ID, routeMarker(r) }); held.ID != "" {
		return held, nil
	}
	id := formerID(c.route, c.owner, at.ID, ownership.Marker(at.Marker))
	if id == "" {
		return none, nil
	}
	if i := slices.IndexFunc(all, routeWithID(id)); i >= 0 {
		return all[i], nil
	}
	switch found, err := c.tunnel.route.get(ctx, id, c.lookupAge(c.route)); {
	case err != nil:
		return none, err
	case found == nil && at.TunnelID == c.tunnel.live.ID:
		return none, lost("route", id, v1.TunnelRouteKind)
	case found == nil, found.DeletedAt != nil:
		return none, nil // One that is unknown went with an earlier tunnel.
	default:
		return *found, nil
	}
}

func (c resolvedRoute) take(ctx context.Context, r, want cloudflareapi.Route) error {
	if id := object.ImportName(c.route); id != "" && id != r.ID {
		return fault.Conflict.Errorf("the route for %s does not have the ID in crossplane.io/external-name: correct one of the two", want.Network)
	}
	thing := ownership.Existing{Label: "the route for " + want.Network, Marker: routeMarker(r), Identical: r.TunnelID == want.TunnelID}
	return lifecycle.CanAcquire(ctx, c.env, c.owner, thing)
}

func (c resolvedRoute) comment(live cloudflareapi.Route) (string, error) {
	marker := c.owner.Marker()
	room := cloudflareapi.MaxRouteComment - len(marker.InComment("")) - 1
	given := c.route.ForProvider.Comment
	if given == nil {
		kept, _ := ownership.SplitComment(live.Comment)
		return marker.InComment(strings.TrimSpace(fmt.Sprintf("%.*s", room, kept))), nil
	}
	text := strings.TrimSpace(*given)
	if strings.Contains(text, "["+ownership.Prefix) {
		return "", fault.InvalidSpec.Errorf("spec.forProvider.comment: it contains an ownership marker: remove that")
	}
	if over := utf8.RuneCountInString(text) - room; over > 0 {
		return "", fault.InvalidSpec.Errorf("spec.forProvider.comment: Cloudflare allows %d characters, the ownership marker included: shorten it by %d",
			cloudflareapi.MaxRouteComment, over)
	}
	return marker.InComment(text), nil
}

func sameRoute(live, want cloudflareapi.Route) bool {
	network, _ := parseNetwork(live.Network)
	live.Network = cmp.Or(network, live.Network)
	return live == want
}

func (e routes) Observe(ctx context.Context, conn *providerconfig.Connection, r *v1.TunnelRoute) (o lifecycle.Observation, err error) {
	if err := conn.Allows(v1.TunnelRouteKind, r.Namespace); err != nil && !meta.WasDeleted(r) {
		return o, err
	}
	c, err := e.resolveRoute(ctx, conn, r)
	if err != nil {
		return o, err
	}
	all, err := c.tunnel.routes.Get(ctx, e.env.PollInterval)
	if err != nil {
		return o, err
	}
	if meta.WasDeleted(r) {
		return c.observeDeletion(ctx, all)
	}
	want, live, err := c.plan(ctx, all)
	if err != nil {
		return o, err
	}
	o = lifecycle.Observation{Exists: live.ID != "", ExternalName: live.ID, Adopting: routeMarker(live) != c.owner.Marker() && !r.OnlyObserves()}
	switch {
	case !o.Exists:
		o.Pending = "create the route for " + want.Network
		object.ForgetName(r)
	case !sameRoute(live, want) && !r.OnlyObserves():
		o.Pending = "update the route for " + live.Network
	}
	r.AtProvider = v1.TunnelRouteObservation{
		ID: live.ID, Network: live.Network, TunnelID: live.TunnelID, VirtualNetworkID: live.VirtualNetworkID,
		Marker: string(routeMarker(live)), PendingChange: o.Pending,
	}
	return o, nil
}

func (e routes) Create(ctx context.Context, conn *providerconfig.Connection, r *v1.TunnelRoute) error {
	return e.Update(ctx, conn, r)
}

func (e routes) Update(ctx context.Context, conn *providerconfig.Connection, r *v1.TunnelRoute) error {
	c, err := e.resolveRoute(ctx, conn, r)
	if err != nil {
		return err
	}
	return c.tunnel.routes.Write(ctx, cache.JustNow, func(all []cloudflareapi.Route) ([]cloudflareapi.Route, error) {
		want, live, err := c.plan(ctx, all)
		if err != nil || sameRoute(live, want) {
			return all, err
		}
		marker, place := string(c.owner.Marker()), want.Network+" "+r.ForProvider.VirtualNetwork
		if err := e.unanswered.repeats(marker, place); err != nil {
			return all, err
		}
		saved, err := c.tunnel.api.SaveRoute(ctx, want)
		if want.ID == "" {
			e.unanswered.noteCreate(marker, place, err)
		}
		if want.VirtualNetworkID == "" {
			c.tunnel.networks.Expire()
		}
		return append(without(all, routeWithID(saved.ID)), saved), err
	})
}

// remaining returns the route that deletion has yet to remove, if there is one.
func (c resolvedRoute) remaining(ctx context.Context, all []cloudflareapi.Route) (cloudflareapi.Route, error) {
	live, err := c.current(ctx, all)
	if fault.Failed(err) || !c.ours(live) {
		return cloudflareapi.Route{}, err
	}
	return live, nil
}

func (c resolvedRoute) observeDeletion(ctx context.Context, all []cloudflareapi.Route) (lifecycle.Observation, error) {
	live, err := c.remaining(ctx, all)
	if err == nil && live.ID == "" && c.route.AtProvider.ID == "" {
		// With no ID to look up, a second listing confirms the first.
		if all, err = c.tunnel.routes.Get(ctx, 0); err == nil {
			live, err = c.remaining(ctx, all)
		}
	}
	if err != nil || live.ID != "" {
		return lifecycle.Observation{Exists: true, Pending: "delete the route"}, err
	}
	return c.unanswered.await(string(c.owner.Marker())), nil
}

func (e routes) Delete(ctx context.Context, conn *providerconfig.Connection, r *v1.TunnelRoute) error {
	c, err := e.resolveRoute(ctx, conn, r)
	if err != nil {
		return err
	}
	return c.tunnel.routes.Write(ctx, cache.JustNow, func(all []cloudflareapi.Route) ([]cloudflareapi.Route, error) {
		live, err := c.remaining(ctx, all)
		if err != nil || live.ID == "" {
			return all, err
		}
		// With the ID on record, the next look confirms that the route has gone.
		r.AtProvider.ID, r.AtProvider.TunnelID, r.AtProvider.Marker = live.ID, live.TunnelID, string(routeMarker(live))
		return without(all, routeWithID(live.ID)), c.tunnel.api.DeleteRoute(ctx, live.ID)
	})
}
