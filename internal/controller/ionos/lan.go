package ionos

import (
	"context"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
)

// lanNumber returns a LAN's ID as NICs have it.
func lanNumber(l *ionosapi.LAN) int32 {
	n, _ := strconv.ParseInt(l.ID, 10, 32)
	return int32(n)
}

// lanNumbered returns the LAN that NICs know by a number, or nil.
func lanNumbered(dc *ionosapi.Contents, n int32) *ionosapi.LAN {
	return byID(dc.LANs, strconv.Itoa(int(n)))
}

// A lanPlanner plans LANs.
type lanPlanner struct{ *locator }

func (pl lanPlanner) plan(ctx context.Context, r *v1.LAN) (plan, error) {
	p, was := &r.ForProvider, r.AtProvider.ID
	dc, live, err := findIn(ctx, pl.locator, func(dc *ionosapi.Contents) []*ionosapi.LAN { return dc.LANs })
	if !fault.Failed(err) {
		r.AtProvider = v1.LANObservation{Observed: *pl.at}
	}
	// NICs that name a LAN by its ID have lacked the consent of this resource.
	if err == nil && live != nil && was == "" {
		err = pl.env.WakeFound(ctx, v1.NICKind, namespaceIndex, r.Namespace)
	}
	if err != nil || live == nil && pl.deleting {
		return plan{}, err
	}
	var have ionosapi.LANProperties
	if live != nil {
		have = live.Properties
		at := &r.AtProvider
		at.Public, at.IPv4CIDRBlock = ptr.Deref(have.Public, false), have.IPv4
		at.IPv6CIDRBlock, at.CrossConnectID = ptr.Deref(have.IPv6, ""), ptr.Deref(have.CrossConnect, "")
	}
	if pl.deleting {
		return pl.deleteLAN(dc, live), nil
	}

	ipv6, err := wantedIPv6(p.IPv6CIDRBlock, r.AtProvider.IPv6CIDRBlock)
	var errs fault.List
	errs.Add(err)
	joined := strings.EqualFold(ptr.Deref(p.CrossConnectID, ""), r.AtProvider.CrossConnectID)
	if id := ptr.Deref(p.CrossConnectID, ""); id != "" {
		errs.Add(pl.consent.mayJoin(ctx, id, joined))
		if ptr.Deref(p.Public, r.AtProvider.Public) {
			errs.Invalid("spec.forProvider.crossConnectID", "only a private LAN can join a cross connect: remove it, or set public to false")
		}
	}
	if len(errs) > 0 {
		return plan{}, errs.Err()
	}
	patch := ionosapi.LANProperties{Name: pl.name(p.Named), Public: changedPtr(have.Public, p.Public), IPv6: ipv6}
	if !joined {
		patch.CrossConnect = p.CrossConnectID
	}
	if live == nil {
		patch.Public = new(ptr.Deref(p.Public, false))
		return pl.create(dc.CreateLAN(patch)), nil
	}
	return update(pl.locator, patch, live.Patch), nil
}

func (pl lanPlanner) deleteLAN(dc *ionosapi.Contents, live *ionosapi.LAN) plan {
	if slices.ContainsFunc(dc.NICs, func(n *ionosapi.NIC) bool { return n.Properties.LAN == lanNumber(live) }) {
		return plan{hold: fault.InUse.Errorf("the LAN still has NICs: it is deleted once they are gone")}
	}
	if _, late := pl.lateNICs.Get(dc.ID); late {
		return plan{hold: fault.Waiting.Errorf("IONOS did not answer the request for a NIC, which could make the LAN again: the deletion waits for a minute")}
	}
	return pl.remove(live.Delete())
}

// wantedIPv6 returns nil if the live range is as the spec asks.
func wantedIPv6(spec *string, live string) (*string, error) {
	switch {
	case spec == nil, strings.EqualFold(*spec, "AUTO") && live != "":
		return nil, nil
	case strings.EqualFold(*spec, "AUTO"):
		return new("AUTO"), nil
	case *spec == "":
		return changedPtr(&live, spec), nil
	}
	want, err := netip.ParsePrefix(*spec)
	if err != nil || !want.Addr().Is6() || want.Bits() != 64 {
		return nil, fault.InvalidSpec.Errorf("spec.forProvider.ipv6CidrBlock: %q is not an IPv6 /64: give one, or AUTO", *spec)
	}
	if have, _ := netip.ParsePrefix(live); have.Masked() == want.Masked() {
		return nil, nil
	}
	return new(want.Masked().String()), nil
}
