# Generated from apis/composite by go generate. Do not edit.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: deploymentdescriptors.frontage.crossplane.io
spec:
  defaultCompositionRef:
    name: deploymentdescriptors.frontage.crossplane.io
  group: frontage.crossplane.io
  names:
    categories:
    - frontage
    kind: DeploymentDescriptor
    plural: deploymentdescriptors
    shortNames:
    - fdd
    singular: deploymentdescriptor
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.workload.name
      name: WORKLOAD
      type: string
    - jsonPath: .spec.deploymentTarget.environment
      name: ENVIRONMENT
      type: string
    - jsonPath: .spec.workloadVersion.version
      name: VERSION
      type: string
    - jsonPath: .status.conditions[?(@.type=='RolledOut')].reason
      name: ROLLOUT
      type: string
    - jsonPath: .status.rollout.succeeded
      name: SUCCEEDED
      type: integer
    - jsonPath: .status.rollout.total
      name: TOTAL
      type: integer
    - jsonPath: .status.gitOpsCommitId
      name: COMMIT
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=='RolledOut')].message
      name: MESSAGE
      priority: 1
      type: string
    name: v1alpha1
    referenceable: true
    schema:
      openAPIV3Schema:
        description: |-
          A DeploymentDescriptor says which version of a workload a target should run,
          and shows how far its hosts have come. Keep it with the target's manifests.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: Spec says which version the target should run.
            properties:
              clusterSelector:
                description: |-
                  ClusterSelector says which of the clusters that ClusterInventories have
                  selected are hosts of this target, by the labels of their Secrets. Each
                  of them must have a report. The default is all of them.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              deploymentTarget:
                description: DeploymentTarget is where.
                properties:
                  environment:
                    description: Environment of the target, such as dev or prod.
                    maxLength: 253
                    type: string
                  manifests:
                    description: Manifests is the folder that the target's hosts apply.
                    properties:
                      branch:
                        description: Branch, or the tag that hosts follow.
                        maxLength: 255
                        type: string
                      path:
                        description: Path of the folder.
                        maxLength: 512
                        type: string
                      repo:
                        description: Repo is the repository's address, in any spelling.
                        maxLength: 1024
                        type: string
                    required:
                    - branch
                    - path
                    - repo
                    type: object
                  name:
                    description: Name of the target.
                    maxLength: 253
                    type: string
                required:
                - environment
                - manifests
                - name
                type: object
              expectedHosts:
                description: |-
                  ExpectedHosts is how many hosts the target has. Those without a report
                  count against the rollout. Where hosts push their own reports, frontage
                  gate does not pass without this or its flag --expected-hosts.
                format: int32
                maximum: 5000
                minimum: 1
                type: integer
              origin:
                description: |-
                  Origin tells the commit. The default is the Kustomization or Application
                  whose labels or annotation the descriptor carries.
                properties:
                  kind:
                    description: Kind is Flux's Kustomization or Argo CD's Application.
                    enum:
                    - Kustomization
                    - Application
                    type: string
                  name:
                    description: Name of the object.
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    description: Namespace of the object. The default is flux-system
                      or argocd.
                    maxLength: 63
                    type: string
                required:
                - kind
                - name
                type: object
              staleAfter:
                description: |-
                  StaleAfter is the age at which a report is no longer believed. The
                  default is the platform team's, or 24h.
                type: string
                x-kubernetes-validations:
                - message: must be a duration of at least 1s, such as 30m
                  rule: duration(self) >= duration('1s')
              workload:
                description: Workload is what is deployed.
                properties:
                  application:
                    description: Application that it belongs to.
                    properties:
                      name:
                        description: Name of the application.
                        maxLength: 253
                        type: string
                      workspace:
                        description: Workspace that it belongs to.
                        properties:
                          name:
                            description: Name of the workspace.
                            maxLength: 253
                            type: string
                        required:
                        - name
                        type: object
                    required:
                    - name
                    - workspace
                    type: object
                  name:
                    description: Name of the workload.
                    maxLength: 253
                    type: string
                  source:
                    description: Source is where its code is.
                    properties:
                      branch:
                        description: Branch, or the tag that hosts follow.
                        maxLength: 255
                        type: string
                      path:
                        description: Path of the folder.
                        maxLength: 512
                        type: string
                      repo:
                        description: Repo is the repository's address, in any spelling.
                        maxLength: 1024
                        type: string
                    required:
                    - branch
                    - path
                    - repo
                    type: object
                required:
                - application
                - name
                - source
                type: object
              workloadVersion:
                description: WorkloadVersion is the build that the target should run.
                properties:
                  build:
                    description: Build names the run that made it.
                    maxLength: 253
                    type: string
                  buildTime:
                    description: BuildTime is when that was.
                    maxLength: 253
                    type: string
                  commit:
                    description: Commit of the source code. Hosts report commits of
                      the manifests instead.
                    maxLength: 253
                    type: string
                  version:
                    description: Version, such as 1.4.2.
                    maxLength: 253
                    type: string
                required:
                - commit
                - version
                type: object
            required:
            - deploymentTarget
            - workload
            - workloadVersion
            type: object
          status:
            description: Status says which commit runs where.
            properties:
              awaitingCommitSince:
                description: |-
                  AwaitingCommitSince is set while the spec has a new version and the
                  origin still shows the commit of the former one.
                format: date-time
                type: string
              gitOpsCommitId:
                description: GitOpsCommitID is the bare hash of the commit that the
                  hosts should run.
                type: string
              origin:
                description: Origin is what the commit is read from.
                properties:
                  kind:
                    description: Kind is Flux's Kustomization or Argo CD's Application.
                    enum:
                    - Kustomization
                    - Application
                    type: string
                  name:
                    description: Name of the object.
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    description: Namespace of the object. The default is flux-system
                      or argocd.
                    maxLength: 63
                    type: string
                required:
                - kind
                - name
                type: object
              reports:
                description: Reports says which Reconcilers count.
                properties:
                  clusterSelector:
                    description: ClusterSelector says which clusters of ClusterInventories
                      should have one. The default is all.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                  endpoints:
                    description: Endpoints that they may have, normalised.
                    items:
                      type: string
                    maxItems: 8
                    type: array
                  expectedHosts:
                    description: ExpectedHosts is how many distinct hosts should have
                      one, if that is known.
                    format: int32
                    type: integer
                  namespaces:
                    description: Namespaces that they may be in.
                    items:
                      type: string
                    maxItems: 16
                    type: array
                  staleAfter:
                    description: |-
                      StaleAfter is the age at which a report is no longer believed. One of an
                      inventory also goes stale when that has failed for a while.
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration such as 24h
                      rule: duration(self) > duration('0s')
                required:
                - endpoints
                - namespaces
                - staleAfter
                type: object
              rollout:
                description: Rollout is how far the commit has come.
                properties:
                  behind:
                    description: Behind are on another commit, or on none.
                    format: int32
                    type: integer
                  expectedHostsUnknown:
                    description: |-
                      ExpectedHostsUnknown is true if hosts push their reports and nothing says
                      how many there are, so that one that never reported goes unnoticed.
                    type: boolean
                  failed:
                    description: Failed on the commit.
                    format: int32
                    type: integer
                  failing:
                    description: Failing has up to 20 of the failed reports, by host.
                    items:
                      description: A FailingHost is a report of failure.
                      properties:
                        hostName:
                          description: HostName names the cluster or machine.
                          type: string
                        message:
                          description: Message is the first 256 characters of what
                            it says.
                          type: string
                        reconcilerName:
                          description: ReconcilerName names what applies the manifests
                            there.
                          type: string
                      required:
                      - hostName
                      type: object
                    type: array
                  history:
                    description: History has the last 20 commits, the newest first.
                    items:
                      description: A HistoryEntry is a commit that the origin has
                        applied.
                      properties:
                        appliedAt:
                          description: AppliedAt is when the origin was seen to have
                            applied it.
                          format: date-time
                          type: string
                        build:
                          description: Build names the run that made the version.
                          type: string
                        buildTime:
                          description: BuildTime is when that was.
                          type: string
                        commit:
                          description: Commit of the manifests.
                          type: string
                        counts:
                          description: Counts are the last that were made while it
                            was the desired commit.
                          properties:
                            behind:
                              description: Behind are on another commit, or on none.
                              format: int32
                              type: integer
                            failed:
                              description: Failed on the commit.
                              format: int32
                              type: integer
                            inProgress:
                              description: InProgress on the commit.
                              format: int32
                              type: integer
                            stale:
                              description: Stale are too old to be believed, whatever
                                they say.
                              format: int32
                              type: integer
                            succeeded:
                              description: Succeeded on the commit.
                              format: int32
                              type: integer
                            suspended:
                              description: Suspended take no new commits.
                              format: int32
                              type: integer
                            total:
                              description: Total is the number of reports.
                              format: int32
                              type: integer
                          required:
                          - behind
                          - failed
                          - inProgress
                          - stale
                          - succeeded
                          - suspended
                          - total
                          type: object
                        rolledOutAt:
                          description: RolledOutAt is when every host first ran it.
                          format: date-time
                          type: string
                        sourceCommit:
                          description: SourceCommit is the commit of the source code.
                          type: string
                        version:
                          description: Version of the workload.
                          type: string
                      required:
                      - appliedAt
                      - commit
                      - version
                      type: object
                    type: array
                  inProgress:
                    description: InProgress on the commit.
                    format: int32
                    type: integer
                  incomplete:
                    description: Incomplete, if set, is why reports may be missing.
                    type: string
                  missingClusters:
                    description: MissingClusters names up to 5 of them that a ClusterInventory
                      has selected.
                    items:
                      type: string
                    type: array
                  missingHosts:
                    description: MissingHosts is how many of the expected hosts have
                      no report.
                    format: int32
                    type: integer
                  running:
                    description: Running has the 10 commits that most hosts run.
                    items:
                      description: Running counts the fresh reports of success on
                        one commit.
                      properties:
                        commit:
                          description: Commit of the manifests.
                          type: string
                        hosts:
                          description: Hosts is the number of reports.
                          format: int32
                          type: integer
                        version:
                          description: Version of the workload at that commit, if
                            the history has it.
                          type: string
                      required:
                      - commit
                      - hosts
                      type: object
                    type: array
                  stale:
                    description: Stale are too old to be believed, whatever they say.
                    format: int32
                    type: integer
                  succeeded:
                    description: Succeeded on the commit.
                    format: int32
                    type: integer
                  suspended:
                    description: Suspended take no new commits.
                    format: int32
                    type: integer
                  total:
                    description: Total is the number of reports.
                    format: int32
                    type: integer
                required:
                - behind
                - failed
                - inProgress
                - stale
                - succeeded
                - suspended
                - total
                type: object
              version:
                description: |-
                  Version is the one that this commit holds. It follows the spec once the
                  origin has come to a new commit.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
