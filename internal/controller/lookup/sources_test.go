package lookup

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	dnscontrollers "github.com/frontage-io/frontage/internal/controller/dns"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

func TestWhyOfSources(t *testing.T) {
	const tenant, admin = "default true spec.access[1] example.com", "default true spec.access[0] example.com"
	const name, one = "www.shared.example.com", "192.0.2.1"
	// ingress returns one that is the older the earlier its namespace is in the alphabet.
	ingress := func(namespace string, targets ...string) *endpoint.Object {
		return &endpoint.Object{
			Ref: ownership.Ref{Kind: "Ingress", Namespace: namespace, Name: "of-" + namespace}, Created: time.Unix(int64(namespace[0]), 0),
			Endpoints: []endpoint.Endpoint{{Name: name, Class: "public", Targets: targets}},
		}
	}
	type all = []*endpoint.Object
	type args struct {
		objects     all
		asker, more string
		before      func(ct.Rig)
	}
	contested, remarked, internal := all{ingress("a", one), ingress("b", "lb.example.net")}, ingress("a", one), ingress("a", one)
	remarked.Remarks, internal.Endpoints[0].Class = []error{fault.Unsupported.Errorf("no such key")}, "internal"
	rejecting := func(r ct.Rig) { r.Vendor.Gate(func([]dns.Change) error { return fault.Rejected.Errorf("no") }) }
	for title, tc := range map[string]struct {
		reason string
		args   args
		want   []string
	}{
		"Owner": {
			"It sees who waits.", args{objects: contested, asker: "a"}, []string{tenant, "www A Owned by a/of-a [192.0.2.1]", "a/of-a Available", "/ Conflict"},
		},
		"Waiter":   {"It sees neither values nor names.", args{objects: contested, asker: "b"}, []string{tenant, "www A Owned by /", "b/of-b Conflict"}},
		"Adopter":  {"It sees values.", args{objects: contested, asker: "admin"}, []string{admin, "www A Owned by / [192.0.2.1]", "/ Conflict"}},
		"Stranger": {"It learns nothing.", args{objects: contested, asker: "c"}, nil},
		"Refused":  {"It sees only its refusal.", args{objects: append(contested, ingress("c", one)), asker: "c"}, []string{"default false", "c/of-c Forbidden"}},
		"Merged": {
			"It has a part in the set.", args{objects: all{ingress("a", one), ingress("b", "192.0.2.2")}, asker: "b"},
			[]string{tenant, "www A Owned by /", "b/of-b Available"},
		},
		"Waiting":  {"It has no address.", args{objects: all{ingress("a")}, asker: "a"}, []string{tenant, "a/of-a Waiting"}},
		"Class":    {"It is not the config's.", args{objects: all{internal}, asker: "a"}, []string{tenant}},
		"ReadOnly": {"Its write waits.", args{objects: contested[:1], asker: "a", more: ", mode: ReadOnly"}, []string{tenant, "a/of-a ReadOnly"}},
		"Rejected": {"The vendor has refused it.", args{objects: contested[:1], asker: "a", before: rejecting}, []string{tenant, "a/of-a Rejected"}},
		"Remark": {
			"It is published all the same.", args{objects: all{remarked}, asker: "a"},
			[]string{tenant, "www A Owned by a/of-a [192.0.2.1]", "a/of-a Available", "a/of-a Unsupported"},
		},
		"ByHand": {
			"It takes nothing over.", args{objects: contested[:1], asker: "a", before: func(r ct.Rig) { r.Vendor.Put(name, one) }},
			[]string{tenant, "www A Unmarked", "a/of-a Conflict"},
		},
		"Left": {
			"It has let go of a set that is retained.", args{objects: all{ingress("a", one), internal}, asker: "a", more: ", deletionPolicy: Retain"},
			[]string{tenant, "www A Orphaned"},
		},
	} {
		t.Run(title, func(t *testing.T) {
			var catalog *endpoint.Catalog
			ct.Run(t, func(ctx context.Context, env *lifecycle.Env) {
				zones := ct.RegisterDNS(ctx, env)
				catalog = zones.Sources.Planner.Catalog
				Register(env, zones)
			}, func(r ct.Rig) {
				if tc.args.before != nil {
					tc.args.before(r)
				}
				r.Config(strings.Replace(access, "NS", "CNAME", 1) + ", sources: [{kind: Ingress, className: public}]" + tc.args.more)
				for _, o := range tc.args.objects {
					catalog.Put(o)
					r.Wait(ct.Moment)
				}
				status := ask(r, tc.args.asker, "why: true, name: "+name)
				ct.Equal(r, tc.reason, tc.want, summary(status))
				for _, o := range tc.args.objects {
					ct.Equal(r, "another namespace's name is told", false, o.Ref.Namespace != tc.args.asker && strings.Contains(fmt.Sprint(status.Records), o.Ref.Name))
				}
			})
		})
	}
}

// idleWatches leave it to a test to say when a kind has been listed.
type idleWatches struct{}

func (idleWatches) Want([]configv1.SourceKind)       {}
func (idleWatches) Missing(configv1.SourceKind) bool { return false }

func TestWhyWaitsForTheObjectsOfSources(t *testing.T) {
	const name = "www.shared.example.com"
	catalog := endpoint.NewCatalog()
	ct.Run(t, func(ctx context.Context, env *lifecycle.Env) {
		zones, err := dnscontrollers.Register(ctx, env, catalog, idleWatches{})
		if err != nil {
			env.Fail(err)
		}
		Register(env, zones)
	}, func(r ct.Rig) {
		r.Config(access + ", sources: [{kind: Ingress}]")
		got := ask(r.Pausing(patience), "b", "why: true, name: "+name).Error
		ct.Equal(r, "while the listing lasts", "the objects of a source are still being listed: ask again in a minute", got)

		time.AfterFunc(3*time.Second, func() {
			catalog.Put(&endpoint.Object{Ref: ownership.Ref{Kind: "Ingress", Namespace: "a", Name: "web"}, Endpoints: []endpoint.Endpoint{{Name: name}}})
			catalog.SetState("Ingress", nil)
		})
		want := []string{"default true spec.access[1] example.com", "a/web Waiting"}
		ct.Equal(r, "once it has ended", want, summary(ask(r, "a", "why: true, name: "+name)))
	})
}
