package ionos_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/controller/ionos"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	ionosdns "github.com/frontage-io/frontage/internal/dns/backend/ionos"
	"github.com/frontage-io/frontage/test/simulator"
	"github.com/frontage-io/frontage/test/simulator/ionoscloud"
)

const inDC = "datacenterRef: {name: dc}, "

var rename = []string{"name: one", "name: two"}

// twoMachines returns the parts of two servers that share an address, and admit each other.
func twoMachines(report string) []*ct.Part {
	all := []*ct.Part{
		{Name: "dc", Empty: &v1.Datacenter{}, Fields: "location: de/fra", Edits: rename},
		{Name: "block", Empty: &v1.IPBlock{}, Fields: "location: de/fra, size: 3", Edits: rename},
		{Name: "public", Empty: &v1.LAN{}, Fields: inDC + "public: true", Edits: rename},
		{Name: "private", Empty: &v1.LAN{}, Fields: inDC + "public: false", Edits: rename},
		{
			Name: "data", Empty: &v1.Volume{}, Fields: inDC + "sizeGB: 10, licenceType: LINUX",
			Edits: []string{"serverRef: {name: vm0}", "serverRef: {name: vm1}", "serverRef: null"},
		},
		{
			Name: "vip", Empty: &v1.IPFailover{}, Fields: "lanRef: {name: public}, memberLabels: {role: node}, ipBlockRef: {name: block}, ipBlockIndex: 2",
			Edits: []string{"nicRef: {name: nic0}", "nicRef: {name: nic1}", "nicRef: null"},
		},
	}
	for _, number := range []string{"0", "1"} {
		add := func(name string, empty lifecycle.Managed, fields string, edits ...string) {
			empty.SetAnnotations(map[string]string{v1.AnnotationReport: report})
			p := &ct.Part{Name: name + number, Empty: empty, Fields: strings.ReplaceAll(fields, "#", number)}
			for _, edit := range edits {
				p.Edits = append(p.Edits, strings.ReplaceAll(edit, "#", number))
			}
			all = append(all, p)
		}
		add("vm", &v1.Server{}, inDC+"cores: 2, ramMB: 1024, powerState: Running, allowReboot: true, rebootGroup: g, bootVolumeRef: {name: boot#}, "+
			"startAfter: {nics: [{name: nic#}, {name: other#}], firewallRules: [{name: ssh#}]}", "powerState: Running", "powerState: Stopped", "cores: 1", "cores: 3")
		add("boot", &v1.Volume{}, "serverRef: {name: vm#}, sizeGB: 10, licenceType: LINUX", rename...)
		add("nic", &v1.NIC{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"role": "node"}}}, "serverRef: {name: vm#}, lanRef: {name: public}",
			"ipBlockRef: {name: block}, ipBlockIndex: #", "ipBlockRef: null, ipBlockIndex: null")
		add("other", &v1.NIC{}, "serverRef: {name: vm#}, lanRef: {name: private}", "lanRef: {name: public}", "lanRef: {name: private}")
		add("ssh", &v1.FirewallRule{}, "nicRef: {name: nic#}, protocol: TCP, type: INGRESS, portRangeStart: 22", "sourceIP: 192.0.2.0/24", "sourceIP: null")
		add("peers", &v1.FirewallRule{}, "nicRef: {name: nic#}, protocol: TCP, type: INGRESS, sourceLabels: {role: node}", "portRangeStart: 6443")
	}
	return all
}

// users has, by the start of their names, the parts that may hold up the deletion of another.
var users = map[string][]string{
	"dc": {"public", "private", "data", "vm", "boot", "nic", "other", "vip"}, "block": {"nic", "vip"}, "public": {"nic", "other", "vip"}, "private": {"other"},
	"data": {"vm"}, "boot0": {"vm0"}, "boot1": {"vm1"},
}

type churn struct {
	ct.Churn
	faults simulator.RandomFaults
	sim    *ionoscloud.Server
	// volumes has the ID of each Volume that has been Ready.
	volumes map[string]string
}

func run(t *testing.T, name string, settings ionoscloud.Settings, test func(*churn)) {
	t.Helper()
	ct.RunCloud(t, name, ct.Cloud{Driver: ionosdns.Driver(), BasePath: ionoscloud.BasePath, Register: ionos.Register}, func(r ct.CloudRig) {
		sim := ionoscloud.New(ionoscloud.Options{Tokens: []string{"token"}, Unmetered: []string{"hand"}, Settings: settings})
		c := &churn{Churn: ct.Churn{CloudRig: r}, sim: sim, volumes: map[string]string{}}
		r.Serve(c.sim)
		c.CloudWrites = func() int { return c.sim.Requests().Writes }
		r.Create(&configv1.ClusterProviderConfig{},
			"metadata: {name: default}, spec: {ownerID: us, ionos: {tokenSecretRef: {namespace: team, name: vendor, key: token}}, %s}", ct.Open)
		test(c)
	})
}

func (c *churn) inject(f simulator.Fault) {
	c.Note("IONOS gets the fault %+v", f)
	f.Token = "token"
	ct.Equal(c.Rig, "the fault's error", nil, c.sim.Inject(ionoscloud.Fault{Fault: f}))
}

func (c *churn) failNext(path string) {
	c.Note("a request will fail")
	ct.Equal(c.Rig, "the failure's error", nil, c.sim.Contract("").Fail(ionoscloud.Failure{Match: ionoscloud.Match{Path: path}, Message: "no capacity"}))
}

func (c *churn) disturb() {
	switch c.Random.IntN(24) {
	case 0:
		c.Restart()
	case 1, 2:
		c.failNext("")
	case 3, 4, 5, 6, 7:
		c.inject(c.faults.Next(c.Random))
	}
	c.keepsData()
}

// keepsData checks that no Volume has got another volume.
func (c *churn) keepsData() {
	for _, p := range c.Parts {
		if v, ok := p.Object.(*v1.Volume); ok && c.Has(p) && !ct.Unhealthy(p) {
			if was := c.volumes[string(v.UID)]; was != "" {
				ct.Equal(c.Rig, "the volume of "+p.Name, was, v.AtProvider.ID)
			}
			c.volumes[string(v.UID)] = v.AtProvider.ID
		}
	}
}

// bootsWhole checks that each server's first boot has found its disk, network and firewall, and that none has followed.
func (c *churn) bootsWhole() {
	c.Await("the build", ct.Unhealthy)
	for _, name := range []string{"vm0", "vm1"} {
		server, err := c.sim.Contract("").Inspect(c.Part(name).Object.(*v1.Server).AtProvider.ID)
		if err != nil || len(server.Boots) != 1 || len(server.Boots[0].NICs) != 2 || server.Boots[0].FirewallRules == 0 {
			c.Errorf("%s has had the boots %+v, and the error is %v", name, server.Boots, err)
		}
	}
}

// deleteByHand now and then deletes a thing that holds no data. IONOS may refuse that.
func (c *churn) deleteByHand() {
	var path string
	switch o := ct.OneOf(c.Random, c.Parts...).Object.(type) {
	case *v1.Server:
		path = o.AtProvider.DatacenterID + "/servers/" + o.AtProvider.ID
	case *v1.NIC:
		path = o.AtProvider.DatacenterID + "/servers/" + o.AtProvider.ServerID + "/nics/" + o.AtProvider.ID
	case *v1.LAN:
		path = o.AtProvider.DatacenterID + "/lans/" + o.AtProvider.ID
	}
	if c.Random.IntN(4) == 0 && path != "" && !strings.HasSuffix(path, "/") {
		c.Note("%s is deleted by hand", path)
		req := httptest.NewRequestWithContext(c.Context(), http.MethodDelete, ionoscloud.BasePath+"/datacenters/"+path, nil)
		req.Header.Set("Authorization", "Bearer hand")
		c.sim.ServeHTTP(httptest.NewRecorder(), req)
	}
}

// finishDeletions deletes whatever holds up a deletion.
func (c *churn) finishDeletions() {
	for range 3 {
		c.Wait(ct.Poll)
		for _, p := range c.Shuffled() {
			for _, user := range c.Shuffled() {
				if c.Leaving(p) && slices.ContainsFunc(users[p.Name], func(start string) bool { return strings.HasPrefix(user.Name, start) }) {
					c.Remove(user)
				}
			}
		}
	}
	c.Await("the deletions", c.Leaving)
}

// rests checks what IONOS has, and that nothing more is written.
func (c *churn) rests(want ionoscloud.Summary) {
	c.Helper()
	c.sim.ClearFaults("")
	c.sim.Contract("").ClearFailures()
	c.Wait(2 * ct.Poll)
	c.Await("all to be Ready", ct.Unhealthy)
	c.Wait(2 * ct.Poll)
	ct.Equal(c.Rig, "what IONOS has", want, c.sim.Contract("").Summary())
	c.WritesNothing("later writes", func() { c.Wait(2 * ct.Poll) })
}

func TestIONOSEndsAsItsResourcesSay(t *testing.T) {
	for _, seed := range ct.Seeds(4) {
		random := rand.New(rand.NewPCG(seed, 1))
		run(t, fmt.Sprint(seed), ionoscloud.Settings{Seconds: new(ct.OneOf(random, 0.5, 2, 8)), ShowQueued: new(ct.OneOf(random, false, true))}, func(c *churn) {
			c.Random, c.Parts = random, twoMachines(ct.OneOf(random, "", v1.ReportWithServer))
			c.Lag(ct.AnyLag(random))
			for _, p := range c.Shuffled() {
				c.disturb()
				c.Add(p)
			}
			if random.IntN(2) == 0 {
				c.bootsWhole()
			}
			for range 20 {
				c.disturb()
				c.deleteByHand()
				c.Step()
			}
			c.finishDeletions()
			for _, p := range c.Shuffled() {
				c.Add(p)
				c.Edit(p, p.Edits[0])
			}
			c.rests(ionoscloud.Summary{Datacenters: 1, LANs: 2, IPBlocks: 1, Servers: 2, Volumes: 3, NICs: 4, FirewallRules: 4, IPFailovers: 1})
			c.Rebuild()
			c.RemoveAll(c.disturb)
			c.rests(ionoscloud.Summary{})
		})
	}
}

// IONOS lists a thing while its request is queued, and that request then fails.
func TestAQueuedCreateFails(t *testing.T) {
	slow := ionoscloud.Settings{Seconds: new(8.0), ShowQueued: new(true)}
	run(t, "AfterNoAnswer", slow, func(c *churn) {
		c.inject(simulator.Fault{Kind: simulator.Late, On: simulator.Writes, Seconds: 20, Count: 1})
		c.failNext("ipblocks")
		c.Parts = []*ct.Part{{Name: "block", Object: &v1.IPBlock{}}}
		c.Managed(c.Parts[0].Object, "team/block", "forProvider: {location: de/fra, size: 1}")
		c.rests(ionoscloud.Summary{IPBlocks: 1})
	})
	run(t, "OfALANThatANICWaitsFor", slow, func(c *churn) {
		c.Managed(&v1.Datacenter{}, "team/dc", "forProvider: {location: de/fra}")
		c.Managed(&v1.Server{}, "team/vm", "forProvider: {"+inDC+"cores: 1, ramMB: 1024}")
		c.Wait(ct.Poll)
		c.failNext("lans")
		c.Pausing(0).Managed(&v1.NIC{}, "team/nic", "forProvider: {serverRef: {name: vm}, lanRef: {name: lan}}")
		c.Managed(&v1.LAN{}, "team/lan", "forProvider: {"+inDC+"public: true}")
		c.rests(ionoscloud.Summary{Datacenters: 1, LANs: 1, Servers: 1, NICs: 1})
	})
}

// A resource that reports in brief has stored no status, and neither has its parent.
func TestADeletionRightAfterARestartLeavesNothing(t *testing.T) {
	run(t, "NIC", ionoscloud.Settings{Seconds: new(0.5)}, func(c *churn) {
		brief := metav1.ObjectMeta{Annotations: map[string]string{v1.AnnotationReport: v1.ReportWithServer}}
		server, nic := &v1.Server{ObjectMeta: *brief.DeepCopy()}, &v1.NIC{ObjectMeta: brief}
		c.Managed(&v1.Datacenter{}, "team/dc", "forProvider: {location: de/fra}")
		c.Managed(&v1.LAN{}, "team/lan", "forProvider: {"+inDC+"}")
		c.Pausing(0).Managed(server, "team/vm", "forProvider: {"+inDC+"cores: 1, ramMB: 1024, bootVolumeRef: {name: boot}, startAfter: {nics: [{name: nic}]}}")
		c.Pausing(2*ct.Moment).Managed(nic, "team/nic", "forProvider: {serverRef: {name: vm}, lanRef: {name: lan}}")
		ct.Equal(c.Rig, "NICs before", 1, c.sim.Contract("").Summary().NICs)
		c.Restart()
		c.Delete(nic)
		ct.Equal(c.Rig, "the NIC", "Gone", c.State(nic))
		ct.Equal(c.Rig, "NICs after", 0, c.sim.Contract("").Summary().NICs)
	})
}

func TestALateNICMakesNoLAN(t *testing.T) {
	run(t, "Deleted", ionoscloud.Settings{Seconds: new(0.5)}, func(c *churn) {
		lan, nic := &v1.LAN{}, &v1.NIC{}
		c.Managed(&v1.Datacenter{}, "team/dc", "forProvider: {location: de/fra}")
		c.Managed(&v1.Server{}, "team/vm", "forProvider: {"+inDC+"cores: 1, ramMB: 1024}")
		c.Managed(lan, "team/lan", "forProvider: {"+inDC+"}")
		c.inject(simulator.Fault{Kind: simulator.Late, On: simulator.Writes, Seconds: 30, Count: 1})
		c.Managed(nic, "team/nic", "forProvider: {serverRef: {name: vm}, lanRef: {name: lan}}")
		c.Delete(nic, lan)
		c.rests(ionoscloud.Summary{Datacenters: 1, Servers: 1})
	})
}
