package schema

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repo = os.DirFS("../../..")

func shipped(t *testing.T) []Kind {
	t.Helper()
	kinds, err := Load(repo)
	if err != nil || len(kinds) == 0 {
		t.Fatalf("Load() gave %d kinds: %v", len(kinds), err)
	}
	return kinds
}

// kubectl explain shows these.
func TestEveryFieldHasADescription(t *testing.T) {
	for _, k := range shipped(t) {
		for _, v := range k.Versions {
			root := Root(v)
			for _, f := range append(root.Descendants(), root) {
				if strings.TrimSpace(f.Description) == "" && !f.Element && f.Path != "metadata" {
					t.Errorf("%s %s has no description: give it a doc comment in apis/", k.ID(), f.Path)
				}
			}
		}
	}
}

func TestEveryKindHasItsNames(t *testing.T) {
	taken := map[string]string{}
	for _, k := range shipped(t) {
		// kubectl get frontage would drown in entries, and not every viewer may read the answers to Lookups.
		listed := k.Names.Kind != "JournalEntry" && k.Names.Kind != "Lookup"
		if slices.Contains(k.Names.Categories, "frontage") != listed || len(k.Names.ShortNames) == 0 {
			t.Errorf("%s has the categories %q and the short names %q; want frontage (%t) and at least one", k.ID(), k.Names.Categories, k.Names.ShortNames, listed)
		}
		for _, name := range append([]string{k.Names.Plural, strings.ToLower(k.Names.Kind)}, k.Names.ShortNames...) {
			if other, ok := taken[name]; ok && other != k.ID() {
				t.Errorf("%s and %s share the name %s", k.ID(), other, name)
			}
			taken[name] = k.ID()
		}
	}
}

func TestEveryKindHasAnExampleAndAPage(t *testing.T) {
	// These are described on the page of another kind.
	pages := map[string]string{
		"ClusterProviderConfig": "ProviderConfig", "ClusterExternalDNS": "ExternalDNS", "RolloutSummary": "DeploymentDescriptor",
		"IonosCloudClusterTemplate": "IonosCloudCluster", "IonosCloudMachineTemplate": "IonosCloudMachine",
	}
	// Nobody writes these by hand, so they have no example, and are described with what makes them.
	made := map[string]string{"HeldDeletion": "docs/brake.md", "JournalEntry": "docs/journal.md", "Lookup": "docs/cli/history.md"}
	has := func(file, pattern string) bool {
		text, _ := fs.ReadFile(repo, file) // A missing file has no match.
		return regexp.MustCompile(pattern).Match(text)
	}
	for _, k := range shipped(t) {
		if k.Claim != "" {
			continue // People write and read about its claim.
		}
		kind := k.Names.Kind
		page := strings.TrimSuffix(strings.TrimSuffix(kind, "Claim"), "Input")
		if other, ok := pages[page]; ok {
			page = other
		}
		if page = cmp.Or(made[kind], path.Join("docs/kinds", strings.ToLower(page)+".md")); !has(page, `\b`+kind+`\b`) {
			t.Errorf("%s does not describe %s", page, kind)
		}

		example := path.Join("examples", strings.ToLower(kind)+".yaml")
		switch {
		case k.Package == "function":
			example = path.Join("package/configuration", strings.ToLower(strings.TrimSuffix(kind, "Input")), "composition.yaml")
		case made[kind] != "":
			continue
		case kind == "RolloutSummary":
			continue // Only a DeploymentDescriptor makes one.
		}
		if !has(example, `(?m)^ *kind: `+kind+`$`) {
			t.Errorf("%s has no %s", example, kind)
		}
	}
}
