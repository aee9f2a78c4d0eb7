package tunnel

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	v1 "github.com/frontage-io/frontage/apis/cloudflare/v1alpha1"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/tunnel"
)

const plainHTTP = "http"

// A servicePort is a TCP port at which a Service's DNS name answers.
type servicePort struct {
	name, protocol string
	number         int32
	// unsure is whether the pods may listen at another number, which only they know.
	unsure bool
}

func portsOf(s corev1.ServiceSpec) (ports []servicePort) {
	for _, p := range s.Ports {
		if cmp.Or(p.Protocol, corev1.ProtocolTCP) != corev1.ProtocolTCP {
			continue
		}
		port := servicePort{name: p.Name, number: p.Port}
		// The name of a headless Service leads straight to its pods.
		if s.ClusterIP == corev1.ClusterIPNone {
			port.number, port.unsure = cmp.Or(p.TargetPort.IntVal, p.Port), p.TargetPort.StrVal != ""
		}
		port.protocol = cmp.Or(protocolNamed(ptr.Deref(p.AppProtocol, "")), protocolNamed(p.Name), protocolAt(p.Port))
		ports = append(ports, port)
	}
	return ports
}

// protocolNamed reads an appProtocol, or a port's name such as https-web. It returns "" if that says nothing.
func protocolNamed(name string) string {
	word, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(name), "kubernetes.io/"), "-")
	switch word {
	case plainHTTP, "ws", "h2c":
		return plainHTTP
	case "https", "wss":
		return "https"
	case "ssh", "rdp":
		return word
	default:
		return ""
	}
}

func protocolAt(port int32) string {
	switch port {
	case 443, 8443:
		return "https"
	case 22:
		return "ssh"
	case 3389:
		return "rdp"
	default:
		return plainHTTP
	}
}

// port returns the port that an origin names.
func (s *serviceSummary) port(o *v1.ServiceOrigin) (servicePort, error) {
	var have []string
	unlisted := s.ExternalName != "" || s.headless && len(s.ports) == 0
	for _, p := range s.ports {
		if p.unsure && o.Port.String() == p.name {
			return servicePort{}, fault.InvalidSpec.Errorf("spec.forProvider.origin.service.port: the Service %s is headless, and so is called at its targetPort, "+
				"which is a name: give the number at which its pods listen", s.Name)
		}
		number := strconv.Itoa(int(p.number))
		if o.Port.String() == number || o.Port.String() == p.name {
			return p, nil
		}
		if p.unsure {
			unlisted = true
		} else {
			have = append(have, strings.TrimSuffix(number+" ("+p.name+")", " ()"))
		}
	}
	// No proxy stands between, so a port need not be listed.
	if number := o.Port.IntVal; number != 0 && unlisted {
		return servicePort{number: number, protocol: protocolAt(number)}, nil
	}
	cure := "add it there"
	if len(have) > 0 {
		cure += ", or use one of " + strings.Join(have, ", ")
	}
	if s.headless {
		cure += "; a headless Service is called at its targetPort"
	}
	return servicePort{}, fault.Waiting.Errorf("spec.forProvider.origin.service.port: the Service %s has no TCP port %s: %s", s.Name, o.Port.String(), cure)
}

func serviceHost(t *v1.Tunnel, r *v1.TunnelIngressRule) string {
	return r.ForProvider.Origin.Service.Name + "." + r.Namespace + ".svc." + cmp.Or(t.ForProvider.ClusterDomain, "cluster.local")
}

// origin returns the URL of the rule's Service. Its refusals hold the rule as
// it is on the tunnel, so neither a typo nor a Service that is away takes it off.
func (c resolvedRule) origin(ctx context.Context, t *v1.Tunnel, d *tunnel.Document) (string, error) {
	o := c.rule.ForProvider.Origin.Service
	service, err := c.services.get(ctx, serviceOf(c.rule))
	if err != nil {
		return "", err
	}
	port, err := service.port(o)
	if err != nil {
		return "", err
	}
	address := fmt.Sprintf("://%s:%d", serviceHost(t, c.rule), port.number)
	// The port may well speak what it is called with, so a guess changes no rule that is in place.
	plain := func(entry tunnel.Rule) bool { return entry.Service == plainHTTP+address && c.ours(entry) }
	if o.Protocol == "" && port.protocol != plainHTTP && slices.ContainsFunc(d.Rules, plain) {
		return "", fault.InvalidSpec.Errorf("spec.forProvider.origin.service.protocol: port %d looks like %s, and the tunnel's rule calls it with plain HTTP: "+
			"set the protocol to %[2]s, or to http to keep that", port.number, port.protocol)
	}
	return cmp.Or(o.Protocol, port.protocol) + address, nil
}
