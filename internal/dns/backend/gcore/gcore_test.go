package gcore

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance/drill"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	gcoresim "github.com/frontage-io/frontage/test/simulator/gcore"
)

func start(t *testing.T, pageSize int) drill.Vendor {
	tg := drill.Target()
	s := gcoresim.New(gcoresim.Options{
		Tokens: tg.Secrets, Unmetered: []string{drill.PersonToken}, Zones: []string{tg.Zone}, PageSize: pageSize, Now: tg.Clock.Now,
	})
	tg.Driver, tg.Vendors.GCore = Driver(), &configv1.GCore{Endpoint: configv1.Endpoint(drill.Serve(t, s) + "/dns")}
	return drill.Vendor{Target: tg, Simulator: s, Person: "APIKey " + drill.PersonToken}
}

func TestConformance(t *testing.T) { conformance.Run(t, start(t, 10).Target) }

func TestFaults(t *testing.T) { drill.Run(t, start) }

func TestGapKeepsItsBudget(t *testing.T) { drill.GapKeepsItsBudget(t, start) }

const zonePath = "/dns/v2/zones/example.com"

var marked = backend.ZoneSettings{Marker: ownership.Mark("test", ownership.HolderOf("Zone", "ns", "shop"))}

func TestForeignRecords(t *testing.T) {
	r := drill.New(t, start(t, 0))
	for label, fields := range map[string]string{
		"filtered": `"filters": [{"type": "geodns"}], "resource_records": [{"content": ["192.0.2.1"], "meta": {"countries": ["de"]}}]`,
		"picked":   `"pickers": [{"type": "first_n", "limit": 1}], "resource_records": [{"content": ["192.0.2.1"]}]`,
		"checked":  `"meta": {"failover": {"protocol": "ICMP"}}, "resource_records": [{"content": ["192.0.2.1"]}]`,
		"off":      `"resource_records": [{"content": ["192.0.2.9"], "enabled": false}]`,
	} {
		r.ByHand(http.MethodPost, zonePath+"/"+label+".example.com/A", `{"ttl": 300, `+fields+`}`)
		r.Occupied(r.Want(label, dns.A, "192.0.2.1"), ownership.IfIdentical)
	}
}

func TestOddContent(t *testing.T) {
	for reason, tc := range map[string]struct {
		set  rrset
		want []string
	}{
		"an unknown type": {rrset{Type: "DS", Records: []record{{Content: content{encode(1), encode("ab")}}}}, []string{"1 ab"}},
		"several addresses in one": {rrset{Type: "A", Records: []record{{Content: content{encode("192.0.2.2"), encode("192.0.2.1")}}}},
			[]string{"192.0.2.1", "192.0.2.2"}},
		"text in quotes":  {rrset{Type: "TXT", Records: []record{{Content: content{encode(`"text"`)}}}}, []string{`"text"`}},
		"a misspelt type": {rrset{Type: "SCVB", Records: []record{{Content: content{encode(1), encode("a.example")}}}}, []string{"1 a.example."}},
		"no records":      {rrset{Type: "A"}, []string{""}},
	} {
		if diff := cmp.Diff(tc.want, tc.set.toSet().Texts()); diff != "" {
			t.Errorf("%s: -want +got:\n%s", reason, diff)
		}
	}
}

func TestChangesByHandAreDrift(t *testing.T) {
	r := drill.New(t, start(t, 0))
	d := r.Want("www", dns.A, "192.0.2.1")
	for _, fields := range []string{
		`"resource_records": [{"content": ["192.0.2.1"], "enabled": false}]`,
		`"resource_records": [{"content": ["192.0.2.1"]}], "filters": [{"type": "geodns", "strict": true}]`,
	} {
		r.Converge(d)
		r.ByHand(http.MethodPut, zonePath+"/www.example.com/A", `{"ttl": 300, `+fields+`}`)
		if r.Plan(d).Empty() {
			t.Errorf("%s passes for right", fields)
		}
	}
	r.Converge(d)
}

func TestARecordOfOthersStaysDisabled(t *testing.T) {
	drill.SparesDisabled(t, start, func(r *drill.Rig) {
		r.ByHand(http.MethodPut, zonePath+"/www.example.com/A",
			`{"ttl": 300, "resource_records": [{"content": ["192.0.2.1"]}, {"content": ["192.0.2.9"], "enabled": false}]}`)
	})
}

func TestCreationSparesASetThatAppeared(t *testing.T) { drill.CreationSpares(t, start) }

func TestRefusals(t *testing.T) {
	r := drill.New(t, start(t, 0))
	r.Refuses("name", "0/25", dns.NS, "ns.example.net")
	r.Refuses("values", "_sip._tcp", dns.SRV, "0 0 0 .")
	r.Refuses("values", "www", dns.HTTPS, `1 . key65280="a b"`)
	r.Refuses("values", "www", dns.CAA, `0 issue "\255"`)
	for _, text := range []string{`"\255"`, `""`, `"\"inner\""`} {
		r.Refuses("values", "www", dns.TXT, text)
	}
}

func TestReverseZoneAndApexCNAME(t *testing.T) {
	r := drill.New(t, start(t, 0))
	apex := r.Want("apex", dns.CNAME, "lb.example.net")
	apex.Set.Name = r.Zone.Name
	r.Must(r.Apply(r.Plan(apex)))

	var err error
	r.Zone, err = r.Backend.(backend.ZoneManager).CreateZone(t.Context(), "2.0.192.in-addr.arpa", backend.ZoneSettings{})
	r.Must(err)
	r.Converge(r.Want("1", dns.PTR, "host.example.net"))
}

func TestUpdateZoneKeepsTheRest(t *testing.T) {
	r := drill.New(t, start(t, 0))
	r.ByHand(http.MethodPut, zonePath, `{"name": "example.com", "enabled": false, "nx_ttl": 77, "meta": {"webhook": "hook"}}`)
	_, err := r.Backend.(backend.ZoneManager).UpdateZone(t.Context(), r.Zone, marked)
	r.Must(err)
	got := r.ByHand(http.MethodGet, zonePath, "")
	for _, want := range []string{`"enabled":false`, `"nx_ttl":77`, `"webhook":"hook"`, string(marked.Marker)} {
		if !strings.Contains(got, want) {
			t.Errorf("the zone is %s; want %s", got, want)
		}
	}
}

func TestDeleteSparesASuccessor(t *testing.T) {
	r := drill.New(t, start(t, 0))
	m := r.Backend.(backend.ZoneManager)
	ours, err := m.UpdateZone(t.Context(), r.Zone, marked)
	r.Must(err)
	r.ByHand(http.MethodDelete, zonePath, "")
	r.ByHand(http.MethodPost, "/dns/v2/zones", `{"name": "example.com"}`)
	r.Must(m.DeleteZone(t.Context(), ours))
	r.ByHand(http.MethodGet, zonePath, "")
}

func TestZonesAreKnownByName(t *testing.T) {
	r := drill.New(t, start(t, 0))
	for _, name := range []string{"home.arpa", "8.b.d.0.1.0.0.2.ip6.arpa"} {
		r.ByHand(http.MethodPost, "/dns/v2/zones", `{"name": "`+name+`"}`)
	}
	zones, err := r.Backend.Zones(t.Context(), nil)
	r.Must(err)
	takesPTR := map[string]bool{}
	for _, z := range zones {
		takesPTR[z.ID] = slices.Contains(z.Capabilities.Types, dns.PTR)
	}
	if diff := cmp.Diff(map[string]bool{"example.com": false, "home.arpa": false, "8.b.d.0.1.0.0.2.ip6.arpa": true}, takesPTR); diff != "" {
		t.Errorf("PTR by ID: -want +got:\n%s", diff)
	}
}

func TestZoneRefusedWithStatusOK(t *testing.T) {
	v := start(t, 0)
	v.Vendors.GCore.Endpoint = configv1.Endpoint(drill.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`{"error": "invalid zone name"}`))
	})))
	if _, err := v.Open(t, v.Secrets).(backend.ZoneManager).CreateZone(t.Context(), v.NewZone, marked); !errors.Is(err, fault.Rejected) {
		t.Errorf("CreateZone = %v; want Rejected", err)
	}
}

func TestExplain(t *testing.T) {
	drill.Explains(t, explain, []drill.Refusal{
		{Reason: "a set has appeared", Status: 400, Body: `{"error": "rrset is already exists"}`, Is: fault.Stale},
		{Reason: "bad content is quoted", Status: 400, Body: `{"error": "bad TXT-record content"}`, Is: fault.Rejected, Says: "(bad TXT-record content)"},
		{Reason: "so is the gateway", Status: 401, Body: `{"message": "Invalid token"}`, Is: fault.Unauthorized, Says: "(Invalid token)"},
		{Reason: "the API knows what is gone", Status: 404, Body: `{"error": "record is not found"}`, Is: transport.ErrNotFound},
		{Reason: "the gateway does not", Status: 404, Body: `{"message": "no route"}`, Is: fault.Unavailable},
	})
}
