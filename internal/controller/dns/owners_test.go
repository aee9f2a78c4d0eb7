package dns_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/ownership"
)

const open = ct.Open + ", sources: [{kind: Ingress}]"

// An owner has the one set www.example.com, whatever its kind.
type owner interface {
	// want creates or edits it.
	want(typ, value string)
	leave()
	// problem returns the reason and the message of what is wrong, or "".
	problem() string
}

// eachOwner runs a test with a Record, a RecordGroup and an Ingress.
func eachOwner(t *testing.T, test func(ct.Rig, owner)) {
	t.Helper()
	ct.RunDNS(t, "Record", func(r ct.Rig) {
		test(r, &resource{Rig: r, fields: "name: www.example.com, type: %s, values: [%s]", create: func(p string) ct.Conditioned { return r.Record("team/www", p) }})
	})
	ct.RunDNS(t, "RecordGroup", func(r ct.Rig) {
		create := func(p string) ct.Conditioned { return r.Group("team/all", p) }
		test(r, &resource{Rig: r, fields: "zone: example.com, records: [{name: www, type: %s, values: [%s]}]", create: create})
	})
	ct.RunSources(t, "Ingress", func(r ct.Rig, objects *ct.Objects) { test(r, ingress{r, objects}) })
}

type resource struct {
	ct.Rig
	fields string
	create func(forProvider string) ct.Conditioned
	object ct.Conditioned
}

func (o *resource) want(typ, value string) {
	fields := fmt.Sprintf(o.fields, typ, value)
	if o.object == nil {
		o.object = o.create(fields)
	} else {
		o.Patch(o.object, "spec: {forProvider: {"+fields+"}}")
	}
}

func (o *resource) leave() { o.Delete(o.object) }

func (o *resource) problem() string {
	if !o.Exists(o.object) {
		return ""
	}
	return ct.Problem(o.object)
}

type ingress struct {
	ct.Rig
	objects *ct.Objects
}

func (o ingress) put(endpoints ...endpoint.Endpoint) {
	ref := ownership.Ref{Kind: "Ingress", Namespace: "team", Name: "web"}
	o.objects.Put(&endpoint.Object{Ref: ref, UID: types.UID("web"), Created: time.Unix(1, 0), Endpoints: endpoints})
	o.Wait(ct.Moment)
}

func (o ingress) want(typ, value string) {
	o.put(endpoint.Endpoint{Name: "www.example.com", Type: dns.Type(typ), Targets: []string{value}})
}

func (o ingress) leave() { o.put() }

// problem returns that of the events so far.
func (o ingress) problem() string {
	var list corev1.EventList
	o.List(&list)
	var texts []string
	for _, e := range list.Items {
		texts = append(texts, e.Reason+": "+e.Message)
	}
	return strings.Join(texts, "\n")
}

func hasProblem(r ct.Rig, o owner, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if got := o.problem(); !strings.Contains(got, part) {
			r.Errorf("the problem is %q; want one with %q", got, part)
		}
	}
}

func holds(r ct.Rig, when, first, second string) {
	r.Helper()
	ct.Equal(r, when, [2]string{first, second}, [2]string{r.Vendor.Marked(), r.Second.Marked()})
}

// rests fails the test if anything is still written.
func rests(r ct.Rig) {
	r.Helper()
	writes := func() int {
		return len(r.Vendor.Writes()) + len(r.Second.Writes()) + r.Writes(dnsv1.RecordKind) + r.Writes(dnsv1.RecordGroupKind)
	}
	r.Wait(ct.Poll)
	writes()
	r.Wait(3 * ct.Poll)
	ct.Equal(r, "later writes", 0, writes())
}
