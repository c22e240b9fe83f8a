"""Feeds pods to the real kube-scheduler one by one, and notes what it decides for each.

Each pod gets exactly one scheduling cycle, on a cluster in which nothing else moves. When that cycle preempts, the
scheduler deletes the victims and nominates their node, and we bind the pod there. Its own retry would cost a second of
back-off, or without back-off would race with the deletions.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from tests.conformance.kubernetes import Json, Refused, pod_spec, scheduler
from tests.conformance.manifests import Scenario, manifest, name_of
from tests.conformance.staging import Stage, path_of

STRATEGIES = {"spread": "LeastAllocated", "pack": "MostAllocated"}
# Without the first, victims are gone before the nomination shows. Without the second, the back-off is always served.
ONE_CYCLE = "--feature-gates=SchedulerAsyncPreemption=false,SchedulerPopFromBackoffQ=false"
PROBE = manifest("Pod", "probe", "default", spec=pod_spec({}, nodeSelector={"no": "such-node"}))
FIRST_START = datetime(2020, 1, 1)


@dataclass
class Decision:
    """The spec is the pod's after admission. The reason says why no node had room for it as things stood."""

    pod: str
    spec: Json
    node: str | None = None
    victims: list[str] = field(default_factory=list)
    reason: str = ""


@dataclass
class Trace:
    """The objects are the scenario's as the API server stored them, which is what kubectl would dump."""

    objects: list[Json]
    decisions: list[Decision]


def settings_for(scoring: str) -> Json:
    """Packing goes without the score for balance, which would pull against it."""
    disabled = [{"name": "NodeResourcesBalancedAllocation"}] if scoring == "pack" else []
    fit = {"name": "NodeResourcesFit", "args": {"scoringStrategy": {"type": STRATEGIES[scoring]}}}
    return {"percentageOfNodesToScore": 100, "podInitialBackoffSeconds": 3600, "podMaxBackoffSeconds": 3600,
            "profiles": [{"schedulerName": "default-scheduler", "plugins": {"score": {"disabled": disabled}},
                          "pluginConfig": [fit]}]}


def decide(stage: Stage, events: Iterator[Json], pod: Json) -> Decision:
    """Leaves the pod on its node, or deletes it if it has none."""
    decision = Decision(name_of(pod), stage.create(pod)["spec"])
    # Whatever is deleted before the pod appears is no victim of it.
    next(event for event in events if event["type"] == "ADDED" and name_of(event["object"]) == decision.pod)
    for event in events:
        seen = event["object"]
        if event["type"] == "DELETED":
            decision.victims.append(name_of(seen))
        elif name_of(seen) == decision.pod:
            if node := seen["spec"].get("nodeName"):
                decision.node = node
                return decision
            if failure := next((each for each in seen["status"].get("conditions", [])
                                if each["type"] == "PodScheduled"), None):
                break
    if not failure or failure["reason"] != "Unschedulable":
        raise Refused(f"the scheduler failed on {decision.pod}: {failure}")
    decision.node, decision.reason = seen["status"].get("nominatedNodeName"), failure["message"]
    if decision.node:
        stage.api.call("POST", f"{path_of(pod)}/binding",
                       {"metadata": {"name": pod["metadata"]["name"]}, "target": {"name": decision.node}})
    else:
        stage.api.call("DELETE", path_of(pod))
    return decision


def settle(stage: Stage, events: Iterator[Json]) -> None:
    """The scheduler hears of placed pods and new ones in separate threads, and a round trip lets the first catch up."""
    decide(stage, events, PROBE)


def start(stage: Stage, pod: Json, turn: int) -> None:
    """Among pods of one priority the scheduler preempts the youngest, and only a kubelet would give them an age."""
    time = FIRST_START + timedelta(seconds=turn)
    stage.api.call("PATCH", f"{path_of(pod)}/status", {"status": {"startTime": f"{time.isoformat()}Z"}})


class Feeder:
    """It keeps one API server. The scheduler starts anew for each trace, so that its first view is complete."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.scenario: Scenario | None = None
        self.stored: list[Json] = []

    def trace(self, scenario: Scenario, pods: list[Json], scoring: str) -> Trace:
        stage = self.stage
        if scenario is not self.scenario:
            self.scenario, self.stored = scenario, stage.load(scenario.objects)
        with scheduler(stage.home, settings_for(scoring), ONE_CYCLE):
            # By the time that the scheduler answers, admission too has heard of the classes and LimitRanges.
            with stage.api.watch_pods() as events:
                settle(stage, events)
            residents = [stage.create(pod) for pod in scenario.all("Pod")]
            decisions = []
            with stage.api.watch_pods() as events:
                settle(stage, events)
                for turn, pod in enumerate(pods):
                    decisions.append(decide(stage, events, pod))
                    if decisions[-1].node:
                        start(stage, pod, turn)
                    if decisions[-1].victims:
                        settle(stage, events)
        stage.delete_pods(residents + pods)
        return Trace(self.stored + residents, decisions)
