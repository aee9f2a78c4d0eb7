package gcore

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// markerKey is where a zone's meta holds its marker. This is a stored format.
const markerKey = "frontage"

// meta is free-form data, of which all that is not ours is kept as it is.
type meta map[string]json.RawMessage

func (m meta) has(key string) bool {
	text := decode(m[key])
	return text != "" && text != "{}"
}

// zoneFields are the fields of a zone that can be written.
type zoneFields struct {
	Name          string `json:"name"`
	Enabled       *bool  `json:"enabled,omitzero"`
	Contact       string `json:"contact,omitzero"`
	PrimaryServer string `json:"primary_server,omitzero"`
	Serial        uint64 `json:"serial,omitzero"`
	Refresh       uint64 `json:"refresh,omitzero"`
	Retry         uint64 `json:"retry,omitzero"`
	Expiry        uint64 `json:"expiry,omitzero"`
	NxTTL         uint64 `json:"nx_ttl,omitzero"`
	Meta          meta   `json:"meta"`
}

func (s *zoneFields) mark(m ownership.Marker) {
	if s.Meta == nil {
		s.Meta = meta{}
	}
	delete(s.Meta, markerKey)
	if m != "" {
		s.Meta[markerKey] = encode(string(m))
	}
}

// A zone is known by its name: G-Core tells an ID only on creation.
type zone struct {
	zoneFields
	Status string `json:"status"`
	Signed bool   `json:"dnssec_enabled"`
}

func (z zone) toZone() backend.Zone {
	name := backend.ObservedName(z.Name)
	return backend.Zone{
		ID: name, Name: name, Status: z.Status, Capabilities: capabilities(backend.IsReverse(name)),
		Settings: backend.ZoneSettings{Marker: ownership.Marker(decode(z.Meta[markerKey]))},
	}
}

func (b *Backend) Zones(ctx context.Context, _ []string) ([]backend.Zone, error) {
	found, err := transport.ByOffset(vendor, func(z zone) string { return z.Name }, func(offset int) (transport.Page[zone], error) {
		var p page
		query := url.Values{"offset": {strconv.Itoa(offset)}, "limit": {strconv.Itoa(pageSize)}}
		if err := b.call(ctx, transport.Call{Method: http.MethodGet, Query: query, Reply: &p}); err != nil {
			return transport.Page[zone]{}, err
		}
		if p.Total == nil || p.Error != "" {
			return transport.Page[zone]{}, transport.Unreadable(vendor)
		}
		return transport.Page[zone]{Rows: p.Zones, Total: p.Total, Last: offset+len(p.Zones) >= *p.Total}, nil
	})
	zones := make([]backend.Zone, len(found))
	for i, z := range found {
		zones[i] = z.toZone()
	}
	return zones, err
}

func (b *Backend) zone(ctx context.Context, name string) (z zone, err error) {
	if err = b.call(ctx, transport.Call{Method: http.MethodGet, Path: []string{name}, Reply: &z}); err == nil && z.toZone().Name != name {
		err = transport.Unreadable(vendor)
	}
	return z, err
}

func (b *Backend) CheckZone(s backend.ZoneSettings) error { return backend.PublicOnly(vendor, s) }

func (b *Backend) CreateZone(ctx context.Context, name string, s backend.ZoneSettings) (backend.Zone, error) {
	z := zone{zoneFields: zoneFields{Name: name, Enabled: new(true)}}
	z.mark(s.Marker)
	var reply struct {
		ID    uint64 `json:"id"`
		Error string `json:"error"`
	}
	err := b.call(ctx, transport.Call{Method: http.MethodPost, Body: z.zoneFields, Reply: &reply})
	switch {
	case err != nil:
	case reply.Error != "": // A refusal can come with status 200.
		err = refused(http.StatusBadRequest, reply.Error)
	case reply.ID == 0:
		err = transport.Unreadable(vendor)
	}
	if errors.Is(err, fault.Stale) {
		if _, lookup := b.zone(ctx, name); errors.Is(lookup, transport.ErrNotFound) {
			err = fault.Rejected.Errorf("another G-Core account has the zone %s: delete it there, or ask G-Core to release it", name)
		}
	}
	return z.toZone(), err
}

// UpdateZone reads the zone first, as a PUT replaces every field.
func (b *Backend) UpdateZone(ctx context.Context, z backend.Zone, s backend.ZoneSettings) (backend.Zone, error) {
	live, err := b.zone(ctx, z.Name)
	if err != nil {
		return z, err
	}
	if live.toZone().Settings.Marker != z.Settings.Marker {
		return z, fault.Stale.Errorf("the ownership marker of the zone %s has changed at G-Core; the zones are read again", z.Name)
	}
	live.mark(s.Marker)
	if live.Enabled == nil {
		live.Enabled = new(live.Status != "disabled")
	}
	return live.toZone(), b.call(ctx, transport.Call{Method: http.MethodPut, Path: []string{z.Name}, Body: live.zoneFields})
}

// DeleteZone spares a zone with another marker, such as one that somebody has
// created since under the same name.
func (b *Backend) DeleteZone(ctx context.Context, z backend.Zone) error {
	return transport.Delete(func() error {
		live, err := b.zone(ctx, z.Name)
		if err == nil && live.toZone().Settings.Marker == z.Settings.Marker {
			err = b.call(ctx, transport.Call{Method: http.MethodDelete, Path: []string{z.Name}})
		}
		return err
	})
}
