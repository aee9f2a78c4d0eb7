package ionoscloudcluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/frontage-io/frontage/apis/clusterapi"
	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/ionos"
	"github.com/frontage-io/frontage/functions/internal/step"
	"github.com/frontage-io/frontage/internal/fault"
)

// A member is a machine of a failover group.
type member struct {
	ionos.Failover
	machine string
}

// share composes what the cluster's own machines need, among those of the namespace.
func (c *cluster) share(machines []*compositev1.IonosCloudMachine) {
	slices.SortFunc(machines, func(a, b *compositev1.IonosCloudMachine) int { return cmp.Compare(a.Name, b.Name) })
	// Each LAN has the ID of the one in which an existing server is, or 0.
	lans, unknown, groups := map[ionos.Network]int32{}, map[ionos.Network]bool{}, map[string][]member{}
	for _, m := range machines {
		f := ionos.FailoverOf(m)
		switch {
		case c.awaitsServer(m):
			unknown[f.Network] = true
			continue
		case m.ClusterName() != c.Owner.Name, m.Status.Server == "" && ionos.Awaits(m, c.xr) != "":
			continue
		case f.ID == 0:
			lans[f.Network] = cmp.Or(lans[f.Network], m.Status.NetworkID)
		}
		if f.Group != "" && (f.Group != ionos.ControlPlane || ionos.SharesEndpoint(c.xr)) {
			groups[f.Group] = append(groups[f.Group], member{f, m.Name})
		}
	}
	if len(unknown) > 0 {
		c.Keep(ionos.LANPrefix, ionos.FailoverPrefix, blockPrefix)
	}
	for _, n := range slices.SortedFunc(maps.Keys(lans), func(a, b ionos.Network) int { return cmp.Compare(a.Datacenter, b.Datacenter) }) {
		if !unknown[n] || lans[n] != 0 || c.Has(n.Key()) {
			c.LAN(n, lans[n])
		}
	}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		c.failover(c.place(groups[group]))
	}
}

// awaitsServer reports whether a machine of the cluster has yet to find a server that exists. That
// server is in a LAN and a failover group already, which must be neither deleted nor made again.
func (c *cluster) awaitsServer(m *compositev1.IonosCloudMachine) bool {
	name := c.xr.Labels[clusterapi.LabelClusterName]
	ours := m.ClusterName() == c.Owner.Name || name != "" && m.ClusterName() == name
	return ours && m.Status.Server == "" && m.ExistingServer() != ""
}

// place picks the one LAN that a group's address can be in. The address stays
// where it is for as long as a member is there.
func (c *cluster) place(members []member) ionos.Failover {
	observed := c.Step.Keys(ionos.FailoverPrefix)
	home := members[max(0, slices.IndexFunc(members, func(m member) bool { return slices.Contains(observed, m.Key()) }))]
	if i := slices.IndexFunc(members, func(m member) bool { return m.Network != home.Network }); i >= 0 {
		c.Report(true, step.Problemf(fault.Conflict, "the machines %s and %s share a failover IP, which can be in one LAN only, so %[2]s does not get it: "+
			"give them the same datacenterID and networkID", home.machine, members[i].machine))
	}
	return home.Failover
}

func (c *cluster) failover(f ionos.Failover) {
	meta := c.Owner.Child("failover", f.Key())
	datacenter := ionosv1.InDatacenter{DatacenterID: f.Datacenter}
	p := ionosv1.IPFailoverParameters{InDatacenter: datacenter, InLAN: f.In(c.Owner), MemberLabels: map[string]string{ionos.MemberLabel: meta.Name}}
	field := "a machine's spec.failoverIP"
	switch {
	case f.Group == ionos.ControlPlane:
		p.IP, p.FromIPBlock, field = ionosv1.IPv4(ionos.GivenFailoverIP(c.xr)), c.reserved.FromIPBlock, "spec.controlPlaneEndpoint.host"
		if c.spec.FailoverIP != "" {
			field = "spec.failoverIP"
		}
	case strings.HasPrefix(f.Group, ionos.AutoPrefix):
		p.FromIPBlock = c.Reserve(blockPrefix+f.Group+"/"+string(f.Datacenter), ionosv1.IPBlockParameters{InDatacenter: datacenter}).FromIPBlock
	default:
		p.IP = ionosv1.IPv4(f.Group)
	}
	_, state := ionos.Observe[ionosv1.IPFailover](c.Children, ionosv1.IPFailoverKind, f.Key(), "spec.forProvider.ip:", field+":")
	if ionos.Waits(state.Reason) {
		// It waits for a machine, which says so itself.
		state = step.State{Reason: string(xpv2.ReasonAvailable)}
	}
	// One group's trouble is shown, and does not make the whole cluster unready.
	state.Ready = true
	c.Put(f.Key(), ionos.New(c.Children, ionosv1.IPFailoverKind, meta, p), state)
}
