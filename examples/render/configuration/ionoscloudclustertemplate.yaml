apiVersion: frontage.crossplane.io/v1alpha1
kind: IonosCloudClusterTemplate
metadata:
  name: frankfurt
  namespace: default
spec:
  template:
    spec:
      providerConfigRef: {kind: ClusterProviderConfig, name: ionos}
      location: de/fra
