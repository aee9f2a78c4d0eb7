package ionos

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
)

// environment finds and wakes other resources. It is a *lifecycle.Env.
type environment interface {
	lifecycle.Holders
	Wake(ownership.Ref)
	Find(ctx context.Context, kind, index, value string) ([]resource.Managed, error)
	WakeFound(ctx context.Context, kind, index, value string) error
	Holder(ctx context.Context, kind string, o ownership.Owner, e ownership.Existing) (resource.Managed, error)
}

// A subject is the resource that is being planned.
type subject struct {
	kind     string
	mg       managed
	at       *v1.Observed
	deleting bool
	// deleteSent is whether IONOS has accepted the request to delete the thing.
	deleteSent bool
	owner      ownership.Owner
	marker     ownership.Marker
	// draft is nil unless the resource reports in brief, and has yet to store that it has a thing.
	draft *draft
}

// listings are those of a contract, for one look.
type listings struct {
	*account
	// maxAge is how old one may be, and poll the time between two idle looks.
	maxAge, poll time.Duration
}

// A locator finds a resource's thing in the listings, and the things that its spec refers to.
type locator struct {
	*subject
	*listings
	env     environment
	consent consent

	findings
}

// findings are what a planner has come across.
type findings struct {
	// dc is the datacenter that it has read, and live the resource's thing.
	dc       *ionosapi.Contents
	live     *ionosapi.Thing
	adopting bool
	// unsettled is whether a thing is listed that the resource does not count on yet.
	unsettled bool
	// surplus is a second thing of the resource's, to be deleted.
	surplus deletable
	// denied is set if the datacenter is not the resource's to use, so nothing may be written.
	denied error
	// elsewhere is set if the thing is in another datacenter than the spec leads to.
	elsewhere error
	// parentDeleted is set if a parent is being deleted, so nothing new may be made in it.
	parentDeleted error
}

type deletable interface {
	Self() *ionosapi.Thing
	Delete() ionosapi.Write
}

// thing is a pointer to a resource at IONOS.
type thing interface {
	comparable
	deletable
}

func created(t *ionosapi.Thing) string { return t.Metadata.Created.UTC().Format(time.RFC3339Nano) }

func first[T any](all []T, wanted func(T) bool) (found T) {
	if i := slices.IndexFunc(all, wanted); i >= 0 {
		return all[i]
	}
	return found
}

func byID[T thing](all []T, id string) T {
	return first(all, func(t T) bool { return strings.EqualFold(t.Self().ID, id) })
}

// find returns the thing that the resource holds or asks to import, or nil,
// and notes it in the findings and the status. A plain name never counts.
func find[T thing](ctx context.Context, loc *locator, all []T) (T, error) {
	var none T
	held, _ := ownership.Find(loc.owner, all, loc.at.ID, func(thing T) (string, ownership.Marker) {
		// A thing that was renamed by hand is still the one that we made.
		t := thing.Self()
		if t.ID == loc.at.ID && markerOf(t) == "" && ownership.MarkerIn(loc.at.Name) == loc.marker && created(t) == loc.at.Created {
			return t.ID, loc.marker
		}
		return t.ID, markerOf(t)
	})
	if held != none && loc.mayYetFail(held.Self()) {
		loc.unsettled = true
		return none, nil
	}
	found, err := held, error(nil)
	if held == none {
		found, err = findUnheld(ctx, loc, all)
	} else if asked := byID(all, loc.importID()); asked != none && asked != held {
		return none, fault.Conflict.Errorf("this resource holds the %s %s, and cannot import another: "+
			"remove crossplane.io/external-name, and import with a new resource", loc.noun(), held.Self().ID)
	}
	if found == none {
		if loc.formerID() == "" {
			loc.at.ID, loc.at.Name, loc.at.Created, loc.at.Imported = "", "", "", false
		} else if fault.ClassOf(err).Refusal() {
			err = withheld{err}
		}
		return none, err
	}
	loc.hold(found.Self(), held == none)
	if surplus := first(all, func(t T) bool { return loc.isSurplus(t.Self()) }); surplus != none {
		loc.surplus = surplus
	}
	return found, nil
}

// findUnheld is find for a resource whose marker no thing has.
func findUnheld[T thing](ctx context.Context, loc *locator, all []T) (T, error) {
	var none T
	id, former := loc.importID(), loc.formerID()
	if asked := byID(all, id); asked != none {
		if err := loc.take(ctx, owned(loc.kind, asked.Self())); err != nil {
			return none, err
		}
		return asked, nil
	}
	switch listed := byID(all, former); {
	case id != "" && !strings.EqualFold(id, former):
		return none, fault.InvalidSpec.Errorf("crossplane.io/external-name: there is no %s with the ID %.64q here: "+
			"correct it, or remove it to create one", loc.noun(), id)
	case former == "":
		return none, nil
	case listed == none:
		return none, loc.missing(ctx, nil)
	default:
		return none, loc.missing(ctx, listed.Self())
	}
}

// importID returns the ID of the thing to import, or "". A deletion imports nothing.
func (s *subject) importID() string {
	if s.deleting {
		return ""
	}
	return object.ImportName(s.mg)
}

// hold notes the resource's thing.
func (loc *locator) hold(t *ionosapi.Thing, importing bool) {
	loc.live = t
	loc.at.Imported = loc.at.Imported && loc.at.ID == t.ID || strings.EqualFold(object.ImportName(loc.mg), t.ID)
	loc.at.ID, loc.at.Created = t.ID, created(t)
	if importing || markerOf(t) != "" {
		loc.at.Name = t.Name
	}
	loc.arrived()
	meta.RemoveAnnotations(loc.mg, v1.AnnotationReplace)
}

// findIn is find within the resource's datacenter.
func findIn[T thing](ctx context.Context, loc *locator, all func(*ionosapi.Contents) []T) (dc *ionosapi.Contents, found T, err error) {
	if dc, err = loc.datacenter(ctx); err == nil {
		found, err = find(ctx, loc, all(dc))
	}
	return dc, found, err
}

// take decides on an import, or on observing what is not the resource's own.
func (loc *locator) take(ctx context.Context, e ownership.Existing) error {
	err := lifecycle.CanAcquire(ctx, loc.env, loc.owner, e)
	loc.adopting = err == nil && !loc.mg.OnlyObserves()
	return err
}

func owned(kind string, t *ionosapi.Thing) ownership.Existing {
	return ownership.Existing{Label: "the " + nounOf(kind) + " " + t.ID, Marker: markerOf(t)}
}
