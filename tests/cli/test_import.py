import gzip
import json

import yaml

from tests.cluster import container, listed, node, pod
from tests.program import DATA, InFolder, answer, output, plan, run

MI = 2**20
CLUSTER = listed(
    node("a", "r5.xlarge", "users"),
    node("b", "r5.xlarge", "users", memory="31391360Ki"),
    node("c", "r5.xlarge", "core"),
    pod("proxy-a", "a", {"cpu": "100m"}, owner="Node"),
    pod("logs-a", "a", {"cpu": "25m", "memory": "100Mi"}),
    pod("logs-b", "b", {"cpu": "25m", "memory": "200Mi"}),
    pod("done", "a", {"cpu": "1"}, phase="Succeeded"),
    pod("waiting", "", {"cpu": "1"}, phase="Pending"),
    pod("user", "a", {"cpu": "2"}, owner="ReplicaSet"),
)
DESCRIBED = """Name:               w1
Roles:              <none>
Labels:             cloud.google.com/gke-nodepool=users
                    node.kubernetes.io/instance-type=n2-highmem-4
Capacity:
  cpu:     4
  memory:  32880000Ki
  pods:    110
Allocatable:
  cpu:     3920m
  memory:  29085056Ki
  pods:    110
Non-terminated Pods:          (3 in total)
  Namespace    Name                  CPU Requests  CPU Limits  Memory Requests  Memory Limits  Age
  ---------    ----                  ------------  ----------  ---------------  -------------  ---
  kube-system  kube-proxy-w1         100m (2%)     0 (0%)      0 (0%)           0 (0%)         1h
  kube-system  fluentbit-x7k2p       50m (1%)      0 (0%)      200Mi (1%)       0 (0%)         1h
  hub          hub-5d8f7c9b4d-zq2wn  1 (25%)       0 (0%)      1Gi (3%)         0 (0%)         1h
Allocated resources:
"""


def nomad(name, mhz, **more):
    def sizes(cpu, memory):
        return {"Cpu": {"CpuShares": cpu}, "Memory": {"MemoryMB": memory}, "Disk": {"DiskMB": 20 * memory}}

    return {"Name": name, "SchedulingEligibility": "eligible", "NodeClass": "grader", "NodePool": "default",
            "NodeResources": sizes(mhz, 10000), "ReservedResources": sizes(500, 1024), **more}


class ImportTest(InFolder):
    def imported(self, *contents, options=()):
        files = [self.file(f"dump{number}", content) for number, content in enumerate(contents)]
        return yaml.safe_load(output("import", *files, *options))

    def test_groups_take_the_lowest_allocatable_and_the_highest_daemons(self):
        users, core = self.imported(CLUSTER)["nodes"]
        self.assertEqual(users, {
            "name": "users", "platform": "eks", "instance": "r5.xlarge", "pool": "users", "cpu": 4,
            "memory": "32Gi", "allocatable": {"cpu": "3920m", "memory": "31391360Ki", "pods": 58},
            "daemons": {"cpu": "125m", "memory": "200Mi", "pods": 2, "source": "measured"}, "running": 2})
        self.assertNotIn("daemons", core)

    def test_every_way_of_saving_gives_the_same_plan(self):
        text = json.dumps(CLUSTER, indent=4)
        nodes, pods = listed(*CLUSTER["items"][:3]), listed(*CLUSTER["items"][3:])
        ways = {
            "apart": (pods, nodes), "twice": (CLUSTER, CLUSTER), "joined": (json.dumps(nodes) + json.dumps(pods),),
            "yaml": (yaml.dump(CLUSTER),), "documents": (yaml.dump_all(CLUSTER["items"][:3]), yaml.dump(pods)),
            "crlf": (yaml.dump(CLUSTER).replace("\n", "\r\n"),), "bom": (text.encode("utf-8-sig"),),
            "utf-16": (text.encode("utf-16"),), "gzip": (gzip.compress(text.encode()),),
            "warning": ("Warning: v1 is deprecated: use v2\n" + text,),
            "warning and yaml": ("W1225 10:00:00.1 7 a.go:1] old: yes: very\n" + yaml.dump(CLUSTER),),
        }
        for way, contents in ways.items():
            with self.subTest(way):
                self.assertEqual(self.imported(*contents), self.imported(CLUSTER))

    def test_requests_give_the_counts_of_the_real_scheduler(self):
        for case in json.loads((DATA / "scheduler-rules.json").read_text()):
            with self.subTest(case["name"]):
                spec = case["requests"].get("spec") or {"containers": [container(case["requests"])]}
                machine = {"kind": "Node", "metadata": {"name": "n"}, "status": {"allocatable": case["allocatable"]}}
                residents = [pod(f"r{number}", "n", None if "spec" in each else each,
                                 phase=each.get("phase", "Running"), **each.get("spec", {}))
                             for number, each in enumerate(case["resident"])]
                files = self.file("n", listed(machine, *residents)), self.file("p", {"kind": "Pod", "spec": spec})
                if case["name"].startswith("bad quantity"):
                    self.assert_refused("is not a Kubernetes quantity", "import", *files)
                elif not case["reason"].startswith("Refused"):
                    count = answer("fit", "-", stdin=output("import", *files))["fits"][0]["count"]
                    self.assertEqual(min(count, case["offer"]), case["placed"])

    def test_a_pod_that_is_being_resized_holds_the_greater(self):
        state = {"containerStatuses": [{"name": "c", "resources": {"requests": {"cpu": "300m", "memory": "1Mi"}}}]}
        dump = listed(node("a"), pod("p", "a", {"cpu": "100m", "memory": "2Mi"}, status=state))
        daemons = answer("import", self.file("d", dump))["nodes"][0]["daemons"]
        self.assertEqual((daemons["cpu_milli"], daemons["memory_bytes"]), (300, 2 * MI))

    def test_importing_again_keeps_the_choices(self):
        mine = {"name": "mine", "platform": "eks", "instance": "r5.xlarge", "pool": "users-a", "price": 0.2,
                "allocatable": {"memory": "1Gi", "volumes": 15, "source": "typed"}, "choices": ["3Gi"]}
        again = ("--plan", self.file("plan", plan(nodes=[mine])), "--ladder")
        (after,) = self.imported(node("a", "r5.xlarge", "users-b"), options=again)["nodes"]
        measured = {"cpu": "3920m", "memory": "31391368Ki", "pods": 58}
        self.assertEqual(after, {**mine, "pool": "users-b", "running": 1, "allocatable": {**measured, "volumes": 15}})
        kept, added = self.imported(node("a", "r5.xlarge", "core"), options=again)["nodes"]
        self.assertEqual((kept, added["pool"]), (mine, "core"))
        (after,) = self.imported(listed(*CLUSTER["items"][3:]), options=again)["nodes"]
        self.assertEqual(after["daemons"], {"cpu": "125m", "memory": "200Mi", "pods": 2, "source": "estimated"})
        self.assert_refused("this plan would be lost", "import", self.file("d", CLUSTER), "-o", again[1])

    def test_each_pool_keeps_its_own_gpus(self):
        dump = listed(node("a", "g4dn.xlarge", "n", **{"nvidia.com/gpu": "1"}), node("b", "g4dn.xlarge", "n"),
                      node("c", "g4ad.xlarge", "a", **{"amd.com/gpu": "1"}))
        text = output("import", self.file("d", dump), "--ladder")
        asked = [profile["profile_options"]["resource_allocation"]["choices"].popitem()[1]["kubespawner_override"]
                 for profile in yaml.safe_load(output("export", "profile-list", "-", stdin=text))]
        self.assertEqual({each["node_selector"].popitem()[1]: each["extra_resource_limits"] for each in asked},
                         {"g4dn.xlarge": {"nvidia.com/gpu": "1"}, "g4ad.xlarge": {"amd.com/gpu": "1"}})

    def test_sizes_that_share_a_selector_are_warned_of(self):
        dump = listed(node("a", "k3s"), node("b", "k3s", memory="7Gi", capacity=("4", "8Gi")))
        findings = answer("check", "-", stdin=output("import", self.file("d", dump), "--ladder"))["findings"]
        self.assertIn("shared-selector", [each["code"] for each in findings])

    def test_a_pool_is_selected_only_where_its_type_would_not_do(self):
        for memory, selects in (("31391360Ki", False), ("20Gi", True)):
            dump = listed(node("a", "r5.xlarge", "users"), node("b", "r5.xlarge", "other", memory=memory))
            profiles = output("export", "choices", "-", stdin=output("import", self.file("d", dump), "--ladder"))
            self.assertEqual("eks.amazonaws.com/nodegroup: users" in profiles, selects)

    def test_no_secret_is_kept(self):
        result = run("import", self.file("d", CLUSTER), "--json")
        self.assertNotIn("hunter2", result.stdout + result.stderr)

    def test_describe_node(self):
        (found,) = self.imported(DESCRIBED)["nodes"]
        self.assertEqual((found["platform"], found["pool"], found["memory"]), ("gke", "users", "32Gi"))
        self.assertEqual(found["allocatable"]["memory"], "29085056Ki")
        self.assertEqual(found["daemons"], {"cpu": "150m", "memory": "200Mi", "pods": 2, "source": "estimated"})

    def test_nomad(self):
        (one,) = answer("import", self.file("one", nomad("a", 10000, NodeMaxAllocs=7)))["nodes"]
        self.assertEqual(one["available"],
                         {"mhz": 9500, "memory_bytes": 8976 * MI, "disk_bytes": 20 * 8976 * MI, "pods": 7})
        (both,) = answer("import", self.file("all", [nomad("a", 10150), nomad("b", 10100)]))["nodes"]
        self.assertEqual((both["available"]["mhz"], both["source"]), (9600, "measured"))
        self.assert_refused("/v1/nodes?resources=true", "import",
                            self.file("stub", [nomad("a", 1, NodeResources=None)]))

    def test_cloud_lists(self):
        aws = {"InstanceType": "m4.large", "VCpuInfo": {"DefaultVCpus": 2}, "MemoryInfo": {"SizeInMiB": 8192},
               "NetworkInfo": {"MaximumNetworkInterfaces": 2, "Ipv4AddressesPerInterface": 10}}
        gcp = {"name": "z9-odd-2", "guestCpus": 2, "memoryMb": 7680, "accelerators": [{"guestAcceleratorCount": 2}]}
        facts = {"vCPUs": "8", "vCPUsAvailable": "2", "MemoryGB": "3.5"}
        sku = {"resourceType": "virtualMachines", "name": "Standard_X8-2",
               "capabilities": [{"name": name, "value": value} for name, value in facts.items()]}
        size = {"name": "Standard_Y", "numberOfCores": 4, "memoryInMB": 14336}
        nodes = self.imported({"InstanceTypes": [aws]}, [gcp, gcp], {"value": [sku, {"resourceType": "disks"}]}, [size])
        self.assertEqual([(each["platform"], each["cpu"], each["memory"]) for each in nodes["nodes"]],
                         [("eks", 2, "8Gi"), ("gke", 2, "7.5Gi"), ("aks", 2, "3.5Gi"), ("aks", 4, "14Gi")])
        self.assertEqual((nodes["nodes"][0]["max_pods"], nodes["nodes"][1]["gpus"]), (20, 2))

    def test_csv_of_hardware_and_of_prices(self):
        expected = [{"name": "Köln 1", "cpu": 32, "memory": "187.5Gi", "price": 1.25}]
        for text in ("name,cpu,memory,price\nKöln 1,32,187.5,$1.25\n",
                     "Our racks\r\n\r\nName; Cores ;RAM (GB);Rack;Price per hour\r\nKöln 1;32;187,5;B;1,25 €\r\n;;;;",
                     "host\tvCPUs\tmemory_mib\tusd_per_hour\nKöln 1\t32\t192000\t1.25"):
            self.assertEqual(self.imported(text)["nodes"], expected)
        again = ("--plan", self.file("plan", plan(nodes=expected)))
        self.assertEqual(self.imported("name,price\nKöln 1,2\nother,3", options=again)["nodes"],
                         [{**expected[0], "price": 2}])

    def test_no_plan_is_written_that_would_not_open(self):
        rows = "".join(f"{'節' * 95}{number},{'a' * 60},4,8,0.25\n" for number in range(4990))
        self.assert_refused("the plan would not open again", "import", "-", "--ladder",
                            stdin="name,instance,cpu,memory,price\n" + rows)

    def test_wrong_files_are_refused_by_name_and_cause(self):
        text = json.dumps(CLUSTER, indent=1)
        cases = [
            ("bad:40: the JSON stops in the middle", "\n".join(text.split("\n")[:40])),
            ("bad:2: not valid JSON", text.replace(":", "", 1)),
            ("the file is cut short", yaml.dump(CLUSTER).split("kind: List")[0]),
            ("the file is cut short", DESCRIBED.split("  hub")[0]),
            ("gzip file is damaged or cut short", gzip.compress(text.encode())[:-40]),
            ("bad: the file is empty", ""),
            ("bad: this is a plan", "nodefit: 1\n"),
            ("audit it", "singleuser:\n  cpu: {}\n"),
            ("kubectl's table has no sizes", "NAME   STATUS   ROLES\na      Ready    <none>\n"),
            ("no nodes, pods or machine types", {"kind": "ConfigMap"}),
            ("import kubectl get nodes", listed(pod("p", "a"))),
            ("bad:2: memory: is 65536 in GiB or MiB?", "name,cpu,memory\na,4,65536"),
            ("bad:3: this row has 4 cells", "name,cpu,memory\na,4,8\nb,4,7,5"),
            ("not UTF-8", "name,cpu,memory\nKöln,4,8".encode("latin-1")),
            ("nested more than", '{"a":' * 500),
        ]
        for words, content in cases:
            with self.subTest(words):
                self.assert_refused(words, "import", self.file("bad", content))
