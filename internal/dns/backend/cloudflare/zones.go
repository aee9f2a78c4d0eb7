package cloudflare

import (
	"context"
	"slices"

	"github.com/frontage-io/frontage/internal/clients/cloudflareapi"
	"github.com/frontage-io/frontage/internal/dns/backend"
)

func toZone(z cloudflareapi.Zone) backend.Zone {
	return backend.Zone{
		ID: z.ID, Name: backend.ObservedName(z.Name), NameServers: slices.Sorted(slices.Values(z.NameServers)), Status: z.Status, Created: z.CreatedOn,
		Settings: backend.ZoneSettings{Paused: z.Paused}, Capabilities: capabilities(z.Plan.LegacyID),
	}
}

func (b *Backend) Zones(ctx context.Context, _ []string) ([]backend.Zone, error) {
	found, err := b.client.Zones(ctx)
	zones := make([]backend.Zone, len(found))
	for i, z := range found {
		zones[i] = toZone(z)
	}
	return zones, err
}

func (b *Backend) CheckZone(s backend.ZoneSettings) error {
	return backend.PublicOnly(cloudflareapi.Vendor, s)
}

func (b *Backend) CreateZone(ctx context.Context, name string, _ backend.ZoneSettings) (backend.Zone, error) {
	z, err := b.client.CreateZone(ctx, name)
	return toZone(z), err
}

func (b *Backend) UpdateZone(ctx context.Context, z backend.Zone, s backend.ZoneSettings) (backend.Zone, error) {
	updated, err := b.client.PauseZone(ctx, z.ID, s.Paused)
	return toZone(updated), err
}

func (b *Backend) DeleteZone(ctx context.Context, z backend.Zone) error {
	return b.client.DeleteZone(ctx, z.ID)
}
