package rfc2136

import (
	"encoding/base64"
	"fmt"
	"slices"
	"testing"
	"time"

	wire "github.com/miekg/dns"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/test/sandbox/bind"
	"github.com/frontage-io/frontage/test/sandbox/knot"
	"github.com/frontage-io/frontage/test/sandbox/nameserver"
	"github.com/frontage-io/frontage/test/sandbox/powerdns"
)

const zoneName = "example.org"

// A fixture is a real server with one zone, and the backend for it.
type fixture struct {
	*testing.T
	*server
	zone   backend.Zone
	target conformance.Target
}

func (f fixture) in(t *testing.T) fixture {
	f.T = t
	return f
}

func connect(t *testing.T, s *nameserver.Server, algorithm string) fixture {
	t.Helper()
	t.Cleanup(s.Stop)
	tg := conformance.Target{
		Driver: Driver(), Zone: zoneName, Secrets: []string{s.KeySecret},
		WrongSecrets: []string{base64.StdEncoding.EncodeToString([]byte("not the secret of the key"))},
		Vendors:      configv1.Vendors{RFC2136: &configv1.RFC2136{Server: s.Addr, TSIG: configv1.TSIG{KeyName: s.KeyName, Algorithm: algorithm}}},
	}
	return fixture{t, tg.Open(t, tg.Secrets).(*server), backend.Zone{ID: zoneName, Name: zoneName, Capabilities: capabilities()}, tg}
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	return onBIND(t, bind.Options{})
}

func onBIND(t *testing.T, o bind.Options) fixture {
	t.Helper()
	o.Dir, o.Zones = t.TempDir(), []string{zoneName}
	s, err := bind.Start(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return connect(t, s.Server, o.KeyAlgorithm)
}

func onKnot(t *testing.T, o knot.Options) fixture {
	t.Helper()
	o.Dir, o.Zones = t.TempDir(), []string{zoneName}
	s, err := knot.Start(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return connect(t, s, "")
}

func onPowerDNS(t *testing.T, o powerdns.Options) (fixture, *powerdns.Server) {
	t.Helper()
	o.Dir, o.Zones = t.TempDir(), []string{zoneName}
	s, err := powerdns.Start(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return connect(t, s.Server, ""), s
}

// onEveryServer runs a test on a new server of each make, plain and signed.
func onEveryServer(t *testing.T, test func(fixture)) {
	t.Helper()
	for name, start := range map[string]func(*testing.T) fixture{
		"BIND":           newFixture,
		"BINDSigned":     func(t *testing.T) fixture { return onBIND(t, bind.Options{Signing: bind.InPlace}) },
		"BINDInline":     func(t *testing.T) fixture { return onBIND(t, bind.Options{Signing: bind.Inline}) },
		"Knot":           func(t *testing.T) fixture { return onKnot(t, knot.Options{}) },
		"KnotSigned":     func(t *testing.T) fixture { return onKnot(t, knot.Options{Signed: true}) },
		"KnotNSEC3":      func(t *testing.T) fixture { return onKnot(t, knot.Options{Signed: true, NSEC3: true}) },
		"PowerDNS":       func(t *testing.T) fixture { f, _ := onPowerDNS(t, powerdns.Options{}); return f },
		"PowerDNSSigned": func(t *testing.T) fixture { f, _ := onPowerDNS(t, powerdns.Options{Signed: true}); return f },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(start(t))
		})
	}
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) serial() string {
	f.Helper()
	zones, err := f.Zones(f.Context(), []string{zoneName})
	f.must(err)
	return zones[0].Version
}

// write plans a desired set on a fresh transfer, and applies it.
func (f fixture) write(d plan.Desired) {
	f.Helper()
	_, err := f.Apply(f.Context(), f.zone, f.plan(d))
	f.must(err)
}

// served checks that a query gets the values of a set, with a good signature if the zone has keys.
func (f fixture) served(want dns.RRSet) {
	f.Helper()
	ask := func(name string, t uint16) (rrs []wire.RR, signatures []*wire.RRSIG) {
		client := wire.Client{Net: "tcp", Timeout: time.Minute}
		reply, _, err := client.ExchangeContext(f.Context(), new(wire.Msg).SetQuestion(name+".", t).SetEdns0(wire.MaxMsgSize, true), f.address)
		f.must(err)
		for _, rr := range reply.Answer {
			if signature, ok := rr.(*wire.RRSIG); ok {
				signatures = append(signatures, signature)
			} else {
				rrs = append(rrs, rr)
			}
		}
		return rrs, signatures
	}
	rrs, signatures := ask(want.Name, wire.StringToType[string(want.Type)])
	var records []record
	for _, rr := range rrs {
		if r, ok := decode(rr); ok {
			records = append(records, r)
		}
	}
	if got := fold(records); len(got) != 1 || !got[0].SameAnswers(want) || got[0].TTL != want.TTL {
		f.Fatalf("a query for %s gets %.300s; want %.300s", want, fmt.Sprint(rrs), fmt.Sprint(want.Texts()))
	}
	keys, _ := ask(zoneName, wire.TypeDNSKEY)
	signedBy := func(key wire.RR) bool {
		return len(signatures) > 0 && signatures[0].Verify(key.(*wire.DNSKEY), rrs) == nil
	}
	if len(keys) > 0 && !slices.ContainsFunc(keys, signedBy) {
		f.Errorf("%s has no good signature: %v", want, signatures)
	}
}
