# Generated from apis/composite by go generate. Do not edit.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: publicservices.frontage.crossplane.io
spec:
  defaultCompositionRef:
    name: publicservices.frontage.crossplane.io
  group: frontage.crossplane.io
  names:
    categories:
    - frontage
    kind: PublicService
    plural: publicservices
    shortNames:
    - fpub
    singular: publicservice
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.url
      name: URL
      type: string
    - jsonPath: .status.conditions[?(@.type=='Configured')].reason
      name: REASON
      type: string
    - jsonPath: .status.conditions[?(@.type=='CertificateCovered')].reason
      name: CERTIFICATE
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=='Configured')].message
      name: MESSAGE
      priority: 1
      type: string
    name: v1alpha1
    referenceable: true
    schema:
      openAPIV3Schema:
        description: |-
          A PublicService puts a Service on the internet, through a Cloudflare tunnel. It composes a TunnelIngressRule and a
          shared, proxied CNAME Record, and is Ready when both are. The CNAME is created once the rule is Ready, so a rule
          that is refused never takes the name.

          The condition Configured names a mistake in hostname or tunnelRef, or else repeats the first problem of the rule or
          the Record. CertificateCovered says whether Cloudflare's free certificate covers the hostname, and never affects
          Ready.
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
            description: PublicServiceSpec asks for a Service to be reachable through
              a tunnel.
            properties:
              adopt:
                default: Never
                description: |-
                  Adopt takes over a rule and a CNAME that have no ownership marker, or whose resources are gone. IfIdentical does
                  so only when that changes nothing.
                enum:
                - Never
                - IfIdentical
                - Always
                type: string
              dns:
                description: DNS says who writes the hostname's CNAME.
                properties:
                  enabled:
                    description: |-
                      Enabled says whether a Record is composed. The default is true. With false, point the hostname at status.cname
                      yourself. An existing CNAME is then deleted, unless you first take Delete out of managementPolicies. Without a
                      Record, a new hostname or tunnel removes the old rule as soon as the new one is Ready.
                    type: boolean
                  providerConfigRef:
                    description: |-
                      ProviderConfigRef names the Cloudflare config that has the hostname's zone. The default is the tunnel's, which
                      other namespaces can use only if it is a ClusterProviderConfig.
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
                type: object
              hostname:
                description: |-
                  Hostname is a DNS name without a port. A first label of * matches one label or more. Exact hostnames are tried
                  first, then deeper wildcards, and then broader ones.
                maxLength: 255
                minLength: 1
                type: string
              managementPolicies:
                description: ManagementPolicies are passed to the rule and the Record.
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
                maxItems: 6
                type: array
              originOptions:
                description: OriginOptions say how cloudflared reaches the Service.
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
                        description: TeamName is the first label of the team's cloudflareaccess.com
                          name.
                        maxLength: 63
                        pattern: ^[a-zA-Z0-9][a-zA-Z0-9-]*$
                        type: string
                    required:
                    - audTags
                    - teamName
                    type: object
                  caPool:
                    description: CAPool verifies the origin with the tunnel's caPools
                      entry of that name.
                    maxLength: 50
                    type: string
                  connectTimeoutSeconds:
                    description: ConnectTimeoutSeconds bounds the making of a connection.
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
                    description: NoTLSVerify accepts any certificate from the origin.
                    type: boolean
                  originServerName:
                    description: OriginServerName is the name expected on the origin's
                      certificate.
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
              service:
                description: |-
                  Service in this namespace that gets the requests. If it or its port goes, the PublicService is not Ready, and
                  the rule and the CNAME stay.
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
                    - message: must be a number from 1 to 65535, or the name of one
                        of the Service's ports
                      rule: 'type(self) == int ? self >= 1 && self <= 65535 : size(self)
                        >= 1 && size(self) <= 63'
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
              tunnelRef:
                description: |-
                  TunnelRef names an ArgoTunnel or Tunnel. It is needed unless the Composition has a default. A namespace that the
                  tunnel's allowedRoutes does not admit gets no CNAME, and does not see the tunnel's ID or config. If the tunnel
                  goes, or stops admitting the hostname, the rule's resource and the Record remain, and the CNAME keeps its
                  target.
                properties:
                  name:
                    description: Name of the Tunnel, which an ArgoTunnel shares with
                      its Tunnel.
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    description: Namespace of the Tunnel. The default is this one.
                    maxLength: 63
                    type: string
                required:
                - name
                type: object
            required:
            - hostname
            - service
            type: object
            x-kubernetes-validations:
            - message: at most one of the fields in [pathPrefix pathRegex] may be
                set
              rule: '[has(self.pathPrefix),has(self.pathRegex)].filter(x,x==true).size()
                <= 1'
          status:
            description: PublicServiceStatus shows where the Service is published.
            properties:
              cname:
                description: CNAME is the target that the hostname's proxied CNAME
                  needs.
                type: string
              record:
                description: Record is the name of the composed Record, NAME-cname-DIGEST.
                type: string
              rule:
                description: |-
                  Rule is the name of the composed TunnelIngressRule, NAME-rule-DIGEST. It is made from the name of the
                  PublicService or its claim, so renaming that gives the rule another holder.
                type: string
              url:
                description: URL that reaches the Service once it is Ready.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
