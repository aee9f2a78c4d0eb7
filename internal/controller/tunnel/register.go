// Package tunnel reconciles Tunnels, and the TunnelIngressRules and
// TunnelRoutes that are attached to them.
package tunnel

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/frontage-io/frontage/apis/cloudflare/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

const (
	// parentIndex finds the rules and routes of a Tunnel.
	parentIndex = "tunnel"
	// serviceIndex finds the rules that name a Service.
	serviceIndex = "service"
)

// shared is what the controllers have in common.
type shared struct {
	// ctx is the provider's, for the tunnels' writers.
	ctx context.Context
	env *lifecycle.Env
	// locks has a *sync.Mutex for the configuration of each tunnel.
	locks      sync.Map
	services   *services
	unanswered *unanswered
}

// Register adds the controllers.
func Register(ctx context.Context, env *lifecycle.Env) {
	s := &shared{ctx: ctx, env: env, unanswered: newUnanswered(latePolls * env.PollInterval)}
	s.watchServices(ctx)
	s.holdArgoTunnels(ctx)
	s.holdTokens()
	parents := []lifecycle.Parent{{GVK: v1.GroupVersion.WithKind(v1.TunnelKind), Index: parentIndex}}
	lifecycle.Register(ctx, env, lifecycle.Kind[*v1.Tunnel]{
		GVK:      v1.GroupVersion.WithKind(v1.TunnelKind),
		Observer: tunnels{s}, Writer: tunnels{s}, Polled: true, ByHolder: true,
	})
	lifecycle.Register(ctx, env, lifecycle.Kind[*v1.TunnelIngressRule]{
		GVK:      v1.GroupVersion.WithKind(v1.TunnelIngressRuleKind),
		Observer: rules{s}, Parents: parents,
		Indexes: map[string]func(*v1.TunnelIngressRule) string{
			parentIndex:  func(r *v1.TunnelIngressRule) string { return parentOfRule(r).String() },
			serviceIndex: func(r *v1.TunnelIngressRule) string { return serviceOf(r).String() },
		},
		ParentConfig: func(ctx context.Context, r *v1.TunnelIngressRule) (providerconfig.Ref, error) {
			return s.parentConfig(ctx, r, parentOfRule(r))
		},
	})
	lifecycle.Register(ctx, env, lifecycle.Kind[*v1.TunnelRoute]{
		GVK:      v1.GroupVersion.WithKind(v1.TunnelRouteKind),
		Observer: routes{s}, Writer: routes{s}, Parents: parents, Polled: true, ByHolder: true,
		Indexes: map[string]func(*v1.TunnelRoute) string{parentIndex: func(r *v1.TunnelRoute) string { return parentOfRoute(r).String() }},
		ParentConfig: func(ctx context.Context, r *v1.TunnelRoute) (providerconfig.Ref, error) {
			return s.parentConfig(ctx, r, parentOfRoute(r))
		},
	})
}

func parentOfRule(r *v1.TunnelIngressRule) types.NamespacedName {
	to := r.ForProvider.TunnelRef
	return types.NamespacedName{Namespace: cmp.Or(to.Namespace, r.Namespace), Name: to.Name}
}

func parentOfRoute(r *v1.TunnelRoute) types.NamespacedName {
	return types.NamespacedName{Namespace: r.Namespace, Name: r.ForProvider.TunnelRef.Name}
}

// parent returns a Tunnel from the cache, which the caller must not change.
func (s *shared) parent(ctx context.Context, key types.NamespacedName) (*v1.Tunnel, error) {
	t := &v1.Tunnel{}
	err := s.env.Manager.GetClient().Get(ctx, key, t, client.UnsafeDisableDeepCopy)
	if kerrors.IsNotFound(err) {
		return nil, fault.Waiting.Errorf("spec.forProvider.tunnelRef: the Tunnel %s does not exist: create it, or correct the reference", key)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the Tunnel %s: %w", key, err)
	}
	return t, nil
}

// parentConfig returns the config of a child's Tunnel. A rule that the Tunnel does
// not admit gets no further, and so learns nothing of that config.
func (s *shared) parentConfig(ctx context.Context, child lifecycle.Managed, key types.NamespacedName) (providerconfig.Ref, error) {
	t, err := s.parent(ctx, key)
	if err != nil {
		return providerconfig.Ref{}, err
	}
	ref := providerconfig.RefOf(t)
	if meta.WasDeleted(child) {
		return ref, nil
	}
	if r, ok := child.(*v1.TunnelIngressRule); ok {
		if _, err := admit(t, r); err != nil {
			return providerconfig.Ref{}, err
		}
	}
	if own := providerconfig.RefOf(child); own != ref && own != providerconfig.DefaultRef {
		return providerconfig.Ref{}, fault.InvalidSpec.Errorf("spec.providerConfigRef: the config of the Tunnel is used, and this names another: remove the field")
	}
	return ref, nil
}
