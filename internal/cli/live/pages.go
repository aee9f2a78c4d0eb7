package live

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/internal/paging"
)

// RecordsPerPage and GroupsPerPage are how many are read at once. A group can take a megabyte.
const RecordsPerPage, GroupsPerPage = 1000, 20

// EachPage shows visit the objects of a kind in all namespaces, a page at a time.
func EachPage[L any, P interface {
	*L
	client.ObjectList
}](ctx context.Context, kube client.Reader, size int64, visit func(P)) error {
	for page, err := range paging.Of(ctx, kube, P(new(L)), size) {
		if err != nil {
			return err
		}
		visit(page)
	}
	return nil
}
