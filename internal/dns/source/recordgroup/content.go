package recordgroup

import (
	"iter"
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
)

// A Content is the sets of a group's spec, as far as they can be read without a zone. It never changes.
type Content struct {
	Zone string
	// Err is set if nothing of the spec can be used.
	Err error

	// entries are in the order of the spec.
	entries []entry
	index   index
	// unplaced are the problems that belong to no known set.
	unplaced []Problem
	// incomplete is whether a set may be missing from the entries by mistake, and garbled whether a value may be too.
	incomplete, garbled bool
}

// An entry is one set. There are many, so it keeps only what most have.
type entry struct {
	name   string
	typ    dns.Type
	values []dns.Value
	ttl    *int32
	// more has the other fields of a record, if it has any.
	more *dnsv1.RecordSet
	// flaw is why it cannot be used.
	flaw error
	Place
	// next is the following entry at the name, or 0.
	next int32
	// automatic is whether the TTL stands for Cloudflare's "automatic", and not for one second.
	automatic bool
}

func (e *entry) key() dns.RRSet {
	key := dns.RRSet{Name: e.name, Type: e.typ}
	if e.more != nil && e.more.Route53 != nil {
		key.ID = e.more.Route53.SetIdentifier
	}
	return key
}

// keyIn returns the key under which a zone lists the set.
func (e *entry) keyIn(z backend.Zone) dns.RRSet {
	key := e.key()
	key.Type = z.Capabilities.StoredType(z.Name, e.name, e.typ)
	return key
}

func (e *entry) fields() dnsv1.RecordSet {
	p := ptr.Deref(e.more, dnsv1.RecordSet{})
	p.TTL = e.ttl
	return p
}

// ZoneOf returns the canonical name of a group's zone, or "" if it has none.
func ZoneOf(g *dnsv1.RecordGroup) string {
	zone, _ := dns.ParseZone(string(g.ForProvider.Zone))
	return zone
}

func (c *Content) at(name string) iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		for i, more := c.index.get(name); more && yield(&c.entries[i]); more = i != 0 {
			i = c.entries[i].next
		}
	}
}

// Has reports whether the spec has a set at a name.
func (c *Content) Has(name string) bool {
	_, ok := c.index.get(name)
	return ok
}

// Wants reports whether the spec has a set of that name, type and ID, usable or not.
func (c *Content) Wants(key dns.RRSet) bool {
	for e := range c.at(key.Name) {
		if e.key().Names(c.Zone, key) {
			return true
		}
	}
	return false
}

// Names returns those that have a set, in no order.
func (c *Content) Names() []string { return slices.Collect(maps.Keys(c.index.first)) }

// Incomplete reports whether a set may be missing by mistake. Nothing is then deleted.
func (c *Content) Incomplete() bool { return c.incomplete }

// Unplaced returns the problems that belong to no known set.
func (c *Content) Unplaced() []Problem { return c.unplaced }
