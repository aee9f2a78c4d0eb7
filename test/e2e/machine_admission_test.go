package e2e

import (
	"testing"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
)

func TestMachinesAndClustersAtApply(t *testing.T) {
	t.Parallel()
	const (
		machine, cluster = compositev1.IonosCloudMachineKind, compositev1.IonosCloudClusterKind

		template = compositev1.IonosCloudMachineTemplateKind
		named    = "location: de/fra, controlPlaneEndpoint: {host: api.example.org, port: 6443}"
		address  = "location: de/fra, controlPlaneEndpoint: {host: 192.0.2.1, port: 6443}"

		id   = "00000000-0000-4000-8000-000000000001"
		vm   = "datacenterID: " + id + ", disk: {image: {id: " + id + "}}"
		pool = "{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: p}"
	)
	// With an edit, the object is accepted and the edit is refused. With nothing wanted, both are accepted.
	cases := map[string]struct{ kind, spec, edit, want string }{
		"capic-cluster": {cluster, "controlPlaneEndpoint: {host: '', port: 0}, location: de/txl, credentialsRef: {name: c}, loadBalancerProviderRef: {name: lb}",
			"", ""},
		"capic-machine": {machine, vm + ", providerID: 'ionos://" + id + "', networkID: '2', failoverIP: 192.0.2.1, additionalNetworks: [{networkID: 3}]",
			"numCores: 2", ""},
		"host-later":     {cluster, "", "controlPlaneEndpoint: {host: lb.example.org, port: 443}", ""},
		"no-port":        {cluster, "controlPlaneEndpoint: {host: a}", "", "needs a port"},
		"no-location":    {cluster, "loadBalancerProviderRef: {name: lb}", "", "location is required"},
		"moves":          {cluster, "location: de/fra", "location: de/txl", "location is immutable"},
		"loses-address":  {cluster, "location: de/fra", "controlPlaneEndpoint: {host: 192.0.2.1, port: 6443}", "host is immutable"},
		"two-configs":    {cluster, "credentialsRef: {name: c}, " + uses("ionos"), "", "at most one"},
		"owner-changes":  {cluster, "credentialsRef: {name: c}, ownerID: first", "ownerID: other", "ownerID is immutable"},
		"owner-later":    {cluster, "credentialsRef: {name: c}", "ownerID: first", ""},
		"name-no-target": {cluster, "dns: {hostname: a.example.org}", "", "needs an endpoint"},
		"pools":          {machine, vm + ", ipv4PoolRef: " + pool + ", additionalNetworks: [{networkID: 3, ipv6PoolRef: " + pool + "}]", "", ""},
		"pool-no-kind":   {machine, vm + ", ipv4PoolRef: {name: p}", "", "a pool needs a kind"},
		"written":        {cluster, "location: de/fra", address + ", failoverIP: AUTO", ""},
		"behind-name":    {cluster, named, "failoverIP: 192.0.2.1", ""},
		"shares-later":   {cluster, named + ", failoverIP: None", "failoverIP: AUTO", ""},
		"stops-sharing":  {cluster, named + ", failoverIP: AUTO", "failoverIP: None", "failoverIP is immutable"},
		"two-addresses":  {cluster, address + ", failoverIP: 192.0.2.2", "", "behind a name"},
		"second-address": {cluster, address, "failoverIP: AUTO", "cannot be added"},
		"no-place":       {cluster, "failoverIP: AUTO", "", "needs a location"},
		"template-edit":  {template, "template: {spec: {" + vm + "}}", "template: {spec: {type: VCPU, disk: {sizeGB: 10}}}", ""},
		"template-rules": {template, "template: {spec: {" + vm + ", type: VCPU, cpuFamily: AMD_EPYC}}", "", "cpuFamily"},
		"template-id":    {template, "template: {spec: {" + vm + ", providerID: 'ionos://" + id + "'}}", "", "cannot be in a template"},
		"vcpu-family":    {machine, vm + ", type: VCPU, cpuFamily: AMD_EPYC", "", "cpuFamily"},
		"little-memory":  {machine, vm + ", memoryMB: 1024", "", "2048"},
		"bad-failover":   {machine, vm + ", failoverIP: auto", "", "AUTO or an IPv4"},
		"leaves-lan":     {machine, vm + ", networkID: '2'", "networkID: null", "networkID is immutable"},
		"drops-last-nic": {machine, vm + ", additionalNetworks: [networkID: 3, networkID: 4]", "additionalNetworks: [networkID: 3]", ""},
		"shifts-nics":    {machine, vm + ", additionalNetworks: [networkID: 3, networkID: 4]", "additionalNetworks: [networkID: 4]", "at the end of the list"},
		"leaves-group":   {machine, vm + ", failoverIP: AUTO", "failoverIP: null", "failoverIP is immutable"},
		"leaves-cluster": {machine, vm + ", clusterRef: {name: a}", "clusterRef: {name: b}", "clusterRef is immutable"},
		"other-image":    {machine, vm, "disk: {image: {id: null, alias: 'debian:latest'}}", "another image"},
		"other-version":  {machine, vm, "version: v2", "version is immutable"},
		"shrinks":        {machine, vm, "disk: {sizeGB: 10}", "only grow"},
	}
	tm := newTeam(t)
	for name, tc := range cases {
		// Paused, it composes nothing: a credentialsRef would name the real IONOS.
		if err := tm.admit(tm.object(tc.kind, name, "%s", tc.spec), "spec: {%s}", tc.edit); tc.want == "" {
			tm.must(err)
		} else {
			tm.invalid(name, err, tc.want)
		}
	}
	spec := as[compositev1.IonosCloudMachine](tm, tm.object(machine, "shrinks", "")).Spec
	tm.equal("defaults", []any{"ENTERPRISE", int32(1), int32(3072), "AUTO", "HDD", int32(20)},
		[]any{spec.Type, spec.NumCores, spec.MemoryMB, spec.AvailabilityZone, spec.Disk.DiskType, spec.Disk.SizeGB})
}
