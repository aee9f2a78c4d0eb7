package ionos

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/time/rate"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/frontage-io/frontage/apis/common"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/clients/quota"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/ownership/object"
	"github.com/frontage-io/frontage/internal/providerconfig"
	"github.com/frontage-io/frontage/test/simulator/ionoscloud"
)

// The outcomes of a resource that has no refusal.
const ready, deleted, busy fault.Class = "Ready", "Deleted", "Busy"

// A rig runs the engine against the simulator, one resource at a time. It stands in for the cluster.
type rig struct {
	*testing.T
	sim     *ionoscloud.Server
	url     string
	account *account
	drafts  drafts
	leases  restartLeases
	conn    *providerconfig.Connection
	all     []*member

	mu sync.Mutex
	// delay has the next write answered 504, and kept in delayed.
	delay   bool
	delayed *http.Request
}

// A member is a resource of the cluster.
type member struct {
	managed
	kind string
	// message is that of its last refusal.
	message string
}

func (m *member) id() string { return m.GetObserved().ID }

type stillClock struct{}

func (stillClock) Now() time.Time                       { return time.Unix(0, 0) }
func (stillClock) Sleep(context.Context, time.Duration) {}

// newRig has the tokens first and renewed, which see the same, and stranger, which sees none of that.
func newRig(t *testing.T) *rig {
	r := &rig{T: t, sim: ionoscloud.New(ionoscloud.Options{Unmetered: []string{"first", "renewed", "hand"}, Settings: ionoscloud.Settings{Seconds: new(0.0)}})}
	_, err := r.sim.AddToken(ionoscloud.Token{Value: "stranger", Contract: "other", Unmetered: true})
	r.must(err)
	server := httptest.NewServer(r)
	t.Cleanup(server.Close)
	r.url = server.URL
	r.use("first")
	r.configure("us", true)
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) equal(reason string, want, got any) {
	r.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		r.Errorf("%s: -want, +got:\n%s", reason, diff)
	}
}

func (r *rig) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.delay || req.Method == http.MethodGet {
		r.sim.ServeHTTP(w, req)
		return
	}
	body, _ := io.ReadAll(req.Body) // The simulator refuses half a body.
	r.delay, r.delayed = false, req.Clone(context.WithoutCancel(req.Context()))
	r.delayed.Body = io.NopCloser(bytes.NewReader(body))
	w.WriteHeader(http.StatusGatewayTimeout)
}

func (r *rig) delayNextWrite() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.delay = true
}

func (r *rig) deliver() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sim.ServeHTTP(httptest.NewRecorder(), r.delayed)
}

// use starts a provider that has read nothing, with a token.
func (r *rig) use(token string) {
	api, err := ionosapi.New(ionosapi.Options{
		Endpoint: r.url, Token: token, ReadsPerMinute: 1 << 20, WritesPerMinute: 1 << 20, Budget: quota.NewBudget(stillClock{}), Percent: 100,
	})
	r.must(err)
	r.account, r.drafts = newAccount(api, rate.NewLimiter(rate.Inf, 1)), newDrafts()
}

func (r *rig) configure(ownerID string, adopt bool) {
	spec := parse[configv1.ProviderConfigSpec](r.T, fmt.Sprintf("ownerID: %s, access: [{namespaces: ['*'], kinds: ['*'], adopt: %t}]", ownerID, adopt))
	r.conn = &providerconfig.Connection{Ref: providerconfig.DefaultRef, Spec: spec}
}

// add creates a resource from "Kind namespace/name" and its forProvider.
func (r *rig) add(title, forProvider string, args ...any) *member {
	kind, key, _ := strings.Cut(title, " ")
	namespace, name, _ := strings.Cut(key, "/")
	text := fmt.Sprintf("metadata: {namespace: %s, name: %s, uid: %q}, spec: {managementPolicies: ['*'], forProvider: {%s}}",
		namespace, name, title, fmt.Sprintf(forProvider, args...))
	scheme := runtime.NewScheme()
	r.must(v1.AddToScheme(scheme))
	m := &member{managed: resource.MustCreateObject(v1.GroupVersion.WithKind(kind), scheme).(managed), kind: kind}
	r.must(yaml.UnmarshalStrict([]byte("{"+text+"}"), m.managed))
	r.all = append(r.all, m)
	return m
}

// made is add for a resource that must become Ready.
func (r *rig) made(title, forProvider string, args ...any) *member {
	r.Helper()
	m := r.add(title, forProvider, args...)
	if got := r.settle(m); got != ready {
		r.Fatalf("%s is %s: %s", title, got, m.message)
	}
	return m
}

func (r *rig) edit(m *member, forProvider string, args ...any) {
	r.must(yaml.Unmarshal(fmt.Appendf(nil, "spec: {forProvider: {"+forProvider+"}}", args...), m.managed))
}

func (r *rig) open(m *member) *planContext {
	return newPlanContext(&listings{account: r.account, maxAge: time.Hour, poll: time.Hour}, withDrafts{r, r.drafts}, &r.leases, nil, r.conn, m.kind, m.managed)
}

// poll has everything read again.
func (r *rig) poll() {
	r.account.pending.Expire()
	r.account.expire("")
	if r.account.outcomeUnknown() {
		r.account.unknownUntil = time.Now().Add(-requestLag)
	}
}

// step polls, looks at a resource as lifecycle would, and makes the write that is due.
func (r *rig) step(m *member) fault.Class {
	r.poll()
	v := r.open(m)
	p, waits, err := v.look(r.Context())
	if refusal := cmp.Or(err, p.hold); fault.ClassOf(refusal).Refusal() {
		m.message = refusal.Error()
		lifecycle.SetUnready(m.managed, refusal)
	} else if err == nil {
		m.SetConditions(xpv2.Available())
	}
	object.NoteAdoption(m, err == nil && v.live != nil && !v.adopting && !m.OnlyObserves())
	if v.live != nil && object.ImportName(m) == "" {
		meta.AddAnnotations(m, map[string]string{meta.AnnotationKeyExternalName: v.live.ID, common.AnnotationAssignedExternalName: v.live.ID})
	}
	switch {
	case fault.Failed(err):
		return fault.ClassOf(err)
	case waits:
		return cmp.Or(fault.ClassOf(p.hold), busy)
	case p.action != "":
		return cmp.Or(fault.ClassOf(r.open(m).write(r.Context())), busy)
	case v.deleting && (err != nil || p.hold == nil && v.live == nil):
		r.all = slices.DeleteFunc(r.all, func(other *member) bool { return other == m })
		return deleted
	}
	return cmp.Or(fault.ClassOf(cmp.Or(err, p.hold)), ready)
}

// settle steps until a resource has nothing to write.
func (r *rig) settle(m *member) fault.Class {
	for range 10 {
		if got := r.step(m); got != busy {
			return got
		}
	}
	return busy
}

func (r *rig) delete(m *member) fault.Class {
	m.SetDeletionTimestamp(new(metav1.Now()))
	return r.settle(m)
}

// byHand makes a write, whose body is YAML in flow style, and returns the ID in the reply.
func (r *rig) byHand(method, path, body string, args ...any) string {
	r.Helper()
	content, err := yaml.YAMLToJSON(fmt.Appendf(nil, "{"+body+"}", args...))
	r.must(err)
	req := httptest.NewRequestWithContext(r.Context(), method, ionoscloud.BasePath+path, bytes.NewReader(content))
	req.Header.Set("Authorization", "Bearer hand")
	req.Header.Set("Content-Type", "application/json")
	w := httptest.NewRecorder()
	r.sim.ServeHTTP(w, req)
	if w.Code != http.StatusAccepted {
		r.Fatalf("%s %s: %d %s", method, path, w.Code, w.Body)
	}
	var made ionosapi.Reference
	_ = json.Unmarshal(w.Body.Bytes(), &made) // Some replies have no body.
	return made.ID
}

func (r *rig) inject(text string) { r.must(r.sim.Inject(*parse[ionoscloud.Fault](r.T, text))) }

func (r *rig) summary() ionoscloud.Summary { return r.sim.Contract("").Summary() }

// writesOf counts the provider's writes while f runs.
func (r *rig) writesOf(f func()) int {
	count := func() int { return r.sim.Requests().Writes - r.sim.RequestsBy("hand").Writes }
	before := count()
	f()
	return count() - before
}

// A stack has one Ready resource of each kind, in the namespace a.
type stack struct{ dc, block, lan, vm, data, nic, rule, failover *member }

const inDC, emptyVolume = "datacenterRef: {name: dc}", "sizeGB: 10, licenceType: LINUX"

func (r *rig) stack() stack {
	r.Helper()
	return stack{
		dc:       r.made("Datacenter a/dc", "location: de/fra"),
		block:    r.made("IPBlock a/block", "location: de/fra, size: 3"),
		lan:      r.made("LAN a/lan", "%s, public: true", inDC),
		vm:       r.made("Server a/vm", "%s, cores: 1, ramMB: 1024", inDC),
		data:     r.made("Volume a/data", "%s, serverRef: {name: vm}, %s", inDC, emptyVolume),
		nic:      r.made("NIC a/nic", "serverRef: {name: vm}, lanRef: {name: lan}"),
		rule:     r.made("FirewallRule a/rule", "nicRef: {name: nic}, protocol: ANY, type: INGRESS"),
		failover: r.made("IPFailover a/vip", "lanRef: {name: lan}, nicRef: {name: nic}, ipBlockRef: {name: block}"),
	}
}

func (s stack) all() []*member { return append(s.named(), s.failover) }

// named returns those whose things have a marker.
func (s stack) named() []*member { return []*member{s.dc, s.block, s.lan, s.vm, s.data, s.nic, s.rule} }

func (s stack) path(below ...string) string {
	return strings.Join(append([]string{ionosapi.DatacentersPath, s.dc.id()}, below...), "/")
}

func (s stack) ip(i int) string { return s.block.managed.(*v1.IPBlock).AtProvider.IPs[i] }

// expect settles resources, and checks that each has an outcome and writes nothing.
func (r *rig) expect(reason string, want fault.Class, members ...*member) {
	r.Helper()
	for _, m := range members {
		var got fault.Class
		if writes := r.writesOf(func() { got = r.settle(m) }); got != want || writes != 0 {
			r.Errorf("%s The %s is %s (%s) after %d writes; want %s and none", reason, m.kind, got, m.message, writes, want)
		}
	}
}

func (r *rig) Wake(ownership.Ref) {}

func (r *rig) WakeFound(context.Context, string, string, string) error { return nil }

func (r *rig) Find(_ context.Context, kind, index, value string) (found []resource.Managed, _ error) {
	for _, m := range r.all {
		if m.kind == kind && indexes[index](m.managed) == value {
			found = append(found, m.managed)
		}
	}
	return found, nil
}

func (r *rig) Holding(_ context.Context, kind string, h ownership.Holder) (resource.Managed, error) {
	for _, m := range r.all {
		if m.kind == kind && ownership.HolderOf(kind, m.GetNamespace(), m.GetName()) == h {
			return m.managed, nil
		}
	}
	return nil, nil
}

func (r *rig) Holder(ctx context.Context, kind string, o ownership.Owner, e ownership.Existing) (resource.Managed, error) {
	if _, holder, _ := e.Marker.Parse(); o.SameInstallation(e.Marker) {
		return r.Holding(ctx, kind, holder)
	}
	return nil, nil
}
