package functions

import (
	"fmt"
	"testing"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"

	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
)

// settle calls a step as Crossplane does when it has supplied nothing up front: until its requirements stay the same.
func settle(t *testing.T, request string, objects map[string][]string) *fnv1.RunFunctionResponse {
	t.Helper()
	req := parse(t, &fnv1.RunFunctionRequest{}, request)
	var last *fnv1.Requirements
	for range 6 {
		rsp, err := NewServer(logging.NewNopLogger()).RunFunction(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		if proto.Equal(last, rsp.GetRequirements()) {
			return rsp
		}
		last, req.Context = rsp.GetRequirements(), rsp.GetContext()
		req.RequiredResources = parse(t, &fnv1.RunFunctionRequest{}, supply(t, rsp, objects)).GetRequiredResources()
	}
	t.Fatal("the requirements keep changing")
	return nil
}

func TestAMachineIsBuiltQuietly(t *testing.T) {
	const (
		building = "waiting for IONOS to create the Server %s with its disk and NICs, and to start it"
		kind     = "IonosCloudMachine"
	)
	creating := map[string]string{"server": is("Creating"), "disk": is("Creating"), "nic/0": is("Creating")}
	type args struct {
		kind, status string
		live         map[string]string
		noCluster    bool
	}
	type want struct {
		Building, WatchesCluster, Ready bool
		// Events counts the children of which Crossplane says that they are not ready.
		Events int
		TTL    int64
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   want
	}{
		"New":      {"The message is the same from the start.", args{kind: kind}, want{Building: true, WatchesCluster: true, TTL: 600}},
		"Creating": {"The cluster's status wakes no machine that has a Server.", args{kind: kind, live: creating}, want{Building: true, TTL: 600}},
		"ServerFirst": {
			"The children do not turn Ready in one write.",
			args{kind: kind, live: map[string]string{"server": isReady, "disk": is("Creating"), "nic/0": hasAddress}}, want{Building: true, TTL: 600},
		},
		"Built": {
			"Then it is looked at as any composite.",
			args{kind: kind, live: map[string]string{"server": isReady, "disk": isReady, "nic/0": hasAddress}}, want{Ready: true, TTL: 300},
		},
		"Problem": {
			"A problem is shown as ever.",
			args{kind: kind, live: map[string]string{"server": is("Waiting"), "disk": is("InvalidSpec"), "nic/0": isReady}},
			want{Events: 2, TTL: 30},
		},
		"NoCluster": {"A cluster that is missing is waited for.", args{kind: kind, live: creating, noCluster: true}, want{WatchesCluster: true, TTL: 600}},
		"Unresponsive": {
			"An open circuit breaker drops events.",
			args{kind: kind, status: "conditions: [{type: Responsive, status: 'False'}]", live: creating}, want{Building: true, TTL: 30},
		},
		"OtherKind": {"Later steps may wait for a child.", args{kind: "Node", live: creating}, want{Building: true, Events: 3, TTL: 600}},
	} {
		t.Run(name, func(t *testing.T) {
			objects := map[string][]string{"IonosCloudCluster": {"{metadata: {name: prod}, spec: {location: de/fra}}"}}
			if tc.args.noCluster {
				objects = nil
			}
			rsp := settle(t, fmt.Sprintf(`%s
observed:
  composite: {resource: {kind: %s, metadata: {namespace: team, name: vm}, spec: {datacenterID: a, clusterRef: {name: prod}}, status: {%s}}}
  resources: %s`, machineInput, tc.args.kind, tc.args.status, live(tc.args.live)), objects)
			server := desired[ionosv1.Server](t, rsp, "frontage-server").Name
			got := want{
				Building:       rsp.GetConditions()[0].GetMessage() == fmt.Sprintf(building, server),
				WatchesCluster: rsp.GetRequirements().GetResources()["IonosCloudCluster/team/prod"] != nil,
				Ready:          willBeReady(rsp), TTL: rsp.GetMeta().GetTtl().GetSeconds(),
			}
			for _, child := range rsp.GetDesired().GetResources() {
				if child.GetReady() != fnv1.Ready_READY_TRUE {
					got.Events++
				}
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestWhenThePrimaryNICReports(t *testing.T) {
	for name, tc := range map[string]struct{ reason, args, want string }{
		"Undecided": {"Its rules depend on whether its firewall is on.", "", ionosv1.ReportWhenReady},
		"Peers":     {"The rule for IPv6 is made from its address.", "firewall: {}", ionosv1.ReportWhenReady},
		"Known":     {"Nothing waits for it but the Server.", "firewall: {admitCluster: false}", ionosv1.ReportWithServer},
	} {
		rsp := runMachine(t, "vm", "clusterRef: {name: prod}, "+tc.args, "", "spec: {location: de/fra}", nil)
		if got := desired[ionosv1.NIC](t, rsp, "frontage-nic/0").Annotations[ionosv1.AnnotationReport]; got != tc.want {
			t.Errorf("%s: %s\nIt reports %q; want %q", name, tc.reason, got, tc.want)
		}
	}
}
