package kube

import (
	"cmp"
	"fmt"
	"strings"
)

// GitRepository returns the source gitops in flux-system, which has fetched a commit of the branch main.
func GitRepository(url, commit string) string {
	stored := "stored artifact for revision 'main@sha1:" + commit + "'"
	return fmt.Sprintf(`{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: gitops, namespace: flux-system},
  spec: {interval: 1m, url: %q, ref: {branch: main}},
  status: {observedGeneration: 1, artifact: {revision: "main@sha1:%s", digest: "sha256:%064d", lastUpdateTime: "2026-01-02T03:04:05Z",
      path: gitrepository/flux-system/gitops/%[2]s.tar.gz, url: "http://source-controller.flux-system.svc/gitrepository/flux-system/gitops/%[2]s.tar.gz"},
    conditions: [%[4]s, %s]}}`, url, commit, 0, condition("Ready", "True", "Succeeded", stored), condition("ArtifactInStorage", "True", "Succeeded", stored))
}

// A Kustomization applies the folder of its own name from that source. Its status is as kustomize-controller writes it.
type Kustomization struct {
	Name string
	// Applied is the last commit that has succeeded, and Attempted is by default the same.
	Applied, Attempted string
	// Progressing is whether Attempted is being built. Otherwise it has failed, if Failure says why.
	Progressing bool
	Failure     string
	// Entries are the IDs in its inventory.
	Entries []string
}

func condition(name, status, reason, message string) string {
	return fmt.Sprintf(`{type: %s, status: %q, reason: %s, message: %q, observedGeneration: 1, lastTransitionTime: "2026-01-02T03:04:05Z"}`,
		name, status, reason, message)
}

// String returns the manifest.
func (k Kustomization) String() string {
	attempted := "main@sha1:" + cmp.Or(k.Attempted, k.Applied)
	building := "Building manifests for revision " + attempted + " with a timeout of 9m30s"
	conditions := condition("Ready", "True", "ReconciliationSucceeded", "Applied revision: "+attempted)
	if k.Progressing {
		conditions = condition("Reconciling", "True", "Progressing", building) + ", " + condition("Ready", "Unknown", "Progressing", "Reconciliation in progress")
	} else if k.Failure != "" {
		conditions = condition("Reconciling", "True", "ProgressingWithRetry", building) + ", " + condition("Ready", "False", "BuildFailed", k.Failure)
	}
	entries := make([]string, len(k.Entries))
	for i, id := range k.Entries {
		entries[i] = "{id: " + id + ", v: v1}"
	}
	return fmt.Sprintf(`{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: %s, namespace: flux-system},
  spec: {interval: 10m, prune: true, path: ./%[1]s, sourceRef: {kind: GitRepository, name: gitops}},
  status: {observedGeneration: 1, lastAppliedRevision: "main@sha1:%s", lastAttemptedRevision: %q, conditions: [%s], inventory: {entries: [%s]}}}`,
		k.Name, k.Applied, attempted, conditions, strings.Join(entries, ", "))
}
