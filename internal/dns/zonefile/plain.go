package zonefile

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/dns"
)

// The longest label, and the longest string of a TXT record with its quotes.
const maxLabel, maxQuoted = 63, 255 + 2

// plainValue returns a value that is written in its canonical form, but for
// the origin. Most are, and the parser costs more than all else for a line.
func plainValue(t dns.Type, fields []string, origin string) (string, bool) {
	switch {
	case t == dns.TXT:
		return strings.Clone(strings.Join(fields, " ")), !slices.ContainsFunc(fields, needsUnquoting)
	case len(fields) != 1:
	case t == dns.A || t == dns.AAAA:
		addr, err := netip.ParseAddr(fields[0])
		return addr.String(), err == nil && addr.Is4() == (t == dns.A) && !addr.Is4In6() && addr.Zone() == ""
	case t == dns.CNAME || t == dns.NS || t == dns.PTR:
		target := absolute(fields[0], origin)
		return strings.Clone(target), isPlainName(target) && !strings.HasSuffix(fields[0], ".@")
	}
	return "", false
}

// needsUnquoting reports whether a field is anything but one quoted string of printable ASCII, without escapes.
func needsUnquoting(field string) bool {
	n := len(field)
	return n < 3 || n > maxQuoted || field[0] != '"' || field[n-1] != '"' ||
		strings.ContainsFunc(field[1:n-1], func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' })
}

// isPlainName reports whether a name is canonical, but for its final dot.
func isPlainName(name string) bool {
	label := 0
	for _, c := range []byte(name) {
		switch {
		case c == '.' && label > 0:
			label = 0
		case label < maxLabel && (c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '-' || c == '_'):
			label++
		default:
			return false
		}
	}
	return name != "" && label == 0 && len(name) <= dns.MaxName+1
}
