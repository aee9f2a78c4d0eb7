package controllertest

import (
	"context"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// A fakeManager runs controllers on a cluster, where every kind is served.
type fakeManager struct {
	manager.Manager
	cluster *cluster
	events  *record.FakeRecorder
	// added has what has yet to be started.
	added chan manager.Runnable
}

func (m *fakeManager) GetClient() client.Client             { return cachedClient{m.cluster} }
func (m *fakeManager) GetAPIReader() client.Reader          { return m.cluster }
func (m *fakeManager) GetScheme() *runtime.Scheme           { return m.cluster.Scheme() }
func (m *fakeManager) GetCache() cache.Cache                { return m.cluster.cache }
func (m *fakeManager) GetFieldIndexer() client.FieldIndexer { return m.GetCache() }
func (m *fakeManager) GetLogger() logr.Logger               { return logr.Discard() }

func (m *fakeManager) GetEventRecorderFor(string) record.EventRecorder { return m.events }

func (m *fakeManager) GetControllerOptions() config.Controller {
	return config.Controller{SkipNameValidation: new(true), RecoverPanic: new(false)}
}

func (m *fakeManager) Add(r manager.Runnable) error {
	m.added <- r
	return nil
}

// run returns when ctx has ended, and all that was added with it.
func (m *fakeManager) run(ctx context.Context, fail func(error)) {
	var running sync.WaitGroup
	defer running.Wait()
	for {
		select {
		case r := <-m.added:
			running.Go(func() {
				if err := r.Start(ctx); err != nil {
					fail(err)
				}
			})
		case <-ctx.Done():
			return
		}
	}
}

type openGate struct{}

func (openGate) Register(start func(), _ ...schema.GroupVersionKind) { start() }
func (openGate) Set(schema.GroupVersionKind, bool) bool              { return false }
