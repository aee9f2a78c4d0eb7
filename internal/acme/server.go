package acme

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"

	authorizationv1 "k8s.io/api/authorization/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Group and Name are an issuer's groupName and solverName.
const (
	Group = "acme.frontage.crossplane.io"
	Name  = "frontage"
)

const (
	version     = "v1alpha1"
	root        = "/apis/" + Group + "/" + version
	payloadKind = "ChallengePayload"
	maxBody     = 1 << 20
)

// A payload is the body of cert-manager's call, and of the answer.
type payload struct {
	metav1.TypeMeta `json:",inline"`

	Request  *Request  `json:"request,omitempty"`
	Response *response `json:"response,omitempty"`
}

type response struct {
	UID     string         `json:"uid"`
	Success bool           `json:"success"`
	Status  *metav1.Status `json:"status,omitempty"`
}

// A Server is the aggregated API by which cert-manager reaches a Solver. It must be served with TLS that asks for client certificates.
type Server struct {
	Solver
	FrontProxy *FrontProxy
	Log        *slog.Logger
}

// Handler serves the API to the API server alone, and /healthz to anybody.
func (s Server) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.Handle("GET "+root, s.authenticated(discover))
	mux.Handle("POST "+root+"/"+Name, s.authenticated(s.solve))
	return mux
}

type endpoint func(http.ResponseWriter, *http.Request, authorizationv1.SubjectAccessReviewSpec) *kerrors.StatusError

func (s Server) authenticated(serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		failure := kerrors.NewUnauthorized("the solver answers only through the API server")
		who, err := s.FrontProxy.caller(r)
		if err == nil {
			failure = serve(w, r, who)
		} else {
			s.Log.Warn("Refused a request that is not the API server's", "from", r.RemoteAddr, "error", err)
		}
		if failure != nil {
			status := failure.Status()
			status.APIVersion, status.Kind = "v1", "Status"
			reply(w, int(status.Code), status)
		}
	}
}

func reply[T any](w http.ResponseWriter, code int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(body) // It fails only if the caller has gone.
}

// discover lists one resource that is not namespaced and cannot be listed, so no controller tries to collect it.
func discover(w http.ResponseWriter, _ *http.Request, _ authorizationv1.SubjectAccessReviewSpec) *kerrors.StatusError {
	reply(w, http.StatusOK, metav1.APIResourceList{
		TypeMeta:     metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"},
		GroupVersion: Group + "/" + version,
		APIResources: []metav1.APIResource{{Name: Name, SingularName: Name, Kind: payloadKind, Verbs: []string{"create"}}},
	})
	return nil
}

func (s Server) solve(w http.ResponseWriter, r *http.Request, who authorizationv1.SubjectAccessReviewSpec) *kerrors.StatusError {
	who.ResourceAttributes = &authorizationv1.ResourceAttributes{Verb: "create", Group: Group, Version: version, Resource: Name}
	review := &authorizationv1.SubjectAccessReview{Spec: who}
	if err := s.Kube.Create(r.Context(), review); err != nil {
		return kerrors.NewServiceUnavailable("cannot review the caller's rights: " + err.Error())
	}
	if !review.Status.Allowed {
		return kerrors.NewForbidden(schema.GroupResource{Group: Group, Resource: Name}, "",
			fmt.Errorf("%s may not call the solver: name cert-manager's ServiceAccount in the ClusterRoleBinding frontage:acme-solver:caller", who.User))
	}

	var call payload
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&call); err != nil || call.Request == nil {
		return kerrors.NewBadRequest("the body is no ChallengePayload with a request")
	}
	if r.URL.Query().Has("dryRun") {
		return kerrors.NewBadRequest("the solver has no dry run")
	}
	var err error
	switch call.Request.Action {
	case "Present":
		err = s.Present(r.Context(), *call.Request)
	case "CleanUp":
		err = s.CleanUp(r.Context(), *call.Request)
	default:
		return kerrors.NewBadRequest("request.action is neither Present nor CleanUp")
	}
	s.Log.Info(call.Request.Action, "name", call.Request.DNSName, "error", err)
	answer := &response{UID: call.Request.UID, Success: err == nil}
	if err != nil {
		answer.Status = &metav1.Status{Status: metav1.StatusFailure, Message: err.Error()}
	}
	reply(w, http.StatusCreated, payload{TypeMeta: metav1.TypeMeta{APIVersion: "webhook.acme.cert-manager.io/v1alpha1", Kind: payloadKind}, Response: answer})
	return nil
}
