package ask

import (
	"cmp"
	"context"
	"fmt"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/paging"
)

// fitRecords reads the Records that a way would overwrite, and keeps what the API server lets nobody change in them.
func (s session) fitRecords(ctx context.Context, w *way) error {
	byNamespace := map[string]map[string]*dnsv1.Record{}
	for _, r := range w.Records {
		existing, listed := byNamespace[r.Namespace]
		if !listed {
			var err error
			existing, err = s.recordsIn(ctx, r.Namespace)
			if kerrors.IsForbidden(err) {
				w.notef("You may not list the Records of %s. Where one still exists, spell its name and zone as it does, or it is refused.", r.Namespace)
			} else if err != nil {
				return s.explain(fmt.Errorf("cannot list the Records of %s: %w", r.Namespace, err))
			}
			byNamespace[r.Namespace] = existing
		}
		if now := existing[r.Name]; now != nil {
			w.fit(r, now)
		}
	}
	return nil
}

// recordsIn returns the Records of a namespace, by name.
func (s session) recordsIn(ctx context.Context, namespace string) (map[string]*dnsv1.Record, error) {
	all := map[string]*dnsv1.Record{}
	for page, err := range paging.Of(ctx, s.kube, &dnsv1.RecordList{}, live.RecordsPerPage, client.InNamespace(namespace)) {
		if err != nil {
			return nil, err
		}
		for i := range page.Items {
			all[page.Items[i].Name] = &page.Items[i]
		}
	}
	return all, nil
}

// fit spells a printed Record's name and zone as the one that exists does. The journal has them in full, and in Punycode.
func (w *way) fit(printed, now *dnsv1.Record) {
	p := &printed.ForProvider
	zone, _ := dns.ParseZone(cmp.Or(string(now.ForProvider.Zone), now.AtProvider.Zone, string(p.Zone))) // A bad name is that of another zone.
	if record.NameOf(now) != string(p.Name) || zone != string(p.Zone) {
		w.notef("The Record %s/%s is no longer for %s in %s, and can be given no other name or zone: rename the printed one, or delete that one first.",
			now.Namespace, now.Name, p.Name, p.Zone)
		return
	}
	p.Name, p.Zone = now.ForProvider.Name, cmp.Or(now.ForProvider.Zone, p.Zone)
}
