"""Kubernetes objects, with those that controllers would make of them, for the tests in which none runs."""

import hashlib
import uuid
from dataclasses import dataclass, field

from tests.conformance.kubernetes import CSI_DRIVER, Json

ZONE = "topology.kubernetes.io/zone"
HOSTNAME = "kubernetes.io/hostname"
GROUP = "eks.amazonaws.com/nodegroup"
INSTANCE = "node.kubernetes.io/instance-type"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"

# Each kind has its API version, and the name of its collection.
KINDS = {
    "Namespace": ("v1", "namespaces"), "Node": ("v1", "nodes"), "Pod": ("v1", "pods"),
    "LimitRange": ("v1", "limitranges"), "PersistentVolume": ("v1", "persistentvolumes"),
    "PersistentVolumeClaim": ("v1", "persistentvolumeclaims"), "CSINode": ("storage.k8s.io/v1", "csinodes"),
    "PriorityClass": ("scheduling.k8s.io/v1", "priorityclasses"), "RuntimeClass": ("node.k8s.io/v1", "runtimeclasses"),
    "Deployment": ("apps/v1", "deployments"), "ReplicaSet": ("apps/v1", "replicasets"),
    "StatefulSet": ("apps/v1", "statefulsets"), "DaemonSet": ("apps/v1", "daemonsets"),
    "ControllerRevision": ("apps/v1", "controllerrevisions"),
    "PodDisruptionBudget": ("policy/v1", "poddisruptionbudgets"),
    "HorizontalPodAutoscaler": ("autoscaling/v2", "horizontalpodautoscalers")}


@dataclass
class Scenario:
    """A cluster's objects, with the pods that already run, and the pods that are still to be placed."""

    name: str
    objects: list[Json] = field(default_factory=list)
    pods: list[Json] = field(default_factory=list)

    def all(self, kind: str) -> list[Json]:
        return [each for each in self.objects if each["kind"] == kind]


def name_of(item: Json) -> str:
    """The name is qualified, because two namespaces may use the same one."""
    return f"{item['metadata'].get('namespace', '')}/{item['metadata']['name']}".lstrip("/")


def controller_of(item: Json) -> Json | None:
    return next((each for each in item["metadata"].get("ownerReferences", []) if each.get("controller")), None)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def manifest(kind: str, name: str, namespace: str = "", labels: Json | None = None, **body: object) -> Json:
    metadata: Json = {"name": name, "uid": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{kind}/{namespace}/{name}"))}
    metadata |= {key: value for key, value in (("namespace", namespace), ("labels", labels)) if value}
    return {"apiVersion": KINDS[kind][0], "kind": kind, "metadata": metadata,
            **{key: value for key, value in body.items() if value is not None}}


def child(owner: Json, kind: str, name: str, labels: Json, **body: object) -> Json:
    made = manifest(kind, name, owner["metadata"]["namespace"], labels, **body)
    made["metadata"]["ownerReferences"] = [{
        "apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": owner["metadata"]["name"],
        "uid": owner["metadata"]["uid"], "controller": True}]
    return made


def namespace(name: str, labels: Json | None = None) -> Json:
    return manifest("Namespace", name, labels=(labels or {}) | {"kubernetes.io/metadata.name": name})


def node(name: str, labels: Json, taints: list[Json], cpus: int, gibibytes: int, pods: int) -> Json:
    capacity = {"cpu": str(cpus), "memory": f"{gibibytes * 990}Mi", "pods": str(pods)}
    allocatable = capacity | {"cpu": f"{cpus * 1000 - 100}m", "memory": f"{gibibytes * 920}Mi"}
    return manifest("Node", name, labels={HOSTNAME: name, "kubernetes.io/os": "linux"} | labels,
                    spec={"taints": taints}, status={"capacity": capacity, "allocatable": allocatable,
                                                     "conditions": [{"type": "Ready", "status": "True"}]})


def controller(kind: str, name: str, space: str, labels: Json, spec: Json, **more: object) -> Json:
    template = {"metadata": {"labels": labels}, "spec": spec}
    return manifest(kind, name, space,
                    spec=dict(more, selector={"matchLabels": {"app": labels["app"]}}, template=template))


def claim_spec() -> Json:
    return {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}


def add_claim(scenario: Scenario, name: str, space: str, zone: str) -> None:
    """Adds a claim, and the volume in that zone to which it is bound."""
    volume = f"pv-{space}-{name}"
    claim = manifest("PersistentVolumeClaim", name, space, spec=claim_spec() | {"volumeName": volume},
                     status={"phase": "Bound"})
    claim["metadata"]["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
    term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]}
    scenario.objects += [claim, manifest("PersistentVolume", volume, status={"phase": "Bound"}, spec={
        "accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"},
        "claimRef": {"name": name, "namespace": space}, "csi": {"driver": CSI_DRIVER, "volumeHandle": volume},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}})]


def add_deployment(scenario: Scenario, name: str, space: str, labels: Json, spec: Json, replicas: int) -> None:
    """The scheduler's default spread takes its selector from the ReplicaSet that owns the pod."""
    deployment = controller("Deployment", name, space, labels, spec, replicas=replicas)
    revision = {"pod-template-hash": digest(f"{space}/{name}")}
    set_name = f"{name}-{revision['pod-template-hash']}"
    replica_set = child(deployment, "ReplicaSet", set_name, labels | revision, spec={
        "replicas": replicas, "selector": {"matchLabels": {"app": labels["app"]} | revision},
        "template": {"metadata": {"labels": labels | revision}, "spec": spec}})
    scenario.objects += [deployment, replica_set]
    scenario.pods += [child(replica_set, "Pod", f"{set_name}-{i:05}", labels | revision, spec=spec)
                      for i in range(replicas)]


def add_stateful_set(scenario: Scenario, name: str, space: str, labels: Json, spec: Json, zones: list[str]) -> None:
    """Each replica has an entry in `zones`, which is that of its volume. They are all empty if it has no volumes."""
    templates = [{"metadata": {"name": "data"}, "spec": claim_spec()}] if any(zones) else []
    owner = controller("StatefulSet", name, space, labels, spec, replicas=len(zones), serviceName=name,
                       podManagementPolicy="Parallel", volumeClaimTemplates=templates)
    scenario.objects.append(owner)
    for i, zone in enumerate(zones):
        own = {"controller-revision-hash": f"{name}-{digest(f'{space}/{name}')}",
               "statefulset.kubernetes.io/pod-name": f"{name}-{i}", "apps.kubernetes.io/pod-index": str(i)}
        volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": f"data-{name}-{i}"}}] if zone else []
        if zone:
            add_claim(scenario, f"data-{name}-{i}", space, zone)
        scenario.pods.append(child(owner, "Pod", f"{name}-{i}", labels | own, spec=spec | {"volumes": volumes}))


def add_daemon_set(scenario: Scenario, name: str, space: str, labels: Json, spec: Json, hosts: list[str]) -> None:
    owner = controller("DaemonSet", name, space, labels, spec)
    scenario.objects.append(owner)
    for host in hosts:
        term = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [host]}]}
        held = {"nodeName": host, "affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [term]}}}}
        scenario.objects.append(child(owner, "Pod", f"{name}-{digest(host)[:5]}", labels, spec=spec | held,
                                      status={"phase": "Running"}))
