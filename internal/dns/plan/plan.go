// Package plan compares what is desired at a name with a zone, and returns a
// verdict for each owner. It knows no Kubernetes, and does no I/O.
package plan

import (
	"cmp"
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/ownership"
)

// MaxSteps is more than a takeover or a withdrawal has, unless somebody undoes them.
const MaxSteps = 4

// A Name is all that bears on one name of a zone.
type Name struct {
	// Desired is what is to be planned.
	Desired []Desired
	// Successors wait at the name, and may be handed a set that is withdrawn.
	Successors []Desired
	// Live has every owner at the name, whatever it desires and in whichever zone.
	Live []Live
	// Unknown, if set, is why there may be more of them. Nothing is then taken for an orphan, or withdrawn.
	Unknown error
}

// Add adds what another source has at the name.
func (n *Name) Add(o Name) {
	n.Desired, n.Successors, n.Live = joined(n.Desired, o.Desired), joined(n.Successors, o.Successors), joined(n.Live, o.Live)
	n.Unknown = cmp.Or(n.Unknown, o.Unknown)
}

// joined copies nothing where only one source is at a name.
func joined[T any](a, b []T) []T {
	if len(a) == 0 {
		return slices.Clip(b)
	}
	return append(a, b...)
}

// A Verdict is how one owner stands in a zone.
type Verdict struct {
	// Changes give it what it wants, in order. A later one needs planning again once an earlier one is made.
	Changes []dns.Change
	// Behind is whether an older owner's changes go first, after which these need planning again.
	Behind bool
	// Refusal is why it cannot have what it wants.
	Refusal error

	// Set is the one that it holds or observes.
	Set dns.RRSet
	// Exists is whether there is something to update, and Adopting whether that is not its own until then.
	Exists, Adopting bool
	// Heir is the successor whose set the changes put in place of a withdrawn one, if any.
	Heir ownership.Ref
	// Unanswered is why no query reaches the set, if none does. It holds back no change.
	Unanswered error
}

// Main returns the change by which to tell a person of some: the first that is not to a marker of external-dns, if there is one.
func (v Verdict) Main() dns.Change {
	return v.Changes[max(0, slices.IndexFunc(v.Changes, func(c dns.Change) bool { return !c.TouchesExternalDNS() }))]
}

// Plan returns a verdict for each of the Desired, in their order. The changes
// to make now are those of the one verdict that has some, and is not Behind.
func (n Name) Plan(z *dns.Snapshot) []Verdict {
	live := newOwners(n.Live, n.Unknown)
	verdicts := make([]Verdict, len(n.Desired))
	first := -1
	for i, d := range n.Desired {
		verdicts[i] = live.around(d).judge(z, n.Successors, live)
		verdicts[i].Behind = len(verdicts[i].Changes) > 0
		if verdicts[i].Behind && (first < 0 || live.compare(d, n.Desired[first]) < 0) {
			first = i
		}
	}
	if first >= 0 {
		verdicts[first].Behind = false
	}
	return verdicts
}

// PlanFor returns the verdict of one Desired, as if no other were to be planned.
func (n Name) PlanFor(d Desired, z *dns.Snapshot) Verdict {
	live := newOwners(n.Live, n.Unknown)
	return live.around(d).judge(z, n.Successors, live)
}

func (d Desired) judge(z *dns.Snapshot, successors []Desired, live owners) (v Verdict) {
	v.Set, v.Exists = d.Held(z)
	switch d.Intent {
	case Publish:
		d.publish(z, &v)
	case Observe:
		v = d.observe(z)
	case Maintain:
		d.maintain(z, &v)
	case Withdraw:
		d.withdraw(z, &v, successors, live)
	}
	spareOwnNS(z, &v)
	if d.Review != nil {
		v.Refusal = cmp.Or(d.Review(v), v.Refusal)
	}
	if v.Refusal != nil {
		v.Changes = nil
	}
	_, listed := z.Find(d.Set.Name, d.Set.Type, d.Set.ID)
	listed = listed || d.AsAddressSets && slices.ContainsFunc(z.At(d.Set.Name), dns.RRSet.IsAddressAlias)
	v.Adopting = d.Intent == Publish && slices.ContainsFunc(v.Changes, func(c dns.Change) bool {
		// Until external-dns has let go, it is not safe to remove its source.
		return c.Name != d.Set.Name || !v.Exists && !c.MovesMarker() && slices.ContainsFunc(c.Old, func(old dns.RRSet) bool { return len(old.Values) > 0 })
	})
	v.Exists = v.Exists || v.Adopting && listed
	return v
}

func (d Desired) publish(z *dns.Snapshot, v *Verdict) {
	write, why := d.unanswered(z)
	v.Unanswered, v.Refusal = why, why
	if write {
		v.Changes, v.Refusal = d.Steps(z)
	}
	if write && v.Refusal != nil {
		if change, ok := d.displaceBraked(z); ok {
			v.Changes, v.Refusal = []dns.Change{change}, nil
		}
	}
	if v.Refusal == nil {
		v.Unanswered = cmp.Or(v.Unanswered, d.lastingDisagreement(z))
	}
}

// displaceBraked takes the place of sets that are only there because their deletion is held, so that the brake keeps nobody a name.
func (d Desired) displaceBraked(z *dns.Snapshot) (dns.Change, bool) {
	inTheWay := slices.DeleteFunc(slices.Clone(z.At(d.Set.Name)), func(s dns.RRSet) bool {
		holder, err := d.Owner.HeldBy(s.Marker) // It may have been taken back a moment ago.
		return !d.blockedBy(z, s) || !slices.Contains(d.Braked, brake.SetOf(s)) || !d.Owner.SameInstallation(s.Marker) || err != nil || holder != ownership.Ref{}
	})
	d.KeepComment, d.KeepTags = false, false
	return d.Inherit(z, inTheWay)
}

func (d Desired) observe(z *dns.Snapshot) (v Verdict) {
	if held, _ := d.Held(z); held.Part != nil && held.SameKey(d.Set) {
		return Verdict{Set: held, Exists: true}
	}
	for _, s := range z.At(d.Set.Name) {
		if !s.SameKey(d.Set) || d.Holds(s) {
			continue
		}
		if err := d.Owner.CanObserve(ownership.Existing{Label: s.String(), Marker: s.Marker}); err != nil {
			return Verdict{Refusal: err}
		}
	}
	v.Set, v.Exists = z.Find(d.Set.Name, d.Set.Type, d.Set.ID)
	if d.Set.Type == dns.ALIAS && !v.Exists {
		v = d.observeAddressSets(z)
	}
	_, v.Unanswered = d.unanswered(z)
	return v
}

func (d Desired) maintain(z *dns.Snapshot, v *Verdict) {
	change, err := d.Plan(z)
	_, delegated := z.Find(d.Child, dns.NS, "")
	switch {
	case !v.Exists, err != nil && delegated: // The copy no longer answers.
	case change.Empty():
		v.Refusal = err
	default:
		v.Changes = []dns.Change{change}
	}
}

// withdraw replaces the owner's sets by that of the oldest successor that waits
// for them, in one write, since resolvers would cache even a moment without an answer.
func (d Desired) withdraw(z *dns.Snapshot, v *Verdict, successors []Desired, live owners) {
	removal := d.Removal(z)
	v.Changes = d.unguard(z, removal)
	if removal.Empty() {
		return
	}
	v.Refusal = live.unknown // A successor may be among those.
	if d.Releases {
		v.Changes = append(v.Changes, unmark(z, removal.Old)...)
		return
	}
	v.Changes = append(v.Changes, removal)
	// An owner that has let go of a name is not live there. A successor that could adopt the set must be handed it all the same.
	_, holder, _ := removal.Old[0].Marker.Parse()
	live.all = append(slices.Clip(live.all), Live{Ref: d.Owner.Ref, Holders: []ownership.Holder{holder}})
	for _, next := range slices.SortedFunc(slices.Values(successors), live.compare) {
		stranger := next.Owner.Ref.Namespace != d.Owner.Ref.Namespace
		if next.Owner.Ref == d.Owner.Ref || stranger && d.KeepInNamespace {
			continue
		}
		next.heir = !stranger
		if stranger {
			next.KeepComment, next.KeepTags = false, false
		}
		if change, ok := live.around(next).Inherit(z, slices.Concat(removal.Old, d.alsoGivenUp(z, next))); ok {
			v.Changes, v.Heir = []dns.Change{change}, next.Owner.Ref
			return
		}
	}
	if !d.followsHeldDS() {
		v.Refusal = cmp.Or(v.Refusal, keepsDelegation(z, removal))
	}
}
