package ionos

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/types"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/test/simulator/ionoscloud"
)

func TestAwaitRunning(t *testing.T) {
	const running = "properties: {vmState: RUNNING}"
	type args struct{ status, live string }
	cases := map[string]struct {
		reason string
		args   args
		want   fault.Class
	}{
		"Running":     {"A server that runs holds up nobody.", args{live: running}, ""},
		"Busy":        {"IONOS shows a restart that this provider has forgotten.", args{live: running + ", metadata: {state: BUSY}"}, fault.Waiting},
		"Sent":        {"The listing may be older than the request.", args{"request: {id: r}", running}, fault.Waiting},
		"Failed":      {"A request that failed restarted nothing.", args{"request: {id: r, failure: full}", running}, ""},
		"Stuck":       {"The listing goes before the status.", args{"vmState: RUNNING", "properties: {vmState: CRASHED}"}, fault.Waiting},
		"Unseen":      {"A server of another contract is known by its status.", args{status: "vmState: RUNNING"}, ""},
		"UnseenStuck": {"One that shows no state may be down.", args{}, fault.Waiting},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var live *ionosapi.Server
			if tc.args.live != "" {
				live = parse[ionosapi.Server](t, tc.args.live)
			}
			err := awaitRunning(parse[v1.Server](t, "metadata: {name: cp-0}, status: {atProvider: {"+tc.args.status+"}}"), live, "change its cores")
			if got := fault.ClassOf(err); got != tc.want || err != nil && !strings.Contains(err.Error(), "cp-0") {
				t.Errorf("%s\nawaitRunning() = %v; want the class %q, and the Server's name", tc.reason, err, tc.want)
			}
		})
	}
}

func TestTakesTurnsWith(t *testing.T) {
	const exists = "id: a, datacenterID: dc"
	type args struct{ metadata, spec, status string }
	cases := map[string]struct {
		reason string
		args   args
		want   bool
	}{
		"Sibling":    {"A Server of the group counts.", args{"name: b", "rebootGroup: g", exists}, true},
		"Itself":     {"A Server does not wait for itself.", args{"name: a", "rebootGroup: g", exists}, false},
		"OtherGroup": {"Another cluster delays nothing.", args{"name: b", "rebootGroup: h", exists}, false},
		"Stopped":    {"It is not meant to run.", args{"name: b", "rebootGroup: g, powerState: Stopped", exists}, false},
		"Deleted":    {"It will not run again.", args{"name: b, deletionTimestamp: '2026-01-01T00:00:00Z'", "rebootGroup: g", exists}, false},
		"NotMade":    {"It has never run.", args{"name: b", "rebootGroup: g", ""}, false},
	}
	self := parse[v1.Server](t, "metadata: {name: a}, spec: {forProvider: {rebootGroup: g}}")
	for name, tc := range cases {
		other := parse[v1.Server](t, "metadata: {"+tc.args.metadata+"}, spec: {forProvider: {"+tc.args.spec+"}}, status: {atProvider: {"+tc.args.status+"}}")
		if got := takesTurnsWith(self, other); got != tc.want {
			t.Errorf("%s: %s\ntakesTurnsWith() = %v; want %v", name, tc.reason, got, tc.want)
		}
	}
}

func TestRestartLeases(t *testing.T) {
	var leases restartLeases
	acquire := func(namespace, server string, after time.Duration) string {
		return leases.acquire(types.NamespacedName{Namespace: namespace, Name: "g"}, server, time.Unix(0, 0).Add(after))
	}
	got := []string{
		acquire("team", "a", 0), acquire("team", "b", 0), acquire("other", "c", 0),
		acquire("team", "a", restartLag), acquire("team", "b", 2*restartLag), acquire("team", "b", 2*restartLag+1),
	}
	if diff := cmp.Diff([]string{"a", "a", "c", "a", "a", "b"}, got); diff != "" {
		t.Errorf("A lease is one group's, is renewed by its holder, and ends.\n-want +got:\n%s", diff)
	}
}

func TestServersTakeTurnsAcrossARestartOfTheProvider(t *testing.T) {
	r := newRig(t)
	restartProvider := func() {
		r.use("first")
		r.leases = restartLeases{}
	}
	restartProvider()
	dc := r.made("Datacenter a/dc", "location: de/fra")
	r.made("LAN a/lan", inDC)
	const server = inDC + ", cores: 2, ramMB: 1024, allowReboot: true, rebootGroup: g"
	first, second := r.made("Server a/first", server), r.made("Server a/second", server)
	r.made("Volume a/boot", "serverRef: {name: second}, hotPlug: false, allowReboot: true, %s", emptyVolume)
	restartProvider()

	r.sim.Contract("").Hold(ionoscloud.AllQueues)
	r.edit(first, "cores: 1")
	r.edit(second, "cores: 1")
	nic := r.add("NIC a/nic", "serverRef: {name: second}, lanRef: {name: lan}, allowReboot: true")
	r.equal("the first one's writes", 1, r.writesOf(func() { _ = r.step(first) }))
	r.expect("The first is restarting.", fault.Waiting, second, nic)

	restartProvider()
	first.GetObserved().Request = nil
	r.expect("The provider died before it could note the request.", fault.Waiting, second, nic)

	r.sim.Contract("").Release(ionoscloud.AllQueues)
	r.byHand(http.MethodPost, "/datacenters/"+dc.id()+"/servers/"+first.id()+"/stop", "")
	r.expect("The first has not come back.", fault.Waiting, second, nic)
	r.equal("the message names it", true, strings.Contains(second.message, "the Server first is in the state SHUTOFF"))

	r.equal("once the first runs", []fault.Class{ready, ready, ready}, []fault.Class{r.settle(first), r.settle(second), r.settle(nic)})
}
