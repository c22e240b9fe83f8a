"""The drills, on clusters that are small enough to work out by hand. Each node has room for 4 CPUs."""

from tests.program import InFolder, json_of, plan, run

ZONES = ["a", "b", "c"]


def service(name="web", cpu=1, **keys):
    return {"name": name, "cpu": cpu, "memory": "1Gi", "labels": {"app": name}, "movable": True,
            "object": f"Deployment/default/{name}"} | keys


def budget(name="web", **keys):
    return {"name": name, "selector": {"app": name}} | keys


class DrillTest(InFolder):
    def cluster(self, running, *workloads, pool=(), **keys):
        """Each workload is a pod and its line of demand."""
        node = {"name": "main", "cpu": 4, "memory": "16Gi", "allocatable": {"cpu": 4, "memory": "16Gi", "pods": 30},
                "price": 1, "running": running, "autoscales": False} | dict(pool)
        demand = [{"shape": pod["name"]} | (line if isinstance(line, dict) else {"count": line})
                  for pod, line in workloads]
        return self.file("plan.yaml", plan(nodes=[node], pods=[pod for pod, _ in workloads], demand=demand, **keys))

    def today(self, path):
        return {each["name"]: each for each in json_of("rehearse", path, "--today")["drills"]}

    def assert_blocked(self, drill, workload, *words):
        blocker, = drill["blocked_by"]
        self.assertEqual((drill["today"], blocker["workload"]), (False, workload))
        for each in words:
            self.assertIn(each, f"{blocker['reason']} {blocker['help']}")

    def proposed(self, path, *flags):
        return json_of("fleet", path, *flags)["proposal"]["nodes"]

    def test_a_rollout_needs_room_for_its_surge(self):
        self.assert_blocked(self.today(self.cluster(2, (service(cpu=3), 2)))["rollout"], "web", "hangs", "CPU",
                            "maxUnavailable: 1")
        self.assertTrue(self.today(self.cluster(3, (service(cpu=3), 2)))["rollout"]["today"])
        self.assertTrue(self.today(self.cluster(2, (service(cpu=3, max_unavailable=1), 2)))["rollout"]["today"])
        # A quarter of four replicas may be unavailable, and a quarter of three rounds down to none.
        self.assertTrue(self.today(self.cluster(4, (service(cpu=3), 4)))["rollout"]["today"])
        self.assertFalse(self.today(self.cluster(3, (service(cpu=3), 3)))["rollout"]["today"])

    def test_a_surge_that_preempts_is_named(self):
        path = self.cluster(1, (service(cpu=2, priority=10), 1), (service("cache", 2, max_unavailable=1), 1))
        self.assert_blocked(self.today(path)["rollout"], "cache", "preempted by web")

    def test_a_drain_waits_for_the_budget(self):
        full = (service(cpu=2), 4)
        self.assertTrue(self.today(self.cluster(2, full))["drain"]["today"])
        self.assertTrue(self.today(self.cluster(2, full, disruption_budgets=[budget(max_unavailable=2)]))["drain"][
            "today"])
        one = [budget(max_unavailable=1)]
        self.assert_blocked(self.today(self.cluster(2, full, disruption_budgets=one))["drain"], "web", "default/web",
                            "Add a node to main")
        self.assertTrue(self.today(self.cluster(3, full, disruption_budgets=one))["drain"]["today"])

    def test_a_budget_that_can_never_be_met_is_named(self):
        for keys in ({"min_available": 2}, {"min_available": "51%"}, {"max_unavailable": 0}):
            path = self.cluster(3, (service(), 2), disruption_budgets=[budget(**keys)])
            self.assert_blocked(self.today(path)["drain"], "web", "default/web allows no disruption")
            finding, = [each for each in json_of("check", path)["findings"] if each["code"] == "budget-never-met"]
            self.assertIn("default/web", finding["message"])

    def test_two_budgets_forbid_every_eviction(self):
        both = [budget(max_unavailable=1), budget(max_unavailable=1) | {"name": "other"}]
        self.assert_blocked(self.today(self.cluster(3, (service(), 2), disruption_budgets=both))["drain"], "web",
                            "More than one budget")

    def test_only_a_pool_that_autoscales_grows_for_the_peak(self):
        load = (service(cpu=2), {"count": 10, "usual": 2})
        self.assert_blocked(self.today(self.cluster(2, load))["peak"], "web", "autoscaler")
        self.assertTrue(self.today(self.cluster(2, load, pool={"autoscales": True}))["peak"]["today"])
        self.assert_blocked(self.today(self.cluster(2, load, pool={"autoscales": True, "max_nodes": 4}))["peak"], "web",
                            "Raise the maximum of main")

    def test_losses(self):
        drills = self.today(self.cluster(6, (service(cpu=4), 5), pool={"zones": ZONES}))
        self.assertEqual([drills[name]["today"] for name in ("steady", "node-loss", "zone-loss", "peak", "move")],
                         [True, True, False, None, None])

    def test_the_proposal_keeps_what_passes_today(self):
        """Four pods fill two nodes. The loss of a node takes a third, and that of one zone in three no more."""
        self.assertEqual(self.proposed(self.cluster(9, (service(cpu=2), 4), pool={"zones": ZONES})), 3)
        # Eight pods fill four nodes, which any two zones must have.
        self.assertEqual(self.proposed(self.cluster(9, (service(cpu=2), 8), pool={"zones": ZONES})), 6)
        growing = {"zones": ZONES, "autoscales": True}
        self.assertEqual(self.proposed(self.cluster(9, (service(cpu=2), 8), pool=growing)), 4)
        self.assertEqual(self.proposed(self.cluster(9, (service(cpu=2), 8), pool=growing), "--survive", "node"), 5)
        self.assertEqual(self.proposed(self.cluster(9, (service(cpu=2), 8), pool=growing), "--survive", "zone"), 6)

    def test_replicas_are_not_gathered_on_one_node(self):
        self.assertEqual(self.proposed(self.cluster(4, (service(cpu="100m"), 3), pool={"autoscales": True})), 2)

    def test_it_costs_more_only_if_today_falls_short(self):
        self.assertIn("keep what you have", run("fleet", self.cluster(2, (service(cpu=2), 4))).stdout)
        self.assertIn("cannot hold the demand", run("fleet", self.cluster(1, (service(cpu=2), 4))).stdout)

    def test_the_status_tells_ci(self):
        self.assertEqual(run("rehearse", self.cluster(3, (service(cpu=2), 4)), "--today").returncode, 0)
        tight = self.cluster(2, (service(cpu=2), 4))
        self.assertEqual([run("rehearse", tight, *flags).returncode for flags in (["--today"], [], ["--strict"])],
                         [1, 0, 1])

    def test_a_count_of_ones_own(self):
        path = self.cluster(3, (service(cpu=2), 4))
        result = run("rehearse", path, "--nodes", "main=2")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"Loss of a node +passes +fails for 1 +web")
        self.assert_refused("other=2", "rehearse", path, "--nodes", "other=2")

    def test_adopt_refuses_what_does_harm(self):
        path = self.cluster(3, (service(cpu=2), 4), pool={"max_nodes": 2})
        self.assert_refused("node-loss drill for web", "fleet", path, "--adopt")

    def test_a_volume_in_a_zone_without_a_pool_is_named(self):
        path = self.cluster(2, (service("db", volume_zones=["c"]), 1), (service(), 1), pool={"zones": ["a", "b"]})
        errors = [each["message"] for each in json_of("check", path)["findings"] if each["severity"] == "error"]
        self.assertRegex(" ".join(errors), r"db.*\bc\b")

    def test_it_says_what_holds_the_last_node(self):
        note, = json_of("fleet", self.cluster(9, (service(cpu=2), 4)))["notes"]
        self.assertRegex(note, "With fewer nodes in main, the node-loss drill .* for web")
