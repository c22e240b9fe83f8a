basehub:
  jupyterhub:
    hub: {extraConfig: {a: "print()"}}
    singleuser:
      cpu: {guarantee: null}
      profileList:
      - display_name: Shared
        kubespawner_override: &unlimited {mem_limit: null}
        profile_options: &options
          image: {choices: {a: {kubespawner_override: {image: a}}, b: {kubespawner_override: {image: b}}}}
          size:
            choices:
              mem_16: {kubespawner_override: {mem_guarantee: 14G}}
              mem_2: {kubespawner_override: {mem_guarantee: 2G}}
      - display_name: Anywhere
        kubespawner_override:
          <<: *unlimited
          node_selector: {node.kubernetes.io/instance-type: null}
          init_containers: [{name: i, resources: {requests: {memory: 3Gi}}}]
        profile_options: *options
