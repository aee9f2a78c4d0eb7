package recordgroup

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// maxDescribed is how many changes a status or an event tells of.
const maxDescribed = 3

// A tally sums up how the sets of one group stand.
type tally struct {
	dnsv1.RecordGroupObservation
	rejections *rejections
	// first is the first problem.
	first error
	due   []write
	// changes are the first of those that are due.
	changes []dns.Change
	// holds is whether the group has any set, missing whether it lacks one, and adopting whether one is yet to be taken over.
	holds, missing, adopting bool
	// late, unless zero, is until when a write may still leave a set.
	late time.Time
}

type write struct {
	zone *zonesync.Zone
	zonesync.Request
}

func (e groups) newTally(g *dnsv1.RecordGroup, unplaced []recordgroup.Problem) *tally {
	e.rejections.keepOnly(recordgroup.RefOf(g), g.Generation)
	t := &tally{rejections: e.rejections}
	for _, p := range unplaced {
		t.fail(p)
	}
	return t
}

func (t *tally) fail(p recordgroup.Problem) {
	t.Failed++
	if t.first == nil {
		t.first = p
	}
	if len(t.Problems) < dnsv1.MaxProblems {
		t.Problems = append(t.Problems, p.Status())
	}
}

// add adds a set.
func (t *tally) add(s *recordgroup.Standing) {
	wanted, problem := s.Desired.Intent != plan.Withdraw, cmp.Or(s.Refusal, s.Unanswered)
	if wanted {
		t.Sets++
	}
	t.holds = t.holds || s.Exists
	t.adopting = t.adopting || needsAdoption(s)
	switch {
	case s.Braked():
		t.Held++
	case len(s.Changes) > 0:
		problem = cmp.Or(t.queue(s), problem)
	case !wanted, problem != nil:
	case s.Exists:
		t.Ready++
	default:
		problem = fault.Waiting.Errorf("it does not exist: create it at the vendor, or add Create to spec.managementPolicies")
	}
	if problem != nil {
		t.fail(s.Problem(problem))
	}
}

// needsAdoption reports whether a set has yet to use the group's one adoption. Values need that to join those that were made by hand.
func needsAdoption(s *recordgroup.Standing) bool {
	d := &s.Desired
	joins := d.Sharing == plan.ByValue && len(s.Changes) > 0
	refused := errors.Is(s.Refusal, fault.Conflict) || errors.Is(s.Refusal, fault.Forbidden)
	return s.Adopting || d.Owner.Adopts() && !d.Owner.Spent && !s.Exists && (joins || refused)
}

// queue notes a set's changes as due, or returns why they are not.
func (t *tally) queue(s *recordgroup.Standing) error {
	request := zonesync.RequestFor(s.Desired)
	if !s.Allowed {
		return fault.Waiting.Errorf("spec.managementPolicies hold this back: %s", s.Main())
	}
	if err := t.rejections.held(request); err != nil {
		return err
	}
	t.Pending++
	t.missing = t.missing || !s.Exists && s.Desired.Intent == plan.Publish
	t.due = append(t.due, write{s.Zone, request})
	if len(t.changes) < maxDescribed {
		t.changes = append(t.changes, s.Main())
	}
	return nil
}

func (t *tally) describe(text func(dns.Change) string) string {
	var texts []string
	for _, c := range t.changes[:min(len(t.changes), len(t.due))] {
		texts = append(texts, text(c))
	}
	if more := len(t.due) - len(texts); more > 0 {
		texts = append(texts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(texts, "; ")
}

func (t *tally) describeDue() string    { return t.describe(dns.Change.String) }
func (t *tally) describeValues() string { return t.describe(dns.Change.Diff) }

func (t *tally) unready() error {
	switch t.Failed {
	case 0:
		return nil
	case 1:
		return fault.ClassOf(t.first).Errorf("%.700s", t.first.Error())
	}
	return fault.ClassOf(t.first).Errorf("%.700s; status.atProvider.problems has more of the %d problems", t.first.Error(), t.Failed)
}

func (t *tally) report(g *dnsv1.RecordGroup, m ownership.Marker) {
	t.Marker, t.PendingChange = string(m), t.describeDue()
	t.Location, t.Mirror, t.Leftovers = g.AtProvider.Location, g.AtProvider.Mirror, g.AtProvider.Leftovers
	g.AtProvider = t.RecordGroupObservation
}

// reportRefusal shows that nothing of a group can be planned.
func reportRefusal(g *dnsv1.RecordGroup, c *recordgroup.Content, err error) {
	if fault.Failed(err) {
		return
	}
	t := tally{}
	for _, p := range c.Unplaced() {
		t.fail(p)
	}
	t.report(g, ownership.Marker(g.AtProvider.Marker))
}

// submit queues all that is due, and does not block. What the vendor refuses is a problem of that set alone.
func (t *tally) submit(done func(error)) {
	var mu sync.Mutex
	var outcome error
	left, rejections := len(t.due), t.rejections
	byZone := map[*zonesync.Zone][]zonesync.Request{}
	for _, w := range t.due {
		byZone[w.zone] = append(byZone[w.zone], w.Request)
	}
	for zone, requests := range byZone {
		zone.SubmitAll(requests, func(r zonesync.Request, err error) {
			err = rejections.note(r, err)
			mu.Lock()
			defer mu.Unlock()
			if outcome == nil || fault.Failed(err) && !fault.Failed(outcome) {
				outcome = err
			}
			left--
			if left == 0 {
				done(outcome)
			}
		})
	}
}
