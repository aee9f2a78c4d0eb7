// Package paging lists Kubernetes objects a page at a time.
package paging

import (
	"context"
	"iter"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Of returns the pages of a listing, each a copy of an empty list. An error ends them. The reader must not be a cache.
func Of[L client.ObjectList](ctx context.Context, kube client.Reader, empty L, size int64, options ...client.ListOption) iter.Seq2[L, error] {
	return func(yield func(L, error) bool) {
		for more, next := true, ""; more; more = next != "" {
			page := empty.DeepCopyObject().(L)
			err := kube.List(ctx, page, append([]client.ListOption{client.Limit(size), client.Continue(next)}, options...)...)
			if !yield(page, err) || err != nil {
				return
			}
			next = page.GetContinue()
		}
	}
}

// ListOf returns an empty list of any kind.
func ListOf(kind schema.GroupVersionKind) *unstructured.UnstructuredList {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	return list
}
