nodefit: 1
name: Shop on EKS
menu_labels: actual
region: us-west-2
nodes:
  - name: general
    platform: eks
    instance: m5.2xlarge
    pool: general
    cpu: 8
    memory: 32Gi
    allocatable: {cpu: 7910m, memory: 31369696Ki, pods: 58}
    daemons: {cpu: 250m, memory: 256Mi, pods: 3, source: measured}
    zones: [us-west-2a, us-west-2b, us-west-2c]
    running: 9
  - name: data
    platform: eks
    instance: r5.2xlarge
    pool: data
    cpu: 8
    memory: 64Gi
    allocatable: {cpu: 7910m, memory: 64006616Ki, pods: 58}
    daemons: {cpu: 250m, memory: 256Mi, pods: 3, source: measured}
    labels: {workload: data}
    taints: ["workload=data:NoSchedule"]
    zones: [us-west-2a, us-west-2b, us-west-2c]
    running: 3
pods:
  - {name: web, cpu: 500m, memory: 1Gi, namespace: shop, movable: true, object: Deployment/shop/web}
  - {name: api, cpu: 1, memory: 2Gi, namespace: shop, labels: {app: api}, movable: true, object: Deployment/shop/api}
  - {name: checkout, cpu: 500m, memory: 1.5Gi, namespace: shop, movable: true, object: Deployment/shop/checkout}
  - {name: worker, cpu: 750m, memory: 3Gi, namespace: shop, movable: true, object: Deployment/shop/worker}
  - {name: coredns, cpu: 100m, memory: 70Mi, namespace: kube-system, movable: true, object: Deployment/kube-system/coredns}
  - {name: search, cpu: 2, memory: 24Gi, selector: {workload: data}, tolerations: ["workload=data:NoSchedule"], namespace: shop, movable: true, object: Deployment/shop/search}
  - {name: cache, cpu: 500m, memory: 12Gi, selector: {workload: data}, tolerations: ["workload=data:NoSchedule"], namespace: shop, movable: true, object: Deployment/shop/cache}
disruption_budgets:
  - {name: api, namespace: shop, selector: {app: api}, max_unavailable: 1}
demand:
  - {shape: web, count: 12, usual: 6, min_count: 4}
  - {shape: api, count: 10}
  - {shape: checkout, count: 4}
  - {shape: worker, count: 12}
  - {shape: coredns, count: 2}
  - {shape: search, count: 3}
  - {shape: cache, count: 3}
