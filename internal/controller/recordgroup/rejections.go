package recordgroup

import (
	"maps"
	"sync"
	"time"

	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// maxHold is how many polls a refused set waits at most.
const maxHold = 16

// rejections hold back the sets that their vendor has refused, for longer each time. A Record backs off as a whole,
// which in a group would delay all other sets. It is safe for concurrent use.
type rejections struct {
	poll time.Duration

	mu      sync.Mutex
	byGroup map[ownership.Ref]map[zonesync.Request]rejection
}

type rejection struct {
	err   error
	hold  time.Duration
	until time.Time
}

func newRejections(poll time.Duration) *rejections {
	return &rejections{poll: poll, byGroup: map[ownership.Ref]map[zonesync.Request]rejection{}}
}

// note is told the outcome of a request, and returns it unless it is that set's alone.
func (rs *rejections) note(q zonesync.Request, err error) error {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	switch class := fault.ClassOf(err); {
	case err == nil:
		delete(rs.byGroup[q.Owner], q)
	case class == fault.Rejected || class == fault.Stale:
		if rs.byGroup[q.Owner] == nil {
			rs.byGroup[q.Owner] = map[zonesync.Request]rejection{}
		}
		hold := min(max(2*rs.byGroup[q.Owner][q].hold, rs.poll/2), maxHold*rs.poll)
		rs.byGroup[q.Owner][q] = rejection{err, hold, time.Now().Add(hold)}
		return nil
	}
	return err
}

// held returns the vendor's error if a request is still held back.
func (rs *rejections) held(q zonesync.Request) error {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if r, ok := rs.byGroup[q.Owner][q]; ok && time.Now().Before(r.until) {
		return r.err
	}
	return nil
}

// keepOnly forgets what a group asked for in other generations.
func (rs *rejections) keepOnly(group ownership.Ref, generation int64) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	maps.DeleteFunc(rs.byGroup[group], func(q zonesync.Request, _ rejection) bool { return q.Generation != generation })
}

func (rs *rejections) forget(group ownership.Ref) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	delete(rs.byGroup, group)
}
