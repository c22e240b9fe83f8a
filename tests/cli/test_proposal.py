"""From what runs to the pools that hold it, and the files that create them."""

import json

import yaml

from tests.cluster import listed, node, pod
from tests.program import DATA, InFolder, answer, output, plan, run

CASES = DATA / "cases/fleet"
NODE = {"name": "n", "cpu": 4, "memory": "16Gi", "price": 1}
PODS = [{"name": "small", "cpu": 1}, {"name": "whole", "cpu": 4}]
DEMAND = [{"shape": "small", "count": 8}, {"shape": "whole", "count": 2}]
ZONES = ["us-west-2a", "us-west-2b", "us-west-2c"]


def proposal(*options, **keys):
    return answer("fleet", "-", *options, stdin=plan(**{"nodes": [NODE], "pods": PODS, "demand": DEMAND} | keys))[
        "proposal"]


def counts(result):
    return sorted((pool["shapes"], pool["count"]) for pool in result["pools"])


def messages(result):
    return " ".join(each["message"] for each in result["findings"])


def controller(kind, name, requests, **spec):
    template = {"spec": {"containers": [{"name": "c", "resources": {"requests": requests}}]}}
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name}, "spec": {"template": template, **spec}}


class ProposalTest(InFolder):
    def test_small_pods_are_kept_from_blocking_large_ones(self):
        # Together, each small pod could take a node from a whole one: 8 + 2.
        self.assertEqual(counts(proposal()), [(["small", "whole"], 10)])
        result = proposal("--pin")
        self.assertEqual(counts(result), [(["small"], 2), (["whole"], 2)])
        self.assertEqual(result["fewer_pools"], {"pools": 1, "cost_per_hour": 10})
        self.assertEqual(counts(proposal("--pin", "--max-pools", "1")), [(["small", "whole"], 10)])

    def test_many_workloads_share_a_pool(self):
        pods = [{"name": f"p{i}", "cpu": "100m"} for i in range(30)]
        result = proposal(pods=pods, demand=[{"shape": each["name"], "count": 4} for each in pods])
        self.assertEqual((result["cost_per_hour"], len(result["pools"]), result["unplaced"]), (3, 1, {}))

    def test_surviving_a_loss(self):
        self.assertEqual(counts(proposal("--survive", "node")), [(["small", "whole"], 11)])
        self.assertEqual(counts(proposal("--pin", "--survive", "node")), [(["small"], 3), (["whole"], 3)])
        (pool,) = proposal("--survive", "zone", nodes=[NODE | {"zones": ZONES}],
                           demand=[{"shape": "whole", "count": 4}])["pools"]
        self.assertEqual(pool["zones"], dict.fromkeys(ZONES, 2))
        self.assertIn("small and whole would not survive the loss of a zone", messages(proposal("--survive", "zone")))

    def test_a_spread_needs_room_in_every_zone(self):
        (pool,) = proposal(nodes=[NODE | {"zones": ZONES}], pods=[PODS[0] | {"spread": "zone"}],
                           demand=[{"shape": "small", "count": 14}])["pools"]
        # The zones take 5, 5 and 4 pods, and a node holds 4.
        self.assertEqual(sorted(pool["zones"].values()), [1, 2, 2])

    def test_bounds(self):
        wanted = [{"shape": "whole", "count": 5}]
        result = proposal(nodes=[NODE | {"max_nodes": 3}, NODE | {"name": "dear", "price": 2}], demand=wanted)
        self.assertEqual((result["cost_per_hour"], len(result["pools"])), (3 + 2 * 2, 2))
        result = proposal(nodes=[NODE, NODE | {"name": "dear", "price": 2, "min_nodes": 2}], demand=wanted)
        self.assertEqual(result["cost_per_hour"], 3 + 2 * 2)
        result = proposal(nodes=[NODE | {"max_nodes": 3}], demand=wanted)
        self.assertEqual(result["unplaced"], {"whole": 2})
        self.assertIn("n would need 5 nodes, but its maximum is 3", messages(result))

    def test_what_fits_nowhere_is_named(self):
        result = proposal(pods=[PODS[0], {"name": "whole", "cpu": 5}])
        self.assertEqual(counts(result), [(["small"], 2)])
        self.assertRegex(messages(result), "2 × whole would stay Pending.*short of 1 CPU")

    def test_a_choice_stays_where_the_menu_sends_it(self):
        nodes = [NODE | {"choices": ["8Gi"]}, NODE | {"name": "cheap", "price": 0.5, "choices": ["8Gi"]}]
        self.assertEqual(proposal(nodes=nodes, demand=[{"choice": "8Gi", "count": 4}])["cost_per_hour"], 2)

    def test_adopting_leaves_the_workloads_alone(self):
        text = plan(nodes=[NODE | {"running": 12}], pods=PODS, demand=DEMAND)
        self.assertEqual(yaml.safe_load(output("fleet", "-", "--adopt", stdin=text))["pods"], PODS)
        self.assertEqual([pool["pin"] for pool in answer("fleet", "-", stdin=text)["proposal"]["pools"]], [None])

    def test_pinning_declines_zones_and_rules(self):
        for rule in ({"spread": "zone"}, {"pod_anti_affinity": "host pods=all"}, {"volume_zones": ZONES[0]}):
            self.assert_refused("hold small", "fleet", "-", "--pin", stdin=plan(
                nodes=[NODE | {"zones": ZONES}], pods=[PODS[0] | rule, PODS[1]], demand=DEMAND))

    def test_adopting_pins_the_workloads_and_keeps_today(self):
        path = self.file("plan.yaml", "# Mine.\n" + yaml.dump(json.loads(plan(
            nodes=[NODE | {"running": 9}, NODE | {"name": "old", "price": 3, "running": 1}], pods=PODS,
            demand=DEMAND))))
        before = answer("fleet", path, "--pin")
        output("fleet", path, "--pin", "--adopt", "-o", path)
        after, text = answer("fleet", path), path.read_text()
        self.assertEqual((after["today"]["cost_per_hour"], counts(after["proposal"])), (12, counts(before["proposal"])))
        self.assertEqual({(row["node"], row["shape"]) for row in answer("fit", path)["fits"] if row["count"]},
                         {(pool["name"], *pool["shapes"]) for pool in before["proposal"]["pools"]})
        self.assertEqual((output("fleet", path, "--adopt"), text[:7]), (text, "# Mine."))

    def test_work_that_goes_to_arm_unasked_is_named(self):
        nodes = [{"name": each, "platform": "eks", "instance": each} for each in ("m6i.2xlarge", "m6g.2xlarge")]
        pods = [PODS[0] | {"selector": {"kubernetes.io/arch": "arm64"}}, PODS[1]]
        self.assertIn("puts whole on Arm nodes", messages(proposal(nodes=nodes, pods=pods)))

    def test_a_menu_that_moves_to_another_type(self):
        # r6a.4xlarge has the CPUs of m5.4xlarge and twice its memory: half the CPU for 8 GiB, and half the nodes.
        text = plan(nodes=[{"name": "users", "platform": "eks", "instance": "m5.4xlarge", "choices": ["8Gi", "16Gi"]}],
                    demand=[{"choice": "8Gi", "count": 40}],
                    warm_up=[{"node": "users", "nodes": 4, "days": "Mon", "from": "9:00", "to": "10:00"}])
        options = ["-", "--catalogue", "aws", "--match"]
        adopted = output("fleet", *options, "r6a.4xlarge", "--adopt", stdin=text)
        (warm_up,) = yaml.safe_load(adopted)["warm_up"]
        self.assertEqual((warm_up["node"], warm_up["nodes"]), ("r6a.4xlarge", 2))
        self.assertIn("the choice of 8 GiB guarantees only", output("fleet", *options, "r6a.4xlarge", stdin=text))
        ranked = answer("rank", *options, "r5.4xlarge", stdin=adopted)["candidates"]
        self.assertIn("r5.4xlarge", [each["node"] for each in ranked])


class SpareTest(InFolder):
    def test_the_cases(self):
        # Each workload has a pool and a spare of its own. They need 10 and 1 nodes; 5 and 5; 10 and 1.
        for name, cost in (("spare-gpu", 11 * 2 + 2 * 0.5), ("spare-dear", 6 * 3 + 6 * 0.5),
                           ("spare-max", 11 * 0.5 + 2 * 0.9)):
            source = yaml.safe_load((CASES / f"{name}.yaml").read_text())
            result = answer("fleet", "-", "--pin", stdin=json.dumps(source))
            self.assertAlmostEqual(result["cost_per_hour"], cost)
            turned = {key: value[::-1] if isinstance(value, list) else value for key, value in source.items()}
            self.assertEqual(counts(answer("fleet", "-", "--pin", stdin=json.dumps(turned))["proposal"]),
                             counts(result["proposal"]))

    def test_the_figures_agree(self):
        result = answer("fleet", CASES / "best-single.yaml")
        self.assertLessEqual(result["lower_bound"], result["cost_per_hour"])
        self.assertLessEqual(result["cost_per_hour"], result["best_single"]["cost_per_hour"])


class PriceTest(InFolder):
    EKS = {"platform": "eks", "instance": "c5.large"}

    def price(self, region, **keys):
        return answer("fit", "-", stdin=plan(region=region, nodes=[self.EKS | keys]))["nodes"][0]["price_per_hour"]

    def test_a_price_is_that_of_its_region_and_its_way_of_buying(self):
        self.assertEqual([self.price("ca-central-1"), self.price("us-west-2", buy="spot"),
                          self.price("us-east-1", buy="1-year"), self.price("us-west-2", buy="1-year"),
                          self.price("xx-north-1")], [0.093, 0.0248, 0.05, None, None])

    def test_disks_and_the_control_plane_are_lines_of_their_own(self):
        result = proposal(nodes=[self.EKS], demand=[{"shape": "small", "count": 3}])
        self.assertAlmostEqual(result["cost_per_hour"], 3 * 0.085)
        self.assertAlmostEqual(result["total_per_month"], 3 * (0.085 * 730 + 80 * 0.08) + 73, places=2)

    def test_spot_takes_only_what_allows_it(self):
        result = proposal("--pin", nodes=[NODE, NODE | {"name": "spot", "buy": "spot", "price": 0.3}],
                          pods=[PODS[0] | {"spot": True}, PODS[1]])
        self.assertEqual({pool["node"]: pool["shapes"] for pool in result["pools"]},
                         {"spot": ["small"], "n": ["whole"]})


class WorkloadImportTest(InFolder):
    def imported(self, *objects, options=()):
        self.result = run("import", "-", *options, stdin=json.dumps(listed(*objects)))
        return yaml.safe_load(self.result.stdout)

    def test_the_control_plane_is_no_saving(self):
        for role in ("node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master"):
            masters = [node(f"m{i}", "r5.xlarge", "masters") for i in range(3)]
            for master in masters:
                master["metadata"]["labels"][role] = ""
                master["spec"] = {"taints": [{"key": role, "effect": "NoSchedule"}]}
            objects = (*masters, node("a", "r5.xlarge", "work"), node("b", "r5.xlarge", "work"),
                       controller("Deployment", "api", {"cpu": "1"}))
            earlier = plan(nodes=[{"name": "mine", "platform": "eks", "instance": "r5.xlarge", "pool": "masters"}])
            for options in ((), ("--plan", self.file("plan", earlier))):
                with self.subTest(role=role, options=options):
                    self.imported(*objects, options=options)
                    self.assertEqual(counts(answer("fleet", "-", stdin=self.result.stdout)["proposal"]),
                                     [([], 3), (["api"], 2)], "the loss of a node needs the second")

    def test_pods_are_grouped_by_their_owners(self):
        def owned(name, kind, owner, cpu):
            each = pod(name, "a", {"cpu": cpu})
            each["metadata"] = {"name": name, "ownerReferences": [{"kind": kind, "name": owner}]}
            return each

        source = self.imported(node("a", "r5.xlarge"), controller("Deployment", "api", {"cpu": "100m"}, replicas=5),
                               owned("api-7d9f8b6c5-x", "ReplicaSet", "api-7d9f8b6c5", "250m"),
                               *(owned(f"db-{i}", "StatefulSet", "db", "1") for i in (0, 1, 1)))
        self.assertEqual([(each["name"], each["cpu"]) for each in source["pods"]], [("api", "250m"), ("db", 1)])
        self.assertEqual([each["count"] for each in source["demand"]], [5, 2])

    def test_an_autoscaler_gives_the_demand_and_an_operator_is_named(self):
        scaler = {"kind": "HorizontalPodAutoscaler", "metadata": {"name": "h"}, "spec": {
            "scaleTargetRef": {"kind": "Deployment", "name": "api"}, "minReplicas": 2, "maxReplicas": 7}}
        custom = {"apiVersion": "example.org/v1", "kind": "Cache", "metadata": {"name": "c"}, "spec": {"replicas": 3}}
        self.assertEqual(self.imported(scaler, controller("Deployment", "api", {}), custom)["demand"],
                         [{"shape": "api", "count": 7, "usual": 2, "min_count": 2}])
        self.assertIn("Not counted: the pods that an operator makes for Cache c.", self.result.stderr)
        self.assertIn("No CPU or memory is requested by api", self.result.stderr)

    def test_a_rendered_daemon_set_counts_once_on_each_pool_that_admits_it(self):
        nodes = [NODE, NODE | {"name": "typed", "daemons": {"cpu": 1}},
                 NODE | {"name": "t", "taints": ["a:NoSchedule"]}]
        path = self.file("plan", plan(nodes=nodes, pods=PODS[:1]))
        for _ in range(2):
            self.imported(controller("DaemonSet", "logs", {"cpu": "1"}), options=("--plan", path, "-o", path))
        self.assertEqual([each["daemons"]["cpu_milli"] for each in answer("fit", path)["nodes"]], [1000, 2000, 0])

    def test_nomad_allocations_become_flavours(self):
        allocations = [{"ID": str(i), "NodeID": "n", "ClientStatus": "running", "JobType": "batch", "TaskGroup": "g",
                        "JobID": f"grade/dispatch-{i}", "AllocatedResources": {"Tasks": {"t": {
                            "Cpu": {"CpuShares": 500}, "Memory": {"MemoryMB": 256}}}}} for i in range(3)]
        source = yaml.safe_load(output("import", "-", stdin=json.dumps(allocations)))
        self.assertEqual((source["flavours"], source["demand"]),
                         ([{"name": "grade/g", "mhz": 500, "memory": "256Mi"}], [{"shape": "grade/g", "count": 3}]))

    def test_advice_goes_to_the_workloads(self):
        rows = "".join(f"{1700000000 + 600 * i},{name},{cores},{2**30}\n" for i in range(200)
                       for name, cores in (("small-7d9f8b6c5-abcde", 0.2), ("small-7d9f8b6c5-fghij", 0.5)))
        source = yaml.safe_load(output("advise", "-", "--adopt", "--margin", "0%", "--plan", self.file("plan", plan(
            nodes=[NODE], pods=PODS, demand=DEMAND)), stdin="time,name,cpu_cores,memory_bytes\n" + rows))
        self.assertEqual((source["pods"], source["demand"]),
                         ([{"name": "small", "cpu": "500m", "memory": "1Gi"}, PODS[1]], DEMAND))


class PoolExportTest(InFolder):
    NAME = 'My "pool" ${x}: 1'

    def export(self, style, platform="eks", instance="r5.xlarge", **keys):
        pool = {"name": self.NAME, "platform": platform, "instance": instance, "zones": ZONES[:2], "min_nodes": 1,
                "max_nodes": 9, "labels": {"tier": "1"}, "taints": ["hub.jupyter.org/dedicated=user:NoSchedule"],
                "choices": ["16Gi"]} | keys
        return output("export", "pools", "-", "--style", style,
                      stdin=plan(nodes=[pool], demand=[{"choice": "16Gi", "count": 6}]))

    def test_eksctl(self):
        config = yaml.safe_load(self.export("eksctl", buy="spot", max_pods=20))
        self.assertEqual(config["metadata"], {"name": "FILL-IN", "region": "us-west-2"})
        self.assertEqual(config["managedNodeGroups"], [{
            "name": "my-pool-x-1", "instanceType": "r5.xlarge", "amiFamily": "AmazonLinux2023", "minSize": 1,
            "desiredCapacity": 3, "maxSize": 9, "spot": True, "availabilityZones": ZONES[:2], "maxPodsPerNode": 20,
            "volumeSize": 80, "labels": {"tier": "1"}, "propagateASGTags": True, "privateNetworking": True,
            "tags": {"k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage": "70Gi"},
            "taints": [{"key": "hub.jupyter.org/dedicated", "value": "user", "effect": "NoSchedule"}]}])

    def test_karpenter_evicts_no_user(self):
        pool, _ = filter(None, yaml.safe_load_all(self.export("karpenter")))
        self.assertEqual((pool["spec"]["disruption"]["consolidationPolicy"], pool["spec"]["limits"],
                          pool["spec"]["template"]["spec"]["expireAfter"]), ("WhenEmpty", {"cpu": 9 * 4}, "Never"))

    def test_terraform(self):
        self.assertIn('node-template/taint/hub.jupyter.org/dedicated" = "user:NoSchedule"', self.export("terraform"))
        self.assertRegex(self.export("terraform", "aks", "Standard_E4s_v5"), r'name += "mypoolx1"')
        self.assertRegex(self.export("terraform", "gke", "n2-highmem-4"), r"total_max_node_count += 9")

    def test_a_style_of_another_cloud_is_refused(self):
        self.assert_refused("this style is for EKS", "export", "pools", "-", "--style", "eksctl", stdin=plan(
            nodes=[{"platform": "gke", "instance": "n2-highmem-4"}], pods=PODS, demand=DEMAND[:1]))


class AwkwardClusterTest(InFolder):
    GROUP = "eks.amazonaws.com/nodegroup"

    def group(self, name, **keys):
        return NODE | {"name": name, "pool": name, "platform": "eks",
                       "allocatable": {"cpu": 4, "memory": "16Gi", "pods": 50},
                       "daemons": {"cpu": 0, "memory": 0, "pods": 0}} | keys

    def test_what_selects_a_pool_by_name_is_not_sent_to_a_copy(self):
        pods = [PODS[0] | {"selector": {self.GROUP: ["a", "b"]}}, PODS[1] | {"selector": {self.GROUP: "b"}}]
        result = proposal("--pin", nodes=[self.group("a", price=9), self.group("b")], pods=pods)
        self.assertLessEqual({pool["name"] for pool in result["pools"]}, {"a", "b"})
        self.assertEqual(result["unplaced"], {})

    def test_what_is_apart_already_is_not_pinned(self):
        pods = [PODS[0] | {"selector": {self.GROUP: "a"}}, PODS[1] | {"selector": {self.GROUP: "b"}}]
        pools = proposal("--pin", nodes=[self.group("a"), self.group("b")], pods=pods)["pools"]
        self.assertEqual([(pool["count"], pool["pin"]) for pool in pools], [(2, ""), (2, "")])

    def test_a_pool_for_each_zone_spreads_like_one_with_all(self):
        keys = {"nodes": [self.group(zone, zones=[zone]) for zone in ZONES], "pods": [PODS[0] | {"spread": "zone"}],
                "demand": [{"shape": "small", "count": 12}]}
        self.assertEqual([pool["zones"] for pool in proposal(**keys)["pools"]], [{zone: 1} for zone in ZONES])
        # Two zones must take six pods each.
        self.assertEqual([pool["count"] for pool in proposal("--survive", "zone", **keys)["pools"]], [2, 2, 2])
        again = answer("fleet", "-", stdin=output("fleet", "-", "--adopt", stdin=plan(**keys)))["proposal"]
        self.assertEqual([pool["zones"] for pool in again["pools"]], [{zone: 1} for zone in ZONES])

    def test_a_pod_that_is_held_to_a_zone_leaves_the_pool_its_zones(self):
        pods = [PODS[0] | {"selector": {self.GROUP: "a"}},
                {"name": "db", "cpu": 1, "selector": {self.GROUP: "a", "topology.kubernetes.io/zone": ZONES[2]}}]
        keys = {"nodes": [self.group("a", zones=ZONES)], "pods": pods,
                "demand": [DEMAND[0], {"shape": "db", "count": 1}]}
        self.assertEqual([list(pool["zones"]) for pool in proposal(**keys)["pools"]], [ZONES])

    def test_what_must_run_alone_gets_nodes_of_its_own(self):
        pods = [each | {"selector": {self.GROUP: "a"}, "alone": True} for each in PODS]
        # Each of the eight small pods may take a node before a whole one comes.
        self.assertEqual(counts(proposal(nodes=[self.group("a")], pods=pods)), [(["small", "whole"], 10)])

    def test_a_proposal_that_leaves_work_out_is_not_adopted(self):
        text = plan(nodes=[NODE | {"max_nodes": 0}], pods=[{"name": "vast", "cpu": 40}],
                    demand=[{"shape": "vast", "count": 1}])
        self.assertEqual(answer("fleet", "-", stdin=text)["proposal"]["unplaced"], {"vast": 1})
        self.assert_refused("1 × vast would stay Pending", "fleet", "-", "--adopt", stdin=text)

    def test_ephemeral_storage_fits_the_boot_disk_that_is_exported(self):
        keys = {"pods": [{"name": "d", "cpu": "10m", "disk": "30Gi"}], "demand": [{"shape": "d", "count": 6}]}
        # Of 80 GiB, the kubelet keeps a tenth and 1 GiB.
        self.assertEqual(counts(proposal(nodes=[self.group("a")], **keys)), [(["d"], 3)])
        text = output("export", "pools", "-", "--style", "eksctl",
                      stdin=plan(nodes=[self.group("a", disk="200Gi")], **keys))
        self.assertGreaterEqual(yaml.safe_load(text)["managedNodeGroups"][0]["volumeSize"] * 0.9 - 1, 200)

    def test_spares_are_kept_from_the_autoscaler(self):
        text = plan(nodes=[self.group("a", running=9)], pods=PODS, demand=DEMAND[:1], fleet={"survive": "node"})
        self.assertEqual(answer("fleet", "-", stdin=text)["proposal"]["pools"][0]["min_nodes"], 3)
        own = self.file("own.yaml", "managedNodeGroups: [{name: a, minSize: 0, desiredCapacity: 9, maxSize: 20}]\n")
        output("export", "pools", "-", "--into", own, stdin=text)
        self.assertEqual(yaml.safe_load(own.read_text())["managedNodeGroups"][0]["minSize"], 3)
