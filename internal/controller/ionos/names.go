package ionos

import (
	"cmp"
	"fmt"
	"strings"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/ownership"
)

// maxName leaves room for the longest marker in IONOS's 255 characters.
const maxName = 150

func markerOf(t *ionosapi.Thing) ownership.Marker { return ownership.MarkerIn(t.Name) }

// name returns the name that the thing needs, or "" if it has it.
func (loc *locator) name(spec v1.Named) string {
	if loc.live == nil {
		return loc.marker.InName(cmp.Or(spec.Name, fmt.Sprintf("%.*s", maxName, loc.mg.GetName())))
	}
	kept, _ := ownership.SplitName(loc.at.Name) // That is the name from before a renaming by hand.
	return changed(loc.live.Name, loc.marker.InName(cmp.Or(spec.Name, fmt.Sprintf("%.*s", maxName, kept))))
}

func (s *subject) noun() string { return nounOf(s.kind) }

func nounOf(kind string) string {
	switch kind {
	case v1.IPBlockKind:
		return "IP block"
	case v1.FirewallRuleKind:
		return "firewall rule"
	case v1.LANKind, v1.NICKind:
		return kind
	default:
		return strings.ToLower(kind)
	}
}
