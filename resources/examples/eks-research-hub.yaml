nodefit: 1
name: Research hub on EKS
volumes_per_user: 0
nodes:
  - name: r5.xlarge
    platform: eks
    instance: r5.xlarge
    cpu: 4
    memory: 32Gi
    allocatable: {cpu: 3920m, memory: 29.937Gi, pods: 58}
    daemons: {cpu: 170m, memory: 250Mi, pods: 5}
    price: 0.252
    choices: [1Gi, 2Gi, 4Gi, 8Gi, 16Gi, 32Gi]
  - name: r5.4xlarge
    platform: eks
    instance: r5.4xlarge
    cpu: 16
    memory: 128Gi
    allocatable: {cpu: 15890m, memory: 121.513Gi, pods: 234}
    daemons: {cpu: 170m, memory: 250Mi, pods: 5}
    price: 1.008
    default: true
    choices: [1Gi, 2Gi, 4Gi, 8Gi, {memory: 16Gi, default: true}, 32Gi, 64Gi, 128Gi]
  - name: r5.16xlarge
    platform: eks
    instance: r5.16xlarge
    cpu: 64
    memory: 512Gi
    allocatable: {cpu: 63770m, memory: 490.13Gi, pods: 737}
    daemons: {cpu: 170m, memory: 250Mi, pods: 5}
    price: 4.032
    choices: [4Gi, 8Gi, 16Gi, 32Gi, 64Gi, 128Gi, 256Gi, 512Gi]
periods:
  - {name: Workshop, choice: 16Gi, count: 200, days: 1-2, to: "16:00", over: 30m}
warm_up:
  - {node: r5.4xlarge, nodes: 25, days: 1-2, from: "8:45", to: "9:45"}
