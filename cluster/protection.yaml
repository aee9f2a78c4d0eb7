# Deleting a package or a definition deletes every object of its kinds, and with
# them their records, tunnels and servers. This refuses it while any exists.
#
# The provider lists the kinds that have objects in this EnvironmentConfig.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: frontage-in-use
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: frontage-in-use
spec:
  failurePolicy: Fail
  paramKind: {apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig}
  matchConstraints:
    resourceRules:
    - operations: [DELETE]
      apiGroups: [pkg.crossplane.io]
      apiVersions: ["*"]
      resources: [configurations, configurationrevisions, providers, providerrevisions]
    - operations: [DELETE]
      apiGroups: [apiextensions.crossplane.io]
      apiVersions: ["*"]
      resources: [compositeresourcedefinitions, managedresourcedefinitions]
    - operations: [DELETE]
      apiGroups: [apiextensions.k8s.io]
      apiVersions: ["*"]
      resources: [customresourcedefinitions]
  matchConditions:
  # Crossplane prunes old revisions, which define nothing by themselves.
  - name: not-an-inactive-revision
    expression: dyn(oldObject).spec.?desiredState.orValue('') != 'Inactive'
  # Nor does a package that could never be pulled.
  - name: not-an-empty-package
    expression: >-
      !(request.kind.kind in ['Configuration', 'Provider']) || dyn(oldObject).?status.?currentRevision.orValue('') != ''
  variables:
  # What is being deleted, as Kind/name. A revision stands for its package.
  - name: target
    expression: >-
      request.kind.kind.endsWith('Revision')
      ? request.kind.kind.replace('Revision', '/') + string(oldObject.metadata.?labels[?'pkg.crossplane.io/package'].orValue(''))
      : request.kind.kind + '/' + string(oldObject.metadata.name)
  - name: reported
    expression: dyn(params).?data.?inUse.hasValue()
  - name: inUse
    expression: >-
      dyn(params).?data.?inUse.orValue([]).filter(u, variables.target in u.definedBy).map(u, string(u.resource))
  validations:
  - expression: size(variables.inUse) == 0
    reason: Forbidden
    messageExpression: >-
      'this would delete every object of its kinds, and what they hold at vendors. Delete them first, or follow
      the uninstall guide, which keeps every DNS answer. To see them: kubectl get -A ' + variables.inUse.join(',')
  - expression: >-
      variables.reported ||
      !variables.target.matches('(configuration|provider)-frontage(-claims)?$|[.]frontage([.]m)?[.]crossplane[.]io$')
    reason: Forbidden
    message: >-
      this would delete every object of its kinds, and the provider has not yet reported whether there are any. Wait until it
      runs as the ServiceAccount that rbac.yaml binds, or delete the ValidatingAdmissionPolicyBinding frontage-in-use
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: frontage-in-use
spec:
  policyName: frontage-in-use
  validationActions: [Deny]
  # Deny would refuse the deletion of everybody's packages and CRDs.
  paramRef: {name: frontage-in-use, parameterNotFoundAction: Allow}
---
# A Record with this label is an ACME challenge, which may be written below a name that the namespace has. The same
# value would prove that name's wildcard, so only the solver may choose it. Others may still edit the rest, and delete it.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: frontage-challenges
spec:
  failurePolicy: Fail
  matchConstraints:
    objectSelector:
      matchExpressions: [{key: frontage.m.crossplane.io/challenge, operator: Exists}]
    resourceRules:
    - {operations: [CREATE, UPDATE], apiGroups: [dns.frontage.m.crossplane.io], apiVersions: ["*"], resources: [records]}
  variables:
  - name: label
    expression: object.metadata.?labels[?'frontage.m.crossplane.io/challenge'].orValue('')
  - name: unchanged
    expression: >-
      oldObject != null && variables.label == oldObject.metadata.?labels[?'frontage.m.crossplane.io/challenge'].orValue('') &&
      object.spec.forProvider.?values.orValue([]) == oldObject.spec.forProvider.?values.orValue([])
  validations:
  - expression: >-
      variables.label == '' || variables.unchanged ||
      authorizer.group('acme.frontage.crossplane.io').resource('frontage').check('publish').allowed()
    reason: Forbidden
    message: >-
      only the solver for cert-manager may write the values of a Record with the label frontage.m.crossplane.io/challenge:
      remove the label, or ask cert-manager for a Certificate
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: frontage-challenges
spec:
  policyName: frontage-challenges
  validationActions: [Deny]
---
# The provider's metrics name configs, zones and workloads, and its port has no
# authentication. A release puts in the name that your registry gives the Provider.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: provider-frontage
  namespace: crossplane-system
spec:
  podSelector:
    matchLabels: {pkg.crossplane.io/provider: frontage-io-provider-frontage}
  policyTypes: [Ingress]
  ingress:
  - from:
    - podSelector: {}
    - namespaceSelector:
        matchLabels: {frontage.crossplane.io/metrics: enabled}
