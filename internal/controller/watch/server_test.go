package watch

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	networkingv1 "k8s.io/api/networking/v1"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A server is an API server, and a manager's cache of its CRDs and namespaces. Its maps are by resource and version, such as v1/ingresses.
type server struct {
	cache.Cache

	http *httptest.Server

	mu        sync.Mutex
	objects   map[string][]string
	forbidden map[string]bool
	events    map[string]chan string
	lists     []string
	watching  map[string]int
	crds      map[string]string
	// handlers are by whether they are for CRDs.
	handlers map[bool]toolscache.ResourceEventHandler
}

func newServer(t *testing.T) *server {
	t.Helper()
	s := &server{
		objects: map[string][]string{}, forbidden: map[string]bool{}, events: map[string]chan string{}, watching: map[string]int{},
		crds: map[string]string{}, handlers: map[bool]toolscache.ResourceEventHandler{},
	}
	s.http = httptest.NewServer(s)
	t.Cleanup(s.http.Close)
	return s
}

func (s *server) with(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

func (s *server) stream(resource string) (events chan string) {
	s.with(func() {
		if s.events[resource] == nil {
			s.events[resource] = make(chan string, 10)
		}
		events = s.events[resource]
	})
	return events
}

func (s *server) send(resource, event, object string) {
	s.stream(resource) <- fmt.Sprintf(`{"type": %q, "object": %s}`, event, object)
}

// install makes a CRD serve a version, or with "" removes it.
func (s *server) install(name, version string) {
	var h toolscache.ResourceEventHandler
	s.with(func() { s.crds[name], h = version, s.handlers[true] })
	if h != nil {
		h.OnAdd(nil, false)
	}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	parts := strings.Split(r.URL.Path, "/")
	resource := strings.Join(parts[len(parts)-2:], "/")
	var forbidden bool
	var objects []string
	s.with(func() { forbidden, objects = s.forbidden[resource], slices.Clone(s.objects[resource]) })
	w.Header().Set("Content-Type", runtime.ContentTypeJSON)
	switch {
	case forbidden:
		w.WriteHeader(http.StatusForbidden)
	case r.FormValue("watch") == "true":
		s.with(func() { s.watching[resource]++ })
		defer s.with(func() { s.watching[resource]-- })
		for http.NewResponseController(w).Flush() == nil {
			select {
			case <-r.Context().Done():
				return
			case event := <-s.stream(resource):
				_, _ = fmt.Fprintln(w, event)
			}
		}
	default:
		s.with(func() { s.lists = append(s.lists, resource) })
		list(w, r, objects)
	}
}

func list(w http.ResponseWriter, r *http.Request, objects []string) {
	from, _ := strconv.Atoi(r.FormValue("continue"))
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	var next string
	if objects = objects[from:]; limit > 0 && len(objects) > limit {
		objects, next = objects[:limit], strconv.Itoa(from+limit)
	}
	text := fmt.Appendf(nil, `{"apiVersion": "networking.k8s.io/v1", "kind": "IngressList", "metadata": {"resourceVersion": "1", "continue": %q}, "items": [%s]}`,
		next, strings.Join(objects, ","))
	if !strings.HasSuffix(r.URL.Path, "/ingresses") {
		_, _ = w.Write(text)
		return
	}
	var typed networkingv1.IngressList
	if !strings.HasPrefix(r.Header.Get("Accept"), runtime.ContentTypeProtobuf) || json.Unmarshal(text, &typed) != nil {
		w.WriteHeader(http.StatusNotAcceptable)
		return
	}
	w.Header().Set("Content-Type", runtime.ContentTypeProtobuf)
	_ = protobuf.NewSerializer(nil, nil).Encode(&typed, w)
}

func (s *server) GetConfig() *rest.Config     { return &rest.Config{Host: s.http.URL} }
func (s *server) GetHTTPClient() *http.Client { return s.http.Client() }
func (s *server) GetCache() cache.Cache       { return s }

func (s *server) Get(_ context.Context, key client.ObjectKey, o client.Object, _ ...client.GetOption) error {
	var version string
	s.with(func() { version = s.crds[key.Name] })
	crd, ok := o.(*extv1.CustomResourceDefinition)
	if !ok || version == "" {
		return kerrors.NewNotFound(extv1.Resource("customresourcedefinitions"), key.Name)
	}
	crd.Spec.Versions = []extv1.CustomResourceDefinitionVersion{{Name: version, Served: true}}
	crd.Status.Conditions = []extv1.CustomResourceDefinitionCondition{{Type: extv1.Established, Status: extv1.ConditionTrue}}
	return nil
}

func (s *server) GetInformer(_ context.Context, o client.Object, _ ...cache.InformerGetOption) (cache.Informer, error) {
	_, crds := o.(*extv1.CustomResourceDefinition)
	return informer{server: s, crds: crds}, nil
}

type informer struct {
	cache.Informer

	server *server
	crds   bool
}

func (i informer) AddEventHandler(h toolscache.ResourceEventHandler) (r toolscache.ResourceEventHandlerRegistration, _ error) {
	i.server.with(func() { i.server.handlers[i.crds] = h })
	return r, nil
}
