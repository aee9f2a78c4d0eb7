package descriptor

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
)

func TestWhichRevisionIsTheCommit(t *testing.T) {
	const (
		a, b, git, registry = "aaaaaaa", "bbbbbbb", "https://git.example/gitops", "oci://r.example/gitops"

		synced  = "status: {sync: {status: Synced, revisions: [aaaaaaa, bbbbbbb]}}"
		dryRun  = "operationState: {phase: Succeeded, operation: {sync: {dryRun: true}}, syncResult: {revision: bbbbbbb}}"
		digests = "status: {lastAttemptedRevision: 'v1@sha256:aaaaaaa', lastAppliedRevision: 'v1@sha256:aaaaaaa'}"
	)
	sources := func(first, second string) string {
		return "sources: [{repoURL: '" + git + "', " + first + "}, {repoURL: '" + git + ".git', " + second + "}]"
	}
	type args struct {
		origin     interface{ commits(v1.GitPath) commits }
		repo, text string
	}
	argo := func(text string) args { return args{&application{}, git, text} }
	flux := func(kind, repo, text string) args {
		return args{&kustomization{}, repo, "spec: {sourceRef: {kind: '" + kind + "'}}, " + text}
	}
	for name, tc := range map[string]struct {
		reason string
		args   args
		want   commits
	}{
		"NoSuchPath": {
			"Flux leaves lastAttemptedRevision alone if a commit lacks the path.",
			flux("GitRepository", git, "status: {lastAttemptedRevision: 'dev@sha1:aaaaaaa', lastAppliedRevision: 'dev@sha1:aaaaaaa', conditions: ["+
				"{type: Reconciling, message: 'Fetching manifests for revision dev@sha1:bbbbbbb with a timeout of 30s'}]}"), commits{b, a, ""},
		},
		"TwoBranches": {
			"The source on the target's branch counts.",
			argo("spec: {" + sources("targetRevision: main, path: canary", "targetRevision: refs/heads/dev, ref: values") + "}, " + synced), commits{b, b, ""},
		},
		"DefaultBranch": {
			"HEAD may be that branch, and main is not.",
			argo("spec: {" + sources("targetRevision: main", "targetRevision: HEAD") + "}, " + synced), commits{b, b, ""},
		},
		"TwoFolders": {
			"Then the folder decides.",
			argo("spec: {" + sources("targetRevision: dev, path: x", "targetRevision: dev, path: canary/") + "}, " + synced), commits{b, b, ""},
		},
		"Reordered": {
			"Revisions are in the order that was compared.",
			argo("spec: {" + sources("targetRevision: dev", "targetRevision: main") + "}, status: {sync: {status: Synced, revisions: [aaaaaaa, bbbbbbb], " +
				"comparedTo: {" +
				sources("targetRevision: main", "targetRevision: dev") + "}}}"), commits{b, b, ""},
		},
		"Chart": {
			"A chart's version is no commit, whatever it looks like.",
			argo("spec: {sources: [{repoURL: 'https://charts.example/x', chart: x}, {repoURL: 'https://git.example/hub'}]}, " + synced), commits{b, b, ""},
		},
		"DryRun": {
			"The last real sync stands.",
			argo("status: {sync: {status: OutOfSync, revision: bbbbbbb}, history: [revision: ccccccc, revision: aaaaaaa], " + dryRun + "}"),
			commits{a, a, ""},
		},
		"OnlyADryRun":  {"Nothing was applied or attempted.", argo("status: {sync: {status: OutOfSync, revision: bbbbbbb}, " + dryRun + "}"), commits{}},
		"DryRunInSync": {"It changes nothing.", argo("status: {sync: {status: Synced, revision: aaaaaaa}, " + dryRun + "}"), commits{a, a, ""}},
		"ArgoDigest":   {"A digest is no commit.", argo("status: {sync: {status: Synced, revision: 'sha256:aaaaaaa'}}"), commits{artifact: artifactUnnamed}},
		"FluxDigest":   {"Nor is it here.", flux("OCIRepository", git, digests), commits{artifact: artifactUnnamed}},
		"FirstArtifact": {
			"It may yet name its commit.", flux("", git, "status: {lastAttemptedRevision: 'v1@sha256:aaaaaaa'}"), commits{artifact: artifactPending},
		},
		"Registry": {"Hosts that apply artifacts report digests.", flux("OCIRepository", registry, digests), commits{a, a, ""}},
		"Bucket":   {"So do those that read a bucket.", flux("Bucket", "https://s3.example/b", digests), commits{a, a, ""}},
		"SHA256":   {"Git may use that hash.", flux("GitRepository", git, digests), commits{a, a, ""}},
	} {
		t.Run(name, func(t *testing.T) {
			if err := yaml.Unmarshal([]byte("{"+tc.args.text+"}"), tc.args.origin); err != nil {
				t.Fatal(err)
			}
			got := tc.args.origin.commits(v1.GitPath{Repo: tc.args.repo, Branch: "dev", Path: "./canary"})
			if diff := cmp.Diff(tc.want, got, cmp.AllowUnexported(commits{})); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}
