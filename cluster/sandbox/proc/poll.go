package proc

import (
	"context"
	"fmt"
	"time"
)

// Poll calls try until it succeeds. When time runs out, the error is the last
// one that try gave for a reason of its own.
func Poll(ctx context.Context, timeout time.Duration, try func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var last error
	for pause := 20 * time.Millisecond; ; pause = min(2*pause, 250*time.Millisecond) {
		err := try(limited)
		if err == nil {
			return nil
		}
		if last == nil || limited.Err() == nil {
			last = err
		}
		select {
		case <-limited.Done():
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return fmt.Errorf("gave up after %s: %w", timeout, last)
		case <-time.After(pause):
		}
	}
}
