package plan

import (
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/ownership"
)

// unmark returns the changes that leave sets to whoever comes next.
func unmark(z *dns.Snapshot, sets []dns.RRSet) (changes []dns.Change) {
	for _, s := range sets {
		changes = append(changes, z.Unmark(s))
	}
	return changes
}

// spareOwnNS has an owner let go of the zone's own NS set, where its changes would leave that without a value.
func spareOwnNS(z *dns.Snapshot, v *Verdict) {
	serves := func(s dns.RRSet) bool { return s.Name == z.Zone() && s.Type == dns.NS && len(s.Values) > 0 }
	for _, c := range v.Changes {
		i := slices.IndexFunc(c.Old, serves)
		if i < 0 || c.New != nil && serves(*c.New) {
			continue
		}
		if !slices.ContainsFunc(z.At(c.Name), func(s dns.RRSet) bool { return serves(s) && s.Marker != c.Old[i].Marker }) {
			v.Changes, v.Heir = []dns.Change{z.Unmark(c.Old[i])}, ownership.Ref{}
			return
		}
	}
}
