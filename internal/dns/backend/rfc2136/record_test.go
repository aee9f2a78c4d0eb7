package rfc2136

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	wire "github.com/miekg/dns"

	"github.com/frontage-io/frontage/internal/dns"
)

func TestFoldTakesAnyOrder(t *testing.T) {
	var records []record
	var singles []dns.RRSet
	for _, line := range []string{
		"www 60 A 192.0.2.2", "WWW 60 A 192.0.2.1", `_frontage-a.www 3600 TXT "one"`, `www 60 TXT "text"`, `_frontage-mx.www 3600 TXT "left"`,
		"*.www 60 A 192.0.2.1", `_frontage-a-wildcard.www 60 TXT "two"`, `_frontage-a-wildcard.www 60 TXT "three"`,
		"a.www 60 A 192.0.2.1", `_frontage-zone 3600 TXT "zone"`, `_frontage-txt._frontage-zone 3600 TXT "nested"`,
	} {
		rr, err := wire.NewRR("$ORIGIN " + zoneName + ".\n" + line)
		if err != nil {
			t.Fatal(err)
		}
		r, _ := decode(rr)
		records, singles = append(records, r), append(singles, dns.RRSet{Name: r.name, Type: r.t, TTL: r.ttl, Values: []dns.Value{r.value}})
	}
	sorted := func(sets []dns.RRSet) []dns.RRSet {
		return slices.SortedFunc(slices.Values(sets), func(a, b dns.RRSet) int { return strings.Compare(a.String(), b.String()) })
	}
	want := sorted(dns.FoldCompanions(dns.Group(singles)))
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
		if diff := cmp.Diff(want, sorted(fold(records))); diff != "" {
			t.Fatalf("-want +got:\n%s", diff)
		}
	}
}
