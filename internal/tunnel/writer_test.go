package tunnel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/frontage-io/frontage/internal/fault"
)

// store answers in 100 ms, and rejects the hostname "bad".
type store struct {
	config string
	writes int64
	// drop is text that it does not keep.
	drop string
}

func (s *store) writer() *Writer {
	return NewWriter(context.Background(), Store{
		Lock: &sync.Mutex{},
		Read: func(context.Context) (json.RawMessage, int64, error) {
			time.Sleep(100 * time.Millisecond)
			return json.RawMessage(s.config), s.writes, nil
		},
		Write: func(_ context.Context, raw json.RawMessage) (int64, error) {
			time.Sleep(100 * time.Millisecond)
			if strings.Contains(string(raw), `"bad"`) {
				return 0, fault.Rejected
			}
			s.config = strings.Replace(string(raw), s.drop, "", 1)
			s.writes++
			return s.writes, nil
		},
	})
}

func add(hostname string) Change {
	return func(d *Document) error {
		d.Rules = append(d.Rules, Rule{Hostname: hostname, Service: "http://app", Marker: "frontage:1"})
		return nil
	}
}

func inBubble(t *testing.T, test func(*testing.T)) {
	synctest.Test(t, func(t *testing.T) {
		test(t)
		time.Sleep(2 * maxGap)
	})
}

func TestBatchesGrowWithLoad(t *testing.T) {
	for _, apart := range []time.Duration{0, 10 * time.Millisecond, 100 * time.Millisecond, 300 * time.Millisecond} {
		inBubble(t, func(t *testing.T) {
			s := &store{config: "null"}
			w := s.writer()
			var wg sync.WaitGroup
			for i := range 200 {
				time.Sleep(apart)
				wg.Go(func() {
					if err := w.Apply(add(fmt.Sprint("host", i))); err != nil {
						t.Error(err)
					}
				})
			}
			wg.Wait()
			if rules := strings.Count(s.config, "http://app"); rules != 200 || s.writes > 15 {
				t.Errorf("%v apart: %d rules in %d writes; want 200 in at most 15", apart, rules, s.writes)
			}
		})
	}
}

func TestChangesFailAlone(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		s := &store{}
		w := s.writer()
		if err := w.Apply(add("first")); err != nil {
			t.Fatal(err)
		}
		var wg sync.WaitGroup
		for _, c := range []struct {
			change Change
			want   error
		}{
			{add("a"), nil},
			{add("bad"), fault.Rejected},
			{func(*Document) error { return fault.Conflict }, fault.Conflict},
			{add("b"), nil},
		} {
			wg.Go(func() {
				if err := w.Apply(c.change); !errors.Is(err, c.want) {
					t.Errorf("Apply() = %v; want %v", err, c.want)
				}
			})
		}
		wg.Wait()
		d, _ := Parse([]byte(s.config))
		if got := fmt.Sprint(d.Rules); got != "[a b first]" {
			t.Errorf("the rules are %s; want a, b and first", got)
		}
	})
}

func TestOthersKeepEveryField(t *testing.T) {
	const foreign = `{"hostname":"old.example.com","id":7,"originRequest":{"matchSNItoHost":true,"connectTimeout":"30s"},"service":"https://old"}`
	const last = `{"service":"http://fallback","new":1}`
	inBubble(t, func(t *testing.T) {
		s := &store{config: `{"ingress":[` + foreign + `,` + last + `],"warp-routing":{"enabled":true}}`}
		if err := s.writer().Apply(add("a")); err != nil {
			t.Fatal(err)
		}
		want := `{"ingress":[{"id":"frontage:1","hostname":"a","service":"http://app"},` + foreign + `,` + last + `],"warp-routing":{"enabled":true}}`
		if diff := cmp.Diff(want, s.config); diff != "" {
			t.Errorf("-want, +got:\n%s", diff)
		}
	})
}

func TestWhatTheVendorDropsIsNoDrift(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		s := &store{drop: `"id":"frontage:1",`}
		w := s.writer()
		for range 3 {
			if err := w.Apply(func(d *Document) error {
				d.Rules = nil
				return add("a")(d)
			}); err != nil {
				t.Fatal(err)
			}
		}
		if s.writes != 1 {
			t.Errorf("%d writes; want 1", s.writes)
		}
	})
}

func TestReadWaitsForAWrite(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		w := (&store{}).writer()
		go func() { _ = w.Apply(add("a")) }()
		time.Sleep(150 * time.Millisecond)
		if d, err := w.Read(t.Context(), time.Hour); len(d.Rules) != 1 || err != nil {
			t.Errorf("Read() = %v, %v; want the rule that was being written", d.Rules, err)
		}
	})
}
