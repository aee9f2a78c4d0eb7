package rollout

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	azurev1 "github.com/frontage-io/frontage/apis/azure/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
)

const newer, older = "bbbbbbb222", "aaaaaaa111"

var now = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func ago(d time.Duration) *metav1.Time { return &metav1.Time{Time: now.Add(-d)} }

func query() Query {
	return Query{
		Reports:  v1.Reports{Endpoints: []string{"git.example/cart/dev"}, Namespaces: []string{"team"}, StaleAfter: metav1.Duration{Duration: time.Hour}},
		Bindings: []v1.Binding{{Version: "2", Commit: newer}, {Version: "1", Commit: older}}, Now: now,
	}
}

func report(commit string, result v1.Result, changes ...func(*v1.Reconciler)) *v1.Reconciler {
	r := &v1.Reconciler{
		ObjectMeta: metav1.ObjectMeta{Namespace: "team", Generation: 1, CreationTimestamp: *ago(time.Minute)},
		Spec:       v1.ReconcilerSpec{ManifestsEndpoint: "git@git.example:cart.git/dev", Deployment: &v1.Deployment{GitOpsCommitID: commit, Status: result}},
	}
	for _, change := range changes {
		change(r)
	}
	return r
}

func inventory(name string, complete bool, staleAt *metav1.Time) *azurev1.FluxInventory {
	i := &azurev1.FluxInventory{ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: name, UID: types.UID(name)}}
	i.AtProvider = azurev1.FluxInventoryObservation{Complete: complete, ListedAt: ago(10 * time.Minute), StaleAt: staleAt}
	return i
}

func TestStates(t *testing.T) {
	inventories := Inventories{Flux: []*azurev1.FluxInventory{inventory("live", true, ago(-time.Minute)), inventory("failing", true, ago(time.Minute))}}
	old := func(r *v1.Reconciler) { r.CreationTimestamp = *ago(2 * time.Hour) }
	ownedBy := func(uid types.UID) func(*v1.Reconciler) {
		return func(r *v1.Reconciler) {
			r.OwnerReferences = []metav1.OwnerReference{{Kind: azurev1.FluxInventoryKind, UID: uid, Controller: new(true)}}
		}
	}
	for name, c := range map[string]struct {
		report *v1.Reconciler
		want   State
	}{
		"Success":              {report("dev@sha1:"+newer, v1.Success), Succeeded},
		"ShortenedHash":        {report(newer[:7], v1.Success), Succeeded},
		"Failure":              {report(newer, v1.Failure), Failed},
		"InProgress":           {report(newer, v1.InProgress), InProgress},
		"SuccessOnAnother":     {report(older, v1.Success), Behind},
		"FailureOnAnother":     {report(older, v1.Failure), Behind},
		"NoCommit":             {report("main", v1.Success), Behind},
		"NeverReported":        {report("", "", func(r *v1.Reconciler) { r.Spec.Deployment = nil }), Behind},
		"Suspended":            {report(older, v1.Suspended), Suspended},
		"Old":                  {report(newer, v1.Success, old), Stale},
		"SaysItIsOld":          {report(newer, v1.Success, func(r *v1.Reconciler) { r.Spec.ReportedAt = ago(time.Hour) }), Stale},
		"ClockInTheFuture":     {report(newer, v1.Success, old, func(r *v1.Reconciler) { r.Spec.ReportedAt = ago(-time.Hour) }), Stale},
		"ChangedAtUnknownTime": {report(newer, v1.Success, func(r *v1.Reconciler) { r.Generation = 2 }), Stale},
		"VouchedFor":           {report(newer, v1.Success, old, ownedBy("live")), Succeeded},
		"Disconnected":         {report(newer, v1.Success, ownedBy("live"), func(r *v1.Reconciler) { r.Spec.Disconnected = true }), Stale},
		"InventoryFails":       {report(newer, v1.Success, ownedBy("failing")), Stale},
		"InventoryGone":        {report(newer, v1.Success, ownedBy("gone")), Stale},
		"OtherNamespace":       {report(newer, v1.Success, func(r *v1.Reconciler) { r.Namespace = "other" }), ""},
		"OtherFolder":          {report(newer, v1.Success, func(r *v1.Reconciler) { r.Spec.ManifestsEndpoint += "2" }), ""},
	} {
		var want v1.Counts
		if c.want != "" {
			want.Total, *Of(&want, c.want) = 1, 1
		}
		got := Count(query(), []*v1.Reconciler{c.report}, inventories)
		if diff := cmp.Diff(want, got.Counts); diff != "" {
			t.Errorf("%s: -want, +got:\n%s", name, diff)
		}
		if reason, _ := Verdict(got.Rollout); (reason == ReasonRolledOut) != (c.want == Succeeded) {
			t.Errorf("%s: the verdict is %s", name, reason)
		}
	}
}

func TestListsAreBounded(t *testing.T) {
	var reports []*v1.Reconciler
	for i := range 50 {
		reports = append(reports, report(fmt.Sprintf("%07d", i), v1.Success), report(older, v1.Success),
			report(newer, v1.Failure, func(r *v1.Reconciler) { r.Spec.Deployment.StatusMessage = strings.Repeat("é", 1000) }))
	}
	got := Count(query(), reports, Inventories{})
	if len(got.Failing) != 20 || got.Failing[0].Message != strings.Repeat("é", 256) || len(got.Running) != 10 ||
		got.Running[0] != (v1.Running{Commit: older, Version: "1", Hosts: 50}) {
		t.Errorf("got %d failing, and running %v", len(got.Failing), got.Running)
	}
	if want := now.Add(59 * time.Minute); !got.Expires.Equal(want) {
		t.Errorf("the count expires at %v; want %v", got.Expires, want)
	}
}

func TestMissingReportsNeverRollOut(t *testing.T) {
	one := []*v1.Reconciler{report(newer, v1.Success)}
	for name, got := range map[string]Tally{
		"PastTheLimit":      Count(query(), slices.Repeat(one, MaxReports+1), Inventories{}),
		"IncompleteListing": Count(query(), one, Inventories{Flux: []*azurev1.FluxInventory{inventory("new", false, nil)}}),
	} {
		if reason, _ := Verdict(got.Rollout); reason != ReasonIncomplete {
			t.Errorf("%s: the verdict is %s; want %s", name, reason, ReasonIncomplete)
		}
	}
}

func TestExpectedHosts(t *testing.T) {
	for name, tc := range map[string]struct {
		reason string
		args   int32
		want   string
	}{
		"Unknown": {"The verdict says what it covers.", 0,
			"RolledOut: 2 of 2 succeeded, of the hosts that have reported: set spec.expectedHosts to count the others, as a gate needs"},
		"Met":    {"All have reported.", 1, "RolledOut: 2 of 2 succeeded"},
		"TooFew": {"Two reports of one host are one host.", 50, "TooFewHosts: 2 of 2 succeeded, and no report from 49 of the expected hosts"},
	} {
		t.Run(name, func(t *testing.T) {
			q := query()
			q.ExpectedHosts = tc.args
			reason, message := Verdict(Count(q, []*v1.Reconciler{report(newer, v1.Success), report(newer, v1.Success)}, Inventories{}).Rollout)
			if diff := cmp.Diff(tc.want, reason+": "+message); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}
