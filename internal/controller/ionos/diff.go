package ionos

import (
	"strings"

	"k8s.io/utils/ptr"

	"github.com/frontage-io/frontage/internal/fault"
)

// changed returns what is wanted if that differs from what is live, and
// otherwise the zero value, which a write leaves out.
func changed[T comparable](live, want T) (none T) {
	if live == want {
		return none
	}
	return want
}

// changedPtr is changed for a field that may be absent. A live one that is
// absent has its zero value.
func changedPtr[T comparable](live, want *T) *T {
	var zero T
	if want == nil || ptr.Deref(live, zero) == *want {
		return nil
	}
	return want
}

// changedID is changed for an ID, whose case does not count.
func changedID(live, want string) string {
	if strings.EqualFold(live, want) {
		return ""
	}
	return want
}

// checkImmutable refuses an import whose spec differs in a field that IONOS cannot change.
func checkImmutable[T comparable](loc *locator, field string, live, want T) error {
	var absent T
	if want == absent || live == want {
		return nil
	}
	return fault.InvalidSpec.Errorf("spec.forProvider.%s: the %s has %v, which cannot change: delete this resource, and create it with that value",
		field, loc.noun(), live)
}

// explicitZone returns "" for the zone AUTO, which any zone satisfies.
func explicitZone(zone string) string { return changed("AUTO", zone) }
