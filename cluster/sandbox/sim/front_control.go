package sim

import (
	"encoding/json"
	"net/http"
)

// Control returns a handler that steers the simulator. It asks for no
// credentials, and its requests are neither counted nor hit by faults.
//
//	POST   /faults            a Fault
//	DELETE /faults
//	POST   /zones             {"name": ...}; answers {"id": ...}
//	GET    /requests?token=   Counts, of all tokens if none is given
func (f *Front) Control() http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, handle func(*http.Request, *json.Decoder) (any, error)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			body := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxCallBytes))
			// A misspelt field would silently change what a test exercises.
			body.DisallowUnknownFields()
			switch result, err := handle(r, body); {
			case err != nil:
				http.Error(w, err.Error(), http.StatusBadRequest)
			case result == nil:
				w.WriteHeader(http.StatusNoContent)
			default:
				w.Header().Set("Content-Type", "application/json")
				_ = json.NewEncoder(w).Encode(result) // A failure means that the client has gone.
			}
		})
	}
	route("POST /faults", f.postFault)
	route("DELETE /faults", func(*http.Request, *json.Decoder) (any, error) {
		f.ClearFaults()
		return nil, nil
	})
	route("POST /zones", f.postZone)
	route("GET /requests", func(r *http.Request, _ *json.Decoder) (any, error) {
		if q := r.URL.Query(); q.Has("token") {
			return f.RequestsBy(q.Get("token")), nil
		}
		return f.Requests(), nil
	})
	return mux
}

func (f *Front) postFault(_ *http.Request, body *json.Decoder) (any, error) {
	var fault Fault
	if err := body.Decode(&fault); err != nil {
		return nil, err
	}
	if err := fault.Validate(); err != nil {
		return nil, err
	}
	f.Inject(fault)
	return nil, nil
}

func (f *Front) postZone(_ *http.Request, body *json.Decoder) (any, error) {
	var zone struct {
		Name string `json:"name"`
	}
	if err := body.Decode(&zone); err != nil {
		return nil, err
	}
	id, err := f.AddZone(zone.Name)
	return struct {
		ID string `json:"id"`
	}{id}, err
}
