package functions

import (
	"encoding/base64"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func TestExternalDNSFlagsThatAVendorNeeds(t *testing.T) {
	for name, tc := range map[string]struct {
		reason, provider, arg string
		want                  bool
	}{
		"GovCloud":      {"GovCloud gets CNAMEs in place of aliases.", "type: aws, aws: {region: us-gov-west-1}", "--aws-prefer-cname", true},
		"OtherRegion":   {"Other regions get aliases.", "type: aws, aws: {region: eu-west-1}", "--aws-prefer-cname", false},
		"AzureWildcard": {"Azure takes no star within a marker's label.", "type: azure", "--txt-wildcard-replacement=any", true},
	} {
		args := podArgs(t, externalDNS{spec: "baseDomain: a.example, provider: {credentials: {name: dns}, " + tc.provider + "}"}.run(t))
		if len(args) == 0 || slices.Contains(args, tc.arg) != tc.want {
			t.Errorf("%s: %s\nThe args are %q; want %s: %t", name, tc.reason, args, tc.arg, tc.want)
		}
	}
}

const onBind = "type: rfc2136, rfc2136: {host: ns, tsigKeyName: Team-Key}"

func provided(provider string) externalDNS {
	return externalDNS{spec: "baseDomain: b.a.example, provider: {credentials: {name: dns}, " + provider + "}"}
}

func TestExternalDNSKeysAndSecrets(t *testing.T) {
	holding := func(provider string, pairs ...string) externalDNS {
		e := provided(provider)
		for pair := range slices.Chunk(pairs, 2) {
			e.data += pair[0] + ": " + base64.StdEncoding.EncodeToString([]byte(pair[1])) + ", "
		}
		return e
	}
	named := holding("type: aws", "aws_credentials", "[default]\n")
	named.spec = "baseDomain: b.a.example, provider: {type: aws, credentials: {name: dns, key: aws_credentials}}"
	lower, starts := instanceOutcome{"Creating", "", "--rfc2136-tsig-keyname=team-key"}, instanceOutcome{"Creating", "", ""}
	refused := func(says string) instanceOutcome { return instanceOutcome{"InvalidSpec", says, "none"} }
	runInstanceCases(t, []string{"rfc2136-tsig-keyname"}, map[string]instanceCase{
		"KeyName":   {"A key's name has no letter case.", provided(onBind), lower},
		"KeyInArgs": {"Nor has it in an arg.", provided(onBind + ", args: [--rfc2136-tsig-keyname=TEAM-KEY]"), lower},
		"LineBreak": {"Base64 may have line breaks.", holding(onBind, "secret", "a2V5\r\n"), lower},
		"Space":     {"It may have no space.", holding(onBind, "secret", "a2V5 "), refused("the key secret of the Secret dns has a space")},
		"BOM":       {"An editor left it.", holding(onBind, "secret", "\uFEFFa2V5"), refused("byte order mark")},
		"UTF16":     {"A shell wrote it.", holding("type: cloudflare", "token", "\xff\xfet\x00"), refused("UTF-16")},
		"FileBOM":   {"JSON may have none.", holding("type: azure", "azure.json", "\uFEFF{}"), refused("byte order mark")},
		"File":      {"A file ends in a line break.", holding("type: aws", "credentials", "[default]\n"), starts},
		"NamedFile": {"So does one whose key starts like those of a key pair.", named, starts},
		"Trimmed":   {"external-dns trims this token.", holding("type: cloudflare", "token", "t\n"), starts},
		"Header":    {"This one goes into a header as it is.", holding("type: ionos", "api-key", "t\n"), refused("line break")},
		"KeyPair": {
			"Both halves count.", holding("type: aws", "AWS_ACCESS_KEY_ID", "id", "AWS_SECRET_ACCESS_KEY", "key\n"), refused("AWS_SECRET_ACCESS_KEY"),
		},
	})
}

func TestExternalDNSTakesOpenShiftsSamples(t *testing.T) {
	const (
		zones     = "type: azure, zoneFilter: [id: /subscriptions/0/resourceGroups/dns/providers/Microsoft.Network/"
		clusterIP = "--service-type-filter=ClusterIP"
		publishes = "--provider=cloudflare --publish-internal-services"
	)
	with := func(spec string, e externalDNS) externalDNS {
		e.spec += ", " + spec
		return e
	}
	starts := func(args string) instanceOutcome { return instanceOutcome{"Creating", "", args} }
	services := externalDNS{spec: withArgs(clusterIP)}
	runInstanceCases(t, []string{"provider", "publish-internal-services", "fqdn-template"}, map[string]instanceCase{
		"PrivateZone": {
			"The public provider would never find it.", provided(zones + "privateDnsZones/a.example]"),
			instanceOutcome{"InvalidSpec", "spec.zoneType: private", "none"},
		},
		"PublicZone": {
			"Nor the private one a public zone.", with("zoneType: private", provided(zones+"dnsZones/a.example]")),
			instanceOutcome{"InvalidSpec", "spec.zoneType: public", "none"},
		},
		"PrivateAsSaid": {"The two agree.", with("zoneType: private", provided(zones+"privateDnsZones/a.example]")), starts("--provider=azure-private-dns")},
		"ClusterIP":     {"The type was asked for.", services, starts(publishes)},
		"ClusterIPAgain": {
			"A second pass changes nothing.",
			services.runs(bothPrefixes + " --publish-internal-services " + clusterIP), instanceOutcome{"Available", "", publishes},
		},
		"NotAskedFor": {"A tenant's own filter has the type, for headless Services.", tenantWith(""), starts("--provider=cloudflare")},
		"Upgraded": {
			"An upgrade publishes no internal address.",
			services.runs(bothPrefixes + " " + clusterIP), instanceOutcome{"Available", "add --publish-internal-services", "--provider=cloudflare"},
		},
		"Routes": {
			"A route has its own name, and needs no template.",
			externalDNS{spec: "sources: [openshift-route], " + withArgs("--ignore-hostname-annotation")},
			starts(`--fqdn-template={{""}} --provider=cloudflare`),
		},
	})
}

func TestExternalDNSFindsAnIonosZoneAboveItsDomain(t *testing.T) {
	rsp := provided("type: ionos").run(t)
	sidecar := desired[appsv1.Deployment](t, rsp, podKey).Spec.Template.Spec.Containers[1]
	if diff := cmp.Diff(corev1.EnvVar{Name: "DOMAIN_FILTER", Value: "a.example"}, sidecar.Env[0]); diff != "" {
		t.Errorf("The sidecar sees every zone that could hold the base domain.\n-want +got:\n%s", diff)
	}
	if args := podArgs(t, rsp); !slices.Contains(args, "--domain-filter=b.a.example") {
		t.Errorf("The names stay within the base domain, but the args are %q", args)
	}
}

func TestExternalDNSGivesRFC2136RecordsATTL(t *testing.T) {
	e := provided(onBind)
	e.status = "deployment: old"
	runInstanceCases(t, []string{"min-ttl", "rfc2136-min-ttl"}, map[string]instanceCase{
		"Default":  {"Resolvers can cache the records.", e, instanceOutcome{"Creating", "", "--min-ttl=5m"}},
		"Again":    {"A second pass changes nothing.", e.runs(bothPrefixes + " --min-ttl=5m"), instanceOutcome{"Available", "", "--min-ttl=5m"}},
		"Upgraded": {"An upgrade rewrites no record.", e.runs(bothPrefixes), instanceOutcome{"Available", "add --min-ttl=5m", ""}},
		"Floor": {
			"A default below the floor would be written again in every pass.",
			provided(onBind + ", args: [--rfc2136-min-ttl=1h]"), instanceOutcome{"Creating", "", "--rfc2136-min-ttl=1h"},
		},
		"OtherType": {"A vendor has its own default.", provided("type: aws"), instanceOutcome{"Creating", "", ""}},
	})
}

func TestExternalDNSLeavesItsUserToOpenShift(t *testing.T) {
	for name, tc := range map[string]struct {
		reason, args string
		want         *int64
	}{
		"OpenShift": {"It refuses a user outside the namespace's range.", "openshift.io/sa.scc.uid-range: 1000650000/10000", nil},
		"Elsewhere": {"The image's own user may be root.", "", new(int64(65532))},
	} {
		e := externalDNS{spec: onCloudflare, others: "Namespace//team: {items: [resource: {metadata: {annotations: {" + tc.args + "}}}]}"}
		want := &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: tc.want, RunAsGroup: tc.want,
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		}
		if diff := cmp.Diff(want, desired[appsv1.Deployment](t, e.run(t), podKey).Spec.Template.Spec.SecurityContext); diff != "" {
			t.Errorf("%s: %s\n-want +got:\n%s", name, tc.reason, diff)
		}
	}
}

func TestExternalDNSPodIdentity(t *testing.T) {
	type want struct {
		Reason, Role, AzureLabel string
		Secrets, SelectorLabels  int
	}
	const identity = "baseDomain: a.example, podIdentity: true, serviceAccountAnnotations: {role: dns}, provider: "
	platform := func(provider string) externalDNS { return externalDNS{cluster: true, spec: identity + provider} }
	for name, tc := range map[string]struct {
		reason string
		args   externalDNS
		want   want
	}{
		"AWS":    {"It needs no Secret.", platform("{type: aws}"), want{"Creating", "dns", "", 0, 2}},
		"Google": {"It needs no Secret.", platform("{type: google}"), want{"Creating", "dns", "", 0, 2}},
		"Azure":  {"It needs its file, and a pod label.", platform("{type: azure, credentials: {name: dns}}"), want{"Creating", "dns", "true", 1, 2}},
		"Inherited": {
			"The settings' Secret is only a default.",
			externalDNS{cluster: true, spec: identity + "{}", settings: "provider: {type: aws, credentials: {namespace: dns, name: dns}}"},
			want{"Creating", "dns", "", 0, 2},
		},
		"Both":       {"They contradict.", platform("{type: aws, credentials: {name: dns}}"), want{Reason: "InvalidSpec"}},
		"Cloudflare": {"It has no such thing.", platform("{type: cloudflare}"), want{Reason: "Unsupported"}},
		"Tenant":     {"A tenant gets no ambient credentials.", externalDNS{spec: identity + "{type: aws}"}, want{Reason: "InvalidSpec"}},
	} {
		rsp := tc.args.run(t)
		spec := desired[appsv1.Deployment](t, rsp, podKey).Spec
		got := want{
			Reason: rsp.GetConditions()[0].GetReason(), AzureLabel: spec.Template.Labels["azure.workload.identity/use"],
			Secrets: len(spec.Template.Spec.Volumes),
			Role:    desired[corev1.ServiceAccount](t, rsp, "frontage-external-dns/account@team").Annotations["role"],
		}
		if spec.Selector != nil {
			got.SelectorLabels = len(spec.Selector.MatchLabels)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s: %s\n-want +got:\n%s", name, tc.reason, diff)
		}
	}
}

func TestExternalDNSNeedsTheUDPRouteThatItReads(t *testing.T) {
	serving := func(spec, versions string) externalDNS {
		e := platformWith("sources: [gateway-udproute], " + spec)
		e.others = "CustomResourceDefinition//udproutes.gateway.networking.k8s.io: {items: [resource: {spec: {versions: [" + versions + "]}}]}"
		return e
	}
	const standard = "{name: v1, served: true}, {name: v1alpha2, served: false}"
	starts, refused := instanceOutcome{"Creating", "", ""}, instanceOutcome{"Unsupported", "gateway-udproute", "none"}
	runInstanceCases(t, nil, map[string]instanceCase{
		"Standard":     {"external-dns would exit.", serving("", standard), refused},
		"NoCRD":        {"external-dns would exit.", platformWith("sources: [gateway-udproute]"), refused},
		"Experimental": {"These still serve the version.", serving("", "{name: v1, served: true}, {name: v1alpha2, served: true}"), starts},
		"OtherImage":   {"It may read v1.", serving("image: newer", standard), starts},
	})
}
