package remote

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/test/simulator/kube"
)

var (
	web     = Ref{Kustomization, "flux-system", "web"}
	release = Ref{HelmRelease, "web", "db"}
)

func helmRelease(generation int) string {
	return fmt.Sprintf(`{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: db, namespace: web, generation: %d,
  labels: {kustomize.toolkit.fluxcd.io/name: web, kustomize.toolkit.fluxcd.io/namespace: flux-system}},
  status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}}`, generation)
}

func parent(commit string) string {
	return kube.Kustomization{Name: "web", Applied: commit, Entries: []string{"web_db_helm.toolkit.fluxcd.io_HelmRelease", "web_a_apps_Deployment"}}.String()
}

type rig struct {
	*testing.T
	*kube.Cluster
	*Mirror
	changed chan struct{}
}

func newRig(t *testing.T, manifests ...string) *rig {
	t.Parallel()
	r := &rig{T: t, Cluster: kube.Start(), changed: make(chan struct{}, 1)}
	t.Cleanup(r.Stop)
	must(t, r.Put(manifests...))
	return r
}

func (r *rig) start(kubeconfig []byte, poll time.Duration) {
	config, err := ParseKubeconfig(kubeconfig)
	must(r.T, err)
	r.Mirror = StartMirror(r.Context(), config, FluxResources(), poll, func() {
		select {
		case r.changed <- struct{}{}:
		default:
		}
	})
}

// await's limit is no measure of speed.
func (r *rig) await(what string, done func(map[Ref]*Object, error) bool) (map[Ref]*Object, error) {
	r.Helper()
	for limit := time.After(time.Minute); ; {
		objects, state := r.Objects()
		if state.Serial > 0 && done(objects, state.Err) {
			return objects, state.Err
		}
		select {
		case <-r.changed:
		case <-limit:
			r.Fatalf("want %s; have %d objects and %v", what, len(objects), state.Err)
		}
	}
}

func (r *rig) has(n int) {
	r.Helper()
	_, _ = r.await(fmt.Sprint(n, " objects"), func(objects map[Ref]*Object, err error) bool { return err == nil && len(objects) == n })
}

func (r *rig) fails(says string) (map[Ref]*Object, error) {
	r.Helper()
	return r.await(says, func(_ map[Ref]*Object, err error) bool { return err != nil && strings.Contains(err.Error(), says) })
}

func TestMirrorFollowsPagesAndChanges(t *testing.T) {
	r := newRig(t)
	for i := range pageSize + 1 {
		must(t, r.Put(kube.Kustomization{Name: fmt.Sprint("k", i)}.String()))
	}
	r.start(r.Kubeconfig(), time.Minute)
	r.has(pageSize + 1)
	must(t, r.Put(helmRelease(1)))
	r.has(pageSize + 2)
	must(t, r.Delete(helmRelease(1), kube.Kustomization{Name: "k0"}.String()))
	r.has(pageSize)
	if got, want := r.Lists(), len(FluxResources())+1; got != want {
		t.Errorf("%d pages were listed; want %d", got, want)
	}
}

func TestMirrorFindsWhatIsInstalledLater(t *testing.T) {
	r := newRig(t, parent("a"), helmRelease(1))
	r.SetFaults(kube.Faults{Unserved: []string{"kustomizations", "helmreleases"}})
	r.start(r.Kubeconfig(), time.Second)
	if _, err := r.fails("kustomizations"); !errors.Is(err, ErrNotInstalled) {
		t.Errorf("got %v", err)
	}
	r.SetFaults(kube.Faults{Unserved: []string{"helmreleases"}})
	r.has(1)
	r.SetFaults(kube.Faults{})
	r.has(2)
}

func TestMirrorShowsNoCommitBeforeItsChildren(t *testing.T) {
	r := newRig(t, parent("a"), helmRelease(1))
	r.SetFaults(kube.Faults{Muted: []string{"helmreleases"}})
	r.start(r.Kubeconfig(), time.Hour)
	r.has(2)
	must(t, r.Put(helmRelease(2), parent("b")))
	objects, _ := r.await("the commit", func(objects map[Ref]*Object, _ error) bool { return objects[web].Flux.Revision == "main@sha1:b" })
	if !objects[release].Flux.Busy {
		t.Error("the release is as it was before the commit")
	}
}

func TestMirrorNoticesASilentWatch(t *testing.T) {
	r := newRig(t, parent("a"))
	r.SetFaults(kube.Faults{Muted: []string{"gitrepositories"}})
	var silent atomic.Bool
	config, err := ParseKubeconfig(r.Kubeconfig())
	must(t, err)
	// The next session mends it at once, so the state is looked at as it changes.
	r.Mirror = &Mirror{client: newClient(config, 2*time.Second), resources: FluxResources(), poll: time.Second}
	r.Mirror.changed = func() {
		if errors.Is(r.State().Err, errSilent) && !silent.Swap(true) {
			r.changed <- struct{}{}
		}
	}
	go r.run(t.Context())
	_, _ = r.await("silence", func(map[Ref]*Object, error) bool { return silent.Load() })
}

func TestMirrorKeepsItsObjectsThroughAFailure(t *testing.T) {
	reply := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/"+secret)
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
	}
	const empty = `{"items": [], "metadata": {"resourceVersion": "1"}}`
	for name, tc := range map[string]struct {
		handler http.HandlerFunc
		says    string
	}{
		"Unauthorized": {reply(401, secret), "refuses the credential"},
		"Forbidden":    {reply(403, secret), "list and watch kustomizations"},
		"Outage":       {reply(503, secret), "HTTP 503"},
		"Redirect":     {reply(307, secret), "redirect"},
		"OtherServer":  {reply(404, secret), "not that of a Kubernetes API server"},
		"Page":         {reply(200, "<html>"+secret), "not that of a Kubernetes API server"},
		"EmptyObject":  {reply(200, "{}"), "not that of a Kubernetes API server"},
		"CutShort":     {reply(200, `{"metadata": {"resourceVersion": "1"}, "items": [`), "broke off"},
		"HugeObject":   {reply(200, `{"items": [{"a": "`+strings.Repeat("a", 2*maxObjectSize)+`"}]}`), "more than 4 MiB"},
		"Hang":         {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "does not answer in time"},
		"ListButNoWatch": {func(w http.ResponseWriter, r *http.Request) {
			map[string]http.HandlerFunc{"": reply(200, empty), "true": reply(403, secret)}[r.FormValue("watch")](w, r)
		}, "list and watch kustomizations"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, parent("a"))
			r.start(r.Kubeconfig(), time.Second)
			r.has(1)
			r.SetFaults(kube.Faults{Handler: func(w http.ResponseWriter, req *http.Request) {
				if strings.Contains(req.URL.Path, secret) {
					t.Error("the redirect was followed")
				}
				tc.handler(w, req)
			}})
			if objects, err := r.fails(tc.says); len(objects) != 1 || strings.Contains(err.Error(), secret) || errors.Is(err, ErrNotInstalled) {
				t.Errorf("%d objects are left, and the error is %v", len(objects), err)
			}
			must(t, r.Put(helmRelease(1)))
			r.SetFaults(kube.Faults{})
			r.has(2)
		})
	}
}

func TestMirrorChecksTheServersCertificate(t *testing.T) {
	other, _ := keyPair(t)
	for says, settings := range map[string]string{
		"not signed by":   "certificate-authority-data: " + other,
		"tls-server-name": "tls-server-name: other.test, $0",
	} {
		t.Run(says, func(t *testing.T) {
			r := newRig(t)
			r.start(regexp.MustCompile(`certificate-authority-data: [^}]+`).ReplaceAll(r.Kubeconfig(), []byte(settings)), time.Second)
			if _, err := r.fails(says); !errors.Is(err, fault.Unauthorized) || r.Lists() > 0 {
				t.Errorf("got %v after %d lists", err, r.Lists())
			}
		})
	}
}

func TestStoreHasALimit(t *testing.T) {
	for name, tc := range map[string]struct{ size, fit int }{"Number": {1, maxObjects}, "Size": {1 << 20, maxKept >> 20}} {
		s := newStore(FluxResources()[1])
		for i := range tc.fit + 1 {
			if err := s.put(&Object{Ref: Ref{Name: fmt.Sprint(i)}, size: tc.size}); (err != nil) != (i == tc.fit) {
				t.Fatalf("%s: object %d gives %v", name, i, err)
			}
		}
	}
}
