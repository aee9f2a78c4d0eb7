package export

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validation"

	"github.com/frontage-io/frontage/apis/common"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/ownership"
)

const (
	// maxGroupBytes bounds a group's records as JSON, which kubectl apply keeps in an
	// annotation. The rest is for the group's other fields and other annotations.
	maxGroupBytes = validation.TotalAnnotationSizeLimitB - 8<<10
	// knownGroups is how many groups' markers are recognised as those of an earlier export.
	knownGroups = 10_000
)

// groupName is part of the ownership marker. Groups count from 1.
func (x *export) groupName(number int) string {
	name := strings.TrimSuffix(recordName(x.prefix, dns.RRSet{Name: x.zone}), "-")
	if number == 1 {
		return name
	}
	return fmt.Sprintf("%s-%d", name, number)
}

// groupOf returns the number of the export's group that has a marker, or 0.
func (x *export) groupOf(m ownership.Marker) int {
	_, holder, ok := m.Parse()
	if !ok || !x.group {
		return 0
	}
	if x.groupHolders == nil {
		x.groupHolders = make(map[ownership.Holder]int, knownGroups)
		for n := 1; n <= knownGroups; n++ {
			x.groupHolders[ownership.HolderOf(dnsv1.RecordGroupKind, x.namespace, x.groupName(n))] = n
		}
	}
	return x.groupHolders[holder]
}

// A batch is the sets of one name, or of one group.
type batch struct {
	records []*dnsv1.Record
	size    int
}

func (b batch) hasRoomFor(o batch) bool {
	return len(b.records) == 0 || len(b.records)+len(o.records) <= dnsv1.MaxGroupSets && b.size+o.size <= maxGroupBytes
}

func (b batch) with(o batch) batch { return batch{append(b.records, o.records...), b.size + o.size} }

// byName returns a batch for each name.
func (x *export) byName() (names []batch, err error) {
	for i, r := range x.records {
		text, err := json.Marshal(x.groupRecord(r))
		if err != nil {
			return nil, fmt.Errorf("cannot format the sets of %s: %w", r.ForProvider.Name, err)
		}
		if i == 0 || r.ForProvider.Name != x.records[i-1].ForProvider.Name {
			names = append(names, batch{})
		}
		last := len(names) - 1
		names[last] = names[last].with(batch{[]*dnsv1.Record{r}, len(text) + len(",")})
	}
	return names, nil
}

// groups packs the Records' sets. A name stays in the group that holds it while
// that has room, so that a second export moves as little as it can.
func (x *export) groups() ([]*dnsv1.RecordGroup, error) {
	names, err := x.byName()
	if err != nil {
		return nil, err
	}
	packed := map[int]batch{}
	var rest []batch
	for _, b := range names {
		if n := x.heldIn[string(b.records[0].ForProvider.Name)]; n > 0 && packed[n].hasRoomFor(b) {
			packed[n] = packed[n].with(b)
		} else {
			rest = append(rest, b)
		}
	}
	n := 1
	for _, b := range rest {
		for !packed[n].hasRoomFor(b) {
			n++
		}
		packed[n] = packed[n].with(b)
	}
	var groups []*dnsv1.RecordGroup
	for _, n := range slices.Sorted(maps.Keys(packed)) {
		g := x.recordGroup(x.groupName(n), packed[n].records)
		if x.takenGroups[g.Name] {
			return nil, fmt.Errorf("the RecordGroup %s exists for another config or zone, and would be overwritten: give --name-prefix, or another namespace", g.Name)
		}
		if packed[n].size > maxGroupBytes {
			x.notef("The sets of %s are too large for a plain kubectl apply: apply the RecordGroup %s with --server-side.",
				packed[n].records[0].ForProvider.Name, g.Name)
		}
		groups = append(groups, g)
	}
	return groups, nil
}

func (x *export) recordGroup(name string, records []*dnsv1.Record) *dnsv1.RecordGroup {
	g := &dnsv1.RecordGroup{}
	g.SetGroupVersionKind(dnsv1.GroupVersion.WithKind(dnsv1.RecordGroupKind))
	g.Namespace, g.Name = x.namespace, name
	g.ProviderConfigReference = new(x.config.Reference())
	g.ForProvider = dnsv1.RecordGroupParameters{Zone: dnsv1.Name(x.zone), Adopt: common.AdoptIfIdentical}
	slices.SortStableFunc(records, func(a, b *dnsv1.Record) int {
		return dns.CompareNames(string(a.ForProvider.Name), string(b.ForProvider.Name))
	})
	for _, r := range records {
		g.ForProvider.Records = append(g.ForProvider.Records, x.groupRecord(r))
	}
	return g
}

// groupRecord leaves adopt to the group.
func (x *export) groupRecord(r *dnsv1.Record) dnsv1.GroupRecord {
	set := GroupRecord(r)
	set.Name, set.Adopt = relative(set.Name, x.zone), ""
	return set
}

// GroupRecord returns a Record's set as a group has it.
func GroupRecord(r *dnsv1.Record) dnsv1.GroupRecord {
	p := r.ForProvider
	set := dnsv1.GroupRecord{Name: string(p.Name), Type: p.Type, TTL: p.TTL, Values: p.Values, Ownership: p.Ownership, Adopt: p.Adopt, Cloudflare: p.Cloudflare}
	if p.Route53 != nil {
		set.Route53 = &p.Route53.Route53Settings
	}
	return set
}

// relative returns a name without its zone, or in full where that would be read as another.
func relative(name, zone string) string {
	if name == zone {
		return "@"
	}
	short := strings.TrimSuffix(name, "."+zone)
	if again, err := dns.Qualify(short, zone); err != nil || again != name {
		return name + "."
	}
	return short
}
