package tunnel

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/tunnel"
)

func TestOriginOfAService(t *testing.T) {
	const host = "web.platform.svc.cluster.local"
	// service is "" if there is none, and live is the origin of the rule's entry, if it has one.
	type args struct{ spec, service, live string }
	const namedTarget = "clusterIP: None, ports: [{name: ui, port: 80, targetPort: web}]"
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   string
	}{
		"Plain":       {"Most ports speak HTTP.", args{spec: "port: 80", service: "ports: [port: 80]"}, "http://H:80"},
		"443":         {"This one does not.", args{spec: "port: 443", service: "ports: [port: 443]"}, "https://H:443"},
		"8443":        {"Nor this.", args{spec: "port: 8443", service: "ports: [port: 8443]"}, "https://H:8443"},
		"22":          {"Nor this.", args{spec: "port: 22", service: "ports: [port: 22]"}, "ssh://H:22"},
		"Explicit":    {"The spec has the last word.", args{spec: "port: 443, protocol: http", service: "ports: [port: 443]"}, "http://H:443"},
		"Named":       {"A name gives the number.", args{spec: "port: ui", service: "ports: [{name: a, port: 1}, {name: ui, port: 443}]"}, "https://H:443"},
		"Quoted":      {"Templates quote numbers.", args{spec: "port: '80'", service: "ports: [port: 80]"}, "http://H:80"},
		"ByName":      {"A name may give the protocol.", args{spec: "port: 9000", service: "ports: [{name: https-ui, port: 9000}]"}, "https://H:9000"},
		"AppProtocol": {"This field is made for it.", args{spec: "port: 443", service: "ports: [{name: https, port: 443, appProtocol: HTTP}]"}, "http://H:443"},
		"Headless":    {"No proxy maps the port.", args{spec: "port: ui", service: "clusterIP: None, ports: [{name: ui, port: 80, targetPort: 81}]"}, "http://H:81"},
		"PodsPort":    {"Only the pods know its number.", args{spec: "port: 81", service: namedTarget}, "http://H:81"},
		"PodsAgree": {"At the Service's number, the port's name still gives the protocol.",
			args{spec: "port: 9000", service: "clusterIP: None, ports: [{name: https, port: 9000, targetPort: web}]"}, "https://H:9000"},
		"PodsName":  {"That is not guessed.", args{spec: "port: ui", service: namedTarget}, "InvalidSpec"},
		"Alias":     {"It need list no ports.", args{spec: "port: 443", service: "type: ExternalName, externalName: a.test"}, "https://H:443"},
		"NoService": {"It cannot work yet.", args{spec: "port: 80"}, "Waiting"},
		"NoPort":    {"A targetPort is not the Service's.", args{spec: "port: 81", service: "ports: [{port: 80, targetPort: 81}]"}, "Waiting"},
		"NoName":    {"Nor is any name.", args{spec: "port: ui", service: "ports: [port: 80]"}, "Waiting"},
		"UDP":       {"cloudflared dials TCP.", args{spec: "port: 53", service: "ports: [{port: 53, protocol: UDP}]"}, "Waiting"},
		"InPlace":   {"A guess rewrites no rule.", args{"port: 443", "ports: [port: 443]", "http://H:443"}, "InvalidSpec"},
		"Decided":   {"Its author does.", args{"port: 443, protocol: https", "ports: [port: 443]", "http://H:443"}, "https://H:443"},
		"NewPort":   {"Another port is a new start.", args{"port: 443", "ports: [port: 443]", "http://H:80"}, "https://H:443"},
	} {
		t.Run(name, func(t *testing.T) {
			parent := edge(t, "")
			rule, entry := placed(parent, "platform", "web")
			must(t, yaml.UnmarshalStrict([]byte("{hostname: web.test, origin: {service: {name: web, "+tc.args.spec+"}}}"), &rule.ForProvider))
			var service *corev1.ServiceSpec
			if tc.args.service != "" {
				must(t, yaml.UnmarshalStrict([]byte("{"+tc.args.service+"}"), &service))
			}
			var d tunnel.Document
			if tc.args.live != "" {
				entry.Service = strings.Replace(tc.args.live, "H", host, 1)
				d.Rules = append(d.Rules, entry)
			}
			s := &shared{env: &lifecycle.Env{Manager: bareCluster{}}, services: listed(t, "platform", service)}
			want, err := resolvedRule{shared: s, tunnel: parent, rule: rule, marker: entry.Marker}.plan(t.Context(), &d)
			check(t, tc.reason, tc.want, strings.Replace(want.Service, host, "H", 1)+string(fault.ClassOf(err)))
		})
	}
}
