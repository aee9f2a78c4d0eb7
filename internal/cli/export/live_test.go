package export

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/ownership"
)

func TestHeldInALiveZone(t *testing.T) {
	part := func(m ownership.Marker, text string) dns.RRSet {
		return dns.RRSet{Name: "w.example.org", Type: dns.A, Marker: m, Values: []dns.Value{{Text: text}}}
	}
	const one, two = "192.0.2.1", "192.0.2.2"
	record, group, other := markerOf("Record", "w.example.org-a"), markerOf("RecordGroup", "example.org-2"), markerOf("Record", "other")
	_, groupHolder, _ := group.Parse()
	type args struct {
		group, sharesValues bool
		parts               []dns.RRSet
	}
	type want struct {
		Held   bool
		Values list
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Record":       {"It is printed again.", args{parts: []dns.RRSet{part(record, one)}}, want{false, list{one}}},
		"Group":        {"So is a group's set.", args{group: true, parts: []dns.RRSet{part(group, one)}}, want{false, list{one}}},
		"OtherKind":    {"A Record would conflict with the group.", args{parts: []dns.RRSet{part(group, one)}}, want{true, list{one}}},
		"Installation": {"Its group has the same name.", args{group: true, parts: []dns.RRSet{part(ownership.Mark("dev", groupHolder), one)}}, want{true, list{one}}},
		"Shared": {
			"A value that several want is there once.", args{parts: []dns.RRSet{part(record, one), part(other, one), part("", two)}}, want{true, list{one, two}},
		},
		"OwnValues": {
			"The values made by hand are not its own.", args{sharesValues: true, parts: []dns.RRSet{part(record, one), part("", two)}}, want{true, list{one, two}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			x := &export{namespace: "dns", zone: "example.org", group: tc.args.group}
			z := liveZone{snapshot: dns.NewSnapshot(x.zone, slices.Clone(tc.args.parts)), sharing: map[sharedSet]bool{}}
			if tc.args.sharesValues {
				_, holder, _ := record.Parse()
				z.share(holder, "w.example.org", "A")
			}
			e := z.entries()[0]
			r, err := x.record(e)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(tc.want, want{z.held(x, e, r, ownership.Owner{OwnerID: "prod"}), r.ForProvider.Values}); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}
