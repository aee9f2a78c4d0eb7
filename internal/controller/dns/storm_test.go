package dns_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/clients/quota"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance"
	"github.com/frontage-io/frontage/internal/journal"
	"github.com/frontage-io/frontage/test/simulator"
)

// recordParts returns Records and a group. Those named "extra" want what another has, or a set that was made by hand.
func recordParts() (all []*ct.Part) {
	set := func(label, t string, values ...string) string {
		return fmt.Sprintf("name: %s.example.com., type: %s, values: ['%s']", label, t, strings.Join(values, "', '"))
	}
	for i, label := range []string{"a", "b", "c", "a", "g1", "hand"} {
		name, address := "extra-"+label, fmt.Sprint("192.0.2.", i+1)
		if i < 3 {
			name = label
		}
		all = append(all, &ct.Part{Name: name, Empty: &dnsv1.Record{}, Fields: set(label, "A", address), Edits: []string{
			set(label, "A", address), set(label, "A", address, "198.51.100.1"), set(label, "CNAME", name+".example.net."), set(label, "TXT", name), "ttl: 7200",
		}})
	}
	for _, name := range []string{"v0", "v1"} {
		all = append(all, &ct.Part{
			Name: name, Empty: &dnsv1.Record{}, Fields: set("shared", "TXT", name) + ", ownership: Values",
			Edits: []string{set("shared", "TXT", name+"-new"), set("shared", "TXT", name, "both"), "ttl: 7200"},
		})
	}
	group := func(sets ...string) string {
		return "zone: example.com, records: [{" + strings.Join(sets, "}, {") + "}]"
	}
	first, second := set("g0", "A", "192.0.2.10"), set("g1", "A", "192.0.2.11")
	return append(all, &ct.Part{
		Name: "group", Empty: &dnsv1.RecordGroup{}, Fields: group(first, second),
		Edits: []string{group(first), group(first, set("g1", "CNAME", "g.example.net.")), group(second, set("b", "A", "192.0.2.12"))},
	})
}

// A storm is random work and random faults in a zone at a simulated vendor.
type storm struct {
	ct.Churn
	cloud
	sim    cloudSimulator
	faults simulator.RandomFaults
	config *configv1.ClusterProviderConfig
}

func patiently[T any](s *storm, call func() (T, error)) T {
	s.Helper()
	result, err := conformance.RetryThrottled(quota.RealClock{}, call)
	if err != nil {
		s.Fatal(err)
	}
	return result
}

// byHand returns a client of its own, and the zones in the order of their names.
func (s *storm) byHand() (backend.Backend, []backend.Zone) {
	settings := s.driver.Settings(s.config.Spec.Vendors)
	b := patiently(s, func() (backend.Backend, error) {
		return settings.OpenDNS(driver.Env{
			Endpoint: s.Endpoint(), Secrets: slices.Repeat([]string{token}, len(settings.Secrets)), Budget: quota.NewBudget(quota.RealClock{}), Percent: 100,
		})
	})
	zones := patiently(s, func() ([]backend.Zone, error) { return b.Zones(s.Context(), nil) })
	return b, slices.SortedFunc(slices.Values(zones), func(a, b backend.Zone) int { return strings.Compare(a.Name, b.Name) })
}

func (s *storm) disturb() {
	switch s.Random.IntN(20) {
	case 0:
		s.Restart()
	case 1:
		s.Note("a listing will lag")
		s.sim.Inject(simulator.Fault{Kind: simulator.StaleRead, Seconds: 2, Count: 2})
	case 2, 3, 4, 5, 6:
		f := s.faults.Next(s.Random)
		s.Note("the vendor gets the fault %+v", f)
		s.sim.Inject(f)
	}
}

// rests ends the faults, and returns each zone and its sets once all is Ready. Marked has each value that has an owner.
func (s *storm) rests() (lines, marked []string) {
	s.Helper()
	s.sim.ClearFaults()
	s.Wait(2 * ct.Poll)
	s.Await("all to be Ready", ct.Unhealthy)
	s.Wait(10 * ct.Poll)
	b, zones := s.byHand()
	for _, z := range zones {
		lines = append(lines, z.Name)
		for _, set := range patiently(s, func() ([]dns.RRSet, error) { return b.List(s.Context(), z) }) {
			if set.Name != z.Name && set.Name != dns.ZoneCompanion(z.Name, "").Name {
				lines = append(lines, line(z.Name, set))
			}
			if set.Marker != "" {
				marked = append(marked, values(set.Name, string(set.Type), set.Texts())...)
			}
		}
	}
	return slices.Sorted(slices.Values(lines)), slices.Sorted(slices.Values(marked))
}

// line leaves out name servers, which the vendor chooses.
func line(zone string, set dns.RRSet) string {
	words := []string{fmt.Sprintf("%s: %s (marked: %t)", zone, set, set.Marker != "")}
	if set.Type != dns.NS {
		words = append(words, set.Texts()...)
	}
	return strings.Join(words, " ")
}

func values(name, t string, texts []string) (lines []string) {
	for _, text := range texts {
		lines = append(lines, name+" "+t+" "+text)
	}
	return lines
}

// endsWith checks what the vendor has in the end.
func (s *storm) endsWith(want ...string) (marked []string) {
	s.Helper()
	lines, marked := s.rests()
	ct.Equal(s.Rig, "the zones", want, lines)
	return marked
}

// journalHas checks that replaying the journal gives some values.
func (s *storm) journalHas(want []string) {
	s.Helper()
	var got []string
	for key, set := range journal.Replay(patiently(s, func() ([]dnsv1.JournalEntry, error) { return journal.Read(s.Context(), s.Reader()) })) {
		if set != nil {
			got = append(got, values(key.Name, set.Type, set.Values)...)
		}
	}
	ct.Equal(s.Rig, "the journal", want, slices.Sorted(slices.Values(got)))
}

func (s *storm) steps(n int) {
	for range n {
		s.disturb()
		s.Step()
	}
}

// removeAll first checks that a rebuilt cluster finds everything again.
func (s *storm) removeAll() {
	s.Rebuild()
	s.steps(4)
	s.RemoveAll(s.disturb)
}

func runStorm(t *testing.T, name string, c cloud, test func(*storm)) {
	t.Helper()
	register := func(ctx context.Context, env *lifecycle.Env) {
		ct.KeepJournal(ctx, env)
		ct.RegisterDNS(ctx, env)
	}
	ct.RunCloud(t, c.driver.Name+"-"+name, ct.Cloud{Driver: c.driver, BasePath: c.basePath, Register: register}, func(r ct.CloudRig) {
		s := &storm{Churn: ct.Churn{CloudRig: r}, cloud: c, sim: c.start(), config: &configv1.ClusterProviderConfig{}}
		r.Serve(s.sim)
		s.CloudWrites = func() int { return s.sim.Requests().Writes }
		r.Create(s.config, "metadata: {name: default}, spec: {ownerID: us, %s, %s, deletionBrake: {enabled: false}}", c.block, ct.Open)
		test(s)
	})
}

// runStorms has the clouds take turns at the seeds.
func runStorms(t *testing.T, seeds uint64, parts func() []*ct.Part, test func(*storm)) {
	t.Helper()
	for _, seed := range ct.Seeds(seeds) {
		runStorm(t, fmt.Sprint(seed), clouds[seed%uint64(len(clouds))], func(s *storm) {
			s.Random, s.Parts = rand.New(rand.NewPCG(seed, 3)), parts()
			s.Lag(ct.AnyLag(s.Random))
			test(s)
		})
	}
}

func TestEachCloudEndsAsItsRecordsSay(t *testing.T) {
	runStorms(t, 12, recordParts, func(s *storm) {
		b, zones := s.byHand()
		foreign := dns.RRSet{Name: "hand.example.com", Type: dns.A, TTL: 3600, Values: []dns.Value{{Text: "192.0.2.200"}}}
		patiently(s, func() ([]dns.RRSet, error) {
			return b.Apply(s.Context(), zones[0], []dns.Change{{Name: foreign.Name, New: &foreign}})
		})
		s.Wait(ct.Moment) // No listing lags so far.
		s.steps(36)
		s.Await("the deletions", s.Leaving)
		for _, p := range s.Shuffled() {
			s.disturb()
			if strings.HasPrefix(p.Name, "extra") {
				s.Remove(p)
			} else {
				s.Add(p)
				s.Edit(p, p.Fields)
			}
		}
		const byHand = "example.com: hand.example.com A (marked: false) 192.0.2.200"
		s.journalHas(s.endsWith(
			zoneName,
			"example.com: a.example.com A (marked: true) 192.0.2.1",
			"example.com: b.example.com A (marked: true) 192.0.2.2",
			"example.com: c.example.com A (marked: true) 192.0.2.3",
			"example.com: g0.example.com A (marked: true) 192.0.2.10",
			"example.com: g1.example.com A (marked: true) 192.0.2.11",
			byHand,
			`example.com: shared.example.com TXT (marked: true) "v0" "v1"`,
		))
		s.removeAll()
		s.journalHas(s.endsWith(zoneName, byHand))
	})
}

func zoneParts() []*ct.Part {
	force, ttl := []string{"forceDestroy: true", "forceDestroy: false"}, []string{"ttl: 3600", "ttl: 7200"}
	return []*ct.Part{
		{Name: "net", Empty: &dnsv1.Zone{}, Fields: "name: example.net", Edits: force},
		{Name: "sub", Empty: &dnsv1.Zone{}, Fields: "name: sub.example.com", Edits: force},
		{Name: "net-www", Empty: &dnsv1.Record{}, Fields: "name: www.example.net, type: A, values: [192.0.2.1]", Edits: ttl},
		{Name: "sub-www", Empty: &dnsv1.Record{}, Fields: "name: www, zone: sub.example.com, type: A, values: [192.0.2.2]", Edits: ttl},
		{Name: "delegation", Empty: &dnsv1.Record{}, Fields: "name: sub.example.com, type: NS, valuesFrom: {zoneRef: {name: sub}}", Edits: ttl},
	}
}

func TestEachCloudEndsAsItsZonesSay(t *testing.T) {
	runStorms(t, 6, zoneParts, func(s *storm) {
		s.steps(20)
		for _, name := range []string{"net", "sub"} {
			if s.Leaving(s.Part(name)) {
				s.Remove(s.Part(name + "-www"))
			}
		}
		s.Await("the deletions", s.Leaving)
		for _, p := range s.Shuffled() {
			s.disturb()
			s.Add(p)
		}
		s.endsWith(
			zoneName,
			"example.com: sub.example.com NS (marked: true)",
			"example.net",
			"example.net: www.example.net A (marked: true) 192.0.2.1",
			"sub.example.com",
			"sub.example.com: www.sub.example.com A (marked: true) 192.0.2.2",
		)
		s.removeAll()
		s.endsWith(zoneName)
	})
}

func TestADeletedZoneGoesInSpiteOfItsVendor(t *testing.T) {
	for _, c := range clouds {
		runStorm(t, "LateCreate", c, func(s *storm) {
			s.sim.Inject(simulator.Fault{Kind: simulator.Late, On: simulator.Writes, Seconds: 20, Count: 1})
			z := s.Pausing(500*time.Millisecond).Zone("team/net", "name: example.net")
			s.sim.Inject(simulator.Fault{Kind: simulator.Unavailable, On: simulator.Writes})
			s.Delete(z)
			s.endsWith(zoneName)
			ct.Equal(s.Rig, "the Zone", "Gone", s.State(z))
		})
		runStorm(t, "RestartAfterTheCall", c, func(s *storm) {
			z := s.Zone("team/net", "name: example.net")
			s.sim.Inject(simulator.Fault{Kind: simulator.Hold, On: simulator.Writes, Seconds: 20, Count: 1})
			s.Delete(z)
			s.Restart()
			s.endsWith(zoneName)
			ct.Equal(s.Rig, "the Zone", "Gone", s.State(z))
		})
	}
}
