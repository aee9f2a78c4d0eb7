package functions

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
)

const input = "input: {apiVersion: fn.frontage.crossplane.io/v1alpha1, kind: DNSRecordInput"

// No config is watched for its own changes.
const signalsRequired = `
requirements:
  resources:
    ClusterProviderConfig/frontage.m.crossplane.io/configs-changed:
      {apiVersion: frontage.m.crossplane.io/v1alpha1, kind: ClusterProviderConfig,
          matchLabels: &signal {labels: {frontage.m.crossplane.io/configs-changed: "true"}}}
    ProviderConfig/frontage.m.crossplane.io/configs-changed:
      {apiVersion: frontage.m.crossplane.io/v1alpha1, kind: ProviderConfig, matchLabels: *signal, namespace: team}`

const bindSupplied = `
requiredResources:
  ProviderConfig: {}
  ClusterProviderConfig: {items: [resource: {metadata: {name: bind}, spec: {access: [namespaces: [team]], zones: [name: example.org]}}]}
`

// The child's name is part of its ownership marker, and must never change.
// Only Crossplane's own claimRef says where it goes.
func TestWholeResponseForAClaim(t *testing.T) {
	got := run(t, input+`, defaults: {ttl: 60}}
context: {earlier: kept}
observed:
  composite:
    resource:
      kind: XDNSRecord
      metadata: {name: www-x7k2p}
      spec: {claimRef: {kind: DNSRecordClaim, namespace: team, name: www}, claimref: {namespace: other}, name: WWW.example.org., type: A,
          values: [192.0.2.1], managementPolicies: []}
desired:
  composite: {resource: {status: {earlier: kept}}}
  resources: {earlier: {resource: {kind: ConfigMap}, ready: READY_TRUE}}
requiredResources:
  ProviderConfig: {}
  ClusterProviderConfig: {items: [resource: {metadata: {name: bind}, spec: {access: [namespaces: [team]], zones: [name: example.org]}}]}
`)
	wantResponse(t, got, `
meta: {ttl: 30s}
context: {earlier: kept}`+signalsRequired+`
conditions:
- {type: Configured, status: STATUS_CONDITION_FALSE, reason: Creating, message: "bind: waiting for the Record", target: TARGET_COMPOSITE_AND_CLAIM}
desired:
  composite:
    resource:
      status:
        earlier: kept
        fqdn: www.example.org
        integrations: [{name: bind, kind: ClusterProviderConfig, record: www-bind-43089ccc, ready: false, reason: Creating, message: waiting for the Record}]
  resources:
    earlier: {resource: {kind: ConfigMap}, ready: READY_TRUE}
    frontage-record/ClusterProviderConfig/bind:
      ready: READY_FALSE
      resource:
        apiVersion: dns.frontage.m.crossplane.io/v1alpha1
        kind: Record
        metadata: {namespace: team, name: www-bind-43089ccc}
        spec:
          providerConfigRef: {kind: ClusterProviderConfig, name: bind}
          managementPolicies: []
          forProvider: {name: WWW.example.org., type: A, ttl: 60, values: [192.0.2.1]}
`)
}

// Crossplane watches what is required, and changes to it open the circuit breaker.
func TestNamedIntegrationsAreAllThatIsRequired(t *testing.T) {
	got := run(t, input+`, defaults: {integrations: [" bind", ProviderConfig/own, Other/kind]}}
observed:
  composite: {resource: {kind: DNSRecord, metadata: {namespace: team, name: www}, spec: {name: www.example.org, type: A}}}
  resources:
    frontage-record/ClusterProviderConfig/old:
      resource:
        metadata: {name: www-old-e229b24a}
        spec: {forProvider: {values: [192.0.2.1]}}
        status: {conditions: [{type: Ready, status: "True"}, {type: Synced, status: "False", reason: ReconcileError, message: "spec.providerConfigRef: gone"}]}
`)
	wantResponse(t, got, `
meta: {ttl: 30s}
requirements:
  resources:
    ClusterProviderConfig//bind: {apiVersion: &v frontage.m.crossplane.io/v1alpha1, kind: ClusterProviderConfig, matchName: bind}
    ClusterProviderConfig//old: {apiVersion: *v, kind: ClusterProviderConfig, matchName: old}
    ProviderConfig/team/bind: {apiVersion: *v, kind: ProviderConfig, namespace: team, matchName: bind}
    ProviderConfig/team/own: {apiVersion: *v, kind: ProviderConfig, namespace: team, matchName: own}
conditions: [{type: Configured, status: STATUS_CONDITION_FALSE, reason: Creating, message: waiting for Crossplane to supply the provider configs,
    target: TARGET_COMPOSITE_AND_CLAIM}]
desired:
  composite:
    ready: READY_FALSE
    resource:
      status:
        fqdn: www.example.org
        integrations: [{name: old, kind: ClusterProviderConfig, record: &name www-old-e229b24a, ready: true, reason: ReconcileError,
            message: "spec.integrations: gone"}]
  resources:
    frontage-record/ClusterProviderConfig/old:
      ready: READY_TRUE
      resource: {metadata: {name: *name}, spec: {forProvider: {values: [192.0.2.1]}}}
`)
}

func TestNamesakesAreToldApart(t *testing.T) {
	got := run(t, input+`}
observed: {composite: {resource: {metadata: {namespace: team, name: www}, spec: {name: www.example.org, type: A}}}}
requiredResources:
  ProviderConfig: {items: [&bind {resource: {metadata: {name: bind}, spec: &spec {access: [namespaces: [team]], zones: [name: example.org]}}}]}
  ClusterProviderConfig: {items: [*bind, resource: {metadata: {name: cf}, spec: *spec}]}
`)
	wantResponse(t, got, `
meta: {ttl: 30s}`+signalsRequired+`
conditions:
- type: Configured
  status: STATUS_CONDITION_FALSE
  reason: AmbiguousIntegration
  target: TARGET_COMPOSITE_AND_CLAIM
  message: >-
    spec.integrations: several integrations cover www.example.org (ClusterProviderConfig/bind, ProviderConfig/bind, cf):
    list those to publish to, or "*" for all
desired: {composite: {ready: READY_FALSE, resource: {status: {fqdn: www.example.org}}}}
`)
}

// Only a DNSRecord's own schema refuses the edit, and a Record's name is immutable.
func TestAnotherNameLeavesTheRecords(t *testing.T) {
	got := run(t, input+`}
observed:
  composite: {resource: {kind: WebApp, metadata: {namespace: team, name: www}, spec: {name: new.example.org, type: A, values: [192.0.2.2]}}}
  resources:
    frontage-record/ClusterProviderConfig/bind:
      resource: {metadata: {name: live}, spec: {forProvider: {name: Old.example.org., values: [192.0.2.1]}}, status: {`+isReady+`}}`+bindSupplied)
	wantResponse(t, got, `
meta: {ttl: 30s}`+signalsRequired+`
conditions:
- type: Configured
  status: STATUS_CONDITION_FALSE
  reason: InvalidSpec
  target: TARGET_COMPOSITE_AND_CLAIM
  message: "spec.name is immutable: put back old.example.org, and create another resource for another name"
desired:
  composite:
    ready: READY_FALSE
    resource: {status: {fqdn: old.example.org, integrations: [{name: bind, kind: ClusterProviderConfig, record: live, ready: true, reason: Available}]}}
  resources:
    frontage-record/ClusterProviderConfig/bind:
      ready: READY_TRUE
      resource: {metadata: {name: live}, spec: {forProvider: {name: Old.example.org., values: [192.0.2.1]}}}
`)
}

func TestDNSRecord(t *testing.T) {
	const (
		bind       = "{metadata: {name: bind}, spec: {access: [namespaces: [team]], zones: [name: Example.org.]}}"
		cloudflare = "{metadata: {name: cf}, spec: {cloudflare: {}, access: [namespaces: [team]], zones: [name: example.org]}}"
		elsewhere  = "{metadata: {name: other}, spec: {access: [namespaces: [team]], zones: [name: example.net]}}"
		unlisted   = "{metadata: {name: any}, spec: {access: [namespaces: [team]]}}"
		closed     = "{metadata: {name: closed}, spec: {zones: [name: example.org], access: [namespaces: [admin]]}}"
		inner      = "{metadata: {name: inner}, spec: {access: [namespaces: [team]], zones: [name: int.example.org]}}"
		secret     = "{metadata: {name: secret}, spec: {access: [namespaces: [admin]], zones: [name: int.example.org]}}"
		lapsed     = "{metadata: {name: old}, spec: {access: [namespaces: [team]], zones: [name: example.net]}}"
		selective  = "{metadata: {name: sel}, spec: {zones: [name: example.org], access: [namespaceSelector: {matchLabels: {tier: web}}]}}"
		mirrored   = "{metadata: {name: main}, spec: {access: [namespaces: [team]], zones: [{name: example.org, mirrorTo: bind}]}}"
		conflict   = "{type: Ready, status: 'False', reason: Conflict}"
		db         = "db.int.example.org"
		ready      = "{type: Ready, status: 'True', reason: Available}"
	)
	type result struct {
		// Records has a + after each that is ready, and a ! after each with Cloudflare's settings.
		Records, Reason string
		ForcedUnready   bool
	}
	cases := map[string]struct {
		name, spec     string
		cluster, local []string
		notSupplied    bool
		// live has the conditions of each observed Record.
		live map[string]string
		// at is the status.atProvider of each, and values what they have.
		at, values string
		namespace  string
		want       result
	}{
		"Ready": {
			cluster: []string{bind, elsewhere, unlisted, closed}, live: map[string]string{"bind": ready}, want: result{"bind+", "Available", false},
		},
		"NoIntegration":    {cluster: []string{elsewhere, unlisted}, want: result{"", "NoIntegration", true}},
		"Forbidden":        {cluster: []string{closed}, want: result{"", "Forbidden", true}},
		"BadName":          {name: "a..example.org", cluster: []string{bind}, want: result{"", "InvalidSpec", true}},
		"Ambiguous":        {cluster: []string{bind, cloudflare}, want: result{"", "AmbiguousIntegration", true}},
		"LaterIsNotJoined": {cluster: []string{bind, cloudflare}, live: map[string]string{"bind": ready}, want: result{"bind+", "AmbiguousIntegration", false}},
		"NotMovedUnasked":  {cluster: []string{cloudflare}, live: map[string]string{"bind": ready}, want: result{"bind+", "AmbiguousIntegration", false}},
		"All": {
			spec: "integrations: ['*'], cloudflare: {proxied: true}", cluster: []string{bind, cloudflare, closed}, want: result{"bind cf!", "Creating", false},
		},
		"MirrorIsNoRival":     {cluster: []string{bind, mirrored}, want: result{"main", "Creating", false}},
		"MirrorIsNotDoubled":  {spec: "integrations: ['*']", cluster: []string{bind, mirrored}, want: result{"main", "Creating", false}},
		"NotMovedFromAMirror": {cluster: []string{bind, mirrored}, live: map[string]string{"bind": ready}, want: result{"bind+", "AmbiguousIntegration", false}},
		"ExtrasForNobody":     {spec: "cloudflare: {proxied: true}", cluster: []string{bind}, want: result{"bind!", "Creating", false}},
		"NamedWithoutZones":   {spec: "integrations: [any]", cluster: []string{bind, unlisted}, want: result{"any", "Creating", false}},
		"Removed": {spec: "integrations: [cf]", cluster: []string{bind, cloudflare},
			live: map[string]string{"bind": ready, "cf": ready}, want: result{"cf+", "Available", false}},
		"BothKinds": {spec: "integrations: [bind]", cluster: []string{bind}, local: []string{bind}, want: result{"", "AmbiguousIntegration", true}},
		"Qualified": {
			spec: "integrations: [ProviderConfig/bind]", cluster: []string{bind}, local: []string{bind}, want: result{"ProviderConfig/bind", "Creating", false},
		},

		"KeptWhileNotSupplied": {notSupplied: true, live: map[string]string{"bind": ready}, want: result{"bind+", "Creating", true}},
		"KeptWhenConfigIsGone": {live: map[string]string{"bind": ready}, want: result{"bind+", "Available", false}},
		"KeptWhenAllAreGone":   {spec: "integrations: ['*']", live: map[string]string{"bind": ready}, want: result{"bind+", "Available", false}},
		"KeptDespiteATypo": {
			spec: "integrations: [bnid]", cluster: []string{bind}, live: map[string]string{"bind": ready}, want: result{"bind+", "NoIntegration", true},
		},
		"KeptIfTheNewOneCannot": {
			spec: "integrations: [other]", cluster: []string{bind, elsewhere}, live: map[string]string{"bind": ready}, want: result{"bind+", "NoIntegration", true},
		},
		"KeptIfTheNewOneForbids": {
			spec: "integrations: [closed]", cluster: []string{bind, closed}, live: map[string]string{"bind": ready}, want: result{"bind+", "Forbidden", true},
		},
		"KeptBesideANamesake": {spec: "integrations: [bind]", cluster: []string{bind}, local: []string{bind},
			live: map[string]string{"bind": ready}, want: result{"bind+", "Available", false}},

		"KeptBesideANamedOne": {
			spec: "integrations: [bind, typo], cloudflare: {proxied: true}", cluster: []string{bind, cloudflare},
			live: map[string]string{"cf": ready}, want: result{"bind cf+", "NoIntegration", true},
		},
		"AllAndANamedOne": {spec: "integrations: [any, ' * ']", cluster: []string{bind, unlisted}, want: result{"any bind", "Creating", false}},
		"NoSuchName":      {spec: "integrations: [' ', a/b, ProviderConfig/]", cluster: []string{bind}, want: result{"", "NoIntegration", true}},

		"NoAccess": {cluster: []string{"{metadata: {name: bind}, spec: {zones: [name: example.org]}}"}, want: result{"", "Forbidden", true}},
		"OwnNeedsNoRule": {
			local: []string{"{metadata: {namespace: team, name: own}, spec: {zones: [name: example.org]}}"}, want: result{"ProviderConfig/own", "Creating", false},
		},
		"Selected": {
			cluster: []string{selective}, namespace: "{metadata: {name: team, labels: {tier: web}}}", want: result{"sel", "Creating", false},
		},
		"NotSelected":               {cluster: []string{selective}, namespace: "{metadata: {name: team}}", want: result{"", "Forbidden", true}},
		"MostSpecificWins":          {name: db, cluster: []string{bind, inner}, want: result{"inner", "Creating", false}},
		"ForbiddenZoneCounts":       {name: db, cluster: []string{bind, secret}, want: result{"", "Forbidden", true}},
		"ForbiddenZoneCountsForAll": {name: db, spec: "integrations: ['*']", cluster: []string{bind, secret}, want: result{"", "Forbidden", true}},
		"ParentByName":              {name: db, spec: "integrations: [bind]", cluster: []string{bind, secret}, want: result{"bind", "Creating", false}},
		"FrozenInTheParent": {name: db, spec: "cloudflare: {proxied: true}", cluster: []string{bind, secret},
			live: map[string]string{"bind": ready}, want: result{"bind+", "Forbidden", true}},

		"OldStaysUnchanged": {spec: "integrations: [cf], cloudflare: {proxied: true}", cluster: []string{bind, cloudflare},
			live: map[string]string{"bind": ready}, want: result{"bind+ cf!", "Creating", false}},
		"OldStaysWhileNewIsRefused": {spec: "integrations: [cf]", cluster: []string{bind, cloudflare},
			live: map[string]string{"bind": ready, "cf": conflict}, want: result{"bind+ cf", "Conflict", false}},
		"OldStaysWhileNewFails": {
			spec: "integrations: [cf]", cluster: []string{bind, cloudflare},
			live: map[string]string{"bind": ready, "cf": ready + ", {type: Synced, status: 'False', reason: ReconcileError}"},
			want: result{"bind+ cf+", "ReconcileError", false},
		},
		"OldHandsOver": {
			spec: "integrations: [cf]", cluster: []string{bind, cloudflare},
			live: map[string]string{"bind": ready, "cf": conflict}, at: "waitingFor: bind", want: result{"cf", "Conflict", false},
		},
		"FollowsItsZone": {
			cluster: []string{bind, lapsed}, live: map[string]string{"old": ready}, at: "location: {zone: example.org}", want: result{"bind old+", "Creating", false},
		},
		"HasFollowed": {cluster: []string{bind, lapsed}, live: map[string]string{"bind": ready, "old": ready}, want: result{"bind+", "Available", false}},
		"NotToTheParent": {name: db, cluster: []string{bind, lapsed}, live: map[string]string{"old": ready},
			at: "location: {zone: int.example.org}", want: result{"old+", "NoIntegration", false}},
		"NotFromAPrivateZone": {cluster: []string{bind, lapsed}, live: map[string]string{"old": ready},
			at: "location: {zone: example.org, private: true}", want: result{"old+", "NoIntegration", false}},
		"NotWithAPrivateAddress": {cluster: []string{bind, lapsed}, live: map[string]string{"old": ready}, at: "location: {zone: example.org}",
			values: "10.0.0.1", want: result{"old+", "NoIntegration", false}},
		"NotWithAnAddressOfAVPN": {cluster: []string{bind, lapsed}, live: map[string]string{"old": ready}, at: "location: {zone: example.org}",
			values: "192.0.2.1, 100.100.1.1", want: result{"old+", "NoIntegration", false}},
		"NotWithALinkLocalAddress": {cluster: []string{bind, lapsed}, live: map[string]string{"old": ready}, at: "location: {zone: example.org}",
			values: "169.254.20.10", want: result{"old+", "NoIntegration", false}},
		"NotWithAPastedPrivateAddress": {cluster: []string{bind, lapsed}, live: map[string]string{"old": ready}, at: "location: {zone: example.org}",
			values: `'"10.0.0.1"'`, want: result{"old+", "NoIntegration", false}},
		"WithAPublicAddress": {cluster: []string{bind, lapsed}, live: map[string]string{"old": ready}, at: "location: {zone: example.org}",
			values: "192.0.2.1", want: result{"bind old+", "Creating", false}},

		"ChildConflict": {
			spec: "integrations: ['*']", cluster: []string{bind, cloudflare},
			live: map[string]string{"cf": "{type: Ready, status: 'False', reason: Conflict}"}, want: result{"bind cf", "Conflict", false},
		},
		"VendorDown": {
			cluster: []string{bind}, live: map[string]string{"bind": ready + ", {type: Synced, status: 'False', reason: ReconcileError}"},
			want: result{"bind+", "ReconcileError", false},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			const prefix = "frontage-record/"
			if tc.name == "" {
				tc.name = "www.example.org"
			}
			request := fmt.Sprintf("%s}\nobserved:\n  composite: {resource: {metadata: {namespace: team, name: www}, spec: {name: %s, type: A, %s}}}\n  resources: {",
				input, tc.name, tc.spec)
			for config, conditions := range tc.live {
				request += fmt.Sprintf("%sClusterProviderConfig/%s: {resource: {metadata: {name: %[2]s}, spec: "+
					"{forProvider: {values: [%s]}}, status: {atProvider: {%s}, conditions: [%s]}}},",
					prefix, config, tc.values, tc.at, conditions)
			}
			request += "}\n"
			rsp := run(t, request)
			objects := map[string][]string{"ClusterProviderConfig": tc.cluster, "ProviderConfig": tc.local}
			first := rsp
			if !tc.notSupplied {
				rsp = run(t, request+supply(t, first, objects))
			}
			if tc.namespace != "" {
				objects["Namespace"] = []string{tc.namespace}
				maps.Copy(first.GetRequirements().GetResources(), rsp.GetRequirements().GetResources())
				rsp = run(t, request+supply(t, first, objects))
			}
			var records []string
			for _, key := range slices.Sorted(maps.Keys(rsp.GetDesired().GetResources())) {
				r, shown := rsp.GetDesired().GetResources()[key], strings.TrimPrefix(strings.TrimPrefix(key, prefix), "ClusterProviderConfig/")
				if r.GetReady() == fnv1.Ready_READY_TRUE {
					shown += "+"
				}
				if strings.Contains(r.String(), "proxied") {
					shown += "!"
				}
				records = append(records, shown)
			}
			got := result{strings.Join(records, " "), rsp.GetConditions()[0].GetReason(), rsp.GetDesired().GetComposite().GetReady() == fnv1.Ready_READY_FALSE}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
