package route53

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/frontage-io/frontage/cluster/sandbox/sim"
)

// Control returns a handler that steers the simulator. It asks for no
// credentials, and its requests are neither counted nor hit by faults.
//
//	POST   /faults   a sim.Fault
//	DELETE /faults
//	POST   /zones    a ZoneSeed; answers {"id": ...}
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
	mux.HandleFunc("POST /zones", func(w http.ResponseWriter, r *http.Request) {
		if seed, ok := readValid(w, r, ZoneSeed.validate); ok {
			w.Header().Set("Content-Type", "application/json")
			_, _ = fmt.Fprintf(w, "{\"id\":%q}\n", s.AddZone(seed)) // A failure means that the client has gone.
		}
	})
	return mux
}

func (z ZoneSeed) validate() error {
	if !isZoneName(z.Name) {
		return fmt.Errorf("%q is not a zone name", z.Name)
	}
	for _, v := range z.VPCs {
		if !vpcID.MatchString(v.ID) || !regionName.MatchString(v.Region) {
			return fmt.Errorf("%q in %q is not a VPC", v.ID, v.Region)
		}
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
