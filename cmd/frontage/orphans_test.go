package main

import (
	"context"
	"io"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/cli/orphans"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

func TestTheProviderRemovesParts(t *testing.T) {
	const rules, www = "access: [{namespaces: [shop], adopt: true}]", "name: www.example.com, type: A, ownership: Values, "
	const theirs, ours = www + "values: [192.0.2.1, 192.0.2.2]", www + "values: [192.0.2.2, 192.0.2.3]"
	record := func(r ct.Rig, fields string, more ...string) client.Object {
		return r.Record("shop/www", fields, more...)
	}
	group := func(r ct.Rig, fields string, more ...string) client.Object {
		return r.Group("shop/www", "zone: example.com, records: [{"+fields+"}]", more...)
	}
	type args struct {
		// lost leaves values behind through a config, and survivor makes the object that stays.
		lost, survivor func(ct.Rig, string, ...string) client.Object
		config         string
		owner          *string
		shareWith      string
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
	}{
		"Own":      {"A part whose owner is gone goes alone.", args{group, record, "default", nil, "[]"}},
		"Namesake": {"Our Record of the same name does not keep theirs.", args{record, record, "them", new("them"), "[them]"}},
		"Unlisted": {"It need not be in shareWith any more.", args{record, record, "them", new("them"), "[]"}},
		"Group":    {"Nor does our group of the same name.", args{group, group, "them", new("them"), "[them]"}},
	} {
		t.Run(name, func(t *testing.T) {
			var env *lifecycle.Env
			ct.Run(t, func(ctx context.Context, e *lifecycle.Env) {
				ct.RegisterDNS(ctx, e)
				env = e
			}, func(r ct.Rig) {
				config := r.Config(rules + ", shareWith: [them]")
				r.Create(&configv1.ClusterProviderConfig{},
					"metadata: {name: them}, spec: {ownerID: them, shareWith: [us], desec: {tokenSecretRef: {namespace: team, name: vendor, key: token}}, %s}", rules)
				r.Delete(tc.args.lost(r, theirs, "managementPolicies: [Observe, Create, Update]",
					"providerConfigRef: {kind: ClusterProviderConfig, name: "+tc.args.config+"}"))
				tc.args.survivor(r, ours)
				r.Patch(config, "spec: {shareWith: "+tc.args.shareWith+"}")
				r.Wait(5 * time.Minute)
				ct.Equal(r, "before", []string{"example.com", "www.example.com A 192.0.2.1,192.0.2.2,192.0.2.3"}, r.Vendor.Contents())

				c := orphans.Command{Config: "default", Owner: tc.args.owner, Delete: true, Timeout: time.Minute}
				c.Yes = true
				kube := env.Manager.GetClient()
				session := &live.Session{Kube: kube, Writer: kube, Pool: env.Pool}
				if err := c.RunIn(r.Context(), session, "shop", cli.Streams{Out: io.Discard, Err: io.Discard}); err != nil {
					r.Fatal(err)
				}
				ct.Equal(r, tc.reason, []string{"example.com", "www.example.com A 192.0.2.2,192.0.2.3"}, r.Vendor.Contents())
				r.Vendor.Writes()
				r.Wait(5 * time.Minute)
				ct.Equal(r, "later writes", nil, r.Vendor.Writes())
			})
		})
	}
}
