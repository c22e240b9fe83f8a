nodefit: 1
name: Summer workshop
hubs:
  - {name: statistics, values: [hub.values.yaml]}
periods:
  - {name: Workshop, hub: statistics, options: {size: small}, count: 80, days: 1-2, to: "16:00", over: 30m}
activity: {start: 2027-07-05, time_zone: America/Los_Angeles}
