package cache

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// sourceKinds are those that external-dns reads, with the modules that have their CRDs.
var sourceKinds = []struct {
	module, file string
	plurals      []string
}{
	{"sigs.k8s.io/gateway-api", "gateway.networking.k8s.io_%s.yaml", []string{"gateways", "httproutes", "grpcroutes", "tlsroutes", "tcproutes", "udproutes"}},
	{ExternalDNS.module, "%s.externaldns.k8s.io.yaml", []string{"dnsendpoints"}},
}

// SourceCRDs returns the pinned external-dns's CRD for DNSEndpoint, and standard CRDs of the release of the Gateway API that it is built with.
func (c *Cache) SourceCRDs(ctx context.Context, root string) ([]byte, error) {
	const file = "crds.yaml"
	module := filepath.Join(root, "tools", ExternalDNS.Name)
	digest, err := Digest(filepath.Join(module, "go.mod"))
	if err != nil {
		return nil, fmt.Errorf("cannot find the pin of external-dns; run this from a checkout of Frontage: %w", err)
	}
	dir, err := c.ensure(ctx, "source-crds-"+digest, "Fetching the CRDs of the Gateway API and external-dns", func(dir string) error {
		crds, err := downloadSourceCRDs(ctx, module)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, file), crds, 0o600)
	})
	if err != nil {
		return nil, fmt.Errorf("cannot fetch the CRDs of the Gateway API and external-dns: %w", err)
	}
	return os.ReadFile(filepath.Join(dir, file))
}

func downloadSourceCRDs(ctx context.Context, module string) (crds []byte, _ error) {
	for _, kinds := range sourceKinds {
		dir, err := moduleDir(ctx, module, kinds.module)
		if err != nil {
			return nil, err
		}
		for _, plural := range kinds.plurals {
			crd, err := os.ReadFile(filepath.Join(dir, "config", "crd", "standard", fmt.Sprintf(kinds.file, plural)))
			if err != nil {
				return nil, err
			}
			crds = fmt.Appendf(crds, "\n---\n%s", crd)
		}
	}
	return crds, nil
}

// moduleDir downloads a module that one under tools/ pins, and returns its folder.
func moduleDir(ctx context.Context, pin, module string) (string, error) {
	out, err := goIn(ctx, pin, "mod", "download", "-json", module)
	if err != nil {
		return "", err
	}
	var source struct{ Dir string }
	err = json.Unmarshal([]byte(out), &source)
	return source.Dir, err
}
