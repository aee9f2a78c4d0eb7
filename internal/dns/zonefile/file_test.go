package zonefile

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// linesIn tells where each set and each unread line of a file is.
func linesIn(t *testing.T, text string) (got list) {
	t.Helper()
	f, err := Read(text, "example.org", Limits{})
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range f.Entries {
		values := strings.Join(e.Texts(), "|")
		if e.Flaw != nil {
			values = "flawed"
		}
		got = append(got, fmt.Sprintf("%d: %s %s", e.Line, strings.Replace(e.String(), ".example.org", "", 1), values))
	}
	for _, u := range f.Unread {
		got = append(got, fmt.Sprintf("%d: directive=%t", u.Line, u.Directive))
	}
	return got
}

func TestRead(t *testing.T) {
	const text = "w A 192.0.2.1\n  TXT ( \"a\"\n\"b\" )\n\nb CNAME w"
	read := list{"1: w A 192.0.2.1", `2: w TXT "a" "b"`, "5: b CNAME w.example.org."}
	for name, tc := range map[string]struct {
		reason, args string
		want         list
	}{
		"Plain":       {"Sets keep the order of the file.", text + "\n", read},
		"NoNewline":   {"The last line needs no end.", text, read},
		"Windows":     {"A byte order mark and CRLF are no part of the lines.", "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), read},
		"Margin":      {"Blanks before all lines stand for no name.", "\t " + strings.ReplaceAll(text, "\n", "\n\t "), read},
		"NoMargin":    {"A class is not taken for a name.", "  IN A 192.0.2.1", list{"1: directive=false"}},
		"NoMarginTTL": {"Nor is a TTL.", "  60 A 192.0.2.1", list{"1: directive=false"}},
		"Empty":       {"A file may have no records.", "; none\n", nil},
		"Flaw":        {"A set has the line of its first flaw.", "w A 192.0.2.1\nw A bad\nw A worse", list{"2: w A flawed"}},
		"FlawOfName":  {"That may be a line without a type.", "w A 192.0.2.1\nw 192.0.2.2", list{"2: w A flawed", "2: directive=false"}},
		"International": {"A target is read as a name is.", "bü CNAME bücher.example.\nm MX 1 büro",
			list{"1: xn--b-eha CNAME xn--bcher-kva.example.", "2: m MX 1 xn--bro-hoa.example.org."}},
		"GeneratedEscapes": {"They mean what they do on any other line.", `$GENERATE 1-1 w$ TXT "v=DMARC1\; \"a  b\" \\$ \$ \065" x\;\(y\)`,
			list{`1: w1 TXT "v=DMARC1; \"a  b\" \\1 $ A" "x;(y)"`}},
		"GeneratedName":    {"So do those of a name.", `$GENERATE 1-1 \119$ A 192.0.2.$`, list{"1: w1 A 192.0.2.1"}},
		"GeneratedGeneric": {"So does the sign of a generic value.", `$GENERATE 1-1 w$ A \# 4 c000020$`, list{"1: w1 A 192.0.2.1"}},
		"Directives": {"They may bear on any set.", "$INCLUDE x\n$TTL soon\n$GENERATE 1\n$WORD\n$ORIGIN a..b",
			list{"1: directive=true", "2: directive=true", "3: directive=true", "4: directive=true", "5: directive=true"}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, linesIn(t, tc.args)); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	const text = "@ SOA a. b. 1 2 3 4 5\n@ NS a.\n$GENERATE 1-3 h$ A 192.0.2.$\nh1 A 192.0.2.9\nw A 192.0.2.1\n"
	for name, tc := range map[string]struct {
		reason string
		args   Limits
		want   *LimitError
	}{
		"AtTheLimits": {"The SOA and the zone's NS set are no sets of the file.", Limits{Records: 7, Sets: 4, Bytes: 1000}, nil},
		"LastSet":     {"The last line counts.", Limits{Sets: 3}, &LimitError{5, 3, "sets"}},
		"Generated":   {"Each step counts.", Limits{Sets: 2}, &LimitError{3, 2, "sets"}},
		"Records":     {"Each value counts.", Limits{Records: 5}, &LimitError{4, 5, "records"}},
		"Bytes":       {"Plain lines count too.", Limits{Bytes: 20}, &LimitError{1, 20, "bytes of names and values"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Read(text, "example.org", tc.args)
			got, _ := errors.AsType[*LimitError](err)
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n%v, -want +got:\n%s", tc.reason, err, diff)
			}
		})
	}
}
