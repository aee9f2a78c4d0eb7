package peers

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/frontage-io/frontage/test/simulator/ionoscloud"
)

const workerTemplate = `
apiVersion: frontage.crossplane.io/v1alpha1
kind: IonosCloudMachineTemplate
metadata: {name: cores-%[1]d}
spec: {template: {spec: {numCores: %[1]d, %s}}}`

const workers = `
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: workers}
spec:
  clusterName: prod
  replicas: 1
  selector: {matchLabels: {pool: workers}}
  template:
    metadata: {labels: {pool: workers}}
    spec:
      clusterName: prod
      version: v1.34.1
      ` + withBootstrap + `
      infrastructureRef: {apiGroup: frontage.crossplane.io, kind: IonosCloudMachineTemplate, name: cores-1}`

// workersAre waits until the MachineDeployment has just some running Machines, with a number of cores.
func (s site) workersAre(n, cores int) {
	s.Helper()
	s.shows("fmachine -l pool=workers", ".items[*].spec.numCores", strings.TrimSpace(strings.Repeat(fmt.Sprint(cores, " "), n)))
	s.shows("machines -l pool=workers", ".items[*].status.phase", strings.TrimSpace(strings.Repeat("Running ", n)))
	// A Machine is gone only once its server is.
	now := s.summary()
	s.equal("the servers, volumes and NICs, with the control plane's", []int{n + 1, n + 1, n + 1}, []int{now.Servers, now.Volumes, now.NICs})
	for _, m := range s.machines() {
		s.equal(m.Name+"'s user data", bootstrapData, s.onlyBoot(m.ExistingServer()).UserData)
	}
}

// killProviderAfterAWrite kills the provider in the midst of what a command sets off.
func (s site) killProviderAfterAWrite(args string) {
	s.Helper()
	unbroken.Wait()
	before := len(s.writes())
	s.kubectl(args)
	s.becomes("IONOS has had a write", true, func() any { return len(s.writes()) > before })
	s.eventually(func() error { return box.KillProvider(s.Context()) })
}

func TestAMachineDeploymentThroughItsLife(t *testing.T) {
	s := newSite(t, "capi-workers")
	s.cluster("")
	s.controlPlane("cp", withBootstrap, "")
	s.apply(fmt.Sprintf(workerTemplate, 1, s.machineSpec()) + "\n---" + fmt.Sprintf(workerTemplate, 2, s.machineSpec()) + "\n---" + workers)
	s.running("cp")
	s.workersAre(1, 1)

	s.killProviderAfterAWrite("scale machinedeployment workers --replicas=2")
	s.workersAre(2, 1)

	s.killProviderAfterAWrite(`patch machinedeployment workers --type=merge -p '{"spec": {"template": {"spec": {"infrastructureRef": {"name": "cores-2"}}}}}'`)
	s.workersAre(2, 2)

	s.killProviderAfterAWrite("delete machinedeployment workers --wait=false")
	s.workersAre(0, 0)
	made := slices.DeleteFunc(s.writes(), func(w ionoscloud.Write) bool {
		return w.Method != http.MethodPost || !strings.HasSuffix(w.Path, "/servers")
	})
	s.equal("the servers that were ever made", 5, len(made))
	s.deleteCluster(ionoscloud.Summary{Datacenters: 1})
}

func TestAControlPlaneIsReplacedBehindItsEndpoint(t *testing.T) {
	s := newSite(t, "capi-endpoint")
	s.cluster("")
	s.controlPlane("first", withBootstrap+", failureDomain: ZONE_2", "")
	s.running("first")
	endpoint, first := s.kubectl("get cluster prod -o jsonpath={.spec.controlPlaneEndpoint.host}"), s.serverOf("first")
	s.sharedBy(endpoint, first)
	s.shows("cluster prod", ".status.failureDomains[*].name", "ZONE_1 ZONE_2")
	s.shows("machine first", ".status.failureDomain", "ZONE_2")
	s.equal("the server's zone", "ZONE_2", s.get("/servers/"+first).Properties.AvailabilityZone)
	s.shows("machine first", ".status.addresses[0].address", s.nics(first)[0].Properties.IPs[0])

	s.controlPlane("second", withBootstrap, "")
	s.running("second")
	second := s.serverOf("second")
	s.sharedBy(endpoint, first, second)
	before := len(s.writes())
	s.kubectl("delete machine first --timeout=" + patience.String())
	s.sharedBy(endpoint, second)
	for _, w := range s.writes()[before:] {
		if strings.Contains(w.Body, "ipFailover") && !strings.Contains(w.Body, endpoint) {
			t.Errorf("the endpoint was without a master after %+v", w)
		}
	}
	s.shows("cluster prod", ".spec.controlPlaneEndpoint.host", endpoint)
	s.onlyBoot(second)
	s.deleteCluster(ionoscloud.Summary{Datacenters: 1})
}

// answerClaim plays an IPAM provider.
func (s site) answerClaim(claim, address string, prefix int) {
	s.Helper()
	s.shows("ipaddressclaim/"+claim, ".spec.clusterName", "prod")
	s.apply(fmt.Sprintf(`
apiVersion: ipam.cluster.x-k8s.io/v1beta2
kind: IPAddress
metadata: {name: %[1]s}
spec: {address: %q, prefix: %d, claimRef: {name: %[1]s}, poolRef: {apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}}`,
		claim, address, prefix))
	s.kubectl(`patch ipaddressclaim ` + claim + ` --subresource=status --type=merge -p '{"status": {"addressRef": {"name": "` + claim + `"}}}'`)
}

func TestAMachineWaitsForAllThatItIsBuiltFrom(t *testing.T) {
	s := newSite(t, "capi-pools")
	lan := s.byHand(http.MethodPost, "/datacenters/"+s.datacenter+"/lans", "properties: {name: private, ipv6CidrBlock: AUTO}").ID
	ipv6 := netip.MustParsePrefix(s.get("/lans/" + lan).Properties.IPv6CIDRBlock).Addr().Next().Next().String()
	bare := ionoscloud.Summary{Datacenters: 1, LANs: 1, IPBlocks: 1}
	s.cluster("controlPlaneEndpoint: {host: api.example.org, port: 6443}")
	const pool = "{kind: InClusterIPPool, name: nodes}"
	s.controlPlane("cp", "bootstrap: {dataSecretName: ''}", "additionalNetworks: [{networkID: "+lan+", ipv4PoolRef: "+pool+", ipv6PoolRef: "+pool+"}]")

	s.says("fcluster/prod-infra", "spec.failoverIP: say what is behind the name")
	s.says("fmachine/cp", "prod-infra to be provisioned")
	s.kubectl(`patch fcluster prod-infra --type=merge -p '{"spec": {"failoverIP": "AUTO"}}'`)
	s.says("fmachine/cp", "the bootstrap data")
	s.equal("what IONOS has without bootstrap data", bare, s.summary())

	s.kubectl(`patch machine cp --type=merge -p '{"spec": {"bootstrap": {"dataSecretName": "prod-bootstrap"}}}'`)
	s.answerClaim("nic-cp-"+lan+"-ipv4", "10.7.0.5", 24)
	s.says("fmachine/cp", "ipv6PoolRef: waiting for the InClusterIPPool nodes")
	s.equal("what IONOS has without an address", bare, s.summary())

	s.kubectl(`patch cluster prod --type=merge -p '{"spec": {"paused": true}}'`)
	const paused = `.status.conditions[?(@.type=="Paused")].status`
	s.shows("fmachine/cp", paused, "True")
	s.shows("fcluster/prod-infra", paused, "True")
	s.answerClaim("nic-cp-"+lan+"-ipv6", ipv6, 64)
	s.shows("ipblocks", `.items[*].status.conditions[?(@.type=="Synced")].reason`, "ReconcilePaused")
	s.equal("what IONOS has while paused", bare, s.summary())
	s.kubectl(`patch cluster prod --type=merge -p '{"spec": {"paused": false}}'`)

	s.running("cp")
	server := s.serverOf("cp")
	s.equal("the NICs at boot", 2, len(s.onlyBoot(server).NICs))
	second := s.nics(server)[1].Properties
	s.equal("the addresses from the pools", []string{"10.7.0.5", ipv6}, slices.Concat(second.IPs, second.IPv6IPs))
	s.sharedBy(s.kubectl("get fcluster prod-infra -o jsonpath={.status.failoverIP}"), server)
	s.shows("cluster prod", ".spec.controlPlaneEndpoint.host", "api.example.org")
	s.deleteCluster(ionoscloud.Summary{Datacenters: 1, LANs: 1})
}
