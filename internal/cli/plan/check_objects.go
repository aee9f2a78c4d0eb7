package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	cloudflarev1 "github.com/frontage-io/frontage/apis/cloudflare/v1alpha1"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

const defaultNamespace = "default"

// maxUnparsed is how many documents that are no objects show that the input is not manifests.
const maxUnparsed = 1000

// A checker makes one Report.
type checker struct {
	Report
	definitions servedKinds
	admitters   map[schema.GroupVersionKind]*admitter
	seen        map[ownership.Ref]manifest

	// refused has the fields of each object that its schema refuses.
	refused map[ownership.Ref][]string
	configs map[providerconfig.Ref]configv1.Config
	// zones has the canonical name of each Zone, and known those that the files show a config to have.
	zones map[ownership.Ref]string
	known map[providerconfig.Ref][]string
}

// check returns an error only if it cannot do its work. The namespace is "" if none was asked for.
func check(ctx context.Context, files []file, namespace string) (Report, error) {
	c := &checker{
		Report:    Report{Skipped: kindCounts{}, Mistakes: []Finding{}, Warnings: []Finding{}},
		admitters: map[schema.GroupVersionKind]*admitter{}, seen: map[ownership.Ref]manifest{}, refused: map[ownership.Ref][]string{},
		configs: map[providerconfig.Ref]configv1.Config{}, zones: map[ownership.Ref]string{}, known: map[providerconfig.Ref][]string{},
	}
	var err error
	c.definitions, err = definitions()
	if err != nil {
		return c.Report, err
	}
	p := parseUpTo(files, maxUnparsed)
	if len(p.all)+len(p.found) == 0 {
		return c.Report, errNoObjects
	}
	c.add(p.found...)
	var objects []manifest
	for _, m := range p.all {
		if !c.take(m, namespace) {
			continue
		}
		if err := c.admit(ctx, m); err != nil {
			return c.Report, err
		}
		c.blame(m, c.learn(m))
		objects = append(objects, m)
	}
	c.checkSets(objects)
	for _, findings := range [][]Finding{c.Mistakes, c.Warnings} {
		slices.SortStableFunc(findings, func(a, b Finding) int {
			return cmp.Or(cmp.Compare(a.Source.File, b.Source.File), cmp.Compare(a.Source.Line, b.Source.Line), cmp.Compare(a.Message, b.Message),
				slices.Compare([]string{a.Namespace, a.Name, a.Kind}, []string{b.Namespace, b.Name, b.Kind}))
		})
	}
	c.Mistakes, c.Warnings = slices.Compact(c.Mistakes), slices.Compact(c.Warnings) // A composite may have several Records.
	return c.Report, nil
}

func (c *checker) add(errs ...error) {
	for _, err := range errs {
		if p, ok := errors.AsType[placed](err); ok {
			c.Mistakes = append(c.Mistakes, p.finding)
		}
	}
}

// blame adds errors that start with a field's path, unless the schema has refused that field already.
func (c *checker) blame(m manifest, err error) {
	var all fault.List
	all.Add(err)
	for _, err := range all {
		message := err.Error()
		if m.GroupVersionKind().Group == compositeKind.Group {
			message = inFieldsOf(m.GetKind(), message)
		}
		field, _, _ := strings.Cut(message, ":")
		// The schema's rules on ownership are about the set as a whole.
		if refused := c.refused[m.ref()]; !slices.Contains(refused, field) && !slices.Contains(refused, strings.TrimSuffix(field, ".ownership")) {
			c.Mistakes = append(c.Mistakes, m.finding(field, message))
		}
	}
}

// take reports whether a manifest is of a Frontage kind and the first of its name, and gives it its namespace.
func (c *checker) take(m manifest, namespace string) bool {
	kind := m.GroupVersionKind()
	d, ours := c.definitions[kind]
	if !ours {
		if err := c.definitions.misnamed(m); err != nil {
			c.Checked++
			c.add(err)
		} else if c.checkObject(m) {
			c.Checked++
		} else {
			c.Skipped.add(m)
		}
		return false
	}
	c.Checked++
	var err error
	if d.namespaced {
		err = place(m, cmp.Or(namespace, defaultNamespace), namespace != "", c.seen)
	} else {
		err = place(m, "", false, c.seen)
	}
	c.add(err)
	return err == nil
}

// admit checks a manifest against its schema, and gives it its defaults.
func (c *checker) admit(ctx context.Context, m manifest) (err error) {
	kind := m.GroupVersionKind()
	if c.admitters[kind] == nil {
		c.admitters[kind], err = newAdmitter(c.definitions[kind].schema)
		if err != nil {
			return fmt.Errorf("cannot use the schema of %s: %w", kind.Kind, err)
		}
	}
	stored, err := merge(m.Unstructured, nil)
	if err != nil {
		return err
	}
	m.Object = stored.Object
	for _, e := range c.admitters[kind].admit(ctx, m.Unstructured, nil) {
		c.add(m.invalid(e))
		c.refused[m.ref()] = append(c.refused[m.ref()], e.Field)
	}
	return nil
}

// learn notes what sets depend on, and returns the mistakes in that. An object
// that does not fit its Go type has been refused by its schema.
func (c *checker) learn(m manifest) error {
	var found fault.List
	switch m.GetKind() {
	case configv1.ClusterProviderConfigKind, configv1.ProviderConfigKind:
		ref := providerconfig.Ref(m.ref())
		cfg := ref.New()
		if !decodes(m, cfg) {
			return nil
		}
		for i, z := range cfg.GetSpec().Zones {
			if zone, err := dns.ParseZone(z.Name); err != nil {
				found.Invalid(fmt.Sprintf("spec.zones[%d].name", i), "%w", err)
			} else {
				c.known[ref] = append(c.known[ref], zone)
			}
		}
		found.Add(policy.Validate(cfg.GetSpec().Access), policy.ValidateApprovals(cfg.GetSpec().DeletionBrake))
		if len(found)+len(c.refused[m.ref()]) == 0 {
			c.configs[ref] = cfg
		}
	case dnsv1.ZoneKind:
		var z dnsv1.Zone
		if !decodes(m, &z) {
			return nil
		}
		zone, err := dns.ParseZone(string(z.ForProvider.Name))
		if err != nil {
			return fault.InvalidSpec.Errorf("spec.forProvider.name: %w", err)
		}
		c.zones[m.ref()] = zone
		c.know(providerconfig.RefOf(&z), zone)
	case cloudflarev1.TunnelKind:
		if t := new(cloudflarev1.Tunnel); decodes(m, t) {
			return policy.ValidateRoutes(t.ForProvider.AllowedRoutes)
		}
	case cloudflarev1.TunnelIngressRuleKind:
		if r := new(cloudflarev1.TunnelIngressRule); decodes(m, r) {
			return checkMatch("spec.forProvider", r.ForProvider.Match)
		}
	}
	return found.Err()
}

func (c *checker) know(config providerconfig.Ref, zone string) {
	if !slices.Contains(c.known[config], zone) {
		c.known[config] = append(c.known[config], zone)
	}
}
