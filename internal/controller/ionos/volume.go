package ionos

import (
	"cmp"
	"context"
	"strings"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
)

// A volumePlanner plans Volumes.
type volumePlanner struct {
	*locator
	restarts restartPolicy
	source   volumeSource
}

func (pl volumePlanner) plan(ctx context.Context, r *v1.Volume) (plan, error) {
	p := &r.ForProvider
	dc, live, err := findIn(ctx, pl.locator, func(dc *ionosapi.Contents) []*ionosapi.Volume { return dc.Volumes })
	if !fault.Failed(err) {
		r.AtProvider = v1.VolumeObservation{Observed: *pl.at}
	}
	if err != nil || live == nil && pl.deleting {
		return plan{}, err
	}
	if live == nil {
		return pl.createVolume(ctx, dc, p)
	}
	have, at := live.Properties, &r.AtProvider
	at.SizeGB, at.Type, at.ImageID, at.LicenceType = int32(have.Size), have.Type, have.Image, have.LicenceType
	if live.Server != nil {
		at.ServerID = live.Server.ID
	}
	rename := func(name string) ionosapi.Write { return live.Patch(ionosapi.VolumeProperties{Name: name}) }
	if next, spared, err := pl.spareImported(p.ForceDestroy, rename); spared {
		return next, err
	}
	if pl.deleting {
		return pl.deleteVolume(ctx, live, p)
	}

	// IONOS shows SSD as the class that it stands for.
	if !strings.HasPrefix(have.Type, string(p.Type)) {
		err = checkImmutable(pl.locator, "type", have.Type, string(p.Type))
	}
	if err = fault.Join(err, checkImmutable(pl.locator, "availabilityZone", have.AvailabilityZone, explicitZone(p.AvailabilityZone))); err != nil {
		return plan{}, err
	}
	patch := ionosapi.VolumeProperties{Name: pl.name(p.Named), Size: changed(have.Size, max(have.Size, float64(p.SizeGB))), HotPlug: ionosapi.HotPlug{
		CPU: changedPtr(have.CPU, p.HotPlug), RAM: changedPtr(have.RAM, p.HotPlug), NIC: changedPtr(have.NIC, p.HotPlug),
		NICUnplug: changedPtr(have.NICUnplug, p.HotPlug), Disk: changedPtr(have.Disk, p.HotPlug), DiskUnplug: changedPtr(have.DiskUnplug, p.HotPlug),
	}}
	if s := live.Server; s != nil && s.Running() && s.Boot == live && patch.HotPlug != (ionosapi.HotPlug{}) {
		if err := pl.restarts.mayRestart(ctx, s, p.AllowReboot, "change what its boot volume can hot-plug"); err != nil {
			return held(err)
		}
	}
	if next := update(pl.locator, patch, live.Patch); next.action != "" || next.hold != nil {
		return next, nil
	}
	return pl.attachment(ctx, dc, live, p)
}

func (pl volumePlanner) createVolume(ctx context.Context, dc *ionosapi.Contents, p *v1.VolumeParameters) (plan, error) {
	// A volume that could never be attached would only cost money.
	if server := byID(dc.Servers, string(p.ServerID)); server != nil {
		if err := pl.consent.mayUse(ctx, v1.ServerKind, &server.Thing); err != nil {
			return plan{}, err
		}
	}
	want, err := pl.source.contentsOf(ctx, dc, "spec.forProvider", p.Contents, p.SizeGB)
	want.Name, want.Type, want.AvailabilityZone = pl.name(p.Named), cmp.Or(string(p.Type), "HDD"), p.AvailabilityZone
	return pl.create(dc.CreateVolume(want)), err
}

// attachment plans the move of a volume to the server that its spec names.
func (pl volumePlanner) attachment(ctx context.Context, dc *ionosapi.Contents, live *ionosapi.Volume, p *v1.VolumeParameters) (plan, error) {
	var want *ionosapi.Server
	var owner managed
	if l := serverLink(&p.OnServer); l.given() {
		var err error
		if want, owner, err = resolve(ctx, pl.locator, l, dc.Servers); err == nil {
			err = pl.consent.mayUse(ctx, v1.ServerKind, &want.Thing)
		}
		if err != nil {
			return held(err)
		}
	}
	if live.Server == want {
		return plan{}, nil
	}

	if from := live.Server; from != nil {
		if !pl.owner.SameInstallation(markerOf(&from.Thing)) || pl.consent.mayUse(ctx, v1.ServerKind, &from.Thing) != nil {
			if want == nil {
				return plan{}, nil
			}
			return plan{hold: fault.Conflict.Errorf("the volume is attached to the server %s, which is not ours: detach it at IONOS", from.ID)}, nil
		}
		return pl.detach(ctx, live, p.AllowReboot)
	}

	server, _ := owner.(*v1.Server)
	switch {
	case pl.parentDeleted != nil:
		return plan{hold: pl.parentDeleted}, nil
	// A first volume would be booted at once, before the rest is in place.
	case server != nil && server.ForProvider.BootVolumeRef != nil && !want.Bootable() && !want.Stopped():
		return plan{hold: awaits(server, "waiting for the Server %s to be stopped before its first boot", server.Name)}, nil
	case needsRestart(want, want.HotPlug().Disk):
		if err := pl.restarts.mayRestart(ctx, want, p.AllowReboot, "attach the volume"); err != nil {
			return held(err)
		}
	}
	return do("attach the volume to the server "+want.ID, live.Attach(want)), nil
}

// deleteVolume destroys only a volume that no system has in use.
func (pl volumePlanner) deleteVolume(ctx context.Context, live *ionosapi.Volume, p *v1.VolumeParameters) (plan, error) {
	s := live.Server
	if s == nil {
		return pl.remove(live.Delete()), nil
	}
	ours, err := pl.consent.ownerConsents(ctx, v1.ServerKind, &s.Thing)
	switch {
	case fault.Failed(err):
		return plan{}, err
	case err != nil:
		return plan{hold: fault.InUse.Errorf("the volume is attached to the server %s of another namespace or installation: detach it at IONOS", s.ID)}, nil
	case s.Stopped():
		next := pl.remove(live.Delete())
		next.steady = &s.Thing // It may be starting.
		return next, nil
	case !ours:
		return plan{hold: fault.InUse.Errorf("the volume is attached to the running server %s, which no Server holds: "+
			"stop that, or detach the volume at IONOS", s.ID)}, nil
	case !serverLink(&p.OnServer).given():
		return pl.detach(ctx, live, p.AllowReboot)
	}
	return plan{hold: fault.InUse.Errorf("the volume is attached to the running server %s: stop or delete the Server, "+
		"or detach the volume by naming only its datacenter in spec.forProvider", s.ID)}, nil
}

// detach plans to take a volume from a server of ours.
func (pl volumePlanner) detach(ctx context.Context, live *ionosapi.Volume, allowReboot bool) (plan, error) {
	s := live.Server
	if s.Running() && (s.Boot == live || needsRestart(s, s.HotPlug().DiskUnplug)) {
		if err := pl.restarts.mayUnplug(ctx, s, allowReboot, "take the volume away"); err != nil {
			return held(err)
		}
	}
	return do("detach the volume from the server "+s.ID, live.Detach()), nil
}
