package publisher

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/externaldns"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/fault"
)

// setsOf returns the sets that an endpoint stands for in the zone, as a Record would give them. Beside some, it may return what it has left out.
func (t *Target) setsOf(e endpoint.Endpoint, private bool) (sets []dnsv1.RecordSet, _ error) {
	if e.Flaw != nil {
		return nil, e.Flaw
	}
	settings := ptr.Deref(e.Settings, endpoint.Settings{})
	common, ignored := t.common(settings)
	var hosts, withheld []string
	for _, target := range e.Targets {
		typ := e.Type
		switch a, err := netip.ParseAddr(strings.TrimSpace(target)); {
		case typ != "" && typ != dns.A && typ != dns.AAAA && typ != dns.CNAME:
		case err != nil && (typ == "" || typ == dns.CNAME || ptr.Deref(settings.Alias, false)):
			hosts = append(hosts, target)
			continue
		case err != nil:
		case dns.IsPrivate(a) && !private && !t.info.Capabilities.Private:
			withheld = append(withheld, target)
			continue
		case a.Is4():
			typ = cmp.Or(typ, dns.A)
		default:
			typ = cmp.Or(typ, dns.AAAA)
		}
		sets = withValue(sets, common, typ, target)
	}
	var omitted error
	if len(withheld) > 0 {
		omitted = fault.Forbidden.Errorf("%.200s is private, and is not published in the zone %s: give the object a public address, "+
			"or ask the owner of the provider config for privateAddresses: true in its spec.sources", strings.Join(withheld, ", "), t.info.Name)
	}
	if len(sets) == 0 && len(hosts) > 0 {
		sets, omitted = t.setsForHost(e, hosts, common)
	}
	return sets, cmp.Or(omitted, ignored)
}

func withValue(sets []dnsv1.RecordSet, common dnsv1.RecordSet, t dns.Type, value string) []dnsv1.RecordSet {
	i := slices.IndexFunc(sets, func(s dnsv1.RecordSet) bool { return s.Type == string(t) })
	if i < 0 {
		i, common.Type = len(sets), string(t)
		sets = append(sets, common)
	}
	sets[i].Values = append(sets[i].Values, value)
	return sets
}

// common returns the settings that the zone's vendor has, and says if there are others.
func (t *Target) common(s endpoint.Settings) (set dnsv1.RecordSet, ignored error) {
	caps := t.info.Capabilities
	set.TTL = s.TTL
	if s.Route53 != nil && caps.Route53 {
		set.Route53 = &dnsv1.Route53Record{Route53Settings: *s.Route53}
	} else if s.Route53 != nil {
		ignored = fault.Unsupported.Errorf("%s has no routed sets, so set-identifier and the aws- keys have no effect there", caps.Backend)
	}
	if caps.Cloudflare {
		set.Cloudflare = s.Cloudflare
	} else if s.Cloudflare != nil {
		ignored = fault.Unsupported.Errorf("%s has no proxy, comments or tags, so the cloudflare- keys have no effect there", caps.Backend)
	}
	return set, ignored
}

// setsForHost returns a CNAME, an ALIAS where that cannot stand or, at Route 53, an alias where there can be one.
func (t *Target) setsForHost(e endpoint.Endpoint, hosts []string, set dnsv1.RecordSet) (sets []dnsv1.RecordSet, omitted error) {
	name, s, caps, host := e.Name, ptr.Deref(e.Settings, endpoint.Settings{}), t.info.Capabilities, slices.Min(hosts)
	if slices.Max(hosts) != host {
		omitted = fault.Unsupported.Errorf("a name can lead to only one host name, and so leads to %.253s alone: give it one target", host)
	}
	canonical, _ := dns.ParseName(host)
	zoneID, known := dns.HostedZoneOf(canonical)
	own := dns.Covers(t.info.Name, canonical) && (ptr.Deref(s.Alias, false) || name == t.info.Name)
	switch {
	case caps.Route53 && (known || own || s.HostedZoneID != ""):
		routed := ptr.Deref(set.Route53, dnsv1.Route53Record{})
		routed.Alias = &dnsv1.Route53Alias{Name: host, HostedZoneID: cmp.Or(s.HostedZoneID, zoneID), EvaluateTargetHealth: ptr.Deref(s.EvaluateHealth, true)}
		for _, typ := range []dns.Type{dns.A, dns.AAAA} {
			// An alias within the zone needs a set of its type there, which an IPv6 one seldom has.
			if e.Type == typ || e.Type != dns.A && e.Type != dns.AAAA && (typ == dns.A || !own) {
				sets = append(sets, dnsv1.RecordSet{Type: string(typ), Route53: &routed})
			}
		}
		return sets, omitted
	case name == t.info.Name && !caps.ApexCNAME && caps.Alias == backend.AsType && caps.Holds(dns.ALIAS):
		return withValue(nil, set, dns.ALIAS, host), omitted
	case name == t.info.Name && !caps.ApexCNAME:
		return nil, fault.Unsupported.Errorf("%s is the zone's own name, where %s cannot lead to the host name %.253s: "+
			"use a name below it, or give the load balancer's addresses in the annotation %s", name, caps.Backend, host, externaldns.Prefix+"target")
	}
	return withValue(nil, set, dns.CNAME, host), omitted
}
