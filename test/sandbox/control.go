package sandbox

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httputil"
	"net/url"

	"github.com/frontage-io/frontage/test/sandbox/kubelet"
	"github.com/frontage-io/frontage/test/simulator"
	"github.com/frontage-io/frontage/tools/xpkg"
)

// control returns the handler of the control URL. ctx is the supervisor's.
func (s *supervisor) control(ctx context.Context) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /requests", handler(s.serveRequests))
	mux.Handle("POST /provider/kill", handler(s.killProvider))
	mux.Handle("GET /provider/metrics", s.toProvider(func(p *kubelet.Pod) string { return p.MetricsAddr }))
	mux.Handle("GET /provider/debug/pprof/", s.toProvider(func(p *kubelet.Pod) string { return p.PprofAddr }))
	for _, v := range s.vendors {
		// For a sandbox that was started empty, once Frontage is installed.
		mux.Handle("POST /cluster/configure/"+v.name, s.change(func(ctx context.Context) error {
			c := s.cluster.Load()
			if c == nil {
				return errNoCluster
			}
			return v.configure(ctx, c.kube)
		}))
		if v.control != nil {
			mux.Handle("/"+v.name+"/", http.StripPrefix("/"+v.name, v.control))
		}
	}

	// A rebuild goes on if its caller hangs up, or there would be no cluster.
	mux.Handle("POST /cluster/rebuild", s.change(func(context.Context) error { return s.rebuildCluster(ctx) }))
	// These three are the steps of Up.
	mux.Handle("POST /cluster/start", s.change(s.startCluster))
	mux.Handle("POST /cluster/install", s.change(s.install))
	mux.Handle("POST /cluster/add/{name}", s.changeNamed(s.add))
	// These two are for a sibling.
	mux.Handle("POST /siblings/{name}", s.changeNamed(func(_ context.Context, name string) error { return s.openSibling(ctx, name) }))
	mux.Handle("POST /cluster/stop", s.change(func(context.Context) error {
		s.stopCluster()
		return nil
	}))
	return mux
}

// handler answers an error with its text and status 503.
type handler func(http.ResponseWriter, *http.Request) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}

// change makes one change to the cluster at a time, and replies when it is done.
func (s *supervisor) change(do func(context.Context) error) handler {
	return func(_ http.ResponseWriter, r *http.Request) error {
		s.changing.Lock()
		defer s.changing.Unlock()
		if err := r.Context().Err(); err != nil {
			return err
		}
		return do(r.Context())
	}
}

// changeNamed is change for a path that has a {name}.
func (s *supervisor) changeNamed(do func(context.Context, string) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return s.change(func(ctx context.Context) error { return do(ctx, r.PathValue("name")) })(w, r)
	}
}

func (s *supervisor) serveRequests(w http.ResponseWriter, r *http.Request) error {
	counts := map[string]simulator.Counts{}
	for _, v := range s.vendors {
		var err error
		counts[v.name], err = v.requests(r.Context())
		if err != nil {
			return err
		}
	}
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(counts)
}

func (s *supervisor) provider(ctx context.Context) (*kubelet.Pod, error) {
	c := s.cluster.Load()
	if c == nil {
		return nil, errNoCluster
	}
	repository, err := xpkg.Provider.In(s.env.Registry)
	if err != nil {
		return nil, err
	}
	return c.kubelet.Provider(ctx, xpkg.ObjectName(repository))
}

func (s *supervisor) killProvider(_ http.ResponseWriter, r *http.Request) error {
	p, err := s.provider(r.Context())
	if err == nil {
		p.Kill()
	}
	return err
}

// toProvider passes a request under /provider to one of the provider's ports.
func (s *supervisor) toProvider(addr func(*kubelet.Pod) string) http.Handler {
	return http.StripPrefix("/provider", handler(func(w http.ResponseWriter, r *http.Request) error {
		p, err := s.provider(r.Context())
		if err == nil {
			httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: addr(p)}).ServeHTTP(w, r)
		}
		return err
	}))
}
