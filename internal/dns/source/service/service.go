// Package service reads the names that a Service asks for.
package service

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/fault"
)

// Read returns what a Service asks for.
func Read(s *corev1.Service) *endpoint.Object {
	o := endpoint.NewObject(configv1.SourceService, "v1", s)
	if endpoint.Foreign(s.Annotations) {
		return o
	}
	o.Class = ptr.Deref(s.Spec.LoadBalancerClass, "")
	a := o.ReadAnnotations(s.Annotations, endpoint.KeyTarget, endpoint.KeyInternalHostname)
	add := func(annotation string, hosts []string, internal bool) {
		if len(hosts) == 0 {
			return
		}
		field, texts, unsupported := addresses(s, internal)
		if unsupported != "" && len(a.Endpoint.Targets) == 0 && a.Endpoint.Flaw == nil {
			o.Remark(fault.Unsupported.Errorf("%s is not published for a %s Service: give it the annotation target, or the type LoadBalancer", annotation, unsupported))
			return
		}
		e := a.WithTargets(field, texts)
		e.Class = o.Class
		o.AddHosts(annotation, e, hosts...)
	}
	add(endpoint.HostnameField, a.Hostnames, false)
	add("the annotation "+endpoint.KeyInternalHostname, a.InternalHostnames, true)
	return o
}

// addresses returns where a Service's names lead, or else the sort of Service that has no such addresses.
func addresses(s *corev1.Service, internal bool) (field string, texts []string, unsupported string) {
	switch t := s.Spec.Type; {
	case t == corev1.ServiceTypeNodePort:
		return "", nil, "NodePort"
	case s.Spec.ClusterIP == corev1.ClusterIPNone:
		return "", nil, "headless"
	case internal && t != corev1.ServiceTypeExternalName:
		return "spec.clusterIP", []string{s.Spec.ClusterIP}, ""
	case t != corev1.ServiceTypeExternalName && t != corev1.ServiceTypeLoadBalancer:
		return "", nil, "ClusterIP"
	case len(s.Spec.ExternalIPs) > 0:
		return "spec.externalIPs", s.Spec.ExternalIPs, ""
	case t == corev1.ServiceTypeExternalName:
		return "spec.externalName", []string{s.Spec.ExternalName}, ""
	}
	for _, lb := range s.Status.LoadBalancer.Ingress {
		texts = append(texts, lb.IP, lb.Hostname)
	}
	return "status.loadBalancer", texts, ""
}
