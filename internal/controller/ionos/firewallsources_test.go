package ionos

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"testing"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

func TestNextSourceRule(t *testing.T) {
	const a, b = "192.0.2.1", "192.0.2.2"
	marker := ownership.Owner{OwnerID: "test", Holder: ownership.HolderOf(v1.FirewallRuleKind, "team", "peers")}.Marker()
	type args struct {
		have []string
		want sources
	}
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"NoSource":    {"Without a source there is no rule, least of all one for everybody.", args{}, ""},
		"New":         {"A new source gets a rule.", args{[]string{"sourceIp: " + a}, sources{a: "dc", b: "dc"}}, "create the firewall rule for " + b},
		"Settled":     {"A second pass writes nothing.", args{[]string{"sourceIp: " + a + "/32", "sourceIp: " + b}, sources{a: "dc", b: "dc"}}, ""},
		"Moved":       {"An address that was given up goes first.", args{[]string{"sourceIp: " + a}, sources{b: "dc"}}, "delete the firewall rule 0"},
		"Doubled":     {"A second copy goes.", args{[]string{"sourceIp: " + a, "sourceIp: " + a}, sources{a: "dc"}}, "delete the firewall rule 1"},
		"OpenedToAll": {"A rule that lost its source by hand goes.", args{[]string{"sourceIp: ''"}, sources{a: "dc"}}, "delete the firewall rule 0"},
		"Edited":      {"Drift is repaired.", args{[]string{"sourceIp: " + a + ", targetIp: " + b}, sources{a: "dc"}}, "update the firewall rule for " + a},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			nic := &ionosapi.NIC{Server: &ionosapi.Server{}}
			var have []*ionosapi.FirewallRule
			for i, properties := range tc.args.have {
				rule := parse[ionosapi.FirewallRule](t, fmt.Sprintf("id: '%d', properties: {protocol: ANY, %s}", i, properties))
				rule.Name, rule.NIC = marker.InName(sourcePrefix+"dc"), nic
				have = append(have, rule)
			}
			if got := nextSourceRule(nic, have, tc.args.want, ionosapi.FirewallRuleProperties{Protocol: "ANY"}, marker).action; got != tc.want {
				t.Errorf("%s\nthe next step is %q; want %q", tc.reason, got, tc.want)
			}
		})
	}
}

func TestOwnAddress(t *testing.T) {
	type args struct {
		status string
		ipv6   bool
	}
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"Primary": {"Traffic leaves from the first address.", args{status: "ips: [a, b]"}, "a"},
		"Stopped": {"A failover IP is not the machine's own.", args{status: "ips: [shared], failoverIPs: [shared]"}, ""},
		"IPv6":    {"A rule has one IP version.", args{"ips: [a], ipv6IPs: [six]", true}, "six"},
	}
	for name, tc := range cases {
		if got := ownAddress(*parse[v1.NICObservation](t, tc.args.status), tc.args.ipv6); got != tc.want {
			t.Errorf("%s: %s\nownAddress() = %q; want %q", name, tc.reason, got, tc.want)
		}
	}
}

func TestSourceRulesFollowTheirNICs(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   func(r *rig, server, nic *member)
		// want is the number of writes, and then of rules.
		want []int
	}{
		"Unchanged": {"A second pass writes nothing.", func(*rig, *member, *member) {}, []int{0, 1}},
		"Rebuilt": {"A NIC whose resource has not been applied yet is not locked out.", func(r *rig, _, nic *member) {
			r.all = slices.DeleteFunc(r.all, func(m *member) bool { return m == nic })
		}, []int{0, 1}},
		"Unlabelled": {"A NIC that has left is.", func(_ *rig, _, nic *member) { nic.SetLabels(nil) }, []int{1, 0}},
		"Deleted":    {"Its address may go to a stranger.", func(r *rig, server, _ *member) { _ = r.delete(server) }, []int{1, 0}},
		"Restarted": {"A server that was stopped has another address.", func(r *rig, server, _ *member) {
			for _, state := range []v1.PowerState{v1.Stopped, v1.Running} {
				r.edit(server, "powerState: %s", state)
				_ = r.settle(server)
			}
		}, []int{2, 1}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			// The source is in another datacenter, and the rule's own NIC has the label too.
			var server, nic *member
			for _, site := range []string{"here", "there"} {
				r.made("Datacenter a/"+site, "location: de/fra")
				r.made("LAN a/"+site, "datacenterRef: {name: %s}, public: true", site)
				server = r.made("Server a/"+site, "datacenterRef: {name: %s}, cores: 1, ramMB: 1024", site)
				nic = r.made("NIC a/"+site, "serverRef: {name: %s}, lanRef: {name: %[1]s}", site)
				nic.SetLabels(map[string]string{"cluster": "prod"})
			}
			rule := r.made("FirewallRule a/peers", "nicRef: {name: here}, protocol: ANY, type: INGRESS, sourceLabels: {cluster: prod}")
			tc.args(r, server, nic)
			_ = r.settle(nic)
			r.equal(tc.reason, tc.want, []int{r.writesOf(func() { _ = r.settle(rule) }), r.summary().FirewallRules})
			r.equal("the deletion", []any{deleted, 0}, []any{r.delete(rule), r.summary().FirewallRules})
		})
	}
}

func TestServerStartsAfterASourceRule(t *testing.T) {
	r := newRig(t)
	r.stack()
	server := r.made("Server a/late", "%s, cores: 1, ramMB: 1024, powerState: Stopped", inDC)
	r.made("NIC a/late", "serverRef: {name: late}, lanRef: {name: lan}")
	const admitsPeers = "nicRef: {name: %s}, protocol: ANY, type: INGRESS, sourceLabels: {cluster: prod}"
	r.made("FirewallRule a/elsewhere", admitsPeers, "nic")
	rule := r.add("FirewallRule a/peers", admitsPeers, "late")

	r.edit(server, "powerState: Running, startAfter: {firewallRules: [{name: elsewhere}]}")
	r.expect("That rule is on another server.", fault.Waiting, server)
	r.edit(server, "startAfter: {firewallRules: [{name: peers}]}")
	r.expect("The rule is not in force yet.", fault.Waiting, server)
	r.equal("the rule", ready, r.settle(rule))
	r.equal("the server, after a rule that has no ID of its own", ready, r.settle(server))
}

func TestSourceRuleForAnotherSpellingOfAnAddress(t *testing.T) {
	r := newRig(t)
	s := r.stack()
	r.made("LAN a/six", "%s, ipv6CidrBlock: AUTO", inDC)
	peer := r.made("Server a/peer", "%s, cores: 1, ramMB: 1024", inDC)
	nic := r.made("NIC a/peer", "serverRef: {name: peer}, lanRef: {name: six}")
	nic.SetLabels(map[string]string{"cluster": "prod"})
	address := netip.MustParseAddr(nic.managed.(*v1.NIC).AtProvider.IPv6IPs[0])
	r.byHand(http.MethodPatch, s.path("servers", peer.id(), "nics", nic.id()), "ipv6Ips: [%q]", address.StringExpanded())

	rule := r.made("FirewallRule a/peers", "nicRef: {name: nic}, protocol: ANY, type: INGRESS, ipVersion: IPv6, sourceLabels: {cluster: prod}")
	r.expect("A second pass writes nothing.", ready, nic, rule)
	r.equal("the NIC's addresses", []string{address.String()}, nic.managed.(*v1.NIC).AtProvider.IPv6IPs)
	r.all = slices.DeleteFunc(r.all, func(m *member) bool { return m == nic })
	r.expect("A NIC whose resource has not been applied yet is not locked out.", ready, rule)
}
