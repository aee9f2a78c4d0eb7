package lifecycle

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"
)

// lanes keeps a slow credential from holding every worker. A credential may
// take another worker only while it holds fewer than four times as many as
// would stay free; its other resources wait here, without a worker.
type lanes struct {
	mu   sync.Mutex
	free int
	all  map[string]*lane
}

type lane struct {
	active  int
	waiting []types.NamespacedName
	parked  map[types.NamespacedName]bool
}

func newLanes(workers int) *lanes { return &lanes{free: workers, all: map[string]*lane{}} }

func (ls *lanes) admits(l *lane) bool { return l.active == 0 || l.active < 4*(ls.free-1) }

// enter takes a worker, or parks the resource until next returns it.
func (ls *lanes) enter(credential string, key types.NamespacedName) bool {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	l := ls.all[credential]
	if l == nil {
		l = &lane{parked: map[types.NamespacedName]bool{}}
		ls.all[credential] = l
	}
	if ls.admits(l) {
		l.active++
		ls.free--
		return true
	}
	if !l.parked[key] {
		l.parked[key], l.waiting = true, append(l.waiting, key)
	}
	return false
}

func (ls *lanes) leave(credential string) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	ls.all[credential].active--
	ls.free++
}

// next returns resources whose turn it is. It must be called after every
// reconcile, so that one that turns out to be gone passes its turn on.
func (ls *lanes) next() []types.NamespacedName {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	var keys []types.NamespacedName
	for credential, l := range ls.all {
		// Two for one lets a lane grow back after it has had to yield.
		for range 2 {
			if len(l.waiting) > 0 && ls.admits(l) {
				keys = append(keys, l.waiting[0])
				delete(l.parked, l.waiting[0])
				l.waiting = l.waiting[1:]
			}
		}
		if l.active == 0 && len(l.waiting) == 0 {
			delete(ls.all, credential)
		}
	}
	return keys
}
