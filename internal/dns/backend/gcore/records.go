package gcore

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
)

// dynamic is the routing policy of a set whose answers G-Core picks or checks.
// No spec has it, so such a set is never taken for identical to one.
const dynamic = "dynamic"

type rrset struct {
	Name    string            `json:"name,omitzero"`
	Type    string            `json:"type,omitzero"`
	TTL     int32             `json:"ttl"`
	Records []record          `json:"resource_records"`
	Filters []json.RawMessage `json:"filters,omitzero"`
	Pickers []json.RawMessage `json:"pickers,omitzero"`
	Meta    meta              `json:"meta,omitzero"`
}

type record struct {
	Content content `json:"content"`
	Enabled *bool   `json:"enabled"`
}

func (r rrset) key() string { return canonical(r.Name) + " " + strings.ToUpper(r.Type) }

func (r rrset) toSet() dns.RRSet {
	s := dns.RRSet{Name: canonical(r.Name), Type: dns.ObservedType(r.Type), TTL: r.TTL}
	if s.Type == "SCVB" { // The API has been seen to spell it so.
		s.Type = dns.SVCB
	}
	if len(r.Filters)+len(r.Pickers) > 0 || r.Meta.has("failover") || r.Meta.has("geodns_link") {
		s.Vendor.Routing.Policy = dynamic
	}
	for _, record := range r.Records {
		disabled := record.Enabled != nil && !*record.Enabled
		for _, v := range record.Content.values(s.Type) {
			s.Values = append(s.Values, dns.Value{Text: v.Text, Disabled: disabled})
		}
		// A companion passes this on to the set that it marks. Other sets are for backend.NoteDisabled.
		s.Inconsistent = s.Inconsistent || disabled && dns.Reserved(s.Name)
	}
	if len(s.Values) == 0 {
		// It still takes up its name and type, which a set without values would not.
		s.Values = []dns.Value{{}}
	}
	s.Sort()
	return s
}

// List asks for all sets at once, as G-Core's own SDK does. What all=true does beside paging is unknown.
func (b *Backend) List(ctx context.Context, z backend.Zone) ([]dns.RRSet, error) {
	var p page
	if err := b.call(ctx, transport.Call{Method: http.MethodGet, Path: []string{z.Name, "rrsets"}, Query: url.Values{"all": {"true"}}, Reply: &p}); err != nil {
		return nil, err
	}
	if p.Error != "" || p.RRSets == nil && p.Total == nil {
		return nil, transport.Unreadable(vendor)
	}
	sets, seen := make([]dns.RRSet, len(p.RRSets)), map[string]bool{}
	for i, r := range p.RRSets {
		sets[i] = r.toSet()
		seen[r.key()] = true
	}
	if len(seen) < len(sets) || p.Total != nil && len(sets) < *p.Total {
		return nil, transport.Partial(vendor)
	}
	return backend.NoteDisabled(dns.FoldCompanions(sets)), nil
}

func (b *Backend) Apply(ctx context.Context, z backend.Zone, changes []dns.Change) ([]dns.RRSet, error) {
	return backend.Stepwise(ctx, writer{b, z.Name}, z, changes)
}

// A writer is the backend.SetWriter and Reserver of one zone.
type writer struct {
	*Backend
	zoneName string
}

func (w writer) path(s dns.RRSet) []string { return []string{w.zoneName, s.Name, string(s.Type)} }

func (w writer) Reserve(ctx context.Context, remove, create []dns.RRSet) (context.Context, func(), error) {
	return w.api.Reserve(ctx, slices.Repeat([]string{http.MethodPost}, len(remove)+len(create))...)
}

func (w writer) Put(ctx context.Context, old *dns.RRSet, next dns.RRSet) (dns.RRSet, error) {
	method := http.MethodPut
	if old == nil {
		// POST refuses to overwrite a set that has appeared since the listing.
		method = http.MethodPost
	}
	body := rrset{TTL: next.TTL}
	for _, v := range next.Values {
		body.Records = append(body.Records, record{Content: toContent(next.Type, v.Text), Enabled: new(!backend.StaysDisabled(next, v))})
	}
	reply := rrset{Name: next.Name, Type: string(next.Type)}
	if err := w.call(ctx, transport.Call{Method: method, Path: w.path(next), Body: body, Reply: &reply}); err != nil {
		return next, err
	}
	if len(reply.Records) == 0 {
		return next, transport.Unreadable(vendor)
	}
	return reply.toSet(), nil
}

func (w writer) Remove(ctx context.Context, s dns.RRSet) error {
	return transport.Delete(func() error { return w.call(ctx, transport.Call{Method: http.MethodDelete, Path: w.path(s)}) })
}
