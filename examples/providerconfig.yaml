# A team's own Cloudflare account. Put in its ID, and create the Secret:
#   kubectl create secret generic cloudflare-token --from-literal=token=TOKEN
# In the sandbox they are $SANDBOX_CLOUDFLARE_ACCOUNT and $SANDBOX_CLOUDFLARE_TOKEN.
apiVersion: frontage.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  name: blog
  namespace: default
spec:
  ownerID: prod-eu
  cloudflare:
    accountID: "ACCOUNT_ID"
    apiTokenSecretRef: {name: cloudflare-token, key: token}
  zones: [{name: blog.example}]
