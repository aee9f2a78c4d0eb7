package bridge

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/frontage-io/frontage/apis/clusterapi"
	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/composed"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

// poll is the time between looks at what no watch shows: a Secret, an IPAddress, or another owner's claim.
const poll = 5 * time.Second

// machineIndex finds Machines by the IonosCloudMachine that they name.
const machineIndex = "ionosCloudMachine"

func machineNamed(o client.Object) []string {
	return []string{named(o.(*clusterapi.Machine).Spec.InfrastructureRef, v1.IonosCloudMachineKind)}
}

// A machineBridge reconciles IonosCloudMachines.
type machineBridge struct{ bridge }

func newMachineBridge(kube client.Client, uncached client.Reader) machineBridge {
	return machineBridge{bridge{kube: kube, uncached: uncached, kind: v1.IonosCloudMachineKind}}
}

func machineOfMachine(_ context.Context, o client.Object) []reconcile.Request {
	return composed.Request(o.GetNamespace(), machineNamed(o)[0])
}

// ofCluster returns the machines of a Cluster's Machines, and those that may get one.
func (b machineBridge) ofCluster(ctx context.Context, cluster client.Object) (requests []reconcile.Request) {
	var machines clusterapi.MachineList
	var unowned v1.IonosCloudMachineList
	for _, list := range []client.ObjectList{&machines, &unowned} {
		if err := b.kube.List(ctx, list, client.InNamespace(cluster.GetNamespace()), client.UnsafeDisableDeepCopy); err != nil {
			log.FromContext(ctx).Error(err, "Cannot list the machines of a Cluster")
		}
	}
	for i := range machines.Items {
		if m := &machines.Items[i]; m.Spec.ClusterName == cluster.GetName() {
			requests = append(requests, machineOfMachine(ctx, m)...)
		}
	}
	for i := range unowned.Items {
		if m := &unowned.Items[i]; m.MayGetAMachine() {
			requests = append(requests, composed.Request(m.Namespace, m.Name)...)
		}
	}
	return requests
}

// parents are Cluster API's objects for one machine. Either may be nil.
type parents struct {
	machine *clusterapi.Machine
	cluster *clusterapi.Cluster
	// likely names a Cluster from which a machine without either is likely to get a Machine.
	likely string
}

// parentsOf returns the Machine that names a machine, the owner first, and its Cluster.
func (b machineBridge) parentsOf(ctx context.Context, m *v1.IonosCloudMachine) (p parents, err error) {
	var machines clusterapi.MachineList
	if err := b.kube.List(ctx, &machines, client.InNamespace(m.Namespace), client.MatchingFields{machineIndex: m.Name}); err != nil {
		return p, fmt.Errorf("cannot list the Machines: %w", err)
	}
	cluster := m.Labels[clusterapi.LabelClusterName]
	for i, machine := range machines.Items {
		if p.machine == nil || machine.Name == clusterapi.Owner(m, clusterapi.MachineKind) {
			p.machine, cluster = &machines.Items[i], machine.Spec.ClusterName
		}
	}
	if p.machine != nil || m.ForClusterAPI() {
		p.cluster, err = b.cluster(ctx, m.Namespace, cluster)
	} else if m.MayGetAMachine() {
		p.likely, err = b.likelyCluster(ctx, m)
	}
	return p, err
}

// likelyCluster returns the Cluster of Frontage's that a machine's label names. One without
// that label and without a login is of no use alone, so for that any in its namespace will do.
func (b machineBridge) likelyCluster(ctx context.Context, m *v1.IonosCloudMachine) (name string, err error) {
	var clusters clusterapi.ClusterList
	err = b.kube.List(ctx, &clusters, client.InNamespace(m.Namespace), client.UnsafeDisableDeepCopy)
	label := m.Labels[clusterapi.LabelClusterName]
	for _, c := range clusters.Items {
		if named(c.Spec.InfrastructureRef, v1.IonosCloudClusterKind) != "" && (c.Name == label || label == "" && m.Spec.SSHKeysSecretRef == nil) {
			name = max(name, c.Name)
		}
	}
	return name, err
}

func (b machineBridge) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	m := &v1.IonosCloudMachine{}
	if err := b.get(ctx, req.NamespacedName, m); err != nil {
		return lifecycle.Retry(err)
	}
	p, err := b.parentsOf(ctx, m)
	if err != nil {
		return reconcile.Result{}, err
	}
	if p.machine == nil && p.likely == "" && m.MayGetAMachine() && m.Young() {
		return reconcile.Result{RequeueAfter: v1.MachineGrace}, nil
	}
	owned := p.machine != nil || m.ForClusterAPI()
	touched := pausedByBridge(m) || meta.FinalizerExists(m, finalizer) || m.Status.ClusterAPI.Waiting != ""
	if !owned && !touched && p.likely == "" && !movable(m) && len(m.AddressClaims()) == 0 {
		return reconcile.Result{}, nil
	}
	xr := composite{m, &m.Status.ConditionedStatus}
	if wantsPause(m, owned, p.cluster) {
		return b.nudge(ctx, xr, reconcile.Result{}, b.pause(ctx, xr))
	}
	if err := b.resume(ctx, xr); err != nil {
		return lifecycle.Retry(err)
	}
	if meta.WasDeleted(m) {
		return lifecycle.Retry(b.finish(ctx, m))
	}
	result, err := b.supply(ctx, m, p)
	return b.nudge(ctx, xr, result, err)
}

// supply gives the function what a machine is built from. The finalizer comes first, so that nothing is built without it.
func (b machineBridge) supply(ctx context.Context, m *v1.IonosCloudMachine, p parents) (result reconcile.Result, err error) {
	from := p.read(m)
	// A server that exists has had its data, whose Secret may be long gone.
	if from.Machine != m.Status.ClusterAPI.Machine && m.ExistingServer() == "" {
		if has, err := b.hasData(ctx, m.Namespace, from.BootstrapSecret); err != nil {
			return result, err
		} else if !has {
			result.RequeueAfter, from = poll, m.Status.ClusterAPI
			from.Waiting = fmt.Sprintf("waiting for the bootstrap data: the key value of the Secret %s", p.machine.Spec.Bootstrap.DataSecretName)
		}
	}
	err = lifecycle.Edit(ctx, b.kube, m, func() {
		blockMove(m, true)
		if from.Waiting == "" && (from.Machine != "" || len(m.AddressClaims()) > 0) {
			meta.AddFinalizer(m, finalizer)
		}
		if from.Machine != "" {
			m.Spec.ProviderID = cmp.Or(m.Spec.ProviderID, m.Status.ProviderID)
		}
	})
	if err == nil && from.Waiting == "" {
		from.Addresses, from.Waiting, err = b.claimAddresses(ctx, m, p.cluster)
		if from.Waiting != "" {
			result.RequeueAfter = poll
		}
	}
	if err != nil {
		return result, err
	}
	return result, lifecycle.EditStatus(ctx, b.kube, m, func() {
		m.Status.ClusterAPI = from
		m.Status.SetConditions(pausedCondition(false))
	})
}

func (b machineBridge) hasData(ctx context.Context, namespace, name string) (bool, error) {
	var secret corev1.Secret
	err := b.uncached.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &secret)
	return len(secret.Data["value"]) > 0, client.IgnoreNotFound(err)
}

// read returns what a machine gets from its Machine, or what it waits for. That is read once, as a server is built once.
func (p parents) read(m *v1.IonosCloudMachine) v1.FromClusterAPI {
	from := m.Status.ClusterAPI
	from.Waiting = ""
	switch {
	case p.likely != "":
		from.Waiting = fmt.Sprintf("waiting for a Machine, such as one of the Cluster %s: create one that names this machine or, "+
			"if it is to have none, give spec.clusterRef or spec.userDataSecretRef", p.likely)
	case from.Machine != "", p.machine == nil && !m.ForClusterAPI():
	case p.machine == nil:
		from.Waiting = "waiting for a Machine whose infrastructureRef names this machine"
	case clusterapi.Owner(m, clusterapi.MachineKind) != p.machine.Name:
		from.Waiting = fmt.Sprintf("waiting for the Machine %s to become the owner", p.machine.Name)
	case meta.WasDeleted(p.machine):
		from.Waiting = fmt.Sprintf("the Machine %s is being deleted", p.machine.Name)
	case p.cluster == nil:
		from.Waiting = fmt.Sprintf("there is no Cluster %s, which the Machine %s names: create it", p.machine.Spec.ClusterName, p.machine.Name)
	case named(p.cluster.Spec.InfrastructureRef, v1.IonosCloudClusterKind) == "":
		from.Waiting = fmt.Sprintf("the infrastructureRef of the Cluster %s must name an IonosCloudCluster of %s", p.cluster.Name, v1.GroupVersion.Group)
	case !p.cluster.Status.Initialization.InfrastructureProvisioned:
		from.Waiting = fmt.Sprintf("waiting for the IonosCloudCluster %s to be provisioned", p.cluster.Spec.InfrastructureRef.Name)
	case p.machine.Spec.Bootstrap.DataSecretName == "":
		from.Waiting = fmt.Sprintf("waiting for the bootstrap data of the Machine %s", p.machine.Name)
	default:
		spec := p.machine.Spec
		from.Machine, from.Cluster, from.BootstrapSecret = p.machine.Name, p.cluster.Spec.InfrastructureRef.Name, spec.Bootstrap.DataSecretName
		from.Version, from.FailureDomain = spec.Version, spec.FailureDomain
		_, from.ControlPlane = p.machine.Labels[clusterapi.LabelControlPlane]
	}
	return from
}
