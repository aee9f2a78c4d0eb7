package rollout

import (
	"fmt"
	"path"
	"testing"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
)

func TestSelectedClustersAreExpected(t *testing.T) {
	type args struct {
		// hosts are the hostIDs of the inventory's reports.
		hosts []string
		edit  func(*Query, *v1.ClusterInventory)
	}
	const missing = ", and no report from 1 of the expected hosts, such as west (spec.clusterSelector says which clusters are expected)"
	both, none := []string{"team/east", "team/west"}, func(*Query, *v1.ClusterInventory) {}
	ring := func(operator metav1.LabelSelectorOperator) func(*Query, *v1.ClusterInventory) {
		return func(q *Query, _ *v1.ClusterInventory) {
			q.ClusterSelector = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "canary", Operator: operator}}}
		}
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   string
	}{
		"All":         {"Each has a report.", args{both, none}, "RolledOut 2 of 2 succeeded"},
		"Missing":     {"One has none.", args{both[:1], none}, "TooFewHosts 1 of 1 succeeded" + missing},
		"Selected":    {"The target is on some clusters only.", args{both[:1], ring(metav1.LabelSelectorOpExists)}, "RolledOut 1 of 1 succeeded"},
		"BadSelector": {"It excuses none.", args{both[:1], ring("Nope")}, "TooFewHosts 1 of 1 succeeded" + missing},
		"Number": {
			"expectedHosts only raises it.", args{both[:1], func(q *Query, _ *v1.ClusterInventory) { q.ExpectedHosts = 1 }}, "TooFewHosts 1 of 1 succeeded" + missing,
		},
		"Destinations": {"One Argo CD's hosts stand for no other.", args{[]string{"team/east/a", "team/east/b"}, none}, "TooFewHosts 2 of 2 succeeded" + missing},
		"TwoEndpoints": {"An object counts once.", args{append(both[:1:1], both...), none}, "RolledOut 2 of 2 succeeded"},
		"Namesakes": {
			"So it does on hosts of one name.", args{[]string{"team/east/a", "team/west/a", "team/east/a", "team/west/a"}, none}, "RolledOut 2 of 2 succeeded",
		},
		"Stale": {
			"The state counts before the reports are marked.", args{both, func(_ *Query, i *v1.ClusterInventory) { i.Status.Clusters[1].State = v1.ClusterStale }},
			"Stale 1 of 2 succeeded, 1 stale",
		},
		"ProviderDown": {
			"Nobody vouches.", args{both, func(_ *Query, i *v1.ClusterInventory) { i.Status.StaleAt = ago(time.Second) }}, "Stale 0 of 2 succeeded, 2 stale",
		},
		"Edited": {
			"It may select others now.", args{both, func(_ *Query, i *v1.ClusterInventory) { i.Generation++ }},
			"Incomplete the ClusterInventory team/fleet is not complete: its conditions say why",
		},
	} {
		t.Run(name, func(t *testing.T) {
			q, i := query(), &v1.ClusterInventory{ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "fleet", UID: "1", Generation: 1}}
			i.Status = v1.ClusterInventoryStatus{Complete: true, ListedAt: ago(time.Minute), StaleAt: ago(-time.Minute), Clusters: []v1.Cluster{
				{Name: "east", Secret: "east", State: v1.ClusterConnected, Labels: map[string]string{"canary": "true"}},
				{Name: "west", Secret: "west", State: v1.ClusterConnected},
			}}
			i.Status.SetConditions(xpv2.Available().WithObservedGeneration(1))
			tc.args.edit(&q, i)
			var reports []*v1.Reconciler
			for n, id := range tc.args.hosts {
				r := report(newer, v1.Success)
				r.Name, r.Spec.HostID, r.Spec.HostName = fmt.Sprint(n), id, path.Base(id)
				r.OwnerReferences = []metav1.OwnerReference{{Kind: v1.ClusterInventoryKind, UID: i.UID, Controller: new(true)}}
				reports = append(reports, r)
			}
			reason, message := Verdict(Count(q, reports, Inventories{Cluster: []*v1.ClusterInventory{i}}).Rollout)
			if diff := cmp.Diff(tc.want, reason+" "+message); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}
