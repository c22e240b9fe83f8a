"""The commands by which the guides fetch a user's files, as they are printed, against the real programs."""

import os
import re
import subprocess
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import yaml

from tests.cluster import node
from tests.conformance import kubernetes, nomad
from tests.conformance.needs import need, skip
from tests.conformance.test_nomad import agent_for
from tests.program import ROOT, InFolder, answer, output

GI = 1 << 30


def first_script(guide):
    return re.search(r"^```sh\n(.*?)^```", (ROOT / "docs/guides" / guide).read_text(), re.MULTILINE | re.DOTALL)[1]


class Kubelet(BaseHTTPRequestHandler):
    """It tells of one user, who has held 1 GiB and half a CPU for forty minutes."""

    def do_GET(self):
        labels = '{namespace="hub",pod="jupyter-a",container="notebook",name="c"}'
        now = int(time.time())
        lines = [f"{metric}{labels} {value(second)} {second * 1000}\n"
                 for metric, value in (("container_memory_working_set_bytes", lambda _: GI),
                                       ("container_cpu_usage_seconds_total", lambda second: second / 2))
                 for second in range(now - 2400, now + 1, 30)]
        self.send_response(200)
        self.send_header("Content-Type", "text/plain; version=0.0.4")
        self.end_headers()
        self.wfile.write("".join(lines).encode())

    def log_message(self, *_):
        pass


class FirstCommandTest(InFolder):
    def run_script(self, guide, **variables):
        subprocess.run(["sh", "-ec", first_script(guide)], cwd=self.folder, check=True, capture_output=True,
                       env={"PATH": os.environ["PATH"], "HOME": str(self.folder), **variables})

    def test_kubectl_dumps_a_cluster(self):
        need(*kubernetes.PROGRAMS, "kubectl")
        api = kubernetes.start_api(self.enterContext(ExitStack()), self.folder)
        api.call("POST", "/api/v1/nodes", node("a", "r5.xlarge", "general"))
        pod = {"metadata": {"labels": {"app": "web"}},
               "spec": {"containers": [{"name": "c", "image": "i", "resources": {"requests": {"memory": "2Gi"}}}]}}
        api.call("POST", "/apis/apps/v1/namespaces/default/deployments",
                 {"metadata": {"name": "web"},
                  "spec": {"replicas": 3, "selector": {"matchLabels": {"app": "web"}}, "template": pod}})
        self.run_script("cut-a-bill.md", KUBECONFIG=str(self.folder / "kubeconfig"))
        plan = yaml.safe_load(output("import", self.folder / "cluster.json"))
        self.assertEqual((plan["nodes"][0]["instance"], plan["pods"][0]["memory"], plan["demand"][0]["count"]),
                         ("r5.xlarge", "2Gi", 3))

    def test_nomad_lists_its_clients(self):
        need("nomad", "unshare", "ip")
        if not nomad.can_isolate():
            skip("this system does not allow the namespaces that isolate the agent")
        (listed,) = nomad.ask(agent_for({"mhz": 7000, "memory": "9000Mi", "disk": "5000Mi"}),
                              [{"script": first_script("size-an-autograder.md"), "writes": "clients.json"}])
        (client,) = yaml.safe_load(output("import", self.file("clients.json", listed["text"])))["nodes"]
        self.assertEqual((client["mhz"], client["memory"]), (7000, "9000Mi"))

    def test_prometheus_answers_both_queries(self):
        need("prometheus", "curl")
        kubelet = self.enterContext(HTTPServer((kubernetes.HOST, 0), Kubelet))
        threading.Thread(target=kubelet.serve_forever).start()
        self.addCleanup(kubelet.shutdown)
        targets = [{"targets": [f"{kubernetes.HOST}:{kubelet.server_port}"]}]
        self.file("prometheus.yml", {"scrape_configs": [{"job_name": "k", "scrape_interval": "1s",
                                                         "static_configs": targets}]})
        address = f"{kubernetes.HOST}:{kubernetes.free_ports(1)[0]}"
        self.enterContext(kubernetes.daemon(self.folder, "prometheus", f"--web.listen-address={address}"))

        def has_answered():
            now = int(time.time())
            try:
                self.run_script("oversubscribe-a-hub.md", PROMETHEUS=f"http://{address}", FROM=str(now - 1800),
                                TO=str(now - 60))
            except subprocess.CalledProcessError:
                return False
            return all("jupyter-a" in (self.folder / name).read_text() for name in ("memory.json", "cpu.json"))

        kubernetes.wait_for("prometheus", has_answered, pause=0.5)
        (series,) = answer("advise", self.folder / "memory.json", self.folder / "cpu.json", "--unit", "bytes",
                           "--unit", "cores")["series"]
        self.assertEqual((series["peak_memory_bytes"], round(series["peak_cpu_cores"], 3)), (GI, 0.5))
