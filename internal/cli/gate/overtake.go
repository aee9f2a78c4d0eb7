package gate

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/fleet"
	"github.com/frontage-io/frontage/internal/rollout"
)

// A witness judges one state after another, and so knows more than the last of them shows.
//
// Hashes have no order, and a host's report does not say whether its commit is older or newer. So the only
// order is that in which the descriptor came to its commits, which its history has for those that were applied.
type witness struct {
	Policy
	// reached is the commit as the descriptor had it, once that was seen.
	reached *v1.Binding
	// earlier has the commits that the descriptor had before that.
	earlier sets.Set[string]
	// succeeded has the reports whose last word on the commit was success.
	succeeded sets.Set[types.NamespacedName]
}

func newWitness(p Policy) *witness {
	return &witness{Policy: p, earlier: sets.New[string](), succeeded: sets.New[types.NamespacedName]()}
}

// judgeNext is Decide, except that it does not wait for a commit that has been overtaken.
func (w *witness) judgeNext(s fleet.State, since, now time.Time) Verdict {
	v, d := w.Decide(s, since, now), s.Descriptor
	if d == nil {
		return v
	}
	if v.Reason == ReasonOtherCommit {
		if commit := w.overtaken(d); commit != nil {
			return w.conclude(s, *commit, since, now)
		}
		w.earlier.Insert(d.Status.GitOpsCommitID)
	}
	if rollout.SameCommit(d.Status.GitOpsCommitID, w.Commit) {
		w.reached = &v1.Binding{Version: d.Status.Version, Commit: d.Status.GitOpsCommitID}
		for _, entry := range d.History() {
			w.earlier.Insert(entry.Commit)
		}
	}
	for _, h := range v.Tally.Hosts {
		switch h.State {
		case rollout.Succeeded:
			w.succeeded.Insert(nameOf(h))
		case rollout.Failed, rollout.InProgress:
			w.succeeded.Delete(nameOf(h))
		default: // It says nothing of the commit.
		}
	}
	return v
}

func nameOf(h rollout.Host) types.NamespacedName {
	return types.NamespacedName{Namespace: h.Report.Namespace, Name: h.Report.Name}
}

// overtaken returns the commit as the descriptor had it, if the descriptor has since come to one that it did not have before.
func (w *witness) overtaken(d *fleet.Descriptor) *v1.Binding {
	current, history := d.Status.GitOpsCommitID, d.History()
	i := indexOf(history, w.Commit)
	switch {
	case w.earlier.Has(current), i >= 0 && indexOf(history[i:], current) >= 0:
		return nil
	case i >= 0 && !w.Rollback:
		return &history[i].Binding
	default:
		return w.reached
	}
}

func indexOf(history []compositev1.HistoryEntry, commit string) int {
	return slices.IndexFunc(history, func(e compositev1.HistoryEntry) bool { return rollout.SameCommit(e.Commit, commit) })
}

// conclude judges an overtaken commit for the last time. It still passes or fails if the hosts say so.
// The history's rolledOutAt is not enough: a pipeline that rolls back would pass while the hosts run what it is undoing.
func (w *witness) conclude(s fleet.State, commit v1.Binding, since, now time.Time) Verdict {
	q := w.query(s.Descriptor, commit, now)
	t := rollout.Count(q, s.Reports, s.Inventories)
	for i, h := range t.Hosts {
		if h.State == rollout.Behind && h.Commit != "" && !w.earlier.Has(h.Commit) && w.succeeded.Has(nameOf(h)) {
			t.Hosts[i].State, t.Succeeded, t.Behind = rollout.Succeeded, t.Succeeded+1, t.Behind-1
		}
	}
	v := w.weigh(q, t, since)
	v.OvertakenBy = s.Descriptor.Status.GitOpsCommitID
	if v.Outcome != Wait {
		return v
	}
	history, standing := s.Descriptor.History(), v.Message
	if i := indexOf(history, w.Commit); v.Reason != ReasonSoaking && i >= 0 && history[i].RolledOutAt != nil {
		standing = "this one had rolled out at " + history[i].RolledOutAt.UTC().Format(time.RFC3339) + " (to wait for its return, pass --rollback)"
	}
	v.Outcome, v.Reason = Overtaken, ReasonOvertaken
	v.Message = fmt.Sprintf("the descriptor has moved on to version %s at commit %.12s; %s", s.Descriptor.Status.Version, v.OvertakenBy, standing)
	return v
}
