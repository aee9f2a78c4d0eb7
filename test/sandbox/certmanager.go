package sandbox

import (
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/cert"

	"github.com/frontage-io/frontage/test/sandbox/cache"
	"github.com/frontage-io/frontage/test/sandbox/controlplane"
	"github.com/frontage-io/frontage/test/sandbox/proc"
)

// CertManager is the peer that brings cert-manager, pebble and the solver.
const CertManager = "cert-manager"

const peerTimeout = 3 * time.Minute

//go:embed certmanager.yaml
var certManagerAccount []byte

const pebbleConfig = `{"pebble": {"listenAddress": %q, "certificate": "pebble.crt", "privateKey": "pebble.key", "keyAlgorithm": "ecdsa"}}`

const sandboxIssuer = `
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: sandbox}
spec:
  acme:
    server: https://%s/dir
    caBundle: %s
    privateKeySecretRef: {name: sandbox-account}
    solvers:
    - dns01:
        cnameStrategy: Follow
        webhook: {groupName: acme.frontage.crossplane.io, solverName: frontage}
`

// certManagerTools are the paths of the programs.
type certManagerTools struct{ certManager, pebble string }

func fetchCertManager(ctx context.Context, root string, progress io.Writer) (t certManagerTools, _ error) {
	c, err := cache.Open(progress)
	if err != nil {
		return t, err
	}
	t.certManager, err = c.Build(ctx, root, cache.CertManager)
	if err != nil {
		return t, err
	}
	t.pebble, err = c.Build(ctx, root, cache.Pebble)
	return t, err
}

// certManager is cert-manager's controllers and their ACME server. Both end with the cluster.
type certManager struct {
	processes []*proc.Process
	// issuer is the manifest of the ClusterIssuer.
	issuer []byte
}

func (m *certManager) stop() {
	for _, p := range m.processes {
		p.Abort()
	}
}

func (m *certManager) run(spec proc.Spec) error {
	p, err := proc.Start(spec)
	if err == nil {
		m.processes = append(m.processes, p)
	}
	return err
}

// installCertManager starts cert-manager and pebble unless they run, and brings the solver to an image.
func (s *supervisor) installCertManager(ctx context.Context, c *cluster, solverImage string) error {
	if c.certManager == nil {
		slog.Info("Starting cert-manager and pebble")
		m := &certManager{}
		if err := s.startCertManager(ctx, c.kube, m); err != nil {
			m.stop()
			return fmt.Errorf("cannot start cert-manager: %w", err)
		}
		c.certManager = m
	}
	if err := s.installSolver(ctx, c, solverImage); err != nil {
		return fmt.Errorf("cannot install the solver: %w", err)
	}
	// As with the provider configs, one that works keeps what a user has done to it.
	applied := false
	return proc.Poll(ctx, peerTimeout, func(ctx context.Context) error {
		unready := holds(ctx, c.kube, "cert-manager.io/v1", "ClusterIssuer", "sandbox", "Ready")
		if unready != nil && !applied {
			if err := c.kube.ApplyYAML(ctx, c.certManager.issuer); err != nil {
				return err
			}
			applied = true
		}
		return unready
	})
}

func (s *supervisor) startCertManager(ctx context.Context, kube *controlplane.ControlPlane, m *certManager) error {
	programs, err := fetchCertManager(ctx, s.root, os.Stderr)
	if err != nil {
		return err
	}
	if err := applyCRDs(ctx, kube, filepath.Join(filepath.Dir(programs.certManager), "deploy", "crds")); err != nil {
		return err
	}
	if err := kube.ApplyYAML(ctx, certManagerAccount); err != nil {
		return err
	}
	if err := kube.WriteKubeconfig(ctx, s.certManagerKubeconfig(), "cert-manager", "cert-manager"); err != nil {
		return err
	}
	if err := s.startPebble(ctx, programs.pebble, m); err != nil {
		return err
	}
	args, env := certManagerSettings(s.layout, s.tools, s.env.BindPort)
	env = append(env, proxyEnv(s.refusingProxy)...)
	return m.run(proc.Spec{Path: programs.certManager, Args: args, Env: env, Log: filepath.Join(s.logs(), "cert-manager.log")})
}

// applyCRDs returns once the API server and the garbage collector know the kinds.
func applyCRDs(ctx context.Context, kube *controlplane.ControlPlane, dir string) error {
	files, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	if err != nil {
		return err
	}
	var names []string
	for _, file := range files {
		crd, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if err := kube.ApplyYAML(ctx, crd, func(u *unstructured.Unstructured) { names = append(names, u.GetName()) }); err != nil {
			return err
		}
	}
	defer kube.Rediscover()
	return proc.Poll(ctx, peerTimeout, func(ctx context.Context) (err error) {
		for _, name := range names {
			err = errors.Join(err, holds(ctx, kube, "apiextensions.k8s.io/v1", "CustomResourceDefinition", name, "Established"))
		}
		return err
	})
}

func (s *supervisor) startPebble(ctx context.Context, program string, m *certManager) error {
	var addr string
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	if err := errors.Join(err, proc.FreeAddrs(&addr)); err != nil {
		return err
	}
	dir := filepath.Dir(s.certManagerKubeconfig())
	for name, content := range map[string][]byte{"pebble.crt": certificate, "pebble.key": key, "pebble.json": fmt.Appendf(nil, pebbleConfig, addr)} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return err
		}
	}
	m.issuer = fmt.Appendf(nil, sandboxIssuer, addr, base64.StdEncoding.EncodeToString(certificate))
	err = m.run(proc.Spec{
		Path: program, Dir: dir, Log: filepath.Join(s.logs(), "pebble.log"),
		Args: []string{"-config=pebble.json", "-dnsserver=" + proc.Loopback(s.env.BindPort)},
		// By default it sleeps, refuses nonces and reuses authorizations, all at random.
		Env: append(proxyEnv(s.refusingProxy), "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"),
	})
	if err != nil {
		return err
	}
	return m.processes[len(m.processes)-1].Await(ctx, peerTimeout, func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
		if err != nil {
			return err
		}
		return conn.Close()
	})
}

func (l layout) certManagerKubeconfig() string { return l.run("cluster", "cert-manager", "kubeconfig") }

// certManagerSettings has BIND be the only name server. The program does not start without the paths that its fixture needs.
func certManagerSettings(l layout, t tools, bindPort int) (args, env []string) {
	return []string{"--kubeconfig-file=" + l.certManagerKubeconfig(), "--nameserver=" + proc.Loopback(bindPort)}, []string{
		"TEST_ASSET_ETCD=" + t.etcd,
		"TEST_ASSET_KUBE_APISERVER=" + filepath.Join(t.kubernetes, "kube-apiserver"),
		"TEST_ASSET_KUBECTL=" + filepath.Join(t.kubernetes, "kubectl"),
	}
}

// SolverFixture returns the command that runs cert-manager's tests for DNS-01 solvers against the sandbox in dir,
// as a namespace that wants a certificate for a name in one of BIND's zones.
func SolverFixture(ctx context.Context, root, dir, namespace, name, zone string) (*exec.Cmd, error) {
	running, stateErr := layout(dir).readState()
	t, toolsErr := fetchTools(ctx, root, nil)
	programs, err := fetchCertManager(ctx, root, nil)
	if err := errors.Join(stateErr, toolsErr, err); err != nil {
		return nil, err
	}
	args, env := certManagerSettings(layout(dir), t, running.Env.BindPort)
	cmd := exec.CommandContext(ctx, programs.certManager, append(args, "--fixture-namespace="+namespace, "--fixture-name="+name, "--fixture-zone="+zone)...)
	cmd.Env = env
	return cmd, nil
}
