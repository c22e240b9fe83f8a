"""Counts on pools where Karpenter, or a distribution's own rule, decides."""

import re

import yaml

from tests.cluster import listed, node
from tests.program import DATA, InFolder, answer, json_of, output, plan

HERE = DATA / "cases/counts"
MIB = 2 ** 20


class CountsTest(InFolder):
    def test_karpenter_starts_no_node_for_a_pod_above_its_own_estimate(self):
        (row,) = json_of("fit", HERE / "karpenter-launch.yaml")["fits"]
        self.assertEqual(row["count"], 0)

    def test_the_whole_node_choice_stays_within_that(self):
        # 92.5% of 131,072 MiB, less 355 MiB and 11 MiB for each of 234 pods, less the daemons.
        text = output("export", "choices", HERE / "karpenter-menu.yaml")
        self.assertLessEqual(int(re.search(r"mem_guarantee: (\d+)", text)[1]), (118312 - 328) * MIB)

    def test_sparks_fill_does_too(self):
        conf = self.file("spark.conf", "spark.executor.cores 16\n")
        (row,) = answer("spark", conf, "--plan", HERE / "karpenter-menu.yaml")["fits"]
        filled = self.file("filled.conf", f"spark.executor.memory {row['filled_by']['memory']}\n")
        self.assertLessEqual(answer("spark", filled)["executor"]["memory_bytes"], (118312 - 328) * MIB)

    def test_the_cluster_autoscalers_template_on_gce_is_above_our_estimate(self):
        # It takes a 64th and 0.175% of the memory and 88 MiB for the kernel, and GKE reserves 9,381 and 100 MiB.
        (pool,) = answer("fit", "-", stdin=plan(nodes=[{"platform": "gke", "instance": "n2-highmem-16"}]))["nodes"]
        self.assertLess(pool["allocatable"]["memory_bytes"], (131072 * (1 - 1 / 64 - 0.00175) - 88 - 9481) * MIB)

    def test_choices_on_aks_fit_beside_a_bare_clusters_daemons(self):
        # A real node offers 3,860m and 27,591,416 KiB, of which its daemons take 350m and 470 MiB.
        for row in answer("fit", HERE / "aks-plain-daemons.yaml")["fits"]:
            self.assertLessEqual(row["count"] * row["cpu_milli"], 3860 - 350)
            self.assertLessEqual(row["count"] * row["memory_bytes"], 27591416 * 1024 - 470 * MIB)

    def test_a_pool_that_is_named_for_another_type(self):
        findings = json_of("check", HERE / "typed-name.yaml")["findings"]
        self.assertIn("named-for-another", [each["code"] for each in findings])

    def test_distributions_and_control_planes_are_recognised(self):
        def kind_of(labels, **info):
            host = node("a", "m5.xlarge")
            host["metadata"]["labels"] |= labels
            host["status"]["nodeInfo"] = info
            (pool,) = yaml.safe_load(output("import", self.file("nodes.json", listed(host))))["nodes"]
            return pool
        self.assertEqual(kind_of({"eks.amazonaws.com/compute-type": "auto"})["os"], "auto-mode")
        self.assertEqual(kind_of({}, osImage="Red Hat Enterprise Linux CoreOS 9.6")["os"], "openshift")
        self.assertEqual(kind_of({}, kubeletVersion="v1.33.1+k3s1")["os"], "k3s")
        host = node("a", "m5.xlarge")
        host["metadata"]["labels"] = {"node-role.kubernetes.io/master": ""}
        self.assertIn("control-plane", output("import", self.file("master.json", listed(host))))
