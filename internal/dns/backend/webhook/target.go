package webhook

import (
	"fmt"
	"regexp"
	"strings"

	wire "github.com/miekg/dns"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
)

var (
	// plainParameter matches the service parameters that need no quotes, and wholeMetres the lengths of a LOC that have no fraction.
	plainParameter = regexp.MustCompile(` (mandatory|alpn|port|ipv4hint|ipv6hint)="([\w.,:/-]+)"`)
	wholeMetres    = regexp.MustCompile(`( -?\d+)m`)
	// zeroAngles has the equator south, and the prime meridian west.
	zeroAngles = strings.NewReplacer(" 0 0 0.000 N", " 0 0 0.000 S", " 0 0 0.000 E", " 0 0 0.000 W")
)

// toTarget spells a value as external-dns does: as in a zone file, but for the final dot of some types.
// Where a zone file allows several spellings, it is the only one that PowerDNS takes.
func toTarget(t dns.Type, value string) string {
	value = dns.Spelled(t, value)
	switch t {
	case dns.CNAME, dns.MX, dns.NS, dns.PTR:
		if !strings.HasSuffix(value, " .") {
			return strings.TrimSuffix(value, ".")
		}
	case dns.HTTPS, dns.SVCB:
		return plainParameter.ReplaceAllString(value, " $1=$2")
	case dns.LOC:
		return wholeMetres.ReplaceAllString(zeroAngles.Replace(" " + value)[1:], "$1.00m")
	case dns.CERT:
		rr, _ := wire.NewRR(". CERT " + value) // What does not parse goes as it is.
		if c, ok := rr.(*wire.CERT); ok {
			return fmt.Sprintf("%d %d %d %s", c.Type, c.KeyTag, c.Algorithm, c.Certificate)
		}
	}
	return value
}

// fromTarget takes text with or without quotes, and names with or without the final dot.
func fromTarget(t dns.Type, target string) string {
	if t != dns.TXT && strings.HasSuffix(target, " ") {
		target += "." // The last field was the root, and has been taken for a final dot.
	}
	return backend.ObservedUndotted(t, target)
}
