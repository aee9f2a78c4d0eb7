package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A specimen is one generated object, with what it needs. All its names are at or under its own domain, so that each record can be traced to it.
type specimen struct {
	*rand.Rand
	label, domain string
	// manifests end with its own.
	manifests []string
	// annotations are those of the next object, without their prefix.
	annotations map[string]string
	// After the first comparison its own object may be deleted, or get the fields in later.
	deleted bool
	later   string
	// differs is nil for one that both programs must read alike.
	differs *difference
}

const newPrefix, oldPrefix = "external-dns.kubernetes.io/", "external-dns.alpha.kubernetes.io/"

func draw[T any](s *specimen, of ...T) T { return of[s.IntN(len(of))] }

func (s *specimen) oneIn(n int) bool { return s.IntN(n) == 0 }

// hosts returns some names in the spelling that a spec needs.
func (s *specimen) hosts(least, most int) (names []string) {
	for range least + s.IntN(most-least+1) {
		names = append(names, draw(s, "", "www.", "api.", "a.b.", "c.b.", "*.", "*.b.", "xn--bcher-kva.", "0.")+s.domain)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func (s *specimen) ipv4() string { return fmt.Sprint("198.51.100.", 1+s.IntN(9)) }
func (s *specimen) ipv6() string { return fmt.Sprintf("2001:db8::%x", 10+s.IntN(6)) }
func (s *specimen) host() string { return fmt.Sprintf("lb-%d.example.net", s.IntN(9)) }

// targets returns what a load balancer may have.
func (s *specimen) targets() []string {
	return slices.Compact(draw(s, []string{s.ipv4()}, []string{s.ipv4()}, []string{s.ipv4(), s.ipv4()}, []string{s.ipv6()}, []string{s.ipv6(), s.ipv4()},
		[]string{s.host()}, []string{s.host()}, []string{s.host(), s.ipv4()}, nil))
}

// capitals spares the zone's name, since that is one of the differences.
func (s *specimen) capitals(text string) string {
	zone := strings.TrimPrefix(s.domain, s.label)
	return strings.Replace(strings.ToUpper(text), strings.ToUpper(zone), zone, 1)
}

// typed returns a list as people type it into an annotation.
func (s *specimen) typed(items []string) string {
	var texts []string
	for _, item := range items {
		switch isName := strings.ContainsAny(item, "lt"); {
		case s.oneIn(5):
			item = s.capitals(item)
		case isName && s.oneIn(3):
			item += "."
		case s.oneIn(3):
			item = strings.Replace(item, "::", ":0:0:0:0:0:000", 1)
		}
		texts = append(texts, item)
	}
	if len(texts) == 0 {
		return ""
	}
	return draw(s, "", "", " ") + strings.Join(texts, draw(s, ",", ", ", " , "))
}

// maybe gives the next object one of an annotation's values, in one of n cases.
func (s *specimen) maybe(n int, key string, values ...string) {
	if s.oneIn(n) {
		s.annotations[key] = draw(s, values...)
	}
}

// settings adds the annotations that every kind but DNSEndpoint has.
func (s *specimen) settings() {
	s.maybe(3, "ttl", "60", "600", "+120", "0120", "0", "2m", "1m30s", "1.5h", "90500ms", "86400")
	s.maybe(8, "controller", "dns-controller", "dns-controller", "other", "")
	s.maybe(8, "cloudflare-proxied", "true", "True", "1", "false")
	s.maybe(10, "cloudflare-record-comment", "the shop", "a, b")
	s.maybe(10, "cloudflare-tags", "team:a", "team:a, tier:web")
	s.maybe(15, "alias", "true", "false")
}

// add appends an object, which gets the annotations under either prefix or both.
func (s *specimen) add(apiVersion, kind, namespace, fields string, args ...any) {
	prefixed := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(s.annotations)) {
		for _, prefix := range draw(s, []string{newPrefix}, []string{oldPrefix}, []string{newPrefix, oldPrefix}) {
			prefixed[prefix+key] = s.annotations[key]
		}
		if _, wins := prefixed[newPrefix+key]; wins && s.oneIn(4) {
			prefixed[oldPrefix+key] = map[string]string{"hostname": "loser." + s.domain, "target": "203.0.113.1", "ttl": "999"}[key]
		}
	}
	annotations, _ := json.Marshal(prefixed)
	s.manifests = append(s.manifests, fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s-%d, annotations: %s}, %s}",
		apiVersion, kind, namespace, s.label, len(s.manifests), annotations, fmt.Sprintf(fields, args...)))
	clear(s.annotations)
}

// The namespaces of specimens.
const appsNamespace, edgeNamespace = "apps", "edge"

func (s *specimen) addIngress(hosts, tls []string, targets ...string) {
	rules := []string{"{}"}
	for _, host := range hosts {
		rules = append(rules, fmt.Sprintf("{host: %q}", host))
	}
	s.add("networking.k8s.io/v1", "Ingress", appsNamespace, "spec: {rules: [%s], tls: [{hosts: %s}]}, %s",
		strings.Join(rules, ", "), quotedList(tls), loadBalancer(targets...))
}

func (s *specimen) ingress() {
	s.settings()
	s.maybe(3, "hostname", s.typed(s.hosts(0, 3)))
	s.maybe(4, "target", s.typed(s.targets()))
	s.maybe(5, "ingress-hostname-source", "annotation-only", "defined-hosts-only", "Annotation-Only")
	s.addIngress(s.hosts(0, 3), s.hosts(0, 1), s.targets()...)
}

func (s *specimen) addService(spec, status string) {
	s.add("v1", "Service", appsNamespace, "spec: {ports: [{port: 80}], %s}, %s", spec, status)
}

func (s *specimen) service() {
	s.settings()
	s.maybe(1, "hostname", s.typed(s.hosts(0, 3)))
	s.maybe(3, "internal-hostname", s.typed([]string{"internal." + s.domain}))
	s.maybe(4, "target", s.typed(s.targets()))
	external := draw(s, "", "", ", externalIPs: ["+s.ipv4()+"]")
	switch s.IntN(7) {
	case 0:
		s.addService("type: ClusterIP"+external, loadBalancer())
	case 1:
		s.addService("type: ExternalName, externalName: "+draw(s, s.host(), s.host()+".", s.ipv4())+external, loadBalancer())
	case 2:
		s.annotations["target"] = s.typed([]string{s.ipv4()})
		s.addService(draw(s, "type: NodePort", "clusterIP: None"), loadBalancer())
	default:
		s.addService("type: LoadBalancer, allocateLoadBalancerNodePorts: false"+external, loadBalancer(s.targets()...))
	}
}

// addGateway returns the fields of a reference to it.
func (s *specimen) addGateway(namespace string, listeners []string, addresses string) string {
	ref := fmt.Sprintf("namespace: %s, name: %s-%d", namespace, s.label, len(s.manifests))
	s.add("gateway.networking.k8s.io/v1", "Gateway", namespace, "spec: {gatewayClassName: any, listeners: [%s]}, status: {addresses: [%s]}",
		strings.Join(listeners, ", "), addresses)
	return ref
}

func (s *specimen) listener(i int, kind string) string {
	const https, tls = "HTTPS, tls: {certificateRefs: [{name: tls}]}", "TLS, tls: {mode: Passthrough}"
	protocol := draw(s, "HTTP", "HTTP", https, https, tls)
	if kind == "TLSRoute" {
		protocol = draw(s, tls, tls, tls, "HTTP")
	}
	hostname := draw(s, "", fmt.Sprintf("hostname: '*.%s', ", s.domain), fmt.Sprintf("hostname: %q, ", s.hosts(1, 1)[0]))
	return fmt.Sprintf("{name: l%d, port: %d, protocol: %s, %sallowedRoutes: {namespaces: {%s}, kinds: [%s]}}", i, 8000+i, protocol, hostname,
		draw(s, "", "from: All", "from: All", "from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: "+draw(s, appsNamespace, edgeNamespace)+"}}"),
		draw(s, "", "", "", "{kind: "+kind+"}", "{kind: HTTPRoute}"))
}

// gateway returns a reference to a new one. All of a route's have addresses, or all the same host name.
func (s *specimen) gateway(kind, host string) string {
	targets := []string{host}
	if host == "" {
		targets = draw(s, []string{s.ipv4()}, []string{s.ipv4(), s.ipv6()})
		s.maybe(5, "target", s.typed([]string{s.ipv4(), s.ipv6()}))
	}
	s.maybe(12, "controller", "dns-controller", "other")
	var listeners, addresses []string
	for i := range 1 + s.IntN(3) {
		listeners = append(listeners, s.listener(i, kind))
	}
	for _, target := range targets {
		addresses = append(addresses, fmt.Sprintf("{type: %s, value: %q}", map[bool]string{true: "IPAddress", false: "Hostname"}[host == ""], target))
	}
	ref := s.addGateway(draw(s, appsNamespace, appsNamespace, edgeNamespace), listeners, strings.Join(addresses, ", "))
	return "{" + ref + draw(s, "", "", "", ", sectionName: l0", ", port: 8000", ", sectionName: l1, port: 8001") + "}"
}

func (s *specimen) addRoute(kind string, parents, hostnames []string, status string) {
	s.add("gateway.networking.k8s.io/v1", kind, appsNamespace, "spec: %s, %s", routeSpec(kind, parents, hostnames), status)
}

func (s *specimen) route() {
	kind, host := draw(s, "HTTPRoute", "HTTPRoute", "GRPCRoute", "TLSRoute"), draw(s, "", "", s.host())
	parents := []string{s.gateway(kind, host)}
	if s.oneIn(4) {
		parents = append(parents, s.gateway(kind, host))
	}
	s.settings()
	// A final dot is one of the differences.
	s.maybe(4, "hostname", strings.ReplaceAll(s.typed(s.hosts(1, 2)), s.domain+".", s.domain))
	s.maybe(10, "target", s.ipv4())
	s.maybe(6, "gateway-hostname-source", "annotation-only", "defined-hosts-only")
	hostnames := s.hosts(0, 3)
	if kind == "TLSRoute" {
		hostnames = s.hosts(1, 3)
	}
	s.addRoute(kind, parents, hostnames, accepted(draw(s, "True", "True", "True", "True", "True", "False"), parents[s.IntN(len(parents)):]...))
}

func (s *specimen) addDNSEndpoint(endpoints ...string) {
	s.add("externaldns.k8s.io/v1alpha1", "DNSEndpoint", appsNamespace, "spec: {endpoints: [{%s}]}", strings.Join(endpoints, "}, {"))
}

func (s *specimen) dnsEndpoint() {
	proxied := fmt.Sprintf("{name: cloudflare/proxied, value: '%t'}", s.oneIn(2))
	oldProxied := fmt.Sprintf("{name: %scloudflare-proxied, value: '%t'}", draw(s, newPrefix, oldPrefix), s.oneIn(2))
	var endpoints []string
	for _, name := range s.hosts(1, 3) {
		common := fmt.Sprintf("dnsName: %q%s%s", draw(s, name, name, s.capitals(name)), draw(s, "", ", recordTTL: 0", ", recordTTL: 120"),
			", providerSpecific: ["+draw(s, "", "", "", proxied, oldProxied, proxied+", "+oldProxied, oldProxied+", "+proxied)+"]")
		a, aaaa := "A, targets: "+quotedList(slices.Compact([]string{s.ipv4(), s.ipv4()})), "AAAA, targets: "+quotedList([]string{draw(s, s.ipv6(), "2001:DB8:0::1")})
		cname := "CNAME, targets: [" + draw(s, s.host(), s.host()+".", "LB.example.net") + "]"
		for _, set := range draw(s, []string{a}, []string{a, aaaa}, []string{aaaa}, []string{cname}) {
			endpoints = append(endpoints, common+", recordType: "+set)
		}
	}
	s.addDNSEndpoint(endpoints...)
}

// generate returns n specimens that must be read alike, and then one for each difference.
func generate(seed uint64, n int, zone string) (all []*specimen) {
	random := rand.New(rand.NewPCG(seed, 0))
	next := func() *specimen {
		label := fmt.Sprint("o", len(all))
		all = append(all, &specimen{Rand: random, label: label, domain: label + "." + zone, annotations: map[string]string{}})
		return all[len(all)-1]
	}
	for range n {
		s := next()
		draw(s, s.ingress, s.ingress, s.service, s.service, s.route, s.route, s.dnsEndpoint)()
		// The deletion of a name in capitals is one of the differences.
		s.deleted = s.oneIn(4) && !strings.Contains(fmt.Sprint(s.manifests), strings.ToUpper(s.label)+".")
	}
	for i := range differences {
		s := next()
		s.differs = &differences[i]
		s.differs.make(s)
	}
	return all
}
