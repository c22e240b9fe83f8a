import re
import subprocess
from html.parser import HTMLParser

from tests.program import EXAMPLES, PLANS, ROOT, InFolder, answer, output, plan

GKE = PLANS / "gke-research-hub.yaml"
NASTY = "<script>a|b & *c*"


def node(**more):
    return {"name": "n", "instance": "i", "cpu": 8, "memory": "32Gi", "price": 2, "choices": ["8Gi", "16Gi"],
            "allocatable": {"cpu": 8, "memory": "32Gi"}, **more}


class DiffTest(InFolder):
    def files(self, **changes):
        demand = [{"choice": "8Gi", "count": 4}]
        return (self.file("old", plan(headroom="0%", nodes=[node()], demand=demand)),
                self.file("new", plan(headroom="0%", nodes=[node(**changes)], demand=demand)))

    def test_what_users_would_feel(self):
        for changes, words in (({"daemons": {"memory": "4Gi"}}, "n, 8 GiB: a smaller memory limit (8 GiB → 7 GiB)"),
                               ({"choices": ["8Gi"]}, "n, 16 GiB: the choice is removed."),
                               ({"choices": [{"memory": "8Gi", "name": "S"}, "16Gi"]}, 'to "S"'),
                               ({"volumes": 3}, "n, 8 GiB: 3 per node, not 4."), ({"name": "m"}, "n is renamed to m")):
            self.assertIn(words, answer("diff", *self.files(**changes))["felt"][0])

    def test_figures_and_cost(self):
        result = answer("diff", *self.files(volumes=2))
        (change,) = result["changes"]
        self.assertEqual([(change[side]["count"], change[side]["cost_per_hour"]) for side in ("before", "after")],
                         [(4, 0.5), (2, 1)])
        self.assertIn("$1,460 → $2,920", result["other"][-1])
        self.assertEqual(output("diff", *self.files()), "No differences.\n")

    def test_a_cut_is_no_mere_saving(self):
        felt = answer("diff", *self.files(volumes=2, max_nodes=1))["felt"]
        self.assertIn("have no nodes at the peak: 0 → 2", felt[0])

    def test_other_changes(self):
        def diff(old, new):
            return output("diff", self.file("old", plan(**old)), self.file("new", plan(**new)))
        self.assertIn("fewer GPUs (1 → 0)", diff({"nodes": [node(gpus=2)]}, {"nodes": [node()]}))
        self.assertIn("etl: executor instances 2 → 7",
                      diff(*({"spark": [{"name": "etl", "executor": {"instances": each}}]} for each in (2, 7))))
        self.assertIn("b is removed", diff({"nodes": [node(), node(name="b")]}, {"nodes": [node(name="c")]}))
        self.assertNotIn("menu starts", diff({"nodes": [node()]}, {"nodes": [node(name="m")]}))
        self.assertIn("$0.5000 → €0.5000", diff({"nodes": [node()]}, {"currency": "€", "nodes": [node(price=1.99999)]}))

    def test_names_stay_text_in_markdown(self):
        self.assertIn(r"| \<script\>a\|b \& \*c\* | 8 GiB |",
                      output("diff", *self.files(name=NASTY, price=1), "--markdown"))


class ReportTest(InFolder):
    def pages(self, *arguments, stdin=""):
        output("report", *arguments, "-o", self.folder / "r.pdf", stdin=stdin)
        return subprocess.check_output(["pdftotext", "-layout", self.folder / "r.pdf", "-"], text=True).split("\f")[:-1]

    def test_the_first_page_stands_alone(self):
        pages = self.pages(PLANS / "eks-research-hub.yaml")
        # This plan misses its target, so the report is for the setting that meets it.
        better = output("replay", PLANS / "eks-research-hub.yaml", "--adopt")
        total = answer("replay", "-", stdin=better)["budget"]["total"]
        for words in ("200 people", f"${total:.0f}", "The changes to deploy", f"page 1 of {len(pages)}"):
            self.assertIn(words, pages[0])
        self.assertNotIn("Node types", pages[0])
        for words in ("Alternatives considered", "Cost and waiting over time",
                      "Measured: the room on r5.xlarge"):
            self.assertIn(words, "".join(pages))

    def test_a_menu_is_headed_by_what_its_disks_allow(self):
        """An r5.4xlarge attaches 19 volumes at the least, and has memory for 64 of this choice."""
        pool = {"instance": "r5.4xlarge", "platform": "eks", "choices": ["2Gi"]}
        first = self.pages("-", stdin=plan(nodes=[pool]))[0]
        self.assertRegex(first, r"GiB +19 +\$0\.053")
        self.assertIn("How each size fills", first)

    def test_a_cluster_is_headed_by_its_saving_its_drills_and_its_steps(self):
        first = self.pages(EXAMPLES / "shop-cluster.yaml")[0]
        for words in ("a month today, 12 nodes", "saved a month", "Loss of a zone", "Drain 3 nodes"):
            self.assertIn(words, first)

    def test_the_examples_are_good_plans(self):
        for example in EXAMPLES.glob("*-*.yaml"):
            self.assertEqual([each for each in answer("check", example)["findings"] if each["severity"] != "info"], [])

    def test_only_a_pool_that_nothing_needs_is_to_be_deleted(self):
        node = {"cpu": 4, "memory": "16Gi", "running": 1}
        text = "".join(self.pages("-", stdin=plan(
            nodes=[node | {"name": "cheap", "price": 1, "running": 2}, node | {"name": "dear", "price": 2},
                   node | {"name": "hub", "price": 3, "choices": ["4Gi"]}],
            pods=[{"name": "p", "cpu": 1}], demand=[{"shape": "p", "count": 2}])))
        self.assertEqual(re.findall(r"Delete (\w+)\.", text), ["dear"])

    def test_sections_come_and_go(self):
        text = "".join(self.pages("-", "--baseline", GKE, "--audit", EXAMPLES / "hub.values.yaml", "--usage",
                                  EXAMPLES / "synthetic-usage.csv",
                                  stdin=GKE.read_text() + "headroom: 1%\n"
                                  + "report: {replay: false, author: Platform team}\n"))
        for words in ("What has changed", "5 selections", "Guarantee and limit", "Platform team"):
            self.assertIn(words, text)
        self.assertNotIn("Cost and waiting over time", text)
        self.assertIn("Audit of a hub", self.pages(EXAMPLES / "hub.values.yaml")[0])

    def test_a_long_table_repeats_its_header(self):
        pages = self.pages("-",
                           stdin=plan(nodes=[node(name=f"n{each}") for each in range(70)], report={"nodes": False}))
        self.assertEqual(sum("Available memory" in page for page in pages), 2)

    def test_html_is_one_file_in_which_text_stays_text(self):
        tags, texts = [], []
        parser = HTMLParser()
        parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
        parser.handle_data = texts.append
        parser.feed(output("report", "-", "--html", "-o", "-", stdin=plan(
            name=NASTY, nodes=[node(name=NASTY)], demand=[{"choice": "8Gi", "count": 4}], report={"notes": NASTY})))
        self.assertIn("svg", tags)
        self.assertFalse({"script", "src", "href", "link", "img", "xlink:href"} & set(tags))
        self.assertGreater(texts.count(NASTY), 5)


class DesktopFilesTest(InFolder):
    def test_the_manual_page_names_every_command(self):
        commands = re.findall(r"^  ([a-z]+) [A-Z[]", output("--help"), re.MULTILINE)
        self.assertEqual(commands, re.findall(r"^\.BI (\w+)", (ROOT / "resources/desktop/nodefit.1").read_text(), re.M))
