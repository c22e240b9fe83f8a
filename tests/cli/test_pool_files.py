"""Pools as their owner wrote them: the files in cases/pools, reading definitions, and changing only what differs."""

import json
import re

import yaml

from tests.cluster import listed, node
from tests.program import DATA, InFolder, answer, output, plan, run

CASES = DATA / "cases/pools"
DUMP = DATA / "cases/clusters/one-disk.json"
DEFINITIONS = DATA / "definitions"


def nodes_of(text):
    return {node["name"]: node for node in yaml.safe_load(text)["nodes"]}


def changed_lines(before, after):
    return [line.strip() for line in after.splitlines() if line not in before.splitlines()]


class DefinitionTest(InFolder):
    def bounds(self, name):
        pools = nodes_of(output("import", DEFINITIONS / name))
        return {name: (pool["instance"], pool.get("min_nodes", 0), pool.get("max_nodes"), pool["autoscales"])
                for name, pool in pools.items()}

    def test_eksctl(self):
        self.assertEqual(self.bounds("eksctl.yaml"),
                         {"general": ("m5.2xlarge", 2, 12, True), "gpu": ("g5.xlarge", 0, 4, True)})
        as_json = json.dumps(yaml.safe_load((DEFINITIONS / "eksctl.yaml").read_text()))
        self.assertEqual(output("import", "-", stdin=as_json), output("import", DEFINITIONS / "eksctl.yaml"))

    def test_the_clouds_lists(self):
        """GKE's bounds are for each of its three zones."""
        self.assertEqual(self.bounds("gcloud.json"), {"apps": ("n2-standard-8", 3, 15, True)})
        self.assertEqual(self.bounds("aws.json"), {"general": ("m5.2xlarge", 1, 9, True)})
        self.assertEqual(self.bounds("az.json"), {"system": ("Standard_D4s_v5", 0, None, False),
                                                  "apps": ("Standard_D8s_v5", 1, 7, True)})

    def test_terraform(self):
        self.assertEqual(self.bounds("terraform.json"), {"general": ("m5.2xlarge", 6, 10, True)})

    def test_no_secret_is_kept_or_quoted(self):
        for path in DEFINITIONS.iterdir():
            text = path.read_text()
            self.assertIn("hunter2", text)
            for given in (text, text[:text.index("hunter2") + 9], text.replace("hunter2", "hunter2\": {[")):
                result = run("import", "-", stdin=given)
                self.assertNotIn("hunter2", result.stdout + result.stderr, path.name)

    def test_a_definition_and_a_dump_are_one_pool_in_either_order(self):
        for files in ((DUMP, DEFINITIONS / "eksctl.yaml"), (DEFINITIONS / "eksctl.yaml", DUMP)):
            pools = nodes_of(output("import", *files))
            self.assertEqual({name: (pool["running"], pool["max_nodes"]) for name, pool in pools.items()},
                             {"general": (6, 12), "gpu": (0, 4)})

    def test_a_pool_is_found_by_its_type(self):
        path = self.file("plan.yaml", output("import", DUMP))
        self.assertEqual(output("export", "csv", path, "--node", "m5.2xlarge"),
                         output("export", "csv", path, "--node", "general"))


class SpliceTest(InFolder):
    def setUp(self):
        super().setUp()
        self.before = (DEFINITIONS / "eksctl.yaml").read_text()
        self.own = self.file("cluster.yaml", self.before)
        self.plan = self.file("plan.yaml", output("import", DUMP, self.own))

    def test_only_the_count_changes(self):
        count = answer("fleet", self.plan)["proposal"]["nodes"]
        self.assertEqual(run("export", "pools", self.plan, "--into", self.own, "--check").returncode, 1)
        output("export", "pools", self.plan, "--into", self.own)
        self.assertEqual(changed_lines(self.before, self.own.read_text()), [f"desiredCapacity: {count}  # Since May."])
        self.assertEqual(run("export", "pools", self.plan, "--into", self.own, "--check").returncode, 0)

    def test_a_new_pool_is_a_copy_under_a_new_name(self):
        taken = self.file("taken.yaml", output("fleet", self.plan, "--take", "newer-type"))
        output("export", "pools", taken, "--into", self.own)
        old, new, gpu = yaml.safe_load(self.own.read_text())["managedNodeGroups"]
        self.assertEqual([old, gpu], yaml.safe_load(self.before)["managedNodeGroups"])
        self.assertEqual(new, old | {"name": "general-m6a", "instanceType": "m6a.2xlarge",
                                     "desiredCapacity": answer("fleet", taken)["proposal"]["nodes"]})
        self.assertEqual([step.split()[0] for step in answer("fleet", taken)["steps"]], ["Create", "Drain", "Delete"])
        once = self.own.read_text()
        output("export", "pools", taken, "--into", self.own)
        self.assertEqual(self.own.read_text(), once)

    def test_another_clusters_file_is_refused(self):
        other = self.file("other.yaml", self.before.replace("name: g", "name: x"))
        self.assert_refused("none of the plan's pools", "export", "pools", self.plan, "--into", other)

    def test_terraform_gets_the_attributes_at_each_address(self):
        path = self.file("tf.yaml", output("import", DUMP, DEFINITIONS / "terraform.json"))
        text = output("export", "pools", self.file("low.yaml", output("fleet", path, "--take", "lower-minimum")))
        self.assertIn('module.eks.aws_eks_node_group.this["general"]', text)
        self.assertRegex(text, r"min_size = 3\b")
        self.assertNotIn('resource "', text)

    def test_bounds_that_are_not_known_are_left_alone(self):
        text = output("export", "pools", self.file("bare.yaml", output("import", DUMP)))
        self.assertEqual(re.findall(r"scaling_config\.(\w+)", text), ["desired_size"])

    def test_a_live_node_pool_keeps_all_that_it_has(self):
        before = (CASES / "karpenter.live.yaml").read_text()
        live = self.file("live.yaml", before)
        for files in ([], [live]):
            path = self.file("k.yaml", output("import", CASES / "karpenter.nodes.yaml", *files))
            self.assertEqual(list(yaml.safe_load_all(output("export", "pools", path, "--style", "karpenter"))), [])
            output("export", "pools", path, "--into", live)
            self.assertEqual(live.read_text(), before)

    def test_a_limit_of_karpenter_rises_for_the_peak(self):
        """The 60 pods of 3 GiB take at least seven nodes of 8 CPUs."""
        before = (CASES / "karpenter.live.yaml").read_text().replace("cpu: 1000", "cpu: 24")
        live = self.file("live.yaml", before)
        text = output("import", CASES / "karpenter.nodes.yaml", live).replace("count: 8", "count: 60, usual: 8")
        output("export", "pools", self.file("k.yaml", text), "--into", live)
        line, = changed_lines(before, live.read_text())
        self.assertGreater(yaml.safe_load(line)["limits"]["cpu"], 56)


class NewPoolTest(InFolder):
    def test_it_takes_over_the_disk_and_the_pod_limit(self):
        source = yaml.safe_load(output("import", CASES / "aks.nodes.yaml"))
        source["nodes"][0] |= {"running": 6, "boot_disk": "64Gi"}
        adopted = output("fleet", "-", "--catalogue", "own", "--adopt", stdin=json.dumps(source))
        new, = [pool for pool in nodes_of(adopted).values() if "replaces" in pool]
        self.assertEqual((new["max_pods"], new["boot_disk"], new.get("labels")), (30, "64Gi", None))
        self.assertEqual(answer("fleet", "-", stdin=json.dumps(source))["today"]["boot_disks_per_hour"], 0)

    def test_a_large_disk_is_not_counted_as_a_saving(self):
        path = self.file("k.yaml", output("import", CASES / "karpenter.nodes.yaml"))
        result = answer("fleet", path, "--catalogue", "own")
        each = [result[side]["boot_disks_per_hour"] / result[side]["nodes"] for side in ("today", "proposal")]
        self.assertAlmostEqual(*each)

    def test_a_disk_keeps_its_workload_on_families_that_attach_it(self):
        for pool in answer("fleet", CASES / "gke-hyperdisk.yaml", "--catalogue", "own")["proposal"]["pools"]:
            self.assertNotRegex(pool["instance"], r"^[a-z]4")

    def test_a_shared_gpu_is_one_and_is_named_as_unpriced(self):
        text = output("import", CASES / "shared-gpu.nodes.yaml")
        self.assertEqual([(pool["gpus"], pool["allocatable"]["gpus"]) for pool in nodes_of(text).values()], [(1, 4)])
        result = answer("fleet", "-", stdin=text)
        self.assertIsNone(result["today"]["cost_per_hour"])
        self.assertRegex(" ".join(result["notes"]), "no price for gpu.*GPU")

    def test_windows_has_no_price_of_linux(self):
        self.assertIsNone(answer("fleet", CASES / "windows-price.yaml")["today"]["cost_per_hour"])

    def test_the_image_suits_the_machine(self):
        source = yaml.safe_load((CASES / "eks-arm-ami.yaml").read_text())
        self.assertNotIn("resource", output("export", "pools", "-", stdin=json.dumps(source)), "the pool exists")
        del source["nodes"][0]["running"]
        self.assertIn('"AL2023_ARM_64_STANDARD"', output("export", "pools", "-", stdin=json.dumps(source)))
        self.assertIn('"AL2023_x86_64_STANDARD"', output("export", "pools", CASES / "eks-amd-ami.yaml"))

    def test_gke_counts_for_each_zone(self):
        self.assertRegex(output("export", "pools", CASES / "gke-no-zones.yaml"),
                         r"initial_node_count = ceil\(\d+ / length\(var.gke_zones\)\)")

    def test_eksctl_has_the_labels_the_storage_tag_and_private_subnets(self):
        path = CASES / "eks-labels-and-disk-tag.yaml"
        config = yaml.safe_load(output("export", "pools", path, "--style", "eksctl"))
        group, = config["managedNodeGroups"]
        self.assertEqual(group["labels"], yaml.safe_load(path.read_text())["nodes"][0]["labels"])
        self.assertIn("k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage", group["tags"])
        self.assertEqual((group["privateNetworking"], config["vpc"]["id"]), (True, "FILL-IN"))

    def test_a_new_pool_never_has_a_live_name(self):
        text = plan(nodes=[{"name": "old", "platform": "eks", "instance": "m5.large", "pool": "web", "running": 1},
                           {"name": "web", "platform": "eks", "instance": "m5.4xlarge"}],
                    pods=[{"name": "big", "cpu": 8}], demand=[{"shape": "big", "count": 1}])
        group, = yaml.safe_load(output("export", "pools", "-", "--style", "eksctl", stdin=text))["managedNodeGroups"]
        self.assertNotEqual(group["name"], "web")


def eksctl(**group):
    return {"apiVersion": "eksctl.io/v1alpha5", "kind": "ClusterConfig",
            "managedNodeGroups": [{"name": "general", "instanceType": "m5.2xlarge"} | group]}


def general(count, instance="m5.2xlarge", zones="a", **labels):
    nodes = [node(f"{instance}-{index}", instance, "general", "7910m", "31262531Ki", ("8", "32279363Ki"))
             for index in range(count)]
    for index, each in enumerate(nodes):
        each["metadata"]["labels"] |= labels | {"topology.kubernetes.io/zone": "us-east-1" + zones[index % len(zones)]}
        each["spec"] = {"providerID": "aws:///x/i-1"}
    return nodes


def service(name="api", replicas=4, kind="Deployment", more=None, **spec):
    containers = [{"name": "main", "resources": {"requests": {"cpu": "1", "memory": "1Gi"}}}]
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": containers} | spec}
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name, "namespace": "shop"},
            "spec": {"replicas": replicas, "template": template} | (more or {})}


class HarmTest(InFolder):
    def imported(self, objects, definition=None):
        files = [self.file("dump.json", listed(*objects))]
        self.own = self.file("eksctl.yaml", yaml.safe_dump(definition))
        return self.file("plan.yaml", output("import", *files, *([self.own] if definition else [])))

    def taken(self, path, saving):
        return self.file("taken.yaml", output("fleet", path, "--take", saving))

    def groups_after(self, path):
        output("export", "pools", path, "--into", self.own)
        config = yaml.safe_load(self.own.read_text())
        return {group["name"]: group for group in config.get("managedNodeGroups") or config["nodeGroups"]}

    def test_a_copy_that_lacks_a_label_of_the_nodes_is_refused(self):
        path = self.imported([*general(6, role="web"), service(nodeSelector={"role": "web"})],
                             eksctl(desiredCapacity=6))
        self.assert_refused("api would stay Pending on a copy of general", "export", "pools",
                            self.taken(path, "newer-type"), "--into", self.own)

    def test_two_clusters_in_one_state_are_refused(self):
        def resource(module):
            return {"address": f"module.{module}.aws_eks_node_group.general", "type": "aws_eks_node_group",
                    "values": {"node_group_name": "general", "instance_types": ["m5.2xlarge"]}}

        state = {"format_version": "1.0", "values": {"root_module": {"resources": [resource("a"), resource("b")]}}}
        self.assert_refused("Give the state of one cluster", "import", self.file("state.json", state))

    def test_nodes_that_may_hold_a_local_volume_stay(self):
        term = {"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": ["m5.2xlarge-0"]}]}
        volume = {"kind": "PersistentVolume", "metadata": {"name": "pv"},
                  "spec": {"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}}
        claim = {"kind": "PersistentVolumeClaim", "metadata": {"name": "data-db-0", "namespace": "shop"},
                 "spec": {"volumeName": "pv"}}
        database = service("db", 1, "StatefulSet", {"volumeClaimTemplates": [{"metadata": {"name": "data"}}]})
        result = answer("fleet", self.imported([*general(6), volume, claim, database]))
        self.assertEqual(result["proposal"]["nodes"], 6)
        self.assertEqual({saving["kind"] for saving in result["savings"]}, {"commitment"})

    def test_a_pool_of_two_types_keeps_its_bounds(self):
        objects = [*general(3), *general(3, "m5a.2xlarge"), service()]
        path = self.imported(objects, eksctl(minSize=2, desiredCapacity=6, maxSize=12))
        for source in (path, self.file("bare.yaml", output("import", self.folder / "dump.json"))):
            group = self.groups_after(source)["general"]
            self.assertEqual((group["minSize"], group["maxSize"]), (2, 12))
        self.assertRegex(output("export", "pools", path), r'Take \d of "general m5.2xlarge"')

    def test_a_fixed_group_has_its_minimum_lowered_before_a_node_goes(self):
        path = self.imported([*general(6), service()], eksctl(desiredCapacity=6))
        text = " ".join(output("export", "pools", path, "--style", "eksctl").replace("#", "").split())
        self.assertRegex(text, "1. Set the minimum of general to 2 nodes. 2. Drain 4 .*--should-decrement")
        self.assertNotIn("--nodes 2", text)

    def test_a_new_fixed_pool_has_a_node_in_the_zone_of_a_volume_wherever_the_cloud_starts(self):
        taken = self.taken(self.file("plan.yaml", output("import", DUMP)), "arm")
        (heir,) = (pool for pool in answer("fleet", taken)["proposal"]["pools"] if pool["count"])
        self.assertEqual(heir["count"] % 3, 0)

    def test_a_lower_minimum_is_the_count_that_was_rehearsed_and_bounds_the_commitment(self):
        """One node holds all four replicas, but today they are not all on one."""
        path = self.imported([*general(6), service()], eksctl(minSize=6, desiredCapacity=6, maxSize=12))
        self.assertEqual(self.groups_after(self.taken(path, "lower-minimum"))["general"]["minSize"], 2)
        self.assertIn("Commit to 2 nodes for a year", output("fleet", path))

    def test_a_spot_copy_of_an_unmanaged_group_buys_spot(self):
        mix = {"instanceTypes": ["m5.2xlarge"], "onDemandPercentageAboveBaseCapacity": 100}
        definition = eksctl() | {"managedNodeGroups": [],
                                 "nodeGroups": [{"name": "general", "desiredCapacity": 6,
                                                 "instancesDistribution": mix}]}
        groups = self.groups_after(self.taken(self.imported([*general(6), service()], definition), "spot"))
        self.assertEqual(groups["general-spot"]["instancesDistribution"]["onDemandPercentageAboveBaseCapacity"], 0)

    def test_a_check_shows_no_line_that_may_hold_a_secret(self):
        path = self.imported([*general(6), service()], eksctl(desiredCapacity=6, preBootstrapCommands=["hunter2"]))
        result = run("export", "pools", self.taken(path, "newer-type"), "--into", self.own, "--check")
        self.assertEqual(result.returncode, 1)
        self.assertIn("instanceType: m6a.2xlarge", result.stdout)
        self.assertNotIn("hunter2", result.stdout + result.stderr)

    def test_the_peak_stays_under_a_node_pools_limit_of_memory(self):
        pool = {"name": "default", "platform": "eks", "instance": "m5.2xlarge", "pool": "default",
                "node_group": "karpenter", "running": 2}
        for limit, passes in (("64Gi", False), ("1Ti", True)):
            text = plan(nodes=[pool | {"defined": {"memory_limit": limit}}], pods=[{"name": "api", "cpu": 1}],
                        demand=[{"shape": "api", "count": 60, "usual": 4}])
            drills = json.loads(run("rehearse", "-", "--today", "--json", stdin=text).stdout)["drills"]
            self.assertEqual([drill["today"] for drill in drills if drill["name"] == "peak"], [passes])
