package ownership

import (
	"fmt"

	"github.com/frontage-io/frontage/apis/common"
	"github.com/frontage-io/frontage/internal/fault"
)

// Adopt says when a resource takes over what it did not create.
type Adopt string

// Adoption policies. Anything else means never.
const (
	IfIdentical Adopt = "IfIdentical"
	Always      Adopt = "Always"
)

// An Owner is an object that wants a thing.
type Owner struct {
	Ref     Ref
	OwnerID string
	// Source is set for an object of a config's sources.
	Source string
	// Holder is the Ref's, unless the object shares its thing.
	Holder Holder
	Adopt  Adopt
	// Denied, if set, is why the access rules let it adopt nothing.
	Denied error
	// Spent is whether it has held a thing since it asked to adopt.
	Spent bool

	// AdoptFrom lists the other owners whose things may be taken.
	AdoptFrom []string
	// ShareWith lists those whose values may be in one set with the owner's.
	ShareWith []string

	// Live finds the objects that may hold the same thing. A marker whose holder it does not find is an orphan.
	Live Lookup
}

// Marker returns the marker that the owner writes.
func (o Owner) Marker() Marker {
	if o.Source != "" {
		return Mark(o.OwnerID+"/"+o.Source, o.Holder)
	}
	return Mark(o.OwnerID, o.Holder)
}

// Adopts reports whether the owner asks for things that it did not create.
func (o Owner) Adopts() bool { return o.Adopt == Always || o.Adopt == IfIdentical }

// An Existing is something that exists at a vendor.
type Existing struct {
	// Label names it in messages.
	Label  string
	Marker Marker

	// Identical is whether it is as the owner wants it already.
	Identical bool

	// Empty is whether the marker is all that is left of it.
	Empty bool
}

// CanAcquire returns nil if the owner holds the thing or may take it over, and
// otherwise a Conflict, or the refusal of the access rules.
func (o Owner) CanAcquire(e Existing) error {
	state := "has no ownership marker"
	switch o.Standing(e.Marker) {
	case Own, Inherited:
		return nil
	case Unreadable:
		return fault.Conflict.Errorf("%s has an ownership marker that this version cannot read (%.100q): upgrade the provider, or remove the marker",
			e.Label, e.Marker)
	case Foreign:
		owner, _, _ := e.Marker.Parse()
		return fault.Conflict.Errorf("%s belongs to the installation %q: remove it there, or list that owner in the provider config's adoptFrom.ownerIDs",
			e.Label, owner)
	case Neighbour:
		holder, err := o.HeldBy(e.Marker)
		switch {
		case err != nil:
			return err
		case holder != Ref{}:
			return fault.Conflict.Errorf("%s is held by %s: delete one of the two, or use another name", e.Label, holder.Label(o.Ref.Namespace))
		case o.Source != "" && e.Marker.Source() != "":
			return fault.Conflict.Errorf("%s is published through another provider config: select the object in the spec.sources of only one", e.Label)
		case e.Empty:
			return nil
		}
		state = "was left behind by a resource that is gone"
	}
	switch {
	case !o.Adopts() && o.Source != "":
		return fault.Conflict.Errorf("%s exists and %s: remove it at the vendor, or take it over with a Record and then delete that", e.Label, state)
	case !o.Adopts():
		return fault.Conflict.Errorf("%s exists and %s: remove it at the vendor, or take it over by setting adopt to IfIdentical or Always", e.Label, state)
	case o.Denied != nil:
		return fmt.Errorf("%s is not this resource's own: %w", e.Label, o.Denied)
	case o.Spent:
		return fault.Conflict.Errorf("%s %s, and a resource adopts only once: remove it at the vendor, or take it over by removing the annotation %s",
			e.Label, state, common.AnnotationAdopted)
	case o.Adopt == IfIdentical && !e.Identical:
		return fault.Conflict.Errorf("%s %s, and differs from the spec: make the spec match it, or set adopt to Always", e.Label, state)
	default:
		return nil
	}
}

// CanObserve returns nil if the owner may be shown a thing that it does not
// manage: one that its namespace holds, or any if it may adopt.
func (o Owner) CanObserve(e Existing) error {
	if o.Denied == nil || o.Standing(e.Marker) == Own {
		return nil
	}
	holder, err := o.HeldBy(e.Marker)
	if ownerID, _, _ := e.Marker.Parse(); err != nil || ownerID == o.OwnerID && holder.Namespace == o.Ref.Namespace {
		return err
	}
	return fmt.Errorf("%s is not this namespace's own: %w", e.Label, o.Denied)
}
