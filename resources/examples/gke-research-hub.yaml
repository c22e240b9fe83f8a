nodefit: 1
name: Research hub on GKE
nodes:
  - name: n2-highmem-4
    platform: gke
    instance: n2-highmem-4
    cpu: 4
    memory: 32Gi
    allocatable: {cpu: 3920m, memory: 27.738Gi, pods: 110}
    daemons: {cpu: 454m, memory: 656Mi, pods: 10}
    price: 0.262
    choices: [1Gi, 2Gi, 4Gi, 8Gi, 16Gi, 32Gi]
  - name: n2-highmem-16
    platform: gke
    instance: n2-highmem-16
    cpu: 16
    memory: 128Gi
    allocatable: {cpu: 15890m, memory: 116.549Gi, pods: 110}
    daemons: {cpu: 454m, memory: 656Mi, pods: 10}
    price: 1.048
    default: true
    choices: [2Gi, 4Gi, {memory: 8Gi, default: true}, 16Gi, 32Gi, 64Gi, 128Gi]
  - name: n2-highmem-64
    platform: gke
    instance: n2-highmem-64
    cpu: 64
    memory: 512Gi
    allocatable: {cpu: 63770m, memory: 486.949Gi, pods: 110}
    daemons: {cpu: 454m, memory: 656Mi, pods: 10}
    price: 4.192
    choices: [8Gi, 16Gi, 32Gi, 64Gi, 128Gi, 256Gi, 512Gi]
periods:
  - {name: Weekdays, choice: 8Gi, count: 60, days: mon-fri, from: "7:00", arrive: steadily, stay: 4h}
  - {name: Large runs, choice: 32Gi, count: 6, days: mon-fri, from: "7:00", arrive: steadily, stay: 6h}
  - {name: Weekends, choice: 8Gi, count: 12, days: sat-sun, arrive: steadily, stay: 3h}
activity: {days: 28, people: 120}
warm_up:
  - {node: n2-highmem-16, nodes: 2, days: mon-fri, from: "6:45", to: "17:00"}
