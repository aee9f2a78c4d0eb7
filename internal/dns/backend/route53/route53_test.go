package route53

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/test/simulator"
	route53sim "github.com/frontage-io/frontage/test/simulator/route53"
)

var sdkTypes = cmpopts.IgnoreUnexported(types.ResourceRecordSet{}, types.ResourceRecord{}, types.GeoLocation{})

func TestConformance(t *testing.T) {
	f := start(t, route53sim.Options{MaxPerPage: 7})
	conformance.Run(t, f.target)
	if n := f.sim.Requests().Throttled; n > 0 {
		t.Errorf("%d requests were throttled", n)
	}
}

func TestPrivateZonesConform(t *testing.T) {
	t.Setenv("FRONTAGE_CONFORMANCE_CONFIG", "")
	f := start(t, route53sim.Options{}, route53sim.VPC{ID: "vpc-a", Region: "eu-west-1"})
	f.target.Networks = []backend.Network{vpcA, vpcB}
	conformance.Run(t, f.target)
}

func TestSpelling(t *testing.T) {
	type args struct {
		name   string
		t      dns.Type
		values []string
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   types.ResourceRecordSet
	}{
		"Wildcard": {"A wildcard is listed with an octal escape.", args{"*.example.com", dns.A, []string{"192.0.2.1"}}, plain(`\052.example.com.`, "A", "192.0.2.1")},
		"Slash": {"Classless reverse names have a slash.", args{"0/25.example.com", dns.CNAME, []string{"1.0/25.example.net"}},
			plain(`0\05725.example.com.`, "CNAME", `1.0\05725.example.net.`)},
		"TXT": {"Escapes are octal, and a backslash before digits is no escape.",
			args{"t.example.com", dns.TXT, []string{`"é \"*\" \\101"`}}, plain("t.example.com.", "TXT", `"\303\251 \"*\" \\101"`)},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, route53sim.Options{})
			d := f.desire(tc.args.name, tc.args.t, tc.args.values...)
			f.must(f.apply(f.plan(d)))
			if !slices.ContainsFunc(f.stored(), func(r types.ResourceRecordSet) bool { return cmp.Equal(tc.want, r, sdkTypes) }) {
				t.Errorf("%s\nstored: %s", tc.reason, cmp.Diff([]types.ResourceRecordSet{tc.want}, f.stored(), sdkTypes))
			}
			if diff := cmp.Diff([]dns.RRSet{d.Set}, f.snapshot().At(d.Set.Name)); diff != "" {
				t.Errorf("%s\n-want +listed:\n%s", tc.reason, diff)
			}
			f.must(f.apply(d.Removal(f.snapshot())))
			if left := f.stored(); len(left) > 0 {
				t.Errorf("%d sets are left", len(left))
			}
		})
	}
}

func TestSetsSpelledByOthers(t *testing.T) {
	for name, tc := range map[string]struct {
		reason string
		args   types.ResourceRecordSet
		want   []string
	}{
		"NoDot":  {"A final dot and letter case make no difference.", plain("WWW.example.com", "CNAME", "LB.example.net"), []string{"lb.example.net."}},
		"Order":  {"The order of values makes no difference.", plain("www.example.com", "A", "192.0.2.2", "192.0.2.1"), []string{"192.0.2.1", "192.0.2.2"}},
		"IPv6":   {"An address can be written in full.", plain("www.example.com", "AAAA", "2001:DB8:0:0:0:0:0:1"), []string{"2001:db8::1"}},
		"Escape": {"A plain character can be escaped.", plain("www.example.com", "TXT", `"a\100b"`), []string{"a@b"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, route53sim.Options{})
			f.upsertByHand(tc.args)
			d := f.desire("www.example.com", dns.Type(tc.args.Type), tc.want...)
			if live, _ := f.snapshot().Find(d.Set.Name, d.Set.Type, ""); !live.SameAnswers(d.Set) {
				t.Errorf("%s\nlisted %v; want %v", tc.reason, live.Texts(), d.Set.Texts())
			}
			// Adopting it deletes it, which takes its own spelling.
			f.must(f.apply(f.plan(d)))

			f.upsertByHand(tc.args)
			if change := f.plan(d); !change.Empty() {
				t.Errorf("%s\nplanned %s", tc.reason, change)
			}
		})
	}
}

func TestUpdateIsConditional(t *testing.T) {
	const name = "www.example.com"
	companion := dns.Companion(dns.RRSet{Name: name, Type: dns.TXT}).Name
	longer := plain(name, "TXT", `"one"`)
	longer.TTL = aws.Int64(301)
	for label, tc := range map[string]struct {
		reason string
		args   types.ResourceRecordSet
		want   fault.Class
	}{
		"Elsewhere": {"A write to another name is no obstacle.", plain("other.example.com", "TXT", `"x"`), ""},
		"Value":     {"A value was added.", plain(name, "TXT", `"one"`, `"theirs"`), fault.Stale},
		"TTL":       {"The TTL was changed.", longer, fault.Stale},
		"Marker":    {"Only the marker was changed.", plain(companion, "TXT", `"frontage:1:other:x"`), fault.Stale},
	} {
		t.Run(label, func(t *testing.T) {
			f := start(t, route53sim.Options{})
			f.must(f.apply(f.plan(f.desire(name, dns.TXT, "one"))))
			update := f.plan(f.desire(name, dns.TXT, "two"))
			f.upsertByHand(tc.args)
			f.expect(tc.reason, f.apply(update), tc.want)
		})
	}
}

// A set that stays as it is gets read before the write, and Route 53 knows no type by its number.
func TestAnSPFSetIsAdoptedAsItIs(t *testing.T) {
	f := start(t, route53sim.Options{})
	f.upsertByHand(plain("example.com.", "SPF", `"v=spf1 -all"`))
	d := f.desire("example.com", dns.SPF, "v=spf1 -all")
	d.Owner.Adopt = ownership.IfIdentical
	f.must(f.apply(f.plan(d)))
	if _, held := d.Held(f.snapshot()); !held {
		t.Errorf("%s has not been adopted", d.Set)
	}
}

func TestNewSiblingKeepsItsTTL(t *testing.T) {
	f := start(t, route53sim.Options{})
	d := f.desire("www.example.com", dns.A, "192.0.2.1")
	d.Set.ID, d.Set.Vendor.Routing = "ours", dns.Routing{Policy: dns.Weighted}
	creation := f.plan(d)
	theirs := plain("www.example.com.", "A", "192.0.2.2")
	theirs.SetIdentifier, theirs.Weight, theirs.TTL = aws.String("theirs"), aws.Int64(1), aws.Int64(60)
	f.upsertByHand(theirs)

	f.expect("a batch from before the sibling", f.apply(creation), fault.Stale)
	_, err := d.Plan(f.snapshot())
	f.expect("the next plan", err, fault.Conflict)
	if diff := cmp.Diff([]types.ResourceRecordSet{theirs}, f.stored(), sdkTypes); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestForeignRoutedSetsAreLeftIntact(t *testing.T) {
	f := start(t, route53sim.Options{})
	geo, latency, multi := plain("geo.example.com.", "A", "192.0.2.1"), plain("latency.example.com.", "A", "192.0.2.1"),
		plain("multi.example.com.", "A", "192.0.2.1")
	geo.SetIdentifier, geo.GeoLocation = aws.String("a"), &types.GeoLocation{CountryCode: aws.String("DE")}
	latency.SetIdentifier, latency.Region = aws.String("a"), "eu-west-1"
	multi.SetIdentifier, multi.MultiValueAnswer = aws.String("a"), aws.Bool(true)
	f.upsertByHand(geo, latency, multi)

	for name, want := range map[string]string{"geo.example.com": "geolocation", "latency.example.com": "latency", "multi.example.com": "multivalue"} {
		s := f.snapshot()
		if got := s.At(name)[0].Vendor.Routing.Policy; got != want {
			t.Errorf("%s has the policy %q; want %q", name, got, want)
		}
		_, err := f.desire(name, dns.A, "192.0.2.2").Plan(s)
		f.expect("a plain set at "+name, err, fault.Conflict)
		beside := f.desire(name, dns.TXT, "beside")
		f.must(f.apply(f.plan(beside)))
		f.must(f.apply(beside.Removal(f.snapshot())))
	}
	if diff := cmp.Diff([]types.ResourceRecordSet{geo, latency, multi}, f.stored(), sdkTypes); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	f.must(f.DeleteZone(t.Context(), f.zone))
}

func TestSetWithoutValuesIsNotEmpty(t *testing.T) {
	s := toSet(types.ResourceRecordSet{Name: aws.String("www.example.com."), Type: "A", TrafficPolicyInstanceId: aws.String("id")})
	if len(s.Values) == 0 {
		t.Error("a traffic policy's set looks like a leftover marker, which anybody may take")
	}
}

func TestAliasAndTargetInOneBatch(t *testing.T) {
	f := start(t, route53sim.Options{})
	alias := f.desire("example.com", dns.A, "192.0.2.1")
	alias.Set.TTL, alias.Set.Values, alias.Set.Vendor.Alias = 0, []dns.Value{{Text: "*.a.example.com."}}, dns.Alias{ZoneID: f.zone.ID}
	f.expect("an alias without its target", f.apply(f.plan(alias)), fault.Rejected)
	f.must(f.apply(f.plan(alias), f.plan(f.desire("*.a.example.com", dns.A, "192.0.2.1"))))
	if change := f.plan(alias); !change.Empty() {
		t.Errorf("the second pass plans %s", change)
	}
}

func texts(n int, text string) []string {
	values := make([]string, n)
	for i := range values {
		values[i] = fmt.Sprintf("%03d%s", i, text)
	}
	return values
}

func TestLargestSetsCanBeUpdated(t *testing.T) {
	for name, tc := range map[string]struct {
		reason string
		args   []string
		want   fault.Class
	}{
		"Most":         {"400 values fit twice.", texts(400, strings.Repeat("x", 32)), ""},
		"TooMany":      {"401 do not.", texts(401, ""), fault.Unsupported},
		"Escaped":      {"An escaped byte takes four characters.", texts(4, strings.Repeat("é", 465)), ""},
		"EscapedSet":   {"Escapes count towards the set.", texts(4, strings.Repeat("é", 470)), fault.Unsupported},
		"EscapedValue": {"Escapes count towards a value.", texts(1, strings.Repeat("é", 500)), fault.Unsupported},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, route53sim.Options{})
			d := f.desire("big.example.com", dns.TXT, "x")
			var err error
			d.Set.Values, err = dns.ParseValues("values", dns.TXT, tc.args)
			f.must(err)
			_, err = f.zone.Capabilities.Normalize(f.zone.Name, d.Spec)
			f.expect(tc.reason, err, tc.want)
			if err == nil {
				f.must(f.apply(f.plan(d)))
				d.Set.TTL++
				f.must(f.apply(f.plan(d)))
			}
		})
	}
}

func (f fixture) creations(n int) []dns.Change {
	changes := make([]dns.Change, n)
	for i := range changes {
		s := f.desire(fmt.Sprintf("r%d.example.com", i), dns.A, "192.0.2.1").Set
		changes[i] = dns.Change{Name: s.Name, New: &s}
	}
	return changes
}

func TestOversizedBatchIsNotSent(t *testing.T) {
	f := start(t, route53sim.Options{})
	f.expect("501 sets and their companions", f.apply(f.creations(501)...), fault.Rejected)
	if diff := cmp.Diff(simulator.Counts{}, f.sim.Requests()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestThousandRecordsStayUnderTheLimit(t *testing.T) {
	f := start(t, route53sim.Options{})
	for changes := range slices.Chunk(f.creations(1000), f.zone.Capabilities.BatchSize) {
		f.must(f.apply(changes...))
	}
	sets := slices.Collect(f.snapshot().Contents())
	if len(sets) != 1000 || slices.ContainsFunc(sets, func(s dns.RRSet) bool { return s.Marker == "" || s.Handle != "" || s.StoredCompanion != nil }) {
		t.Errorf("%d sets are listed; want 1,000, each with a marker and no handle", len(sets))
	}
	// Seven pages, and one call that confirms the end.
	if diff := cmp.Diff(simulator.Counts{Reads: 8, Writes: 4}, f.sim.Requests()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	f.must(f.DeleteZone(t.Context(), f.zone))
	if n := f.sim.Requests().Throttled; n > 0 {
		t.Errorf("%d requests were throttled", n)
	}
}
