package ionos

import (
	"net/netip"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
)

// nicBits is the length of the IPv6 block that each NIC has for itself.
const nicBits = 80

// wantedIPv6IPs returns the addresses of a spec in canonical form, and the block that the NIC needs for them.
func (pl nicPlanner) wantedIPv6IPs(dc *ionosapi.Contents, lan *ionosapi.LAN, spec []string) (ips []string, block string, err error) {
	if len(spec) == 0 {
		return nil, "", nil
	}
	invalid := func(format string, args ...any) ([]string, string, error) {
		return nil, "", fault.InvalidSpec.Errorf("spec.forProvider.ipv6IPs: "+format, args...)
	}
	within, err := netip.ParsePrefix(ptr.Deref(lan.Properties.IPv6, ""))
	if err != nil {
		return invalid("the LAN %s has no IPv6: give it an ipv6CidrBlock, or remove the addresses", lan.ID)
	}
	var own netip.Prefix
	for i, text := range spec {
		ip, _ := netip.ParseAddr(text)
		if i == 0 {
			own = netip.PrefixFrom(ip, nicBits).Masked()
		}
		switch {
		case !within.Contains(ip):
			return invalid("%q is no address in %s, the range of the LAN %s: give one that is", text, within, lan.ID)
		case !own.Contains(ip):
			return invalid("%s is outside %s, and a NIC has one /80: give addresses that are all in one", ip, own)
		case !slices.Contains(ips, ip.String()):
			ips = append(ips, ip.String())
		}
	}
	for _, n := range dc.NICs {
		theirs, _ := netip.ParsePrefix(n.Properties.IPv6Block)
		if n.Properties.LAN == lanNumber(lan) && &n.Thing != pl.live && theirs.Overlaps(own) {
			return invalid("%s is in %s, which another NIC has, and IONOS gives each NIC a /80 of its own: give an address in a free one", ips[0], own)
		}
	}
	return ips, own.String(), nil
}
