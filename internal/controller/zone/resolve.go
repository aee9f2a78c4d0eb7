package zone

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

const (
	// NameIndex finds the Zones of a name.
	NameIndex = "zoneName"

	// creatingSince bridges the two calls that create a zone and mark it, where
	// the first cannot carry a marker. An unmarked zone that the vendor made
	// within creationWindow of this time is ours.
	creatingSince  = "frontage.m.crossplane.io/creating-since"
	creationWindow = 2 * time.Minute

	// deleting has the ID of the zone that the vendor has been asked to delete. It outlasts a restart, after which that zone is not lost.
	deleting = "frontage.m.crossplane.io/deleting"
)

// A resolvedZone is a Zone's right to a zone at the vendor.
type resolvedZone struct {
	spec  dnsv1.ZoneParameters
	zone  backend.Zone
	owner ownership.Owner
	// created is whether this Zone made the zone a moment ago.
	created bool
	// misnamed is set if the user's external name is that of another zone.
	misnamed error
	// unforced is set if the spec has forceDestroy, and may not.
	unforced error
	// signing is empty if signingErr is set, or the backend cannot tell.
	signing    backend.Signing
	signingErr error
	// resigns is whether the spec would change it.
	resigns bool
}

func (e *external) resolve(ctx context.Context, conn *providerconfig.Connection, z *dnsv1.Zone, zone *zonesync.Zone) (resolvedZone, error) {
	live := zone.Info()
	c := resolvedZone{spec: z.ForProvider, zone: live, owner: conn.Owner(dnsv1.ZoneKind, z, request(z, live.Name))}
	c.unforced = mayForce(conn, z, live.Name)
	c.signing, c.signingErr = signingOf(ctx, z, zone)
	c.resigns = signingDue(conn, z, c)
	if since, err := time.Parse(time.RFC3339, z.Annotations[creatingSince]); err == nil {
		c.created = live.Created.Sub(since).Abs() <= creationWindow
	}
	if text := object.ImportName(z); text != "" {
		if name, _ := dns.ParseZone(text); name == live.Name || live.Is(text) {
			c.owner.Adopt = ownership.Always
		} else {
			c.misnamed = fault.InvalidSpec.Errorf("the annotation crossplane.io/external-name is %.300q, which is not the zone in the spec: set it to %s, or remove it",
				text, live.Name)
		}
	}
	var peers dnsv1.ZoneList
	if err := e.kube.List(ctx, &peers, client.MatchingFields{NameIndex: live.Name}); err != nil {
		return c, fmt.Errorf("cannot list the other Zones named %s: %w", live.Name, err)
	}
	holders := map[ownership.Holder]ownership.Ref{}
	for i := range peers.Items {
		peer := object.Ref(dnsv1.ZoneKind, &peers.Items[i])
		holders[peer.Holder()] = peer
	}
	c.owner.Live = ownership.Among(holders)
	return c, nil
}

func (c resolvedZone) marker(s *dns.Snapshot) ownership.Marker { return c.zone.Marker(s) }

// unfinished reports whether the zone was created, but not yet marked.
func (c resolvedZone) unfinished(s *dns.Snapshot) bool {
	return c.created && !c.zone.Capabilities.ZoneMarker && c.marker(s) == ""
}

func (c resolvedZone) holds(s *dns.Snapshot) bool {
	return c.marker(s) == c.owner.Marker() || c.unfinished(s)
}

// wanted returns what a spec makes of a zone's settings.
func wanted(spec dnsv1.ZoneParameters, s backend.ZoneSettings) backend.ZoneSettings {
	if cf := spec.Cloudflare; cf != nil && cf.Paused != nil {
		s.Paused = *cf.Paused
	}
	if spec.PrivateNetworks != nil {
		s.Networks = nil
		for _, n := range spec.PrivateNetworks {
			s.Networks = append(s.Networks, backend.Network{ID: strings.TrimSpace(n.ID), Region: strings.TrimSpace(n.Region)})
		}
		slices.SortFunc(s.Networks, backend.CompareNetworks)
		s.Networks = slices.CompactFunc(s.Networks, func(a, b backend.Network) bool { return backend.CompareNetworks(a, b) == 0 })
	}
	return s
}

// settings returns the zone's settings once it is ours, and as the spec wants it.
func (c resolvedZone) settings() backend.ZoneSettings {
	s := wanted(c.spec, c.zone.Settings)
	if c.zone.Capabilities.ZoneMarker {
		s.Marker = c.owner.Marker()
	}
	return s
}

// plan checks the right to the zone, and returns the change that writes its
// companion if it needs one.
func (c resolvedZone) plan(s *dns.Snapshot) (dns.Change, error) {
	companion := dns.ZoneCompanion(s.Zone(), c.owner.Marker())
	change := dns.Change{Name: companion.Name}
	switch marker := c.marker(s); {
	case marker == c.owner.Marker():
		return change, nil
	case c.unfinished(s):
	case c.misnamed != nil:
		return change, c.misnamed
	default:
		identical := wanted(c.spec, c.zone.Settings).Equal(c.zone.Settings) && !c.resigns
		if err := c.owner.CanAcquire(ownership.Existing{Label: "the zone " + s.Zone(), Marker: marker, Identical: identical}); err != nil {
			return change, err
		}
	}
	if c.zone.Capabilities.ZoneMarker {
		return change, nil
	}
	for _, set := range s.At(companion.Name) {
		if set.Type == dns.TXT {
			change.Old = append(change.Old, set)
		}
	}
	change.New = &companion
	return change, nil
}

// mayDelete checks that deleting the zone loses nothing unasked.
func (c resolvedZone) mayDelete(s *dns.Snapshot) error {
	if !c.holds(s) {
		return fault.Conflict.Errorf("the zone %s has lost our marker, and is left alone", s.Zone())
	}
	first := ""
	for set := range s.Contents() {
		if first == "" || set.String() < first {
			first = set.String()
		}
	}
	switch {
	case first == "":
		return nil
	case !c.spec.ForceDestroy:
		return fmt.Errorf("the zone %s still holds records, such as %s: delete them, or set spec.forProvider.forceDestroy", s.Zone(), first)
	default:
		return c.unforced
	}
}

// brakes reports whether the zone's deletion is held: it would take too many
// sets, or any that are held. One that waits for other sets goes on waiting.
func (c resolvedZone) brakes(s *dns.Snapshot, settings brake.Settings, braked map[brake.Set]bool) bool {
	sets, held := 0, 0
	for set := range s.Contents() {
		sets++
		if braked[brake.SetOf(set)] {
			held++
		}
	}
	if !c.spec.ForceDestroy {
		return c.marker(s) == c.owner.Marker() && held > 0 && held == sets
	}
	return c.marker(s) == c.owner.Marker() && c.unforced == nil && (held > 0 || settings.Exceeded(sets, sets))
}
