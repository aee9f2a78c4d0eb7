package zonefile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/test/fuzzseed"
)

type list = []string

// An outcome has its names without the zone. Unread lines come before the sets that are left out.
type outcome struct{ Read, LeftOut list }

func outcomeOf(t *testing.T, text string) (o outcome) {
	t.Helper()
	f, err := Read(text, "example.org", Limits{})
	if err != nil {
		t.Fatal(err)
	}
	for _, u := range f.Unread {
		o.LeftOut = append(o.LeftOut, fmt.Sprint("line ", u.Line))
	}
	short := strings.NewReplacer(".example.org ", " ", "example.org ", "@ ").Replace
	slices.SortFunc(f.Entries, func(a, b Entry) int { return strings.Compare(a.String(), b.String()) })
	for _, e := range f.Entries {
		if _, err := dns.ParseName(e.Name); err != nil || e.Flaw != nil {
			o.LeftOut = append(o.LeftOut, short(e.String()))
		} else {
			o.Read = append(o.Read, short(fmt.Sprintf("%s %d %s %s", e.Name, e.TTL, e.Type, strings.Join(e.Texts(), "|"))))
		}
	}
	return o
}

func TestOddLine(t *testing.T) {
	const a, txt, z = "w 60 A 192.0.2.1", `w 60 TXT "a"`, "z 60 A 192.0.2.9"
	withoutA, withoutTXT := outcome{list{txt, z}, list{"w A"}}, outcome{list{a, z}, list{"w TXT"}}
	onlyTheLine, withoutW := outcome{list{a, txt, z}, list{"line 5"}}, outcome{list{z}, list{"line 5", "w A", "w TXT"}}
	cases := map[string]struct {
		reason, args string
		want         outcome
	}{
		"Address":     {"The set would lack a value.", "w A 192.0.2.300", withoutA},
		"EscapedName": {"The name is the same in another spelling.", `\087 A 192.0.2.300`, withoutA},
		"TTL":         {"The type is found beside a bad field.", "w 6o IN A 192.0.2.2", withoutA},
		"LargeTTL":    {"A TTL has 31 bits.", "w 4294967295 A 192.0.2.2", withoutA},
		"Class":       {"Only IN is served.", "w CH A 192.0.2.2", withoutA},
		"NoValue":     {"The next line is no value.", "w TXT", withoutTXT},
		"Escape":      {"The parser would make a byte of it.", `w TXT "\303"`, withoutTXT},
		"Quote":       {"A quote ends with its line.", `w TXT "b`, withoutTXT},
		"Parenthesis": {"The records after it are still read.", "w TXT ( \"b\"\n  \"c\"", withoutTXT},
		"Closing":     {"A parenthesis was not opened.", `w TXT "b" )`, withoutTXT},
		"Wrapped":     {"The value before it is cut short.", `"b"`, outcome{list{a, z}, list{"line 5", "w TXT"}}},
		"NoType":      {"It may belong to any set of the name.", "w 60 IN 192.0.2.2", withoutW},
		"Indented":    {"It may belong to either name.", "  z A 192.0.2.2", outcome{list{txt}, list{"w A", "z A"}}},
		"NoBreak":     {"It was meant for z.", "z\u00a060 A 192.0.2.2", outcome{list{a, txt}, list{"z A", "z\u00a060 A"}}},
		"Title":       {"Text is no record.", "----- more records -----", onlyTheLine},
		"AfterTitle":  {"No record is made up for the title's first word.", "more\n  A 192.0.2.2", outcome{list{txt, z}, list{"line 5", "more A", "w A"}}},
		"Include":     {"No other file is read.", "$INCLUDE testdata/knot.zone", onlyTheLine},
		"Directive":   {"BIND dates its caches.", "$DATE 20261201100000", onlyTheLine},
		"Origin":      {"No name is guessed.", "$ORIGIN a..b\nx A 192.0.2.2\n$ORIGIN example.org.", outcome{list{a, txt, z}, list{"line 5", "line 6"}}},
		"Generate":    {"Some of its values are bad.", "$GENERATE 255-256 w A 192.0.2.$", withoutA},
		"Range":       {"It makes no name.", "$GENERATE 2-1 x$ A 192.0.2.$", onlyTheLine},
		"Routing": {"Routing is never merged into a plain set.", `w A 192.0.2.2 ; AWS routing="WEIGHTED" weight=1 identifier="b"`,
			outcome{list{txt, z}, list{"w A", `w A "b"`}}},
		"NoID":      {"Nor is routing that lacks a part.", `w A 192.0.2.2 ; AWS routing="WEIGHTED" weight=1`, withoutA},
		"OtherTool": {"Nor is that of an unknown tool.", "w A 192.0.2.2 ; weight=10", withoutA},
		"Alias":     {"An alias has no values beside it.", "w AWS ALIAS A lb.example.net. Z1 false", withoutA},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			text := fmt.Sprintf("$ORIGIN example.org.\n$TTL 60\n%s\n%s\n%s\n%s\n", a, txt, tc.args, z)
			if diff := cmp.Diff(tc.want, outcomeOf(t, text)); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

// FuzzLine checks that one line, however odd, costs no set at another name.
func FuzzLine(f *testing.F) {
	fuzzseed.Add(f,
		"@ IN ALIAS lb.example.net.", "cdn 86400 AWS ALIAS A d1.example.net. Z0 false", `www 60 IN TXT ( "a" "b" ) ; note`,
		`www 60 IN A 192.0.2.1 ; AWS routing="WEIGHTED" weight=1 identifier="blue"`, "www 1 IN A 192.0.2.1 ; cf_tags=cf-proxied:true",
		"$GENERATE 1-3 host$ A 192.0.2.$", "$TTL 1h30m", "$ORIGIN sub", "desk [AGE:3600] 1200 A 192.0.2.8", "key. 0 ANY TSIG hmac-sha256. 1 300 0 1 NOERROR 0",
	)
	f.Fuzz(func(t *testing.T, line string) {
		line = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(line, "?"), func(r rune) bool { return r == '\n' || r == '\r' || r == 0 }), " ")
		if strings.Contains(strings.ToLower(line), "spared") || failedTransfer.MatchString(line) {
			return
		}
		text := "$ORIGIN example.org.\n@ 300 SOA ns1 hostmaster 1 1 1 1 1\n" + line + "\nspared.example.org. 300 IN A 192.0.2.7\n"
		if got := outcomeOf(t, text); !slices.Contains(got.Read, "spared 300 A 192.0.2.7") {
			t.Errorf("after the line %q, only %q is read", line, got.Read)
		}
	})
}
