# The shop's cluster.
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: shop, region: us-east-1}
availabilityZones: [us-east-1a, us-east-1b, us-east-1c]

managedNodeGroups:
  - name: general
    instanceType: m5.2xlarge
    minSize: 2
    desiredCapacity: 6  # Since May.
    maxSize: 12
    volumeSize: 100
    privateNetworking: true
    iam:
      withAddonPolicies: {autoScaler: true}
    preBootstrapCommands:
      - "registry-login --password hunter2"

  # Training starts these from zero.
  - name: gpu
    instanceTypes: [g5.xlarge, g5.2xlarge]
    spot: true
    minSize: 0
    maxSize: 4
    labels: {team: ml}
    taints:
      - {key: nvidia.com/gpu, value: present, effect: NoSchedule}
