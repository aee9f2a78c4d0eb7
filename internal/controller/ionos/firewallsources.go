package ionos

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
)

// sourcePrefix starts the name of a source's rule, and the ID of the source's
// datacenter follows. So the source can be found while it has no resource.
const sourcePrefix = "from-"

// sources has the datacenter of each address that a FirewallRule admits.
type sources map[string]string

// A sourceRulePlanner plans FirewallRules with sourceLabels. A rule at IONOS has
// one source, so such a resource stands for several rules, which all carry its marker.
type sourceRulePlanner struct{ *locator }

func (pl sourceRulePlanner) plan(ctx context.Context, r *v1.FirewallRule) (plan, error) {
	p := &r.ForProvider
	dc, err := pl.datacenter(ctx)
	if err != nil {
		return plan{}, err
	}
	if err := pl.remarkedSources(dc, r.AtProvider.NICID); err != nil {
		return plan{}, err
	}
	have := slices.DeleteFunc(slices.Clone(dc.Rules), func(rule *ionosapi.FirewallRule) bool { return !pl.owner.Claims(ownership.MarkerIn(rule.Name)) })
	if pl.deleting {
		if len(have) == 0 {
			return plan{}, nil
		}
		pl.live = &have[0].NIC.Thing
		return removeSource(have[0]), nil
	}

	base, err := wantedRule(p)
	if err != nil {
		return plan{}, err
	}
	nic, _, err := resolve(ctx, pl.locator, nicLink(&p.OnNIC), dc.NICs)
	if err != nil {
		return plan{}, err
	}
	if err := cmp.Or(pl.consent.mayUseNIC(ctx, nic), pl.parentDeleted); err != nil {
		return plan{}, err
	}
	pl.live, r.AtProvider.NICID = &nic.Thing, nic.ID
	want, err := pl.labelledSources(ctx, dc, nic, p.SourceLabels, base.IPVersion == "IPv6")
	if err != nil {
		return plan{}, err
	}
	if err := pl.keepUnlisted(ctx, want, have, p.SourceLabels); err != nil {
		return plan{}, err
	}
	return nextSourceRule(nic, have, want, base, pl.marker), nil
}

// labelledSources returns the own address of each NIC with the labels, on another server.
func (pl sourceRulePlanner) labelledSources(ctx context.Context, dc *ionosapi.Contents, target *ionosapi.NIC, match labels.Set, ipv6 bool) (sources, error) {
	all, err := pl.env.Find(ctx, v1.NICKind, namespaceIndex, pl.mg.GetNamespace())
	found, selector := sources{}, match.AsSelector()
	for _, mg := range all {
		if !selector.Matches(labels.Set(mg.GetLabels())) {
			continue
		}
		at := mg.(*v1.NIC).AtProvider
		// The listing shows a new address before the NIC's status does.
		if n := pl.nicOf(dc.NICs, mg.(*v1.NIC)); n != nil {
			at.DatacenterID, at.ServerID = dc.ID, n.Server.ID
			at.IPs, at.IPv6IPs, at.FailoverIPs = n.Properties.IPs, n.Properties.IPv6IPs, sharedIPs(dc, n)
		} else if at.DatacenterID == dc.ID {
			continue
		}
		if ip := ownAddress(at, ipv6); ip != "" && at.ServerID != target.Server.ID {
			found[ip] = at.DatacenterID
		}
	}
	return found, err
}

// ownAddress returns the first address of a NIC that it shares with no other, or "".
func ownAddress(at v1.NICObservation, ipv6 bool) string {
	if ipv6 {
		return cmp.Or(at.IPv6IPs...)
	}
	return cmp.Or(slices.DeleteFunc(slices.Clone(at.IPs), func(ip string) bool { return slices.Contains(at.FailoverIPs, ip) })...)
}

// keepUnlisted adds the admitted addresses that still belong to a NIC of ours
// whose resource is missing or has no status yet, as while a cluster is rebuilt from Git.
func (pl sourceRulePlanner) keepUnlisted(ctx context.Context, want sources, have []*ionosapi.FirewallRule, match labels.Set) error {
	for _, rule := range have {
		ip := sourceOf(rule)
		name, _ := ownership.SplitName(rule.Name)
		id, named := strings.CutPrefix(name, sourcePrefix)
		if _, wanted := want[ip]; wanted || !named {
			continue
		}
		dc, err := pl.read(ctx, id, pl.maxAge)
		if err != nil {
			return fmt.Errorf("cannot read the datacenter %s: %w", id, err)
		}
		n := nicWithOwnAddress(dc, ip)
		if n == nil || !pl.owner.SameInstallation(markerOf(&n.Thing)) {
			continue
		}
		holder, err := pl.env.Holder(ctx, v1.NICKind, pl.owner, owned(v1.NICKind, &n.Thing))
		if err != nil {
			return err
		}
		if holder == nil || holder.GetNamespace() == pl.mg.GetNamespace() && match.AsSelector().Matches(labels.Set(holder.GetLabels())) {
			want[ip] = id
		}
	}
	return nil
}

func nicWithOwnAddress(dc *ionosapi.Contents, ip string) *ionosapi.NIC {
	if dc == nil || ip == "" {
		return nil
	}
	return first(dc.NICs, func(n *ionosapi.NIC) bool {
		at := v1.NICObservation{IPs: n.Properties.IPs, IPv6IPs: n.Properties.IPv6IPs, FailoverIPs: sharedIPs(dc, n)}
		return ownAddress(at, strings.Contains(ip, ":")) == ip
	})
}

// sourceOf returns the one address that a rule admits, or "" if it admits more.
func sourceOf(rule *ionosapi.FirewallRule) string {
	if prefix, err := parseRange(ptr.Deref(rule.Properties.SourceIP, "")); err == nil && prefix.IsSingleIP() {
		return prefix.Addr().String()
	}
	return ""
}

// nextSourceRule returns the next step towards one rule on a NIC for each
// source. An address that was given up may be a stranger's soon, so its rule goes first.
func nextSourceRule(nic *ionosapi.NIC, have []*ionosapi.FirewallRule, want sources, base ionosapi.FirewallRuleProperties, marker ownership.Marker) plan {
	admitted := map[string]*ionosapi.FirewallRule{}
	for _, rule := range have {
		ip := sourceOf(rule)
		if _, wanted := want[ip]; !wanted || admitted[ip] != nil || rule.NIC != nic || rule.Properties.Protocol != base.Protocol {
			return removeSource(rule)
		}
		admitted[ip] = rule
	}
	for _, ip := range slices.Sorted(maps.Keys(want)) {
		next, rule := base, admitted[ip]
		next.Name, next.SourceIP = marker.InName(sourcePrefix+want[ip]), &ip
		if rule == nil {
			return do("create the firewall rule for "+ip, nic.CreateRule(next))
		}
		next.Name = changed(rule.Name, next.Name)
		if patch := diffRule(rule.Properties, next); patch != (ionosapi.FirewallRuleProperties{}) {
			return do("update the firewall rule for "+ip, rule.Patch(patch))
		}
	}
	return plan{}
}

func removeSource(rule *ionosapi.FirewallRule) plan {
	return do("delete the firewall rule "+rule.ID, rule.Delete())
}

// wakeSourceRules has the FirewallRules with sourceLabels look at their sources' addresses.
func (loc *locator) wakeSourceRules(ctx context.Context) error {
	all, err := loc.env.Find(ctx, v1.FirewallRuleKind, namespaceIndex, loc.mg.GetNamespace())
	for _, mg := range all {
		if rule := mg.(*v1.FirewallRule); len(rule.ForProvider.SourceLabels) > 0 {
			loc.env.Wake(object.Ref(v1.FirewallRuleKind, rule))
		}
	}
	return err
}
