package ask

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
	networkingv1 "k8s.io/api/networking/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/frontage-io/frontage/apis"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/ownership"
)

func TestWhyOfObjects(t *testing.T) {
	state := func(namespace, name, reason string) dnsv1.LookupRecord {
		o := dnsv1.JournalObject{Kind: "Ingress", Namespace: namespace, Name: name}
		return dnsv1.LookupRecord{Record: o, Config: dnsv1.JournalObject{Name: "c"}, Reason: reason}
	}
	answers := map[string][]dnsv1.LookupRecord{
		"here": {state("here", "web", "Available"), state("", "", "Conflict")}, "late": {state("late", "web", "Conflict")},
	}
	const own, unselected = "Source: Ingress here/web, through c: Available", "Source: Ingress here/inner: NotSelected"
	for name, tc := range map[string]struct {
		reason string
		tenant bool
		want   []string
	}{
		"Tenant":   {"Its own rights show what no source selects.", true, []string{own, "Waiting: an Ingress in another namespace, through c: Conflict", unselected}},
		"Platform": {"Each namespace tells of its own.", false, []string{own, unselected, "Waiting: Ingress late/web, through c: Conflict"}},
	} {
		t.Run(name, func(t *testing.T) {
			scheme := runtime.NewScheme()
			if err := apis.AddToScheme(scheme); err != nil || clientscheme.AddToScheme(scheme) != nil {
				t.Fatal("cannot build the scheme", err)
			}
			cluster := fake.NewClientBuilder().WithScheme(scheme)
			for _, key := range []string{"here/web", "here/inner", "late/web"} {
				namespace, name, _ := strings.Cut(key, "/")
				cluster.WithObjects(&networkingv1.Ingress{
					ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
					Spec:       networkingv1.IngressSpec{Rules: []networkingv1.IngressRule{{Host: "www.example.com"}}},
				})
			}
			s := session{namespace: "here", kube: cluster.WithInterceptorFuncs(interceptor.Funcs{
				Create: func(ctx context.Context, kube client.WithWatch, o client.Object, _ ...client.CreateOption) error {
					o.(*dnsv1.Lookup).Status = dnsv1.LookupStatus{Answered: true, Records: answers[o.GetNamespace()]}
					return kube.Create(ctx, o)
				},
				List: func(ctx context.Context, kube client.WithWatch, list client.ObjectList, options ...client.ListOption) error {
					if tc.tenant && new(client.ListOptions).ApplyOptions(options).Namespace != "here" {
						return kerrors.NewForbidden(schema.GroupResource{}, "", io.EOF)
					}
					return kube.List(ctx, list, options...)
				},
			}).Build()}
			synctest.Test(t, func(t *testing.T) {
				e, err := s.why(t.Context(), dnsv1.LookupSpec{Name: "www.example.com", Why: true}, cli.Streams{Err: io.Discard})
				if err != nil {
					t.Fatal(err)
				}
				var got []string
				for _, r := range e.Records {
					r.Message = ""
					label, line := recordLine(r)
					got = append(got, label+" "+line)
				}
				if diff := cmp.Diff(tc.want, got); diff != "" {
					t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
				}
			})
		})
	}
}

func TestUndoOfASource(t *testing.T) {
	type change = dnsv1.JournalChange
	type sets = []dnsv1.JournalSet
	web, www := &dnsv1.JournalObject{Kind: "Ingress", Namespace: "shop", Name: "web"}, &dnsv1.JournalObject{Kind: "Record", Namespace: "shop", Name: "www"}
	set := func(ownerID string, o *dnsv1.JournalObject, n int) *dnsv1.JournalSet {
		return &dnsv1.JournalSet{Type: "A", TTL: 60, Values: []string{fmt.Sprint("192.0.2.", n)}, Marker: string(ownership.Mark(ownerID, ownership.Ref(*o).Holder()))}
	}
	first, second, recorded := set("us/abcdef", web, 1), set("us/abcdef", web, 2), set("us", www, 3)
	made, theirs := change{Owner: web, After: first}, dnsv1.JournalSet{Type: "A", Values: []string{"192.0.2.9"}}
	swept := change{Owner: &dnsv1.JournalObject{Kind: "ClusterProviderConfig", Name: "public"}, Before: sets{*first}}
	type want struct {
		Records, Deleted int
		// Says is in the one note.
		Says string
	}
	const restore, remove = "192.0.2.1, for the Ingress shop/web: restore", "for the Ingress shop/web now: take the name out"
	// The last change is undone.
	for name, tc := range map[string]struct {
		reason string
		args   []change
		want   want
	}{
		"Created": {"The provider would write it again.", []change{made}, want{Says: remove}},
		"Edited":  {"Its object has the values.", []change{made, {Owner: web, Before: sets{*first}, After: second}}, want{Says: restore}},
		"Deleted": {"A Record would keep it from its object.", []change{made, {Owner: web, Before: sets{*first}}}, want{Says: restore}},
		"Swept":   {"An earlier change tells whose it was.", []change{made, swept}, want{Says: restore}},
		"Unknown": {"It gets no new Record.", []change{swept}, want{Says: "that the journal does not show"}},
		"TakenOver": {
			"Nor does what external-dns had.", []change{{Owner: web, Before: sets{theirs}, After: first}}, want{Says: "taken over for the Ingress shop/web"},
		},
		"ToRecord": {"Deleting that first would lose the answer.", []change{made, {Owner: www, Before: sets{*first}, After: recorded}}, want{Says: restore}},
		"FromRecord": {
			"The Record waits until the object lets go.", []change{{Owner: www, After: recorded}, {Owner: web, Before: sets{*recorded}, After: first}},
			want{Records: 1, Says: remove},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var h dnsv1.LookupHistory
			for i, c := range tc.args {
				c.Name = "www.example.com"
				h.Changes = append(h.Changes, dnsv1.LookupChange{Entry: fmt.Sprint(len(tc.args) - i), Zone: "example.com", JournalChange: c})
			}
			w := wayBack(h, target{entry: "1"}, "here")
			got := want{len(w.Records) + len(w.edits), len(w.Delete), strings.Join(w.Notes, "\n")}
			if len(w.Notes) == 1 && strings.Contains(got.Says, tc.want.Says) {
				got.Says = tc.want.Says
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
			if text := historyText(h.Changes); strings.Contains(text, "ClusterProviderConfig") {
				t.Errorf("a config is shown as an owner:\n%s", text)
			}
		})
	}
}
