// Package controllertest runs controllers on a fake clock, with a fake API
// server and a DNS vendor in memory. That server applies no defaults and no
// schema, which the end-to-end tests cover.
package controllertest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/frontage-io/frontage/apis"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

// Poll is the provider's interval, and Moment is long enough for all that waits for no poll.
const Poll, Moment = time.Minute, 10 * time.Second

// A Rig is one provider in one cluster. Each of its writes is followed by a Moment.
type Rig struct {
	*testing.T
	Vendor, Second *Vendor
	cluster        *cluster
	provider       *provider
	pause          time.Duration
}

// Run runs a test with the controllers that register adds.
func Run(t *testing.T, register func(context.Context, *lifecycle.Env), test func(Rig)) {
	t.Helper()
	run(t, &provider{register: register}, test)
}

func run(t *testing.T, p *provider, test func(Rig)) {
	t.Helper()
	scheme := runtime.NewScheme()
	if err := errors.Join(apis.AddToScheme(scheme), corev1.AddToScheme(scheme), extv1.AddToScheme(scheme)); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		r := Rig{T: t, Vendor: newVendor(firstBlock), Second: newVendor(secondBlock), cluster: newCluster(scheme), provider: p, pause: Moment}
		p.drivers, p.events = append(p.drivers, r.Vendor.driver(), r.Second.driver()), record.NewFakeRecorder(10000)
		p.start(t, r.cluster)
		r.Wait(Moment)
		r.Create(&corev1.Secret{}, "metadata: {namespace: team, name: vendor}, data: {token: dG9rZW4=}")
		test(r)
	})
}

// Pausing returns a rig whose writes are followed by another time than a Moment.
func (r Rig) Pausing(d time.Duration) Rig {
	r.pause = d
	return r
}

// Wait lets time pass.
func (r Rig) Wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r Rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// Equal reports a difference.
func Equal[T any](r Rig, what string, want, got T) {
	r.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("%s: -want +got:\n%s", what, diff)
	}
}

// Create lays the fields of a YAML flow mapping over an object, and creates it.
func (r Rig) Create(o client.Object, format string, args ...any) {
	r.Helper()
	r.must(yaml.UnmarshalStrict([]byte("{"+fmt.Sprintf(format, args...)+"}"), o))
	r.must(r.cluster.Create(r.Context(), o))
	r.Wait(r.pause)
}

// Patch merges the fields of a YAML flow mapping into an object.
func (r Rig) Patch(o client.Object, fields string) {
	r.Helper()
	if r.Exists(o) && strings.HasPrefix(fields, "spec:") {
		fields += fmt.Sprintf(", metadata: {generation: %d}", o.GetGeneration()+1)
	}
	patch, err := yaml.YAMLToJSON([]byte("{" + fields + "}"))
	r.must(err)
	r.must(r.cluster.Patch(r.Context(), o, client.RawPatch(types.MergePatchType, patch)))
	r.Wait(r.pause)
}

// Delete deletes objects at one time.
func (r Rig) Delete(objects ...client.Object) {
	r.Helper()
	r.DeleteEvery(0, objects...)
}

// DeleteEvery deletes objects with a pause after each.
func (r Rig) DeleteEvery(pause time.Duration, objects ...client.Object) {
	r.Helper()
	for _, o := range objects {
		r.must(r.cluster.Delete(r.Context(), o))
		time.Sleep(pause)
	}
	r.Wait(r.pause)
}

// Exists reads an object again, and reports whether it is there.
func (r Rig) Exists(o client.Object) bool {
	r.Helper()
	err := r.cluster.Get(r.Context(), client.ObjectKeyFromObject(o), o)
	r.must(client.IgnoreNotFound(err))
	return !kerrors.IsNotFound(err)
}

// List reads all objects of a kind, in the order of their names.
func (r Rig) List(list client.ObjectList) {
	r.Helper()
	r.must(r.cluster.List(r.Context(), list))
}

// Conditioned is an object with conditions.
type Conditioned interface {
	client.Object
	GetCondition(xpv2.ConditionType) xpv2.Condition
}

// State returns the reason of a resource's Ready condition, or "Gone".
func (r Rig) State(o Conditioned) string {
	r.Helper()
	if !r.Exists(o) {
		return "Gone"
	}
	return string(o.GetCondition(xpv2.TypeReady).Reason)
}

// Writes returns how often objects of a kind have been written since it was last called, the test's own writes included.
func (r Rig) Writes(kind string) int {
	r.cluster.mu.Lock()
	defer r.cluster.mu.Unlock()
	defer delete(r.cluster.writes, kind)
	return r.cluster.writes[kind]
}

// Events returns the reasons of the events since it or Messages was last called.
func (r Rig) Events() []string { return r.eventParts(1) }

// Messages is Events for their texts.
func (r Rig) Messages() []string { return r.eventParts(2) }

func (r Rig) eventParts(i int) (parts []string) {
	for len(r.provider.events.Events) > 0 {
		part, _, _ := strings.Cut(strings.SplitN(<-r.provider.events.Events, " ", 3)[i], " map[") // The annotations follow.
		parts = append(parts, part)
	}
	return parts
}

// Refuse has the API server fail every write to a kind, until it is given "".
func (r Rig) Refuse(kind string) {
	r.cluster.mu.Lock()
	defer r.cluster.mu.Unlock()
	r.cluster.refused = kind
}

// Lag has each later write take up to some time to reach the provider's cache.
func (r Rig) Lag(longest time.Duration) { r.cluster.cache.lagBy(longest) }

// Reader reads the cluster.
func (r Rig) Reader() client.Reader { return r.cluster }

// Open is the access of a config that allows everything.
const Open = "access: [{namespaces: ['*'], kinds: ['*'], recordTypes: ['*'], adopt: true}]"

// Config creates the ClusterProviderConfig "default" for the vendor, with more fields of its spec.
func (r Rig) Config(spec string) *configv1.ClusterProviderConfig {
	r.Helper()
	c := &configv1.ClusterProviderConfig{}
	r.Create(c, "metadata: {name: default}, spec: {ownerID: us, desec: {tokenSecretRef: {namespace: team, name: vendor, key: token}}, %s}", spec)
	return c
}

// SecondConfig is Config for the one named "second", of the second vendor.
func (r Rig) SecondConfig(spec string) *configv1.ClusterProviderConfig {
	r.Helper()
	c := &configv1.ClusterProviderConfig{}
	r.Create(c, "metadata: {name: second}, spec: {ownerID: us, gcore: {}, %s}", spec)
	return c
}

// Managed fills in the defaults that all kinds have, and creates a resource that is named like "team/www".
func (r Rig) Managed(o lifecycle.Managed, key, spec string) {
	r.Helper()
	o.SetManagementPolicies(xpv2.ManagementPolicies{xpv2.ManagementActionAll})
	o.SetProviderConfigReference(&xpv2.ProviderConfigReference{Kind: configv1.ClusterProviderConfigKind, Name: "default"})
	namespace, name, _ := strings.Cut(key, "/")
	r.Create(o, "metadata: {namespace: %s, name: %s}, spec: {%s}", namespace, name, spec)
}

// Record creates a Record with the fields of its forProvider, and more of its spec.
func (r Rig) Record(key, forProvider string, more ...string) *dnsv1.Record {
	r.Helper()
	o := &dnsv1.Record{}
	r.Managed(o, key, "forProvider: {"+forProvider+"}, "+strings.Join(more, ", "))
	return o
}

// Group is Record for a RecordGroup.
func (r Rig) Group(key, forProvider string, more ...string) *dnsv1.RecordGroup {
	r.Helper()
	o := &dnsv1.RecordGroup{}
	r.Managed(o, key, "forProvider: {"+forProvider+"}, "+strings.Join(more, ", "))
	return o
}

// Zone is Record for a Zone.
func (r Rig) Zone(key, forProvider string, more ...string) *dnsv1.Zone {
	r.Helper()
	o := &dnsv1.Zone{}
	r.Managed(o, key, "forProvider: {"+forProvider+"}, "+strings.Join(more, ", "))
	return o
}
