nodefit: 1
name: Autumn term
hubs:
  - {name: statistics, values: [hub.values.yaml]}
periods:
  - {name: Labs, hub: statistics, count: 150, days: "Mon, Wed", from: "10:00", to: "12:00"}
  - {name: Homework, hub: statistics, count: 120, to: "23:00", arrive: steadily, stay: 2h}
  - {name: Projects, hub: statistics, options: {size: large}, count: 5, days: Mon-Fri, arrive: steadily, stay: 4h}
costs:
  - {name: Load balancer, per_month: 18}
activity: {days: 98, people: 300}
