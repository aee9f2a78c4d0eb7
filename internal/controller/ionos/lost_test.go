package ionos

import (
	"net/http"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/test/simulator/ionoscloud"
)

func askForReplacement(m *member) {
	meta.AddAnnotations(m, map[string]string{v1.AnnotationReplace: m.id()})
}

func TestNoSecondThing(t *testing.T) {
	for name, tc := range map[string]struct {
		reason string
		args   func(*rig)
		want   func(stack) []*member
	}{
		"OtherToken":   {"A token that sees nothing proves nothing.", func(r *rig) { r.use("stranger") }, stack.all},
		"OtherOwnerID": {"Another ownerID finds none of the markers.", func(r *rig) { r.configure("them", true) }, stack.named},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			s := r.stack()
			tc.args(r)
			r.expect(tc.reason, fault.Lost, tc.want(s)...)
			r.expect("A second look changes nothing.", fault.Lost, tc.want(s)...)
			r.equal("the addresses in the status", 3, len(s.block.managed.(*v1.IPBlock).AtProvider.IPs))

			r.use("renewed")
			r.configure("us", true)
			r.expect("All is found again.", ready, s.all()...)

			tc.args(r)
			for _, m := range tc.want(s) {
				m.SetDeletionTimestamp(new(metav1.Now()))
				r.expect("A deletion holds.", fault.Lost, m)
				r.equal("the way to let go in "+m.message, true, strings.Contains(m.message, v1.AnnotationReplace+"="+m.id()))
				askForReplacement(m)
				r.expect("A person lets go.", deleted, m)
			}
		})
	}
}

func TestNoSecondRuleForASource(t *testing.T) {
	r := newRig(t)
	r.stack()
	r.made("Server a/peer", "%s, cores: 1, ramMB: 1024", inDC)
	r.made("NIC a/peer", "serverRef: {name: peer}, lanRef: {name: lan}").SetLabels(map[string]string{"app": "web"})
	rule := r.made("FirewallRule a/peers", "nicRef: {name: nic}, protocol: ANY, type: INGRESS, sourceLabels: {app: web}")
	r.configure("them", true)
	r.expect("Its rules are marked for the former ownerID.", fault.Lost, rule)
}

func TestNoSecondThingAfterARestoreWithoutStatus(t *testing.T) {
	r := newRig(t)
	s := r.stack()
	for _, m := range s.named() {
		*m.GetObserved() = v1.Observed{}
	}
	r.use("stranger")
	r.expect("The external name tells of the ID.", fault.Lost, s.dc, s.block)
	r.use("first")
	r.expect("The marker finds each.", ready, s.named()...)
}

func TestAnotherOwnerIDThatAdoptsGoesOn(t *testing.T) {
	r := newRig(t)
	s := r.stack()
	before := r.summary()
	r.configure("them", true)
	r.conn.Spec.AdoptFrom = parse[configv1.AdoptFrom](t, "ownerIDs: [us]")
	for _, m := range s.all() {
		r.equal(m.kind, ready, r.settle(m))
	}
	r.equal("what exists", before, r.summary())
}

func TestDeletedByHand(t *testing.T) {
	r := newRig(t)
	s := r.stack()
	whole := r.summary()
	r.byHand(http.MethodDelete, s.path(), "")
	r.byHand(http.MethodDelete, ionosapi.IPBlocksPath+"/"+s.block.id(), "")
	r.use("renewed")
	for _, m := range []*member{s.dc, s.block, s.lan, s.vm, s.nic, s.rule, s.failover} {
		r.equal("what is certain to be gone is made again: "+m.kind, ready, r.settle(m))
	}
	r.expect("A volume is not.", fault.Lost, s.data)

	meta.AddAnnotations(s.data, map[string]string{v1.AnnotationReplace: "another ID"})
	r.expect("A request names the volume that it gives up.", fault.Lost, s.data)
	askForReplacement(s.data)
	r.equal("a new volume", ready, r.settle(s.data))
	r.equal("what exists", whole, r.summary())

	r.byHand(http.MethodDelete, s.path("volumes", s.data.id()), "")
	r.expect("A request counts once.", fault.Lost, s.data)
	r.equal("the deletion of a volume that is gone", deleted, r.delete(s.data))
}

func TestCubeIsNotReplaced(t *testing.T) {
	r := newRig(t)
	s := stack{dc: r.made("Datacenter a/dc", "location: de/fra")}
	cube := r.made("Server a/cube", "%s, type: CUBE, cube: {templateID: %s, licenceType: LINUX}", inDC, ionoscloud.CubeXS)
	r.byHand(http.MethodDelete, s.path("servers", cube.id()), "")
	r.expect("Its volume went with it.", fault.Lost, cube)
}

func TestVolumeStaysInItsDatacenter(t *testing.T) {
	r := newRig(t)
	r.stack()
	data := r.made("Volume a/more", "serverRef: {name: vm}, %s", emptyVolume)
	r.made("Datacenter a/far", "location: de/txl")
	r.made("Server a/far", "datacenterRef: {name: far}, cores: 1, ramMB: 1024")
	r.edit(data, "serverRef: {name: far}")
	r.expect("No blank volume is made beside the other server.", fault.Conflict, data)
}

// A LAN's ID is a small number, which a later LAN of the datacenter may get.
func TestWhatHasTheFormerID(t *testing.T) {
	for name, tc := range map[string]struct {
		reason, name, created string
		want                  fault.Class
		lans                  int
	}{
		"RenamedByHand": {"It is renamed back.", "other", "", ready, 1},
		"MadeLater":     {"It is a stranger's, and ours is gone.", "other", "2020-01-01T00:00:00Z", ready, 2},
		"TakenOver":     {"Its new owner keeps it, and no second is made.", "lan_frontage-1-them-aaaaaaaaaaaaaaaa", "", fault.Conflict, 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			s := stack{dc: r.made("Datacenter a/dc", "location: de/fra"), lan: r.made("LAN a/lan", inDC)}
			r.byHand(http.MethodPatch, s.path("lans", s.lan.id()), "name: %s", tc.name)
			if tc.created != "" {
				s.lan.GetObserved().Created = tc.created
			}
			r.equal(tc.reason, tc.want, r.settle(s.lan))
			r.equal("LANs", tc.lans, r.summary().LANs)
			r.equal("the deletion", deleted, r.delete(s.lan))
		})
	}
}

func TestAFailedCreateLosesNothing(t *testing.T) {
	for kind, fields := range map[string]string{"Datacenter": "location: de/fra", "IPBlock": "location: de/fra, size: 1", "Volume": inDC + ", " + emptyVolume} {
		t.Run(kind, func(t *testing.T) {
			r := newRig(t)
			r.made("Datacenter a/dc", "location: de/fra")
			contract, m := r.sim.Contract(""), r.add(kind+" a/new", "%s", fields)
			r.must(contract.Configure(ionoscloud.Settings{ShowQueued: new(true)}))
			r.must(contract.Fail(ionoscloud.Failure{Message: "no capacity"}))
			contract.Hold(ionoscloud.AllQueues)
			r.equal("while the request is queued", busy, r.settle(m))
			r.equal("whether IONOS lists it", true, m.id() != "")
			contract.Release(ionoscloud.AllQueues)
			_ = r.step(m)
			m.SetGeneration(m.GetGeneration() + 1) // An edit ends the pause after a failure.
			r.equal("after "+m.message, ready, r.settle(m))
		})
	}
}
