# Generated from apis/composite by go generate. Do not edit.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: ionoscloudclustertemplates.frontage.crossplane.io
spec:
  compositeTypeRef:
    apiVersion: frontage.crossplane.io/v1alpha1
    kind: IonosCloudClusterTemplate
  mode: Pipeline
  pipeline:
  - functionRef:
      name: frontage-io-function-frontage
    input:
      apiVersion: fn.frontage.crossplane.io/v1alpha1
      kind: IonosCloudClusterTemplateInput
    step: ionoscloudclustertemplate
