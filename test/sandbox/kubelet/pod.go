package kubelet

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/frontage-io/frontage/test/sandbox/proc"
)

const (
	probeInterval = 200 * time.Millisecond
	// sidecarProbeInterval is longer, since each probe gathers all of external-dns's metrics.
	sidecarProbeInterval = time.Second
	probeTimeout         = 30 * time.Second
)

// Pod is one replica: a process that is started again whenever it ends.
type Pod struct {
	// Addr is a function's gRPC address, the solver's, or the health probes of a provider or a sidecar.
	Addr        string
	MetricsAddr string
	// PprofAddr is served by providers only.
	PprofAddr string

	log         string
	process     *proc.Process
	sidecar     *proc.Process
	ready       atomic.Bool
	stopProbing context.CancelFunc
}

// Kill sends the process SIGKILL, and returns once it is gone.
func (p *Pod) Kill() {
	p.process.Kill()
}

func (p *Pod) stop() {
	p.stopProbing()
	p.process.Stop()
	p.stopSidecar()
}

func (p *Pod) stopSidecar() {
	if p.sidecar != nil {
		p.sidecar.Abort()
	}
}

func (k *Kubelet) startPod(ctx context.Context, w *workload) (*Pod, error) {
	p := &Pod{log: filepath.Join(k.options.LogDir, string(w.role)+".log")}
	if err := proc.FreeAddrs(&p.Addr, &p.MetricsAddr, &p.PprofAddr); err != nil {
		return nil, err
	}
	index := strconv.Itoa(len(w.pods))
	template := w.deployment.Spec.Template.DeepCopy()
	template.Namespace, template.Name = w.deployment.Namespace, w.deployment.Name+"-"+index
	dir := filepath.Join(w.dir, index)

	kubeconfig := filepath.Join(dir, "kubeconfig")
	if err := k.kube.WriteKubeconfig(ctx, kubeconfig, template.Namespace, cmp.Or(template.Spec.ServiceAccountName, "default")); err != nil {
		return nil, err
	}
	args, env, err := prepare(ctx, k.kube, template, dir)
	if err != nil {
		return nil, err
	}

	// Pods share the machine's ports. Later flags and variables win, so these
	// addresses hold whatever the Deployment says.
	probe := p.listens
	switch w.role {
	case externalDNS:
		if !confined(args, env) {
			return nil, errUnconfined
		}
		probe = answers(p.MetricsAddr + "/healthz")
		args = withMetricsAddress(args, p.MetricsAddr)
		p.log = filepath.Join(k.options.LogDir, fmt.Sprintf("%s.%s.%s.log", w.role, template.Namespace, w.deployment.Name))
	case provider:
		probe = answers(p.Addr + "/readyz")
		env = slices.Concat(k.options.ProviderDefaults, env)
		args = append(args, "--health-probe-bind-address="+p.Addr, "--metrics-bind-address="+p.MetricsAddr, "--pprof-bind-address="+p.PprofAddr)
	case solver:
		args = append(args, "--address="+p.Addr)
	default:
		args = append(args, "--address="+p.Addr, "--metrics-address="+p.MetricsAddr)
	}
	env = slices.Concat([]string{"SSL_CERT_FILE=" + w.image.caBundle}, env, k.options.Env, []string{"KUBECONFIG=" + kubeconfig, "HOME=" + dir})

	interval := probeInterval
	if w.role == externalDNS {
		beside, err := k.sidecarOf(ctx, template, p)
		if err != nil {
			return nil, err
		}
		if beside != nil {
			p.sidecar, err = proc.Start(beside.spec)
			if err != nil {
				return nil, fmt.Errorf("%w: %w", errBadImage, err)
			}
			// It answers only while external-dns does.
			probe, interval = answers(beside.endpoint), sidecarProbeInterval
		}
	}
	p.process, err = proc.Start(proc.Spec{Path: w.image.program, Args: args, Env: env, Dir: dir, Log: p.log})
	if err != nil {
		p.stopSidecar()
		return nil, fmt.Errorf("%w: %w", errBadImage, err)
	}
	ctx, p.stopProbing = context.WithCancel(ctx)
	k.running.Go(func() { p.keepProbing(ctx, interval, probe, k.wake) })
	return p, nil
}

func (p *Pod) keepProbing(ctx context.Context, interval time.Duration, probe func(context.Context) error, changed func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
		limited, cancel := context.WithTimeout(ctx, probeTimeout)
		ready := probe(limited) == nil
		cancel()
		if p.ready.Swap(ready) != ready {
			changed()
		}
	}
}

func answers(endpoint string) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := proc.Call(ctx, http.DefaultClient, http.MethodGet, "http://"+endpoint)
		return err
	}
}

func (p *Pod) listens(ctx context.Context) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.Addr)
	if err != nil {
		return err
	}
	return conn.Close()
}
