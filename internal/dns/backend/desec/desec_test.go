package desec

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	simulator "github.com/frontage-io/frontage/cluster/sandbox/sim/desec"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance/drill"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

func start(t *testing.T, pageSize int) drill.Vendor {
	tg := drill.Target()
	s := simulator.New(simulator.Options{Tokens: tg.Secrets, Unmetered: []string{drill.PersonToken}, Zones: []string{tg.Zone}, PageSize: pageSize, Now: tg.Clock.Now})
	tg.Driver, tg.Vendors.DeSEC = Driver(), &configv1.DeSEC{Endpoint: configv1.Endpoint(drill.Serve(t, s) + "/api/v1")}
	return drill.Vendor{Target: tg, Simulator: s, Person: "Token " + drill.PersonToken}
}

func TestConformance(t *testing.T) { conformance.Run(t, start(t, 10).Target) }

func TestFaults(t *testing.T) { drill.Run(t, start) }

const rrsets = "/api/v1/domains/example.com/rrsets/"

func TestForeignRecords(t *testing.T) {
	r := drill.New(t, start(t, 0))
	r.ByHand(http.MethodPost, rrsets, `[
		{"subname": "odd", "type": "HINFO", "ttl": 3600, "records": ["\"cpu\" \"os\""]},
		{"subname": "", "type": "CDS", "ttl": 3600, "records": ["0 0 0 00"]},
		{"subname": "short", "type": "CNAME", "ttl": 3600, "records": ["localhost."]}]`)
	r.Occupied(r.Claim("odd", dns.CNAME, "target.example.net"), ownership.Always)
	r.Occupied(r.Claim("short", dns.CNAME, "target.example.net"), ownership.IfIdentical)
}

func TestCreationSparesASetThatAppeared(t *testing.T) {
	r := drill.New(t, start(t, 0))
	c := r.Claim("www", dns.A, "192.0.2.1")
	change := r.Plan(c)
	r.ByHand(http.MethodPost, rrsets, `{"subname": "www", "type": "A", "ttl": 3600, "records": ["192.0.2.9"]}`)
	if err := r.Apply(change); !errors.Is(err, fault.Stale) {
		t.Errorf("Apply = %v; want Stale", err)
	}
	r.Occupied(c, ownership.IfIdentical)
}

func TestRefusals(t *testing.T) {
	r := drill.New(t, start(t, 0))
	r.Refuses("name", "0/25", dns.NS, "ns.example.net")
	r.Refuses("name", strings.Repeat("label.", 28)+"x", dns.A, "192.0.2.1")
	r.Refuses("values", "www", dns.TXT, strings.Repeat("é", 8000))
}

func TestMinimumTTLIsTheDomains(t *testing.T) {
	for _, minimum := range []int32{60, 7200} {
		v := start(t, 0)
		s := simulator.New(simulator.Options{Tokens: v.Secrets, Zones: []string{v.Zone}, MinimumTTL: int(minimum), Now: v.Clock.Now})
		v.Vendors.DeSEC.Endpoint = configv1.Endpoint(drill.Serve(t, s) + "/api/v1")
		r := drill.New(t, v)
		if diff := cmp.Diff(minimum, r.Zone.Capabilities.MinTTL); diff != "" {
			t.Errorf("MinTTL: -want +got:\n%s", diff)
		}
		r.Converge(r.Claim("www", dns.A, "192.0.2.1"))
	}
}

func TestDeleteSparesASuccessor(t *testing.T) {
	r := drill.New(t, start(t, 0))
	r.ByHand(http.MethodDelete, "/api/v1/domains/example.com/", "")
	r.Wait(day)
	r.ByHand(http.MethodPost, "/api/v1/domains/", `{"name": "example.com"}`)
	r.Must(r.Backend.(backend.ZoneManager).DeleteZone(t.Context(), r.Zone))
	r.ByHand(http.MethodGet, "/api/v1/domains/example.com/", "")
}

func TestExplain(t *testing.T) {
	for reason, tc := range map[string]struct {
		status int
		body   string
		class  fault.Class
		says   string
	}{
		"the field is named":         {400, `[{}, {"ttl": ["Too low."]}]`, fault.Rejected, "(ttl: Too low.)"},
		"a policy fails one name":    {403, `{"detail": "Insufficient token permissions."}`, fault.Rejected, "(Insufficient token permissions.)"},
		"a proxy's page is not kept": {400, `<html>request 123</html>`, fault.Rejected, "(Bad Request)"},
	} {
		if err := explain(tc.status, []byte(tc.body)); fault.ClassOf(err) != tc.class || !strings.Contains(err.Error(), tc.says) {
			t.Errorf("%s: got %v; want %s with %q", reason, err, tc.class, tc.says)
		}
	}
}
