import resource
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.program import EXAMPLES, PLANS, answer, output, plan, run

GKE = PLANS / "gke-research-hub.yaml"
NOMAD = EXAMPLES / "nomad-autograder.yaml"


class CommandsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_fit_gives_the_promised_fields(self):
        result = answer("fit", GKE)
        node = result["nodes"][1]
        self.assertEqual(node["name"], "n2-highmem-16")
        self.assertLessEqual({"cpu_milli": 15890, "memory_bytes": 125143535845, "pods": 110}.items(),
                             node["allocatable"].items())
        # Less 454m, 656 MiB and 10 pods, then less 2%: 309m, and the cap of 2 GiB.
        self.assertLessEqual({"cpu_milli": 15127, "memory_bytes": 122308186341, "pods": 100}.items(),
                             node["available"].items())
        row = next(row for row in result["fits"] if (row["node"], row["shape"]) == ("n2-highmem-16", "mem_1"))
        self.assertEqual((row["cpu_milli"], row["memory_bytes"]), (15127 // 128, 122308186341 // 128))
        self.assertEqual((row["count"], row["limited_by"]), (100, ["pods"]))
        self.assertLessEqual({"severity", "code", "message"}, set(result["findings"][0]))

    def test_nomad_rows_have_mhz(self):
        row = answer("fit", NOMAD)["fits"][0]
        self.assertEqual((row["mhz"], row["count"], row["limited_by"]), (100, 89, ["memory"]))
        self.assertNotIn("cpu_milli", row)

    def test_fit_prints_a_table(self):
        self.assertRegex(output("fit", GKE), r"1 GiB +911 MiB +0\.118 +100 +pod slots")

    def test_check_fails_on_errors_only(self):
        self.assertEqual(run("check", GKE).returncode, 0)
        self.assertEqual(run("check", "--strict", GKE).returncode, 1)
        result = run("check", "-", stdin="nodefit: 1\npods:\n  - {name: api, cpu: 1}\n")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"^<stdin>:3: error: api fits on no node.*\[never-fits\]")

    def test_a_broken_plan_is_named_with_its_line(self):
        broken = self.folder / "broken.yaml"
        broken.write_text("nodefit: 1\nnodes:\n  - {name: a, cpu: four, memory: 8Gi}\n")
        for command in (["fit"], ["check"], ["export", "csv"], ["report", "-o", self.folder / "r.pdf"]):
            result = run(*command, broken)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertTrue(result.stderr.startswith(f'{broken}:3: cpu: "four" is not'), result.stderr)

    def test_bad_usage(self):
        cases = {
            ("fit",): "usage: nodefit fit PLAN",
            ("fit", "--bogus", GKE): "bogus",
            ("fitt", GKE): "neither a command",
            ("export", "toml", GKE): "unknown format",
            ("export", "nomad", GKE): "no flavours",
            ("export", "choices", GKE, "--node", "n2-himem-4"): 'the nearest is "n2-highmem-4"',
            ("export", "csv", GKE, "--prefix", "a"): "does not apply",
            (): "no display",
        }
        for arguments, cause in cases.items():
            result = run(*arguments)
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn(cause, result.stderr)

    def test_help_and_version(self):
        self.assertRegex(output("--version"), r"^nodefit \d+\.\d+\.\d+\n$")
        self.assertIn("export FORMAT PLAN", output("--help"))
        self.assertIn("--style", output("export", "--help"))

    def test_output_never_replaces_the_plan(self):
        copy = shutil.copy(GKE, self.folder)
        self.assertEqual(run("export", "csv", copy, "-o", copy).returncode, 2)
        self.assertEqual(Path(copy).read_bytes(), GKE.read_bytes())

    def test_a_failed_save_keeps_the_old_file(self):
        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        target = self.folder / "out.yaml"
        target.write_text("old")
        result = run("export", "profile-list", GKE, "-o", target, preexec_fn=fill_the_disk)
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot be saved", result.stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_a_kill_during_a_save_keeps_the_old_file(self):
        def die_after_100_bytes():
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        target = self.folder / "out.yaml"
        target.write_text("old")
        result = run("export", "profile-list", GKE, "-o", target, preexec_fn=die_after_100_bytes)
        self.assertEqual((result.returncode, target.read_text()), (-signal.SIGXFSZ, "old"))

    def test_the_report_is_vectors_and_text(self):
        pdf = self.folder / "report.pdf"
        result = run("report", GKE, "-o", pdf)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        text = subprocess.check_output(["pdftotext", "-layout", pdf, "-"], text=True)
        for part in ("Research hub on GKE", "Assumptions", "fits 100, not 128", "n2-highmem-64", "page 1 of"):
            self.assertIn(part, text)
        self.assertNotIn(b"/Subtype /Image", pdf.read_bytes())

    def test_text_is_copied_from_the_report_as_it_was_typed(self):
        pdf = self.folder / "report.pdf"
        name = "GPU-A100 2×4 (2026-12) 1–2 -> 3x5 office"
        output("report", "-", "-o", pdf, stdin=plan(name=name))
        self.assertIn(name, subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8"))

    def test_the_report_of_an_empty_plan(self):
        pdf = self.folder / "report.pdf"
        output("report", "-", "-o", pdf, stdin=plan(name="<b>x</b>"))
        self.assertIn("<b>x</b>", subprocess.check_output(["pdftotext", pdf, "-"], text=True))
