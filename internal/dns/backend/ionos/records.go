package ionos

import (
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
)

type record struct {
	// Name is relative to the zone, and "" at its apex.
	Name     string `json:"name"`
	Type     string `json:"type"`
	Content  string `json:"content"`
	TTL      int32  `json:"ttl"`
	Priority *int   `json:"priority,omitempty"`
	Enabled  *bool  `json:"enabled,omitempty"`
}

// prioritised reports whether a type's first number is a field of its own.
func prioritised(t dns.Type) bool { return t == dns.MX || t == dns.SRV || t == dns.URI }

func toRecord(zone string, s dns.RRSet, v dns.Value) *record {
	r := &record{
		Name: backend.Relative(zone, s.Name), Type: s.Type.Mnemonic(), Content: dns.Spelled(s.Type, v.Text), TTL: s.TTL, Enabled: new(!v.Disabled),
	}
	if prioritised(s.Type) {
		first, rest, _ := strings.Cut(v.Text, " ")
		priority, _ := strconv.Atoi(first) // A canonical value has a number here.
		r.Priority, r.Content = &priority, rest
	}
	endsInHost := prioritised(s.Type) || s.Type == dns.CNAME || s.Type == dns.ALIAS || s.Type == dns.NS
	if endsInHost && !strings.HasSuffix(v.Text, " .") {
		r.Content = strings.TrimSuffix(r.Content, ".")
	}
	return r
}

// toSet returns one record as a set. One that has failed is Inconsistent, so that one of ours is written
// again, and so is a disabled companion. Other disabled records are for backend.NoteDisabled.
func toSet(zone string, r resource[record]) dns.RRSet {
	p := r.Properties
	name, t, text := zone, dns.ObservedType(p.Type), p.Content
	if p.Name != "" && p.Name != "@" {
		name = strings.ToLower(p.Name) + "." + zone
	}
	if prioritised(t) {
		text = fmt.Sprint(ptr.Deref(p.Priority, 0), " ", text)
	}
	v := dns.Value{ID: r.ID, Text: backend.ObservedUndotted(t, text), Disabled: off(p.Enabled) || r.Metadata.State == failed}
	return dns.RRSet{Name: name, Type: t, TTL: p.TTL, Values: []dns.Value{v}, Inconsistent: r.Metadata.State == failed || v.Disabled && dns.Reserved(name)}
}

func (b *Backend) List(ctx context.Context, z backend.Zone) ([]dns.RRSet, error) {
	// The zone's own list of records cannot be paged.
	records, err := list[record](ctx, b.api, "records", url.Values{"filter.zoneId": {z.ID}})
	if err != nil {
		return nil, err
	}
	// To a filter, a zone that is gone looks empty.
	if _, err := b.live(ctx, z.ID); err != nil {
		return nil, err
	}
	sets, broken := make([]dns.RRSet, 0, len(records)), map[string]bool{}
	for _, r := range records {
		if r.Metadata.ZoneID != z.ID {
			return nil, transport.Unreadable(vendor)
		}
		if r.Metadata.State == failed {
			broken[r.ID] = true
		}
		if r.Metadata.State != destroying {
			sets = append(sets, toSet(z.Name, r))
		}
	}
	sets = dns.Group(sets)
	for i, s := range sets {
		// The Handle has the IDs of the records that have failed.
		for _, v := range s.Values {
			if broken[v.ID] {
				sets[i].Handle += v.ID + " "
			}
		}
	}
	return backend.NoteDisabled(dns.FoldCompanions(sets)), nil
}

func (b *Backend) Apply(ctx context.Context, z backend.Zone, changes []dns.Change) ([]dns.RRSet, error) {
	return backend.Stepwise(ctx, writer{b.api, z}, z, changes)
}
