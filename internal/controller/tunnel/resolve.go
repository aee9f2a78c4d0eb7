package tunnel

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/types"

	v1 "github.com/frontage-io/frontage/apis/cloudflare/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cloudflareapi"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A resolvedTunnel is a Tunnel and the tunnel that it holds or may take.
type resolvedTunnel struct {
	*account
	spec  *v1.Tunnel
	owner ownership.Owner
	// live has no ID if there is no tunnel.
	live cloudflareapi.Tunnel
	held bool
}

func plainName(t *v1.Tunnel) string { return cmp.Or(t.ForProvider.Name, t.Name) }

func (c resolvedTunnel) name() string { return c.owner.Marker().InName(plainName(c.spec)) }

// resolve looks for a Tunnel's tunnel in a listing of at most that age.
func (s *shared) resolve(ctx context.Context, conn *providerconfig.Connection, t *v1.Tunnel, maxAge time.Duration) (resolvedTunnel, error) {
	a, err := service.Of(conn)
	if err != nil {
		return resolvedTunnel{}, err
	}
	all, err := a.tunnels.Get(ctx, maxAge)
	if err != nil {
		return resolvedTunnel{}, err
	}
	return s.choose(ctx, conn, a, t, all)
}

// choose finds a Tunnel's tunnel. One that it has had is looked up by ID if the listing lacks it.
func (s *shared) choose(ctx context.Context, conn *providerconfig.Connection, a *account, t *v1.Tunnel, all []cloudflareapi.Tunnel) (resolvedTunnel, error) {
	c := resolvedTunnel{account: a, spec: t, owner: lifecycle.OwnerFor(conn, v1.TunnelKind, t)}
	known := true
	if id := lastID(t, t.AtProvider.ID); id != "" && !slices.ContainsFunc(all, withID(id)) {
		found, err := a.tunnel.get(ctx, id, s.lookupAge(t))
		if err != nil {
			return c, err
		}
		known = found != nil
		if known && found.DeletedAt == nil {
			all = append(slices.Clip(all), *found)
		}
	}
	if err := c.pick(all, known); err != nil || c.held || c.live.ID == "" {
		return c, err
	}
	return c, s.take(ctx, c)
}

func withID(id string) func(cloudflareapi.Tunnel) bool {
	return func(l cloudflareapi.Tunnel) bool { return l.ID == id }
}

// formerID returns the tunnel that the Tunnel has held, under any ownerID.
func (c *resolvedTunnel) formerID() string {
	return formerID(c.spec, c.owner, c.spec.AtProvider.ID, ownership.MarkerIn(c.spec.AtProvider.Name))
}

// pick sets the tunnel that the Tunnel holds or asks for. known is whether the
// account knows the one that it had last, if only as deleted.
func (c *resolvedTunnel) pick(all []cloudflareapi.Tunnel, known bool) error {
	imported, former, name := object.ImportName(c.spec), c.formerID(), plainName(c.spec)
	first := func(wanted func(cloudflareapi.Tunnel) bool) bool {
		i := slices.IndexFunc(all, wanted)
		if i >= 0 {
			c.live = all[i]
		}
		return i >= 0
	}
	var standing ownership.Standing
	c.live, standing = ownership.Find(c.owner, all, former, func(l cloudflareapi.Tunnel) (string, ownership.Marker) { return l.ID, ownership.MarkerIn(l.Name) })
	c.held = standing == ownership.Own
	switch {
	case c.held && imported != c.live.ID && !meta.WasDeleted(c.spec) && slices.ContainsFunc(all, withID(imported)):
		return fault.Conflict.Errorf("this Tunnel holds the tunnel %s, and cannot import another: "+
			"remove crossplane.io/external-name, and import with a new Tunnel", c.live.ID)
	case c.held, imported != "" && first(withID(imported)):
	case former != "" && !known:
		return lost("tunnel", former, v1.TunnelKind)
	case imported != "":
		return fault.InvalidSpec.Errorf("crossplane.io/external-name: the account has no tunnel with the ID %.64q: "+
			"correct it, or remove it to create a tunnel", imported)
	case first(withID(former)), standing == ownership.Inherited, !c.owner.Adopts():
	case first(func(l cloudflareapi.Tunnel) bool { return l.Name == name }):
	default:
		first(func(l cloudflareapi.Tunnel) bool {
			return strings.HasPrefix(l.Name, name+ownership.NameSeparator) && c.owner.SameInstallation(ownership.MarkerIn(l.Name))
		})
	}
	return nil
}

// take decides on a tunnel that is not held. Observing needs the same right as
// taking over, since it reveals the token.
func (s *shared) take(ctx context.Context, c resolvedTunnel) error {
	thing := ownership.Existing{Label: "the tunnel " + c.live.ID, Marker: ownership.MarkerIn(c.live.Name), Identical: true}
	if err := lifecycle.CanAcquire(ctx, s.env, c.owner, thing); err != nil {
		return err
	}
	if !c.live.Remote() && !c.spec.OnlyObserves() {
		return fault.Unsupported.Errorf("the tunnel %s takes its rules from a local file: "+
			"migrate it in the Cloudflare dashboard, or set managementPolicies to [Observe]", c.live.ID)
	}
	return nil
}

// resolveParent resolves a child's Tunnel, once that has a tunnel.
// placedOn is the tunnel in the child's status.
func (s *shared) resolveParent(
	ctx context.Context, conn *providerconfig.Connection, child lifecycle.Managed, key types.NamespacedName, placedOn string,
) (resolvedTunnel, error) {
	t, err := s.parent(ctx, key)
	if err != nil {
		return resolvedTunnel{}, err
	}
	c, err := s.resolve(ctx, conn, t, s.env.PollInterval)
	if fault.Failed(err) {
		return c, err
	}
	// A refusal would let the child go, and leave what it made serving.
	if class := fault.ClassOf(err); (class == fault.Lost || class == fault.Conflict) && meta.WasDeleted(child) && placedOn != "" && placedOn == c.formerID() {
		return c, fault.Unavailable.Errorf("the Tunnel %s reports %s, so this cannot be removed from its tunnel: "+
			"the deletion waits until that is mended or deleted", key, class)
	}
	if err != nil || c.live.ID == "" || !c.held && !t.OnlyObserves() || !meta.WasDeleted(child) && conn.Allows(v1.TunnelKind, t.Namespace) != nil {
		return c, fault.Waiting.Errorf("spec.forProvider.tunnelRef: the Tunnel %s is not Ready: its conditions say why", key)
	}
	return c, nil
}

// closing returns an error for a child that would join a Tunnel that is being deleted.
func closing(t *v1.Tunnel) error {
	if meta.WasDeleted(t) {
		return fault.Waiting.Errorf("spec.forProvider.tunnelRef: the Tunnel %s/%s is being deleted, and takes nothing new: use another", t.Namespace, t.Name)
	}
	return nil
}

// writable returns an error if the children of a Tunnel may not write.
func (c resolvedTunnel) writable() error {
	if !c.held || !c.spec.Allows(xpv2.ManagementActionUpdate) {
		return fault.ReadOnly.Errorf("the Tunnel %s/%s may not be changed: ask its owner to add Update to its managementPolicies", c.spec.Namespace, c.spec.Name)
	}
	return nil
}
