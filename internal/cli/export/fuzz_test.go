package export

import (
	"maps"
	"slices"
	"testing"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/test/fuzzseed"
)

// FuzzZoneFile checks that whatever is printed for a file is a Record that the provider takes.
func FuzzZoneFile(f *testing.F) {
	var seeds []string
	for _, tool := range slices.Sorted(maps.Keys(dialects)) {
		seeds = append(seeds, sample(f, tool))
	}
	fuzzseed.Add(f, seeds...)
	f.Fuzz(func(t *testing.T, text string) {
		out, _, err := run(t, Command{}, text)
		if err != nil && out != "" {
			t.Fatalf("%q is refused (%v), and yet this is printed:\n%s", text, err, out)
		}
		for _, r := range parse(t, out) {
			p := r.ForProvider
			name, err := dns.ParseName(string(p.Name))
			if err == nil && len(p.Values) > 0 {
				_, err = dns.ParseSet("values", name, dns.Type(p.Type), p.Values)
			}
			if err != nil {
				t.Errorf("%q gives the Record %s, which would be refused: %v", text, r.Name, err)
			}
		}
	})
}
