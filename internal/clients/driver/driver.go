// Package driver reads a vendor's block of a provider config: the credential and the
// addresses of an account, and how to open its DNS service.
package driver

import (
	"net/http"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/quota"
	"github.com/frontage-io/frontage/internal/dns/backend"
)

// A Driver knows one vendor.
type Driver struct {
	// Name is the vendor's field in a provider config.
	Name string
	// Endpoint is the public API, if there is one.
	Endpoint string
	// CloudEndpoint is the public API for infrastructure, where that is another.
	CloudEndpoint string
	// Variants are the capabilities of each kind of zone, for the manual.
	Variants []Variant
	// Settings reads the vendor's block, and returns nil if it is not set.
	Settings func(configv1.Vendors) *Settings
}

// CloudName names CloudEndpoint among the provider's default endpoints.
func (d Driver) CloudName() string { return d.Name + "-cloud" }

// A Variant is a kind of zone, such as those of one plan.
type Variant struct {
	Title string
	// Quota is the vendor's rate limit, in a few words.
	Quota string
	backend.Capabilities
}

// Settings are what the provider must know of a block to enforce tenancy and
// to tell which configs may share a connection.
type Settings struct {
	// Endpoint is an address that the config's author chose, and EndpointField
	// is where in the block it stands.
	Endpoint, EndpointField string
	// CloudEndpoint is the block's endpoint field, where that is for infrastructure.
	CloudEndpoint string
	// CloudEndpointKey and CABundleKey name values that the first Secret may have: another CloudEndpoint, and certificates to trust there.
	CloudEndpointKey, CABundleKey string
	// Ambient is the field, if one is set, that uses the provider's own
	// identity or assumes a role. Only a cluster config may.
	Ambient string
	// Account tells apart the sets of zones that one credential can reach.
	Account string
	// Secrets are the values that make up the credential.
	Secrets []configv1.SecretKeyRef
	// Identity is all else in the block that changes how calls are signed.
	Identity string

	// OpenDNS returns a backend, and makes no call. It is nil for a config that is not for DNS.
	OpenDNS func(Env) (backend.Backend, error)
}

// Env is what the provider gives each service of an account.
type Env struct {
	Endpoint, CloudEndpoint string
	// CloudTransport reaches CloudEndpoint, if the default does not.
	CloudTransport http.RoundTripper
	// Secrets are the values of Settings.Secrets, in order.
	Secrets []string
	Budget  *quota.Budget
	// Percent of the quota that may be spent.
	Percent int
}
