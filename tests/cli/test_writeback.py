import yaml

from tests.program import PLANS, InFolder, output, run

GKE = PLANS / "gke-research-hub.yaml"
HEAD = "# Köln  \nsingleuser:\n  cpu:   {limit: 4}\n  profileList:\n    - display_name: Mine\n    # nodefit: begin\n"
TAIL = "    # nodefit: end\nhub: {}  # no line end follows"


class WriteBackTest(InFolder):
    def test_only_the_lines_between_the_markers_change(self):
        inside = "".join("    " + line for line in output("export", "profile-list", GKE).splitlines(keepends=True))
        for end, encoding in (("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")):
            with self.subTest(encoding):
                values = self.file("values.yaml", (HEAD + "    - stale\n" + TAIL).replace("\n", end).encode(encoding))
                values.chmod(0o640)
                output("export", "profile-list", GKE, "--into", values)
                self.assertEqual(values.read_bytes(), (HEAD + inside + TAIL).replace("\n", end).encode(encoding))
                self.assertEqual(values.stat().st_mode & 0o777, 0o640)
                self.assertEqual(len(yaml.safe_load(values.read_bytes())["singleuser"]["profileList"]), 4)

    def test_check_tells_drift_and_changes_nothing(self):
        values = self.file("values.yaml", HEAD + "    - stale\n" + TAIL)
        result = run("export", "profile-list", GKE, "--into", values, "--check")
        self.assertEqual((result.returncode, values.read_text()), (1, HEAD + "    - stale\n" + TAIL))
        self.assertIn("\n-     - stale\n+     - display_name: n2-highmem-4\n", result.stdout)
        output("export", "profile-list", GKE, "--into", values)
        self.assertIn("up to date", output("export", "profile-list", GKE, "--into", values, "--check"))

    def test_each_format_goes_where_it_belongs(self):
        markers = "{0}# nodefit: begin\n{0}# nodefit: end\n"
        for form, text, keys in (("helm-values", "a: 1\n" + markers.format(""), ["singleuser", "profileList"]),
                                 ("choices", "choices:\n" + markers.format("  "), ["choices", "mem_1"]),
                                 ("profile-list", "profileList:\n" + markers.format(""), ["profileList", 2])):
            output("export", form, GKE, "--into", self.file("values.yaml", text))
            self.assertTrue(yaml.safe_load((self.folder / "values.yaml").read_text())[keys[0]][keys[1]])

    def test_a_sidecar_in_the_file_that_changes_a_count_is_told(self):
        sidecar = "  extraContainers: [{resources: {requests: {memory: 2Gi}}}]\n  cpu:"
        result = run("export", "profile-list", GKE, "--into", self.file("v", HEAD.replace("  cpu:", sidecar) + TAIL))
        self.assertIn("fits 1 with this file's other settings, and not 2", result.stderr)

    def test_bad_markers_change_nothing(self):
        cases = [
            ("profile-list", "singleuser: {}\n", 'there is no line "# nodefit: begin". Put the lines'),
            ("profile-list", HEAD, 'there is no line "# nodefit: end"'),
            ("profile-list", HEAD + TAIL + "\n" + TAIL, 'values.yaml:9: a second "# nodefit: end"'),
            ("profile-list", TAIL + "\n" + HEAD, "stands before"),
            ("profile-list", HEAD.replace("    # ", "# ") + TAIL, "of the result would be wrong"),
            ("choices", "size:\n  choices:\n  # nodefit: begin\n  # nodefit: end\n", "not where choices belongs"),
            ("helm-values", "singleuser:\n  # nodefit: begin\n  # nodefit: end\n", "not where helm-values belongs"),
            ("profile-list", "a: |\n  x\n  # nodefit: begin\n  # nodefit: end\n", "not where"),
            ("profile-list", "hub:\n  # nodefit: begin\n  # nodefit: end\n", "not where"),
            ("profile-list", "choices:\n  # nodefit: begin\n  # nodefit: end\n", "takes the format choices"),
            ("profile-list", HEAD + "    - &one {a: 1}\n" + TAIL + "\nb: *one", "the anchor &one"),
            ("csv", HEAD + TAIL, "cannot be written into a file"),
        ]
        for form, text, words in cases:
            with self.subTest(words):
                values = self.file("values.yaml", text)
                self.assert_refused(words, "export", form, GKE, "--into", values)
                self.assertEqual(values.read_text(), text)
