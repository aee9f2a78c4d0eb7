---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.20.0
  name: reconcilers.delivery.frontage.m.crossplane.io
spec:
  group: delivery.frontage.m.crossplane.io
  names:
    categories:
    - frontage
    kind: Reconciler
    listKind: ReconcilerList
    plural: reconcilers
    shortNames:
    - freport
    singular: reconciler
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: READY
      type: string
    - jsonPath: .spec.hostName
      name: HOST
      type: string
    - jsonPath: .spec.deployment.status
      name: STATUS
      type: string
    - jsonPath: .spec.deployment.gitOpsCommitId
      name: COMMIT
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: AGE
      type: date
    - jsonPath: .status.endpoint
      name: ENDPOINT
      priority: 1
      type: string
    - jsonPath: .spec.deployment.statusMessage
      name: MESSAGE
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          A Reconciler is one host's report of the commit that it runs from one
          endpoint. Agents, CI jobs, people and inventories write them.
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
            description: Spec is the report.
            properties:
              deployment:
                description: Deployment is absent until the host has tried a commit.
                properties:
                  gitOpsCommitId:
                    description: |-
                      GitOpsCommitID is a commit of the manifests, as a hash of at least seven
                      digits or as any Flux revision, such as main@sha1:HASH.
                    maxLength: 512
                    type: string
                  status:
                    description: Status of that commit on the host.
                    enum:
                    - success
                    - failure
                    - in_progress
                    - suspended
                    type: string
                  statusMessage:
                    description: StatusMessage says why, for people.
                    maxLength: 32768
                    type: string
                required:
                - status
                type: object
              disconnected:
                description: |-
                  Disconnected is set by whoever relays the report, while the host is out
                  of touch. The report is then stale, whatever its age.
                type: boolean
              hostID:
                description: HostID tells apart hosts that have one name.
                maxLength: 1024
                type: string
              hostName:
                description: HostName names the cluster or machine.
                maxLength: 253
                minLength: 1
                type: string
              manifestsEndpoint:
                description: |-
                  ManifestsEndpoint is REPOSITORY/BRANCH/PATH, in any spelling, or
                  target:ENVIRONMENT.WORKSPACE.APPLICATION.WORKLOAD.TARGET for a host that
                  knows only the deployment target.
                maxLength: 2048
                minLength: 1
                type: string
              manifestsStorageType:
                description: ManifestsStorageType is where the manifests are kept,
                  such as git. It is not compared.
                maxLength: 63
                type: string
              reconcilerName:
                description: ReconcilerName names what applies the manifests on that
                  host.
                maxLength: 512
                type: string
              reconcilerType:
                description: ReconcilerType is flux, arc, wo or any other word for
                  that program.
                maxLength: 63
                type: string
              reportedAt:
                description: |-
                  ReportedAt is when the host last looked. Set it to keep an unchanged
                  report fresh. The default is when the report last changed.
                format: date-time
                type: string
            required:
            - hostName
            - manifestsEndpoint
            - reconcilerName
            - reconcilerType
            type: object
          status:
            description: Status says whether the report can be used.
            properties:
              changedAt:
                description: ChangedAt is when the generation in the Ready condition
                  was first seen.
                format: date-time
                type: string
              conditions:
                description: Conditions of the resource.
                items:
                  description: A Condition that may apply to a resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        LastTransitionTime is the last time this condition transitioned from one
                        status to another.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        A Message containing details about this condition's last transition from
                        one status to another, if any.
                      type: string
                    observedGeneration:
                      description: |-
                        ObservedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      type: integer
                    reason:
                      description: A Reason for this condition's last transition from
                        one status to another.
                      type: string
                    status:
                      description: Status of this condition; is it currently True,
                        False, or Unknown?
                      type: string
                    type:
                      description: |-
                        Type of this condition. At most one of each condition type may apply to
                        a resource at any point in time.
                      type: string
                  required:
                  - lastTransitionTime
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              endpoint:
                description: Endpoint is the normalised endpoint, by which descriptors
                  find the report.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
