"""Puts questions to a real, throw-away Nomad agent.

The agent runs unprivileged in private user, network and process namespaces, so it sees only its own loopback, leaves
cgroups alone and ends when the questions do. Needs Linux, nomad, unshare and ip.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PORT = 24646  # Always free: nothing else lives in the private network namespace.
ADDRESS = f"http://127.0.0.1:{PORT}"
WORKDIR_VARIABLE = "NODEFIT_NOMAD_WORKDIR"  # Set only inside the namespaces.
UNSHARE = (
    "unshare --user --map-user=65534 --map-group=65534 --keep-caps"
    " --net --pid --mount-proc --kill-child"
).split()


def agent_config(node: Json, work: Path) -> Json:
    return {
        "name": "node-1",
        "datacenter": node["datacenter"],
        "data_dir": str(work / "data"),
        "log_level": "WARN",
        "bind_addr": "127.0.0.1",
        "advertise": dict.fromkeys(("http", "rpc", "serf"), "127.0.0.1"),
        "ports": {"http": PORT, "rpc": PORT + 1, "serf": PORT + 2},
        "disable_update_check": True,
        "reporting": {"license": {"enabled": False}},
        # The agent polls Consul even with all three switches off, hence the dead socket.
        "consul": {
            "address": f"unix://{work}/no-consul.sock",
            "auto_advertise": False,
            "client_auto_join": False,
            "server_auto_join": False,
        },
        "client": {
            "network_interface": "lo",
            "node_pool": node["pool"],
            "node_class": node["class"],
            "meta": node["meta"],
            "cpu_disable_dmidecode": True,
            "cpu_total_compute": node["mhz"],
            "memory_total_mb": node["memory"],
            "disk_total_mb": node["disk"],
            "node_max_allocs": node["max_allocs"],
            "reserved": {
                "cpu": node["reserved_mhz"],
                "memory": node["reserved_memory"],
                "disk": node["reserved_disk"],
            },
            "options": {
                # Leaves out the cloud metadata, Consul and Vault probes.
                "fingerprint.allowlist": "arch,cpu,host,memory,network,nomad,signal,storage",
                "driver.allowlist": "raw_exec",
            },
        },
    }


def api(path: str, body: Json | None = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    with urllib.request.urlopen(ADDRESS + path, data, timeout=120) as response:
        return json.load(response)


def node_is_ready() -> bool:
    try:
        nodes = api("/v1/nodes")
    except OSError:
        return False
    return any(node["Status"] == "ready" and node["Drivers"] for node in nodes)


def start_agent(node: Json, work: Path) -> None:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    # Nomad gives out a static port once for each address of a client.
    subprocess.run(["ip", "-6", "address", "flush", "dev", "lo"], check=True)
    config, log = work / "agent.json", work / "agent.log"
    config.write_text(json.dumps(agent_config(node, work)))
    with log.open("w") as sink:
        agent = subprocess.Popen(
            ["nomad", "agent", "-dev", f"-config={config}"],
            stdin=subprocess.DEVNULL, stdout=sink, stderr=sink,
        )
    deadline = time.monotonic() + 60
    while not node_is_ready():
        if agent.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"the agent did not start:\n{log.read_text()}")
        time.sleep(0.05)


def add_client(node: Json, work: Path, number: int) -> None:
    """As start_agent() does, and in the same namespaces."""
    config = agent_config(node, work / f"client-{number}")
    config |= {"name": f"client-{number}", "ports": {"http": PORT + 10 + number}}
    config["client"] |= {"enabled": True, "servers": [f"127.0.0.1:{PORT + 1}"]}
    config["client"]["options"]["driver.raw_exec.enable"] = "1"
    path = work / f"client-{number}.json"
    path.write_text(json.dumps(config))
    subprocess.Popen(["nomad", "agent", f"-config={path}"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                     stderr=subprocess.DEVNULL)


def unplaced(clients: list[Json], jobs: list[Json], scoring: str, work: Path) -> list[str]:
    """Starts the jobs one by one, and names those that find no room."""
    for number, client in enumerate(clients):
        add_client(client, work, number)
    deadline = time.monotonic() + 120
    while sum(node["Status"] == "ready" and bool(node["Drivers"]) for node in api("/v1/nodes")) <= len(clients):
        if time.monotonic() > deadline:
            raise RuntimeError("the clients did not start")
        time.sleep(0.2)
    api("/v1/operator/scheduler/configuration", {"SchedulerAlgorithm": scoring})
    failed = []
    for job in jobs:
        evaluation = api("/v1/jobs", {"Job": job})["EvalID"]
        while (result := api(f"/v1/evaluation/{evaluation}"))["Status"] == "pending":
            time.sleep(0.02)
        failed += [job["ID"]] if result.get("FailedTGAllocs") else []
    return failed


def nomad(*arguments: str) -> str:
    result = subprocess.run(["nomad", *arguments], capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError(f"nomad {arguments}: {result.stderr}{result.stdout}")
    return result.stdout


def parsed(question: Json, work: Path) -> Json:
    """The job that Nomad's own parser makes of the text."""
    path = work / ("job.json" if question["text"].startswith("{") else "job.nomad.hcl")
    path.write_text(question["text"])
    flags = ["-json"] if path.suffix == ".json" else [f"-var={variable}" for variable in question["variables"]]
    nomad("job", "validate", *flags, str(path))
    job: Json = json.loads(nomad("job", "run", "-output", *flags, str(path)))["Job"]
    return job


def count(job: Json, offer: int) -> Json:
    """A dry run of `offer` copies of the job's one active group on the empty node."""
    (group,) = (group for group in job["TaskGroups"] if group["Count"] != 0)
    group["Count"] = offer
    job["ParameterizedJob"] = None
    for task in group["Tasks"]:
        task["DispatchPayload"] = None
    failure = (api(f"/v1/job/{job['ID']}/plan", {"Job": job})["FailedTGAllocs"] or {}).get(group["Name"])
    if not failure:
        return {"placed": offer, "exhausted": None}
    (exhausted,) = failure["DimensionExhausted"] or failure["ConstraintFiltered"] or ["no node"]
    return {"placed": offer - 1 - failure["CoalescedFailures"], "exhausted": exhausted}


def run(job: Json) -> Json:
    """Registers the job, dispatches it if it is parameterized, and waits for its one allocation to end."""
    api("/v1/jobs", {"Job": job})
    name = job["ID"]
    if job.get("ParameterizedJob"):
        name = api(f"/v1/job/{name}/dispatch", {"Meta": {"submission": "42"}})["DispatchedJobID"]
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        allocations = api(f"/v1/job/{name}/allocations")
        if allocations and allocations[0]["ClientStatus"] in ("complete", "failed"):
            return {"id": job["ID"], "statuses": [each["ClientStatus"] for each in allocations],
                    "output": nomad("alloc", "logs", allocations[0]["ID"])}
        time.sleep(0.1)
    raise RuntimeError(f"{name} never ended")


def start_system_job(size: Json) -> None:
    task = {"Name": "t", "Driver": "raw_exec", "Config": {"command": "/bin/sleep", "args": ["600"]},
            "Resources": {"CPU": size["mhz"], "MemoryMB": size["memory"]}}
    api("/v1/jobs", {"Job": {"ID": "agent", "Type": "system", "NodePool": "all", "Datacenters": ["*"],
                             "TaskGroups": [{"Name": "g", "Tasks": [task]}]}})
    for _ in range(600):
        if api("/v1/job/agent/allocations"):
            return
        time.sleep(0.1)
    raise RuntimeError("the system job was never placed")


def answer(question: Json, work: Path) -> Json:
    if "clients" in question:
        return {"unplaced": unplaced(question["clients"], question["jobs"], question["scoring"], work)}
    if "get" in question:
        return {"body": api(question["get"].replace("NODE", api("/v1/nodes")[0]["ID"]))}
    if "script" in question:
        subprocess.run(["sh", "-ec", question["script"]], cwd=work, check=True)
        return {"text": (work / question["writes"]).read_text()}
    job = parsed(question, work)
    if "register" in question:
        api("/v1/jobs", {"Job": job})
        return {"Job": api(f"/v1/job/{job['ID']}")}
    if "parse" in question:
        return {"Job": job}
    try:
        return count(job, question["offer"]) if "offer" in question else run(job)
    except urllib.error.HTTPError as error:
        raise RuntimeError(f"Nomad refused:\n{error.read().decode()}\n{question['text']}") from None


def can_isolate() -> bool:
    return subprocess.run([*UNSHARE, "true"], capture_output=True).returncode == 0


def ask(node: Json, questions: list[Json]) -> list[Json]:
    """A question is {text, variables} to run a job, with `offer` to count its placements or `parse` to get its JSON.

    With `register` it gives the JSON that the server makes of the job.

    Or it is {get}: a path of the API, in which NODE stands for the node's ID. Or {clients, jobs, scoring}:
    more nodes, and what to start on them all. Or {script, writes}: shell commands, and the file that they leave.
    """
    with tempfile.TemporaryDirectory(prefix="nodefit-nomad-") as work:
        # A bare environment keeps the caller's tokens, proxies and addresses out.
        env = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "NOMAD_ADDR": ADDRESS}
        env |= dict.fromkeys(("HOME", "TMPDIR", WORKDIR_VARIABLE), work)
        request = json.dumps([node, questions])
        answers: list[Json] = json.loads(
            subprocess.check_output([*UNSHARE, sys.executable, __file__], env=env, input=request, text=True))
        return answers


def main() -> None:
    if os.getpid() != 1 or WORKDIR_VARIABLE not in os.environ:
        sys.exit("the agent may only start inside the namespaces that ask() makes")
    work = Path(os.environ[WORKDIR_VARIABLE])
    node, questions = json.load(sys.stdin)
    start_agent(node, work)
    if node["system_job"]:
        start_system_job(node["system_job"])
    json.dump([answer(question, work) for question in questions], sys.stdout)


if __name__ == "__main__":
    main()
