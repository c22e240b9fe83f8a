"""A seeded cluster of services, with update strategies, budgets and HPAs, and from little to much room to spare."""

from random import Random

from tests.conformance import manifests
from tests.conformance.kubernetes import Json, pod_spec
from tests.conformance.manifests import GROUP, HOSTNAME, INSTANCE, PREFERRED, REQUIRED, ZONE, Scenario, manifest
from tests.conformance.randomnodes import MACHINES

SPACE = "shop"
STRATEGIES: list[Json] = [{}, {}, {}, {"type": "Recreate"}, *(
    {"rollingUpdate": {"maxSurge": surge, "maxUnavailable": unavailable}}
    for surge, unavailable in [(1, 0), (0, 1), ("100%", 0), ("50%", "50%")])]
BUDGETS: list[Json] = [{"maxUnavailable": 1}, {"maxUnavailable": "25%"}, {"minAvailable": 1}, {"minAvailable": "50%"}]


def pool_node(name: str, pool: str, instance: str, zone: str) -> Json:
    taints = [{"key": "for", "value": pool, "effect": "NoSchedule"}] * (pool == "data")
    return manifests.node(name, {GROUP: pool, INSTANCE: instance, ZONE: zone, "kubernetes.io/arch": "amd64"}, taints,
                          *MACHINES[instance], 29)


def random_rules(chance: Random, name: str, other: str) -> Json:
    def about(app: str, key: str) -> Json:
        return {"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key}

    spread = about(name, chance.choice([ZONE, ZONE, HOSTNAME])) | {
        "maxSkew": chance.choice([1, 1, 2]), "whenUnsatisfiable": chance.choice(["DoNotSchedule", "ScheduleAnyway"])}
    spread |= chance.choice([{}, {"nodeTaintsPolicy": "Honor"}, {"matchLabelKeys": ["pod-template-hash"]}])
    rules: list[Json] = [
        {}, {"topologySpreadConstraints": [spread]},
        {"affinity": {"podAntiAffinity": {REQUIRED: [about(name, HOSTNAME)]}}},
        {"affinity": {"podAntiAffinity": {PREFERRED: [{"weight": 100, "podAffinityTerm": about(name, HOSTNAME)}]}}},
        {"affinity": {"podAffinity": {REQUIRED: [about(other, ZONE)]}}}]
    return chance.choices(rules, [10, 4, 1.5, 2, 0.5])[0]


def add_service(chance: Random, scenario: Scenario, name: str, spec: Json, replicas: int, zones: list[str]) -> None:
    labels = {"app": name}
    spec = spec | {"terminationGracePeriodSeconds": 0}
    if chance.random() < 0.2:
        has_volumes = chance.random() < 0.4
        manifests.add_stateful_set(scenario, name, SPACE, labels, spec,
                                   [zones[i % len(zones)] if has_volumes else "" for i in range(replicas)])
    else:
        scenario.objects.append(manifests.controller("Deployment", name, SPACE, labels, spec, replicas=replicas,
                                                     strategy=chance.choice(STRATEGIES)))
        if chance.random() < 0.3:
            scenario.objects.append(manifest("HorizontalPodAutoscaler", name, SPACE, spec={
                "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": name}, "minReplicas": 1,
                "maxReplicas": replicas + chance.randint(1, replicas)}))
    if chance.random() < (0.5 if replicas > 1 else 0.05):
        scenario.objects.append(manifest("PodDisruptionBudget", name, SPACE,
                                         spec=chance.choice(BUDGETS) | {"selector": {"matchLabels": labels}}))


def random_services(seed: int, index: int) -> list[Json]:
    chance = Random(f"services/{seed}/{index}")
    zones = [f"us-east-1{letter}" for letter in "abc"[:chance.choice([1, 2, 3, 3])]]
    scenario = Scenario("", [manifests.namespace(SPACE), manifest("PriorityClass", "urgent", value=1000)])
    scenario.objects.append(manifests.controller("DaemonSet", "agent", SPACE, {"app": "agent"}, pod_spec(
        {"cpu": "100m", "memory": "200Mi"}, priorityClassName="system-node-critical",
        tolerations=[{"operator": "Exists"}])))
    for pool in ["general", "data"][:chance.choice([1, 1, 2])]:
        instance = chance.choice(["m5.xlarge", "c5.xlarge", "r5.xlarge", "m5.2xlarge"])
        count = chance.randint(4, 9) if pool == "general" else chance.randint(3, 4)
        scenario.objects += [pool_node(f"{pool}-{i}", pool, instance, zones[i % len(zones)]) for i in range(count)]
        counts = [chance.choice([1, 2, 2, 3, 3, 4, 6]) for _ in range(chance.randint(count - 1, count + 1))]
        weights = [chance.choice([1, 1, 2, 4]) for _ in counts]
        cpus = MACHINES[instance][0]
        unit = 1000 * cpus * count * chance.uniform(0.25, 0.75) / sum(map(int.__mul__, counts, weights))
        for i, (replicas, weight) in enumerate(zip(counts, weights)):
            cpu = min(round(unit * weight), 700 * cpus)
            spec = pod_spec({"cpu": f"{cpu}m", "memory": f"{round(cpu * chance.uniform(1, 2))}Mi"},
                            **random_rules(chance, f"{pool}-{i}", f"{pool}-0"))
            spec |= {"priorityClassName": "urgent"} if chance.random() < 0.08 else {}
            if pool == "data":
                spec |= {"nodeSelector": {GROUP: pool}, "tolerations": [{"key": "for", "operator": "Exists"}]}
            add_service(chance, scenario, f"{pool}-{i}", spec, replicas, zones)
    return scenario.objects
