package zonefile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/test/fuzzseed"
)

// FuzzPlain checks that the short cuts give what the parsers would.
func FuzzPlain(f *testing.F) {
	label := strings.Repeat("x", maxLabel)
	fuzzseed.Add(f, "192.0.2.1", "192.0.2.1.", "2001:DB8::1", "::ffff:192.0.2.1", "@", "www", "in", "a.@", "_a.example.net.", `"v=spf1; (a)" " -all"`, `""`,
		label+".", strings.Repeat(label+".", 3)+label[2:]+".", `"`+strings.Repeat("x", 255)+`"`)
	f.Fuzz(func(t *testing.T, text string) {
		if name, err := dns.ParseName(text); isPlainName(text) && (err != nil || name+"." != text) {
			t.Errorf("%q is taken for plain, and parses as %q, %v", text, name, err)
		}
		z, fields := reader{origin: "example.org."}, scanLine(text, 0).fields
		for _, typ := range dns.Types() {
			if got, ok := plainValue(typ, fields, z.origin); ok && len(fields) > 0 {
				rr, ok := z.parser(fmt.Sprintf(". 0 IN %s %s", typ, strings.Join(fields, " "))).Next()
				if !ok || valueOf(typ, rr)[0].Text != got {
					t.Errorf("%s %q is taken for %q, and parses as %v", typ, text, got, rr)
				}
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	var text strings.Builder
	for i := range 5000 {
		values := [...]string{fmt.Sprintf("A 10.0.%d.%d", i/256, i%256), fmt.Sprint("CNAME host", i-1), fmt.Sprintf(`TXT "verification=%032d"`, i)}
		fmt.Fprintf(&text, "host%d 300 IN %s\n", i, values[i%len(values)])
	}
	b.ReportAllocs()
	for b.Loop() {
		if f, err := Read(text.String(), "example.org", Limits{Sets: 5000}); err != nil || f.Understood != 5000 {
			b.Fatal(err)
		}
	}
}
