package dnsrecord

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/step"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/policy"
)

// ReasonNoIntegration means that no provider config lists a zone for a DNSRecord's name, that the
// config in use has stopped listing it, or that spec.integrations names a config that does not exist.
//
// Correct the name or spec.integrations, or list the zone in a config.
const ReasonNoIntegration = "NoIntegration"

// ReasonAmbiguous means that several provider configs could take a DNSRecord's name, or that both
// kinds of config have the name that it gives. A Record that already exists stays.
//
// Name the configs to publish to in spec.integrations.
const ReasonAmbiguous = "AmbiguousIntegration"

// An integration names a provider config.
type integration struct{ kind, name string }

func (i integration) String() string { return i.kind + "/" + i.name }

func (i integration) namedBy(entry string) bool { return entry == i.name || entry == i.String() }

// vendors says whose own settings an integration takes.
type vendors struct{ cloudflare, route53 bool }

// A candidate is a provider config that the requester can see.
type candidate struct {
	integration
	// zone is the longest that it lists for the name, or "".
	zone string
	// mirror is the config of its kind that it has that zone mirrored to, or "".
	mirror string
	// allowed is whether its access rules allow the Record.
	allowed bool
	// anyZone is whether it lists none, and so may be named for any.
	anyZone  bool
	takes    vendors
	deleting bool
}

func accessOf(cfg configv1.Config) policy.Access {
	return policy.Access{Namespace: cfg.GetNamespace(), Rules: cfg.GetSpec().Access}
}

func newCandidate(kind string, cfg configv1.Config, r policy.Request) candidate {
	spec, zone, mirror := cfg.GetSpec(), policy.ListedZone(cfg, r.Hostname, r.Type), ""
	for _, z := range spec.Zones {
		if z.MirrorTo == "" {
			continue
		}
		if name, _ := dns.ParseZone(z.Name); name == zone {
			mirror = z.MirrorTo
		}
	}
	return candidate{
		integration: integration{kind, cfg.GetName()},
		zone:        zone,
		mirror:      mirror,
		allowed:     accessOf(cfg).Check(r) == nil,
		anyZone:     len(spec.Zones) == 0,
		takes:       vendors{spec.Cloudflare != nil, spec.Route53 != nil},
		deleting:    cfg.GetDeletionTimestamp() != nil,
	}
}

// A choice is where to publish, and what stands in the way of the rest. A live
// integration that is not among them is no longer written to.
type choice struct {
	use     []integration
	problem *step.Problem
	// incomplete is whether something that was asked for is not among them.
	incomplete bool
}

// A chooser picks the integrations for a set.
type chooser struct {
	name string
	typ  dns.Type
	all  []candidate
	// live has the integrations that have a Record, and records those Records.
	live    []integration
	records map[string]*dnsv1.Record
}

func (ch chooser) where(keep func(candidate) bool) []integration {
	var found []integration
	for _, c := range ch.all {
		if keep(c) {
			found = append(found, c.integration)
		}
	}
	return found
}

func (ch chooser) find(in integration) (candidate, bool) {
	i := slices.IndexFunc(ch.all, func(c candidate) bool { return c.integration == in })
	if i < 0 {
		return candidate{}, false
	}
	return ch.all[i], true
}

func (ch chooser) choose(entries []string) choice {
	var c choice
	if len(entries) == 0 {
		c = ch.chooseOne()
	}
	for _, entry := range entries {
		found, p := ch.resolve(strings.TrimSpace(entry))
		c.use = append(c.use, found...)
		if p != nil {
			c.problem, c.incomplete = step.Join(c.problem, p), true
		}
	}
	slices.SortFunc(c.use, byName)
	c.use = ch.withoutMirrors(slices.Compact(c.use))
	return c
}

// withoutMirrors leaves out the integrations that get the set as the mirror of another. Of two that mirror each other, a live one stays.
func (ch chooser) withoutMirrors(all []integration) []integration {
	kept := slices.Clone(all)
	for _, in := range slices.Concat(ch.live, all) {
		if c, _ := ch.find(in); c.mirror != in.name && slices.Contains(kept, in) {
			kept = slices.DeleteFunc(kept, func(o integration) bool { return o == integration{in.kind, c.mirror} })
		}
	}
	return kept
}

func byName(a, b integration) int { return strings.Compare(a.name+" "+a.kind, b.name+" "+b.kind) }

// bestZone returns the most specific zone that any config lists for the name.
// Whether the namespace may use it does not matter: the zone above may be public.
func (ch chooser) bestZone() string {
	zones := make([]string, len(ch.all))
	for i, c := range ch.all {
		zones[i] = c.zone
	}
	return dns.ZoneFor(zones, ch.name, ch.typ)
}

func (c candidate) open() bool { return c.zone != "" && c.allowed && !c.deleting }

// best returns the integrations that would take the name in its most specific zone.
func (ch chooser) best() ([]integration, *step.Problem) {
	zone := ch.bestZone()
	found := ch.where(func(c candidate) bool { return c.zone == zone && c.open() })
	switch {
	case len(found) > 0:
		return found, nil
	case zone != "" && len(ch.where(func(c candidate) bool { return c.zone == zone && !c.allowed })) > 0:
		return nil, step.Problemf(fault.Forbidden,
			"spec.name: %s is in the zone %s, and no config of that zone allows this namespace the name and type: "+
				"choose another, or ask its owner for a rule in spec.access", ch.name, zone)
	default:
		return nil, step.Problemf(ReasonNoIntegration, "spec.name: no integration covers %s: correct the name, or list its zone in a provider config's spec.zones",
			ch.name)
	}
}

// shadowed returns the problem if a zone that the namespace may not use is more specific than the live ones.
func (ch chooser) shadowed(p *step.Problem) *step.Problem {
	zone := ch.bestZone()
	if p == nil || p.Reason != string(fault.Forbidden) ||
		len(ch.where(func(c candidate) bool { return c.zone == zone && slices.Contains(ch.live, c.integration) })) > 0 {
		return nil // Their Records say what is wrong, if anything is.
	}
	return p
}

// lapsed reports whether a live integration has stopped listing a zone for the name.
func (ch chooser) lapsed(in integration) bool {
	c, ok := ch.find(in)
	return ok && c.zone == "" && !c.anyZone
}

// mayFollow reports whether a set may follow its zone to another config
// unasked. It may not if that could make a private name public.
func (ch chooser) mayFollow(in integration) bool {
	r := ch.records[in.key()]
	at := r.AtProvider.Location
	return at != nil && !at.Private && len(ch.bestZone()) >= len(at.Zone) && !slices.ContainsFunc(r.ForProvider.Values, isPrivateAddress)
}

// isPrivateAddress reads a value as a Record does.
func isPrivateAddress(value string) bool {
	v4, _ := dns.ParseValue(dns.A, value)
	v6, _ := dns.ParseValue(dns.AAAA, value)
	a, err := netip.ParseAddr(cmp.Or(v4, v6))
	return err == nil && dns.IsPrivate(a)
}

// chooseOne never adds to a live integration, so that a config that appears
// later cannot publish an internal address.
func (ch chooser) chooseOne() choice {
	found, p := ch.best()
	live := slices.DeleteFunc(slices.Clone(ch.live), ch.lapsed)
	switch {
	case len(ch.live) == 0 && p != nil, ch.shadowed(p) != nil:
		return choice{problem: p, incomplete: true}
	case len(live) == 0 && len(found) == 0:
		return choice{use: ch.live}
	case len(live) == 0 && slices.ContainsFunc(ch.live, func(in integration) bool { return !ch.mayFollow(in) }):
		return choice{use: ch.live, problem: step.Problemf(ReasonNoIntegration,
			"spec.integrations: %s no longer lists a zone for %s, which may be private: "+
				"list it again or, to publish it through %s, name that", ch.live[0].name, ch.name, found[0].name)}
	}
	either := slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(ch.withoutMirrors(found), live)), byName))
	if len(either) == 1 {
		return choice{use: either}
	}
	names := make([]string, len(either))
	for i, in := range either {
		names[i] = in.name
		if slices.ContainsFunc(either, func(other integration) bool { return other.name == in.name && other != in }) {
			names[i] = in.String()
		}
	}
	return choice{use: live, incomplete: len(live) == 0, problem: step.Problemf(ReasonAmbiguous,
		`spec.integrations: several integrations cover %s (%s): list those to publish to, or "*" for all`, ch.name, strings.Join(names, ", "))}
}

func (ch chooser) resolve(entry string) ([]integration, *step.Problem) {
	if entry == compositev1.AllIntegrations {
		_, p := ch.best()
		if len(ch.live) == 0 && p != nil || ch.shadowed(p) != nil {
			return nil, p
		}
		return append(ch.where(candidate.open), ch.live...), nil
	}
	found := ch.where(func(c candidate) bool { return c.namedBy(entry) })
	if len(found) > 1 {
		// A config that appears later does not unseat the one in use.
		found = slices.DeleteFunc(found, func(i integration) bool { return !slices.Contains(ch.live, i) })
		if len(found) != 1 {
			return nil, step.Problemf(ReasonAmbiguous,
				"spec.integrations: both kinds of config are named %[1]s: write ProviderConfig/%[1]s or ClusterProviderConfig/%[1]s", entry)
		}
	}
	if len(found) == 0 {
		return nil, step.Problemf(ReasonNoIntegration, "spec.integrations: no provider config is named %q: correct the name, or create it", entry)
	}
	switch c, _ := ch.find(found[0]); {
	case !c.allowed:
		return nil, step.Problemf(fault.Forbidden,
			"spec.integrations: %s does not allow this namespace that name and type: choose another, or ask its owner for a rule in spec.access", entry)
	case c.zone == "" && !c.anyZone:
		return nil, step.Problemf(ReasonNoIntegration, "spec.integrations: %s lists no zone that covers %s: choose another, or add the zone to its spec.zones",
			entry, ch.name)
	}
	return found, nil
}
