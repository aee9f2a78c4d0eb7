package lookup

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/journal"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

const access = "deletionBrake: {minimum: 1}, access: [{namespaces: [admin], adopt: true}, " +
	"{namespaces: [a, b], hostnames: ['*.shared.example.com'], recordTypes: [A, NS]}]"

func run(t *testing.T, name string, test func(ct.Rig, *lifecycle.Env)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		var env *lifecycle.Env
		ct.Run(t, func(ctx context.Context, e *lifecycle.Env) {
			Register(e, ct.RegisterDNS(ctx, e))
			env = e
		}, func(r ct.Rig) {
			r.Config(access)
			test(r, env)
		})
	})
}

func ask(r ct.Rig, namespace, spec string) dnsv1.LookupStatus {
	l := &dnsv1.Lookup{}
	r.Create(l, "metadata: {namespace: %s, name: q}, spec: {%s}", namespace, spec)
	r.Exists(l)
	ct.Equal(r, "answered", true, l.Status.Answered)
	return l.Status
}

func summary(s dnsv1.LookupStatus) (lines []string) {
	for _, c := range s.Configs {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(c.Config.Name, " ", c.Allowed, " ", c.Rule, " ", c.Zone)))
		if c.Error != "" {
			lines = append(lines, "unreadable")
		}
		for _, set := range c.Sets {
			line := fmt.Sprint(strings.TrimSuffix(set.Name, ".shared.example.com"), " ", set.Type, " ", set.Holding)
			if set.Owner != nil {
				line += " by " + set.Owner.Namespace + "/" + set.Owner.Name
			}
			if set.Content != nil {
				line += fmt.Sprint(" ", set.Content.Values)
			}
			if set.DeletionHeld {
				line += " held"
			}
			lines = append(lines, line)
		}
	}
	for _, r := range s.Records {
		lines = append(lines, r.Record.Namespace+"/"+r.Record.Name+" "+r.Reason)
	}
	return lines
}

func TestWhy(t *testing.T) {
	const tenant, admin = "default true spec.access[1] example.com", "default true spec.access[0] example.com"
	add := func(r ct.Rig, key, label string) *dnsv1.Record {
		return r.Record(key, "name: '"+label+".shared.example.com', type: A, values: [192.0.2.1]")
	}
	contested := func(r ct.Rig) { add(r, "a/www", "www"); add(r, "b/late", "www") }
	wildcard := func(r ct.Rig) { add(r, "a/all", "*"); add(r, "a/deep", "x.empty") }
	type args struct {
		setUp            func(ct.Rig)
		namespace, label string
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   []string
	}{
		"Owner":    {"It sees who waits.", args{contested, "a", "WWW"}, []string{tenant, "www A Owned by a/www [192.0.2.1]", "a/www Available", "/ Conflict"}},
		"Waiter":   {"It sees neither values nor the owner's name.", args{contested, "b", "www"}, []string{tenant, "www A Owned by /", "b/late Conflict"}},
		"Adopter":  {"It sees values, and no names.", args{contested, "admin", "www"}, []string{admin, "www A Owned by / [192.0.2.1]", "/ Conflict"}},
		"Stranger": {"It learns nothing.", args{contested, "c", "www"}, nil},
		"Pretender": {
			"A Record of its own shows it no more.", args{func(r ct.Rig) { contested(r); add(r, "c/try", "www") }, "c", "www"},
			[]string{"default false", "c/try Forbidden"},
		},
		"ByHand":   {"Nobody owns it.", args{func(r ct.Rig) { r.Vendor.Put("www.shared.example.com", "192.0.2.9") }, "a", "www"}, []string{tenant, "www A Unmarked"}},
		"Wildcard": {"It answers.", args{wildcard, "b", "x.y"}, []string{tenant, "* A Owned by /"}},
		"Ended":    {"It does not answer for a name with another below it.", args{wildcard, "b", "empty"}, []string{tenant}},
		"Below":    {"Nor beside that other.", args{wildcard, "b", "y.empty"}, []string{tenant}},
		"Delegated": {
			"The delegation decides.", args{func(r ct.Rig) { r.Record("a/cut", "name: cut.shared.example.com, type: NS, values: [ns.example.net]") }, "b", "x.cut"},
			[]string{tenant, "cut NS Owned by /"},
		},
		"Held": {
			"Its last owner still sees it.", args{func(r ct.Rig) { r.Delete(add(r, "a/www", "www"), add(r, "a/api", "api")) }, "a", "www"},
			[]string{tenant, "www A Orphaned by a/www [192.0.2.1] held"},
		},
		"Down": {
			"A failure is not an empty zone.", args{func(r ct.Rig) { r.Vendor.Fail(fault.Unavailable) }, "a", "www"}, []string{tenant, "unreadable"},
		},
	} {
		run(t, name, func(r ct.Rig, _ *lifecycle.Env) {
			tc.args.setUp(r)
			ct.Equal(r, tc.reason, tc.want, summary(ask(r, tc.args.namespace, "why: true, name: "+tc.args.label+".shared.example.com")))
		})
	}
}

func TestWhyOfGroupsAndParts(t *testing.T) {
	const tenant, admin = "default true spec.access[1] example.com", "default true spec.access[0] example.com"
	const www = "name: www.shared.example.com, type: A, "
	group := func(r ct.Rig, key, first string) {
		r.Group(key, "zone: example.com, records: ["+first+"{"+www+"values: [192.0.2.1]}]")
	}
	contested := func(r ct.Rig) {
		var bad string
		for i := range dnsv1.MaxProblems {
			bad += fmt.Sprintf("{name: bad%d.shared, type: A, values: [nonsense]}, ", i)
		}
		group(r, "a/first", bad)
		group(r, "b/late", bad)
	}
	behindRecord := func(r ct.Rig) { r.Record("a/www", www+"values: [192.0.2.2]"); group(r, "b/late", "") }
	shared := func(r ct.Rig) {
		r.Record("a/www", www+"values: [192.0.2.2], ownership: Values")
		r.Group("b/all", "zone: example.com, records: [{"+www+"values: [192.0.2.3], ownership: Values}]")
	}
	type args struct {
		setUp     func(ct.Rig)
		namespace string
	}
	type want struct {
		Lines []string
		// Place starts the message of the first that is listed.
		Place string
	}
	const first, eleventh = "spec.forProvider.records[0]", "spec.forProvider.records[10]"
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Owner": {
			"Its set works, though others of the group fail.", args{contested, "a"},
			want{[]string{"/ Conflict", "a/first Available", tenant, "www A Owned by a/first [192.0.2.1]"}, eleventh},
		},
		"Waiter":   {"Its status has no room for the problem.", args{contested, "b"}, want{[]string{"b/late Conflict", tenant, "www A Owned by /"}, eleventh}},
		"Stranger": {"It learns nothing.", args{contested, "c"}, want{}},
		"Record":   {"A Record holds it.", args{behindRecord, "b"}, want{[]string{"b/late Conflict", tenant, "www A Owned by /"}, first}},
		"File": {
			"Its place is a line.", args{func(r ct.Rig) { r.Group("a/file", `zone: example.com, zoneFile: "\nwww.shared 60 A 192.0.2.1"`) }, "a"},
			want{[]string{"a/file Available", tenant, "www A Owned by a/file [192.0.2.1]"}, "line 2 of spec.forProvider.zoneFile"},
		},
		"Refused": {"It sees only its own refusal.", args{func(r ct.Rig) { group(r, "c/try", "") }, "c"}, want{Lines: []string{"c/try Forbidden", "default false"}}},
		"Part": {
			"It sees only its own values.", args{shared, "b"},
			want{[]string{"b/all Available", tenant, "www A Owned by /", "www A Owned by b/all [192.0.2.3]"}, first},
		},
		"AllParts": {
			"It sees each owner's values, and no names.", args{shared, "admin"},
			want{Lines: []string{admin, "www A Owned by / [192.0.2.2]", "www A Owned by / [192.0.2.3]"}},
		},
	} {
		run(t, name, func(r ct.Rig, _ *lifecycle.Env) {
			tc.args.setUp(r)
			status := ask(r, tc.args.namespace, "why: true, name: www.shared.example.com")
			got := want{Lines: slices.Sorted(slices.Values(summary(status)))}
			if tc.want.Place != "" && len(status.Records) > 0 {
				got.Place, _, _ = strings.Cut(status.Records[0].Message, ":")
			}
			ct.Equal(r, tc.reason, tc.want, got)
			ct.Equal(r, "a name of another namespace is told", false, tc.args.namespace == "b" && strings.Contains(fmt.Sprint(status.Records), "a/"))
		})
	}
}

func TestHistory(t *testing.T) {
	type args struct{ namespace, spec string }
	type want struct {
		Entries           string
		Truncated, Failed bool
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Name":     {"Only its changes.", args{"admin", "name: One.example.com."}, want{Entries: "e0 e2"}},
		"Since":    {"Only later ones.", args{"admin", "name: one.example.com, since: '1999-01-02T00:00:00Z'"}, want{Entries: "e2"}},
		"Entry":    {"All at its names.", args{"admin", "entry: e2"}, want{Entries: "e0 e2"}},
		"NoEntry":  {"It looks like one that is hidden.", args{"admin", "entry: none"}, want{}},
		"Zone":     {"The newest that fit, and none of a namesake zone.", args{"admin", "zone: example.com"}, want{Entries: "e1 e2", Truncated: true}},
		"Stranger": {"Nothing.", args{"a", "zone: example.com"}, want{}},
		"Nonsense": {"It is told so.", args{"a", "name: a..b"}, want{Failed: true}},
	} {
		run(t, name, func(r ct.Rig, env *lifecycle.Env) {
			conn, err := env.Pool.ConnectTo(r.Context(), providerconfig.DefaultRef)
			if err != nil {
				r.Fatal(err)
			}
			z, err := conn.Zone(r.Context(), "example.com")
			if err != nil {
				r.Fatal(err)
			}
			for i, at := range []struct{ key, label string }{{z.Key(), "one"}, {z.Key(), "two"}, {z.Key(), "one"}, {"namesake", "one"}} {
				r.Create(&dnsv1.JournalEntry{Spec: dnsv1.JournalEntrySpec{
					Zone: "example.com", ZoneKey: at.key, Time: metav1.NewMicroTime(time.Date(1999, 1, 1+i, 0, 0, 0, 0, time.UTC)),
					Changes: []dnsv1.JournalChange{{Name: at.label + ".example.com", After: &dnsv1.JournalSet{Type: "TXT", Values: []string{strings.Repeat("x", 200<<10)}}}},
				}}, "metadata: {name: e%d, labels: {%s: '%s'}}", i, dnsv1.LabelZone, journal.ZoneLabel("example.com"))
			}
			status := ask(r, tc.args.namespace, tc.args.spec)
			var entries []string
			for _, c := range status.Changes {
				entries = append(entries, c.Entry)
			}
			ct.Equal(r, tc.reason, tc.want, want{strings.Join(entries, " "), status.Truncated, status.Error != ""})
		})
	}
}

func TestAFloodDelaysOnlyItsNamespace(t *testing.T) {
	run(t, "Flood", func(r ct.Rig, env *lifecycle.Env) {
		for i, namespace := range append(slices.Repeat([]string{"a"}, 50), "b") {
			l := &dnsv1.Lookup{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("q", i)}, Spec: dnsv1.LookupSpec{Zone: "example.com"}}
			if err := env.Manager.GetClient().Create(r.Context(), l); err != nil {
				r.Fatal(err)
			}
		}
		var list dnsv1.LookupList
		answered := func(after time.Duration) map[string]int {
			r.Wait(after)
			r.List(&list)
			counts := map[string]int{}
			for _, l := range list.Items {
				if l.Status.Answered {
					counts[l.Namespace]++
				}
			}
			return counts
		}
		ct.Equal(r, "answers at once", map[string]int{"a": 1, "b": 1}, answered(minRest/2))
		ct.Equal(r, "answers later", map[string]int{"a": maxAnswered, "b": 1}, answered(lifetime/2))
		answered(lifetime)
		ct.Equal(r, "Lookups left", 0, len(list.Items))
	})
}
