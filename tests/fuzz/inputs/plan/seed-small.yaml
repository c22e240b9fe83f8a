nodefit: 1
nodes: [{platform: eks, instance: r5.xlarge, choices: [8Gi]}]
demand: [{choice: 8Gi, count: 9}]
