package backend

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

const (
	defaultTTL = 300
	// autoTTL is Cloudflare's "automatic".
	autoTTL = 1
)

// Capabilities say what a zone can hold, and how it is best written.
type Capabilities struct {
	// Backend names the backend in messages.
	Backend string

	MinTTL, MaxTTL int32
	// MaxValueBytes and MaxSetBytes bound one value and all values of a set.
	MaxValueBytes, MaxSetBytes int

	// ApexCNAME is whether the vendor answers a CNAME at the apex with addresses.
	ApexCNAME bool
	// Cloudflare is whether the proxy, comments, tags and automatic TTL exist.
	Cloudflare bool
	// MaxComment is the length of the comment that holds the marker. If it is
	// zero, markers are companion records.
	MaxComment int

	// Conditional is whether the vendor refuses a change that does not match
	// the zone. If not, the zone is read again before each batch.
	Conditional bool
	// BatchSize is the most records that one Apply may touch.
	BatchSize int
	// BatchEvery spaces batches under sustained load, where calls are metered.
	BatchEvery time.Duration
	// Settle is how long a listing may lag behind a write.
	Settle time.Duration
}

// Fit returns a want as the zone would store it, or an error that names the
// field of spec.forProvider that it cannot take.
func (c Capabilities) Fit(zone string, w dns.Want) (dns.Want, error) {
	s := &w.Set
	if w.DefaultTTL {
		s.TTL = max(defaultTTL, c.MinTTL)
	}
	if s.Extras.Proxied {
		s.TTL = autoTTL
	}
	refuse := func(format string, args ...any) (dns.Want, error) {
		return w, fault.Unsupported.Errorf("spec.forProvider."+format, args...)
	}
	if s.Name == zone && s.Type == dns.NS {
		return refuse("type: the NS set of the zone %s itself is left to the vendor: to delegate that zone, put the Record in its parent zone", zone)
	}
	if s.Name == zone && s.Type == dns.CNAME && !c.ApexCNAME {
		return refuse("type: %s cannot hold a CNAME at the zone's own name: use A and AAAA", c.Backend)
	}
	if strings.HasPrefix(s.Name, "*.") && s.Type == dns.NS {
		return refuse("name: a wildcard cannot be delegated: name the subdomain")
	}
	if (s.TTL < c.MinTTL || s.TTL > c.MaxTTL) && (!c.Cloudflare || s.TTL != autoTTL) {
		return refuse("ttl: %s does not take %d: use %d to %d", c.Backend, s.TTL, c.MinTTL, c.MaxTTL)
	}
	if over := len(dns.Companion(*s).Name) - dns.MaxName; c.MaxComment == 0 && over > 0 {
		return refuse("name: %s keeps the ownership marker under the name, which leaves no room for it: shorten the name by %d characters", c.Backend, over)
	}
	if over := utf8.RuneCountInString(Comment(*s)) - c.MaxComment; c.MaxComment > 0 && over > 0 {
		return refuse("cloudflare.comment: this zone's plan allows %d characters, the ownership marker included: shorten the comment by %d", c.MaxComment, over)
	}
	total := 0
	for _, v := range s.Values {
		n := size(s.Type, v.Text)
		if total += n; n > c.MaxValueBytes {
			return refuse("values: a value has %d bytes, and %s takes %d: shorten it", n, c.Backend, c.MaxValueBytes)
		}
	}
	if total > c.MaxSetBytes {
		return refuse("values: together they have %d bytes, and %s takes %d: remove or shorten some", total, c.Backend, c.MaxSetBytes)
	}
	return w, nil
}

// size is a value's size on the wire, or a little more.
func size(t dns.Type, text string) int {
	if t != dns.TXT {
		return len(text)
	}
	n := 0
	for _, chunk := range dns.SplitTXT(text) {
		n += 1 + len(chunk)
	}
	return n
}

// Comment returns a set's comment followed by its marker in brackets. This is
// a stored format.
func Comment(s dns.Set) string {
	if s.Marker == "" {
		return s.Extras.Comment
	}
	return strings.TrimSpace(s.Extras.Comment + " [" + string(s.Marker) + "]")
}

// SplitComment undoes Comment. It finds the marker wherever it stands, since
// people edit comments by hand.
func SplitComment(text string) (comment string, m ownership.Marker) {
	before, rest, ok := strings.Cut(text, "["+ownership.Prefix)
	if !ok {
		return strings.TrimSpace(text), ""
	}
	marker, after, _ := strings.Cut(rest, "]")
	parts := slices.DeleteFunc([]string{strings.TrimSpace(before), strings.TrimSpace(after)}, func(s string) bool { return s == "" })
	return strings.Join(parts, " "), ownership.Marker(ownership.Prefix + marker)
}
