apiVersion: dns.frontage.m.crossplane.io/v1alpha1
kind: Record
metadata:
  name: mail
  namespace: default
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: bind}
  forProvider:
    zone: example.org
    name: "@"
    type: MX
    ttl: 3600
    values: [10 mail.example.net, 20 backup.example.net]
---
apiVersion: dns.frontage.m.crossplane.io/v1alpha1
kind: Record
metadata:
  name: shop
  namespace: default
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: cloudflare}
  forProvider:
    name: shop.example.com
    type: CNAME
    values: [shop.example.net]
    cloudflare:
      proxied: true
      comment: The shop
      tags: ["team:web"]
