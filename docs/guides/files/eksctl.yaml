apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: shop, region: us-west-2}
availabilityZones: [us-west-2a, us-west-2b, us-west-2c]

managedNodeGroups:
  - name: general
    instanceType: m5.2xlarge
    minSize: 3
    desiredCapacity: 9
    maxSize: 15
    privateNetworking: true

  # Search and the cache keep their data in memory.
  - name: data
    instanceType: r5.2xlarge
    desiredCapacity: 3
    privateNetworking: true
    labels: {workload: data}
    taints:
      - {key: workload, value: data, effect: NoSchedule}
