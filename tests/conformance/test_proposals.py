"""Proposals on the real schedulers: nodes and pods are made from the exported text, and none may stay Pending.

Only a pinned proposal is proved. Any other has passed many orders on our scheduler, and is counted but may rarely fail.
"""

import itertools
import os
import random
import re
import unittest

import yaml

from tests.conformance import nomad
from tests.conformance.kubernetes import SCORINGS, Cluster, pending_in, pod_spec
from tests.conformance.needs import SEED, need, skip
from tests.conformance.test_nomad import agent_for
from tests.program import answer, output, plan

PROPOSALS = int(os.environ.get("NODEFIT_PROPOSALS", "8"))
ZONE = "topology.kubernetes.io/zone"
HOST = "kubernetes.io/hostname"


def random_plan(chance, pins):
    zones = ["z-a", "z-b", "z-c"][:chance.choice([2, 3])]
    nodes = []
    for i in range(chance.randint(3, 7)):
        cpu = chance.choice([4, 8, 16, 32])
        memory = cpu * chance.choice([2, 4, 8])
        nodes.append({"name": f"t{i}", "instance": f"t{i}.large", "cpu": cpu, "memory": f"{memory}Gi", "zones": zones,
                      "allocatable": {"cpu": f"{cpu * 1000 - 90}m", "memory": f"{memory * 950}Mi",
                                      "pods": chance.choice([17, 58, 110])},
                      "daemons": {"cpu": "200m", "memory": "300Mi", "pods": 3},
                      "price": round((cpu * 0.03 + memory * 0.004) * chance.uniform(0.9, 1.1), 3)}
                     | (chance.choice([{}, {}, {"max_nodes": chance.randint(1, 4)}, {"min_nodes": 1},
                                       {"labels": {"disk": "ssd"}}, {"taints": ["for=batch:NoSchedule"]}])
                        if i else {}))
    extras = [{}] * 5 + [{"per_node": 1}, {"tolerations": ["for=batch:NoSchedule"]}] + [{"spread": "zone"}] * (not pins)
    extras += [{"selector": {"disk": "ssd"}}] * any("labels" in node and node["cpu"] > 4 for node in nodes)
    pods = [{"name": f"w{i}", "cpu": f"{chance.randint(1, 35) * 100}m", "memory": f"{chance.randint(1, 56) * 128}Mi"}
            | chance.choice(extras) for i in range(chance.choice([3, 5, 5, 14]))]
    demand = [{"shape": pod["name"], "count": chance.randint(1, 6 if "per_node" in pod else 150 // len(pods))}
              for pod in pods]
    fleet = chance.choice([{}, {"survive": "node"}] + [{"survive": "zone"}] * (not pins))
    return plan(nodes=nodes, pods=pods, demand=demand, fleet=fleet | {"pin": pins})


def is_promised(text):
    findings = answer("fleet", "-", stdin=text)["proposal"]["findings"]
    return all(each["severity"] != "error" and each["code"] != "may-stay-pending" for each in findings)


def exported_nodes(text, rooms):
    """A cloud shares a group's nodes out evenly over its zones."""
    return [{"labels": group.get("labels", {}) | {ZONE: zones[i % len(zones)], "kubernetes.io/os": "linux"},
             "taints": group.get("taints", []), "allocatable": rooms[group["instanceType"]]}
            for group in yaml.safe_load(output("export", "pools", "-", "--style", "eksctl", stdin=text))[
                "managedNodeGroups"] for zones in [group["availabilityZones"]] for i in range(group["desiredCapacity"])]


def exported_pods(text):
    rules = {pod["name"]: pod for pod in yaml.safe_load(text)["pods"]}
    for name, fields in yaml.safe_load(output("export", "resources", "-", stdin=text)).items():
        replicas, own = fields.pop("replicas"), {"labelSelector": {"matchLabels": {"app": name}}}
        spec = pod_spec(fields.pop("resources")["requests"], **fields)
        if "per_node" in rules[name]:
            spec["affinity"] = {"podAntiAffinity": {
                "requiredDuringSchedulingIgnoredDuringExecution": [own | {"topologyKey": HOST}]}}
        if "spread" in rules[name]:
            spec["topologySpreadConstraints"] = [
                own | {"topologyKey": ZONE, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}]
        yield from [{"labels": {"app": name}, "spec": spec}] * replicas


def clusters_of(text, chance):
    source = yaml.safe_load(text)
    rooms = {node["instance"]: {"cpu": f"{int(room['cpu'][:-1]) - 200}m", "pods": str(room["pods"] - 3),
                                "memory": f"{int(room['memory'][:-2]) - 300}Mi"}
             for node in source["nodes"] for room in [node["allocatable"]]}
    for scoring in SCORINGS:
        nodes, pods = exported_nodes(text, rooms), list(exported_pods(text))
        lost = chance.choice(nodes)
        if source["fleet"].get("survive") == "zone":
            nodes = [node for node in nodes if node["labels"][ZONE] != lost["labels"][ZONE]]
        elif source["fleet"].get("survive") == "node":
            nodes.remove(lost)
        chance.shuffle(pods)
        if chance.random() < 0.3:  # The small ones first is the harder order.
            pods.sort(key=lambda pod: int(re.sub(r"\D", "", pod["spec"]["containers"][0]["resources"]["requests"][
                "cpu"]).ljust(4, "0")))
        yield Cluster(nodes, pods, scoring)


class ProposalTest(unittest.TestCase):
    def failures(self, pins):
        """Gives the plan and its Pending pods for each placement that leaves some."""
        need("etcd", "kube-apiserver", "kube-scheduler", "openssl")
        chance = random.Random(SEED)
        plans = (text for text in iter(lambda: random_plan(chance, pins), None) if is_promised(text))
        cases = [(text, cluster) for text in itertools.islice(plans, PROPOSALS)
                 for cluster in clusters_of(text, chance)]
        pending = [each for start in range(0, len(cases), 24)
                   for each in pending_in([cluster for _, cluster in cases[start:start + 24]])]
        print(f"{pending.count([])} of {len(cases)} placements whole, "
              f"{sum(map(len, pending))} of {sum(len(each.pods) for _, each in cases)} pods Pending;",
              end=" ", flush=True)
        return [(text, pods) for (text, _), pods in zip(cases, pending, strict=True) if pods]

    def test_no_pinned_pod_stays_pending(self):
        self.assertEqual(self.failures(pins=True), [])

    def test_other_proposals_hold_in_fresh_orders(self):
        failures = self.failures(pins=False)
        self.assertLessEqual(len(failures), 2 + PROPOSALS // 50, failures)

    def test_the_judge_sees_a_missing_node(self):
        need("etcd", "kube-apiserver", "kube-scheduler", "openssl")
        node = {"labels": {}, "taints": [], "allocatable": {"cpu": "4", "pods": "9"}}
        pods = [{"labels": {"app": "a"}, "spec": pod_spec({"cpu": cpu})} for cpu in "2233"]
        self.assertEqual([len(each) for each in pending_in([Cluster([node] * 3, pods, how) for how in SCORINGS])],
                         [1, 0])

    def test_nomad_places_every_task(self):
        need("nomad", "unshare", "ip")
        if not nomad.can_isolate():
            skip("this system does not allow the namespaces that isolate the agent")
        chance = random.Random(SEED)
        for turn in range(max(2, PROPOSALS // 16)):
            nodes = {name: {"name": name, "platform": "nomad", "mhz": mhz, "memory": f"{memory}Mi", "disk": "90Gi",
                            "price": 1} for name, mhz, memory in (("fast", 12000, 6000), ("wide", 6000, 12000))}
            flavours = [{"name": f"f{i}", "mhz": chance.randint(5, 45) * 100, "memory": f"{chance.randint(5, 45)}00Mi"}
                        for i in range(3)]
            text = plan(nodes=list(nodes.values()), flavours=flavours, fleet={"pin": True},
                        demand=[{"shape": each["name"], "count": chance.randint(2, 5)} for each in flavours])
            clients = [agent_for(nodes[pool["node"]] | {"meta": {"nodefit_pool": pool["pin"] or "any"}})
                       for pool in answer("fleet", "-", stdin=text)["proposal"]["pools"] for _ in range(pool["count"])]
            jobs = [{"ID": f"{name}-{i}", "Type": "service", "TaskGroups": [{"Name": "g", "Tasks": [
                {"Name": "t", "Driver": "raw_exec", "Config": {"command": "/bin/sleep", "args": ["600"]},
                 "Resources": {"CPU": fields["resources"]["cpu"], "MemoryMB": fields["resources"]["memory"]}}]}],
                     "Constraints": [{"LTarget": each["attribute"], "Operand": each["operator"],
                                      "RTarget": each["value"]} for each in fields["constraints"]]}
                    for name, fields in yaml.safe_load(output("export", "resources", "-", stdin=text)).items()
                    for i in range(fields["replicas"])]
            chance.shuffle(jobs)
            question = {"clients": clients[1:], "jobs": jobs, "scoring": ("binpack", "spread")[turn % 2]}
            self.assertEqual(nomad.ask(clients[0], [question]), [{"unplaced": []}], text)
