package bridge

import (
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/frontage-io/frontage/apis"
	"github.com/frontage-io/frontage/apis/clusterapi"
	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
)

// A world has a provisioned Cluster, and a Machine with bootstrap data that owns its machine. The test plays everybody else.
type world struct {
	*testing.T
	kube    client.Client
	cluster *clusterapi.Cluster
	machine *clusterapi.Machine
	infra   *v1.IonosCloudCluster
	m       *v1.IonosCloudMachine
	server  *ionosv1.Server
}

func inTeam(name string, owners ...metav1.OwnerReference) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: "team", Name: name, OwnerReferences: owners}
}

func capiOwner(kind, name string) metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: clusterapi.Core.String(), Kind: kind, Name: name, UID: "capi"}
}

// newWorld stores the objects as change leaves them.
func newWorld(t *testing.T, change func(*world)) *world {
	t.Helper()
	w := &world{
		T: t, cluster: &clusterapi.Cluster{ObjectMeta: inTeam("prod")}, machine: &clusterapi.Machine{ObjectMeta: inTeam("node")},
		infra: &v1.IonosCloudCluster{ObjectMeta: inTeam("prod-x1", capiOwner(clusterapi.ClusterKind, "prod"))},
		m:     &v1.IonosCloudMachine{ObjectMeta: inTeam("vm", capiOwner(clusterapi.MachineKind, "node"))},
	}
	w.infra.UID, w.m.UID = "infra-uid", "vm-uid"
	w.cluster.Spec.InfrastructureRef = clusterapi.Reference{APIGroup: v1.GroupVersion.Group, Kind: v1.IonosCloudClusterKind, Name: "prod-x1"}
	w.cluster.Status.Initialization.InfrastructureProvisioned = true
	w.machine.Spec = clusterapi.MachineSpec{
		ClusterName: "prod", Bootstrap: clusterapi.Bootstrap{DataSecretName: "boot"}, Version: "v1.34.1", FailureDomain: "ZONE_2",
		InfrastructureRef: clusterapi.Reference{APIGroup: v1.GroupVersion.Group, Kind: v1.IonosCloudMachineKind, Name: "vm"},
	}
	w.server = &ionosv1.Server{ObjectMeta: inTeam("vm-server", ownerOf(w.m))}
	w.server.Finalizers = []string{managed.FinalizerName}
	if change != nil {
		change(w)
	}
	scheme := runtime.NewScheme()
	w.must(apis.AddToScheme(scheme))
	w.must(clusterapi.AddToScheme(scheme))
	w.must(corev1.AddToScheme(scheme))
	data := &corev1.Secret{ObjectMeta: inTeam("boot"), Data: map[string][]byte{"value": []byte("#cloud-config")}}
	w.kube = fake.NewClientBuilder().WithScheme(scheme).WithObjects(w.cluster, w.machine, w.infra, w.m, w.server, data).
		WithStatusSubresource(w.infra, w.m).WithIndex(w.machine, machineIndex, machineNamed).Build()
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) equal(what string, want, got any) {
	w.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		w.Errorf("%s: -want +got:\n%s", what, diff)
	}
}

// exists reads an object again.
func (w *world) exists(o client.Object) bool {
	w.Helper()
	err := w.kube.Get(w.Context(), client.ObjectKeyFromObject(o), o)
	w.must(client.IgnoreNotFound(err))
	return err == nil
}

func (w *world) update(o client.Object, change func()) {
	w.Helper()
	w.exists(o)
	change()
	w.must(w.kube.Update(w.Context(), o))
}

func (w *world) updateStatus(o client.Object, change func()) {
	w.Helper()
	w.exists(o)
	change()
	w.must(w.kube.Status().Update(w.Context(), o))
}

// settle reconciles both composites, and checks that doing so again writes nothing.
func (w *world) settle() {
	w.Helper()
	var versions [2][]string
	for i := range versions {
		for xr, r := range map[client.Object]reconcile.Reconciler{w.infra: newClusterBridge(w.kube, w.kube), w.m: newMachineBridge(w.kube, w.kube)} {
			_, err := r.Reconcile(w.Context(), reconcile.Request{NamespacedName: client.ObjectKeyFromObject(xr)})
			w.must(err)
		}
		for _, o := range []client.Object{w.infra, w.m, w.server} {
			w.exists(o)
			versions[i] = append(versions[i], o.GetResourceVersion())
		}
	}
	w.equal("the versions after a second pass", versions[0], versions[1])
}
