package bridge

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/frontage-io/frontage/apis/clusterapi"
	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
)

var pool = v1.PoolReference{APIGroup: clusterapi.IPAM.Group, Kind: "InClusterIPPool", Name: "nodes"}

func withPool(w *world) {
	w.m.Spec.AdditionalNetworks = []v1.MachineNetwork{{NetworkID: 3, IPAM: v1.IPAM{IPv4PoolRef: new(pool)}}}
}

func newClaim() *clusterapi.IPAddressClaim {
	return &clusterapi.IPAddressClaim{ObjectMeta: inTeam("nic-vm-3-ipv4"), Spec: clusterapi.IPAddressClaimSpec{PoolRef: clusterapi.Reference(pool)}}
}

func (w *world) answer(claim *clusterapi.IPAddressClaim, address string) {
	w.Helper()
	w.must(w.kube.Create(w.Context(), &clusterapi.IPAddress{ObjectMeta: inTeam("answer"), Spec: clusterapi.IPAddressSpec{Address: address}}))
	w.update(claim, func() { claim.Status.AddressRef.Name = "answer" })
}

func (w *world) waitsFor(text string) {
	w.Helper()
	w.settle()
	if got := w.m.Status.ClusterAPI.Waiting; !strings.Contains(got, text) || !strings.HasPrefix(got, "spec.additionalNetworks[0].ipv4PoolRef: ") {
		w.Errorf("the machine says %q; want the field and %q", got, text)
	}
}

func TestAnAddressIsClaimedAndReleased(t *testing.T) {
	w, claim := newWorld(t, func(w *world) { withPool(w); w.machine.Spec.Bootstrap.DataSecretName = "" }), newClaim()
	w.settle()
	w.equal("there is a claim before the bootstrap data", false, w.exists(claim))
	w.update(w.machine, func() { w.machine.Spec.Bootstrap.DataSecretName = "boot" })
	w.waitsFor("InClusterIPPool nodes")
	w.update(claim, func() {
		claim.Status.Conditions = []metav1.Condition{{Type: "Ready", Status: metav1.ConditionFalse, Reason: "PoolExhausted"}}
	})
	w.waitsFor("PoolExhausted")
	w.equal("the claim's cluster and owner", []any{"prod", "prod", true},
		[]any{claim.Spec.ClusterName, claim.Labels[clusterapi.LabelClusterName], metav1.IsControlledBy(claim, w.m)})

	w.answer(claim, "10.0.0.5")
	w.settle()
	held := map[string]string{claim.Name: "10.0.0.5"}
	w.equal("the status", []any{held, ""}, []any{w.m.Status.ClusterAPI.Addresses, w.m.Status.ClusterAPI.Waiting})

	w.update(w.m, func() { w.m.Spec.AdditionalNetworks[0].IPv4PoolRef.Name = "other" })
	w.waitsFor("cannot change its pool")

	nic := &ionosv1.NIC{ObjectMeta: inTeam("vm-nic", ownerOf(w.m))}
	nic.AtProvider.IPs = []string{"10.0.0.5"}
	w.must(w.kube.Create(t.Context(), nic))
	w.update(w.m, func() { w.m.Spec.AdditionalNetworks = nil })
	w.settle()
	w.equal("the claim and the address while the NIC has it", []any{true, held}, []any{w.exists(claim), w.m.Status.ClusterAPI.Addresses})
	w.must(w.kube.Delete(t.Context(), nic))
	w.settle()
	w.equal("the claim and the addresses afterwards", []any{false, 0}, []any{w.exists(claim), len(w.m.Status.ClusterAPI.Addresses)})
}

func TestAPoolWithoutAMachine(t *testing.T) {
	for name, tc := range map[string]struct {
		reason string
		args   func(*v1.IonosCloudMachine)
		want   bool
	}{
		"Alone": {"It needs no Machine.", func(*v1.IonosCloudMachine) {}, true},
		"Labelled": {
			"In a Cluster, its Machine may come at any time.",
			func(m *v1.IonosCloudMachine) { m.Labels = map[string]string{clusterapi.LabelClusterName: "prod"} }, false,
		},
		"Young": {"Its Machine may be in the same file.", func(m *v1.IonosCloudMachine) { m.CreationTimestamp.Time = time.Now().Add(time.Hour) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, func(w *world) {
				withPool(w)
				w.m.OwnerReferences, w.machine.Spec.InfrastructureRef.Name = nil, "other"
				w.m.Spec.SSHKeysSecretRef = &ionosv1.SecretKey{Name: "keys"}
				tc.args(w.m)
			})
			w.settle()
			w.equal(tc.reason+" The claim and the finalizer", []bool{tc.want, tc.want}, []bool{w.exists(newClaim()), len(w.m.Finalizers) > 0})
		})
	}
}

func TestClaimsThatCannotBeUsed(t *testing.T) {
	for want, args := range map[string]func(*world, *clusterapi.IPAddressClaim){
		"belongs to the IonosCloudMachine": func(w *world, claim *clusterapi.IPAddressClaim) {
			claim.OwnerReferences = []metav1.OwnerReference{ownerOf(&v1.IonosCloudMachine{ObjectMeta: inTeam("vm-3")})}
			w.must(w.kube.Create(w.Context(), claim))
		},
		"not this machine's": func(w *world, claim *clusterapi.IPAddressClaim) { w.must(w.kube.Create(w.Context(), claim)) },
		"address family": func(w *world, claim *clusterapi.IPAddressClaim) {
			w.settle()
			w.answer(claim, "2001:db8::1")
		},
		"has been deleted": func(w *world, claim *clusterapi.IPAddressClaim) {
			w.settle()
			w.answer(claim, "10.0.0.5")
			w.settle()
			w.must(w.kube.Delete(w.Context(), claim))
		},
	} {
		t.Run(want, func(t *testing.T) {
			w := newWorld(t, withPool)
			args(w, newClaim())
			w.waitsFor(want)
		})
	}
}

func TestAnAdoptedServerKeepsItsClaim(t *testing.T) {
	w, claim := newWorld(t, func(w *world) { withPool(w); w.m.Spec.ProviderID = "ionos://theirs" }), newClaim()
	w.must(w.kube.Create(t.Context(), claim))
	w.answer(claim, "10.0.0.5")
	w.settle()
	w.exists(claim)
	w.equal("the owner and the address", []any{true, "10.0.0.5"}, []any{metav1.IsControlledBy(claim, w.m), w.m.Status.ClusterAPI.Addresses[claim.Name]})
}
