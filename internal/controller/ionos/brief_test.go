package ionos

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/frontage-io/frontage/apis/common"
	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/test/simulator/ionoscloud"
)

// A build is a server with its boot volume and NIC, as a machine composes them.
type build struct {
	*rig
	vm, disk, nic *member
	// stored has the reason of Ready in each status that a resource has stored, by its name.
	stored map[string][]string
}

func newBuild(t *testing.T) build {
	r := newRig(t)
	r.made("Datacenter a/dc", "location: de/fra")
	r.made("LAN a/lan", inDC)
	b := build{
		rig: r, stored: map[string][]string{},
		vm:   r.add("Server a/vm", "%s, cores: 1, ramMB: 1024, bootVolumeRef: {name: disk}, startAfter: {nics: [name: nic]}", inDC),
		disk: r.add("Volume a/disk", "%s, serverRef: {name: vm}, %s", inDC, emptyVolume),
		nic:  r.add("NIC a/nic", "serverRef: {name: vm}, lanRef: {name: lan}"),
	}
	for m, report := range map[*member]string{b.vm: v1.ReportWhenReady, b.disk: v1.ReportWithServer, b.nic: v1.ReportWithServer} {
		m.SetAnnotations(map[string]string{v1.AnnotationReport: report})
		m.SetCreationTimestamp(metav1.Now())
	}
	return b
}

// observe looks at a resource, and sets what lifecycle would.
func (b build) observe(m *member) (due bool) {
	o, err := b.open(m).observe(b.Context(), b.conn.Spec)
	if err == nil && o.ExternalName != "" {
		meta.AddAnnotations(m, map[string]string{meta.AnnotationKeyExternalName: o.ExternalName, common.AnnotationAssignedExternalName: o.ExternalName})
	}
	switch {
	case fault.Failed(err):
		m.SetConditions(xpv2.ReconcileError(err))
	case err != nil:
		lifecycle.SetUnready(m.managed, err)
	case o.Unready != nil:
		lifecycle.SetUnready(m.managed, o.Unready)
	case o.Exists && !o.Settling:
		m.SetConditions(xpv2.Available())
	default:
		m.SetConditions(xpv2.Creating().WithMessage(o.Progress))
	}
	return err == nil && o.Pending != "" && !o.Busy
}

// reconcile looks, makes the write that is due, looks again, and notes if that changed the resource.
func (b build) reconcile(m *member) {
	b.poll()
	before := m.DeepCopyObject()
	if b.observe(m) && !fault.Failed(b.open(m).write(b.Context())) {
		b.observe(m)
	}
	if !equality.Semantic.DeepEqual(before, m.managed) {
		b.stored[m.GetName()] = append(b.stored[m.GetName()], reasonOf(m))
	}
}

func reasonOf(m *member) string { return string(m.GetCondition(xpv2.TypeReady).Reason) }

// rounds is enough for a build.
const rounds = 8

// run reconciles the resources in turn, and calls each, if set, before every reconcile.
func (b build) run(each func(i int)) {
	for i := range 3 * rounds {
		if each != nil {
			each(i)
		}
		b.reconcile([]*member{b.nic, b.disk, b.vm}[i%3])
	}
}

func TestABuildStoresTwoStatusesOfEachResource(t *testing.T) {
	b := newBuild(t)
	writes := b.writesOf(func() {
		b.run(func(int) {
			if reasonOf(b.vm) != "Available" && slices.Contains([]string{reasonOf(b.disk), reasonOf(b.nic)}, "Available") {
				t.Error("a part is Ready before its Server")
			}
		})
	})
	twice := []string{"Creating", "Available"}
	b.equal("the statuses", map[string][]string{"vm": twice, "disk": twice, "nic": twice}, b.stored)
	b.equal("three creates, a stop, an attachment and a start", 6, writes)
	for _, m := range []*member{b.vm, b.disk, b.nic} {
		b.equal(m.GetName()+" has its ID as its external name", true, m.id() != "" && m.id() == meta.GetExternalName(m))
	}
}

func TestABuildOutlastsTheLossOfItsDrafts(t *testing.T) {
	for _, queued := range []bool{false, true} {
		for kill := range 3 * (rounds - 2) {
			t.Run(fmt.Sprintf("before reconcile %d, queued %t", kill, queued), func(t *testing.T) {
				t.Parallel()
				b := newBuild(t)
				contract := b.sim.Contract("")
				writes := b.writesOf(func() {
					b.run(func(i int) {
						switch {
						case i == kill:
							b.use("first")
						case queued && i == max(kill-3, 1):
							contract.Hold(ionoscloud.AllQueues)
						}
					})
					contract.Release(ionoscloud.AllQueues)
					b.run(nil)
				})
				b.equal("each write is made once", 6, writes)
				b.equal("what exists", ionoscloud.Summary{Datacenters: 1, LANs: 1, Servers: 1, Volumes: 1, NICs: 1}, b.summary())
				b.equal("the reasons", []string{"Available", "Available", "Available"}, []string{reasonOf(b.vm), reasonOf(b.disk), reasonOf(b.nic)})
			})
		}
	}
}

func TestADeletionDuringABuildLeavesNothing(t *testing.T) {
	for _, restart := range []bool{false, true} {
		b := newBuild(t)
		for b.summary().NICs == 0 || b.summary().Volumes == 0 {
			b.reconcile(b.vm)
			b.reconcile(b.disk)
			b.reconcile(b.nic)
		}
		b.equal("stored IDs", "", b.vm.id()+b.disk.id()+b.nic.id())
		if restart {
			b.use("first")
		}
		b.equal("the outcomes", []fault.Class{deleted, deleted, deleted}, []fault.Class{b.delete(b.vm), b.delete(b.nic), b.delete(b.disk)})
		b.equal("what is left", ionoscloud.Summary{Datacenters: 1, LANs: 1}, b.summary())
	}
}

func TestWhatABuildShows(t *testing.T) {
	age := func(d time.Duration, members ...*member) {
		for _, m := range members {
			m.SetCreationTimestamp(metav1.NewTime(time.Now().Add(-d)))
		}
	}
	stuck := func(b build) { b.sim.Contract("").Hold(ionoscloud.AllQueues) }
	type want struct {
		VM, Disk, NIC string
		// HasID and HasRequest are of the Server's stored status.
		HasID, HasRequest bool
	}
	for name, tc := range map[string]struct {
		reason string
		args   func(build)
		want   want
	}{
		"Slow": {"A request that takes its time is no news.", stuck, want{VM: "Creating", Disk: "Creating", NIC: "Creating"}},
		"Stuck": {"In the end, each says what it waits for.", func(b build) {
			stuck(b)
			age(briefTime, b.vm, b.disk, b.nic)
		}, want{"Creating", "Creating", "Waiting", false, true}},
		"BadDisk": {"A problem shows at once, and so does all that waits for it or with it.", func(b build) {
			b.edit(b.disk, "image: {alias: 'none:latest'}, licenceType: null")
		}, want{"Waiting", "InvalidSpec", "Available", true, false}},
		"LateLAN": {"What is composed a moment later is not missed.", func(b build) {
			b.edit(b.nic, "lanRef: {name: other}")
		}, want{VM: "Creating", Disk: "Creating", NIC: "Creating"}},
		"NoLAN": {"What does not come is.", func(b build) {
			b.edit(b.nic, "lanRef: {name: other}")
			age(composeTime, b.nic)
		}, want{"Waiting", "Available", "Waiting", true, false}},
		"Refused": {"A write that failed is stored, with when to try again.", func(b build) {
			b.inject("kind: status, status: 422, method: POST, path: /servers$")
		}, want{"Rejected", "Waiting", "Waiting", false, true}},
		"NotAsked": {"A resource without the annotation stores each step.", func(b build) {
			stuck(b)
			b.vm.SetAnnotations(nil)
		}, want{"Creating", "Creating", "Creating", false, true}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBuild(t)
			tc.args(b)
			b.run(nil)
			b.equal(tc.reason, tc.want, want{reasonOf(b.vm), reasonOf(b.disk), reasonOf(b.nic), b.vm.id() != "", b.vm.GetObserved().Request != nil})
		})
	}
}

func TestARestartWaitsForAServerThatIsBeingBuilt(t *testing.T) {
	b := newBuild(t)
	b.edit(b.vm, "rebootGroup: built")
	old := b.made("Server a/old", "%s, cores: 2, ramMB: 1024, allowReboot: true, rebootGroup: built", inDC)
	for range 4 {
		b.reconcile(b.vm)
	}
	b.equal("the new one's stored ID", "", b.vm.id())
	b.edit(old, "cores: 1")
	b.expect("The new one does not run yet.", fault.Waiting, old)
}
