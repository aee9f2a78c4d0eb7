package sources_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

const (
	tenants = "access: [{namespaces: [a, b], hostnames: ['*.{namespace}.example.com', '*.shared.example.com', example.com]}]"
	config  = tenants + ", sources: [{kind: Ingress, className: public}]"
)

// ingress returns one that is named like "a/web", and is the older the earlier its name is in the alphabet.
func ingress(key, label string, targets ...string) *endpoint.Object {
	namespace, name, _ := strings.Cut(key, "/")
	return &endpoint.Object{
		Ref: ownership.Ref{Kind: "Ingress", Namespace: namespace, Name: name}, UID: types.UID(key), Created: time.Unix(int64(name[0]), 0),
		Endpoints: []endpoint.Endpoint{{Name: strings.TrimPrefix(label+".example.com", "@."), Class: "public", Targets: targets}},
	}
}

func with(o *endpoint.Object, change func(*endpoint.Object)) *endpoint.Object {
	change(o)
	return o
}

// gone stands for the deletion of an object.
func gone(key string) *endpoint.Object {
	return with(ingress(key, ""), func(o *endpoint.Object) { o.Endpoints = nil })
}

func put(r ct.Rig, objects *ct.Objects, all ...*endpoint.Object) {
	for _, o := range all {
		objects.Put(o)
		r.Wait(ct.Moment)
	}
}

func contents(r ct.Rig) string {
	return strings.ReplaceAll(strings.Join(r.Vendor.Contents()[1:], "|"), ".example.com ", " ")
}

// events returns each as its object and its reason.
func events(r ct.Rig) (all []string) {
	var list corev1.EventList
	r.List(&list)
	for _, e := range list.Items {
		all = append(all, e.Namespace+"/"+e.InvolvedObject.Name+" "+e.Reason)
	}
	slices.Sort(all)
	return all
}

func neverUnanswered(r ct.Rig) {
	r.Vendor.Gate(func(changes []dns.Change) error {
		for _, c := range changes {
			if c.New == nil {
				r.Errorf("a name goes unanswered: %s", c)
			}
		}
		return nil
	})
}

func TestWhatIsPublished(t *testing.T) {
	type all = []*endpoint.Object
	type want struct {
		Zone   string
		Events []string
	}
	const one, two, lb = "192.0.2.1", "192.0.2.2", "lb.example.net"
	for name, tc := range map[string]struct {
		reason string
		args   all
		want   want
	}{
		"Addresses": {"Each gets its type.", all{ingress("a/x", "www.a", one, "2001:db8::1")}, want{Zone: "www.a A 192.0.2.1|www.a AAAA 2001:db8::1"}},
		"Host":      {"It becomes a CNAME.", all{ingress("a/x", "www.a", lb)}, want{Zone: "www.a CNAME lb.example.net."}},
		"NewType":   {"The old set goes.", all{ingress("a/x", "www.a", one), ingress("a/x", "www.a", lb)}, want{Zone: "www.a CNAME lb.example.net."}},
		"NewName":   {"The old name goes.", all{ingress("a/x", "www.a", one), ingress("a/x", "new.a", one)}, want{Zone: "new.a A 192.0.2.1"}},
		"Deleted":   {"Its set goes.", all{ingress("a/x", "www.a", one), gone("a/x")}, want{}},
		"Forbidden": {"Another team's name is refused, once.", all{ingress("b/x", "www.a", one), ingress("b/x", "www.a", two)}, want{"", []string{"b/x Forbidden"}}},
		"ForbiddenEarly": {"That holds whatever address it gets later.", all{ingress("b/x", "www.a"), ingress("b/x", "www.a", one), ingress("b/x", "www.a", lb)},
			want{"", []string{"b/x Forbidden"}}},
		"Squatter": {"One that is refused keeps no name alive.", all{ingress("a/x", "www.a", one), ingress("b/x", "www.a", one), gone("a/x")},
			want{"", []string{"b/x Forbidden"}}},
		"OtherClass": {"It is not the config's.", all{with(ingress("a/x", "www.a", one), func(o *endpoint.Object) { o.Endpoints[0].Class = "internal" })}, want{}},
		"OtherZone":  {"Nor is this.", all{with(ingress("a/x", "", one), func(o *endpoint.Object) { o.Endpoints[0].Name = "example.net" })}, want{}},
		"Merged": {"Addresses add up.", all{ingress("a/x", "www.shared", one), ingress("b/y", "www.shared", two)},
			want{Zone: "www.shared A 192.0.2.1,192.0.2.2"}},
		"FirstLeaves": {"The name stays.", all{ingress("a/x", "www.shared", one), ingress("b/y", "www.shared", two), gone("a/x")},
			want{Zone: "www.shared A 192.0.2.2"}},
		"OlderKeeps": {"A CNAME cannot be merged.", all{ingress("a/x", "www.shared", lb), ingress("b/y", "www.shared", two)},
			want{"www.shared CNAME lb.example.net.", []string{"b/y Conflict"}}},
		"YoungerFollows": {"It gets the name in the end.", all{ingress("a/x", "www.shared", lb), ingress("b/y", "www.shared", two), gone("a/x")},
			want{"www.shared A 192.0.2.2", []string{"b/y Conflict"}}},
		"LostAddress": {"It keeps its records.", all{ingress("a/x", "www.a", one), ingress("a/x", "www.a")}, want{Zone: "www.a A 192.0.2.1"}},
		"BadEdit": {"It keeps them too.", all{ingress("a/x", "www.a", one), with(ingress("a/x", "www.a"), func(o *endpoint.Object) {
			o.Endpoints[0].Flaw = fault.InvalidSpec.Errorf("the ttl is no number")
		})}, want{"www.a A 192.0.2.1", []string{"a/x InvalidSpec"}}},
		"Incomplete": {"So does one whose names cannot be read.", all{ingress("a/x", "www.a", one), with(gone("a/x"), func(o *endpoint.Object) {
			o.Incomplete, o.Class, o.Remarks = true, "public", []error{fault.InvalidSpec.Errorf("no name")}
		})}, want{"www.a A 192.0.2.1", []string{"a/x InvalidSpec"}}},
		"IncompleteThenGone": {"Until it goes.",
			all{ingress("a/x", "www.a", one), with(gone("a/x"), func(o *endpoint.Object) { o.Incomplete = true }), gone("a/x")}, want{}},
		"Private": {"It is left out.", all{ingress("a/x", "www.a", one, "10.0.0.1", "fd00::1")}, want{"www.a A 192.0.2.1", []string{"a/x Forbidden"}}},
		"Apex":    {"A CNAME cannot be there.", all{ingress("a/x", "@", lb)}, want{"example.com ALIAS lb.example.net.", nil}},
	} {
		ct.RunSources(t, name, func(r ct.Rig, objects *ct.Objects) {
			r.Config(config)
			put(r, objects, tc.args...)
			ct.Equal(r, tc.reason, tc.want, want{contents(r), events(r)})
			r.Vendor.Writes()
			r.Writes("Event")
			r.Wait(10 * ct.Poll)
			ct.Equal(r, "later writes", 0, len(r.Vendor.Writes())+r.Writes("Event"))
		})
	}
}

func TestBesideRecords(t *testing.T) {
	const record = "name: www.a.example.com, type: A, values: [192.0.2.1], adopt: Always"
	ct.RunSources(t, "Handover", func(r ct.Rig, objects *ct.Objects) {
		r.Config(ct.Open + ", sources: [{kind: Ingress}]")
		first := r.Record("a/www", record)
		neverUnanswered(r)
		put(r, objects, ingress("a/x", "www.a", "192.0.2.2"))
		ct.Equal(r, "while the Record is there", []string{"a/x Conflict"}, events(r))
		ct.Equal(r, "the metric", 1.0, testutil.ToFloat64(objects.Metrics))
		r.Delete(first)
		ct.Equal(r, "once it has gone", "www.a A 192.0.2.2", contents(r))
		ct.Equal(r, "series", 0, testutil.CollectAndCount(objects.Metrics))

		second := r.Record("a/www", record)
		ct.Equal(r, "a Record that would adopt", "Conflict", r.State(second))
		put(r, objects, gone("a/x"))
		ct.Equal(r, "once the Ingress has gone", "Available www.a A 192.0.2.1", r.State(second)+" "+contents(r))
	})
}

// left returns a set that the sources of a config have written for an Ingress.
func left(config, label string) dns.RRSet {
	owner := ownership.Owner{OwnerID: "us", Holder: ingress("a/x", "").Ref.Holder()}
	if config != "" {
		owner.Source = ownership.SourceOf(ownership.Ref{Kind: configv1.ClusterProviderConfigKind, Name: config})
	}
	return dns.RRSet{Name: label + ".example.com", Type: dns.A, TTL: 300, Values: []dns.Value{{Text: "192.0.2.1"}}, Marker: owner.Marker()}
}

func TestSweep(t *testing.T) {
	const all, swept = "old.a A 192.0.2.1|other.a A 192.0.2.1|retained.a A 192.0.2.1", "other.a A 192.0.2.1|retained.a A 192.0.2.1"
	for name, tc := range map[string]struct {
		reason, config string
		args           func(*ct.Objects)
		want           string
	}{
		"Gone":      {"Only the config's own leftover goes.", "", func(*ct.Objects) {}, swept},
		"NoAddress": {"Its object is there.", "", func(o *ct.Objects) { o.Put(ingress("a/x", "old.a")) }, all},
		"Unlisted":  {"Its object may be there.", "", func(o *ct.Objects) { o.SetState(configv1.SourceIngress, fault.Forbidden) }, all},
		"Retain":    {"Nothing is deleted.", ", deletionPolicy: Retain", func(*ct.Objects) {}, all},
		"ReadOnly":  {"Nothing is written.", ", mode: ReadOnly", func(*ct.Objects) {}, all},
		"Brake":     {"It is held.", ", deletionBrake: {minimum: 0, percent: 0}", func(*ct.Objects) {}, all},
	} {
		ct.RunSources(t, name, func(r ct.Rig, objects *ct.Objects) {
			r.Vendor.Seed(left("default", "old.a"), left("other", "other.a"), left("", "retained.a"))
			tc.args(objects)
			r.Config(config + tc.config)
			r.Wait(2 * ct.Poll)
			ct.Equal(r, "while the config is new", all, contents(r))
			r.Wait(5 * ct.Poll)
			ct.Equal(r, tc.reason, tc.want, contents(r))
		})
	}
}

func TestTheBrakeHoldsADeletedNamespace(t *testing.T) {
	ct.RunSources(t, "Held", func(r ct.Rig, objects *ct.Objects) {
		cfg := r.Config(config)
		each := func(f func(key string, i int)) {
			for i := range 20 {
				f(fmt.Sprint("a/x", i), i)
			}
			r.Wait(ct.Moment)
		}
		each(func(key string, i int) { objects.Put(ingress(key, fmt.Sprint("h", i, ".a"), "192.0.2.1")) })
		each(func(key string, _ int) { objects.Put(gone(key)) })
		var holds configv1.HeldDeletionList
		r.List(&holds)
		ct.Equal(r, "held", 20, len(holds.Items[0].Spec.Sets))
		ct.Equal(r, "for", configv1.ObjectName{Kind: "Ingress", Namespace: "a", Name: "x0"}, holds.Items[0].Spec.Sets[0].Owner)
		put(r, objects, ingress("a/x3", "h3.a", "192.0.2.1"))
		r.Patch(cfg, "spec: {deletionBrake: {approvals: [{zone: example.com, until: '2100-01-01T00:00:00Z'}]}}")
		r.Wait(ct.Poll)
		ct.Equal(r, "what was taken back", "h3.a A 192.0.2.1", contents(r))
	})
}

func TestTakeoverFromExternalDNS(t *testing.T) {
	for name, tc := range map[string]struct {
		reason           string
		resource, config string
		want             string
		events           []string
	}{
		"Own":      {"That needs no right to adopt.", "a/x", "", "192.0.2.2", nil},
		"Shared":   {"Also where clusters share.", "a/x", ", shareWith: [them]", "192.0.2.2", nil},
		"Others":   {"Another namespace's does.", "b/x", "", "192.0.2.1", []string{"a/x Forbidden"}},
		"ReadOnly": {"It is only shown.", "a/x", ", mode: ReadOnly", "192.0.2.1", []string{"a/x ReadOnly"}},
	} {
		ct.RunSources(t, name, func(r ct.Rig, objects *ct.Objects) {
			r.Vendor.Put("www.a.example.com", "192.0.2.1")
			r.Vendor.Seed(dns.RRSet{Name: "a-www.a.example.com", Type: dns.TXT, TTL: 300, Values: []dns.Value{{
				Text: `"heritage=external-dns,external-dns/owner=old,external-dns/resource=ingress/` + tc.resource + `"`,
			}}})
			r.Config(config + ", adoptFrom: {txtOwnerIDs: [old]}" + tc.config)
			neverUnanswered(r)
			put(r, objects, ingress("a/x", "www.a", "192.0.2.2"))
			ct.Equal(r, tc.reason, true, strings.HasSuffix(contents(r), "|www.a A "+tc.want))
			ct.Equal(r, "events", tc.events, events(r))
		})
	}
}

func TestAGuardGoesWithItsSet(t *testing.T) {
	for after := range 2 {
		ct.RunSources(t, fmt.Sprint("FailsAfter", after), func(r ct.Rig, objects *ct.Objects) {
			r.Vendor.Guard("www.a.example.com")
			r.Config(config)
			put(r, objects, ingress("a/x", "www.a", "192.0.2.1"))
			r.Vendor.FailWrite(after)
			put(r, objects, gone("a/x"))
			r.Wait(3 * ct.Poll)
			ct.Equal(r, "the zone", "", r.Vendor.Marked())
		})
	}
}

func TestSeveralConfigs(t *testing.T) {
	for name, tc := range map[string]struct {
		reason, first, second string
		want                  string
		events                []string
	}{
		"Overlap":  {"They do not fight.", "", "ownerID: us", "www.a A 192.0.2.1", []string{"a/x Conflict"}},
		"Clusters": {"Each has its share.", ", shareWith: [them]", "ownerID: them, shareWith: [us]", "www.a A 192.0.2.1", nil},
	} {
		ct.RunSources(t, name, func(r ct.Rig, objects *ct.Objects) {
			first := r.Config(config + tc.first)
			put(r, objects, ingress("a/x", "www.a", "192.0.2.1"))
			neverUnanswered(r)
			r.Create(&configv1.ClusterProviderConfig{},
				"metadata: {name: second}, spec: {%s, desec: {tokenSecretRef: {namespace: team, name: vendor, key: token}}, %s}", tc.second, config)
			r.Vendor.Writes()
			r.Wait(10 * ct.Poll)
			ct.Equal(r, tc.reason, nil, r.Vendor.Writes())
			ct.Equal(r, "events", tc.events, events(r))
			r.Delete(first)
			put(r, objects, ingress("a/x", "www.a", "192.0.2.1", "192.0.2.2"))
			ct.Equal(r, "once the first has gone", tc.want+",192.0.2.2", contents(r))
		})
	}
}

func TestAVendorThatFails(t *testing.T) {
	for name, tc := range map[string]struct {
		reason string
		args   error
		events []string
	}{
		"Down":     {"The config tells of that, and not each object.", fault.Unavailable, nil},
		"Rejected": {"The object is told.", fault.Rejected.Errorf("no"), []string{"a/x Rejected"}},
	} {
		ct.RunSources(t, name, func(r ct.Rig, objects *ct.Objects) {
			r.Config(config)
			calls := 0
			r.Vendor.Gate(func([]dns.Change) error { calls++; return tc.args })
			put(r, objects, ingress("a/x", "www.a", "192.0.2.1"))
			r.Wait(10 * ct.Poll)
			ct.Equal(r, tc.reason, tc.events, events(r))
			ct.Equal(r, "it backs off", true, calls > 2 && calls < 25)
			r.Vendor.Gate(nil)
			r.Wait(17 * ct.Poll)
			ct.Equal(r, "in the end", "www.a A 192.0.2.1", contents(r))
			r.Vendor.Put("www.a.example.com", "192.0.2.9")
			r.Wait(ct.Poll)
			ct.Equal(r, "after drift", "www.a A 192.0.2.1", contents(r))
		})
	}
}

func TestTwoRefusedSetsAtANameBackOff(t *testing.T) {
	ct.RunSources(t, "DualStack", func(r ct.Rig, objects *ct.Objects) {
		r.Config(config)
		calls := 0
		r.Vendor.Gate(func([]dns.Change) error { calls++; return fault.Rejected.Errorf("no") })
		put(r, objects, ingress("a/x", "www.a", "192.0.2.1", "2001:db8::1"))
		r.Wait(ct.Poll)
		if calls > 6 {
			r.Errorf("%d writes within a poll; want no more than 3 for each set", calls)
		}
		r.Vendor.Gate(nil)
		r.Wait(3 * ct.Poll)
		ct.Equal(r, "in the end", "www.a A 192.0.2.1|www.a AAAA 2001:db8::1", contents(r))
	})
}

func TestAChildZone(t *testing.T) {
	ct.RunSources(t, "Copy", func(r ct.Rig, objects *ct.Objects) {
		r.Config(config)
		put(r, objects, ingress("a/x", "www.a", "192.0.2.1"))
		r.Vendor.AddZone("a.example.com")
		r.Wait(2 * ct.Poll)
		put(r, objects, ingress("a/x", "www.a", "192.0.2.2"))
		const set = "www.a.example.com A 192.0.2.2"
		ct.Equal(r, "the parent answers until the child is delegated", []string{"a.example.com", set, "example.com", set}, r.Vendor.Contents())
		put(r, objects, gone("a/x"))
		ct.Equal(r, "in the end", []string{"a.example.com", "example.com"}, r.Vendor.Contents())
	})
}
