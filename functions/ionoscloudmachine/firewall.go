package ionoscloudmachine

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/utils/ptr"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/ionos"
	"github.com/frontage-io/frontage/functions/internal/step"
)

// admitsPeersAnnotation on the primary NIC remembers what admitsPeers has said.
const admitsPeersAnnotation = "frontage.crossplane.io/admits-cluster"

// lanBits is the length of a LAN's IPv6 range.
const lanBits = 64

// asksForFirewall reports whether the spec turns the firewall on. Otherwise the
// provider does for a new NIC on a public LAN, and leaves any other as it is.
func (m *machine) asksForFirewall() bool { return m.spec.Public != nil || m.spec.Firewall != nil }

// admitsPeers reports whether the firewall, if it is on, admits the cluster's other machines.
func (m *machine) admitsPeers() bool {
	switch {
	case m.clusterName == "":
		return false
	case m.spec.Firewall != nil:
		return ptr.Deref(m.spec.Firewall.AdmitCluster, true)
	case m.spec.Public == nil:
		return true
	}
	// A public machine that was built without these rules is not opened unasked.
	nic, err := step.ObservedAt[ionosv1.NIC](m.Step, nicKey(0))
	m.Check(err)
	return nic == nil || nic.Annotations[admitsPeersAnnotation] != ""
}

// firewall composes the rules of the primary NIC.
func (m *machine) firewall(nic ionosv1.NICObservation, admitsPeers bool) {
	rules := rules{machine: m, active: nic.FirewallActive}
	if m.asksForFirewall() {
		rules.active = new(true)
	}
	open := m.openPorts()
	for _, port := range open.Ports {
		rules.open(fmt.Sprintf("%sTCP/%d", rulePrefix, port), "TCP", int32(port))
	}
	for _, port := range open.UDPPorts {
		rules.open(fmt.Sprintf("%sUDP/%d", rulePrefix, port), "UDP", int32(port))
	}
	if port := m.apiServerPort(); port != 0 && !slices.Contains(open.Ports, compositev1.Port(port)) {
		rules.open(apiRuleKey, "TCP", port)
	}
	if admitsPeers {
		rules.admitPeers(nic)
	}
}

// openPorts returns the ports of spec.public and spec.firewall, each once.
func (m *machine) openPorts() compositev1.OpenPorts {
	a, b := ptr.Deref(m.spec.Public, compositev1.MachinePublic{}), ptr.Deref(m.spec.Firewall, compositev1.MachineFirewall{})
	union := func(a, b []compositev1.Port) []compositev1.Port {
		return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
	}
	return compositev1.OpenPorts{Ports: union(a.Ports, b.Ports), UDPPorts: union(a.UDPPorts, b.UDPPorts)}
}

// apiServerPort returns the port on which the machine serves its cluster's endpoint, or 0.
func (m *machine) apiServerPort() int32 {
	switch {
	case !m.xr.IsControlPlane() || m.clusterName == "":
		return 0
	case m.cluster == nil:
		live, _ := ionos.Observe[ionosv1.FirewallRule](m.Children, ionosv1.FirewallRuleKind, apiRuleKey)
		return live.ForProvider.PortRangeStart
	case ionos.SharesEndpoint(m.cluster):
		return ionos.Port(m.cluster.Spec)
	default:
		return ionos.APIServerPort
	}
}

// rules composes FirewallRules for a firewall that is on. One that is off gets
// no new rule, and loses none.
type rules struct {
	*machine
	// active is nil until the NIC shows it.
	active *bool
}

// add composes a rule, and returns whether it did. No rule names a target
// address, so each holds for a failover IP too.
func (r rules) add(key string, p ionosv1.FirewallRuleParameters) bool {
	if !ptr.Deref(r.active, false) && !r.Has(key) {
		return false
	}
	p.NICRef = &xpv2.Reference{Name: r.nicMeta(0).Name}
	ionos.Add[ionosv1.FirewallRule](r.Children, ionosv1.FirewallRuleKind, key, r.Owner.Child("rule", key), p)
	return true
}

// open opens a port. The first boot waits for that, also while it is not known whether it will be needed.
func (r rules) open(key, protocol string, port int32) {
	if r.add(key, ionosv1.FirewallRuleParameters{Protocol: protocol, PortRangeStart: port}) || r.active == nil {
		r.startAfter.FirewallRules = append(r.startAfter.FirewallRules, ionosv1.LocalReference{Name: r.Owner.ChildName("rule", key)})
	}
}

// admitPeers holds back no boot, since a machine gets its address only then.
func (r rules) admitPeers(nic ionosv1.NICObservation) {
	peers := map[string]string{ionos.ClusterLabel: ionos.Peers(r.clusterOwner())}
	r.add(peerRuleKey, ionosv1.FirewallRuleParameters{Protocol: "ANY", SourceLabels: peers})

	own, err := netip.ParseAddr(cmp.Or(nic.IPv6IPs...))
	switch {
	case err != nil:
		r.Keep(peerRuleKeyIPv6)
	case r.spec.NetworkID == "":
		// The cluster's own LAN has no stranger in it, so one rule does for all.
		r.add(peerRuleKeyIPv6+"/lan", ionosv1.FirewallRuleParameters{Protocol: "ANY", SourceIP: netip.PrefixFrom(own, lanBits).Masked().String()})
	default:
		r.add(peerRuleKeyIPv6, ionosv1.FirewallRuleParameters{Protocol: "ANY", IPVersion: "IPv6", SourceLabels: peers})
	}
}
