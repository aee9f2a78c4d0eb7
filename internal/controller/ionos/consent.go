package ionos

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A consent says what a resource may use of others.
type consent struct {
	*subject
	*listings
	env  environment
	conn *providerconfig.Connection
}

// lender is a resource that can let other namespaces use its thing.
type lender interface{ GetAllowedNamespaces() []string }

// mayUse returns nil if the resource may build on a thing. That takes the
// consent of the resource that holds it or, where there is none, the platform's.
func (c consent) mayUse(ctx context.Context, kind string, t *ionosapi.Thing) error {
	held, err := c.ownerConsents(ctx, kind, t)
	if held || err != nil {
		return err
	}
	return c.platformConsents("the " + nounOf(kind) + " " + t.ID + " is held by no " + kind + " of this cluster")
}

func (c consent) mayUseNIC(ctx context.Context, n *ionosapi.NIC) error {
	return cmp.Or(c.mayUse(ctx, v1.NICKind, &n.Thing), c.mayUse(ctx, v1.ServerKind, &n.Server.Thing))
}

// platformConsents asks the access rules, and puts a cause before their refusal.
func (c consent) platformConsents(cause string) error {
	if err := c.conn.AllowsAdoption(c.kind, c.mg.GetNamespace()); err != nil {
		return fmt.Errorf("%s: %w", cause, err)
	}
	return nil
}

// ownerConsents reports whether a resource holds a thing, and returns the refusal of its owner.
func (c consent) ownerConsents(ctx context.Context, kind string, t *ionosapi.Thing) (held bool, err error) {
	owner, err := c.ownerOf(ctx, kind, t)
	if err != nil || owner != nil && c.admittedBy(owner) {
		return owner != nil, err
	}
	label, marker := owned(kind, t).Label, markerOf(t)
	if _, lends := owner.(lender); lends {
		return true, fault.Forbidden.Errorf("%s belongs to another namespace: "+
			"ask its owner to add %s to spec.forProvider.allowedNamespaces of the %s, or name another", label, c.mg.GetNamespace(), kind)
	}
	if owner != nil || (kind == v1.ServerKind || kind == v1.NICKind) && marker != "" && !c.owner.SameInstallation(marker) {
		return owner != nil, fault.Forbidden.Errorf("%s belongs to another namespace or installation: create this resource there, or name another", label)
	}
	return false, nil
}

func (c consent) admittedBy(owner resource.Managed) bool {
	namespace := c.mg.GetNamespace()
	l, lends := owner.(lender)
	return owner.GetNamespace() == namespace || lends && slices.ContainsFunc(l.GetAllowedNamespaces(), func(pattern string) bool {
		matches, _ := path.Match(pattern, namespace) // The schema admits no bad pattern.
		return matches
	})
}

// ownerOf returns the live resource that holds a thing, or nil.
func (c consent) ownerOf(ctx context.Context, kind string, t *ionosapi.Thing) (resource.Managed, error) {
	marker := markerOf(t)
	if c.owner.SameInstallation(marker) {
		return c.env.Holder(ctx, kind, c.owner, owned(kind, t))
	}
	// It may have been renamed by hand, or be held through a config with another ownerID.
	all, err := c.env.Find(ctx, kind, idIndex, t.ID)
	for _, mg := range all {
		at := mg.(managed).GetObserved()
		had := ownership.MarkerIn(at.Name)
		_, holder, _ := had.Parse()
		same := at.Created == created(t) && (kind != v1.LANKind || at.DatacenterID == c.at.DatacenterID)
		if same && (marker == "" || marker == had) && holder == ownership.HolderOf(kind, mg.GetNamespace(), mg.GetName()) {
			return mg, nil
		}
	}
	return nil, err
}

// mayUseAddress is mayUse for the block of a public address, which must be reserved.
func (c consent) mayUseAddress(ctx context.Context, field, ip string) error {
	blocks, err := c.blocks.Get(ctx, c.maxAge)
	if err != nil {
		return err
	}
	block := first(blocks, func(b *ionosapi.IPBlock) bool { return slices.Contains(b.Properties.IPs, ip) })
	if block == nil {
		return fault.InvalidSpec.Errorf("spec.forProvider.%s: %s is in none of the contract's IP blocks: give a reserved address", field, ip)
	}
	if err := c.mayUse(ctx, v1.IPBlockKind, &block.Thing); err != nil {
		return fmt.Errorf("spec.forProvider.%s: %s: %w", field, ip, err)
	}
	return nil
}

// mayCopy returns nil if a new volume may be filled from what has an ID. An
// image is there to be copied, but a snapshot holds somebody's data.
func (c consent) mayCopy(ctx context.Context, field, id string) error {
	if id == "" {
		return nil
	}
	denied := c.platformConsents(field + ".image.id: " + id + " is no image that the token sees, and a snapshot is held by no resource")
	if _, known := c.knownImages.Load(id); known || denied == nil {
		return nil
	}
	isImage, err := c.api.Exists(ctx, "/images/"+url.PathEscape(id))
	if !isImage {
		return cmp.Or(err, denied)
	}
	c.knownImages.Store(id, true)
	return nil
}

// mayJoin returns nil if a LAN may be in a cross connect. No resource holds
// one, and joining it reaches into the LANs that are in it already.
func (c consent) mayJoin(ctx context.Context, id string, joined bool) error {
	if err := c.platformConsents("spec.forProvider.crossConnectID: a cross connect is held by no resource"); err != nil || joined {
		return err
	}
	members, err := c.env.Find(ctx, v1.LANKind, crossConnectIndex, strings.ToLower(id))
	if slices.ContainsFunc(members, func(mg resource.Managed) bool { return !mg.(managed).OnlyObserves() && !c.admittedBy(mg) }) {
		return fault.Forbidden.Errorf("spec.forProvider.crossConnectID: a LAN of another namespace is in the cross connect %s: "+
			"ask its owner to add %s to spec.forProvider.allowedNamespaces of that LAN", id, c.mg.GetNamespace())
	}
	return err
}
