package tunnel

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/frontage-io/frontage/apis/cloudflare/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/cloudflareapi"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
	"github.com/frontage-io/frontage/internal/tunnel"
)

type tunnels struct{ *shared }

func validate(conn *providerconfig.Connection, t *v1.Tunnel) error {
	p := t.ForProvider
	var errs fault.List
	if strings.Contains(p.Name, ownership.NameSeparator) {
		errs.Invalid("spec.forProvider.name", "%s starts the ownership marker: give the name without it", ownership.NameSeparator)
	}
	if err := tunnel.CheckService(cmp.Or(p.CatchAll, tunnel.NotFound)); err != nil {
		errs.Invalid("spec.forProvider.catchAll", "%w", err)
	}
	errs.Add(conn.Allows(v1.TunnelKind, t.Namespace), policy.ValidateRoutes(p.AllowedRoutes))
	return errs.Err()
}

func (e tunnels) Observe(ctx context.Context, conn *providerconfig.Connection, t *v1.Tunnel) (lifecycle.Observation, error) {
	if meta.WasDeleted(t) {
		return e.observeDeletion(ctx, conn, t)
	}
	if err := validate(conn, t); err != nil {
		return lifecycle.Observation{}, err
	}
	// A refusal leaves the status, whose ID keeps a second tunnel from being made.
	c, err := e.resolve(ctx, conn, t, e.env.PollInterval)
	if err != nil {
		return lifecycle.Observation{}, err
	}
	if c.live.ID == "" {
		t.AtProvider = v1.TunnelObservation{PendingChange: "create the tunnel " + plainName(t)}
		object.ForgetName(t)
		return lifecycle.Observation{Pending: t.AtProvider.PendingChange}, nil
	}

	o := lifecycle.Observation{Exists: true, Adopting: !c.held && !t.OnlyObserves(), ExternalName: c.live.ID}
	at, err := e.observe(ctx, c)
	if err != nil {
		return o, err
	}
	switch {
	case t.WriteConnectionSecretToReference == nil, o.Adopting:
		// The token is for the holder, and the marker is written first.
	case policy.ReadOnly(conn.Spec):
		// Cloudflare gives it only to a credential that may write. The Secret keeps what it has.
		if t.AtProvider.ID == at.ID {
			at.TokenDigest = t.AtProvider.TokenDigest
		}
	default:
		token, err := e.token(ctx, c)
		if err != nil {
			return o, err
		}
		sum := sha256.Sum256([]byte(token))
		o.Secrets, at.TokenDigest = map[string][]byte{v1.TokenKey: []byte(token)}, fmt.Sprintf("%x", sum[:8])
	}
	switch {
	case t.OnlyObserves():
		at.PendingChange = ""
	case o.Adopting:
		at.PendingChange = "mark the tunnel " + c.live.ID + " as ours"
	case c.live.Name != c.name():
		at.PendingChange = "rename the tunnel to " + plainName(t)
	case at.SecretVersion != t.ForProvider.SecretVersion:
		at.PendingChange = "rotate the tunnel's secret"
	}
	t.AtProvider, o.Pending = at, at.PendingChange
	return o, nil
}

// observe reads a tunnel's connectors and configuration.
func (e tunnels) observe(ctx context.Context, c resolvedTunnel) (v1.TunnelObservation, error) {
	t := c.spec
	at := v1.TunnelObservation{ID: c.live.ID, Name: c.live.Name, CNAME: c.live.ID + ".cfargotunnel.com", Health: c.live.Status}
	if was := t.AtProvider; was.ID == at.ID {
		at.SecretVersion, at.OldConnectors = was.SecretVersion, was.OldConnectors
		at.ServicesChecked, at.ToleratedServices = was.ServicesChecked, was.ToleratedServices
	} else {
		at.SecretVersion = t.ForProvider.SecretVersion // A rebuilt cluster rotates nothing.
	}
	if c.live.Connected() {
		if err := e.observeConnectors(ctx, c, &at); err != nil {
			return at, err
		}
	}
	if !c.live.Remote() {
		return at, nil
	}
	return at, e.observeConfiguration(ctx, c, &at)
}

func (e tunnels) observeConfiguration(ctx context.Context, c resolvedTunnel, at *v1.TunnelObservation) error {
	p := e.partsOf(c)
	live, err := p.ingress.Read(ctx, e.env.PollInterval)
	if err != nil {
		return err
	}
	if p.announced.Swap(live.Edits) != live.Edits {
		if err := e.wakeRules(ctx, c.spec); err != nil {
			return err
		}
	}
	owners, err := e.tenantsOf(ctx, c, &live)
	if err != nil {
		return err
	}
	check := e.services.check(ctx, owners, at)
	wanted := live.Clone()
	c.enforce(owners, check, &wanted)
	wanted.Arrange()
	if !wanted.Equal(live) {
		at.PendingChange = "bring the tunnel's catch-all, order of rules, Access requirement and allowed routes up to date"
	}
	at.HasConfiguration, at.Unprotected = p.configured.Load(), unprotected(c, wanted)
	return nil
}

func (e tunnels) Create(ctx context.Context, conn *providerconfig.Connection, t *v1.Tunnel) error {
	a, err := service.Of(conn)
	if err != nil {
		return err
	}
	// A listing of its own confirms the one in which Observe found nothing.
	return a.tunnels.Write(ctx, 0, func(all []cloudflareapi.Tunnel) ([]cloudflareapi.Tunnel, error) {
		c, err := e.choose(ctx, conn, a, t, all)
		if err != nil || c.live.ID != "" {
			return all, err
		}
		if err := e.unanswered.repeats(string(c.owner.Marker()), c.name()); err != nil {
			return all, err
		}
		made, err := a.api.CreateTunnel(ctx, c.name())
		e.unanswered.noteCreate(string(c.owner.Marker()), c.name(), err)
		if err == nil {
			t.AtProvider.ID, t.AtProvider.Name, t.AtProvider.SecretVersion = made.ID, made.Name, t.ForProvider.SecretVersion
		}
		return append(slices.Clip(all), made), err
	})
}

func (e tunnels) Update(ctx context.Context, conn *providerconfig.Connection, t *v1.Tunnel) error {
	a, err := service.Of(conn)
	if err != nil {
		return err
	}
	var c resolvedTunnel
	err = a.tunnels.Write(ctx, cache.JustNow, func(all []cloudflareapi.Tunnel) (_ []cloudflareapi.Tunnel, err error) {
		if c, err = e.choose(ctx, conn, a, t, all); err != nil || c.live.ID == "" || c.live.Name == c.name() {
			return all, err
		}
		if err := e.unanswered.repeats(string(c.owner.Marker()), c.name()); err != nil {
			return all, err
		}
		renamed := c.live
		renamed.Name = c.name()
		return append(without(all, withID(renamed.ID)), renamed), a.api.RenameTunnel(ctx, renamed.ID, renamed.Name)
	})
	if err != nil || c.live.ID != t.AtProvider.ID {
		return err
	}
	// Both shut somebody out, so neither waits for the other to succeed.
	return cmp.Or(e.rotate(ctx, c), e.configure(ctx, c))
}

// configure writes what the Tunnel enforces.
func (e tunnels) configure(ctx context.Context, c resolvedTunnel) error {
	t := c.spec
	err := e.partsOf(c).ingress.Apply(func(d *tunnel.Document) error {
		// While this waited for its batch, rules may have been written under a newer spec.
		if newer, err := e.parent(ctx, client.ObjectKeyFromObject(t)); err == nil && newer.UID == t.UID && newer.Generation > t.Generation {
			c.spec = newer
		}
		owners, err := e.tenantsOf(ctx, c, d)
		if err == nil {
			c.enforce(owners, e.services.check(ctx, owners, &t.AtProvider), d)
		}
		return err
	})
	// The rules are not woken for our own writes otherwise, and this one may have removed some.
	return cmp.Or(err, e.wakeRules(ctx, t))
}

func (e tunnels) wakeRules(ctx context.Context, t *v1.Tunnel) error {
	return e.env.WakeFound(ctx, v1.TunnelIngressRuleKind, parentIndex, client.ObjectKeyFromObject(t).String())
}
