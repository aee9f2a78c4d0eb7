apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-frontage
  annotations:
    meta.crossplane.io/maintainer: The Frontage authors
    meta.crossplane.io/source: github.com/frontage-io/frontage
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: The composition functions behind Frontage's APIs.
    meta.crossplane.io/readme: |
      Serves the Compositions of configuration-frontage and
      configuration-frontage-claims. The kind of a step's input picks the function.
spec:
  crossplane:
    version: ">=v2.4.3"
  capabilities:
  - composition
