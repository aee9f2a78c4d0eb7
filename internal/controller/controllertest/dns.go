package controllertest

import (
	"context"
	"errors"
	"testing"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/frontage-io/frontage/internal/controller/dns"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/journal"
)

// RunDNS runs a subtest with the controllers of configs, Records, RecordGroups and Zones.
func RunDNS(t *testing.T, name string, test func(Rig)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		Run(t, func(ctx context.Context, env *lifecycle.Env) {
			keepJournal(ctx, t, env)
			RegisterDNS(ctx, env)
		}, test)
	})
}

// RegisterDNS adds the controllers of RunDNS, without a journal.
func RegisterDNS(ctx context.Context, env *lifecycle.Env) dns.Controllers {
	return dns.Register(ctx, env)
}

func keepJournal(ctx context.Context, t *testing.T, env *lifecycle.Env) {
	t.Helper()
	kind := &extv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: journal.Resource.String()}}
	if err := errors.Join(env.Manager.GetClient().Create(ctx, kind), env.KeepJournal()); err != nil {
		t.Fatal(err)
	}
}
