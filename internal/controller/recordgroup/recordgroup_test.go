package recordgroup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/journal"
)

const (
	www  = "{name: www, type: A, values: [192.0.2.1]}"
	six  = "{name: www, type: AAAA, values: ['2001:db8::1']}"
	mail = "{name: mail, type: A, values: [192.0.2.25]}"
)

func records(list ...string) string {
	return "zone: example.com, records: [" + strings.Join(list, ", ") + "]"
}
func file(text string) string   { return fmt.Sprintf("zone: example.com, zoneFile: %q", text) }
func edit(fields string) string { return "spec: {forProvider: {" + fields + "}}" }

// contents returns the zone's sets without its name.
func contents(r ct.Rig) string {
	return strings.ReplaceAll(strings.Join(r.Vendor.Contents()[1:], "|"), ".example.com ", " ")
}

// problems returns each as its reason, its name and its line.
func problems(r ct.Rig, g *dnsv1.RecordGroup) (all []string) {
	r.Exists(g)
	for _, p := range g.AtProvider.Problems {
		all = append(all, fmt.Sprint(p.Reason, " ", strings.TrimSuffix(p.Name, ".example.com"), ":", p.Line))
	}
	return all
}

// neverUnanswered fails the test if a write leaves a name without a set in its place.
func neverUnanswered(r ct.Rig) {
	r.Vendor.Gate(func(changes []dns.Change) error {
		for _, c := range changes {
			if c.New == nil {
				r.Errorf("a name goes unanswered: %s", c)
			}
		}
		return nil
	})
}

func TestEdits(t *testing.T) {
	const before = "mail A 192.0.2.25|www A 192.0.2.1|www AAAA 2001:db8::1"
	const lines = "mail A 192.0.2.25\nwww A 192.0.2.1\n"
	type want struct {
		Zone     string
		Problems []string
	}
	for name, tc := range map[string]struct {
		reason string
		args   string
		want   want
	}{
		"Removed": {"Only that set goes.", records(www, mail), want{Zone: "mail A 192.0.2.25|www A 192.0.2.1"}},
		"Emptied": {"An empty list is an order.", records(), want{}},
		"ToCNAME": {"All in its way goes in one write.", records(mail, "{name: www, type: CNAME, values: [lb.example.net]}"),
			want{Zone: "mail A 192.0.2.25|www CNAME lb.example.net."}},
		"BadValue": {"It keeps its answers, and the rest go on.", records("{name: www, type: A, values: [oops]}", six),
			want{"www A 192.0.2.1|www AAAA 2001:db8::1", []string{"InvalidSpec www:0"}}},
		"BadType": {"What it may stand for stays.", records(mail, "{name: www, type: AA, values: [192.0.2.1]}"), want{before, []string{"InvalidSpec www:0"}}},
		"BadName": {"Any set may be meant, so none goes.", records("{name: 'ww w', type: A, values: [192.0.2.1]}"), want{before, []string{"InvalidSpec :0"}}},
		"BadSuccessor": {"The old type stays until the new one is there.", records(mail, "{name: www, type: CNAME, values: [192.0.2.1]}"),
			want{before, []string{"InvalidSpec www:0"}}},
		"Twice": {"Neither counts.", records(www, six, mail, "{name: WWW.example.com., type: a, values: [192.0.2.7]}"),
			want{before, []string{"InvalidSpec www:0"}}},
		"NoValues": {"That is no deletion.", records("{name: www, type: A}", six, mail), want{before, []string{"InvalidSpec www:0"}}},
		"NoAccess": {"The rules apply to each set.", records(www, six, mail, "{name: sub, type: NS, values: [ns.example.net]}"),
			want{before, []string{"Forbidden sub:0"}}},
		"SharedCNAME": {"It cannot work.", records(www, six, mail, "{name: c, type: CNAME, ownership: Values, values: [example.net]}"),
			want{before, []string{"InvalidSpec c:0"}}},
		"ToFile": {"The form makes no difference.", "records: null, " + file("@ SOA ns hm 1 1 1 1 1\n@ NS ns\n$TTL 300\n"+lines),
			want{Zone: "mail A 192.0.2.25|www A 192.0.2.1"}},
		"FileFlaw": {"Good lines count, and nothing goes.", "records: null, " + file("new A 192.0.2.3\nmail A 192.0.2.999\n"),
			want{"mail A 192.0.2.25|new A 192.0.2.3|www A 192.0.2.1|www AAAA 2001:db8::1", []string{"InvalidSpec mail:2"}}},
		"FileGarbled": {"No value goes either.", "records: null, " + file("www A 192.0.2.7\nthis is no zone file\n"),
			want{before, []string{"InvalidSpec :2", "Waiting www:1"}}},
		"FileBlank":   {"A template that came out empty deletes nothing.", "records: null, " + file("; nothing\n"), want{before, []string{"InvalidSpec :0"}}},
		"FileInclude": {"Nothing of it is used.", "records: null, " + file("new A 192.0.2.3\n$INCLUDE /etc/passwd\n"), want{before, []string{"InvalidSpec :2"}}},
		"FileOtherType": {"It fails alone.", "records: null, " + file(lines+"geo WINS 192.0.2.1\n"),
			want{"mail A 192.0.2.25|www A 192.0.2.1", []string{"InvalidSpec geo:3"}}},
		"FileOutside": {"A stray dot deletes nothing.", "records: null, " + file("mail. A 192.0.2.25\n"), want{before, []string{"InvalidSpec mail:1"}}},
		"TooMany":     {"What is generated counts, with the records.", file("$GENERATE 1-4998 h$ A 192.0.2.1\n"), want{Zone: before}},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config("access: [{namespaces: [team]}]")
			g := r.Group("team/all", records(www, six, mail))
			ct.Equal(r, "at first", before, contents(r))
			r.Patch(g, edit(tc.args))
			r.Wait(ct.Poll)
			ct.Equal(r, tc.reason, tc.want, want{contents(r), problems(r, g)})
			ct.Equal(r, "Ready", tc.want.Problems == nil && name != "TooMany", r.State(g) == "Available")

			r.Vendor.Writes()
			r.Writes(dnsv1.RecordGroupKind)
			r.Wait(3 * ct.Poll)
			ct.Equal(r, "later writes", 0, len(r.Vendor.Writes())+r.Writes(dnsv1.RecordGroupKind))
			r.Delete(g)
			ct.Equal(r, "in the end", "Gone", r.State(g)+contents(r))
		})
	}
}

func TestMoves(t *testing.T) {
	const record = "name: www.example.com, type: A, values: [192.0.2.1]"
	for name, tc := range map[string]struct {
		reason string
		// args moves www, and returns who then has it.
		args func(ct.Rig, *dnsv1.RecordGroup) ct.Conditioned
	}{
		"ToRecord": {"The Record waits, and is handed the set.", func(r ct.Rig, g *dnsv1.RecordGroup) ct.Conditioned {
			next := r.Record("other/www", record+", adopt: Always")
			ct.Equal(r, "meanwhile", "Conflict", r.State(next))
			r.Patch(g, edit(records(six, mail)))
			return next
		}},
		"AndBack": {"A group is handed a Record's.", func(r ct.Rig, g *dnsv1.RecordGroup) ct.Conditioned {
			next := r.Record("other/www", record)
			r.Patch(g, edit(records(six, mail)))
			r.Patch(g, edit(records(www, six, mail)))
			ct.Equal(r, "meanwhile", []string{"Conflict www:0"}, problems(r, g))
			r.Delete(next)
			return g
		}},
		"ToGroup": {"Each set at the name is handed over.", func(r ct.Rig, g *dnsv1.RecordGroup) ct.Conditioned {
			next := r.Group("other/next", records(www, six))
			r.Patch(g, edit(records(mail)))
			return next
		}},
		"ToAdopter": {"One that could adopt the set is handed it too.", func(r ct.Rig, g *dnsv1.RecordGroup) ct.Conditioned {
			next := r.Group("other/next", records(mail)+", adopt: IfIdentical")
			r.Patch(g, edit(records(www, six)))
			return next
		}},
		"Renamed": {"A deleted group hands over all.", func(r ct.Rig, g *dnsv1.RecordGroup) ct.Conditioned {
			next := r.Group("team/next", records(www, six, mail))
			r.Delete(g)
			return next
		}},
	} {
		for _, brake := range []string{"{enabled: false}", "{minimum: 0, percent: 0}"} {
			ct.RunDNS(t, name+brake, func(r ct.Rig) {
				r.Config(ct.Open + ", deletionBrake: " + brake)
				g := r.Group("team/all", records(www, six, mail))
				before := contents(r)
				neverUnanswered(r)
				ct.Equal(r, tc.reason, "Available", r.State(tc.args(r, g)))
				ct.Equal(r, "the zone", before, contents(r))
			})
		}
	}
}

func TestASuccessorGetsOnlyWhatIsGivenUp(t *testing.T) {
	const (
		text    = "{name: www, type: TXT, values: [hello]}"
		address = "name: www.example.com, type: A, values: [192.0.2.7]"
		alias   = "name: www.example.com, type: CNAME, values: [lb.example.net]"
	)
	for name, tc := range map[string]struct {
		reason              string
		before, next, after string
		// want has the successor's state, and the number of sets that each write replaces.
		want string
	}{
		"BesideAKeptSet":  {"The others stay.", records(www, six, text), address, records(six, text), "Available [1]"},
		"TwoForACNAME":    {"Both are in its way.", records(www, six, mail), alias, records(mail), "Available [2]"},
		"KeptSetInTheWay": {"The successor goes on waiting.", records(www, text), alias, records(text), "Conflict [1]"},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config(ct.Open + ", deletionBrake: {enabled: false}")
			g, next := r.Group("team/all", tc.before), r.Record("other/www", tc.next)
			var replaced []int
			r.Vendor.Gate(func(changes []dns.Change) error {
				for _, c := range changes {
					replaced = append(replaced, len(c.Old))
				}
				return nil
			})
			r.Patch(g, edit(tc.after))
			r.Wait(ct.Poll)
			ct.Equal(r, tc.reason, tc.want, fmt.Sprint(r.State(next), " ", replaced))
			ct.Equal(r, "the group", "Available", r.State(g))
		})
	}
}

func TestWhatIsThere(t *testing.T) {
	type want struct {
		Zone     string
		Problems []string
	}
	const untouched, adopted = "mail A 192.0.2.25|www A 192.0.2.9", "mail A 192.0.2.25|www A 192.0.2.1"
	for name, tc := range map[string]struct {
		reason       string
		access, args string
		want         want
	}{
		"Foreign": {"It fails alone.", ct.Open, records(www, mail), want{untouched, []string{"Conflict www:0"}}},
		"Group":   {"The group asks for all.", ct.Open, records(www, mail) + ", adopt: Always", want{Zone: adopted}},
		"Record":  {"A record asks for itself.", ct.Open, records("{name: www, type: A, values: [192.0.2.1], adopt: Always}", mail), want{Zone: adopted}},
		"NoRight": {"Adoption needs a rule.", "access: [{namespaces: [team]}]", records(www, mail) + ", adopt: Always",
			want{untouched, []string{"Forbidden www:0"}}},
		"NoAccess": {"A config is closed until it is opened.", "", records(www, mail), want{Zone: "www A 192.0.2.9"}},
		"Values": {"It joins.", ct.Open, records("{name: www, type: A, values: [192.0.2.1], ownership: Values}", mail) + ", adopt: IfIdentical",
			want{Zone: adopted + ",192.0.2.9"}},
		"ReadOnly": {"Nothing is written.", ct.Open + ", mode: ReadOnly", records(www, mail), want{"www A 192.0.2.9", []string{"Conflict www:0"}}},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Vendor.Put("www.example.com", "192.0.2.9")
			r.Config(tc.access)
			g := r.Group("team/all", tc.args)
			ct.Equal(r, tc.reason, tc.want, want{contents(r), problems(r, g)})
		})
	}
}

func TestATTLOfOneInAFile(t *testing.T) {
	for name, tc := range map[string]struct{ reason, title, want string }{
		"Cloudflare": {"Its export means automatic.", ";; Domain:     example.com.\n", "create www.example.com A as 192.0.2.1 (TTL 300)"},
		"Other":      {"Any other file means one second.", "", "create www.example.com A as 192.0.2.1 (TTL 1)"},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config(ct.Open)
			r.Group("team/all", file(tc.title+"www.example.com. 1 IN A 192.0.2.1\n"))
			ct.Equal(r, tc.reason, []string{tc.want}, r.Vendor.Writes())
		})
	}
}

func TestAdoptsOnceForEachEdit(t *testing.T) {
	ct.RunDNS(t, "Stranger", func(r ct.Rig) {
		r.Config(ct.Open)
		g := r.Group("team/all", records(www)+", adopt: Always")
		r.Vendor.Remove("www.example.com")
		r.Vendor.Put("www.example.com", "192.0.2.9")
		r.Wait(2 * ct.Poll)
		ct.Equal(r, "a later stranger", []string{"Conflict www:0"}, problems(r, g))
		r.Patch(g, edit(records(www, mail)))
		ct.Equal(r, "after an edit", "mail A 192.0.2.25|www A 192.0.2.1", contents(r))
	})
}

func TestAJoinThatIsNotMadeYetSpendsNoAdoption(t *testing.T) {
	const joins = "{name: www, type: A, values: [192.0.2.1], ownership: Values, adopt: IfIdentical}"
	for name, refusal := range map[string]error{"AtOnce": nil, "Refused": fault.Rejected, "Away": fault.Unavailable} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Vendor.Put("www.example.com", "192.0.2.9")
			r.Config(ct.Open)
			g := r.Group("team/all", records(mail))
			r.Vendor.Gate(func([]dns.Change) error { return refusal })
			r.Patch(g, edit(records(mail, joins)))
			r.Vendor.Gate(nil)
			r.Wait(3 * ct.Poll)
			ct.Equal(r, "the zone", "mail A 192.0.2.25|www A 192.0.2.1,192.0.2.9", contents(r))
		})
	}
}

func TestAnAdoptionThatIsForbiddenIsNotSpent(t *testing.T) {
	for name, sets := range map[string]string{"Alone": records(www), "BesideANewSet": records(www, mail)} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Vendor.Put("www.example.com", "192.0.2.1")
			config := r.Config("access: [{namespaces: [team]}]")
			g := r.Group("team/all", sets+", adopt: IfIdentical")
			ct.Equal(r, "at first", []string{"Forbidden www:0"}, problems(r, g))
			r.Patch(config, "spec: {"+ct.Open+"}")
			r.Wait(ct.Poll)
			ct.Equal(r, "once it is allowed", nil, problems(r, g))
		})
	}
}

func TestPolicies(t *testing.T) {
	const changed = "{name: www, type: A, values: [192.0.2.2]}"
	for name, tc := range map[string]struct {
		reason     string
		args, want string
	}{
		"All":      {"Each is made.", "['*']", "new A 192.0.2.3|www A 192.0.2.2"},
		"NoDelete": {"A removed set stays.", "[Observe, Create, Update]", "mail A 192.0.2.25|new A 192.0.2.3|www A 192.0.2.2"},
		"NoUpdate": {"It only adds.", "[Observe, Create, Delete]", "mail A 192.0.2.25|new A 192.0.2.3|www A 192.0.2.1"},
		"NoCreate": {"It adds nothing.", "[Observe, Update]", "mail A 192.0.2.25|www A 192.0.2.2"},
		"Observe":  {"It changes nothing.", "[Observe]", "mail A 192.0.2.25|www A 192.0.2.1"},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config(ct.Open)
			g := r.Group("team/all", records(www, mail))
			r.Patch(g, "spec: {managementPolicies: "+tc.args+", forProvider: {"+records(changed, "{name: new, type: A, values: [192.0.2.3]}")+"}}")
			ct.Equal(r, tc.reason, tc.want, contents(r))
		})
	}
}

func hosts(n int) string { return file(fmt.Sprintf("$GENERATE 1-%d h$ A 192.0.2.1\n", n)) }

func TestTheBrakeHoldsWhatLeavesAGroup(t *testing.T) {
	for name, tc := range map[string]struct {
		reason string
		args   func(ct.Rig, *dnsv1.RecordGroup, *configv1.ClusterProviderConfig)
		want   int
	}{
		"TakenBack": {"That needs no write.", func(r ct.Rig, g *dnsv1.RecordGroup, _ *configv1.ClusterProviderConfig) {
			r.Patch(g, edit(hosts(30)+", records: [{name: h30, type: TXT, values: [stays]}]"))
			ct.Equal(r, "writes", nil, r.Vendor.Writes())
		}, 31},
		"Approved": {"They go, and not the group's other set at one of the names.", func(r ct.Rig, _ *dnsv1.RecordGroup, c *configv1.ClusterProviderConfig) {
			r.Patch(c, "spec: {deletionBrake: {approvals: [{zone: example.com, until: '2100-01-01T00:00:00Z'}]}}")
		}, 6},
		"ApprovedWhileOneWaits": {"A CNAME does not displace that set either.", func(r ct.Rig, _ *dnsv1.RecordGroup, c *configv1.ClusterProviderConfig) {
			next := r.Record("other/h30", "name: h30.example.com, type: CNAME, values: [lb.example.net]")
			r.Patch(c, "spec: {deletionBrake: {approvals: [{zone: example.com, until: '2100-01-01T00:00:00Z'}]}}")
			r.Wait(ct.Poll)
			ct.Equal(r, "the Record", "Conflict", r.State(next))
		}, 6},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			config := r.Config(ct.Open)
			g := r.Group("team/all", hosts(30)+", records: [{name: h30, type: TXT, values: [stays]}]")
			r.Vendor.Writes()
			r.Patch(g, edit(hosts(5)))
			ct.Equal(r, "the group", "Available", r.State(g))
			ct.Equal(r, "held", int32(25), g.AtProvider.Held)
			tc.args(r, g, config)
			r.Wait(2 * ct.Poll)
			var holds configv1.HeldDeletionList
			r.List(&holds)
			r.Exists(g)
			ct.Equal(r, tc.reason, tc.want, len(r.Vendor.Contents())-1)
			ct.Equal(r, "still held", 0, len(holds.Items)+int(g.AtProvider.Held))
		})
	}
}

func TestAGuardGoesWithItsSet(t *testing.T) {
	for after := range 2 {
		ct.RunDNS(t, fmt.Sprint("FailsAfter", after), func(r ct.Rig) {
			r.Vendor.Guard("www.example.com")
			r.Config(ct.Open)
			g := r.Group("team/all", records(www, mail))
			r.Vendor.FailWrite(after)
			r.Patch(g, edit(records(mail)))
			r.Wait(3 * ct.Poll)
			ct.Equal(r, "the zone", "mail A 192.0.2.25*", r.Vendor.Marked())
		})
	}
	ct.RunDNS(t, "Held", func(r ct.Rig) {
		for i := range 30 {
			r.Vendor.Guard(fmt.Sprintf("h%d.example.com", i+1))
		}
		config := r.Config(ct.Open)
		g := r.Group("team/all", hosts(30))
		r.Vendor.Writes()
		r.Delete(g)
		ct.Equal(r, "writes while the deletion is held", nil, r.Vendor.Writes())
		r.Patch(config, "spec: {deletionBrake: {approvals: [{zone: example.com, until: '2100-01-01T00:00:00Z'}]}}")
		r.Wait(2 * ct.Poll)
		ct.Equal(r, "the zone", "", r.Vendor.Marked())
	})
	ct.RunDNS(t, "ReadOnly", func(r ct.Rig) {
		r.Vendor.Guard("www.example.com")
		config := r.Config(ct.Open)
		g := r.Group("team/all", records(www, mail))
		r.Patch(config, "spec: {mode: ReadOnly}")
		r.Patch(g, edit(records(mail)))
		ct.Equal(r, "the set is named, and not its guard", true, slices.ContainsFunc(r.Messages(), func(m string) bool {
			return strings.Contains(m, "delete www.example.com A")
		}))
	})
}

func TestARefusedSetFailsAlone(t *testing.T) {
	ct.RunDNS(t, "Rejected", func(r ct.Rig) {
		tries := 0
		r.Vendor.Gate(func(changes []dns.Change) error {
			if !slices.ContainsFunc(changes, func(c dns.Change) bool { return c.Name == "h7.example.com" }) {
				return nil
			}
			tries += 1 / len(changes)
			return fault.Rejected.Errorf("no")
		})
		r.Config(ct.Open)
		g := r.Group("team/all", hosts(20))
		ct.Equal(r, "problems", []string{"Rejected h7:1"}, problems(r, g))
		ct.Equal(r, "ready", int32(19), g.AtProvider.Ready)
		r.Wait(15 * ct.Poll)
		ct.Equal(r, "it is tried less and less often", true, tries >= 3 && tries <= 6)
		r.Vendor.Gate(nil)
		r.Wait(17 * ct.Poll)
		ct.Equal(r, "in the end", "Available", r.State(g))
	})
}

func TestCostOfAGroup(t *testing.T) {
	ct.RunDNS(t, "Full", func(r ct.Rig) {
		r.Config(ct.Open)
		calls := 0
		r.Vendor.Gate(func([]dns.Change) error { calls++; return fault.Unavailable })
		g := r.Group("team/all", hosts(dnsv1.MaxGroupSets))
		ct.Equal(r, "while the vendor fails", "Creating", r.State(g))
		ct.Equal(r, "calls: one for each of its first tries and not for each batch", 4, calls)

		r.Vendor.Gate(nil)
		r.Wait(2 * ct.Poll)
		ct.Equal(r, "state", "Available", r.State(g))
		ct.Equal(r, "counts", []int32{5000, 5000, 0}, []int32{g.AtProvider.Sets, g.AtProvider.Ready, g.AtProvider.Pending})
		entries, err := journal.Read(r.Context(), r.Reader())
		if err != nil {
			r.Fatal(err)
		}
		ct.Equal(r, "sets in the journal", 5000, len(journal.Replay(entries)))

		r.Vendor.Writes()
		r.Vendor.Put("h77.example.com", "192.0.2.9")
		r.Wait(ct.Poll)
		ct.Equal(r, "drift", []string{"update h77.example.com A to 192.0.2.1 (TTL 300)"}, r.Vendor.Writes())

		r.Patch(g, edit(file("$GENERATE 1-5000 h$ A 192.0.2.999\n")))
		ct.Equal(r, "the problems that are listed", dnsv1.MaxProblems, len(problems(r, g)))
		ct.Equal(r, "and counted", int32(5000), g.AtProvider.Failed)
	})
}

func TestAnotherConfig(t *testing.T) {
	for name, tc := range map[string]struct {
		reason string
		args   string
		writes int
	}{
		"SameOwner": {"Two configs for one zone need no write.", "ownerID: us", 0},
		"Successor": {"The markers change.", "ownerID: next, adoptFrom: {ownerIDs: [us]}", 2},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			first := r.Config(ct.Open)
			r.Create(&configv1.ClusterProviderConfig{},
				"metadata: {name: next}, spec: {%s, desec: {tokenSecretRef: {namespace: team, name: vendor, key: token}}, %s}", tc.args, ct.Open)
			g := r.Group("team/all", records(www, mail))
			r.Vendor.Writes()
			neverUnanswered(r)
			r.Patch(g, "spec: {providerConfigRef: {name: next}}")
			ct.Equal(r, "state", "Available", r.State(g))
			ct.Equal(r, tc.reason, tc.writes, len(r.Vendor.Writes()))
			r.Delete(first)
			r.Wait(ct.Poll)
			ct.Equal(r, "the first config is still held", false, r.Exists(first))
		})
	}
}
