package transport

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/frontage-io/frontage/internal/fault"
)

type clock struct{ t time.Time }

func (c *clock) now() time.Time { return c.t }

// spend takes calls until the budget refuses, and returns how many it gave and the wait.
func spend(b *Budget, percent int) (int, time.Duration) {
	for n := range 1000 {
		if err := b.Take(percent); err != nil {
			return n, fault.RetryAt(err).Sub(b.now())
		}
	}
	return 1000, 0
}

func TestBudget(t *testing.T) {
	c := &clock{time.Unix(0, 0)}
	b := NewBudget(Quota{Calls: 10, Window: time.Minute}, c.now)
	for i, step := range []struct {
		after   time.Duration
		then    func()
		percent int
		calls   int
		wait    time.Duration
	}{
		{percent: 40, calls: 4, wait: time.Minute},
		{after: 20 * time.Second, percent: 100, calls: 6, wait: 40 * time.Second},
		{after: 40 * time.Second, percent: 100, calls: 4, wait: 20 * time.Second},
		{after: time.Hour, then: func() { b.Follow(2, 30*time.Second) }, percent: 100, calls: 2, wait: 30 * time.Second},
		{after: time.Hour, then: func() { b.Follow(0, 300*time.Second); b.Follow(9, time.Second) }, percent: 100, wait: 300 * time.Second},
		{after: 300 * time.Second, percent: 1, calls: 1, wait: time.Minute},
	} {
		if c.t = c.t.Add(step.after); step.then != nil {
			step.then()
		}
		if calls, wait := spend(b, step.percent); calls != step.calls || wait != step.wait {
			t.Errorf("step %d: %d calls, then a wait of %s; want %d and %s", i, calls, wait, step.calls, step.wait)
		}
	}
}

func TestClient(t *testing.T) {
	cases := map[string]struct {
		status int
		header http.Header
		body   io.Reader
		class  fault.Class
		left   int
		wait   time.Duration
	}{
		"OK":            {status: 200, left: 99, wait: time.Minute},
		"TightestLimit": {status: 200, header: http.Header{"Ratelimit": {`"a";r=50;t=5, "b";r=8;t=30`}}, left: 8 - headroom, wait: 31 * time.Second},
		"Policy":        {status: 200, header: http.Header{"Ratelimit-Policy": {`"burst";q=10;w=20`}}, left: 9, wait: 20 * time.Second},
		"Nonsense":      {status: 200, header: http.Header{"Ratelimit": {"r=;%"}, "Ratelimit-Policy": {"q=0;w=0"}}, left: 99, wait: time.Minute},
		"RetryAfter":    {status: 429, header: http.Header{"Retry-After": {"7"}}, class: fault.Throttled, wait: 7 * time.Second},
		"Lockout":       {status: 429, class: fault.Throttled, wait: 5 * time.Minute},
		"ServerError":   {status: 502, class: fault.Unavailable, left: 99, wait: time.Minute},
		"Redirect":      {status: 307, header: http.Header{"Location": {"/elsewhere"}}, class: fault.Unavailable, left: 99, wait: time.Minute},
		"EchoedSecret":  {status: 400, body: strings.NewReader("bad token hunter2"), class: fault.Rejected, left: 99, wait: time.Minute},
		"HugeReply":     {status: 200, body: io.LimitReader(endless{}, MaxReply+1), class: fault.Unavailable, left: 99, wait: time.Minute},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			calls := 0
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				calls++
				for k, v := range tc.header {
					w.Header()[k] = v
				}
				if w.WriteHeader(tc.status); tc.body != nil {
					_, _ = io.Copy(w, tc.body)
				}
			}))
			c := &Client{
				Vendor: "test", Budget: NewBudget(Quota{100, time.Minute}, (&clock{time.Unix(0, 0)}).now), Percent: 100, Lockout: 5 * time.Minute,
				Secrets: []string{"hunter2"}, Explain: func(_ int, body []byte) error { return fault.Rejected.Errorf("%s", body) },
			}
			rsp, err := c.HTTP().Get(server.URL)
			if err == nil {
				rsp.Body.Close()
			}
			server.Close()
			if err = Cause("test", err); fault.ClassOf(err) != tc.class || calls != 1 || err != nil && strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%d calls gave %v; want one, with class %q and no secret", calls, err, tc.class)
			}
			if left, wait := spend(c.Budget, 100); left != tc.left || wait != tc.wait {
				t.Errorf("%d calls are left, then a wait of %s; want %d and %s", left, wait, tc.left, tc.wait)
			}
		})
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestSameFailureGivesSameMessage(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	c := &Client{Vendor: "test", Budget: NewBudget(Quota{100, time.Minute}, time.Now), Percent: 100}
	rsp, err := c.HTTP().Get(server.URL)
	if err == nil {
		rsp.Body.Close()
	}
	if err = Cause("test", err); !errors.Is(err, fault.Unavailable) || strings.Contains(err.Error(), "127.0.0.1") {
		t.Errorf("error is %v; want Unavailable, without addresses", err)
	}
}
