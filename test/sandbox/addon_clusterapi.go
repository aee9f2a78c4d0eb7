package sandbox

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/test/sandbox/cache"
	"github.com/frontage-io/frontage/test/sandbox/proc"
)

// A capiProvider is one of the three that clusterctl init installs by default.
type capiProvider struct {
	tool cache.GoTool
	// config is the folder of its manifests, and prefix begins the names in them.
	config, prefix string
	// These are its entry in clusterctl's inventory.
	label, name, kind string
}

var capiProviders = []capiProvider{
	{cache.ClusterAPI, "core/config", "capi", "cluster-api", "cluster-api", "CoreProvider"},
	{cache.KubeadmBootstrap, "bootstrap/kubeadm/config", "capi-kubeadm-bootstrap", "bootstrap-kubeadm", "kubeadm", "BootstrapProvider"},
	{cache.KubeadmControlPlane, "controlplane/kubeadm/config", "capi-kubeadm-control-plane", "control-plane-kubeadm", "kubeadm", "ControlPlaneProvider"},
}

const capiInventoryEntry = `
apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
kind: Provider
metadata:
  name: %[1]s
  namespace: %[2]s
  labels: {clusterctl.cluster.x-k8s.io: "", clusterctl.cluster.x-k8s.io/core: inventory, cluster.x-k8s.io/provider: %[1]s}
providerName: %[3]s
type: %[4]s
version: %[5]s
`

// startClusterAPI does the work of clusterctl init, of cert-manager and of the kubelet.
func startClusterAPI(ctx context.Context, in *installation) error {
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(writeFiles(in.dir, map[string][]byte{"tls.crt": certificate, "tls.key": key}), writeClusterctl(in)); err != nil {
		return err
	}
	inventory, err := readManifests(in.assets(cache.Clusterctl, "cmd/clusterctl/config/manifest"))
	if err != nil {
		return err
	}
	if err := applyWithCRDs(ctx, in.kube, inventory); err != nil {
		return err
	}
	for _, p := range capiProviders {
		if err := p.start(ctx, in, certificate); err != nil {
			return fmt.Errorf("%s: %w", p.label, err)
		}
	}
	return nil
}

func (p capiProvider) start(ctx context.Context, in *installation, certificate []byte) error {
	version, err := cache.Version(in.programs[p.tool])
	if err != nil {
		return err
	}
	manifest, err := proc.Run(exec.CommandContext(ctx, filepath.Join(in.tools.kubernetes, "kubectl"), "kustomize", in.assets(p.tool, p.config, "default")))
	if err != nil {
		return err
	}
	port, err := proc.FreePort()
	if err != nil {
		return err
	}
	if err := applyWithCRDs(ctx, in.kube, []byte(manifest), adaptToSandbox(port, certificate)); err != nil {
		return err
	}
	namespace := p.prefix + "-system"
	if err := in.kube.ApplyYAML(ctx, fmt.Appendf(nil, capiInventoryEntry, p.label, namespace, p.name, p.kind, version)); err != nil {
		return err
	}
	if err := awaitAggregation(ctx, in.kube); err != nil {
		return err
	}
	// No flag keeps the webhooks' port to loopback.
	return in.spawnManager(ctx, p.tool, namespace, p.prefix+"-manager",
		"--webhook-port="+strconv.Itoa(port), "--webhook-cert-dir="+in.dir, "--diagnostics-address=0", "--feature-gates=ClusterTopology=true")
}

// adaptToSandbox labels an object as clusterctl does, and leads its webhooks to a loopback port. It drops what is for pods.
func adaptToSandbox(port int, certificate []byte) func(*unstructured.Unstructured) {
	redirect := func(webhook any) {
		w, _ := webhook.(map[string]any)
		if path, found, _ := unstructured.NestedString(w, "clientConfig", "service", "path"); found {
			w["clientConfig"] = map[string]any{"url": "https://" + proc.Loopback(port) + path, "caBundle": base64.StdEncoding.EncodeToString(certificate)}
		}
	}
	return func(u *unstructured.Unstructured) {
		u.SetLabels(labels.Merge(u.GetLabels(), labels.Set{"clusterctl.cluster.x-k8s.io": ""}))
		switch u.GetKind() {
		case "Deployment", "Service", "Certificate", "Issuer":
			clear(u.Object)
		case "CustomResourceDefinition":
			conversion, _, _ := unstructured.NestedFieldNoCopy(u.Object, "spec", "conversion", "webhook")
			redirect(conversion)
		case "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
			webhooks, _ := u.Object["webhooks"].([]any)
			for _, w := range webhooks {
				redirect(w)
			}
		case "ClusterRole":
			// Kubernetes fills in the rules of an aggregated role.
			if u.Object["aggregationRule"] != nil {
				delete(u.Object, "rules")
			}
		}
	}
}

// awaitAggregation waits for the managers' rights, without which they would end at once.
func awaitAggregation(ctx context.Context, kube client.Reader) error {
	return proc.Poll(ctx, addOnTimeout, func(ctx context.Context) error {
		var roles rbacv1.ClusterRoleList
		if err := kube.List(ctx, &roles, client.HasLabels{"clusterctl.cluster.x-k8s.io"}); err != nil {
			return err
		}
		for _, role := range roles.Items {
			if role.AggregationRule != nil && len(role.Rules) == 0 {
				return fmt.Errorf("the ClusterRole %s has no rules yet", role.Name)
			}
		}
		return nil
	})
}

// writeClusterctl puts clusterctl on the user's PATH, kept from looking for releases of itself or of providers.
func writeClusterctl(in *installation) error {
	var words []string
	for _, word := range append(proxyEnv(in.refusingProxy), "CLUSTERCTL_DISABLE_VERSIONCHECK=true", "GOPROXY=off", in.programs[cache.Clusterctl]) {
		words = append(words, quote(word))
	}
	// It is renamed into place, as the one before may be running for a sibling.
	staged := filepath.Join(in.dir, "clusterctl")
	if err := cache.WriteProgram(staged, strings.NewReader("#!/bin/sh\nexec env "+strings.Join(words, " ")+` "$@"`+"\n")); err != nil {
		return err
	}
	return os.Rename(staged, filepath.Join(in.env.BinDir, "clusterctl"))
}
