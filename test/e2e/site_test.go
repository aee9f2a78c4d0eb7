package e2e

import (
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/clients/quota"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend/all"
	"github.com/frontage-io/frontage/test/simulator"
	"github.com/frontage-io/frontage/test/simulator/desec"
)

// A site is a zone and a config, named like the team, that one test has to itself on any backend.
type site struct {
	hand
	// server is set on BIND and Cloudflare, and zoneObject elsewhere.
	server     *server
	zoneObject *object
	config     *object
	// requests is set if the sandbox does not count them.
	requests func() simulator.Counts
}

// onEachSite runs a test in parallel on some backends. It must delete what it has created.
func onEachSite(t *testing.T, backends []string, test func(s *site)) {
	t.Helper()
	t.Parallel()
	for _, backend := range backends {
		t.Run(backend, func(t *testing.T) {
			t.Parallel()
			s := newTeam(t).planSite(backend)
			s.open()
			test(s)
			s.closeSites(s)
		})
	}
}

// planSite does not wait, so that several can come up at once.
func (tm team) planSite(backend string) *site {
	tm.Helper()
	s, zone := &site{hand: hand{team: tm, config: backend}}, tm.ns+".example"
	if slices.Contains(ownServers, backend) {
		s.server = tm.startServer(backend, zone)
		s.requests = s.server.requests
		tm.secretOf(tm.ns, backend, map[string]string{"key": s.server.secret})
		s.config = tm.apply("ClusterProviderConfig", tm.ns, "ownerID: e2e, zones: [{name: %s}], %s, %s, %s", zone, s.server.settings, openToAll, noBrake)
		return s
	}
	tm.variant(backend, "", func(spec *configv1.ProviderConfigSpec) {
		spec.Zones, spec.Access[0].Namespaces = []configv1.ZoneSelector{{Name: zone}}, []string{"*"}
		if backend == "desec" {
			s.startDeSEC(spec.DeSEC)
		}
	})
	s.config = tm.object("ClusterProviderConfig", tm.ns, "")
	s.zoneObject = tm.apply("Zone", "site", "%s, forProvider: {name: %s}", uses(tm.ns), zone)
	return s
}

// startDeSEC gives a config an account of its own, since the quota of one is too small for all tests.
func (s *site) startDeSEC(settings *configv1.DeSEC) {
	s.Helper()
	token := "token-of-" + s.ns
	sim := desec.New(desec.Options{Tokens: []string{token}, Unmetered: []string{box.DeSECHandToken}})
	front := httptest.NewServer(sim)
	s.Cleanup(front.Close)
	s.secret(s.ns, "desec", token)
	settings.Endpoint, settings.TokenSecretRef.Namespace = configv1.Endpoint(front.URL+"/api/v1"), s.ns
	s.requests = sim.Requests
}

func (s *site) open() {
	s.Helper()
	if s.server == nil {
		s.ready(s.zoneObject)
	} else {
		s.await(s.config, "Healthy=True")
	}
	s.hand = s.team.hand(s.ns)
	s.spareQuota()
}

// spareQuota has the hand use its simulator's credential for a person, if there is one, so that it throttles no provider.
func (s *site) spareQuota() {
	s.Helper()
	secrets := map[string][]string{
		"route53": {box.Route53HandAccessKeyID, box.Route53HandSecretAccessKey},
		"ionos":   {box.IONOSHandToken}, "desec": {box.DeSECHandToken}, "gcore": {box.GCoreHandToken},
	}[s.vendor]
	vendors := as[configv1.ClusterProviderConfig](s.team, s.config).Spec.Vendors
	for _, d := range all.Drivers() {
		if settings := d.Settings(vendors); settings != nil && secrets != nil {
			var err error
			s.backend, err = settings.OpenDNS(driver.Env{Endpoint: settings.Endpoint, Secrets: secrets, Budget: quota.NewBudget(quota.RealClock{}), Percent: 100})
			s.must(err)
		}
	}
}

// closeSites checks that their zones are as empty as they were, and removes them.
func (tm team) closeSites(sites ...*site) {
	tm.Helper()
	var zones, configs []*object
	for _, s := range sites {
		s.has()
		configs = append(configs, s.config)
		if s.zoneObject != nil {
			zones = append(zones, s.zoneObject)
		}
	}
	tm.delete(zones...)
	tm.delete(configs...)
}

func (s *site) name(label string) string { return label + "." + s.zone.Name }

// sets returns those of the zone, but for what it has from the start.
func (s *site) sets() (sets []dns.RRSet) {
	s.Helper()
	s.eventually(func() (err error) {
		sets, err = s.backend.List(s.Context(), s.zone)
		return err
	})
	return slices.DeleteFunc(sets, func(set dns.RRSet) bool {
		apex := set.Name == s.zone.Name
		return apex && (set.Type == dns.NS || set.Type == "SOA") || set.Name == s.name("ns1") || set.Name == s.name("_frontage-zone")
	})
}

// lines returns each record as "name type value", with the name relative to the zone. A marker that has no record shows as one without a value.
func (s *site) lines() (lines []string) {
	s.Helper()
	for _, set := range s.sets() {
		key := strings.TrimSuffix(strings.Replace(set.Name+".", s.zone.Name+".", "@", 1), ".@") + " " + string(set.Type)
		if len(set.Values) == 0 && set.Marker != "" && !set.Marker.ListsShares() {
			lines = append(lines, key)
		}
		for _, text := range set.Texts() {
			lines = append(lines, key+" "+text)
		}
	}
	slices.Sort(lines)
	return lines
}

// has waits until the zone has just these records.
func (s *site) has(want ...string) {
	s.Helper()
	slices.Sort(want)
	s.eventually(func() error {
		got := s.lines()
		if slices.Equal(want, got) {
			return nil
		}
		time.Sleep(2 * time.Second) // Looking has a quota too.
		return fmt.Errorf("the zone lacks %q, and has %q too much", without(want, got), without(got, want))
	})
}

// takeOut removes a value by hand, and leaves the marker.
func (s *site) takeOut(name, text string) {
	s.Helper()
	is := func(v dns.Value) bool { return v.Text == text }
	s.eventually(func() error {
		for _, old := range s.sets() {
			if next := old; old.Name == name && slices.ContainsFunc(old.Values, is) {
				next.Values = slices.DeleteFunc(slices.Clone(old.Values), is)
				return s.write(dns.Change{Name: name, Old: []dns.RRSet{old}, New: &next})
			}
		}
		return fmt.Errorf("%s has no value %s", name, text)
	})
}

// lookAgain spares the wait for a poll on deSEC, whose quota has them minutes apart.
func (s *site) lookAgain(o *object) {
	s.Helper()
	if s.vendor == "desec" {
		s.patch(o, "metadata: {annotations: {crossplane.io/reconcile-requested-at: '%d'}}", time.Now().UnixNano())
	}
}

// keepAnswering watches a set where that costs no quota.
func (s *site) keepAnswering(name, typ string, want ...string) (stop func()) {
	if s.server == nil {
		return func() {}
	}
	return s.server.keepAnswering(name, typ, want...)
}

// putByHand creates a set with a TTL that every backend takes.
func (s *site) putByHand(name string, typ dns.Type, text string) {
	s.Helper()
	s.put(dns.RRSet{Name: name, Type: typ, TTL: 3600, Values: []dns.Value{{Text: text}}})
	if s.zoneObject != nil {
		s.lookAgain(s.zoneObject)
	}
}

func (s *site) removeByHand(name string) {
	s.Helper()
	s.eventually(func() error {
		return s.write(dns.Change{Name: name, Old: slices.DeleteFunc(s.sets(), func(set dns.RRSet) bool { return set.Name != name })})
	})
}
