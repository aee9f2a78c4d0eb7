package kubelet

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/tools/xpkg"
)

// role is what a Deployment's pods are. It also names their log file.
type role string

const (
	provider    role = "provider"
	function    role = "function"
	externalDNS role = "external-dns"
	solver      role = "acme-solver"
	simulated   role = "simulated"
)

// label is the pod label in which Crossplane names the package.
func (r role) label() string {
	return "pkg.crossplane.io/" + string(r)
}

// workload is one pod template of one Deployment, and what runs for it.
type workload struct {
	deployment appsv1.Deployment
	role       role
	dir        string
	image      *image
	pods       []*Pod
	// problem is why there are fewer pods than the Deployment wants.
	problem error
}

func (k *Kubelet) newWorkload(d appsv1.Deployment) *workload {
	w := &workload{deployment: *d.DeepCopy(), role: simulated, dir: filepath.Join(k.options.Dir, d.Namespace, d.Name)}
	for _, r := range []role{provider, function} {
		if d.Spec.Template.Labels[r.label()] != "" && strings.HasPrefix(w.container().Image, k.options.Registry+"/") {
			w.role = r
		}
	}
	if image := w.container().Image; strings.HasPrefix(image, k.options.Registry+"/") && strings.Contains(image, "/"+xpkg.Solver.Repository+":") {
		w.role = solver
	}
	if runsExternalDNS(w.container()) {
		w.role = externalDNS
	}
	return w
}

// container is the package's own, which Crossplane puts first. Of sidecars, only the one for readiness runs.
func (w *workload) container() corev1.Container {
	return w.deployment.Spec.Template.Spec.Containers[0]
}

func (w *workload) implements(d appsv1.Deployment) bool {
	return d.UID == w.deployment.UID && equality.Semantic.DeepEqual(d.Spec.Template, w.deployment.Spec.Template)
}

func (w *workload) shrink(replicas int) {
	for len(w.pods) > replicas {
		w.pods[len(w.pods)-1].stop()
		w.pods = w.pods[:len(w.pods)-1]
	}
}

func (w *workload) remove() {
	w.shrink(0)
	if err := os.RemoveAll(w.dir); err != nil {
		slog.Warn("Cannot remove a Deployment's files", "error", err)
	}
}

func (k *Kubelet) scale(ctx context.Context, w *workload, replicas int) error {
	w.shrink(replicas)
	for w.role != simulated && len(w.pods) < replicas {
		if w.image == nil {
			var err error
			w.image, err = k.imageOf(ctx, w)
			if err != nil {
				return err
			}
		}
		p, err := k.startPod(ctx, w)
		if errors.Is(err, errUnconfined) {
			w.shrink(0)
			w.role = simulated
			return nil
		}
		if err != nil {
			return err
		}
		w.pods = append(w.pods, p)
	}
	return nil
}

func (k *Kubelet) imageOf(ctx context.Context, w *workload) (*image, error) {
	if w.role != externalDNS {
		return pull(ctx, w.container().Image, w.dir)
	}
	program, err := k.externalDNS.get(ctx, &k.running)
	if err != nil {
		return nil, err
	}
	return &image{program: program}, nil
}

// report writes what the Deployment controller would.
func (k *Kubelet) report(ctx context.Context, d *appsv1.Deployment, w *workload) error {
	if (w.role == simulated) != (d.Labels[SimulatedLabel] != "") {
		before := d.DeepCopy()
		delete(d.Labels, SimulatedLabel)
		if w.role == simulated {
			metav1.SetMetaDataLabel(&d.ObjectMeta, SimulatedLabel, "true")
		}
		if err := k.kube.Patch(ctx, d, client.MergeFrom(before)); err != nil {
			return client.IgnoreNotFound(err)
		}
		// The patch wakes the loop, which then reports on the Deployment as it is now.
		return nil
	}

	status := w.status(d)
	if equality.Semantic.DeepEqual(status, d.Status) {
		return nil
	}
	before := d.DeepCopy()
	d.Status = status
	return client.IgnoreNotFound(k.kube.Status().Patch(ctx, d, client.MergeFrom(before)))
}

func (w *workload) status(d *appsv1.Deployment) appsv1.DeploymentStatus {
	wanted := *d.Spec.Replicas
	var ready int32
	for _, p := range w.pods {
		if p.ready.Load() {
			ready++
		}
	}
	if w.role == simulated {
		ready = wanted
	}

	available := appsv1.DeploymentCondition{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue, Reason: "MinimumReplicasAvailable"}
	if ready < wanted {
		available.Status, available.Reason, available.Message = corev1.ConditionFalse, "MinimumReplicasUnavailable", "Not every process is ready."
	}
	if w.problem != nil {
		available.Message = w.problem.Error()
	}
	available.LastTransitionTime = metav1.Now()
	if last := d.Status.Conditions; len(last) > 0 && last[0].Status == available.Status {
		available.LastTransitionTime = last[0].LastTransitionTime
	}
	available.LastUpdateTime = available.LastTransitionTime

	return appsv1.DeploymentStatus{
		ObservedGeneration:  d.Generation,
		Replicas:            wanted,
		UpdatedReplicas:     wanted,
		ReadyReplicas:       ready,
		AvailableReplicas:   ready,
		UnavailableReplicas: wanted - ready,
		Conditions:          []appsv1.DeploymentCondition{available},
	}
}
