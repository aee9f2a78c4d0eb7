package controllertest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
)

// A Vendor is a DNS backend in memory, which starts with the zone example.com.
// A config chooses it by the block desec, or the second one by gcore.
type Vendor struct {
	block  string
	mu     sync.Mutex
	zones  map[string]*dns.Snapshot
	infos  map[string]backend.Zone
	writes []string
	err    error
	// gate, if set, decides each write.
	gate    func([]dns.Change) error
	signing signing
}

func newVendor(block string) *Vendor {
	v := &Vendor{block: block, zones: map[string]*dns.Snapshot{}, infos: map[string]backend.Zone{}}
	v.AddZone("example.com")
	return v
}

func (v *Vendor) driver() driver.Driver {
	return driver.Driver{Name: v.block, Variants: []driver.Variant{{Capabilities: v.capabilities()}}, Settings: func(c configv1.Vendors) *driver.Settings {
		s := &driver.Settings{OpenDNS: func(driver.Env) (backend.Backend, error) { return v, nil }}
		if (c.DeSEC != nil) != (v.block == firstBlock) {
			return nil
		}
		if c.DeSEC != nil {
			s.Endpoint, s.Secrets = string(c.DeSEC.Endpoint), append(s.Secrets, c.DeSEC.TokenSecretRef)
		}
		return s
	}}
}

const firstBlock, secondBlock = "desec", "gcore"

// capabilities are the same for both vendors, but that the second has no PTR.
func (v *Vendor) capabilities() backend.Capabilities {
	return backend.Capabilities{
		Backend: "memory", Types: slices.DeleteFunc(dns.Types(), func(t dns.Type) bool { return t == dns.PTR && v.block == secondBlock }),
		MaxTTL: 86400, MaxValueBytes: 4096, MaxSetBytes: 4096, OwnNS: backend.AnyServers,
		Markers: backend.InMetadata, ManagesZones: true, ZoneMarker: true, Atomic: true, BatchSize: 100,
	}
}

// AddZone makes a zone by hand.
func (v *Vendor) AddZone(name string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.addZone(name, backend.ZoneSettings{})
}

func (v *Vendor) addZone(name string, s backend.ZoneSettings) backend.Zone {
	v.zones[name] = dns.NewSnapshot(name, nil)
	v.infos[name] = backend.Zone{ID: name, Name: name, Status: "active", Settings: s, Created: time.Now(), Capabilities: v.capabilities()}
	return v.infos[name]
}

// KeepAliases says how example.com keeps an ALIAS. Call it before there is a config.
func (v *Vendor) KeepAliases(form backend.AliasForm) {
	v.mu.Lock()
	defer v.mu.Unlock()
	z := v.infos["example.com"]
	z.Capabilities.Alias, z.Capabilities.ApexCNAME, z.Capabilities.Route53 = form, form == backend.AsApexCNAME, form == backend.AsAddressSets
	v.infos[z.Name] = z
}

// MakePrivate hides a zone from the internet.
func (v *Vendor) MakePrivate(name string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	info := v.infos[name]
	info.Capabilities.Private = true
	v.infos[name] = info
}

// Put writes an A set by hand. It keeps the marker of one that is there.
func (v *Vendor) Put(name, address string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	zone := v.zones[dns.ZoneFor(slices.Collect(maps.Keys(v.zones)), name, dns.A)]
	old, _ := zone.Find(name, dns.A, "")
	zone.Put(name, []dns.RRSet{{Name: name, Type: dns.A, TTL: 300, Values: []dns.Value{{Text: address}}, Marker: old.Marker}})
}

// Seed writes sets as they are given, in example.com.
func (v *Vendor) Seed(sets ...dns.RRSet) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, s := range sets {
		v.zones["example.com"].Apply(dns.Change{Name: s.Name, New: &s})
	}
}

// Remove deletes all sets at a name by hand, with their markers.
func (v *Vendor) Remove(name string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.zones[dns.ZoneFor(slices.Collect(maps.Keys(v.zones)), name, dns.A)].Put(name, nil)
}

// Fail has every call fail, until it is given nil.
func (v *Vendor) Fail(err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.err = err
}

// Gate has a function decide each write, which waits for it. Nil lets all through.
func (v *Vendor) Gate(gate func([]dns.Change) error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.gate = gate
}

// FailWrite has one write fail, after so many have been made.
func (v *Vendor) FailWrite(after int) {
	var seen atomic.Int64
	v.Gate(func([]dns.Change) error {
		if seen.Add(1) == int64(after)+1 {
			return fault.Unavailable.Errorf("no answer")
		}
		return nil
	})
}

// Deliver makes changes in example.com that have come by another way, unless one of them no longer fits the zone.
func (v *Vendor) Deliver(changes []dns.Change) {
	v.mu.Lock()
	defer v.mu.Unlock()
	zone := v.zones["example.com"]
	for _, c := range changes {
		if !slices.EqualFunc(zone.At(c.Name), c.Old, dns.RRSet.Equal) {
			return
		}
	}
	for _, c := range changes {
		zone.Apply(c)
	}
}

// Guard writes the guard that a takeover from external-dns leaves for an A set of example.com.
func (v *Vendor) Guard(name string) {
	text := dns.GuardText("us", dns.RRSet{Name: name, Type: dns.A})
	v.Seed(dns.RRSet{Name: "a-" + name, Type: dns.TXT, TTL: 300, Values: []dns.Value{{Text: text}}})
}

// Contents returns each zone's name, and then its sets as "www.example.com A 192.0.2.1".
func (v *Vendor) Contents() (lines []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(v.zones)) {
		var sets []string
		for s := range v.zones[name].Contents() {
			sets = append(sets, fmt.Sprint(s, " ", strings.Join(s.Texts(), ",")))
		}
		slices.Sort(sets)
		lines = append(append(lines, name), sets...)
	}
	return lines
}

// Marked returns the sets of example.com as "www A 192.0.2.1", with a star after each that has a marker.
func (v *Vendor) Marked() string {
	v.mu.Lock()
	defer v.mu.Unlock()
	var sets []string
	for s := range v.zones["example.com"].All() {
		sets = append(sets, Line(s))
	}
	slices.Sort(sets)
	return strings.Join(sets, "|")
}

// Line returns one set as Marked does.
func Line(s dns.RRSet) string {
	name := cmp.Or(strings.TrimSuffix(strings.TrimSuffix(s.Name, "example.com"), "."), "@")
	return fmt.Sprintf("%s %s %s%.*s", name, s.Type, strings.Join(s.Texts(), ","), len(s.Marker), "*")
}

// Writes returns what has been written since it was last called.
func (v *Vendor) Writes() []string {
	v.mu.Lock()
	defer v.mu.Unlock()
	writes := v.writes
	v.writes = nil
	return writes
}

// Zones implements backend.Backend.
func (v *Vendor) Zones(context.Context, []string) ([]backend.Zone, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Collect(maps.Values(v.infos)), v.err
}

// List implements backend.Backend.
func (v *Vendor) List(_ context.Context, z backend.Zone) ([]dns.RRSet, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.zones[z.Name] == nil {
		return nil, fault.ZoneNotFound
	}
	return slices.Collect(v.zones[z.Name].All()), v.err
}

// Apply implements backend.Backend.
func (v *Vendor) Apply(_ context.Context, z backend.Zone, changes []dns.Change) (stored []dns.RRSet, _ error) {
	v.mu.Lock()
	gate := v.gate
	v.mu.Unlock()
	if gate != nil {
		if err := gate(changes); err != nil {
			return nil, err
		}
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.err != nil {
		return nil, v.err
	}
	for _, c := range changes {
		v.zones[z.Name].Apply(c)
		v.writes = append(v.writes, c.String())
		if c.New != nil {
			stored = append(stored, *c.New)
		}
	}
	return stored, nil
}

// CheckZone implements backend.ZoneManager.
func (v *Vendor) CheckZone(s backend.ZoneSettings) error { return backend.PublicOnly("memory", s) }

// CreateZone implements backend.ZoneManager.
func (v *Vendor) CreateZone(_ context.Context, name string, s backend.ZoneSettings) (backend.Zone, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.zones[name] != nil {
		return backend.Zone{}, fault.Stale
	}
	v.writes = append(v.writes, "create the zone "+name)
	return v.addZone(name, s), nil
}

// UpdateZone implements backend.ZoneManager.
func (v *Vendor) UpdateZone(_ context.Context, z backend.Zone, s backend.ZoneSettings) (backend.Zone, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	z.Settings = s
	v.infos[z.Name] = z
	v.writes = append(v.writes, "update the zone "+z.Name)
	return z, nil
}

// DeleteZone implements backend.ZoneManager.
func (v *Vendor) DeleteZone(_ context.Context, z backend.Zone) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	delete(v.zones, z.Name)
	delete(v.infos, z.Name)
	delete(v.signing.ds, z.Name)
	v.writes = append(v.writes, "delete the zone "+z.Name)
	return nil
}
