package lookup

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	dnscontrollers "github.com/frontage-io/frontage/internal/controller/dns"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/journal"
	"github.com/frontage-io/frontage/internal/lookup"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// An asker is a namespace with its rights, for the time of one answer.
type asker struct {
	env *lifecycle.Env
	dnscontrollers.Controllers
	namespace string

	configs []lookup.Config
	labels  labels.Set
	// reached has the digest of each zone that a config can read, and "" for one that it cannot.
	reached map[configZone]string
}

type configZone struct {
	config providerconfig.Ref
	zone   string
}

func (a *asker) answer(ctx context.Context, q dnsv1.LookupSpec) (status dnsv1.LookupStatus, _ error) {
	q, err := lookup.Canonical(q)
	if err != nil {
		return status, err
	}
	if err := a.readRights(ctx); err != nil {
		return status, err
	}
	mayAdopt := func(c dnsv1.LookupChange, recordType string) bool {
		return slices.ContainsFunc(a.configs, func(config lookup.Config) bool {
			return config.Allows(a.adoption(c.Name, dns.Type(recordType))) && a.reach(ctx, configZone{config.Ref, c.Zone}) == c.ZoneDigest
		})
	}
	status.LookupHistory, err = lookup.History(ctx, a.env.Manager.GetAPIReader(), q, &lookup.Tenant{Namespace: a.namespace, MayAdopt: mayAdopt})
	if err == nil && q.Why {
		err = a.why(ctx, string(q.Name), &status)
	}
	return status, err
}

func (a *asker) readRights(ctx context.Context) (err error) {
	a.reached = map[configZone]string{}
	a.configs, err = lookup.Configs(ctx, a.env.Manager.GetClient(), a.namespace)
	if err != nil || !slices.ContainsFunc(a.configs, func(c lookup.Config) bool {
		return slices.ContainsFunc(c.Spec.Access, func(rule configv1.AccessRule) bool { return rule.NamespaceSelector != nil })
	}) {
		return err
	}
	a.labels, err = providerconfig.ReadLabels(ctx, a.env.Manager.GetAPIReader(), a.namespace)
	if err != nil {
		return fmt.Errorf("cannot read the namespace's labels for a namespaceSelector: %w", err)
	}
	return nil
}

func (a *asker) request(name string, t dns.Type) policy.Request {
	return policy.Request{Namespace: a.namespace, Labels: a.labels, Kind: dnsv1.RecordKind, Hostname: name, Type: t}
}

func (a *asker) adoption(name string, t dns.Type) policy.Request {
	r := a.request(name, t)
	r.Adopt = true
	return r
}

// reach returns the digest of a config's zone. The zone must be readable, since anybody can write a config that names one.
func (a *asker) reach(ctx context.Context, at configZone) string {
	if digest, known := a.reached[at]; known {
		return digest
	}
	a.reached[at] = ""
	conn, err := a.env.Pool.ConnectTo(ctx, at.config)
	if err != nil {
		return ""
	}
	if z, err := conn.Zone(ctx, at.zone); err == nil && z.Read(ctx, func(*dns.Snapshot) {}) == nil {
		a.reached[at] = journal.ZoneLabel(z.Key())
	}
	return a.reached[at]
}
