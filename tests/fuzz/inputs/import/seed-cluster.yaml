apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    labels:
      eks.amazonaws.com/nodegroup: users
      node.kubernetes.io/instance-type: r5.xlarge
    name: a
  status:
    allocatable:
      cpu: 3920m
      memory: 31391368Ki
      pods: '58'
    capacity:
      cpu: '4'
      memory: 32408200Ki
      pods: '58'
- apiVersion: v1
  kind: Pod
  metadata:
    name: logs-a
    namespace: kube-system
    ownerReferences:
    - kind: DaemonSet
  spec:
    containers:
    - env:
      - name: TOKEN
        value: hunter2
      name: c
      resources:
        requests:
          cpu: 25m
          memory: 100Mi
    nodeName: a
  status:
    phase: Running
kind: List
