"""Rules between pods, and what the API server adds. kube-scheduler gave the answers for the files in cases/rules."""

import json

import yaml

from tests.cluster import listed, node
from tests.program import DATA, InFolder, answer, output, plan, run

CASES = DATA / "cases/rules"
NODE = {"name": "n", "cpu": 4, "memory": "16Gi", "price": 1, "zones": ["a", "b"]}


def plan_of(name):
    text = (CASES / name).read_text()
    return text if text.startswith("nodefit") else output("import", CASES / name)


def proposal(text):
    return answer("fleet", "-", stdin=text)["proposal"]


def counts(result):
    return {pool["name"]: pool["count"] for pool in result["pools"]}


def web(count=6, nodes=(NODE,), **keys):
    return plan(nodes=list(nodes), pods=[{"name": "web", "cpu": 1} | keys], demand=[{"shape": "web", "count": count}])


def deployment(name, space="shop", replicas=2, **spec):
    containers = [{"name": "c", "resources": {"requests": {"cpu": "1", "memory": "1Gi"}}}]
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": space},
            "spec": {"replicas": replicas, "template": {"metadata": {"labels": {"app": name}},
                                                        "spec": {"containers": containers} | spec}}}


def imported(*objects):
    return output("import", "-", stdin=json.dumps(listed(node("a", "r5.xlarge"), *objects)))


class CasesTest(InFolder):
    def test_each_zone_has_room_for_its_share(self):
        # A small node holds one pod.
        self.assertEqual(counts(proposal(plan_of("spread-two-types.yaml"))), {"small": 4, "big": 1})

    def test_the_zone_of_a_tainted_node_counts(self):
        for name in ("spread-taint.yaml", "spread-tainted-zone.yaml"):
            with self.subTest(name):
                text = plan_of(name)
                self.assertEqual(proposal(text)["unplaced"], {"web": 4})
                checked = run("check", "-", stdin=text)
                self.assertEqual(checked.returncode, 1)
                self.assertIn("nodeTaintsPolicy=Honor", checked.stdout)
                source = yaml.safe_load(text)
                source["pods"][0]["spread"] += " nodeTaintsPolicy=Honor"
                self.assertEqual(proposal(json.dumps(source))["unplaced"], {})

    def test_two_deployments_count_towards_one_spread(self):
        # A node holds one big pod, and all three may have to go to one zone, or two after a small one.
        self.assertEqual(counts(proposal(plan_of("shared-selector.json"))), {"main": 6})

    def test_min_domains(self):
        self.assertEqual(proposal(plan_of("min-domains.json"))["nodes"], 3)

    def test_a_spread_over_hosts_keeps_several(self):
        self.assertGreater(proposal(plan_of("host-spread.json"))["nodes"], 1)

    def test_a_pod_runs_beside_the_one_that_it_needs(self):
        result = answer("fleet", "-", stdin=plan_of("pod-affinity.json"))
        self.assertEqual(["api" in each["pods"] for each in result["nodes"] if "cache" in each["pods"]], [True])

    def test_more_room_than_stated_breaks_nothing(self):
        # Two index pods fill a node, with or without the room of the emptier nodes, and no pin parts the api from them.
        # Their 14 take seven nodes, and an eighth keeps them running when one is lost.
        result = proposal(plan_of("more-room.json"))
        self.assertEqual([(pool["shapes"], pool["count"]) for pool in result["pools"]], [(["api", "index"], 8)])

    def test_a_limit_range_gives_requests(self):
        source = yaml.safe_load(plan_of("limitrange.yaml"))
        source["nodes"][0]["daemons"] = {"cpu": 0, "memory": 0, "pods": 0}
        (row,) = answer("fit", "-", stdin=json.dumps(source))["fits"]
        self.assertEqual((row["cpu_milli"], row["count"]), (500, 7))

    def test_a_runtime_class_adds_its_overhead(self):
        (row,) = answer("fit", "-", stdin=plan_of("runtimeclass.yaml"))["fits"]
        self.assertEqual((row["cpu_milli"], row["memory_bytes"], row["count"]), (550, 2248 << 20, 25))


class WrittenRulesTest(InFolder):
    def test_a_rule_may_be_written_as_kubernetes_has_it(self):
        term = {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "web"}}}
        for rule in ("host", "host pods=(app=web)", [term]):
            self.assertEqual(proposal(web(labels={"app": "web"}, pod_anti_affinity=rule))["nodes"], 6)

    def test_a_workload_that_is_fragile_today_is_named_and_buys_no_node(self):
        # On three nodes the small pods may come first and take one each, which leaves none for the whole one.
        def result(running):
            return proposal(plan(nodes=[NODE | {"running": running}], pods=[{"name": "small", "cpu": 1},
                                                                            {"name": "whole", "cpu": 4}],
                                 demand=[{"shape": "small", "count": 8}, {"shape": "whole", "count": 1}]))

        self.assertEqual((result(3)["nodes"], result(9)["nodes"]), (3, 9))
        self.assertEqual([each["code"] for each in result(9)["findings"]], ["needs-its-nodes"])
        self.assertRegex(result(3)["findings"][0]["message"], "1 × whole would stay Pending, as can happen on today's")

    def test_a_soft_rule_buys_no_node(self):
        self.assertEqual(proposal(web(4, pod_anti_affinity="host soft", spread="zone soft"))["nodes"], 1)

    def test_a_volume_holds_its_pod_to_its_zone(self):
        pools = [NODE | {"name": zone, "zones": [zone], "price": price} for zone, price in (("a", 1), ("b", 2))]
        self.assertEqual(counts(proposal(web(6, pools))), {"a": 2})
        self.assertEqual(counts(proposal(web(6, pools, volume_zones="b=5"))), {"b": 2})

    def test_a_volume_holds_a_pod_that_comes_and_goes(self):
        text = plan(nodes=[NODE], pods=[{"name": "db", "volume_zones": "c=2"}], periods=[{"shape": "db", "count": 3}])
        self.assertEqual(proposal(text)["unplaced"], {"db": 2})

    def test_no_pin_parts_workloads_that_select_one_pool(self):
        pods = [{"name": name, "selector": {"eks.amazonaws.com/nodegroup": "g"}, "alone": True} for name in "ab"]
        text = plan(nodes=[NODE | {"platform": "eks", "pool": "g"}], pods=pods,
                    demand=[{"shape": name, "count": 1} for name in "ab"])
        self.assertEqual(proposal(text)["nodes"], 2)
        self.assert_refused("must run alone", "fleet", "-", "--pin", stdin=text)

    def test_a_malformed_rule_is_refused_at_its_line(self):
        for rule, words in (("zone maxSkew=0", "maxSkew"), ("zone pods=(app in web)", "app in web"),
                            ("zone skew=2", "skew"), ("zone soft minDomains=2", "minDomains")):
            with self.subTest(rule):
                result = run("check", "-", stdin=f'nodefit: 1\npods:\n- name: web\n  spread: "{rule}"\n')
                self.assertEqual(result.returncode, 2)
                self.assertRegex(result.stderr, f":4: .*{words}")

    def test_a_rule_that_can_never_hold_is_an_error(self):
        for keys in ({"spread": "zone minDomains=3"}, {"pod_affinity": "host pods=(app=gone)"},
                     {"pod_anti_affinity": "zone"}, {"volume_zones": "c"}):
            with self.subTest(keys):
                result = run("check", "-", stdin=web(**keys))
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stdout, "error: .*web")

    def test_what_is_not_modelled_withholds_the_promise(self):
        text = web(not_modelled=["its scheduler"])
        self.assertEqual(proposal(text)["not_judged"], ["web"])
        self.assertIn("every pod but those of web", output("fleet", "-", stdin=text))


class ImportedRulesTest(InFolder):
    def test_anti_affinity_reaches_other_namespaces_only_if_it_says_so(self):
        term = {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "db"}}}
        spaces = [{"kind": "Namespace", "metadata": {"name": "data", "labels": {"tier": "1"}}}]
        for reach, nodes in (({}, 1), ({"namespaces": ["data"]}, 2), ({"namespaceSelector": {}}, 2),
                             ({"namespaceSelector": {"matchLabels": {"tier": "1"}}}, 2),
                             ({"namespaceSelector": {"matchLabels": {"tier": "2"}}}, 1)):
            with self.subTest(reach):
                affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term | reach]}}
                text = imported(*spaces, deployment("db", "data", 1), deployment("api", "shop", 1, affinity=affinity))
                self.assertEqual(proposal(text)["nodes"], nodes)

    def test_a_label_may_have_the_name_of_a_field_that_is_not_read(self):
        for key in ("env", "user", "data", "state"):
            (pod,) = yaml.safe_load(imported(deployment("api", nodeSelector={key: "prod"})))["pods"]
            self.assertEqual(pod["selector"], {key: "prod"})

    def test_what_the_api_server_or_a_claim_may_refuse_withholds_the_promise(self):
        def limits(**item):
            return {"kind": "LimitRange", "metadata": {"name": "l", "namespace": "shop"}, "spec": {"limits": [item]}}

        claim = {"kind": "PersistentVolumeClaim", "metadata": {"name": "c", "namespace": "shop"},
                 "spec": {"accessModes": ["ReadWriteOncePod"]}}
        api = deployment("api", volumes=[{"name": "v", "persistentVolumeClaim": {"claimName": "c"}}])
        for other, unjudged in ((limits(type="Pod", min={"cpu": "1"}), []), (claim, ["api"]),
                                (limits(type="Pod", min={"cpu": "2"}), ["api"]),
                                (limits(type="Pod", max={"cpu": "4"}), ["api"]),
                                (limits(type="Container", maxLimitRequestRatio={"cpu": "2"}), ["api"])):
            with self.subTest(other):
                self.assertEqual(proposal(imported(other, api))["not_judged"], unjudged)

    def test_a_quota_that_the_demand_would_pass(self):
        def checked(cpus):
            quota = {"kind": "ResourceQuota", "metadata": {"name": "q", "namespace": "shop"},
                     "spec": {"hard": {"requests.cpu": cpus}}}
            return run("check", "-", stdin=imported(quota, deployment("api", replicas=3)))

        self.assertEqual(checked("3").returncode, 0)
        self.assertRegex(checked("2").stdout, r"error: .*shop.*\[over-quota\]")

    def test_a_dump_says_which_kinds_it_lacks(self):
        result = run("import", CASES / "limitrange.yaml")
        self.assertIn("ResourceQuota, PriorityClass or RuntimeClass", result.stderr)
        self.assertNotIn("LimitRange", result.stderr)
