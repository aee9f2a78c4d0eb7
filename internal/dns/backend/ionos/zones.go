package ionos

import (
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

type zone struct {
	ZoneName    string `json:"zoneName"`
	Description string `json:"description"`
	Enabled     *bool  `json:"enabled,omitempty"`
}

func toZone(r resource[zone]) backend.Zone {
	_, marker := ownership.SplitComment(r.Properties.Description)
	z := backend.Zone{
		ID: r.ID, Name: backend.ObservedName(r.Properties.ZoneName), NameServers: slices.Sorted(slices.Values(r.Metadata.Nameservers)),
		Status: r.Metadata.State, Created: r.Metadata.CreatedDate, Settings: backend.ZoneSettings{Marker: marker}, Capabilities: capabilities(),
	}
	if off(r.Properties.Enabled) && z.Status != failed {
		z.Status = "DISABLED"
	}
	return z
}

func off(enabled *bool) bool { return enabled != nil && !*enabled }

// describe returns a description with the marker in it, and a person's text kept.
func describe(description string, s backend.ZoneSettings) string {
	text, _ := ownership.SplitComment(description)
	return s.Marker.InComment(text)
}

func (b *Backend) Zones(ctx context.Context, _ []string) ([]backend.Zone, error) {
	found, err := list[zone](ctx, b.api, "zones", url.Values{})
	var zones []backend.Zone
	for _, r := range found {
		if r.Metadata.State != destroying {
			zones = append(zones, toZone(r))
		}
	}
	return zones, err
}

// live reads a zone, and fails if it is gone or going.
func (b *Backend) live(ctx context.Context, id string) (resource[zone], error) {
	r, err := call[zone](ctx, b.api, http.MethodGet, nil, "zones", id)
	if err == nil && r.Metadata.State == destroying {
		err = transport.Refused(vendor, http.StatusNotFound, "the zone is being destroyed")
	}
	return r, err
}

func (b *Backend) CheckZone(s backend.ZoneSettings) error { return backend.PublicOnly(vendor, s) }

func (b *Backend) CreateZone(ctx context.Context, name string, s backend.ZoneSettings) (backend.Zone, error) {
	// IONOS does not promise to refuse a second zone of one name.
	zones, err := b.Zones(ctx, nil)
	if err != nil {
		return backend.Zone{}, err
	}
	if slices.ContainsFunc(zones, func(z backend.Zone) bool { return z.Name == name }) {
		return backend.Zone{}, fault.Stale.Errorf("IONOS has the zone %s already; the zones are read again", name)
	}
	created, err := call(ctx, b.api, http.MethodPost, &zone{ZoneName: name, Description: describe("", s), Enabled: new(true)}, "zones")
	return toZone(created), err
}

// UpdateZone reads the zone first, as a PUT replaces every field and would
// bring back a zone that has been deleted.
func (b *Backend) UpdateZone(ctx context.Context, z backend.Zone, s backend.ZoneSettings) (backend.Zone, error) {
	r, err := b.live(ctx, z.ID)
	if err != nil {
		return z, err
	}
	if toZone(r).Settings.Marker != z.Settings.Marker {
		return z, fault.Stale.Errorf("the ownership marker of the zone %s has changed at IONOS; the zones are read again", z.Name)
	}
	r.Properties.Description = describe(r.Properties.Description, s)
	r, err = call(ctx, b.api, http.MethodPut, &r.Properties, "zones", z.ID)
	return toZone(r), err
}

func (b *Backend) DeleteZone(ctx context.Context, z backend.Zone) error {
	return remove(ctx, b.api, "zones", z.ID)
}
