package gate

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	azurev1 "github.com/frontage-io/frontage/apis/azure/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/fleet"
)

const (
	wanted   = "aaaaaaa000000000000000000000000000000000"
	other    = "bbbbbbb000000000000000000000000000000000"
	endpoint = "git.example/gitops/main/web"
)

var now = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)

func descriptor() *fleet.Descriptor {
	d := &fleet.Descriptor{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web", Generation: 2}}
	d.Status.GitOpsCommitID = wanted
	d.Status.Reports = &v1.Reports{Endpoints: []string{endpoint}, Namespaces: []string{"shop"}, StaleAfter: metav1.Duration{Duration: time.Hour}}
	d.Status.Conditions = []xpv2.Condition{{Type: "Configured", Status: "True", ObservedGeneration: 2}}
	return d
}

func report(host, commit string, result v1.Result, at time.Time) *v1.Reconciler {
	return &v1.Reconciler{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: host, Generation: 1, CreationTimestamp: metav1.NewTime(at)},
		Spec:       v1.ReconcilerSpec{HostName: host, ManifestsEndpoint: endpoint, Deployment: &v1.Deployment{GitOpsCommitID: commit, Status: result}},
	}
}

// stateOf has a host for each letter: success, failure, progress, behind, failure on another commit (x), old, or suspended (z).
func stateOf(letters string) fleet.State {
	s, at := fleet.State{Descriptor: descriptor()}, now.Add(-time.Minute)
	for i, letter := range letters {
		host := fmt.Sprint("host", i)
		s.Reports = append(s.Reports, map[rune]*v1.Reconciler{
			's': report(host, wanted, v1.Success, at), 'f': report(host, wanted, v1.Failure, at), 'p': report(host, wanted, v1.InProgress, at),
			'b': report(host, other, v1.Success, at), 'x': report(host, other, v1.Failure, at),
			'o': report(host, wanted, v1.Success, now.Add(-time.Hour)), 'z': report(host, wanted, v1.Suspended, at),
		}[letter])
	}
	return s
}

func TestDecide(t *testing.T) {
	type change = func(*Policy, *fleet.State)
	share := func(n Percent) change { return func(p *Policy, _ *fleet.State) { p.MinSuccess = n * All / 100 } }
	expect := func(described int32, flag int, n Percent) change {
		return func(p *Policy, s *fleet.State) {
			s.Descriptor.Spec.ExpectedHosts, p.ExpectedHosts, p.MinHosts, p.MinSuccess = described, flag, 0, n*All/100
		}
	}
	listFirst := func(p *Policy, s *fleet.State) {
		i := &azurev1.FluxInventory{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", UID: "1"}}
		i.AtProvider = azurev1.FluxInventoryObservation{Complete: true, ListedAt: &metav1.Time{Time: now}, StaleAt: &metav1.Time{Time: now.Add(time.Hour)}}
		s.Reports[0].OwnerReferences = []metav1.OwnerReference{{Kind: azurev1.FluxInventoryKind, UID: i.UID, Controller: new(true)}}
		s.Inventories.Flux, p.MinHosts = append(s.Inventories.Flux, i), 0
	}
	cases := []struct {
		reason, hosts string
		change        change
		want          string
	}{
		{"All succeeded.", "ss", nil, "pass RolledOut"},
		{"No hosts.", "", share(0), "wait NoHosts"},
		{"One success is always needed.", "pp", share(0), "wait InProgress"},
		{"Another commit's success is none.", "sb", nil, "wait InProgress"},
		{"Nor is its failure one.", "sx", nil, "wait InProgress"},
		{"Stale counts against.", "so", nil, "wait Stale"},
		{"Suspended counts against.", "sz", nil, "wait Suspended"},
		{"A failure fails at once.", "fpp", nil, "fail Failed"},
		{"The share is met exactly.", "sssf", share(75), "pass RolledOut"},
		{"The share is rounded up.", "sssp", share(76), "wait InProgress"},
		{"There is room for one failure.", "sppf", share(75), "wait Failed"},
		{"There is none for two.", "spff", share(75), "fail Failed"},
		{"Hosts to come make room.", "f", func(p *Policy, _ *fleet.State) { p.MinSuccess, p.MinHosts = All/2, 2 }, "wait Failed"},
		{"Failing comes before passing.", "sssf", func(p *Policy, _ *fleet.State) { p.MinSuccess, p.MaxFailed = All/2, new(0) }, "fail Failed"},
		{"A tolerated failure is no success.", "sf", func(p *Policy, _ *fleet.State) { p.MaxFailed = new(1) }, "wait Failed"},
		{"Two reports of one host are one host.", "ss", func(p *Policy, s *fleet.State) { p.MinHosts, s.Reports[1].Spec.HostName = 2, "host0" }, "wait TooFewHosts"},
		{"A stale host is no host.", "so", func(p *Policy, _ *fleet.State) { p.MinHosts, p.MinSuccess = 2, All/2 }, "wait TooFewHosts"},
		{"Pushed reports do not say how many hosts there are.", "s", expect(0, 0, 100), "wait ExpectedHostsUnknown"},
		{"A failure needs no such number.", "f", expect(0, 0, 100), "fail Failed"},
		{"The descriptor may say.", "ss", expect(2, 0, 100), "pass RolledOut"},
		{"So may the flag.", "ss", expect(0, 2, 100), "pass RolledOut"},
		{"One of fifty is not all.", "s", expect(50, 0, 100), "wait TooFewHosts"},
		{"Nor is it half.", "s", expect(0, 50, 50), "wait TooFewHosts"},
		{"The flag does not lower the number.", "s", expect(2, 1, 100), "wait TooFewHosts"},
		{"A missing host is one that the share leaves room for.", "sss", expect(4, 0, 75), "pass RolledOut"},
		{"It shares that room with the others.", "ssp", expect(4, 0, 75), "wait InProgress"},
		{"More hosts than expected all count.", "ssp", expect(2, 0, 100), "wait InProgress"},
		{"One host's reports do not stand for others.", "sss", func(p *Policy, s *fleet.State) {
			expect(3, 0, 50)(p, s)
			s.Reports[1].Spec.HostName, s.Reports[2].Spec.HostName = "host0", "host0"
		}, "wait TooFewHosts"},
		{"An inventory lists all its hosts.", "s", listFirst, "pass RolledOut"},
		{"It does not list those that push.", "ss", listFirst, "wait ExpectedHostsUnknown"},
		{"A version has no commit yet.", "s", func(_ *Policy, s *fleet.State) { s.Descriptor.Status.AwaitingCommitSince = &metav1.Time{} }, "wait NoCommit"},
		{"The status is about another version.", "s", func(_ *Policy, s *fleet.State) { s.Descriptor.Status.Version = "former" }, "wait NoCommit"},
		{"max-age shortens.", "s", func(p *Policy, _ *fleet.State) { p.MaxAge = time.Second }, "wait Stale"},
		{"It does not lengthen.", "o", func(p *Policy, _ *fleet.State) { p.MaxAge = 9 * time.Hour }, "wait Stale"},
		{"A short hash will do.", "s", func(p *Policy, _ *fleet.State) { p.Commit = wanted[:7] }, "pass RolledOut"},
		{"The descriptor is elsewhere.", "b", func(p *Policy, _ *fleet.State) { p.Commit = other }, "wait OtherCommit"},
		{"It is missing.", "s", func(_ *Policy, s *fleet.State) { s.Descriptor = nil }, "wait NotFound"},
		{"It is being deleted.", "s", func(_ *Policy, s *fleet.State) { s.Descriptor.DeletionTimestamp = &metav1.Time{} }, "wait NoCommit"},
		{"It is not configured.", "s", func(_ *Policy, s *fleet.State) { s.Descriptor.Status.Conditions = nil }, "wait NoCommit"},
		{"It has changed.", "s", func(_ *Policy, s *fleet.State) { s.Descriptor.Generation++ }, "wait NoCommit"},
		{"Its condition has no generation.", "s", func(_ *Policy, s *fleet.State) { s.Descriptor.Status.Conditions[0].ObservedGeneration = 0 }, "pass RolledOut"},
		{"A listing is incomplete.", "s", func(_ *Policy, s *fleet.State) {
			s.Inventories.Flux = []*azurev1.FluxInventory{{ObjectMeta: metav1.ObjectMeta{Namespace: "shop"}}}
		}, "wait Incomplete"},
	}
	for _, tc := range cases {
		p, s := Policy{Commit: wanted, MinHosts: 1, MinSuccess: All}, stateOf(tc.hosts)
		if tc.change != nil {
			tc.change(&p, &s)
		}
		v := p.Decide(s, time.Time{}, now)
		if diff := cmp.Diff(tc.want, string(v.Outcome)+" "+v.Reason); diff != "" {
			t.Errorf("%s -want +got:\n%s", tc.reason, diff)
		}
	}
}

func TestABreakStartsTheSoakAgain(t *testing.T) {
	p := Policy{Commit: wanted, MinHosts: 1, MinSuccess: All, Soak: 2 * time.Second}
	var v Verdict
	var got []Outcome
	for second, hosts := range []string{"ss", "ss", "sp", "ss", "ss", "ss"} {
		v = p.Decide(stateOf(hosts), v.Since, now.Add(time.Duration(second)*time.Second))
		got = append(got, v.Outcome)
	}
	if diff := cmp.Diff([]Outcome{Wait, Wait, Wait, Wait, Wait, Pass}, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestNoPassWithoutFreshSuccess(t *testing.T) {
	r, passes := rand.New(rand.NewPCG(6, 6)), 0
	for range 5000 {
		var letters []byte
		successes := 0
		for range r.IntN(6) {
			letter := "ssfpbxoz"[r.IntN(8)]
			if letters = append(letters, letter); letter == 's' {
				successes++
			}
		}
		p := Policy{
			Commit: []string{wanted, other}[r.IntN(2)], MinHosts: r.IntN(3), MinSuccess: Percent(r.IntN(5)) * All / 4, MaxAge: time.Duration(r.IntN(3)) * time.Minute,
		}
		if r.IntN(2) == 0 {
			p.MaxFailed = new(r.IntN(9))
		}
		if p.Decide(stateOf(string(letters)), time.Time{}, now).Outcome != Pass {
			continue
		}
		passes++
		if successes == 0 || p.Commit != wanted || p.MaxAge == time.Minute || Percent(successes)*All < p.MinSuccess*Percent(len(letters)) {
			t.Fatalf("%+v passes %q", p, letters)
		}
	}
	if passes == 0 {
		t.Error("nothing passed, so nothing was checked")
	}
}

func TestPercent(t *testing.T) {
	const refused = -1
	for text, want := range map[string]int{"95": 950, "95%": 950, "99.9%": 999, "0": 0, "0.5%": 5, "100": 1000,
		"0.95": refused, "101": refused, "-1": refused, "NaN": refused, "": refused} {
		var p Percent
		got := refused
		if p.UnmarshalText([]byte(text)) == nil {
			got = p.Of(1000)
		}
		if got != want {
			t.Errorf("%q of 1000: want %d, have %d", text, want, got)
		}
	}
}
