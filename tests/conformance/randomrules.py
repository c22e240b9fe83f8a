"""Random rules between pods: topology spread, affinity and anti-affinity."""

from dataclasses import dataclass
from random import Random

from tests.conformance.kubernetes import Json
from tests.conformance.manifests import PREFERRED, REQUIRED
from tests.conformance.randomnodes import random_topology_key

POD_LABELS = {"tier": ["web", "db", "cache"], "team": ["red", "blue"], "version": ["v1", "v2"]}
NAMESPACE_LABELS = {"env": ["prod", "test"], "owner": ["shop", "lab"]}
# A Deployment's pods have the first, and a StatefulSet's the second. A key that a pod lacks is ignored.
REVISION_KEYS = ["pod-template-hash", "pod-template-hash", "controller-revision-hash"]


@dataclass
class Identity:
    """This is all that a rule can see of a workload's pods."""

    namespace: str
    labels: Json


def random_labels(chance: Random, choices: dict[str, list[str]]) -> Json:
    return {key: chance.choice(values) for key, values in choices.items() if chance.random() < 0.8}


def random_selector(chance: Random, target: Identity) -> Json:
    """It mostly matches the target, alone or with others. It may also be empty, or missing."""
    key = chance.choice(list(POD_LABELS))
    value = target.labels.get(key, POD_LABELS[key][0])
    other = chance.choice([each for each in POD_LABELS[key] if each != value])
    app = {"matchLabels": {"app": target.labels["app"]}}
    tests: list[Json] = [{"operator": "In", "values": [value, other]}, {"operator": "NotIn", "values": [other]},
                         {"operator": "Exists"}, {"operator": "DoesNotExist"}]
    expression = chance.choice(tests) | {"key": key}
    selectors: list[Json | None] = [app, {"matchLabels": {key: value}}, {"matchExpressions": [expression]},
                                    app | {"matchExpressions": [expression]}, {}, None]
    selector, = chance.choices(selectors, [10, 5, 2, 1, 1, 0.7])
    return {} if selector is None else {"labelSelector": selector}


def random_label_keys(chance: Random, rule: Json, fields: list[str]) -> Json:
    """The API server wants a selector beside these, and refuses a key that appears twice."""
    if "labelSelector" not in rule:
        return {}
    selector = rule["labelSelector"]
    used = {*selector.get("matchLabels", {}), *(each["key"] for each in selector.get("matchExpressions", []))}
    found = {}
    for name in fields:
        free = [key for key in [*REVISION_KEYS, *POD_LABELS] if key not in used]
        if chance.random() < 0.2:
            found[name] = sorted(set(chance.sample(free, chance.randint(1, 2))))
            used.update(found[name])
    return found


def random_spread(chance: Random, own: Identity, others: list[Identity]) -> list[Json]:
    rules = {}
    neighbours = [each for each in others if each.namespace == own.namespace] or others
    for _ in range(chance.choice([0, 0, 0, 1, 1, 1, 2, 3])):
        key, hard = random_topology_key(chance), chance.random() < 0.65
        rule = random_selector(chance, own if chance.random() < 0.8 else chance.choice(neighbours))
        rule |= random_label_keys(chance, rule, ["matchLabelKeys"])
        rule |= {"topologyKey": key, "maxSkew": chance.choice([1, 1, 1, 2, 3]),
                 "whenUnsatisfiable": "DoNotSchedule" if hard else "ScheduleAnyway"}
        if hard and chance.random() < 0.25:
            rule["minDomains"] = chance.randint(1, 5)
        rule |= {policy: chance.choice(["Honor", "Ignore"]) for policy in ("nodeAffinityPolicy", "nodeTaintsPolicy")
                 if chance.random() < 0.4}
        rules[key, hard] = rule  # The API server refuses two rules that agree in both.
    return list(rules.values())


def random_scope(chance: Random, own: Identity, target: Identity, namespaces: list[str]) -> Json:
    key = chance.choice(list(NAMESPACE_LABELS))
    value = chance.choice(NAMESPACE_LABELS[key])
    scopes: list[Json] = [
        {"namespaces": [target.namespace]}, {"namespaces": sorted({target.namespace, chance.choice(namespaces)})},
        {"namespaceSelector": {}}, {"namespaceSelector": {"matchLabels": {key: value}}},
        {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": target.namespace}}},
        {"namespaceSelector": {"matchExpressions": [{"key": key, "operator": "NotIn", "values": [value]}]},
         "namespaces": [target.namespace]}]
    return {} if chance.random() < (0.6 if target.namespace == own.namespace else 0.1) else chance.choice(scopes)


def random_pod_affinity(chance: Random, own: Identity, others: list[Identity], repels: bool) -> Json:
    namespaces = sorted({each.namespace for each in others})

    def term() -> Json:
        target = own if chance.random() < 0.5 else chance.choice(others)
        rule = random_selector(chance, target)
        rule |= random_label_keys(chance, rule, ["matchLabelKeys", "mismatchLabelKeys"])
        return rule | random_scope(chance, own, target, namespaces) | {"topologyKey": random_topology_key(chance)}

    affinity: Json = {}
    if chance.random() < (0.25 if repels else 0.13):
        affinity[REQUIRED] = [term() for _ in range(chance.choice([1, 1, 1, 2]))]
    if chance.random() < 0.22:
        affinity[PREFERRED] = [{"weight": chance.randint(1, 100), "podAffinityTerm": term()}
                               for _ in range(chance.randint(1, 2))]
    return affinity
