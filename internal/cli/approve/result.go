package approve

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/lookup"
)

// A Result is what awaits approval.
type Result struct {
	Items []Deletion `json:"items"`
}

// A Deletion is that of a set, or of a whole zone.
type Deletion struct {
	Name          string              `json:"name"`
	Type          string              `json:"type,omitempty"`
	SetIdentifier string              `json:"setIdentifier,omitempty"`
	WholeZone     bool                `json:"wholeZone,omitempty"`
	ForceDestroy  bool                `json:"forceDestroy,omitempty"`
	Owner         configv1.ObjectName `json:"owner"`
	HeldAt        time.Time           `json:"heldAt"`
	HeldDeletion  string              `json:"heldDeletion"`
}

func resultOf(holds []configv1.HeldDeletion) Result {
	sets, zones := []Deletion{}, []Deletion{}
	for _, h := range holds {
		at := h.CreationTimestamp.UTC()
		for _, s := range h.Spec.Sets {
			sets = append(sets, Deletion{Name: s.Name, Type: s.Type, SetIdentifier: s.SetIdentifier, Owner: s.Owner, HeldAt: at, HeldDeletion: h.Name})
		}
		if z := h.Spec.WholeZone; z != nil {
			zones = append(zones, Deletion{Name: h.Spec.Zone, WholeZone: true, ForceDestroy: z.ForceDestroy, Owner: z.Owner, HeldAt: at, HeldDeletion: h.Name})
		}
	}
	slices.SortStableFunc(sets, func(a, b Deletion) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Type, b.Type), cmp.Compare(a.SetIdentifier, b.SetIdentifier))
	})
	return Result{append(sets, zones...)} // A zone comes last, next to the question.
}

func (r Result) table() string {
	if len(r.Items) == 0 {
		return ""
	}
	t := cli.Table{{"NAME", "TYPE", "FORMER OWNER", "HELD AT"}}
	for _, d := range r.Items {
		what := strings.TrimSpace(d.Type + " " + d.SetIdentifier)
		if d.ForceDestroy {
			what = "the whole zone, with all its records"
		} else if d.WholeZone {
			what = "the whole zone, once it is empty"
		}
		owner := d.Owner.Kind + " " + path.Join(d.Owner.Namespace, d.Owner.Name)
		if lookup.Swept(dnsv1.JournalObject(d.Owner)) {
			owner = lookup.SweptOwner
		}
		t.Add(d.Name, what, owner, d.HeldAt.Format(time.RFC3339))
	}
	return t.String()
}
