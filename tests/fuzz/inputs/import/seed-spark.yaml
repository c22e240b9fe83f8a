apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata:
  name: a
spec:
  executor:
    cores: 2
    instances: 3
    memory: 4g
  memoryOverheadFactor: '0.2'
  sparkConf:
    spark.memory.offHeap.enabled: 'true'
    spark.memory.offHeap.size: 1g
  type: Scala
