package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"testing"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/cli/ask"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
)

// A way is what frontage undo prints as JSON.
type way struct {
	Records []*dnsv1.Record       `json:"records"`
	Groups  []*dnsv1.RecordGroup  `json:"groups"`
	Delete  []dnsv1.JournalObject `json:"delete"`
	Notes   []string              `json:"notes"`
}

func undo(r ct.Rig, to time.Time) (w way) {
	var out bytes.Buffer
	c := ask.Undo{Zone: "example.com", Before: to.Format(time.RFC3339Nano), Output: cli.Output{Format: "json"}}
	err := c.RunIn(r.Context(), r.Reader().(client.Client), "", "here", cli.Streams{Out: &out, Err: io.Discard})
	if err := errors.Join(err, json.Unmarshal(out.Bytes(), &w)); err != nil {
		r.Fatal(err)
	}
	return w
}

// follow applies and deletes what a way says.
func follow(r ct.Rig, w way) {
	kube := r.Reader().(client.Client)
	apply := func(printed, live client.Object, copySpec func()) {
		var err error
		live.SetNamespace(printed.GetNamespace())
		live.SetName(printed.GetName())
		exists := r.Exists(live)
		copySpec()
		if exists {
			live.SetGeneration(live.GetGeneration() + 1)
			err = kube.Update(r.Context(), live)
		} else {
			err = kube.Create(r.Context(), live)
		}
		if err != nil {
			r.Fatal(err)
		}
	}
	all := xpv2.ManagementPolicies{xpv2.ManagementActionAll}
	for _, o := range w.Records {
		live := &dnsv1.Record{}
		apply(o, live, func() { live.RecordSpec, live.ManagementPolicies = o.RecordSpec, all })
	}
	for _, o := range w.Groups {
		live := &dnsv1.RecordGroup{}
		apply(o, live, func() { live.RecordGroupSpec, live.ManagementPolicies = o.RecordGroupSpec, all })
	}
	for _, o := range w.Delete {
		gone := map[string]client.Object{dnsv1.RecordKind: &dnsv1.Record{}, dnsv1.RecordGroupKind: &dnsv1.RecordGroup{}}[o.Kind]
		gone.SetNamespace(o.Namespace)
		gone.SetName(o.Name)
		r.Delete(gone)
	}
	r.Wait(time.Minute)
}

func steps(w way) (lines []string) {
	for _, o := range w.Records {
		lines = append(lines, fmt.Sprint(o.Name, " ", o.ForProvider.Ownership, " ", o.ForProvider.Values, " ", *o.ForProvider.TTL))
	}
	for _, o := range w.Groups {
		line := o.Name
		for _, set := range o.ForProvider.Records {
			line += fmt.Sprint(" ", set.Name[:3], set.Ownership, set.Values)
		}
		lines = append(lines, line)
	}
	for _, o := range w.Delete {
		lines = append(lines, "delete "+o.Name)
	}
	return lines
}

func TestUndoBringsBackTheZone(t *testing.T) {
	const www1, www2, api = "{name: www, type: A, values: [192.0.2.1]}", "{name: www, type: A, values: [192.0.2.2]}", "{name: api, type: A, values: [192.0.2.5]}"
	const www, whole = "name: www.example.com, type: A, ", "all www[192.0.2.1] api[192.0.2.5]"
	group := func(fields string, more ...string) func(ct.Rig) client.Object {
		return func(r ct.Rig) client.Object { return r.Group("shop/all", "zone: example.com, "+fields, more...) }
	}
	record := func(fields string) func(ct.Rig) client.Object {
		return func(r ct.Rig) client.Object { return r.Record("shop/www", www+"values: [192.0.2.1], "+fields) }
	}
	edit := func(fields string) func(ct.Rig, client.Object) {
		return func(r ct.Rig, o client.Object) { r.Patch(o, "spec: {forProvider: {"+fields+"}}") }
	}
	remove := func(r ct.Rig, o client.Object) { r.Delete(o) }
	both, onlyAPI := group("records: ["+www1+", "+api+"]"), edit("records: ["+api+"]")
	beside := func(r ct.Rig) client.Object {
		r.Vendor.Put("www.example.com", "192.0.2.9")
		r.Wait(5 * time.Minute)
		r.Record("shop/other", www+"values: [192.0.2.8], ttl: 60, ownership: Values, adopt: IfIdentical")
		return record("ttl: 600, ownership: Values, adopt: IfIdentical")(r)
	}
	type args struct {
		before func(ct.Rig) client.Object
		change func(ct.Rig, client.Object)
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   []string
	}{
		"Edited":  {"Its other sets stay.", args{both, edit("records: [" + www2 + ", " + api + "]")}, []string{whole}},
		"Removed": {"The set comes back.", args{both, onlyAPI}, []string{"all api[192.0.2.5] www[192.0.2.1]"}},
		"Added": {"Only that set goes.", args{group("records: [" + api + "]"), edit("records: [" + www1 + ", " + api + "]")},
			[]string{"all api[192.0.2.5]"}},
		"Deleted": {"It is rebuilt.", args{both, remove}, []string{"all api[192.0.2.5] www[192.0.2.1]"}},
		"Created": {"It goes.", args{func(ct.Rig) client.Object { return nil }, func(r ct.Rig, _ client.Object) { both(r) }}, []string{"delete all"}},
		"Retained": {
			"It does not delete what it has left behind.", args{group("records: ["+www1+", "+api+"]", "managementPolicies: [Observe, Create, Update]"),
				func(r ct.Rig, o client.Object) { edit("records: ["+www2+", "+api+"]")(r, o); r.Delete(o) }},
			[]string{"all api[192.0.2.5] www[192.0.2.1]"},
		},
		"File": {
			"The file's sets become records.",
			args{group(`zoneFile: "www 60 A 192.0.2.1\napi 60 A 192.0.2.5"`), edit(`zoneFile: "www 60 A 192.0.2.2\napi 60 A 192.0.2.5"`)}, []string{whole},
		},
		"BesideFile": {
			"A file without such a set stays.", args{group("records: [" + www1 + "], zoneFile: api 60 A 192.0.2.5"), edit("records: [" + www2 + "]")},
			[]string{"all www[192.0.2.1]"},
		},
		"ToRecord": {
			"The Record gives it back.", args{both, func(r ct.Rig, o client.Object) { r.Record("shop/www", www+"values: [192.0.2.2]"); onlyAPI(r, o) }},
			[]string{"all api[192.0.2.5] www[192.0.2.1]", "delete www"},
		},
		"ToGroup": {
			"The group gives it back.", args{func(r ct.Rig) client.Object { return record("ttl: 60")(r) }, func(r ct.Rig, o client.Object) {
				group("records: [" + www2 + "]")(r)
				r.Delete(o)
			}}, []string{"www  [192.0.2.1] 60", "delete all"},
		},
		"GroupsPart": {
			"It owns values again.", args{group("records: [{name: www, type: A, values: [192.0.2.1], ownership: Values}]"), edit("records: [" + www2 + "]")},
			[]string{"all wwwValues[192.0.2.1]"},
		},
		"Part":        {"It has only its own values and TTL.", args{beside, edit("values: [192.0.2.2]")}, []string{"www Values [192.0.2.1] 600"}},
		"DeletedPart": {"It joins the others again.", args{beside, remove}, []string{"www Values [192.0.2.1] 600"}},
		"ToValues":    {"It owns the set again.", args{record("ttl: 60"), edit("ownership: Values")}, []string{"www Set [192.0.2.1] 60"}},
		"ToSet":       {"It owns values again.", args{record("ttl: 60, ownership: Values"), edit("ownership: Set")}, []string{"www Values [192.0.2.1] 60"}},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config("access: [{namespaces: [shop], adopt: true}]")
			o := tc.args.before(r)
			r.Wait(time.Minute)
			then, to := r.Vendor.Contents(), time.Now()
			tc.args.change(r, o)
			r.Wait(time.Minute)

			w := undo(r, to)
			ct.Equal(r, fmt.Sprint(tc.reason, w.Notes), tc.want, steps(w))
			follow(r, w)
			ct.Equal(r, "the zone", then, r.Vendor.Contents())
			for _, g := range w.Groups {
				r.Exists(g)
				ct.Equal(r, "the group's problems", nil, g.AtProvider.Problems)
			}
		})
	}
}

func TestUndoKeepsWhatIsImmutable(t *testing.T) {
	type want struct {
		Name, Zone dnsv1.Name
		Notes      int
	}
	for name, tc := range map[string]struct {
		reason, args string
		// reused, if set, is the address of a new Record with the same name.
		reused string
		want   want
	}{
		"Full":      {"It is spelled as the journal has it.", "name: www.example.com", "", want{"www.example.com", "example.com", 0}},
		"Relative":  {"The API server would refuse the full name.", "name: www, zone: example.com", "", want{"www", "example.com", 0}},
		"Apex":      {"It would refuse the zone's name too.", "name: '@', zone: Example.com.", "", want{"@", "Example.com.", 0}},
		"Unicode":   {"And Punycode.", "name: bücher.example.com", "", want{"bücher.example.com", "example.com", 0}},
		"OtherName": {"A note says that it must go first.", "name: www.example.com", "name: api.example.com", want{"www.example.com", "example.com", 1}},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config("access: [{namespaces: [shop]}]")
			o := r.Record("shop/www", tc.args+", type: A, values: [192.0.2.1]")
			r.Wait(time.Minute)
			to := time.Now()
			r.Patch(o, "spec: {forProvider: {values: [192.0.2.2]}}")
			r.Wait(time.Minute)
			if tc.reused != "" {
				r.Delete(o)
				r.Wait(time.Minute)
				r.Record("shop/www", tc.reused+", type: A, values: [192.0.2.1]")
				r.Wait(time.Minute)
			}

			w := undo(r, to)
			p := w.Records[0].ForProvider
			ct.Equal(r, fmt.Sprint(tc.reason, w.Notes), tc.want, want{p.Name, p.Zone, len(w.Notes)})
		})
	}
}

func TestUndoOfALargeGroup(t *testing.T) {
	ct.RunDNS(t, "Deleted", func(r ct.Rig) {
		r.Config("deletionBrake: {enabled: false}, access: [{namespaces: [shop]}]")
		g := r.Group("shop/all", "zone: example.com, zoneFile: '$GENERATE 1-2000 host$ 60 A 192.0.2.1'")
		r.Wait(time.Minute)
		then, to := r.Vendor.Contents(), time.Now()
		r.Delete(g)
		r.Wait(time.Minute)
		ct.Equal(r, "lines before and after", []int{2001, 1}, []int{len(then), len(r.Vendor.Contents())})
		w := undo(r, to)
		follow(r, w)
		ct.Equal(r, "the zone", then, r.Vendor.Contents())
	})
}
