package dns

import (
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/ownership"
)

// Where a vendor stores nothing beside a record, a set's marker is the value
// of a companion TXT record. These names are a stored format.
const (
	companionPrefix = "_frontage-"
	wildcardSuffix  = "-wildcard"
	companionTTL    = 3600
)

// Companion returns the TXT set that holds the marker of s. It lies under the
// set's name, so that it stays in the zone at the apex, never meets a CNAME
// and never lengthens a label.
func Companion(s Set) Set {
	name := companionPrefix + strings.ToLower(string(s.Type))
	if parent, ok := strings.CutPrefix(s.Name, "*."); ok {
		name += wildcardSuffix + "." + parent
	} else {
		name += "." + s.Name
	}
	return markerSet(name, s.Marker)
}

// ZoneCompanion returns the TXT set that holds a zone's own marker.
func ZoneCompanion(zone string, m ownership.Marker) Set {
	return markerSet(companionPrefix+"zone."+zone, m)
}

func markerSet(name string, m ownership.Marker) Set {
	return Set{Name: name, Type: TXT, TTL: companionTTL, Values: []Value{{Text: QuoteTXT(string(m))}}}
}

// MarkerIn returns the marker that a companion holds. Anything but one marker
// alone comes out as a marker that does not parse, and so is left alone.
func MarkerIn(companion Set) ownership.Marker {
	if len(companion.Values) == 1 {
		if text := TXT.Identity(companion.Values[0].Text); text != "" {
			return ownership.Marker(text)
		}
	}
	return ownership.Marker(strings.Join(companion.Texts(), " "))
}

// Reserved reports whether a name is kept for companions.
func Reserved(name string) bool { return strings.HasPrefix(name, companionPrefix) }

// FoldCompanions moves each companion into the set that it marks. A companion
// without a set becomes a set without values.
func FoldCompanions(sets []Set) []Set {
	type key struct {
		name string
		t    Type
	}
	markers := map[key]ownership.Marker{}
	sets = slices.DeleteFunc(sets, func(s Set) bool {
		if s.Type != TXT || !Reserved(s.Name) {
			return false
		}
		label, name, _ := strings.Cut(strings.TrimPrefix(s.Name, companionPrefix), ".")
		label, wildcard := strings.CutSuffix(label, wildcardSuffix)
		if wildcard {
			name = "*." + name
		}
		t, err := ParseType(label)
		if err != nil {
			return false
		}
		markers[key{name, t}] = MarkerIn(s)
		return true
	})
	for i, s := range sets {
		sets[i].Marker = markers[key{s.Name, s.Type}]
		delete(markers, key{s.Name, s.Type})
	}
	for k, m := range markers {
		sets = append(sets, Set{Name: k.name, Type: k.t, Marker: m})
	}
	return sets
}
