"""Our scheduler against the real one, pod by pod, with the same placements so far.

NODEFIT_PODS    how many generated pods are judged
NODEFIT_SEED    the seed of the clusters and of the orders
NODEFIT_DUMPS   dumps (.json or .json.gz, separated by colons) whose pods are judged too
NODEFIT_ORDERS  in how many orders a dump's pods come, under each scoring
NODEFIT_TRACES  a folder that keeps the real scheduler's answers, and in `failed` the files of each run that fails
"""

import itertools
import json
import os
import shutil
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from tests.conformance.dumpedcluster import dumped_cluster, read_dump
from tests.conformance.feeding import STRATEGIES, Decision
from tests.conformance.kubernetes import Json
from tests.conformance.manifests import Scenario, name_of
from tests.conformance.needs import SEED
from tests.conformance.placements import Imported
from tests.conformance.randomcluster import random_cluster
from tests.conformance.traces import Traces
from tests.program import InFolder

PODS = int(os.environ.get("NODEFIT_PODS", "600"))
DUMPS = [Path(each) for each in os.environ.get("NODEFIT_DUMPS", "").split(":") if each]
ORDERS = int(os.environ.get("NODEFIT_ORDERS", "2"))
TRACES = Path(os.environ["NODEFIT_TRACES"]) if os.environ.get("NODEFIT_TRACES") else None


def agrees(real: Decision, ours: Json) -> bool:
    allowed, by_preemption = ours["allowed"], ours.get("by_preemption", {})
    if real.node is None:
        return not allowed and not by_preemption
    # The real scheduler preempts only when no node has room.
    return not allowed and real.node in by_preemption if real.victims else real.node in allowed


def tally_of(real: Decision, ours: Json) -> Counter[str]:
    outcome = "pending" if real.node is None else "preempting" if real.victims else "placed"
    victims = ours.get("by_preemption", {}).get(real.node, [])
    return Counter({"pods": 1, outcome: 1, "agreed": int(agrees(real, ours)),
                    f"best {outcome}": int(real.node in ours.get("best", [])),
                    "same victims": int(bool(victims) and sorted(victims) == sorted(real.victims))})


def summary(tally: Counter[str]) -> str:
    return (f"{tally['agreed']} of {tally['pods']} pods agreed ({tally['placed']} placed, {tally['pending']} pending, "
            f"{tally['preempting']} preempting); the real node was among our best for {tally['best placed']} of the "
            f"placed and {tally['best preempting']} of the preempting, and {tally['same victims']} had our victims")


def disagreement(pod: Json, real: Decision, ours: Json) -> str:
    return (f"{real.pod} with the labels {pod['metadata'].get('labels')}\n"
            f"real: node {real.node}, victims {real.victims}, reason: {real.reason or 'none, since it had room'}\n"
            f"ours: {json.dumps(ours)}\nspec after admission: {json.dumps(real.spec)}")


class SchedulingTest(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.traces = Traces(self.enterContext(ExitStack()), TRACES)

    def judge(self, run: str, scenario: Scenario, dump: list[Json], scoring: str,
              decisions: list[Decision]) -> Counter[str]:
        tally: Counter[str] = Counter()
        pods = {name_of(pod): pod for pod in scenario.pods}
        with self.subTest(run), ExitStack() as on_failure:
            if TRACES:
                on_failure.callback(shutil.copytree, self.folder / run, TRACES / "failed" / run, dirs_exist_ok=True)
            imported = Imported(dump, self.folder / run)
            answers = imported.ask(scoring, [
                imported.question_for(pods[real.pod]) | {"node": real.node, "victims": real.victims}
                for real in decisions])["pods"]
            pairs = list(zip(decisions, answers, strict=True))
            tally = sum(itertools.starmap(tally_of, pairs), tally)
            if wrong := [turn for turn, pair in enumerate(pairs) if not agrees(*pair)]:
                real, ours = pairs[wrong[0]]
                self.fail(f"NODEFIT_SEED={SEED}, {run}: the pods at {wrong} differ. The first is "
                          + disagreement(pods[real.pod], real, ours))
            on_failure.pop_all()
        # A run that broke off still counts, as pods that did not agree.
        tally["pods"] = len(decisions)
        return tally

    def test_random_clusters(self) -> None:
        tally: Counter[str] = Counter()
        clusters = (random_cluster(SEED, index) for index in itertools.count())
        runs = ((scenario, scoring) for scenario in clusters for scoring in STRATEGIES)
        while tally["pods"] < PODS:
            scenario, scoring = next(runs)
            run = f"{scenario.name}-{scoring}"
            trace = self.traces.of(scenario, scoring, run)
            tally += self.judge(run, scenario, trace.objects, scoring, trace.decisions[:PODS - tally["pods"]])
        print(f"{summary(tally)};", end=" ", flush=True)

    def test_dumps(self) -> None:
        """The import gets the whole dump, because some workloads are known only by their pods."""
        for path in DUMPS:
            tally: Counter[str] = Counter()
            scenario, dump = dumped_cluster(path), read_dump(path)
            for order, scoring in itertools.product(range(ORDERS), STRATEGIES):
                run = f"{scenario.name}-seed-{SEED}-order-{order}-{scoring}"
                tally += self.judge(run, scenario, dump, scoring, self.traces.of(scenario, scoring, run).decisions)
            print(f"\n{path.name}: {summary(tally)};", end=" ", flush=True)
