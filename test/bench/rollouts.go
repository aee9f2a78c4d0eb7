package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	azurev1 "github.com/frontage-io/frontage/apis/azure/v1alpha1"
	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	deliveryv1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/rollout"
	"github.com/frontage-io/frontage/test/simulator/azure"
)

const (
	gitOpsRepo   = "https://git.example/fleet/gitops"
	firstCommit  = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
	secondCommit = "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
)

func workload(i int) string { return fmt.Sprint("w", i) }

// fleetRollout has a descriptor for each of the configurations that every cluster has.
type fleetRollout struct {
	*bench
	// opened has the descriptors whose circuit breaker was seen open.
	opened map[string]bool
}

func (b *bench) rollouts() error {
	f := fleetRollout{b, map[string]bool{}}
	return f.run(
		func() error { return f.setClusters(firstCommit) },
		func() error { return f.firstAnswer(f.fluxInventory()) },
		func() error { return b.idle(contender{calls: b.vendorCalls(target{config: "azure"})}) },
		func() error { return f.singleReports(f.singleReport) },
		func() error { return f.rollOut(f.setClusters) },
	)
}

func (f fleetRollout) run(steps ...func() error) error {
	for _, step := range append([]func() error{f.prepare}, steps...) {
		if err := step(); err != nil {
			return err
		}
	}
	f.Breakers = len(f.opened)
	return f.compositePeaks()
}

func kustomization() *unstructured.Unstructured {
	k := &unstructured.Unstructured{}
	k.SetAPIVersion("kustomize.toolkit.fluxcd.io/v1")
	k.SetKind("Kustomization")
	k.SetNamespace(namespace)
	k.SetName(fleet)
	return k
}

func (f fleetRollout) want(commit string) error {
	patch := fmt.Appendf(nil, `{"status": {"lastAttemptedRevision": "main@sha1:%[1]s", "lastAppliedRevision": "main@sha1:%[1]s"}}`, commit)
	return f.Kube.Status().Patch(f.ctx, kustomization(), client.RawPatch(types.MergePatchType, patch))
}

// setClusters has Resource Graph say that every cluster runs a commit.
func (f fleetRollout) setClusters(commit string) error {
	for c := range f.Clusters {
		rows := make([]azure.Row, f.Configurations)
		for i := range rows {
			rows[i] = azure.Row{Cluster: fmt.Sprint("c", c), Name: workload(i), URL: gitOpsRepo, Branch: "main", Path: workload(i), Commit: commit}
		}
		if _, err := f.Control(f.ctx, http.MethodPost, "/azure/graph/rows", azure.Rows{Rows: rows}); err != nil {
			return err
		}
	}
	return nil
}

// prepare makes the descriptors and their origin.
func (f fleetRollout) prepare() error {
	if err := errors.Join(f.Kube.Create(f.ctx, kustomization()), f.want(firstCommit)); err != nil {
		return err
	}
	err := f.CreateAll(f.ctx, f.Configurations, func(i int) client.Object {
		name, folder := compositev1.Word(workload(i)), compositev1.GitPath{Repo: gitOpsRepo, Branch: "main", Path: workload(i)}
		return &compositev1.DeploymentDescriptor{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: workload(i)}, Spec: compositev1.DeploymentDescriptorSpec{
			Workload:         compositev1.Workload{Name: name, Source: folder},
			DeploymentTarget: compositev1.DeploymentTarget{Name: fleet, Environment: "prod", Manifests: folder},
			WorkloadVersion:  compositev1.WorkloadVersion{Version: "1.0"},
			Origin:           &compositev1.Origin{Kind: "Kustomization", Name: fleet, Namespace: namespace},
		}}
	})
	if err != nil {
		return err
	}
	return errors.Join(f.compositesReady(compositev1.DeploymentDescriptorKind, f.opened)(f.ctx, f.Configurations), f.quiet())
}

// await waits until n descriptors are on a commit, with a reason for RolledOut and a number of reports.
func (f fleetRollout) await(ctx context.Context, n int, commit, reason string, total int) error {
	return f.awaitComposites(ctx, compositev1.DeploymentDescriptorKind, n, f.opened, func(s *compositeStatus) bool {
		if s.GitOpsCommitID != commit || s.Rollout == nil || int(s.Rollout.Total) != total {
			return false
		}
		// Crossplane writes conditions after the rest, so for a moment RolledOut is about the former counts.
		counted, _ := rollout.Verdict(s.Rollout.Rollout)
		return counted == reason && string(s.GetCondition(compositev1.RolledOut).Reason) == reason
	})
}

func (f fleetRollout) fluxInventory() client.Object {
	inventory := &azurev1.FluxInventory{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: fleet}}
	inventory.ProviderConfigReference = &xpv2.ProviderConfigReference{Kind: configv1.ClusterProviderConfigKind, Name: "azure"}
	inventory.ForProvider.Subscriptions = []configv1.GUID{configv1.GUID(f.AzureSubscriptionID)}
	return inventory
}

func (f fleetRollout) firstAnswer(inventory client.Object) error {
	start := time.Now()
	if err := f.Kube.Create(f.ctx, inventory); err != nil {
		return err
	}
	err := f.await(f.ctx, f.Configurations, firstCommit, rollout.ReasonRolledOut, f.Clusters)
	f.Ready = time.Since(start)
	return errors.Join(err, f.settle())
}

// settle waits until the provider has checked every report, which trails the answer.
func (f fleetRollout) settle() error {
	return errors.Join(f.AwaitAll(f.ctx, &deliveryv1.ReconcilerList{}, namespace, f.Clusters*f.Configurations, func(o client.Object) bool {
		r, ok := o.(*deliveryv1.Reconciler)
		return ok && rollout.Acknowledged(r)
	}), f.quiet())
}

// singleReports takes medians. Each sample has a descriptor of its own.
func (f fleetRollout) singleReports(sample func(name string) (descriptor, gate time.Duration, err error)) error {
	var descriptors, gates []time.Duration
	for i := range min(singles, f.Configurations) {
		descriptor, gate, err := sample(workload(i))
		if err != nil {
			return err
		}
		descriptors, gates = append(descriptors, descriptor), append(gates, gate)
	}
	f.Single, f.Gate = median(descriptors), median(gates)
	return nil
}

// singleReport times the success of one more host, since the inventory would undo a change to one of its own.
func (f fleetRollout) singleReport(name string) (descriptor, gate time.Duration, err error) {
	r := &deliveryv1.Reconciler{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: deliveryv1.ReconcilerSpec{
		HostName: "last", ReconcilerName: name, ReconcilerType: "flux", ManifestsEndpoint: gitOpsRepo + "/main/" + name,
		Deployment: &deliveryv1.Deployment{GitOpsCommitID: firstCommit, Status: deliveryv1.InProgress},
	}}
	if err := f.Kube.Create(f.ctx, r); err != nil {
		return 0, 0, err
	}
	descriptor, gate, err = f.timeSuccess(name, f.Clusters+1, func() error {
		return f.Kube.Patch(f.ctx, r, client.RawPatch(types.MergePatchType, []byte(`{"spec": {"deployment": {"status": "success"}}}`)))
	})
	if err := errors.Join(err, f.Kube.Delete(f.ctx, r)); err != nil {
		return 0, 0, err
	}
	// The next sample must not take this descriptor for its own.
	return descriptor, gate, f.await(f.ctx, f.Configurations, firstCommit, rollout.ReasonRolledOut, f.Clusters)
}

// timeSuccess times the change that makes the last of a descriptor's hosts succeed.
func (f fleetRollout) timeSuccess(name string, hosts int, succeed func() error) (descriptor, gate time.Duration, err error) {
	if err := f.await(f.ctx, 1, firstCommit, rollout.ReasonInProgress, hosts); err != nil {
		return 0, 0, err
	}
	passed, err := f.startGate(name, hosts)
	if err != nil {
		return 0, 0, err
	}
	f.sleep(2 * time.Second)

	g, ctx := errgroup.WithContext(f.ctx)
	start := time.Now()
	g.Go(succeed)
	g.Go(func() error {
		defer func() { descriptor = time.Since(start) }()
		if hosts > f.Clusters { // No other descriptor has as many.
			return f.await(ctx, 1, firstCommit, rollout.ReasonRolledOut, hosts)
		}
		return f.await(ctx, f.Configurations, firstCommit, rollout.ReasonRolledOut, hosts)
	})
	g.Go(func() error { defer func() { gate = time.Since(start) }(); return passed() })
	err = g.Wait()
	return descriptor, gate, err
}

// startGate returns once the gate has said something, with a function that waits for it to pass.
func (f fleetRollout) startGate(name string, hosts int) (passed func() error, err error) {
	cmd := exec.CommandContext(f.ctx, filepath.Join(f.BinDir, "frontage"), "gate", name, "-n", namespace,
		"--commit", firstCommit, "--expected-hosts", fmt.Sprint(hosts), "--timeout", "2m")
	cmd.Env = append(os.Environ(), "KUBECONFIG="+f.Kubeconfig)
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	output := bufio.NewReader(pipe)
	_, _ = output.Peek(1) // If there is nothing, Wait says why.
	return func() error {
		said, _ := io.ReadAll(output)
		if err := cmd.Wait(); err != nil {
			return fmt.Errorf("the gate did not pass: %w: %s", err, said)
		}
		return nil
	}, nil
}

// rollOut moves every configuration of every cluster to a new commit.
func (f fleetRollout) rollOut(setClusters func(commit string) error) error {
	if err := errors.Join(f.want(secondCommit), setClusters(secondCommit)); err != nil {
		return err
	}
	start := time.Now()
	if err := f.await(f.ctx, f.Configurations, secondCommit, rollout.ReasonRolledOut, f.Clusters); err != nil {
		return err
	}
	f.RolledOut = time.Since(start)
	last, err := f.lastReport(secondCommit)
	if err != nil {
		return err
	}
	f.Reported = last.Sub(start)
	if f.Reported > f.RolledOut {
		return fmt.Errorf("the descriptors were current after %s, but the last report came after %s", f.RolledOut, f.Reported)
	}
	if err := f.settle(); err != nil {
		return err
	}
	// The second look sees a breaker that opened after its descriptor was current.
	return f.await(f.ctx, f.Configurations, secondCommit, rollout.ReasonRolledOut, f.Clusters)
}

// lastReport returns the second in which the last report got a commit that all
// must have. It reads the API server's times, since a watch can fall far behind.
func (f fleetRollout) lastReport(commit string) (last time.Time, err error) {
	var list deliveryv1.ReconcilerList
	if err := f.Kube.List(f.ctx, &list, client.InNamespace(namespace)); err != nil {
		return last, err
	}
	for i := range list.Items {
		r := &list.Items[i]
		if r.Spec.Deployment == nil {
			return last, fmt.Errorf("the report %s has no deployment", r.Name)
		}
		if got, _ := rollout.Commit(r.Spec.Deployment.GitOpsCommitID); got != commit {
			return last, fmt.Errorf("the report %s is on %q; want %s", r.Name, got, commit)
		}
		for _, write := range r.ManagedFields {
			if write.Subresource == "" && write.Time.After(last) {
				last = write.Time.Time
			}
		}
	}
	return last, nil
}
