package ionos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A failed request is made again after firstRetry, doubling up to lastRetry.
// One that IONOS did not even accept is less likely to pass, and waits longer.
const firstRetry, firstRetryRefused, lastRetry = 10 * time.Second, 30 * time.Second, 10 * time.Minute

// creates reports whether a request makes the resource's thing.
func (pc *planContext) creates(r ionosapi.Request) bool {
	return ownership.MarkerIn(r.Name) == pc.marker
}

// follow brings the resource's request up to date. It reports whether that is
// still under way, and its action if it has just succeeded.
func (pc *planContext) follow(ctx context.Context) (busy bool, done string, err error) {
	open := func() bool { return pc.at.Request != nil && pc.at.Request.Failure == "" }
	mine := func(r ionosapi.Request) bool { return pc.creates(r) || open() && r.ID == pc.at.Request.ID }
	// Only we make requests for our things, so a list without one stays true, unless one is on its way.
	maxAge := cache.AnyAge
	if pc.awaitsCreate() {
		maxAge = cache.JustNow
	}
	pending, err := pc.pending.Get(ctx, maxAge)
	if i := slices.IndexFunc(pending, mine); err == nil && i >= 0 {
		if !open() {
			pc.sent(pending[i].ID, pc.creation()) // Its reply was lost.
			pc.arrived()
		}
		pending, err = pc.pending.Get(ctx, cache.JustNow)
	}
	if busy = slices.ContainsFunc(pending, mine); err != nil || busy || !open() {
		return busy, "", err
	}

	r := pc.at.Request
	ended, failure, err := pc.api.Outcome(ctx, r.ID)
	switch {
	case err != nil || !ended:
		return true, "", err
	case failure != "":
		pc.failed(failure, firstRetry, lastRetry)
		pc.deleteSent = false
		// IONOS may have listed the thing while its request was queued. It has never been there, so it is not lost.
		if r.Action == pc.creation() {
			pc.giveUpID()
		}
		return false, "", nil
	}
	pc.at.Request = nil
	return false, r.Action, nil
}

func (pc *planContext) sent(id, action string) {
	request := &v1.Request{ID: id, Action: action, Generation: pc.mg.GetGeneration()}
	if last := pc.at.Request; last != nil && last.Generation == request.Generation {
		request.Failures = last.Failures
	}
	pc.at.Request = request
}

func (pc *planContext) failed(message string, shortest, longest time.Duration) {
	r := pc.at.Request
	r.Failure = fmt.Sprintf("%.500s", message)
	r.RetryAt = new(metav1.NewTime(time.Now().Add(min(shortest<<min(r.Failures, 10), longest)).Truncate(time.Second)))
	r.Failures++
}

// backsOff reports whether a plan's write has failed under this spec, and is not yet due again.
func (pc *planContext) backsOff(p plan) bool {
	r := pc.at.Request
	return r != nil && r.RetryAt != nil && r.Generation == pc.mg.GetGeneration() && r.Action == p.action && time.Now().Before(r.RetryAt.Time)
}

// refused handles a write that IONOS did not accept, or whose reply was lost.
func (pc *planContext) refused(p plan, err error) error {
	switch class := fault.ClassOf(err); {
	case class == fault.Unavailable:
		pc.lostReply()
		if pc.kind == v1.NICKind && !pc.deleting && transport.MayArriveLate(err) {
			pc.lateNICs.Set(pc.at.DatacenterID, nil, awaitCreate)
		}
	case class == fault.Stale:
		pc.expire(pc.at.DatacenterID)
		if pc.deleting {
			return nil
		}
	// A node pool or load balancer uses a LAN without showing in its listing.
	case pc.deleting && (class == fault.Rejected || errors.Is(err, ionosapi.ErrDenied) && pc.kind == v1.LANKind):
		pc.sent("", p.action)
		pc.failed(err.Error(), firstRetry, pc.poll)
		return nil
	case class == fault.Rejected, errors.Is(err, ionosapi.ErrDenied) && !pc.deleting:
		pc.sent("", p.action)
		pc.failed(err.Error(), firstRetryRefused, lastRetry)
	}
	return err
}
