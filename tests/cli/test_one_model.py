"""Every command gives one answer for one plan."""

import yaml

from tests.program import DATA, EXAMPLES, InFolder, answer, output, plan, run

CASES = DATA / "cases/model"
NODE = {"name": "n", "cpu": 4, "memory": "16Gi", "price": 1}


class OneModelTest(InFolder):
    def assert_everywhere(self, name, nodes, per_month):
        """A period's nodes boot for a few minutes before it, which may add a fifth of a percent."""
        path = CASES / f"{name}.yaml"
        fleet, replay, ranked = answer("fleet", path), answer("replay", path), answer("rank", path)["candidates"][0]
        (compared,) = answer("compare", path)["scenarios"]
        self.assertEqual([fleet["proposal"]["nodes"], replay["peak_nodes"], ranked["nodes"]], [nodes] * 3)
        for cost in (fleet["proposal"]["total_per_month"], 730 * fleet["cost_per_hour"], 730 * ranked["cost_per_hour"],
                     replay["cost_per_month"], compared["cost_per_month"], compared["expected_month"]):
            self.assertAlmostEqual(cost, per_month, delta=per_month / 500)
        headline = replay["budget"]["total"] if "periods" in path.read_text() else per_month
        self.assertIn(f"${headline:,.0f}", output("report", path, "--html", "-o", "-"))

    def test_an_exported_pool_may_grow_as_far_as_its_forecast(self):
        """The stated peak takes one node. The period's 40 pods all run together, and take ten."""
        text = plan(nodes=[NODE | {"platform": "eks", "instance": "m5.xlarge"}], pods=[{"name": "p", "cpu": "800m"}],
                    demand=[{"shape": "p", "count": 4}], periods=[{"shape": "p", "count": 40, "days": 1}])
        self.assertEqual(answer("replay", "-", stdin=text)["peak_nodes"], 10)
        self.assertIn("maxSize: 11", output("export", "pools", "-", "--style", "eksctl", stdin=text))
        self.assertIn("with up to 11 nodes", output("report", "-", "--html", "-o", "-", stdin=text))

    def test_work_that_does_not_allow_spot_stays_off_it(self):
        self.assert_everywhere("spot", 1, 730)

    def test_a_pool_has_one_minimum(self):
        self.assert_everywhere("min", 20, 14600)

    def test_dedicated_nodes(self):
        self.assert_everywhere("alone", 3, 2190)

    def test_the_ranking_counts_as_the_proposal_does(self):
        # On 11 nodes, seven big pods and then two small ones on each of the other four leave the last big one Pending.
        self.assert_everywhere("rank", 12, 8760)

    def test_a_plan_without_prices_gets_its_nodes(self):
        result = answer("fleet", CASES / "unpriced.yaml")
        self.assertEqual((result["proposal"]["nodes"], result["cost_per_hour"]), (12, None))

    def test_check_judges_the_proposal(self):
        result = run("check", CASES / "check-misses-proposal.yaml")
        self.assertEqual(result.returncode, 1)
        # Each of the two nodes holds 15 of the 100.
        self.assertIn(":8: error: 70 × a would stay Pending", result.stdout)

    def test_a_zonal_workload_is_exported_with_its_own_requests(self):
        exported = yaml.safe_load(output("export", "resources", CASES / "zonal-requests.yaml"))
        self.assertEqual(exported["db"]["resources"]["requests"], {"cpu": "1", "memory": "4Gi"})

    def test_the_boot_disk_limits_scratch_space(self):
        self.assertEqual([row["count"] for row in answer("fit", CASES / "disk.yaml")["fits"]], [2])
        self.assertEqual(answer("fleet", CASES / "disk.yaml")["proposal"]["nodes"], 5)
        self.assertEqual([row["count"] for row in answer("audit", CASES / "scratch.values.yaml")["selections"]], [2])

    def test_demand_without_periods_runs_all_the_time(self):
        result = answer("replay", EXAMPLES / "shop-cluster.yaml")
        # Six m5.2xlarge and three r5.2xlarge survive the loss of a zone, as today's nodes do.
        self.assertEqual((round(result["cost_per_month"]), result["waited"]), (round((6 * 0.384 + 3 * 0.504) * 730), 0))


class ShorthandTest(InFolder):
    def test_a_pattern_is_saved_as_periods_that_give_the_same_forecast(self):
        text = plan(nodes=[NODE | {"choices": ["4Gi"]}], demand=[{"choice": "4Gi", "count": 30}],
                    activity={"pattern": "class", "users": 20}, autoscaler={"min_nodes": 2})
        saved = output("fleet", "-", "--adopt", stdin=text)
        source = yaml.safe_load(saved)
        self.assertEqual([(each["count"], each["days"], each["from"], each["to"]) for each in source["periods"]],
                         [(20, "mon-fri", "10:00", "11:30")])
        self.assertEqual((source["nodes"][0]["min_nodes"], source["activity"]), (2, {"days": 5}))
        self.assertEqual(answer("replay", "-", stdin=saved), answer("replay", "-", stdin=text))

    def test_a_scenario_keeps_its_own_pattern(self):
        text = plan(nodes=[NODE | {"choices": ["4Gi"]}], demand=[{"choice": "4Gi", "count": 30}],
                    activity={"pattern": "class"}, scenarios=[{"name": "Few", "set": {"activity": {"users": 3}}}])
        for each in (text, output("fleet", "-", "--adopt", stdin=text)):
            self.assertEqual([answer("replay", "-", *options, stdin=each)["starts"]
                              for options in ((), ("--scenario", "Few"))], [5 * 30, 5 * 3])
