package ionos

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance/drill"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	ionossim "github.com/frontage-io/frontage/test/simulator/ionos"
)

func start(t *testing.T, pageSize int) drill.Vendor {
	tg := drill.Target()
	s := ionossim.New(ionossim.Options{
		Tokens: tg.Secrets, Unmetered: []string{drill.PersonToken}, Zones: []string{tg.Zone}, PageSize: pageSize, Now: tg.Clock.Now,
	})
	tg.Driver, tg.Vendors.IONOS = Driver(), &configv1.IONOS{DNSEndpoint: configv1.Endpoint(drill.Serve(t, s) + "/dns")}
	return drill.Vendor{Target: tg, Simulator: s, Person: "Bearer " + drill.PersonToken}
}

func TestConformance(t *testing.T) { conformance.Run(t, start(t, 10).Target) }

func TestFaults(t *testing.T) { drill.Run(t, start) }

func TestGapKeepsItsBudget(t *testing.T) { drill.GapKeepsItsBudget(t, start) }

func records(r *drill.Rig) string { return "/dns/zones/" + r.Zone.ID + "/records" }

func idOf(r *drill.Rig, d plan.Desired) string {
	s, _ := d.Held(r.Snapshot())
	return s.Values[0].ID
}

func TestForeignRecords(t *testing.T) {
	r := drill.New(t, start(t, 0))
	for _, properties := range []string{
		`"name": "@", "type": "ALIAS", "content": "lb.example.net"`,
		`"name": "URI", "type": "URI", "priority": 1, "content": "1 \"https://example.net\""`,
		`"name": "off", "type": "A", "content": "192.0.2.9", "enabled": false`,
		`"name": "plain", "type": "TXT", "content": "v=spf1 -all"`,
	} {
		r.ByHand(http.MethodPost, records(r), `{"properties": {`+properties+`}}`)
	}
	r.Occupied(r.Want("uri", dns.CNAME, "target.example.net"), ownership.Always)
	r.Occupied(r.Want("off", dns.A, "192.0.2.1"), ownership.IfIdentical)
	d := r.Want("plain", dns.TXT, "v=spf1 -all")
	d.Owner.Adopt = ownership.IfIdentical
	r.Converge(d)
}

func TestDisabledByHandIsDrift(t *testing.T) {
	r := drill.New(t, start(t, 0))
	d := r.Want("www", dns.A, "192.0.2.1")
	r.Converge(d)
	r.ByHand(http.MethodPut, records(r)+"/"+idOf(r, d), `{"properties": {"name": "www", "type": "A", "ttl": 300, "content": "192.0.2.1", "enabled": false}}`)
	if r.Plan(d).Empty() {
		t.Error("a disabled record passes for right")
	}
	r.Converge(d)
}

func TestADisabledMarkerIsDrift(t *testing.T) {
	r := drill.New(t, start(t, 0))
	d := r.Want("www", dns.A, "192.0.2.1")
	r.Converge(d)
	held, _ := d.Held(r.Snapshot())
	marker := dns.Companion(held).Values[0]
	r.ByHand(http.MethodPut, records(r)+"/"+marker.ID,
		fmt.Sprintf(`{"properties": {"name": "_frontage-a.www", "type": "TXT", "content": %q, "enabled": false}}`, marker.Text))
	if r.Plan(d).Empty() {
		t.Error("a disabled marker passes for right")
	}
	r.Converge(d)
}

func TestARecordOfOthersStaysDisabled(t *testing.T) {
	drill.SparesDisabled(t, start, func(r *drill.Rig) {
		set, _ := r.Snapshot().Find("www.example.com", dns.A, "")
		r.ByHand(http.MethodPut, records(r)+"/"+set.Values[1].ID,
			`{"properties": {"name": "www", "type": "A", "ttl": 300, "content": "192.0.2.9", "enabled": false}}`)
	})
}

func TestAFailedRecordOfOthersIsNotDisabled(t *testing.T) {
	r := drill.New(t, start(t, 0))
	s, d := r.Vendor.Simulator.(*ionossim.Server), conformance.ByValue(r.Want("www", dns.A, "192.0.2.1"))
	d.Owner.Adopt = ownership.Always
	s.SetFailing(d.Set.Name, true)
	r.ByHand(http.MethodPost, records(r), `{"properties": {"name": "www", "type": "A", "content": "192.0.2.9"}}`)
	r.Wait(time.Minute)
	s.SetFailing(d.Set.Name, false)
	listed := r.ByOwner()
	err := r.Apply(listed.Whole(plan.Name{}.PlanFor(d, listed).Changes[0]))
	r.Wait(time.Minute)
	set, _ := r.Snapshot().Find(d.Set.Name, dns.A, "")
	if len(set.Values) != 2 || set.Values[1].Disabled {
		t.Errorf("after %v the zone has %+v; want both records to answer", err, set.Values)
	}
}

func TestNewRecordOverwritesNone(t *testing.T) {
	for reason, before := range map[string]func(*drill.Rig){
		"an edit gave the ID another value": func(r *drill.Rig) { r.Converge(r.Want("www", dns.A, "192.0.2.2")) },
		"the ID is being destroyed":         func(r *drill.Rig) { r.Converge(r.Want("www", dns.A)) },
		"a person renamed the record": func(r *drill.Rig) {
			r.ByHand(http.MethodPut, records(r)+"/"+idOf(r, r.Want("www", dns.A)), `{"properties": {"name": "theirs", "type": "A", "content": "192.0.2.1"}}`)
		},
	} {
		t.Run(reason, func(t *testing.T) {
			r := drill.New(t, start(t, 0))
			r.Converge(r.Want("www", dns.A, "192.0.2.1"))
			before(r)
			theirs := r.Snapshot().At("theirs.example.com")
			r.Converge(r.Want("www", dns.A, "192.0.2.1", "192.0.2.2"))
			if diff := cmp.Diff(theirs, r.Snapshot().At("theirs.example.com")); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestFailedRecordIsNotHealthy(t *testing.T) {
	r := drill.New(t, start(t, 0))
	s, d := r.Vendor.Simulator.(*ionossim.Server), r.Want("www", dns.A, "192.0.2.1")
	s.SetFailing(d.Set.Name, true)
	r.Must(r.Apply(r.Plan(d)))
	for _, failing := range []bool{true, false} {
		r.Wait(time.Minute)
		s.SetFailing(d.Set.Name, failing)
		if err := r.Apply(r.Plan(d)); !strings.Contains(fmt.Sprint(err), "failed to provision") {
			t.Errorf("Apply = %v; want the failure told", err)
		}
	}
	r.Wait(time.Minute)
	if change := r.Plan(d); !change.Empty() {
		t.Errorf("once it is available, the next pass would %s", change)
	}
}

func TestRefusedValueLeavesTheOthersMarked(t *testing.T) {
	r := drill.New(t, start(t, 0))
	d := r.Want("www", dns.A, "192.0.2.1")
	d.Set.Values = append(d.Set.Values, dns.Value{Text: "refused"})
	for _, want := range []fault.Class{fault.Unavailable, fault.Rejected} {
		if err := r.Apply(r.Plan(d)); fault.ClassOf(err) != want {
			t.Errorf("Apply = %v; want %s", err, want)
		}
		if _, held := d.Held(r.Snapshot()); !held {
			t.Error("the record that was written has lost its marker")
		}
	}
}

func TestUpdateZoneKeepsTheRest(t *testing.T) {
	r := drill.New(t, start(t, 0))
	m, path := r.Backend.(backend.ZoneManager), "/dns/zones/"+r.Zone.ID
	r.ByHand(http.MethodPut, path, `{"properties": {"zoneName": "example.com", "description": "the shop", "enabled": false}}`)
	settings := backend.ZoneSettings{Marker: ownership.Mark("test", ownership.HolderOf("Zone", "ns", "shop"))}
	_, err := m.UpdateZone(t.Context(), r.Zone, settings)
	r.Must(err)
	if got, want := r.ByHand(http.MethodGet, path, ""), fmt.Sprintf(`"description":"the shop [%s]","enabled":false`,
		settings.Marker); !strings.Contains(got, want) {
		t.Errorf("the zone is %s; want %s", got, want)
	}
	if _, err := m.UpdateZone(t.Context(), r.Zone, backend.ZoneSettings{}); !errors.Is(err, fault.Stale) {
		t.Errorf("UpdateZone over a marker that it has not seen = %v; want Stale", err)
	}
}

// A deletion moves later rows to a page that has been read.
func TestListingSurvivesDeletions(t *testing.T) {
	v := start(t, 5)
	r := drill.New(t, v)
	for i := range 10 {
		r.Converge(r.Want(fmt.Sprint("r", i), dns.A, "192.0.2.1"))
	}
	r.Wait(time.Minute)
	r.Converge(r.Want("r0", dns.A))
	r.Converge(r.Want("r1", dns.A))
	whole := r.Snapshot()
	v.Vendors.IONOS.DNSEndpoint = configv1.Endpoint(drill.Serve(t, expiring{v.Simulator, r}) + "/dns")
	if changed := whole.Changed(drill.New(t, v).Snapshot()); len(changed) > 0 {
		t.Errorf("the listing differs at %v", changed)
	}
}

// expiring lets records that are being destroyed go in the middle of a listing.
type expiring struct {
	drill.Simulator
	rig *drill.Rig
}

func (e expiring) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Get("offset") == "12" {
		e.rig.Wait(time.Minute)
	}
	e.Simulator.ServeHTTP(w, r)
}

func TestExplain(t *testing.T) {
	body := func(code string) string { return `{"messages": [{"errorCode": "` + code + `", "message": "why"}]}` }
	drill.Explains(t, explain, []drill.Refusal{
		{Reason: "a busy zone is a wait", Status: 409, Body: body("paas-dns-rest-0513"), Is: fault.Throttled},
		{Reason: "another conflict is not", Status: 409, Body: body("other"), Is: fault.Stale},
		{Reason: "the code is quoted", Status: 401, Body: body("paas-auth-1"), Is: fault.Unauthorized, Says: "(paas-auth-1: why)"},
		{Reason: "the API knows what is gone", Status: 404, Body: body("other"), Is: transport.ErrNotFound},
	})
}

func TestDiffEditsInPlace(t *testing.T) {
	one, two := dns.Value{Text: "192.0.2.1", ID: "1"}, dns.Value{Text: "192.0.2.2", ID: "2"}
	type values = []dns.Value
	for reason, tc := range map[string]struct {
		next dns.RRSet
		want edit
	}{
		"a new value takes an old one's record": {dns.RRSet{Values: values{one, {Text: "192.0.2.3"}}},
			edit{keep: values{one}, put: values{{Text: "192.0.2.3", ID: "2"}}, remove: values{}}},
		"a spare record goes":     {dns.RRSet{Values: values{two}}, edit{keep: values{two}, remove: values{one}}},
		"each record has the TTL": {dns.RRSet{TTL: 60, Values: values{one, two}}, edit{put: values{one, two}, remove: values{}}},
	} {
		if d := cmp.Diff(tc.want, diff(dns.RRSet{Values: values{one, two}}, tc.next), cmp.AllowUnexported(edit{})); d != "" {
			t.Errorf("%s: -want +got:\n%s", reason, d)
		}
	}
}
