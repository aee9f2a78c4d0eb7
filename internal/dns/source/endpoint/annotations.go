package endpoint

import (
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/dns/externaldns"
	"github.com/frontage-io/frontage/internal/fault"
)

// Keys of annotations, without their prefix.
const (
	KeyController       = "controller"
	KeyTarget           = "target"
	KeyInternalHostname = "internal-hostname"
	KeyIngressSource    = "ingress-hostname-source"
	KeyGatewaySource    = "gateway-hostname-source"
)

// HostnameField names the annotation in messages.
const HostnameField = "the annotation hostname"

// Annotations are what external-dns's annotations say of an object.
type Annotations struct {
	// Hostnames and InternalHostnames are as they were typed.
	Hostnames, InternalHostnames []string
	// SkipSpec is whether the host names in the spec are left out.
	SkipSpec bool
	// Endpoint has the targets, the settings and the flaw that all of the object's endpoints get.
	Endpoint Endpoint
}

// Foreign reports whether annotations give an object to another controller.
func Foreign(annotations map[string]string) bool {
	controller, ok := externaldns.Annotation(annotations, KeyController)
	return ok && controller != "dns-controller"
}

// AnnotationNames returns those under either of external-dns's prefixes, in order.
func AnnotationNames(all map[string]string) []string {
	var names []string
	for name := range all {
		if _, ok := externaldns.Key(name); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// ReadAnnotations reads the keys that all kinds have, and those in own. Any other is a remark.
func (o *Object) ReadAnnotations(all map[string]string, own ...string) Annotations {
	var a Annotations
	var d Draft
	var skipAnnotated bool
	for _, name := range AnnotationNames(all) {
		key, _ := externaldns.Key(name)
		value := all[name]
		if winner, both := all[externaldns.Prefix+key]; both && strings.HasPrefix(name, externaldns.LegacyPrefix) {
			if winner != value {
				o.Remark(fault.InvalidSpec.Errorf("%s has no effect, since %s%s differs and wins: remove one", name, externaldns.Prefix, key))
			}
			continue
		}
		var err error
		switch has := slices.Contains(own, key); {
		case key == KeyController:
		case key == "hostname":
			a.Hostnames = externaldns.SplitList(value)
		case key == KeyInternalHostname && has:
			a.InternalHostnames = externaldns.SplitList(value)
		case key == KeyTarget && has:
			a.Endpoint.Targets, err = ParseTargets(name, externaldns.SplitList(value))
			d.Flaws.Add(err)
		case key == KeyTarget:
			o.Remark(fault.Unsupported.Errorf("%s has no effect on a route: put it on the Gateway", name))
		case has:
			a.SkipSpec, skipAnnotated = strings.EqualFold(value, "annotation-only"), strings.EqualFold(value, "defined-hosts-only")
			if !a.SkipSpec && !skipAnnotated {
				d.Flaws.Invalid(name, "it cannot be %.100q: use annotation-only or defined-hosts-only", value)
			}
		default:
			d.annotate(o, name, key, value)
		}
	}
	if skipAnnotated {
		a.Hostnames = nil
	}
	a.Endpoint.Settings, a.Endpoint.Flaw = d.Finish(o)
	return a
}

func (d *Draft) annotate(o *Object, name, key, value string) {
	switch {
	case key == "ttl":
		ttl, err := externaldns.ParseTTL(value)
		if err != nil {
			d.Flaws.Invalid(name, "it cannot be %.100q: %w", value, err)
		}
		d.TTL = ttl
	case key == "set-identifier":
		d.SetID = value
	case key == "alias" && value == "false":
		o.Remark(fault.Unsupported.Errorf("%s has no effect when it is false, as in external-dns: remove it", name))
	case key == "alias" && value != "true":
		d.Flaws.Invalid(name, "it cannot be %.100q: use true, or remove it", value)
	case strings.HasPrefix(key, "aws-"):
		d.SetProperty(o, name, strings.Replace(key, "-", "/", 1), value)
	default:
		d.SetProperty(o, name, key, value)
	}
}

// WithTargets returns the annotations' endpoint. Unless they name targets, it has those that a field holds.
func (a Annotations) WithTargets(field string, texts []string) Endpoint {
	e := a.Endpoint
	if len(e.Targets) == 0 && e.Flaw == nil {
		e.Targets, e.Flaw = ParseTargets(field, texts)
	}
	return e
}
