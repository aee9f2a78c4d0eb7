package dns

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/ownership"
)

const heritage, ownerKey, resourceKey = "heritage=external-dns", "external-dns/owner=", ",external-dns/resource="

// IsExternalDNSMarker reports whether a TXT value in canonical form is one of
// external-dns's markers, or a guard.
func IsExternalDNSMarker(text string) bool {
	return strings.HasPrefix(text, `"`+heritage) || strings.HasPrefix(text, `"\"`+heritage)
}

// An ExternalDNSMarker is a TXT set that holds one of external-dns's markers.
type ExternalDNSMarker struct {
	RRSet
	Owner string
	// Namespace is that of the object for which external-dns has made the record, if the marker tells.
	Namespace string
	// Guards is the guardKey of a guard, and otherwise "".
	Guards string
}

// AsExternalDNSMarker returns a set as a marker, if it holds one.
func AsExternalDNSMarker(s RRSet) (ExternalDNSMarker, bool) {
	i := slices.IndexFunc(s.Values, func(v Value) bool { return IsExternalDNSMarker(v.Text) })
	if s.Type != TXT || i < 0 {
		return ExternalDNSMarker{}, false
	}
	text := strings.Trim(TXT.Identity(s.Values[i].Text), `"`)
	m := ExternalDNSMarker{RRSet: s}
	_, rest, _ := strings.Cut(text, ownerKey)
	m.Owner, _, _ = strings.Cut(rest, ",")
	_, m.Guards, _ = strings.Cut(text, guardResource)
	if _, resource, ok := strings.Cut(text, resourceKey); ok && m.Guards == "" {
		_, resource, _ = strings.Cut(resource, "/")
		m.Namespace, _, _ = strings.Cut(resource, "/")
	}
	return m, true
}

// Removal returns the change that takes the marker out of its set.
func (m ExternalDNSMarker) Removal() Change {
	rest := m.RRSet
	rest.Values, rest.Handle = slices.DeleteFunc(slices.Clone(m.Values), func(v Value) bool { return IsExternalDNSMarker(v.Text) }), ""
	if len(rest.Values) == 0 {
		return Change{Name: m.Name, Old: []RRSet{m.RRSet}}
	}
	return Change{Name: m.Name, Old: []RRSet{m.RRSet}, New: &rest}
}

// TouchesExternalDNS reports whether a change makes, rewrites or removes a marker of external-dns, or a guard.
func (c Change) TouchesExternalDNS() bool {
	isMarker := func(s RRSet) bool {
		_, ok := AsExternalDNSMarker(s)
		return ok
	}
	return slices.ContainsFunc(c.Old, isMarker) || c.New != nil && isMarker(*c.New)
}

// ExternalDNSMarker returns the marker at a name, for a set identifier.
func (s *Snapshot) ExternalDNSMarker(name, id string) (ExternalDNSMarker, bool) {
	for _, set := range s.nodes[name] {
		if m, ok := AsExternalDNSMarker(set); ok && set.ID == id {
			return m, true
		}
	}
	return ExternalDNSMarker{}, false
}

// indexExternalDNS notes the markers at a name. An entry in guards may outlive its guard.
func (s *Snapshot) indexExternalDNS(name string) {
	delete(s.externalDNS, name)
	for _, set := range s.nodes[name] {
		switch m, ok := AsExternalDNSMarker(set); {
		case !ok:
		case m.Guards == "":
			s.externalDNS[name] = true
		case !slices.Contains(s.guards[m.Guards], name):
			s.guards[m.Guards] = append(s.guards[m.Guards], name)
		}
	}
}

// A guard takes the place of a typed marker. It names an owner that no
// external-dns has, so that all of them leave the set alone, even where an old
// marker claims its whole name. This is a stored format.
const guardResource = resourceKey + "frontage/"

// GuardText returns the value of the guard for a set.
func GuardText(ownerID string, s RRSet) string {
	return QuoteTXT(heritage + "," + ownerKey + ownership.Prefix + ownerID + guardResource + guardKey(s))
}

func guardKey(s RRSet) string { return string(s.Type) + "/" + s.Name }

// ExternalDNSNames returns the names that hold a marker of external-dns, and no guard.
func (s *Snapshot) ExternalDNSNames() iter.Seq[string] { return maps.Keys(s.externalDNS) }

// HasExternalDNS reports whether the zone has a marker of external-dns, or has had a guard.
func (s *Snapshot) HasExternalDNS() bool { return len(s.externalDNS)+len(s.guards) > 0 }

// GuardNames returns the names at which a set has had a guard.
func (s *Snapshot) GuardNames(name string, t Type) []string {
	return s.guards[guardKey(RRSet{Name: name, Type: t})]
}
