package held_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
)

// few is the spec of a config whose brake holds more than two deletions.
const few = ct.Open + ", deletionBrake: {minimum: 2}"

func spec(name string) string { return "name: " + name + ".example.com, type: A, values: [192.0.2.1]" }

// create makes Records in a namespace, named like it with a number.
func create(r ct.Rig, namespace string, n int) (records []client.Object) {
	for i := range n {
		name := fmt.Sprint(namespace, i)
		records = append(records, r.Record(namespace+"/"+name, spec(name)))
	}
	return records
}

func holds(r ct.Rig) []configv1.HeldDeletion {
	var list configv1.HeldDeletionList
	r.List(&list)
	return list.Items
}

// A state has the first labels of the sets that answer, and of those that are held.
type state struct{ Answers, Held string }

func stateOf(r ct.Rig) state {
	var answers, held []string
	for _, line := range r.Vendor.Contents() {
		if label, _, ok := strings.Cut(line, ".example.com "); ok {
			answers = append(answers, label)
		}
	}
	for _, h := range holds(r) {
		for _, set := range h.Spec.Sets {
			held = append(held, strings.TrimSuffix(set.Name, ".example.com"))
		}
	}
	slices.Sort(held)
	return state{strings.Join(answers, " "), strings.Join(held, " ")}
}

func approve(r ct.Rig) {
	for _, h := range holds(r) {
		r.Patch(&h, "spec: {approved: true}")
	}
}

func TestWhatIsHeld(t *testing.T) {
	const all = "a0 a1 a2 a3 b0"
	apart := func(gap time.Duration) func(r ct.Rig, a, _ []client.Object) {
		return func(r ct.Rig, a, _ []client.Object) { r.DeleteEvery(gap, a...) }
	}
	for name, tc := range map[string]struct {
		reason, config string
		args           func(r ct.Rig, a, b []client.Object)
		want           state
	}{
		"Few":      {"They go.", few, func(r ct.Rig, a, _ []client.Object) { r.Delete(a[:2]...) }, state{"a2 a3 b0", ""}},
		"Many":     {"None is lost.", few, apart(0), state{all, "a0 a1 a2 a3"}},
		"OneByOne": {"They are judged together.", few, apart(2 * time.Second), state{all, "a0 a1 a2 a3"}},
		"Slowly":   {"Those within the window add up.", few, apart(time.Minute), state{"a2 a3 b0", "a2 a3"}},
		"Years":    {"Those before it do not.", few, apart(11 * time.Minute), state{"b0", ""}},
		"Off":      {"Nothing is held.", ct.Open + ", deletionBrake: {enabled: false, minimum: 2}", apart(0), state{"b0", ""}},
		"Percent":  {"Four of five is no more than that.", ct.Open + ", deletionBrake: {minimum: 2, percent: 80}", apart(0), state{"b0", ""}},
		"Bystander": {
			"Another namespace's one goes.", few, func(r ct.Rig, a, b []client.Object) { r.Delete(append(a, b...)...) }, state{"a0 a1 a2 a3", "a0 a1 a2 a3"},
		},
		"Planned": {
			"An approval may come first.", ct.Open + ", deletionBrake: {minimum: 2, approvals: [{zone: Example.COM., until: '2100-01-01T00:00:00Z'}]}",
			apart(0), state{"b0", ""},
		},
		"Renamed": {"A set that is handed over is not deleted.", few, func(r ct.Rig, a, _ []client.Object) {
			for _, o := range a {
				r.Record("a/new-"+o.GetName(), spec(o.GetName()))
			}
			r.Delete(a...)
		}, state{all, ""}},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config(tc.config)
			a, b := create(r, "a", 4), create(r, "b", 1)
			tc.args(r, a, b)
			r.Wait(ct.Moment)
			ct.Equal(r, tc.reason, tc.want, stateOf(r))
			ct.Equal(r, "the first Record exists", false, r.Exists(a[0]))
		})
	}
}

func TestDefaults(t *testing.T) {
	for n, want := range map[int]int{10: 0, 25: 25} {
		ct.RunDNS(t, fmt.Sprint(n), func(r ct.Rig) {
			r.Config(ct.Open)
			r.Delete(create(r, "a", n)...)
			ct.Equal(r, "sets that answer", want, len(strings.Fields(stateOf(r).Answers)))
		})
	}
}

func TestWhatBecomesOfIt(t *testing.T) {
	const all = "a0 a1 a2"
	type want struct {
		State     state
		Writes    int
		Condition string
	}
	for name, tc := range map[string]struct {
		reason string
		args   func(ct.Rig, client.Object)
		want   want
	}{
		"Nothing":   {"It does not expire.", func(r ct.Rig, _ client.Object) { r.Wait(2 * time.Hour) }, want{state{all, all}, 0, "True"}},
		"TakenBack": {"That takes no write and no adoption.", func(r ct.Rig, _ client.Object) { create(r, "a", 3) }, want{state{all, ""}, 0, "False"}},
		"Approved":  {"They go.", func(r ct.Rig, _ client.Object) { approve(r) }, want{state{}, 3, "False"}},
		"FromGit": {"They go.", func(r ct.Rig, config client.Object) {
			r.Patch(config, fmt.Sprintf("spec: {deletionBrake: {approvals: [{zone: example.com, until: %q}]}}", time.Now().Format(time.RFC3339)))
		}, want{state{}, 3, "False"}},
		"OldApproval": {"It covers nothing later.", func(r ct.Rig, config client.Object) {
			r.Patch(config, fmt.Sprintf("spec: {deletionBrake: {approvals: [{zone: example.com, until: %q}]}}", time.Now().Add(-time.Hour).Format(time.RFC3339)))
		}, want{state{all, all}, 0, "True"}},
		"Some": {"What was taken back stays.", func(r ct.Rig, _ client.Object) {
			create(r, "a", 1)
			approve(r)
		}, want{state{"a0", ""}, 2, "False"}},
		"BackButRefused": {"A Record that cannot say where it belongs keeps its set.", func(r ct.Rig, config client.Object) {
			r.Patch(config, "spec: {access: [{namespaces: [other]}]}")
			create(r, "a", 1)
			approve(r)
		}, want{state{"a0", "a0"}, 2, "False"}},
		"ReadOnly": {"An approval waits too.", func(r ct.Rig, config client.Object) {
			r.Patch(config, "spec: {mode: ReadOnly}")
			approve(r)
		}, want{state{all, all}, 0, "False"}},
		"Disabled": {"That approves nothing.", func(r ct.Rig, config client.Object) {
			r.Patch(config, "spec: {deletionBrake: {enabled: false}}")
		}, want{state{all, all}, 0, "True"}},
		"NameWanted": {"The brake keeps nobody a name.", func(r ct.Rig, _ client.Object) {
			ct.Equal(r, "the newcomer", "Available", r.State(r.Record("b/x", "name: a0.example.com, type: CNAME, values: [example.net]")))
		}, want{state{all, "a1 a2"}, 1, "True"}},
		"NameShared": {"A set that is in nobody's way stays.", func(r ct.Rig, _ client.Object) {
			r.Record("b/x", "name: a0.example.com, type: TXT, values: [hello]")
		}, want{state{"a0 " + all, all}, 1, "True"}},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			config := r.Config("access: [{namespaces: ['*']}], deletionBrake: {minimum: 2}")
			r.Delete(create(r, "a", 3)...)
			r.Vendor.Writes()
			tc.args(r, config)
			r.Wait(ct.Moment)
			r.Exists(config)
			ct.Equal(r, tc.reason, tc.want, want{stateOf(r), len(r.Vendor.Writes()), string(config.Status.GetCondition(configv1.TypeDeletionsHeld).Status)})
		})
	}
}

func TestEverybodyIsTold(t *testing.T) {
	ct.RunDNS(t, "Records", func(r ct.Rig) {
		config, records := r.Config(few), create(r, "a", 3)
		r.Events()
		r.Delete(records...)
		ct.Equal(r, "events", []string{"DeletionHeld", "DeletionHeld", "DeletionHeld"}, r.Events())
		r.Exists(config)
		message := config.Status.GetCondition(configv1.TypeDeletionsHeld).Message
		for _, text := range []string{"3 sets", "frontage approve --config default --zone example.com", "{zone: example.com, until: 2000-01-01T"} {
			ct.Equal(r, message+" has "+text, true, strings.Contains(message, text))
		}
	})
}

func TestZones(t *testing.T) {
	const lab = "name: lab.example.com"
	type want struct{ Held, Approved []string }
	whole, none := []string{"lab.example.com", "x0.lab.example.com A 192.0.2.1", "x1.lab.example.com A 192.0.2.1", "x2.lab.example.com A 192.0.2.1"}, []string{}
	for name, tc := range map[string]struct {
		reason, zone string
		withRecords  bool
		back         bool
		want         want
	}{
		"WithItsRecords": {reason: "It does not wait for sets that are held.", zone: lab, withRecords: true, want: want{whole, none}},
		"Forced":         {reason: "That would lose as much.", zone: lab + ", forceDestroy: true", want: want{whole, none}},
		"TakenBack":      {reason: "It is no longer part of the approval.", zone: lab, withRecords: true, back: true, want: want{whole, whole[:1]}},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			r.Config(few)
			doomed := []client.Object{r.Zone("a/lab", tc.zone)}
			for i := range 3 {
				if record := r.Record(fmt.Sprint("a/x", i), spec(fmt.Sprintf("x%d.lab", i))); tc.withRecords {
					doomed = append(doomed, record)
				}
			}
			r.Delete(doomed...)
			r.Wait(ct.Moment)
			ct.Equal(r, "the Zone exists", false, r.Exists(doomed[0]))
			got := want{Held: r.Vendor.Contents()[1:]}
			if tc.back {
				ct.Equal(r, "the Zone", "Available", r.State(r.Zone("a/lab", tc.zone)))
			}
			approve(r)
			r.Wait(ct.Moment)
			got.Approved = r.Vendor.Contents()[1:]
			ct.Equal(r, tc.reason, tc.want, got)
			ct.Equal(r, "HeldDeletions in the end", 0, len(holds(r)))
		})
	}
}

func TestAnApprovalUnderReleaseTakesOnlyMarkers(t *testing.T) {
	ct.RunDNS(t, "", func(r ct.Rig) {
		config := r.Config(few)
		r.Delete(create(r, "a", 3)...)
		r.Patch(config, "spec: {deletionPolicy: Release}")
		approve(r)
		ct.Equal(r, "the zone", "a0 A 192.0.2.1|a1 A 192.0.2.1|a2 A 192.0.2.1", r.Vendor.Marked())
		ct.Equal(r, "HeldDeletions", 0, len(holds(r)))
	})
}

// A vendor without transactions deletes a set's values first, and its companion after them. A guard may be left without its set too.
func TestAnApprovedDeletionThatIsCutShortIsFinished(t *testing.T) {
	guard := dns.RRSet{Name: "a-a0.example.com", Type: dns.TXT, TTL: 300, Values: []dns.Value{
		{Text: dns.GuardText("us", dns.RRSet{Name: "a0.example.com", Type: dns.A})},
	}}
	for name, tc := range map[string]struct {
		policy string
		// args returns what is left of a set.
		args func(dns.RRSet) dns.RRSet
		want string
	}{
		"Companion":         {"Delete", withoutValues, ""},
		"Guard":             {"Delete", func(dns.RRSet) dns.RRSet { return guard }, ""},
		"CompanionReleased": {"Release", withoutValues, "a1 A 192.0.2.1|a2 A 192.0.2.1"},
	} {
		ct.RunDNS(t, name, func(r ct.Rig) {
			config := r.Config(few)
			r.Delete(create(r, "a", 3)...)
			r.Patch(config, "spec: {deletionPolicy: "+tc.policy+"}")
			r.Vendor.Gate(func(changes []dns.Change) error {
				i := slices.IndexFunc(changes, func(c dns.Change) bool { return c.Name == "a0.example.com" })
				if i < 0 {
					return nil
				}
				r.Vendor.Gate(nil)
				r.Vendor.Remove(changes[i].Name)
				r.Vendor.Seed(tc.args(changes[i].Old[0]))
				return fault.Unavailable.Errorf("no answer")
			})
			approve(r)
			r.Wait(3 * ct.Poll)
			ct.Equal(r, "the zone", tc.want, r.Vendor.Marked())
			ct.Equal(r, "HeldDeletions", 0, len(holds(r)))
		})
	}
}

func withoutValues(s dns.RRSet) dns.RRSet {
	s.Values = nil
	return s
}
