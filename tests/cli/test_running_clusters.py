"""Proposals for clusters that run: the files in cases/clusters, the savings, and the patches."""

import json

import yaml

from tests.program import DATA, InFolder, answer, output, run

CASES = DATA / "cases/clusters"
HOURS = 730
M5_2XLARGE = 0.384


def pools(result):
    return {pool["name"]: pool for pool in result["proposal"]["pools"]}


def usage(*containers):
    """A day of samples for each of these: its pod, its name, its cores and its bytes."""
    return "timestamp,namespace,pod,container,cpu_cores,memory_bytes\n" + "".join(
        f"{1796000000 + 3600 * hour},{space},{pod}-5d4f8c7b9-x2x4z,{name},{cores},{size}\n"
        for space, pod, name, cores, size in containers for hour in range(48))


class InCase(InFolder):
    def imported(self, name, *more):
        return self.file("plan.yaml", output("import", CASES / name, *more))

    def fleet(self, name, *flags):
        return answer("fleet", self.imported(name), *flags)

    def patches(self, path):
        output("export", "resources", path, "--style", "kustomize", "-o", self.folder / "patches")
        return {each.name: each.read_text() for each in (self.folder / "patches").iterdir()}

    def with_requests(self, path, **requests):
        source = yaml.safe_load(path.read_text())
        for pod in source["pods"]:
            pod |= requests
        return self.file("changed.yaml", source)


class ProposalTest(InCase):
    def test_one_disk_keeps_the_zones(self):
        self.assertEqual(set(pools(self.fleet("one-disk.json"))["general"]["zones"]),
                         {"us-east-1a", "us-east-1b", "us-east-1c"})

    def test_room_for_the_surge(self):
        self.assertEqual(self.fleet("surge-anti-affinity.json")["proposal"]["nodes"], 4)
        self.assertEqual(self.fleet("surge-full-node.json")["proposal"]["nodes"], 2)

    def test_a_spread_over_hosts_keeps_several_nodes(self):
        self.assertGreater(self.fleet("../rules/host-spread.json")["proposal"]["nodes"], 1)

    def test_the_peak_sets_only_the_maximum(self):
        result = self.fleet("hpa.json")
        self.assertLessEqual(result["proposal"]["total_per_month"], result["today"]["total_per_month"])
        # A node takes 7 pods of 1 CPU, so 100 take 15.
        self.assertEqual(pools(result)["general"]["peak_count"], 15)
        self.assertGreater(pools(result)["general"]["max_nodes"], 15)

    def test_what_does_not_run_costs_nothing(self):
        result = answer("fleet", self.imported("idle.yaml", "--plan", CASES / "idle.plan.yaml"))
        self.assertLessEqual(result["proposal"]["total_per_month"], result["today"]["total_per_month"])
        self.assertEqual({name for node in result["nodes"] for name in node["pods"]}, {"prometheus-main"})

    def test_a_node_pool_of_karpenter_is_one_pool(self):
        (name, pool), = pools(self.fleet("karpenter-zones.json")).items()
        self.assertEqual((name, len(pool["zones"]), len(pool["types"])), ("default", 3, 3))

    def test_a_replica_on_spot_does_not_move_the_others_there(self):
        for flags in ([], ["--catalogue", "own"]):
            types = pools(self.fleet("karpenter-spot.json", *flags))["default"]["types"]
            self.assertEqual({each["buy"]: each["count"] for each in types}, {"on-demand": 3, "spot": 1})

    def test_the_system_pool_stays(self):
        for flags in ([], ["--catalogue", "own"]):
            self.assertGreaterEqual(pools(self.fleet("aks-system-pool.json", *flags))["system"]["count"], 2)

    def test_other_types_reserve_as_the_clusters_own_do(self):
        """Two CPUs leave 1780m here, which is not room for both pods of 900m."""
        result = self.fleet("auto-mode.yaml", "--catalogue", "aws")
        for pool in result["proposal"]["pools"]:
            self.assertTrue(pool["count"] > 1 or not pool["instance"].endswith((".large", ".medium")), pool)

    def test_there_is_no_hidden_limit_on_pools(self):
        # This command has the proposal without its savings, which take ten times as long.
        self.assertLessEqual(answer("compare", CASES / "twelve-teams.yaml")["scenarios"][0]["cost_per_hour"], 40.60)

    def test_a_limit_on_pools_that_cannot_be_kept_is_named(self):
        findings = self.fleet("aks-system-pool.json", "--max-pools", 1)["proposal"]["findings"]
        self.assertIn("too-many-pools", [each["code"] for each in findings])

    def test_an_adopted_plan_holds_its_demand_at_the_same_cost(self):
        for name in ("zonal-adopt.yaml", "zonal-max-nodes.yaml", "taint-drops-daemonset.yaml"):
            before = answer("fleet", CASES / name)["proposal"]
            after = answer("fleet", "-", stdin=output("fleet", CASES / name, "--adopt"))["proposal"]
            self.assertEqual((after["unplaced"], after["cost_per_hour"]), ({}, before["cost_per_hour"]))

    def test_pins_keep_the_daemons_on_and_the_menu_at_its_pool(self):
        adopted = yaml.safe_load(output("fleet", CASES / "taint-drops-daemonset.yaml", "--pin", "--adopt"))
        self.assertEqual([node.get("taints") for node in adopted["nodes"]], [None, None])
        with_menu, = [node for node in adopted["nodes"] if "choices" in node]
        self.assertNotEqual(adopted["pods"][0]["selector"], with_menu["labels"])


class SavingsTest(InCase):
    def savings(self, path, *flags):
        return {each["kind"]: each for each in answer("fleet", path, *flags)["savings"]}

    def test_each_has_its_dollars(self):
        """A boot disk of 100 GiB costs about $8 a month."""
        result = self.fleet("one-disk.json")
        nodes, savings = result["proposal"]["nodes"], {each["kind"]: each["per_month"] for each in result["savings"]}
        self.assertAlmostEqual(savings["fewer-nodes"], (6 - nodes) * M5_2XLARGE * HOURS, delta=9 * (6 - nodes))
        # A new pool needs two nodes in the zone of the volume, and so six in all. An m6g costs $0.308 an hour.
        self.assertAlmostEqual(savings["arm"], (nodes * M5_2XLARGE - 6 * 0.308) * HOURS - 8 * (6 - nodes), delta=0.5)
        self.assertEqual(list(savings.values()), sorted(savings.values(), reverse=True))
        self.assertNotIn("spot", savings, "a pool with a volume")

    def test_each_can_be_taken_alone(self):
        path = self.imported("one-disk.json")
        before = answer("fleet", path)["proposal"]["total_per_month"]
        for kind, saving in self.savings(path).items():
            taken = output("fleet", path, "--take", kind)
            result = answer("fleet", "-", stdin=taken)["proposal"]
            self.assertAlmostEqual(before - result["total_per_month"], saving["per_month"] * (kind != "fewer-nodes"),
                                   delta=0.01, msg=kind)
            self.assertEqual(run("rehearse", "-", stdin=taken).returncode, 0, kind)
        self.assert_refused("arm:general", "fleet", path, "--take", "nothing")

    def test_nothing_moves_to_spot_or_arm_unasked(self):
        for pool in self.fleet("surge-full-node.json", "--catalogue", "own")["proposal"]["pools"]:
            self.assertEqual(pool["buy"], "on-demand")
            self.assertNotRegex(pool["instance"], r"^[a-z]+\dg|^a1")

    def test_costs_add_up_to_the_nodes_that_run(self):
        path = self.imported("one-disk.json")
        for grouping in ("namespace", "workload"):
            rows = answer("fleet", path, "--costs", grouping)["costs"]
            self.assertAlmostEqual(sum(row["requests_per_month"] + row["unused_per_month"] for row in rows),
                                   6 * M5_2XLARGE * HOURS, delta=6 * 9)

    def test_lower_requests_are_a_saving_and_come_with_their_patch(self):
        path = self.imported("right-size.json")
        self.assertIn("requests", self.savings(path, "--usage", CASES / "right-size.csv"))
        adopted = self.file("adopted.yaml", output("advise", CASES / "right-size.csv", "--plan", path, "--adopt"))
        self.assertLess(answer("fleet", adopted)["proposal"]["nodes"], 4)
        patch = yaml.safe_load(self.patches(adopted)["a.deployment.api.yaml"])
        self.assertEqual(patch["spec"], {"template": {"spec": {"containers": [
            {"name": "main", "resources": {"requests": {"cpu": "300m", "memory": "1097Mi"}}}]}}})
        steps = answer("fleet", adopted)["steps"]
        self.assertLess(*(next(i for i, step in enumerate(steps) if word in step) for word in ("patches", "Drain")))


class PatchTest(InCase):
    def test_no_workload_is_touched_by_default(self):
        self.assertEqual(yaml.safe_load(self.patches(self.imported("one-disk.json"))["kustomization.yaml"])["patches"],
                         [])

    def test_a_rollout_of_argo(self):
        path = self.imported("argo-rollout.json")
        self.assertIn(20, [line["count"] for line in yaml.safe_load(path.read_text())["demand"]])
        files = self.patches(self.with_requests(path, cpu="123m"))
        entry, = [each for each in yaml.safe_load(files["kustomization.yaml"])["patches"] if "target" in each]
        self.assertEqual(entry["target"]["kind"], "Rollout")
        self.assertEqual(yaml.safe_load(files[entry["path"]])[-1], {
            "op": "add", "path": "/spec/template/spec/containers/0/resources/requests/cpu", "value": "123m"})

    def test_what_has_an_owner_is_never_patched(self):
        files = self.patches(self.with_requests(self.imported("gke-managed-addon.json"), cpu="123m"))
        self.assertEqual([name for name in files if "kube-dns" in name], [])
        self.assertIn("kube-dns is an add-on", files["kustomization.yaml"])
        path = self.imported("idle.yaml", "--plan", CASES / "idle.plan.yaml")
        files = self.patches(self.with_requests(path, cpu="123m"))
        self.assertRegex(files["kustomization.yaml"], "prometheus-main is owned by Prometheus")

    def test_a_pin_leaves_the_tolerations_alone(self):
        path = self.imported("tolerations.json", "--plan", CASES / "tolerations.plan.yaml")
        pinned = self.file("pinned.yaml", output("fleet", path, "--pin", "--adopt"))
        patch = yaml.safe_load(self.patches(pinned)["s.deployment.big.yaml"])
        self.assertEqual(list(patch["spec"]["template"]["spec"]), ["nodeSelector"])
        self.assertNotIn("tolerations", yaml.safe_load(output("export", "resources", pinned))["big"])

    def test_each_container_gets_its_own_requests(self):
        dump = json.loads((CASES / "right-size.json").read_text())
        deployment, = [each for each in dump["items"] if each["kind"] == "Deployment"]
        deployment["spec"]["template"]["spec"]["containers"].append(
            {"name": "proxy", "resources": {"requests": {"cpu": "500m", "memory": "1Gi"}}})
        path = self.file("two.yaml", output("import", self.file("two.json", dump)))
        samples = self.file("use.csv", usage(("a", "api", "main", 1, 2 << 30), ("a", "api", "proxy", 0.1, 100 << 20)))
        adopted = self.file("adopted.yaml", output("advise", samples, "--plan", path, "--margin", "0%", "--adopt"))
        containers = yaml.safe_load(self.patches(adopted)["a.deployment.api.yaml"])["spec"]["template"]["spec"][
            "containers"]
        self.assertEqual({each["name"]: each["resources"]["requests"] for each in containers},
                         {"main": {"cpu": "1", "memory": "2Gi"}, "proxy": {"cpu": "100m", "memory": "100Mi"}})
