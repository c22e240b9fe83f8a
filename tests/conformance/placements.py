"""Asks our own scheduler, through the test program `placements`, about a cluster that nodefit has imported."""

import json
import subprocess
from pathlib import Path

import yaml

from tests.conformance.kubernetes import TIMEOUT_S, Json
from tests.conformance.manifests import ZONE, controller_of, name_of
from tests.program import PROGRAM, answer, output

PLACEMENTS = Path(PROGRAM).with_name("placements")


def millicores(quantity: str) -> int:
    return int(quantity[:-1]) if quantity.endswith("m") else round(float(quantity) * 1000)


def pool_of(node: Json, pools: list[Json]) -> str:
    """A pool may have labels that nodefit only implies, so the nearest of those that contradict nothing is taken."""
    labels = node["metadata"].get("labels", {})
    taints = {f"{each['key']}={each.get('value', '')}:{each['effect']}".replace("=:", ":")
              for each in node["spec"].get("taints", [])}

    def distance(pool: Json) -> tuple[int, ...]:
        return (len(taints ^ {each.replace("=:", ":") for each in pool["taints"]}),
                abs(pool["allocatable"]["cpu_milli"] - millicores(node["status"]["allocatable"]["cpu"])),
                len(pool["labels"].keys() - labels.keys()), -len(pool["labels"]),
                ZONE not in labels and bool(pool["zones"]))

    fitting = [pool for pool in pools if all(labels.get(key, value) == value for key, value in pool["labels"].items())
               and (ZONE not in labels or labels[ZONE] in pool["zones"])]
    nearest = [pool["name"] for pool in fitting if distance(pool) == min(map(distance, fitting))]
    if len(nearest) != 1:
        raise AssertionError(f"the node {name_of(node)} with {labels} should be in one pool, but is in {nearest}")
    return str(nearest[0])


class Imported:
    """This is the plan that nodefit makes of a dump, with the way from the dump's nodes and pods to its entries."""

    def __init__(self, objects: list[Json], folder: Path) -> None:
        dump, self.plan = folder / "dump.json", folder / "plan.yaml"
        folder.mkdir(parents=True, exist_ok=True)
        dump.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
        self.plan.write_text(output("import", dump))
        self.objects = {f"{each['kind']}/{name_of(each)}": each for each in objects}
        # Every scalar stays text, and the loader in C is many times faster.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        self.entries = yaml.load(self.plan.read_text(), loader).get("pods", [])
        pools = answer("fit", self.plan)["nodes"]
        self.nodes = [{"name": name_of(each), "pool": pool_of(each, pools),
                       "zone": each["metadata"].get("labels", {}).get(ZONE, "")}
                      for each in objects if each["kind"] == "Node"]

    def owners_of(self, pod: Json) -> list[str]:
        """They come as Kind/namespace/name, from the outermost owner down to the pod itself."""
        owners, item = [f"Pod/{name_of(pod)}"], pod
        while item and (owner := controller_of(item)):
            owners.insert(0, f"{owner['kind']}/{pod['metadata']['namespace']}/{owner['name']}")
            item = self.objects.get(owners[0], {})
        return owners

    def workload_of(self, pod: Json) -> str:
        owners, space = self.owners_of(pod), pod["metadata"]["namespace"]
        wanted = [("object", owner) for owner in owners]
        wanted += [("name", owner.split("/", parts)[-1]) for owner in owners for parts in (1, 2)]
        for key, value in wanted:
            for entry in self.entries:
                if entry.get(key) == value and entry.get("namespace", space) == space:
                    return str(entry["name"])
        raise AssertionError(f"the plan has no entry in `pods` for any of {owners}")

    def volume_zones_of(self, pod: Json) -> list[str]:
        """A storage driver may name the zone by a key of its own, such as topology.ebs.csi.aws.com/zone."""
        zones = set()
        for source in pod["spec"].get("volumes", []):
            name = source.get("persistentVolumeClaim", {}).get("claimName")
            claim = self.objects.get(f"PersistentVolumeClaim/{pod['metadata']['namespace']}/{name}", {})
            volume = self.objects.get(f"PersistentVolume/{claim.get('spec', {}).get('volumeName')}", {})
            for term in volume.get("spec", {}).get("nodeAffinity", {}).get("required", {}).get("nodeSelectorTerms", []):
                zones |= {zone for each in term.get("matchExpressions", [])
                          if each["key"].endswith("/zone") and each["operator"] == "In" for zone in each["values"]}
        return sorted(zones)

    def question_for(self, pod: Json) -> Json:
        zones = self.volume_zones_of(pod)
        return {"name": name_of(pod), "workload": self.workload_of(pod)} | ({"volume_zones": zones} if zones else {})

    def ask(self, scoring: str, pods: list[Json]) -> Json:
        """The question stays beside the plan, so that it can be put again by hand."""
        question = json.dumps({"scoring": scoring, "nodes": self.nodes, "pods": pods})
        self.plan.with_name("question.json").write_text(question)
        result = subprocess.run([PLACEMENTS, self.plan], input=question, capture_output=True, encoding="utf-8",
                                timeout=TIMEOUT_S)
        if result.returncode != 0:
            raise AssertionError(f"placements ended with {result.returncode}: {result.stderr}")
        return dict(json.loads(result.stdout))
