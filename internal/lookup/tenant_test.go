package lookup

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/ownership"
)

func TestDisclose(t *testing.T) {
	type change = dnsv1.JournalChange
	type sets = []dnsv1.JournalSet
	me, other := &dnsv1.JournalObject{Kind: "Record", Namespace: "a", Name: "www"}, &dnsv1.JournalObject{Kind: "Record", Namespace: "b", Name: "secret"}
	set := func(m ownership.Marker) dnsv1.JournalSet {
		return dnsv1.JournalSet{Type: "A", Values: []string{"192.0.2.1"}, Marker: string(m)}
	}
	mine, theirs := set(ownership.Mark("us", ownership.Ref(*me).Holder())), set(ownership.Mark("us", ownership.Ref(*other).Holder()))
	namesake, shared, byHand := set(ownership.Mark("them", ownership.Ref(*me).Holder())), set(ownership.Mark("us", ownership.SharedHolder("a", "A"))), set("")
	in := func(zone string, c change) dnsv1.LookupChange {
		return dnsv1.LookupChange{ZoneDigest: zone, JournalChange: c}
	}
	withheld := func(c change) dnsv1.LookupChange {
		return dnsv1.LookupChange{ZoneDigest: "z", JournalChange: c, Withheld: true}
	}
	type changes = []dnsv1.LookupChange
	created, edited := in("z", change{Owner: me, After: &mine}), in("z", change{Before: sets{mine}, After: &mine})
	adopted, joined := in("z", change{Owner: me, Before: sets{byHand}, After: &mine}), in("z", change{Owner: me, After: &shared})
	foreign := in("z", change{Owner: other, Config: &dnsv1.JournalObject{Kind: "ProviderConfig", Namespace: "b", Name: "secret"}, After: &theirs})
	group := &dnsv1.JournalObject{Kind: "RecordGroup", Namespace: "a", Name: "www"}
	grouped, myPart, theirPart := set(ownership.Mark("us", ownership.Ref(*group).Holder())), mine, theirs
	myPart.Ownership, theirPart.Ownership = dnsv1.OwnsValues, dnsv1.OwnsValues
	byGroup := changes{in("z", change{Owner: group, After: &grouped}), in("z", change{Before: sets{grouped}})}
	parts := changes{in("z", change{Owner: me, After: &myPart}), in("z", change{Owner: other, After: &theirPart})}
	somebody := &dnsv1.JournalObject{Kind: "Record"}
	for name, tc := range map[string]struct {
		reason   string
		args     changes
		mayAdopt bool
		want     changes
	}{
		"Own":      {"Its own changes show, and edits to its sets.", changes{created, edited, joined}, false, changes{created, edited, joined}},
		"Group":    {"So do those of its groups.", byGroup, false, byGroup},
		"Parts":    {"Of a shared set, only its own values do.", parts, false, parts[:1]},
		"Adopted":  {"What it took over shows.", changes{adopted}, false, changes{adopted}},
		"Others":   {"Nothing else does.", changes{foreign, in("z", change{Before: sets{byHand}})}, false, nil},
		"Namesake": {"Nor its namesake's set in another installation.", changes{created, in("z", change{After: &namesake})}, false, changes{created}},
		"Copied":   {"Nor its marker in another zone.", changes{created, in("y", change{After: &mine})}, false, changes{created}},
		"Given": {
			"The successor's values are withheld.", changes{in("z", change{Owner: me, Before: sets{mine}, After: &theirs})}, false,
			changes{withheld(change{Owner: me, Before: sets{mine}})},
		},
		"Taken": {
			"So is the successor's name.", changes{created, in("z", change{Owner: other, Before: sets{mine}, After: &theirs})}, false,
			changes{created, withheld(change{Owner: somebody, Before: sets{mine}})},
		},
		"Adopter": {
			"Who may adopt sees values, but no names of objects.", changes{foreign}, true,
			changes{in("z", change{Owner: somebody, Config: &dnsv1.JournalObject{Kind: "ProviderConfig"}, After: &theirs})},
		},
	} {
		t.Run(name, func(t *testing.T) {
			tenant := Tenant{Namespace: "a", MayAdopt: func(dnsv1.LookupChange, string) bool { return tc.mayAdopt }}
			if diff := cmp.Diff(tc.want, tenant.disclose(tc.args)); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}
