package watch

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kwatch "k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/dns/source/intake"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

const (
	// pageSize bounds how many whole objects are in memory.
	pageSize = 1000
	// A watch is asked to end after one to two times watchSeconds.
	watchSeconds = 300
	minDelay     = 100 * time.Millisecond
	maxDelay     = 30 * time.Second
)

// A feed lists and watches one resource. Unlike a Reflector, it lets go of each page before it reads the next.
type feed struct {
	resource intake.Resource
	api      toolscache.ListerWatcherWithContext
	into     *intake.Intake
	// report is told nil once all objects are in and are being watched, or else why not.
	report func(error)

	// resourceVersion is "" while a listing is needed.
	resourceVersion string
}

func (f *feed) run(ctx context.Context) {
	for delay := minDelay; ; delay = min(2*delay, maxDelay) {
		var err error
		if f.resourceVersion == "" {
			err = f.list(ctx)
		}
		if from := f.resourceVersion; err == nil {
			err = f.watch(ctx)
			if f.resourceVersion != from {
				delay = minDelay
			}
		}
		switch {
		case ctx.Err() != nil:
			return
		case kerrors.IsResourceExpired(err) || kerrors.IsGone(err) || kerrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge):
			f.resourceVersion = ""
			f.report(endpoint.ErrListing)
		case kerrors.IsForbidden(err):
			f.report(fault.Forbidden.Errorf("the provider may not list and watch %s: apply cluster/rbac.yaml", f.resource.Plural))
		case err != nil:
			f.report(fault.Unavailable.Errorf("cannot read %s: %w", f.resource.Plural, cause(err)))
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(delay):
		}
	}
}

// cause leaves out the URL and the ports, which differ with each try.
func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// list asks for no resourceVersion, so that a replica of the API server that lags cannot make an object look deleted.
func (f *feed) list(ctx context.Context) error {
	seen := map[ownership.Ref]bool{}
	for options := (metav1.ListOptions{Limit: pageSize}); ; {
		page, err := f.page(ctx, options, seen)
		if err != nil {
			return err
		}
		if page.Continue == "" {
			f.into.Retain(f.resource, seen)
			f.resourceVersion = page.ResourceVersion
			return nil
		}
		options.Continue = page.Continue
	}
}

func (f *feed) page(ctx context.Context, options metav1.ListOptions, seen map[ownership.Ref]bool) (metav1.ListMeta, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	page, err := f.api.ListWithContext(ctx, options)
	if err != nil {
		return metav1.ListMeta{}, err
	}
	list, err := meta.ListAccessor(page)
	if err != nil {
		return metav1.ListMeta{}, err
	}
	return metav1.ListMeta{Continue: list.GetContinue(), ResourceVersion: list.GetResourceVersion()}, meta.EachListItem(page, func(item runtime.Object) error {
		o, err := meta.Accessor(item)
		if err == nil {
			seen[f.ref(o)] = true
			f.into.Put(o)
		}
		return err
	})
}

func (f *feed) watch(ctx context.Context) error {
	seconds := watchSeconds + rand.Int64N(watchSeconds)
	ctx, cancel := context.WithTimeout(ctx, time.Duration(seconds)*time.Second+time.Minute)
	defer cancel()
	w, err := f.api.WatchWithContext(ctx, metav1.ListOptions{ResourceVersion: f.resourceVersion, AllowWatchBookmarks: true, TimeoutSeconds: &seconds})
	if err != nil {
		return err
	}
	defer w.Stop()
	defer context.AfterFunc(ctx, w.Stop)()
	f.report(nil)
	for event := range w.ResultChan() {
		if event.Type == kwatch.Error {
			return kerrors.FromObject(event.Object)
		}
		o, err := meta.Accessor(event.Object)
		if err != nil {
			return err
		}
		if event.Type == kwatch.Deleted {
			f.into.Delete(f.ref(o))
		} else if event.Type != kwatch.Bookmark {
			f.into.Put(o)
		}
		f.resourceVersion = o.GetResourceVersion()
	}
	return nil
}

func (f *feed) ref(o metav1.Object) ownership.Ref {
	return ownership.Ref{Kind: f.resource.Kind, Namespace: o.GetNamespace(), Name: o.GetName()}
}
