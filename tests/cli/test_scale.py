import json

import yaml

from tests.program import DATA, InFolder, answer


def metrics(**figures):
    usual = {"activeNodes": 20, "totalMB": 245760, "allocatedMB": 245760, "availableMB": 0, "pendingMB": 61440}
    return {"clusterMetrics": {key: value for key, value in {**usual, **figures}.items() if value is not None}}


class ScaleTest(InFolder):
    def scale(self, content, *options):
        return answer("scale", self.file("metrics", content), *options)

    def test_the_worked_cases(self):
        for case in json.loads((DATA / "scaling-cases.json").read_text())["cases"]:
            with self.subTest(case["name"]):
                reading = metrics(activeNodes=case["nodes"], totalMB=case["nodes"] * case["node_mb"],
                                  **{f"{key}MB": case[f"{key}_mb"] for key in ("allocated", "available", "pending")})
                options = ("--node-memory", f"{case['node_mb']}Mi", "--max", "100")
                self.assertEqual(self.scale(reading, *options)["nodes"], case["needed_by_volume"])
                reading["clusterMetrics"].update(containersAllocated=case["containers_allocated"],
                                                 containersPending=case["containers_pending"])
                self.assertEqual(self.scale(reading, *options)["nodes"], case["needed_by_packing"])

    def test_bounds_factors_split_and_cost(self):
        for options, expected, words in (((), (25, 5, 20), "take 25 workers"), (("--max", "10"), (10, 2, 8), "maximum"),
                                         (("--max", "3"), (3, 2, 1), "maximum"),
                                         (("--min", "30"), (30, 30, 0), "minimum"),
                                         (("--up-factor", "0.5", "--preemptible", "50%"), (23, 11, 12), "factor")):
            result = self.scale(metrics(), *options)
            self.assertEqual((result["nodes"], result["primary"], result["secondary"]), expected)
            self.assertIn(words, result["reason"])
        self.assertEqual(self.scale(metrics(allocatedMB=184320, pendingMB=0), "--down-factor", "0.5")["nodes"], 18)
        self.assertAlmostEqual(self.scale(metrics(), "--node", "r5.xlarge", "--preemptible-price",
                                          "0.1")["cost_per_hour"],
                               5 * 0.252 + 2)

    def test_cores_decide_only_where_yarn_schedules_by_them(self):
        self.assertEqual(self.scale(metrics(totalVirtualCores=80, allocatedVirtualCores=80,
                                            pendingVirtualCores=40))["nodes"], 30)
        self.assertEqual(self.scale(metrics(totalVirtualCores=80, allocatedVirtualCores=200))["nodes"], 25)

    def test_dataproc(self):
        figures = {"nodes-active": 4, "memory-mb-total": 49152, "memory-mb-allocated": 49152,
                   "memory-mb-pending": 12288}
        described = {"config": {"workerConfig": {"machineTypeUri": "zones/a/machineTypes/n2-highmem-4"}},
                     "metrics": {"yarnMetrics": {f"yarn-{key}": str(value) for key, value in figures.items()}}}
        for text in (yaml.dump(described), described):
            self.assertEqual(self.scale(text)["nodes"], 5)
        self.assert_refused("no YARN metrics", "scale", self.file("m", {"config": {}}))

    def test_what_is_missing_gets_an_answer_or_a_message(self):
        result = self.scale(metrics(pendingMB=None, containersAllocated=80, containersPending=20))
        self.assertEqual(result["nodes"], 25)
        self.assertIn("no pendingMB", result["notes"][0])
        self.assertIn("never fits", self.scale(metrics(), "--container-memory", "13Gi")["notes"][0])
        self.assertEqual(self.scale(metrics(activeNodes=0, totalMB=0, allocatedMB=0, pendingMB=0))["nodes"], 2)
        self.assert_refused("--node-memory", "scale", self.file("m", metrics(activeNodes=0, totalMB=0, allocatedMB=0)))
        self.assert_refused("--container-memory", "scale",
                            self.file("m", metrics(allocatedMB=0, pendingMB=None, containersPending=3)))

    def test_a_trend_is_warned_of(self):
        text = "time,activeNodes,allocatedMB,availableMB,pendingMB\n" + "".join(
            f"{60 * minute},2,{1000 * minute},{10000 - 1000 * minute},0\n" for minute in range(4))
        self.assertIn("runs out in 7 minutes", self.scale(text)["notes"][0])
