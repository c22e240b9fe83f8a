"""Cost and waiting over time: against the real autoscaler, queues worked out by hand, and Erlang's formula."""

import json
import math
import random

import yaml

from tests.program import DATA, InFolder, answer, output, plan, run

HUB = {"name": "n", "cpu": 4, "memory": "32Gi", "price": 1, "choices": ["8Gi"]}
WORKSHOP = {"choice": "8Gi", "count": 40, "days": "1-2", "from": "9:00", "to": "17:00"}


def graders(machines, **keys):
    """Each machine runs one job at a time."""
    node = {"name": "g", "platform": "nomad", "mhz": 1000, "memory": "1Gi", "price": 1, "min_nodes": machines,
            "max_nodes": machines}
    return plan(**{"nodes": [node], "flavours": [{"name": "job", "mhz": 1000, "memory": "100Mi"}]} | keys)


def plan_of_run(real):
    nodes = [{"name": pool["name"], "cpu": f"{pool['cpu_milli']}m", "memory": f"{pool['memory_bytes'] >> 20}Mi",
              "max_pods": pool["pods"], "min_nodes": pool["min"], "max_nodes": pool["max"], "price": 1,
              "labels": {"pool": pool["name"]}} for pool in real["pools"]]
    pods = [{"name": shape["name"], "cpu": f"{shape['cpu_milli']}m", "memory": f"{shape['memory_bytes'] >> 20}Mi",
             "movable": real["movable"], "selector": {"pool": shape["pool"]} if "pool" in shape else {}}
            for shape in real["shapes"]]
    return plan(nodes=nodes, pods=pods, autoscaler={
        "boot": f"{real['boot_s']}s", "idle": f"{real['idle_s']}s", "delay_after_add": f"{real['delay_after_add_s']}s",
        "placement": "pack" if real["scoring"] == "MostAllocated" else "spread"})


class Replaying(InFolder):
    def replay(self, text, visits, *options):
        rows = "".join(f"{start},{end},{shape}\n" for start, end, shape in visits)
        return answer("replay", "-", "--activity", self.file("a.csv", "start,end,shape\n" + rows), *options, stdin=text)


class RealAutoscalerTest(Replaying):
    def test_node_hours_are_near_those_of_every_real_run(self):
        for real in json.loads((DATA / "autoscaler-runs.json").read_text()):
            with self.subTest(real["name"]):
                hours = [each["node_hours"] for each in real["observed"]]
                margin = 0.12 if real["name"] == "burst-mixed" else 0.05
                result = self.replay(plan_of_run(real), real["activity"])
                self.assertGreaterEqual(result["node_hours"], min(hours) * (1 - margin))
                self.assertLessEqual(result["node_hours"], max(hours) * (1 + margin))


class QueueTest(Replaying):
    def test_jobs_wait_their_turn_and_run_their_whole_length(self):
        # On two machines they start at 0, 10, 70, 100 and 120.
        jobs = [(0, 100, "job"), (10, 70, "job"), (20, 70, "job"), (30, 130, "job"), (40, 50, "job")]
        result = self.replay(graders(2), jobs)
        self.assertEqual(result["wait_seconds"], {"mean": (50 + 70 + 80) / 5, "p95": 80, "max": 80})
        self.assertEqual((result["peak_queue"], result["never_started"], result["waited"]), (3, 0, 3))

    def test_a_job_that_does_not_fit_holds_up_no_other(self):
        flavours = [{"name": "half", "mhz": 500, "memory": "100Mi"}, {"name": "job", "mhz": 1000, "memory": "100Mi"},
                    {"name": "huge", "mhz": 5000, "memory": "100Mi"}]
        # The second half passes the whole job, which then waits from 5 until 110.
        jobs = [(0, 100, "half"), (1, 2, "huge"), (5, 15, "job"), (10, 110, "half")]
        result = self.replay(graders(1, flavours=flavours), jobs)
        self.assertEqual((result["wait_seconds"]["max"], result["waited"], result["never_started"]), (105, 1, 1))
        self.assertIn("huge", " ".join(result["notes"]))

    def test_a_long_random_run_agrees_with_erlang_c(self):
        machines, length, load = 5, 60, 3.5
        dice, now, jobs = random.Random(1), 0, []
        for _ in range(100_000):
            now += dice.expovariate(load / length)
            jobs.append((round(now, 3), round(now + dice.expovariate(1 / length), 3), "job"))
        top = load ** machines / math.factorial(machines) * machines / (machines - load)
        waiting = top / (top + sum(load ** k / math.factorial(k) for k in range(machines)))
        result = self.replay(graders(machines), jobs)
        self.assertAlmostEqual(result["waited"] / len(jobs), waiting, delta=0.05 * waiting)
        mean = waiting * length / (machines - load)
        self.assertAlmostEqual(result["wait_seconds"]["mean"], mean, delta=0.1 * mean)

    def test_the_machines_for_a_target_hold_every_kind_of_job(self):
        # Six jobs come at once and run for ten minutes, so none can wait for another. The spare pool must not help.
        nodes = [{"name": name, "platform": "nomad", "mhz": 1000, "memory": "1Gi", "price": 1} for name in "ab"]
        flavours = [{"name": name, "mhz": 1000, "memory": "100Mi"} for name in ("job", "other")]
        jobs = [(0, 600, "job")] * 4 + [(0, 600, "other")] * 2
        notes = self.replay(plan(nodes=nodes, flavours=flavours), jobs, "--target", "5m")["notes"]
        self.assertIn("6 machines", " ".join(notes))

    def test_a_user_leaves_at_the_end_whether_placed_or_not(self):
        text = plan(nodes=[HUB | {"choices": ["32Gi"], "min_nodes": 1, "max_nodes": 1}])
        result = self.replay(text, [(0, 1000, "32Gi"), (10, 200, "32Gi"), (900, 2000, "32Gi")])
        self.assertEqual((result["never_started"], result["wait_seconds"]["max"]), (1, 100))


class PeriodTest(InFolder):
    def test_a_workshop_costs_its_hours_and_not_a_month(self):
        # Ten nodes on two days, for eight hours and up to an hour and a half of culling and idling.
        result = answer("replay", "-", stdin=plan(nodes=[HUB], periods=[WORKSHOP]))
        self.assertEqual((result["starts"], result["peak_nodes"]), (80, 10))
        self.assertTrue(10 * 2 * 8 < result["cost"] < 10 * 2 * 9.5, result["cost"])

    def test_a_warm_up_ends_the_waits_and_is_exported(self):
        warm = {"node": "n", "nodes": 10, "days": "1-2", "from": "8:30", "to": "10:00"}
        text = plan(nodes=[HUB], periods=[WORKSHOP], warm_up=[warm])
        self.assertEqual(answer("replay", "-", stdin=text)["wait_seconds"]["max"], 0)
        self.assertRegex(output("export", "schedule", "-", stdin=text), r"8:30.*\b10\b")

    def test_the_search_adopts_a_setting_that_meets_the_target(self):
        text = plan(nodes=[HUB], periods=[WORKSHOP])
        self.assertGreater(answer("replay", "-", stdin=text)["wait_seconds"]["p95"], 60)
        adopted = answer("replay", "-", stdin=output("replay", "-", "--target", "1m", "--adopt", stdin=text))
        self.assertLessEqual(adopted["wait_seconds"]["p95"], 60)
        self.assertLess(adopted["cost"], 10 * 48 / 2)

    def test_the_proposal_and_its_pools_follow_the_periods(self):
        second = WORKSHOP | {"count": 8, "days": 2, "from": "12:00"}
        pool = HUB | {"platform": "eks", "instance": "r5.xlarge"}
        text = plan(nodes=[pool], periods=[WORKSHOP, second, WORKSHOP | {"days": 3}])
        self.assertEqual(answer("fleet", "-", stdin=text)["proposal"]["nodes"], 48 / 4)
        exported = yaml.safe_load(output("export", "pools", "-", "--style", "eksctl", stdin=text))
        self.assertEqual(exported["managedNodeGroups"][0]["maxSize"], 12 + 2, "with a tenth of room, rounded up")
        stated = plan(nodes=[HUB], periods=[WORKSHOP], demand=[{"choice": "8Gi", "count": 4}])
        self.assertIn("about 40", " ".join(answer("fleet", "-", stdin=stated)["notes"]))

    def test_jobs_may_queue_for_the_machines_of_a_proposal(self):
        text = graders(3, periods=[{"shape": "job", "count": 100, "stay": "1h"}])
        proposal = answer("fleet", "-", stdin=text)["proposal"]
        self.assertEqual((proposal["nodes"], proposal["unplaced"], proposal["findings"][0]["code"]), (3, {}, "queue"))

    def test_what_always_runs_is_no_start(self):
        text = plan(nodes=[HUB], pods=[{"name": "api", "cpu": 1}], demand=[{"shape": "api", "count": 20}],
                    periods=[WORKSHOP], warm_up=[{"node": "n", "nodes": 16, "from": "8:30", "to": "10:00"}])
        result = answer("replay", "-", stdin=text)
        self.assertEqual((result["starts"], result["waited"]), (80, 0))

    def test_the_search_leaves_the_warm_up_of_other_work_alone(self):
        other = {"node": "gpu", "nodes": 2, "from": "8:00", "to": "10:00"}
        text = plan(nodes=[HUB, HUB | {"name": "gpu", "price": 9, "choices": ["32Gi"]}], warm_up=[other],
                    periods=[WORKSHOP, WORKSHOP | {"choice": "32Gi", "count": 2}])
        adopted = yaml.safe_load(output("replay", "-", "--adopt", stdin=text))
        self.assertEqual([each["node"] for each in adopted["warm_up"]], ["gpu", "n"])

    def test_what_is_adopted_for_a_record_is_what_was_tried(self):
        nodes = [{"name": name, "cpu": cpu, "memory": "64Gi", "price": price}
                 for name, cpu, price in (("dear", 1, 9), ("cheap", 8, 1))]
        record = self.file("a.csv", "start,end,shape\n" + "0,3600,p\n" * 4)
        text = plan(nodes=nodes, pods=[{"name": "p", "cpu": 1}])
        options = "replay", "-", "--activity", record
        best = answer(*options, "--search", stdin=text)["search"]["best"]
        self.assertEqual(answer(*options, stdin=output(*options, "--adopt", stdin=text))["cost"], best["cost"])

    def test_users_scale_the_periods_and_never_replace_them(self):
        text = plan(nodes=[HUB], periods=[WORKSHOP])
        self.assertEqual(answer("replay", "-", "--users", "80", stdin=text)["starts"], 160)
        self.assert_refused("periods", "replay", "-", "--users", "80", "--adopt", stdin=text)
        self.assertIn("after day 1", answer("replay", "-", "--days", "1", stdin=text)["notes"][-1])

    def test_a_month_is_never_dearer_than_its_hours(self):
        rush = {"shape": "job", "count": 100, "days": 1, "stay": "1h"}
        self.assertAlmostEqual(answer("replay", "-", stdin=graders(1, periods=[rush]))["cost_per_month"], 730, delta=5)

    def test_placeholders_give_way(self):
        text = plan(nodes=[HUB], periods=[WORKSHOP], autoscaler={"placeholders": 4})
        scheduling = yaml.safe_load(output("export", "placeholders", "-", stdin=text))["scheduling"]
        self.assertEqual((scheduling["podPriority"]["enabled"], scheduling["userPlaceholder"]["replicas"]), (True, 4))

    def test_bad_input_is_named(self):
        for words, change in (("nobody", {"choice": None, "shape": "nobody"}), ("ends at 8:00", {"to": "8:00"}),
                              ("moonday", {"days": "Moonday"})):
            self.assert_refused(words, "replay", "-", stdin=plan(nodes=[HUB], periods=[WORKSHOP | change]))
        self.assert_refused("Raise the pool's maximum", "replay", "-", "--adopt",
                            stdin=plan(nodes=[HUB | {"max_nodes": 2}], periods=[WORKSHOP]))


class ScenarioTest(InFolder):
    def plan(self, **changes):
        return plan(nodes=[HUB], demand=[{"choice": "8Gi", "count": 40}], scenarios=[{"name": "Other", "set": changes}])

    def test_they_stand_side_by_side_with_the_plan_first(self):
        own, other = answer("compare", "-", stdin=self.plan(oversubscribe=2))["scenarios"]
        self.assertEqual((own["cost_per_hour"], own["cost_per_month"]), (10, 7300))
        self.assertEqual((other["name"], other["cost_per_hour"]), ("Other", 5))

    def test_every_command_takes_one(self):
        text = self.plan(nodes={"n": {"price": 3}})
        self.assertEqual(answer("fleet", "-", "--scenario", "Other", stdin=text)["proposal"]["cost_per_hour"], 30)
        self.assert_refused("Other", "fit", "-", "--scenario", "Othr", stdin=text)

    def test_starts_that_never_run_are_not_hidden(self):
        text = plan(nodes=[HUB], periods=[WORKSHOP], scenarios=[{"name": "Tiny", "set": {"nodes.n.max_nodes": 0}}])
        self.assertEqual([each["never_started"] for each in answer("compare", "-", stdin=text)["scenarios"]], [0, 80])

    def test_an_unknown_key_or_pool_is_named(self):
        self.assertEqual(run("check", "-", stdin=self.plan(nodes={"n": {"prise": 3}})).returncode, 1)
        self.assert_refused("oversubscribed", "compare", "-", stdin=self.plan(oversubscribed=2))
        self.assert_refused('"m"', "compare", "-", stdin=self.plan(nodes={"m": {"price": 3}}))


class OwnJobTest(InFolder):
    def test_lifecycle_tasks_count_as_nomad_counts_them(self):
        def task(memory, **lifecycle):
            return {"Name": str(memory), "Resources": {"CPU": 100, "MemoryMB": memory}, "Lifecycle": lifecycle or None}
        # The sidecar, and the larger of what runs before and the main task.
        tasks = [task(200, Hook="prestart", Sidecar=False), task(10, Hook="prestart", Sidecar=True), task(100)]
        job = self.file("job.json", {"Job": {"ID": "grade", "TaskGroups": [{"Name": "g", "Tasks": tasks}]}})
        flavour, = yaml.safe_load(output("import", job))["flavours"]
        self.assertEqual((flavour["memory"], flavour["beside"]["memory"], flavour["at_least"]),
                         ("100Mi", "10Mi", {"mhz": 200, "memory": "210Mi"}))

    def test_only_the_lines_between_the_markers_change(self):
        head, tail = "# Ours.\n# nodefit: begin\n", '# nodefit: end\njob "grade" {}\n'
        own, source = self.file("job.hcl", head + tail), self.file("plan.yaml", graders(1))
        self.assertEqual(run("export", "nomad", source, "--into", own, "--check").returncode, 1)
        output("export", "nomad", source, "--into", own)
        text = own.read_text()
        self.assertTrue(text.startswith(head) and text.endswith(tail) and "1000" in text, text)
        self.assertEqual(run("export", "nomad", source, "--into", own, "--check").returncode, 0)
