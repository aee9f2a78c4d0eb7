// Package harness drives a sandbox as its users do, for tests and benchmarks.
package harness

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/frontage-io/frontage/apis"
	"github.com/frontage-io/frontage/test/sandbox"
	"github.com/frontage-io/frontage/test/simulator"
)

// A Sandbox is a running sandbox, and an admin's client for it.
type Sandbox struct {
	*sandbox.Env
	Root   string
	Config *rest.Config
	Kube   client.WithWatch

	dir  string
	stop func(context.Context) error
}

// Start starts a sandbox of its own, which ends with this process. Its logs
// stay in _output/<name>.
func Start(ctx context.Context, name string, progress io.Writer) (*Sandbox, error) {
	return start(ctx, name, sandbox.Options{Progress: progress})
}

// StartEmpty is Start for a sandbox in which Frontage is not installed.
func StartEmpty(ctx context.Context, name string, progress io.Writer) (*Sandbox, error) {
	return start(ctx, name, sandbox.Options{Progress: progress, Empty: true})
}

func start(ctx context.Context, name string, o sandbox.Options) (*Sandbox, error) {
	ctrllog.SetLogger(logr.Discard())
	root, err := findRoot()
	if err != nil {
		return nil, err
	}
	s := &Sandbox{Root: root, dir: filepath.Join(root, "_output", name)}
	s.stop = func(ctx context.Context) error { return sandbox.Down(ctx, s.dir) }
	if err := s.Stop(ctx); err != nil {
		return nil, err
	}
	o.Root, o.Dir, o.Ephemeral = root, s.dir, true
	s.Env, err = sandbox.Up(ctx, o)
	if err != nil {
		return nil, err
	}
	// Every frontage that this process starts inherits it, and so calls no public API.
	if err := os.Setenv("DEFAULT_ENDPOINTS", s.DefaultEndpoints); err != nil {
		return nil, err
	}
	return s, s.connect()
}

func (s *Sandbox) connect() (err error) {
	s.Config, err = clientcmd.BuildConfigFromFlags("", s.Kubeconfig)
	if err != nil {
		return err
	}
	s.Config.QPS, s.Config.WarningHandler = -1, rest.NoWarnings{}
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), apis.AddToScheme(scheme)); err != nil {
		return err
	}
	s.Kube, err = client.NewWithWatch(s.Config, client.Options{Scheme: scheme})
	return err
}

// Add gives the sandbox add-ons, such as sandbox.Flux, unless it has them.
func (s *Sandbox) Add(ctx context.Context, progress io.Writer, addOns ...string) error {
	return sandbox.Add(ctx, sandbox.Options{Root: s.Root, Dir: s.dir, Progress: progress, With: addOns})
}

// StartSibling starts a second management cluster on the same vendors. It has no add-ons until they are added to it.
func (s *Sandbox) StartSibling(ctx context.Context, name string) (*Sandbox, error) {
	started, err := sandbox.StartSibling(ctx, s.dir, name)
	if err != nil {
		return nil, err
	}
	sibling := &Sandbox{Env: &started.Env, Root: s.Root, dir: started.Dir, stop: started.Stop}
	return sibling, sibling.connect()
}

// SolverFixture is that of package sandbox, for this one.
func (s *Sandbox) SolverFixture(ctx context.Context, namespace, name, zone string) (*exec.Cmd, error) {
	return sandbox.SolverFixture(ctx, s.Root, s.dir, namespace, name, zone)
}

// Stop ends the sandbox.
func (s *Sandbox) Stop(ctx context.Context) error { return s.stop(ctx) }

func findRoot() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "generate.go")); err == nil {
			return dir, nil
		}
	}
	return "", errors.Join(errors.New("this is not inside the repository"), err)
}

// Call makes an HTTP request with an optional JSON body and bearer token, and
// returns the body of a 2xx reply.
func Call(ctx context.Context, method, url, token string, body any) ([]byte, error) {
	return call(ctx, http.DefaultClient, method, url, token, body)
}

func call(ctx context.Context, c *http.Client, method, url, token string, body any) ([]byte, error) {
	var payload bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, url, &payload)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	rsp, err := c.Do(req)
	if err != nil {
		return nil, err
	}
	defer rsp.Body.Close()
	reply, err := io.ReadAll(rsp.Body)
	if err == nil && rsp.StatusCode/100 != 2 {
		err = fmt.Errorf("%s %s: %s: %s", method, url, rsp.Status, reply)
	}
	return reply, err
}

// Control calls the sandbox's control URL.
func (s *Sandbox) Control(ctx context.Context, method, path string, body any) ([]byte, error) {
	return Call(ctx, method, s.ControlURL+path, "", body)
}

// Requests returns what each vendor has received.
func (s *Sandbox) Requests(ctx context.Context) (map[string]simulator.Counts, error) {
	reply, err := s.Control(ctx, http.MethodGet, "/requests", nil)
	if err != nil {
		return nil, err
	}
	var counts map[string]simulator.Counts
	err = json.Unmarshal(reply, &counts)
	return counts, err
}

// Metric returns the sum of the provider's series of a metric whose labels
// contain any of the given texts, or of all its series if none is given.
func (s *Sandbox) Metric(ctx context.Context, name string, labels ...string) (float64, error) {
	reply, err := s.Control(ctx, http.MethodGet, "/provider/metrics", nil)
	return Sum(string(reply), name, labels...), err
}

// Sum is Metric for metrics in Prometheus's text format.
func Sum(metrics, name string, labels ...string) float64 {
	total := 0.0
	for line := range strings.Lines(metrics) {
		if !strings.HasPrefix(line, name+" ") && !strings.HasPrefix(line, name+"{") {
			continue
		}
		match := len(labels) == 0
		for _, l := range labels {
			match = match || strings.Contains(line, l)
		}
		var v float64
		if _, err := fmt.Sscan(line[strings.LastIndex(line, " "):], &v); err == nil && match {
			total += v
		}
	}
	return total
}

// Until calls check until it returns nil, and returns its last error if the
// time runs out first. It is slower than proc.Poll, as a check may spend a
// simulator's quota.
func Until(ctx context.Context, timeout time.Duration, check func() error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for pause := 20 * time.Millisecond; ; pause = min(2*pause, 400*time.Millisecond) {
		err := check()
		if err == nil {
			return nil
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return fmt.Errorf("after %s: %w", timeout, err)
		}
	}
}
