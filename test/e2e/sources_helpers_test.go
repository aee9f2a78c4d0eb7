package e2e

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
)

// A publishing is a config with sources, in the sandbox or in a peer, and the server that it writes to.
// It selects only the objects that are made through it.
type publishing struct {
	*server
	kube   client.Client
	config *object
}

// ownZone starts a server for a zone that no other test has.
func (tm team) ownZone(kind string) *server {
	tm.Helper()
	return tm.startServer(kind, tm.ns+".test")
}

// inSandbox is the installation that has the provider's real roles.
func (tm team) inSandbox() installation {
	in := installation{team: tm, ownerID: ownerIDs[0]}
	in.Kube = box.Kube
	return in
}

// inPeer starts an installation that has no CRD of any source, and whose provider a test may stop.
func (tm team) inPeer(namespaces ...string) installation {
	tm.Helper()
	in, err := tm.tryInstallation(ownerIDs[1], namespaces...)
	tm.must(err)
	return in
}

// everyName is the access of a config whose team may have any name.
func (tm team) everyName() string { return "access: [{namespaces: [" + tm.ns + "]}]" }

// publish creates a config for a server, with more spec fields. A source is a kind, which more of its fields may follow.
func (in installation) publish(s *server, more string, sources ...string) publishing {
	s.Helper()
	p := publishing{server: s, kube: in.Kube}
	in.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.ns, Name: s.kind}, StringData: map[string]string{"key": s.secretFor(in.ownerID)}})
	p.config = s.object("ClusterProviderConfig", s.ns+"-"+s.kind, "ownerID: %s, zones: [{name: %s}], %s, %s, %s",
		in.ownerID, s.zone, s.settings, more, p.sources(sources...))
	in.create(p.config)
	s.Cleanup(func() { s.must(in.Kube.Delete(context.WithoutCancel(s.Context()), p.config)) })
	return p
}

func (p publishing) sources(sources ...string) string {
	var items []string
	for _, s := range sources {
		items = append(items, fmt.Sprintf("{kind: %s, labelSelector: {matchLabels: {test: %s}}}", s, p.ns))
	}
	return "sources: [" + strings.Join(items, ", ") + "]"
}

func (p publishing) name(label string) string { return label + "." + p.zone }

// put creates an object that the config may select, and then writes its status as its controller would.
func (p publishing) put(manifest string, args ...any) *object {
	p.Helper()
	o := p.parse(fmt.Sprintf(manifest, args...))
	p.awaitKind(o)
	p.must(p.tryPut(o))
	return o
}

func (p publishing) awaitKind(o *object) {
	p.Helper()
	p.eventually(func() error {
		_, err := p.kube.RESTMapper().RESTMapping(o.GroupVersionKind().GroupKind(), o.GroupVersionKind().Version)
		return err
	})
}

func (p publishing) tryPut(o *object) error {
	o.SetLabels(labels.Merge(labels.Set{"test": p.ns}, o.GetLabels()))
	status := o.Object["status"]
	if err := p.kube.Create(p.Context(), o); err != nil || status == nil {
		return err
	}
	o.Object["status"] = status
	return p.kube.Status().Update(p.Context(), o)
}

// loadBalancer returns a status with addresses and host names.
func loadBalancer(targets ...string) string {
	var items []string
	for _, target := range targets {
		field := "ip"
		if _, err := netip.ParseAddr(target); err != nil {
			field = "hostname"
		}
		items = append(items, fmt.Sprintf("{%s: %q}", field, target))
	}
	return "status: {loadBalancer: {ingress: [" + strings.Join(items, ", ") + "]}}"
}

// ingress creates one with the key "name" or "namespace/name".
func (p publishing) ingress(key, host string, targets ...string) *object {
	p.Helper()
	namespace, name, ok := strings.Cut(key, "/")
	if !ok {
		namespace, name = p.ns, key
	}
	return p.put("{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {namespace: %s, name: %s}, spec: {rules: [{host: %q}]}, %s}",
		namespace, name, host, loadBalancer(targets...))
}

// change merges fields into an object, or into its status.
func (p publishing) change(o *object, fields string) {
	p.Helper()
	raw, err := yaml.YAMLToJSON([]byte("{" + fields + "}"))
	p.must(err)
	if patch := client.RawPatch(client.Merge.Type(), raw); strings.HasPrefix(fields, "status:") {
		p.must(p.kube.Status().Patch(p.Context(), o, patch))
	} else {
		p.must(p.kube.Patch(p.Context(), o, patch))
	}
}

func (p publishing) drop(objects ...*object) {
	p.Helper()
	for _, o := range objects {
		p.must(p.kube.Delete(p.Context(), o))
	}
}

// events returns an object's, each as "reason xCOUNT: message".
func (p publishing) events(o *object) (lines []string) {
	p.Helper()
	var list corev1.EventList
	p.must(p.kube.List(p.Context(), &list, client.InNamespace(o.GetNamespace()), client.MatchingFields{"involvedObject.uid": string(o.GetUID())}))
	for _, e := range list.Items {
		lines = append(lines, fmt.Sprintf("%s x%d: %s", e.Reason, e.Count, e.Message))
	}
	return lines
}

func hasAll(text string, parts ...string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
}

// toldOnce waits until an object has just one event, which has a reason and some texts.
func (p publishing) toldOnce(o *object, reason string, says ...string) {
	p.Helper()
	p.eventually(func() error {
		if got := p.events(o); len(got) != 1 || !hasAll(got[0], append(says, reason+" x1: ")...) {
			return fmt.Errorf("%s %s has the events %q; want one of %s with %q", o.GetKind(), o.GetName(), got, reason, says)
		}
		return nil
	})
}

// reports waits for a condition of the config, such as "SourcesWatched=True", whose message has some texts.
func (p publishing) reports(want string, says ...string) (message string) {
	p.Helper()
	typ, _, _ := strings.Cut(want, "=")
	p.eventually(func() error {
		var cfg configv1.ClusterProviderConfig
		p.must(p.kube.Get(p.Context(), client.ObjectKeyFromObject(p.config), &cfg))
		c := cfg.Status.GetCondition(xpv2.ConditionType(typ))
		if message = c.Message; typ+"="+string(c.Status) != want || !hasAll(message, says...) {
			return fmt.Errorf("the config has %+v; want %s %q", cfg.Status.Conditions, want, says)
		}
		return nil
	})
	return message
}

// catchUp returns once the provider has done all that the Ingresses before now ask for. Deletions wait longest, and are judged together.
func (p publishing) catchUp() {
	p.Helper()
	o := p.ingress("last", p.name("last"), "192.0.2.250")
	p.serves(p.name("last"), "A", "192.0.2.250")
	p.drop(o)
	p.serves(p.name("last"), "A")
}

// untouched checks that nobody has written to some objects since the test has.
func (p publishing) untouched(objects ...*object) {
	p.Helper()
	for _, o := range objects {
		now := o.DeepCopy()
		p.must(p.kube.Get(p.Context(), client.ObjectKeyFromObject(o), now))
		p.equal(o.GetKind()+" "+o.GetName(), o.Object, now.Object)
	}
}

// accepted returns the status of a route on which a Gateway's controller has given a verdict.
func accepted(verdict string, parentRefs ...string) string {
	var parents []string
	for _, ref := range parentRefs {
		parents = append(parents, fmt.Sprintf(`{parentRef: %s, controllerName: example.org/gateway,
  conditions: [{type: Accepted, status: %q, reason: Judged, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}`, ref, verdict))
	}
	return "status: {parents: [" + strings.Join(parents, ", ") + "]}"
}

// route creates one that its parent has accepted.
func (p publishing) route(kind, namespace, name, parentRef string, hostnames ...string) *object {
	p.Helper()
	return p.put("{apiVersion: gateway.networking.k8s.io/v1, kind: %s, metadata: {namespace: %s, name: %s}, spec: %s, %s}",
		kind, namespace, name, routeSpec(kind, []string{parentRef}, hostnames), accepted("True", parentRef))
}

func routeSpec(kind string, parentRefs, hostnames []string) string {
	spec := "parentRefs: [" + strings.Join(parentRefs, ", ") + "], rules: [{backendRefs: [{name: web, port: 80}]}]"
	if len(hostnames) > 0 || kind == "TLSRoute" {
		spec += ", hostnames: " + quotedList(hostnames)
	}
	return "{" + spec + "}"
}

func quotedList(texts []string) string {
	var items []string
	for _, text := range texts {
		items = append(items, fmt.Sprintf("%q", text))
	}
	return "[" + strings.Join(items, ", ") + "]"
}
