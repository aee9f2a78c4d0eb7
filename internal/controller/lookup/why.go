package lookup

import (
	"context"
	"slices"
	"time"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/journal"
	"github.com/frontage-io/frontage/internal/lookup"
)

// recordsAt returns the Records of every namespace at a name, the oldest first. The caller changes none.
func (a *asker) recordsAt(ctx context.Context, name string) (records []*dnsv1.Record, _ error) {
	found, err := a.env.Find(ctx, dnsv1.RecordKind, record.NameIndex, name)
	for _, mg := range found {
		records = append(records, mg.(*dnsv1.Record))
	}
	return records, err
}

// statesAt returns how the Records at a name stand, and then the sets that groups and the objects of sources have there.
func (a *asker) statesAt(ctx context.Context, name string) (states []dnsv1.LookupRecord, _ error) {
	records, err := a.recordsAt(ctx, name)
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		states = append(states, lookup.RecordOf(r))
	}
	grouped, err := a.groupsAt(ctx, name)
	return slices.Concat(states, grouped, a.objectsAt(ctx, name)), err
}

// why adds the state of a name. It tells of a config only if that allows the name, or an object of the namespace asks it for that.
func (a *asker) why(ctx context.Context, name string, status *dnsv1.LookupStatus) error {
	if err := a.awaitObjects(ctx, name); err != nil {
		return err
	}
	records, err := a.statesAt(ctx, name)
	if err != nil {
		return err
	}
	var zoneless []dnsv1.LookupConfig
	allowed := map[dnsv1.JournalObject]bool{}
	for _, config := range a.configs {
		c := config.Judge(a.request(name, ""))
		allowed[c.Config] = c.Allowed
		used := slices.ContainsFunc(records, func(r dnsv1.LookupRecord) bool { return r.Record.Namespace == a.namespace && r.Config == c.Config })
		if !c.Allowed && !used {
			continue
		}
		if c.Allowed {
			if err := a.readVendor(ctx, config, name, &c); err != nil {
				c.Error = err.Error()
			}
		}
		if used || c.Zone != "" || c.Error != "" {
			status.Configs = append(status.Configs, c)
		} else {
			zoneless = append(zoneless, c)
		}
	}
	if len(status.Configs) == 0 {
		status.Configs = zoneless
	}
	var waiting []dnsv1.LookupRecord
	for _, state := range records {
		if state.Record.Namespace == a.namespace {
			status.Records = append(status.Records, state)
		} else if state.Reason == string(fault.Conflict) && allowed[state.Config] {
			state.Record, state.Message = *lookup.Conceal(&state.Record, a.namespace), ""
			waiting = append(waiting, state)
		}
	}
	status.Records = append(status.Records, waiting...)
	status.Records = status.Records[:min(len(status.Records), lookup.MaxRecords)]
	return nil
}

// readVendor adds a config's zone for a name, and the sets that decide its answer.
func (a *asker) readVendor(ctx context.Context, config lookup.Config, name string, c *dnsv1.LookupConfig) error {
	c.Zone = config.ListedZone(name)
	if c.Zone == "" && config.Spec.Zones != nil {
		return nil
	}
	conn, err := a.env.Pool.ConnectTo(ctx, config.Ref)
	if err != nil {
		return err
	}
	zones, err := conn.ZoneNames(ctx)
	c.Zone = dns.ZoneFor(zones, name, dns.A)
	if err != nil || c.Zone == "" {
		return err
	}
	z, err := conn.Zone(ctx, c.Zone)
	if err != nil {
		return err
	}
	// A zone that no Record uses is not polled.
	if err := z.Refresh(ctx, 2*a.env.PollInterval); err != nil {
		return err
	}
	var sets []dns.RRSet
	if err := z.Read(ctx, func(s *dns.Snapshot) { sets = deciding(s, name) }); err != nil {
		return err
	}
	for _, set := range sets {
		told, err := a.describe(ctx, config, z, set)
		if err != nil {
			return err
		}
		decides := set.Name != name || set.Type == dns.CNAME || set.Type == dns.NS
		if told.Content != nil || decides || config.Allows(a.request(name, set.Type)) {
			c.Sets = append(c.Sets, told)
		}
	}
	return nil
}

// deciding returns the sets at a name, with the delegation or DNAME that hides them, or else the wildcard that answers for it.
func deciding(s *dns.Snapshot, name string) []dns.RRSet {
	at := func(name string) []dns.RRSet {
		return slices.DeleteFunc(slices.Clone(s.At(name)), func(set dns.RRSet) bool { return len(set.Values) == 0 })
	}
	sets := at(name)
	if hider, hidden := s.Hider(name, dns.A); hidden {
		return append(sets, hider)
	}
	if len(sets) > 0 {
		return sets
	}
	return at(s.Source(name))
}

// holderOf returns the object that holds a set, or nil.
func (a *asker) holderOf(ctx context.Context, config lookup.Config, z *zonesync.Zone, set dns.RRSet) (*dnsv1.JournalObject, error) {
	if set.Marker.Source() != "" {
		return a.objectOf(ctx, z, set), nil
	}
	ownerID, _, _ := set.Marker.Parse()
	holds := func(o dnsv1.JournalObject, reported string) bool {
		return (ownerID == string(config.Spec.OwnerID) || reported == string(set.Marker)) && lookup.Holds(o, string(set.Type), string(set.Marker))
	}
	records, err := a.recordsAt(ctx, set.Name)
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		if o := lookup.RecordOf(r).Record; holds(o, r.AtProvider.Marker) {
			return &o, nil
		}
	}
	groups, err := a.Groups.Groups(ctx, z.Name())
	for i := range groups {
		if o := lookup.GroupOf(&groups[i], set.Type).Record; holds(o, groups[i].AtProvider.Marker) {
			return &o, nil
		}
	}
	return nil, err
}

// describe returns what the namespace may know of a set.
func (a *asker) describe(ctx context.Context, config lookup.Config, z *zonesync.Zone, set dns.RRSet) (dnsv1.LookupSet, error) {
	told := dnsv1.LookupSet{Name: set.Name, Type: string(set.Type), Holding: dnsv1.HoldingOrphaned}
	holder, err := a.holderOf(ctx, config, z, set)
	ownerID, _, _ := set.Marker.Parse()
	switch {
	case set.Marker == "":
		told.Holding = dnsv1.HoldingUnmarked
	case holder != nil:
		told.Holding, told.Owner = dnsv1.HoldingOwned, lookup.Conceal(holder, a.namespace)
	case ownerID != string(config.Spec.OwnerID):
		told.Holding = dnsv1.HoldingForeign
	}
	key := brake.Set{Name: set.Name, Type: set.Type, ID: set.ID, Marker: set.Marker}
	told.DeletionHeld = slices.Contains(a.Holds.At(ctx, z, set.Name), key)
	if told.DeletionHeld && told.Owner == nil {
		owners, _ := a.Holds.Since(ctx, z, time.Time{}) // Without them, the owner is not told.
		if last, known := owners[key]; known && !lookup.Swept(dnsv1.JournalObject(last)) {
			told.Owner = lookup.Conceal(new(dnsv1.JournalObject(last)), a.namespace)
		}
	}
	if told.Owner != nil && told.Owner.Namespace == a.namespace || config.Allows(a.adoption(set.Name, set.Type)) {
		told.Content = new(journal.SetOf(set))
	}
	return told, err
}
