package v1alpha1

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/frontage-io/frontage/apis/common"
)

// TunnelIngressRuleKind is the kind of a TunnelIngressRule.
const TunnelIngressRuleKind = "TunnelIngressRule"

// A TunnelReference names a Tunnel.
type TunnelReference struct {
	// Name of the Tunnel, which an ArgoTunnel shares with its Tunnel.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Namespace of the Tunnel. The default is this one.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace,omitempty"`
}

// Match says which requests a rule takes.
//
// +kubebuilder:validation:AtMostOneOf=pathPrefix;pathRegex
type Match struct {
	// Hostname is a DNS name without a port. A first label of * matches one label or more. Exact hostnames are tried
	// first, then deeper wildcards, and then broader ones.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=255
	Hostname string `json:"hostname"`

	// PathPrefix matches whole path segments, as in an Ingress: /api matches /api and /api/v1, and not /apiary. It is
	// stored as the regular expression ^/api(/|$). A pattern such as /* or /users/{id} is refused, so percent-encode
	// such a character to mean it literally. Longer prefixes are tried first, and a rule without a path last.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	// +kubebuilder:validation:XValidation:rule="self.startsWith('/')",message="must start with /"
	PathPrefix string `json:"pathPrefix,omitempty"`

	// PathRegex is a Go regular expression that may match anywhere in the path. A hostname's expressions are tried
	// before its prefixes, with the longer first.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	PathRegex string `json:"pathRegex,omitempty"`
}

// A ServiceOrigin is a port of a Service in the rule's namespace.
type ServiceOrigin struct {
	// Name of the Service. While it does not exist, the rule reports Waiting and writes nothing, and what it has on
	// the tunnel stays. Whether any pod is behind the Service is not checked. On another namespace's tunnel it must
	// select pods, unless the tunnel's allowedRoutes has allowExternalServices for the rule.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([a-z0-9-]*[a-z0-9])?$`
	Name string `json:"name"`

	// Port is a TCP port of the Service, by its number or its name. A rule that gives the name follows a change of the
	// number. While the Service lacks the port, the rule reports Waiting. A headless Service is called at its
	// targetPort; if that is a name, give the pods' number. One of type ExternalName need not list its ports.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:XValidation:rule="type(self) == int ? self >= 1 && self <= 65535 : size(self) >= 1 && size(self) <= 63",message="must be a number from 1 to 65535, or the name of one of the Service's ports"
	Port intstr.IntOrString `json:"port"`

	// Protocol that the port speaks. The default comes from the port's appProtocol, or else its name, up to the first
	// hyphen: http, ws and h2c give http, https and wss give https, and ssh and rdp give themselves. Failing that,
	// ports 443 and 8443 are https, 22 is ssh, 3389 is rdp, and any other is http.
	//
	// The default never changes a rule that already calls the same port with plain HTTP. Such a rule goes on serving,
	// and reports InvalidSpec until this field is set. Over https cloudflared checks the origin's certificate, so most
	// origins also need originServerName, caPool or noTLSVerify in originOptions.
	// +optional
	// +kubebuilder:validation:Enum=http;https;tcp;ssh;rdp
	Protocol string `json:"protocol,omitempty"`
}

// An Origin is where a rule sends requests.
//
// +kubebuilder:validation:ExactlyOneOf=service;url;statusCode
type Origin struct {
	// Service is a Service in the rule's namespace, and the only origin for a rule outside the tunnel's namespace. The
	// provider needs the rights in cluster/rbac.yaml to see Services. Without them it adds and changes no rule that
	// leads to one, and Synced says so. It does not read EndpointSlices, so whoever may write those can redirect any
	// Service. Kubernetes' edit and admin roles may not.
	// +optional
	Service *ServiceOrigin `json:"service,omitempty"`

	// URL is SCHEME://HOST[:PORT] with http, https, tcp, ssh or rdp and no path, or unix:PATH or unix+tls:PATH.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	URL string `json:"url,omitempty"`

	// StatusCode answers every request with that HTTP status.
	// +optional
	// +kubebuilder:validation:Minimum=100
	// +kubebuilder:validation:Maximum=999
	StatusCode int32 `json:"statusCode,omitempty"`
}

// OriginOptions say how cloudflared reaches an origin. What is absent has
// cloudflared's default.
type OriginOptions struct {
	// NoTLSVerify accepts any certificate from the origin.
	// +optional
	NoTLSVerify *bool `json:"noTLSVerify,omitempty"`

	// CAPool verifies the origin with the tunnel's caPools entry of that name.
	// +optional
	// +kubebuilder:validation:MaxLength=50
	CAPool string `json:"caPool,omitempty"`

	// OriginServerName is the name expected on the origin's certificate.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9*._-]+$`
	OriginServerName string `json:"originServerName,omitempty"`

	// HTTPHostHeader replaces each request's Host header.
	// +optional
	// +kubebuilder:validation:MaxLength=260
	// +kubebuilder:validation:Pattern=`^[\]\[a-zA-Z0-9._:-]+$`
	HTTPHostHeader string `json:"httpHostHeader,omitempty"`

	// ConnectTimeoutSeconds bounds the making of a connection.
	// +optional
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=86400
	ConnectTimeoutSeconds int32 `json:"connectTimeoutSeconds,omitempty"`

	// TLSTimeoutSeconds bounds the TLS handshake.
	// +optional
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=86400
	TLSTimeoutSeconds int32 `json:"tlsTimeoutSeconds,omitempty"`

	// KeepAliveTimeoutSeconds is how long an idle connection is kept.
	// +optional
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=86400
	KeepAliveTimeoutSeconds int32 `json:"keepAliveTimeoutSeconds,omitempty"`

	// TCPKeepAliveSeconds is the time between TCP keep-alive packets.
	// +optional
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=86400
	TCPKeepAliveSeconds int32 `json:"tcpKeepAliveSeconds,omitempty"`

	// HTTP2Origin speaks HTTP/2 to an https origin.
	// +optional
	HTTP2Origin *bool `json:"http2Origin,omitempty"`

	// ProxyAddress is the IP address of cloudflared's proxy for a TCP origin.
	// Like the other proxy options, only for the tunnel's own namespace.
	// +optional
	// +kubebuilder:validation:MaxLength=45
	ProxyAddress string `json:"proxyAddress,omitempty"`

	// ProxyPort is the port of that proxy.
	// +optional
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	ProxyPort int32 `json:"proxyPort,omitempty"`

	// ProxyType socks makes that proxy speak SOCKS5.
	// +optional
	// +kubebuilder:validation:Enum=socks
	ProxyType string `json:"proxyType,omitempty"`

	// Access requires Cloudflare Access for this rule. A requirement on the
	// tunnel takes its place.
	// +optional
	Access *Access `json:"access,omitempty"`
}

// TunnelIngressRuleParameters is the wanted state of a rule.
type TunnelIngressRuleParameters struct {
	// TunnelRef names the Tunnel. Immutable. The rule reports Waiting while the Tunnel is missing or not yet created,
	// and Forbidden unless its allowedRoutes admits this namespace and hostname. The config's access rules are not
	// asked about that. If the Tunnel's managementPolicies lack Update, changes wait with the reason ReadOnly, and
	// deleting this resource leaves the rule on the tunnel.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="is immutable: create another rule for another tunnel"
	TunnelRef TunnelReference `json:"tunnelRef"`

	Match `json:",inline"`

	// Origin is where requests go.
	Origin Origin `json:"origin"`

	// OriginOptions say how cloudflared reaches the origin.
	// +optional
	OriginOptions OriginOptions `json:"originOptions,omitzero"`

	// Adopt takes over a rule for the same hostname and path that has no ownership marker, or whose resource is gone.
	// IfIdentical does so only if origin and options are the same, where a default that is spelt out is no difference.
	// Either value also lets the rule share its hostname with such rules, which is otherwise a Conflict.
	//
	// To adopt, observe or share, the rule's namespace needs an access rule of the config with the kind Tunnel and
	// adopt: true. A ProviderConfig without access rules gives that to its own namespace only.
	// +optional
	// +kubebuilder:default=Never
	Adopt common.AdoptPolicy `json:"adopt,omitempty"`
}

// TunnelIngressRuleObservation is the rule as Cloudflare has it.
type TunnelIngressRuleObservation struct {
	// TunnelID is the tunnel that has the rule.
	// +optional
	TunnelID string `json:"tunnelID,omitempty"`

	// Hostname in canonical form. If the rule's marker is dropped or rewritten at Cloudflare, the rule is recognised
	// by this and by path. The external name is the hostname, followed by a space and the path if there is one.
	// +optional
	Hostname string `json:"hostname,omitempty"`

	// Path is the regular expression that cloudflared matches.
	// +optional
	Path string `json:"path,omitempty"`

	// Service is the origin as cloudflared knows it.
	// +optional
	Service string `json:"service,omitempty"`

	// AccessRequired is whether requests must have passed Cloudflare Access.
	// +optional
	AccessRequired bool `json:"accessRequired,omitempty"`

	// Marker is the ownership marker that the rule carries.
	// +optional
	Marker string `json:"marker,omitempty"`

	// PendingChange is the write that a ReadOnly config or the management
	// policies hold back, or that has not succeeded yet.
	// +optional
	PendingChange string `json:"pendingChange,omitempty"`
}

// TunnelIngressRuleSpec is the wanted state of a TunnelIngressRule.
type TunnelIngressRuleSpec struct {
	common.ManagedSpec `json:",inline"`

	// ForProvider is the wanted state at the vendor.
	ForProvider TunnelIngressRuleParameters `json:"forProvider"`
}

// TunnelIngressRuleStatus is the observed state of a TunnelIngressRule.
type TunnelIngressRuleStatus struct {
	xpv2.ManagedResourceStatus `json:",inline"`

	// AtProvider is the state at the vendor.
	// +optional
	AtProvider TunnelIngressRuleObservation `json:"atProvider,omitzero"`
}

// A TunnelIngressRule sends a hostname's requests through a Tunnel to an origin. The hostname also needs a proxied
// CNAME to the Tunnel's status.atProvider.cname; a PublicService makes both. Leave providerConfigRef out: the rule
// uses the Tunnel's config, with its mode and deletionPolicy.
//
// A hostname belongs to one namespace, and each of its paths to one rule. Any other rule reports Conflict, and takes
// over once the place is free. A rule that cloudflared would reject reports InvalidSpec and is never sent, so it holds
// up no other. A rule whose new spec is refused goes on serving its old one, for as long as the Tunnel admits that.
//
// A lone change is written at once. Under load, changes share writes that are up to eight seconds apart. A new
// hostname or path replaces the old one in a single write, and a rule that is changed, moved or removed by hand is
// repaired within two polls.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Namespaced,shortName=frule,categories={crossplane,managed,frontage}
// +kubebuilder:printcolumn:name="READY",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].status"
// +kubebuilder:printcolumn:name="SYNCED",type=string,JSONPath=".status.conditions[?(@.type=='Synced')].status"
// +kubebuilder:printcolumn:name="REASON",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].reason"
// +kubebuilder:printcolumn:name="HOSTNAME",type=string,JSONPath=".spec.forProvider.hostname"
// +kubebuilder:printcolumn:name="TUNNEL",type=string,JSONPath=".spec.forProvider.tunnelRef.name"
// +kubebuilder:printcolumn:name="SERVICE",type=string,priority=1,JSONPath=".status.atProvider.service"
// +kubebuilder:printcolumn:name="EXTERNAL-NAME",type=string,priority=1,JSONPath=".metadata.annotations.crossplane\\.io/external-name"
// +kubebuilder:printcolumn:name="AGE",type=date,JSONPath=".metadata.creationTimestamp"
type TunnelIngressRule struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	TunnelIngressRuleSpec `json:"spec"`
	// +optional
	TunnelIngressRuleStatus `json:"status,omitzero"`
}

// TunnelIngressRuleList is a list of TunnelIngressRules.
//
// +kubebuilder:object:root=true
type TunnelIngressRuleList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []TunnelIngressRule `json:"items"`
}

// GetItems returns the items as managed resources.
func (l *TunnelIngressRuleList) GetItems() []resource.Managed { return common.Items(l.Items) }
