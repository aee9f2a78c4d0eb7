apiVersion: dns.frontage.m.crossplane.io/v1alpha1
kind: RecordGroup
metadata:
  name: office
  namespace: default
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: bind}
  forProvider:
    zone: example.org
    records:
    - {name: wiki.office, type: CNAME, values: [files.office.example.org]}
    - {name: "@", type: TXT, values: [site-verification=abc], ownership: Values}
    zoneFile: |
      $TTL 3600
      files.office    A  192.0.2.20
      $GENERATE 1-9 desk$.office A 192.0.2.10$
