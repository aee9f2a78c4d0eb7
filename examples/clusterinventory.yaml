# Reports from every cluster that Cluster API has made in this namespace.
# The provider must run with --inventory-namespaces=default.
apiVersion: delivery.frontage.m.crossplane.io/v1alpha1
kind: ClusterInventory
metadata:
  name: fleet
  namespace: default
spec:
  secretSelector:
    matchExpressions:
    - {key: cluster.x-k8s.io/cluster-name, operator: Exists}
