package zone

import (
	"context"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/connection"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

const (
	// nameIndex finds the Zones of a name.
	nameIndex = "zoneName"

	// creatingSince bridges the two calls that create a zone and mark it, for
	// the first cannot carry a marker. An unmarked zone that the vendor made
	// within creationWindow of this time is ours.
	creatingSince  = "frontage.m.crossplane.io/creating-since"
	creationWindow = 2 * time.Minute
)

// A claim is a Zone's right to a zone at the vendor.
type claim struct {
	spec     dnsv1.ZoneParameters
	zone     backend.Zone
	claimant ownership.Claimant
	// created is whether this Zone made the zone a moment ago.
	created bool
	// misnamed is set if the user's external name is that of another zone.
	misnamed error
}

func holderOf(z *dnsv1.Zone) ownership.Holder {
	return ownership.HolderOf(dnsv1.ZoneKind, z.Namespace, z.Name)
}

func (e *external) claim(ctx context.Context, conn *connection.Connection, z *dnsv1.Zone, live backend.Zone) (claim, error) {
	c := claim{spec: z.ForProvider, zone: live, claimant: conn.Claimant(holderOf(z), z.ForProvider.Adopt)}
	if since, err := time.Parse(time.RFC3339, z.Annotations[creatingSince]); err == nil {
		c.created = live.Created.Sub(since).Abs() <= creationWindow
	}
	if text := lifecycle.ImportName(z); text != "" {
		if name, _ := dns.ParseZone(text); name == live.Name || text == live.ID {
			c.claimant.Adopt = ownership.Always
		} else {
			c.misnamed = fault.InvalidSpec.Errorf("the annotation crossplane.io/external-name is %.300q, which is not the zone in the spec: set it to %s, or remove it", text, live.Name)
		}
	}
	var peers dnsv1.ZoneList
	if err := e.kube.List(ctx, &peers, client.MatchingFields{nameIndex: live.Name}); err != nil {
		return c, fmt.Errorf("cannot list the other Zones named %s: %w", live.Name, err)
	}
	for i := range peers.Items {
		peer := &peers.Items[i]
		c.claimant.Rivals[holderOf(peer)] = lifecycle.Label(dnsv1.ZoneKind, peer, z)
	}
	return c, nil
}

func markerOf(s *dns.Snapshot) ownership.Marker {
	companion, _ := s.Find(dns.ZoneCompanion(s.Zone(), "").Name, dns.TXT)
	return dns.MarkerIn(companion)
}

// unfinished reports whether the zone was created, but not yet marked.
func (c claim) unfinished(s *dns.Snapshot) bool { return c.created && markerOf(s) == "" }

func (c claim) holds(s *dns.Snapshot) bool {
	return markerOf(s) == c.claimant.Marker() || c.unfinished(s)
}

// settings returns the zone's settings as the spec wants them.
func (c claim) settings() backend.ZoneSettings {
	s := c.zone.Settings
	if cf := c.spec.Cloudflare; cf != nil && cf.Paused != nil {
		s.Paused = *cf.Paused
	}
	return s
}

// plan returns the change that marks the zone as ours.
func (c claim) plan(s *dns.Snapshot) (dns.Change, error) {
	companion := dns.ZoneCompanion(s.Zone(), c.claimant.Marker())
	change := dns.Change{Name: companion.Name}
	switch marker := markerOf(s); {
	case marker == c.claimant.Marker():
		return change, nil
	case c.unfinished(s):
	case c.misnamed != nil:
		return change, c.misnamed
	default:
		if err := c.claimant.Take(ownership.Thing{Label: "the zone " + s.Zone(), Marker: marker, Identical: c.settings() == c.zone.Settings}); err != nil {
			return change, err
		}
	}
	for _, set := range s.At(companion.Name) {
		if set.Type == dns.TXT {
			change.Old = append(change.Old, set)
		}
	}
	change.New = &companion
	return change, nil
}
