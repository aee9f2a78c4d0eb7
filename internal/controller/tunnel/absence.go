package tunnel

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"k8s.io/utils/lru"

	"github.com/frontage-io/frontage/apis/common"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/cloudflareapi"
	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

const (
	// maxLookups is the number of tunnels, and of routes, that an account can have.
	maxLookups = 1000
	// secondLook is the pause before an absence is asked about again.
	secondLook = 500 * time.Millisecond
)

// lookups read single things by ID, and share each answer as a listing is shared.
type lookups[T any] struct {
	read func(ctx context.Context, id string) (*T, error)

	mu     sync.Mutex
	values *lru.Cache
}

func newLookups[T any](read func(context.Context, string) (*T, error)) *lookups[T] {
	return &lookups[T]{read: read, values: lru.New(maxLookups)}
}

func (l *lookups[T]) get(ctx context.Context, id string, maxAge time.Duration) (*T, error) {
	l.mu.Lock()
	m, ok := l.values.Get(id)
	if !ok {
		m = cache.Of(func(ctx context.Context) (*T, error) { return l.read(ctx, id) })
		l.values.Add(id, m)
	}
	l.mu.Unlock()
	return m.(*cache.Value[*T]).Get(ctx, maxAge)
}

// lookupAge is how old a lookup may be. Deletion asks again after its own write.
func (s *shared) lookupAge(mg lifecycle.Managed) time.Duration {
	if meta.WasDeleted(mg) {
		return 0
	}
	return s.env.PollInterval
}

// lastID returns the ID in a resource's status, or else the external name that
// it was assigned, which a restored backup keeps.
func lastID(mg lifecycle.Managed, inStatus string) string {
	return cmp.Or(inStatus, mg.GetAnnotations()[common.AnnotationAssignedExternalName])
}

// formerID is lastID for a thing that the resource has held, under any ownerID,
// as the marker in its status shows. One that it has only seen gives "".
func formerID(mg lifecycle.Managed, owner ownership.Owner, inStatus string, marker ownership.Marker) string {
	if _, holder, _ := marker.Parse(); inStatus != "" && holder != owner.Holder {
		return ""
	}
	return lastID(mg, inStatus)
}

func lost(thing, id, kind string) error {
	return fault.Lost.Errorf("the account of the provider config does not know the %s %.64s, not even as deleted, and no second one is made: "+
		"restore the config's accountID and token, or delete this %s and create it again to get a new one", thing, id, kind)
}

// configuration reads a tunnel's configuration. Taking it for empty would erase
// every rule that is not ours, so that needs a tunnel that is not known to have
// had one, and after a 404 also proof that the tunnel exists, and a second 404.
func (a *account) configuration(ctx context.Context, id string, hadOne bool) (cloudflareapi.Configuration, error) {
	c, err := a.api.Configuration(ctx, id)
	absent := func() bool { return errors.Is(err, transport.ErrNotFound) || err == nil && hadOne && c.Blank() }
	if !absent() {
		return c, err
	}
	t, err := a.api.Tunnel(ctx, id)
	if err != nil {
		return c, err
	}
	if t == nil || t.DeletedAt != nil {
		a.tunnels.Expire()
		return c, fault.Stale.Errorf("the tunnel %s is gone: its Tunnel will look again", id)
	}
	time.Sleep(secondLook)
	c, err = a.api.Configuration(ctx, id)
	switch {
	case !absent():
		return c, err
	case hadOne:
		return c, fault.Unavailable.Errorf("%s shows no configuration for the tunnel %s, which had one, so nothing is written: "+
			"if it was removed on purpose, save any configuration for it at Cloudflare", cloudflareapi.Vendor, id)
	default:
		return cloudflareapi.Configuration{}, nil
	}
}
