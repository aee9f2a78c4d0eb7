package export

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/validation"
	"sigs.k8s.io/yaml"

	"github.com/frontage-io/frontage/apis/common"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/ownership"
)

func parseGroups(t *testing.T, out string) (groups []dnsv1.RecordGroup) {
	t.Helper()
	for _, doc := range strings.Split("\n"+out, "\n---\n")[1:] {
		var g dnsv1.RecordGroup
		if err := yaml.UnmarshalStrict([]byte(doc), &g); err != nil || g.Kind != dnsv1.RecordGroupKind || g.ForProvider.Adopt != common.AdoptIfIdentical {
			t.Fatalf("want a RecordGroup that adopts, have %v and:\n%.1000s", err, doc)
		}
		groups = append(groups, g)
	}
	return groups
}

func markerOf(kind, name string) ownership.Marker {
	return ownership.Mark("prod", ownership.Ref{Kind: kind, Namespace: "dns", Name: name}.Holder())
}

func TestGroup(t *testing.T) {
	const w = "w 60 A 192.0.2.1\n"
	heldBy := func(kind, name string) string {
		return fmt.Sprintf("%s_frontage-a.w 60 TXT %s\n", w, markerOf(kind, name))
	}
	type args struct{ zone, prefix, text string }
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   list
		says   string
	}{
		"Names": {
			"A name is relative unless that would be another.", args{"example.org", "", "$TTL 60\n@ MX 1 w\n* TXT a\nexample.org TXT b\nno TXT c\n"},
			list{"example.org: @ MX * TXT no TXT example.org.example.org. TXT"}, "RecordGroups printed: 1, with 4 sets.",
		},
		"Prefix":    {"It starts the name.", args{"example.org", "in", w}, list{"in-example.org: w A"}, ""},
		"OddZone":   {"A digest stands for what no object's name has.", args{"_a.example.org", "", w}, list{"a.example.org-4071759735: w A"}, ""},
		"Endpoints": {"They need a zone.", args{"example.org", "", endpoints}, list{"example.org: t TXT www A"}, ""},
		"NoZone":    {"A group has one.", args{"", "", endpoints}, nil, "give --zone"},
		"Again":     {"Pruning must delete nothing.", args{"example.org", "", heldBy("RecordGroup", "example.org")}, list{"example.org: w A"}, ""},
		"Stays": {
			"A set stays in its group.", args{"example.org", "", heldBy("RecordGroup", "example.org-3") + "w 60 TXT a\nx 60 TXT a"},
			list{"example.org: x TXT", "example.org-3: w A w TXT"}, "",
		},
		"OtherGroup": {"It would conflict.", args{"example.org", "", heldBy("RecordGroup", "mine")}, nil, "--include-held"},
		"Record":     {"So would an exported Record.", args{"example.org", "", heldBy("Record", "w.example.org-a")}, nil, "--include-held"},
		"LargeName": {
			"A name is never split.", args{"example.org", "", w + "z 60 TXT a\n$GENERATE 1-390 w 60 TXT $" + strings.Repeat(" "+strings.Repeat("x", 240), 3)},
			list{"example.org: w A w TXT", "example.org-2: z TXT"}, "--server-side",
		},
	} {
		t.Run(name, func(t *testing.T) {
			out, notes, err := run(t, Command{Group: true, Zone: tc.args.zone, NamePrefix: tc.args.prefix}, tc.args.text)
			var got list
			for _, g := range parseGroups(t, out) {
				line := g.Name + ":"
				for _, r := range g.ForProvider.Records {
					line += " " + r.Name + " " + r.Type
				}
				got = append(got, line)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" || !strings.Contains(fmt.Sprint(notes, err), tc.says) {
				t.Errorf("%s\n%v: want a note %q, have:\n%s-want +got:\n%s", tc.reason, err, tc.says, notes, diff)
			}
		})
	}
}

// Groups have the sets of the Records, each name in one group, and fit kubectl's annotation.
func TestGroupsHaveTheRecordsSets(t *testing.T) {
	files := map[string]string{
		"ManySets":   "$ORIGIN example.org.\n$GENERATE 1-2600 $ A 1.1.1.1\n$GENERATE 1-2600 $ TXT a\n@ TXT a",
		"LongValues": "$ORIGIN example.org.\n$GENERATE 1-400 h$ 60 TXT " + strings.Repeat("<", 250),
	}
	for tool := range dialects {
		files[tool] = sample(t, tool)
	}
	for name, text := range files {
		t.Run(name, func(t *testing.T) {
			records, _, _ := run(t, Command{}, text)
			out, _, err := run(t, Command{Group: true}, text)
			if err != nil {
				t.Fatal(err)
			}
			var want, got []dnsv1.RecordParameters
			for _, r := range parse(t, records) {
				want = append(want, r.ForProvider)
			}
			groupOf := map[string]string{}
			for _, g := range parseGroups(t, out) {
				p := g.ForProvider
				if applied, _ := json.Marshal(g); len(applied) > validation.TotalAnnotationSizeLimitB-4<<10 || len(p.Records) > dnsv1.MaxGroupSets {
					t.Errorf("%s has %d sets in %d bytes", g.Name, len(p.Records), len(applied))
				}
				for _, r := range p.Records {
					full, err := dns.Qualify(r.Name, string(p.Zone))
					if other := groupOf[full]; err != nil || other != "" && other != g.Name {
						t.Errorf("%s is in %s and %s: %v", r.Name, g.Name, other, err)
					}
					set := dnsv1.RecordSet{Type: r.Type, TTL: r.TTL, Values: r.Values, Adopt: p.Adopt, Cloudflare: r.Cloudflare}
					if r.Route53 != nil {
						set.Route53 = &dnsv1.Route53Record{Route53Settings: *r.Route53}
					}
					groupOf[full], got = g.Name, append(got, dnsv1.RecordParameters{Name: dnsv1.Name(full), Zone: p.Zone, RecordSet: set})
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-want +got:\n%.3000s", diff)
			}
		})
	}
}
