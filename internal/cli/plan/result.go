package plan

import (
	"fmt"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/source/record"
)

// An Action is what applying does for one Record, or one set of a group or a source.
type Action string

// Actions.
const (
	None     Action = "none"
	Create   Action = "create"
	Change   Action = "change"
	Adopt    Action = "adopt"
	Delete   Action = "delete"
	Release  Action = "release"
	Conflict Action = "conflict"
	Refuse   Action = "refuse"
)

// A Result is the JSON form of a plan. Fields are added, and never change.
type Result struct {
	Resources []Resource `json:"resources"`
	// Summary has a count for every action.
	Summary map[Action]int `json:"summary"`
	// Brakes has the zones in which the deletion brake would trip.
	Brakes []Brake `json:"brakes,omitempty"`
}

// A Brake is the deletion brake of a config, tripped in a zone.
type Brake struct {
	Zone   string `json:"zone"`
	Config string `json:"config"`
	// Deletions are the sets that count, of those that are Owned. Held are those of the plan that would wait.
	Deletions int `json:"deletions"`
	Owned     int `json:"owned"`
	Held      int `json:"held"`
	Minimum   int `json:"minimum"`
	Percent   int `json:"percent"`
	// Approved is whether an approval in the config lets them through.
	Approved bool `json:"approved"`
	// Namespace is the config's, if it has one.
	Namespace string `json:"-"`
}

// A Resource is an object of the files and one of its Records or sets, if it has any.
type Resource struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Source    Source `json:"source"`
	// Pruned is whether the object is in the cluster alone, and so has no Source.
	Pruned bool `json:"pruned,omitempty"`

	Record string `json:"record,omitempty"`
	Config string `json:"config,omitempty"`
	Zone   string `json:"zone,omitempty"`
	FQDN   string `json:"fqdn,omitempty"`

	// Type is that of a set of a group or a source. Field and ZoneFileLine are where a group's spec has the set, unless it has left.
	Type         string `json:"type,omitempty"`
	Field        string `json:"field,omitempty"`
	ZoneFileLine int32  `json:"zoneFileLine,omitempty"`
	// Unchanged is the number of a group's sets that have no Resource of their own.
	Unchanged int `json:"unchanged,omitempty"`

	Action  Action  `json:"action"`
	Reason  string  `json:"reason,omitempty"`
	Message string  `json:"message,omitempty"`
	Changes []Write `json:"changes"`
	// Held is whether the brake would hold one of its deletions.
	Held bool `json:"held,omitempty"`
	// Notes are effects that its author may not expect. They change no exit code.
	Notes []string `json:"notes,omitempty"`
}

// A Source is a place in the files.
type Source struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (s Source) String() string {
	if s == (Source{}) {
		return "not in the files"
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}

// A Write replaces some sets at a name by another, or by none.
type Write struct {
	Old []Set `json:"old"`
	New *Set  `json:"new,omitempty"`
	// Config is set if it is another than the Resource's, such as a mirror.
	Config string `json:"config,omitempty"`
}

// A Set is a record set at a vendor. It has no values if only its marker is left.
type Set struct {
	Name       string                  `json:"name"`
	Type       string                  `json:"type"`
	TTL        int32                   `json:"ttl"`
	Values     []string                `json:"values"`
	Marker     string                  `json:"marker,omitempty"`
	Cloudflare *dnsv1.CloudflareRecord `json:"cloudflare,omitempty"`
	Route53    *dnsv1.Route53Settings  `json:"route53,omitempty"`
	// Ownership is Values if these are one owner's values alone. AskedTTL is that owner's, if the set has another.
	Ownership dnsv1.Ownership `json:"ownership,omitempty"`
	AskedTTL  int32           `json:"askedTTL,omitempty"`
}

func setOf(s dns.RRSet) Set {
	set := Set{Name: s.Name, Type: string(s.Type), TTL: s.TTL, Values: append([]string{}, s.Texts()...), Marker: string(s.Marker)}
	if s.Part != nil && s.Marker != "" {
		set.Ownership = dnsv1.OwnsValues
		s.Vendor.Comment, s.Vendor.Tags = "", nil // They are the whole set's.
		if s.Part.TTL != s.TTL {
			set.AskedTTL = s.Part.TTL
		}
	}
	set.Cloudflare, set.Route53 = record.VendorSettings(s)
	return set
}

func writeOf(c dns.Change) Write {
	w := Write{Old: []Set{}}
	for _, s := range c.Old {
		w.Old = append(w.Old, setOf(s))
	}
	if c.New != nil {
		w.New = new(setOf(*c.New))
	}
	return w
}

func resultOf(entries []*entry) Result {
	r := Result{Resources: []Resource{}, Summary: map[Action]int{None: 0, Create: 0, Change: 0, Adopt: 0, Delete: 0, Release: 0, Conflict: 0, Refuse: 0}}
	add := func(e *entry, count int) {
		e.Changes = append([]Write{}, e.Changes...)
		r.Resources = append(r.Resources, e.Resource)
		r.Summary[e.Action] += count
	}
	for _, e := range entries {
		if e.group != nil && e.Action == None && e.Message == "" {
			add(e, e.Unchanged)
		} else {
			add(e, 1)
		}
		for _, set := range e.group.listed() {
			add(set, 1)
		}
	}
	return r
}

// exit returns nil if there is nothing to do.
func (r Result) exit() error {
	switch {
	case r.Summary[Conflict]+r.Summary[Refuse] > 0:
		return cli.Failed
	case r.Summary[Create]+r.Summary[Change]+r.Summary[Adopt]+r.Summary[Delete]+r.Summary[Release] > 0:
		return cli.Changes
	default:
		return nil
	}
}
