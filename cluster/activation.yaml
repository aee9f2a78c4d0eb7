# Activates Frontage's managed resource kinds. Until one is active, Crossplane
# runs the provider with no replicas.
#
# Both configuration packages ship this policy, each under its own name. Apply
# this file only if you install the provider alone, on a Crossplane whose
# default policy does not activate everything.
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: frontage
spec:
  activate:
  - "*.frontage.m.crossplane.io"
