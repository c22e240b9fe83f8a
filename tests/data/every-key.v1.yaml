nodefit: 1
name: "Every key: version 1"
policy: classic
headroom: 5%
headroom_cap: {cpu: 500m, memory: 4Gi}
oversubscribe: 1.5
volumes_per_user: 2
gpu_resource: amd.com/gpu
nodes:
  - name: big
    platform: gke
    instance: n2-highmem-16
    cpu: 16
    memory: 128Gi
    gpus: 4
    disk: 100Gi
    volumes: 127
    allocatable: {cpu: 15890m, memory: 116.549Gi, pods: 110, gpus: 4, volumes: 120, disk: 45Gi, source: typed}
    daemons: {cpu: 454m, memory: 656Mi, pods: 10, gpus: 0, volumes: 1, disk: 1Gi, source: measured}
    price: 1.048
    policy: proportional
    default: true
    choices: [512Mi, {memory: 8Gi, name: "yes", gpus: 0, default: true}]
  - name: grader
    platform: nomad
    mhz: 10000
    memory: 10000Mi
    reserved: {mhz: 500, memory: 1Gi, disk: 2Gi}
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
demand:
  - {shape: api, count: 40}
  - {choice: 8Gi, count: 60}
