package watch

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/dns/source/intake"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// A cluster is what is used of a manager.
type cluster interface {
	GetConfig() *rest.Config
	GetHTTPClient() *http.Client
	GetCache() cache.Cache
}

var errNoCRD = errors.New("the CRD is not installed")

// version returns the one in which to read a resource, or errNoCRD, or why there is none now.
func (w *Watcher) version(ctx context.Context, r intake.Resource) (string, error) {
	if !r.Custom {
		return r.Versions[0], nil
	}
	name, crd := r.Plural+"."+r.Group, &extv1.CustomResourceDefinition{}
	err := w.followCRDs(ctx)
	if err == nil {
		err = w.cluster.GetCache().Get(ctx, client.ObjectKey{Name: name}, crd)
		if kerrors.IsNotFound(err) {
			return "", errNoCRD
		}
	}
	if err != nil {
		return "", fault.Unavailable.Errorf("cannot read the CRD %s: %w", name, err)
	}
	if !apihelpers.IsCRDConditionTrue(crd, extv1.Established) {
		return "", endpoint.ErrListing
	}
	i := slices.IndexFunc(r.Versions, func(v string) bool { return apihelpers.HasServedCRDVersion(crd, v) })
	if i < 0 {
		return "", fault.Unsupported.Errorf("the CRD %s serves none of the versions %v: install one that does", name, r.Versions)
	}
	return r.Versions[i], nil
}

func (w *Watcher) followCRDs(ctx context.Context) error {
	return w.follow(ctx, &w.followsCRDs, &extv1.CustomResourceDefinition{}, toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(any) { w.wake() }, UpdateFunc: func(_, _ any) { w.wake() }, DeleteFunc: func(any) { w.wake() },
	})
}

// followNamespaces is for the listeners that select namespaces by their labels.
func (w *Watcher) followNamespaces(ctx context.Context) error {
	changed := func(before, after any) {
		was, known := before.(metav1.Object)
		if is, ok := after.(metav1.Object); ok && (!known || !maps.Equal(was.GetLabels(), is.GetLabels())) {
			w.intake.Relabel(is.GetName())
		}
	}
	return w.follow(ctx, &w.followsNamespaces, providerconfig.NewNamespace(), toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(o any) { changed(nil, o) }, UpdateFunc: changed,
	})
}

// follow adds a handler to the manager's cache, unless that is done.
func (w *Watcher) follow(ctx context.Context, done *bool, o client.Object, h toolscache.ResourceEventHandler) error {
	if *done {
		return nil
	}
	informer, err := w.cluster.GetCache().GetInformer(ctx, o, cache.BlockUntilSynced(false))
	if err == nil {
		_, err = informer.AddEventHandler(h)
	}
	*done = err == nil
	return err
}

// connect returns a client that reads protobuf for a built-in resource, and unstructured objects for a custom one.
func connect(c cluster, r intake.Resource, version string) (toolscache.ListerWatcherWithContext, error) {
	gv, config := schema.GroupVersion{Group: r.Group, Version: version}, rest.CopyConfig(c.GetConfig())
	config.QPS, config.RateLimiter = -1, nil // A feed makes one call at a time, and has its own backoff.
	if r.Custom {
		d, err := dynamic.NewForConfigAndClient(config, c.GetHTTPClient())
		if err != nil {
			return nil, err
		}
		api := d.Resource(gv.WithResource(r.Plural))
		list := func(ctx context.Context, o metav1.ListOptions) (runtime.Object, error) { return api.List(ctx, o) }
		return &toolscache.ListWatch{ListWithContextFunc: list, WatchFuncWithContext: api.Watch}, nil
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(corev1.AddToScheme(scheme), networkingv1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	api, err := apiutil.RESTClientForGVK(gv.WithKind(r.Kind), false, false, config, serializer.NewCodecFactory(scheme), c.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	return toolscache.NewListWatchFromClient(api, r.Plural, metav1.NamespaceAll, fields.Everything()), nil
}
