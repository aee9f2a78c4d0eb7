package plan

import (
	"context"
	"errors"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/policy"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// held is what the brake holds already.
type held struct {
	all []*configv1.HeldDeletion
	// byZone has the sets by their zone's key and their name.
	byZone map[string]map[string][]brake.Set
	// forbidden is set if it is empty because the user may not list them.
	forbidden bool
}

func (h held) in(_ context.Context, z *zonesync.Zone) map[string][]brake.Set {
	return h.byZone[z.Key()]
}

func (h held) at(ctx context.Context, z *zonesync.Zone, name string) []brake.Set {
	return h.in(ctx, z)[name]
}

func (p *planner) readHeld(ctx context.Context) error {
	l, err := p.list(ctx, configv1.GroupVersion.WithKind(configv1.HeldDeletionKind), "")
	p.held = held{byZone: map[string]map[string][]brake.Set{}, forbidden: errors.Is(err, fault.Forbidden)}
	if p.held.forbidden || errors.Is(err, fault.Unsupported) {
		return nil
	} else if err != nil {
		return err
	}
	p.held.all, err = convertAll[configv1.HeldDeletion](l)
	for _, h := range p.held.all {
		byName := p.held.byZone[h.Spec.ZoneKey]
		if byName == nil {
			byName = map[string][]brake.Set{}
			p.held.byZone[h.Spec.ZoneKey] = byName
		}
		for _, s := range h.Spec.Sets {
			byName[s.Name] = append(byName[s.Name], policy.BrakedSet(s))
		}
	}
	return err
}

// A deletion is a set that an entry removes with nothing in its place.
type deletion struct {
	entry *entry
	zone  *zonesync.Zone
	brake brake.Settings
	set   brake.Set
	// old is the set as it was.
	old dns.RRSet
}

// handedOver reports whether a successor has the set's place in the end. The provider then makes one write of both.
// A part succeeds a part only if that loses no value.
func (d deletion) handedOver(after *dns.Snapshot) bool {
	return brake.Covered(after, d.old) || slices.ContainsFunc(after.At(d.set.Name), func(s dns.RRSet) bool {
		displaces := s.Type != d.set.Type && (s.Type == dns.CNAME || d.set.Type == dns.CNAME) && !s.Vendor.Proxied && s.Name != after.Zone()
		displaces = displaces || dns.AliasAndAddress(s.Type, d.set.Type)
		return len(s.Values) > 0 && (s.Type == d.set.Type && s.ID == d.set.ID && (d.old.Part == nil || s.Part == nil && s.Marker != "") || displaces)
	})
}

// brakes judges the deletions of each zone together, and marks the entries whose deletions would be held.
func (p *planner) brakes(ctx context.Context) (tripped []Brake, _ error) {
	for _, c := range p.copies {
		deletions := slices.DeleteFunc(slices.Clone(p.deletions), func(d deletion) bool { return !d.brake.On() || !d.zone.Same(c.zone) || d.handedOver(c.snapshot) })
		var judged []brake.Settings
		for _, d := range deletions {
			if slices.Contains(judged, d.brake) {
				continue
			}
			judged = append(judged, d.brake)
			b, err := p.judge(ctx, d.zone, d.brake, deletions)
			if err != nil {
				return nil, err
			}
			if b.Held > 0 {
				tripped = append(tripped, b)
			}
		}
	}
	return tripped, nil
}

func (p *planner) judge(ctx context.Context, z *zonesync.Zone, s brake.Settings, deletions []deletion) (Brake, error) {
	b := Brake{Zone: z.Name(), Config: live.RefText(providerconfig.Ref(s.Config)), Minimum: s.Minimum, Percent: s.Percent, Namespace: s.Config.Namespace}
	conn, err := p.connect(ctx, providerconfig.Ref(s.Config))
	if err == nil {
		err = z.Read(ctx, func(before *dns.Snapshot) { b.Owned = before.Owned(s.OwnerID) })
	}
	if err != nil {
		return b, err
	}
	b.Approved = policy.Approved(conn.Spec, &configv1.HeldDeletion{
		ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.Now()}, Spec: configv1.HeldDeletionSpec{Zone: z.Name()},
	})
	counted, byNamespace := p.heldWithin(ctx, z, s.Window), map[string]int{}
	for _, d := range deletions {
		counted[d.set] = d.entry.Namespace
	}
	for _, namespace := range counted {
		byNamespace[namespace]++
	}
	b.Deletions = len(counted)
	holds := s.Holds(byNamespace, b.Owned)
	for _, d := range deletions {
		if d.brake == s && holds(d.entry.Namespace) {
			b.Held++
			d.entry.Held = d.entry.Held || !b.Approved
		}
	}
	return b, nil
}

// heldWithin returns the namespace of each set whose deletion was held within the window, and awaits approval.
func (p *planner) heldWithin(ctx context.Context, z *zonesync.Zone, window time.Duration) map[brake.Set]string {
	sets := map[brake.Set]string{}
	for _, h := range p.held.all {
		if h.Spec.ZoneKey != z.Key() || time.Since(h.CreationTimestamp.Time) > window {
			continue
		}
		if cfg, err := p.session.Pool.Config(ctx, providerconfig.Ref(h.Spec.Config)); err == nil && policy.Approved(cfg.GetSpec(), h) {
			continue
		}
		for _, s := range h.Spec.Sets {
			sets[policy.BrakedSet(s)] = s.Owner.Namespace
		}
	}
	return sets
}
