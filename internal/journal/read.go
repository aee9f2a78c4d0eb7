// Package journal keeps the record of what was changed in zones, and reads it for the provider and the command line.
package journal

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/paging"
)

// pageSize is how many entries are read at once.
const pageSize = 50

// ZoneLabel returns the value of dnsv1.LabelZone for a zone's canonical name.
func ZoneLabel(zone string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(zone)))[:32] }

// Read returns the entries of the zones with the given names, or with none of all, oldest first.
// The reader must not be a cache.
func Read(ctx context.Context, kube client.Reader, zones ...string) (entries []dnsv1.JournalEntry, _ error) {
	if err := each(ctx, kube, zones, func(e dnsv1.JournalEntry) { entries = append(entries, e) }); err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b dnsv1.JournalEntry) int {
		return cmp.Or(a.Spec.Time.Compare(b.Spec.Time.Time), cmp.Compare(a.Name, b.Name))
	})
	return entries, nil
}

func each(ctx context.Context, kube client.Reader, zones []string, visit func(dnsv1.JournalEntry)) error {
	selector := labels.Everything()
	if len(zones) > 0 {
		var digests []string
		for _, zone := range zones {
			digests = append(digests, ZoneLabel(zone))
		}
		among, err := labels.NewRequirement(dnsv1.LabelZone, selection.In, digests)
		if err != nil {
			return fmt.Errorf("cannot select the journal's zones: %w", err)
		}
		selector = selector.Add(*among)
	}
	for page, err := range paging.Of(ctx, kube, &dnsv1.JournalEntryList{}, pageSize, client.MatchingLabelsSelector{Selector: selector}) {
		if err != nil {
			return fmt.Errorf("cannot read the journal: %w", err)
		}
		for _, e := range page.Items {
			if err := unpack(&e); err != nil {
				return fmt.Errorf("cannot read the journal's entry %s: %w: delete it", e.Name, err)
			}
			visit(e)
		}
	}
	return nil
}

// A Key names a set in one zone of a vendor. That of one owner's values has its marker too.
type Key struct{ ZoneKey, Name, Type, SetIdentifier, Marker string }

// KeyOf returns the key of a set of an entry's change.
func KeyOf(zoneKey, name string, s dnsv1.JournalSet) Key {
	key := Key{ZoneKey: zoneKey, Name: name, Type: s.Type}
	if s.Route53 != nil {
		key.SetIdentifier = s.Route53.SetIdentifier
	}
	if s.Ownership == dnsv1.OwnsValues {
		key.Marker = s.Marker
	}
	return key
}

// Replay returns each set that entries tell of, as they leave it: nil if it is gone.
func Replay(entries []dnsv1.JournalEntry) map[Key]*dnsv1.JournalSet {
	sets := map[Key]*dnsv1.JournalSet{}
	for _, e := range entries {
		for _, c := range e.Spec.Changes {
			for _, old := range c.Before {
				sets[KeyOf(e.Spec.ZoneKey, c.Name, old)] = nil
				if c.Unconfirmed {
					sets[KeyOf(e.Spec.ZoneKey, c.Name, old)] = &old
				}
			}
			if c.After == nil {
				continue
			}
			key := KeyOf(e.Spec.ZoneKey, c.Name, *c.After)
			if !c.Unconfirmed {
				sets[key] = c.After
			} else if _, known := sets[key]; !known {
				sets[key] = nil
			}
		}
	}
	return sets
}
