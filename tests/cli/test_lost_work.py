"""Nothing that a user has written is lost to an output, a fix, a failed write or a kill."""

import os
import resource
import shutil
import signal
import subprocess
import textwrap
import unittest

import yaml

from tests.program import DATA, PROGRAM, InFolder, output, plan, run

CASES = DATA / "cases/files"
NODES = yaml.safe_load((CASES / "anchor.plan.yaml").read_text())["nodes"]


class AdoptionTest(InFolder):
    def test_a_pool_that_gets_no_nodes_stays_in_the_plan(self):
        for options in ((), ("--pin",)):
            text = output("fleet", CASES / "adopt-drops-pool.yaml", "--adopt", *options)
            self.assertIn("# our negotiated price\n  - {name: h, platform: eks, instance: r5.4xlarge, price: 0.9", text)
            self.assertEqual(run("check", "-", stdin=text).returncode, 0)


class ListedFilesTest(InFolder):
    def test_no_command_replaces_a_file_that_the_plan_lists(self):
        shutil.copytree(CASES, self.folder, dirs_exist_ok=True)
        listing, values = self.folder / "lists-a-hub.yaml", self.folder / "values.yaml"
        other, usage = CASES / "anchor.plan.yaml", self.file("u.csv", "time,name,memory_mib\n0,a,5\n")
        commands = [[name, listing] for name in ("fit", "rank", "fleet", "replay", "compare", "report")]
        commands += [["export", "helm-values", listing], ["diff", listing, other], ["diff", other, listing],
                     ["report", other, "--baseline", listing], ["advise", usage, "--plan", listing],
                     ["audit", CASES / "anchor.values.yaml", "--plan", listing],
                     ["import", self.file("h.csv", "name,cpu,memory\nb,2,8Gi\n"), "--plan", listing]]
        for command in commands:
            with self.subTest(command=command):
                self.assert_refused("the input itself", *command, "-o", values)
        self.assertEqual(values.read_text(), (CASES / "values.yaml").read_text())

    def test_all_that_a_list_leads_to_is_an_input(self):
        for folder in ("hubs", "loose", "helm-charts/basehub"):
            (self.folder / folder).mkdir(parents=True)
        files = [self.file(name, content) for name, content in {
            "hubs/cluster.yaml": "hubs: [{name: a, helm_chart_values_files: [gone.yaml, v.yaml, enc-v.yaml, latin]}]",
            "hubs/v.yaml": "singleuser: {}", "hubs/enc-v.yaml": "key: ENC[x]", "hubs/latin": b"caf\xe9",
            "helm-charts/basehub/values.yaml": "a: 1", "loose/v.yaml": "singleuser: {}", "base.yaml": "a: 1"}.items()]
        for listed in ("hubs", "hubs/cluster.yaml"):
            listing = self.file("p.yaml", plan(nodes=NODES, hubs=[
                {"name": "a", "values": ["missing.yaml"], "base": ["gone.yaml", "base.yaml"]},
                {"name": "b", "values": [listed]}, {"name": "c", "values": ["loose"]}]))
            for path in files:
                with self.subTest(listed=listed, path=path):
                    self.assert_refused("the input itself", "fit", listing, "-o", path)
        self.assert_refused("the input itself", "audit", self.folder / "hubs", "-o", files[0])
        output("fit", listing, "-o", self.file("hubs/fits.txt", "old"))

    def test_an_export_into_a_folder_spares_them_too(self):
        (self.folder / "out").mkdir()
        output("export", "helm-values", CASES / "anchor.plan.yaml", "-o", self.folder / "out")
        (written,) = (self.folder / "out").iterdir()
        listing = self.file("p.yaml", plan(nodes=NODES, hubs=[{"name": "a", "values": [str(written)]}]))
        self.assert_refused("the input itself", "export", "helm-values", listing, "-o", self.folder / "out")


class FixCase(InFolder):
    def assert_fixed(self, before, after):
        values = self.file("v.yaml", textwrap.dedent(before))
        result = run("audit", values, "--plan", CASES / "anchor.plan.yaml", "--fix")
        self.assertIn(result.returncode, (0, 1), result.stderr)
        self.assertEqual(values.read_text(), textwrap.dedent(after))
        return result.stdout

    def assert_replaced(self, text, changes):
        """JupyterHub's G is 2^30, as Kubernetes' Gi is."""
        after = text
        for old, new in changes.items():
            after = after.replace(old, new)
        return self.assert_fixed(text, after)


class AnchorTest(FixCase):
    def test_the_hub_pod_keeps_its_own_sizes(self):
        self.assert_replaced((CASES / "anchor.values.yaml").read_text(), {"*m": "2G", "*c": "0.5"})

    def test_aliases_of_a_faulty_value_keep_the_old_one(self):
        self.assert_replaced("""
            singleuser:
              memory: {guarantee: &m 2Gi, limit: *m}
              initContainers: [{name: a, resources: {requests: {memory: *m }}}]
            grafana: {memory: *m }
            """, {"&m 2Gi": "&m 2G", "*m }": "2Gi }"})

    def test_a_value_that_is_wrong_in_every_use_is_fixed_at_its_anchor(self):
        self.assert_replaced("""
            x-sizes: {small: &s 2Gi}
            common: &common {mem_limit: 4Gi}
            singleuser:
              profileList:
                - {display_name: A, kubespawner_override: {<<: *common, mem_guarantee: *s}}
                - {display_name: B, kubespawner_override: {<<: *common, mem_guarantee: *s}}
            """, {"Gi": "G"})

    def test_a_map_that_the_hub_pod_shares_stays(self):
        self.assertIn("no part of a user's server", self.assert_replaced("""
            hub: {nodeSelector: &s {big: true}}
            singleuser: {nodeSelector: *s}
            """, {}))

    def test_no_setting_moves_into_another_profile(self):
        self.assertIn("other entries share this value", self.assert_replaced("""
            - {display_name: A, kubespawner_override: &o {mem_guarantee: 1G}}
            - {display_name: B, mem_limit: 2G, kubespawner_override: *o}
            """, {}))

    def test_the_first_default_stays(self):
        self.assert_replaced("""
            - &a {display_name: A, default: &yes true}
            - {<<: *a, display_name: B}
            - {display_name: C, default: *yes}
            """, {"B}": "B, default: false}", "*yes": "false"})


class CommentTest(FixCase):
    def test_a_default_takes_its_comments_along(self):
        self.assert_fixed("""
            - display_name: A
              kubespawner_override:
                image: a  # pinned
                # For the course.
                default: true  # why
            """, """
            - display_name: A
              # For the course.
              default: true  # why
              kubespawner_override:
                image: a  # pinned
            """)

    def test_a_default_that_replaces_another(self):
        self.assert_fixed("""
            - display_name: A
              default: false  # once
              kubespawner_override:
                default: true  # why
            """, """
            - display_name: A
              default: true  # once  # why
              kubespawner_override: {}
            """)

    def test_a_misplaced_setting_takes_its_comments_along(self):
        self.assert_fixed("""
            - display_name: A
              mem_guarantee: 1G  # measured
            - display_name: B
              mem_guarantee: 2G  # guessed
              kubespawner_override: {image: b}
            - display_name: C
              extra_resource_limits:  # disk
                ephemeral-storage: 1Gi  # scratch
              kubespawner_override:
                image: c
            """, """
            - display_name: A
              kubespawner_override:
                mem_guarantee: 1G  # measured
            - display_name: B
              kubespawner_override: {image: b, mem_guarantee: 2G}  # guessed
            - display_name: C
              kubespawner_override:
                image: c
                # scratch
                extra_resource_limits: {ephemeral-storage: 1Gi}  # disk
            """)

    def test_a_setting_that_goes_leaves_its_comment(self):
        self.assert_replaced("""
            - display_name: A
              profile_options:  # none yet
              slug: a
            """, {"profile_options:  ": ""})


class FailedWriteTest(InFolder):
    def test_the_reason_is_the_systems(self):
        def with_little_room():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

        os.link(self.file("linked", "old"), self.folder / "twin")
        values = self.file("v.yaml", "singleuser: {memory: {guarantee: 2Gi}}\n" + "# padding\n" * 5000)
        source = CASES / "anchor.plan.yaml"
        for command in (["fit", source, "-o", self.folder / "new"], ["fit", source, "-o", self.folder / "linked"],
                        ["audit", values, "--fix"]):
            self.assertIn("cannot be saved: File too large", run(*command, preexec_fn=with_little_room).stderr)
        self.assert_refused("No space left on device", "fit", source, "-o", "/dev/full")


@unittest.skipUnless(shutil.which("strace"), "strace delivers the kill")
class KilledSaveTest(InFolder):
    def setUp(self):
        super().setUp()
        self.hubs = self.folder / "hubs"
        self.resize = ["resize", self.hubs, "--plan", CASES / "anchor.plan.yaml", "--move", "r5.xlarge=r5.2xlarge"]

    def texts(self):
        return {str(path.relative_to(self.hubs)): path.read_text() for path in self.hubs.rglob("*")
                if path.suffix in (".yaml", ".nodefit-save")}

    def moved(self):
        return sorted(name for name, text in self.texts().items() if name.endswith(".yaml") and "r5.2xlarge" in text)

    def start_afresh(self):
        shutil.rmtree(self.hubs, ignore_errors=True)
        for name in "abc":
            (self.hubs / name).mkdir(parents=True)
            shutil.copy(CASES / "values.yaml", self.hubs / name / "v.yaml")

    def is_killed_at(self, calls, number):
        self.start_afresh()
        return subprocess.run(["strace", "-e", f"inject={calls}:signal=KILL:when={number}", PROGRAM, *self.resize],
                              capture_output=True).returncode == -signal.SIGKILL

    def kill_after_the_first_file(self):
        self.assertTrue(self.is_killed_at("/^rename", 2))
        self.assertEqual(self.moved(), ["a/v.yaml"])

    def test_the_next_run_ends_as_an_unbroken_one(self):
        self.start_afresh()
        output(*self.resize)
        whole = self.texts()
        self.assertEqual(self.moved(), sorted(whole))
        for calls in ("write", "fsync", "fdatasync", "/^rename", "/^unlink"):
            number = 0
            while self.is_killed_at(calls, number := number + 1):
                with self.subTest(calls=calls, number=number):
                    is_half_done = 0 < len(self.moved()) < 3
                    self.assertEqual("It is now finished" in run(*self.resize).stderr, is_half_done)
                    self.assertEqual(self.texts(), whole)

    def test_a_run_that_only_reads_says_which_files_changed(self):
        self.kill_after_the_first_file()
        left = self.texts()
        for command in (["audit", self.hubs / "c/v.yaml"], [*self.resize, "--check"]):
            result = run(*command)
            self.assertRegex(result.stdout + result.stderr, r"changed \S+a/v.yaml, but not \S+b/v.yaml and \S+c/v.yaml")
        self.assertEqual(self.texts(), left)

    def test_a_file_that_has_changed_since_is_not_written(self):
        self.kill_after_the_first_file()
        mine = self.file("hubs/b/v.yaml", "singleuser: {}\n")
        self.assert_refused("has since changed", *self.resize)
        self.assertEqual((mine.read_text(), self.moved()), ("singleuser: {}\n", ["a/v.yaml"]))
        output(*self.resize)
