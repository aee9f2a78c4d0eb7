package rollout

import "testing"

func TestFluxWaits(t *testing.T) {
	type args struct{ reason, message string }
	for _, tc := range []struct {
		reason string
		args   args
		want   bool
	}{
		{"The source has not fetched yet.", args{"ArtifactFailed", "Source artifact not found, retrying in 30s"}, true},
		{"Azure may leave out the reason.", args{"", "Source is not ready, artifact not found, retrying in 30s"}, true},
		{"A new commit cuts a health check short.", args{"HealthCheckCanceled", "New reconciliation triggered by GitRepository/flux-system/cart"}, true},
		{"That too may come without its reason.", args{"", "New reconciliation triggered by GitRepository/flux-system/cart"}, true},
		{"A missing path is the commit's fault.", args{"ArtifactFailed", "kustomization path not found: stat /tmp/kustomization-1/cart"}, false},
		{"A failure may quote any text.", args{"BuildFailed", "Source artifact not found"}, false},
	} {
		if got := FluxWaits(tc.args.reason, tc.args.message); got != tc.want {
			t.Errorf("%s\nwant %t, got %t", tc.reason, tc.want, got)
		}
	}
}
