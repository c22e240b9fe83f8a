# The hub of a statistics department.
cull:
  timeout: 1800
singleuser:
  startTimeout: 600
  storage: {capacity: 5Gi}
  profileList:
    - display_name: Python and R
      slug: default
      default: true
      profile_options:
        size:
          display_name: Size
          choices:
            small:
              display_name: 3.6 GB RAM
              default: true
              kubespawner_override:
                mem_guarantee: 3850000000
                mem_limit: 3850000000
                cpu_guarantee: 0.45
                node_selector: &pool
                  node.kubernetes.io/instance-type: r5.xlarge
            large:
              display_name: 14.3 GB RAM
              kubespawner_override:
                mem_guarantee: 15400000000 # Half a node.
                mem_limit: 15400000000
                cpu_guarantee: 1.8
                node_selector: *pool
