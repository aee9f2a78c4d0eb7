package acme

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	gocmp "github.com/google/go-cmp/cmp"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/yaml"

	"github.com/frontage-io/frontage/apis"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/fault"
)

const (
	teams   = `access: [{namespaces: ["*"], hostnames: ["{namespace}.example.com", "*.{namespace}.example.com"]}]`
	ownName = "_acme-challenge.a.example.com"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func config(name, zone, more string) string {
	return fmt.Sprintf("{apiVersion: frontage.m.crossplane.io/v1alpha1, kind: ClusterProviderConfig, metadata: {name: %s}, spec: {zones: [{name: %s}], %s}}",
		name, zone, more)
}

// A stored is a Challenge for a.example.com, by default in the namespace a and at work.
type stored struct{ namespace, key, group, spec, dns01, config, status string }

func (s stored) String() string {
	return fmt.Sprintf(`{apiVersion: acme.cert-manager.io/v1, kind: Challenge, metadata: {namespace: %[1]s, name: %[2]s, uid: %[1]s-%[2]s},
		spec: {dnsName: a.example.com, key: %[2]s, solver: {dns01: {webhook: {groupName: %s, config: %s}, %s}}, %s}, status: {%s}}`,
		cmp.Or(s.namespace, "a"), cmp.Or(s.key, "key"), cmp.Or(s.group, Group), cmp.Or(s.config, "null"), s.dns01, s.spec,
		cmp.Or(s.status, "processing: true, state: pending"))
}

// newCluster returns an API server where only cert-manager may call the solver. Its provider gives each new Record a condition,
// unless the config is named says-REASON.
func newCluster(t *testing.T, ready xpv2.Condition, manifests ...string) client.Client {
	t.Helper()
	scheme := runtime.NewScheme()
	must(t, errors.Join(corev1.AddToScheme(scheme), apis.AddToScheme(scheme)))
	b := fake.NewClientBuilder().WithScheme(scheme).WithObjects(
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "a", Labels: map[string]string{"tier": "gold"}}},
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "b"}})
	for _, manifest := range manifests {
		u := &unstructured.Unstructured{}
		must(t, yaml.Unmarshal([]byte(manifest), u))
		b.WithObjects(u)
	}
	return b.WithInterceptorFuncs(interceptor.Funcs{Create: func(ctx context.Context, c client.WithWatch, o client.Object, _ ...client.CreateOption) error {
		switch o := o.(type) {
		case *dnsv1.Record:
			o.SetConditions(ready)
			if reason, ok := strings.CutPrefix(o.ProviderConfigReference.Name, "says-"); ok {
				o.SetConditions(xpv2.Condition{Type: xpv2.TypeReady, Status: corev1.ConditionFalse, Reason: xpv2.ConditionReason(reason)})
			}
		case *authorizationv1.SubjectAccessReview:
			o.Status.Allowed = gocmp.Equal(certManager, o.Spec)
			return nil
		}
		return c.Create(ctx, o)
	}}).Build()
}

// records returns each Record as "owner config subject name value".
func records(t *testing.T, kube client.Reader) (lines []string) {
	t.Helper()
	var list dnsv1.RecordList
	must(t, kube.List(t.Context(), &list))
	for _, r := range list.Items {
		if !r.IsChallenge() {
			t.Errorf("%s is not marked as a challenge", r.Name)
		}
		lines = append(lines, fmt.Sprintf("%s/%s %s %s %s %s", r.Namespace, metav1.GetControllerOf(&r).Name, r.ProviderConfigReference.Name,
			r.Annotations[dnsv1.AnnotationChallengeFor], r.ForProvider.Name, strings.Join(r.ForProvider.Values, ",")))
	}
	slices.Sort(lines)
	return lines
}

func TestPresent(t *testing.T) {
	type args struct {
		// configs are by default one for example.com that gives each team its names.
		configs    []string
		challenges []stored
		fqdn       string
		ready      xpv2.Condition
	}
	type want struct {
		Class   fault.Class
		Records []string
	}
	through := func(configs ...string) (lines []string) {
		for _, c := range configs {
			lines = append(lines, "a/key "+c+" a.example.com "+ownName+` "key"`)
		}
		return lines
	}
	one, public := []stored{{}}, config("public", "example.com", teams)
	const follow = "cnameStrategy: Follow"
	conflict := xpv2.Condition{Type: xpv2.TypeReady, Status: corev1.ConditionFalse, Reason: "Conflict"}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Own": {"The Record is in the Challenge's namespace.", args{challenges: one}, want{Records: through("public")}},
		"Wildcard": {"The provider is told that it is for the wildcard.", args{challenges: []stored{{spec: "wildcard: true"}}},
			want{Records: []string{"a/key public *.a.example.com " + ownName + ` "key"`}}},
		"AnothersName": {"The Challenge's namespace counts.", args{challenges: []stored{{namespace: "b"}}}, want{Class: fault.Forbidden}},
		"NoChallenge":  {"Without one there is no tenant.", args{challenges: []stored{{key: "other"}}}, want{Class: fault.Forbidden}},
		"OtherSolver":  {"Another solver's is not ours.", args{challenges: []stored{{group: "acme.example.net"}}}, want{Class: fault.Forbidden}},
		"Finished":     {"A late call publishes nothing.", args{challenges: []stored{{status: "processing: true, state: valid"}}}, want{Class: fault.Forbidden}},
		"BorrowedRights": {"A Challenge that waits its turn lends another nothing.",
			args{challenges: []stored{{status: "processing: false"}, {namespace: "b"}}}, want{Class: fault.Forbidden}},
		"NotStarted": {"The only one with a key need not be at work.", args{challenges: []stored{{status: "processing: false"}}}, want{Records: through("public")}},
		"CopiedKey": {"A copy neither blocks nor steers the original.",
			args{challenges: []stored{{}, {namespace: "b", config: "{zone: x}"}}}, want{Records: through("public")}},
		"Ambiguous": {"Neither learns why the other failed.",
			args{configs: []string{config("closed", "example.com", "")}, challenges: []stored{{}, {namespace: "b"}}}, want{Class: fault.Conflict}},
		"Delegated": {"A CNAME's target is followed.", args{challenges: []stored{{dns01: follow}}, fqdn: "acme.a.example.com"},
			want{Records: []string{`a/key public a.example.com acme.a.example.com "key"`}}},
		"NotFollowed": {"But only if the issuer says so.", args{challenges: one, fqdn: "acme.a.example.com"}, want{Class: fault.Forbidden}},
		"ToAnothers": {"And only to its own names.",
			args{challenges: []stored{{dns01: follow}}, fqdn: "_acme-challenge.b.example.com"}, want{Class: fault.Forbidden}},
		"SplitHorizon": {"Each config of the zone that allows it and writes has it.", args{challenges: one, configs: []string{
			public, config("inner", "example.com", teams), config("closed", "example.com", ""), config("old", "example.com", teams+", mode: ReadOnly"),
		}}, want{Records: through("inner", "public")}},
		"OneZoneTwice": {"Where two configs write one zone, the second cannot and need not.",
			args{challenges: one, configs: []string{public, config("says-Conflict", "example.com", teams)}}, want{Records: through("public", "says-Conflict")}},
		"HalfDone": {"Any other that lacks the value may be the one that the CA sees.",
			args{challenges: one, configs: []string{public, config("says-Creating", "example.com", teams)}}, want{fault.Waiting, through("public", "says-Creating")}},
		"MostSpecific": {"The longer zone wins.",
			args{challenges: one, configs: []string{public, config("child", "a.example.com", teams)}}, want{Records: through("child")}},
		"Shadowed": {"Even if it is closed.",
			args{challenges: one, configs: []string{public, config("child", "a.example.com", "")}}, want{Class: fault.Forbidden}},
		"Selector": {"A rule may go by the namespace's labels.",
			args{challenges: one, configs: []string{config("gold", "example.com", "access: [{namespaceSelector: {matchLabels: {tier: gold}}}]")}},
			want{Records: through("gold")}},
		"OwnConfig": {"A namespace's own config needs no rule, and another's does not count.", args{challenges: one, configs: []string{
			strings.Replace(config("own, namespace: a", "example.com", ""), "Cluster", "", 1),
			strings.Replace(config("theirs, namespace: b", "a.example.com", ""), "Cluster", "", 1),
		}}, want{Records: through("own")}},
		"NoZone": {"No config is guessed.", args{challenges: one, configs: []string{config("net", "example.net", teams)}}, want{Class: fault.ZoneNotFound}},
		"Named": {"An issuer may choose, and the provider judges.",
			args{challenges: []stored{{config: "{providerConfigRef: {kind: ClusterProviderConfig, name: any}}"}}}, want{Records: through("any")}},
		"UnknownSetting": {"Nothing else is taken from it.", args{challenges: []stored{{config: "{namespace: b}"}}}, want{Class: fault.InvalidSpec}},
		"Refused":        {"The Record's refusal is passed on.", args{challenges: one, ready: conflict}, want{fault.Conflict, through("public")}},
		"Slow":           {"A Record that is not Ready is no success.", args{challenges: one, ready: xpv2.Creating()}, want{fault.Waiting, through("public")}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				manifests := tc.args.configs
				if manifests == nil {
					manifests = []string{public}
				}
				for _, c := range tc.args.challenges {
					manifests = append(manifests, c.String())
				}
				s := Solver{newCluster(t, cmp.Or(tc.args.ready, xpv2.Available()), manifests...)}
				for range 2 {
					err := s.Present(t.Context(), Request{DNSName: "a.example.com", Key: "key", ResolvedFQDN: cmp.Or(tc.args.fqdn, ownName) + "."})
					got := want{Records: records(t, s.Kube)}
					if err != nil {
						got.Class = cmp.Or(fault.ClassOf(err), "unclassed")
					}
					if diff := gocmp.Diff(tc.want, got); diff != "" {
						t.Fatalf("%s\nerror: %v\n-want, +got:\n%s", tc.reason, err, diff)
					}
				}
			})
		})
	}
}

func TestCleanUp(t *testing.T) {
	for name, tc := range map[string]struct {
		reason string
		// args is the Challenge that has come to another status.
		args stored
		want []string
	}{
		"Own":       {"Its value goes, and the other stays.", stored{status: `"state": "valid"`}, []string{"a/other"}},
		"Stopped":   {"So it does if cert-manager has only stopped working on it.", stored{status: `"processing": false`}, []string{"a/other"}},
		"CopiedKey": {"The end of a copy takes nothing from the original.", stored{namespace: "b", status: `"state": "valid"`}, []string{"a/key", "a/other"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := Solver{newCluster(t, xpv2.Available(), config("public", "example.com", teams),
				stored{}.String(), stored{key: "other"}.String(), stored{namespace: "b"}.String())}
			for _, key := range []string{"key", "other"} {
				must(t, s.Present(t.Context(), Request{DNSName: "a.example.com", Key: key, ResolvedFQDN: ownName}))
			}
			finished := &unstructured.Unstructured{}
			must(t, yaml.Unmarshal([]byte(tc.args.String()), finished))
			must(t, s.Kube.Patch(t.Context(), finished, client.RawPatch(client.Merge.Type(), []byte(`{"status": {`+tc.args.status+`}}`))))
			for range 2 {
				must(t, s.CleanUp(t.Context(), Request{DNSName: "a.example.com", Key: "key"}))
				var got []string
				for _, line := range records(t, s.Kube) {
					got = append(got, strings.Fields(line)[0])
				}
				if diff := gocmp.Diff(tc.want, got); diff != "" {
					t.Fatalf("%s\n-want, +got:\n%s", tc.reason, diff)
				}
			}
		})
	}
}

func TestPresentWaitsForAFormerChallengesRecord(t *testing.T) {
	synctest.Test(t, presentWaitsForAFormerChallengesRecord)
}

func presentWaitsForAFormerChallengesRecord(t *testing.T) {
	s := Solver{newCluster(t, xpv2.Available(), config("public", "example.com", teams), stored{}.String())}
	request := Request{DNSName: "a.example.com", Key: "key", ResolvedFQDN: ownName}
	must(t, s.Present(t.Context(), request))
	successor := &unstructured.Unstructured{}
	must(t, yaml.Unmarshal([]byte(stored{}.String()), successor))
	must(t, s.Kube.Delete(t.Context(), successor))
	successor.SetUID("new")
	must(t, s.Kube.Create(t.Context(), successor))
	if err := s.Present(t.Context(), request); !errors.Is(err, fault.Waiting) {
		t.Errorf("A Record that is about to be collected proves nothing, but Present returned %v", err)
	}
	time.AfterFunc(time.Second, func() { _ = s.Kube.DeleteAllOf(t.Context(), &dnsv1.Record{}, client.InNamespace("a")) })
	if err := s.Present(t.Context(), request); err != nil || len(records(t, s.Kube)) != 1 {
		t.Errorf("Once it is gone, the same call makes it again, but Present returned %v", err)
	}
}
