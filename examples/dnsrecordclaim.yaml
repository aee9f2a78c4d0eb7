# A classic claim, from the optional claims package. Its spec is a DNSRecord's.
apiVersion: frontage.crossplane.io/v1alpha1
kind: DNSRecordClaim
metadata:
  name: hello
  namespace: default
spec:
  name: hello.example.org
  type: A
  values: [192.0.2.10]
