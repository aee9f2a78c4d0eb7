package backend

import (
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/ownership"
)

// claims reports whether an owner of a set asks for a value. In a shared set, any other was made by hand.
func claims(s dns.RRSet, v dns.Value) bool {
	shares, shared := s.Marker.Shares()
	if !shared {
		return s.Marker != ""
	}
	digest := ownership.DigestsOf(s.Type.Identity(v.Text))
	return slices.ContainsFunc(shares, func(share ownership.Share) bool { return share.Wants(digest) })
}

// StaysDisabled reports whether a write of a set must leave one of its values disabled, since that is nobody's to enable.
func StaysDisabled(s dns.RRSet, v dns.Value) bool { return v.Disabled && !claims(s, v) }

// enables reports whether the owners of a set ask for one of some values that is disabled.
func enables(s dns.RRSet, values []dns.Value) bool {
	return slices.ContainsFunc(values, func(v dns.Value) bool { return v.Disabled && claims(s, v) })
}

// NoteDisabled makes the sets with a disabled value Inconsistent, so that one of ours is written again and one of
// others is never identical to a spec. It spares a shared set for what was made by hand. The sets have their markers.
func NoteDisabled(sets []dns.RRSet) []dns.RRSet {
	for i, s := range sets {
		foreign := s.Marker == "" && slices.ContainsFunc(s.Values, func(v dns.Value) bool { return v.Disabled })
		sets[i].Inconsistent = s.Inconsistent || foreign || enables(s, s.Values)
	}
	return sets
}
