package azure

import (
	"strings"

	"github.com/frontage-io/frontage/internal/ownership"
)

// markerKey names the marker in a set's metadata and a zone's tags. This is a
// stored format.
const markerKey = "frontage"

// tags are a zone's tags or a set's metadata. Azure ignores the case of keys.
type tags map[string]*string

func (t tags) marker() ownership.Marker {
	for key, text := range t {
		if strings.EqualFold(key, markerKey) {
			return ownership.Marker(value(text))
		}
	}
	return ""
}

// with returns a copy that has the given marker, or none if that is empty.
func (t tags) with(m ownership.Marker) tags {
	next := tags{}
	for key, text := range t {
		if !strings.EqualFold(key, markerKey) {
			next[key] = text
		}
	}
	if m != "" {
		next[markerKey] = new(string(m))
	}
	return next
}
