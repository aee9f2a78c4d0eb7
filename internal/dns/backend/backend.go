// Package backend defines what a DNS vendor must offer. Each vendor is one
// folder below this one.
package backend

import (
	"context"
	"time"

	"github.com/frontage-io/frontage/internal/dns"
)

// A Backend reads and writes the zones of one credential.
//
// Its methods are safe for concurrent use, though calls for one zone come one
// at a time. They never retry or wait for budget, and every error has a fault
// class. Names and values, both ways, are canonical.
type Backend interface {
	// Zones returns those of the named zones that exist, and may return
	// others. With no names, it returns all.
	Zones(ctx context.Context, names []string) ([]Zone, error)

	// List returns all sets of a zone with their markers, or an error: never
	// a part.
	List(ctx context.Context, z Zone) ([]dns.Set, error)

	// Apply makes the changes, which are at different names, and returns the
	// new sets as stored, in any order. After a Rejected, Stale, Unauthorized
	// or Throttled error it has made none; after any other, all or none.
	Apply(ctx context.Context, z Zone, changes []dns.Change) ([]dns.Set, error)
}

// A ZoneManager is a Backend that can create, change and delete zones.
type ZoneManager interface {
	CreateZone(ctx context.Context, name string) (Zone, error)
	UpdateZone(ctx context.Context, z Zone, s ZoneSettings) (Zone, error)
	// DeleteZone deletes a zone and all it holds. One that is gone is no error.
	DeleteZone(ctx context.Context, z Zone) error
}

// ZoneSettings are what can be changed about a zone.
type ZoneSettings struct {
	Paused bool
}

// A Zone is a zone at a vendor.
type Zone struct {
	ID   string
	Name string
	// NameServers is empty where only the zone's own NS set tells.
	NameServers []string
	Status      string
	Settings    ZoneSettings
	Created     time.Time

	// Version changes whenever the content does, so that an unchanged zone need
	// not be listed. It is "" where the vendor has no such thing.
	Version string

	// Capabilities can depend on the zone's plan.
	Capabilities Capabilities

	// Err is set for a zone that may exist but cannot be read.
	Err error
}
