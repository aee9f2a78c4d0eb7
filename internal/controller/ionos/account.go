package ionos

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
	utilcache "k8s.io/apimachinery/pkg/util/cache"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// requestLag is how long a write whose reply was lost may take to show among the pending requests.
const requestLag = 5 * time.Second

// An account is what one credential has read of its contract.
//
// The pending requests must be read before a listing. Whenever they lose one,
// the listings that it changed expire, so a write is always seen in one of the
// two, and is never made twice.
type account struct {
	api         *ionosapi.Client
	pending     *cache.Value[[]ionosapi.Request]
	datacenters *cache.Value[[]*ionosapi.Datacenter]
	blocks      *cache.Value[[]*ionosapi.IPBlock]
	// images are those with labels, and catalog is all of them.
	images, catalog *cache.Value[[]*ionosapi.Image]
	slots           *writeSlots

	// knownImages has the IDs that have turned out to be images, and not snapshots.
	knownImages sync.Map
	// unanswered repeats each v1.UnansweredCreate by its resource's UID, since a status write may be refused.
	unanswered *utilcache.Expiring
	// lateNICs has the IDs of the datacenters in which a NIC's write that got no answer may still arrive.
	lateNICs *utilcache.Expiring

	mu       sync.Mutex
	contents map[string]*cache.Value[*ionosapi.Contents]
	// deletions has the paths that IONOS has on record as deleted, by the text that they contain.
	deletions map[string]*cache.Value[[]string]
	// unknownUntil is when a write with an unknown outcome will have shown.
	unknownUntil time.Time
}

var service = providerconfig.Service[account]{
	Vendor: "ionos", Cure: ": name an IONOS config", Open: openAccount,
	Variant: func(spec *configv1.ProviderConfigSpec) string {
		reads, writes := limitsOf(spec.IONOS)
		return fmt.Sprint(spec.IONOS.ContractNumber, " ", reads, " ", writes)
	},
}

func openAccount(conn *providerconfig.Connection, e driver.Env) (*account, error) {
	c := conn.Spec.IONOS
	reads, writes := limitsOf(c)
	api, err := ionosapi.New(ionosapi.Options{
		Endpoint: e.CloudEndpoint, Transport: e.CloudTransport, Token: e.Secrets[0], Contract: c.ContractNumber,
		ReadsPerMinute: reads, WritesPerMinute: writes, Budget: e.Budget, Percent: e.Percent,
	})
	if err != nil {
		return nil, err
	}
	// A tenth is left for turns that are taken late, and so together.
	share := 0.9 * float64(e.Percent) / 100
	return newAccount(api, rate.NewLimiter(rate.Limit(share*float64(writes)/60), max(1, int(share*float64(min(writes, ionosapi.WriteBurst)))))), nil
}

func limitsOf(c *configv1.IONOS) (reads, writes int) {
	return cmp.Or(int(c.ReadsPerMinute), ionosapi.ReadsPerMinute), cmp.Or(int(c.WritesPerMinute), ionosapi.WritesPerMinute)
}

func newAccount(api *ionosapi.Client, pace *rate.Limiter) *account {
	a := &account{
		api: api, slots: &writeSlots{pace: pace}, images: cache.Of(api.LabelledImages), catalog: cache.Of(api.Images),
		datacenters: cache.New(doubleChecked(api.Datacenters, ionosapi.Paths)), blocks: cache.New(doubleChecked(api.IPBlocks, ionosapi.Paths)),
		contents: map[string]*cache.Value[*ionosapi.Contents]{}, deletions: map[string]*cache.Value[[]string]{},
		unanswered: utilcache.NewExpiring(), lateNICs: utilcache.NewExpiring(),
		unknownUntil: time.Now().Add(-requestLag), // An earlier process may have lost a reply.
	}
	a.pending = cache.New(a.readPending)
	return a
}

func (a *account) readPending(ctx context.Context, last []ionosapi.Request) ([]ionosapi.Request, error) {
	a.mu.Lock()
	unknownUntil := a.unknownUntil
	a.mu.Unlock()
	landed := !unknownUntil.IsZero() && time.Now().After(unknownUntil)
	now, err := a.api.Pending(ctx)
	// A create that one reply leaves out would be made again.
	if err == nil && (landed || slices.ContainsFunc(without(last, now), func(r ionosapi.Request) bool { return r.Name != "" })) {
		var again []ionosapi.Request
		again, err = a.api.Pending(ctx)
		now = append(now, without(again, now)...)
	}
	if err != nil {
		return nil, err
	}
	for _, ended := range without(last, now) {
		a.expire(ended.Datacenter())
	}
	if !unknownUntil.IsZero() {
		a.expire("")
	}
	if landed {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.unknownUntil = time.Time{}
	}
	return now, nil
}

// without returns the requests of a that are not in b.
func without(a, b []ionosapi.Request) []ionosapi.Request {
	return slices.DeleteFunc(slices.Clone(a), func(r ionosapi.Request) bool {
		return slices.ContainsFunc(b, func(other ionosapi.Request) bool { return other.ID == r.ID })
	})
}

// expire has a datacenter read again, or every one for "", and the contract's listings.
func (a *account) expire(datacenter string) {
	a.datacenters.Expire()
	a.blocks.Expire() // They show which NICs use them.
	a.mu.Lock()
	defer a.mu.Unlock()
	for id, m := range a.contents {
		if datacenter == "" || id == datacenter {
			m.Expire()
		}
	}
}

// lostReply holds back all writes until the one in doubt can be seen.
func (a *account) lostReply() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.unknownUntil = time.Now().Add(requestLag)
}

func (a *account) outcomeUnknown() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return !a.unknownUntil.IsZero()
}

// read returns what a datacenter holds, or nil if it does not exist.
func (a *account) read(ctx context.Context, id string, maxAge time.Duration) (*ionosapi.Contents, error) {
	a.mu.Lock()
	m := a.contents[id]
	if m == nil {
		m = cache.New(a.readContents(id))
		a.contents[id] = m
	}
	a.mu.Unlock()
	return m.Get(ctx, maxAge)
}
