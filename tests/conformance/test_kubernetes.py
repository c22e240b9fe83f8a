"""The exported profile list, made into pods as KubeSpawner would, against the real kube-scheduler."""

import json
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import yaml

from tests.cluster import listed
from tests.conformance.kubernetes import Case, judge, pod_spec
from tests.conformance.needs import RANDOM_SHAPES, SEED, need
from tests.conformance.randomobjects import random_deployment, random_node
from tests.program import DATA, EXAMPLES, answer, output, plan

KUBERNETES_NAMES = {"cpu": "cpu", "memory": "memory", "pods": "pods", "gpus": "nvidia.com/gpu",
                    "disk": "ephemeral-storage"}
REASONS = {key: f"Insufficient {name}" for key, name in KUBERNETES_NAMES.items()} | {"pods": "Too many pods"}
CHART_TOLERATIONS = [{"key": key, "operator": "Equal", "value": "user", "effect": "NoSchedule"}
                     for key in ("hub.jupyter.org/dedicated", "hub.jupyter.org_dedicated")]


def amounts(record):
    return {name: str(record[key]) for key, name in KUBERNETES_NAMES.items() if key in record}


def hub_bytes(value):
    """JupyterHub's ByteSpecification."""
    return value if isinstance(value, int) else int(float(value[:-1]) * 1024 ** (1 + "KMGT".index(value[-1])))


def spawned(override):
    def sizes(kind):
        cpu, memory = override.get(f"cpu_{kind}"), override.get(f"mem_{kind}")
        return ({"cpu": str(cpu)} if cpu else {}) | ({"memory": str(hub_bytes(memory))} if memory else {})

    limits = sizes("limit") | override.get("extra_resource_limits", {})
    return pod_spec(sizes("guarantee"), limits, nodeSelector=override.get("node_selector", {}),
                    tolerations=override.get("tolerations", CHART_TOLERATIONS))


def exported_pods(text):
    return {(profile["display_name"], key): spawned(choice["kubespawner_override"])
            for profile in yaml.safe_load(output("export", "profile-list", "-", stdin=text))
            for key, choice in profile["profile_options"]["resource_allocation"]["choices"].items()}


def cases_of(text):
    """Nodes come from the plan's own text and pods from the export; `fit` gives only what to expect."""
    source = yaml.safe_load(text)
    nodes = {node["name"]: node for node in source["nodes"]}
    offered = {key: (pod, 1) for key, pod in exported_pods(text).items()}
    for pod in source.get("pods", []):
        offered |= {(node, pod["name"]): (pod_spec(amounts(pod)), pod.get("volumes", 0)) for node in nodes}

    for row in answer("fit", "-", stdin=text)["fits"]:
        node = nodes[row["node"]]
        daemons = amounts(node["daemons"])
        residents = [pod_spec({})] * (int(daemons.pop("pods")) - 1) + [pod_spec(daemons)]
        pod, volumes = offered.pop((row["node"], row["shape"]))
        yield row, Case(amounts(node) | amounts(node["allocatable"]),
                        {"node.kubernetes.io/instance-type": node["instance"]},
                        residents, pod, row["count"] + 2, node.get("volumes"), volumes)
    assert not offered, "the export has a choice that fit does not"


def imported_cases(chance):
    """Ten shapes on one node. The scheduler gets the very objects that nodefit imported, and the export's choices."""
    node, daemon = random_node(chance)
    deployments = {f"app-{i}": random_deployment(chance, f"app-{i}", node) for i in range(8)}
    dump = listed(node, {"kind": "Pod", "metadata": {"name": "d", "ownerReferences": [{"kind": "DaemonSet"}]},
                         "spec": daemon | {"nodeName": node["metadata"]["name"]}}, *deployments.values())
    source = yaml.safe_load(output("import", "-", stdin=json.dumps(dump)))
    (pool,) = source["nodes"]
    devices = [name for name in pool["allocatable"].get("extended", {}) if "/" in name]
    pool["choices"] = ["4Gi", {"memory": "8Gi", "extended": dict.fromkeys(devices[:1], 1)}]
    text = json.dumps(source)
    choices = exported_pods(text)
    for row in answer("fit", "-", stdin=text)["fits"]:
        pod = choices.get((row["node"], row["shape"])) or deployments[row["shape"]]["spec"]["template"]["spec"]
        yield row, Case(node["status"]["allocatable"], node["metadata"]["labels"], [daemon], pod, row["count"] + 2,
                        taints=node["spec"]["taints"])


def random_plan(chance):
    """Ten shapes on one node."""
    gibibytes, cores = chance.choice([7.5, 13, 16, 32, 52, 128, 384]), chance.choice([2, 4, 6, 16, 48])
    node = {
        "name": "node", "instance": "x1.large", "cpu": cores, "memory": f"{gibibytes}Gi",
        "allocatable": {"cpu": f"{cores * 1000 - chance.randint(0, 300)}m", "pods": chance.choice([17, 29, 58, 110]),
                        "memory": f"{int(gibibytes * 2**20 * chance.uniform(0.75, 1))}Ki"},
        "daemons": {"cpu": f"{chance.randint(0, 500)}m", "memory": f"{chance.randint(0, 1200)}Mi",
                    "pods": chance.randint(1, 9)},
        "choices": [f"{int(gibibytes * 1024 / part)}Mi" for part in chance.sample([0.8, 1, 2, 3, 4, 7, 8, 16, 50], 6)],
        "disk": f"{chance.randint(20, 200)}Gi"}
    node |= chance.choice([{}, {}, {"gpus": chance.choice([1, 4, 8])}, {"volumes": chance.choice([8, 16, 25])}])
    extras = [{}, {"gpus": 1}, {"disk": f"{chance.randint(1, 40)}Gi"}, {"volumes": 2}]
    pods = [{"name": f"pod-{i}", "cpu": round(chance.uniform(0.01, cores / 3), 4),
             "memory": f"{chance.randint(1, int(gibibytes * 300))}Mi", **extra} for i, extra in enumerate(extras)]
    return plan(nodes=[node], pods=pods, policy=chance.choice(["proportional", "proportional", "classic"]),
                headroom=chance.choice(["0%", "2%", "7.5%"]), oversubscribe=chance.choice([1, 1, 1.5, 3]))


def through_helm(values, *files):
    """What a chart with these values sees under those files."""
    need("helm")
    with tempfile.TemporaryDirectory() as folder:
        chart = Path(folder)
        (chart / "templates").mkdir()
        (chart / "Chart.yaml").write_text("{apiVersion: v2, name: echo, version: 1.0.0}")
        (chart / "templates/values.yaml").write_text("{{ toYaml .Values }}")
        (chart / "values.yaml").write_text(values)
        return subprocess.check_output(["helm", "template", folder, *(f"--values={file}" for file in files)], text=True)


def moved_cases(files, source):
    """Moves a hub in place. Pods come from what Helm then reads, and nodes from the plan's own text."""
    output("resize", *files, "--plan", source, "--move", "r5.xlarge=r7i.xlarge")
    values = yaml.safe_load(through_helm("", *files))
    profiles = values.get("basehub", values)["jupyterhub"]["singleuser"]["profileList"]
    nodes = {node["instance"]: node for node in yaml.safe_load(source.read_text())["nodes"]}
    for row in answer("audit", *files, "--plan", source)["selections"]:
        if row["source"] != "measured":
            continue
        (profile,) = (each for each in profiles if each["display_name"] == row["profile"])
        override = dict(profile.get("kubespawner_override", {}))
        for option, key in row["choices"].items():
            override |= profile["profile_options"][option]["choices"][key]["kubespawner_override"]
        node = nodes[row["node"]]
        yield row, Case(amounts(node["allocatable"]) | {"pods": "58"},
                        {"node.kubernetes.io/instance-type": row["node"]},
                        [pod_spec(amounts(node["daemons"]))], spawned(override), row["count"] + 2)


def cases_on_new_pools(folder):
    """Moves a hub and its pool together. Pods come from Helm, and nodes' labels and taints from the edited file."""
    values = shutil.copyfile(DATA / "cases/hubs/move.values.yaml", folder / "hub.values.yaml")
    pools = folder / "eksctl.yaml"
    pools.write_text(yaml.dump({"apiVersion": "eksctl.io/v1alpha5", "kind": "ClusterConfig", "nodeGroups": [
        {"name": "users", "instanceType": "r5.xlarge", "minSize": 0, "maxSize": 9, "labels": {"purpose": "users"},
         "taints": [{"key": "hub.jupyter.org/dedicated", "value": "user", "effect": "NoSchedule"}]}]}))
    values.write_text(values.read_text().replace("node_selector: {", "node_selector: {purpose: users, "))
    source = folder / "plan.yaml"
    output("import", pools, "-o", source)
    output("resize", values, "--plan", source, "--move", "r5.xlarge=r7i.2xlarge", "--pools", pools)
    output("import", pools, "-o", folder / "moved.yaml")
    (profile,) = yaml.safe_load(through_helm("", values))["singleuser"]["profileList"]
    (row,) = answer("audit", values, "--plan", folder / "moved.yaml")["selections"]
    rooms = {each["name"]: each for each in answer("fit", folder / "moved.yaml")["nodes"]}
    for group in yaml.safe_load(pools.read_text())["nodeGroups"]:
        room, daemons = (
            {"cpu": f"{each['cpu_milli']}m", "memory": str(each["memory_bytes"])}
            for each in (rooms[group["name"]]["allocatable"], rooms[group["name"]]["daemons"]))
        labels = group["labels"] | {"node.kubernetes.io/instance-type": group["instanceType"]}
        case = Case(room | {"pods": "58"}, labels, [pod_spec(daemons, tolerations=[{"operator": "Exists"}])],
                    spawned(profile["kubespawner_override"]), row["count"] + 2, taints=group["taints"])
        yield (row if group["name"] == row["node"] else {"count": 0, "limited_by": ["selector"]}), case


class KubernetesTest(unittest.TestCase):
    def check(self, pairs):
        need("etcd", "kube-apiserver", "kube-scheduler", "openssl")
        rows, cases = zip(*pairs)
        for row, case, verdict in zip(rows, cases, judge(list(cases)), strict=True):
            with self.subTest(row=row, case=case):
                self.assertEqual(verdict.placed, row["count"])
                if {"selector", "taints", "per_node"} & set(row["limited_by"]):
                    continue  # The scheduler stops at these, and its message mixes in the other cases' nodes.
                # Volumes are looked at only once the rest fits.
                reasons = REASONS | {"gpus": f"Insufficient {name}" for name in case.allocatable if name[-4:] == "/gpu"}
                expected = {reasons.get(key, f"Insufficient {key}") for key in row["limited_by"] if key != "volumes"}
                self.assertEqual(verdict.reasons, expected or {"max volume count"})
        refused = sum(row["count"] == 0 for row in rows)
        print(f"{len(cases)} shapes compared with kube-scheduler, {refused} of them refused;", end=" ", flush=True)

    def test_examples(self):
        texts = [(EXAMPLES / f"{cloud}-research-hub.yaml").read_text() for cloud in ("gke", "eks")]
        texts += [text + "policy: classic\n" for text in texts]
        self.check(pair for text in texts for pair in cases_of(text))

    def test_random_plans(self):
        chance = random.Random(SEED)
        plans = [random_plan(chance) for _ in range(RANDOM_SHAPES // 10)]
        for start in range(0, len(plans), 20):  # The scheduler slows with the square of a batch.
            self.check(pair for text in plans[start:start + 20] for pair in cases_of(text))

    def test_random_clusters(self):
        chance = random.Random(SEED)
        pairs = [pair for _ in range(RANDOM_SHAPES // 10) for pair in imported_cases(chance)]
        for start in range(0, len(pairs), 200):
            self.check(pairs[start:start + 200])

    def test_a_moved_hub(self):
        with tempfile.TemporaryDirectory() as folder:
            campus = Path(shutil.copytree(DATA / "cases/hubs/campus", f"{folder}/campus"))
            self.check(moved_cases([campus / "common.values.yaml", campus / "prod.values.yaml"], campus / "plan.yaml"))

    def test_a_moved_hub_runs_on_the_pool_that_the_move_adds(self):
        with tempfile.TemporaryDirectory() as folder:
            pairs = list(cases_on_new_pools(Path(folder)))
        self.assertEqual([row["count"] > 0 for row, _ in pairs], [False, True])
        self.check(pairs)

    def test_helm_keeps_the_order_and_the_figures(self):
        sizes = ["50Mi", "512Mi", "1Gi", "1.063Gi", "1.5Gi", "2Gi", "10Gi", "16Gi", "100Gi", "1Ti"]
        source = plan(nodes=[{"name": "yes", "cpu": 128, "memory": "1Ti", "choices": sizes}])
        values = output("export", "helm-values", "-", stdin=source)
        rendered = through_helm(values)

        def choices(text):
            (profile,) = yaml.safe_load(text)["singleuser"]["profileList"]
            self.assertEqual(profile["display_name"], "yes")
            return list(profile["profile_options"]["resource_allocation"]["choices"].items())

        self.assertEqual(choices(rendered), choices(values))
