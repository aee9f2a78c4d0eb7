package controllertest

import (
	"context"
	"fmt"
	"reflect"
	"sync"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
)

// A cluster is a fake API server.
type cluster struct {
	client.Client
	statuses client.SubResourceWriter
	cache    *informers

	mu      sync.Mutex
	writes  map[string]int
	created int
	refused string
}

func newCluster(scheme *runtime.Scheme) *cluster {
	builder := fake.NewClientBuilder().WithScheme(scheme)
	for gvk, t := range scheme.AllKnownTypes() {
		if o, ok := reflect.New(t).Interface().(client.Object); ok && gvk.Group != "" {
			builder.WithStatusSubresource(o)
		}
	}
	kube := builder.Build()
	return &cluster{Client: kube, statuses: kube.Status(), cache: newInformers(scheme), writes: map[string]int{}}
}

// stored returns an object as it is stored, in its own type, or nil.
func (c *cluster) stored(ctx context.Context, gvk schema.GroupVersionKind, key client.ObjectKey) (client.Object, error) {
	empty, err := c.Scheme().New(gvk)
	if err != nil {
		return nil, err
	}
	o := empty.(client.Object)
	if err := c.Get(ctx, key, o); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return o, nil
}

// write makes a write, and tells the cache.
func (c *cluster) write(ctx context.Context, o client.Object, write func(stored client.Object) error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	gvk, err := apiutil.GVKForObject(o, c.Scheme())
	if err != nil {
		return err
	}
	if gvk.Kind == c.refused || killed(ctx) {
		return kerrors.NewServiceUnavailable("the database is full")
	}
	before, err := c.stored(ctx, gvk, client.ObjectKeyFromObject(o))
	if err != nil {
		return err
	}
	if err := write(before); err != nil {
		return err
	}
	c.writes[gvk.Kind]++
	after, err := c.stored(ctx, gvk, client.ObjectKeyFromObject(o))
	c.cache.changed(gvk, before, after)
	return err
}

func (c *cluster) Create(ctx context.Context, o client.Object, options ...client.CreateOption) error {
	return c.write(ctx, o, func(client.Object) error {
		c.created++
		o.SetUID(types.UID(fmt.Sprint(c.created)))
		o.SetGeneration(1)
		o.SetCreationTimestamp(metav1.NewTime(time.Now()))
		return c.Client.Create(ctx, o, options...)
	})
}

func (c *cluster) Update(ctx context.Context, o client.Object, options ...client.UpdateOption) error {
	return c.write(ctx, o, func(client.Object) error { return c.Client.Update(ctx, o, options...) })
}

func (c *cluster) Patch(ctx context.Context, o client.Object, patch client.Patch, options ...client.PatchOption) error {
	return c.write(ctx, o, func(stored client.Object) error {
		partial, ok := o.(*metav1.PartialObjectMetadata)
		if !ok || stored == nil {
			return c.Client.Patch(ctx, o, patch, options...)
		}
		// The fake client would store the metadata alone.
		data, err := patch.Data(o)
		if err != nil {
			return err
		}
		whole := stored.DeepCopyObject().(client.Object)
		err = c.Client.Patch(ctx, whole, client.RawPatch(patch.Type(), data))
		if kerrors.IsNotFound(err) {
			return nil // Its last finalizer has gone.
		}
		partial.ResourceVersion = whole.GetResourceVersion()
		return err
	})
}

func (c *cluster) Delete(ctx context.Context, o client.Object, options ...client.DeleteOption) error {
	return c.write(ctx, o, func(stored client.Object) error {
		if stored != nil && len(stored.GetFinalizers()) > 0 {
			next := stored.DeepCopyObject().(client.Object)
			next.SetGeneration(stored.GetGeneration() + 1) // As the API server does.
			if err := c.Client.Update(ctx, next); err != nil {
				return err
			}
		}
		return c.Client.Delete(ctx, o, options...)
	})
}

func (c *cluster) Status() client.SubResourceWriter { return statusWriter{c.statuses, c} }

type statusWriter struct {
	client.SubResourceWriter
	cluster *cluster
}

func (w statusWriter) Update(ctx context.Context, o client.Object, options ...client.SubResourceUpdateOption) error {
	return w.cluster.write(ctx, o, func(client.Object) error { return w.SubResourceWriter.Update(ctx, o, options...) })
}
