package azure

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/frontage-io/frontage/internal/quota"
)

type (
	limitKey   struct{}
	prepaidKey struct{}
)

// WithLimit returns a context whose calls count against a service's limit, as
// well as against those of the subscription.
func WithLimit(ctx context.Context, l quota.Limit) context.Context {
	return context.WithValue(ctx, limitKey{}, l)
}

// Prepay spends now what one later call with this context and method would.
// Make that call with Prepaid.
func (c *Client) Prepay(ctx context.Context, method string) error {
	return c.opts.Budget.Take(ctx, c.opts.Percent, c.limits(ctx, method)...)
}

// Prepaid returns the context for a call that Prepay has paid for.
func Prepaid(ctx context.Context) context.Context {
	return context.WithValue(ctx, prepaidKey{}, true)
}

func (c *Client) limits(ctx context.Context, method string) []quota.Limit {
	if ctx.Value(prepaidKey{}) != nil {
		return nil
	}
	// Resource Manager has token buckets. A window as long as a bucket takes
	// to fill never overdraws it.
	l := quota.Limit{Scope: "writes", Calls: 200, Window: 20 * time.Second}
	switch method {
	case http.MethodGet:
		l = quota.Limit{Scope: "reads", Calls: 250, Window: 10 * time.Second}
	case http.MethodDelete:
		l.Scope = "deletes"
	}
	l.Scope += " in " + strings.ToLower(c.opts.SubscriptionID)
	if service, ok := ctx.Value(limitKey{}).(quota.Limit); ok {
		return []quota.Limit{l, service}
	}
	return []quota.Limit{l}
}
