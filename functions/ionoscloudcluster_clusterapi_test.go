package functions

import (
	"fmt"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
)

const (
	ownedByCluster = "ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod}]"
	bridged        = "conditions: [{type: Paused, status: 'False', reason: NotPaused}]"
	reservedBlock  = "frontage-endpoint: {resource: {status: {" + isReady + ", atProvider: {id: block, ips: [192.0.2.1]}}}}"
)

// A clusterCase is a cluster named prod, and the machines of its namespace.
type clusterCase struct {
	metadata, spec, status, observed string
	machines                         []string
}

func (c clusterCase) run(t *testing.T) *fnv1.RunFunctionResponse {
	t.Helper()
	var machines string
	for _, m := range c.machines {
		machines += "{resource: {" + m + "}},"
	}
	return run(t, fmt.Sprintf(`%s}
observed: {composite: {resource: {metadata: {namespace: team, name: prod, %s}, spec: {%s}, status: {%s}}}, resources: {%s}}
requiredResources: {IonosCloudMachine: {items: [%s]}}`, clusterInput, c.metadata, c.spec, c.status, c.observed, machines))
}

func TestWhenAClusterIsProvisioned(t *testing.T) {
	const written = "location: de/fra, failoverIP: AUTO, controlPlaneEndpoint: {host: 192.0.2.1, port: 6443}"
	type want struct {
		Children    string
		Provisioned bool
		Domains     int
	}
	for name, tc := range map[string]struct {
		reason string
		args   clusterCase
		want   want
	}{
		"Alone": {"Without a Cluster, the status has nothing of the contract.", clusterCase{spec: written, observed: reservedBlock}, want{"endpoint", false, 0}},
		"NoBridge": {
			"Nothing would hold up a move.", clusterCase{metadata: ownedByCluster, spec: written, observed: reservedBlock}, want{"endpoint", false, 2},
		},
		"NotInSpec": {
			"Cluster API would read an empty endpoint.",
			clusterCase{metadata: ownedByCluster, spec: "location: de/fra", status: bridged, observed: reservedBlock}, want{"endpoint", false, 2},
		},
		"Written": {
			"The address stays reserved once it is in the spec.",
			clusterCase{metadata: ownedByCluster, spec: written, status: bridged, observed: reservedBlock}, want{"endpoint", true, 2},
		},
		"Sticks": {
			"A later problem does not take it back.",
			clusterCase{metadata: ownedByCluster, spec: written, status: bridged + ", initialization: {provisioned: true}"}, want{"endpoint", true, 2},
		},
		"ManagedByAnother": {
			"That system provides the endpoint, and says when.",
			clusterCase{metadata: ownedByCluster + ", annotations: {cluster.x-k8s.io/managed-by: ''}", spec: "location: de/fra, dns: {hostname: a.b}", status: bridged},
			want{},
		},
	} {
		t.Run(name, func(t *testing.T) {
			rsp := tc.args.run(t)
			status := desiredComposite[compositev1.IonosCloudCluster](t, rsp).Status
			if diff := cmp.Diff(tc.want, want{outcomeOf(t, rsp).Children, status.Initialization.Provisioned, len(status.FailureDomains)}); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestAnEndpointByName(t *testing.T) {
	const named = "location: de/txl, controlPlaneEndpoint: {host: api.example.org, port: 6443}, dns: {hostname: API.example.org.}"
	cp := []string{"metadata: {name: cp}, spec: {clusterRef: {name: prod}, datacenterID: a, controlPlane: true}"}
	for spec, want := range map[string]string{", failoverIP: AUTO": "192.0.2.1", ", failoverIP: 192.0.2.9": "192.0.2.9"} {
		rsp := clusterCase{spec: named + spec, observed: reservedBlock, machines: cp}.run(t)
		shared := desired[ionosv1.IPFailover](t, rsp, "frontage-failover/control-plane/a/0").ForProvider
		if shared.IPBlockRef != nil && shared.IP == "" {
			shared.IP = "192.0.2.1"
		}
		got := append(desired[dnsv1.Record](t, rsp, "frontage-name/api.example.org").ForProvider.Values,
			string(shared.IP), desiredComposite[compositev1.IonosCloudCluster](t, rsp).Status.FailoverIP)
		if diff := cmp.Diff([]string{want, want, want}, got); diff != "" {
			t.Errorf("The Record, the failover and the status with%s: -want +got:\n%s", spec[1:], diff)
		}
	}
	running := clusterCase{spec: "location: de/txl, controlPlaneEndpoint: {host: api.example.org, port: 6443}", status: "ready: true"}
	if diff := cmp.Diff(outcome{"", "InvalidSpec", true}, outcomeOf(t, running.run(t))); diff != "" {
		t.Errorf("A cluster that runs is asked, and stays Ready: -want +got:\n%s", diff)
	}
}

func TestWhatAClusterSharesWithMachinesOfClusterAPI(t *testing.T) {
	const (
		labelled = "metadata: {name: m, labels: {cluster.x-k8s.io/cluster-name: %s}, " + ownedByMachine + "}, spec: {datacenterID: a, %s}, status: {%s}"
		existing = "providerID: 'ionos://" + serverID + "'"
		shared   = "frontage-lan/a: {resource: {}}, frontage-failover/auto//a/0: {resource: {}}"
	)
	machine := func(label, spec, status string) string { return fmt.Sprintf(labelled, label, spec, status) }
	released, looking := machine("capi", "", fromMachine), machine("capi", existing, "")
	type want struct{ Children, Imports string }
	for name, tc := range map[string]struct {
		reason string
		args   clusterCase
		want   want
	}{
		"Waiting": {"Nothing is made before the bootstrap data.", clusterCase{machines: []string{machine("prod", "", "clusterAPI: {waiting: x}")}}, want{}},
		"NoMachineYet": {
			"Nor for a machine that was written by hand.",
			clusterCase{machines: []string{"metadata: {labels: {cluster.x-k8s.io/cluster-name: prod}}, spec: {datacenterID: a}"}}, want{},
		},
		"Released": {"The Cluster may have another name.", clusterCase{machines: []string{released}}, want{Children: "lan/a"}},
		"Restored": {
			"A machine without its status takes nothing away.",
			clusterCase{observed: shared, machines: []string{looking}}, want{Children: "failover/auto//a/0 lan/a"},
		},
		"LANUnknown": {"A server that is yet to be found is in a LAN already.", clusterCase{machines: []string{released, looking}}, want{}},
		"LANFound": {
			"That becomes the cluster's.",
			clusterCase{machines: []string{released, looking, machine("capi", existing, fromMachine+", server: s, networkID: 7")}}, want{"lan/a", "7"},
		},
		"HasItsOwn": {
			"A LAN that it has is not given up for it.",
			clusterCase{observed: shared, machines: []string{machine("capi", existing, fromMachine+", server: s, networkID: 7")}}, want{Children: "lan/a"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			tc.args.metadata = ownedByCluster + ", labels: {cluster.x-k8s.io/cluster-name: capi}"
			rsp := tc.args.run(t)
			if diff := cmp.Diff(tc.want, want{outcomeOf(t, rsp).Children, meta.GetExternalName(desired[ionosv1.LAN](t, rsp, "frontage-lan/a"))}); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}
