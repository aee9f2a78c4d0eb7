package kubelet

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"

	pkgv1 "github.com/crossplane/crossplane/apis/v2/pkg/v1"

	"github.com/frontage-io/frontage/test/sandbox/proc"
	"github.com/frontage-io/frontage/tools/xpkg"
)

// Running returns nil once every pod that a package revision wants is ready. An
// error that waiting will not cure is marked with proc.Fatal.
func (k *Kubelet) Running(revision string) error {
	workloads := k.selected(pkgv1.LabelRevision, revision)
	if len(workloads) == 0 {
		return fmt.Errorf("revision %s has no Deployment", revision)
	}
	return workloads[0].running()
}

func (w workload) running() error {
	if errors.Is(w.problem, errBadImage) {
		return proc.Fatal(w.problem)
	}
	if w.problem != nil {
		return w.problem
	}
	for _, p := range w.pods {
		if p.ready.Load() {
			continue
		}
		if err := p.process.Crashed(proc.CrashLoop); err != nil {
			return proc.Fatal(err)
		}
		return fmt.Errorf("its %s is not ready; see %s", w.role, p.log)
	}
	return nil
}

func (k *Kubelet) solvers() []workload {
	return k.selected("app.kubernetes.io/name", xpkg.Solver.Repository)
}

// SolverRuns is Running for the solver of an image.
func (k *Kubelet) SolverRuns(image string) error {
	for _, w := range k.solvers() {
		if w.container().Image == image {
			return w.running()
		}
	}
	return fmt.Errorf("%w for %s", ErrNoPod, image)
}

// Solvers returns the solver's pods.
func (k *Kubelet) Solvers() (pods []*Pod) {
	for _, w := range k.solvers() {
		pods = append(pods, w.pods...)
	}
	return pods
}

func (k *Kubelet) pods(r role, pkg string) []*Pod {
	var pods []*Pod
	for _, w := range k.selected(r.label(), pkg) {
		pods = append(pods, w.pods...)
	}
	return pods
}

// Function returns a ready pod of the named Function.
func (k *Kubelet) Function(name string) (*Pod, error) {
	for _, p := range k.pods(function, name) {
		if p.ready.Load() {
			return p, nil
		}
	}
	return nil, fmt.Errorf("%w for Function %s", ErrNoPod, name)
}

var leading = regexp.MustCompile(`(?m)^leader_election_master_status\{.*\} 1$`)

// Provider returns the pod of the named Provider that does the work: the
// leader, or the first while there is no leader.
func (k *Kubelet) Provider(ctx context.Context, name string) (*Pod, error) {
	pods := k.pods(provider, name)
	if len(pods) == 0 {
		return nil, fmt.Errorf("%w for Provider %s", ErrNoPod, name)
	}
	for _, p := range pods[1:] {
		if metrics, err := proc.Call(ctx, http.DefaultClient, http.MethodGet, "http://"+p.MetricsAddr+"/metrics"); err == nil && leading.Match(metrics) {
			return p, nil
		}
	}
	return pods[0], nil
}
