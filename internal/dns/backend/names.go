package backend

import (
	"strings"

	"github.com/frontage-io/frontage/internal/dns"
)

// Relative returns a name without its zone, which is "" for the zone itself.
func Relative(zone, name string) string {
	if name == zone {
		return ""
	}
	return strings.TrimSuffix(name, "."+zone)
}

// ObservedName returns the canonical form of a name as a vendor lists it, which may be in Unicode.
// One that has none must not fail the listing, and only loses its upper case and its final dot.
func ObservedName(text string) string {
	if name, err := dns.ParseName(text); err == nil {
		return name
	}
	return strings.ToLower(strings.TrimSuffix(text, "."))
}

// Dotted completes a host name that the vendor takes for absolute with or without the final dot.
func Dotted(host string) string { return strings.TrimSuffix(host, ".") + "." }

// Undotted drops the final dot of a host name, unless that is the root.
func Undotted(host string) string {
	if host == "." {
		return host
	}
	return strings.TrimSuffix(host, ".")
}

// ObservedUndotted is dns.Observed for a vendor that may list a target without its final dot.
// One of a single label, such as localhost, would otherwise pass for a relative name.
func ObservedUndotted(t dns.Type, text string) string {
	switch t {
	case dns.CNAME, dns.ALIAS, dns.DNAME, dns.NS, dns.PTR, dns.MX, dns.SRV, dns.HTTPS, dns.SVCB:
		_, rest := dns.Fields(t, text)
		host, _, _ := strings.Cut(rest, " ")
		if _, err := dns.ParseName(host); err == nil && !strings.Contains(host, ".") {
			text = strings.TrimSuffix(text, rest) + host + "." + strings.TrimPrefix(rest, host)
		}
	}
	return dns.Observed(t, text)
}

// IsReverse reports whether a zone is for reverse lookups.
func IsReverse(zone string) bool {
	return dns.Covers("in-addr.arpa", zone) || dns.Covers("ip6.arpa", zone)
}
