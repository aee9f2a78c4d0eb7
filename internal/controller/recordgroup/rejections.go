package recordgroup

import (
	"maps"
	"sync"
	"time"

	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// rejections hold back the sets that their vendor has refused, for longer each time. A Record backs off as a whole,
// which in a group would delay all other sets. It is safe for concurrent use.
type rejections struct {
	poll time.Duration

	mu      sync.Mutex
	byGroup map[ownership.Ref]map[zonesync.Request]zonesync.Rejection
}

func newRejections(poll time.Duration) *rejections {
	return &rejections{poll: poll, byGroup: map[ownership.Ref]map[zonesync.Request]zonesync.Rejection{}}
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
			rs.byGroup[q.Owner] = map[zonesync.Request]zonesync.Rejection{}
		}
		rs.byGroup[q.Owner][q] = rs.byGroup[q.Owner][q].Again(err, rs.poll)
		return nil
	}
	return err
}

// held returns the vendor's error if a request is still held back.
func (rs *rejections) held(q zonesync.Request) error {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if r := rs.byGroup[q.Owner][q]; r.Holds() {
		return r.Err
	}
	return nil
}

// keepOnly forgets what a group asked for in other generations.
func (rs *rejections) keepOnly(group ownership.Ref, generation int64) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	maps.DeleteFunc(rs.byGroup[group], func(q zonesync.Request, _ zonesync.Rejection) bool { return q.Generation != generation })
}

func (rs *rejections) forget(group ownership.Ref) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	delete(rs.byGroup, group)
}
