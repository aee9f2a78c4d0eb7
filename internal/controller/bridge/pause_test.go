package bridge

import (
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/frontage-io/frontage/apis/clusterapi"
	"github.com/frontage-io/frontage/internal/controller/composed"
)

type pauseState struct{ Machine, Server, Condition, Blocked bool }

var running, pausing, paused = pauseState{Blocked: true}, pauseState{true, true, true, true}, pauseState{true, true, true, false}

func (w *world) pauseState() pauseState {
	w.Helper()
	w.settle()
	return pauseState{
		meta.IsPaused(w.m), meta.IsPaused(w.server), w.m.Status.GetCondition(clusterapi.ConditionPaused).Status == corev1.ConditionTrue,
		w.m.Annotations[clusterapi.AnnotationBlockMove] != "",
	}
}

func (w *world) pauseCluster(on bool) { w.update(w.cluster, func() { w.cluster.Spec.Paused = on }) }

func (w *world) crossplaneSays(c xpv2.Condition) {
	w.updateStatus(w.m, func() { w.m.Status.SetConditions(c) })
}

func TestPause(t *testing.T) {
	for name, set := range map[string]func(*world, bool){
		"Cluster": (*world).pauseCluster,
		"Annotation": func(w *world, on bool) {
			w.update(w.m, func() {
				meta.RemoveAnnotations(w.m, clusterapi.AnnotationPaused)
				if on {
					meta.AddAnnotations(w.m, map[string]string{clusterapi.AnnotationPaused: ""})
				}
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			w.equal("at first", running, w.pauseState())
			set(w, true)
			w.equal("while Crossplane may still compose", pausing, w.pauseState())
			w.crossplaneSays(xpv2.ReconcilePaused())
			w.equal("once it has stopped", paused, w.pauseState())
			set(w, false)
			w.equal("afterwards", running, w.pauseState())
			w.equal("the Server's annotations", 0, len(w.server.Annotations))
		})
	}
}

func TestAnothersPauseStays(t *testing.T) {
	w := newWorld(t, func(w *world) {
		w.server.Annotations, w.cluster.Spec.Paused = map[string]string{meta.AnnotationKeyReconciliationPaused: "true"}, true
	})
	w.settle()
	w.pauseCluster(false)
	w.equal("after the Cluster's pause", pauseState{Server: true, Blocked: true}, w.pauseState())
}

func TestACompositeThatMissesItsResumptionIsAskedAgain(t *testing.T) {
	w := newWorld(t, func(w *world) {
		w.m.Annotations = map[string]string{meta.AnnotationKeyReconcileRequestedAt: "2020-01-01T00:00:00Z"}
		w.m.Status.SetConditions(xpv2.ReconcilePaused())
	})
	w.settle()
	result, err := newMachineBridge(w.kube, w.kube).Reconcile(t.Context(), composed.Request("team", "vm")[0])
	w.must(err)
	w.equal("the next look", reconcile.Result{RequeueAfter: nudgeEvery}, result)
	w.equal("the request is the old one", false, w.m.Annotations[meta.AnnotationKeyReconcileRequestedAt] == "2020-01-01T00:00:00Z")
}

// The Server may never be both unpaused and deleted, which would destroy it at IONOS.
func TestWhatAMoveLeaves(t *testing.T) {
	for name, pausedBefore := range map[string]string{"Usual": "false", "PausedByHand": "true"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, func(w *world) {
				w.server.Annotations = map[string]string{meta.AnnotationKeyReconciliationPaused: pausedBefore}
			})
			w.settle()
			w.pauseCluster(true)
			w.crossplaneSays(xpv2.ReconcilePaused())
			w.settle()

			w.update(w.m, func() { w.m.Annotations = map[string]string{clusterapi.AnnotationDeleteForMove: ""} })
			w.must(w.kube.Delete(t.Context(), w.cluster))
			w.must(w.kube.Delete(t.Context(), w.machine))
			w.must(w.kube.Delete(t.Context(), w.m))
			w.equal("without a Cluster, and deleted", paused, w.pauseState())
			w.equal("the Server is deleted", false, meta.WasDeleted(w.server))

			w.update(w.m, func() { w.m.Finalizers = nil })
			w.settle()
			w.equal("the Server exists", false, w.exists(w.server))
		})
	}
}

func TestAMachineThatIsLabelledToMoveBlocksUntilItIsPaused(t *testing.T) {
	w := newWorld(t, func(w *world) {
		w.m.OwnerReferences, w.m.Labels, w.machine.Spec.InfrastructureRef.Name = nil, map[string]string{clusterapi.LabelMove: ""}, "other"
	})
	w.equal("at first", running, w.pauseState())
	w.update(w.m, func() { meta.AddAnnotations(w.m, map[string]string{clusterapi.AnnotationPaused: ""}) })
	w.crossplaneSays(xpv2.ReconcilePaused())
	w.equal("with the annotation", paused, w.pauseState())
}

func TestTheServerOfAMachineThatWasNotPausedIsNotSwept(t *testing.T) {
	w := newWorld(t, func(w *world) {
		w.server.Annotations = map[string]string{meta.AnnotationKeyReconciliationPaused: "true"}
	})
	w.must(w.kube.Delete(t.Context(), w.m))
	w.settle()
	w.equal("the Server's finalizers", 1, len(w.server.Finalizers))
}
