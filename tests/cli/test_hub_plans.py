"""A hub planned as it is written: its settings, its pools, a move, and its budget."""

import shutil
import subprocess

import yaml

from tests.program import DATA, EXAMPLES, InFolder, answer, json_of, output, plan, run

CASES = DATA / "cases/hubs"
TYPE = "node.kubernetes.io/instance-type"
POOLS = """apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: campus, region: us-east-1}
nodeGroups:
  # For the students.
  - name: users
    instanceType: r5.xlarge
    minSize: 0
    maxSize: 40
    labels: {hub.jupyter.org/node-purpose: user}
    taints: [{key: hub.jupyter.org/dedicated, value: user, effect: NoSchedule}]
"""


class HubCase(InFolder):
    def plan_of(self, values, **keys):
        self.file("hub.values.yaml", values)
        return self.file("plan.yaml", plan(hubs=[{"name": "prod", "values": ["hub.values.yaml"]}], **keys))


class OwnSettingsTest(HubCase):
    def test_the_files_own_settings_count(self):
        result = answer("replay", CASES / "own-settings.yaml")
        self.assertAlmostEqual(result["cost"], 708, delta=5)
        self.assertEqual((result["failed"], result["placeholders"]), (0, 10))
        origins = {each["name"]: each["origin"] for each in result["settings"]}
        self.assertEqual((origins["cull"], origins["start_timeout"]),
                         ("own-settings.values.yaml:1", "own-settings.values.yaml:9"))

    def test_a_profile_keeps_its_cpus(self):
        self.assertEqual(answer("fleet", CASES / "two-cpus.yaml")["proposal"]["nodes"], 30)

    def test_an_unknown_name_comes_with_the_nearest(self):
        values = (CASES / "two-cpus.values.yaml").read_text()
        for nearest, period in (("prod", {"hub": "prd"}), ("heavy", {"hub": "prod", "profile": "haevy"})):
            source = self.plan_of(values, nodes=[{"platform": "eks", "instance": "r5.xlarge"}],
                                  periods=[period | {"count": 1}])
            result = run("replay", source)
            self.assertEqual(result.returncode, 2)
            self.assertIn(nearest, result.stderr.lower())

    def test_a_repeated_key_is_read_as_helm_reads_it(self):
        result = answer("audit", CASES / "repeated-key.values.yaml")
        self.assertEqual(result["selections"][0]["count"], 7)
        self.assertIn("Helm takes the later one", result["findings"][0]["message"])


class RealPoolsTest(HubCase):
    NODES = [{"name": "small", "cpu": 4, "memory": "16Gi", "labels": {"use": "users"}, "running": 1},
             {"name": "large", "cpu": 8, "memory": "64Gi", "labels": {"use": "users"}, "running": 1}]

    def audit(self, selector, **keys):
        values = {"singleuser": {"memory": {"guarantee": "5G"}, "storage": {"type": "none"}, "nodeSelector": selector}}
        return json_of("audit", "--plan", self.plan_of(values, **{"nodes": self.NODES} | keys))

    def test_a_selection_is_judged_on_every_pool_that_admits_it(self):
        (selection,) = self.audit({"use": "users"})["selections"]
        self.assertEqual({each["node"]: each["count"] for each in selection["pools"]}, {"small": 3, "large": 12})
        self.assertEqual(selection["count"], 3)

    def test_the_plan_can_say_which_pool_is_meant(self):
        for selector, meant in (({}, {"hub": "prod"}), ({"team": "red"}, {"label": "team=red"})):
            (selection,) = self.audit(selector, hub_pools=[meant | {"node": "large"}])["selections"]
            self.assertEqual((selection["node"], selection["count"]), ("large", 12))

    def test_the_forecast_takes_the_pool_that_is_known_to_have_the_label(self):
        nodes = [{"name": "plain", "cpu": 4, "memory": "16Gi"}, self.NODES[1]]
        source = self.plan_of({"singleuser": {"memory": {"guarantee": "5G"}, "nodeSelector": {"use": "users"}}},
                              nodes=nodes, periods=[{"hub": "prod", "count": 30}])
        self.assertEqual([(each["name"], each["peak_nodes"]) for each in answer("replay", source)["pools"]
                          if each["peak_nodes"]], [("large", 3)])

    def test_a_type_without_a_pool_is_an_error_once_the_pools_are_defined(self):
        def severities(nodes):
            return [each["severity"] for each in self.audit({TYPE: "r7i.xlarge"}, nodes=nodes)["findings"]
                    if each["code"] == "no-pool"]

        defined = yaml.safe_load(output("import", self.file("eksctl.yaml", POOLS)))["nodes"]
        running = [{"platform": "eks", "instance": "r5.xlarge", "running": 1}]
        self.assertEqual((severities(defined), severities(running)), (["error"], ["warning"]))

    def test_no_selection_of_the_campus_is_unjudged(self):
        groups = [{"name": each.replace(".", "-"), "instanceType": each, "minSize": 0, "maxSize": 9}
                  for each in ("r5.xlarge", "r5.4xlarge", "g4dn.xlarge")]
        pools = self.file("eksctl.yaml", yaml.safe_load(POOLS) | {"nodeGroups": groups})
        output("import", pools, "-o", self.folder / "plan.yaml")
        hubs = json_of("audit", CASES / "campus", "--plan", self.folder / "plan.yaml")["hubs"]
        self.assertEqual([(each["name"], each["unjudged"]) for each in hubs], [("prod", 0), ("course", 0)])

    def test_sizes_that_are_passed_over_are_named(self):
        values = {"custom": {"group_profiles": {"course::1": {"mem_guarantee": "4G"}}},
                  "singleuser": {"memory": {"guarantee": "1G"}, "nodeSelector": {TYPE: "r5.xlarge"}}}
        self.assertIn("group_profiles", output("audit", self.file("v.yaml", values)))


class MoveTest(InFolder):
    def setUp(self):
        super().setUp()
        self.values = shutil.copyfile(CASES / "move.values.yaml", self.folder / "move.values.yaml")
        self.resize = "resize", self.values, "--plan", CASES / "move.plan.yaml", "--move"

    def test_a_move_that_would_be_an_outage_is_refused(self):
        for words, to in (("no pool of r7i.xlarge", "r7i.xlarge"), ("Arm", "r7g.xlarge"),
                          ("another cloud", "n2-highmem-4")):
            self.assert_refused(words, *self.resize, f"r5.xlarge={to}")
        self.assertEqual(self.values.read_text(), (CASES / "move.values.yaml").read_text())
        self.assertIn("r7i.xlarge", answer(*self.resize, "r5.xlarge=r7i.xlarge", "--force")["diff"])

    def test_a_pool_that_exists_may_still_be_no_place_for_users(self):
        pools = [{"platform": "eks", "instance": each, "pool": each[:2] + each[3], "running": 1}
                 for each in ("r5.xlarge", "r6g.xlarge")]
        source = self.file("p.yaml", plan(nodes=[*pools, pools[0] | {
            "instance": "r5.2xlarge", "pool": "off", "running": 0, "max_nodes": 0}]))
        for words, to in (("Arm", "r6g.xlarge"), ("may have no nodes", "r5.2xlarge")):
            self.assert_refused(words, "resize", self.values, "--plan", source, "--move", f"r5.xlarge={to}")

    def test_the_new_pool_is_in_the_same_diff(self):
        pools = self.file("eksctl.yaml", POOLS)
        result = answer(*self.resize, "r5.xlarge=r7i.2xlarge", "--pools", pools)
        self.assertTrue(pools.read_text().startswith(POOLS))
        old, new = yaml.safe_load(pools.read_text())["nodeGroups"]
        self.assertEqual((new["instanceType"], new["taints"], new["labels"], new["maxSize"]),
                         ("r7i.2xlarge", old["taints"], old["labels"], 40))
        self.assertIn("eksctl.yaml", result["diff"])
        self.assertIn("move.values.yaml", result["diff"])
        self.assertEqual(len(result["steps"]), 4)
        self.assertNotIn("Pending", " ".join(result["felt"] + result["other"]))


class ForecastTest(HubCase):
    def test_the_search_picks_no_setting_in_which_starts_fail(self):
        adopted = output("replay", CASES / "warm-up.yaml", "--search", "--adopt")
        result = answer("replay", "-", stdin=adopted)
        self.assertEqual((yaml.safe_load(adopted)["warm_up"][0]["nodes"], result["failed"]), (30, 0))
        self.assertAlmostEqual(result["cost"], 195.30, delta=0.01)

    def test_an_adopted_setting_takes_nothing_from_what_is_deployed(self):
        values = yaml.safe_load((CASES / "own-settings.values.yaml").read_text())
        node = {"name": "users", "platform": "gke", "instance": "n2-highmem-4", "running": 1, "autoscales": True,
                "min_nodes": 1, "defined": {"min_nodes": 1, "max_nodes": 9}}
        source = self.plan_of(values, nodes=[node], periods=[{"hub": "prod", "count": 120, "days": "1"}])
        adopted = yaml.safe_load(output("replay", source, "--search", "--adopt"))
        self.assertEqual(adopted["nodes"][0]["min_nodes"], 1)
        self.assertGreaterEqual(answer("replay", self.file("adopted.yaml", adopted))["placeholders"], 10)

    def test_the_defaults_fail_no_start(self):
        self.assertEqual(answer("replay", EXAMPLES / "eks-research-hub.yaml")["failed"], 0)

    def test_an_image_is_pulled_once_on_each_node(self):
        # The first waits 2 s for the autoscaler, then for the boot and the pull. The second finds both done.
        history = self.file("a.csv", "start,end,shape\n0,7200,8Gi\n3600,7200,8Gi\n")
        result = answer("replay", "-", "--activity", history, "--boot", "2m", "--pull", "90s",
                        stdin=plan(nodes=[{"name": "n", "cpu": 4, "memory": "32Gi", "choices": ["8Gi"]}]))
        self.assertEqual((result["waited"], result["seconds_waited"]), (1, 2 + 120 + 90))

    def test_a_budget_by_hand(self):
        # Two nodes at $1 an hour always run, for 30 days.
        nodes = [{"name": "users", "cpu": 4, "memory": "32Gi", "price": 1, "choices": ["8Gi"], "min_nodes": 2}]
        budget = answer("replay", "-", stdin=plan(
            nodes=nodes, periods=[{"choice": "8Gi", "count": 4}], activity={"days": 30},
            costs=[{"name": "Support", "per_month": 73}, {"name": "User nodes' setup", "once": 100}]))["budget"]
        lines = {each["name"]: round(each["cost"], 2) for each in budget["lines"]}
        self.assertEqual((lines["User nodes"], lines["Support"], lines["User nodes' setup"]), (1440, 72, 100))
        self.assertAlmostEqual(budget["total"], sum(lines.values()))
        self.assertAlmostEqual(budget["per_person"], budget["total"] / 4)

    def test_the_range_follows_attendance(self):
        budget = answer("replay", CASES / "warm-up.yaml")["budget"]
        self.assertLess(budget["range"][0], 0.85 * budget["total"])
        self.assertGreater(budget["range"][1], 1.15 * budget["total"])


class WarmUpTest(HubCase):
    def test_placeholders_leave_no_limit_below_their_request(self):
        values = {"scheduling": {"userPlaceholder": {"replicas": 1, "resources": {"limits": {"memory": "1Gi"}}}},
                  "singleuser": {"memory": {"guarantee": "8G"}}}
        source = self.plan_of(values, nodes=[{"platform": "eks", "instance": "r5.xlarge"}])
        sizes = yaml.safe_load(output("export", "placeholders", source))["scheduling"]["userPlaceholder"]["resources"]
        self.assertEqual((sizes["requests"]["memory"], sizes["limits"]["memory"]), (str(8 * 2**30),) * 2)

    def test_placeholders_open_no_reserved_pool_to_other_profiles(self):
        course = {"mem_guarantee": "8G", "node_selector": {"kind": "course"},
                  "tolerations": [{"key": "course", "operator": "Exists"}]}
        values = {"singleuser": {"profileList": [{"display_name": "Plain"},
                                                 {"display_name": "Course", "kubespawner_override": course}]}}
        nodes = [{"platform": "eks", "instance": "r5.xlarge", "labels": {"kind": "course"},
                  "taints": ["course=x:NoSchedule"]}]
        source = self.plan_of(values, nodes=nodes, periods=[{"hub": "prod", "profile": "course", "count": 9}])
        self.assert_refused('"Plain" run there too', "export", "placeholders", source)

    def test_a_placeholder_tolerates_its_pool(self):
        values = yaml.safe_load(output("export", "placeholders", CASES / "placeholders-taint.yaml"))
        self.assertEqual([each["key"] for each in values["scheduling"]["userPods"]["tolerations"]],
                         ["hub.jupyter.org/dedicated", "hub.jupyter.org_dedicated",
                          "kubernetes.azure.com/scalesetpriority"])

    def test_placeholders_change_no_profile(self):
        source = CASES / "placeholders-selector.yaml"
        audit = "audit", CASES / "placeholders-selector.values.yaml"
        laid_over = self.file("p.yaml", output("export", "placeholders", source))
        before, after = (json_of(*audit, *more, "--plan", source)["selections"] for more in ((), (laid_over,)))
        self.assertEqual(before, after)
        self.assertEqual(after[1]["count"], 1)

    def test_the_script_for_gke_never_shrinks_a_pool(self):
        source = plan(nodes=[{"name": "users", "platform": "gke", "instance": "n2-highmem-4", "choices": ["8Gi"]}],
                      periods=[{"choice": "8Gi", "count": 40, "days": "1"}],
                      warm_up=[{"node": "users", "nodes": 6, "days": "1", "from": "8:30", "to": "9:30"}],
                      activity={"start": "2027-07-05", "time_zone": "UTC"})
        script = self.file("warm-up.sh", output("export", "schedule", "-", stdin=source))
        # These stand in for the real tools: the pool has three zones, and `at` runs its lines at once.
        for name, text in (("at", "sh; true"), ("kubectl", 'yes zone-a | head -n "$RUNNING"'),
                           ("gcloud", 'case "$*" in *describe*) echo 3 ;; *resize*) echo "$*" ;; esac')):
            self.file(name, "#!/bin/sh\n" + text).chmod(0o755)
        for running, resizes in (("1", ["2"]), ("3", [])):
            settings = {"PATH": f"{self.folder}:/usr/bin:/bin", "TMPDIR": self.folder, "CLUSTER": "c", "LOCATION": "l"}
            printed = subprocess.check_output(["sh", script], env=settings | {"RUNNING": running}, text=True)
            self.assertEqual([line.split()[-1] for line in printed.splitlines()], resizes)

    def test_a_schedule_has_real_times_and_the_pool_starts_cold(self):
        source = plan(nodes=[{"name": "users", "platform": "eks", "instance": "r5.xlarge", "choices": ["8Gi"]}],
                      periods=[{"choice": "8Gi", "count": 40, "days": "1"}],
                      warm_up=[{"node": "users", "nodes": 10, "days": "1", "from": "8:30", "to": "9:30"}],
                      activity={"start": "2027-07-05", "time_zone": "Europe/Berlin"})
        schedule = output("export", "schedule", "-", stdin=source)
        for words in ("put-scheduled-update-group-action", "2027-07-05T06:30:00Z", "2027-07-05T07:30:00Z"):
            self.assertIn(words, schedule)
        pools = output("export", "pools", "-", "--style", "eksctl", stdin=source)
        (group,) = yaml.safe_load(pools)["managedNodeGroups"]
        self.assertEqual((group["minSize"], group["desiredCapacity"]), (0, 0))
