package rollout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	azurev1 "github.com/frontage-io/frontage/apis/azure/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
)

// Inventories write the reports that no host has pushed.
type Inventories struct {
	Flux    []*azurev1.FluxInventory
	Cluster []*v1.ClusterInventory
}

// ClusterID returns the hostID of a ClusterInventory's cluster. That of a
// cluster to which its Argo CD deploys goes on with a slash.
func ClusterID(namespace, secret string) string { return namespace + "/" + secret }

// ClusterOf returns the ID of the cluster from which a ClusterInventory has read a report.
func ClusterOf(report *v1.ReconcilerSpec) string {
	namespace, rest, _ := strings.Cut(report.HostID, "/")
	secret, _, _ := strings.Cut(rest, "/")
	return ClusterID(namespace, secret)
}

// inventoryOf returns the inventory that wrote a report, or nil for one that was pushed.
func inventoryOf(r *v1.Reconciler) *metav1.OwnerReference {
	if owner := metav1.GetControllerOfNoCopy(r); owner != nil && (owner.Kind == azurev1.FluxInventoryKind || owner.Kind == v1.ClusterInventoryKind) {
		return owner
	}
	return nil
}

// A voucher is an inventory's word for the age of all its reports at once, so that none is written while nothing changes.
type voucher struct {
	listedAt, staleAt time.Time
	// connected, unless it is nil, has the IDs of the only clusters that it speaks for.
	connected map[string]bool
}

// coverage is what the inventories say about one query.
type coverage struct {
	// incomplete, if set, is why reports may be missing.
	incomplete string
	vouchers   map[types.UID]voucher
	// expected has the names of the clusters that must have a report, by their IDs.
	expected map[string]string
}

func (all Inventories) cover(q Query) coverage {
	c := coverage{vouchers: map[types.UID]voucher{}, expected: map[string]string{}}
	for _, i := range all.Flux {
		if !slices.Contains(q.Namespaces, i.Namespace) {
			continue
		}
		at := i.AtProvider
		if !at.Complete || i.GetCondition(xpv2.TypeSynced).ObservedGeneration != i.Generation {
			c.incomplete = max(c.incomplete, fmt.Sprintf("the FluxInventory %s/%s has no complete listing: its conditions say why", i.Namespace, i.Name))
		}
		if at.ListedAt != nil && at.StaleAt != nil {
			c.vouchers[i.UID] = voucher{listedAt: at.ListedAt.Time, staleAt: at.StaleAt.Time}
		}
	}
	// A selector that is absent or wrong excuses no cluster.
	selector, err := metav1.LabelSelectorAsSelector(q.ClusterSelector)
	if q.ClusterSelector == nil || err != nil {
		selector = labels.Everything()
	}
	for _, i := range all.Cluster {
		if slices.Contains(q.Namespaces, i.Namespace) {
			c.addClusters(i, selector)
		}
	}
	return c
}

func (c *coverage) addClusters(i *v1.ClusterInventory, selector labels.Selector) {
	s, connected := &i.Status, map[string]bool{}
	if !s.Complete || s.GetCondition(xpv2.TypeReady).ObservedGeneration != i.Generation {
		c.incomplete = max(c.incomplete, fmt.Sprintf("the ClusterInventory %s/%s is not complete: its conditions say why", i.Namespace, i.Name))
	}
	for _, cluster := range s.Clusters {
		id := ClusterID(i.Namespace, cluster.Secret)
		connected[id] = cluster.State == v1.ClusterConnected
		if selector.Matches(labels.Set(cluster.Labels)) {
			c.expected[id] = cluster.Name
		}
	}
	if s.ListedAt != nil && s.StaleAt != nil {
		c.vouchers[i.UID] = voucher{s.ListedAt.Time, s.StaleAt.Time, connected}
	}
}

// sameReconciler reports whether a ClusterInventory has made both reports of one object: for its folder, and for the target that it is named after.
func sameReconciler(a, b Host) bool {
	x, y := inventoryOf(a.Report), inventoryOf(b.Report)
	return x != nil && y != nil && x.Kind == v1.ClusterInventoryKind && x.UID == y.UID && a.State == b.State &&
		a.ID() == b.ID() && a.Report.Spec.ReconcilerName == b.Report.Spec.ReconcilerName
}
