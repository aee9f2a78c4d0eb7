package ionoscloudmachine

import (
	"strings"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/ionos"
	"github.com/frontage-io/frontage/functions/internal/step"
)

// buildTTL outlasts most builds, whose children wake the machine when they have news.
const buildTTL = 10 * time.Minute

// beingBuilt reports whether the machine waits for IONOS to make its server, disk or primary NIC.
func (m *machine) beingBuilt() bool {
	_, server := ionos.Observe[ionosv1.Server](m.Children, ionosv1.ServerKind, serverKey)
	_, disk := ionos.Observe[ionosv1.Volume](m.Children, ionosv1.VolumeKind, diskKey)
	_, nic := ionos.Observe[ionosv1.NIC](m.Children, ionosv1.NICKind, nicKey(0))
	// The three turn Ready at one time, but not in one write.
	creating := func(s step.State) bool { return s.Reason == string(xpv2.ReasonCreating) }
	return m.existing.phase == "" && (creating(server) || server.Ready && (creating(disk) || creating(nic)))
}

// buildQuietly has the children that were composed, and the machine, report a build in few writes.
// At each run Crossplane writes the machine twice and each child once, and a new message has it run twice more.
func (m *machine) buildQuietly() {
	building := m.beingBuilt()
	for key, child := range m.Step.Response.GetDesired().GetResources() {
		report := m.reportOf(key)
		if report == "" {
			continue
		}
		m.Step.Annotate(key, ionosv1.AnnotationReport, report)
		// Crossplane makes an event for each unready child at each run. The machine is unready without
		// them, but in a composite of another kind, later steps may go by what this one says of a child.
		if building && m.Owner.Kind == compositev1.IonosCloudMachineKind {
			child.Ready = fnv1.Ready_READY_TRUE
		}
	}
	if !building {
		return
	}
	m.Await("waiting for IONOS to create the Server %s with its disk and NICs, and to start it", m.serverName())
	if !m.Step.Unresponsive() {
		m.Step.LookAgain(buildTTL)
	}
}

// reportOf returns when a child is to report, or "" for one that reports each step.
func (m *machine) reportOf(key string) string {
	switch {
	case m.existing.phase != "":
		return ""
	// Rules are composed from what the primary NIC shows.
	case key == nicKey(0) && (!m.asksForFirewall() || m.admitsPeers()):
		return ionosv1.ReportWhenReady
	case key == diskKey, strings.HasPrefix(key, nicPrefix):
		return ionosv1.ReportWithServer
	case key == serverKey, strings.HasPrefix(key, rulePrefix):
		return ionosv1.ReportWhenReady
	default:
		return ""
	}
}
