package e2e

import (
	"fmt"
	"net/http"
	"testing"
)

// TestWritesOfAMachine runs alone, since the API server counts everybody's writes. The machines
// have no cluster, whose own writes would weigh on so few.
func TestWritesOfAMachine(t *testing.T) {
	const n, limit = 4, 80
	f := newTeam(t).newContract().fleet()
	f.addImage()
	f.addBootstrap()
	lan := f.add("LAN", "public", "datacenterID: %s, public: true", f.dcID)
	f.settled(lan)
	before, err := box.KubeWrites(t.Context())
	f.must(err)

	f.steer(http.MethodPost, "/holds/all", nil)
	var machines []*object
	for i := range n {
		machines = append(machines, f.machine(fmt.Sprint("m", i), "%s, networkID: '%s', firewall: {}", uses(f.ns), f.id(lan)))
	}
	for _, m := range machines {
		f.await(m, "Configured=False/Creating", "waiting for IONOS to create the Server "+m.GetName())
		f.await(f.child(m, "Server"), "Ready=False/Creating", "waiting for IONOS to create the server")
	}
	f.steer(http.MethodDelete, "/holds/all", nil)
	f.ready(machines...)
	f.awaitPolls(1) // For the writes that trail.

	after, err := box.KubeWrites(t.Context())
	f.must(err)
	each := float64(after.Total()-before.Total()-n) / n
	t.Logf("%.1f Kubernetes writes for each machine", each)
	if each >= limit {
		t.Errorf("want fewer than %d", limit)
	}
	f.equal("writes at IONOS: the datacenter, the LAN, and six for each machine", 2+6*n, len(f.writes()))
	for _, m := range machines {
		f.bootedOnce(m, 1, 0)
	}
	f.leavesNothing(append(machines, lan)...)
}
