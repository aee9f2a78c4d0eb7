# Lets whoever holds Kubernetes' admin, edit or view role in a namespace use
# Frontage there, and lets Crossplane compose what Frontage needs. A Crossplane
# package cannot ship roles, so apply this file once.
#
# Resources are listed by name because "*" would include their status, which
# the provider and the functions trust, and the cluster-scoped kinds.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:aggregate-to-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
- apiGroups: [frontage.crossplane.io]
  resources: [dnsrecords, dnsrecordclaims, argotunnels, publicservices, publicserviceclaims,
    ionoscloudclusters, ionoscloudmachines, deploymentdescriptors, deploymentdescriptorclaims, azureresourcegraphs,
    externaldnses, externaldnsclaims, ionoscloudclustertemplates, ionoscloudmachinetemplates]
  verbs: [create, update, patch, delete, deletecollection]
- apiGroups: [dns.frontage.m.crossplane.io]
  resources: [records, recordgroups, zones]
  verbs: [create, update, patch, delete, deletecollection]
# For frontage why, history and undo.
- apiGroups: [dns.frontage.m.crossplane.io]
  resources: [lookups]
  verbs: [create, get, list, watch, delete, deletecollection]
- apiGroups: [cloudflare.frontage.m.crossplane.io]
  resources: [tunnels, tunnelingressrules, tunnelroutes]
  verbs: [create, update, patch, delete, deletecollection]
- apiGroups: [ionos.frontage.m.crossplane.io]
  resources: [datacenters, lans, ipblocks, servers, volumes, nics, firewallrules, ipfailovers]
  verbs: [create, update, patch, delete, deletecollection]
- apiGroups: [azure.frontage.m.crossplane.io]
  resources: [fluxinventories]
  verbs: [create, update, patch, delete, deletecollection]
- apiGroups: [delivery.frontage.m.crossplane.io]
  resources: [reconcilers, clusterinventories]
  verbs: [create, update, patch, delete, deletecollection]
- apiGroups: [frontage.m.crossplane.io]
  resources: [providerconfigs]
  verbs: [create, update, patch, delete, deletecollection]
---
# Kubernetes folds view into edit, and edit into admin.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:aggregate-to-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
- apiGroups: [frontage.crossplane.io]
  resources: [dnsrecords, dnsrecordclaims, argotunnels, publicservices, publicserviceclaims,
    ionoscloudclusters, ionoscloudmachines, deploymentdescriptors, deploymentdescriptorclaims, azureresourcegraphs,
    externaldnses, externaldnsclaims, ionoscloudclustertemplates, ionoscloudmachinetemplates]
  verbs: [get, list, watch]
- apiGroups: [dns.frontage.m.crossplane.io]
  resources: [records, recordgroups, zones]
  verbs: [get, list, watch]
- apiGroups: [cloudflare.frontage.m.crossplane.io]
  resources: [tunnels, tunnelingressrules, tunnelroutes]
  verbs: [get, list, watch]
- apiGroups: [ionos.frontage.m.crossplane.io]
  resources: [datacenters, lans, ipblocks, servers, volumes, nics, firewallrules, ipfailovers]
  verbs: [get, list, watch]
- apiGroups: [azure.frontage.m.crossplane.io]
  resources: [fluxinventories]
  verbs: [get, list, watch]
- apiGroups: [delivery.frontage.m.crossplane.io]
  resources: [reconcilers, rolloutsummaries, clusterinventories]
  verbs: [get, list, watch]
- apiGroups: [frontage.m.crossplane.io]
  resources: [providerconfigs]
  verbs: [get, list, watch]
---
# Bind this in a namespace that the platform team names for reports, to those
# who run frontage gate or frontage status.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:report-reader
rules:
- apiGroups: [azure.frontage.m.crossplane.io]
  resources: [fluxinventories]
  verbs: [get, list, watch]
- apiGroups: [delivery.frontage.m.crossplane.io]
  resources: [reconcilers, clusterinventories]
  verbs: [get, list, watch]
---
# Bind this with a ClusterRoleBinding, to those who run frontage approve. No
# tenant role aggregates it: it shows and decides every namespace's deletions.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:approver
rules:
- apiGroups: [frontage.m.crossplane.io]
  resources: [helddeletions]
  verbs: [get, list, watch, patch]
- apiGroups: [frontage.m.crossplane.io]
  resources: [clusterproviderconfigs, providerconfigs]
  verbs: [get]
---
# Bind this with a ClusterRoleBinding, to those who may see every namespace's
# names and values. No tenant role aggregates it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:journal-reader
rules:
- apiGroups: [dns.frontage.m.crossplane.io]
  resources: [journalentries]
  verbs: [get, list, watch]
- apiGroups: [frontage.m.crossplane.io]
  resources: [helddeletions]
  verbs: [get, list, watch]
---
# What Crossplane needs for Frontage beyond its own rights: to compose
# cloudflared's disruption budget and network policy, and to read a descriptor's
# origin and the labels of a namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:aggregate-to-crossplane
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [networking.k8s.io]
  resources: [networkpolicies]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch]
- apiGroups: [kustomize.toolkit.fluxcd.io]
  resources: [kustomizations]
  verbs: [get, list, watch]
- apiGroups: [argoproj.io]
  resources: [applications]
  verbs: [get, list, watch]
---
# Cluster API's controllers take this role on, where they are installed.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:aggregate-to-cluster-api
  labels:
    cluster.x-k8s.io/aggregate-to-manager: "true"
    kubeadm.controlplane.cluster.x-k8s.io/aggregate-to-manager: "true"
rules:
- apiGroups: [frontage.crossplane.io]
  resources: [ionoscloudclusters, ionoscloudmachines, ionoscloudclustertemplates, ionoscloudmachinetemplates]
  verbs: [get, list, watch, create, update, patch, delete]
---
# What the provider needs beyond its own kinds: to hold an IonosCloudCluster
# until its machines are gone, to prune an inventory's reports, to match a
# namespaceSelector, and to see where a tunnel rule's Service leads.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:provider
rules:
- apiGroups: [frontage.crossplane.io]
  resources: [ionoscloudclusters, ionoscloudmachines]
  verbs: [get, list, watch, patch]
# To be Cluster API's infrastructure provider. Nothing is watched where that is not installed.
- apiGroups: [frontage.crossplane.io]
  resources: [ionoscloudclusters/status, ionoscloudmachines/status]
  verbs: [patch]
- apiGroups: [frontage.crossplane.io]
  resources: [ionoscloudmachines/finalizers]
  verbs: [update]
- apiGroups: [cluster.x-k8s.io]
  resources: [clusters, machines]
  verbs: [list, watch]
- apiGroups: [ipam.cluster.x-k8s.io]
  resources: [ipaddressclaims]
  verbs: [get, list, watch, create, patch, delete]
- apiGroups: [ipam.cluster.x-k8s.io]
  resources: [ipaddresses]
  verbs: [get]
# To hold an ArgoTunnel while its tunnel serves others, and to say so.
- apiGroups: [frontage.crossplane.io]
  resources: [argotunnels]
  verbs: [get, list, watch, patch]
- apiGroups: [frontage.crossplane.io]
  resources: [argotunnels/status]
  verbs: [update]
# To delete what a cluster or a machine has composed while that waits for it.
- apiGroups: [ionos.frontage.m.crossplane.io]
  resources: [datacenters, lans, ipblocks, servers, volumes, nics, firewallrules, ipfailovers]
  verbs: [delete]
- apiGroups: [dns.frontage.m.crossplane.io]
  resources: [records]
  verbs: [delete]
- apiGroups: [frontage.m.crossplane.io]
  resources: [providerconfigs]
  verbs: [delete]
- apiGroups: [delivery.frontage.m.crossplane.io]
  resources: [reconcilers]
  verbs: [delete]
# To remove what is no longer held, and the journal's old entries. Crossplane
# gives a provider no right to delete its own kinds.
- apiGroups: [frontage.m.crossplane.io]
  resources: [helddeletions]
  verbs: [delete]
- apiGroups: [dns.frontage.m.crossplane.io]
  resources: [journalentries]
  verbs: [delete]
- apiGroups: [""]
  resources: [namespaces, services]
  verbs: [get, list, watch]
# To read what a config's sources list. Nothing is watched until one does.
- apiGroups: [networking.k8s.io]
  resources: [ingresses]
  verbs: [list, watch]
- apiGroups: [gateway.networking.k8s.io]
  resources: [gateways, httproutes, grpcroutes, tlsroutes]
  verbs: [list, watch]
- apiGroups: [externaldns.k8s.io]
  resources: [dnsendpoints]
  verbs: [list, watch]
# To remove the Lookups that a command has left behind.
- apiGroups: [dns.frontage.m.crossplane.io]
  resources: [lookups]
  verbs: [delete]
# To tell the policy in protection.yaml which kinds have objects, and what defines them.
- apiGroups: [frontage.crossplane.io]
  resources: ["*"]
  verbs: [list, watch]
- apiGroups: [apiextensions.crossplane.io]
  resources: [compositeresourcedefinitions, managedresourcedefinitions]
  verbs: [get]
- apiGroups: [apiextensions.crossplane.io]
  resources: [environmentconfigs]
  resourceNames: [frontage-in-use]
  verbs: [get, patch]
---
# runtime.yaml names the provider's ServiceAccount. Change the namespace if
# Crossplane runs in another.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: frontage:provider
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "frontage:provider"}
subjects:
- {kind: ServiceAccount, namespace: crossplane-system, name: provider-frontage}
---
# Crossplane binds the roles below to each external-dns. It cannot write roles,
# nor bind any other that holds more than it has itself.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:bind-external-dns
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
- apiGroups: [rbac.authorization.k8s.io]
  resources: [rolebindings, clusterrolebindings]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterroles]
  verbs: [bind]
  resourceNames:
  - frontage:external-dns:service
  - frontage:external-dns:ingress
  - frontage:external-dns:crd
  - frontage:external-dns:gateway-httproute
  - frontage:external-dns:gateway-grpcroute
  - frontage:external-dns:gateway-tlsroute
  - frontage:external-dns:gateway-tcproute
  - frontage:external-dns:gateway-udproute
  - frontage:external-dns:openshift-route
  - frontage:external-dns:nodes
  - frontage:external-dns:namespaces
  - frontage:external-dns:gateways
---
# What external-dns needs, one role for each source.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:service
rules:
- apiGroups: [""]
  resources: [services, pods]
  verbs: [get, list, watch]
- apiGroups: [discovery.k8s.io]
  resources: [endpointslices]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:ingress
rules:
- apiGroups: [networking.k8s.io]
  resources: [ingresses]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:crd
rules:
- apiGroups: [externaldns.k8s.io]
  resources: [dnsendpoints]
  verbs: [get, list, watch]
- apiGroups: [externaldns.k8s.io]
  resources: [dnsendpoints/status]
  verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:gateway-httproute
rules:
- apiGroups: [gateway.networking.k8s.io]
  resources: [gateways, httproutes]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:gateway-grpcroute
rules:
- apiGroups: [gateway.networking.k8s.io]
  resources: [gateways, grpcroutes]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:gateway-tlsroute
rules:
- apiGroups: [gateway.networking.k8s.io]
  resources: [gateways, tlsroutes]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:gateway-tcproute
rules:
- apiGroups: [gateway.networking.k8s.io]
  resources: [gateways, tcproutes]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:gateway-udproute
rules:
- apiGroups: [gateway.networking.k8s.io]
  resources: [gateways, udproutes]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:openshift-route
rules:
- apiGroups: [route.openshift.io]
  resources: [routes]
  verbs: [get, list, watch]
---
# What some sources read outside their namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:nodes
rules:
- apiGroups: [""]
  resources: [nodes]
  verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:namespaces
rules:
- apiGroups: [""]
  resources: [namespaces]
  verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: frontage:external-dns:gateways
rules:
- apiGroups: [gateway.networking.k8s.io]
  resources: [gateways]
  verbs: [list, watch]
