package ionos

import (
	"cmp"
	"context"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A nicPlanner plans NICs.
type nicPlanner struct {
	*locator
	restarts restartPolicy
}

func (pl nicPlanner) plan(ctx context.Context, r *v1.NIC) (plan, error) {
	p, was := &r.ForProvider, r.AtProvider
	dc, live, err := findIn(ctx, pl.locator, func(dc *ionosapi.Contents) []*ionosapi.NIC { return dc.NICs })
	if !fault.Failed(err) {
		r.AtProvider = v1.NICObservation{Observed: *pl.at}
	}
	if err != nil || live == nil && pl.deleting {
		return plan{}, err
	}
	if live == nil {
		return pl.createNIC(ctx, dc, p)
	}
	have, at := live.Properties, &r.AtProvider
	at.ServerID, at.LANID, at.MAC, at.IPs, at.IPv6IPs = live.Server.ID, have.LAN, have.MAC, slices.Clone(have.IPs), slices.Clone(have.IPv6IPs)
	at.FailoverIPs, at.AssignedIPs = sharedIPs(dc, live), among(was.AssignedIPs, have.IPs)
	at.FirewallActive = new(ptr.Deref(have.FirewallActive, false))
	if !slices.Equal(was.IPs, at.IPs) {
		if err := pl.wakeFailovers(ctx); err != nil {
			return plan{}, err
		}
	}
	if pl.deleting {
		err := pl.handOver(ctx, dc, live)
		if err == nil && needsRestart(live.Server, live.Server.HotPlug().NICUnplug) {
			err = pl.restarts.mayUnplug(ctx, live.Server, p.AllowReboot, "take the NIC away")
		}
		if err != nil {
			return held(err)
		}
		return pl.remove(live.Delete()), nil
	}
	if err := pl.consent.mayUse(ctx, v1.ServerKind, &live.Server.Thing); err != nil {
		return plan{}, err
	}

	want, err := pl.wantedNIC(ctx, dc, p, have.IPs)
	if err != nil {
		return held(err)
	}
	at.AssignedIPs = among(have.IPs, slices.Concat(at.AssignedIPs, want.IPs))
	if want.LAN == have.LAN && sets.New(want.IPv6IPs...).Equal(sets.New(have.IPv6IPs...)) {
		want.IPv6IPs, want.IPv6Block = nil, ""
	}
	ips, stranded := nextIPs(*at, want.IPs)
	next := update(pl.locator, ionosapi.NICProperties{
		IPv6IPs: want.IPv6IPs, IPv6Block: want.IPv6Block,
		Name: want.Name, LAN: changed(have.LAN, want.LAN), DHCP: changedPtr(have.DHCP, want.DHCP), IPs: ips, VNet: changedID(have.VNet, want.VNet),
		FirewallActive: changedPtr(have.FirewallActive, want.FirewallActive), FirewallType: changed(cmp.Or(have.FirewallType, "INGRESS"), want.FirewallType),
	}, live.Patch)
	next.hold = cmp.Or(next.hold, stranded)
	if want.LAN != have.LAN {
		next.steady = &lanNumbered(dc, want.LAN).Thing
	}
	return next, nil
}

// among returns the addresses of a that are in b.
func among(a, b []string) (both []string) {
	for _, ip := range a {
		if slices.Contains(b, ip) {
			both = append(both, ip)
		}
	}
	return both
}

// nextIPs returns a NIC's new list of addresses, or nil if it stays. What DHCP
// or a failover group has added is no drift. A NIC keeps its last address of its
// own while it is in such a group, or it would take the shared one as its primary.
func nextIPs(at v1.NICObservation, want []string) ([]string, error) {
	if len(among(want, at.IPs)) < len(want) {
		return append(slices.Clone(want), slices.DeleteFunc(slices.Clone(at.FailoverIPs), func(ip string) bool { return slices.Contains(want, ip) })...), nil
	}
	kept := slices.DeleteFunc(slices.Clone(at.IPs), func(ip string) bool {
		return slices.Contains(at.AssignedIPs, ip) && !slices.Contains(want, ip) && !slices.Contains(at.FailoverIPs, ip)
	})
	switch {
	case len(kept) == len(at.IPs):
		return nil, nil
	case len(want) == 0 && len(kept) > 0 && len(kept) == len(at.FailoverIPs):
		return nil, fault.InUse.Errorf("the NIC would have only the failover address %s, and IONOS picks no other beside that: "+
			"give it an address in spec.forProvider, or take it out of the IPFailover until it has one", kept[0])
	}
	return kept, nil
}

// wantedNIC waits for the LAN, which IONOS would otherwise make, and nobody own.
func (pl nicPlanner) wantedNIC(ctx context.Context, dc *ionosapi.Contents, p *v1.NICParameters, have []string) (ionosapi.NICProperties, error) {
	want := ionosapi.NICProperties{Name: pl.name(p.Named), DHCP: p.DHCP, FirewallActive: p.FirewallActive, FirewallType: p.FirewallType, VNet: p.VNet}
	lan, _, err := resolve(ctx, pl.locator, lanLink(&p.InLAN), dc.LANs)
	if err != nil {
		return want, err
	}
	want.LAN = lanNumber(lan)
	reserved, err := pl.address(ctx, &p.FromIPBlock)
	if reserved != "" {
		want.IPs = append(want.IPs, reserved)
	}
	for _, ip := range p.IPs {
		if string(ip) != reserved {
			want.IPs = append(want.IPs, string(ip))
		}
	}
	var noIPv6 error
	want.IPv6IPs, want.IPv6Block, noIPv6 = pl.wantedIPv6IPs(dc, lan, p.IPv6IPs)
	return want, cmp.Or(pl.mayConnect(ctx, lan, want, have), err, checkAddresses(lan, want.IPs, have), noIPv6)
}

// mayConnect returns nil if a NIC that has some addresses may have the LAN, the addresses and the virtual network that it wants.
func (pl nicPlanner) mayConnect(ctx context.Context, lan *ionosapi.LAN, want ionosapi.NICProperties, have []string) error {
	err := pl.consent.mayUse(ctx, v1.LANKind, &lan.Thing)
	if err == nil && want.VNet != "" {
		err = pl.consent.platformConsents("spec.forProvider.vnet: a virtual network is held by no resource")
	}
	if err != nil || !ptr.Deref(lan.Properties.Public, false) {
		return err
	}
	for _, ip := range want.IPs {
		// The address that IONOS picked for the NIC is in no block.
		if err := pl.consent.mayUseAddress(ctx, "ips", ip); err != nil && (fault.ClassOf(err) != fault.InvalidSpec || !slices.Contains(have, ip)) {
			return err
		}
	}
	return nil
}

func (pl nicPlanner) createNIC(ctx context.Context, dc *ionosapi.Contents, p *v1.NICParameters) (plan, error) {
	server, _, err := resolve(ctx, pl.locator, serverLink(&p.OnServer), dc.Servers)
	if err != nil {
		return plan{}, err
	}
	want, err := pl.wantedNIC(ctx, dc, p, nil)
	if err = cmp.Or(pl.consent.mayUse(ctx, v1.ServerKind, &server.Thing), err, pl.inOrder(ctx, server, p)); err != nil {
		return plan{}, err
	}
	if needsRestart(server, server.HotPlug().NIC) {
		if err := pl.restarts.mayRestart(ctx, server, p.AllowReboot, "add the NIC"); err != nil {
			return plan{}, err
		}
	}
	lan := lanNumbered(dc, want.LAN)
	want.DHCP, want.FirewallActive = new(ptr.Deref(p.DHCP, true)), cmp.Or(p.FirewallActive, lan.Properties.Public)
	next := pl.create(server.CreateNIC(want))
	next.steady = &lan.Thing // If a request took it away or failed to make it, IONOS would make another for the NIC.
	return next, nil
}

// inOrder waits for the server's NICs whose names come first, since the system
// numbers its interfaces by when they were added.
func (pl nicPlanner) inOrder(ctx context.Context, server *ionosapi.Server, p *v1.NICParameters) error {
	all, err := pl.env.Find(ctx, v1.NICKind, namespaceIndex, pl.mg.GetNamespace())
	var last *v1.NIC
	for _, mg := range all {
		n := mg.(*v1.NIC)
		on := n.ForProvider.OnServer
		same := p.ServerID != "" && on.ServerID == p.ServerID || p.ServerRef != nil && on.ServerRef != nil && on.ServerRef.Name == p.ServerRef.Name
		between := n.Name < pl.mg.GetName() && (last == nil || n.Name > last.Name)
		if same && between && !meta.WasDeleted(n) && n.Allows(xpv2.ManagementActionCreate) && pl.nicOf(server.Entities.NICs.Items, n) == nil {
			last = n
		}
	}
	if last != nil {
		return awaits(last, "waiting for the NIC %s, as a server's NICs are added in the order of their names", last.Name)
	}
	return err
}

// nicOf returns the NIC of another resource. The marker finds it before that has a status.
func (loc *locator) nicOf(all []*ionosapi.NIC, n *v1.NIC) *ionosapi.NIC {
	holder := ownership.HolderOf(v1.NICKind, n.Namespace, n.Name)
	return first(all, func(t *ionosapi.NIC) bool {
		_, h, _ := ownership.MarkerIn(t.Name).Parse()
		return t.ID == n.AtProvider.ID || h == holder && loc.owner.SameInstallation(ownership.MarkerIn(t.Name))
	})
}
