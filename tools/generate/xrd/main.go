// Command xrd turns each composite's Go type into an XRD and a Composition for
// the configuration package, and into their classic twins for the claims
// package. It runs from the repository's root.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	xpv1 "github.com/crossplane/crossplane/apis/v2/apiextensions/v1"
	xpv2 "github.com/crossplane/crossplane/apis/v2/apiextensions/v2"
	core "github.com/crossplane/crossplane/apis/v2/core/v2"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	k8syaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	inputv1 "github.com/frontage-io/frontage/apis/input/v1alpha1"
)

// function is the name that Crossplane gives the function package.
const function = "frontage-io-function-frontage"

// claimed lists the composites that also ship as classic claims.
var claimed = map[string]bool{"DNSRecord": true, "PublicService": true, "DeploymentDescriptor": true, "ExternalDNS": true}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	cmd := exec.CommandContext(context.Background(), "go", "tool", "controller-gen", "crd", "paths=./apis/composite/...", "output:stdout")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("cannot generate schemas: %w", err)
	}
	for d := k8syaml.NewYAMLToJSONDecoder(bytes.NewReader(out)); ; {
		var crd extv1.CustomResourceDefinition
		if err := d.Decode(&crd); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("cannot read schemas: %w", err)
		}
		if crd.Name == "" {
			continue
		}
		if err := generate(crd.Spec, crd.Labels); err != nil {
			return fmt.Errorf("%s: %w", crd.Name, err)
		}
	}
}

func generate(crd extv1.CustomResourceDefinitionSpec, labels map[string]string) error {
	v := crd.Versions[0]
	var metadata *xpv2.CompositeResourceDefinitionSpecMetadata
	if labels != nil {
		metadata = &xpv2.CompositeResourceDefinitionSpecMetadata{Labels: labels}
	}
	var updates *core.UpdatePolicy
	if strings.HasSuffix(crd.Names.Kind, "Template") {
		// Cluster API would take a new revision in the spec for an edit, and replace every machine.
		updates = new(core.UpdateManual)
		allowEdits(v.Schema.OpenAPIV3Schema)
	}
	schema, err := json.Marshal(v.Schema.OpenAPIV3Schema)
	if err != nil {
		return err
	}
	names := crd.Names
	names.ListKind = ""
	name := names.Plural + "." + crd.Group
	dir := filepath.Join("package", "configuration", names.Singular)
	err = errors.Join(
		write(dir, "composition.yaml", composition(crd, name, names.Kind)),
		write(dir, "definition.yaml", &xpv2.CompositeResourceDefinition{
			TypeMeta:   metav1.TypeMeta{APIVersion: xpv2.SchemeGroupVersion.String(), Kind: xpv2.CompositeResourceDefinitionKind},
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec: xpv2.CompositeResourceDefinitionSpec{
				Group: crd.Group, Names: names, Scope: xpv2.CompositeResourceScope(crd.Scope),
				DefaultCompositionRef: &xpv2.CompositionReference{Name: name}, DefaultCompositionUpdatePolicy: updates, Metadata: metadata,
				Versions: []xpv2.CompositeResourceDefinitionVersion{{
					Name: v.Name, Served: true, Referenceable: true, AdditionalPrinterColumns: v.AdditionalPrinterColumns,
					Schema: &xpv2.CompositeResourceValidation{OpenAPIV3Schema: runtime.RawExtension{Raw: schema}},
				}},
			},
		}))
	if err != nil || !claimed[names.Kind] {
		return err
	}

	dir = filepath.Join("package", "claims", names.Singular)
	return errors.Join(
		write(dir, "composition.yaml", composition(crd, "x"+name, "X"+names.Kind)),
		write(dir, "definition.yaml", &xpv1.CompositeResourceDefinition{
			TypeMeta:   metav1.TypeMeta{APIVersion: xpv1.SchemeGroupVersion.String(), Kind: xpv1.CompositeResourceDefinitionKind},
			ObjectMeta: metav1.ObjectMeta{Name: "x" + name},
			Spec: xpv1.CompositeResourceDefinitionSpec{
				Group: crd.Group, Scope: new(xpv1.CompositeResourceScopeLegacyCluster),
				Names: extv1.CustomResourceDefinitionNames{
					Kind: "X" + names.Kind, Plural: "x" + names.Plural,
					ShortNames: []string{"x" + names.ShortNames[0]}, Categories: names.Categories,
				},
				ClaimNames: &extv1.CustomResourceDefinitionNames{
					Kind: names.Kind + "Claim", Plural: names.Singular + "claims",
					ShortNames: []string{names.ShortNames[0] + "c"}, Categories: names.Categories,
				},
				DefaultCompositionRef: &xpv1.CompositionReference{Name: "x" + name},
				Versions: []xpv1.CompositeResourceDefinitionVersion{{
					Name: v.Name, Served: true, Referenceable: true, AdditionalPrinterColumns: v.AdditionalPrinterColumns,
					Schema: &xpv1.CompositeResourceValidation{OpenAPIV3Schema: runtime.RawExtension{Raw: schema}},
				}},
			},
		}))
}

// allowEdits removes the rules that compare a value with its former one. They are for the objects that a template makes.
func allowEdits(s *extv1.JSONSchemaProps) {
	s.XValidations = slices.DeleteFunc(s.XValidations, func(r extv1.ValidationRule) bool { return strings.Contains(r.Rule, "oldSelf") })
	for name, property := range s.Properties {
		allowEdits(&property)
		s.Properties[name] = property
	}
	if s.Items != nil {
		allowEdits(s.Items.Schema)
	}
}

// composition has one step, whose input kind is the composite's plus "Input".
func composition(crd extv1.CustomResourceDefinitionSpec, name, kind string) *xpv1.Composition {
	input := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: inputv1.GroupVersion.String(), Kind: crd.Names.Kind + "Input"}}
	return &xpv1.Composition{
		TypeMeta:   metav1.TypeMeta{APIVersion: xpv1.SchemeGroupVersion.String(), Kind: xpv1.CompositionKind},
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: xpv1.CompositionSpec{
			CompositeTypeRef: xpv1.TypeReference{APIVersion: crd.Group + "/" + crd.Versions[0].Name, Kind: kind},
			Mode:             xpv1.CompositionModePipeline,
			Pipeline: []xpv1.PipelineStep{{
				Step:        crd.Names.Singular,
				FunctionRef: xpv1.FunctionReference{Name: function},
				Input:       &runtime.RawExtension{Object: input},
			}},
		},
	}
}

func write(dir, file string, o runtime.Object) error {
	out, err := yaml.Marshal(o)
	if err != nil {
		return err
	}
	// The status comes last, and a manifest has none.
	manifest, _, _ := strings.Cut(string(out), "\nstatus:")
	manifest = strings.Replace(manifest, "\n      metadata: {}", "", 1)
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, file), []byte("# Generated from apis/composite by go generate. Do not edit.\n"+strings.TrimSpace(manifest)+"\n"), 0o600)
}
