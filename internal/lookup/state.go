package lookup

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
	"github.com/frontage-io/frontage/internal/providerconfig/configlist"
)

// MaxRecords is how many Records and other objects an answer lists.
const MaxRecords = 100

// A Config is a provider config of either kind.
type Config struct {
	Ref  providerconfig.Ref
	Spec *configv1.ProviderConfigSpec

	object configv1.Config
}

// Configs returns the cluster's configs and those of a namespace, or with "" of every one, in order.
func Configs(ctx context.Context, kube client.Reader, namespace string) (all []Config, _ error) {
	listed, err := configlist.Read(ctx, kube, namespace)
	if err != nil {
		return nil, err
	}
	for _, c := range listed {
		all = append(all, Config{providerconfig.RefAt(client.ObjectKeyFromObject(c)), c.GetSpec(), c})
	}
	slices.SortFunc(all, func(a, b Config) int { return cmp.Compare(a.Ref.ID(), b.Ref.ID()) })
	return all, nil
}

// Allows reports whether the config's access rules allow a request.
func (c Config) Allows(r policy.Request) bool {
	return policy.Access{Namespace: c.Ref.Namespace, Rules: c.Spec.Access}.Check(r) == nil
}

// Judge returns whether the config allows a request, and by which rule.
func (c Config) Judge(r policy.Request) dnsv1.LookupConfig {
	verdict := dnsv1.LookupConfig{Config: dnsv1.JournalObject(c.Ref), Allowed: c.Allows(r)}
	if i := slices.IndexFunc(c.Spec.Access, func(rule configv1.AccessRule) bool {
		return policy.Access{Rules: []configv1.AccessRule{rule}}.Check(r) == nil
	}); i >= 0 {
		verdict.Rule = fmt.Sprintf("spec.access[%d]", i)
	}
	return verdict
}

// ListedZone returns the zone for a name among those that the config lists, or "".
func (c Config) ListedZone(name string) string { return policy.ListedZone(c.object, name, dns.A) }

// RecordOf returns how a Record stands.
func RecordOf(r *dnsv1.Record) dnsv1.LookupRecord {
	return stateOf(dnsv1.RecordKind, r, r.ForProvider.Type)
}

// GroupOf returns how a group stands as a whole, for one of its sets.
func GroupOf(g *dnsv1.RecordGroup, t dns.Type) dnsv1.LookupRecord {
	return stateOf(dnsv1.RecordGroupKind, g, string(t))
}

// GroupAt returns GroupOf for each set that a group has at a name.
func GroupAt(g *dnsv1.RecordGroup, c *recordgroup.Content, name string) (states []dnsv1.LookupRecord) {
	if c.Has(name) {
		recordgroup.Declared(g, c, backend.Zone{Name: c.Zone}, &configv1.ProviderConfigSpec{}, func(_ recordgroup.Place, d plan.Desired, _ plan.Live, _ error) {
			if d.Set.Name == name {
				states = append(states, GroupOf(g, d.Set.Type))
			}
		})
	}
	return states
}

func stateOf(kind string, o resource.ModernManaged, recordType string) dnsv1.LookupRecord {
	ready := o.GetCondition(xpv2.TypeReady)
	return dnsv1.LookupRecord{
		Record: dnsv1.JournalObject(object.Ref(kind, o)), Config: dnsv1.JournalObject(providerconfig.RefOf(o)), Type: recordType,
		Reason: string(ready.Reason), Message: fmt.Sprintf("%.1000s", cmp.Or(ready.Message, o.GetCondition(xpv2.TypeSynced).Message)),
	}
}
