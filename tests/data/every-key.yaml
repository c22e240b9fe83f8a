nodefit: 1
name: Every key
policy: classic
headroom: 5%
headroom_cap: {cpu: 500m, memory: 4Gi}
oversubscribe: 1.5
memory_use: "7 x 512Mi, 1 x 2Gi"
volumes_per_user: 2
gpu_resource: amd.com/gpu
menu: single
menu_labels: actual
region: us-central1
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
    node_group: karpenter
    os: bottlerocket
    allocatable: {cpu: 15890m, memory: 116.549Gi, pods: 110, gpus: 4, volumes: 120, disk: 45Gi, extended: {hugepages-2Mi: 1Gi, nvidia.com/mig-1g.10gb: 6}, source: typed}
    daemons: {cpu: 454m, memory: 656Mi, pods: 10, gpus: 0, volumes: 1, disk: 1Gi, extended: {hugepages-2Mi: 2Mi}, source: measured, host_ports: ["9100/TCP"]}
    labels: {pool: general, tier: "1"}
    varying_labels: [rack]
    missing_labels: [topology.kubernetes.io/region]
    taints: ["dedicated=api:NoSchedule"]
    implied_taints: false
    zones: [us-central1-a, us-central1-b]
    price: 1.048
    buy: spot
    boot_disk: 50Gi
    ephemeral_disk: true
    running: 6
    running_in: {us-central1-a: 4, us-central1-b: 2}
    autoscales: true
    commit: 2
    min_nodes: 1
    max_nodes: 40
    defined: {min_nodes: 2, max_nodes: 30, per_zone: true, address: module.gke.users, cpu_limit: 400, memory_limit: 2048Gi, consolidates: false}
    replaces: grader
    policy: proportional
    default: true
    choices: [512Mi, {memory: 8Gi, name: "yes", key: mem_7_gb, description: For most people, oversubscribe: 2, gpus: 0, extended: {nvidia.com/mig-1g.10gb: 1}, default: true}]
  - name: grader
    platform: nomad
    mhz: 10000
    cores: 4
    memory: 10000Mi
    daemons: {mhz: 100, cores: 1, host_ports: ["22/TCP"]}
    reserved: {mhz: 500, cores: 1, memory: 1Gi, disk: 2Gi}
    core_mhz: 2600
    source: measured
    max_allocs: 50
    datacenter: dc1
    class: batch
    meta: {rack: r1}
    meta_known: false
    attributes: {kernel.name: linux}
flavours:
  - {name: small, mhz: 100, memory: 100Mi, disk: 200Mi, gpus: 0, runs_for: 3m, default: true}
  - {name: pinned, cores: 2, memory: 1Gi, secrets: 8Mi, beside: {mhz: 250, cores: 1, memory: 128Mi, gpus: 0}, at_least: {mhz: 300, memory: 2Gi}, gpu_resource: amd/gpu, constraints: ["${meta.rack} = r1", distinct_hosts], host_ports: ["5672/TCP"], drivers: [docker], datacenters: [dc1], node_pool: all, not_modelled: [its volume], job: prod/grader, key: two-cores}
job:
  name: grader
  driver: docker
  image: "python:3"
  command: echo hello
  datacenters: [dc1, "eu-*"]
  node_pool: all
  meta: [course, student]
  cpu_hard_limit: true
pods:
  - {name: api, cpu: 500m, memory: 2Gi, gpus: 1, volumes: 1, disk: 1Gi, extended: {hugepages-2Mi: 4Mi}, gpu_resource: intel.com/gpu, selector: {pool: [general, spare]}, affinity: ["tier<3", "!tier"], tolerations: ["dedicated=api:NoSchedule"], prefers: ["5: disk=ssd"], volume_zones: [us-central1-a], namespace: shop, labels: {app: a}, spread: zone, pod_affinity: zone soft, pod_anti_affinity: host, priority: 7, preempts: false, per_node: 1, host_ports: ["53/UDP"], alone: true, not_modelled: [affinity to other pods], cpu_limit: 1, memory_limit: 3Gi, movable: true, spot: true, runs_for: 1h, object: Deployment/shop/api, owner: Shop/main, max_surge: 50%, max_unavailable: 0, cpu_target: 80%, memory_target: 90%, containers: [{name: main, kind: sidecar, cpu: 1, memory: 2Gi, cpu_limit: 2, memory_limit: 3Gi, new_cpu: 500m, new_memory: 1Gi}]}
daemon_sets:
  - {name: logs, cpu: 100m, memory: 64Mi, disk: 1Gi, gpu_resource: intel.com/gpu, selector: {pool: general}, affinity: ["tier<3"], tolerations: ["*"], prefers: ["5: disk=ssd"], volume_zones: [us-central1-a], namespace: shop, labels: {app: a}, spread: zone, pod_affinity: zone soft, pod_anti_affinity: host, priority: 7, preempts: false, per_node: 1, host_ports: ["24224/TCP"], alone: true, not_modelled: [its scheduler]}
namespaces:
  - name: shop
    labels: {team: red}
    quota: {cpu: 40, memory: 100Gi}
    limit_quota: {cpu: 80}
disruption_budgets:
  - {name: api, namespace: shop, selector: {app: a}, min_available: 50%}
  - {name: rest, max_unavailable: 1}
spark:
  - name: etl
    type: python
    mode: client
    runs_for: 90m
    object: data/etl
    overhead_factor: 0.3
    driver: {cores: 2, core_request: 1500m, core_limit: 3, memory: 4g, overhead: 512m, overhead_factor: 0.2, min_overhead: 400m, gpus: 0, volumes: 1, disk: 5Gi, sidecar_cpu: 100m, sidecar_memory: 64Mi, init_cpu: 1, init_memory: 1Gi, gpu_resource: amd.com/gpu, selector: {pool: spark}, affinity: ["!spot"], tolerations: ["spark:NoSchedule"], prefers: ["5: disk=ssd"], volume_zones: [us-central1-a], namespace: shop, labels: {app: a}, spread: zone, pod_affinity: zone soft, pod_anti_affinity: host, priority: 7, preempts: false, per_node: 2, host_ports: ["7078/TCP"], alone: true, not_modelled: [its scheduler]}
    executor: {cores: 2, core_request: 1500m, core_limit: 3, memory: 4g, overhead: 512m, overhead_factor: 0.2, min_overhead: 400m, gpus: 0, volumes: 1, disk: 5Gi, sidecar_cpu: 100m, sidecar_memory: 64Mi, init_cpu: 1, init_memory: 1Gi, gpu_resource: amd.com/gpu, selector: {pool: spark}, affinity: ["!spot"], tolerations: ["spark:NoSchedule"], prefers: ["5: disk=ssd"], volume_zones: [us-central1-a], namespace: shop, labels: {app: a}, spread: zone, pod_affinity: zone soft, pod_anti_affinity: host, priority: 7, preempts: false, per_node: 2, host_ports: ["7078/TCP"], alone: true, not_modelled: [its scheduler], pyspark_memory: 1g, off_heap: 256m, instances: 3}
    dynamic: {enabled: true, min: 1, initial: 2, max: 9}
demand:
  - {shape: api, count: 40, usual: 10, min_count: 2}
  - {choice: 8Gi, node: big, count: 60}
  - {hub: prod, profile: small, options: {image: r}, count: 3}
periods:
  - {name: Lab, shape: api, node: big, count: 20, days: mon-wed, from: "10:00", to: "12:00", arrive: rush, over: 5m, stay: 1h}
  - {choice: 8Gi, count: 5}
warm_up:
  - {node: big, nodes: 2, days: mon-wed, from: "9:30", to: "11:00"}
costs:
  - {name: Support, per_month: 100, once: 250}
catalogue: {ranking: false, fleet: true, scheduler: nomad, match: highmem, cloud: gcp, family: n2, architecture: any, gpus: none, burstable: true, min_cpu: 2, max_cpu: 16, min_memory: 4Gi, max_memory: 128Gi}
fleet: {spare_nodes: 1, survive: zone, max_pools: 4, pin: true, consolidate: true, least_share: 50%}
autoscaler: {boot: 90s, pull: 2m, idle: 1h, min_nodes: 1, placeholders: 2, placement: spread, delay_after_add: 5m, kind: karpenter, start_timeout: 10m}
activity: {cull: 30m, pattern: class, users: 30, days: 3, stay: 2h, arrival: 10m, seed: 7, start: 2027-01-11, time_zone: Europe/Berlin, people: 400, attendance: 130%, uncertainty: 10%}
target: {wait: 2m, share: 90%}
advice: {rule: arvados, memory_margin: 20%, cpu_percentile: 90, request_cpu: 2, request_memory: 8Gi, keep_cache: 512Mi, harm: 0.5%}
backlog: {workers: 20, worker_memory: 12Gi, worker_cores: 4, allocated_memory: 240Gi, allocated_cores: 80, allocated_containers: 80, pending_memory: 60Gi, pending_cores: 20, pending_containers: 20, container_memory: 3Gi, min: 3, max: 100, preemptible: 50%, up_factor: 0.5, down_factor: 0.25, node: big, preemptible_price: 0.2}
report: {author: Platform team, notes: "One line\nand another", paper: letter, comparison: false, heat_map: false, nodes: false, alternatives: false, fleet: false, replay: false, spark: false, usage: false, backlog: false, audit: false, findings: false, assumptions: false}
scenarios:
  - {name: Tight, set: {headroom: 1%}}
hubs:
  - {name: prod, values: [common.yaml, prod.yaml], base: [chart/values.yaml]}
hub_pools:
  - {hub: prod, node: big}
  - {label: "pool=users", node: big}
machine_types:
  - {name: n9a-highmem-4, cloud: gcp, family: n9a, architecture: arm64, cpu: 4, memory: 32Gi}
prices:
  - region: us-central1
    buy: spot
    date: 2026-12-01
    per_hour: {n9a-highmem-4: 0.08}
