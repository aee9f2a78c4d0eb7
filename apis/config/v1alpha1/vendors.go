package v1alpha1

// Vendors has one block for each backend. A config sets exactly one.
type Vendors struct {
	// Cloudflare connects to a Cloudflare account.
	// +optional
	Cloudflare *Cloudflare `json:"cloudflare,omitempty"`

	// RFC2136 connects to a DNS server that takes dynamic updates, such as BIND.
	// +optional
	RFC2136 *RFC2136 `json:"rfc2136,omitempty"`
}

// A SecretKeyRef names one value of a Secret.
type SecretKeyRef struct {
	// Namespace of the Secret. A ClusterProviderConfig must give it; for a
	// ProviderConfig it can only be the config's own.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace,omitempty"`

	// Name of the Secret.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Key within the Secret.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key"`
}

// An Endpoint replaces a vendor's public API address. A ProviderConfig may set
// one only if the provider runs with --allow-tenant-endpoints.
//
// +kubebuilder:validation:MaxLength=512
// +kubebuilder:validation:Pattern=`^https?://[^\s/@?#]+(/[^\s?#]*)?$`
type Endpoint string

// Cloudflare connects to a Cloudflare account.
type Cloudflare struct {
	// AccountID is the account whose zones are used.
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9_-]{1,64}$`
	AccountID string `json:"accountID"`

	// APITokenSecretRef names an API token with Zone:Read and DNS:Edit, and
	// Zone:Edit if Zones are to be created, changed or deleted.
	APITokenSecretRef SecretKeyRef `json:"apiTokenSecretRef"`

	// Endpoint replaces https://api.cloudflare.com/client/v4.
	// +optional
	Endpoint Endpoint `json:"endpoint,omitempty"`
}

// RFC2136 connects to a DNS server that takes dynamic updates.
type RFC2136 struct {
	// Server is the primary's host or host:port, reached over TCP. It counts as
	// an endpoint, so a ProviderConfig needs --allow-tenant-endpoints.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=261
	Server string `json:"server"`

	// TSIG is the key that signs queries, updates and zone transfers.
	TSIG TSIG `json:"tsig"`
}

// TSIG is a key shared with a DNS server.
type TSIG struct {
	// KeyName is the key's name on the server.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=255
	KeyName string `json:"keyName"`

	// Algorithm of the key.
	// +optional
	// +kubebuilder:default=hmac-sha256
	// +kubebuilder:validation:Enum=hmac-sha1;hmac-sha224;hmac-sha256;hmac-sha384;hmac-sha512
	Algorithm string `json:"algorithm,omitempty"`

	// SecretRef names the key's secret, in base64 as in a BIND key file.
	SecretRef SecretKeyRef `json:"secretRef"`
}
