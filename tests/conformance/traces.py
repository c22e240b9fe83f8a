"""The real scheduler's traces, from a folder that keeps them or else from a control plane."""

import gzip
import json
from contextlib import ExitStack
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from random import Random

from tests.conformance.feeding import Decision, Feeder, Trace, settings_for
from tests.conformance.kubernetes import PROGRAMS, Json
from tests.conformance.manifests import Scenario, digest, name_of
from tests.conformance.needs import need
from tests.conformance.staging import Stage


def shuffled(scenario: Scenario, chance: Random) -> list[Json]:
    """In half of the orders the pods of low priority tend to come early, so that later ones must preempt them."""
    values = {name_of(each): each["value"] for each in scenario.all("PriorityClass")}
    default = next((each["value"] for each in scenario.all("PriorityClass") if each.get("globalDefault")), 0)
    levels = sorted({default, *values.values()})
    lean = chance.choice([0, 2]) / len(levels)
    return sorted(scenario.pods, key=lambda pod: chance.random() + lean * levels.index(
        values.get(pod["spec"].get("priorityClassName"), default)))


class Traces:
    def __init__(self, stack: ExitStack, folder: Path | None) -> None:
        self.stack = stack
        self.folder = folder

    @cached_property
    def feeder(self) -> Feeder:
        """The control plane starts only when a trace is missing."""
        need(*PROGRAMS)
        return Feeder(Stage(self.stack))

    def of(self, scenario: Scenario, scoring: str, order: str) -> Trace:
        pods = shuffled(scenario, Random(order))
        if not self.folder:
            return self.feeder.trace(scenario, pods, scoring)
        # The name depends on the whole question, so that a changed generator never meets an old answer.
        question = digest(json.dumps([scenario.objects, pods, settings_for(scoring)]))
        file = self.folder / f"{scenario.name}-{scoring}-{question}.json.gz"
        if file.exists():
            kept = json.loads(gzip.decompress(file.read_bytes()))
            return Trace(kept["objects"], [Decision(**each) for each in kept["decisions"]])
        trace = self.feeder.trace(scenario, pods, scoring)
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(".part")
        partial.write_bytes(gzip.compress(json.dumps(asdict(trace)).encode()))
        partial.replace(file)
        return trace
