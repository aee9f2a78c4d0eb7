package recordgroup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/zonefile"
	"github.com/frontage-io/frontage/internal/fault"
)

// fileLimits bound a zone file once its $GENERATE lines are expanded. Reading also counts the sets that are then passed over.
var fileLimits = zonefile.Limits{Sets: dnsv1.MaxGroupSets, Records: 10 * dnsv1.MaxGroupSets, Bytes: 4 << 20}

// Read reads a group's spec.
func Read(g *dnsv1.RecordGroup) *Content {
	p := g.ForProvider
	zone, err := dns.ParseZone(string(p.Zone))
	if err != nil {
		return &Content{Err: fault.InvalidSpec.Errorf("spec.forProvider.zone: %w", err), incomplete: true}
	}
	var file zonefile.File
	c := &Content{Zone: zone}
	if p.ZoneFile != nil {
		file, err = readFile(*p.ZoneFile, zone)
	}
	c.entries, c.index = make([]entry, 0, len(p.Records)+len(file.Entries)), newIndex(len(p.Records)+len(file.Entries))
	for i := range p.Records {
		c.addRecord(&p.Records[i], Place{Record: int32(i)})
	}
	c.addFile(file, err)
	if n := len(c.entries); n > dnsv1.MaxGroupSets {
		err = fault.InvalidSpec.Errorf("spec.forProvider: there are %d sets, and a group takes %d: move some to another group", n, dnsv1.MaxGroupSets)
	}
	if _, tooLarge := errors.AsType[*zonefile.LimitError](err); tooLarge || len(c.entries) > dnsv1.MaxGroupSets {
		return &Content{Zone: zone, Err: err, incomplete: true}
	}
	return c
}

// readFile fails for a file of which no line can be trusted.
func readFile(text, zone string) (zonefile.File, error) {
	file, err := zonefile.Read(text, zone, fileLimits)
	switch {
	case err != nil:
		return zonefile.File{}, fault.InvalidSpec.Errorf("%s: %w", fileField, err)
	case file.Understood+len(file.Entries)+len(file.Unread) == 0:
		return zonefile.File{}, fault.InvalidSpec.Errorf("%s: it has no records, and so deletes none: to delete its sets, remove the field", fileField)
	case slices.ContainsFunc(file.Unread, func(u zonefile.Unread) bool { return u.Directive }):
		file.Entries = nil
	}
	return *file, nil
}

func (c *Content) addRecord(r *dnsv1.GroupRecord, at Place) {
	e := entry{Place: at, ttl: r.TTL}
	var badName, badType error
	e.name, badName = dns.Qualify(r.Name, c.Zone)
	if badName != nil {
		c.incomplete = true
		c.unplaced = append(c.unplaced, Problem{Place: at, Err: record.Invalid("name", badName)})
		return
	}
	e.typ, badType = dns.ParseType(r.Type)
	if badType != nil {
		e.typ, e.flaw = dns.Type(r.Type), record.Invalid("type", badType)
	}
	if r.Ownership != "" || r.Adopt != "" || r.Cloudflare != nil || r.Route53 != nil {
		e.more = &dnsv1.RecordSet{Ownership: r.Ownership, Adopt: r.Adopt, Cloudflare: r.Cloudflare}
	}
	if r.Route53 != nil {
		e.more.Route53 = &dnsv1.Route53Record{Route53Settings: *r.Route53}
	}
	c.add(e, r.Values)
}

func (c *Content) addFile(file zonefile.File, err error) {
	if err != nil {
		c.incomplete, c.unplaced = true, append(c.unplaced, Problem{Place: Place{Record: inFile}, Err: err})
	}
	for _, u := range file.Unread {
		cause := fmt.Errorf("%q: %w", u.Text, u.Cause)
		if u.Directive {
			cause = fmt.Errorf("%w; until then nothing of the file is used", cause)
		}
		c.incomplete, c.garbled = true, true
		c.unplaced = append(c.unplaced, Problem{Place: Place{inFile, int32(u.Line)}, Err: fault.InvalidSpec.Errorf("%w", cause)})
	}
	for _, set := range file.Entries {
		if !dns.Reserved(set.Name) && (set.Name != c.Zone || set.Type != dns.NS) {
			c.addLines(set, file.FromCloudflare)
		}
	}
}

func (c *Content) addLines(set zonefile.Entry, fromCloudflare bool) {
	e := entry{name: set.Name, typ: set.Type, Place: Place{inFile, int32(set.Line)}, automatic: fromCloudflare && set.TTL == dns.AutoTTL}
	_, badName := dns.ParseName(set.Name)
	_, badType := dns.ParseType(string(set.Type))
	if badName == nil && !dns.Covers(c.Zone, set.Name) {
		badName = fmt.Errorf("%s is outside the zone %s: drop its final dot if it is relative, or give it to a group of its own zone", set.Name, c.Zone)
	}
	if flaw := cmp.Or(set.Flaw, badName, badType); flaw != nil {
		e.flaw, c.incomplete = fault.InvalidSpec.Errorf("%w", flaw), c.incomplete || set.Flaw != nil || badName != nil
	}
	if !set.NoTTL && !set.IsAlias() {
		e.ttl = new(set.TTL)
	}
	texts := set.Texts()
	if cloudflare, route53 := record.VendorSettings(set.RRSet); route53 != nil {
		e.more = &dnsv1.RecordSet{Route53: &dnsv1.Route53Record{Route53Settings: *route53}}
	} else if cloudflare != nil {
		e.more = &dnsv1.RecordSet{Cloudflare: cloudflare}
	}
	if set.IsAlias() {
		texts = nil
	}
	if set.Vendor.Alias.ZoneID == zonefile.OwnZone {
		e.more.Route53.Alias.HostedZoneID = ""
	}
	c.add(e, texts)
}

// add checks what a Record's schema would, and parses the values.
func (c *Content) add(e entry, texts []string) {
	if e.flaw == nil {
		var badValues error
		e.values, badValues = dns.ParseSet(record.ValuesField, e.name, e.typ, texts[:min(len(texts), dnsv1.MaxValues)])
		e.flaw = fault.Join(checkSchema(&e, len(texts)), badValues)
	}
	var last *entry
	for other := range c.at(e.name) {
		last = other
		if other.key().Names(c.Zone, e.key()) || e.key().Names(c.Zone, other.key()) {
			other.flaw = fault.InvalidSpec.Errorf("it is given again in %s, and is left as it is: put all its values in one place", e.Place)
			return
		}
	}
	if last == nil {
		c.index.set(e.name, int32(len(c.entries)))
	} else {
		last.next = int32(len(c.entries))
	}
	c.entries = append(c.entries, e)
}
