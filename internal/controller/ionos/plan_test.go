package ionos

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
)

func parse[T any](t *testing.T, text string) *T {
	t.Helper()
	out := new(T)
	if err := yaml.UnmarshalStrict([]byte("{"+text+"}"), out); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestNextIPs(t *testing.T) {
	for name, c := range map[string]struct {
		at         string
		spec, want []string
		class      fault.Class
	}{
		"DHCPIsNoDrift":          {at: "ips: [dhcp]"},
		"AddedByOthersIsNoDrift": {at: "ips: [a, other], assignedIPs: [a]", spec: []string{"a"}},
		"ReservedReplacesDHCP":   {at: "ips: [dhcp, shared], failoverIPs: [shared]", spec: []string{"a"}, want: []string{"a", "shared"}},
		"DroppedFromSpec":        {at: "ips: [a, b, other], assignedIPs: [a, b]", spec: []string{"a"}, want: []string{"a", "other"}},
		"LastDroppedFromSpec":    {at: "ips: [a], assignedIPs: [a]", want: []string{}},
		"LastBesideAShared":      {at: "ips: [a, shared], assignedIPs: [a], failoverIPs: [shared]", class: fault.InUse},
		"OneOfTwoBesideAShared":  {at: "ips: [a, b, shared], assignedIPs: [a], failoverIPs: [shared]", want: []string{"b", "shared"}},
	} {
		got, err := nextIPs(*parse[v1.NICObservation](t, c.at), c.spec)
		if diff := cmp.Diff(c.want, got); diff != "" || fault.ClassOf(err) != c.class {
			t.Errorf("%s: the error is %v, and -want, +got:\n%s", name, err, diff)
		}
	}
}

func TestDiffRule(t *testing.T) {
	for name, c := range map[string]struct{ live, spec, want string }{
		"OtherSpellings": {"sourceIp: 192.0.2.1/32, sourceMac: 'AA:00:00:00:00:01', portRangeStart: 22, portRangeEnd: 22",
			"sourceIP: 192.0.2.1, sourceMAC: 'aa:00:00:00:00:01', portRangeStart: 22", `{}`},
		"EveryPort":   {"portRangeStart: 1, portRangeEnd: 65534, ipVersion: IPv4", "", `{}`},
		"LastPort":    {"portRangeStart: 1, portRangeEnd: 65534", "portRangeStart: 1, portRangeEnd: 65535", `{"portRangeEnd":65535}`},
		"UpToTheLast": {"portRangeStart: 1, portRangeEnd: 65535", "", `{}`},
		"Cleared": {"sourceIp: 192.0.2.1, icmpType: 0, portRangeStart: 22, portRangeEnd: 22",
			"", `{"sourceIp":"","portRangeStart":1,"portRangeEnd":65535,"icmpType":-1}`},
		"ToIPv6": {"sourceIp: 192.0.2.1", "sourceIP: '2001:db8::/32'", `{"ipVersion":"IPv6","sourceIp":"2001:db8::/32"}`},
	} {
		want, err := wantedRule(parse[v1.FirewallRuleParameters](t, c.spec))
		got, _ := json.Marshal(diffRule(*parse[ionosapi.FirewallRuleProperties](t, c.live), want))
		if err != nil || string(got) != c.want {
			t.Errorf("%s: the patch is %s, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestRebootFor(t *testing.T) {
	for name, c := range map[string]struct {
		state, flags, patch string
		want                bool
	}{
		"GrowsHot":    {"RUNNING", "cpuHotPlug: true, ramHotPlug: true", "cores: 4, ram: 8192", false},
		"GrowsCold":   {"RUNNING", "cpuHotPlug: true", "cores: 4, ram: 8192", true},
		"GrowsTooFar": {"RUNNING", "ramHotPlug: true", "ram: 262144", true},
		"Shrinks":     {"RUNNING", "cpuHotPlug: true", "cores: 1", true},
		"OtherDisk":   {"RUNNING", "", "bootVolume: {id: other}", true},
		"Stopped":     {"SHUTOFF", "", "cores: 1, cpuFamily: AMD_EPYC", false},
	} {
		live := parse[ionosapi.Server](t, "properties: {cores: 2, ram: 4096, bootVolume: {id: disk}, vmState: "+c.state+"}")
		live.Boot = parse[ionosapi.Volume](t, "properties: {"+c.flags+"}")
		if got := rebootFor(live, *parse[ionosapi.ServerProperties](t, c.patch)); (got != "") != c.want {
			t.Errorf("%s: rebootFor() = %q; want a reboot: %v", name, got, c.want)
		}
	}
}

func TestChooseImage(t *testing.T) {
	var images []*ionosapi.Image
	for i, text := range []string{"name: k8s-1.33, location: de/fra", "name: k8s-1.34, location: de/fra",
		"name: k8s-1.35, location: de/fra/2", "name: k8s-1.36, location: de/txl",
		"name: k8s-v1.34.1-a, location: us/las", "name: k8s-v1.34.10, location: us/las"} {
		image := parse[ionosapi.Image](t, "properties: {"+text+"}")
		image.ID, image.Metadata.Created, image.Labels = image.Properties.Name, time.Unix(int64(i), 0), map[string]string{"os": "k8s"}
		images = append(images, image)
	}
	for name, c := range map[string]struct{ location, selector, want string }{
		"ExactNeedsOne":     {"de/fra", "matchLabels: {os: k8s}", ""},
		"ExactByVersion":    {"de/fra/2", "matchLabels: {os: k8s}, nameContains: '1.33'", "k8s-1.33"},
		"NewestInLocation":  {"de/fra", "matchLabels: {os: k8s}, resolutionPolicy: Newest", "k8s-1.34"},
		"NewestInChild":     {"de/fra/2", "matchLabels: {os: k8s}, resolutionPolicy: Newest", "k8s-1.35"},
		"FullVersion":       {"us/las", "nameContains: v1.34.1, resolutionPolicy: Newest", "k8s-v1.34.1-a"},
		"AnyPatch":          {"us/las", "nameContains: v1.34, resolutionPolicy: Newest", "k8s-v1.34.10"},
		"NameIsText":        {"us/las", "nameContains: 'k8s.*(', resolutionPolicy: Newest", ""},
		"EmptyIsNotMissing": {"de/txl", "matchLabels: {os: k8s, tier: ''}", ""},
	} {
		if got, err := chooseImage(images, c.location, parse[v1.ImageSelector](t, c.selector)); got != c.want || (err == nil) != (got != "") {
			t.Errorf("%s: chooseImage() = %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestPublicKeys(t *testing.T) {
	got, err := publicKeys([]byte("\ufeff# ops\r\nssh-ed25519 AAAA one\r\n\r\n  ssh-rsa BBBB"))
	if diff := cmp.Diff([]string{"ssh-ed25519 AAAA one", "ssh-rsa BBBB"}, got); diff != "" || err != nil {
		t.Errorf("%v: -want, +got:\n%s", err, diff)
	}
	if _, err := publicKeys([]byte("-----BEGIN OPENSSH PRIVATE KEY-----")); err == nil {
		t.Error("a private key would be sent")
	}
}

func TestAnIDInAnotherCaseIsNoDrift(t *testing.T) {
	const id = "5ae1bfbd-05f2-47f5-a736-eaca3dcce41b"
	r := newRig(t)
	s := r.stack()
	lan := r.made("LAN a/private", "%s, crossConnectID: %s", inDC, id)
	r.edit(s.nic, "vnet: %s", id)
	r.equal("the NIC", ready, r.settle(s.nic))
	r.edit(lan, "crossConnectID: %s", strings.ToUpper(id))
	r.edit(s.nic, "vnet: %s", strings.ToUpper(id))
	r.expect("A UUID has no case.", ready, lan, s.nic)
}
