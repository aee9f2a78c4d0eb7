package ionos

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
)

// spareIDs is how many IDs are tried for a new record, beyond those that its set has.
const spareIDs = 16

// A writer is the backend.SetWriter and Reserver of one zone.
type writer struct {
	api  *transport.JSON
	zone backend.Zone
}

// An edit is the calls that turn one set into another.
type edit struct {
	// A value to put has no ID if it needs a new record.
	keep, put, remove []dns.Value
}

// diff writes as few records as it can, and edits one in place rather than
// replace it, so that the name never goes without an answer.
func diff(old, next dns.RRSet) edit {
	e := edit{remove: slices.Clone(old.Values)}
	var missing []dns.Value
	for _, v := range next.Values {
		i := slices.IndexFunc(e.remove, func(o dns.Value) bool { return next.Type.Identity(o.Text) == next.Type.Identity(v.Text) })
		// A record that has failed is listed as disabled, though nobody has chosen that.
		disabled := backend.StaysDisabled(next, v) && !strings.Contains(old.Handle+next.Handle, v.ID)
		switch {
		case i < 0:
			missing = append(missing, dns.Value{Text: v.Text, Disabled: disabled})
			continue
		case old.TTL == next.TTL && !old.Inconsistent && e.remove[i].Disabled == disabled:
			e.keep = append(e.keep, e.remove[i])
		default:
			e.put = append(e.put, dns.Value{Text: v.Text, ID: e.remove[i].ID, Disabled: disabled})
		}
		e.remove = slices.Delete(e.remove, i, i+1)
	}
	for _, v := range missing {
		if len(e.remove) > 0 {
			v.ID, e.remove = e.remove[0].ID, e.remove[1:]
		}
		e.put = append(e.put, v)
	}
	return e
}

func (w writer) Reserve(ctx context.Context, remove, create []dns.RRSet) (context.Context, func(), error) {
	var methods []string
	for _, s := range remove {
		methods = append(methods, slices.Repeat([]string{http.MethodDelete}, len(s.Values))...)
	}
	for _, s := range create {
		methods = append(methods, slices.Repeat([]string{http.MethodGet, http.MethodPut}, len(s.Values))...)
	}
	return w.api.Reserve(ctx, methods...)
}

func (w writer) Put(ctx context.Context, old *dns.RRSet, next dns.RRSet) (dns.RRSet, error) {
	if old == nil {
		old = &dns.RRSet{}
	}
	e := diff(*old, next)
	stored := dns.RRSet{Name: next.Name, Type: next.Type, TTL: next.TTL, Values: e.keep}
	healthy := true
	for i, v := range e.put {
		r, err := w.put(ctx, next, v, old.Values)
		if err != nil {
			return next, partly(err, i > 0)
		}
		s := toSet(w.zone.Name, r)
		stored.TTL = s.TTL
		stored.Inconsistent = stored.Inconsistent || s.Inconsistent
		stored.Values = append(stored.Values, s.Values...)
		// What has failed once is not taken on trust again.
		healthy = healthy && r.Metadata.State != failed && (old.Handle == "" || r.Metadata.State == available)
	}
	if err := w.Remove(ctx, dns.RRSet{Values: e.remove}); err != nil {
		return next, partly(err, len(e.put) > 0)
	}
	if !healthy {
		return next, fault.Unavailable.Errorf("IONOS failed to provision %s, which is sent again: if this lasts, check its values or ask IONOS", next)
	}
	stored.Sort()
	return stored, nil
}

// partly keeps a refusal from claiming that nothing was applied, upon which
// the marker would be taken from the records that were.
func partly(err error, written bool) error {
	if class := fault.ClassOf(err); written && (class == fault.Rejected || class == fault.Stale) {
		return fault.Unavailable.Errorf("only a part of the set was written: %w", err)
	}
	return err
}

func (w writer) put(ctx context.Context, s dns.RRSet, v dns.Value, siblings []dns.Value) (r resource[record], err error) {
	if v.ID == "" {
		v.ID, err = w.newID(ctx, s, v.Text, siblings)
		if err != nil {
			return r, err
		}
	}
	return call(ctx, w.api, http.MethodPut, toRecord(w.zone.Name, s, v), "zones", w.zone.ID, "records", v.ID)
}

// newID returns the ID for a new record. It follows from the record, so that a
// repeat doubles nothing. But a PUT overwrites, and an earlier record of that
// ID may have got another value or name since, or be on its way out: such an ID
// is passed over.
func (w writer) newID(ctx context.Context, s dns.RRSet, text string, siblings []dns.Value) (string, error) {
	identity := s.Type.Identity(text)
	for attempt := range len(siblings) + spareIDs {
		id := uuid(fmt.Sprintf("%q %q %q %q %d", w.zone.ID, s.Name, s.Type, identity, attempt))
		if slices.ContainsFunc(siblings, func(v dns.Value) bool { return v.ID == id }) {
			continue
		}
		r, err := call[record](ctx, w.api, http.MethodGet, nil, "zones", w.zone.ID, "records", id)
		if errors.Is(err, transport.ErrNotFound) {
			return id, nil
		}
		if err != nil {
			return "", err
		}
		if there := toSet(w.zone.Name, r); r.Metadata.State != destroying && there.SameKey(s) && s.Type.Identity(there.Values[0].Text) == identity {
			return id, nil
		}
	}
	return "", fault.Unavailable.Errorf("IONOS still holds earlier records under every ID that %s could have; the call is retried", s)
}

// uuid returns a digest in the form of a version 5 UUID, which IONOS's own tools send.
func uuid(seed string) string {
	b := sha256.Sum256([]byte(seed))
	b[6], b[8] = b[6]&0x0f|0x50, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16])
}

func (w writer) Remove(ctx context.Context, s dns.RRSet) error {
	for i, v := range s.Values {
		if v.ID == "" {
			return fault.Stale.Errorf("a record of %s has no ID at IONOS; the zone is read again", s)
		}
		if err := remove(ctx, w.api, "zones", w.zone.ID, "records", v.ID); err != nil {
			return partly(err, i > 0)
		}
	}
	return nil
}
