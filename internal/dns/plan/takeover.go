package plan

import (
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/externaldns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// yields reports whether a marker lets the owner have what it marks.
func (d Desired) yields(m dns.ExternalDNSMarker) bool {
	owner, guard := strings.CutPrefix(m.Owner, ownership.Prefix)
	return slices.Contains(d.Registry.OwnerIDs, m.Owner) || guard && (owner == d.Owner.OwnerID || slices.Contains(d.Owner.AdoptFrom, owner))
}

// succeedsExternalDNS reports whether external-dns has made the wanted set for one of the owner's namespaces, or has been made to let go of it.
func (d Desired) succeedsExternalDNS(z *dns.Snapshot) bool {
	if len(d.Namespaces) == 0 || !z.HasExternalDNS() {
		return false
	}
	m, ok := d.Registry.ClaimOn(z, d.Set)
	return ok && d.yields(m) && (m.Guards != "" || slices.Contains(d.Namespaces, m.Namespace))
}

// guard returns the change that makes external-dns let go of the wanted set.
func (d Desired) guard(z *dns.Snapshot) dns.Change {
	m, ok := d.Registry.ClaimOn(z, d.Set)
	if !ok || !slices.Contains(d.Registry.OwnerIDs, m.Owner) {
		return dns.Change{}
	}
	guard := dns.RRSet{Name: m.Name, Type: dns.TXT, ID: m.ID, TTL: m.TTL, Vendor: m.Vendor, Values: []dns.Value{{Text: dns.GuardText(d.Owner.OwnerID, d.Set)}}}
	if _, typed := d.Registry.TypedMarker(z, d.Set); typed {
		return dns.Change{Name: m.Name, Old: []dns.RRSet{m.RRSet}, New: &guard}
	}
	// Without an affix, the typed marker of the apex would lie outside the zone.
	guard.Name = d.Registry.MarkerName(d.Set.Name, d.Set.Type)
	if _, err := dns.ParseName(guard.Name); err != nil || !strings.HasSuffix(guard.Name, "."+z.Zone()) ||
		slices.ContainsFunc(z.At(guard.Name), func(s dns.RRSet) bool { return s.SameKey(guard) || excludes(guard, s, z.Zone()) }) {
		return dns.Change{}
	}
	return dns.Change{Name: guard.Name, New: &guard}
}

// retire returns the change that removes an old, untyped marker of the wanted
// set. It stays while other sets rest on it, unless no guard stands
// before it: the others are then left unowned, and keep their answers.
func (d Desired) retire(z *dns.Snapshot) dns.Change {
	m, ok := z.ExternalDNSMarker(d.Registry.MarkerName(d.Set.Name, ""), d.Set.ID)
	if !ok || d.Set.Type == dns.AAAA || !slices.Contains(externaldns.Types(), d.Set.Type) || !slices.Contains(d.Registry.OwnerIDs, m.Owner) {
		return dns.Change{}
	}
	if _, guarded := d.Registry.TypedMarker(z, d.Set); guarded && slices.ContainsFunc(z.At(d.Set.Name), func(s dns.RRSet) bool {
		claim, _ := d.Registry.ClaimOn(z, s)
		return s.Type != dns.TXT && s.Marker == "" && claim.Name == m.Name && claim.ID == m.ID
	}) {
		return dns.Change{}
	}
	return m.Removal()
}

// unguard returns the changes that remove our guards at the desired name, of
// the sets that are gone or about to go. They come first, since only a set's marker leads to its guard.
func (d Desired) unguard(z *dns.Snapshot, going dns.Change) (changes []dns.Change) {
	if !z.HasExternalDNS() {
		return nil
	}
	for _, t := range externaldns.Types() {
		needed := slices.ContainsFunc(z.At(d.Set.Name), func(s dns.RRSet) bool {
			guarded := (s.Type == t || s.Type == dns.ALIAS && t.IsAddress()) && s.ID == d.Set.ID && len(s.Values) > 0
			// A set without a marker may be in the middle of a takeover, unless it is the rest of one that goes.
			return guarded && !going.Replaces(s) && (s.Marker != "" || !slices.ContainsFunc(going.Old, s.SameKey))
		})
		for _, name := range z.GuardNames(d.Set.Name, t) {
			if m, ok := z.ExternalDNSMarker(name, d.Set.ID); ok && m.Guards != "" && d.yields(m) && !needed {
				changes = append(changes, m.Removal())
			}
		}
	}
	return changes
}

// checkExternalDNS returns a Conflict if an external-dns that the owner may not
// take from has a claim on the wanted set, and reports whether one has that it may.
//
// Markers may carry any prefix or suffix. So where a set would be taken over
// and the registry does not explain it, a marker that contains the name counts
// too, unless it fits another name of the zone better.
func (d Desired) checkExternalDNS(z *dns.Snapshot, takeover bool) (yielded bool, err error) {
	name, t := d.Set.Name, d.Set.Type
	if !z.HasExternalDNS() || !slices.Contains(externaldns.Types(), t) {
		return false, nil
	}
	if m, ok := z.ExternalDNSMarker(name, d.Set.ID); ok && t == dns.TXT {
		return false, fault.Conflict.Errorf("%s TXT holds a marker of external-dns (owner %.100q): take over the records that it marks first, or use another name",
			name, m.Owner)
	}
	refuse := func(owner, at string) error {
		return fault.Conflict.Errorf("%s %s belongs to external-dns (owner %.100q, marker at %s): "+
			"remove it from that instance's sources, or take it over with the provider config's adoptFrom.txtOwnerIDs, txtPrefix and txtSuffix", name, t, owner, at)
	}
	known, explained := d.Registry.ClaimOn(z, d.Set)
	if explained && !d.yields(known) {
		return false, refuse(known.Owner, known.Name)
	}
	var candidates []string
	if !explained || d.Registry.Prefix+d.Registry.Suffix != "" {
		candidates = append(candidates, externaldns.Registry{}.MarkerName(name, t))
		if t != dns.AAAA {
			candidates = append(candidates, name)
		}
	}
	if takeover && !explained {
		candidates = append(candidates, externaldns.AffixedMarkers(z, name, t)...)
	}
	for _, at := range candidates {
		if m, ok := z.ExternalDNSMarker(at, d.Set.ID); ok && m.Guards == "" {
			return false, refuse(m.Owner, at)
		}
	}
	return explained, nil
}
