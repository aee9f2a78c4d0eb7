package ionoscloudcluster

import (
	"cmp"
	"net/netip"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/ionos"
	"github.com/frontage-io/frontage/functions/internal/step"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
)

// endpoint composes the endpoint's address and name, and returns the status that shows them.
func (c *cluster) endpoint() compositev1.IonosCloudClusterStatus {
	if ionos.ReservesEndpoint(c.xr) {
		c.reserved = c.Reserve(endpointKey, ionosv1.IPBlockParameters{
			Named: ionosv1.Named{Name: "ipb-" + c.Owner.Namespace + "-" + c.Owner.Name}, Location: c.spec.Location,
		})
	}
	status := compositev1.IonosCloudClusterStatus{ControlPlaneEndpointIPBlockID: c.reserved.ID}
	host := cmp.Or(c.spec.ControlPlaneEndpoint.Host, c.reserved.IP)
	if host != "" {
		status.ControlPlaneEndpoint = compositev1.APIEndpoint{Host: host, Port: ionos.Port(c.spec)}
	}
	if c.xr.ExternallyManaged() {
		c.Keep(endpointKey, ionos.RecordPrefix, ionos.FailoverPrefix+ionos.ControlPlane)
		return status
	}

	_, noAddress := netip.ParseAddr(host)
	switch named := host != "" && noAddress != nil; {
	case named && c.spec.Location != "" && c.spec.FailoverIP == "":
		c.Report(c.xr.Status.Ready, step.Problemf(fault.InvalidSpec, "spec.failoverIP: say what is behind the name %s: give the reserved address "+
			"that the control plane is to share, AUTO to reserve one, or None for an outside load balancer", host))
	case named:
		status.FailoverIP = cmp.Or(c.reserved.IP, ionos.GivenFailoverIP(c.xr))
	case c.reserved.IP != "" && c.reserved.IP != host:
		c.Report(false, step.Problemf(fault.InvalidSpec, "spec.controlPlaneEndpoint.host: it is %s, but failoverIP has reserved %s: "+
			"if the cluster was moved or restored, give it the ownerID, namespace and name that it had; otherwise create it again without failoverIP",
			host, c.reserved.IP))
	}
	if c.spec.DNS != nil {
		if sameName(c.spec.DNS.Hostname, host) && ionos.SharesEndpoint(c.xr) {
			host = status.FailoverIP
		}
		c.Publish("spec.dns", *c.spec.DNS, c.spec.Adopt, host)
	}
	return status
}

func sameName(a, b string) bool {
	a, errA := dns.ParseName(a)
	b, errB := dns.ParseName(b)
	return errA == nil && errB == nil && a == b
}
