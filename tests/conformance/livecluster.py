"""A real API server, controllers and scheduler, on which the drills are played. It stands in for the kubelets."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from tests.conformance.kubernetes import HOST, Json, Refused, daemon, scheduler
from tests.conformance.manifests import KINDS, ZONE, controller_of, name_of
from tests.conformance.staging import Stage, collection_of, path_of

CONTROLLERS = "deployment,replicaset,statefulset,daemonset,disruption"
WORKLOADS = ("Deployment", "StatefulSet")
CORDON = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}


def node_of(pod: Json) -> str:
    return str(pod["spec"].get("nodeName", ""))


def is_daemon(pod: Json) -> bool:
    return (controller_of(pod) or {}).get("kind") == "DaemonSet"


def millicores_of(workload: Json) -> int:
    return int(workload["spec"]["template"]["spec"]["containers"][0]["resources"]["requests"]["cpu"].removesuffix("m"))


class LiveCluster:
    """Each drill tells whether it has passed. It has failed once no pod has changed for `patience` seconds."""

    def __init__(self, stack: ExitStack, objects: list[Json]) -> None:
        self.stage = Stage(stack)
        self.api = self.stage.api
        self.patience = 4.0
        self.nodes = [each for each in objects if each["kind"] == "Node"]
        self.workloads = [each for each in objects if each["kind"] in WORKLOADS]
        self.scalers = [each for each in objects if each["kind"] == "HorizontalPodAutoscaler"]
        self.replicas: dict[str, int] = {}
        self.pods: list[Json] = []
        self.stage.load([each for each in objects if each["kind"] not in WORKLOADS])
        stack.enter_context(daemon(
            self.stage.home, "kube-controller-manager", "--kubeconfig=kubeconfig", "--leader-elect=false",
            f"--bind-address={HOST}", "--secure-port=0", f"--controllers={CONTROLLERS}", "--kube-api-qps=1000",
            "--kube-api-burst=1000"))
        stack.enter_context(scheduler(self.stage.home, {"podMaxBackoffSeconds": 1}))

    def all(self, kind: str) -> list[Json]:
        found = self.api.call("GET", collection_of({"kind": kind, "metadata": {}}))["items"]
        return [each | {"kind": kind, "apiVersion": KINDS[kind][0]} for each in found]

    def dump(self) -> Json:
        return {"kind": "List", "items": [each for kind in KINDS for each in self.all(kind)]}

    def play_kubelets(self) -> None:
        self.pods = self.all("Pod")
        names = set(map(name_of, self.nodes))
        for pod in filter(node_of, self.pods):
            with suppress(Refused):  # Its controller may have deleted it since.
                if node_of(pod) not in names or "deletionTimestamp" in pod["metadata"]:
                    self.api.call("DELETE", path_of(pod), {"gracePeriodSeconds": 0,
                                                           "preconditions": {"uid": pod["metadata"]["uid"]}})
                elif pod["status"]["phase"] == "Pending":
                    ready = {"type": "Ready", "status": "True", "lastTransitionTime": "2026-01-01T00:00:00Z"}
                    self.api.call("PATCH", f"{path_of(pod)}/status", {
                        "metadata": {"uid": pod["metadata"]["uid"]},
                        "status": {"phase": "Running", "conditions": [ready]}})

    def comes_to(self, is_done: Callable[[], bool]) -> bool:
        seen, since = None, 0.0
        while True:
            self.play_kubelets()
            if is_done():
                return True
            state = [(pod["metadata"]["uid"], node_of(pod), pod["status"]["phase"]) for pod in self.pods]
            if state != seen:
                seen, since = state, time.monotonic()
            elif time.monotonic() - since > self.patience:
                return False
            time.sleep(0.1)

    def all_run(self) -> bool:
        names = set(map(name_of, self.nodes))
        running = [pod for pod in self.pods if pod["status"]["phase"] == "Running" and node_of(pod) in names
                   and "deletionTimestamp" not in pod["metadata"]]
        return len(running) == len(self.pods) and sum(not is_daemon(pod) for pod in running) == sum(
            self.replicas.values())

    def deploy(self, largest_first: bool = False) -> bool:
        """Makes the workloads anew, once every node has its daemon."""
        def is_bare() -> bool:
            for item in filter(lambda each: not is_daemon(each), [*self.all("ReplicaSet"), *self.pods]):
                with suppress(Refused):
                    self.api.call("DELETE", path_of(item))
            return self.all_run() and len(self.pods) == len(self.nodes)

        for workload in self.workloads if self.replicas else []:
            self.api.call("DELETE", path_of(workload))
        for revision in filter(lambda each: not is_daemon(each), self.all("ControllerRevision")):
            self.api.call("DELETE", path_of(revision))
        self.replicas = {}
        while not self.comes_to(is_bare):
            pass
        for workload in sorted(self.workloads, key=millicores_of, reverse=True) if largest_first else self.workloads:
            self.stage.create(workload)
            self.replicas[workload["metadata"]["name"]] = workload["spec"]["replicas"]
            if largest_first and not self.comes_to(self.all_run):
                return False
        return self.comes_to(self.all_run)

    def rolls(self, workload: Json) -> bool:
        def is_rolled() -> bool:
            own = [pod for pod in self.pods if pod["metadata"]["labels"]["app"] == workload["metadata"]["name"]]
            return self.all_run() and all(pod["metadata"].get("annotations") == stamp for pod in own)

        stamp = {"restarted": str(time.time())}
        self.api.call("PATCH", path_of(workload), {"spec": {"template": {"metadata": {"annotations": stamp}}}})
        return self.comes_to(is_rolled)

    def roll_out(self) -> bool:
        return all(map(self.rolls, self.workloads))

    def cordon(self, node: Json, is_cordoned: bool) -> None:
        """The taint is otherwise set by a controller that would also miss the kubelets."""
        self.api.call("PATCH", path_of(node), {"spec": {
            "unschedulable": is_cordoned, "taints": node["spec"]["taints"] + [CORDON] * is_cordoned}})

    def empties(self, node: Json) -> bool:
        def is_empty() -> bool:
            left = [pod for pod in self.pods if node_of(pod) == name_of(node) and not is_daemon(pod)]
            for pod in left:
                with suppress(Refused):  # A budget forbids it for now.
                    self.api.call("POST", f"{path_of(pod)}/eviction", {
                        "apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod["metadata"]["name"]},
                        "deleteOptions": {"preconditions": {"uid": pod["metadata"]["uid"]}}})
            return not left

        self.cordon(node, True)
        time.sleep(0.1)  # The scheduler hears of nodes and of pods through different watches.
        return self.comes_to(is_empty)

    def drains(self, node: Json) -> bool:
        is_empty = self.empties(node)
        self.cordon(node, False)
        return is_empty and self.comes_to(self.all_run)

    def drain(self) -> bool:
        return all(map(self.drains, self.nodes))

    def scale_to_peak(self) -> bool:
        for scaler in self.scalers:
            name, most = scaler["spec"]["scaleTargetRef"]["name"], scaler["spec"]["maxReplicas"]
            target = next(each for each in self.workloads if each["metadata"]["name"] == name)
            self.api.call("PATCH", path_of(target), {"spec": {"replicas": most}})
            self.replicas[name] = most
        return self.comes_to(self.all_run)

    def add(self, nodes: list[Json]) -> None:
        self.nodes = self.nodes + nodes
        for node in nodes:
            self.stage.create(node)

    def remove(self, nodes: list[Json]) -> None:
        self.nodes = [each for each in self.nodes if each not in nodes]
        for node in nodes:
            self.api.call("DELETE", path_of(node))

    def survives(self, nodes: list[Json]) -> bool:
        self.remove(nodes)
        passes = self.comes_to(self.all_run)
        self.add(nodes)
        return passes

    def nodes_in(self, zone: str) -> list[Json]:
        return [each for each in self.nodes if each["metadata"]["labels"][ZONE] == zone]

    def move(self, added: list[Json], removed: list[Json]) -> bool:
        self.add(added)
        passes = self.comes_to(lambda: sum(map(is_daemon, self.pods)) == len(self.nodes) and self.all_run())
        for node in removed:
            passes = passes and self.empties(node)
            self.remove([node])
            passes = passes and self.comes_to(self.all_run)
        return passes
