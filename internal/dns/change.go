package dns

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/ownership"
)

// A Change replaces some sets at one name by another, as a whole or not at all.
type Change struct {
	Name string
	// Old is the sets that go, as the snapshot has them.
	Old []RRSet
	// New is the set that comes, or nil.
	New *RRSet
	// Siblings are the other routed sets that must change in the same write.
	Siblings []Sibling
}

// A Sibling is a routed set as the snapshot has it, and with the routing and TTL that its holder asks for.
type Sibling struct{ Old, New RRSet }

// Empty reports whether the change does nothing.
func (c Change) Empty() bool { return len(c.Old) == 0 && c.New == nil }

// MovesMarker reports whether the change does nothing but put a set's companion in another place.
func (c Change) MovesMarker() bool {
	return len(c.Old) == 1 && c.New != nil && c.Old[0].MarkedAside != c.New.MarkedAside && c.Old[0].Equal(*c.New)
}

// Replaces reports whether a set is among those that go.
func (c Change) Replaces(s RRSet) bool {
	return slices.ContainsFunc(c.Old, func(old RRSet) bool { return old.SameKey(s) && old.Marker == s.Marker })
}

// Size is the most records that the change can touch.
func (c Change) Size() int {
	n := 0
	for _, s := range c.Old {
		n += s.size()
	}
	if c.New != nil {
		n += c.New.size()
	}
	for _, s := range c.Siblings {
		n += len(s.Old.Values) + len(s.New.Values)
	}
	return max(n, 1)
}

// size counts a share as a record, which it is in a companion.
func (s RRSet) size() int {
	return len(s.Values) + strings.Count(string(s.Marker), string(ownership.Shared)+":")
}

// String describes the change for a person, and is "" if it is empty.
func (c Change) String() string {
	if c.MovesMarker() {
		return "move the ownership marker of " + c.New.String()
	}
	if c.Unmarks() {
		return "remove the marker from " + c.Old[0].subject()
	}
	var steps []string
	format := "create %s as %.200s (TTL %d)"
	for _, s := range c.Old {
		switch {
		case c.New == nil || !s.SameKey(*c.New):
			steps = append(steps, "delete "+s.subject())
		case len(s.Values) > 0:
			format = "update %s to %.200s (TTL %d)"
		}
	}
	if c.New != nil {
		steps = append(steps, fmt.Sprintf(format, c.New.subject(), strings.Join(c.New.Texts(), ", "), c.New.TTL))
	}
	return strings.Join(steps, "; ")
}

// Diff gives the values before and after the change. Long ones are cut short.
func (c Change) Diff() string {
	text := func(sets ...RRSet) string {
		var texts []string
		for _, s := range sets {
			if len(s.Values) > 0 {
				texts = append(texts, fmt.Sprintf("%s %.300s (TTL %d)", s.Type, strings.Join(s.Texts(), ", "), s.TTL))
			}
		}
		return cmp.Or(strings.Join(texts, " and "), "nothing")
	}
	if c.Unmarks() {
		return fmt.Sprintf("%s keeps %s", c.Name, text(*c.New))
	}
	var after RRSet
	if c.New != nil {
		after = *c.New
	}
	return fmt.Sprintf("%s had %s, and now has %s", c.Name, text(c.Old...), text(after))
}

// subject names a set in a change.
func (s RRSet) subject() string {
	if s.Part != nil {
		return "its values of " + s.String()
	}
	return s.String()
}

// Unmark returns the change that takes a set's marker away, and leaves its values as if they were made by hand.
func (s *Snapshot) Unmark(set RRSet) Change {
	c, next := Change{Name: set.Name, Old: []RRSet{set}}, set
	if isPart(set) {
		next.Part = &Part{}
		parts := slices.DeleteFunc(slices.Clone(s.At(set.Name)), func(o RRSet) bool { return !isPart(o) || o.Part.whole != set.Part.whole })
		// With the last share, the set ceases to be a shared one.
		if !slices.ContainsFunc(parts, func(o RRSet) bool { return o.Marker != "" && o.Marker != set.Marker }) {
			c.Old, next = parts, *set.Part.whole
		}
	}
	if len(next.Values) > 0 {
		c.New = &RRSet{Name: next.Name, Type: next.Type, ID: next.ID, TTL: next.TTL, Vendor: next.Vendor, Part: next.Part, Values: slices.Clone(next.Values)}
	}
	return c
}

// Unmarks reports whether a change is one of Unmark that leaves values.
func (c Change) Unmarks() bool {
	return c.New != nil && c.New.Marker == "" && slices.ContainsFunc(c.Old, func(old RRSet) bool { return old.Marker != "" && old.SameKey(*c.New) })
}
