from tests.program import PLANS, InFolder, answer, output, plan, run

# Two pods fill a node.
NODE = {"name": "n", "cpu": 4, "memory": "8Gi", "price": 2}
PODS = [{"name": "p", "memory": "4Gi"}, {"name": "big", "memory": "8Gi"}, {"name": "q", "memory": "2Gi"}]


class ReplayTest(InFolder):
    def replay(self, *visits, options=()):
        rows = "".join(f"2026-03-02T{start}:00Z,2026-03-02T{end}:00Z,{shape}\n" for start, end, shape in visits)
        result = answer("replay", "-", "--activity", self.file("a.csv", "start,end,shape\n" + rows), *options,
                        stdin=plan(nodes=[NODE], pods=PODS, autoscaler={"boot": "5m"}))
        self.assertAlmostEqual(result["cost"], 2 * result["node_hours"])
        return round(result["node_hours"] * 60), result["peak_nodes"], result["waited"]

    def assert_lasts(self, replayed, minutes, peak, waited):
        """A node may stay five minutes and a scan or two more, until the autoscaler's second look."""
        self.assertEqual(replayed[1:], (peak, waited))
        self.assertTrue(minutes <= replayed[0] <= minutes + 6 * peak, replayed)

    def test_a_day_by_hand(self):
        # The first node runs 9:00-11:10, the second 9:30-10:40, the third 14:00-15:10.
        day = [("09:00", "10:00", "p"), ("09:02", "11:00", "p"), ("09:30", "10:30", "p"), ("10:10", "10:20", "p"),
               ("14:00", "15:00", "p")]
        self.assert_lasts(self.replay(*day), 130 + 70 + 70, 2, 4)
        self.assertEqual(self.replay(*day, options=("--boot", "0", "--idle", "0")), (120 + 60 + 60, 2, 0))
        # With one node always there, the second is still asked for at 9:30.
        self.assert_lasts(self.replay(*day, options=("--min-nodes", "1")), 370 + 70, 2, 1)

    def test_an_idle_node_is_used_again_until_it_goes(self):
        self.assert_lasts(self.replay(("09:00", "10:00", "p"), ("10:09", "11:00", "p")), 130, 1, 1)
        self.assert_lasts(self.replay(("09:00", "10:00", "p"), ("10:16", "11:00", "p")), 70 + 54, 1, 2)

    def test_a_pod_takes_the_first_room_and_not_the_node_that_boots_for_it(self):
        # The second node is ready at 9:35, and is never used.
        day = [("09:00", "09:31", "big"), ("09:30", "10:00", "p"), ("09:32", "10:00", "p")]
        self.assertEqual(self.replay(*day), (70 + 15, 2, 2))

    def test_spreading_keeps_both_nodes(self):
        day = [("09:00", "12:00", "q")] * 3 + [("09:00", "10:00", "q"), ("09:10", "11:00", "q"),
                                               ("10:05", "12:00", "q")]
        self.assert_lasts(self.replay(*day), 190 + 120, 2, 5)
        self.assert_lasts(self.replay(*day, options=("--placement", "spread")), 190 + 180, 2, 5)

    def test_a_node_that_is_about_to_go_is_used_last(self):
        day = [("09:00", "10:00", "big"), ("09:00", "12:00", "p"), ("10:05", "12:00", "p")]
        self.assert_lasts(self.replay(*day, options=("--placement", "spread")), 70 + 190, 2, 2)

    def test_a_placeholder_boots_the_next_node_ahead(self):
        # The second user takes the last free slot, so a node is asked for at 9:10. It goes when they all have left.
        day = [("09:00", "10:00", "p"), ("09:10", "10:00", "p"), ("09:20", "10:00", "p")]
        self.assertEqual(self.replay(*day, options=("--placeholders", "1")), (70 + 60, 2, 0))

    def test_times_as_people_write_them(self):
        for rows in ("1772442000,1772445600,4Gi", "1772442000000,2026-03-02 11:00+01:00,mem_4",
                     "02.03.2026 09:00,2026/03/02 10:00:00.000 AM,4 GB"):
            result = answer("replay", self.file("plan", plan(nodes=[NODE])), "--activity", "-", "--idle", "0",
                            stdin="Start,End,Shape\r\n" + rows)
            self.assertAlmostEqual(result["node_hours"], 1, places=2)

    def test_bad_activity_is_named(self):
        files = "replay", self.file("plan", plan(nodes=[NODE], pods=PODS)), "--activity", "-"
        for words, row in (("<stdin>:2: the end, 5, is before the start, 9", "9,5,p"),
                           ('<stdin>:2: "bgi" is neither a shape of the plan', "1,2,bgi"),
                           ("the day or the month may come first", "03/02/2026,03/03/2026,p"),
                           ("64 GiB does not fit on n", "1,2,64Gi"), ("no row", "")):
            self.assert_refused(words, *files, stdin="start,end,shape\n" + row)
        self.assert_refused("--boot", *files, "--boot", "5")

    def test_a_run_of_a_spark_application_starts_all_its_pods(self):
        # One driver and five executors of 1408 MiB and a core each, on nodes of four cores.
        result = answer("replay", "-", "--pattern", "workshop", "--days", "1", stdin=plan(
            nodes=[NODE], spark=[{"name": "s", "executor": {"instances": 5}}], demand=[{"shape": "s", "count": 1}]))
        self.assertEqual((result["starts"], result["peak_nodes"]), (6, 2))

    def test_twelve_types_are_compared(self):
        text = plan(nodes=[{**NODE, "name": f"n{number}"} for number in range(20)], pods=PODS,
                    demand=[{"shape": "p", "count": 1}])
        result = answer("replay", "-", "--node", "n0", "--compare", "--boot", "0", stdin=text)
        self.assertEqual(len({each["node"] for each in result["alternatives"]}), 12)

    def test_the_synthetic_workshop(self):
        example = PLANS / "eks-research-hub.yaml"
        small, large = (answer("replay", example, "--node", node, "--days", "1")
                        for node in ("r5.xlarge", "r5.4xlarge"))
        self.assertEqual((small["scale_ups"], large["scale_ups"], small["starts"]), (100, 25, 200))
        self.assertIn("synthetic", output("replay", example, "--node", "r5.xlarge"))
        self.assertNotEqual(small, answer("replay", example, "--node", "r5.xlarge", "--days", "1", "--seed", "2"))


class DemandTest(InFolder):
    def test_rank_and_fleet_give_the_promised_fields(self):
        text = plan(nodes=[NODE], pods=PODS, demand=[{"shape": "p", "count": 5}, {"choice": "64Gi", "count": 0}])
        (candidate,) = answer("rank", "-", stdin=text)["candidates"]
        self.assertEqual((candidate["node"], candidate["nodes"], candidate["cost_per_hour"]), ("n", 3, 6))
        fleet = answer("fleet", "-", stdin=text)
        self.assertEqual((fleet["cost_per_hour"], fleet["lower_bound"], fleet["unplaced"]), (6, 6, {}))
        self.assertEqual([(each["node"], each["count"], each["pods"]) for each in fleet["nodes"]],
                         [("n", 2, {"p": 2}), ("n", 1, {"p": 1})])
        costs = [each["cost_per_hour"] for each in answer("rank", "-", "--catalogue", "gcp", stdin=text)["candidates"]]
        self.assertEqual(costs[:200], sorted(costs[:200]))

    def test_a_choice_that_the_menu_lacks_is_named(self):
        text = plan(nodes=[{**NODE, "choices": ["8Gi"]}], demand=[{"choice": "4Gi", "count": 2}])
        self.assertIn("the menu lacks: 4 GiB on n.", output("fleet", "-", stdin=text))

    def test_volumes(self):
        def ranked(**limits):
            node = {"name": "n", "platform": "eks", "instance": "r5.16xlarge", **limits}
            result = answer("rank", "-", stdin=plan(nodes=[node], demand=[{"choice": "8Gi", "count": 50}]))
            return result["candidates"][0]["nodes"], result["notes"]

        self.assertEqual(ranked(), (1, ["If each user has a disk, check that n can attach 50 volumes."]))
        self.assertEqual(ranked(allocatable={"volumes": 39}), (2, []))
        self.assertEqual(ranked(allocatable={"volumes": 39}, volumes=20), (3, []))

    def test_what_is_missing_is_named(self):
        free = {**NODE, "price": None}
        for command in ("rank", "fleet"):
            self.assert_refused("the demand is empty", command, "-", stdin=plan(nodes=[NODE]))
            self.assert_refused('"ghost"', command, "-", stdin=plan(demand=[{"shape": "ghost", "count": 1}]))
            result = run(command, "-", stdin=plan(nodes=[free], demand=[{"choice": "1Gi", "count": 1}]))
            self.assertIn("no price for n", result.stdout + result.stderr)
