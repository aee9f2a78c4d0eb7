package held

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// HeldDeletions are found by their config, their zone's key, and that key with each name.
const configIndex, zoneIndex, nameIndex = "config", "zone", "name"

// cacheTimeout bounds the wait for the cache to show a new HeldDeletion.
const cacheTimeout = 5 * time.Second

var resource = configv1.GroupVersion.WithResource("helddeletions").GroupResource()

// A Store keeps held deletions as HeldDeletions, and reads them from the cache.
type Store struct {
	env     *lifecycle.Env
	indexed atomic.Bool
}

// NewStore returns the store in which the zones' brakes keep what they hold. Register makes it work.
func NewStore(env *lifecycle.Env) *Store {
	s := &Store{env: env}
	env.Zones.KeepHoldsIn(s)
	return s
}

func configOf(h *configv1.HeldDeletion) providerconfig.Ref { return providerconfig.Ref(h.Spec.Config) }

func (s *Store) index(ctx context.Context) error {
	for field, values := range map[string]func(*configv1.HeldDeletion) []string{
		configIndex: func(h *configv1.HeldDeletion) []string { return []string{configOf(h).ID()} },
		zoneIndex:   func(h *configv1.HeldDeletion) []string { return []string{h.Spec.ZoneKey} },
		nameIndex: func(h *configv1.HeldDeletion) (keys []string) {
			for _, set := range h.Spec.Sets {
				keys = append(keys, h.Spec.ZoneKey+" "+set.Name)
			}
			return keys
		},
	} {
		extract := func(o client.Object) []string { return values(o.(*configv1.HeldDeletion)) }
		if err := s.env.Manager.GetFieldIndexer().IndexField(ctx, &configv1.HeldDeletion{}, field, extract); err != nil {
			return err
		}
	}
	s.indexed.Store(true)
	return nil
}

// find returns HeldDeletions that the caller must not change.
func (s *Store) find(ctx context.Context, options ...client.ListOption) ([]configv1.HeldDeletion, error) {
	if !s.indexed.Load() {
		return nil, s.env.Starting(ctx, resource)
	}
	var list configv1.HeldDeletionList
	err := s.env.Manager.GetClient().List(ctx, &list, append(options, client.UnsafeDisableDeepCopy)...)
	return list.Items, err
}

// At returns the sets at a name whose deletion is held. It returns none if it
// cannot tell, and then none is taken over, and Since keeps each from being deleted.
func (s *Store) At(ctx context.Context, z *zonesync.Zone, name string) (sets []brake.Set) {
	found, _ := s.find(ctx, client.MatchingFields{nameIndex: z.Key() + " " + name})
	for i := range found {
		for _, set := range found[i].Spec.Sets {
			if set.Name == name {
				sets = append(sets, policy.BrakedSet(set))
			}
		}
	}
	return sets
}

// ByName is At for all names of a zone.
func (s *Store) ByName(ctx context.Context, z *zonesync.Zone) map[string][]brake.Set {
	all, _, _ := s.In(ctx, z)
	byName := make(map[string][]brake.Set, len(all))
	for set := range all {
		byName[set.Name] = append(byName[set.Name], set)
	}
	return byName
}

// In returns the sets of a zone whose deletion is held, and the markers of the zone if its own is.
func (s *Store) In(ctx context.Context, z *zonesync.Zone) (sets map[brake.Set]bool, zone []ownership.Marker, _ error) {
	found, err := s.find(ctx, client.MatchingFields{zoneIndex: z.Key()})
	sets = map[brake.Set]bool{}
	for i := range found {
		for _, set := range found[i].Spec.Sets {
			sets[policy.BrakedSet(set)] = true
		}
		if whole := found[i].Spec.WholeZone; whole != nil {
			zone = append(zone, ownership.Marker(whole.Marker))
		}
	}
	return sets, zone, err
}

// Since implements zonesync.Holds.
func (s *Store) Since(ctx context.Context, z *zonesync.Zone, t time.Time) (map[brake.Set]ownership.Ref, error) {
	found, err := s.find(ctx, client.MatchingFields{zoneIndex: z.Key()})
	sets := map[brake.Set]ownership.Ref{}
	for i := range found {
		if h := &found[i]; !h.CreationTimestamp.Time.Before(t.Truncate(time.Second)) && !s.approved(ctx, h) {
			for _, set := range h.Spec.Sets {
				sets[policy.BrakedSet(set)] = ownership.Ref(set.Owner)
			}
		}
	}
	return sets, err
}

func (s *Store) approved(ctx context.Context, h *configv1.HeldDeletion) bool {
	cfg, err := s.env.Pool.Config(ctx, configOf(h))
	return err == nil && policy.Approved(cfg.GetSpec(), h)
}

// Hold implements zonesync.Holds.
func (s *Store) Hold(ctx context.Context, z *zonesync.Zone, config ownership.Ref, deletions map[brake.Set]ownership.Ref) error {
	var all []configv1.HeldSet
	for set, owner := range deletions {
		all = append(all, configv1.HeldSet{
			Name: set.Name, Type: string(set.Type), SetIdentifier: set.ID, Marker: string(set.Marker), Owner: configv1.ObjectName(owner),
		})
	}
	slices.SortFunc(all, func(a, b configv1.HeldSet) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Type, b.Type), cmp.Compare(a.SetIdentifier, b.SetIdentifier))
	})
	for sets := range slices.Chunk(all, configv1.MaxHeldSets) {
		if err := s.create(ctx, z, configv1.HeldDeletionSpec{Config: configv1.ObjectName(config), Sets: sets}); err != nil {
			return err
		}
	}
	return nil
}

// HoldZone is Hold for the deletion of a zone.
func (s *Store) HoldZone(ctx context.Context, z *zonesync.Zone, config providerconfig.Ref, whole configv1.HeldZone) error {
	return s.create(ctx, z, configv1.HeldDeletionSpec{Config: configv1.ObjectName(config), WholeZone: &whole})
}

func (s *Store) create(ctx context.Context, z *zonesync.Zone, spec configv1.HeldDeletionSpec) error {
	if !s.indexed.Load() {
		return fault.Unavailable.Errorf("the deletion brake holds this, and cannot record that until the kind %s is active: activate it", resource)
	}
	spec.Zone, spec.ZoneKey = z.Name(), z.Key()
	kube, h := s.env.Manager.GetClient(), &configv1.HeldDeletion{ObjectMeta: metav1.ObjectMeta{GenerateName: "held-"}, Spec: spec}
	if err := kube.Create(ctx, h); err != nil {
		return fault.Unavailable.Errorf("the deletion brake holds this, and cannot record that: %w", err)
	}
	// One that is taken back at once may be gone before it is seen, so the wait may well end by its time.
	_ = wait.PollUntilContextTimeout(ctx, lifecycle.CacheLag/10, cacheTimeout, true, func(ctx context.Context) (bool, error) {
		return kube.Get(ctx, client.ObjectKeyFromObject(h), &configv1.HeldDeletion{}, client.UnsafeDisableDeepCopy) == nil, nil
	})
	return nil
}
