package sandbox

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"slices"

	"github.com/google/go-containerregistry/pkg/authn"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/test/sandbox/crossplane"
	"github.com/frontage-io/frontage/test/sandbox/proc"
	"github.com/frontage-io/frontage/tools/xpkg"
)

// solverImage returns the solver's newest image, or "" in a sandbox without cert-manager.
func (l layout) solverImage() (string, error) {
	image, err := os.ReadFile(l.run("solver-image"))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(image), err
}

// publishSolver pushes the solver if the sandbox is to have cert-manager, or has it already.
func publishSolver(ctx context.Context, o Options, b xpkg.Builder) error {
	last, err := layout(o.Dir).solverImage()
	if err != nil || last == "" && !slices.Contains(o.With, CertManager) {
		return err
	}
	index, err := b.BuildSolver(ctx)
	if err != nil {
		return err
	}
	image, err := b.PushSolver(ctx, index, authn.NewMultiKeychain())
	if err != nil || image == last {
		return err
	}
	fmt.Fprintln(o.Progress, "Pushed", image)
	return os.WriteFile(layout(o.Dir).run("solver-image"), []byte(image), 0o600)
}

// installSolver applies the solver's manifest, and does the work of kube-proxy and of cert-manager's CA injector.
func installSolver(ctx context.Context, in *installation) error {
	image, err := in.solverImage()
	if err != nil || image == "" {
		return cmp.Or(err, errors.New("its image has not been pushed; run make up WITH="+CertManager))
	}
	manifest, err := xpkg.SolverManifest(in.root, image)
	if err != nil {
		return err
	}
	var apiService, injected string
	// The certificate comes from the first pass, and its CA goes into a later one.
	return proc.Poll(ctx, addOnTimeout, func(ctx context.Context) error {
		var serving corev1.Secret
		unissued := in.kube.Get(ctx, client.ObjectKey{Namespace: crossplane.Namespace, Name: "frontage-acme-solver-tls"}, &serving)
		if ca := base64.StdEncoding.EncodeToString(serving.Data["ca.crt"]); apiService == "" || ca != injected {
			err := in.kube.ApplyYAML(ctx, manifest, func(u *unstructured.Unstructured) {
				switch spec, _ := u.Object["spec"].(map[string]any); u.GetKind() {
				case "Service":
					u.Object["spec"] = map[string]any{"type": "ExternalName", "externalName": "localhost"}
				case "APIService":
					apiService, spec["caBundle"] = u.GetName(), ca
					_ = unstructured.SetNestedField(spec, int64(in.solverPort), "service", "port") // The API server refuses a service that is no map.
				}
			})
			if err != nil {
				apiService = ""
				return err
			}
			injected = ca
		}
		return cmp.Or(unissued, in.kubelet.SolverRuns(image), holds(ctx, in.kube, "apiregistration.k8s.io/v1", "APIService", apiService, "Available"))
	})
}

// forwardToSolver passes each connection to a loopback port on to a ready replica, until the supervisor ends.
func (s *supervisor) forwardToSolver(ctx context.Context) error {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return fmt.Errorf("cannot listen on loopback: %w", err)
	}
	s.solverPort = listener.Addr().(*net.TCPAddr).Port
	s.cleanUps = append(s.cleanUps, func() { _ = listener.Close() })
	go func() {
		for {
			from, err := listener.Accept()
			if err != nil {
				return
			}
			go s.forward(ctx, from)
		}
	}()
	return nil
}

func (s *supervisor) forward(ctx context.Context, from net.Conn) {
	defer from.Close()
	c := s.cluster.Load()
	if c == nil {
		return
	}
	// The last replica is the first to be scaled away, so scaling shows whether another takes over.
	for _, p := range slices.Backward(c.kubelet.Solvers()) {
		to, err := new(net.Dialer).DialContext(ctx, "tcp", p.Addr)
		if err != nil {
			continue
		}
		go func() {
			_, _ = io.Copy(to, from) // Either side may hang up.
			_ = to.Close()
		}()
		_, _ = io.Copy(from, to)
		return
	}
}
