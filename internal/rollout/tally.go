package rollout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
)

const (
	// MaxReports is the most reports that are counted for one target.
	MaxReports = 5000

	maxFailing, maxRunning, maxMissing, maxMessage = 20, 10, 5, 256
)

// A State is where a report stands with respect to a commit.
type State string

// States, by their names in a status.
const (
	Succeeded  State = "succeeded"
	Failed     State = "failed"
	InProgress State = "inProgress"
	Behind     State = "behind"
	Stale      State = "stale"
	Suspended  State = "suspended"
)

// A Query says which reports to count, and against what.
type Query struct {
	v1.Reports
	// Bindings are the desired commit, and then earlier ones.
	Bindings []v1.Binding
	Now      time.Time
}

// A Host is one report that has been judged.
type Host struct {
	Report *v1.Reconciler
	State  State
	// Commit is bare, or "" if the report has none, and Version is "" if not known.
	Commit, Version string
	// Seen is when the report was last known to be true, or zero if that is not known.
	Seen time.Time
}

// ID is the same for all reports of one cluster or machine.
func (h Host) ID() string { return cmp.Or(h.Report.Spec.HostID, h.Report.Spec.HostName) }

// A Tally is the count of a target's reports.
type Tally struct {
	v1.Rollout
	// Hosts are in order of name.
	Hosts []Host
	// ExpectedHosts is the query's number, or that of the expected clusters if it is greater.
	ExpectedHosts int
	// Expires is when the next report goes stale, or zero if none will.
	Expires time.Time
}

// Acknowledged reports whether the provider has seen a report as it is now.
// Until then its age is not known, and it counts as stale.
func Acknowledged(r *v1.Reconciler) bool {
	return r.Status.ChangedAt != nil && r.Status.GetCondition(xpv2.TypeReady).ObservedGeneration == r.Generation
}

// ChangedAt returns when a report last changed, or the zero time if that is not known.
func ChangedAt(r *v1.Reconciler) time.Time {
	switch {
	case Acknowledged(r):
		return r.Status.ChangedAt.Time
	case r.Generation <= 1:
		return r.CreationTimestamp.Time
	default:
		return time.Time{}
	}
}

// Count judges those of the reports that the query covers. It needs the
// inventories of the query's namespaces.
func Count(q Query, reports []*v1.Reconciler, inventories Inventories) Tally {
	covered := inventories.cover(q)
	t := Tally{Rollout: v1.Rollout{Incomplete: covered.incomplete}}
	for _, r := range reports {
		if !slices.Contains(q.Namespaces, r.Namespace) || !slices.Contains(q.Endpoints, EndpointOf(r)) {
			continue
		}
		h, expires := q.judge(r, covered)
		t.Hosts = append(t.Hosts, h)
		if h.State != Stale && (t.Expires.IsZero() || expires.Before(t.Expires)) {
			t.Expires = expires
		}
	}
	// The ID keeps the reports of one object together where two hosts have the same name.
	slices.SortFunc(t.Hosts, func(a, b Host) int {
		x, y := a.Report, b.Report
		return cmp.Or(cmp.Compare(x.Spec.HostName, y.Spec.HostName), cmp.Compare(x.Spec.ReconcilerName, y.Spec.ReconcilerName),
			cmp.Compare(a.ID(), b.ID()), cmp.Compare(x.Name, y.Name), cmp.Compare(x.Namespace, y.Namespace))
	})
	t.Hosts = slices.CompactFunc(t.Hosts, sameReconciler)
	if len(t.Hosts) > MaxReports {
		t.Hosts, t.Incomplete = t.Hosts[:MaxReports],
			fmt.Sprintf("there are more than %d reports, which is the limit: split the target, or delete those of retired hosts", MaxReports)
	}
	for _, h := range t.Hosts {
		t.add(h)
	}
	t.expect(q.ExpectedHosts, covered.expected)
	slices.SortFunc(t.Running, func(a, b v1.Running) int {
		return cmp.Or(cmp.Compare(b.Hosts, a.Hosts), cmp.Compare(a.Commit, b.Commit))
	})
	t.Running = t.Running[:min(len(t.Running), maxRunning)]
	return t
}

// EndpointOf returns a report's normalised endpoint, or "" if it has none.
func EndpointOf(r *v1.Reconciler) string {
	if Acknowledged(r) {
		return r.Status.Endpoint
	}
	endpoint, _ := Endpoint(r.Spec.ManifestsEndpoint)
	return endpoint
}

func (q Query) judge(r *v1.Reconciler, covered coverage) (h Host, expires time.Time) {
	h = Host{Report: r, State: Behind}
	h.Seen, expires = q.lifetime(r, covered)
	var result v1.Result
	if d := r.Spec.Deployment; d != nil {
		h.Commit = FirstCommit(d.GitOpsCommitID)
		result = d.Status
	}
	known := slices.IndexFunc(q.Bindings, func(b v1.Binding) bool { return SameCommit(b.Commit, h.Commit) })
	if known >= 0 {
		h.Commit, h.Version = max(h.Commit, q.Bindings[known].Commit), q.Bindings[known].Version
	}
	switch {
	case !q.Now.Before(expires):
		h.State = Stale
	case result == v1.Suspended:
		h.State = Suspended
	case known != 0:
	case result == v1.Success:
		h.State = Succeeded
	case result == v1.Failure:
		h.State = Failed
	default:
		h.State = InProgress
	}
	return h, expires
}

// lifetime returns when a report was last known to be true, and when it goes stale.
func (q Query) lifetime(r *v1.Reconciler, covered coverage) (seen, expires time.Time) {
	if r.Spec.Disconnected {
		return seen, expires
	}
	if owner := inventoryOf(r); owner != nil {
		v, found := covered.vouchers[owner.UID]
		if !found || v.connected != nil && !v.connected[ClusterOf(&r.Spec)] {
			return seen, expires
		}
		return v.listedAt, slices.MinFunc([]time.Time{v.staleAt, v.listedAt.Add(q.StaleAfter.Duration)}, time.Time.Compare)
	}
	seen = ChangedAt(r)
	if seen.IsZero() {
		return seen, expires
	}
	// A host's clock may say that a report is older, never that it is newer.
	if at := r.Spec.ReportedAt; at != nil && at.Time.Before(seen) {
		seen = at.Time
	}
	return seen, seen.Add(q.StaleAfter.Duration)
}

func (t *Tally) add(h Host) {
	t.Total++
	*Of(&t.Counts, h.State)++
	spec := h.Report.Spec
	if h.State == Failed && len(t.Failing) < maxFailing {
		t.Failing = append(t.Failing, v1.FailingHost{
			HostName: spec.HostName, ReconcilerName: spec.ReconcilerName, Message: fmt.Sprintf("%.*s", maxMessage, spec.Deployment.StatusMessage),
		})
	}
	if h.State == Stale || h.Commit == "" || spec.Deployment.Status != v1.Success {
		return
	}
	i := slices.IndexFunc(t.Running, func(r v1.Running) bool { return r.Commit == h.Commit })
	if i < 0 {
		i, t.Running = len(t.Running), append(t.Running, v1.Running{Commit: h.Commit, Version: h.Version})
	}
	t.Running[i].Hosts++
}

// expect notes the hosts that have not reported. A FluxInventory lists all of its own.
func (t *Tally) expect(hosts int32, clusters map[string]string) {
	ids, silent, pushed := map[string]bool{}, maps.Clone(clusters), false
	for _, h := range t.Hosts {
		ids[h.ID()] = true
		if inventoryOf(h.Report) == nil {
			pushed = true
		} else {
			delete(silent, ClusterOf(&h.Report.Spec))
		}
	}
	t.ExpectedHosts, t.ExpectedHostsUnknown = max(int(hosts), len(clusters)), pushed && hosts == 0
	t.MissingHosts = max(hosts-int32(len(ids)), int32(len(silent)))
	t.MissingClusters = slices.Sorted(maps.Values(silent))[:min(len(silent), maxMissing)]
}

// States returns every state.
func States() []State { return []State{Succeeded, Failed, InProgress, Behind, Stale, Suspended} }

// Of returns the count of a state.
func Of(c *v1.Counts, s State) *int32 {
	return []*int32{&c.Succeeded, &c.Failed, &c.InProgress, &c.Behind, &c.Stale, &c.Suspended}[slices.Index(States(), s)]
}
