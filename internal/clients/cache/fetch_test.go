package cache

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/fault"
)

func TestRetryOnce(t *testing.T) {
	down, torn := fault.Unavailable.Errorf("no reply"), transport.Partial("vendor")
	first := LastFetch{}
	well, failed := first.Then(time.Now(), nil), first.Then(time.Now(), down)
	for name, tc := range map[string]struct {
		reason string
		last   LastFetch
		err    error
		want   int
	}{
		"LostReply": {"One is not worth a report.", well, down, 2},
		"Refused":   {"A second try would fare no better.", well, fault.Unauthorized.Errorf("bad token"), 1},
		"FirstDown": {"Nothing says that the vendor was ever well.", first, down, 1},
		"FirstTorn": {"Somebody has only written between two pages.", first, torn, 2},
		"StillTorn": {"A failure that lasts costs one call.", failed, torn, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				calls := 0
				_, _ = RetryOnce(t.Context(), tc.last, func() (int, error) {
					calls++
					return 0, tc.err
				})
				if calls != tc.want {
					t.Errorf("%s\nwant %d calls, got %d", tc.reason, tc.want, calls)
				}
			})
		})
	}
}
