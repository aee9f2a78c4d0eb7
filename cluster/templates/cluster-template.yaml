# A kubeadm cluster at IONOS, for clusterctl generate cluster --from. See docs/guides/cluster-api.md.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: ${CLUSTER_NAME}
spec:
  clusterNetwork:
    pods: {cidrBlocks: [192.168.0.0/16]}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: "${CLUSTER_NAME}-control-plane"}
  infrastructureRef: {apiGroup: frontage.crossplane.io, kind: IonosCloudCluster, name: "${CLUSTER_NAME}"}
---
# This reserves the endpoint's address, which the control plane's NICs share.
apiVersion: frontage.crossplane.io/v1alpha1
kind: IonosCloudCluster
metadata:
  name: ${CLUSTER_NAME}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: "${IONOS_PROVIDER_CONFIG:=default}"}
  location: ${IONOS_LOCATION}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: ${CLUSTER_NAME}-control-plane
spec:
  replicas: ${CONTROL_PLANE_MACHINE_COUNT}
  version: ${KUBERNETES_VERSION}
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: frontage.crossplane.io, kind: IonosCloudMachineTemplate, name: "${CLUSTER_NAME}-control-plane"}
  kubeadmConfigSpec:
    initConfiguration:
      patches: {directory: /etc/kubernetes/patches}
    joinConfiguration:
      patches: {directory: /etc/kubernetes/patches}
    preKubeadmCommands:
    - /etc/kubernetes/set-provider-id.sh
    - /etc/kubernetes/add-kube-vip.sh
    postKubeadmCommands:
    - sed -i s/super-admin.conf/admin.conf/ /etc/kubernetes/manifests/kube-vip.yaml
    files:
    - path: /etc/kubernetes/set-provider-id.sh
      permissions: "0700"
      content: |
        #!/bin/sh
        # Cluster API finds a Machine's Node by this ID. A server's system UUID is its ID at IONOS.
        set -eu
        id=$(tr A-Z a-z </sys/class/dmi/id/product_uuid)
        mkdir -p /etc/kubernetes/patches
        echo "providerID: ionos://$id" >/etc/kubernetes/patches/kubeletconfiguration+merge.yaml
    - path: /etc/kubernetes/add-kube-vip.sh
      permissions: "0700"
      content: |
        #!/bin/sh
        # IONOS lets each of these machines have the endpoint's address. kube-vip elects the one that answers.
        set -eu
        endpoint=$(sed -nE 's/^ *(controlPlaneEndpoint|apiServerEndpoint): *//p' /run/kubeadm/kubeadm*.yaml | head -n 1)
        # On the first machine, admin.conf has no rights until the endpoint answers.
        kubeconfig=admin.conf
        [ -e /run/kubeadm/kubeadm-join-config.yaml ] || kubeconfig=super-admin.conf
        mkdir -p /etc/kubernetes/manifests
        cat >/etc/kubernetes/manifests/kube-vip.yaml <<END
        apiVersion: v1
        kind: Pod
        metadata: {name: kube-vip, namespace: kube-system}
        spec:
          hostNetwork: true
          hostAliases: [{ip: 127.0.0.1, hostnames: [kubernetes]}]
          containers:
          - name: kube-vip
            image: ghcr.io/kube-vip/kube-vip:${KUBE_VIP_VERSION:=v1.0.0}
            args: [manager]
            env:
            - {name: address, value: "$(echo "$endpoint" | cut -d: -f1)"}
            - {name: port, value: "6443"}
            - {name: vip_subnet, value: "32"}
            - {name: vip_arp, value: "true"}
            - {name: vip_leaderelection, value: "true"}
            - {name: cp_enable, value: "true"}
            - {name: cp_namespace, value: kube-system}
            securityContext:
              capabilities: {add: [NET_ADMIN, NET_RAW]}
            volumeMounts: [{name: kubeconfig, mountPath: /etc/kubernetes/admin.conf}]
          volumes:
          - name: kubeconfig
            hostPath: {type: File, path: /etc/kubernetes/$kubeconfig}
        END
---
apiVersion: frontage.crossplane.io/v1alpha1
kind: IonosCloudMachineTemplate
metadata:
  name: ${CLUSTER_NAME}-control-plane
spec:
  template:
    spec:
      datacenterID: ${IONOS_DATACENTER_ID}
      numCores: 2
      memoryMB: 4096
      disk:
        diskType: SSD Standard
        sizeGB: 50
        image:
          selector:
            matchLabels: {purpose: kubernetes}
            resolutionPolicy: Newest
      # The API server's port is open on a control plane. etcd, the kubelet and the pod network are open to the cluster alone.
      firewall: {admitCluster: true}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: ${CLUSTER_NAME}-workers
spec:
  clusterName: ${CLUSTER_NAME}
  replicas: ${WORKER_MACHINE_COUNT}
  selector: {}
  template:
    spec:
      clusterName: ${CLUSTER_NAME}
      version: ${KUBERNETES_VERSION}
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: "${CLUSTER_NAME}-workers"}
      infrastructureRef: {apiGroup: frontage.crossplane.io, kind: IonosCloudMachineTemplate, name: "${CLUSTER_NAME}-workers"}
---
apiVersion: frontage.crossplane.io/v1alpha1
kind: IonosCloudMachineTemplate
metadata:
  name: ${CLUSTER_NAME}-workers
spec:
  template:
    spec:
      datacenterID: ${IONOS_DATACENTER_ID}
      numCores: 4
      memoryMB: 8192
      disk:
        diskType: SSD Standard
        sizeGB: 50
        image:
          selector:
            matchLabels: {purpose: kubernetes}
            resolutionPolicy: Newest
      # Add ports: [80, 443] for an ingress controller on the host's network.
      firewall: {admitCluster: true}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: ${CLUSTER_NAME}-workers
spec:
  template:
    spec:
      joinConfiguration:
        patches: {directory: /etc/kubernetes/patches}
      preKubeadmCommands:
      - /etc/kubernetes/set-provider-id.sh
      files:
      - path: /etc/kubernetes/set-provider-id.sh
        permissions: "0700"
        content: |
          #!/bin/sh
          # Cluster API finds a Machine's Node by this ID. A server's system UUID is its ID at IONOS.
          set -eu
          id=$(tr A-Z a-z </sys/class/dmi/id/product_uuid)
          mkdir -p /etc/kubernetes/patches
          echo "providerID: ionos://$id" >/etc/kubernetes/patches/kubeletconfiguration+merge.yaml
