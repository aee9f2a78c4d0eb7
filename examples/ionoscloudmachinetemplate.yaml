# What a MachineDeployment or a control plane makes its machines from. It composes nothing.
# cluster/templates/cluster-template.yaml has a whole cluster.
apiVersion: frontage.crossplane.io/v1alpha1
kind: IonosCloudMachineTemplate
metadata:
  name: workers
  namespace: default
spec:
  template:
    spec:
      datacenterID: 00000000-0000-4000-8000-000000000000
      numCores: 2
      memoryMB: 4096
      disk:
        sizeGB: 40
        image:
          selector:
            matchLabels: {purpose: kubernetes}
