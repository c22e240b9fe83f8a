"""Exports, read back by parsers that are not ours."""

import csv
import io
import json
import re
import tempfile
import unittest
from pathlib import Path

import yaml

from tests.program import DATA, EXAMPLES, PLANS, output, plan

AWKWARD_NAMES = ["yes", "1e3", "a: b # c", "null", "0123", "12:30", "2026-01-01", '"\\', "{x}", "é 日本", "- *a", "YES"]
NOMAD = EXAMPLES / "nomad-autograder.yaml"


def node(name, **more):
    return {"name": name, "cpu": 4, "memory": "32Gi", "choices": ["8Gi"], **more}


def profiles(*nodes, **settings):
    return yaml.safe_load(output("export", "profile-list", "-", stdin=plan(nodes=nodes, **settings)))


def choices_of(profile):
    return profile["profile_options"]["resource_allocation"]["choices"]


class HubExportTest(unittest.TestCase):
    def test_classic_repeats_the_script(self):
        for cloud in ("gke", "eks"):
            sections = re.split(r"Node type:.*\n", (DATA / f"classic-{cloud}.txt").read_text())[1:]
            source = (PLANS / f"{cloud}-research-hub.yaml").read_text() + "policy: classic\n"
            exported = yaml.safe_load(output("export", "profile-list", "-", stdin=source))
            self.assertEqual(len(exported), 3)
            for profile, section in zip(exported, sections, strict=True):
                ours = choices_of(profile)
                for choice in ours.values():
                    choice.pop("default", None)
                    del choice["kubespawner_override"]["node_selector"]
                self.assertEqual(list(ours.items()), list(yaml.safe_load(section).items()))

    def test_a_choice_in_full(self):
        (profile,) = profiles(node("a", instance="g4dn.2xlarge", gpus=4), headroom="0%")
        self.assertEqual(choices_of(profile), {"mem_8": {
            "display_name": "8 GB RAM, 1 CPU",
            "default": True,
            "kubespawner_override": {
                "mem_guarantee": 8 << 30, "mem_limit": 8 << 30, "cpu_guarantee": 1, "cpu_limit": 4,
                "extra_resource_limits": {"nvidia.com/gpu": "1"},
                "node_selector": {"node.kubernetes.io/instance-type": "g4dn.2xlarge"}}}})

    def test_names_stay_text_and_slugs_are_unique(self):
        exported = profiles(*(node(name, choices=[{"memory": "1Gi", "name": name}]) for name in AWKWARD_NAMES))
        self.assertEqual([profile["display_name"] for profile in exported], AWKWARD_NAMES)
        self.assertEqual([choices_of(profile)["mem_1"]["display_name"] for profile in exported], AWKWARD_NAMES)
        slugs = {profile["slug"] for profile in exported}
        self.assertEqual(len(slugs), len(AWKWARD_NAMES))
        for slug in slugs:
            self.assertRegex(slug, r"^[a-z0-9][a-z0-9-]*$")

    def test_one_default_which_the_user_picks(self):
        exported = profiles(node("a"), node("b", default=True, choices=["1Gi", {"memory": "2Gi", "default": True}]))
        self.assertEqual([profile.get("default") for profile in exported], [None, True])
        self.assertEqual([choice.get("default") for choice in choices_of(exported[1]).values()], [None, True])

    def test_helm_values_wrap_the_list(self):
        source = PLANS / "eks-research-hub.yaml"
        values = yaml.safe_load(output("export", "helm-values", source, "--prefix", "basehub.jupyterhub"))
        listed = yaml.safe_load(output("export", "profile-list", source))
        self.assertEqual(values, {"basehub": {"jupyterhub": {"singleuser": {"profileList": listed}}}})

    def test_bare_choices_of_several_nodes_do_not_clash(self):
        source = plan(nodes=[node("a"), node("b")])
        self.assertEqual(list(yaml.safe_load(output("export", "choices", "-", stdin=source))), ["mem_8", "mem_8_2"])
        self.assertEqual(list(yaml.safe_load(output("export", "choices", "-", "--node", "b", stdin=source))), ["mem_8"])


class OtherExportsTest(unittest.TestCase):
    def test_csv_names_are_not_formulas(self):
        source = plan(nodes=[node("=cmd()", choices=[])], pods=[{"name": "+1,2", "cpu": 1}])
        (row,) = csv.DictReader(io.StringIO(output("export", "csv", "-", stdin=source)))
        self.assertEqual((row["node"], row["shape"], row["count"], row["limited_by"]), ("'=cmd()", "'+1,2", "4", "cpu"))

    def test_each_nomad_style_says_how_to_pick_a_flavour(self):
        for style in ("file", "groups", "dispatch", "json"):
            self.assertIn("A backend", output("export", "nomad", NOMAD, "--style", style)[:400])

    def test_nomad_json_holds_the_flavour(self):
        job = json.loads(output("export", "nomad", NOMAD, "--style", "json", "--flavour", "large"))["Job"]
        (group,) = job["TaskGroups"]
        self.assertEqual(group["Tasks"][0]["Resources"], {"CPU": 2000, "MemoryMB": 4000})
        self.assertEqual(group["EphemeralDisk"], {"SizeMB": 300})

    def test_nomad_config_is_escaped_twice(self):
        source = plan(flavours=[{"name": "a", "mhz": 1, "memory": "10Mi"}],
                      job={"image": "x", "command": 'echo "${HOME}" %{x}', "cpu_hard_limit": True})
        text = output("export", "nomad", "-", stdin=source)
        self.assertIn(r'"echo \"$$${HOME}\" %%%{x}"', text)
        self.assertRegex(text, r"cpu_hard_limit = true")

    def test_dispatch_is_a_file_for_each_flavour(self):
        with tempfile.TemporaryDirectory() as folder:
            output("export", "nomad", NOMAD, "--style", "dispatch", "-o", folder)
            self.assertEqual(sorted(path.name for path in Path(folder).iterdir()),
                             [f"grader-{name}.nomad.hcl" for name in ("large", "medium", "small")])
