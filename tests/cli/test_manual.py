import re
import shutil

from tests.cluster import listed, node, pod
from tests.program import DATA, ROOT, InFolder, answer, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


class ManualTest(InFolder):
    def test_every_command_that_it_shows_works(self):
        (self.folder / "resources").symlink_to(ROOT / "resources")
        self.file("cluster.json", listed(node("a", "r5.xlarge"), pod("proxy", "a", {"cpu": "100m"})))
        self.file("spark-defaults.conf", "spark.executor.memory 4g\n")
        self.file("values.yaml", blocks(ROOT / "docs/hubs.md", "yaml")[-1])
        shutil.copytree(DATA / "cases/hubs/campus", self.folder / "campus")
        for name in ("grader.nomad.hcl", "clients.json"):
            shutil.copy(ROOT / "docs/guides/files" / name, self.folder)
        commands = [command for page in PAGES for block in blocks(page, "sh")
                    for command in re.findall(r"^(?:build/bin/)?nodefit (.*)", block, re.MULTILINE)]
        self.assertGreater(len(commands), 10)
        for command in commands:
            result = run(*command.split(), cwd=self.folder)
            self.assertEqual(result.returncode, 0, command + "\n" + result.stderr)

    def test_each_guide_runs_from_its_files_to_its_end(self):
        self.assertEqual(len(GUIDES), 7)
        for guide in GUIDES:
            folder = shutil.copytree(guide.parent / "files", self.folder / guide.stem)
            written = None
            for language, block in re.findall(r"^```(\w+)\n(.*?)^```", guide.read_text(), re.MULTILINE | re.DOTALL):
                if language == "yaml":
                    written.write_text(written.read_text() + block)
                for command in re.findall(r"^nodefit (.*)", block, re.MULTILINE):
                    result = run(*command.split(), cwd=folder)
                    self.assertEqual(result.returncode, 0, command + "\n" + result.stderr)
                    self.assertNotIn("left out.", result.stderr)
                    written = folder / command.split()[-1]
        self.assertIn("r7i.xlarge", (self.folder / "move-a-hub/hub.values.yaml").read_text())
        self.assertIn("cpu = 1000", (self.folder / "size-an-autograder/grader.nomad.hcl").read_text())

    def test_its_plan_opens(self):
        self.assertEqual(len(answer("fit", "-", stdin=blocks(ROOT / "docs/plan-file.md", "yaml")[0])["nodes"]), 2)

    def test_its_tainted_pool_takes_its_pod(self):
        (row,) = answer("fit", "-", stdin=blocks(ROOT / "docs/placement.md", "yaml")[0])["fits"]
        self.assertEqual((row["count"], row["limited_by"]), (1, ["gpus"]))

    def test_its_rules_between_pods_hold(self):
        (pool,) = answer("fleet", "-", stdin=blocks(ROOT / "docs/placement.md", "yaml")[1])["proposal"]["pools"]
        self.assertEqual(list(pool["zones"].values()), [1, 1, 1])

    def test_its_links_lead_somewhere(self):
        for page in PAGES + GUIDES:
            for path, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text()):
                self.assertTrue((page.parent / path).exists(), path)
                if anchor:
                    headings = re.findall(r"^#+ (.*)", (page.parent / path).read_text().lower(), re.MULTILINE)
                    self.assertIn(anchor, [re.sub("['`]", "", heading).replace(" ", "-") for heading in headings])
