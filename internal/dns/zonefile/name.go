package zonefile

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	wire "github.com/miekg/dns"

	"github.com/frontage-io/frontage/internal/dns"
)

// StandardName returns a listed name as Read would, whatever its vendor leaves unescaped.
func StandardName(name string) string {
	if parsed, err := dns.ParseName(name); err == nil {
		return parsed
	}
	return canonical(escapeName(name) + ".")
}

// escapeName escapes each byte that may have a meaning in a zone file, and is not escaped yet.
func escapeName(name string) string {
	var b strings.Builder
	for i := 0; i < len(name); i++ {
		switch c := name[i]; {
		case c == '\\' && i+1 < len(name) && name[i+1] >= ' ' && name[i+1] <= '~':
			b.WriteString(name[i : i+2])
			i++
		case c >= 'a' && c <= 'z', c >= '0' && c <= '9', strings.IndexByte("-_*./", c) >= 0:
			b.WriteByte(c)
		default:
			fmt.Fprintf(&b, `\%03d`, c)
		}
	}
	return b.String()
}

// absolute returns a name with its final dot, or "" if it needs an origin and has none.
func absolute(name, origin string) string {
	switch {
	case name == "@":
		return origin
	case wire.IsFqdn(name):
		return name
	case origin == "":
		return ""
	}
	// GoDaddy ends the names of SRV records in @.
	return strings.TrimSuffix(name, ".@") + "." + strings.TrimPrefix(origin, ".")
}

// canonical returns an absolute name as a set has it. What is no name stays as it is, and is refused later.
func canonical(name string) string {
	if isPlainName(name) {
		return strings.TrimSuffix(name, ".")
	}
	// Route 53's tools write a wildcard in octal.
	if rest, ok := strings.CutPrefix(name, `\052.`); ok {
		name = "*." + rest
	}
	if strings.Contains(name, `\`) {
		packed := make([]byte, 2*dns.MaxName)
		if n, err := wire.PackDomainName(name, packed, 0, nil, false); err == nil && !hasBadEscape(name) {
			unescaped, _, _ := wire.UnpackDomainName(packed[:n], 0)
			name = cmp.Or(unescaped, name)
		}
	}
	if parsed, err := dns.ParseName(name); err == nil {
		return parsed
	}
	return fmt.Sprintf("%.300s", strings.ToLower(strings.TrimSuffix(name, ".")))
}

// punycode returns an international name, relative or not, as DNS has it. One whose end leaves that in doubt stays as it is, and is refused later.
func punycode(name string) string {
	if utf8.RuneCountInString(name) == len(name) {
		return name
	}
	parsed, err := dns.ParseName(name)
	switch last, _ := utf8.DecodeLastRuneInString(name); {
	case err == nil && last == '.':
		return parsed + "."
	case err == nil && (unicode.IsLetter(last) || unicode.IsDigit(last)):
		return parsed
	}
	return name
}

var escape = regexp.MustCompile(`(?s)\\(\d{1,3}|.|$)`)

// hasBadEscape reports whether a backslash starts what is no byte. The parser would make one of it.
func hasBadEscape(text string) bool {
	return strings.Contains(text, `\`) && slices.ContainsFunc(escape.FindAllStringSubmatch(text, -1), func(m []string) bool {
		n, err := strconv.Atoi(m[1])
		return m[1] == "" || err == nil && (len(m[1]) < 3 || n > math.MaxUint8)
	})
}
