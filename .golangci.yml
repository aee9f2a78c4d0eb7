version: "2"

run:
  tests: true

linters:
  # errcheck, ineffassign, staticcheck and unused. make lint runs go vet itself.
  default: standard
  disable:
  - govet
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - durationcheck
  - errorlint
  - forbidigo
  - gocheckcompilerdirectives
  - gochecknoinits
  - gocognit
  - lll
  - makezero
  - nilnesserr
  - noctx
  - nolintlint
  - reassign
  - unconvert
  - usestdlibvars
  - usetesting
  - wastedassign

  settings:
    forbidigo:
      forbid:
      - pattern: \bNewDefaultAzureCredential$
        msg: the default chain takes whatever identity it finds, and probes the metadata address
    gocognit:
      min-complexity: 30
    lll:
      line-length: 160
    nolintlint:
      require-explanation: true
      require-specific: true

    # Imports point the way that data flows: composite, function, managed
    # resource, controller, client, vendor.
    depguard:
      rules:
        product:
          files: ["${base-path}/apis/**", "${base-path}/cmd/**", "${base-path}/internal/**", "${base-path}/functions/**", "!$test"]
          deny:
          - pkg: github.com/frontage-io/frontage/test
            desc: product code does not import tests, the sandbox or a simulator
          - pkg: github.com/frontage-io/frontage/tools
            desc: product code does not import what builds it
        sandbox:
          files: ["${base-path}/test/{sandbox,simulator}/**", "${base-path}/tools/xpkg/**"]
          deny:
          - pkg: github.com/frontage-io/frontage/internal
            desc: a simulator shares no logic with the product, and the sandbox would restart whenever that code changed
          - pkg: github.com/frontage-io/frontage/apis
            desc: a simulator shares no logic with the product, and the sandbox would restart whenever that code changed
        dns-model:
          files: ["${base-path}/internal/dns/*.go", "${base-path}/internal/dns/{plan,zonefile,zonesync}/**"]
          deny:
          - pkg: k8s.io
            desc: the DNS model knows no Kubernetes
          - pkg: sigs.k8s.io
            desc: the DNS model knows no Kubernetes
          - pkg: net/http
            desc: the DNS model knows no HTTP
        functions:
          files: ["${base-path}/functions/**"]
          deny:
          - pkg: github.com/frontage-io/frontage/internal/providerconfig
            desc: a function does no I/O
          - pkg: github.com/frontage-io/frontage/internal/dns/backend
            desc: a function does no I/O
          - pkg: github.com/frontage-io/frontage/internal/clients/transport
            desc: a function does no I/O
          - pkg: k8s.io/client-go
            desc: a function does no I/O
          - pkg: net/http
            desc: a function does no I/O
        apis:
          files: ["${base-path}/apis/**"]
          deny:
          - pkg: github.com/frontage-io/frontage/internal
            desc: the API types depend on no other code of ours
          - pkg: github.com/frontage-io/frontage/functions
            desc: the API types depend on no other code of ours
        clients:
          files:
          - ${base-path}/internal/{clients,tunnel,fault}/**
          - ${base-path}/internal/ownership/*.go
          - ${base-path}/internal/dns/backend/**
          deny:
          - pkg: sigs.k8s.io/controller-runtime
            desc: what talks to vendors does not talk to Kubernetes
          - pkg: github.com/frontage-io/frontage/internal/providerconfig
            desc: a provider config opens a client, never the reverse
          - pkg: github.com/frontage-io/frontage/functions
            desc: what talks to vendors knows no composite
        command-line:
          files: ["$all", "!${base-path}/cmd/**", "!${base-path}/internal/cli/**", "!${base-path}/test/**"]
          deny:
          - pkg: github.com/frontage-io/frontage/internal/cli$
            desc: only cmd/ wires the command line
          - pkg: github.com/frontage-io/frontage/internal/cli/
            desc: only cmd/ wires the command line
        controllers:
          files: ["$all", "!${base-path}/cmd/**", "!${base-path}/internal/controller/**"]
          deny:
          - pkg: github.com/frontage-io/frontage/internal/controller
            desc: only cmd/ wires controllers
        cloudflare-sdk:
          files: ["$all", "!${base-path}/internal/clients/cloudflareapi/**", "!${base-path}/test/simulator/cloudflare/*_test.go"]
          deny:
          - pkg: github.com/cloudflare/cloudflare-go
            desc: only internal/clients/cloudflareapi imports the SDK
        ionos-sdk:
          files: ["$all", "!${base-path}/internal/clients/ionosapi/**"]
          deny:
          - pkg: github.com/ionos-cloud/sdk-go
            desc: SDK types stay inside internal/clients/ionosapi
        assertions:
          deny:
          - pkg: github.com/stretchr/testify
            desc: tests are tables compared with go-cmp
          - pkg: github.com/onsi
            desc: tests are tables compared with go-cmp

  exclusions:
    presets:
    - std-error-handling
    rules:
    - path: _test\.go
      linters: [gocognit, noctx]
    # A marker for a generator, and a struct's tag, cannot be broken.
    - source: '^\s*// \+|\s`\w+:".*"`$'
      linters: [lll]

formatters:
  enable:
  - gci
  - gofmt
  settings:
    gci:
      sections: [standard, default, localmodule]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
