package webhook

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
)

// providerSpecific is the routing policy of a set with an identifier or with properties that no spec can have.
const providerSpecific = "provider-specific"

// An endpoint is a record set in the protocol's form.
type endpoint struct {
	Name       string            `json:"dnsName"`
	Targets    []string          `json:"targets"`
	Type       string            `json:"recordType"`
	ID         string            `json:"setIdentifier,omitempty"`
	TTL        int64             `json:"recordTTL,omitempty"`
	Labels     map[string]string `json:"labels,omitempty"`
	Properties []property        `json:"providerSpecific,omitempty"`
}

type property struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// UnmarshalJSON keeps a list of something else from passing for one without our records.
func (e *endpoint) UnmarshalJSON(text []byte) error {
	type fields endpoint
	if err := json.Unmarshal(text, (*fields)(e)); err != nil {
		return err
	}
	if e.Name == "" || e.Type == "" {
		return errors.New("an endpoint lacks its name or its type")
	}
	return nil
}

// A key tells one set of a server from the others.
type key struct {
	name string
	t    dns.Type
	id   string
}

func keyOf(s dns.RRSet) key { return key{s.Name, s.Type, s.ID} }

func (e endpoint) key() key {
	return key{backend.ObservedName(e.Name), dns.ObservedType(e.Type), e.ID}
}

func toEndpoint(s dns.RRSet) endpoint {
	e := endpoint{Name: s.Name, Type: s.Type.Mnemonic(), TTL: int64(s.TTL)}
	for _, v := range s.Values {
		e.Targets = append(e.Targets, toTarget(s.Type, v.Text))
	}
	return e
}

func (e endpoint) toSet() dns.RRSet {
	k := e.key()
	s := dns.RRSet{Name: k.name, Type: k.t, ID: k.id, TTL: int32(min(max(e.TTL, 0), math.MaxInt32))}
	for _, target := range e.Targets {
		s.Values = append(s.Values, dns.Value{Text: fromTarget(s.Type, target)})
	}
	if len(s.Values) == 0 {
		// Its records are disabled, or have a routing policy. It still takes up its name and type.
		s.Values, s.Inconsistent = []dns.Value{{}}, true
	}
	s.Sort()
	s.Values = slices.Compact(s.Values)
	return s
}

// stores reports whether a listed set has the values and the TTL of a written one. A marker may have any TTL.
func stores(listed, written dns.RRSet) bool {
	return listed.SameAnswers(written) && !listed.Inconsistent && (listed.TTL == written.TTL || dns.Reserved(written.Name))
}
