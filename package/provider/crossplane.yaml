apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-frontage
  annotations:
    meta.crossplane.io/maintainer: The Frontage authors
    meta.crossplane.io/source: github.com/frontage-io/frontage
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: DNS zones and records, at a cost that follows zones and changes rather than records.
    meta.crossplane.io/readme: |
      Manages DNS zones and record sets, and touches only those that carry its
      ownership marker. Install configuration-frontage to get this provider
      together with the APIs for application teams.
spec:
  crossplane:
    version: ">=v2.4.3"
  capabilities:
  - safe-start
