// Package ingress reads the names that an Ingress asks for.
package ingress

import (
	"cmp"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
)

const legacyClass = "kubernetes.io/ingress.class"

// Read returns what an Ingress asks for.
func Read(in *networkingv1.Ingress) *endpoint.Object {
	o := endpoint.NewObject(configv1.SourceIngress, "networking.k8s.io/v1", in)
	if endpoint.Foreign(in.Annotations) {
		return o
	}
	o.Class = cmp.Or(ptr.Deref(in.Spec.IngressClassName, ""), in.Annotations[legacyClass])
	addresses := make([]string, 0, 8)
	for _, lb := range in.Status.LoadBalancer.Ingress {
		addresses = append(addresses, lb.IP, lb.Hostname)
	}
	a := o.ReadAnnotations(in.Annotations, endpoint.KeyTarget, endpoint.KeyIngressSource)
	e := a.WithTargets("status.loadBalancer", addresses)
	e.Class = o.Class
	if !a.SkipSpec {
		for _, rule := range in.Spec.Rules {
			o.AddHosts("spec.rules", e, rule.Host)
		}
		for _, tls := range in.Spec.TLS {
			o.AddHosts("spec.tls", e, tls.Hosts...)
		}
	}
	o.AddHosts(endpoint.HostnameField, e, a.Hostnames...)
	return o
}
