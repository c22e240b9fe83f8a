"""Starts a real control plane, and asks its kube-scheduler how many copies of a pod it places on a node.

Needs etcd, kube-apiserver, kube-scheduler and openssl. All listen on 127.0.0.1 only. There is no kubelet, so no
container ever runs.
"""

import http.client
import json
import re
import secrets
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
HOST = "127.0.0.1"
PODS = "/api/v1/namespaces/default/pods"
CSI_DRIVER = "disks.example.com"
PROGRAMS = ("etcd", "kube-apiserver", "kube-scheduler", "openssl")
SCORINGS = ("LeastAllocated", "MostAllocated")
TIMEOUT_S = 300


class Refused(Exception):
    """The API server answered with an error."""


def events_of(reply: http.client.HTTPResponse) -> Iterator[Json]:
    for event in map(json.loads, reply):
        if event.get("type", "ERROR") == "ERROR":
            raise Refused(f"the watch failed: {event}")
        yield event
    raise Refused("the watch ended early")


class Api:
    def __init__(self, port: int, cert: Path, token: str) -> None:
        self.context = ssl.create_default_context(cafile=cert)
        self.link = http.client.HTTPSConnection(HOST, port, context=self.context, timeout=TIMEOUT_S)
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        headers = self.headers | ({"Content-Type": "application/merge-patch+json"} if method == "PATCH" else {})
        self.link.request(method, path, json.dumps(body) if body else None, headers)
        reply = self.link.getresponse()
        answer: Json = json.load(reply)
        if reply.status >= 300:
            raise Refused(answer.get("message", reply.reason))
        return answer

    @contextmanager
    def watch_pods(self) -> Iterator[Iterator[Json]]:
        """Yields what happens to any pod from now on, in order. The server drops a reader that falls far behind."""
        now = self.call("GET", "/api/v1/pods?limit=1")["metadata"]["resourceVersion"]
        with closing(http.client.HTTPSConnection(HOST, self.link.port, context=self.context,
                                                 timeout=TIMEOUT_S)) as link:
            link.request("GET", f"/api/v1/pods?watch=1&resourceVersion={now}", headers=self.headers)
            yield events_of(link.getresponse())

    def ready(self) -> bool:
        try:
            return bool(self.call("GET", "/api/v1/namespaces/default"))
        except (OSError, Refused):
            self.link.close()
            return False


def wait_for(what: str, done: Callable[[], bool], pause: float = 0.05) -> None:
    deadline = time.monotonic() + TIMEOUT_S
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(pause)


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        ports = [s.getsockname()[1] for s in held]
    return ports


@contextmanager
def daemon(home: Path, name: str, *args: str) -> Iterator[None]:
    """Runs a child with a bare environment, so no proxy or kubeconfig leaks in."""
    log = home / f"{name}.log"
    env = {"LANG": "C", "GOGC": "400"}  # Go collects its garbage less often, which trades memory for time.
    with log.open("wb") as out:
        child = subprocess.Popen(
            [shutil.which(name) or name, *args],
            cwd=home, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=out)
    try:
        yield
    finally:
        if child.poll() is not None:
            print(f"{name} exited early:\n{log.read_text()[-2000:]}", file=sys.stderr)
        child.kill()  # Its state is throwaway, so a graceful stop buys nothing.
        child.wait()


def start_api(stack: ExitStack, home: Path, runtime_classes: bool = False) -> Api:
    client, peer, port = free_ports(3)
    store, peers = f"http://{HOST}:{client}", f"http://{HOST}:{peer}"
    token = secrets.token_hex(16)
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1",
         "-subj", "/CN=nodefit", "-addext", f"subjectAltName=IP:{HOST}",
         "-keyout", "key.pem", "-out", "cert.pem"],
        cwd=home, check=True, capture_output=True)
    (home / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    (home / "kubeconfig").write_text(json.dumps({
        "apiVersion": "v1", "kind": "Config", "current-context": "x",
        "clusters": [{"name": "x", "cluster": {
            "server": f"https://{HOST}:{port}", "certificate-authority": "cert.pem"}}],
        "users": [{"name": "x", "user": {"token": token}}],
        "contexts": [{"name": "x", "context": {"cluster": "x", "user": "x"}}]}))
    stack.enter_context(daemon(
        home, "etcd", "--data-dir=etcd", "--unsafe-no-fsync", f"--listen-client-urls={store}",
        f"--advertise-client-urls={store}", f"--listen-peer-urls={peers}",
        f"--initial-advertise-peer-urls={peers}", f"--initial-cluster=default={peers}"))
    stack.enter_context(daemon(
        home, "kube-apiserver", f"--etcd-servers={store}", f"--secure-port={port}",
        f"--bind-address={HOST}", f"--advertise-address={HOST}",
        "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
        "--tls-cert-file=cert.pem", "--tls-private-key-file=key.pem",
        "--token-auth-file=tokens.csv", "--anonymous-auth=false",
        f"--service-account-issuer=https://{HOST}:{port}",
        "--service-account-key-file=key.pem", "--service-account-signing-key-file=key.pem",
        "--allow-privileged",  # The daemons in a real dump ask for it, and no container ever runs.
        # Nothing here creates service accounts, lifts taints or removes the finalizers of volumes.
        "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection"
        + ("" if runtime_classes else ",RuntimeClass")))
    api = Api(port, home / "cert.pem", token)
    stack.callback(api.link.close)
    wait_for("kube-apiserver", api.ready)
    return api


def scheduler(home: Path, settings: Json, *args: str) -> AbstractContextManager[None]:
    """Runs kube-scheduler with these settings, and with no limit on its calls that matters."""
    (home / "scheduler.json").write_text(json.dumps({
        "apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration",
        "leaderElection": {"leaderElect": False},
        "clientConnection": {"kubeconfig": "kubeconfig", "qps": 5000, "burst": 5000}} | settings))
    return daemon(home, "kube-scheduler", "--config=scheduler.json", f"--bind-address={HOST}", "--secure-port=0", *args)


@dataclass
class Case:
    """One node, with its resident pods, and the pod that is offered to it."""

    allocatable: Json
    labels: Json
    residents: list[Json]
    pod: Json
    offer: int
    volume_limit: int | None = None
    volumes_per_pod: int = 0
    taints: list[Json] = field(default_factory=list)


@dataclass
class Verdict:
    placed: int
    reasons: set[str] = field(default_factory=set)


def pod_spec(requests: Json, limits: Json | None = None, **more: Any) -> Json:
    # Extended resources are only accepted with an equal limit.
    limits = (limits or {}) | {key: value for key, value in requests.items() if "/" in key or "hugepages" in key}
    resources = {"requests": requests, "limits": limits}
    return {"containers": [{"name": "main", "image": "none", "resources": resources}], **more}


def bound_volume(api: Api, name: str) -> Json:
    """Nothing here binds claims, so they are made bound."""
    modes, size = ["ReadWriteOnce"], {"storage": "1Gi"}
    api.call("POST", "/api/v1/persistentvolumes", {
        "metadata": {"name": name},
        "spec": {"accessModes": modes, "capacity": size, "csi": {"driver": CSI_DRIVER, "volumeHandle": name}}})
    api.call("POST", "/api/v1/namespaces/default/persistentvolumeclaims", {
        "metadata": {"name": name, "annotations": {"pv.kubernetes.io/bind-completed": "yes"}},
        "spec": {"accessModes": modes, "resources": {"requests": size}, "volumeName": name}})
    return {"name": name, "persistentVolumeClaim": {"claimName": name}}


def stage(api: Api, node: str, case: Case) -> None:
    api.call("POST", "/api/v1/nodes", {
        "metadata": {"name": node, "labels": case.labels | {"case": node, "kubernetes.io/hostname": node}},
        "spec": {"taints": case.taints},
        "status": {"capacity": case.allocatable, "allocatable": case.allocatable,
                   "conditions": [{"type": "Ready", "status": "True"}]}})
    if case.volume_limit is not None:
        api.call("POST", "/apis/storage.k8s.io/v1/csinodes", {
            "metadata": {"name": node},
            "spec": {"drivers": [{"name": CSI_DRIVER, "nodeID": node, "allocatable": {"count": case.volume_limit}}]}})
    for i, resident in enumerate(case.residents):
        api.call("POST", PODS, {"metadata": {"name": f"{node}-resident-{i}"}, "spec": resident | {"nodeName": node}})
    selector = case.pod.get("nodeSelector", {}) | {"case": node}
    for i in range(case.offer):
        wanted = 0 if case.volume_limit is None else case.volumes_per_pod
        volumes = [bound_volume(api, f"{node}-{i}-{j}") for j in range(wanted)]
        spec = case.pod | {"nodeSelector": selector, "volumes": volumes}
        api.call("POST", PODS, {"metadata": {"name": f"{node}-{i}", "labels": {"app": "offered"}}, "spec": spec})


def objections(pod: Json) -> set[str]:
    """Why the scheduler left this pod unbound; empty if it has not decided yet."""
    for condition in pod["status"].get("conditions", []):
        if condition.get("reason") == "Unschedulable":
            message = condition["message"]
            return set(re.findall(r"Too many pods|Insufficient [\w./-]*\w|max volume count", message)) or {message}
    return set()


def scheduler_config() -> Json:
    """A profile for each way of scoring, named after it. Neither preempts."""
    def profile(scoring: str) -> Json:
        return {"schedulerName": scoring.lower(), "plugins": {"postFilter": {"disabled": [{"name": "*"}]}},
                "pluginConfig": [{"name": "NodeResourcesFit", "args": {"scoringStrategy": {"type": scoring}}}]}

    return {"percentageOfNodesToScore": 100, "profiles": [profile(scoring) for scoring in SCORINGS]}


@dataclass
class Cluster:
    """Nodes as {labels, taints, allocatable}, and pods as {labels, spec} in their order of arrival."""

    nodes: list[Json]
    pods: list[Json]
    scoring: str


def pending_in(clusters: list[Cluster]) -> list[list[str]]:
    """For each cluster, the pods that the scheduler leaves Pending, with its reasons."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nodefit-kube-")))
        api = start_api(stack, home)
        for i, cluster in enumerate(clusters):
            api.call("POST", "/api/v1/namespaces", {"metadata": {"name": f"case-{i}"}})
            for j, node in enumerate(cluster.nodes):
                labels = node["labels"] | {"case": str(i), "kubernetes.io/hostname": f"node-{i}-{j}"}
                api.call("POST", "/api/v1/nodes", {
                    "metadata": {"name": f"node-{i}-{j}", "labels": labels}, "spec": {"taints": node["taints"]},
                    "status": {"capacity": node["allocatable"], "allocatable": node["allocatable"],
                               "conditions": [{"type": "Ready", "status": "True"}]}})
        stack.enter_context(scheduler(home, scheduler_config()))

        def unbound() -> list[Json]:
            return list(api.call("GET", "/api/v1/pods?fieldSelector=spec.nodeName%3D")["items"])

        # Once this pod is turned down the scheduler runs, and takes the others in the order in which they come.
        probe = pod_spec({}, nodeSelector={"case": "none"}, schedulerName=SCORINGS[0].lower())
        api.call("POST", PODS, {"metadata": {"name": "probe"}, "spec": probe})
        wait_for("kube-scheduler", lambda: all(map(objections, unbound())))
        for i, cluster in enumerate(clusters):
            for j, pod in enumerate(cluster.pods):
                spec = pod["spec"] | {"nodeSelector": pod["spec"].get("nodeSelector", {}) | {"case": str(i)},
                                      "schedulerName": cluster.scoring.lower()}
                api.call("POST", f"/api/v1/namespaces/case-{i}/pods",
                         {"metadata": {"name": f"pod-{j}", "labels": pod["labels"]}, "spec": spec})
        # A pod that waits for its kind to reach another zone is tried again after a pause.
        left = None
        while left != (left := len(unbound())) or left > 1 and not all(map(objections, unbound())):
            time.sleep(0 if left == 1 else 11)
        pods = unbound()
    return [[f"{pod['metadata']['labels']}: {objections(pod)}" for pod in pods
             if pod["metadata"]["namespace"] == f"case-{i}"] for i in range(len(clusters))]


def judge(cases: list[Case]) -> list[Verdict]:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nodefit-kube-")))
        api = start_api(stack, home)
        for i, case in enumerate(cases):
            stage(api, f"case-{i}", case)
        # Started last, so its first view of the cluster is already complete.
        stack.enter_context(daemon(
            home, "kube-scheduler", "--kubeconfig=kubeconfig", "--leader-elect=false",
            f"--bind-address={HOST}", "--secure-port=0",
            "--kube-api-qps=2000", "--kube-api-burst=2000"))

        def unbound() -> list[Json]:
            return list(api.call("GET", f"{PODS}?fieldSelector=spec.nodeName%3D")["items"])

        wait_for("kube-scheduler", lambda: all(map(objections, unbound())), pause=2)
        verdicts = {f"case-{i}": Verdict(case.offer) for i, case in enumerate(cases)}
        for pod in unbound():
            verdict = verdicts[pod["spec"]["nodeSelector"]["case"]]
            verdict.placed -= 1
            verdict.reasons = objections(pod)
    return list(verdicts.values())
