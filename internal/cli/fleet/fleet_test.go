package fleet

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/clitest"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/rollout"
)

var (
	now       = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	forbidden = clitest.List{Code: http.StatusForbidden}
	broken    = clitest.List{Code: http.StatusInternalServerError}
	unserved  = clitest.List{Code: http.StatusNotFound}
)

func open(t *testing.T, lists clitest.Lists) *Client {
	t.Helper()
	c, _, err := Open(clitest.Kube(t, lists))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestDescriptors(t *testing.T) {
	composite := clitest.List{Items: []string{`{"kind": "Composite", "metadata": {"name": "web"}}`}}
	claim := clitest.List{Items: []string{`{"kind": "Claim", "metadata": {"name": "web"}}`}}
	cases := []struct {
		reason, name       string
		composites, claims clitest.List
		want               []string
		err                error
	}{
		{reason: "Both kinds are listed.", composites: composite, claims: claim, want: []string{"Composite", "Claim"}},
		{reason: "A name means the composite first.", name: "web", composites: composite, claims: claim, want: []string{"Composite"}},
		{reason: "Then the claim.", name: "web", claims: claim, want: []string{"Claim"}},
		{reason: "The claims package is optional.", composites: composite, claims: unserved, want: []string{"Composite"}},
		{reason: "So is the right to read claims.", claims: forbidden},
		{reason: "One who has claims needs no composites.", composites: forbidden, claims: claim, want: []string{"Claim"}},
		{reason: "Without claims, a refusal is not taken for none.", composites: forbidden, err: fault.Forbidden},
		{reason: "Neither package is installed.", composites: unserved, claims: unserved, err: fault.Unsupported},
		{reason: "A failure is not taken for none.", claims: broken, err: fault.Unavailable},
		{reason: "A name cannot add to the selector.", name: "web,metadata.namespace=x", composites: composite, err: fault.InvalidSpec},
	}
	for _, tc := range cases {
		c := open(t, clitest.Lists{"shop/deploymentdescriptors": tc.composites, "shop/deploymentdescriptorclaims": tc.claims})
		all, err := c.Descriptors(t.Context(), "shop", tc.name)
		var got []string
		for _, d := range all {
			got = append(got, d.Kind)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" || !errors.Is(err, tc.err) {
			t.Errorf("%s got %v, want %v; -want +got:\n%s", tc.reason, err, tc.err, diff)
		}
	}
}

func TestReports(t *testing.T) {
	// The server gives it both as labelled and as unlabelled, as when it gets its label meanwhile.
	report := func(namespace string) clitest.List {
		return clitest.List{Items: []string{fmt.Sprintf(`{"metadata": {"namespace": %q, "name": "a"}, "spec": {"manifestsEndpoint": "git.example/web"}}`, namespace)}}
	}
	cases := []struct {
		reason               string
		namespaces           []string
		reports, inventories clitest.List
		clusters             clitest.List
		want                 int32
		err                  error
	}{
		{reason: "Each report counts once.", namespaces: []string{"shop", "hosts"}, reports: report("hosts"), want: 2},
		{reason: "FluxInventory need not be activated.", namespaces: []string{"hosts"}, reports: report("hosts"), inventories: unserved, want: 1},
		{reason: "A part is not counted for the whole.", namespaces: []string{"shop", "hosts"}, reports: forbidden, err: fault.Forbidden},
		{reason: "Nor are reports without their inventories.", namespaces: []string{"hosts"}, reports: report("hosts"), inventories: forbidden, err: fault.Forbidden},
		{reason: "The same goes for ClusterInventories.", namespaces: []string{"hosts"}, reports: report("hosts"), clusters: forbidden, err: fault.Forbidden},
		{reason: "Another descriptor's refusal does no harm.", namespaces: []string{"shop"}, reports: forbidden, want: 1},
		{reason: "Any other failure ends the read.", namespaces: []string{"shop"}, reports: broken, err: fault.Unavailable},
	}
	for _, tc := range cases {
		var d, other Descriptor
		d.Status.Reports = &v1.Reports{Namespaces: tc.namespaces, Endpoints: []string{"git.example/web", "git.example/web"}}
		other.Status.Reports = &v1.Reports{Namespaces: []string{"hosts"}, Endpoints: []string{"git.example/other"}}
		c := open(t, clitest.Lists{
			"shop/reconcilers": report("shop"), "hosts/reconcilers": tc.reports, "hosts/fluxinventories": tc.inventories, "hosts/clusterinventories": tc.clusters,
		})
		var got rollout.Tally
		reports, err := c.Reports(t.Context(), []*Descriptor{&d, &other})
		if err == nil {
			got, err = reports.Count(&d, now)
		}
		if got.Total != tc.want || !errors.Is(err, tc.err) {
			t.Errorf("%s got %d, %v; want %d, %v", tc.reason, got.Total, err, tc.want, tc.err)
		}
	}
}

func TestOnlyAHeartbeatKeepsItsAge(t *testing.T) {
	was := &v1.Reconciler{ObjectMeta: metav1.ObjectMeta{UID: "a", Generation: 1}}
	was.Spec.Deployment, was.Status.ChangedAt = &v1.Deployment{GitOpsCommitID: "1111111", Status: v1.Success}, new(metav1.NewTime(now))
	was.Status.SetConditions(xpv2.Available().WithObservedGeneration(1))
	for name, tc := range map[string]struct {
		change func(*v1.Reconciler)
		want   bool
	}{
		"ReportedAt": {func(r *v1.Reconciler) { r.Spec.ReportedAt = new(metav1.NewTime(now)) }, true},
		"Message":    {func(r *v1.Reconciler) { r.Spec.Deployment.StatusMessage = "still well" }, true},
		"Commit":     {func(r *v1.Reconciler) { r.Spec.Deployment.GitOpsCommitID = "2222222" }, false},
		"Result":     {func(r *v1.Reconciler) { r.Spec.Deployment.Status = v1.Failure }, false},
		"Recreated":  {func(r *v1.Reconciler) { r.UID = "b" }, false},
	} {
		is := was.DeepCopy()
		is.Generation++
		tc.change(is)
		if got := rollout.Acknowledged(bridge(was, is)); got != tc.want {
			t.Errorf("%s: its age is known: got %t, want %t", name, got, tc.want)
		}
	}
}

func TestSubscribers(t *testing.T) {
	host := func(name string, state rollout.State) rollout.Host {
		return rollout.Host{State: state, Report: &v1.Reconciler{
			Spec: v1.ReconcilerSpec{HostName: name, ReconcilerName: "flux", Deployment: &v1.Deployment{StatusMessage: string(state)}},
		}}
	}
	recorded := v1.Rollout{
		Counts:  v1.Counts{Total: 4, Succeeded: 1, Failed: 1, InProgress: 1, Stale: 1},
		Failing: []v1.FailingHost{{HostName: "b", ReconcilerName: "flux", Message: "failed"}},
	}
	failed := []Subscriber{{"b/flux", "failed"}}
	for name, tc := range map[string]struct {
		hosts []rollout.Host
		want  Subscribers
	}{
		"Recorded": {nil, Subscribers{4, 1, 1, 1, []Subscriber{}, failed, []Subscriber{}}},
		"Live": {
			[]rollout.Host{host("a", rollout.Succeeded), host("b", rollout.Failed), host("c", rollout.InProgress), host("d", rollout.Stale)},
			Subscribers{4, 1, 1, 1, []Subscriber{{"a/flux", "succeeded"}}, failed, []Subscriber{{"c/flux", "inProgress"}}},
		},
	} {
		if diff := cmp.Diff(tc.want, SubscribersOf(rollout.Tally{Rollout: recorded, Hosts: tc.hosts})); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
}
