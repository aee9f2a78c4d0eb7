package dns

import "net/netip"

// sharedAddresses is the range of carrier-grade NAT (RFC 6598), which clusters and VPNs use too.
var sharedAddresses = netip.MustParsePrefix("100.64.0.0/10")

// IsPrivate reports whether an address cannot be reached from the internet.
func IsPrivate(a netip.Addr) bool {
	a = a.Unmap()
	return a.IsPrivate() || !a.IsGlobalUnicast() || sharedAddresses.Contains(a)
}
