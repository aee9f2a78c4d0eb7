package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	tm := team{t, "default"}
	files, err := filepath.Glob(filepath.Join(box.Root, "examples", "*.yaml"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	tm.secret("default", "cloudflare-token", box.CloudflareToken)
	// The machine's example leaves its datacenter's ID to the reader.
	dc := tm.apply("Datacenter", "machines", "%s, forProvider: {location: de/fra}", uses("ionos"))
	tm.ready(dc)
	blanks := strings.NewReplacer("ACCOUNT_ID", box.CloudflareAccount, "datacenterID: 00000000-0000-4000-8000-000000000000",
		"datacenterID: "+meta.GetExternalName(dc))
	var all []*object
	for _, file := range files {
		text, err := os.ReadFile(file)
		tm.must(err)
		for manifest := range strings.SplitSeq(blanks.Replace(string(text)), "\n---\n") {
			o := tm.parse(manifest)
			tm.create(o)
			if strings.Contains(o.GetAPIVersion(), "frontage") {
				all = append(all, o)
			}
		}
	}
	for _, o := range all {
		switch {
		case strings.HasSuffix(o.GetKind(), "ProviderConfig"):
			tm.await(o, "Healthy=True")
		case o.GetKind() == "Reconciler":
			tm.await(o, "Ready=True")
		case o.GetKind() == "ClusterInventory":
			tm.await(o, "Ready=False/Waiting", "selects no kubeconfig")
		default:
			tm.ready(o)
		}
	}
}
