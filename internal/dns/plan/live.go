package plan

import (
	"cmp"
	"slices"
	"time"

	"github.com/frontage-io/frontage/internal/ownership"
)

// A Live is an object that is at a name.
type Live struct {
	Ref     ownership.Ref
	Created time.Time
	// Holders are those whose markers it may have written. The first is the one that it writes.
	Holders []ownership.Holder
	// Spec is the set that it asks for, or the one that it has if it asks for nonsense. It is
	// Identical only if the object has a say in this zone, and then has the marker that it uses there.
	Spec Spec
	// Updates is whether it would itself write that set.
	Updates bool
}

// owners are the live objects at a name, oldest first.
type owners struct {
	all []Live
	// ranks is nil at most names, which have one owner.
	ranks map[ownership.Ref]int
	// unknown is why there may be more.
	unknown error
}

func newOwners(live []Live, unknown error) owners {
	o := owners{all: live, unknown: unknown}
	if len(live) < 2 {
		return o
	}
	o.all, o.ranks = slices.Clone(live), make(map[ownership.Ref]int, len(live))
	slices.SortFunc(o.all, func(a, b Live) int { return cmp.Or(a.Created.Compare(b.Created), a.Ref.Compare(b.Ref)) })
	for i, l := range o.all {
		o.ranks[l.Ref] = i - len(live)
	}
	return o
}

// rank is lower for an older owner. One that is unknown gets zero, and so is the youngest.
func (o owners) rank(ref ownership.Ref) int {
	if o.ranks == nil && len(o.all) > 0 && o.all[0].Ref == ref {
		return -1
	}
	return o.ranks[ref]
}

// compare orders what is desired by the age of its owners.
func (o owners) compare(a, b Desired) int {
	return cmp.Or(o.rank(a.Owner.Ref)-o.rank(b.Owner.Ref), a.Owner.Ref.Compare(b.Owner.Ref), cmp.Compare(a.Intent, b.Intent))
}

func nobody(ownership.Holder) (none ownership.Ref, _ error) { return none, nil }

// around tells a Desired of the other owners.
func (o owners) around(d Desired) Desired {
	me, unknown := d.Owner.Ref, o.unknown
	if unknown == nil && !slices.ContainsFunc(o.all, func(l Live) bool { return l.Ref != me }) {
		d.Owner.Live = nobody
		return d
	}
	holders := map[ownership.Holder]ownership.Ref{}
	for _, l := range o.all {
		if l.Ref == me {
			continue
		}
		for _, h := range l.Holders {
			holders[h] = cmp.Or(holders[h], l.Ref)
		}
		if l.Updates {
			peer := l.Spec.Set
			peer.Marker = ownership.Mark(d.Owner.OwnerID, l.Holders[0])
			d.Peers = append(d.Peers, peer)
		}
		if l.Spec.Sharing == Identical && l.Ref.Namespace == me.Namespace {
			d.CoOwners = append(d.CoOwners, CoOwner{Spec: l.Spec, Label: l.Ref.Label(me.Namespace), Older: o.rank(l.Ref) < o.rank(me)})
		}
	}
	d.Owner.Live = func(h ownership.Holder) (ownership.Ref, error) {
		if ref, live := holders[h]; live {
			return ref, nil
		}
		return ownership.Ref{}, unknown
	}
	return d
}
