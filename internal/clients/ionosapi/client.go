// Package ionosapi is the client for the IONOS Cloud API. The SDK's types stay inside.
package ionosapi

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	sdk "github.com/ionos-cloud/sdk-go/v6"
	"k8s.io/utils/ptr"

	"github.com/frontage-io/frontage/internal/clients/quota"
	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/version"
)

const (
	vendor = "IONOS"

	// ReadsPerMinute, WritesPerMinute and WriteBurst are assumed of a contract.
	ReadsPerMinute, WritesPerMinute, WriteBurst = 600, 120, 50

	pageSize = 1000
)

// ErrDenied is wrapped by the error for a 403, which is also the answer for
// something that is protected from deletion.
var ErrDenied = errors.New("denied")

// Options say how to reach a contract.
type Options struct {
	Endpoint, Token, Contract       string
	ReadsPerMinute, WritesPerMinute int
	Budget                          *quota.Budget
	Percent                         int
	// Transport, if set, replaces the default.
	Transport http.RoundTripper
}

// A Client calls the API for one contract. It is safe for concurrent use,
// never waits for a request, and its errors have a fault class.
type Client struct {
	api *sdk.APIClient
	cfg *sdk.Configuration
}

// New returns a client. It makes no call.
func New(o Options) (*Client, error) {
	if err := transport.CheckToken(o.Token); err != nil {
		return nil, err
	}
	limits := func(r *http.Request) []quota.Limit {
		if r.Method == http.MethodGet {
			// A window that the budget waits out.
			return []quota.Limit{{Scope: "cloud reads", Calls: o.ReadsPerMinute / 15, Window: 4 * time.Second}}
		}
		return []quota.Limit{{Scope: "cloud writes", Calls: o.WritesPerMinute + WriteBurst, Window: time.Minute}}
	}
	t := &transport.Client{
		Vendor: vendor, Budget: o.Budget, Percent: o.Percent, Limits: limits, Lockout: 10 * time.Second, Explain: explain, Secrets: []string{o.Token},
		Base: o.Transport,
	}
	cfg := sdk.NewConfiguration("", "", o.Token, o.Endpoint)
	cfg.MaxRetries, cfg.LogLevel, cfg.UserAgent = 1, sdk.Off, "frontage/"+version.String()
	api := sdk.NewAPIClient(cfg)
	// Set last, since the SDK replaces the transport if the environment pins a certificate.
	cfg.HTTPClient = &http.Client{Transport: amender{t, o.Contract}}
	return &Client{api: api, cfg: cfg}, nil
}

// Details returns the causes in an error reply of any IONOS API, as "code: message".
func Details(body []byte) []string {
	var reply sdk.Error
	_ = json.Unmarshal(body, &reply) // The status alone will do.
	var details []string
	for _, m := range ptr.Deref(reply.Messages, nil) {
		details = append(details, ptr.Deref(m.ErrorCode, "")+": "+ptr.Deref(m.Message, ""))
	}
	return details
}

func explain(status int, body []byte) error {
	detail := strings.Join(Details(body), "; ")
	switch {
	case status == http.StatusNotFound && detail != "":
		return fault.Stale.Errorf("%s: %w (%.300s)", vendor, transport.ErrNotFound, detail)
	case status == http.StatusForbidden:
		return fault.Unauthorized.Errorf("%s %w the call (%.300s): check the permissions of the token's user", vendor, ErrDenied, detail)
	default:
		return transport.Refused(vendor, status, detail)
	}
}

// decode reads a reply into one of this package's types.
func decode[T any](rsp *sdk.APIResponse, err error) (T, error) {
	var out T
	if err == nil {
		err = json.Unmarshal(rsp.Payload, &out)
	}
	return out, transport.Cause(vendor, err)
}

// reply drops the SDK's model of a reply.
func reply[M any](_ M, rsp *sdk.APIResponse, err error) (*sdk.APIResponse, error) { return rsp, err }

// A collection is a list, or a page of one.
type collection[T any] struct {
	Type  string `json:"type"`
	Items []T    `json:"items"`
	Links struct {
		Next string `json:"next"`
	} `json:"_links"`
}

func (c collection[T]) continues() bool { return c.Links.Next != "" }

// list reads every page.
func list[T any](id func(T) string, page func(offset int32) (*sdk.APIResponse, error)) ([]T, error) {
	return transport.ByOffset(vendor, id, func(offset int) (transport.Page[T], error) {
		c, err := decode[collection[T]](page(int32(offset)))
		if err == nil && c.Type == "" {
			err = transport.Unreadable(vendor)
		}
		return transport.Page[T]{Rows: c.Items, Last: !c.continues()}, err
	})
}

// pathOf returns the part of a URL below the API's base.
func pathOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	_, path, ok := strings.Cut(u.Path, sdk.DefaultIonosBasePath)
	if !ok {
		path = u.Path
	}
	return strings.TrimSuffix(path, "/")
}
