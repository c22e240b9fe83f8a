import json

import yaml

from tests.program import PLANS, InFolder, answer, output, plan, run

GI = 2**30
TYPE = "node.kubernetes.io/instance-type"


def measured(name, cpu, memory, allocatable, daemons=None, **more):
    return {"name": name, "instance": name, "cpu": cpu, "memory": memory, "daemons": daemons or {},
            "allocatable": {"cpu": cpu, "memory": allocatable, "pods": 110, **more}}


def hub(instance, inherited=None, **override):
    selector = {"node_selector": {TYPE: instance}} if instance else {}
    profile = {"display_name": "One", "kubespawner_override": {**override, **selector}}
    return {"singleuser": {**(inherited or {}), "profileList": [profile]}}


class AuditCase(InFolder):
    def audit(self, *values, nodes=None):
        files = [self.file(f"v{number}.yaml", each if isinstance(each, str) else yaml.dump(each, sort_keys=False))
                 for number, each in enumerate(values)]
        result = run("audit", *files, "--json", *(["--plan", self.file("plan", plan(nodes=nodes))] if nodes else []))
        self.assertIn(result.returncode, (0, 1), result.stderr)
        report = json.loads(result.stdout)
        self.selections, self.findings = report["selections"], report["findings"]
        self.assertEqual(result.returncode, int(any(each["severity"] == "error" for each in self.findings)))
        return self.selections[0]

    def finding(self, code, severity=None, value=None):
        found = [each for each in self.findings if each["code"] == code]
        self.assertTrue(found, self.findings)
        self.assertEqual((found[0]["severity"], found[0]["value"]),
                         (severity or found[0]["severity"], value or found[0]["value"]))
        return found[0]

    def assert_clean(self):
        self.assertEqual([each for each in self.findings if each["severity"] != "info"], [])


class ReportedMistakesTest(AuditCase):
    """Mistakes that people have reported from real clusters, each with its arithmetic done by hand."""

    def test_a_guarantee_kept_after_a_change_of_node_type(self):
        nodes = [measured("n1-standard-32", 32, "120Gi", "109.027Gi")]
        self.assertEqual(self.audit(hub("n1-standard-32", mem_guarantee="110G", mem_limit="128G"),
                                    nodes=nodes)["count"], 0)
        self.assertIn("short of 996 MiB", self.finding("never-fits", "error")["message"])
        self.finding("limit-above-machine", "warning")
        self.assertEqual(self.audit(hub("n1-standard-32", mem_guarantee="100G"), nodes=nodes)["count"], 1)

    def test_shares_cut_from_the_advertised_memory(self):
        for cloud, instance, size, count in (("gke", "n2-highmem-4", 28, 0), ("gke", "n2-highmem-16", 124, 0),
                                             ("eks", "r5.xlarge", 28, 1), ("eks", "r5.4xlarge", 124, 0),
                                             ("eks", "r5.16xlarge", 508, 0)):
            nodes = yaml.safe_load((PLANS / f"{cloud}-research-hub.yaml").read_text())["nodes"]
            self.assertEqual(self.audit(hub(instance, mem_guarantee=f"{size}G"), nodes=nodes)["count"], count)

    def test_stale_daemons_and_no_margin(self):
        values = hub("big", mem_guarantee=124556767232)
        self.audit(values, nodes=[measured("big", 16, "128Gi", 125139775488, {"memory": 583008256})])
        self.finding("no-margin", "warning")
        self.audit(values, nodes=[measured("big", 16, "128Gi", 125139775488, {"memory": "656Mi"})])
        self.assertIn("short of 100 MiB", self.finding("never-fits", "error")["message"])

    def test_four_by_eight_is_not_thirty_two(self):
        nodes = [measured("small", 4, "32Gi", 28967406928)]
        self.assertEqual(self.audit(hub("small", mem_guarantee="8G"), nodes=nodes)["count"], 3)
        self.assertIn("2.98 GiB", self.finding("stranded", value="6.744G")["message"])
        self.assertEqual(self.audit(hub("small", mem_guarantee="6.744G"), nodes=nodes)["count"], 4)

    def test_one_string_is_two_sizes(self):
        values = {"singleuser": {"memory": {"guarantee": "1800M"}}, "scheduling": {"userPlaceholder": {"replicas": 2}}}
        self.assertEqual(self.audit(values,
                                    nodes=[measured("r5", 4, "32Gi", "29.937Gi", {"memory": "250Mi"})])["count"],
                         16)
        self.assertIn("1800000000", self.finding("placeholder-units", "warning", "1887436800")["message"])

    def test_spellings_that_jupyterhub_refuses(self):
        for key, typed, value in (("mem_limit", "16GB", "16G"), ("mem_guarantee", "256Mi", "256M"),
                                  ("cpu_guarantee", "500m", "0.5"), ("cpu_guarantee", "0.5", "0.5"),
                                  ("mem_guarantee", "512m", "512M"), ("mem_guarantee", "2147483648", "2147483648")):
            with self.subTest(typed):
                self.assertEqual(self.audit(hub("r5.xlarge", **{key: typed}))["count"], 0)
                self.assertEqual(self.finding("bad-unit", "error", value)["line"], 5)
        self.assertEqual(self.audit(hub(None, mem_guarantee="2 G"))["memory_bytes"], 2 * GI)
        self.assertEqual(self.audit(hub(None, mem_guarantee="0.836G"))["memory_bytes"], 897648164)

    def test_a_forgotten_unit(self):
        self.assertEqual(self.audit(hub("r5.xlarge", mem_guarantee=1.9))["memory_bytes"], 1)
        self.finding("missing-unit", "error", "1.9G")

    def test_a_limit_with_no_guarantee_becomes_the_guarantee(self):
        selection = self.audit(hub("n1-highmem-8", cpu_limit=2))
        self.assertEqual((selection["cpu_milli"], selection["count"]), (2000, 3))
        self.finding("limit-without-guarantee", "warning", "cpu_guarantee: 0.05")

    def test_a_limit_below_an_inherited_guarantee_and_the_reverse(self):
        self.audit({"singleuser": {"memory": {"limit": "512M"}}})
        self.assertIn("the chart's default", self.finding("guarantee-above-limit", "error", "1G")["message"])
        self.audit({"singleuser": {"cpu": {"limit": 0.2}}}, hub(None, cpu_guarantee=1))
        found = self.finding("guarantee-above-limit", "error", "cpu_limit: 1")
        self.assertEqual((found["file"][-7:], found["line"]), ("v1.yaml", 5))
        self.assertIn("v0.yaml:3", found["message"])

    def test_the_pod_cap(self):
        # The chart's pre-puller takes one of the 110 slots.
        self.assertEqual(self.audit(hub("n1-highmem-32", mem_guarantee="1G", cpu_guarantee=0.1),
                                    nodes=[measured("n1-highmem-32", 32, "208Gi", "200Gi")])["count"], 109)
        self.finding("pod-slots-bind")
        self.assertEqual(self.audit(hub("a", mem_guarantee="450M"),
                                    nodes=[measured("a", 8, "52Gi", "48537252Ki")])["count"], 105)

    def test_the_address_limit_of_eks(self):
        selection = self.audit(hub("r5.large", mem_guarantee="256M"))
        self.assertEqual((selection["count"], selection["limited_by"]), (29 - 5, ["pods"]))

    def test_volumes_per_node(self):
        nodes = [measured("a", 8, "52Gi", "48Gi", volumes=16)]
        self.assertEqual(self.audit(hub("a", cpu_guarantee=0.05), nodes=nodes)["count"], 16)
        self.finding("volumes-bind")
        self.assertEqual(self.audit(hub("a", {"storage": {"type": "static"}}), nodes=nodes)["count"], 48)

    def test_nomads_mhz(self):
        node = {"platform": "nomad", "instance": "r5a.xlarge", "mhz": 10150, "reserved": {"mhz": 500}}
        text = plan(nodes=[node], flavours=[{"name": "a", "mhz": 1000, "memory": "1024Mi"}])
        self.assertEqual(answer("fit", "-", stdin=text)["fits"][0]["count"], 9)

    def test_oversubscription(self):
        self.audit(hub("a", mem_guarantee="512M", mem_limit="2G"), nodes=[measured("a", 4, "32Gi", "28Gi")])
        self.assertIn("4:1. A full a overflows once its 56 users take over",
                      self.finding("oversubscribed", "info")["message"])

    def test_a_pod_lost_to_rounding(self):
        nodes = [measured("a", "15695m", "128Gi", "120Gi")]
        self.assertEqual(self.audit(hub("a", mem_guarantee="59G", cpu_guarantee=7.8475), nodes=nodes)["count"], 1)
        self.finding("lost-to-rounding", "warning", "7.847")


class AuditTest(AuditCase):
    STACK = ("""
jupyterhub:
  singleuser:
    memory: {guarantee: 256M, limit: 1G}
    cpu: {guarantee: 0.05}
    nodeSelector: {node.kubernetes.io/instance-type: r5.xlarge}
    profileList: [{display_name: Replaced}]
""", """
basehub:
  jupyterhub:
    hub: {extraConfig: {a: "print()"}}
    singleuser:
      cpu: {guarantee: null}
      profileList:
      - display_name: Shared
        kubespawner_override: &unlimited {mem_limit: null}
        profile_options: &options
          image: {choices: {a: {kubespawner_override: {image: a}}, b: {kubespawner_override: {image: b}}}}
          size:
            choices:
              mem_16: {kubespawner_override: {mem_guarantee: 14G}}
              mem_2: {kubespawner_override: {mem_guarantee: 2G}}
      - display_name: Anywhere
        kubespawner_override:
          <<: *unlimited
          node_selector: {node.kubernetes.io/instance-type: null}
          init_containers: [{name: i, resources: {requests: {memory: 3Gi}}}]
        profile_options: *options
""")

    def test_stacked_files_resolve_as_helm_and_kubespawner_do(self):
        self.audit(*self.STACK)
        self.assertEqual([(each["profile"], each["choices"], each["cpu_milli"], each["memory_bytes"] // GI,
                           each["node"], each["count"]) for each in self.selections],
                         [("Shared", {"size": "mem_2"}, 0, 2, "r5.xlarge", 14),
                          ("Shared", {"size": "mem_16"}, 0, 14, "r5.xlarge", 2),
                          ("Anywhere", {"size": "mem_2"}, 0, 3, None, None),
                          ("Anywhere", {"size": "mem_16"}, 0, 14, None, None)])
        self.assertEqual(self.selections[1]["cost_per_hour"], 0.126)
        self.assertTrue(any("extraConfig" in each["message"] for each in self.findings))
        self.assert_clean()

    def test_what_may_fit_by_the_kind_end_of_an_estimate_is_no_alarm(self):
        self.audit(hub("r5.xlarge", mem_guarantee="29.6G"))
        self.assertIn("within the margin", self.finding("never-fits", "info")["message"])
        self.audit(hub("r5.xlarge", mem_guarantee="31G"))
        self.assertIn("rests on an estimate", self.finding("never-fits", "error")["message"])

    def test_what_is_not_cpu_or_memory(self):
        for limits, code in (({"nvidia.com/gpu": 0.5}, "bad-gpus"), ({"nvidia.com/gpus": 1}, "misspelt-key"),
                             ({"amd.com/gpu": 1}, "wrong-gpu"), ({"nvidia.com/mig-1g.5gb": 1}, "never-fits")):
            self.audit(hub("g4dn.xlarge", mem_guarantee="4G", extra_resource_limits=limits))
            self.finding(code)
        self.audit(hub("g4dn.xlarge", extra_resource_limits={"nvidia.com/gpu": 2}))
        self.finding("never-fits", "warning")

    def test_a_node_is_assumed_only_for_a_pod_that_goes_anywhere(self):
        nodes = [measured("a", 4, "32Gi", "28Gi")]
        self.assertEqual(self.audit(hub(None, mem_guarantee="100G"), nodes=nodes)["node"], "a")
        self.finding("never-fits", "warning")
        self.assertIsNone(self.audit(hub(None, mem_guarantee="100G", node_selector={"size": "big"}),
                                     nodes=nodes)["node"])

    def test_the_value_to_write_covers_all_that_binds(self):
        self.audit(hub("a", mem_guarantee="8G", cpu_guarantee=1.25), nodes=[measured("a", 4, "32Gi", "28Gi")])
        self.finding("stranded", value="mem_guarantee: 7G, cpu_guarantee: 1")

    def test_a_wrapper_may_have_lowered_the_default(self):
        self.audit({"jupyterhub": {"singleuser": {"memory": {"limit": "512M"}}}})
        self.finding("guarantee-above-limit", "info")

    def test_faults_of_the_menu(self):
        self.audit("""- display_name: "Small: 4 CPU"
  default: true
  kubespawner_override: {default: true, memory_limit: 1G, image_pull_policy: Always}
- display_name: small 4 cpu
  default: true
  mem_limit: 1G
  kubespawner_override: {mem_gaurantee: 1G}
""")
        self.assertEqual({(each["code"], each["line"], each["value"]) for each in self.findings
                          if each["severity"] != "info"},
                         {("default-in-override", 3, None), ("misspelt-key", 3, "mem_limit"),
                          ("duplicate-slug", 4, "slug: small-4-cpu-2"), ("several-defaults", 5, "false"),
                          ("misplaced-key", 6, None), ("misspelt-key", 7, "mem_guarantee")})

    def test_our_own_exports_are_clean_and_ask_for_what_fit_says(self):
        for example in ("gke", "eks"):
            for settings in ("", "policy: classic\n", "oversubscribe: 2\n"):
                text = (PLANS / f"{example}-research-hub.yaml").read_text() + settings
                fits = [row for row in answer("fit", "-", stdin=text)["fits"] if row["kind"] == "choice"]
                for form in ("profile-list", "helm-values", "choices"):
                    self.audit(output("export", form, "-", stdin=text), nodes=yaml.safe_load(text)["nodes"])
                    self.assert_clean()
                    self.assertEqual(*(sorted((row["node"], row["memory_bytes"], row["cpu_milli"], row["count"])
                                              for row in rows)
                                       for rows in (self.selections, fits)))

    def test_adopting_an_export_gives_its_choices_back(self):
        example = PLANS / "eks-research-hub.yaml"
        values = output("export", "helm-values", example)
        adopted = yaml.safe_load(output("audit", "-", "--plan", example, "--adopt", stdin=values))
        self.assertEqual([[choice["memory"] for choice in node["choices"]] for node in adopted["nodes"]],
                         [node["choices"] for node in yaml.safe_load(example.read_text())["nodes"]])

    def test_wrong_files(self):
        self.assert_refused("<stdin>: no hub was found", "audit", "-", stdin="nodefit: 1\n")
        good = self.file("good.yaml", self.STACK[0])
        self.assert_refused("<stdin>:2: a [ opens here", "audit", good, "-", stdin="a: 1\nb: [\n")
        self.assert_refused("<stdin>:2: profileList must be a list", "audit", good, "-",
                            stdin="singleuser:\n  profileList: none\n")
