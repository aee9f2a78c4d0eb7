package zone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// Create makes the zone, unless an earlier call got that far, and marks it.
func (e *external) Create(ctx context.Context, conn *providerconfig.Connection, z *dnsv1.Zone) error {
	name, err := nameOf(z)
	settings := wanted(z.ForProvider, backend.ZoneSettings{Marker: conn.Owner(dnsv1.ZoneKind, z, request(z, name)).Marker()})
	if err = cmp.Or(err, conn.DNS.Refused(name, settings)); err != nil {
		return err
	}
	if _, err := conn.DNS.Refresh(ctx, 0); err != nil {
		return err
	}
	if _, _, err = find(ctx, conn, z); errors.Is(err, fault.ZoneNotFound) {
		if err := lifecycle.Annotate(ctx, e.kube, z, creatingSince, time.Now().UTC().Format(time.RFC3339)); err != nil {
			return fmt.Errorf("cannot note that the zone is being created: %w", err)
		}
		if err = conn.DNS.CreateZone(ctx, name, settings); err != nil && fault.ClassOf(err) != fault.Unavailable {
			return errors.Join(err, lifecycle.Annotate(ctx, e.kube, z, creatingSince, ""))
		}
	}
	if err != nil {
		return err
	}
	return e.Update(ctx, conn, z)
}

// resolveAfresh resolves a Zone before a write. The zone may carry its
// marker itself, so that is read again unless it just was.
func (e *external) resolveAfresh(
	ctx context.Context, conn *providerconfig.Connection, z *dnsv1.Zone, maxAge time.Duration,
) (*zonesync.Zone, resolvedZone, error) {
	if _, err := conn.DNS.Refresh(ctx, maxAge); err != nil {
		return nil, resolvedZone{}, err
	}
	_, live, err := find(ctx, conn, z)
	if err != nil {
		return nil, resolvedZone{}, err
	}
	c, err := e.resolve(ctx, conn, z, live)
	return live, c, err
}

func (e *external) Update(ctx context.Context, conn *providerconfig.Connection, z *dnsv1.Zone) error {
	// What the vendor has refused is not worth a read until it is due again.
	if live, c, err := e.resolveAfresh(ctx, conn, z, cache.AnyAge); err == nil {
		if err := live.Refused(c.plan); err != nil {
			return err
		}
		if want, _ := wantedSigning(z); c.resigns && c.settings().Equal(c.zone.Settings) && z.AtProvider.Marker == string(c.owner.Marker()) {
			if err := live.SigningRefused(want); err != nil {
				return err
			}
		}
	}
	live, c, err := e.resolveAfresh(ctx, conn, z, cache.JustNow)
	if err != nil {
		return err
	}
	// The marker has a turn of its own, and does not wait behind its namespace's Records.
	if err := live.Write(ctx, z.Namespace+"/"+dnsv1.ZoneKind, dns.ZoneCompanion(live.Name(), "").Name, c.plan); err != nil {
		return err
	}
	if !c.settings().Equal(c.zone.Settings) {
		if err := live.Update(ctx, c.settings()); err != nil {
			return err
		}
	}
	return e.updateSigning(ctx, z, live, c)
}

func (e *external) Delete(ctx context.Context, conn *providerconfig.Connection, z *dnsv1.Zone) error {
	live, c, err := e.resolveAfresh(ctx, conn, z, cache.AnyAge)
	if err != nil {
		return err
	}
	if policy.Releases(conn.Spec, z) {
		return live.Release(ctx, z.Namespace+"/"+dnsv1.ZoneKind, c.owner.Marker())
	}
	braked, _, err := e.holds.In(ctx, live)
	if err != nil {
		return err
	}
	// The snapshot first, so that waiting for records to go costs no call.
	var hold bool
	var refusal error
	judge := func(s *dns.Snapshot) { hold, refusal = c.brakes(s, conn.Brake(), braked), c.mayDelete(s) }
	err = live.Read(ctx, judge)
	if err == nil && refusal != nil {
		// Whoever has emptied the zone by hand just before is not to wait for a poll, which may be minutes away. The timestamp is in whole seconds.
		err = cmp.Or(live.Refresh(ctx, time.Since(z.DeletionTimestamp.Add(time.Second))), live.Read(ctx, judge))
	}
	if err != nil {
		return err
	}
	// A zone whose DS the brake holds is held with it, so that its namespace can go.
	r, obstacle := search(z, c, false).MayDelete(ctx, e.env, live)
	if hold || refusal == nil && e.heldInParent(ctx, r) {
		whole := configv1.HeldZone{Marker: string(c.owner.Marker()), Owner: configv1.ObjectName(c.owner.Ref), ForceDestroy: c.spec.ForceDestroy}
		return cmp.Or(e.holds.HoldZone(ctx, live, conn.Ref, whole), zonesync.ErrHeld)
	}
	if err := cmp.Or(refusal, obstacle, live.DeletionRefused()); err != nil {
		return err
	}
	if _, err := search(z, c, true).MayDelete(ctx, e.env, live); err != nil {
		return err
	}
	if live, c, err = e.resolveAfresh(ctx, conn, z, cache.JustNow); err != nil {
		return err
	}
	return live.Delete(ctx, zonesync.Author{Owner: c.owner.Ref, Config: ownership.Ref(conn.Ref)}, func(s *dns.Snapshot) error {
		if c.brakes(s, conn.Brake(), braked) {
			return fault.Stale.Errorf("the zone has gained records, so its deletion is judged again")
		}
		if err := c.mayDelete(s); err != nil || z.Annotations[deleting] == c.zone.ID {
			return err
		}
		if err := lifecycle.Annotate(ctx, e.kube, z, deleting, c.zone.ID); err != nil {
			return fmt.Errorf("cannot note that the zone is being deleted: %w", err)
		}
		return nil
	})
}
