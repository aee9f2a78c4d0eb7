package remote

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/frontage-io/frontage/test/fuzzseed"
)

// A page is accepted only if it is whole JSON, so that no damage to one passes for fewer objects.
func FuzzPage(f *testing.F) {
	fuzzseed.Add(f, `{"items": [], "kind": "List", "metadata": {"resourceVersion": "1"}}`,
		`{"metadata": {"continue": "a", "resourceVersion": "2"}, "items": [{"metadata": {"name": "a"}, "status": {"inventory": {"entries": [{"id": "a_b_c_d"}]}}},
		{"metadata": {"name": "b"}, "spec": {"sources": [{"ref": "v", "helm": {"valueFiles": ["$v/a"]}}]}, "status": {"sync": {"revisions": []}}}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, resource := range []Resource{FluxResources()[0], ArgoResources([]string{"argocd"})[0]} {
			r, into := newReply(io.NopCloser(strings.NewReader(text))), newStore(resource)
			page, err := readPage(r, into)
			if err == nil && (page.ResourceVersion == "" || !json.Valid([]byte(text[:r.InputOffset()]))) {
				t.Errorf("%q gives %d objects and %+v", text, len(into.objects), page)
			}
		}
	})
}
