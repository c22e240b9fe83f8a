"""Files from people who do this job, with answers that were worked out apart from nodefit."""

import json
import os
import pty
import subprocess

import yaml

from tests.cluster import listed, node
from tests.program import DATA, PROGRAM, InFolder, answer, output, plan, run

CASES = DATA / "cases"
MIB = 1 << 20
GIB = 1 << 30
SACCT = "JobID|JobName|State|Elapsed|AllocCPUS|NNodes|NTasks|TotalCPU|ReqMem|MaxRSS\n"


def notes(result):
    return " ".join(result["notes"])


def reply(*series, **more):
    """Each series is its labels and its one value."""
    result = [{"metric": labels, "values": [[300 * step, str(value)] for step in range(12)]}
              for labels, value in series]
    return {"status": "success", "data": {"resultType": "matrix", "result": result}, **more}


class UsageTest(InFolder):
    def only(self, name, *options):
        series, = answer("advise", CASES / "usage" / name, *options)["series"]
        return series

    def test_max_rss_is_that_of_one_task(self):
        series = self.only("sacct-tasks.txt")
        self.assertEqual(series["peak_memory_bytes"], 8 * 1947276 * 1024)
        self.assertNotIn("too large", " ".join(series["remarks"]))
        series = self.only("sacct-tasks-unknown.txt")
        self.assertIsNone(series["memory_bytes"])
        self.assertIn("NTasks", " ".join(series["remarks"]))

    def test_a_request_for_each_node_is_that_of_all(self):
        rows = "7|mpi|COMPLETED|01:00:00|8|2||08:00:00|4Gn|\n7.0|x|COMPLETED|01:00:00|8|2|2|08:00:00||3G\n"
        series, = answer("advise", "-", stdin=SACCT + rows)["series"]
        self.assertEqual((series["request_memory_bytes"], series["peak_memory_bytes"]), (8 * GIB, 6 * GIB))

    def test_sacct_with_another_delimiter(self):
        for delimiter in ",;\t":
            text = (CASES / "usage/sacct-tasks.txt").read_text().replace("|", delimiter)
            series = answer("advise", "-", stdin=text)["series"][0]
            self.assertEqual(series["peak_memory_bytes"], 8 * 1947276 * 1024)

    def test_a_killed_step_does_not_tell_its_cpu(self):
        series = self.only("sacct-timeout.txt")
        self.assertEqual((series["cpu_milli"], series["peak_memory_bytes"]), (None, 20 * GIB))

    def test_steps_side_by_side_add_up_and_steps_in_turn_do_not(self):
        for step_time, peak in (("00:59:50", 28), ("00:15:00", 7)):
            rows = "1|farm|COMPLETED|01:00:00|4|1||01:00:00|32G|\n"
            rows += "".join(f"1.{step}|sim|COMPLETED|{step_time}|1|1|1|15:00||7G\n" for step in range(4))
            series, = answer("advise", "-", stdin=SACCT + rows)["series"]
            self.assertEqual(series["peak_memory_bytes"], peak * GIB)

    def test_the_request_of_a_job_that_never_finished_is_not_cut(self):
        for state in ("FAILED", "NODE_FAIL"):
            rows = f"1|train|{state}|00:05:00|8|1||00:10|64G|\n1.batch|batch|{state}|00:05:00|8|1|1|00:10||200M\n"
            series, = answer("advise", "-", stdin=SACCT + rows)["series"]
            self.assertEqual((series["memory_bytes"], series["cpu_milli"]), (64 * GIB, None))

    def test_other_metrics_of_memory_are_not_usage(self):
        for metric in ("node_memory_MemAvailable_bytes", "nomad_client_allocs_memory_allocated"):
            both = reply(({"__name__": metric, "job": "a"}, 8 * GIB), ({"__name__": "rss_bytes", "job": "a"}, GIB))
            result = answer("advise", self.file("r.json", both))
            self.assertEqual([each["peak_memory_bytes"] for each in result["series"]], [GIB])
            self.assertIn(metric, notes(result))

    def test_a_request_of_gpus_is_not_one_of_memory(self):
        asked = {"__name__": "kube_pod_container_resource_requests", "pod": "p"}
        both = reply((asked | {"resource": "memory"}, 8 * GIB), (asked | {"resource": "nvidia_com_gpu"}, 1))
        self.assertEqual(answer("advise", self.file("r.json", both))["series"][0]["request_memory_bytes"], 8 * GIB)

    def test_the_cores_of_a_container_add_up(self):
        cores = reply(*(({"pod": "p", "container": "a", "cpu": f"cpu0{core}"}, 0.5) for core in range(4)))
        series, = answer("advise", self.file("r.json", cores), "--unit", "cores")["series"]
        self.assertEqual(series["peak_cpu_cores"], 2)

    def test_one_moment_is_refused(self):
        self.assert_refused("one moment", "advise", "-", stdin="NAME   CPU(cores)   MEMORY(bytes)\na   1m   2Mi\n")

    def test_ordinary_files_are_read(self):
        self.assertEqual(self.only("sacct-pipe.txt")["name"], "zcat a | wc")
        self.assertEqual(self.only("grafana-nano.csv")["cpu_milli"], 100)
        seff = self.only("seff.txt")
        self.assertAlmostEqual(seff["peak_memory_bytes"] / GIB, 5.58)
        self.assertAlmostEqual(seff["peak_cpu_cores"], 688 / 130)
        self.assertEqual((seff["request_memory_bytes"], seff["request_cpu_milli"]), (8 * GIB, 20_000))

    def test_the_containers_of_a_pod_add_up(self):
        series = self.only("containers.csv")
        self.assertEqual((series["peak_memory_bytes"], series["peak_cpu_cores"]), (8000 * MIB, 2))
        parts = [({"pod": "p", "container": "a"}, GIB), ({"pod": "p", "container": "b"}, 2 * GIB)]
        restarted, total = ({"pod": "p", "container": "b", "id": "2"}, GIB), ({"pod": "p"}, 3 * GIB)
        for each in (parts, parts + [restarted], parts + [total]):
            series, = answer("advise", self.file("r.json", reply(*each)), "--unit", "bytes")["series"]
            self.assertEqual(series["peak_memory_bytes"], 3 * GIB)

    def test_pods_of_one_name_in_two_namespaces_stay_apart(self):
        text = "time,namespace,pod,memory_mib\n0,a,web,1\n0,b,web,2\n"
        self.assertEqual([each["name"] for each in answer("advise", "-", stdin=text)["series"]], ["a/web", "b/web"])

    def test_a_partial_reply_says_so_and_a_failed_one_is_refused(self):
        warned = answer("advise", CASES / "usage/prom-warnings.json", "--unit", "bytes")
        self.assertIn("store unavailable", notes(warned))
        failed = self.file("r.json", reply(({"pod": "p"}, 1), status="error", error="timed out"))
        self.assert_refused("timed out", "advise", failed, "--unit", "bytes")

    def test_requests_and_limits_are_not_usage(self):
        series = self.only("prom-requests.json")
        self.assertEqual((series["verdict"], series["request_memory_bytes"]), ("no-usage", 8 * GIB))
        self.assertEqual(self.only("grafana-requests.csv")["name"], "notebook")
        table = "Time,rate-limit-7d9,Memory limit,memory_requests_bytes\n0,1 GiB,2 GiB,2 GiB\n"
        kept = answer("advise", "-", stdin=table)["series"]
        self.assertEqual([each["name"] for each in kept], ["rate-limit-7d9"])

    def test_a_bad_file_among_several_gets_a_note(self):
        result = answer("advise", self.file("bad.txt", "hello"), CASES / "usage/seff.txt")
        self.assertEqual(len(result["series"]), 1)
        self.assertIn("bad.txt", notes(result))


class SparkTest(InFolder):
    def spark(self, name, *options):
        result = answer("spark", CASES / "spark" / name, *options)
        return result | {"size": (result["executor"]["memory_bytes"] // MIB, result["executor"]["cpu_milli"])}

    def test_apaches_operator_is_not_kubeflows(self):
        result = self.spark("apache-op.yaml")
        self.assertEqual((result["executors"], result["size"], result["notes"]), (2, (12492, 2000), []))

    def test_the_first_container_of_a_template_is_sparks(self):
        self.assertEqual(self.spark("template-name.yaml")["size"], (4505, 2000))

    def test_gpus_and_their_vendor(self):
        self.assertEqual(self.spark("gpu-template.yaml")["executor"]["gpus"], 1)
        plan = output("import", CASES / "spark/amd.conf")
        self.assertIn("vendor amd.com", output("export", "spark", "-", stdin=plan))

    def test_what_was_assumed_is_said(self):
        self.assertIn("/opt/executor.yaml", notes(self.spark("podtemplate.conf")))
        self.assertRegex(notes(self.spark("client-default.conf", "--type", "Python")), "cluster mode was assumed.*9011")

    def test_what_is_not_counted_is_said(self):
        self.assertIn("fpga", notes(answer("spark", "-", stdin="spark.executor.resource.fpga.amount 1\n")))
        mapped = "kind: SparkApplication\nspec: {type: Scala, sparkConfigMap: defaults}\n"
        self.assertIn("sparkConfigMap", notes(answer("spark", "-", stdin=mapped)))

    def test_what_only_looks_like_settings_is_refused(self):
        for said, text in (("stackable", "apiVersion: spark.stackable.tech/v1\nkind: SparkApplication\nspec: {a: 1}\n"),
                           ("spark-submit", "spark-submit --executor-memory 16g --conf \\\n  spark.executor.cores=4\n"),
                           ("YAML", "executor:\n  memory: 16g\nsparkConf:\n  spark.eventLog.enabled: true\n")):
            self.assert_refused(said, "spark", "-", stdin=text)

    def test_the_older_name_of_the_drivers_overhead(self):
        result = answer("spark", "-", stdin="spark.driver.memory 4g\nspark.yarn.driver.memoryOverhead 2048\n")
        self.assertEqual(result["driver"]["memory_bytes"], 6 * GIB)

    def test_older_versions(self):
        self.assertEqual(self.spark("spark31.yaml")["size"], (11468, 2000))
        old = self.spark("spark24.yaml")
        self.assertEqual((old["size"], old["driver"]["cpu_milli"]), ((1184, 1000), 500))

    def test_ordinary_settings_are_read(self):
        self.assertIsNone(self.spark("maxint.conf")["peak_executors"])
        self.assertEqual(self.spark("only-comments.conf")["size"], (1408, 1000))

    def test_a_repeated_key_is_refused_only_if_it_is_a_size(self):
        text = "kind: SparkApplication\nspec:\n  type: Scala\n  image: a\n  image: b\n  executor: {memory: 4g%s}\n"
        self.assertIn("given twice", notes(answer("spark", "-", stdin=text % "")))
        self.assert_refused("given twice", "spark", "-", stdin=text % ", memory: 8g")

    def test_a_bad_file_among_several_gets_a_note(self):
        result = answer("spark", self.file("bad.conf", "spark.executor.memory 2Gi"), CASES / "spark/spark31.yaml")
        self.assertEqual(len(result["applications"]), 1)
        self.assertIn("bad.conf:1", notes(result))


class YarnTest(InFolder):
    def scale(self, name):
        return answer("scale", CASES / "yarn" / name)

    def test_a_cluster_with_labels_counts_as_a_whole(self):
        self.assertIn("8 workers of 12 GiB", self.scale("labels.json")["reason"])
        self.assertIn("72 GiB allocated", self.scale("labels-busy.json")["reason"])

    def test_reserved_memory_counts(self):
        self.assertEqual(self.scale("reserved.json")["nodes"], 9)

    def test_ignored_cores_are_named(self):
        self.assertIn("cores were ignored", self.scale("vcores41.json")["reason"])

    def test_rows_of_queues_are_not_readings_over_time(self):
        self.assert_refused("only a part", "scale", "-", stdin="queue,allocatedMB\netl,400000\nadhoc,8192\n")

    def test_waiting_applications_and_lost_nodes_are_named(self):
        metrics = {"allocatedMB": 8192, "totalMB": 8192, "activeNodes": 2, "appsPending": 40, "lostNodes": 3}
        said = output("scale", self.file("m.json", {"clusterMetrics": metrics}))
        self.assertRegex(said, "(?s)40 applications.*3 nodes")

    def test_spaces_between_thousands(self):
        # 39,000 MB on workers of 12,288.
        self.assertEqual(self.scale("spaces.csv")["nodes"], 4)


class ListTest(InFolder):
    def imported(self, *files):
        result = answer("import", *(CASES / "clouds" / each if isinstance(each, str) else each for each in files))
        return yaml.safe_load(result["plan"])["nodes"], notes(result)

    def test_a_constrained_size_has_fewer_cpus(self):
        self.assertEqual([each["cpu"] for each in self.imported("az-sizes-constrained.json")[0]], [2, 8])

    def test_parts_of_gpus_and_tpus(self):
        nodes, said = self.imported("aws-g6f-paged.json")
        self.assertEqual([each["gpus"] for each in nodes], [1, 1])
        self.assertIn("cut short", said)
        nodes, said = self.imported("gcp-tpu.json")
        self.assertNotIn("gpus", nodes[0])
        self.assertIn("TPU", said)

    def test_the_maker_and_the_architecture_of_a_new_size(self):
        def size(name, **more):
            figures = {"vCPUs": "8", "MemoryGB": "28"} | more
            return {"name": name, "resourceType": "virtualMachines",
                    "capabilities": [{"name": key, "value": value} for key, value in figures.items()]}
        sizes = [size("Standard_NV8as_v4", GPUs="1"), size("Standard_NP10s", GPUs="1"),
                 size("Standard_D8ps_v99", CpuArchitectureType="Arm64")]
        amd, fpga, arm = self.imported(self.file("skus.json", json.dumps(sizes)))[0]
        self.assertEqual((amd["gpu_resource"], fpga.get("gpus")), ("amd.com/gpu", None))
        self.assertEqual(arm["labels"], {"kubernetes.io/arch": "arm64"})

    def test_a_type_that_is_listed_for_each_zone(self):
        table = "name,zone,cpu,memory,price,currency\nt,a,4,16,1,EUR\nt,b,4,16,1,EUR\n"
        nodes, said = self.imported(self.file("t.csv", table))
        self.assertEqual(len(nodes), 1)
        self.assertIn("in EUR", said)

    def test_a_table_and_a_currency(self):
        self.assert_refused("--format=json", "import", CASES / "clouds/gcloud-default.txt")
        self.assertIn("₹", self.imported("rupees.csv")[1])
        self.assertIn("CAD", self.imported(self.file("c.csv", "name,cpu,memory,Price (CAD)\na,1,1,2\n"))[1])

    def test_a_page_of_kubectl_says_that_more_follow(self):
        page = listed(node("a")) | {"metadata": {"continue": "abc"}}
        for text in (json.dumps(page), yaml.safe_dump(page)):
            self.assertIn("cut short", self.imported(self.file("page", text))[1])

    def test_lines_between_two_dumps(self):
        first, second = (json.dumps(listed(node(name, pool=name)), indent=1) for name in "ab")
        for line, said in (("Warning: v1 is deprecated", ""), ("Error from server (Forbidden): pods", "Forbidden")):
            nodes, text = self.imported(self.file("two.json", f"{first}\n{line}\n{second}\n"))
            self.assertEqual(len(nodes), 2)
            self.assertIn(said, text)


class TextTest(InFolder):
    def test_an_escaped_no_break_space(self):
        profile, = yaml.safe_load(output("export", "profile-list", CASES / "files/nbsp-escape.yaml"))
        self.assertEqual(profile["display_name"], "rack\u00a0one")

    def test_no_choice_is_said_to_have_no_cpu(self):
        text = plan(nodes=[{"name": "n", "cpu": 1, "memory": "4Ti", "choices": ["1Gi"]}], menu_labels="nominal")
        self.assertIn("under 0.001 CPU", run("export", "choices", "-", stdin=text).stdout)

    def test_a_renamed_flavour_is_the_same_one(self):
        old, new = (self.file(name, plan(nodes=[{"name": "g", "platform": "nomad", "mhz": 1000, "memory": "1Gi"}],
                                         flavours=[{"name": name, "mhz": 100, "memory": "100Mi"}]))
                    for name in ("small", "tiny"))
        result = answer("diff", old, new)
        self.assertEqual((result["felt"], result["changes"], result["other"]), (["small is renamed to tiny."], [], []))

    def test_a_slow_command_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([PROGRAM, "advise", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=terminal) as command:
            os.close(terminal)
            self.assertIn(b"Working", os.read(screen, 100))
            self.assertIn(b"Series", command.communicate(b"time,name,cpu_cores\n0,a,1\n")[0])
