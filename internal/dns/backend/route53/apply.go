package route53

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
)

// maxLookups is how many sets are read one by one, before a listing is cheaper.
const maxLookups = 4

// Apply deletes exactly what was listed and creates what is wanted. Unlike an
// UPSERT, each of these fails the batch if somebody else has written in the
// meantime. AWS does not promise to take both for one unchanged set, so a set
// or companion that stays as it is gets read just before the write instead.
func (b *Backend) Apply(ctx context.Context, z backend.Zone, changes []dns.Change) ([]dns.RRSet, error) {
	var e edits
	var stored []dns.RRSet
	for _, c := range changes {
		if next := e.replace(z, c.Old, c.New); next != nil {
			stored = append(stored, *next)
		}
		for _, s := range c.Siblings {
			e.replace(z, []dns.RRSet{s.Old}, &s.New)
		}
	}
	if err := b.confirm(ctx, z, e.kept); err != nil {
		return nil, err
	}
	if err := b.send(ctx, z, e.batch()); err != nil {
		return nil, err
	}
	return stored, nil
}

func sameContent(a, b dns.RRSet) bool { return a.SameAnswers(b) && a.TTL == b.TTL }

// edits sort sets by what becomes of them. Companions are sets of their own.
type edits struct{ deleted, kept, created []dns.RRSet }

// replace puts a set, or nil, in the place of others, and returns it as it will be stored.
func (e *edits) replace(z backend.Zone, olds []dns.RRSet, wanted *dns.RRSet) *dns.RRSet {
	var next dns.RRSet
	if wanted != nil {
		next = *wanted
		next.Handle, next.StoredCompanion = "", nil
	}
	var before []dns.RRSet
	var keepsMarker bool
	for _, old := range olds {
		before = append(before, storedAs(old)...)
		switch {
		case old.Marker == "":
		case old.SameKey(next) && old.Marker == next.Marker:
			e.kept = append(e.kept, dns.Companion(old))
			keepsMarker = true
			next.StoredCompanion = old.StoredCompanion
		default:
			e.deleted = append(e.deleted, dns.Companion(old))
		}
	}
	after := toStore(z, next, before)
	if next.Type == dns.ALIAS && (dns.Change{Old: olds, New: wanted}).Unmarks() {
		after = slices.Clone(before) // Whatever has become of the two, they stay.
	}
	after = e.swap(before, after)
	switch {
	case wanted == nil:
		return nil
	case len(after) == 0:
	case next.Type == dns.ALIAS:
		next = withMembers(z, next, after)
	default:
		next.Values, next.Handle = after[0].Values, after[0].Handle
	}
	if next.Marker != "" && !keepsMarker {
		e.created = append(e.created, dns.Companion(next))
	}
	return &next
}

// swap puts some of the vendor's sets in the place of others, and returns them as they will be stored.
func (e *edits) swap(before, after []dns.RRSet) []dns.RRSet {
	for i, next := range after {
		if j := slices.IndexFunc(before, func(old dns.RRSet) bool { return sameContent(old, next) }); j >= 0 {
			after[i], e.kept = before[j], append(e.kept, before[j])
			before = slices.Delete(before, j, j+1)
		} else {
			e.created = append(e.created, next)
		}
	}
	e.deleted = append(e.deleted, before...)
	return after
}

func (e *edits) batch() batch {
	var b batch
	for _, s := range e.deleted {
		b.add(types.ChangeActionDelete, s)
	}
	// The vendor works through a batch in order, and an alias needs its target.
	for _, aliases := range []bool{false, true} {
		for _, s := range e.created {
			if s.IsAlias() == aliases {
				b.add(types.ChangeActionCreate, s)
			}
		}
	}
	return b
}

// confirm returns a Stale error unless the zone has the sets as they were listed.
func (b *Backend) confirm(ctx context.Context, z backend.Zone, sets []dns.RRSet) error {
	live, err := b.lookUp(ctx, z, sets)
	if err != nil {
		return err
	}
	for _, s := range sets {
		i := slices.IndexFunc(live, s.SameKey)
		if i < 0 || !sameContent(live[i], s) {
			return fault.Stale.Errorf("%s has changed at %s; the zone is read again", s, vendor)
		}
	}
	return nil
}

// lookUp returns those of the sets that exist, as they are now, and may return others.
func (b *Backend) lookUp(ctx context.Context, z backend.Zone, sets []dns.RRSet) ([]dns.RRSet, error) {
	if len(sets) > maxLookups {
		return b.sets(ctx, z)
	}
	var live []dns.RRSet
	for _, s := range sets {
		out, err := b.client.ListResourceRecordSets(ctx, &sdk.ListResourceRecordSetsInput{
			HostedZoneId: &z.ID, MaxItems: aws.Int32(1),
			StartRecordName: aws.String(encodeName(s.Name)), StartRecordType: types.RRType(s.Type.Mnemonic()), StartRecordIdentifier: optional(s.ID),
		})
		if err != nil {
			return nil, cause(err)
		}
		for _, r := range out.ResourceRecordSets {
			live = append(live, toSet(r))
		}
	}
	return live, nil
}
