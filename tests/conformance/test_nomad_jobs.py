"""Users' own jobs: imported, counted, edited and written back, each against a real Nomad agent."""

import json
import random
import tempfile
import unittest
from pathlib import Path

import yaml

from tests.conformance import nomad
from tests.conformance.needs import SEED, need, skip
from tests.conformance.test_nomad import agent_for
from tests.program import json_of, output

JOBS = 200
KEYS = ("small", "large")
RAW = 'driver = "raw_exec"\nconfig {\ncommand = "/bin/true"\n}'
HOOKS = (("prestart", "false"), ("prestart", "true"), ("poststart", "true"), ("poststop", "false"), None)


def block(head, *lines):
    return head + " {\n" + "".join(line + "\n" for line in lines if line) + "}"


def sometimes(chance, text, share=0.2):
    return text if chance.random() < share else ""


def other_task(chance, number):
    hook = chance.choice(HOOKS)
    lifecycle = hook and block("lifecycle", f'hook = "{hook[0]}"', f"sidecar = {hook[1]}")
    processor = "cores = 1" if chance.random() < 0.05 else f"cpu = {chance.randint(10, 900)}"
    return block(f'task "other{number}"', RAW, lifecycle,
                 block("resources", processor, f"memory = {chance.randint(30, 900)}", sometimes(chance, "secrets = 9")))


def group_needs(chance):
    return [sometimes(chance, block("network", block('port "in"', f"static = {chance.choice([8080, 9100])}")), 0.1),
            sometimes(chance, block("constraint", "distinct_hosts = true"), 0.1),
            sometimes(chance, block("constraint", 'distinct_property = "${node.unique.id}"',
                                    f"value = {chance.randint(1, 4)}"), 0.1),
            sometimes(chance, block("constraint", 'attribute = "${meta.rack}"',
                                    f'value = "{chance.choice(["r1", "r1", "r2"])}"')),
            sometimes(chance, block("ephemeral_disk", f"size = {chance.randint(200, 9000)}"))]


def random_job(chance, number):
    """It is a plain job, one with a map of sizes, or one whose map stands between markers."""
    sizes = "{\n" + "".join(f"{key} = {{ cpu = {chance.randint(100, 3000)}, memory = {chance.randint(200, 3000)} }}\n"
                            for key in KEYS) + "}"
    style = number % 3
    head = ["", block("locals", "sizes = " + sizes),
            "# nodefit: begin\n" + block('variable "flavours"', "default = " + sizes) + "\n# nodefit: end"][style]
    amounts = [f"{key} = " + [str(chance.randint(200, 3000)), f"local.sizes[var.flavour].{key}",
                              f"var.flavours[var.flavour].{key}"][style] for key in ("cpu", "memory")]
    task = block('task "own"', RAW if chance.random() < 0.95 else 'driver = "docker"\nconfig {\nimage = "a"\n}',
                 block("resources", *amounts, sometimes(chance, f"secrets = {chance.randint(1, 150)}")))
    group = block('group "g"', *group_needs(chance), task,
                  *(other_task(chance, n) for n in range(chance.randint(0, 3))))
    return "\n".join([head, block('variable "flavour"', 'default = "small"'),
                      block(f'job "j{number}"', 'type = "batch"', f'id = "j{number}-${{var.flavour}}"' if style else "",
                            sometimes(chance, f'datacenters = ["{chance.choice(["dc1", "dc*", "north"])}"]'),
                            group), ""])


class RoundTripTest(unittest.TestCase):
    def setUp(self):
        need("nomad", "unshare", "ip")
        if not nomad.can_isolate():
            skip("this system does not allow the namespaces that isolate the agent")
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.agent = agent_for({"mhz": 20000, "memory": "16000Mi", "disk": "40000Mi", "meta": {"rack": "r1"},
                                "reserved": {"mhz": 500, "memory": "1Gi"}})
        self.node = self.write("node.json", json.dumps(nomad.ask(self.agent, [{"get": "/v1/node/NODE"}])[0]["body"]))

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def questions(self, source, job):
        """Gives nodefit's count for each flavour, and the question that asks Nomad for it."""
        return [(row["count"], {"text": job.read_text(), "offer": row["count"] + 2,
                                "variables": [f"flavour={row['shape'] if row['shape'] in KEYS else 'small'}"]})
                for row in json_of("fit", source)["fits"]]

    def counts(self, job):
        plan = self.write("other.yaml", output("import", job, self.node))
        return [row["count"] for row in json_of("fit", plan)["fits"]]

    def check_json_form(self, texts):
        parsed = nomad.ask(self.agent, [{"text": text, "variables": [], "parse": True} for text in texts])
        for text, as_json in zip(texts, parsed, strict=True):
            self.assertEqual(self.counts(self.write("job.json", json.dumps(as_json))),
                             self.counts(self.write("job.hcl", text))[:1], text)

    def test_random_jobs(self):
        chance = random.Random(SEED)
        texts = [random_job(chance, number) for number in range(JOBS)]
        self.check_json_form(texts[::4])
        asked = []
        for text in texts:
            job = self.write("job.nomad.hcl", text)
            source = self.write("plan.yaml", output("import", job, self.node))
            output("export", "nomad", source, "--into", job)
            self.assertEqual(self.counts(job), self.counts(self.write("before.hcl", text)), text)
            asked.append(self.questions(source, job)[0])

            edited = yaml.safe_load(source.read_text())
            edited["flavours"][-1]["memory"] = f"{chance.randint(200, 3000)}Mi"
            output("export", "nomad", self.write("plan.yaml", json.dumps(edited)), "--into", job)
            asked.append(self.questions(source, job)[-1])
        for (count, question), verdict in zip(asked, nomad.ask(self.agent, [each for _, each in asked]), strict=True):
            with self.subTest(question["text"]):
                self.assertEqual(verdict["placed"], count)
        print(JOBS, "jobs round-tripped on Nomad", end=" ", flush=True)

    def test_connects_proxy_is_the_one_that_nomad_adds(self):
        for own in ("", block("sidecar_task", block("resources", "cpu = 70"))):
            service = block("service", 'name = "a"', 'port = "80"', block("connect", "sidecar_service {}", own))
            text = block('job "c"', block('group "g"', block("network", 'mode = "bridge"'), service,
                                          block('task "t"', RAW)))
            (registered,) = nomad.ask(self.agent, [{"text": text, "variables": [], "register": True}])
            self.assertEqual(len(registered["Job"]["TaskGroups"][0]["Tasks"]), 2)
            sizes = [yaml.safe_load(output("import", path))["flavours"][0]["beside"]
                     for path in (self.write("c.hcl", text), self.write("c.json", json.dumps(registered)))]
            self.assertEqual(sizes[0], sizes[1])
