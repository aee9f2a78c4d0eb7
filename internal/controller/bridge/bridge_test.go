package bridge

import (
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/frontage-io/frontage/apis/clusterapi"
	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
)

func TestAMachineWaits(t *testing.T) {
	for want, change := range map[string]func(*world){
		"waiting for a Machine":           func(w *world) { w.machine.Spec.InfrastructureRef.APIGroup = "infrastructure.cluster.x-k8s.io" },
		"such as one of the Cluster prod": func(w *world) { w.m.OwnerReferences, w.machine.Spec.InfrastructureRef.Name = nil, "other" },
		"to become the owner":             func(w *world) { w.m.OwnerReferences = nil },
		"there is no Cluster":             func(w *world) { w.machine.Spec.ClusterName = "prdo" },
		"name an IonosCloudCluster":       func(w *world) { w.cluster.Spec.InfrastructureRef.Kind = "AWSCluster" },
		"prod-x1 to be provisioned":       func(w *world) { w.cluster.Status = clusterapi.ClusterStatus{} },
		"the bootstrap data":              func(w *world) { w.machine.Spec.Bootstrap.DataSecretName = "" },
		"the Secret missing":              func(w *world) { w.machine.Spec.Bootstrap.DataSecretName = "missing" },
	} {
		t.Run(want, func(t *testing.T) {
			w := newWorld(t, change)
			w.settle()
			if from := w.m.Status.ClusterAPI; !strings.Contains(from.Waiting, want) || from.Machine != "" || len(w.m.Finalizers) > 0 {
				t.Errorf("the machine has %+v and the finalizers %v", from, w.m.Finalizers)
			}
		})
	}
}

func TestAMachineIsSuppliedOnce(t *testing.T) {
	w := newWorld(t, func(w *world) { w.machine.Labels = map[string]string{clusterapi.LabelControlPlane: ""} })
	w.settle()
	want := v1.FromClusterAPI{Machine: "node", Cluster: "prod-x1", BootstrapSecret: "boot", Version: "v1.34.1", FailureDomain: "ZONE_2", ControlPlane: true}
	w.equal("the status", want, w.m.Status.ClusterAPI)
	w.equal("the finalizers", []string{finalizer}, w.m.Finalizers)

	for _, id := range []string{"ionos://first", "ionos://second"} {
		w.updateStatus(w.m, func() { w.m.Status.ProviderID = id })
		w.settle()
		w.equal("the provider ID", "ionos://first", w.m.Spec.ProviderID)
	}
	w.update(w.machine, func() { w.machine.Spec.Version = "v1.35.0" })
	w.settle()
	w.must(w.kube.Delete(t.Context(), w.machine))
	w.settle()
	w.equal("the status after the Machine has changed and gone", want, w.m.Status.ClusterAPI)
}

func TestAnExistingServerNeedsNoBootstrapSecret(t *testing.T) {
	w := newWorld(t, func(w *world) {
		w.machine.Spec.Bootstrap.DataSecretName, w.m.Spec.ProviderID = "missing", "ionos://there"
	})
	w.settle()
	w.equal("the Machine that was read", "node", w.m.Status.ClusterAPI.Machine)
}

func TestCompositesWithoutClusterAPIAreLeftAlone(t *testing.T) {
	w := newWorld(t, func(w *world) {
		w.m.OwnerReferences, w.infra.OwnerReferences, w.machine.Spec.InfrastructureRef.Name = nil, nil, "other"
		w.m.Spec.UserDataSecretRef = &ionosv1.SecretKey{Name: "own"}
		w.m.Labels, w.cluster.Spec.Paused = map[string]string{clusterapi.LabelClusterName: "prod"}, true
	})
	w.exists(w.m)
	before := w.m.ResourceVersion
	w.settle()
	w.equal("the versions", []string{before, before}, []string{w.m.ResourceVersion, w.infra.ResourceVersion})
}

func TestAnotherProvidersClusterHoldsNoMachineUp(t *testing.T) {
	w := newWorld(t, func(w *world) {
		w.m.OwnerReferences, w.machine.Spec.InfrastructureRef.Name, w.cluster.Spec.InfrastructureRef.Kind = nil, "other", "AWSCluster"
	})
	w.settle()
	w.equal("the status", v1.IonosCloudMachineStatus{}, w.m.Status)
}

func TestTheEndpointInTheSpec(t *testing.T) {
	reserved := v1.APIEndpoint{Host: "192.0.2.1", Port: 6443}
	for name, tc := range map[string]struct {
		reason string
		args   func(*v1.IonosCloudCluster)
		want   v1.IonosCloudClusterSpec
	}{
		"Reserved": {"Cluster API reads it there.", func(*v1.IonosCloudCluster) {}, v1.IonosCloudClusterSpec{ControlPlaneEndpoint: reserved, FailoverIP: "AUTO"}},
		"Named": {
			"A host that is given stays.", func(c *v1.IonosCloudCluster) { c.Spec.ControlPlaneEndpoint.Host = "a.b" },
			v1.IonosCloudClusterSpec{ControlPlaneEndpoint: v1.APIEndpoint{Host: "a.b"}},
		},
		"ManagedByAnother": {
			"That system writes it.", func(c *v1.IonosCloudCluster) { c.Annotations = map[string]string{clusterapi.AnnotationManagedBy: ""} },
			v1.IonosCloudClusterSpec{},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, func(w *world) {
				w.infra.Status.ControlPlaneEndpoint, w.infra.Status.ControlPlaneEndpointIPBlockID = reserved, "block"
				tc.args(w.infra)
			})
			w.settle()
			w.equal(tc.reason, tc.want, w.infra.Spec)
		})
	}
}

func TestAMachineOutlivesItsServer(t *testing.T) {
	for _, first := range []string{crossplaneFinalizer, metav1.FinalizerOrphanDependents} {
		t.Run(first, func(t *testing.T) {
			w := newWorld(t, func(w *world) { w.m.Finalizers = []string{first} })
			w.settle()
			w.must(w.kube.Delete(t.Context(), w.m))
			w.settle()
			w.equal("the Server is deleted before that finalizer is gone", false, meta.WasDeleted(w.server))

			orphaned := first == metav1.FinalizerOrphanDependents
			if orphaned {
				w.update(w.server, func() { w.server.OwnerReferences = nil })
			}
			w.update(w.m, func() { meta.RemoveFinalizer(w.m, first) })
			w.settle()
			w.equal("the Server is deleted, and the machine waits", []bool{!orphaned, !orphaned}, []bool{meta.WasDeleted(w.server), w.exists(w.m)})

			w.update(w.server, func() { w.server.Finalizers = nil })
			w.settle()
			w.equal("the machine exists", false, w.exists(w.m))
		})
	}
}
