package publisher

import (
	"slices"

	"github.com/frontage-io/frontage/internal/fault"
)

var errNoAddress = fault.Waiting.Errorf("it has no address, so it keeps any records that it has and gets no new ones: see its status")

// Unaddressed returns the objects that the config selects at a name, and that At has told nothing of. They wait for an address, which is no event.
func (s *Survey) Unaddressed(name string, sets []Standing, problems []Problem) []Problem {
	return slices.DeleteFunc(s.Unreachable(s.info.Name, name, errNoAddress), func(p Problem) bool {
		return slices.ContainsFunc(sets, func(set Standing) bool { return slices.Contains(set.By, p.Object) }) ||
			slices.ContainsFunc(problems, func(told Problem) bool { return told.Object == p.Object })
	})
}
