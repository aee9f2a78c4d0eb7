package functions

import (
	"fmt"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/step"
)

const clusterInput = "input: {apiVersion: fn.frontage.crossplane.io/v1alpha1, kind: IonosCloudClusterInput"

func runCluster(t *testing.T, spec, observed, required string) *fnv1.RunFunctionResponse {
	t.Helper()
	return run(t, fmt.Sprintf("%s, defaults: {ownerID: platform}}\nobserved: {composite: {resource: {metadata: "+
		"{namespace: team, name: prod}, spec: {%s}}}, resources: %s}\nrequiredResources: {%s}",
		clusterInput, spec, observed, required))
}

// The children's names are in their ownership markers, and must never change.
func TestWholeResponseForACluster(t *testing.T) {
	got := run(t, clusterInput+`}
observed:
  composite:
    resource:
      kind: IonosCloudCluster
      metadata: {namespace: team, name: prod}
      spec:
        location: de/fra
        credentialsRef: {name: creds}
        ownerID: prod-eu
        managementPolicies: [Observe]
        adopt: Always
        dns: {hostname: API.example.org., providerConfigRef: {kind: ClusterProviderConfig, name: bind}}
  resources:
    frontage-endpoint: {resource: {status: {`+isReady+`, atProvider: {id: block, ips: [192.0.2.1]}}}}
desired: {resources: {earlier: {resource: {kind: ConfigMap}}}}
requiredResources:
  IonosCloudMachine:
    items:
    - resource: {metadata: {name: cp}, spec: {datacenterID: dc, clusterRef: {name: prod}, controlPlane: true}}
    - resource:
        metadata: {name: worker, labels: {cluster.x-k8s.io/cluster-name: prod, cluster.x-k8s.io/deployment-name: web}}
        spec: {datacenterID: dc, networkID: "7", failoverIP: AUTO}
`)
	wantResponse(t, got, `
meta: {ttl: 30s}
requirements: {resources: {IonosCloudMachine: {apiVersion: frontage.crossplane.io/v1alpha1, kind: IonosCloudMachine, matchLabels: {}, namespace: team}}}
conditions: [{type: Configured, status: STATUS_CONDITION_FALSE, reason: Creating, message: waiting for the Record, target: TARGET_COMPOSITE_AND_CLAIM}]
desired:
  composite:
    ready: READY_FALSE
    resource: {status: {ready: false, controlPlaneEndpoint: {host: 192.0.2.1, port: 6443}, controlPlaneEndpointIPBlockID: block, ownerID: prod-eu}}
  resources:
    earlier: {resource: {kind: ConfigMap}}
    frontage-config:
      ready: READY_TRUE
      resource:
        apiVersion: frontage.m.crossplane.io/v1alpha1
        kind: ProviderConfig
        metadata: {namespace: team, name: &config prod-ionos-44e3872f}
        spec: {ownerID: prod-eu, ionos: {tokenSecretRef: {name: creds, key: token}, endpointKey: apiURL, caBundleKey: caBundle}}
    frontage-endpoint:
      ready: READY_TRUE
      resource:
        apiVersion: &v ionos.frontage.m.crossplane.io/v1alpha1
        kind: IPBlock
        metadata: {namespace: team, name: &endpoint prod-ip-ecc7fcbd}
        spec:
          <<: &common {providerConfigRef: {kind: ProviderConfig, name: *config}, managementPolicies: [Observe]}
          forProvider: {name: ipb-team-prod, location: de/fra}
    frontage-name/api.example.org:
      ready: READY_FALSE
      resource:
        apiVersion: dns.frontage.m.crossplane.io/v1alpha1
        kind: Record
        metadata: {namespace: team, name: prod-name-9a41ef27}
        spec:
          providerConfigRef: {kind: ClusterProviderConfig, name: bind}
          managementPolicies: [Observe]
          forProvider: {name: api.example.org, type: A, values: [192.0.2.1], adopt: Always}
    frontage-lan/dc:
      ready: READY_FALSE
      resource:
        apiVersion: *v
        kind: LAN
        metadata: {namespace: team, name: &lan prod-lan-5663b319}
        spec: {<<: *common, forProvider: {name: lan-team-prod, datacenterID: dc, public: true, ipv6CidrBlock: AUTO}}
    frontage-failover/control-plane/dc/0:
      ready: READY_TRUE
      resource:
        apiVersion: *v
        kind: IPFailover
        metadata: {namespace: team, name: &cp prod-failover-517d73b6}
        spec: {<<: *common, forProvider: {datacenterID: dc, lanRef: {name: *lan}, ipBlockRef: {name: *endpoint},
            memberLabels: {frontage.crossplane.io/failover: *cp}}}
    frontage-block/auto/web/dc:
      ready: READY_FALSE
      resource:
        apiVersion: *v
        kind: IPBlock
        metadata: {namespace: team, name: &auto prod-ip-4bd47ff0}
        spec: {<<: *common, forProvider: {datacenterID: dc}}
    frontage-failover/auto/web/dc/7:
      ready: READY_TRUE
      resource:
        apiVersion: *v
        kind: IPFailover
        metadata: {namespace: team, name: &web prod-failover-90bd7d11}
        spec: {<<: *common, forProvider: {datacenterID: dc, lanID: 7, ipBlockRef: {name: *auto}, memberLabels: {frontage.crossplane.io/failover: *web}}}
`)
}

func TestIonosCloudCluster(t *testing.T) {
	const (
		ip       = "controlPlaneEndpoint: {host: 192.0.2.1, port: 443}"
		ownIP    = "location: de/fra, " + ip
		named    = "location: de/fra, controlPlaneEndpoint: {host: api.example.org, port: 443}"
		cp       = "datacenterID: a, controlPlane: true"
		failover = "failover/control-plane/a/0"
	)
	cases := map[string]struct {
		spec        string
		machines    []string
		notSupplied bool
		live        map[string]string
		want        outcome
	}{
		"Nothing":        {want: outcome{"", "Available", true}},
		"Reserves":       {spec: "location: de/fra, dns: {hostname: a.example.org}", want: outcome{"endpoint", "Creating", false}},
		"UsersAddress":   {spec: ownIP, machines: []string{cp}, want: outcome{failover + " lan/a", "Creating", false}},
		"OutsideAddress": {spec: ip, machines: []string{cp}, want: outcome{"lan/a", "Creating", false}},
		"OutsideName": {
			spec: named + ", failoverIP: None", machines: []string{cp}, want: outcome{"lan/a", "Creating", false},
		},
		"NameWithoutAddress":  {spec: named, machines: []string{cp}, live: map[string]string{"lan/a": isReady}, want: outcome{"lan/a", "InvalidSpec", false}},
		"NameWithoutLocation": {spec: "controlPlaneEndpoint: {host: lb.example.org, port: 443}", want: outcome{"", "Available", true}},
		"NameForUsersAddress": {spec: named + ", failoverIP: 192.0.2.1", machines: []string{cp}, want: outcome{failover + " lan/a", "Creating", false}},
		"NameForNewAddress":   {spec: named + ", failoverIP: AUTO", machines: []string{cp}, want: outcome{"endpoint " + failover + " lan/a", "Creating", false}},
		"AnotherAddressWasReserved": {
			spec: ownIP + ", failoverIP: AUTO", live: map[string]string{"endpoint": isReady + ", atProvider: {ips: [192.0.2.7]}"},
			want: outcome{"endpoint", "InvalidSpec", false},
		},
		"LANPerDatacenter":  {machines: []string{"datacenterID: a", "datacenterID: A", "datacenterID: b"}, want: outcome{"lan/a lan/b", "Creating", false}},
		"UsersLAN":          {machines: []string{"datacenterID: a, networkID: '3'"}, want: outcome{"", "Available", true}},
		"ControlPlaneFirst": {spec: ownIP, machines: []string{cp + ", failoverIP: AUTO"}, want: outcome{failover + " lan/a", "Creating", false}},
		"WorkerGroups": {
			machines: []string{"datacenterID: a, failoverIP: AUTO", "datacenterID: a, failoverIP: AUTO", "datacenterID: a, failoverIP: 192.0.2.9"},
			want:     outcome{"block/auto//a failover/192.0.2.9/a/0 failover/auto//a/0 lan/a", "Creating", false},
		},
		"NoMemberYet": {spec: ownIP, machines: []string{cp}, live: map[string]string{"lan/a": isReady, failover: is("Waiting")},
			want: outcome{failover + " lan/a", "Available", true}},
		"NotReserved": {spec: ownIP, machines: []string{cp}, live: map[string]string{"lan/a": isReady, failover: is("Rejected")},
			want: outcome{failover + " lan/a", "Rejected", true}},
		"LastOneLeft": {
			spec: "location: de/fra", live: map[string]string{"endpoint": isReady, "lan/a": isReady, failover: isReady}, want: outcome{"endpoint", "Available", true},
		},
		"BadName": {spec: ip + ", dns: {hostname: a..b}", live: map[string]string{"name/a.b": isReady}, want: outcome{"name/a.b", "InvalidSpec", false}},
		"Renamed": {spec: ip + ", dns: {hostname: c.b}", live: map[string]string{"name/a.b": isReady}, want: outcome{"name/a.b name/c.b", "Creating", false}},
		"NewNameIsUp": {
			spec: ip + ", dns: {hostname: c.b}", live: map[string]string{"name/a.b": isReady, "name/c.b": isReady}, want: outcome{"name/c.b", "Available", true},
		},
		"BlockIsBlank": {
			spec: "location: de/fra, dns: {hostname: a.b}", live: map[string]string{"name/a.b": isReady}, want: outcome{"endpoint name/a.b", "Creating", false},
		},
		"BadToken": {
			spec: "credentialsRef: {name: c}", live: map[string]string{"config": "conditions: [{type: Healthy, status: 'False', reason: Unauthorized}]"},
			want: outcome{"config", "Unauthorized", true},
		},
		"AddressStaysInItsLAN": {
			spec: ownIP, machines: []string{"datacenterID: b, networkID: '1', controlPlane: true", cp}, live: map[string]string{"lan/a": isReady, failover: isReady},
			want: outcome{failover + " lan/a", "Conflict", true},
		},
		"KeptWhileNotSupplied": {
			notSupplied: true, live: map[string]string{"lan/a": isReady, failover: isReady, "block/auto//a": isReady},
			want: outcome{"block/auto//a " + failover + " lan/a", "Creating", false},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			required := "IonosCloudMachine: {items: [{resource: {spec: {datacenterID: foreign, clusterRef: {name: other}}}},"
			for i, spec := range tc.machines {
				required += fmt.Sprintf("{resource: {metadata: {name: m%d}, spec: {clusterRef: {name: prod}, %s}}},", i, spec)
			}
			if required += "]}"; tc.notSupplied {
				required = ""
			}
			rsp := runCluster(t, tc.spec, live(tc.live), required)
			if diff := cmp.Diff(tc.want, outcomeOf(t, rsp)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			if ttl := rsp.GetMeta().GetTtl().GetSeconds(); ttl != 30 {
				t.Errorf("the TTL is %d s; want 30", ttl)
			}
		})
	}
}

// The API server keeps its name. An earlier edit that was refused too goes,
// since it would be published once its obstacle went.
func TestRefusedNameLeavesTheFormerOne(t *testing.T) {
	got := runCluster(t, "controlPlaneEndpoint: {host: 192.0.2.1, port: 443}, dns: {hostname: new.b}", `{
  frontage-name/old.b: {resource: {metadata: {name: old}, spec: {forProvider: {name: old.b}}, status: {`+isReady+`}}},
  frontage-name/typo.b: {resource: {status: {`+is("Forbidden")+`}}},
  frontage-name/new.b: {resource: {status: {conditions: [{type: Ready, status: "False", reason: Conflict, message: taken}]}}}}`, "IonosCloudMachine: {}")
	wantResponse(t, got, `
meta: {ttl: 30s}
requirements: {resources: {IonosCloudMachine: {apiVersion: frontage.crossplane.io/v1alpha1, kind: IonosCloudMachine, matchLabels: {}, namespace: team}}}
conditions: [{type: Configured, status: STATUS_CONDITION_FALSE, reason: Conflict, message: taken, target: TARGET_COMPOSITE_AND_CLAIM}]
desired:
  composite: {ready: READY_FALSE, resource: {status: {ready: false, controlPlaneEndpoint: {host: 192.0.2.1, port: 443}}}}
  resources:
    frontage-name/old.b: {ready: READY_TRUE, resource: {metadata: {name: old}, spec: {forProvider: {name: old.b}}}}
    frontage-name/new.b:
      ready: READY_FALSE
      resource:
        apiVersion: dns.frontage.m.crossplane.io/v1alpha1
        kind: Record
        metadata: {namespace: team, name: prod-name-7851fbbd}
        spec: {forProvider: {name: new.b, type: A, values: [192.0.2.1]}}
`)
}

func TestClusterOwnerID(t *testing.T) {
	const released = "frontage-config: {resource: {spec: {ownerID: frontage}}}"
	type args struct{ defaults, spec, status, observed string }
	type want struct {
		Config, Status configv1.OwnerID
		Outcome        outcome
	}
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"None": {
			reason: "Two installations would share a default, so nothing is composed.",
			args:   args{spec: "location: de/fra"},
			want:   want{Outcome: outcome{"", "InvalidSpec", false}},
		},
		"NoneAfterAnotherConfig": {
			reason: "A refusal deletes nothing.",
			args:   args{observed: "frontage-endpoint: {resource: {}}, frontage-lan/a: {resource: {}}, frontage-name/a.b: {resource: {}}"},
			want:   want{Outcome: outcome{"endpoint lan/a name/a.b", "InvalidSpec", false}},
		},
		"Compositions": {
			reason: "A platform team may choose one for its installation.",
			args:   args{defaults: "ownerID: platform"},
			want:   want{"platform", "platform", outcome{"config", "Available", true}},
		},
		"Own": {
			reason: "The spec goes before the Composition.",
			args:   args{defaults: "ownerID: platform", spec: "ownerID: mine"},
			want:   want{"mine", "mine", outcome{"config", "Available", true}},
		},
		"Existing": {
			reason: "A cluster keeps the ID that its config has.",
			args:   args{defaults: "ownerID: platform", observed: released},
			want:   want{"frontage", "frontage", outcome{"config", "Available", true}},
		},
		"ConfigDeleted": {
			reason: "A config that is composed again gets the same ID.",
			args:   args{status: "ownerID: frontage"},
			want:   want{"frontage", "frontage", outcome{"config", "Available", true}},
		},
		"AnotherIsAdded": {
			reason: "Another ID would disown all that the cluster has.",
			args:   args{spec: "ownerID: mine", observed: released},
			want:   want{"frontage", "frontage", outcome{"config", "InvalidSpec", true}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			rsp := run(t, fmt.Sprintf(`%s, defaults: {%s}}
observed: {composite: {resource: {metadata: {namespace: team, name: prod}, spec: {credentialsRef: {name: c}, %s}, status: {%s}}}, resources: {%s}}
requiredResources: {IonosCloudMachine: {}}`, clusterInput, tc.args.defaults, tc.args.spec, tc.args.status, tc.args.observed))
			got := want{
				desired[configv1.ProviderConfig](t, rsp, "frontage-config").Spec.OwnerID,
				desiredComposite[compositev1.IonosCloudCluster](t, rsp).Status.OwnerID, outcomeOf(t, rsp),
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestMisspeltLabelTakesNoLANAway(t *testing.T) {
	rsp := runCluster(t, "", live(map[string]string{"lan/a": isReady}), `IonosCloudMachine: {items: [resource: {
  metadata: {name: m, labels: {cluster.x-k8s.io/cluster-name: prdo}}, spec: {datacenterID: a}, status: {cluster: prod}}]}`)
	if diff := cmp.Diff(outcome{"lan/a", "Available", true}, outcomeOf(t, rsp)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func desiredComposite[T any](t *testing.T, rsp *fnv1.RunFunctionResponse) *T {
	t.Helper()
	xr, err := step.Decode[T](rsp.GetDesired().GetComposite().GetResource())
	if err != nil {
		t.Fatal(err)
	}
	return xr
}

func TestClusterRecordType(t *testing.T) {
	for host, want := range map[string]string{"192.0.2.1": "A", "2001:db8::1": "AAAA", "lb.example.org": "CNAME"} {
		rsp := runCluster(t, fmt.Sprintf("controlPlaneEndpoint: {host: %q, port: 443}, dns: {hostname: a.b}", host), "{}", "")
		if diff := cmp.Diff(dnsv1.RecordSet{Type: want, Values: []string{host}},
			desired[dnsv1.Record](t, rsp, "frontage-name/a.b").ForProvider.RecordSet); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	}
}
