package ownership

import (
	"cmp"
	"slices"
	"strings"
)

// A Ref names an object that can own things.
type Ref struct{ Kind, Namespace, Name string }

// Holder returns what stands for the object in a marker.
func (r Ref) Holder() Holder { return HolderOf(r.Kind, r.Namespace, r.Name) }

// Compare orders objects.
func (r Ref) Compare(o Ref) int {
	return cmp.Or(cmp.Compare(r.Namespace, o.Namespace), cmp.Compare(r.Name, o.Name), cmp.Compare(r.Kind, o.Kind))
}

// Label names the object in a message for a namespace, which does not learn the names in others.
func (r Ref) Label(reader string) string {
	if r.Namespace != reader {
		return r.Concealed()
	}
	return "the " + r.Kind + " " + r.Name
}

// Concealed names the object for the other namespaces.
func (r Ref) Concealed() string {
	if strings.HasPrefix(r.Kind, "I") || strings.HasPrefix(r.Kind, "HTTP") {
		return "an " + r.Kind + " in another namespace"
	}
	return "a " + r.Kind + " in another namespace"
}

// A Lookup returns the live object that is a holder, or the zero Ref.
type Lookup func(Holder) (Ref, error)

// Among returns the Lookup of a known set of objects.
func Among(live map[Holder]Ref) Lookup {
	return func(h Holder) (Ref, error) { return live[h], nil }
}

// A Standing is whose a marker is, as one owner sees it.
type Standing int

// The standings.
const (
	// Unmarked means that there is no marker.
	Unmarked Standing = iota
	// Unreadable means that it is damaged, or of a later version.
	Unreadable
	// Foreign means that it is of an installation that nothing may be taken from.
	Foreign
	// Neighbour means that it is of another holder, in this installation or one that things may be taken from.
	Neighbour
	// Inherited means that it is of the owner's namesake in an installation that things may be taken from.
	Inherited
	// Own means that it is the owner's.
	Own
)

// Standing returns whose a marker is.
func (o Owner) Standing(m Marker) Standing {
	ownerID, holder, ok := m.Parse()
	switch {
	case m == "":
		return Unmarked
	case !ok:
		return Unreadable
	case ownerID != o.OwnerID && !slices.Contains(o.AdoptFrom, ownerID):
		return Foreign
	case holder != o.Holder:
		return Neighbour
	case ownerID != o.OwnerID:
		return Inherited
	case m.Source() != o.Source:
		return Neighbour
	default:
		return Own
	}
}

// SameInstallation reports whether a marker is that of any resource of the owner's
// installation, or of one that it may take things from.
func (o Owner) SameInstallation(m Marker) bool { return o.Standing(m) >= Neighbour }

// Claims reports whether a marker is the owner's, or one that it inherits.
func (o Owner) Claims(m Marker) bool { return o.Standing(m) >= Inherited }

// HeldBy returns the live object that a marker of the same installation names, or the zero Ref.
func (o Owner) HeldBy(m Marker) (Ref, error) {
	if o.Live == nil || !o.SameInstallation(m) {
		return Ref{}, nil
	}
	_, holder, _ := m.Parse()
	return o.Live(holder)
}

// Find returns the thing that an owner claims, and its standing, which is
// Unmarked if there is none. Its own come first, and among those the one with the ID that it had last.
func Find[T any](o Owner, all []T, lastID string, identify func(T) (id string, m Marker)) (found T, best Standing) {
	for _, thing := range all {
		id, m := identify(thing)
		if s := o.Standing(m); s >= Inherited && s > best || s == Own && id == lastID {
			found, best = thing, s
		}
	}
	return found, best
}
