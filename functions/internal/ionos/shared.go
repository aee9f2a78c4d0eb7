// Package ionos holds what the IonosCloudCluster and the IonosCloudMachine
// function have in common. Above all that is the names of a cluster's
// children, which a machine works out from its own spec.
package ionos

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/frontage-io/frontage/apis/clusterapi"
	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/step"
)

// Crossplane stores keys on composed resources, and names are made from them:
// they must not change.
const (
	ConfigKey      = "frontage-config"
	LANPrefix      = "frontage-lan/"
	FailoverPrefix = "frontage-failover/"
	RecordPrefix   = "frontage-name/"

	// ControlPlane is the group that shares the endpoint's address.
	ControlPlane = "control-plane"
	// AutoPrefix starts a group of workers whose address is reserved for them.
	// Any other group is named by its address.
	AutoPrefix = "auto/"
)

// MemberLabel has the name of the IPFailover that a NIC belongs to.
const MemberLabel = "frontage.crossplane.io/failover"

// ClusterLabel is on the primary NIC of each machine of a cluster, with the value of Peers.
const ClusterLabel = "frontage.crossplane.io/cluster"

// Peers names a cluster's machines together, in no more than a label holds.
func Peers(owner step.Requester) string { return owner.ChildName("machines", "frontage-machines") }

// APIServerPort is the port of an endpoint that names none.
const APIServerPort int32 = 6443

// Owner names the children of a cluster, whatever the kind of its composite.
func Owner(namespace, cluster string) step.Requester {
	return step.Requester{Kind: compositev1.IonosCloudClusterKind, Namespace: namespace, Name: cluster}
}

// ConfigOf returns a cluster's provider config, or nil for the default one.
func ConfigOf(owner step.Requester, spec compositev1.IonosCloudClusterSpec) *xpv2.ProviderConfigReference {
	if spec.CredentialsRef == nil {
		return spec.ProviderConfigRef
	}
	return &xpv2.ProviderConfigReference{Kind: configv1.ProviderConfigKind, Name: owner.ChildName("ionos", ConfigKey)}
}

// HasConfig reports whether ConfigOf can be used. A composed config needs an owner ID.
func HasConfig(c *compositev1.IonosCloudCluster) bool {
	return c.Spec.CredentialsRef == nil || c.Spec.OwnerID != "" || c.Status.OwnerID != ""
}

// SharesEndpoint reports whether the control plane's NICs have the endpoint's
// address. Otherwise it is that of an outside load balancer.
func SharesEndpoint(c *compositev1.IonosCloudCluster) bool {
	return ReservesEndpoint(c) || GivenFailoverIP(c) != ""
}

// ReservesEndpoint reports whether a cluster reserves the address that its control plane shares.
func ReservesEndpoint(c *compositev1.IonosCloudCluster) bool {
	return c.Spec.Location != "" && !c.ExternallyManaged() && (c.Spec.ControlPlaneEndpoint.Host == "" || c.Spec.FailoverIP == compositev1.FailoverAuto)
}

// GivenFailoverIP returns the address that the spec gives a cluster's control plane to share, or "".
func GivenFailoverIP(c *compositev1.IonosCloudCluster) string {
	given := cmp.Or(c.Spec.FailoverIP, c.Spec.ControlPlaneEndpoint.Host)
	if ip, _ := netip.ParseAddr(given); c.Spec.Location == "" || !ip.Is4() {
		return ""
	}
	return given
}

// Port returns the port of a cluster's endpoint.
func Port(spec compositev1.IonosCloudClusterSpec) int32 {
	return cmp.Or(spec.ControlPlaneEndpoint.Port, APIServerPort)
}

// A Network is the LAN of a primary NIC.
type Network struct {
	Datacenter ionosv1.ID
	// ID is that of a user's LAN, or 0 for one that is composed.
	ID ionosv1.LANNumber
}

// NetworkOf returns the LAN of a machine's primary NIC.
func NetworkOf(m *compositev1.IonosCloudMachine) Network {
	id, _ := strconv.ParseInt(m.Spec.NetworkID, 10, 32) // The schema allows only a number, or none.
	return Network{Datacenter: ionosv1.ID(strings.ToLower(string(m.Spec.DatacenterID))), ID: ionosv1.LANNumber(id)}
}

// Key is that of the composed LAN.
func (n Network) Key() string { return LANPrefix + string(n.Datacenter) }

// In refers to the LAN.
func (n Network) In(owner step.Requester) ionosv1.InLAN {
	if n.ID != 0 {
		return ionosv1.InLAN{LANID: n.ID}
	}
	return ionosv1.InLAN{LANRef: &xpv2.Reference{Name: owner.ChildName("lan", n.Key())}}
}

// A Failover is a group of machines that share an address in one LAN.
type Failover struct {
	Group string
	Network
}

// FailoverOf returns the failover of a cluster's machine. Its group is "" if it has none.
func FailoverOf(m *compositev1.IonosCloudMachine) Failover {
	f := Failover{Group: m.Spec.FailoverIP, Network: NetworkOf(m)}
	if m.IsControlPlane() {
		f.Group = ControlPlane
	} else if f.Group == compositev1.FailoverAuto {
		f.Group = AutoPrefix + m.Labels[clusterapi.LabelDeploymentName]
	}
	return f
}

// Key is that of the IPFailover. It has the LAN, which an IPFailover cannot leave.
func (f Failover) Key() string {
	return FailoverPrefix + f.Group + "/" + string(f.Datacenter) + "/" + strconv.Itoa(int(f.ID))
}

// Name is that of the IPFailover, and the value of MemberLabel.
func (f Failover) Name(owner step.Requester) string { return owner.ChildName("failover", f.Key()) }
