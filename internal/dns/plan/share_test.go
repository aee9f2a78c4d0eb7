package plan

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/externaldns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// writer returns an owner of values that is named like "eu/mail/spf", by installation, namespace and name. Without values, it withdraws.
func writer(who, text string, changes ...func(*Desired)) Desired {
	f := strings.Split(who, "/")
	ref := ownership.Ref{Kind: "Record", Namespace: f[1], Name: f[2]}
	d := Desired{Owner: ownership.Owner{Ref: ref, OwnerID: f[0], Holder: ref.Holder()}}
	d.Spec = Spec{Set: set(d.Owner.Marker(), text), Sharing: ByValue, KeepComment: true, KeepTags: true}
	if len(d.Set.Values) == 0 {
		d.Intent = Withdraw
	}
	for _, change := range changes {
		change(&d)
	}
	return d
}

func ttl(n int32) func(*Desired) { return func(d *Desired) { d.Set.TTL = n } }
func sharesWith(ids ...string) func(*Desired) {
	return func(d *Desired) { d.Owner.ShareWith = ids }
}
func adopting(d *Desired) { d.Owner.Adopt = ownership.IfIdentical }
func whole(d *Desired)    { d.Sharing = Exclusive }
func proxied(d *Desired)  { d.Set.Vendor.Proxied, d.Set.TTL = true, dns.AutoTTL }

// A vendor is a zone that several installations write, each knowing only its own live owners.
type vendor struct {
	perRecord bool
	sets      []dns.RRSet
	live      map[string][]Live
	writes    int
}

func (v *vendor) list() *dns.Snapshot { return dns.ByOwner(zone, v.sets, v.perRecord) }

func (v *vendor) verdict(d Desired, z *dns.Snapshot) Verdict {
	return Name{Desired: []Desired{d}, Live: v.live[d.Owner.OwnerID]}.Plan(z)[0]
}

// serve makes an owner's changes, each on a fresh listing.
func (v *vendor) serve(d Desired) error {
	if v.live == nil {
		v.live = map[string][]Live{}
	}
	live := slices.DeleteFunc(v.live[d.Owner.OwnerID], func(l Live) bool { return l.Ref == d.Owner.Ref })
	if d.Intent != Withdraw {
		live = append(live, Live{Ref: d.Owner.Ref, Holders: []ownership.Holder{d.Owner.Holder}})
	}
	v.live[d.Owner.OwnerID] = live
	for range MaxSteps {
		z := v.list()
		verdict := v.verdict(d, z)
		if len(verdict.Changes) == 0 {
			return fault.Join(verdict.Refusal, verdict.Unanswered)
		}
		stored := dns.NewSnapshot(zone, v.sets)
		stored.Apply(z.Whole(verdict.Changes[0]))
		v.sets, v.writes = stored.At(d.Set.Name), v.writes+1
	}
	return fault.Rejected.Errorf("it keeps writing")
}

func (v *vendor) answers() (lines []string) {
	z := v.list()
	for _, t := range []dns.Type{dns.A, dns.MX, dns.TXT} {
		if s, ok := z.Find("www."+zone, t, ""); ok {
			lines = append(lines, strings.Join(s.Texts(), ","))
		}
	}
	return lines
}

func TestSharing(t *testing.T) {
	type steps = []Desired
	const one, two, none = "www A 192.0.2.1", "www A 192.0.2.2", "www A"
	byHand, orphan := []dns.RRSet{set("", "www A 192.0.2.9")}, []dns.RRSet{set(ownership.Mark("eu", ownership.HolderOf("Record", "a", "gone")), one)}
	eu, us := sharesWith("us"), sharesWith("eu")
	type args struct {
		zone  []dns.RRSet
		steps steps
	}
	// want has the answers in the end, and a part of the last step's refusal.
	type want struct{ Answers, Refusal string }
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Join": {"Values add up.", args{nil, steps{writer("eu/a/x", one), writer("eu/b/y", two)}}, want{"192.0.2.1,192.0.2.2", ""}},
		"Edit": {"An edit touches only its own.", args{nil, steps{writer("eu/a/x", one), writer("eu/b/y", two), writer("eu/a/x", "www A 192.0.2.3")}},
			want{"192.0.2.2,192.0.2.3", ""}},
		"Common": {"A value stays for the other.", args{nil, steps{writer("eu/a/x", one), writer("eu/b/y", one), writer("eu/a/x", none)}}, want{"192.0.2.1", ""}},
		"Last": {"It goes with the last.", args{nil, steps{writer("eu/a/x", one), writer("eu/b/y", one), writer("eu/a/x", none), writer("eu/b/y", none)}},
			want{"", ""}},
		"ByHand":      {"Joining needs adopt.", args{byHand, steps{writer("eu/a/x", one)}}, want{"192.0.2.9", "made by hand"}},
		"ByHandLater": {"Also for the second.", args{byHand, steps{writer("eu/a/x", one, adopting), writer("eu/b/y", two)}}, want{"192.0.2.1,192.0.2.9", "by hand"}},
		"NotAdopted": {"What was there stays, though it was wanted.",
			args{byHand, steps{writer("eu/a/x", "www A 192.0.2.1,192.0.2.9", adopting), writer("eu/a/x", none)}}, want{"192.0.2.9", ""}},
		"OnlyFound": {"It may want nothing else.", args{byHand, steps{writer("eu/a/x", "www A 192.0.2.9", adopting)}}, want{"192.0.2.9", ""}},
		"Denied": {"Joining needs the right to adopt.",
			args{byHand, steps{writer("eu/a/x", one, adopting, func(d *Desired) { d.Owner.Denied = fault.Forbidden })}}, want{"192.0.2.9", "Forbidden"}},
		"SetFirst": {"The holder keeps it.", args{nil, steps{writer("eu/a/x", one, whole), writer("eu/a/y", two, adopting)}}, want{"192.0.2.1", "the Record x"}},
		"ValuesFirst": {"The holder keeps it.", args{nil, steps{writer("eu/a/x", one), writer("eu/b/y", two, whole, adopting)}},
			want{"192.0.2.1", "another namespace"}},
		"ToValues": {"Its set becomes its values.", args{nil, steps{writer("eu/a/x", one, whole), writer("eu/a/x", one), writer("eu/b/y", two)}},
			want{"192.0.2.1,192.0.2.2", ""}},
		"ToSet": {"And back.", args{nil, steps{writer("eu/a/x", one), writer("eu/a/x", two, whole), writer("eu/b/y", one)}}, want{"192.0.2.2", "ownership: Values"}},
		"ToSetAmongOthers": {"It keeps its values meanwhile.", args{nil, steps{writer("eu/a/x", one), writer("eu/b/y", two), writer("eu/a/x", one, whole)}},
			want{"192.0.2.1,192.0.2.2", "is held by"}},
		"NewType": {"The old values go, and the others' stay.", args{nil, steps{writer("eu/a/x", one), writer("eu/b/y", two), writer("eu/a/x", "www TXT x")}},
			want{`192.0.2.2 "x"`, ""}},
		"SecondSPF": {"It names the first.", args{nil, steps{writer("eu/a/x", "www TXT v=spf1 mx -all"), writer("eu/a/y", "www TXT v=spf1 -all")}},
			want{`"v=spf1 mx -all"`, `"v=spf1 mx -all" of the Record x, and with that there are 2 SPF policies`}},
		"SameSPF": {"That is one policy.", args{nil, steps{writer("eu/a/x", "www TXT v=spf1 -all"), writer("eu/a/y", "www TXT v=spf1 -all")}},
			want{`"v=spf1 -all"`, ""}},
		"NullMX": {"Nor can these work together.", args{nil, steps{writer("eu/a/x", "www MX 0 ."), writer("eu/b/y", "www MX 10 mx.example")}},
			want{"0 .", "a Record in another namespace"}},
		"Orphan":       {"A whole set that was left behind needs adopt.", args{orphan, steps{writer("eu/a/x", one)}}, want{"192.0.2.1", "left behind"}},
		"OrphanTaken":  {"It is taken if all of it is wanted.", args{orphan, steps{writer("eu/a/x", one, adopting), writer("eu/a/x", none)}}, want{"", ""}},
		"OrphanBeside": {"Otherwise it stays.", args{orphan, steps{writer("eu/a/x", two, adopting), writer("eu/a/x", none)}}, want{"192.0.2.1", ""}},
		"Clusters":     {"Namesakes are two owners.", args{nil, steps{writer("eu/a/x", one, eu), writer("us/a/x", two, us)}}, want{"192.0.2.1,192.0.2.2", ""}},
		"NotNamed":     {"We must name them.", args{nil, steps{writer("eu/a/x", one, eu), writer("us/a/x", two, adopting)}}, want{"192.0.2.1", "name each"}},
		"NotWelcome":   {"They must name us.", args{nil, steps{writer("eu/a/x", one), writer("us/a/x", two, us)}}, want{"192.0.2.1", `add "us"`}},
		"NoLongerWelcome": {"What is there stays, and can go.",
			args{nil, steps{writer("eu/a/x", one, eu), writer("us/a/x", two, us), writer("eu/a/x", one), writer("us/a/x", two, us)}}, want{"192.0.2.1,192.0.2.2", ""}},
		"Successor": {"A namesake's values pass to the installation that succeeds it.",
			args{nil, steps{writer("eu/a/x", one), writer("us/a/x", two, func(d *Desired) { d.Owner.AdoptFrom = []string{"eu"} })}}, want{"192.0.2.2", ""}},
		"Proxying": {"Nobody changes it for others.", args{nil, steps{writer("eu/a/x", one), writer("eu/b/y", two, proxied)}}, want{"192.0.2.1", "proxied"}},
	} {
		for _, perRecord := range []bool{false, true} {
			t.Run(fmt.Sprint(name, "/", perRecord), func(t *testing.T) {
				v := vendor{perRecord: perRecord, sets: tc.args.zone}
				var err error
				for i, d := range tc.args.steps {
					if err = v.serve(d); err != nil && i < len(tc.args.steps)-1 {
						t.Fatalf("step %d: %v", i, err)
					}
				}
				got := want{Answers: strings.Join(v.answers(), " ")}
				if err != nil {
					got.Refusal = err.Error()
				}
				if tc.want.Refusal != "" && strings.Contains(got.Refusal, tc.want.Refusal) {
					got.Refusal = tc.want.Refusal
				}
				if diff := cmp.Diff(tc.want, got); diff != "" {
					t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
				}
			})
		}
	}
}

func TestValuesOfExternalDNSNeedTheRightToAdopt(t *testing.T) {
	for denied, want := range map[error]bool{nil: true, fault.Forbidden: false} {
		d := writer("us/a/x", "www A 192.0.2.1")
		d.Registry, d.Owner.Denied = externaldns.Registry{OwnerIDs: []string{"old"}, Prefix: "p-"}, denied
		steps, err := d.Steps(dns.ByOwner(zone, []dns.RRSet{set("", "www A 192.0.2.1"), markerOfOld("p-a-www")}, false))
		if taken := err == nil && len(steps[1].Old) == 1; taken != want {
			t.Errorf("with %v, the steps are %q, %v", denied, steps, err)
		}
	}
}

func TestSettingsOfASharedSet(t *testing.T) {
	const one, two = "www A 192.0.2.1", "www A 192.0.2.2"
	byHand := []dns.RRSet{set("", "www A 192.0.2.9")}
	type want struct {
		TTL     int32
		Proxied bool
	}
	for name, tc := range map[string]struct {
		reason string
		zone   []dns.RRSet
		args   []Desired
		want   want
	}{
		"Lowest": {"The lowest counts.", nil, []Desired{writer("eu/a/x", one, ttl(60)), writer("eu/b/y", two, ttl(600))}, want{TTL: 60}},
		"Rises": {"It rises when that one goes.", nil,
			[]Desired{writer("eu/a/x", one, ttl(60)), writer("eu/b/y", two, ttl(600)), writer("eu/a/x", "www A")}, want{TTL: 600}},
		"ByHand":  {"Values made by hand get no higher one.", byHand, []Desired{writer("eu/a/x", one, ttl(600), adopting)}, want{TTL: 300}},
		"OneAsks": {"Proxying waits for all.", nil, []Desired{writer("eu/a/x", one), writer("eu/b/y", two), writer("eu/a/x", one, proxied)}, want{TTL: 1}},
		"AllAsk": {"Then it changes.", nil, []Desired{writer("eu/a/x", one), writer("eu/b/y", two), writer("eu/a/x", one, proxied), writer("eu/b/y", two, proxied)},
			want{1, true}},
	} {
		t.Run(name, func(t *testing.T) {
			v := vendor{sets: tc.zone}
			for _, d := range tc.args {
				if err := v.serve(d); fault.Failed(err) {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(tc.want, want{v.sets[0].TTL, v.sets[0].Vendor.Proxied}); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestLimitsOfASharedSet(t *testing.T) {
	var v vendor
	for i := range ownership.MaxShares + 1 {
		err := v.serve(writer(fmt.Sprint("eu/a/r", i), fmt.Sprint("www A 192.0.2.", i)))
		if refused := err != nil && strings.Contains(err.Error(), "32 owners"); refused != (i == ownership.MaxShares) {
			t.Fatalf("owner %d: %v", i+1, err)
		}
	}
	var many []string
	for i := range 300 {
		many = append(many, fmt.Sprint("10.0.", i/100, ".", i%100))
	}
	if err := v.serve(writer("eu/a/r0", "www A "+strings.Join(many, ","))); err == nil || !strings.Contains(err.Error(), "has room for 3500") {
		t.Errorf("with too long a marker: %v", err)
	}
	tooLarge := func(d *Desired) {
		d.Fits = func(s dns.RRSet) error { return fmt.Errorf("values: there are %d", len(s.Values)) }
	}
	if err := v.serve(writer("eu/a/r0", "www A 192.0.2.100,192.0.2.101", tooLarge)); err == nil || !strings.Contains(err.Error(), "there are 33") {
		t.Errorf("with too many values for the vendor: %v", err)
	}
}

// Owners in two installations come, edit and go.
func TestSharedSetsAreTheUnionOfWhatIsWanted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := vendor{perRecord: rapid.Bool().Draw(t, "perRecord")}
		var byHand []string
		if rapid.Bool().Draw(t, "byHand") {
			v.sets, byHand = []dns.RRSet{set("", "www A 192.0.2.1")}, []string{"192.0.2.1"}
		}
		owners := map[string]Desired{}
		who := []string{"eu/a/x", "eu/b/y", "us/a/x"}
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			name := rapid.SampledFrom(who).Draw(t, "owner")
			values := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"192.0.2.1", "192.0.2.2", "192.0.2.3"}), 0, 3, rapid.ID).Draw(t, "values")
			d := writer(name, strings.TrimSpace("www A "+strings.Join(values, ",")), adopting, ttl(rapid.SampledFrom([]int32{60, 600}).Draw(t, "ttl")))
			d.Owner.ShareWith = []string{map[string]string{"eu": "us", "us": "eu"}[d.Owner.OwnerID]}
			owners[name] = d
			if err := v.serve(d); err != nil {
				t.Fatal(err)
			}
			want, writes := slices.Clone(byHand), v.writes
			for _, o := range owners {
				want = append(want, o.Set.Texts()...)
				if err := v.serve(o); err != nil || v.writes > writes {
					t.Fatalf("%v finds something to do: %v", o.Owner.Ref, err)
				}
			}
			slices.Sort(want)
			if diff := cmp.Diff(strings.Join(slices.Compact(want), ","), strings.Join(v.answers(), "")); diff != "" {
				t.Fatalf("-want +got:\n%s", diff)
			}
		}
		for name := range owners {
			if err := v.serve(writer(name, "www A")); err != nil {
				t.Fatal(err)
			}
		}
		if len(v.sets) != len(byHand) || len(byHand) > 0 && v.sets[0].Marker != "" {
			t.Fatalf("when all have gone, the zone has %+v", v.sets)
		}
	})
}
