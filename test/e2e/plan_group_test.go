package e2e

import (
	"strings"
	"testing"

	"github.com/frontage-io/frontage/internal/cli/plan"
)

func TestPlanAnExportedGroup(t *testing.T) {
	t.Parallel()
	tm := newTeam(t)
	h := tm.hand("bind")
	sets, own := h.exportable(), tm.ownNames("bind", h.zone.Name)
	for _, s := range sets {
		h.put(s)
	}
	out := string(tm.invoke("frontage export --group --config " + own + " --zone " + h.zone.Name).exits(0))
	exported := func() *object { return tm.parse(strings.Split(out, "---\n")[1]) }
	group, name := exported(), " "+h.zone.Name

	tm.plans("2"+name+"=none"+strings.Repeat(name+"=adopt", len(sets)), []*object{group})
	tm.kubectlApply(group)
	tm.ready(group)
	for _, s := range h.list() {
		tm.equal("a marker on "+s.String(), true, s.Marker != "")
	}
	tm.equal("unchanged sets", len(sets), tm.plans("0"+name+"=none", []*object{exported()}).Summary[plan.None])

	_, pruned := tm.plan(nil, "--prune", "-n", tm.ns)
	tm.equal("sets that pruning would delete", len(sets), pruned.Summary[plan.Delete])
	tm.delete(group)
}
