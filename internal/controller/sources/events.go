package sources

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns/source/publisher"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// maxTries is how often an event is sent that the API server does not take.
const maxTries = 5

// events tells objects of their problems. An event is named after what it says, so that a restart repeats none.
type events struct {
	env   *lifecycle.Env
	queue workqueue.TypedRateLimitingInterface[notice]
}

type notice struct {
	object                      ownership.Ref
	uid                         types.UID
	apiVersion, reason, message string
}

func noticeOf(p publisher.Problem) notice {
	return notice{p.Object.Ref, p.Object.UID, p.Object.APIVersion, string(fault.ClassOf(p)), fmt.Sprintf("%.1000s", p.Error())}
}

func newEvents(env *lifecycle.Env) *events {
	return &events{env: env, queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[notice]())}
}

// tell queues those problems that are new, and does not block.
func (e *events) tell(before, now []publisher.Problem) {
	told := make([]notice, len(before))
	for i, p := range before {
		told[i] = noticeOf(p)
	}
	for _, p := range now {
		if n := noticeOf(p); !slices.Contains(told, n) {
			e.queue.Add(n)
		}
	}
}

// Start implements manager.Runnable.
func (e *events) Start(ctx context.Context) error {
	context.AfterFunc(ctx, e.queue.ShutDown)
	for {
		n, stopped := e.queue.Get()
		if stopped {
			return nil
		}
		if err := client.IgnoreAlreadyExists(e.env.Manager.GetClient().Create(ctx, n.event())); err != nil && e.queue.NumRequeues(n) < maxTries {
			e.queue.AddRateLimited(n)
		} else {
			e.queue.Forget(n)
		}
		e.queue.Done(n)
	}
}

func (n notice) event() *corev1.Event {
	now, digest := metav1.Now(), sha256.Sum256([]byte(string(n.uid)+n.message))
	return &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: n.object.Namespace, Name: fmt.Sprintf("frontage.%x", digest[:12])},
		InvolvedObject: corev1.ObjectReference{APIVersion: n.apiVersion, Kind: n.object.Kind, Namespace: n.object.Namespace, Name: n.object.Name, UID: n.uid},
		Type:           corev1.EventTypeWarning, Reason: n.reason, Message: n.message,
		Source: corev1.EventSource{Component: "frontage"}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}
}
