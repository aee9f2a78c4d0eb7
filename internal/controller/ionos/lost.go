package ionos

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
)

// errForgotten has a resource planned again, now that it has given up its ID.
var errForgotten = errors.New("the resource has given up its former thing")

// A withheld is the refusal of a resource that has had a thing. It hides the
// class, so that planners leave the status as they do after a failed read.
type withheld struct{ refusal error }

func (w withheld) Error() string { return w.refusal.Error() }

// formerID returns the ID of the thing that the resource has held, or "".
func (loc *locator) formerID() string {
	if r, ok := loc.mg.(*v1.IPFailover); ok {
		if r.OnlyObserves() || r.AtProvider.MasterNICID == "" && len(r.AtProvider.MemberNICIDs) == 0 {
			return ""
		}
		return loc.at.ID
	}
	// A backup may restore a resource without its status.
	if loc.at.ID == "" && object.ImportName(loc.mg) == "" {
		return meta.GetExternalName(loc.mg)
	}
	if _, holder, _ := ownership.MarkerIn(loc.at.Name).Parse(); holder == loc.owner.Holder {
		return loc.at.ID
	}
	return ""
}

// clearObserved empties the status, but for the requests that may still take effect.
func (s *subject) clearObserved() {
	*s.at = v1.Observed{Request: s.at.Request, UnansweredCreate: s.at.UnansweredCreate}
}

func (s *subject) giveUpID() {
	s.clearObserved()
	object.ForgetName(s.mg)
}

// forget gives up the former thing.
func (loc *locator) forget() error {
	loc.giveUpID()
	return errForgotten
}

// givesUp reports whether a person has asked for the former thing to be replaced.
func (loc *locator) givesUp() bool {
	id := strings.TrimSpace(loc.mg.GetAnnotations()[v1.AnnotationReplace])
	return id != "" && strings.EqualFold(id, loc.formerID())
}

func (loc *locator) reportsLost() bool {
	return loc.mg.GetCondition(xpv2.TypeReady).Reason == xpv2.ConditionReason(fault.Lost)
}

// holdsData reports whether a new thing would lack what people have stored on the former.
func (loc *locator) holdsData() bool {
	server, ok := loc.mg.(*v1.Server)
	return loc.kind == v1.VolumeKind || ok && server.ForProvider.Cube != nil
}

// lost returns the refusal for a cause and its cure, with the way to give the thing up.
func (loc *locator) lost(format string, args ...any) error {
	outcome := "to have a new one made"
	switch {
	case loc.deleting:
		outcome = "to finish the deletion and leave whatever is at IONOS"
	case loc.holdsData():
		outcome = "to have a new one made without its data"
	}
	return withheld{fault.Lost.Errorf("%s; or, %s, set the annotation %s=%s on the %s %s",
		fmt.Sprintf(format, args...), outcome, v1.AnnotationReplace, loc.formerID(), loc.kind, loc.mg.GetName())}
}

// missing decides for a resource that does not hold its former thing. Listed
// is what has that ID, if anything does.
func (loc *locator) missing(ctx context.Context, listed *ionosapi.Thing) error {
	id := loc.formerID()
	switch {
	case loc.givesUp():
		return loc.forget()
	case listed != nil && loc.isFormer(listed):
		return loc.remarked(listed)
	case loc.kind == v1.DatacenterKind, loc.kind == v1.IPBlockKind:
		return loc.outOfSight(ctx, "the "+loc.noun()+" "+id, loc.pathOf(id))
	case listed != nil, loc.holdsData() && loc.reportsLost() && !loc.deleting:
		return loc.gone()
	}
	// Who sees a datacenter sees all that is in it.
	if err := loc.confirmAbsent(ctx, loc.pathOf(id)); err != nil {
		return err
	}
	return loc.gone()
}

// isFormer tells the former thing from a later LAN that has its ID.
func (loc *locator) isFormer(t *ionosapi.Thing) bool {
	if loc.at.Created != "" {
		return created(t) == loc.at.Created
	}
	_, holder, _ := markerOf(t).Parse()
	return loc.kind != v1.LANKind || holder == loc.owner.Holder
}

// remarked decides for a resource whose former thing has not the marker that it would write.
func (loc *locator) remarked(t *ionosapi.Thing) error {
	marker, former := markerOf(t), ownership.MarkerIn(loc.at.Name)
	owner, holder, _ := marker.Parse()
	switch {
	case marker == "":
		return loc.lost("the %s %s has lost its marker: end its name at IONOS in %s", loc.noun(), t.ID, loc.marker.InName(""))
	case marker == former, former == "" && holder == loc.owner.Holder:
		return loc.lost("the %s %s is marked for the ownerID %s, and the provider config has another: "+
			"go back to that one, or list it in the config's adoptFrom.ownerIDs", loc.noun(), t.ID, owner)
	case loc.deleting:
		return loc.forget()
	}
	return withheld{fault.Conflict.Errorf("the %s %s has been taken over by another resource or installation: "+
		"delete this resource, which leaves it alone; or, to have a new one made, set the annotation %s=%[2]s", loc.noun(), t.ID, v1.AnnotationReplace)}
}

// remarkedSources is remarked for a FirewallRule that stands for several rules on a NIC.
func (loc *locator) remarkedSources(dc *ionosapi.Contents, nicID string) error {
	for _, rule := range dc.Rules {
		marker := markerOf(&rule.Thing)
		if _, holder, _ := marker.Parse(); rule.NIC.ID == nicID && holder == loc.owner.Holder && !loc.owner.SameInstallation(marker) && !loc.givesUp() {
			return loc.remarked(&rule.Thing)
		}
	}
	return nil
}

// outOfSight decides for a resource whose datacenter or IP block IONOS does not
// list. A user sees only what it owns or is given, so that alone proves nothing.
func (loc *locator) outOfSight(ctx context.Context, label, path string) error {
	if loc.givesUp() || loc.deleteSent {
		return loc.forget()
	}
	maxAge := loc.maxAge
	if !loc.reportsLost() {
		maxAge = 0
	}
	deleted, err := loc.wasDeleted(ctx, path, maxAge)
	if deleted {
		return loc.gone()
	}
	if err == nil && !loc.reportsLost() {
		err = loc.confirmAbsent(ctx, path)
	}
	if err != nil {
		return err
	}
	return loc.lost("the token does not see %s, and IONOS shows no request that deleted it: use a token that sees it", label)
}

// gone decides for a resource whose thing is certain to be gone.
func (loc *locator) gone() error {
	if loc.deleting || !loc.holdsData() {
		return loc.forget()
	}
	return loc.lost("the %s %s has been deleted at IONOS: replace this resource with one whose image is a snapshot of it", loc.noun(), loc.formerID())
}
