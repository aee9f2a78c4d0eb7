package ask

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/frontage-io/frontage/apis"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

func TestQuestion(t *testing.T) {
	for args, want := range map[string]string{
		"WWW.Example.com.": "www.example.com", "bücher.example": "xn--bcher-kva.example", "https://me@Bücher.example:8443/a?b": "xn--bcher-kva.example",
		"*.example.com": "*.example.com", "0/25.2.0.192.in-addr.arpa": "0/25.2.0.192.in-addr.arpa", "example.com:443": "", "a..b": "", "": "",
	} {
		q, err := question(args, "")
		if string(q.Name) != want || (fault.ClassOf(err) == fault.InvalidSpec) != (want == "") {
			t.Errorf("%q: want %q, got %q and %v", args, want, q.Name, err)
		}
	}
}

func TestParseTime(t *testing.T) {
	for args, want := range map[string]string{
		"90m": "2026-01-31T10:30:00Z", "7d": "2026-01-24T12:00:00Z", "2026-01-30": "2026-01-30T00:00:00Z", "2026-01-31 11:05": "2026-01-31T11:05:00Z",
		"2026-01-31T12:05:00+01:00": "2026-01-31T11:05:00Z", "-1h": "", "2027-01-01": "", "7": "", "yesterday": "",
	} {
		at, err := parseTime("--since", args, time.Date(2026, 1, 31, 12, 0, 0, 0, time.UTC))
		if err == nil && stamp(at) != want || err != nil && want != "" {
			t.Errorf("%q: want %q, got %s and %v", args, want, at, err)
		}
	}
}

func TestWayBack(t *testing.T) {
	type change = dnsv1.JournalChange
	type sets = []dnsv1.JournalSet
	a, b := &dnsv1.JournalObject{Kind: "Record", Namespace: "shop", Name: "a"}, &dnsv1.JournalObject{Kind: "Record", Namespace: "shop", Name: "b"}
	set := func(holder ownership.Holder, n int) *dnsv1.JournalSet {
		s := &dnsv1.JournalSet{Type: "A", TTL: 60, Values: []string{fmt.Sprint("192.0.2.", n)}}
		if holder != "" {
			s.Marker = string(ownership.Mark("us", holder))
		}
		return s
	}
	ofA, ofB := ownership.Ref(*a).Holder(), ownership.Ref(*b).Holder()
	a1, a2, b2, hand, shared := set(ofA, 1), set(ofA, 2), set(ofB, 2), set("", 9), set(ownership.SharedHolder("shop", "A"), 1)
	weighted := set(ofA, 1)
	weighted.Route53 = &dnsv1.Route53Settings{SetIdentifier: "blue", Weight: new(int32(0))}
	made, edited := change{Owner: a, After: a1}, change{Owner: a, Before: sets{*a1}, After: a2}
	theirs := dnsv1.JournalSet{Type: "TXT", Values: []string{`"heritage=external-dns,external-dns/owner=old"`}}
	const first = "shop/a public www [192.0.2.1]"
	type want struct {
		Steps []string
		Notes int
	}
	// Each change is a minute after the last, and the way leads to before the second.
	for name, tc := range map[string]struct {
		reason string
		args   []change
		want   want
	}{
		"Deleted":  {"Its Record comes back.", []change{made, {Owner: a, Before: sets{*a1}}}, want{[]string{first}, 0}},
		"Approved": {"The marker tells whose it was.", []change{made, {Before: sets{*a1}}}, want{[]string{first}, 0}},
		"Edited":   {"The first value counts.", []change{made, edited, {Owner: a, Before: sets{*a2}, After: set(ofA, 3)}}, want{[]string{first}, 0}},
		"Created":  {"Its Record goes.", []change{{}, made}, want{[]string{"delete a"}, 0}},
		"Repaired": {"It is as it was.", []change{made, {Before: sets{*a1}, After: a2}, {Owner: a, Before: sets{*a2}, After: a1}}, want{nil, 1}},
		"Handed":   {"One goes, and one comes back.", []change{made, {Owner: b, Before: sets{*a1}, After: b2}}, want{[]string{first, "delete b"}, 0}},
		"Moved":    {"Its Record stays.", []change{made, {Name: "new", Owner: a, After: a1}, {Owner: a, Before: sets{*a1}}}, want{[]string{first}, 0}},
		"Adopted":  {"It was made by hand.", []change{{}, {Owner: a, Before: sets{*hand}, After: a1}}, want{[]string{"shop/a public www [192.0.2.9]"}, 1}},
		"Marker":   {"That of external-dns is no Record.", []change{{}, {Owner: a, Before: sets{theirs}}}, want{nil, 1}},
		"Shared":   {"It is shared again.", []change{{}, {Owner: a, Before: sets{*shared}}}, want{[]string{first + " shared"}, 0}},
		"Weighted": {"It keeps its routing.", []change{{}, {Owner: a, Before: sets{*weighted}}}, want{[]string{first + " blue 0"}, 0}},
		"Unknown":  {"It gets a new Record.", []change{{}, {Before: sets{*a1}}}, want{[]string{"here/www.example.com-a public www [192.0.2.1] IfIdentical"}, 1}},
		"Lost":     {"It may not have been made.", []change{made, {Owner: a, Before: sets{*a1}, Unconfirmed: true}}, want{nil, 1}},
		"Late":     {"It was made.", []change{made, {Owner: a, Before: sets{*a1}, Unconfirmed: true}, {Before: sets{*a1}}}, want{[]string{first}, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			var h dnsv1.LookupHistory
			for i, c := range tc.args {
				c.Config = &dnsv1.JournalObject{Kind: "ClusterProviderConfig", Name: "public"}
				if c.Name == "" {
					c.Name = "www"
				}
				c.Name += ".example.com"
				h.Changes = append(h.Changes, dnsv1.LookupChange{Time: metav1.NewMicroTime(time.Unix(int64(60*i), 0)), Zone: "example.com", JournalChange: c})
			}
			w := wayBack(h, target{time: time.Unix(60, 0)}, "here")
			got := want{Notes: len(w.Notes)}
			for _, r := range w.Records {
				p := r.ForProvider
				step := fmt.Sprintf("%s/%s %s %s %v %s", r.Namespace, r.Name, r.ProviderConfigReference.Name, p.Name[:3], p.Values, p.Adopt)
				if p.Shared {
					step += "shared"
				}
				if p.Route53 != nil {
					step += fmt.Sprint(p.Route53.SetIdentifier, " ", *p.Route53.Weight)
				}
				got.Steps = append(got.Steps, strings.TrimSpace(step))
			}
			for _, o := range w.Delete {
				got.Steps = append(got.Steps, "delete "+o.Name)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want +got:\n%s%q", tc.reason, diff, w.Notes)
			}
			h.From = new(metav1.NewMicroTime(time.Unix(61, 0)))
			if notes := wayBack(h, target{time: time.Unix(60, 0)}, "here").Notes; len(notes) != got.Notes+1 {
				t.Errorf("a journal that is too short must be told of: %q", notes)
			}
		})
	}
}

func TestWhy(t *testing.T) {
	config := dnsv1.JournalObject{Kind: "ClusterProviderConfig", Name: "default"}
	marker := string(ownership.Mark("us", ownership.HolderOf("Record", "shop", "www")))
	// The provider tells only the namespace that may adopt.
	answer := dnsv1.LookupStatus{Answered: true, Configs: []dnsv1.LookupConfig{{Config: config, Allowed: true, Zone: "example.com", Sets: []dnsv1.LookupSet{{
		Name: "www.example.com", Type: "A", Holding: dnsv1.HoldingOwned, Owner: &dnsv1.JournalObject{Kind: "Record"},
		Content: &dnsv1.JournalSet{Type: "A", TTL: 60, Values: []string{"192.0.2.1"}, Marker: marker},
	}}}}}
	type args struct{ tenant, down, group bool }
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   string
	}{
		"Tenant": {"It has the provider's answer alone.", args{tenant: true}, "Name: www.example.com Access: no rule of any config allows the namespace here " +
			"this name: check -n, or ask the config's owner for a rule"},
		"Platform": {"It sees all from any namespace.", args{}, "Name: www.example.com Config: ClusterProviderConfig default " +
			"Access: no rule allows the namespace here this name Zone: example.com Set: www.example.com A 60 192.0.2.1 Owner: Record shop/www " +
			"Record: Record shop/www, for A through default: no status yet Last change: none in the journal that you may see"},
		"Group": {"A group's own namespace tells how its set stands.", args{group: true}, "Name: www.example.com Config: ClusterProviderConfig default " +
			"Access: no rule allows the namespace here this name Zone: example.com Set: www.example.com A 60 192.0.2.1 Owner: Record shop/www " +
			"Record: Record shop/www, for A through default: no status yet Waiting: RecordGroup late/all, for A through default: Conflict: line 1 " +
			"Last change: none in the journal that you may see"},
		"Down": {"The wait ends.", args{down: true}, string(fault.Unavailable)},
	} {
		t.Run(name, func(t *testing.T) {
			scheme := runtime.NewScheme()
			if err := apis.AddToScheme(scheme); err != nil || corev1.AddToScheme(scheme) != nil {
				t.Fatal("cannot build the scheme", err)
			}
			c, r := &configv1.ClusterProviderConfig{}, &dnsv1.Record{}
			c.Name, c.Spec.Access = "default", []configv1.AccessRule{{Namespaces: []string{"shop"}}, {Namespaces: []string{"zdns"}, Adopt: true}}
			r.Namespace, r.Name, r.ForProvider.Name, r.ForProvider.Type = "shop", "www", "www.example.com", "A"
			cluster := fake.NewClientBuilder().WithScheme(scheme).WithObjects(c, r,
				&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "zdns"}}).Build()
			if g := (&dnsv1.RecordGroup{ObjectMeta: metav1.ObjectMeta{Namespace: "late", Name: "all"}}); tc.args.group {
				g.ForProvider = dnsv1.RecordGroupParameters{Zone: "example.com", ZoneFile: new("www 60 A 192.0.2.2")}
				if err := cluster.Create(t.Context(), g); err != nil {
					t.Fatal(err)
				}
			}
			s := session{namespace: "here", kube: interceptor.NewClient(cluster, interceptor.Funcs{
				Create: func(ctx context.Context, kube client.WithWatch, o client.Object, _ ...client.CreateOption) error {
					l := o.(*dnsv1.Lookup)
					if l.Namespace == "zdns" {
						l.Status = answer
					}
					if l.Namespace == "late" {
						group := dnsv1.JournalObject{Kind: "RecordGroup", Namespace: "late", Name: "all"}
						l.Status.Records = []dnsv1.LookupRecord{{Record: group, Config: config, Type: "A", Reason: "Conflict", Message: "line 1"}}
					}
					l.Status.Answered = !tc.args.down
					return kube.Create(ctx, l)
				},
				List: func(ctx context.Context, kube client.WithWatch, list client.ObjectList, options ...client.ListOption) error {
					if tc.args.tenant {
						return kerrors.NewForbidden(schema.GroupResource{}, "", io.EOF)
					}
					return kube.List(ctx, list, options...)
				},
			})}
			synctest.Test(t, func(t *testing.T) {
				e, err := s.why(t.Context(), dnsv1.LookupSpec{Name: "www.example.com", Why: true}, cli.Streams{Err: io.Discard})
				got := strings.Join(strings.Fields(e.String()), " ")
				if err != nil {
					got = string(fault.ClassOf(err))
				}
				if diff := cmp.Diff(tc.want, got); diff != "" {
					t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
				}
				var left dnsv1.LookupList
				if err := cluster.List(t.Context(), &left); err != nil || len(left.Items) > 0 {
					t.Errorf("%d Lookups are left: %v", len(left.Items), err)
				}
			})
		})
	}
}
