package controllertest

import (
	"context"
	"errors"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/dns"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/journal"
)

// RunDNS runs a subtest with the controllers of configs, Records, RecordGroups and Zones.
func RunDNS(t *testing.T, name string, test func(Rig)) {
	t.Helper()
	RunSources(t, name, func(r Rig, _ *Objects) { test(r) })
}

// RunSources is RunDNS with the objects of sources, which the test puts into the catalog itself.
func RunSources(t *testing.T, name string, test func(Rig, *Objects)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		objects := &Objects{Catalog: endpoint.NewCatalog()}
		Run(t, func(ctx context.Context, env *lifecycle.Env) {
			KeepJournal(ctx, env)
			zones, err := dns.Register(ctx, env, objects.Catalog, objects)
			if err != nil {
				t.Fatal(err)
			}
			objects.Metrics = zones.Sources
		}, func(r Rig) { test(r, objects) })
	})
}

// Objects stands for the watches of sources. A kind is listed as soon as it is wanted, unless it has another state.
type Objects struct {
	*endpoint.Catalog
	Metrics prometheus.Collector
}

// Want implements sources.Watches.
func (o *Objects) Want(kinds []configv1.SourceKind) {
	for _, kind := range kinds {
		if errors.Is(o.State(kind), endpoint.ErrListing) {
			o.SetState(kind, nil)
		}
	}
}

// Missing implements sources.Watches.
func (o *Objects) Missing(configv1.SourceKind) bool { return false }

// RegisterDNS adds the controllers of RunDNS, without a journal.
func RegisterDNS(ctx context.Context, env *lifecycle.Env) dns.Controllers {
	objects := &Objects{Catalog: endpoint.NewCatalog()}
	zones, err := dns.Register(ctx, env, objects.Catalog, objects)
	if err != nil {
		env.Fail(err)
	}
	return zones
}

// KeepJournal activates the journal's kind, and has the provider write to it.
func KeepJournal(ctx context.Context, env *lifecycle.Env) {
	kind := &extv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: journal.Resource.String()}}
	if err := errors.Join(client.IgnoreAlreadyExists(env.Manager.GetClient().Create(ctx, kind)), env.KeepJournal()); err != nil {
		env.Fail(err)
	}
}
