package plan

import (
	"encoding/json"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"

	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
)

// merge returns what applying a manifest makes of the live object, which may be nil.
func merge(manifest, live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	manifest = manifest.DeepCopy()
	delete(manifest.Object, "status")
	for _, name := range []string{"creationTimestamp", "deletionTimestamp", "managedFields"} {
		unstructured.RemoveNestedField(manifest.Object, "metadata", name)
	}
	if live == nil {
		return manifest, nil
	}
	var raw [3][]byte
	for i, o := range []map[string]any{lastApplied(manifest, live), manifest.Object, live.Object} {
		var err error
		raw[i], err = json.Marshal(o)
		if err != nil {
			return nil, err
		}
	}
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(raw[0], raw[1], raw[2])
	if err != nil {
		return nil, err
	}
	merged, err := jsonpatch.MergePatch(raw[2], patch)
	if err != nil {
		return nil, err
	}
	return manifest, manifest.UnmarshalJSON(merged)
}

// lastApplied returns the fields that go if the manifest lacks them. Without
// kubectl's note of them, that is all the spec that no controller fills in, and the annotations of external-dns.
func lastApplied(manifest, live *unstructured.Unstructured) map[string]any {
	var noted unstructured.Unstructured
	if noted.UnmarshalJSON([]byte(live.GetAnnotations()[corev1.LastAppliedConfigAnnotation])) == nil {
		delete(noted.Object, "status")
		unstructured.RemoveNestedField(noted.Object, "metadata", "creationTimestamp")
		return noted.Object
	}
	spec, _, _ := unstructured.NestedMap(live.Object, "spec")
	for _, name := range []string{"crossplane", "resourceRef", "compositionRef", "compositionRevisionRef", "clusterIP", "loadBalancerClass", "ingressClassName"} {
		delete(spec, name)
	}
	for by, filled := range map[string][]string{"zoneRef": {"zone"}, "zoneSelector": {"zone", "zoneRef"}} {
		if _, found, _ := unstructured.NestedFieldNoCopy(manifest.Object, "spec", "forProvider", by); found {
			for _, name := range filled {
				unstructured.RemoveNestedField(spec, "forProvider", name)
			}
		}
	}
	annotations := map[string]any{}
	for _, name := range endpoint.AnnotationNames(live.GetAnnotations()) {
		annotations[name] = ""
	}
	if len(annotations) == 0 {
		return map[string]any{"spec": spec}
	}
	return map[string]any{"spec": spec, "metadata": map[string]any{"annotations": annotations}}
}
