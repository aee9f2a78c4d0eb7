// Package brake tells a mass deletion from ordinary ones. It does no I/O.
package brake

import (
	"slices"
	"time"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/ownership"
)

// Settings are a config's brake. The zero value is off.
type Settings struct {
	// Config names the config, and OwnerID is its installation.
	Config  ownership.Ref
	OwnerID string

	Minimum, Percent int
	Window           time.Duration
}

// On reports whether anything is ever held.
func (s Settings) On() bool { return s.Window > 0 }

// Exceeded reports whether so many deletions are too many, in a zone that had so many sets.
func (s Settings) Exceeded(deleted, of int) bool {
	return s.On() && deleted > s.Minimum && deleted*100 > s.Percent*of
}

// Holds returns whose deletions are held, given each namespace's within the window.
//
// A namespace that has made most of them is held alone, unless the rest are too
// many by themselves. So no tenant can have another's ordinary deletions held.
func (s Settings) Holds(deleted map[string]int, of int) func(namespace string) bool {
	total, most := 0, 0
	for _, n := range deleted {
		total, most = total+n, max(most, n)
	}
	rest := total - most
	alone := most > rest && !s.Exceeded(rest, of)
	return func(namespace string) bool { return s.Exceeded(total, of) && (!alone || deleted[namespace] == most) }
}

// A Set names one owner's record set.
type Set struct {
	Name   string
	Type   dns.Type
	ID     string
	Marker ownership.Marker
}

// SetOf returns the name of a set.
func SetOf(s dns.RRSet) Set { return Set{Name: s.Name, Type: s.Type, ID: s.ID, Marker: s.Marker} }

// In reports whether a zone has the set.
func (s Set) In(z *dns.Snapshot) bool {
	return slices.ContainsFunc(z.At(s.Name), func(set dns.RRSet) bool { return SetOf(set) == s && len(set.Values) > 0 })
}

// Deleted returns the sets at a name of a zone that changes remove with nothing in their place.
// A part whose values all stay for other owners is none.
func Deleted(z *dns.Snapshot, name string, changes ...dns.Change) (sets []Set) {
	for _, c := range changes {
		for _, old := range c.Old {
			if c.New == nil && old.Name == name && len(old.Values) > 0 && !Covered(z, old) {
				sets = append(sets, SetOf(old))
			}
		}
	}
	return sets
}

// Covered reports whether others have all values of a part too.
func Covered(z *dns.Snapshot, part dns.RRSet) bool {
	if part.Part == nil {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(z.At(part.Name)), func(s dns.RRSet) bool { return !s.SameKey(part) || s.Marker == part.Marker })
	return len(others) > 0 && dns.Union(others...).Covers(part)
}
