package controllertest

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllertest"
)

// informers is the provider's cache. Each kind gets its writes in their order, and lags by itself, as watches do.
type informers struct {
	cache.Cache
	scheme *runtime.Scheme

	mu      sync.Mutex
	kinds   map[schema.GroupVersionKind]*informer
	longest time.Duration
	random  *rand.Rand
}

type informer struct {
	*controllertest.FakeInformer
	// delivery is held while handlers are called, and guards them.
	delivery sync.Mutex
	handlers []toolscache.ResourceEventHandler

	mu      sync.Mutex
	objects map[client.ObjectKey]client.Object
	indexes map[string]client.IndexerFunc
	// coming has the writes that have yet to arrive.
	coming []watchEvent
}

// A watchEvent has no object before a create, and none after a deletion.
type watchEvent struct{ before, after client.Object }

func newInformers(scheme *runtime.Scheme) *informers {
	return &informers{scheme: scheme, kinds: map[schema.GroupVersionKind]*informer{}, random: rand.New(rand.NewPCG(1, 1))}
}

func (c *informers) of(gvk schema.GroupVersionKind) *informer {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.kinds[gvk] == nil {
		c.kinds[gvk] = &informer{
			FakeInformer: &controllertest.FakeInformer{Synced: true}, objects: map[client.ObjectKey]client.Object{}, indexes: map[string]client.IndexerFunc{},
		}
	}
	return c.kinds[gvk]
}

// informerFor returns the informer of an object, or of a list's items.
func (c *informers) informerFor(o runtime.Object) (*informer, error) {
	gvk, err := apiutil.GVKForObject(o, c.scheme)
	gvk.Kind = strings.TrimSuffix(gvk.Kind, "List")
	return c.of(gvk), err
}

func (c *informers) lagBy(longest time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.longest = longest
}

func (c *informers) nextLag() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Duration(c.random.Int64N(int64(c.longest) + 1))
}

func (c *informers) changed(gvk schema.GroupVersionKind, before, after client.Object) {
	i := c.of(gvk)
	i.mu.Lock()
	i.coming = append(i.coming, watchEvent{before, after})
	i.mu.Unlock()
	if lag := c.nextLag(); lag > 0 {
		time.AfterFunc(lag, func() { i.deliver() })
	} else {
		i.deliver()
	}
}

// restart drops all handlers, and catches up with the API server.
func (c *informers) restart() {
	c.mu.Lock()
	all := slices.Collect(maps.Values(c.kinds))
	c.mu.Unlock()
	for _, i := range all {
		i.delivery.Lock()
		i.handlers = nil
		i.delivery.Unlock()
		for more := true; more; {
			more = i.deliver()
		}
	}
}

// deliver shows the oldest write that is on its way, and reports whether there was one.
func (i *informer) deliver() bool {
	i.delivery.Lock()
	defer i.delivery.Unlock()
	e, ok := i.store()
	if !ok {
		return false
	}
	for _, h := range i.handlers {
		switch {
		case e.before == nil:
			h.OnAdd(e.after, false)
		case e.after == nil:
			h.OnDelete(e.before)
		default:
			h.OnUpdate(e.before, e.after)
		}
	}
	return true
}

func (i *informer) store() (e watchEvent, ok bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if len(i.coming) == 0 {
		return e, false
	}
	e, i.coming = i.coming[0], i.coming[1:]
	if e.after == nil {
		delete(i.objects, client.ObjectKeyFromObject(e.before))
	} else {
		i.objects[client.ObjectKeyFromObject(e.after)] = e.after
	}
	return e, true
}

// find returns copies of the objects that match, against the order of their names, since a real cache has none to rely on.
func (i *informer) find(o *client.ListOptions) (found []runtime.Object, _ error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	var required fields.Requirements
	if o.FieldSelector != nil {
		required = o.FieldSelector.Requirements()
	}
	for _, r := range required {
		if i.indexes[r.Field] == nil {
			return nil, fmt.Errorf("there is no index %s", r.Field)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(i.objects), func(a, b client.ObjectKey) int { return strings.Compare(b.String(), a.String()) }) {
		object := i.objects[key]
		lacks := func(r fields.Requirement) bool { return !slices.Contains(i.indexes[r.Field](object), r.Value) }
		labelled := o.LabelSelector == nil || o.LabelSelector.Matches(labels.Set(object.GetLabels()))
		if (o.Namespace == "" || o.Namespace == key.Namespace) && labelled && !slices.ContainsFunc(required, lacks) {
			found = append(found, object.DeepCopyObject())
		}
	}
	return found, nil
}

func (i *informer) AddEventHandlerWithOptions(
	h toolscache.ResourceEventHandler, options toolscache.HandlerOptions,
) (toolscache.ResourceEventHandlerRegistration, error) {
	i.delivery.Lock()
	defer i.delivery.Unlock()
	i.handlers = append(i.handlers, h)
	existing, err := i.find(&client.ListOptions{})
	if err != nil {
		return nil, err
	}
	for _, o := range existing {
		h.OnAdd(o, true)
	}
	return i.FakeInformer.AddEventHandlerWithOptions(h, options)
}

func (*informers) WaitForCacheSync(context.Context) bool { return true }

func (c *informers) GetInformer(_ context.Context, o client.Object, _ ...cache.InformerGetOption) (cache.Informer, error) {
	return c.informerFor(o)
}

func (c *informers) IndexField(_ context.Context, o client.Object, field string, values client.IndexerFunc) error {
	i, err := c.informerFor(o)
	i.mu.Lock()
	defer i.mu.Unlock()
	i.indexes[field] = values
	return err
}

// Get shows nothing to a provider that has been killed, which so falls silent.
func (c *informers) Get(ctx context.Context, key client.ObjectKey, o client.Object, _ ...client.GetOption) error {
	i, err := c.informerFor(o)
	if err != nil {
		return err
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.objects[key] == nil || killed(ctx) {
		return kerrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	reflect.ValueOf(o).Elem().Set(reflect.ValueOf(i.objects[key].DeepCopyObject()).Elem())
	return nil
}

func (c *informers) List(_ context.Context, list client.ObjectList, options ...client.ListOption) error {
	i, err := c.informerFor(list)
	if err != nil {
		return err
	}
	found, err := i.find(new(client.ListOptions).ApplyOptions(options))
	if err != nil {
		return err
	}
	return meta.SetList(list, found)
}

// A cachedClient writes to a cluster, and reads typed objects from its cache. As in the provider, that has no Secrets.
type cachedClient struct{ *cluster }

func (c cachedClient) Get(ctx context.Context, key client.ObjectKey, o client.Object, options ...client.GetOption) error {
	switch o.(type) {
	case *corev1.Secret, *metav1.PartialObjectMetadata, runtime.Unstructured:
		return c.cluster.Get(ctx, key, o, options...)
	}
	return c.cache.Get(ctx, key, o, options...)
}

func (c cachedClient) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	switch list.(type) {
	case *corev1.SecretList, *metav1.PartialObjectMetadataList, runtime.Unstructured:
		return c.cluster.List(ctx, list, options...)
	}
	return c.cache.List(ctx, list, options...)
}
