package ionoscloudmachine

import (
	"cmp"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/frontage-io/frontage/apis/clusterapi"
	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/ionos"
	"github.com/frontage-io/frontage/functions/internal/step"
	"github.com/frontage-io/frontage/internal/fault"
)

// join finds the cluster and the provider config. It returns false if there is
// no telling yet which cluster or contract the machine belongs to.
func (m *machine) join(live *xpv2.ProviderConfigReference) bool {
	m.clusterName, m.status.Cluster = m.xr.ClusterName(), m.xr.Status.Cluster
	m.Config = cmp.Or(m.spec.ProviderConfigRef, live)
	name := m.clusterName
	if name == "" {
		return true
	}
	if asked := m.xr.RequestedCluster(); asked != name {
		m.Report(true, step.Problemf(fault.InvalidSpec, "spec.clusterRef or the label %s names %q, but the machine has joined the IonosCloudCluster %s, "+
			"and stays in it: name that again, or create another machine", clusterapi.LabelClusterName, asked, name))
	}
	cluster := m.findCluster(name)
	switch {
	case cluster == nil:
		m.Report(live != nil, step.Problemf(fault.Waiting,
			"there is no IonosCloudCluster %s in this namespace, which spec.clusterRef or the label %s names: create it, or correct the name",
			name, clusterapi.LabelClusterName))
		return m.withoutCluster(live != nil)
	case live == nil && m.xr.TooLateFor(cluster):
		m.Report(false, step.Problemf(fault.Waiting,
			"the IonosCloudCluster %s is being deleted, and takes no new machine: create it again once it is gone", name))
		return false
	case cluster.DeletionTimestamp != nil:
		m.Report(true, step.Problemf(fault.Waiting, "the IonosCloudCluster %s is being deleted, and waits for its machines: delete this one", name))
	}
	m.cluster, m.status.Cluster = cluster, name
	if ionos.HasConfig(cluster) {
		m.Config = cmp.Or(m.spec.ProviderConfigRef, ionos.ConfigOf(m.clusterOwner(), cluster.Spec))
	} else if m.Config == nil {
		m.Report(false, step.Problemf(fault.Waiting, "waiting for the IonosCloudCluster %s to have an owner ID: see its spec.ownerID", name))
		return false
	}
	return true
}

// findCluster watches the cluster only until the machine has a Server. Each change to its status would run the function for every machine.
func (m *machine) findCluster(name string) (cluster *compositev1.IonosCloudCluster) {
	var err error
	if kind := compositev1.GroupVersion.WithKind(compositev1.IonosCloudClusterKind); m.Has(serverKey) {
		cluster, _, err = step.PeekNamed[compositev1.IonosCloudCluster](m.Step, kind, m.Owner.Namespace, name, compositev1.LabelClusterChanged)
	} else {
		cluster, _, err = step.RequireNamed[compositev1.IonosCloudCluster](m.Step, kind, m.Owner.Namespace, name)
	}
	m.Check(err)
	return cluster
}

// withoutCluster is join for a machine whose cluster is missing, which may be a
// misspelt name. Nothing new is built on that, and no LAN is given up for it.
func (m *machine) withoutCluster(built bool) bool {
	if m.status.Cluster == "" && len(m.Step.Keys(ionos.LANPrefix)) > 0 {
		m.clusterName = ""
	}
	// In a LAN of its own choosing, with its own config, it needs nothing of a cluster's.
	return built || m.spec.NetworkID != "" && m.Config != nil
}

func (m *machine) clusterOwner() step.Requester { return ionos.Owner(m.Owner.Namespace, m.clusterName) }
