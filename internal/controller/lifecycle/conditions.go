package lifecycle

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

func readiness(o Observation, mayWrite bool) xpv2.Condition {
	switch {
	case o.Unready != nil:
		return refused(o.Unready)
	case o.Exists && !o.Adopting && !o.Settling:
		return xpv2.Available()
	case mayWrite, o.Settling:
		return xpv2.Creating().WithMessage(o.Progress)
	case o.Exists:
		return xpv2.Unavailable().WithMessage("taking it over means writing its marker: add Update to spec.managementPolicies")
	default:
		return xpv2.Unavailable().WithMessage("it does not exist: create it at the vendor, or add Create to spec.managementPolicies")
	}
}

func refused(err error) xpv2.Condition {
	c := xpv2.Unavailable().WithMessage(err.Error())
	c.Reason = xpv2.ConditionReason(fault.ClassOf(err))
	return c
}

// LateWrite returns why a deletion waits although nothing is left at the vendor.
func LateWrite(conn *providerconfig.Connection) error {
	return fault.Waiting.Errorf("%s may yet apply a write that it did not answer, or one of another installation: the deletion waits for up to a minute",
		conn.Backend)
}

// SetUnready makes an error the reason for Ready=False.
func SetUnready(mg Managed, err error) { setReady(mg, refused(err)) }

func setReady(mg Managed, c xpv2.Condition) {
	mg.SetConditions(c.WithObservedGeneration(mg.GetGeneration()))
}
