# The DNS-01 solver for cert-manager, which is optional: see docs/guides/certificates.md.
# Install cert-manager first. A release puts in your registry and version.
#
# While no replica is ready, Kubernetes finishes deleting no namespace. To remove
# the solver, delete all of this file, and never the Deployment alone.
apiVersion: v1
kind: ServiceAccount
metadata: {name: frontage-acme-solver, namespace: crossplane-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "frontage:acme-solver"}
rules:
- {apiGroups: [acme.cert-manager.io], resources: [challenges], verbs: [list]}
- {apiGroups: [frontage.m.crossplane.io], resources: [clusterproviderconfigs, providerconfigs], verbs: [list]}
- {apiGroups: [dns.frontage.m.crossplane.io], resources: [records], verbs: [get, create, deletecollection]}
# The admission policy frontage-challenges asks for this.
- {apiGroups: [acme.frontage.crossplane.io], resources: [frontage], verbs: [publish]}
- {apiGroups: [""], resources: [namespaces], verbs: [get]}
- {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "frontage:acme-solver"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "frontage:acme-solver"}
subjects:
- {kind: ServiceAccount, name: frontage-acme-solver, namespace: crossplane-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: "frontage:acme-solver", namespace: kube-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: extension-apiserver-authentication-reader}
subjects:
- {kind: ServiceAccount, name: frontage-acme-solver, namespace: crossplane-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "frontage:acme-solver:caller"}
rules:
- {apiGroups: [acme.frontage.crossplane.io], resources: [frontage], verbs: [create]}
---
# Change the subject if cert-manager's controller runs under another account.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "frontage:acme-solver:caller"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "frontage:acme-solver:caller"}
subjects:
- {kind: ServiceAccount, name: cert-manager, namespace: cert-manager}
---
# A role cannot say which Records, so this keeps the solver to challenges.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: frontage-acme-solver}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [dns.frontage.m.crossplane.io], apiVersions: ["*"], resources: [records], operations: [CREATE, DELETE]}
  matchConditions:
  - name: solver
    expression: request.userInfo.username == 'system:serviceaccount:crossplane-system:frontage-acme-solver'
  variables:
  - name: record
    expression: "request.operation == 'DELETE' ? oldObject : object"
  validations:
  - expression: >-
      variables.record.metadata.?labels[?'frontage.m.crossplane.io/challenge'].orValue('') != '' &&
      variables.record.spec.forProvider.type == 'TXT' && variables.record.spec.forProvider.?ownership.orValue('') == 'Values'
    reason: Forbidden
    message: the solver may create and delete only the Records of challenges
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: frontage-acme-solver}
spec: {policyName: frontage-acme-solver, validationActions: [Deny]}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: frontage-acme-solver-root, namespace: crossplane-system}
spec: {selfSigned: {}}
---
# The CA keeps its key, so the API server trusts the old and the new certificate during a renewal.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: frontage-acme-solver-ca, namespace: crossplane-system}
spec:
  isCA: true
  commonName: frontage-acme-solver-ca
  duration: 87600h
  privateKey: {algorithm: ECDSA, rotationPolicy: Never}
  secretName: frontage-acme-solver-ca
  issuerRef: {name: frontage-acme-solver-root}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: frontage-acme-solver, namespace: crossplane-system}
spec: {ca: {secretName: frontage-acme-solver-ca}}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: frontage-acme-solver, namespace: crossplane-system}
spec:
  dnsNames: [frontage-acme-solver.crossplane-system.svc]
  privateKey: {algorithm: ECDSA}
  secretName: frontage-acme-solver-tls
  issuerRef: {name: frontage-acme-solver}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: frontage-acme-solver, namespace: crossplane-system}
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: frontage-acme-solver}
  template:
    metadata:
      labels: {app.kubernetes.io/name: frontage-acme-solver}
    spec:
      serviceAccountName: frontage-acme-solver
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/name: frontage-acme-solver}
      containers:
      - name: solver
        image: ghcr.io/frontage-io/frontage-acme-solver:v0.0.0-dev
        args: [--tls-certs-dir=/tls]
        # Managed control planes can usually reach the kubelet's port number, and few others.
        ports: [{name: https, containerPort: 10250}]
        readinessProbe:
          httpGet: {scheme: HTTPS, port: https, path: /healthz}
        livenessProbe:
          httpGet: {scheme: HTTPS, port: https, path: /healthz}
          timeoutSeconds: 5
          failureThreshold: 6
        lifecycle:
          preStop: {sleep: {seconds: 5}}
        resources:
          requests: {cpu: 10m, memory: 32Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts: [{name: tls, mountPath: /tls, readOnly: true}]
      volumes:
      - {name: tls, secret: {secretName: frontage-acme-solver-tls}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: frontage-acme-solver, namespace: crossplane-system}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: frontage-acme-solver}
---
apiVersion: v1
kind: Service
metadata: {name: frontage-acme-solver, namespace: crossplane-system}
spec:
  selector: {app.kubernetes.io/name: frontage-acme-solver}
  ports: [{name: https, port: 443, targetPort: https}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1alpha1.acme.frontage.crossplane.io
  annotations: {cert-manager.io/inject-ca-from: crossplane-system/frontage-acme-solver}
spec:
  group: acme.frontage.crossplane.io
  version: v1alpha1
  groupPriorityMinimum: 1000
  versionPriority: 15
  service: {name: frontage-acme-solver, namespace: crossplane-system}
