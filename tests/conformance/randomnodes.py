"""Untidy pools of nodes, and the rules by which a pod chooses among them."""

from random import Random

from tests.conformance.kubernetes import Json
from tests.conformance.manifests import GROUP, HOSTNAME, INSTANCE, PREFERRED, REQUIRED, ZONE, node
from tests.conformance.randomobjects import EFFECTS, random_toleration

MACHINES = {"m5.large": (2, 8), "m5.xlarge": (4, 16), "c5.xlarge": (4, 8), "r5.xlarge": (4, 32),
            "c5.2xlarge": (8, 16), "m6g.xlarge": (4, 16), "m5.2xlarge": (8, 32)}
# Each optional label has its values, and the share of the pools that carry it.
OPTIONAL = {"rack": (["r1", "r2", "r3"], 0.75), "disk": (["ssd", "hdd"], 0.6), "generation": (["3", "5", "7"], 0.6),
            "sandbox": (["true"], 0.5)}
# Only a RuntimeClass selects `sandbox`, since the API server refuses a pod whose own selector contradicts its class's.
SELECTABLE = [ZONE, GROUP, INSTANCE, "kubernetes.io/arch", "rack", "disk", "generation"]


def random_nodes(chance: Random) -> list[Json]:
    """The nodes of a pool differ only in their names and zones."""
    zones = [f"us-east-1{letter}" for letter in "abcd"[:chance.choice([1, 2, 2, 3, 3, 3, 4])]]
    total = chance.randint(5, 30)
    cuts = sorted(chance.sample(range(1, total), chance.randint(1, min(6, total - 2))))
    nodes = []
    for pool, (first, end) in enumerate(zip([0, *cuts], [*cuts, total])):
        instance = chance.choice(list(MACHINES))
        labels = {GROUP: f"group-{pool}", INSTANCE: instance,
                  "kubernetes.io/arch": "arm64" if instance.startswith("m6g") else "amd64"}
        labels |= {key: chance.choice(values) for key, (values, share) in OPTIONAL.items() if chance.random() < share}
        taints = [{"key": key, "value": chance.choice(["a", "b", ""]), "effect": chance.choice(EFFECTS)}
                  for key in chance.sample(["dedicated", "example.org/care"], chance.choice([0, 0, 0, 1, 1, 2]))
                  if pool]
        own = chance.choice([zones, zones, chance.sample(zones, chance.randint(1, len(zones)))])
        has_zone = not pool or chance.random() < 0.85
        slots = chance.choice([6, 9, 29, 58, 110])
        nodes += [node(f"node-{pool}-{i}", labels | ({ZONE: chance.choice(own)} if has_zone else {}), taints,
                       *MACHINES[instance], slots) for i in range(end - first)]
    return nodes


def values_of(key: str, nodes: list[Json]) -> list[str]:
    return sorted({each["metadata"]["labels"][key] for each in nodes if key in each["metadata"]["labels"]})


def taints_of(nodes: list[Json]) -> list[Json]:
    return list({str(taint): taint for each in nodes for taint in each["spec"]["taints"]}.values())


def random_topology_key(chance: Random) -> str:
    return chance.choice([ZONE] * 5 + [HOSTNAME] * 5 + ["rack"] * 3 + [GROUP, INSTANCE, "disk"])


def random_node_term(chance: Random, nodes: list[Json]) -> Json:
    def requirement() -> Json:
        operator = chance.choice(["In"] * 4 + ["NotIn"] * 3 + ["Exists", "Exists", "DoesNotExist", "Gt", "Lt"])
        if operator in ("Gt", "Lt"):
            return {"key": "generation", "operator": operator, "values": [str(chance.randint(3, 7))]}
        if not operator.endswith("In"):
            return {"key": chance.choice([ZONE, "rack", "disk"]), "operator": operator}
        key = chance.choice(SELECTABLE)
        values = values_of(key, nodes) or ["none"]
        count = chance.randint(1, len(values)) if operator == "In" else 1
        return {"key": key, "operator": operator, "values": chance.sample(values, count)}

    return {"matchExpressions": [requirement() for _ in range(chance.choice([1, 1, 1, 2]))]}


def random_node_affinity(chance: Random, nodes: list[Json]) -> Json:
    affinity: Json = {}
    if chance.random() < 0.25:
        affinity[REQUIRED] = {"nodeSelectorTerms": [random_node_term(chance, nodes)
                                                    for _ in range(chance.randint(1, 2))]}
    if chance.random() < 0.25:
        affinity[PREFERRED] = [{"weight": chance.randint(1, 100), "preference": random_node_term(chance, nodes)}
                               for _ in range(chance.randint(1, 2))]
    return affinity


def random_node_selector(chance: Random, nodes: list[Json]) -> Json:
    labels, key = chance.choice(nodes)["metadata"]["labels"], chance.choice(SELECTABLE)
    return {key: labels[key]} if key in labels and chance.random() < 0.2 else {}


def random_tolerations(chance: Random, nodes: list[Json]) -> list[Json]:
    return [random_toleration(chance, taint) for taint in taints_of(nodes) if chance.random() < 0.6]
