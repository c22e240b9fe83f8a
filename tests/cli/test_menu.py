"""A hub's guarantee and limit from measured use: evictions by hand, and advice on days that it has not seen."""

import math
import random

import yaml

from tests.program import DATA, InFolder, answer, json_of, output, plan, run

CASES = DATA / "cases/usage"
GI = 2**30
NODE = {"name": "n", "cpu": 4, "memory": "8Gi", "allocatable": {"cpu": 4, "memory": "8Gi"}, "price": 1}
# With a price of its own, a pool is not compared with the catalogue's types.
LARGE = {"name": "users", "platform": "eks", "instance": "r5.2xlarge", "price": 0.5}
VALUES = """singleuser:
  storage: {type: none}
  profileList:
    - display_name: 8 GB RAM  # What we promised.
      kubespawner_override: {mem_guarantee: 8G, mem_limit: 8G, cpu_guarantee: 1}
"""


def table(**users):
    """Each has its GiB, five minutes apart."""
    return "time,name,memory_gib\n" + "".join(
        f"{1788771600 + 300 * step},{name},{size}\n" for name, sizes in users.items()
        for step, size in enumerate(sizes))


def long_tailed(seed, days=20, later=1.0):
    """Use is multiplied by `later` in the last quarter of the days."""
    chance = random.Random(seed)
    rows = ["time,name,memory_mib"]
    for user in range(150):
        usual = 400 * math.exp(chance.gauss(0, 0.7))
        for day in range(days):
            start = 1788771600 + day * 86400 + chance.randrange(24) * 900
            peak = min(7000, usual * math.exp(chance.gauss(0, 0.4)) * (later if day >= 0.75 * days else 1))
            rows += [f"{start + 900 * step},u{user},{peak * min(1, 0.4 + step / 6):.0f}"
                     for step in range(chance.randrange(4, 20))]
    return "\n".join(rows)


class MenuCase(InFolder):
    def hub(self, values, node):
        self.file("hub.values.yaml", values)
        return self.file("plan.yaml", plan(nodes=[node], hubs=[{"name": "prod", "values": ["hub.values.yaml"]}]))


class EvictionsTest(MenuCase):
    def memory(self, text):
        source = self.hub({"singleuser": {"memory": {"guarantee": "2G", "limit": "6G"}}}, NODE)
        memory = answer("replay", source, "--usage", self.file("use.csv", text))["memory"]
        self.measured = memory
        return memory["evictions"], memory["limit_kills"], memory["peak_share"]

    def test_the_largest_is_evicted_and_a_user_past_the_limit_is_killed(self):
        # At the second step 10 GiB are wanted of 8, and a goes. At the third, c passes its limit.
        self.assertEqual(self.memory(table(a=[1, 5, 5], b=[1, 3, 3], c=[1, 1, 7], d=[1, 1, 1])), (1, 1, 10 / 8))

    def test_evictions_go_on_until_the_rest_fit(self):
        self.assertEqual(self.memory(table(a=[1, 4], b=[1, 4], c=[1, 4], d=[1, 4])), (2, 0, 2))

    def test_users_of_another_node_do_not_count(self):
        # Four fit a node, so the fifth is alone on the second.
        users = {name: [2, 2] for name in "abcde"}
        self.assertEqual(self.memory(table(**users)), (0, 0, 1))

    def test_peaks_at_different_times_do_no_harm(self):
        self.assertEqual(self.memory(table(a=[5, 1, 1], b=[1, 5, 1], c=[1, 1, 5], d=[1, 1, 1])), (0, 0, 1))

    def test_a_seat_that_changes_hands_between_two_steps_is_counted_once(self):
        rows = "".join(f"{1788771600 + start + 300 * step},{name},2\n"
                       for start, names in ((0, "abcd"), (700, "efgh")) for name in names for step in range(3))
        self.assertEqual(self.memory("time,name,memory_gib\n" + rows), (0, 0, 1))

    def test_a_class_that_peaks_as_it_starts_on_a_cold_pool_is_evicted(self):
        rows = "".join(f"{1788781600 + 60 * step},{name},{size}\n"
                       for name in "abcd" for step, size in enumerate([5, 5, 1, 1]))
        self.assertEqual(self.memory("time,name,memory_gib\n1788771600,early,1\n" + rows), (3, 0, 2.5))

    def test_a_few_missed_samples_do_not_part_a_stay(self):
        rows = "".join(f"{1788771600 + 300 * step},a,7\n" for step in (0, 1, 2, 5, 6, 7))
        self.assertEqual(self.memory("time,name,memory_gib\n" + rows)[:2], (0, 1))

    def test_too_little_cpu_is_counted_in_time(self):
        rows = "".join(f"{1788771600 + 1800 * step},{name},1,{cores}\n"
                       for name in "ab" for step, cores in enumerate([1, 3, 3, 1]))
        self.memory("time,name,memory_gib,cpu_cores\n" + rows)
        self.assertEqual(self.measured["hours_short_of_cpu"], 1)

    def test_students_who_peak_together_are_told_from_those_who_do_not(self):
        apart, together = (answer("advise", CASES / f"{name}.csv.gz", "--plan", CASES / "plan.yaml")["menu"]
                           for name in ("apart", "together"))
        self.assertEqual((apart["today"]["evictions"], apart["recommended"]), (0, None))
        self.assertGreater(together["today"]["evictions"], 0)
        self.assertIn("too little", together["notes"][0])

    def test_thirty_two_students_put_47_gib_on_a_node(self):
        source = (CASES / "plan.yaml").read_text().replace("4Gi", "{memory: 4Gi, default: true}")
        for name, words in (("together", "wanted 46.88 GiB"), ("apart", "0 evictions")):
            self.assertIn(words, output("replay", "-", "--usage", CASES / f"{name}.csv.gz", stdin=source))

    def test_cores_are_not_taken_for_bytes(self):
        reply = {"data": {"result": [{"metric": {"pod": "jupyter-a"}, "values": [[1788771600, "0.08"]]}]}}
        self.assert_refused("its unit is cores", "advise", self.file("cpu.json", reply), "--unit", "bytes")

    def test_requests_are_not_taken_for_use(self):
        self.assert_refused("holds requests", "advise", *CASES.glob("Memory Requests*"))


class AdviceTest(MenuCase):
    def test_the_advice_is_cheaper_and_keeps_its_target_on_unseen_days(self):
        menu = answer("advise", self.file("use.csv", long_tailed(1)), "--plan", self.hub(VALUES, LARGE))["menu"]
        best = menu["recommended"]
        self.assertLess(best["cost_per_month"], 0.5 * menu["today"]["cost_per_month"])
        self.assertLess(best["cost_per_month"], menu["by_peak"]["cost_per_month"])
        self.assertEqual((best["limit_bytes"], menu["keeps_target"]), (8 * GI, True))
        self.assertLessEqual(best["held_back"]["evictions"], best["held_back"]["stays"] / 1000)

    def test_no_setting_is_advised_that_harmed_users_on_the_earlier_days(self):
        small = self.hub(VALUES, LARGE | {"instance": "r5.large"})
        menu = answer("advise", self.file("use.csv", long_tailed(1)), "--plan", small)["menu"]
        densest = max(menu["settings"], key=lambda each: each["per_node"])
        self.assertGreater(densest["evictions"] - densest["held_back"]["evictions"], 1)
        self.assertLessEqual(menu["recommended"]["evictions"] - menu["recommended"]["held_back"]["evictions"], 1)

    def test_a_miss_on_unseen_days_is_said_and_not_taken(self):
        arguments = "advise", self.file("use.csv", long_tailed(1, later=4)), "--plan", self.hub(VALUES, LARGE)
        self.assertIs(answer(*arguments)["menu"]["keeps_target"], False)
        self.assert_refused("misses the target", *arguments, "--take")
        self.assertEqual((self.folder / "hub.values.yaml").read_text(), VALUES)

    def test_taking_it_changes_only_the_guarantees(self):
        source = self.hub(VALUES, LARGE)
        arguments = "advise", self.file("use.csv", long_tailed(2)), "--plan", source
        best = answer(*arguments)["menu"]["recommended"]
        self.assertIn("+++", output(*arguments, "--take", "--dry-run"))
        self.assertEqual((self.folder / "hub.values.yaml").read_text(), VALUES)
        output(*arguments, "--take")
        self.assertEqual((self.folder / "hub.values.yaml").read_text().splitlines()[:4], VALUES.splitlines()[:4])
        (selection,) = json_of("audit", "--plan", source)["selections"]
        self.assertEqual((selection["memory_bytes"], selection["memory_limit_bytes"], selection["count"]),
                         (best["guarantee_bytes"], 8 * GI, best["per_node"]))

    def test_a_plan_of_choices_takes_it_as_a_factor(self):
        source = self.file("plan.yaml", plan(nodes=[LARGE | {"choices": ["8Gi", "32Gi"]}]))
        arguments = "advise", self.file("use.csv", long_tailed(3)), "--plan", source
        best = answer(*arguments)["menu"]["recommended"]
        taken = output(*arguments, "--take")
        self.assertNotIn("oversubscribe", yaml.safe_load(taken))
        fit, larger = answer("fit", "-", stdin=taken)["fits"]
        self.assertEqual((larger["count"], larger["memory_bytes"]), (2, larger["memory_limit_bytes"]))
        self.assertEqual((fit["count"], fit["memory_limit_bytes"]), (best["per_node"], best["limit_bytes"]))

    def test_a_hub_that_may_land_on_two_pools_is_safe_on_the_smaller_too(self):
        use = self.file("use.csv", long_tailed(3))
        small = LARGE | {"name": "small", "instance": "r5.large"}
        alone = answer("advise", use, "--plan", self.hub(VALUES, LARGE))["menu"]["recommended"]
        both = self.file("both.yaml", plan(nodes=[LARGE, small], hubs=[{"name": "a", "values": ["hub.values.yaml"]}]))
        menu = answer("advise", use, "--plan", both)["menu"]
        self.assertGreaterEqual(menu["recommended"]["guarantee_bytes"], alone["guarantee_bytes"])
        self.assertIn("may also land on small", " ".join(menu["notes"]))
        output("advise", use, "--plan", both, "--take")
        there = answer("replay", both, "--node", "small", "--usage", use)["memory"]
        self.assertLessEqual(there["evictions"], there["stays"] / 1000)

    def test_a_type_of_the_catalogue_is_advised_and_moved_to(self):
        # At most 27 users with a disk each fit any r5, so half of this machine would stay empty.
        values = VALUES.replace("storage: {type: none}", "nodeSelector: {node.kubernetes.io/instance-type: r5.4xlarge}")
        source = self.hub(values, {"name": "users", "platform": "eks", "instance": "r5.4xlarge", "running": 2})
        arguments = "advise", self.file("use.csv", long_tailed(1)), "--plan", source
        best = answer(*arguments)["menu"]["recommended"]
        self.assertEqual((best["new_pool"], best["node"].split(".")[1]), (True, "2xlarge"))
        self.assert_refused("--pools FILE", *arguments, "--take")
        pools = self.file("eksctl.yaml", yaml.safe_dump({"kind": "ClusterConfig", "managedNodeGroups": [
            {"name": "users", "instanceType": "r5.4xlarge", "minSize": 0, "maxSize": 9}]}))
        output(*arguments, "--take", "--pools", pools)
        self.assertIn(best["node"], (self.folder / "eksctl.yaml").read_text())
        self.assertIn("display_name: 8 GB RAM", (self.folder / "hub.values.yaml").read_text())
        (selection,) = json_of("audit", self.folder / "hub.values.yaml")["selections"]
        self.assertEqual((selection["node"], selection["memory_bytes"]), (best["node"], best["guarantee_bytes"]))

    def test_users_of_a_larger_profile_do_not_raise_the_defaults_limit(self):
        values = VALUES.replace("8G", "2G") + "    - {display_name: Large, kubespawner_override: {mem_limit: 32G}}\n"
        menu = answer("advise", self.file("use.csv", long_tailed(1)), "--plan", self.hub(values, LARGE))["menu"]
        self.assertEqual((menu["recommended"]["limit_bytes"], menu["today"]["limit_kills"]), (2 * GI, 0))

    def test_a_plain_hub_is_replayed_on_its_users_pool_and_within_its_disks(self):
        self.file("hub.values.yaml", {"singleuser": {"memory": {"guarantee": "4G", "limit": "8G"}}})
        core = LARGE | {"name": "core", "instance": "m5.large", "labels": {"hub.jupyter.org/node-purpose": "core"}}
        source = self.file("plan.yaml", plan(nodes=[core, LARGE], hubs=[{"name": "a", "values": ["hub.values.yaml"]}]))
        settings = answer("advise", self.file("use.csv", long_tailed(1)), "--plan", source)["menu"]["settings"]
        self.assertEqual({each["node"] for each in settings}, {"users"})
        # An r5 has 28 attachments in all.
        self.assertLess(max(each["per_node"] for each in settings), 28)

    def test_the_report_names_no_user(self):
        use = self.file("use.csv", long_tailed(1).replace("u17,", "zebedee,"))
        output("report", self.hub(VALUES, LARGE), "--usage", use, "-o", self.folder / "r.html")
        self.assertIn("Guarantee and limit", (self.folder / "r.html").read_text())
        self.assertNotIn("zebedee", (self.folder / "r.html").read_text())

    def test_series_of_other_hubs_are_counted_and_named(self):
        text = table(**{"prod/jupyter-a": [1, 2], "staging/jupyter-b": [1, 2], "prod/proxy-1": [1, 1]})
        menu = answer("advise", self.file("use.csv", text), "--plan", self.hub(VALUES, LARGE))["menu"]
        self.assertEqual(menu["today"]["stays"], 1)
        self.assertIn('1 in "staging"', " ".join(menu["notes"]))


class MixTest(InFolder):
    def note(self, **keys):
        source = plan(nodes=[NODE | {"choices": ["2Gi"]}], headroom="0%", oversubscribe=2, **keys)
        (finding,) = (each for each in answer("fit", "-", stdin=source)["findings"] if each["code"] == "oversubscribed")
        return finding["message"]

    def test_jupyterhubs_own_example(self):
        # Eight users pass 8 GiB if three or more take 2: 1 - (7^8 + 8 * 7^7 + 28 * 7^6) / 8^8.
        self.assertIn("a chance of 6.7%", self.note(memory_use="7 x 0.5Gi, 1 x 2Gi"))

    def test_three_kinds_of_users(self):
        sums = {0: 1.0}
        for _ in range(8):
            sums = {total: sum(sums.get(total - size, 0) * share for size, share in ((1, 0.5), (2, 0.3), (4, 0.2)))
                    for total in range(33)}
        chance = sum(share for total, share in sums.items() if total > 16)
        self.assertIn(f"{100 * chance:.2g}%", self.note(memory_use="50% 512Mi, 30% 1Gi, 20% 9Gi"))

    def test_without_a_mix_nobody_is_taken_to_be_idle(self):
        self.assertIn("once its 8 users take over 1", self.note())

    def test_a_bad_mix_is_named(self):
        self.assertIn("such as 7 x 512Mi", run("fit", "-", stdin=plan(nodes=[NODE], memory_use="most 1Gi")).stderr)
