package sim

import (
	"context"
	"net/http"
	"time"
)

const unavailablePage = "<html><head><title>503 Service Unavailable</title></head><body><h1>Service Unavailable</h1></body></html>\n"

// Deliver answers a request as the fault dictates; the zero Fault answers it
// faithfully. apply carries the request out and returns a status and a JSON
// body. It is called at most once.
//
// The caller reads the request's body first, because net/http only then notices
// a client going away. Throttle, ShortPage and StaleRead depend on the vendor's
// formats and are left to the caller too.
func (f Fault) Deliver(ctx context.Context, w http.ResponseWriter, apply func() (status int, body []byte)) {
	if f.Kind == Unavailable {
		write(w, http.StatusServiceUnavailable, "text/html", []byte(unavailablePage))
		return
	}
	if f.Kind == Slow {
		wait(ctx, time.After(f.Duration()))
	}
	status, body := apply()
	switch {
	case f.Kind == LostReply:
		panic(http.ErrAbortHandler)
	case f.Kind == Hold && f.Seconds == 0:
		wait(ctx, nil)
	case f.Kind == Hold:
		wait(ctx, time.After(f.Duration()))
	case f.Kind == BrokenPage:
		body = body[:len(body)/2]
	}
	write(w, status, "application/json", body)
}

// wait blocks until done, and aborts the handler if the client leaves first.
func wait(ctx context.Context, done <-chan time.Time) {
	select {
	case <-done:
	case <-ctx.Done():
		panic(http.ErrAbortHandler)
	}
}

func write(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = w.Write(body) // A failure means that the client has gone.
}
