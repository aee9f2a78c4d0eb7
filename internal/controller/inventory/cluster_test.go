package inventory

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/quota"
	"github.com/frontage-io/frontage/internal/rollout"
	"github.com/frontage-io/frontage/test/simulator/kube"
)

// A fleetRig runs the controller on a fake API server and simulated clusters. Their watches need the real clock.
type fleetRig struct {
	*testing.T
	*clusterInventories
	api  *cluster
	inv  *v1.ClusterInventory
	stop context.CancelFunc
	// unlisted fails the listing of Secrets, and read counts the reads of their content.
	unlisted atomic.Bool
	read     atomic.Int32
}

func newFleetRig(t *testing.T) *fleetRig {
	t.Parallel()
	r, scheme := &fleetRig{T: t}, runtime.NewScheme()
	r.must(errors.Join(v1.AddToScheme(scheme), corev1.AddToScheme(scheme)))
	r.inv = &v1.ClusterInventory{ObjectMeta: metav1.ObjectMeta{Namespace: "fleet", Name: "all", UID: "1", Generation: 1}}
	r.inv.Spec.SecretSelector.MatchLabels = map[string]string{"fleet": "yes"}
	base := fake.NewClientBuilder().WithScheme(scheme).WithStatusSubresource(r.inv).WithObjects(r.inv).Build()
	r.api = &cluster{Client: base, clock: &clock{}}
	r.clusterInventories = &clusterInventories{
		site: site{kube: r.api, live: base, clock: quota.RealClock{}, poll: time.Second}, namespaces: []string{"fl*"}, wake: func(types.NamespacedName) {},
		secrets: interceptor.NewClient(base, interceptor.Funcs{
			List: func(ctx context.Context, c client.WithWatch, l client.ObjectList, options ...client.ListOption) error {
				if r.unlisted.Load() {
					return errors.New("the database is full")
				}
				return c.List(ctx, l, options...)
			},
			Get: func(ctx context.Context, c client.WithWatch, key client.ObjectKey, o client.Object, _ ...client.GetOption) error {
				r.read.Add(1)
				return c.Get(ctx, key, o)
			},
		}),
	}
	r.restart()
	return r
}

func (r *fleetRig) restart() {
	if r.stop != nil {
		r.stop()
	}
	r.lifetime, r.stop = context.WithCancel(r.Context())
	r.running = map[types.NamespacedName]*running{}
}

func (r *fleetRig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *fleetRig) secret(name, owner, key string, value []byte) *corev1.Secret {
	s := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "fleet", Name: name}, Data: map[string][]byte{key: value}}
	s.Labels = map[string]string{"fleet": "yes"}
	if owner != "" {
		s.Labels["cluster.x-k8s.io/cluster-name"] = owner
	}
	r.must(client.IgnoreAlreadyExists(r.secrets.Create(r.Context(), s.DeepCopy())))
	r.must(r.secrets.Update(r.Context(), s))
	return s
}

// join adds a cluster that runs the commit a.
func (r *fleetRig) join(name string) *kube.Cluster {
	c := kube.Start()
	r.Cleanup(c.Stop)
	r.must(c.Put(kube.GitRepository(gitops, a), kube.Kustomization{Name: "web", Applied: a}.String()))
	r.secret(name+"-kubeconfig", name, "value", c.Kubeconfig())
	return c
}

// step reconciles, and returns the reason of Ready, each cluster's state, and what a gate on the commit a would see.
func (r *fleetRig) step() string {
	key := client.ObjectKeyFromObject(r.inv)
	_, err := r.Reconcile(r.Context(), reconcile.Request{NamespacedName: key})
	var list v1.ReconcilerList
	r.inv = &v1.ClusterInventory{}
	r.must(errors.Join(err, r.live.Get(r.Context(), key, r.inv), r.live.List(r.Context(), &list)))
	var reports []*v1.Reconciler
	for i := range list.Items {
		reports = append(reports, &list.Items[i])
	}
	q := rollout.Query{Now: time.Now(), Bindings: []v1.Binding{{Commit: a}}}
	q.Reports = v1.Reports{Namespaces: []string{"fleet"}, Endpoints: []string{"git.example/gitops/main/web"}, StaleAfter: metav1.Duration{Duration: time.Hour}}
	tally := rollout.Count(q, reports, rollout.Inventories{Cluster: []*v1.ClusterInventory{r.inv}})
	verdict, _ := rollout.Verdict(tally.Rollout)
	text := string(r.inv.Status.GetCondition(xpv2.TypeReady).Reason)
	for _, c := range r.inv.Status.Clusters {
		text += " " + c.Name + "=" + string(c.State)
	}
	return fmt.Sprintf("%s; %s: %s", text, verdict, rollout.Describe(tally.Counts))
}

// until's limit is no measure of speed.
func (r *fleetRig) until(what string, done func(state string) bool) {
	r.Helper()
	for limit, state := time.Now().Add(time.Minute), r.step(); !done(state); state = r.step() {
		if time.Now().After(limit) {
			r.Fatalf("want %s\nhave %s\n%+v", what, state, r.inv.Status)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (r *fleetRig) becomes(want string, says ...string) {
	r.Helper()
	r.until(fmt.Sprint(want, says), func(state string) bool {
		for _, text := range says {
			if !strings.Contains(r.inv.Status.GetCondition(xpv2.TypeReady).Message, text) {
				return false
			}
		}
		return state == want
	})
}

// stays lets the inventory vouch twice, in which neither the state nor a report may change.
func (r *fleetRig) stays(want string) {
	r.Helper()
	writes, from := r.api.writes, time.Now()
	r.until("two polls", func(state string) bool {
		if diff := cmp.Diff(want, state); diff != "" || r.api.writes != writes {
			r.Fatalf("%d writes of reports; -want +got:\n%s", r.api.writes-writes, diff)
		}
		return r.inv.Status.ListedAt.After(from.Add(r.poll))
	})
}

const (
	eastRuns = "Available east=Connected; RolledOut: 1 of 1 succeeded"
	bothRun  = "Available east=Connected west=Connected; RolledOut: 2 of 2 succeeded"
)

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestIdleFleetWritesNoReport(t *testing.T) {
	r := newFleetRig(t)
	east := r.join("east")
	r.join("west")
	r.becomes(bothRun)
	read := r.read.Load()
	r.must(east.Put(kube.Kustomization{Name: "web", Applied: a, Progressing: true}.String()))
	r.stays(bothRun)
	r.must(east.Put(kube.Kustomization{Name: "web", Applied: a}.String()))
	r.stays(bothRun)
	if again := r.read.Load() - read; again > 0 {
		t.Errorf("unchanged Secrets were read %d times", again)
	}
	r.restart()
	r.stays(bothRun)
}

func TestUnreachableClusterIsStaleAndDelaysNoOther(t *testing.T) {
	r := newFleetRig(t)
	east, west := r.join("east"), r.join("west")
	r.becomes(bothRun)
	west.SetFaults(kube.Faults{Handler: hang})
	const stale = "Available east=Connected west=Stale; Stale: 1 of 2 succeeded, 1 stale"
	r.becomes(stale, "west: it does not answer in time")
	r.restart()
	r.stays(stale)
	r.must(east.Put(kube.Kustomization{Name: "web", Applied: a, Failure: "no"}.String()))
	r.becomes("Available east=Connected west=Stale; Failed: 0 of 2 succeeded, 1 failed, 1 stale")
	r.must(east.Put(kube.Kustomization{Name: "web", Applied: a}.String()))
	west.SetFaults(kube.Faults{})
	r.becomes(bothRun)
}

func TestUnreadClusterMakesTheInventoryIncomplete(t *testing.T) {
	r := newFleetRig(t)
	r.join("east")
	west := r.join("west")
	west.SetFaults(kube.Faults{Handler: hang})
	const incomplete = "Incomplete east=Connected west=Unread; Incomplete: 1 of 1 succeeded"
	r.becomes(incomplete, "west: it does not answer in time")

	west.SetFaults(kube.Faults{Unserved: []string{"kustomizations"}})
	r.becomes("Available east=Connected west=Stale; TooFewHosts: 1 of 1 succeeded", "does not serve kustomizations")
	west.SetFaults(kube.Faults{})
	r.becomes(bothRun)

	r.must(west.Delete(kube.Kustomization{Name: "web"}.String()))
	r.becomes("Available east=Connected west=Connected; TooFewHosts: 1 of 1 succeeded")
}

func TestSecretsComeChangeAndGo(t *testing.T) {
	r := newFleetRig(t)
	r.becomes("Waiting; NoHosts: 0 of 0 succeeded")
	east := r.join("east")
	r.secret("east-ca", "east", "tls.crt", []byte("a"))
	r.secret("east-user-kubeconfig", "east", "value", east.Kubeconfig())
	r.secret("north-worker-1", "north", "value", []byte("#cloud-config\nruncmd: [a]"))
	r.becomes(eastRuns)

	east.RotateToken()
	r.becomes("Available east=Stale; Stale: 0 of 1 succeeded, 1 stale", "refuses the credential")
	r.secret("east-kubeconfig", "east", "value", east.Kubeconfig())
	r.becomes(eastRuns)

	const unread = "Incomplete east=Connected west=Unread; Incomplete: 1 of 1 succeeded"
	r.secret("west", "", "config", east.Kubeconfig())
	r.becomes(unread, "nothing under the key value or value.yaml")
	r.secret("west", "", "value.yaml", []byte(strings.Replace(string(east.Kubeconfig()), "token:", "tokenFile:", 1)))
	r.becomes(unread, "tokenFile names a file")
	west := r.secret("west", "", "value.yaml", east.Kubeconfig())
	r.becomes(bothRun)

	r.must(r.secrets.Delete(r.Context(), west))
	r.restart()
	r.becomes(eastRuns)
}

func TestFailuresDeleteNoReport(t *testing.T) {
	r := newFleetRig(t)
	east := r.join("east")
	r.becomes(eastRuns)
	r.unlisted.Store(true)
	r.restart()
	r.becomes("Incomplete east=Connected; Incomplete: 1 of 1 succeeded", "cannot list the Secrets")
	r.unlisted.Store(false)
	r.becomes(eastRuns)

	r.must(east.Delete(kube.GitRepository(gitops, a)))
	r.must(east.Put(kube.Kustomization{Name: "web", Applied: a, Failure: "no source"}.String()))
	r.becomes("Available east=Connected; Failed: 0 of 1 succeeded, 1 failed")
	east.SetFaults(kube.Faults{Unserved: []string{"kustomizations"}})
	r.becomes("Available east=Stale; Stale: 0 of 1 succeeded, 1 stale")
}

func TestUnwrittenReportHoldsTheGate(t *testing.T) {
	r := newFleetRig(t)
	east := r.join("east")
	r.becomes(eastRuns)
	r.api.refusal = errors.New("exceeded quota")
	r.must(east.Put(kube.Kustomization{Name: "web", Applied: a, Failure: "no"}.String()))
	r.becomes("Incomplete east=Connected; Incomplete: 1 of 1 succeeded", "exceeded quota")
	r.api.refusal = nil
	r.becomes("Available east=Connected; Failed: 0 of 1 succeeded, 1 failed")
}

func TestNamespaceMustBeAllowedItsAddresses(t *testing.T) {
	r := newFleetRig(t)
	r.namespaces = []string{"other"}
	east := r.join("east")
	r.becomes("Forbidden; Incomplete: 0 of 0 succeeded", "--inventory-namespaces=fleet", "--allow-tenant-endpoints")
	if r.read.Load() > 0 || east.Lists() > 0 || len(r.running) > 0 {
		t.Errorf("%d Secrets were read, and %d lists asked for", r.read.Load(), east.Lists())
	}
}

func TestEditedReportOfALostClusterIsMarked(t *testing.T) {
	r := newFleetRig(t)
	east := r.join("east")
	r.becomes(eastRuns)
	east.RotateToken()
	const stale = "Available east=Stale; Stale: 0 of 1 succeeded, 1 stale"
	r.becomes(stale)

	var list v1.ReconcilerList
	r.must(r.live.List(r.Context(), &list))
	report := &list.Items[0]
	report.Spec.Deployment, report.Spec.Disconnected = nil, false
	r.must(r.api.Client.Update(r.Context(), report))
	r.until("the report to be marked", func(string) bool {
		r.must(r.live.Get(r.Context(), client.ObjectKeyFromObject(report), report))
		return report.Spec.Disconnected
	})
	r.becomes(stale)
}
