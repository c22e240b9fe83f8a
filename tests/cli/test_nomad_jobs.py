"""A user's own Nomad job, there and back. The counts of the cases are those of a real agent."""

import json

import yaml

from tests.program import DATA, EXAMPLES, InFolder, answer, json_of, output, plan, run

HERE = DATA / "cases/nomad"
CLIENT = {"name": "c", "platform": "nomad", "mhz": 10000, "memory": "10000Mi"}


def job(group, name="j", head=""):
    return f'job "{name}" {{\n{head}\n  group "g" {{\n{group}\n  }}\n}}\n'


def task(name="t", cpu=500, memory=1000, more="", driver="raw_exec"):
    return (f'    task "{name}" {{\n      driver = "{driver}"\n{more}\n      resources {{\n        cpu = {cpu}\n'
            f'        memory = {memory}\n      }}\n    }}')


class JobTest(InFolder):
    def imported(self, *files):
        output("import", *files, "-o", self.folder / "plan.yaml")
        return yaml.safe_load((self.folder / "plan.yaml").read_text())

    def counts(self, *files):
        if files:
            self.imported(*files)
        return [row["count"] for row in json_of("fit", self.folder / "plan.yaml")["fits"]]

    def codes(self):
        return [each["code"] for each in json_of("fit", self.folder / "plan.yaml")["findings"]]

    def copy(self, name):
        return self.file(name, (HERE / name).read_bytes())

    def edit(self, old, new):
        path = self.folder / "plan.yaml"
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))
        return path


class ImportTest(JobTest):
    def test_the_cases_in_both_forms(self):
        for name, nodes, count in (("connect", "nomad-node.json", 26), ("one-per-node", "nomad-node.json", 1),
                                   ("datacenter", "datacenter.nodes.json", 0)):
            for ending in (".job.json", ".nomad.hcl"):
                with self.subTest(name + ending):
                    self.assertIn(count, self.counts(HERE / (name + ending), HERE / nodes))
                    (self.folder / "plan.yaml").unlink()

    def test_secrets_and_drivers(self):
        self.assertEqual(self.counts(HERE / "secrets.hcl", HERE / "clients.json"), [9])
        (self.folder / "plan.yaml").unlink()
        self.assertEqual(self.counts(HERE / "needsdocker.hcl", HERE / "clients.json"), [0])

    def test_what_a_list_of_clients_lacks_is_unknown(self):
        rack = self.file("rack.hcl", job(task(), head='constraint {\nattribute = "${meta.rack}"\nvalue = "r1"\n}'))
        self.assertEqual(self.counts(HERE / "linux.hcl", rack, HERE / "clients.json"), [14, 14])
        self.assertEqual(self.codes().count("unknown-label"), 2)

    def test_a_map_of_sizes_gives_every_flavour(self):
        source = self.imported(HERE / "grader.hcl", HERE / "clients.json")
        self.assertEqual([(each["name"], each["mhz"], each["beside"]) for each in source["flavours"]],
                         [(name, mhz, {"mhz": 100, "memory": "128Mi"})
                          for name, mhz in (("small", 100), ("medium", 1000), ("large", 2000))])
        self.assertEqual(self.counts(), [65, 13, 3])
        self.assertEqual(source["job"], {"name": "grader", "driver": "raw_exec", "datacenters": ["dc1"],
                                         "node_pool": "default"})

    def test_an_exported_job_is_read_in_one_step(self):
        example = EXAMPLES / "nomad-autograder.yaml"
        flavours = self.imported(self.file("job.hcl", output("export", "nomad", example)))["flavours"]
        self.assertEqual([(each["name"], each["mhz"], each["memory"]) for each in flavours],
                         [("small", 100, "100Mi"), ("medium", 1000, "1000Mi"), ("large", 2000, "4000Mi")])

    def test_the_name_driver_image_and_port_are_exported_again(self):
        text = job('network {\nport "a" { static = 80 }\n}\n'
                   + task(more='config { image = "shop:3" }', driver="docker"), "shop", 'datacenters = ["eu1"]')
        self.imported(self.file("shop.hcl", text))
        exported = json.loads(output("export", "nomad", self.folder / "plan.yaml", "--style", "json"))["Job"]
        (group,) = exported["TaskGroups"]
        self.assertTrue(exported["ID"].startswith("shop"))
        self.assertEqual((exported["Datacenters"], group["Tasks"][0]["Config"]["image"],
                          group["Networks"][0]["ReservedPorts"][0]["Value"]), (["eu1"], "shop:3", 80))

    def test_jobs_keep_their_own_datacenters(self):
        files = [self.file(name + ".hcl", job(task(), name, f'datacenters = ["{name}"]')) for name in ("dc1", "dc2")]
        self.assertEqual(self.counts(*files, HERE / "clients.json"), [14, 0])

    def test_distinct_hosts_holds_only_within_one_job(self):
        distinct = "constraint { distinct_hosts = true }"
        by_host = 'constraint {\ndistinct_property = "${node.unique.id}"\nvalue = 3\n}'
        files = [self.file(name + ".hcl", job(task(), name, head))
                 for name, head in (("a", distinct), ("b", distinct + "\nparameterized {}"), ("c", by_host))]
        self.assertEqual(self.counts(*files, HERE / "clients.json"), [1, 14, 3])

    def test_a_reserved_port_keeps_a_job_off(self):
        clients = json.loads((HERE / "nomad-node.json").read_text())
        clients[0]["ReservedResources"] = {"Networks": {"ReservedHostPorts": "22,5670-5680"}}
        self.assertEqual(self.counts(HERE / "one-per-node.nomad.hcl", self.file("clients.json", clients)), [0])

    def test_bad_files_name_their_line(self):
        for text, words in ((job(task())[:-4], "cut short"), (job(task(cpu='file("x")')), "j.hcl:8: nodefit cannot"),
                            (job(task(cpu="var.cpu")), "Give its variables defaults"), (job(""), "has no task")):
            self.assert_refused(words, "import", self.file("j.hcl", text))


class WriteBackTest(JobTest):
    def test_a_plan_of_the_last_release_keeps_the_keys_and_the_counts(self):
        own = self.copy("grader.marked.hcl")
        output("export", "nomad", HERE / "grader.plan.yaml", "--into", own)
        self.assertRegex(own.read_text(), r'"small" += \{ cpu = 100, memory = 100,')
        self.assertEqual(self.counts(own, HERE / "clients.json"), [65, 13, 3])

    def test_no_edit_changes_no_byte_and_one_edit_one_number(self):
        own = self.copy("grader.hcl")
        self.imported(own)
        self.assertEqual(run("export", "nomad", self.folder / "plan.yaml", "--into", own, "--check").returncode, 0)
        output("export", "nomad", self.edit("4000Mi", "3500Mi"), "--into", own)
        self.assertEqual(own.read_text(), (HERE / "grader.hcl").read_text().replace("4000", "3500"))

    def test_a_number_that_two_tasks_share_is_not_changed(self):
        text = "locals { size = 500 }\n" + job(task("a", "local.size", 900) + "\n" + task("b", "local.size", 100))
        own = self.file("job.hcl", text)
        self.imported(own)
        self.assert_refused("shares its numbers", "export", "nomad",
                            self.edit("name: j, mhz: 500", "name: j, mhz: 600"),
                            "--into", own)
        self.assertEqual(own.read_text(), text)

    def test_a_count_does_not_follow_a_size(self):
        own = self.file("job.hcl", "locals { n = 500 }\n" + job("count = local.n\n" + task(cpu="local.n")))
        self.imported(own)
        self.assert_refused("shares its numbers", "export", "nomad", self.edit("mhz: 500", "mhz: 600"), "--into", own)

    def test_a_datacenter_that_only_the_plan_has_is_named(self):
        own = self.file("job.hcl", job(task(), head='datacenters = ["north"]'))
        self.imported(own)
        self.assert_refused("run in lab", "export", "nomad", self.edit("[north]", "[north, lab]"), "--into", own)

    def test_memory_does_not_pass_its_maximum(self):
        own = self.file("job.hcl", job(task(memory="1000\nmemory_max = 1200")))
        self.imported(own)
        self.assert_refused("memory_max", "export", "nomad", self.edit("y: 1000Mi", "y: 1500Mi"), "--into", own)

    def test_two_jobs_with_the_same_keys_keep_their_own_sizes(self):
        def sized(name, small, marked):
            sizes = f'variable "flavours" {{\n default = {{\n small = {{ cpu = 100, memory = {small} }}\n' \
                    f' large = {{ cpu = 200, memory = {2 * small} }}\n }}\n}}\n' \
                    'variable "flavour" {\n default = "small"\n}\n'
            picked = "var.flavours[var.flavour]."
            return ((f"# nodefit: begin\n{sizes}# nodefit: end\n" if marked else sizes)
                    + job(task(cpu=picked + "cpu", memory=picked + "memory"), name))

        both = self.folder / "plan.yaml"
        for marked in (False, True):
            python = self.file("py.hcl", sized("py", 256, marked))
            java = self.file("java.hcl", sized("java", 4096, marked))
            both.write_text(output("import", python))
            output("import", java, "--plan", both, "-o", both)
            for own, sizes in ((python, ["256Mi", "512Mi"]), (java, ["4Gi", "8Gi"])):
                output("export", "nomad", both, "--into", own)
                self.assertEqual([(each["name"], each["memory"])
                                  for each in yaml.safe_load(output("import", own))["flavours"]],
                                 list(zip(("small", "large"), sizes)))

    def test_tasks_that_the_plan_does_not_count_stop_the_write(self):
        typed = self.file("typed.yaml", plan(flavours=[{"name": "medium", "mhz": 1000, "memory": "1000Mi"}]))
        self.assert_refused("fewer would fit", "export", "nomad", typed, "--into", self.copy("grader.marked.hcl"))

    def test_the_jobs_default_must_stay(self):
        typed = self.file("typed.yaml", plan(flavours=[{"name": "grader-small", "mhz": 200, "memory": "228Mi"}]))
        self.assert_refused('default flavour "medium"', "export", "nomad", typed, "--into",
                            self.copy("grader.marked.hcl"))


class WaitsTest(InFolder):
    def test_each_flavour_has_its_own(self):
        # One machine holds one large job or all the small ones, and the second large job waits for the first.
        flavours = [{"name": "large", "mhz": 6000, "memory": "100Mi"}, {"name": "small", "mhz": 10, "memory": "10Mi"}]
        source = plan(nodes=[CLIENT | {"min_nodes": 1, "max_nodes": 1}], flavours=flavours)
        stays = self.file("stays.csv", "start,end,shape\n0,600,large\n60,660,large\n120,180,small\n")
        waits = answer("replay", "-", "--activity", stays, stdin=source)["workloads"]
        self.assertEqual({each["name"]: round(each["wait_seconds"]["max"], -1) for each in waits},
                         {"large": 540, "small": 0})
