nodefit: 1
name: "Every key: version 1"
policy: classic
headroom: 5%
headroom_cap: {cpu: 500m, memory: 4Gi}
oversubscribe: 1.5
volumes_per_user: 2
gpu_resource: amd.com/gpu
discount: 10%
currency: CHF
nodes:
  - name: big
    platform: gke
    instance: n2-highmem-16
    pool: users
    pool_label: example.org/pool
    gpu_resource: intel.com/gpu
    cpu: 16
    memory: 128Gi
    gpus: 4
    disk: 100Gi
    volumes: 127
    rule: per-pod
    max_pods: 64
    reserved_pods: 58
    prefix_delegation: true
    allocatable: {cpu: 15890m, memory: 116.549Gi, pods: 110, gpus: 4, volumes: 120, disk: 45Gi, source: typed}
    daemons: {cpu: 454m, memory: 656Mi, pods: 10, gpus: 0, volumes: 1, disk: 1Gi, source: measured}
    price: 1.048
    min_nodes: 1
    max_nodes: 40
    policy: proportional
    default: true
    choices: [512Mi, {memory: 8Gi, name: "yes", gpus: 0, default: true}]
  - name: grader
    platform: nomad
    mhz: 10000
    memory: 10000Mi
    reserved: {mhz: 500, memory: 1Gi, disk: 2Gi}
    source: measured
    max_allocs: 50
flavours:
  - {name: small, mhz: 100, memory: 100Mi, disk: 200Mi, gpus: 0, default: true}
job:
  name: grader
  driver: docker
  image: "python:3"
  command: echo hello
  datacenters: [dc1, "eu-*"]
  meta: [course, student]
  cpu_hard_limit: true
pods:
  - {name: api, cpu: 500m, memory: 2Gi, gpus: 1, volumes: 1, disk: 1Gi}
spark:
  - name: etl
    type: python
    mode: client
    overhead_factor: 0.3
    driver: {cores: 2, core_request: 1500m, core_limit: 3, memory: 4g, overhead: 512m, overhead_factor: 0.2, min_overhead: 400m, gpus: 0, sidecar_cpu: 100m, sidecar_memory: 64Mi, init_cpu: 1, init_memory: 1Gi}
    executor: {cores: 2, core_request: 1500m, core_limit: 3, memory: 4g, overhead: 512m, overhead_factor: 0.2, min_overhead: 400m, gpus: 0, sidecar_cpu: 100m, sidecar_memory: 64Mi, init_cpu: 1, init_memory: 1Gi, pyspark_memory: 1g, off_heap: 256m, instances: 3}
    dynamic: {enabled: true, min: 1, initial: 2, max: 9}
demand:
  - {shape: api, count: 40}
  - {choice: 8Gi, count: 60}
fleet: {spare_nodes: 1, least_share: 50%}
autoscaler: {boot: 90s, idle: 1h, min_nodes: 1, placeholders: 2, placement: spread}
activity: {pattern: class, users: 30, days: 3, stay: 2h, arrival: 10m, seed: 7}
advice: {rule: arvados, memory_margin: 20%, cpu_percentile: 90, request_cpu: 2, request_memory: 8Gi, keep_cache: 512Mi}
backlog: {workers: 20, worker_memory: 12Gi, worker_cores: 4, allocated_memory: 240Gi, allocated_cores: 80, allocated_containers: 80, pending_memory: 60Gi, pending_cores: 20, pending_containers: 20, container_memory: 3Gi, min: 3, max: 100, preemptible: 50%, up_factor: 0.5, down_factor: 0.25, node: big, preemptible_price: 0.2}
report: {author: Platform team, notes: "One line\nand another", paper: letter, comparison: false, heat_map: false, nodes: false, alternatives: false, fleet: false, replay: false, spark: false, usage: false, backlog: false, audit: false, findings: false, assumptions: false}
