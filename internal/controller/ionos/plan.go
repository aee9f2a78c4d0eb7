package ionos

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
)

// A plan is the next step for a resource.
type plan struct {
	// action describes write, and is "" if there is nothing to write.
	action string
	write  ionosapi.Write
	// empty is the path of a datacenter that must hold nothing for the write to be sent.
	empty string
	// steady, if set, is another thing that no request may be making or changing when the write is sent.
	steady *ionosapi.Thing
	// hold is why the resource is not Ready, or why its deletion waits.
	hold error
	// late is whether hold is the wait for a create that got no answer.
	late bool
}

func do(action string, w ionosapi.Write) plan { return plan{action: action, write: w} }

// held returns a plan that waits on a refusal, and any other error as it is.
func held(err error) (plan, error) {
	if fault.ClassOf(err).Refusal() {
		return plan{hold: err}, nil
	}
	return plan{}, err
}

func (s *subject) create(w ionosapi.Write) plan { return do(s.creation(), w) }

func (s *subject) creation() string { return "create the " + s.noun() }

// update returns the plan that sends the properties in a patch, if it has any.
func update[P any](loc *locator, patch P, write func(P) ionosapi.Write) plan {
	var fields map[string]json.RawMessage
	raw, err := json.Marshal(patch)
	if err != nil || json.Unmarshal(raw, &fields) != nil || len(fields) == 0 {
		return plan{hold: loc.broken()}
	}
	return do("update the "+loc.noun()+"'s "+strings.Join(slices.Sorted(maps.Keys(fields)), ", "), write(patch))
}

func (s *subject) remove(w ionosapi.Write) plan { return do(s.removal(), w) }

func (s *subject) removal() string { return "delete the " + s.noun() }

// broken returns an error for a thing that IONOS has given up on.
func (loc *locator) broken() error {
	if state := loc.live.Metadata.State; strings.HasPrefix(state, "FAILED") {
		return fault.Rejected.Errorf("IONOS has the %s in the state %s: see its requests there, or delete it there to have it replaced", loc.noun(), state)
	}
	return nil
}
