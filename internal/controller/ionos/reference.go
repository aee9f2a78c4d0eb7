package ionos

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reference"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/labels"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A link names a thing by its ID, or by a resource in the same namespace. The
// ID is never written to the spec, so a child follows a parent that is made again.
type link struct {
	kind, field, id string
	ref             **xpv2.Reference
	selector        *xpv2.Selector
}

func datacenterLink(in *v1.InDatacenter) link {
	return link{v1.DatacenterKind, "datacenter", strings.ToLower(string(in.DatacenterID)), &in.DatacenterRef, in.DatacenterSelector}
}

func serverLink(on *v1.OnServer) link {
	return link{v1.ServerKind, "server", string(on.ServerID), &on.ServerRef, on.ServerSelector}
}

func nicLink(on *v1.OnNIC) link {
	return link{v1.NICKind, "nic", string(on.NICID), &on.NICRef, on.NICSelector}
}

func lanLink(in *v1.InLAN) link {
	return link{v1.LANKind, "lan", changed("0", strconv.Itoa(int(in.LANID))), &in.LANRef, in.LANSelector}
}

func blockLink(from *v1.FromIPBlock) link {
	return link{v1.IPBlockKind, "ipBlock", "", &from.IPBlockRef, from.IPBlockSelector}
}

// namedLink is a link for a field that has only a name.
func namedLink(kind, field, name string) link {
	return link{kind: kind, field: field, ref: new(&xpv2.Reference{Name: name})}
}

// linksOf returns all the links of a resource. The first is to its datacenter,
// and the second, if there is one, to the parent that may stand in for that.
func linksOf(mg managed) []link {
	switch r := mg.(type) {
	case *v1.IPBlock:
		return []link{datacenterLink(&r.ForProvider.InDatacenter)}
	case *v1.LAN:
		return []link{datacenterLink(&r.ForProvider.InDatacenter)}
	case *v1.Server:
		return []link{datacenterLink(&r.ForProvider.InDatacenter)}
	case *v1.Volume:
		return []link{datacenterLink(&r.ForProvider.InDatacenter), serverLink(&r.ForProvider.OnServer)}
	case *v1.FirewallRule:
		return []link{datacenterLink(&r.ForProvider.InDatacenter), nicLink(&r.ForProvider.OnNIC)}
	case *v1.NIC:
		p := &r.ForProvider
		return []link{datacenterLink(&p.InDatacenter), serverLink(&p.OnServer), lanLink(&p.InLAN), blockLink(&p.FromIPBlock)}
	case *v1.IPFailover:
		p := &r.ForProvider
		return []link{datacenterLink(&p.InDatacenter), lanLink(&p.InLAN), nicLink(&p.OnNIC), blockLink(&p.FromIPBlock)}
	}
	return nil
}

func (l link) given() bool { return l.id != "" || *l.ref != nil || l.selector != nil }

// selectAll turns selectors into references. One that matches nothing yet is
// left for the planner to report.
func selectAll(ctx context.Context, env *lifecycle.Env, mg managed) (changed bool, err error) {
	for _, l := range linksOf(mg) {
		if l.selector == nil || *l.ref != nil {
			continue
		}
		all, err := env.Find(ctx, l.kind, namespaceIndex, mg.GetNamespace())
		if err != nil {
			return false, err
		}
		all = slices.DeleteFunc(all, func(o resource.Managed) bool {
			return meta.WasDeleted(o) || !labels.SelectorFromSet(l.selector.MatchLabels).Matches(labels.Set(o.GetLabels())) ||
				reference.ControllersMustMatch(l.selector) && !meta.HaveSameController(mg, o)
		})
		if len(all) > 0 {
			chosen := slices.MinFunc(all, func(a, b resource.Managed) int { return cmp.Compare(a.GetName(), b.GetName()) })
			*l.ref, changed = &xpv2.Reference{Name: chosen.GetName()}, true
		}
	}
	return changed, nil
}

// target returns the resource that a link names, which must not be changed.
func (loc *locator) target(ctx context.Context, l link) (managed, error) {
	if *l.ref == nil {
		return nil, fault.Waiting.Errorf("spec.forProvider.%sSelector: no %s in this namespace matches: create one, or correct the labels", l.field, l.kind)
	}
	name := (*l.ref).Name
	found, err := loc.env.Holding(ctx, l.kind, ownership.HolderOf(l.kind, loc.mg.GetNamespace(), name))
	switch {
	case err != nil:
		return nil, err
	case found == nil:
		return nil, awaits(nil, "waiting for the %s %s, which does not exist in this namespace: create it, or correct the reference", l.kind, name)
	case meta.WasDeleted(found):
		loc.parentDeleted = fault.Waiting.Errorf("the %s %s is being deleted", l.kind, name)
	}
	return found.(managed), nil
}

func notThere(kind string, mg managed) error {
	return awaits(mg, "waiting for the %s %s to exist at IONOS, in this datacenter and contract", kind, mg.GetName())
}

// resolve returns the thing that a link names, and its resource if it names one.
func resolve[T thing](ctx context.Context, loc *locator, l link, all []T) (found T, mg managed, err error) {
	var none T
	if l.id != "" {
		if found = byID(all, l.id); found == none {
			err = fault.Waiting.Errorf("spec.forProvider.%sID: the datacenter has no %s %s: create it, or correct the ID", l.field, nounOf(l.kind), l.id)
		}
		return found, nil, err
	}
	if mg, err = loc.target(ctx, l); err != nil {
		return none, nil, err
	}
	if found = thingOf(mg, all); found == none {
		return none, nil, notThere(l.kind, mg)
	}
	return found, mg, nil
}

// thingOf returns the thing that is in a resource's status, or nil.
func thingOf[T thing](mg managed, all []T) T {
	at := mg.GetObserved()
	return first(all, func(t T) bool { return t.Self().ID == at.ID && created(t.Self()) == at.Created })
}

// datacenter returns what is in the datacenter of the resource's thing or, if
// it has none, in the one that its spec leads to.
func (loc *locator) datacenter(ctx context.Context) (*ionosapi.Contents, error) {
	id, missing := loc.datacenterID(ctx, loc.mg)
	if fault.Failed(missing) {
		return nil, missing
	}
	if had := loc.at.DatacenterID; loc.formerID() != "" && had != "" && id != "" && id != had {
		loc.elsewhere = fault.Conflict.Errorf("the %s is in the datacenter %s, and its reference leads to %s: "+
			"nothing moves between datacenters, so correct the reference, or delete this resource", loc.noun(), had, id)
		id = had
	}
	// A thing outlasts the resource of its parent, and can still be deleted.
	if id = cmp.Or(id, loc.at.DatacenterID); id == "" {
		return nil, missing
	}
	dc, err := loc.read(ctx, id, loc.maxAge)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read the datacenter %s: %w", id, err)
	case dc == nil && loc.formerID() != "":
		return nil, loc.outOfSight(ctx, "the datacenter "+id, ionosapi.DatacentersPath+"/"+id)
	case dc == nil:
		loc.clearObserved()
		return nil, missing
	}
	loc.dc, loc.at.DatacenterID = dc, dc.ID
	if !loc.deleting {
		loc.denied = loc.consent.mayUse(ctx, v1.DatacenterKind, &dc.Thing)
	}
	return dc, nil
}

// datacenterID returns the datacenter that a resource's spec leads to, or "", and what to report if it is not there.
func (loc *locator) datacenterID(ctx context.Context, of managed) (id string, missing error) {
	links := linksOf(of)
	l := links[0]
	if !l.given() && len(links) > 1 && links[1].given() {
		l = links[1]
	}
	if l.id != "" {
		return l.id, fault.Waiting.Errorf("spec.forProvider.datacenterID: the contract has no datacenter %s: create it, or correct the ID", l.id)
	}
	mg, err := loc.target(ctx, l)
	if err != nil {
		return "", err
	}
	// A deletion would take its thing for absent, though the parent may only have lost its status.
	if id = mg.GetObserved().DatacenterID; id == "" && loc.deleting && l.kind != v1.DatacenterKind {
		return loc.datacenterID(ctx, mg)
	}
	return id, notThere(l.kind, mg)
}

// address returns one address of an IPBlock, or "" if none is named.
func (loc *locator) address(ctx context.Context, from *v1.FromIPBlock) (string, error) {
	l := blockLink(from)
	if !l.given() {
		return "", nil
	}
	blocks, err := loc.blocks.Get(ctx, loc.maxAge)
	if err != nil {
		return "", err
	}
	block, _, err := resolve(ctx, loc, l, blocks)
	switch {
	case err != nil:
		return "", err
	case len(block.Properties.IPs) == 0:
		return "", fault.Waiting.Errorf("waiting for the addresses of the IPBlock %s", from.IPBlockRef.Name)
	case int(from.IPBlockIndex) >= len(block.Properties.IPs):
		return "", fault.InvalidSpec.Errorf("spec.forProvider.ipBlockIndex: the block has %d addresses, counted from 0: use a lower index", len(block.Properties.IPs))
	}
	return slices.Sorted(slices.Values(block.Properties.IPs))[from.IPBlockIndex], nil
}
