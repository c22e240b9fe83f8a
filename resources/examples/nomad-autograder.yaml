nodefit: 1
name: Autograder on Nomad
nodes:
  - name: grader
    platform: nomad
    mhz: 10000
    memory: 10000Mi
    disk: 40Gi
    reserved: {mhz: 500, memory: 1Gi}
    price: 0.17
  - name: grader-exam-week
    platform: nomad
    mhz: 40000
    memory: 62Gi
    disk: 200Gi
    reserved: {mhz: 1000, memory: 2Gi}
    price: 0.768
flavours:
  - {name: small, mhz: 100, memory: 100Mi, runs_for: 1m}
  - {name: medium, mhz: 1000, memory: 1000Mi, runs_for: 3m}
  - {name: large, mhz: 2000, memory: 4000Mi, runs_for: 10m}
job:
  name: grader
  command: "echo grading $NOMAD_META_submission with cpu=$NOMAD_CPU_LIMIT memory=$NOMAD_MEMORY_LIMIT"
demand:
  - {shape: small, count: 300}
  - {shape: medium, count: 40}
  - {shape: large, count: 12}
periods:
  - {name: Style checks, shape: small, count: 6000, days: 1, from: "18:00", to: "24:00", arrive: rush}
  - {name: Unit tests, shape: medium, count: 1500, days: 1, from: "18:00", to: "24:00", arrive: rush}
  - {name: Projects, shape: large, count: 120, days: 1, from: "18:00", to: "24:00", arrive: rush}
