package gate

import (
	"context"
	"encoding/json"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/clitest"
	"github.com/frontage-io/frontage/internal/cli/fleet"
)

// serve is an API server with neither claims nor inventories. It lists one
// report, and its watch sends the changes, of which nil breaks it.
func serve(t *testing.T, listed *v1.Reconciler, changes <-chan *v1.Reconciler) *fleet.Client {
	kube := clitest.Kube(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		out, labelled := json.NewEncoder(w), strings.Contains(r.FormValue("labelSelector"), " in ")
		switch kind := path.Base(r.URL.Path); {
		case r.FormValue("watch") != "" && labelled:
			for {
				w.(http.Flusher).Flush()
				select {
				case <-r.Context().Done():
					return
				case change := <-changes:
					if change == nil {
						panic(http.ErrAbortHandler)
					}
					_ = out.Encode(map[string]any{"type": "MODIFIED", "object": change})
				}
			}
		case r.FormValue("watch") != "":
			<-r.Context().Done()
		case labelled:
			_ = out.Encode(map[string]any{"items": []any{listed}})
		case kind == "reconcilers":
			_ = out.Encode(struct{}{})
		case kind == "deploymentdescriptors":
			_ = out.Encode(map[string]any{"items": []any{descriptor()}})
		default:
			http.NotFound(w, r)
		}
	}))
	client, _, err := fleet.Open(kube)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestWait(t *testing.T) {
	seen := func(result v1.Result) *v1.Reconciler {
		r := report("a", wanted, result, time.Now())
		r.Status.Endpoint, r.Status.ChangedAt = endpoint, new(metav1.Now())
		r.Status.SetConditions(xpv2.Available().WithObservedGeneration(1))
		return r
	}
	unseen := func(result v1.Result) *v1.Reconciler {
		r := seen(result)
		r.Generation, r.Spec.ReportedAt = 2, new(metav1.Now())
		return r
	}
	cases := []struct {
		reason  string
		listed  v1.Result
		soak    time.Duration
		changes []*v1.Reconciler
		want    []string
	}{
		{"A broken watch resets the soak.", v1.Success, time.Minute, []*v1.Reconciler{nil}, []string{"Soaking anew", "Unreachable", "Soaking anew"}},
		{"So does the shortest break.", v1.Success, time.Minute, []*v1.Reconciler{unseen(v1.InProgress), seen(v1.Success)},
			[]string{"Soaking anew", "Stale", "Soaking anew"}},
		{"A heartbeat does not.", v1.Success, time.Minute, []*v1.Reconciler{unseen(v1.Success)}, []string{"Soaking anew", "Soaking"}},
		{"A pass that a fresh read does not bear out is none.", v1.InProgress, 0, []*v1.Reconciler{seen(v1.Success)}, []string{"InProgress", "InProgress"}},
	}
	for _, tc := range cases {
		t.Run(tc.reason, func(t *testing.T) {
			changes := make(chan *v1.Reconciler, len(tc.changes))
			for _, change := range tc.changes {
				changes <- change
			}
			ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
			defer cancel()
			var got []string
			soaks := []time.Time{{}}
			w := waiter{
				client:  serve(t, seen(tc.listed), changes),
				witness: newWitness(Policy{Namespace: "shop", Name: "web", Commit: wanted, MinHosts: 1, MinSuccess: All, Soak: tc.soak}),
			}
			w.progress = func(v Verdict) {
				if !slices.Contains(soaks, v.Since) {
					soaks, v.Reason = append(soaks, v.Since), v.Reason+" anew"
				}
				if got = append(got, v.Reason); len(got) == len(tc.want) {
					cancel()
				}
			}
			if v, err := w.wait(ctx, false); err != nil || v.Outcome != Wait {
				t.Errorf("want to be waiting still, have %+v, %v", v, err)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
