"""Times the real kube-scheduler and ours on the same large cluster.

Run `python3 -m tests.conformance.speed`, with the folders that `install` prints on PATH.
"""

import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from tests.conformance import manifests
from tests.conformance.kubernetes import Json, pod_spec, scheduler
from tests.conformance.manifests import GROUP, HOSTNAME, INSTANCE, REQUIRED, ZONE, Scenario, name_of
from tests.conformance.needs import SEED
from tests.conformance.placements import Imported
from tests.conformance.staging import Stage

NODES, WORKLOADS, REPLICAS = 1000, 100, 100
TARGET = 50
MACHINES = [("m5.2xlarge", 8, 32), ("c5.4xlarge", 16, 32), ("r5.2xlarge", 8, 64), ("m5.4xlarge", 16, 64)]


def large_cluster() -> Scenario:
    """It has room for every pod, so that no time goes into back-off."""
    chance, scenario = Random(SEED), Scenario("large", [manifests.namespace("shop")])
    for i in range(NODES):
        instance, cpus, gibibytes = MACHINES[i % len(MACHINES)]
        labels = {GROUP: f"group-{i % len(MACHINES)}", INSTANCE: instance, ZONE: f"us-east-1{'abc'[i % 3]}",
                  "kubernetes.io/arch": "amd64"}
        scenario.objects.append(manifests.node(f"node-{i:04}", labels, [], cpus, gibibytes, 110))
    for i in range(WORKLOADS):
        labels = {"app": f"app-{i:03}"}
        own: Json = {"labelSelector": {"matchLabels": labels}}
        spec = pod_spec(
            {"cpu": f"{chance.randint(1, 12)}00m", "memory": f"{chance.randint(1, 16) * 256}Mi"},
            affinity={"podAntiAffinity": {REQUIRED: [own | {"topologyKey": HOSTNAME}]}},
            topologySpreadConstraints=[own | {"topologyKey": ZONE, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}])
        manifests.add_deployment(scenario, labels["app"], "shop", labels, spec, REPLICAS)
    # A scheduler that starts finds the waiting pods in the order of their names.
    scenario.pods.sort(key=name_of)
    return scenario


def real_seconds(scenario: Scenario) -> float:
    """This is the time from the first binding to the last."""
    with ExitStack() as stack:
        stage = Stage(stack)
        stage.load(scenario.objects)
        for pod in scenario.pods:
            stage.create(pod)
        events = stack.enter_context(stage.api.watch_pods())
        stack.enter_context(scheduler(stage.home, {}))
        bound: dict[str, float] = {}
        while len(bound) < len(scenario.pods):
            pod = next(events)["object"]
            if not pod["spec"].get("nodeName"):
                sys.exit(f"kube-scheduler did not place {name_of(pod)}: {pod['status'].get('conditions')}")
            bound.setdefault(name_of(pod), time.monotonic())
    return max(bound.values()) - min(bound.values())


def our_seconds(scenario: Scenario) -> float:
    with tempfile.TemporaryDirectory() as folder:
        imported = Imported(scenario.objects, Path(folder))
        answer = imported.ask("spread", [imported.question_for(pod) for pod in scenario.pods])
    if (placed := sum(bool(pod["node"]) for pod in answer["pods"])) != len(scenario.pods):
        sys.exit(f"nodefit placed only {placed} of the pods")
    return float(answer["seconds"])


def main() -> None:
    scenario = large_cluster()
    print(f"{len(scenario.pods):,} pods of {WORKLOADS} workloads on {NODES:,} nodes", flush=True)
    ours = our_seconds(scenario)
    print(f"nodefit         {ours:8.3f} s", flush=True)
    real = real_seconds(scenario)
    print(f"kube-scheduler  {real:8.3f} s")
    print(f"ratio           {real / ours:8.1f}x  (target: at least {TARGET}x{', MISSED' * (real < TARGET * ours)})")


if __name__ == "__main__":
    main()
