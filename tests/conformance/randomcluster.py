"""A seeded, untidy cluster that is too tight for its workloads."""

from random import Random

from tests.conformance import manifests
from tests.conformance.kubernetes import Json, pod_spec
from tests.conformance.manifests import ZONE, Scenario, manifest, name_of
from tests.conformance.randomnodes import (random_node_affinity, random_node_selector, random_nodes,
                                           random_tolerations, taints_of, values_of)
from tests.conformance.randomrules import (NAMESPACE_LABELS, POD_LABELS, Identity, random_labels, random_pod_affinity,
                                           random_spread)

PORTS = [9100, 8080, 8443]
DAEMON_SELECTORS: list[Json] = [{}, {"disk": "ssd"}, {"kubernetes.io/arch": "amd64"}]


def add_namespaces(chance: Random, scenario: Scenario) -> list[str]:
    names = ["shop", "lab", "data"][:chance.randint(1, 3)]
    for name in [*names, "agents"]:
        scenario.objects.append(manifests.namespace(name, random_labels(chance, NAMESPACE_LABELS)))
        request = {"cpu": f"{chance.randint(1, 4)}00m", "memory": f"{chance.randint(1, 6)}00Mi"}
        limit = {"cpu": "500m", "memory": "1Gi"}
        defaults = chance.choice([{"defaultRequest": request}, {"defaultRequest": {"memory": request["memory"]}},
                                  {"default": limit}, {"default": limit, "defaultRequest": request}])
        if chance.random() < 0.45:
            scenario.objects.append(manifest("LimitRange", "defaults", name,
                                             spec={"limits": [{"type": "Container"} | defaults]}))
    return names


def add_classes(chance: Random, scenario: Scenario) -> None:
    priorities = {"spare": -10, "normal": 100, "urgent": 1000, "urgent-too": 1000, "patient": 5000, "vital": 100000}
    default = chance.choice(["", "", "normal", "normal", "spare", "patient"])
    if chance.random() < 0.9:
        scenario.objects += [manifest("PriorityClass", name, value=value, globalDefault=name == default,
                                      preemptionPolicy="Never" if name == "patient" else "PreemptLowerPriority")
                             for name, value in priorities.items()]
    overhead = {"podFixed": {"cpu": f"{chance.randint(1, 5)}50m", "memory": f"{chance.randint(1, 8)}60Mi"}}
    tolerations = [{"key": taint["key"], "operator": "Exists"} for taint in taints_of(scenario.all("Node"))[:1]]
    scheduling = {"nodeSelector": {"sandbox": "true"}, "tolerations": tolerations}
    scenario.objects += [
        manifest("RuntimeClass", "kata", handler="kata", overhead=overhead),
        manifest("RuntimeClass", "gvisor", handler="runsc", scheduling=scheduling,
                 overhead=chance.choice([None, overhead]))]


def add_daemons(chance: Random, scenario: Scenario) -> list[Identity]:
    """They outrank every workload, because nodefit counts a daemon as a part of its node."""
    daemons = []
    for name in ["exporter", "logger"][:chance.randint(1, 2)]:
        own = Identity(chance.choice(["agents", "shop"]), {"app": name} | random_labels(chance, POD_LABELS))
        selector = {} if name == "exporter" else chance.choice(DAEMON_SELECTORS)
        tolerant = chance.random() < 0.7
        spec = pod_spec(chance.choice([{}, {"cpu": "50m"}, {"cpu": "100m", "memory": "200Mi"}]), nodeSelector=selector,
                        priorityClassName="system-node-critical", tolerations=[{"operator": "Exists"}] * tolerant)
        if name == "exporter" and chance.random() < 0.5:
            spec["containers"][0]["ports"] = [{"containerPort": PORTS[0], "hostPort": PORTS[0]}]
        hosts = [name_of(node) for node in scenario.all("Node")
                 if selector.items() <= node["metadata"]["labels"].items()
                 and (tolerant or all(taint["effect"] == "PreferNoSchedule" for taint in node["spec"]["taints"]))]
        manifests.add_daemon_set(scenario, name, own.namespace, own.labels, spec, hosts)
        daemons.append(own)
    return daemons


def random_container(chance: Random, name: str, millicores: float, needs_limits: bool) -> Json:
    """A request needs a limit of its own if a LimitRange would give it a lower one, which the API server refuses."""
    # The sizes lie far apart, so that one pod may need several victims.
    cpu = 50 * max(1, round(millicores * chance.choice([0.25, 0.5, 0.5, 1, 1.5, 2.2]) * chance.uniform(0.7, 1.3) / 50))
    size = {"cpu": f"{cpu}m", "memory": f"{round(cpu * chance.uniform(1, 4))}Mi"}
    requests, limits = chance.choices(
        [(size, {}), (size, size), ({}, size), ({"cpu": size["cpu"]}, {}), ({}, {})], [8, 2, 1.5, 1.5, 1.5])[0]
    return {"name": name, "image": "none",
            "resources": {"requests": requests, "limits": limits or (requests if needs_limits else {})}}


def random_spec(chance: Random, scenario: Scenario, own: Identity, others: list[Identity], millicores: float) -> Json:
    nodes = scenario.all("Node")
    needs_limits = any(each["metadata"]["namespace"] == own.namespace and "default" in each["spec"]["limits"][0]
                       for each in scenario.all("LimitRange"))
    containers = [random_container(chance, "main", millicores, needs_limits)]
    if chance.random() < 0.2:
        containers.append(random_container(chance, "proxy", millicores / 5, needs_limits))
    if chance.random() < 0.15:
        containers[0]["ports"] = [{"containerPort": 80, "hostPort": chance.choice(PORTS),
                                   "protocol": chance.choice(["TCP", "TCP", "UDP"])}]
    first = random_container(chance, "first", millicores / 2, needs_limits)
    affinity = {"nodeAffinity": random_node_affinity(chance, nodes),
                "podAffinity": random_pod_affinity(chance, own, others, repels=False),
                "podAntiAffinity": random_pod_affinity(chance, own, others, repels=True)}
    sidecar = first | {"restartPolicy": "Always"}
    spec = {"containers": containers, "initContainers": [chance.choice([first, sidecar])] * (chance.random() < 0.15),
            "nodeSelector": random_node_selector(chance, nodes), "tolerations": random_tolerations(chance, nodes),
            "affinity": {key: value for key, value in affinity.items() if value},
            "topologySpreadConstraints": random_spread(chance, own, others),
            "priorityClassName": chance.choice(["", "", *map(name_of, scenario.all("PriorityClass"))]),
            "runtimeClassName": chance.choice([""] * 12 + ["kata", "gvisor"])}
    return {key: value for key, value in spec.items() if value}


def add_workload(chance: Random, scenario: Scenario, own: Identity, spec: Json, replicas: int) -> None:
    name, zones = own.labels["app"], values_of(ZONE, scenario.all("Node"))
    if replicas > 1 and chance.random() < 0.3:
        has_volumes = chance.random() < 0.75
        manifests.add_stateful_set(scenario, name, own.namespace, own.labels, spec,
                                   [chance.choice(zones) if has_volumes else "" for _ in range(replicas)])
        return
    if replicas == 1 and chance.random() < 0.6:
        manifests.add_claim(scenario, f"{name}-files", own.namespace, chance.choice(zones))
        spec = spec | {"volumes": [{"name": "files", "persistentVolumeClaim": {"claimName": f"{name}-files"}}]}
    manifests.add_deployment(scenario, name, own.namespace, own.labels, spec, replicas)


def random_cluster(seed: int, index: int) -> Scenario:
    chance = Random(f"{seed}/{index}")
    nodes = random_nodes(chance)
    scenario = Scenario(f"seed-{seed}-cluster-{index}", list(nodes))
    namespaces = add_namespaces(chance, scenario)
    add_classes(chance, scenario)
    daemons = add_daemons(chance, scenario)
    counts: list[int] = []
    wanted = len(nodes) * chance.uniform(3.5, 7)
    while sum(counts) < wanted:
        counts.append(chance.choice([1, 1, 2, 3, 3, 4, 5, 6, 8, 12]))
    # Some names occur in several namespaces, so that a rule which ignores namespaces goes wrong.
    names = chance.sample([(space, f"app-{i}") for space in namespaces for i in range(len(counts))], len(counts))
    workloads = [Identity(space, {"app": name} | random_labels(chance, POD_LABELS)) for space, name in names]
    cpus = sum(int(node["status"]["capacity"]["cpu"]) for node in nodes)
    millicores = 1000 * cpus * chance.uniform(1.1, 2.2) / sum(counts)
    for own, replicas in zip(workloads, counts):
        spec = random_spec(chance, scenario, own, workloads + daemons * 2, millicores)
        add_workload(chance, scenario, own, spec, replicas)
    return scenario
