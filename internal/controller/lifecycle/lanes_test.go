package lifecycle

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/types"
)

func fill(ls *lanes, credential string, n int) (entered int) {
	for i := range n {
		if ls.enter(credential, types.NamespacedName{Namespace: credential, Name: fmt.Sprint(i)}) {
			entered++
		}
	}
	return entered
}

func TestNoCredentialHoldsEveryWorker(t *testing.T) {
	ls := newLanes(256)
	for i, want := range []int{204, 41, 8} {
		if got := fill(ls, fmt.Sprint(i), 1000); got != want {
			t.Errorf("credential %d holds %d workers; want %d", i, got, want)
		}
	}
	if got := fill(ls, "healthy", 1); got != 1 {
		t.Error("three stuck credentials keep a fourth from working")
	}
}

func TestEveryParkedResourceGetsItsTurn(t *testing.T) {
	ls := newLanes(4)
	active := fill(ls, "a", 100)
	turns := map[types.NamespacedName]bool{}
	var queue []types.NamespacedName
	for range active {
		ls.leave("a")
		queue = append(queue, ls.next()...)
	}
	// Each turns out to be deleted, and so never enters.
	for ; len(queue) > 0; queue = append(queue[1:], ls.next()...) {
		turns[queue[0]] = true
	}
	if len(turns) != 100-active || len(ls.all) != 0 {
		t.Errorf("%d of %d had a turn, and %d lanes are left", len(turns), 100-active, len(ls.all))
	}
}
