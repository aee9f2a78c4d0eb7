package ownership

import (
	"slices"
	"strings"
)

// InComment returns a comment that carries the marker, if there is one.
func (m Marker) InComment(comment string) string {
	if m == "" {
		return comment
	}
	return strings.TrimSpace(comment + " [" + string(m) + "]")
}

// SplitComment undoes InComment. It finds the marker wherever it stands, since
// people edit comments by hand.
func SplitComment(text string) (comment string, m Marker) {
	before, rest, ok := strings.Cut(text, "["+Prefix)
	if !ok {
		return strings.TrimSpace(text), ""
	}
	marker, after, _ := strings.Cut(rest, "]")
	parts := slices.DeleteFunc([]string{strings.TrimSpace(before), strings.TrimSpace(after)}, func(s string) bool { return s == "" })
	return strings.Join(parts, " "), Marker(Prefix + marker)
}

// NameSeparator starts the marker in a name. No Kubernetes name contains it.
const NameSeparator = "_frontage-"

// InName returns a name that ends in the marker, for things that have no other
// place for one. It adds only characters that every vendor takes in a name.
func (m Marker) InName(name string) string {
	return name + NameSeparator + strings.ReplaceAll(strings.TrimPrefix(string(m), Prefix), ":", "-")
}

// MarkerIn returns the marker in a name, or "".
func MarkerIn(name string) Marker {
	_, m := SplitName(name)
	return m
}

// SplitName undoes InName for a name that does not itself contain NameSeparator.
func SplitName(text string) (name string, m Marker) {
	name, rest, ok := strings.Cut(text, NameSeparator)
	if !ok {
		return text, ""
	}
	rest = strings.Replace(rest, "-", ":", 1)
	if i := strings.LastIndex(rest, "-"); i >= 0 {
		rest = rest[:i] + ":" + rest[i+1:]
	}
	return name, Marker(Prefix + rest)
}
