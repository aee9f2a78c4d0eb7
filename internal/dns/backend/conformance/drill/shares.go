package drill

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend/conformance"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/ownership"
)

// shareCutShort stops an owner of values at each call, and sees that it still owns all of them, and that its neighbour loses none.
func shareCutShort(t *testing.T, start Start) {
	for name, tc := range map[string]struct {
		// alone has the owner start with the whole set.
		alone    bool
		from, to []string
		want     []string
	}{
		"Join":     {false, nil, []string{"192.0.2.1"}, []string{"192.0.2.1", "192.0.2.9"}},
		"Edit":     {false, []string{"192.0.2.1", "192.0.2.2"}, []string{"192.0.2.3"}, []string{"192.0.2.3", "192.0.2.9"}},
		"Leave":    {false, []string{"192.0.2.1", "192.0.2.9"}, nil, []string{"192.0.2.9"}},
		"ToValues": {true, []string{"192.0.2.1", "192.0.2.2"}, []string{"192.0.2.3"}, []string{"192.0.2.3"}},
	} {
		for _, kind := range []string{"unavailable", "lost-reply"} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				for step, cut := 0, true; cut; step++ {
					r := New(t, start(t, 0))
					first, neighbour := r.Want("www", dns.A, tc.from...), conformance.ByValue(r.Want("www", dns.A, "192.0.2.9"))
					neighbour.Owner.Holder = ownership.HolderOf("Record", "other", "www")
					neighbour.Set.Marker = neighbour.Owner.Marker()
					if !tc.alone {
						first = conformance.ByValue(first)
						r.Must(r.serve(neighbour))
					}
					r.Must(r.serve(first))
					r.Inject(fmt.Sprintf(`{"kind": %q, "on": "writes", "skip": %d, "count": 1}`, kind, step))
					if cut = r.shareRecovers(conformance.ByValue(r.Want("www", dns.A, tc.to...)), neighbour, tc.want); !cut && step == 0 {
						t.Error("the fault hit nothing")
					}
				}
			})
		}
	}
}

func (r *Rig) serve(d plan.Desired) error {
	r.Helper()
	return r.Serve(r.ByOwner(), d, r.applyOne)
}

func (r *Rig) applyOne(c dns.Change) ([]dns.RRSet, error) {
	return conformance.RetryThrottled(r.Clock, func() ([]dns.RRSet, error) { return r.Backend.Apply(r.Context(), r.Zone, []dns.Change{c}) })
}

// shareRecovers serves an owner under a fault and then without, and reports whether the fault hit.
func (r *Rig) shareRecovers(d, neighbour plan.Desired, want []string) bool {
	r.Helper()
	before, _ := neighbour.Held(r.ByOwner())
	err := r.serve(d)
	r.Heal()
	between := r.ByOwner()
	if after, _ := neighbour.Held(between); !after.SameAnswers(before) {
		r.Errorf("after %v, the neighbour has %v", err, after.Texts())
	}
	for _, s := range between.At(d.Set.Name) {
		if s.Marker == "" {
			r.Errorf("after %v, %v have no owner", err, s.Texts())
		}
	}
	r.Must(r.serve(d))
	got, _ := r.ByOwner().Find(d.Set.Name, dns.A, "")
	if diff := cmp.Diff(want, got.Texts()); diff != "" {
		r.Errorf("after %v: -want +got:\n%s", err, diff)
	}
	return err != nil
}

// SparesDisabled is for a vendor at which records can be disabled. At www, an owner of values has 192.0.2.1
// beside a person's 192.0.2.9, which the person then disables. Only an owner that asks for that value may enable it.
func SparesDisabled(t *testing.T, start Start, disable func(*Rig)) {
	t.Helper()
	const ours, theirs, off = "192.0.2.1", "192.0.2.9", "192.0.2.9 disabled"
	t.Run("Release", func(t *testing.T) { releaseEnablesNothing(t, start, disable) })
	for name, tc := range map[string]struct {
		values []string
		ttl    int32
		want   []string
	}{
		"Idle":  {[]string{ours}, 300, []string{ours, off}},
		"Edit":  {[]string{"192.0.2.2"}, 300, []string{"192.0.2.2", off}},
		"TTL":   {[]string{ours}, 200, []string{ours, off}},
		"Leave": {nil, 300, []string{off}},
		"Claim": {[]string{ours, theirs}, 300, []string{ours, theirs}},
	} {
		t.Run(name, func(t *testing.T) {
			r := New(t, start(t, 0))
			byHand := r.Want("www", dns.A, theirs).Set
			byHand.Marker = ""
			r.Must(r.Apply(dns.Change{Name: byHand.Name, New: &byHand}))
			first, d := conformance.ByValue(r.Want("www", dns.A, ours)), conformance.ByValue(r.Want("www", dns.A, tc.values...))
			first.Owner.Adopt, d.Owner.Adopt, d.Set.TTL = ownership.IfIdentical, ownership.IfIdentical, tc.ttl
			r.Must(r.serve(first))
			disable(r)

			written := r.ByOwner()
			r.Must(r.Serve(written, d, r.applyOne))
			listed := r.ByOwner()
			if diff := cmp.Diff(written.At(d.Set.Name), listed.At(d.Set.Name)); diff != "" {
				t.Errorf("-applied +listed:\n%s", diff)
			}
			if again := (plan.Name{}).PlanFor(d, listed); len(again.Changes) > 0 {
				t.Errorf("a second pass would %s", again.Changes)
			}
			set, _ := r.Snapshot().Find(d.Set.Name, dns.A, "")
			if diff := cmp.Diff(tc.want, states(set)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

// releaseEnablesNothing lets go of a set one of whose values has just been disabled.
func releaseEnablesNothing(t *testing.T, start Start, disable func(*Rig)) {
	t.Helper()
	r := New(t, start(t, 0))
	d := r.Want("www", dns.A, "192.0.2.1", "192.0.2.9")
	r.Must(r.serve(d))
	disable(r)
	d.Intent, d.Releases = plan.Withdraw, true
	r.Must(r.serve(d))
	set, _ := r.Snapshot().Find(d.Set.Name, dns.A, "")
	if diff := cmp.Diff([]string{"192.0.2.1", "192.0.2.9 disabled"}, states(set)); diff != "" || set.Marker != "" {
		t.Errorf("the marker is %q, and -want +got:\n%s", set.Marker, diff)
	}
}

// states returns the values of a set, and tells which are disabled.
func states(s dns.RRSet) []string {
	texts := s.Texts()
	for i, v := range s.Values {
		if v.Disabled {
			texts[i] += " disabled"
		}
	}
	return texts
}
