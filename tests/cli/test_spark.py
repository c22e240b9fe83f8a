import json

import yaml

from tests.program import DATA, InFolder, answer, output, plan, run

MI = 2**20
VECTORS = json.loads((DATA / "spark-requests.json").read_text())


def conf(settings):
    return "".join(f"{key} {value}\n" for key, value in settings.items())


def application(kind="Scala", **spec):
    return {"apiVersion": "sparkoperator.k8s.io/v1beta2", "kind": "SparkApplication", "metadata": {"name": "a"},
            "spec": {"type": kind, **spec}}


def pods(result):
    return [(result[role]["cpu_milli"], result[role]["memory_bytes"] / MI) for role in ("driver", "executor")]


class SparkTest(InFolder):
    def test_pods_are_those_of_real_spark_also_after_each_export(self):
        for case in (each for each in VECTORS["cases"] if "warning" not in each):
            with self.subTest(case["name"]):
                expected = [(case[role]["cpu_millis"], case[role]["memory_mib"]) for role in ("driver", "executor")]
                imported = output("import", "-", "--type", case["type"], stdin=conf({"spark.a": 1, **case["conf"]}))
                for text in (conf({"spark.master": "k8s", **case["conf"]}),
                             *(output("export", "spark", "-", "--style", style, stdin=imported) + "\n" + tail
                               for style, tail in (("conf", "spark.master k8s"), ("operator", "")))):
                    result = answer("spark", "-", "--type", case["type"], stdin=text)
                    others = [each for each in result["notes"] if "deployMode" not in each]
                    self.assertEqual((pods(result), result["executors"], others),
                                     (expected, case["initial_executors"], []))
                client = conf({**case["conf"], "spark.submit.deployMode": "client"})
                self.assertEqual(pods(answer("spark", "-", "--type", case["type"], stdin=client))[1][1],
                                 case["executor_mib_without_driver_step"])

    def test_the_operators_forecast_is_warned_of_where_it_differs(self):
        for case in (each for each in VECTORS["cases"] if "warning" not in each):
            settings = dict(case["conf"])
            roles = {role: {key: settings.pop(f"spark.{role}.{key}") for key in ("memory", "memoryOverhead")
                            if f"spark.{role}.{key}" in settings} for role in ("driver", "executor")}
            if "spark.kubernetes.memoryOverheadFactor" in settings:
                roles["memoryOverheadFactor"] = settings.pop("spark.kubernetes.memoryOverheadFactor")
            if any(key.endswith(("cores", "Executors", "instances")) for key in settings):
                continue  # The recorded forecasts are of memory alone.
            differs = any(case["operator_yunikorn"][f"{role}_mib"] != case[role]["memory_mib"]
                          for role in ("driver", "executor"))
            notes = answer("spark", "-",
                           stdin=yaml.dump(application(case["type"], sparkConf=settings, **roles)))["notes"]
            if case["name"] != "kib-units":  # Its odd sizes happen to add up alike.
                self.assertEqual(bool(notes), differs, (case["name"], notes))

    def test_what_spark_refuses_is_refused_with_the_right_spelling(self):
        for case in VECTORS["refused"] + [each for each in VECTORS["cases"] if "warning" in each]:
            self.assert_refused("<stdin>:", "spark", "-", stdin=conf(case["conf"]))
        for setting, value, words in (("executor.memory", "2Gi", "write 2g"), ("driver.memory", "1.5g", "write 1536m"),
                                      ("executor.memory", "4096", "write 4g"), ("driver.memory", "-1g", "such as 512m"),
                                      ("dynamicAllocation.enabled", "yes", "write true or false")):
            self.assert_refused(words, "spark", "-", stdin=f"# sizes\nspark.{setting}={value}")

    def test_a_scheduled_application_among_other_documents(self):
        sidecar = {"name": "s", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}}}
        spec = application(mainApplicationFile="a.py", memoryOverheadFactor="0.9",
                           sparkConf={"spark.executor.memory": "1g", "spark.kubernetes.memoryOverheadFactor": "0.5"},
                           driver={"initContainers": [{"resources": {"limits": {"memory": "3Gi"}}}]},
                           executor={"memory": "4g", "cores": 2, "sidecars": [sidecar]})["spec"]
        scheduled = {**application(), "kind": "ScheduledSparkApplication", "spec": {"template": spec}}
        result = answer("spark", "-", stdin=yaml.dump_all([{"apiVersion": "v1", "kind": "Service"}, scheduled]))
        self.assertEqual((pods(result), result["executors"]), ([(1000, 3072), (2100, 4096 + 2048 + 64)], 1))
        self.assertIn("takes it as Python", result["notes"][0])

    def test_fit_fleet_and_task_groups(self):
        node = {"name": "n", "cpu": 16, "memory": "64Gi", "price": 1, "allocatable": {"cpu": 15, "memory": "50Gi"}}
        app = {"name": "etl", "executor": {"cores": 4, "memory": "8g", "instances": 7}}
        text = plan(headroom="0%", nodes=[node], spark=[app], demand=[{"shape": "etl", "count": 2}])
        self.assertEqual([(row["shape"], row["count"]) for row in answer("fit", "-", stdin=text)["fits"]],
                         [("etl-driver", 15), ("etl-executor", 3)])
        self.assertEqual(answer("fleet", "-", stdin=text)["cost_per_hour"], 5)
        (fit,) = answer("spark", "-", "--plan", self.file("p", text),
                        stdin=output("export", "spark", "-", stdin=text))["fits"]
        # A quarter of 50 GiB is 12800 MiB, and 11637 + 1163 is just that.
        self.assertEqual((fit["nodes"], fit["filled_by"]), (3, {"memory": "11637m", "cpu_milli": 3750, "per_node": 4}))
        groups = yaml.safe_load(run("export", "spark", "-", "--style", "yunikorn", stdin=text).stdout)
        self.assertEqual(json.loads(groups["yunikorn.apache.org/task-groups"]),
                         [{"name": "spark-driver", "minMember": 1, "minResource": {"cpu": "1", "memory": "1408Mi"}},
                          {"name": "spark-executor", "minMember": 7, "minResource": {"cpu": "4", "memory": "9011Mi"}}])


class FillTest(InFolder):
    def test_it_leaves_the_driver_its_place(self):
        """Four executors and the driver share one node. Of its 16 CPUs the driver takes 1, which leaves 3.75 each."""
        node = {"name": "n", "cpu": 16, "memory": "64Gi", "allocatable": {"cpu": 16, "memory": "64Gi"}}
        conf = self.file("a.conf", "spark.submit.deployMode cluster\nspark.executor.instances 4\n"
                                   "spark.executor.cores 4\nspark.kubernetes.executor.request.cores 3\n")
        (fit,) = answer("spark", conf, "--plan", self.file("p", plan(headroom="0%", nodes=[node])))["fits"]
        self.assertEqual((fit["nodes"], fit["filled_by"]["cpu_milli"]), (1, 3750))


class OwnApplicationTest(InFolder):
    HERE = DATA / "cases/spark"
    NODES = [{"name": "spark", "platform": "eks", "instance": "r5.4xlarge", "boot_disk": "600Gi",
              "labels": {"workload": "spark"}}]

    def imported(self, **changes):
        source = yaml.safe_load(output("import", self.HERE / "selector.yaml"))
        for role, fields in changes.items():
            source["spark"][0][role] |= fields
        return self.file("plan.yaml", source)

    def written(self, source):
        own = self.file("app.yaml", (self.HERE / "selector.yaml").read_bytes())
        output("export", "spark", source, "--into", own)
        return own.read_text()

    def test_each_claim_takes_a_volume(self):
        conf = self.HERE / "spark-storage.conf"
        (row,) = answer("spark", conf, "--plan", self.HERE / "spark-storage.plan.yaml")["fits"]
        self.assertEqual(row["executors_per_node"], 25)
        source = self.file("plan.yaml", plan(nodes=[{"platform": "eks", "instance": "m5.24xlarge"}]))
        self.assertLessEqual(answer("spark", conf, "--plan", source)["fits"][0]["executors_per_node"], 27)

    def test_scratch_space_takes_the_nodes_disk(self):
        # A tenth of 300 GiB is kept free, which leaves room for two of 100 GiB.
        source = self.file("plan.yaml", plan(nodes=[self.NODES[0] | {"boot_disk": "300Gi"}]))
        (row,) = answer("spark", self.HERE / "selector.yaml", "--plan", source)["fits"]
        self.assertEqual(row["executors_per_node"], 2)

    def test_a_file_of_comments_has_sparks_defaults(self):
        self.assertEqual(answer("spark", self.file("spark-defaults.conf", "# Settings\n"))["executors"], 2)

    def test_catalogue_types_are_compared_as_a_new_pool(self):
        source = yaml.safe_load(self.imported().read_text()) | {"demand": [{"shape": "nightly-orders", "count": 1}]}
        self.assertGreater(len(answer("rank", self.file("plan.yaml", source), "--catalogue", "aws")["candidates"]), 100)

    def test_the_cost_of_a_run(self):
        source = self.file("plan.yaml", plan(nodes=[self.NODES[0] | {"price": 1}]))
        (row,) = answer("spark", self.HERE / "selector.yaml", "--plan", source, "--runs-for", "90m")["fits"]
        self.assertEqual(row["cost_per_run"], 1.5 * row["nodes"])

    def test_only_the_sizes_that_differ_are_spliced(self):
        before = (self.HERE / "selector.yaml").read_text()
        self.assertEqual(self.written(self.imported()), before)
        edited = self.imported(executor={"memory": "12g", "core_request": "2", "pyspark_memory": "1g"},
                               dynamic={"max": 20})
        self.assertEqual(self.written(edited), before.replace("14g", "12g").replace('Request: "3"', 'Request: "2"')
                         .replace("memory: 2g", "memory: 1g").replace("maxExecutors: 30", "maxExecutors: 20"))

    @staticmethod
    def application(memory, conf=None, **metadata):
        return yaml.safe_dump({"apiVersion": "sparkoperator.k8s.io/v1beta2", "kind": "SparkApplication",
                               "metadata": {"name": "etl", **metadata},
                               "spec": {"type": "Scala", "sparkConf": conf or {}, "executor": {"memory": memory}}})

    def test_applications_of_one_name_keep_their_own_sizes(self):
        text = self.application("2g", namespace="dev") + "---\n" + self.application("28g", namespace="prod")
        own = self.file("both.yaml", text)
        source = self.file("plan.yaml", output("import", own).replace("28g", "20g"))
        output("export", "spark", source, "--into", own)
        self.assertEqual(own.read_text(), text.replace("28g", "20g"))
        self.assert_refused("more than one", "export", "spark", source, "--into",
                            self.file("bare.yaml", self.application("28g")))

    def test_a_selector_in_the_settings_is_changed_there(self):
        text = self.application("2g", {"spark.kubernetes.node.selector.pool": "older"})
        own = self.file("app.yaml", text)
        output("export", "spark", self.file("plan.yaml", output("import", own).replace("older", "newer")),
               "--into", own)
        self.assertEqual(own.read_text(), text.replace("older", "newer"))

    def test_the_operator_never_gets_both_kinds_of_selector(self):
        spec = yaml.safe_load(self.written(self.imported(executor={"selector": {"workload": "big"}})))["spec"]
        self.assertEqual((spec.get("nodeSelector"), spec["driver"]["nodeSelector"], spec["executor"]["nodeSelector"]),
                         (None, {"workload": "spark"}, {"workload": "big"}))
        spec = yaml.safe_load(output("export", "spark", self.imported(), "--style", "operator"))["spec"]
        self.assertEqual((spec["nodeSelector"], spec["driver"].get("nodeSelector")), ({"workload": "spark"}, None))
