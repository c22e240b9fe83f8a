"""The histories that operators have. A real JupyterHub 5.4.6 wrote hub.log and events.jsonl."""

import gzip
import json

from tests.program import DATA, InFolder, answer, output, plan, run

CASES = DATA / "cases/history"
PLAN = CASES / "plan.yaml"
HOUR = 3600


def series(pod, start, hours, memory=2**30, **labels):
    """It is sampled every five minutes."""
    return {"metric": {"namespace": "prod", "pod": f"jupyter-{pod}", **labels},
            "values": [[1788771600 + start * HOUR + 300 * step, str(memory)] for step in range(12 * hours)]}


def reply(*result):
    return json.dumps({"status": "success", "data": {"resultType": "matrix", "result": result}})


class HistoryTest(InFolder):
    def replay(self, history, *options, source=PLAN):
        return answer("replay", source, "--activity", history, *options)

    def test_the_hubs_log_has_stays_and_real_waits(self):
        result = self.replay(CASES / "hub.log")
        self.assertEqual((result["starts"], result["never_started"], result["failed"]), (3, 0, 0))
        waits = [float(line.split(" took ")[1].split()[0])
                 for line in (CASES / "hub.log").read_text().splitlines() if "seconds to start" in line]
        self.assertEqual(result["recorded"]["failed"], 1)
        self.assertAlmostEqual(result["recorded"]["wait_seconds"]["mean"], sum(waits) / 3, places=3)

    def test_each_source_says_what_it_cannot_tell(self):
        for name, starts, words in (("events.jsonl", 3, "no sizes, no waits and no failed starts"),
                                    ("requests.json", 1, "a shorter stay may be missing"),
                                    ("running.json", 55, "does not say who came or left"),
                                    ("running.csv", 55, "does not say who came or left"),
                                    ("noshape.csv", 1, "Where the record has no size")):
            with self.subTest(name):
                result = self.replay(CASES / name)
                self.assertEqual((result["starts"], result["failed"]), (starts, 0))
                self.assertIn(words, " ".join(result["notes"]))

    def test_servers_that_run_as_a_record_begins_wait_for_nothing(self):
        result = self.replay(CASES / "already-running.csv", source=CASES / "already-running.plan.yaml")
        self.assertEqual((result["starts"], result["waited"], result["failed"]), (2, 0, 0))

    def test_only_the_uid_parts_two_stays_of_one_pod(self):
        parted = self.file("a.json", reply(series("ana", 0, 2, uid="1"), series("ana", 2, 2, uid="2")))
        joined = self.file("b.json", reply(series("ana", 0, 4)))
        self.assertEqual((self.replay(parted)["starts"], self.replay(joined)["starts"]), (2, 1))

    def test_a_stay_goes_on_from_one_reply_into_the_next(self):
        first = self.file("a.json", reply(series("ana", 0, 2, uid="1")))
        second = self.file("b.json.gz", gzip.compress(reply(series("ana", 2, 2, uid="1")).encode()))
        self.assertEqual(self.replay(first, "--activity", second)["starts"], 1)

    def test_more_series_of_the_same_servers_change_nothing(self):
        stays = [series(f"u{user}", day * 24, 2, 4 * 2**30) for day in (0, 1) for user in range(20)]
        moments = [each | {"metric": each["metric"] | {"__name__": "kube_pod_created"}} for each in stays]
        sizes, times = self.file("a.json", reply(*stays)), self.file("b.json", reply(*moments))
        for first, second in ((sizes, sizes), (sizes, times), (times, sizes)):
            result = self.replay(first, "--activity", second)
            # A node holds eight of the largest choice.
            self.assertEqual((result["starts"], result["peak_nodes"]), (40, 3))

    def test_another_hubs_users_are_not_this_ones(self):
        self.file("v.yaml", {"singleuser": {"memory": {"guarantee": "1G"}}})
        history = self.file("a.json", reply(series("ana", 0, 2), series("bo", 0, 2, namespace="other")))

        def source(name):
            return self.file("p.yaml", plan(nodes=[{"platform": "eks", "instance": "r5.xlarge"}],
                                            hubs=[{"name": name, "values": ["v.yaml"]}]))

        result = self.replay(history, source=source("prod"))
        self.assertEqual((result["starts"], result["budget"]["people"]), (1, 1))
        self.assert_refused("none is named like a hub", "replay", source("main"), "--activity", history)

    def test_a_class_in_a_timetable_waits(self):
        for days in ([7], [7, 8]):
            rows = "".join(f"2026-09-0{day}T09:00:00Z,2026-09-0{day}T11:00:00Z\n" * 9 for day in days)
            self.assertEqual(self.replay(self.file("a.csv", "start,end\n" + rows))["waited"], 9 * len(days))

    def test_grafanas_csv_gives_the_same_as_the_reply(self):
        rows = "".join(f"2026-09-07 {9 + step // 12:02}:{step % 12 * 5:02}:00,1 GiB,{'1 GiB' * (step >= 12)}\n"
                       for step in range(36))
        table = self.file("Memory Requests-data-2026-09-08.csv", '"Time","ana - (prod)","bo - (prod)"\n' + rows)
        results = [self.replay(each) for each in
                   (table, self.file("a.json", reply(series("ana", 0, 3), series("bo", 1, 2))))]
        for result in results:
            self.assertEqual((result["starts"], result["peak_nodes"]), (2, 1))
            self.assertAlmostEqual(result["node_hours"], 3 + 10 / 60, delta=0.2)

    def test_more_people_is_one_option(self):
        history = self.file("a.json", reply(*(series(f"u{user}", 1 + user % 3, 2) for user in range(100))))
        self.assertEqual(self.replay(history, "--attendance", "130%")["starts"], 130)

    def test_an_open_end_lasts_to_the_end_of_the_record(self):
        history = self.file("a.csv", "start,end\n2026-09-07T10:00:00Z,\n2026-09-07T11:00:00Z,2026-09-07T15:00:00Z\n")
        result = self.replay(history)
        self.assertEqual(result["starts"], 2)
        self.assertAlmostEqual(result["node_hours"], 5 + 10 / 60, delta=0.1)

    def test_no_name_of_a_user_comes_out(self):
        history = self.file("a.json", reply(series("zebedee", 0, 2), series("bo", 1, 2)))
        output("report", PLAN, "--activity", history, "-o", self.folder / "r.html")
        for text in ((self.folder / "r.html").read_text(), output("replay", PLAN, "--activity", history, "--json")):
            self.assertNotIn("zebedee", text)

    def test_what_is_no_history_is_refused(self):
        whole = reply(series("ana", 0, 2), series("bo", 1, 2))
        launch = '{"timestamp": "2026-09-07T10:00:00+00:00", "schema": "binderhub.jupyter.org/launch"}\n'
        instant = reply({"metric": {"pod": "jupyter-ana"}, "value": [1788771600, "1"]})
        for words, text in (("requests to launch", launch), ("query_range", instant), ("no server runs", reply()),
                            ("fractions", "Time,ana\n2026-09-07 09:00:00,0.6\n2026-09-07 09:05:00,1.2\n"),
                            ("this is no history", "a,b\n1,2\n"), ("a.txt:1", whole[:-200])):
            with self.subTest(words):
                self.assert_refused(words, "replay", PLAN, "--activity", self.file("a.txt", text))

    def test_two_kinds_of_history_are_not_added_up(self):
        result = run("replay", PLAN, "--activity", CASES / "hub.log", "--activity", CASES / "events.jsonl")
        self.assertEqual(result.returncode, 2)
        self.assertIn("would count twice", result.stderr)
