apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: statistics, region: us-east-1}
managedNodeGroups:
  - name: core
    instanceType: m5.large
    minSize: 1
    maxSize: 2
    labels: {hub.jupyter.org/node-purpose: core}
  - name: users-r5-xlarge
    instanceType: r5.xlarge
    minSize: 0
    maxSize: 60
    labels: {hub.jupyter.org/node-purpose: user}
    taints:
      - {key: hub.jupyter.org/dedicated, value: user, effect: NoSchedule}
