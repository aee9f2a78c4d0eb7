package cloudflare

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/frontage-io/frontage/cluster/sandbox/sim"
)

// Control returns a handler that steers the simulator. It asks for no
// credentials, and its requests are neither counted nor hit by faults.
//
//	POST   /faults            a sim.Fault
//	DELETE /faults
//	POST   /tokens            a Token
//	DELETE /tokens/{value}
//	POST   /zones             a ZoneSeed; answers {"id": ...}
//	GET    /requests?token=   sim.Counts, of all tokens if none is given
func (s *Server) Control() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /faults", func(w http.ResponseWriter, r *http.Request) {
		if f, ok := readValid(w, r, sim.Fault.Validate); ok {
			s.Inject(f)
			w.WriteHeader(http.StatusNoContent)
		}
	})
	mux.HandleFunc("DELETE /faults", func(w http.ResponseWriter, _ *http.Request) {
		s.ClearFaults()
		w.WriteHeader(http.StatusNoContent)
	})
	mux.HandleFunc("POST /tokens", func(w http.ResponseWriter, r *http.Request) {
		if t, ok := readValid(w, r, Token.validate); ok {
			s.AddToken(t)
			w.WriteHeader(http.StatusNoContent)
		}
	})
	mux.HandleFunc("DELETE /tokens/{value}", func(w http.ResponseWriter, r *http.Request) {
		s.RevokeToken(r.PathValue("value"))
		w.WriteHeader(http.StatusNoContent)
	})
	mux.HandleFunc("POST /zones", func(w http.ResponseWriter, r *http.Request) {
		if seed, ok := readValid(w, r, ZoneSeed.validate); ok {
			writeJSON(w, reference{ID: s.AddZone(seed)})
		}
	})
	mux.HandleFunc("GET /requests", func(w http.ResponseWriter, r *http.Request) {
		if q := r.URL.Query(); q.Has("token") {
			writeJSON(w, s.RequestsBy(q.Get("token")))
			return
		}
		writeJSON(w, s.Requests())
	})
	return mux
}

func (t Token) validate() error {
	if t.Value == "" {
		return errors.New("value is required")
	}
	return nil
}

func (z ZoneSeed) validate() error {
	if !isZoneName(canonical(z.Name)) {
		return fmt.Errorf("%q is not a zone name", z.Name)
	}
	if _, ok := plans[z.Plan]; !ok && z.Plan != "" {
		return fmt.Errorf("plan must be %q, %q or %q, not %q", PlanFree, PlanPro, PlanEnterprise, z.Plan)
	}
	return nil
}

// readValid decodes a request body, or answers 400. It refuses unknown fields,
// since a misspelt one would silently change what a test exercises.
func readValid[T any](w http.ResponseWriter, r *http.Request, validate func(T) error) (v T, ok bool) {
	dec := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	dec.DisallowUnknownFields()
	err := dec.Decode(&v)
	if err == nil {
		err = validate(v)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
	return v, err == nil
}

func writeJSON(w http.ResponseWriter, v any) {
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(v); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}
