nodefit: 1
name: Spark on EKS
nodes:
  - {platform: eks, instance: m5.4xlarge}
  - {platform: eks, instance: r5.2xlarge}
  - {platform: eks, instance: r5.4xlarge}
spark:
  - name: nightly-etl
    type: scala
    runs_for: 2h
    driver: {cores: 2, memory: 4g}
    executor: {cores: 4, memory: 14g, instances: 24}
  - name: features
    type: python
    runs_for: 2h
    driver: {memory: 4g}
    executor: {cores: 4, memory: 16g, pyspark_memory: 4g}
    dynamic: {enabled: true, min: 2, max: 12}
demand:
  - {shape: nightly-etl, count: 1}
  - {shape: features, count: 2}
backlog: {workers: 20, worker_memory: 12Gi, allocated_memory: 240Gi, allocated_containers: 80, pending_memory: 60Gi, pending_containers: 20, max: 100, node: n1-standard-4}
