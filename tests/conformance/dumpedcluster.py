"""Turns the dump of a running cluster into a scenario, in which its workloads' pods are placed afresh."""

import gzip
import json
from pathlib import Path

from tests.conformance.kubernetes import Json
from tests.conformance.manifests import PREFERRED, REQUIRED, Scenario, controller_of, manifest, name_of, namespace

# LimitRanges are left out, because running pods already have their defaults.
LOADED = {"Namespace", "Node", "CSINode", "PersistentVolume", "PersistentVolumeClaim", "PriorityClass", "RuntimeClass",
          "ReplicaSet", "StatefulSet"}


def read_dump(path: Path) -> list[Json]:
    data = path.read_bytes()
    return list(json.loads(gzip.decompress(data) if path.suffix == ".gz" else data)["items"])


def rules_of(spec: Json) -> list[Json]:
    rules = list(spec.get("topologySpreadConstraints", []))
    for kind in ("podAffinity", "podAntiAffinity"):
        affinity = spec.get("affinity", {}).get(kind, {})
        rules += affinity.get(REQUIRED, []) + [each["podAffinityTerm"] for each in affinity.get(PREFERRED, [])]
    return rules


def undo_admission(spec: Json) -> None:
    """The API server adds these things itself, and refuses some of them from a client."""
    for key in ("priority", "preemptionPolicy", "overhead", "schedulerName", "ephemeralContainers"):
        spec.pop(key, None)
    for rule in rules_of(spec):
        merged = rule.get("matchLabelKeys", []) + rule.get("mismatchLabelKeys", [])
        if expressions := rule.get("labelSelector", {}).get("matchExpressions"):
            expressions[:] = [each for each in expressions if each["key"] not in merged]


def implied_by(item: Json) -> list[Json]:
    """A dump may lack the namespaces and classes that its objects name."""
    implied = [namespace(item["metadata"]["namespace"])] if "namespace" in item["metadata"] else []
    spec = item["spec"] if item["kind"] == "Pod" else {}
    if name := spec.get("priorityClassName"):
        implied.append(manifest("PriorityClass", name, value=spec.get("priority", 0),
                                preemptionPolicy=spec.get("preemptionPolicy")))
    if name := spec.get("runtimeClassName"):
        implied.append(manifest("RuntimeClass", name, handler="none",
                                overhead={"podFixed": spec["overhead"]} if "overhead" in spec else None))
    return implied


def is_daemon(pod: Json) -> bool:
    """A static pod is owned by its node."""
    return (controller_of(pod) or {}).get("kind") in ("DaemonSet", "Node")


def dumped_cluster(path: Path) -> Scenario:
    items = read_dump(path)
    loaded = [each for each in items if each["kind"] in LOADED]
    running = [each for each in items if each["kind"] == "Pod" and each["status"].get("phase") == "Running"]
    implied = [each for item in loaded + running for each in implied_by(item)]
    objects = {(each["kind"], name_of(each)): each for each in implied + loaded}
    scenario = Scenario(path.name.split(".")[0], list(objects.values()))
    for pod in running:
        undo_admission(pod["spec"])
        if is_daemon(pod):
            scenario.objects.append(pod)
        else:
            del pod["spec"]["nodeName"]
            scenario.pods.append(pod)
    return scenario
