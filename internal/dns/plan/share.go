package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// Sharing is how an owner shares its set with others.
type Sharing int

// The ways of sharing.
const (
	// Exclusive owns the whole set alone.
	Exclusive Sharing = iota
	// ByValue owns only its values, beside any others that work with them.
	ByValue
	// Identical owns them together with those of its namespace that want just the same.
	// They have one marker between them, so the live objects tell who they are.
	Identical
)

const shareHint = "to share the set, give each of its owners ownership: Values"

// A CoOwner is another owner of values in a set.
type CoOwner struct {
	Spec
	Label string
	// Older is whether it is older, and so wins where neither has the set as it wants it.
	Older bool
}

// admits returns a Conflict unless a co-owner lets the owner go from one set to another.
func (o CoOwner) admits(current, next dns.RRSet) error {
	if o.Sharing == Identical {
		if o.Set.Marker == current.Marker && !current.Equal(next) && !o.metBy(next) && (o.Older || o.metBy(current)) {
			return fault.Conflict.Errorf("%s is shared with %s, which asks for something else: make the two identical, or use another name", current, o.Label)
		}
		return nil
	}
	for _, v := range o.Set.Values {
		if next.Has(v) {
			continue
		}
		theirs := dns.RRSet{Type: next.Type, Values: []dns.Value{v}}
		if err := dns.CheckTogether(dns.Union(next, theirs)); err != nil {
			return fault.Conflict.Errorf("spec.forProvider.values: %s has the value %.200s of %s, and with that %s", next, v.Text, o.Label, err.Error())
		}
	}
	return nil
}

// keeps reports whether a set that has the owner's marker must stay for a co-owner.
func (o CoOwner) keeps(d Desired, s dns.RRSet) bool {
	sibling := s.ID != "" && o.Set.SameKey(s) && !d.Set.SameKey(s)
	return o.Set.Marker == s.Marker && (sibling || o.metBy(s) || o.metBy(d.onto(s)))
}

// coOwnerOf returns who has a part.
func (d Desired) coOwnerOf(s dns.RRSet) CoOwner {
	o := CoOwner{Spec: Spec{Set: s, Sharing: ByValue}}
	ownerID, _, _ := s.Marker.Parse()
	switch holder, err := d.Owner.HeldBy(s.Marker); {
	case s.Marker == "":
		o.Label = "somebody who made it by hand"
	case ownerID != d.Owner.OwnerID:
		o.Label = fmt.Sprintf("the installation %q", ownerID)
	case holder != ownership.Ref{}:
		o.Label = holder.Label(d.Owner.Ref.Namespace)
	case err != nil:
		o.Label = "another resource"
	default:
		o.Label = "a resource that is gone (see frontage orphans)"
	}
	return o
}

// inherits reports whether a set is that of the owner's namesake in an installation that it succeeds, and does not work beside.
func (d Desired) inherits(s dns.RRSet) bool {
	ownerID, _, _ := s.Marker.Parse()
	return d.Owner.Standing(s.Marker) == ownership.Inherited && !slices.Contains(d.Owner.ShareWith, ownerID)
}

// share returns the owner's part of a set, and those among the sets of its type that the part replaces.
func (d Desired) share(z *dns.Snapshot, same []dns.RRSet) (old []dns.RRSet, next dns.RRSet, err error) {
	joined := slices.ContainsFunc(same, func(s dns.RRSet) bool {
		return s.Marker == d.Set.Marker || d.Also != nil && d.Also(s.Marker) || d.heir && d.Holds(s) || d.inherits(s)
	})
	yielded := false
	if !joined {
		if yielded, err = d.checkExternalDNS(z, len(same) > 0); err != nil {
			return nil, next, err
		}
	}
	var others []dns.RRSet
	for _, s := range same {
		if d.Holds(s) && !d.needed(z, s) || d.inherits(s) || d.absorbs(s, yielded) {
			old = append(old, s)
		} else {
			others = append(others, s)
		}
	}
	next = d.part(old, others)
	// What is there already stays, whatever has come to stand beside it.
	adds := len(old) == 0 || !dns.Union(old...).Covers(next)
	for _, s := range others {
		err = cmp.Or(err, d.mayJoin(z, s, others, joined, adds))
	}
	if err == nil && adds {
		err = cmp.Or(d.checkCoOwners(others, !joined), d.fits(z, old, others, next))
	}
	return old, next, err
}

// absorbs reports whether the owner takes over a set whose owner is gone or has yielded, which it may if that changes no answer.
func (d Desired) absorbs(s dns.RRSet, yielded bool) bool {
	succeeds := yielded && len(d.Namespaces) > 0 && d.Owner.Adopts()
	if s.ReadOnly || !succeeds && (s.IsAlias() || s.Vendor.Proxied != d.Set.Vendor.Proxied || !d.Set.Covers(s)) {
		return false
	}
	if s.Marker == "" {
		return yielded && d.Owner.Denied == nil
	}
	ownerID, _, _ := s.Marker.Parse()
	return !slices.Contains(d.Owner.ShareWith, ownerID) && d.Owner.CanAcquire(ownership.Existing{Marker: s.Marker, Identical: true}) == nil
}

// part returns the owner's part, with the settings that the set then has as a whole.
func (d Desired) part(old, others []dns.RRSet) dns.RRSet {
	next := d.Set
	next.Part = &dns.Part{Terms: ownership.Terms{TTL: next.TTL, Proxied: next.Vendor.Proxied, With: ownership.DigestsOf(d.Owner.ShareWith...)}}
	all := slices.Concat(old, others)
	if i := slices.IndexFunc(all, func(s dns.RRSet) bool { return s.Part != nil || d.Holds(s) }); i >= 0 {
		next.Vendor.Comment, next.Vendor.Tags = all[i].Vendor.Comment, all[i].Vendor.Tags
		if slices.ContainsFunc(others, d.differsInProxying) {
			next.Vendor.Proxied = all[i].Vendor.Proxied // It changes once all agree.
		}
	}
	next.TTL = dns.SharedTTL(append(slices.Clip(others), next), next.Vendor.Proxied)
	return next
}

func (d Desired) differsInProxying(s dns.RRSet) bool {
	if s.Part == nil {
		return len(s.Values) > 0 && s.Vendor.Proxied != d.Set.Vendor.Proxied
	}
	return s.Marker != "" && s.Part.Proxied != d.Set.Vendor.Proxied
}

// mayJoin checks the right to have values beside one of the other sets of their type.
func (d Desired) mayJoin(z *dns.Snapshot, s dns.RRSet, others []dns.RRSet, joined, adds bool) error {
	ownerID, _, _ := s.Marker.Parse()
	listed := slices.Contains(d.Owner.ShareWith, ownerID)
	// A set that is written as a whole loses what Frontage cannot say, such as its routing rules.
	e := ownership.Existing{Label: s.String(), Marker: s.Marker, Identical: !s.Inconsistent || z.PerRecord(), Empty: len(s.Values) == 0}
	switch {
	case s.IsAlias(), s.Vendor.Routing != dns.Routing{} && !joined:
		return fault.Conflict.Errorf("%s is an alias or has routing rules, and so takes no values of others: remove it, or use another name", s)
	case s.Marker == "" && joined, s.Part != nil && !listed && d.Owner.SameInstallation(s.Marker), s.Part != nil && ownerID == d.Owner.OwnerID:
		return nil
	case s.Marker == "" && d.JoinsUnasked && e.Identical:
		return nil
	case s.Marker == "" && !d.Owner.Adopts() && d.Owner.Source == "":
		return fault.Conflict.Errorf("%s has values that were made by hand: to add yours beside them, set adopt to IfIdentical; they stay as they are", s)
	case s.Marker == "":
		return d.Owner.CanAcquire(e)
	case s.Part == nil:
		return withShareHint(d.Owner.CanAcquire(e))
	case !listed && !joined:
		return fault.Conflict.Errorf("%s has values of the installation %q: to share the set, name each installation in the other's spec.shareWith", s, ownerID)
	case adds && !slices.ContainsFunc(others, func(o dns.RRSet) bool { return d.welcomedBy(o, ownerID) }):
		return fault.Conflict.Errorf("%s has values of the installation %q, which does not share with this one: add %q to the spec.shareWith of its provider config",
			s, ownerID, d.Owner.OwnerID)
	}
	return nil
}

func (d Desired) welcomedBy(s dns.RRSet, ownerID string) bool {
	theirs, _, _ := s.Marker.Parse()
	return theirs == ownerID && s.Part != nil && s.Part.With.Has(ownership.DigestsOf(d.Owner.OwnerID))
}

func withShareHint(err error) error {
	if fault.ClassOf(err) != fault.Conflict {
		return err
	}
	return fmt.Errorf("%w; %s", err, shareHint)
}

// checkCoOwners returns why the owner's values do not work with those of others.
func (d Desired) checkCoOwners(others []dns.RRSet, proxying bool) error {
	for _, s := range others {
		o := d.coOwnerOf(s)
		if err := o.admits(s, d.Set); err != nil {
			return err
		}
		if proxying && d.differsInProxying(s) {
			return fault.Conflict.Errorf("spec.forProvider.cloudflare.proxied: %s has values of %s with proxied: %t, and a set is proxied as a whole: "+
				"give all its owners the same setting", s, o.Label, !d.Set.Vendor.Proxied)
		}
	}
	return nil
}

// lastingDisagreement is checkCoOwners for a part that is written even so.
func (d Desired) lastingDisagreement(z *dns.Snapshot) error {
	if d.Sharing != ByValue {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(z.At(d.Set.Name)), func(s dns.RRSet) bool { return !s.SameKey(d.Set) || d.Holds(s) || d.inherits(s) })
	return d.checkCoOwners(others, true)
}

// fits checks the limits of a set with the owner's part in it.
func (d Desired) fits(z *dns.Snapshot, old, others []dns.RRSet, next dns.RRSet) error {
	marker := z.Whole(dns.Change{Name: next.Name, Old: old, New: &next}).New.Marker
	switch shares, _ := marker.Shares(); {
	case len(shares) > ownership.MaxShares:
		return fault.Conflict.Errorf("%s has %d owners, which is the most that a set can have: put the values of several in one resource", next, ownership.MaxShares)
	case len(marker) > ownership.MaxSharesBytes:
		return fault.Conflict.Errorf("spec.forProvider.values: the marker of %s would take %d bytes for all owners and their values, and has room for %d: "+
			"remove some",
			next, len(marker), ownership.MaxSharesBytes)
	case d.Fits == nil:
		return nil
	}
	if err := d.Fits(dns.Union(append(slices.Clip(others), next)...)); err != nil {
		return fault.Conflict.Errorf("with those of the set's other owners, spec.forProvider.%s", err.Error())
	}
	return nil
}
