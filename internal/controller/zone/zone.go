// Package zone reconciles Zones.
package zone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/held"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// Register adds the Zone controller.
func Register(ctx context.Context, env *lifecycle.Env, holds *held.Store) {
	e := &external{env: env, kube: env.Manager.GetClient(), holds: holds}
	lifecycle.Register(ctx, env, lifecycle.Kind[*dnsv1.Zone]{
		GVK:      dnsv1.GroupVersion.WithKind(dnsv1.ZoneKind),
		Observer: e, Writer: e,
		Indexes: map[string]func(*dnsv1.Zone) string{NameIndex: func(z *dnsv1.Zone) string {
			name, _ := nameOf(z)
			return name
		}},
	})
}

type external struct {
	env   *lifecycle.Env
	kube  client.Client
	holds *held.Store
}

func nameOf(z *dnsv1.Zone) (string, error) {
	name, err := dns.ParseZone(string(z.ForProvider.Name))
	if err != nil {
		return "", fault.InvalidSpec.Errorf("spec.forProvider.name: %w", err)
	}
	return name, nil
}

func request(z *dnsv1.Zone, name string) policy.Request {
	return policy.Request{Namespace: z.Namespace, Kind: dnsv1.ZoneKind, Hostname: name}
}

// mayForce checks forceDestroy, which deletes what others own.
func mayForce(conn *providerconfig.Connection, z *dnsv1.Zone, name string) error {
	if !z.ForProvider.ForceDestroy {
		return nil
	}
	r := request(z, name)
	r.Adopt = true
	if err := conn.Check(r); err != nil {
		return fmt.Errorf("spec.forProvider.forceDestroy: %w, or remove the field", err)
	}
	return nil
}

func validate(conn *providerconfig.Connection, z *dnsv1.Zone, name string) error {
	if err := conn.Check(request(z, name)); err != nil {
		return err
	}
	var errs fault.List
	errs.Add(mayForce(conn, z, name))
	if z.ForProvider.Cloudflare != nil && conn.Spec.Cloudflare == nil {
		errs.Add(fault.Unsupported.Errorf("spec.forProvider.cloudflare: %s has no such settings: remove the block, or use a Cloudflare config", conn.Backend))
	}
	return errs.Err()
}

// find checks a Zone, and returns its name and the zone at the vendor.
func find(ctx context.Context, conn *providerconfig.Connection, z *dnsv1.Zone) (string, *zonesync.Zone, error) {
	name, err := nameOf(z)
	if err != nil {
		return "", nil, err
	}
	if !meta.WasDeleted(z) {
		if err := validate(conn, z, name); err != nil {
			return "", nil, err
		}
	}
	watcher := object.Ref(dnsv1.ZoneKind, z)
	live, err := conn.Zone(ctx, name)
	if err != nil {
		conn.DNS.Await(watcher)
		return name, nil, err
	}
	live.Watch(watcher, "")
	return name, live, nil
}

func (e *external) Observe(ctx context.Context, conn *providerconfig.Connection, z *dnsv1.Zone) (lifecycle.Observation, error) {
	name, _ := nameOf(z) // An invalid one is reported below, and so is a refusal.
	late, err := conn.DNS.AwaitLateZone(ctx, name)
	if fault.Failed(err) {
		return lifecycle.Observation{}, err
	}
	o, err := e.observe(ctx, conn, z)
	if !late.IsZero() && meta.WasDeleted(z) && !o.Exists && !o.Busy && !fault.Failed(err) {
		return lifecycle.Observation{Busy: true, LookAgain: late, Unready: lifecycle.LateWrite(conn)}, nil
	}
	return o, err
}

func (e *external) observe(ctx context.Context, conn *providerconfig.Connection, z *dnsv1.Zone) (lifecycle.Observation, error) {
	name, live, err := find(ctx, conn, z)
	if name != "" && record.AbandonedZone(z) == name {
		z.AtProvider = dnsv1.ZoneObservation{}
	}
	// The account knows nothing of a deletion that got no answer, or that came before a restart. The zone's Records ask it too.
	if id := z.Annotations[deleting]; id != "" && id == z.AtProvider.ID && meta.WasDeleted(z) && errors.Is(err, fault.ZoneNotFound) {
		conn.DNS.NoteDeleted(name, id)
	}
	o := lifecycle.Observation{ExternalName: name}
	if missing := outOfReach(conn, z, name, live, err); missing != nil && meta.WasDeleted(z) {
		return lifecycle.Observation{Busy: true, Unready: missing}, nil
	} else if missing != nil {
		return o, missing
	}
	if errors.Is(err, fault.ZoneNotFound) {
		return observeAbsent(conn, z, name)
	} else if err != nil {
		return o, err
	}
	c, err := e.resolve(ctx, conn, z, live)
	if err != nil {
		return o, err
	}
	if _, asks := wantedSigning(z); asks && !meta.WasDeleted(z) {
		if err := cmp.Or(checkSigning(conn, z, c.zone.Capabilities.Private), c.signingErr); err != nil {
			return o, err
		}
	}
	if o, err = e.observeLive(ctx, conn, z, live, c); err != nil {
		return o, err
	}
	if !meta.WasDeleted(z) {
		e.observeSigning(ctx, conn, z, c, &o)
	} else if o.Exists && !o.Busy && !policy.Releases(conn.Spec, z) {
		if r, obstacle := search(z, c, false).MayDelete(ctx, e.env, live); obstacle != nil && !e.heldInParent(ctx, r) {
			o.Busy, o.Unready = true, obstacle
		}
	}
	z.AtProvider.PendingChange = o.Pending
	return o, nil
}

func (e *external) observeLive(
	ctx context.Context, conn *providerconfig.Connection, z *dnsv1.Zone, live *zonesync.Zone, c resolvedZone,
) (_ lifecycle.Observation, err error) {
	name := live.Name()
	o := lifecycle.Observation{ExternalName: name}
	var braked []ownership.Marker
	if meta.WasDeleted(z) {
		if _, braked, err = e.holds.In(ctx, live); err != nil {
			return o, err
		}
	}

	var refusal error
	err = live.Read(ctx, func(s *dns.Snapshot) {
		z.AtProvider = observation(c, s, z.AtProvider)
		switch {
		case !manages(conn, z):
			o.Exists, refusal = !meta.WasDeleted(z), c.owner.CanObserve(ownership.Existing{Label: "the zone " + name, Marker: c.marker(s)})
		case meta.WasDeleted(z) && policy.Releases(conn.Spec, z):
			o.Exists, o.Pending = c.marker(s) == c.owner.Marker(), "remove the marker from the zone "+name
		case meta.WasDeleted(z):
			o.Exists, o.Pending = c.holds(s) && !slices.Contains(braked, c.marker(s)), "delete the zone "+name
			if err := c.mayDelete(s); o.Exists && errors.Is(err, fault.Forbidden) {
				o.Busy, o.Unready = true, err
			}
		default:
			if _, refusal = c.plan(s); refusal == nil && z.ForProvider.PrivateNetworks != nil {
				refusal = conn.DNS.CheckZone(c.settings())
			}
			o.Exists, o.Adopting = !c.unfinished(s), c.marker(s) != c.owner.Marker()
			if o.Adopting {
				o.Pending = "mark the zone " + name + " as ours"
			} else if !c.settings().Equal(c.zone.Settings) {
				o.Pending = "update the settings of the zone " + name
			}
		}
		if c.marker(s) != "" && !conn.DNS.ExpectsZone(name) {
			meta.RemoveAnnotations(z, creatingSince)
		}
		if refusal != nil && !c.holds(s) {
			z.AtProvider = dnsv1.ZoneObservation{}
		}
	})
	if refusal != nil {
		return o, refusal
	}
	return o, err
}

func manages(conn *providerconfig.Connection, z *dnsv1.Zone) bool {
	return conn.DNS.ManagesZones() && !z.OnlyObserves()
}

// outOfReach returns an error if a Zone has held a zone that it cannot find, and
// that is not known to be deleted. A second one would have other name servers.
func outOfReach(conn *providerconfig.Connection, z *dnsv1.Zone, name string, live *zonesync.Zone, lookup error) error {
	id := z.AtProvider.ID
	_, holder, _ := ownership.Marker(z.AtProvider.Marker).Parse()
	if holder != object.Ref(dnsv1.ZoneKind, z).Holder() || z.OnlyObserves() || name == "" || conn.DNS.Deleted(name, id) {
		return nil
	}
	switch {
	case lookup == nil && !live.Info().Is(id):
		lookup = fault.ZoneNotFound.Errorf("%s leads to another zone of that name: put back its credential or the zone's id", conn.Ref)
	case !fault.ClassOf(lookup).Refusal():
		return nil
	}
	return record.OutOfReach("the zone "+id, name, lookup)
}

func observeAbsent(conn *providerconfig.Connection, z *dnsv1.Zone, name string) (lifecycle.Observation, error) {
	o := lifecycle.Observation{ExternalName: name}
	z.AtProvider = dnsv1.ZoneObservation{}
	if !conn.DNS.ManagesZones() {
		return o, fault.ZoneNotFound.Errorf("%s has no zone %s, and cannot create zones: add it on the server", conn.Backend, name)
	}
	if manages(conn, z) {
		settings := wanted(z.ForProvider, backend.ZoneSettings{})
		if err := fault.Join(conn.DNS.CheckZone(settings), checkSigning(conn, z, len(settings.Networks) > 0)); err != nil {
			return o, err
		}
		o.Pending = "create the zone " + name
	}
	z.AtProvider.PendingChange = o.Pending
	return o, nil
}

func observation(c resolvedZone, s *dns.Snapshot, last dnsv1.ZoneObservation) dnsv1.ZoneObservation {
	at := dnsv1.ZoneObservation{ID: c.zone.ID, NameServers: slices.Clone(c.zone.NameServers), Status: c.zone.Status, Marker: string(c.marker(s))}
	at.DNSSEC = signingObservation(c, last)
	if apex, ok := s.Find(s.Zone(), dns.NS, ""); ok && len(at.NameServers) == 0 {
		for _, host := range apex.Texts() {
			at.NameServers = append(at.NameServers, strings.TrimSuffix(host, "."))
		}
	}
	for _, n := range c.zone.Settings.Networks {
		at.PrivateNetworks = append(at.PrivateNetworks, dnsv1.Network(n))
	}
	if c.zone.Capabilities.Cloudflare {
		at.Cloudflare = &dnsv1.CloudflareZone{Paused: &c.zone.Settings.Paused}
	}
	return at
}
