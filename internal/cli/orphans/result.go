package orphans

import (
	"strings"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
)

// A Result has the sets that have no owner.
type Result struct {
	Items []Set `json:"items"`
}

// A State says what becomes of a set.
type State string

// States.
const (
	// Orphaned stays until somebody adopts or deletes it.
	Orphaned State = "Orphaned"
	// Held awaits approval.
	Held State = "Held"
	// Deleting is approved.
	Deleting State = "Deleting"
)

// A Set is a record set with an installation's marker, or one owner's values of a shared set.
type Set struct {
	Zone          string   `json:"zone"`
	Name          string   `json:"name"`
	Type          string   `json:"type"`
	SetIdentifier string   `json:"setIdentifier,omitempty"`
	Values        []string `json:"values"`
	Marker        string   `json:"marker"`
	State         State    `json:"state"`
	// Ownership is Values for a part of a shared set.
	Ownership dnsv1.Ownership `json:"ownership,omitempty"`

	in *zonesync.Zone
}

func setOf(z *zonesync.Zone, s dns.RRSet) Set {
	set := Set{Zone: z.Name(), Name: s.Name, Type: string(s.Type), SetIdentifier: s.ID, Values: s.Texts(), Marker: string(s.Marker), in: z}
	if s.Part != nil {
		set.Ownership = dnsv1.OwnsValues
	}
	return set
}

func (r Result) table() string {
	if len(r.Items) == 0 {
		return ""
	}
	t := cli.Table{{"ZONE", "NAME", "TYPE", "STATE", "VALUES"}}
	for _, s := range r.Items {
		what := strings.TrimSpace(s.Type + " " + s.SetIdentifier)
		if s.Ownership == dnsv1.OwnsValues {
			what += " (part)"
		}
		t.Add(s.Zone, s.Name, what, string(s.State), strings.Join(s.Values, ", "))
	}
	return t.String()
}
