package cloudflare

import (
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/ownership"
)

// foldShares gives each shared set the marker that its companion holds. Other companions are just records here.
func foldShares(sets []dns.RRSet) []dns.RRSet {
	var shared []dns.RRSet
	sets = slices.DeleteFunc(sets, func(s dns.RRSet) bool {
		holdsShares := s.Type == dns.TXT && dns.Reserved(s.Name) &&
			slices.ContainsFunc(s.Values, func(v dns.Value) bool { return ownership.Marker(dns.TXT.Identity(v.Text)).ListsShares() })
		if holdsShares || s.Marker == ownership.Shared {
			shared = append(shared, s)
			return true
		}
		return false
	})
	for _, s := range dns.FoldCompanions(shared) {
		if s.Marker == "" && !dns.Reserved(s.Name) {
			s.Marker = ownership.Shared
		}
		sets = append(sets, s)
	}
	return sets
}

// unfoldShares returns a change as that of its records, and those of its companions.
func unfoldShares(c dns.Change) []dns.Change {
	changes := []dns.Change{{Name: c.Name, Old: slices.Clone(c.Old)}}
	if c.New != nil {
		changes[0].New = new(*c.New)
	}
	if next := changes[0].New; next != nil && next.Marker.ListsShares() {
		companion := dns.Companion(*next)
		changes, next.Marker = append(changes, dns.Change{Name: companion.Name, New: &companion}), ownership.Shared
	}
	for i, old := range c.Old {
		if !old.Marker.ListsShares() {
			continue
		}
		companion := dns.Companion(old)
		changes[0].Old[i].Marker = ownership.Shared
		if len(changes) > 1 && changes[1].Name == companion.Name {
			changes[1].Old = []dns.RRSet{companion}
		} else {
			changes = append(changes, dns.Change{Name: companion.Name, Old: []dns.RRSet{companion}})
		}
	}
	return changes
}
