package functions

import (
	"fmt"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
)

const machineInput = "input: {apiVersion: fn.frontage.crossplane.io/v1alpha1, kind: IonosCloudMachineInput}"

const hasAddress = isReady + ", atProvider: {ips: [192.0.2.9]}"

// The children's names must never change. Those of the LAN and the failover
// are the ones that the cluster's test has.
func TestWholeResponseForAMachine(t *testing.T) {
	got := run(t, machineInput+`
observed:
  composite:
    resource:
      kind: IonosCloudMachine
      metadata: {namespace: team, name: cp.0, labels: {cluster.x-k8s.io/cluster-name: prod, cluster.x-k8s.io/control-plane: ""}}
      spec:
        datacenterID: dc
        type: ENTERPRISE
        numCores: 2
        memoryMB: 4096
        cpuFamily: INTEL_ICELAKE
        availabilityZone: ZONE_1
        powerState: Running
        allowReboot: true
        version: v1.34.1
        disk: {diskType: HDD, sizeGB: 20, availabilityZone: ZONE_3, image: {selector: {matchLabels: {os: k8s}, resolutionPolicy: Newest}}}
        userDataSecretRef: {name: boot, key: value}
        sshKeysSecretRef: {name: ssh, key: keys}
        additionalNetworks: [{networkID: 3, dhcp: false, vnet: v}]
        public: {hostname: cp.example.org, udpPorts: [53]}
        managementPolicies: []
  resources:
    frontage-server: {resource: {status: {`+is("Waiting")+`, atProvider: {id: the-id}}}}
    frontage-address: {resource: {status: {`+isReady+`, atProvider: {ips: [192.0.2.2], location: de/fra}}}}
    frontage-disk: {resource: {status: {conditions: [{type: Ready, status: 'False', reason: InvalidSpec,
        message: "spec.forProvider.image.selector: no match"}]}}}
    frontage-nic/0:
      resource:
        metadata: {annotations: {frontage.crossplane.io/admits-cluster: "true"}}
        status: {`+isReady+`, atProvider: {lanID: 1, ips: [192.0.2.2, 192.0.2.1], failoverIPs: [192.0.2.1], ipv6IPs: ["2001:db8::2"]}}
    frontage-nic/1: {resource: {status: {`+isReady+`, atProvider: {lanID: 3, ips: [10.0.0.2]}}}}
requiredResources:
  IonosCloudCluster/team/prod: {items: [resource: {spec: {location: de/fra, credentialsRef: {name: creds}, ownerID: prod-eu}}]}
`)
	wantResponse(t, got, `
meta: {ttl: 30s}
requirements: {resources: {IonosCloudCluster/frontage.crossplane.io/cluster-changed: {apiVersion: frontage.crossplane.io/v1alpha1, kind: IonosCloudCluster,
    matchLabels: {labels: {frontage.crossplane.io/cluster-changed: "true"}}, namespace: team}}}
conditions: [{type: Configured, status: STATUS_CONDITION_FALSE, reason: InvalidSpec, message: "spec.disk.image.selector: no match",
    target: TARGET_COMPOSITE_AND_CLAIM}]
desired:
  composite:
    ready: READY_FALSE
    resource:
      status:
        ready: false
        providerID: ionos://the-id
        cluster: prod
        server: &server cp.0-server-c18792c9
        location: de/fra
        addresses:
        - {type: ExternalIP, address: 192.0.2.2}
        - {type: ExternalIP, address: "2001:db8::2"}
        - {type: InternalIP, address: 10.0.0.2}
        - {type: ExternalDNS, address: cp.example.org}
        machineNetworkInfo:
          nicInfo:
          - {networkID: 1, primary: true, ipv4Addresses: [192.0.2.2, 192.0.2.1], ipv6Addresses: ["2001:db8::2"]}
          - {networkID: 3, primary: false, ipv4Addresses: [10.0.0.2]}
  resources:
    frontage-address:
      ready: READY_TRUE
      resource:
        apiVersion: &v ionos.frontage.m.crossplane.io/v1alpha1
        kind: IPBlock
        metadata: {namespace: team, name: &address cp.0-ip-02442e45}
        spec:
          <<: &common {providerConfigRef: {kind: ProviderConfig, name: prod-ionos-44e3872f}, managementPolicies: []}
          forProvider: {datacenterID: dc}
    frontage-disk:
      ready: READY_FALSE
      resource:
        apiVersion: *v
        kind: Volume
        metadata: {namespace: team, name: &disk cp.0-disk-d273ab9f, annotations: &withServer {frontage.m.crossplane.io/report: WithServer}}
        spec:
          <<: *common
          forProvider:
            <<: &onServer {datacenterID: dc, serverRef: {name: *server}, allowReboot: true}
            name: vol-cp.0
            sizeGB: 20
            type: HDD
            availabilityZone: ZONE_3
            image: {selector: {matchLabels: {os: k8s}, resolutionPolicy: Newest, nameContains: v1.34.1}}
            userDataSecretRef: {name: boot, key: value}
            sshKeysSecretRef: {name: ssh, key: keys}
    frontage-nic/0:
      ready: READY_TRUE
      resource:
        apiVersion: *v
        kind: NIC
        metadata:
          namespace: team
          name: &primary cp.0-nic-1bc82f2d-00
          labels: {frontage.crossplane.io/failover: prod-failover-517d73b6, frontage.crossplane.io/cluster: &peers prod-machines-67a5a9f3}
          annotations: {frontage.crossplane.io/admits-cluster: "true", frontage.m.crossplane.io/report: WhenReady}
        spec:
          <<: *common
          forProvider: {<<: *onServer, name: nic-cp.0, lanRef: {name: prod-lan-5663b319}, dhcp: true, firewallActive: true, ipBlockRef: {name: *address}}
    frontage-nic/1:
      ready: READY_TRUE
      resource:
        apiVersion: *v
        kind: NIC
        metadata: {namespace: team, name: &second cp.0-nic-1bc82f2d-01, annotations: *withServer}
        spec: {<<: *common, forProvider: {<<: *onServer, name: nic-cp.0-1, lanID: 3, dhcp: false, vnet: v}}
    frontage-rule/UDP/53:
      ready: READY_FALSE
      resource:
        apiVersion: *v
        kind: FirewallRule
        metadata: {namespace: team, name: &dns cp.0-rule-ed3a6068, annotations: &whenReady {frontage.m.crossplane.io/report: WhenReady}}
        spec: {<<: *common, forProvider: {nicRef: {name: *primary}, protocol: UDP, portRangeStart: 53}}
    frontage-rule/api-server:
      ready: READY_FALSE
      resource:
        apiVersion: *v
        kind: FirewallRule
        metadata: {namespace: team, name: &api cp.0-rule-f19f42fb, annotations: *whenReady}
        spec: {<<: *common, forProvider: {nicRef: {name: *primary}, protocol: TCP, portRangeStart: 6443}}
    frontage-rule/cluster/IPv4:
      ready: READY_FALSE
      resource:
        apiVersion: *v
        kind: FirewallRule
        metadata: {namespace: team, name: cp.0-rule-b58ddfc9, annotations: *whenReady}
        spec: {<<: *common, forProvider: {nicRef: {name: *primary}, protocol: ANY, sourceLabels: {frontage.crossplane.io/cluster: *peers}}}
    frontage-rule/cluster/IPv6/lan:
      ready: READY_FALSE
      resource:
        apiVersion: *v
        kind: FirewallRule
        metadata: {namespace: team, name: cp.0-rule-ad171dbb, annotations: *whenReady}
        spec: {<<: *common, forProvider: {nicRef: {name: *primary}, protocol: ANY, sourceIP: "2001:db8::/64"}}
    frontage-name/cp.example.org:
      ready: READY_FALSE
      resource:
        apiVersion: dns.frontage.m.crossplane.io/v1alpha1
        kind: Record
        metadata: {namespace: team, name: cp.0-name-bd4e8e46}
        spec: {<<: *common, forProvider: {name: cp.example.org, type: A, values: [192.0.2.2]}}
    frontage-server:
      ready: READY_FALSE
      resource:
        apiVersion: *v
        kind: Server
        metadata: {namespace: team, name: *server, annotations: *whenReady}
        spec:
          <<: *common
          forProvider:
            name: cp.0
            hostname: cp-0
            datacenterID: dc
            type: ENTERPRISE
            cores: 2
            ramMB: 4096
            cpuFamily: INTEL_ICELAKE
            availabilityZone: ZONE_1
            powerState: Running
            allowReboot: true
            rebootGroup: *peers
            bootVolumeRef: {name: *disk}
            startAfter: {nics: [name: *primary, name: *second], firewallRules: [name: *dns, name: *api]}
`)
}

func runMachine(t *testing.T, name, spec, status, cluster string, statuses map[string]string) *fnv1.RunFunctionResponse {
	t.Helper()
	if cluster != "" {
		cluster = "resource: {" + cluster + "}"
	}
	return run(t, fmt.Sprintf(`%s
observed: {composite: {resource: {metadata: {namespace: team, name: %s}, spec: {datacenterID: a, %s}, status: {%s}}}, resources: %s}
requiredResources: {IonosCloudCluster/team/prod: {items: [%s]}}`, machineInput, name, spec, status, live(statuses), cluster))
}

func TestIonosCloudMachine(t *testing.T) {
	const (
		worker  = "clusterRef: {name: prod}"
		cp      = worker + ", controlPlane: true"
		cluster = "spec: {location: de/fra, providerConfigRef: {kind: ProviderConfig, name: clusters}}"
		own     = "providerConfigRef: {kind: ProviderConfig, name: own}"
		basic   = "disk nic/0 server"
	)
	up := map[string]string{"disk": isReady, "nic/0": hasAddress, "server": isReady}
	cases := map[string]struct {
		spec, status, cluster string
		live                  map[string]string
		want                  outcome
		config                string
	}{
		"Alone":           {want: outcome{"disk lan/a nic/0 server", "Creating", false}},
		"UsersLAN":        {spec: "networkID: '2', " + own, live: up, want: outcome{basic, "Available", true}, config: "own"},
		"AloneNoFailover": {spec: "networkID: '2', failoverIP: AUTO", want: outcome{basic, "InvalidSpec", false}},
		"Worker":          {spec: worker, cluster: cluster, live: up, want: outcome{basic, "Available", true}, config: "clusters"},
		"OwnConfig":       {spec: worker + ", " + own, cluster: cluster, want: outcome{basic, "Creating", false}, config: "own"},
		"NoClusterYet":    {spec: worker, want: outcome{"", "Waiting", false}},
		"ClusterGone":     {spec: worker, live: up, want: outcome{basic, "Waiting", true}, config: "live"},
		"ServerGoneToo":   {spec: worker, live: map[string]string{"disk": isReady, "nic/0": hasAddress}, want: outcome{"disk nic/0", "Waiting", false}},
		"ClusterDeleting": {spec: worker, cluster: cluster + ", metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}",
			live: up, want: outcome{basic, "Waiting", true}, config: "clusters"},
		"AwaitsFailoverIP": {spec: cp, cluster: cluster, live: up, want: outcome{basic, "Creating", false}, config: "clusters"},
		"Handover":         {spec: cp, status: "ready: true", cluster: cluster, live: up, want: outcome{basic, "Creating", true}, config: "clusters"},
		"OutsideBalancer":  {spec: cp, cluster: "spec: {}", live: up, want: outcome{basic, "Available", true}},
		"APIPortIsListed": {
			spec: cp + ", public: {hostname: a.b, ports: [22, 6443]}", cluster: cluster,
			want: outcome{"address disk nic/0 rule/TCP/22 rule/TCP/6443 rule/cluster/IPv4 server", "Creating", false}, config: "clusters",
		},
		"CauseBeforeWait": {
			spec: worker, cluster: cluster, live: map[string]string{"disk": is("Waiting"), "server": is("Rejected")},
			want: outcome{basic, "Rejected", false}, config: "clusters",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			rsp := runMachine(t, "vm", tc.spec, tc.status, tc.cluster, tc.live)
			if diff := cmp.Diff(tc.want, outcomeOf(t, rsp)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			var config string
			if ref := desired[ionosv1.Server](t, rsp, "frontage-server").ProviderConfigReference; ref != nil {
				config = ref.Name
			}
			if config != tc.config {
				t.Errorf("the Server's config is %q; want %q", config, tc.config)
			}
		})
	}
}

func TestAMachineWaitsForItsAddress(t *testing.T) {
	const public = "public: {hostname: vm.example.org}"
	type args struct{ spec, primary, second string }
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   bool
	}{
		"None":      {"The NIC is Ready before the server starts.", args{}, false},
		"Leased":    {"Then IONOS picks one.", args{primary: "ips: [192.0.2.9]"}, true},
		"Shared":    {"A failover IP is not the machine's own.", args{primary: "ips: [192.0.2.1], failoverIPs: [192.0.2.1]"}, false},
		"Stopped":   {"It gets none while it is off.", args{spec: "powerState: Stopped"}, true},
		"Second":    {"Every NIC counts.", args{spec: "additionalNetworks: [networkID: 3]", primary: "ips: [192.0.2.9]"}, false},
		"NoDHCP":    {"Unless it asks for none.", args{spec: "additionalNetworks: [{networkID: 3, dhcp: false}]", primary: "ips: [192.0.2.9]"}, true},
		"Both":      {"With both it is Ready.", args{"additionalNetworks: [networkID: 3]", "ips: [192.0.2.9]", "ips: [10.0.0.2]"}, true},
		"Reserving": {"A public machine needs the reserved one.", args{spec: public, primary: "ips: [192.0.2.9]"}, false},
		"Reserved":  {"That is enough.", args{spec: public, primary: "ips: [192.0.2.2]"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			at := func(fields string) string { return isReady + ", atProvider: {" + fields + "}" }
			rsp := runMachine(t, "vm", "networkID: '2', "+tc.args.spec, "", "", map[string]string{
				"disk": isReady, "server": isReady, "address": at("ips: [192.0.2.2]"), "nic/0": at(tc.args.primary), "nic/1": at(tc.args.second),
				"name/vm.example.org": isReady,
			})
			if got := willBeReady(rsp); got != tc.want {
				t.Errorf("%s\nReady is %t: %v", tc.reason, got, rsp.GetConditions())
			}
		})
	}
}

func TestNICsOfALongNameKeepTheirOrder(t *testing.T) {
	rsp := runMachine(t, strings.Repeat("m", 63), "additionalNetworks: ["+strings.Repeat("{networkID: 2},", 11)+"]", "", "", nil)
	var last string
	for i := range 12 {
		name := desired[ionosv1.NIC](t, rsp, fmt.Sprint("frontage-nic/", i)).Name
		if name <= last {
			t.Errorf("NIC %d is named %q, which is not after %q", i, name, last)
		}
		last = name
	}
}

func TestVersionCanBeLeftOutOfTheSelector(t *testing.T) {
	rsp := runMachine(t, "vm", "version: v1, disk: {image: {selector: {matchLabels: {a: b}, useMachineVersion: false}}}", "", "", nil)
	want := &ionosv1.ImageSelector{MatchLabels: map[string]ionosv1.LabelValue{"a": "b"}}
	if diff := cmp.Diff(want, desired[ionosv1.Volume](t, rsp, "frontage-disk").ForProvider.Image.Selector); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestTTLStaysShortWhileTheBreakerIsOpen(t *testing.T) {
	for responsive, want := range map[string]int64{"True": 300, "False": 30} {
		rsp := runMachine(t, "vm", "networkID: '1'", "conditions: [{type: Responsive, status: '"+responsive+"'}]", "",
			map[string]string{"disk": isReady, "nic/0": hasAddress, "server": isReady})
		if got := rsp.GetMeta().GetTtl().GetSeconds(); got != want {
			t.Errorf("with Responsive=%s the TTL is %d s; want %d", responsive, got, want)
		}
	}
}
