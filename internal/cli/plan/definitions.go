package plan

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	xrdv1 "github.com/crossplane/crossplane/apis/v2/apiextensions/v1"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	packages "github.com/frontage-io/frontage/package"
)

// A definition is a kind as a cluster with this version's packages serves it.
type definition struct {
	schema     *extv1.JSONSchemaProps
	namespaced bool
}

// servedKinds are all of Frontage's.
type servedKinds map[schema.GroupVersionKind]definition

// misnamed returns an error for an unknown kind that is meant to be one of Frontage's. Skipping it would pass for having nothing to report.
func (all servedKinds) misnamed(m manifest) (err error) {
	if _, served := all[m.GroupVersionKind()]; served {
		return nil
	}
	for kind := range all {
		if strings.EqualFold(kind.Kind, m.GetKind()) && strings.Contains(m.GetAPIVersion(), "frontage") {
			return m.errorf("apiVersion", "apiVersion and kind: write %s and %s", kind.GroupVersion(), kind.Kind)
		}
		if err == nil && kind.Group == m.GroupVersionKind().Group {
			err = m.errorf("kind", "kind: %s has no such kind: correct it", m.GetAPIVersion())
		}
	}
	return err
}

var definitions = sync.OnceValues(func() (servedKinds, error) {
	all := servedKinds{}
	return all, fs.WalkDir(packages.Schemas, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		crds, err := crdsIn(name)
		if err != nil {
			return fmt.Errorf("cannot read the built-in %s: %w", name, err)
		}
		for _, crd := range crds {
			for _, v := range crd.Spec.Versions {
				kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: v.Name, Kind: crd.Spec.Names.Kind}
				all[kind] = definition{v.Schema.OpenAPIV3Schema, crd.Spec.Scope == extv1.NamespaceScoped}
			}
		}
		return nil
	})
})

// crdsIn returns a file's CRD, or those that Crossplane makes of its XRD.
func crdsIn(name string) ([]*extv1.CustomResourceDefinition, error) {
	text, err := packages.Schemas.ReadFile(name)
	if err != nil {
		return nil, err
	}
	if path.Base(name) != "definition.yaml" {
		crd := &extv1.CustomResourceDefinition{}
		return []*extv1.CustomResourceDefinition{crd}, yaml.Unmarshal(text, crd)
	}
	xrd := &xrdv1.CompositeResourceDefinition{}
	if err := yaml.Unmarshal(text, xrd); err != nil {
		return nil, err
	}
	composite, err := xcrd.ForCompositeResource(xrd)
	if err != nil || !xrd.OffersClaim() {
		return []*extv1.CustomResourceDefinition{composite}, err
	}
	claim, err := xcrd.ForCompositeResourceClaim(xrd)
	return []*extv1.CustomResourceDefinition{composite, claim}, err
}
