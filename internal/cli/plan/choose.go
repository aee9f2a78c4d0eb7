package plan

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns/source/intake"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

var errNoObjects = fault.InvalidSpec.Errorf("the input has no objects: check --filename, or the command that feeds it")

// choose returns the manifests to plan, each with its namespace. As with
// kubectl, a namespace that was asked for must be that of them all.
func choose(all []manifest, namespace string, asked bool, p *progress) (chosen []manifest, _ error) {
	if len(all) == 0 {
		return nil, errNoObjects
	}
	kinds := append(slices.Clip(plannedKinds), zoneKind)
	served, err := definitions()
	if err != nil {
		return nil, err
	}
	skipped, seen := kindCounts{}, map[ownership.Ref]manifest{}
	mirrored := inMirrors(all)
	var found mistakes
	for _, m := range all {
		if found.full() {
			break
		}
		if err := served.misnamed(m); err != nil {
			found = append(found, err)
		}
		inMirror := mirrored.Has(providerconfig.Ref{Kind: m.GetKind(), Name: m.GetName()})
		if taken, err := chooseForSources(m, inMirror, namespace, asked, seen); err != nil && isConfig(m) {
			found = append(found, err)
		} else if err != nil {
			p.notef("Warning: %v", err)
		} else if taken {
			chosen = append(chosen, m)
			continue
		}
		// One that is misnamed goes on, so that its other mistakes are reported too.
		named := slices.ContainsFunc(kinds, func(k schema.GroupVersionKind) bool { return strings.EqualFold(k.Kind, m.GetKind()) })
		if !named || !strings.Contains(m.GetAPIVersion(), "frontage") {
			skipped.add(m)
			continue
		}
		if m.GroupVersionKind() == zoneKind {
			skipped.add(m) // It only decides where Records go.
		}
		if err := place(m, namespace, asked, seen); err != nil {
			found = append(found, err)
		}
		chosen = append(chosen, m)
	}
	if len(found) > 0 {
		return nil, found.err()
	}
	skipped.noteSkipped(p.notef, "")
	return chosen, nil
}

func isConfig(m manifest) bool {
	return m.GroupVersionKind().GroupVersion() == configv1.GroupVersion && providerconfig.Ref(m.ref()).New() != nil
}

func isObject(m manifest) bool { return intake.Reads(m.GroupVersionKind().GroupKind()) }

// inMirrors returns the kind and the name of each config of the files that has a mirror, and of its mirrors.
func inMirrors(all []manifest) sets.Set[providerconfig.Ref] {
	found := sets.New[providerconfig.Ref]()
	for _, m := range all {
		var config struct{ Spec configv1.ProviderConfigSpec }
		if !isConfig(m) || !decodes(m, &config) {
			continue
		}
		for _, z := range config.Spec.Zones {
			if z.MirrorTo != "" {
				found.Insert(providerconfig.Ref{Kind: m.GetKind(), Name: m.GetName()}, providerconfig.Ref{Kind: m.GetKind(), Name: z.MirrorTo})
			}
		}
	}
	return found
}

// chooseForSources reports whether a manifest is a config that has sources or a part in a mirror, or of a kind that sources may read, and places it.
func chooseForSources(m manifest, mirrored bool, namespace string, asked bool, seen map[ownership.Ref]manifest) (bool, error) {
	_, hasSources, _ := unstructured.NestedFieldNoCopy(m.Object, "spec", "sources")
	switch planned := isConfig(m) && (hasSources || mirrored); {
	case planned && m.GetKind() == configv1.ClusterProviderConfigKind:
		return true, place(m, "", false, seen)
	case planned, isObject(m) && m.GetName() != "":
		return true, place(m, namespace, asked, seen)
	}
	return false, nil
}

// place gives a manifest its namespace, and adds it to those that were seen. The namespace is "" for a kind that has none.
func place(m manifest, namespace string, asked bool, seen map[ownership.Ref]manifest) error {
	own, _, err := unstructured.NestedFieldNoCopy(m.Object, "metadata", "namespace")
	if own == nil || own == "" || namespace == "" {
		m.SetNamespace(namespace)
	}
	switch first, twice := seen[m.ref()]; {
	case err != nil || m.GetName() == "" || m.GetNamespace() == "" && namespace != "":
		return m.errorf("metadata", "metadata: name is required, and it and namespace are strings: quote a number")
	case asked && m.GetNamespace() != namespace:
		return m.errorf("metadata.namespace", "metadata.namespace: it is %s, not %s: leave out one of it and --namespace", m.GetNamespace(), namespace)
	case twice:
		return m.errorf("metadata.name", "metadata.name: it is also at %s: remove or rename one", first.at(""))
	}
	seen[m.ref()] = m
	return nil
}
