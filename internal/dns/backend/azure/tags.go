package azure

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/frontage-io/frontage/internal/ownership"
)

// markerKey names the marker in a set's metadata and a zone's tags. One that is
// longer than maxTag goes on under frontage2, frontage3 and so on. This is a stored format.
const markerKey, maxTag = "frontage", 256

var markerKeys = regexp.MustCompile(`(?i)^` + markerKey + `([2-9]|[1-9]\d)?$`)

// tags are a zone's tags or a set's metadata. Azure ignores the case of keys.
type tags map[string]*string

func (t tags) marker() ownership.Marker {
	lower := make(map[string]string, len(t))
	for key, text := range t {
		lower[strings.ToLower(key)] = value(text)
	}
	text := lower[markerKey]
	for piece := 1; len(text) == piece*maxTag; piece++ {
		text += lower[keyOf(piece)]
	}
	return ownership.Marker(text)
}

func keyOf(piece int) string {
	if piece == 0 {
		return markerKey
	}
	return markerKey + strconv.Itoa(piece+1)
}

// with returns a copy that has the given marker, or none if that is empty.
func (t tags) with(m ownership.Marker) tags {
	next := tags{}
	for key, text := range t {
		if !markerKeys.MatchString(key) {
			next[key] = text
		}
	}
	for i := 0; i*maxTag < len(m); i++ {
		next[keyOf(i)] = new(string(m[i*maxTag : min(len(m), (i+1)*maxTag)]))
	}
	return next
}
