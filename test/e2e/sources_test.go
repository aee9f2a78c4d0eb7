package e2e

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
)

func TestSourcesGiveEachTeamItsOwnNames(t *testing.T) {
	t.Parallel()
	tm, other := newTeam(t), newTeam(t)
	s := tm.ownZone("bind")
	p := tm.inSandbox().publish(s, fmt.Sprintf("access: [{namespaces: [%s, %s], hostnames: [%q, '*.{namespace}.%s']}]", tm.ns, other.ns, "last."+s.zone, s.zone),
		"Ingress", "Service")
	shop, secure, db, theirs := p.name("shop."+tm.ns), p.name("secure."+tm.ns), p.name("db."+tm.ns), p.name("www."+other.ns)

	// The intruder is the older, and so would keep the name if it could have it.
	intruder := p.put("{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {namespace: %s, name: shop}, spec: {rules: [{host: %s}, {host: %s}]}, %s}",
		other.ns, shop, theirs, loadBalancer("203.0.113.66"))
	p.serves(theirs, "A", "203.0.113.66")
	p.toldOnce(intruder, "Forbidden", shop)
	ingress := p.put("{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: %s}], tls: [{hosts: [%s]}]}, %s}",
		shop, secure, loadBalancer("192.0.2.1", "2001:db8::1"))
	service := p.put(`{apiVersion: v1, kind: Service, metadata: {name: db, annotations: {external-dns.alpha.kubernetes.io/hostname: %s}},
  spec: {type: LoadBalancer, ports: [{port: 5432}]}, %s}`, db, loadBalancer("lb.example.net"))
	unselected := tm.balancedIngress(p.name("unselected."+tm.ns), "192.0.2.9")
	p.serves(shop, "A", "192.0.2.1")
	p.serves(secure, "AAAA", "2001:db8::1")
	p.serves(db, "CNAME", "lb.example.net")
	p.reports("SourcesWatched=True")
	problems := fmt.Sprintf(`config=%q,config_namespace="",kind="Ingress",reason="Forbidden"`, p.config.GetName())
	tm.awaitMetric(1, "frontage_source_problems", problems)

	p.change(ingress, loadBalancer("192.0.2.2"))
	p.serves(shop, "A", "192.0.2.2")
	p.serves(secure, "AAAA")
	p.change(intruder, loadBalancer("203.0.113.67"))
	p.serves(theirs, "A", "203.0.113.67")
	p.catchUp()
	p.toldOnce(intruder, "Forbidden", shop)
	tm.equal("the team's events", []string{}, append(p.events(ingress), p.events(service)...))
	tm.equal("an Ingress that is not selected", []string{}, p.values(unselected.GetName(), "A"))
	p.untouched(ingress, service, intruder)
	var records dnsv1.RecordList
	tm.must(box.Kube.List(t.Context(), &records, client.InNamespace(tm.ns)))
	tm.equal("Records", 0, len(records.Items))

	p.drop(intruder, ingress, service)
	becomes(tm, "the zone", nil, p.all)
	tm.awaitMetric(0, "frontage_source_problems", problems)
}

func TestSourcesThatWantOneName(t *testing.T) {
	t.Parallel()
	tm := newTeam(t)
	p := tm.inSandbox().publish(tm.ownZone("bind"), tm.everyName(), "Ingress")
	www, api := p.name("www"), p.name("api")

	first, older := p.ingress("a-www", www, "192.0.2.1"), p.ingress("a-api", api, "one.example.net")
	p.serves(api, "CNAME", "one.example.net")
	second, younger := p.ingress("b-www", www, "192.0.2.2"), p.ingress("b-api", api, "two.example.net")
	p.serves(www, "A", "192.0.2.1", "192.0.2.2")
	p.toldOnce(younger, "Conflict", api, "a-api")
	tm.equal("the older one's answer", []string{"one.example.net"}, p.values(api, "CNAME"))

	stopWWW, stopAPI := p.keepAnswering(www, "A", "192.0.2.2"), p.keepSome(api, "CNAME")
	p.drop(first, older)
	p.serves(www, "A", "192.0.2.2")
	p.serves(api, "CNAME", "two.example.net")
	p.catchUp()
	stopWWW()
	stopAPI()

	// A load balancer with addresses may take the place of one with a host name.
	p.change(younger, loadBalancer("192.0.2.3"))
	p.serves(api, "A", "192.0.2.3")
	p.drop(second, younger)
	becomes(tm, "the zone", nil, p.all)
}

// keepSome watches that a set always has a value.
func (s *server) keepSome(name, typ string) (stop func()) {
	return s.watch(func() error {
		values, err := s.lookup(name, typ)
		if err == nil && len(values) == 0 {
			err = fmt.Errorf("%s %s has no answer", name, typ)
		}
		return err
	})
}

func TestSourcesWithLostAndPrivateAddresses(t *testing.T) {
	t.Parallel()
	tm := newTeam(t)
	p := tm.inSandbox().publish(tm.ownZone("bind"), tm.everyName(), "Ingress")
	lost, private, mixed := p.name("lost"), p.name("private"), p.name("mixed")
	loser, hidden := p.ingress("lost", lost, "192.0.2.1"), p.ingress("private", private, "10.0.0.1")
	p.ingress("mixed", mixed, "192.0.2.2", "192.168.0.2")
	p.serves(lost, "A", "192.0.2.1")
	p.serves(mixed, "A", "192.0.2.2")
	p.toldOnce(hidden, "Forbidden", "10.0.0.1", "privateAddresses")

	stop := p.keepAnswering(lost, "A", "192.0.2.1")
	p.change(loser, loadBalancer())
	p.catchUp()
	stop()
	tm.equal("a private address", []string{}, p.values(private, "A"))
	p.change(loser, loadBalancer("192.0.2.3"))
	p.serves(lost, "A", "192.0.2.3")

	p.change(p.config, "spec: {"+p.sources("Ingress, privateAddresses: true")+"}")
	p.serves(private, "A", "10.0.0.1")
	p.serves(mixed, "A", "192.0.2.2", "192.168.0.2")
}

func TestSourcesWithAHostNameAtTheApex(t *testing.T) {
	t.Parallel()
	tm := newTeam(t)
	in := tm.inSandbox()
	cloudflare, bind := in.publish(tm.ownZone("cloudflare"), tm.everyName(), "Ingress"), in.publish(tm.ownZone("bind"), tm.everyName(), "Ingress")
	apex := bind.zone

	o := bind.ingress("apex", apex, "lb.example.net")
	cloudflare.serves(apex, "CNAME", "lb.example.net")
	bind.toldOnce(o, "Unsupported", "the zone's own name", "rfc2136")
	tm.equal("BIND's zone", []served{}, bind.all())

	// This is the cure that the event gives.
	bind.change(o, "metadata: {annotations: {external-dns.kubernetes.io/target: 192.0.2.1}}")
	bind.serves(apex, "A", "192.0.2.1")
	cloudflare.serves(apex, "A", "192.0.2.1")
	tm.equal("the former CNAME", []string{}, cloudflare.values(apex, "CNAME"))
}

func TestSourcesFollowGateways(t *testing.T) {
	t.Parallel()
	tm, platform := newTeam(t), newTeam(t)
	p := tm.inSandbox().publish(tm.ownZone("bind"), tm.everyName(), "HTTPRoute, className: public", "GRPCRoute", "TLSRoute")
	const gatewayManifest = `{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {namespace: %s, name: %s},
  spec: {gatewayClassName: %[2]s, listeners: [
    {name: web, protocol: HTTP, port: 80, hostname: "*.apps.%s", allowedRoutes: {namespaces: {from: All}}},
    {name: own, protocol: HTTP, port: 81},
    {name: chosen, protocol: HTTP, port: 82, hostname: chosen.%[3]s, allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {edge: "yes"}}}}},
    {name: tls, protocol: TLS, port: 443, tls: {mode: Passthrough}, allowedRoutes: {namespaces: {from: All}}}]},
  status: {addresses: [{value: %s}]}}`
	gateway := p.put(gatewayManifest, platform.ns, "public", p.zone, "192.0.2.1")
	p.put(gatewayManifest, platform.ns, "other", p.zone, "192.0.2.9")
	public := "{namespace: " + platform.ns + ", name: public}"
	section := func(name string) string { return strings.Replace(public, "}", ", sectionName: "+name+"}", 1) }

	p.route("HTTPRoute", tm.ns, "other-class", strings.Replace(public, "public", "other", 1), p.name("other.apps"))
	p.route("HTTPRoute", tm.ns, "other-namespace", section("own"), p.name("own"))
	p.route("HTTPRoute", tm.ns, "inherits", section("chosen"))
	shop := p.route("HTTPRoute", tm.ns, "shop", public, p.name("shop.apps"), p.name("outside"))
	grpc, tls := p.route("GRPCRoute", tm.ns, "api", public, p.name("api.apps")), p.route("TLSRoute", tm.ns, "db", public, p.name("db"))
	answers := func(address string, labels ...string) {
		t.Helper()
		var want []served
		for _, label := range labels {
			want = append(want, served{Name: p.name(label), Type: "A", Value: address, TTL: 300})
		}
		becomes(tm, "the zone", inOrder(want), p.withoutMarkers)
	}
	answers("192.0.2.1", "shop.apps", "api.apps", "db")
	p.toldOnce(shop, "Forbidden", p.name("outside"), "listener")

	tm.patch(tm.namespace(), "metadata: {labels: {edge: 'yes'}}")
	p.change(gateway, "status: {addresses: [{value: 192.0.2.2}]}")
	answers("192.0.2.2", "shop.apps", "api.apps", "db", "chosen")
	p.change(shop, accepted("False", public))
	answers("192.0.2.2", "api.apps", "db", "chosen")

	// That one route's name goes shows that the others' would have.
	p.drop(gateway)
	p.toldOnce(grpc, "Waiting", "Gateway")
	p.drop(tls)
	answers("192.0.2.2", "api.apps", "chosen")
	p.untouched(shop, grpc)
}

// withoutMarkers returns the zone's records without Frontage's markers.
func (s *server) withoutMarkers() (records []served) {
	s.Helper()
	for _, r := range s.all() {
		if !strings.HasPrefix(r.Name, "_frontage-") {
			records = append(records, r)
		}
	}
	return records
}

func TestSourcesReadDNSEndpoints(t *testing.T) {
	t.Parallel()
	tm := newTeam(t)
	p := tm.inSandbox().publish(tm.ownZone("bind"), tm.everyName(), "DNSEndpoint")
	o := p.put(`{apiVersion: externaldns.k8s.io/v1alpha1, kind: DNSEndpoint, metadata: {name: mail}, spec: {endpoints: [
  {dnsName: mail.%s, recordType: A, recordTTL: 60, targets: [192.0.2.25]},
  {dnsName: %[1]s, recordType: MX, targets: [10 mail.%[1]s]},
  {dnsName: %[1]s, recordType: TXT, targets: [v=spf1 mx -all]},
  {dnsName: sub.%[1]s, recordType: NS, targets: [ns.example.net]}]}}`, p.zone)
	mail := served{Name: p.name("mail"), Type: "A", Value: "192.0.2.25", TTL: 60}
	becomes(tm, "the zone", []served{
		mail, {Name: p.zone, Type: "MX", Value: "10 " + mail.Name, TTL: 300}, {Name: p.zone, Type: "TXT", Value: `"v=spf1 mx -all"`, TTL: 300},
	}, p.withoutMarkers)
	p.toldOnce(o, "Forbidden", "NS")
	p.untouched(o)

	p.change(o, "spec: {endpoints: [{dnsName: "+mail.Name+", recordType: A, recordTTL: 60, targets: [192.0.2.25]}]}")
	becomes(tm, "the zone", []served{mail}, p.withoutMarkers)
	p.drop(o)
	becomes(tm, "the zone", nil, p.all)
}
