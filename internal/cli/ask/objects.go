package ask

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/dns/source/intake"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/lookup"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// reasonNotSelected is that of an object that has the name, and that no config publishes it for.
const reasonNotSelected = "NotSelected"

// addObjects asks in the namespace of each Ingress and its like that has the name. It reads every kind, since the provider knows only those of sources.
func (w *widening) addObjects(ctx context.Context) {
	labelsOf := func(namespace string) (labels.Set, error) { return providerconfig.ReadLabels(ctx, w.kube, namespace) }
	objects := live.ListObjects(ctx, live.Explained(w.kube, w.host), labelsOf, intake.Kinds(), w.namespace)
	if err := objects.Unlisted("", intake.Kinds()...); err != nil && !errors.Is(err, fault.Forbidden) {
		w.streams.Notef("Cannot add all objects of sources: %v", err)
	}
	// Those of other namespaces get their names, where they could be listed.
	w.status.Records = slices.DeleteFunc(slices.Clone(w.status.Records), func(r dnsv1.LookupRecord) bool {
		return lookup.OfSource(r.Record) && r.Record.Name == "" && objects.Unlisted("", configv1.SourceKind(r.Record.Kind)) == nil
	})
	for _, o := range objects.Catalog.At(string(w.q.Name)) {
		ref, answer := dnsv1.JournalObject(o.Ref), w.answerOf(ctx, o.Ref.Namespace)
		w.owners = append(w.owners, ref)
		told := slices.DeleteFunc(slices.Clone(answer.Records), func(r dnsv1.LookupRecord) bool { return r.Record != ref })
		switch {
		case len(told) == 0 && (!answer.Answered || len(answer.Records) >= lookup.MaxRecords):
			w.status.Records = append(w.status.Records, dnsv1.LookupRecord{Record: ref})
		case len(told) == 0:
			i := slices.IndexFunc(o.Endpoints, func(e endpoint.Endpoint) bool { return e.Name == string(w.q.Name) })
			w.status.Records = append(w.status.Records, dnsv1.LookupRecord{Record: ref, Reason: reasonNotSelected, Message: fmt.Sprintf(
				"no config with a zone for this name has it among its sources: compare its kind, its class %.300q and its labels with spec.sources, "+
					"and see the config's conditions", o.Endpoints[i].Class)})
		case ref.Namespace != w.namespace:
			w.status.Records = append(w.status.Records, told...)
		}
	}
}
