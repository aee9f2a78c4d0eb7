package ionos

import (
	"net/netip"
	"strings"
	"testing"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/fault"
)

func TestIPv6AddressesOfANIC(t *testing.T) {
	r := newRig(t)
	s := r.stack()
	lan := r.made("LAN a/six", "%s, ipv6CidrBlock: AUTO", inDC).managed.(*v1.LAN)
	within := strings.TrimSuffix(netip.MustParsePrefix(lan.AtProvider.IPv6CIDRBlock).Addr().String(), "::")
	const onSix = "serverRef: {name: vm}, lanRef: {name: six}, ipv6IPs: "
	addresses := func(m *member) []string { return m.managed.(*v1.NIC).AtProvider.IPv6IPs }

	nic := r.made("NIC a/own", onSix+"['%s:00AA::0005']", within)
	r.equal("a new NIC's addresses", []string{within + ":aa::5"}, addresses(nic))
	r.expect("Another spelling is no drift.", ready, nic)

	r.edit(nic, "ipv6IPs: ['%s:bb::1', '%[1]s:bb::2']", within)
	r.equal("writes to move to another block", 1, r.writesOf(func() { r.equal("the outcome", ready, r.settle(nic)) }))
	r.equal("its addresses then", []string{within + ":bb::1", within + ":bb::2"}, addresses(nic))
	r.edit(nic, "ipv6IPs: null")
	r.expect("Without any in the spec, it keeps its own.", ready, nic)

	for reason, list := range map[string]string{
		"Another NIC has that /80.": "'" + within + ":bb::9'",
		"A NIC has one /80.":        "'" + within + ":cc::1', '" + within + ":dd::1'",
		"That is outside the LAN.":  "'2001:db8::1'",
		"That is IPv4.":             "192.0.2.1",
		"That is no address.":       "nope",
	} {
		refused := r.add("NIC a/refused", onSix+"[%s]", list)
		r.expect(reason, fault.InvalidSpec, refused)
		r.equal("its deletion", deleted, r.delete(refused))
	}
	r.edit(s.nic, "ipv6IPs: ['%s:ee::1']", within)
	r.expect("That LAN has no IPv6.", fault.InvalidSpec, s.nic)
}
