package cache

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
)

// ApplicationCRD returns that of the pinned Argo CD.
func ApplicationCRD(ctx context.Context, root string) ([]byte, error) {
	dir, err := moduleDir(ctx, filepath.Join(root, "tools", "argo-cd"), "github.com/argoproj/argo-cd/v3")
	if err != nil {
		return nil, fmt.Errorf("cannot fetch Argo CD's CRD: %w", err)
	}
	return os.ReadFile(filepath.Join(dir, "manifests", "crds", "application-crd.yaml"))
}
