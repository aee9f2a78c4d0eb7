---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.20.0
  name: tunnelingressrules.cloudflare.frontage.m.crossplane.io
spec:
  group: cloudflare.frontage.m.crossplane.io
  names:
    categories:
    - crossplane
    - managed
    - frontage
    kind: TunnelIngressRule
    listKind: TunnelIngressRuleList
    plural: tunnelingressrules
    shortNames:
    - frule
    singular: tunnelingressrule
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: READY
      type: string
    - jsonPath: .status.conditions[?(@.type=='Synced')].status
      name: SYNCED
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: REASON
      type: string
    - jsonPath: .spec.forProvider.hostname
      name: HOSTNAME
      type: string
    - jsonPath: .spec.forProvider.tunnelRef.name
      name: TUNNEL
      type: string
    - jsonPath: .status.atProvider.service
      name: SERVICE
      priority: 1
      type: string
    - jsonPath: .metadata.annotations.crossplane\.io/external-name
      name: EXTERNAL-NAME
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: AGE
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          A TunnelIngressRule sends a hostname's requests through a Tunnel to an origin. The hostname also needs a proxied
          CNAME to the Tunnel's status.atProvider.cname; a PublicService makes both. Leave providerConfigRef out: the rule
          uses the Tunnel's config, with its mode and deletionPolicy.

          A hostname belongs to one namespace, and each of its paths to one rule. Any other rule reports Conflict, and takes
          over once the place is free. A rule that cloudflared would reject reports InvalidSpec and is never sent, so it holds
          up no other. A rule whose new spec is refused goes on serving its old one, for as long as the Tunnel admits that.

          A lone change is written at once. Under load, changes share writes that are up to eight seconds apart. A new
          hostname or path replaces the old one in a single write, and a rule that is changed, moved or removed by hand is
          repaired within two polls.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: TunnelIngressRuleSpec is the wanted state of a TunnelIngressRule.
            properties:
              forProvider:
                description: ForProvider is the wanted state at the vendor.
                properties:
                  adopt:
                    default: Never
                    description: |-
                      Adopt takes over a rule for the same hostname and path that has no ownership marker, or whose resource is gone.
                      IfIdentical does so only if origin and options are the same, where a default that is spelt out is no difference.
                      Either value also lets the rule share its hostname with such rules, which is otherwise a Conflict.

                      To adopt, observe or share, the rule's namespace needs an access rule of the config with the kind Tunnel and
                      adopt: true. A ProviderConfig without access rules gives that to its own namespace only.
                    enum:
                    - Never
                    - IfIdentical
                    - Always
                    type: string
                  hostname:
                    description: |-
                      Hostname is a DNS name without a port. A first label of * matches one label or more. Exact hostnames are tried
                      first, then deeper wildcards, and then broader ones.
                    maxLength: 255
                    minLength: 1
                    type: string
                  origin:
                    description: Origin is where requests go.
                    properties:
                      service:
                        description: |-
                          Service is a Service in the rule's namespace, and the only origin for a rule outside the tunnel's namespace. The
                          provider needs the rights in cluster/rbac.yaml to see Services. Without them it adds and changes no rule that
                          leads to one, and Synced says so. It does not read EndpointSlices, so whoever may write those can redirect any
                          Service. Kubernetes' edit and admin roles may not.
                        properties:
                          name:
                            description: |-
                              Name of the Service. While it does not exist, the rule reports Waiting and writes nothing, and what it has on
                              the tunnel stays. Whether any pod is behind the Service is not checked. On another namespace's tunnel it must
                              select pods, unless the tunnel's allowedRoutes has allowExternalServices for the rule.
                            maxLength: 63
                            pattern: ^[a-z0-9]([a-z0-9-]*[a-z0-9])?$
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            description: |-
                              Port is a TCP port of the Service, by its number or its name. A rule that gives the name follows a change of the
                              number. While the Service lacks the port, the rule reports Waiting. A headless Service is called at its
                              targetPort; if that is a name, give the pods' number. One of type ExternalName need not list its ports.
                            x-kubernetes-int-or-string: true
                            x-kubernetes-validations:
                            - message: must be a number from 1 to 65535, or the name
                                of one of the Service's ports
                              rule: 'type(self) == int ? self >= 1 && self <= 65535
                                : size(self) >= 1 && size(self) <= 63'
                          protocol:
                            description: |-
                              Protocol that the port speaks. The default comes from the port's appProtocol, or else its name, up to the first
                              hyphen: http, ws and h2c give http, https and wss give https, and ssh and rdp give themselves. Failing that,
                              ports 443 and 8443 are https, 22 is ssh, 3389 is rdp, and any other is http.

                              The default never changes a rule that already calls the same port with plain HTTP. Such a rule goes on serving,
                              and reports InvalidSpec until this field is set. Over https cloudflared checks the origin's certificate, so most
                              origins also need originServerName, caPool or noTLSVerify in originOptions.
                            enum:
                            - http
                            - https
                            - tcp
                            - ssh
                            - rdp
                            type: string
                        required:
                        - name
                        - port
                        type: object
                      statusCode:
                        description: StatusCode answers every request with that HTTP
                          status.
                        format: int32
                        maximum: 999
                        minimum: 100
                        type: integer
                      url:
                        description: URL is SCHEME://HOST[:PORT] with http, https,
                          tcp, ssh or rdp and no path, or unix:PATH or unix+tls:PATH.
                        maxLength: 512
                        minLength: 1
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: exactly one of the fields in [service url statusCode]
                        must be set
                      rule: '[has(self.service),has(self.url),has(self.statusCode)].filter(x,x==true).size()
                        == 1'
                  originOptions:
                    description: OriginOptions say how cloudflared reaches the origin.
                    properties:
                      access:
                        description: |-
                          Access requires Cloudflare Access for this rule. A requirement on the
                          tunnel takes its place.
                        properties:
                          audTags:
                            description: AudTags are the applications' audience tags.
                            items:
                              maxLength: 128
                              minLength: 1
                              type: string
                            maxItems: 32
                            minItems: 1
                            type: array
                          teamName:
                            description: TeamName is the first label of the team's
                              cloudflareaccess.com name.
                            maxLength: 63
                            pattern: ^[a-zA-Z0-9][a-zA-Z0-9-]*$
                            type: string
                        required:
                        - audTags
                        - teamName
                        type: object
                      caPool:
                        description: CAPool verifies the origin with the tunnel's
                          caPools entry of that name.
                        maxLength: 50
                        type: string
                      connectTimeoutSeconds:
                        description: ConnectTimeoutSeconds bounds the making of a
                          connection.
                        format: int32
                        maximum: 86400
                        minimum: 1
                        type: integer
                      http2Origin:
                        description: HTTP2Origin speaks HTTP/2 to an https origin.
                        type: boolean
                      httpHostHeader:
                        description: HTTPHostHeader replaces each request's Host header.
                        maxLength: 260
                        pattern: ^[\]\[a-zA-Z0-9._:-]+$
                        type: string
                      keepAliveTimeoutSeconds:
                        description: KeepAliveTimeoutSeconds is how long an idle connection
                          is kept.
                        format: int32
                        maximum: 86400
                        minimum: 1
                        type: integer
                      noTLSVerify:
                        description: NoTLSVerify accepts any certificate from the
                          origin.
                        type: boolean
                      originServerName:
                        description: OriginServerName is the name expected on the
                          origin's certificate.
                        maxLength: 253
                        pattern: ^[a-zA-Z0-9*._-]+$
                        type: string
                      proxyAddress:
                        description: |-
                          ProxyAddress is the IP address of cloudflared's proxy for a TCP origin.
                          Like the other proxy options, only for the tunnel's own namespace.
                        maxLength: 45
                        type: string
                      proxyPort:
                        description: ProxyPort is the port of that proxy.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                      proxyType:
                        description: ProxyType socks makes that proxy speak SOCKS5.
                        enum:
                        - socks
                        type: string
                      tcpKeepAliveSeconds:
                        description: TCPKeepAliveSeconds is the time between TCP keep-alive
                          packets.
                        format: int32
                        maximum: 86400
                        minimum: 1
                        type: integer
                      tlsTimeoutSeconds:
                        description: TLSTimeoutSeconds bounds the TLS handshake.
                        format: int32
                        maximum: 86400
                        minimum: 1
                        type: integer
                    type: object
                  pathPrefix:
                    description: |-
                      PathPrefix matches whole path segments, as in an Ingress: /api matches /api and /api/v1, and not /apiary. It is
                      stored as the regular expression ^/api(/|$). A pattern such as /* or /users/{id} is refused, so percent-encode
                      such a character to mean it literally. Longer prefixes are tried first, and a rule without a path last.
                    maxLength: 512
                    type: string
                    x-kubernetes-validations:
                    - message: must start with /
                      rule: self.startsWith('/')
                  pathRegex:
                    description: |-
                      PathRegex is a Go regular expression that may match anywhere in the path. A hostname's expressions are tried
                      before its prefixes, with the longer first.
                    maxLength: 512
                    type: string
                  tunnelRef:
                    description: |-
                      TunnelRef names the Tunnel. Immutable. The rule reports Waiting while the Tunnel is missing or not yet created,
                      and Forbidden unless its allowedRoutes admits this namespace and hostname. The config's access rules are not
                      asked about that. If the Tunnel's managementPolicies lack Update, changes wait with the reason ReadOnly, and
                      deleting this resource leaves the rule on the tunnel.
                    properties:
                      name:
                        description: Name of the Tunnel, which an ArgoTunnel shares
                          with its Tunnel.
                        maxLength: 253
                        minLength: 1
                        type: string
                      namespace:
                        description: Namespace of the Tunnel. The default is this
                          one.
                        maxLength: 63
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-validations:
                    - message: 'is immutable: create another rule for another tunnel'
                      rule: self == oldSelf
                required:
                - hostname
                - origin
                - tunnelRef
                type: object
                x-kubernetes-validations:
                - message: at most one of the fields in [pathPrefix pathRegex] may
                    be set
                  rule: '[has(self.pathPrefix),has(self.pathRegex)].filter(x,x==true).size()
                    <= 1'
              managementPolicies:
                default:
                - '*'
                description: |-
                  THIS IS A BETA FIELD. It is on by default but can be opted out
                  through a Crossplane feature flag.
                  ManagementPolicies specify the array of actions Crossplane is allowed to
                  take on the managed and external resources.
                  See the design doc for more information: https://github.com/crossplane/crossplane/blob/499895a25d1a1a0ba1604944ef98ac7a1a71f197/design/design-doc-observe-only-resources.md?plain=1#L223
                  and this one: https://github.com/crossplane/crossplane/blob/444267e84783136daa93568b364a5f01228cacbe/design/one-pager-ignore-changes.md
                items:
                  description: |-
                    A ManagementAction represents an action that the Crossplane controllers
                    can take on an external resource.
                  enum:
                  - Observe
                  - Create
                  - Update
                  - Delete
                  - LateInitialize
                  - '*'
                  type: string
                type: array
              providerConfigRef:
                default:
                  kind: ClusterProviderConfig
                  name: default
                description: |-
                  ProviderConfigReference specifies how the provider that will be used to
                  create, observe, update, and delete this managed resource should be
                  configured.
                properties:
                  kind:
                    description: Kind of the referenced object.
                    type: string
                  name:
                    description: Name of the referenced object.
                    type: string
                required:
                - kind
                - name
                type: object
              writeConnectionSecretToRef:
                description: |-
                  WriteConnectionSecretToReference specifies the namespace and name of a
                  Secret to which any connection details for this managed resource should
                  be written. Connection details frequently include the endpoint, username,
                  and password required to connect to the managed resource.
                properties:
                  name:
                    description: Name of the secret.
                    type: string
                required:
                - name
                type: object
            required:
            - forProvider
            type: object
          status:
            description: TunnelIngressRuleStatus is the observed state of a TunnelIngressRule.
            properties:
              atProvider:
                description: AtProvider is the state at the vendor.
                properties:
                  accessRequired:
                    description: AccessRequired is whether requests must have passed
                      Cloudflare Access.
                    type: boolean
                  hostname:
                    description: |-
                      Hostname in canonical form. If the rule's marker is dropped or rewritten at Cloudflare, the rule is recognised
                      by this and by path. The external name is the hostname, followed by a space and the path if there is one.
                    type: string
                  marker:
                    description: Marker is the ownership marker that the rule carries.
                    type: string
                  path:
                    description: Path is the regular expression that cloudflared matches.
                    type: string
                  pendingChange:
                    description: |-
                      PendingChange is the write that a ReadOnly config or the management
                      policies hold back, or that has not succeeded yet.
                    type: string
                  service:
                    description: Service is the origin as cloudflared knows it.
                    type: string
                  tunnelID:
                    description: TunnelID is the tunnel that has the rule.
                    type: string
                type: object
              conditions:
                description: Conditions of the resource.
                items:
                  description: A Condition that may apply to a resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        LastTransitionTime is the last time this condition transitioned from one
                        status to another.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        A Message containing details about this condition's last transition from
                        one status to another, if any.
                      type: string
                    observedGeneration:
                      description: |-
                        ObservedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      type: integer
                    reason:
                      description: A Reason for this condition's last transition from
                        one status to another.
                      type: string
                    status:
                      description: Status of this condition; is it currently True,
                        False, or Unknown?
                      type: string
                    type:
                      description: |-
                        Type of this condition. At most one of each condition type may apply to
                        a resource at any point in time.
                      type: string
                  required:
                  - lastTransitionTime
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              lastHandledReconcileAt:
                description: |-
                  LastHandledReconcileAt holds the value of the most recent
                  reconcile-requested-at annotation token that the controller has
                  processed. Users can compare this to the annotation to determine
                  whether a reconcile request has been handled.
                type: string
              observedGeneration:
                description: |-
                  ObservedGeneration is the latest metadata.generation
                  which resulted in either a ready state, or stalled due to error
                  it can not recover from without human intervention.
                format: int64
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
