# One zone for all teams, each under its own namespace's name. Put in your
# account's ID, and store an API token in the Secret. The sandbox has that
# Secret, and its account is $SANDBOX_CLOUDFLARE_ACCOUNT.
apiVersion: frontage.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata:
  name: teams
spec:
  ownerID: prod-eu
  cloudflare:
    accountID: "ACCOUNT_ID"
    apiTokenSecretRef: {namespace: crossplane-system, name: cloudflare, key: token}
  zones: [{name: example.com}]
  access:
  - namespaces: ["team-*"]
    kinds: [Record]
    hostnames: ["*.{namespace}.example.com"]
  sources:
  - {kind: Ingress, className: public}
  rateLimit: {percent: 50}
  reconciliationPolicy:
    exponentialFailureRateLimiter: {baseDelay: 2s, maxDelay: 5m}
