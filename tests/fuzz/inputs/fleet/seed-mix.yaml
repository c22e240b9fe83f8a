nodefit: 1
nodes: [{name: a, cpu: 4, memory: 32Gi, price: 1, max_nodes: 9}, {name: b, cpu: 9, memory: 9Gi, price: 2, min_nodes: 1}]
pods: [{name: p, cpu: 3, memory: 2Gi}]
demand: [{shape: p, count: 14}, {choice: 4Gi, count: 30}]
fleet: {spare_nodes: 1}
