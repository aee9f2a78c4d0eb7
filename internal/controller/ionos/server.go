package ionos

import (
	"cmp"
	"context"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
)

// Memory can be added to a running server only between these sizes, in MB.
const minHotPlugRAM, maxHotPlugRAM = 1024, 240 << 10

// A serverPlanner plans Servers.
type serverPlanner struct {
	*locator
	restarts restartPolicy
	source   volumeSource
}

func (pl serverPlanner) plan(ctx context.Context, r *v1.Server) (plan, error) {
	p, was := &r.ForProvider, r.AtProvider.VMState
	dc, live, err := findIn(ctx, pl.locator, func(dc *ionosapi.Contents) []*ionosapi.Server { return dc.Servers })
	if !fault.Failed(err) {
		r.AtProvider = v1.ServerObservation{Observed: *pl.at}
	}
	// A server gets and loses a public address that is not reserved as it starts and stops.
	if err == nil && was != vmState(live) {
		err = cmp.Or(pl.wakeNICs(ctx, live), pl.wakeSourceRules(ctx))
	}
	if err != nil || live == nil && pl.deleting {
		return plan{}, err
	}
	if live == nil {
		return pl.createServer(ctx, dc, p)
	}
	have, at := live.Properties, &r.AtProvider
	at.Type, at.Cores, at.RAMMB, at.CPUFamily, at.VMState = have.Type, have.Cores, have.RAM, have.CPUFamily, have.VMState
	if have.BootVolume != nil {
		at.BootVolumeID = have.BootVolume.ID
	}
	if r.OnlyObserves() {
		at.NICs = nicsOf(dc, live)
	}
	if have.Type == ionosapi.Cube {
		rename := func(name string) ionosapi.Write { return live.Patch(ionosapi.ServerProperties{Name: name}) }
		if next, spared, err := pl.spareImported(p.ForceDestroy, rename); spared {
			return next, err
		}
	}
	if pl.deleting {
		if err := pl.handOver(ctx, dc, live.Entities.NICs.Items...); err != nil {
			return held(err)
		}
		return pl.remove(live.Delete()), nil
	}

	err = fault.Join(checkImmutable(pl.locator, "type", have.Type, string(p.Type)),
		checkImmutable(pl.locator, "availabilityZone", have.AvailabilityZone, explicitZone(p.AvailabilityZone)))
	if p.Cube != nil {
		err = fault.Join(err, checkImmutable(pl.locator, "cube.templateID", have.Template, strings.ToLower(string(p.Cube.TemplateID))))
	}
	if err != nil {
		return plan{}, err
	}
	return pl.updateServer(ctx, dc, live, p)
}

func nicsOf(dc *ionosapi.Contents, live *ionosapi.Server) (nics []v1.ServerNIC) {
	for _, n := range live.Entities.NICs.Items {
		lan := lanNumbered(dc, n.Properties.LAN)
		nics = append(nics, v1.ServerNIC{ID: n.ID, LANID: n.Properties.LAN, Public: lan != nil && ptr.Deref(lan.Properties.Public, false)})
	}
	return nics
}

func (pl serverPlanner) wakeNICs(ctx context.Context, live *ionosapi.Server) error {
	if live == nil {
		return nil
	}
	for _, nic := range live.Entities.NICs.Items {
		if err := pl.env.WakeFound(ctx, v1.NICKind, idIndex, nic.ID); err != nil {
			return err
		}
	}
	return nil
}

func vmState(live *ionosapi.Server) string {
	if live == nil {
		return ""
	}
	return live.Properties.VMState
}

func (pl serverPlanner) createServer(ctx context.Context, dc *ionosapi.Contents, p *v1.ServerParameters) (plan, error) {
	want := ionosapi.ServerProperties{
		Name: pl.name(p.Named), Hostname: p.Hostname, Type: string(cmp.Or(p.Type, v1.ServerEnterprise)),
		Cores: p.Cores, RAM: p.RAMMB, CPUFamily: p.CPUFamily, AvailabilityZone: p.AvailabilityZone,
	}
	if p.Cube == nil {
		return pl.create(dc.CreateServer(want, nil)), checkServer(dc.Properties.CPUs, want, want)
	}
	if p.Cube.Image == nil && p.Cube.LicenceType == "" {
		return plan{}, fault.InvalidSpec.Errorf("spec.forProvider.cube: give an image, or a licenceType for an empty volume")
	}
	volume, err := pl.source.contentsOf(ctx, dc, "spec.forProvider.cube", p.Cube.Contents, 0)
	volume.Name, volume.Type, want.Template = pl.mg.GetName(), "DAS", string(p.Cube.TemplateID)
	return pl.create(dc.CreateServer(want, &volume)), err
}

// updateServer stops a server before it changes it, and starts it last, so
// that no change costs a restart that can be avoided.
func (pl serverPlanner) updateServer(ctx context.Context, dc *ionosapi.Contents, live *ionosapi.Server, p *v1.ServerParameters) (plan, error) {
	have := live.Properties
	patch := ionosapi.ServerProperties{Name: pl.name(p.Named), Hostname: changed(have.Hostname, p.Hostname)}
	if next := update(pl.locator, patch, live.Patch); next.action != "" || next.hold != nil {
		return next, nil
	}
	// This goes by what IONOS shows and not by other resources, which a rebuilt cluster lacks at first.
	if live.Running() && (p.PowerState == v1.Stopped || p.BootVolumeRef != nil && !live.Bootable()) {
		next := do("stop the server", live.Stop())
		next.hold = fault.Waiting.Errorf("the server is being stopped")
		return next, nil
	}

	patch = ionosapi.ServerProperties{Cores: changed(have.Cores, p.Cores), RAM: changed(have.RAM, p.RAMMB), CPUFamily: changed(have.CPUFamily, p.CPUFamily)}
	if err := checkServer(dc.Properties.CPUs, have, patch); err != nil {
		return held(err)
	}
	boot, waiting := pl.bootVolume(ctx, dc, live, p)
	if boot != nil && boot != live.Boot {
		patch.BootVolume = &ionosapi.Reference{ID: boot.ID}
	}
	if change := rebootFor(live, patch); change != "" {
		if err := pl.restarts.mayRestart(ctx, live, p.AllowReboot, change); err != nil {
			return held(err)
		}
	}
	if next := update(pl.locator, patch, live.Patch); next.action != "" || live.Running() || live.Stopped() && p.PowerState == v1.Stopped {
		return next, nil
	}

	if !live.Stopped() {
		return plan{hold: fault.Waiting.Errorf("the server is in the state %s: if that lasts, restart it at IONOS", cmp.Or(have.VMState, "NOSTATE"))}, nil
	}
	if waiting = cmp.Or(waiting, pl.startable(ctx, dc, live, p.StartAfter)); waiting != nil {
		return held(waiting)
	}
	next := do("start the server", live.Start())
	next.hold = fault.Waiting.Errorf("the server is being started")
	return next, nil
}

// rebootFor describes the part of a patch that would restart the server, if any.
func rebootFor(live *ionosapi.Server, patch ionosapi.ServerProperties) string {
	have := live.Properties
	switch {
	case !live.Running():
		return ""
	case patch.Cores != 0 && (patch.Cores < have.Cores || needsRestart(live, live.HotPlug().CPU)):
		return "change its cores"
	case patch.RAM != 0 && (patch.RAM < have.RAM || needsRestart(live, live.HotPlug().RAM)),
		patch.RAM != 0 && live.Bootable() && (have.RAM < minHotPlugRAM || patch.RAM > maxHotPlugRAM):
		return "change its memory"
	case patch.CPUFamily != "":
		return "change its CPU family"
	case patch.BootVolume != nil:
		return "change its boot volume"
	default:
		return ""
	}
}

// bootVolume returns the volume that the spec boots from, once it is attached.
func (pl serverPlanner) bootVolume(ctx context.Context, dc *ionosapi.Contents, live *ionosapi.Server, p *v1.ServerParameters) (*ionosapi.Volume, error) {
	if p.BootVolumeRef == nil {
		return nil, nil
	}
	volume, mg, err := resolve(ctx, pl.locator, namedLink(v1.VolumeKind, "bootVolume", p.BootVolumeRef.Name), dc.Volumes)
	if err == nil && volume.Server != live {
		return nil, awaits(mg, "waiting for the Volume %s to be attached: its serverRef must name this Server", p.BootVolumeRef.Name)
	}
	return volume, err
}

// startable returns nil once all that a server starts after is Ready on it.
func (pl serverPlanner) startable(ctx context.Context, dc *ionosapi.Contents, live *ionosapi.Server, after *v1.StartAfter) error {
	if after == nil {
		return nil
	}
	nics := live.Entities.NICs.Items
	hasNIC := func(mg managed) bool { return thingOf(mg, nics) != nil }
	hasRule := func(mg managed) bool {
		// One with sourceLabels has no ID of its own.
		if r := mg.(*v1.FirewallRule); len(r.ForProvider.SourceLabels) > 0 {
			return byID(nics, r.AtProvider.NICID) != nil
		}
		rule := thingOf(mg, dc.Rules)
		return rule != nil && rule.NIC.Server == live
	}
	return cmp.Or(pl.allReady(ctx, v1.NICKind, after.NICs, hasNIC), pl.allReady(ctx, v1.FirewallRuleKind, after.FirewallRules, hasRule))
}

func (pl serverPlanner) allReady(ctx context.Context, kind string, refs []v1.LocalReference, onServer func(managed) bool) error {
	for _, ref := range refs {
		switch mg, err := pl.target(ctx, namedLink(kind, "startAfter", ref.Name)); {
		case err != nil:
			return err
		case !onServer(mg):
			return notThere(kind, mg)
		case mg.GetCondition(xpv2.TypeReady).Status != corev1.ConditionTrue:
			return awaits(mg, "waiting for the %s %s to be Ready", kind, ref.Name)
		}
	}
	return nil
}
