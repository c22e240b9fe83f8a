"""The drills on the real API server, controllers and scheduler, for today's nodes and for the proposed ones.

NODEFIT_CLUSTERS  how many seeded clusters are rehearsed, or a range of them such as 10-20
"""

import os
from collections import Counter
from contextlib import ExitStack
from random import Random

from tests.conformance.kubernetes import PROGRAMS
from tests.conformance.livecluster import LiveCluster
from tests.conformance.manifests import GROUP, INSTANCE, ZONE
from tests.conformance.needs import SEED, need
from tests.conformance.randomservices import pool_node, random_services
from tests.program import InFolder, json_of, output

CLUSTERS = range(*map(int, os.environ.get("NODEFIT_CLUSTERS", "2").split("-")))


def changes_for(live, proposal, chance):
    """Gives the nodes to add and those to remove, so that each zone of each pool has the proposed count."""
    added, removed = [], []
    for pool in proposal["pools"]:
        nodes = [each for each in live.nodes if each["metadata"]["labels"][GROUP] == pool["name"]]
        for zone in sorted({each["metadata"]["labels"][ZONE] for each in nodes}):
            own, wanted = [each for each in nodes if each in live.nodes_in(zone)], pool["zones"].get(zone, 0)
            removed += chance.sample(own, max(0, len(own) - wanted))
            added += [pool_node(f"{pool['name']}-{zone}-{i}", pool["name"], own[0]["metadata"]["labels"][INSTANCE],
                                zone) for i in range(len(own), wanted)]
    return added, chance.sample(removed, len(removed))


class DrillTest(InFolder):
    def play(self, live, name, ours, drill, must_all_run=True):
        if ours is None:
            return
        # A slow machine must not fail a drill that we pass, and an unlucky order must not fail it before it starts.
        live.patience = 20 if ours else 3
        real = (self.is_untouched or any(map(live.deploy, (False, True, True))) or not must_all_run) and drill()
        self.is_untouched = real and name.endswith(("steady", "move"))
        self.tally[ours, real] += 1
        if ours != real:
            (self.wrong if ours else self.cautious).append(name)

    def play_all(self, live, name, verdicts, chance):
        node = chance.choice(live.nodes)
        drills = {"steady": lambda: True, "rollout": live.roll_out, "drain": live.drain, "peak": live.scale_to_peak,
                  "node-loss": lambda: live.survives([node]),
                  "zone-loss": lambda: live.survives(live.nodes_in(node["metadata"]["labels"][ZONE]))}
        for key, drill in drills.items():
            self.play(live, f"{name} {key}", verdicts[key] if verdicts["steady"] or key == "steady" else None, drill)

    def rehearse(self, index):
        chance = Random(f"{SEED}/{index}")
        with ExitStack() as stack:
            live = LiveCluster(stack, random_services(SEED, index))
            self.is_untouched = live.deploy()
            plan = self.file("plan.yaml", output("import", self.file("dump.json", live.dump())))
            drills = json_of("rehearse", plan)["drills"]
            today, proposed = ({each["name"]: each[side] for each in drills} for side in ("today", "proposed"))
            self.play_all(live, f"{index} today", today, chance)
            added, removed = changes_for(live, json_of("fleet", plan)["proposal"], chance)
            if added or removed:
                self.play(live, f"{index} move", proposed["move"], lambda: live.move(added, removed), today["steady"])
                live.add([each for each in added if each not in live.nodes])
                live.remove([each for each in removed if each in live.nodes])
                self.play_all(live, f"{index} proposed", proposed, chance)

    def test_no_drill_that_we_pass_fails_there(self):
        need(*PROGRAMS, "kube-controller-manager")
        self.tally, self.wrong, self.cautious = Counter(), [], []
        for index in CLUSTERS:
            self.rehearse(index)
        tally = self.tally
        print(f"{len(CLUSTERS)} clusters: of {tally[True, True] + tally[True, False]} drills that we pass, "
              f"{tally[True, False]} failed there; of {tally[False, True] + tally[False, False]} that we fail, "
              f"{tally[False, True]} passed there {self.cautious};", end=" ", flush=True)
        self.assertEqual(self.wrong, [])
        self.assertGreater(tally[True, True], 0)
