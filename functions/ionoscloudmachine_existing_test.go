package functions

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/google/go-cmp/cmp"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/ownership"
)

// existingChild is an observed child named c whose thing has an ID, and the child's marker if held.
func existingChild(key, kind, annotations, id string, held bool, more string) string {
	name := "theirs"
	if held {
		name += "_frontage-1-us-" + string(ownership.HolderOf(kind, "team", "c"))
	}
	return fmt.Sprintf("frontage-%s: {resource: {metadata: {namespace: team, name: c, annotations: {%s}}, status: {%s, atProvider: {id: %s, name: %s, %s}}}},",
		key, annotations, isReady, id, name, more)
}

func TestAMachineWithAnExistingServer(t *testing.T) {
	const (
		given   = "numCores: 2, memoryMB: 4096, disk: {sizeGB: 20}, providerID: 'ionos://" + serverID + "'"
		adopts  = given + ", adopt: IfIdentical"
		phase   = "frontage.crossplane.io/existing-server: "
		size    = "cores: 2, ramMB: 4096, bootVolumeID: d, "
		oneNIC  = size + "nics: [{id: n0, lanID: 7, public: true}]"
		twoNICs = size + "nics: [{id: n1, lanID: 3}, {id: n0, lanID: 7, public: true}]"
	)
	looked := func(held bool, at string) string {
		return existingChild("server", ionosv1.ServerKind, phase+"Looking", serverID, held, at)
	}
	parts := existingChild("disk", ionosv1.VolumeKind, "", "d", false, "sizeGB: 20") + existingChild("nic/0", ionosv1.NICKind, "", "n0", false, "")
	type want struct {
		// Children has each key with ? if it only observes, and the ID that it imports.
		Children, Reason string
		LAN              int32
	}
	observing := "server?=" + serverID
	for name, tc := range map[string]struct {
		reason string
		args   machineCase
		want   want
	}{
		"Moved": {"It looks for its marker first.", machineCase{spec: given}, want{"server?", "Creating", 0}},
		"MovedAndFound": {
			"It goes on as any machine, in the LAN that it is in.", machineCase{spec: adopts, observed: looked(true, oneNIC)}, want{"disk nic/0 server", "Creating", 7},
		},
		"NotOurs": {
			"It never makes a second server.",
			machineCase{spec: given, observed: "frontage-server: {resource: {metadata: {annotations: {" + phase + "Looking}}, status: {" + is("Unavailable") + "}}}"},
			want{"server?", "Conflict", 0},
		},
		"AnotherHasTheMarker": {
			"Two servers would have one name.",
			machineCase{spec: given, observed: existingChild("server", ionosv1.ServerKind, phase+"Looking", "other", true, "")}, want{"server?", "InvalidSpec", 0},
		},
		"NoID":     {"A mistake is named.", machineCase{spec: "providerID: aws://i-1"}, want{"", "InvalidSpec", 0}},
		"Adopting": {"It observes the server.", machineCase{spec: adopts}, want{observing, "Creating", 0}},
		"Parts": {
			"Then its parts, matched by their LAN.", machineCase{spec: adopts + ", additionalNetworks: [networkID: 3]", observed: looked(false, twoNICs)},
			want{"disk?=d nic/0?=n0 nic/1?=n1 " + observing, "Creating", 0},
		},
		"Fits": {
			"All are taken at once.", machineCase{spec: adopts, observed: looked(false, oneNIC) + parts}, want{"disk=d nic/0=n0 server=" + serverID, "Creating", 7},
		},
		"Differs": {
			"Nothing is taken that would be changed.", machineCase{spec: adopts + ", cpuFamily: AMD_EPYC", observed: looked(false, oneNIC) + parts},
			want{"disk?=d nic/0?=n0 " + observing, "Conflict", 0},
		},
		"DiskRefused": {
			"Nor while a part is refused.",
			machineCase{spec: adopts, observed: looked(false, oneNIC) + strings.Replace(parts, isReady, is("InvalidSpec"), 1)},
			want{"disk?=d nic/0?=n0 " + observing, "InvalidSpec", 0},
		},
		"PrivateLAN": {
			"The cluster would make it public.", machineCase{spec: adopts, observed: looked(false, size+"nics: [{id: n0, lanID: 7}]")},
			want{observing, "InvalidSpec", 0},
		},
		"WrongLAN": {"The NIC would move.", machineCase{spec: adopts + ", networkID: '2'", observed: looked(false, oneNIC)}, want{observing, "InvalidSpec", 0}},
		"NoBootVolume": {
			"The server would be stopped.", machineCase{spec: adopts, observed: looked(false, "nics: [{id: n0, lanID: 7, public: true}]")},
			want{observing, "InvalidSpec", 0},
		},
		"NewFailoverIP": {
			"It would get another address.", machineCase{spec: adopts + ", failoverIP: AUTO", observed: looked(false, oneNIC)}, want{observing, "InvalidSpec", 0},
		},
		"Marking": {
			"An import lasts until the thing has its marker.",
			machineCase{spec: adopts, observed: existingChild("server", ionosv1.ServerKind, phase+"Found, crossplane.io/external-name: "+serverID, serverID, true, "") +
				existingChild("disk", ionosv1.VolumeKind, "crossplane.io/external-name: d", "d", false, "") +
				"frontage-nic/0: {resource: {spec: {forProvider: {lanID: 7}}}}"},
			want{"disk=d nic/0 server", "Creating", 7},
		},
		"GivenUp": {"Without the ID, it makes its own.", machineCase{observed: looked(false, oneNIC) + parts}, want{"disk nic/0 server", "Creating", 0}},
	} {
		t.Run(name, func(t *testing.T) {
			tc.args.status, tc.args.cluster = fromMachine, "spec: {}"
			rsp := tc.args.run(t)
			var children []string
			for _, key := range slices.Sorted(maps.Keys(rsp.GetDesired().GetResources())) {
				child, text := desired[ionosv1.Server](t, rsp, key), strings.TrimPrefix(key, "frontage-")
				if child.OnlyObserves() {
					text += "?"
				}
				children = append(children, strings.TrimSuffix(text+"="+meta.GetExternalName(child), "="))
			}
			got := want{strings.Join(children, " "), outcomeOf(t, rsp).Reason, desiredComposite[compositev1.IonosCloudMachine](t, rsp).Status.NetworkID}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want +got:\n%s\n%v", tc.reason, diff, rsp.GetConditions())
			}
		})
	}
}

func TestAProviderIDAloneIsNotRead(t *testing.T) {
	rsp := machineCase{spec: "networkID: '1', adopt: Never, providerID: 'ionos://" + serverID + "'"}.run(t)
	server := desired[ionosv1.Server](t, rsp, "frontage-server")
	delete(server.Annotations, ionosv1.AnnotationReport)
	if server.OnlyObserves() || len(server.Annotations) > 0 {
		t.Errorf("a machine without a Machine or adopt does not make its own server: %+v", server)
	}
}

func TestAnAdoptedDiskGoesOnlyWithAMachine(t *testing.T) {
	observed := existingChild("server", ionosv1.ServerKind, "frontage.crossplane.io/existing-server: Found", serverID, true, "") +
		existingChild("disk", ionosv1.VolumeKind, "", "d", true, "imported: true")
	for status, want := range map[string]bool{"": false, fromMachine: true} {
		rsp := machineCase{spec: "networkID: '1'", status: status, observed: observed, cluster: "spec: {}"}.run(t)
		if got := desired[ionosv1.Volume](t, rsp, "frontage-disk").ForProvider.ForceDestroy; got != want {
			t.Errorf("with the status {%s}, forceDestroy is %t", status, got)
		}
		if hostname := desired[ionosv1.Server](t, rsp, "frontage-server").ForProvider.Hostname; hostname != "" {
			t.Errorf("an existing server is given the host name %s", hostname)
		}
	}
}
