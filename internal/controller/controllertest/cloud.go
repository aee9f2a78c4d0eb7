package controllertest

import (
	"context"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/test/bufconn"

	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

// latency is how long each call to a cloud takes, and startUp how long a provider takes to get its lease.
const latency, startUp = 50 * time.Millisecond, 3 * time.Second

// A Cloud is a vendor with an HTTP API, and the controllers that call it.
type Cloud struct {
	Driver   driver.Driver
	BasePath string
	Register func(context.Context, *lifecycle.Env)
}

// A CloudRig is a Rig whose provider calls a simulator, through connections in memory.
type CloudRig struct {
	Rig
	// calls counts those that the simulator has yet to finish.
	calls *atomic.Int32
}

// RunCloud runs a subtest with a cloud's controllers. It replaces the default HTTP transport, so it cannot be parallel.
func RunCloud(t *testing.T, name string, cloud Cloud, test func(CloudRig)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		p := &provider{register: cloud.Register, drivers: []driver.Driver{cloud.Driver}, basePath: cloud.BasePath}
		run(t, p, func(r Rig) { test(CloudRig{r, &atomic.Int32{}}) })
	})
}

// Serve has a simulator answer the provider's calls until the test ends.
func (r CloudRig) Serve(simulator http.Handler) {
	listener := bufconn.Listen(1 << 12)
	server := &http.Server{ReadHeaderTimeout: time.Hour, Handler: http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r.calls.Add(1)
		defer r.calls.Add(-1)
		if req.Method != http.MethodGet {
			r.Note("  %s %s", req.Method, strings.TrimPrefix(req.URL.Path, r.provider.basePath))
		}
		time.Sleep(latency)
		simulator.ServeHTTP(w, req)
	})}
	go func() { _ = server.Serve(listener) }() // It ends with Close.
	former := http.DefaultTransport
	http.DefaultTransport = network{&http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return listener.DialContext(ctx) },
	}}
	r.Cleanup(func() {
		_ = server.Close()
		time.Sleep(2 * Poll) // Calls under way end.
		http.DefaultTransport = former
	})
}

// A network takes no call of a provider that has been killed.
type network struct{ http.RoundTripper }

func (n network) RoundTrip(req *http.Request) (*http.Response, error) {
	if killed(req.Context()) {
		return nil, net.ErrClosed
	}
	return n.RoundTripper.RoundTrip(req)
}

// Endpoint is where the simulator answers.
func (r CloudRig) Endpoint() string { return r.provider.endpoint() }

// Restart kills the provider, and starts another. That waits for the calls under way, since it would not know of a late write.
func (r CloudRig) Restart() { r.restartAfter(func() {}) }

func (r CloudRig) restartAfter(downtime func()) {
	r.Note("the provider restarts")
	r.provider.kill()
	downtime()
	for r.Wait(0); r.calls.Load() > 0; {
		r.Wait(latency)
	}
	r.Wait(startUp)
	r.provider.start(r.T, r.cluster)
	r.Wait(0)
}
