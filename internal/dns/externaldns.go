package dns

import (
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/fault"
)

// externalDNSTypes are the types that external-dns marks, and so may delete.
var externalDNSTypes = []Type{A, AAAA, CNAME, NS, MX, PTR, SRV, TXT}

// externalDNSOwner returns the owner if a set is one of external-dns's markers.
func externalDNSOwner(s Set) (string, bool) {
	if s.Type != TXT {
		return "", false
	}
	for _, v := range s.Values {
		if !strings.HasPrefix(v.Text, `"heritage=external-dns`) {
			continue
		}
		_, rest, _ := strings.Cut(TXT.Identity(v.Text), "external-dns/owner=")
		owner, _, _ := strings.Cut(rest, ",")
		return owner, true
	}
	return "", false
}

// checkExternalDNS returns a Conflict if external-dns claims a name and type.
// Its markers may carry any prefix or suffix, so where a set would be taken
// over, a marker that contains the name counts too, unless it fits another
// name of the zone better.
func (s *Snapshot) checkExternalDNS(name string, t Type, takeover bool) error {
	if len(s.externalDNS) == 0 || !slices.Contains(externalDNSTypes, t) {
		return nil
	}
	candidates := []string{strings.ToLower(string(t)) + "-" + name}
	if t != AAAA {
		candidates = append(candidates, name)
	}
	if takeover {
		candidates = append(candidates, s.affixedMarkers(name, t)...)
	}
	for _, marker := range candidates {
		if owner, ok := s.externalDNS[marker]; ok {
			return fault.Conflict.Errorf("%s %s belongs to external-dns (owner %.100q, marker at %s): remove it from that instance's sources, or stop that instance and delete the marker", name, t, owner, marker)
		}
	}
	return nil
}

func (s *Snapshot) affixedMarkers(name string, t Type) []string {
	first, parent, _ := strings.Cut(name, ".")
	parent = "." + parent
	var markers []string
	for marker := range s.externalDNS {
		head, ok := strings.CutSuffix(marker, parent)
		if !ok {
			continue
		}
		named := strings.Contains(head, first)
		// A wildcard may have been replaced by any word.
		replaced := first == "*" && strings.Contains(head, strings.ToLower(string(t))+"-")
		if (named || replaced) && !s.marksLonger(head, parent, len(first)) {
			markers = append(markers, marker)
		}
	}
	slices.Sort(markers)
	return markers
}

// marksLonger reports whether head holds more than n characters that, put
// before parent, name something that external-dns could have made.
func (s *Snapshot) marksLonger(head, parent string, n int) bool {
	for from := range len(head) {
		for to := from + n + 1; to <= len(head); to++ {
			if slices.ContainsFunc(s.nodes[head[from:to]+parent], func(set Set) bool { return set.Type != TXT }) {
				return true
			}
		}
	}
	return false
}
