package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/frontage-io/frontage/test/harness"
)

// These need a cluster that lacks CRDs, a provider that they may stop, or a second cluster.

func TestSourcesAfterTheProviderWasDown(t *testing.T) {
	t.Parallel()
	const many = 12
	tm := newTeam(t)
	in := tm.inPeer("stranger")
	p := in.publish(tm.ownZone("bind"), tm.everyName(), "Ingress")
	whileDown := func(do func()) {
		t.Helper()
		in.Provider.Abort()
		do()
		tm.must(in.StartProvider())
	}

	retained := harness.NewRecord(tm.ns, "retained", p.config.GetName(), p.name("retained"), "192.0.2.1")
	retained.ManagementPolicies = xpv2.ManagementPolicies{xpv2.ManagementActionObserve, xpv2.ManagementActionCreate, xpv2.ManagementActionUpdate}
	in.create(retained)
	tm.eventually(func() error { return in.published(retained) })
	tm.must(in.Kube.Delete(t.Context(), retained))
	tm.eventually(func() error { return in.lacks(retained) })
	var doomed []*object
	for i := range many {
		doomed = append(doomed, p.ingress(fmt.Sprint("doomed", i), p.name(fmt.Sprint("doomed", i)), "192.0.2.1"))
	}
	single, loser := p.ingress("single", p.name("single"), "192.0.2.1"), p.ingress("lost", p.name("lost"), "192.0.2.1")
	refused := p.ingress("stranger/refused", p.name("refused"), "192.0.2.1")
	becomes(tm, "names", many+3, func() int { return len(p.withoutMarkers()) })
	p.toldOnce(refused, "Forbidden")
	p.keepAnswering(p.name("retained"), "A", "192.0.2.1")
	p.keepAnswering(p.name("lost"), "A", "192.0.2.1")

	// A sweep comes after the look at all names. So if its write is the only one, the restart has made none.
	writes := p.requests().Writes
	whileDown(func() {
		p.change(loser, loadBalancer())
		p.drop(single)
	})
	p.serves(p.name("single"), "A")
	tm.equal("writes since the restart", 1, p.requests().Writes-writes)
	p.toldOnce(refused, "Forbidden")

	before := p.all()
	whileDown(func() { p.drop(doomed...) })
	p.reports("DeletionsHeld=True", fmt.Sprintf("of %d sets", many))
	tm.equal("the zone while the sweep is held", before, p.all())

	// One comes back, which the approval then spares.
	p.ingress("doomed0", p.name("doomed0"), "192.0.2.1")
	p.reports("DeletionsHeld=True", fmt.Sprintf("of %d sets", many-1))
	tm.equal("writes since the first restart", 1, p.requests().Writes-writes)
	p.change(p.config, "spec: {deletionBrake: {approvals: [{zone: "+p.zone+", until: '2100-01-01T00:00:00Z'}]}}")
	want := slices.DeleteFunc(before, func(r served) bool {
		return strings.Contains(r.Name, "doomed") && !strings.Contains(r.Name, "doomed0.")
	})
	becomes(tm, "the zone after the approval", want, p.all)
	p.reports("DeletionsHeld=False")
}

func TestSourcesInTwoClusters(t *testing.T) {
	t.Parallel()
	tm := newTeam(t)
	s, peer := tm.ownZone("bind"), tm.inPeer()
	eu := tm.inSandbox().publish(s, tm.everyName()+", shareWith: ["+ownerIDs[1]+"]", "Ingress")
	us := peer.publish(s, tm.everyName()+", shareWith: ["+ownerIDs[0]+"]", "Ingress", "HTTPRoute", "DNSEndpoint")
	shop := eu.name("shop")

	first := eu.ingress("shop", shop, "192.0.2.1")
	s.serves(shop, "A", "192.0.2.1")
	stop := s.keepSome(shop, "A")
	second := us.ingress("shop", shop, "198.51.100.1")
	s.serves(shop, "A", "192.0.2.1", "198.51.100.1")
	eu.drop(first)
	s.serves(shop, "A", "198.51.100.1")
	stop()

	// The peer lacks the CRDs of two of its sources, which holds back no deletion either.
	us.reports("SourcesWatched=True", "HTTPRoute, DNSEndpoint")
	us.drop(second)
	becomes(tm, "the zone", nil, s.all)

	tm.must(peer.InstallSourceCRDs(t.Context()))
	us.put(`{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge},
  spec: {gatewayClassName: any, listeners: [{name: web, protocol: HTTP, port: 80}]}, status: {addresses: [{value: 198.51.100.2}]}}`)
	us.route("HTTPRoute", tm.ns, "shop", "{name: edge}", shop)
	us.put("{apiVersion: externaldns.k8s.io/v1alpha1, kind: DNSEndpoint, metadata: {name: shop}, "+
		"spec: {endpoints: [{dnsName: %s, recordType: A, targets: [198.51.100.3]}]}}", shop)
	s.serves(shop, "A", "198.51.100.2", "198.51.100.3")
	becomes(tm, "what the config says of missing CRDs", "", func() string { return us.reports("SourcesWatched=True") })
}
