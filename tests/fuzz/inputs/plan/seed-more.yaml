nodefit: 1
policy: classic
oversubscribe: 2
nodes:
  - &a {name: a, platform: gke, cpu: 4, memory: 32Gi, gpus: 1, daemons: {pods: 3}, choices: [1Gi, {memory: 8Gi, name: b}]}
  - {<<: *a, name: b, policy: proportional, allocatable: {cpu: 3, memory: 9Gi}, price: 1}
  - {name: c, platform: nomad, mhz: 900, memory: 9Gi, reserved: {mhz: 5}}
flavours: [{name: f, mhz: 100, memory: 100Mi}]
pods: [{name: p, cpu: 1, memory: 2Gi}]
spark: [{name: s, type: python, executor: {cores: 2, memory: 4g, overhead_factor: 0.1, instances: 3}}]
demand: [{shape: s, count: 2}, {shape: p, count: 4}]
backlog: {workers: 2, worker_memory: 12Gi, allocated_memory: 24Gi, pending_memory: 6Gi, pending_containers: 2}
