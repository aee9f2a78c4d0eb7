package ionos

import (
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/clients/transport"
)

const (
	// awaitCreate is how long a create that got no answer is waited for.
	awaitCreate = time.Minute
	// watchCreate is how long its thing is looked out for after it has been made again.
	watchCreate = time.Hour
	// clockSkew is how far IONOS's clock may be behind the provider's.
	clockSkew = 30 * time.Second
)

// recallUnanswered brings the status up to date with the account and the time.
func (loc *locator) recallUnanswered() {
	if u, ok := loc.unanswered.Get(loc.mg.GetUID()); ok {
		loc.at.UnansweredCreate = new(u.(v1.UnansweredCreate))
	}
	if u := loc.at.UnansweredCreate; u != nil && time.Since(u.SentAt.Time) > watchCreate {
		loc.at.UnansweredCreate = nil
	}
}

// noteUnanswered records a create that got no answer.
func (loc *locator) noteUnanswered(u v1.UnansweredCreate) {
	loc.at.UnansweredCreate = &u
	loc.unanswered.Set(loc.mg.GetUID(), u, time.Until(u.SentAt.Add(watchCreate)))
}

// sentCreate notes how a create was received.
func (loc *locator) sentCreate(err error) {
	earlier := loc.at.UnansweredCreate
	switch {
	case transport.MayArriveLate(err):
		loc.noteUnanswered(v1.UnansweredCreate{SentAt: metav1.NewTime(time.Now().Truncate(time.Second)), Repeated: earlier != nil})
	case earlier != nil:
		loc.noteUnanswered(v1.UnansweredCreate{SentAt: earlier.SentAt, Repeated: true})
	}
}

// arrived notes that a create has shown at IONOS. If there was only one, no other can.
func (loc *locator) arrived() {
	if u := loc.at.UnansweredCreate; u != nil && !u.Repeated {
		loc.at.UnansweredCreate = nil
		loc.unanswered.Delete(loc.mg.GetUID())
	}
}

// awaitsCreate reports whether a create may still be on its way.
func (loc *locator) awaitsCreate() bool {
	u := loc.at.UnansweredCreate
	return u != nil && time.Since(u.SentAt.Time) < awaitCreate
}

// mayYetFail reports whether a thing may be listed only because a create that got no answer is queued. Were its ID
// stored and that request to fail unseen, the thing would pass for lost.
func (loc *locator) mayYetFail(t *ionosapi.Thing) bool {
	return t.Busy() && loc.at.UnansweredCreate != nil && loc.formerID() == ""
}

// isSurplus reports whether a create that came too late has made a thing beside
// the one that the resource holds. Any other twin may be in use, and is left alone.
func (loc *locator) isSurplus(t *ionosapi.Thing) bool {
	u := loc.at.UnansweredCreate
	return u != nil && t.ID != loc.live.ID && markerOf(t) == loc.marker && t.Metadata.Created.After(u.SentAt.Add(-clockSkew))
}

// removeSurplus plans the deletion of a surplus thing, unless something depends on it.
func (loc *locator) removeSurplus() plan {
	if loc.surplus == nil || !loc.mg.Allows(xpv2.ManagementActionDelete) {
		return plan{}
	}
	p := do("delete the second "+loc.noun()+" "+loc.surplus.Self().ID+", which a late request has made", loc.surplus.Delete())
	switch t := loc.surplus.(type) {
	case *ionosapi.Datacenter:
		p.empty = t.Path
	case *ionosapi.Volume:
		if t.Server != nil {
			return plan{}
		}
	case *ionosapi.NIC:
		if needsRestart(t.Server, t.Server.HotPlug().NICUnplug) {
			return plan{}
		}
	}
	return p
}
