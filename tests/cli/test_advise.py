import gzip

import yaml

from tests.program import InFolder, answer, output, plan

MI, GI = 2**20, 2**30
HEAD = "time,name,cpu_cores,memory_bytes\n"


def rows(name, samples):
    return "".join(f"{time},{name},{cpu},{memory}\n" for time, cpu, memory in samples)


def steady(name, cpu, memory, start=0):
    return rows(name, [(start + 60 * minute, cpu, memory) for minute in range(60)])


def crunchstat(prefix, mebibytes, cores, more=""):
    return (f"{prefix} notice: reading stats from /sys\n{prefix} mem 0 cache 0 swap {mebibytes * MI} rss\n"
            f"{prefix} cpu 9.0 user 0.0 sys 8 cpus -- interval 10.0 seconds {10 * cores} user 0.0 sys\n" + more)


class AdviseTest(InFolder):
    def advised(self, *contents, options=()):
        files = [self.file(f"usage{number}", content) for number, content in enumerate(contents)]
        self.result = answer("advise", *files, *options)
        return [(each["verdict"], each["cpu_milli"], each["memory_bytes"] and each["memory_bytes"] / MI)
                for each in self.result["series"]]

    def test_a_burst_of_samples_does_not_set_the_cpu(self):
        burst = rows("a", [(3600 + second, 8, 1000 * MI) for second in range(100)])
        self.assertEqual(self.advised(HEAD + steady("a", 0.3, 500 * MI) + burst), [("ok", 300, 1150)])
        self.assertEqual(self.advised(HEAD + steady("a", 0.3, 500 * MI) + burst,
                                      options=("--percentile", "100", "--margin", "0%")), [("ok", 8000, 1000)])

    def test_samples_of_one_minute_weigh_alike(self):
        # The seconds were dropped. One sample in four is at 2 cores, wherever it stands among them.
        for busy in range(4):
            samples = [(60 * (tick // 4), 2 if tick % 4 == busy else 0.1, 1000 * MI) for tick in range(240)]
            self.assertEqual(self.advised(HEAD + rows("a", samples)), [("ok", 2000, 1150)])

    def test_never_zero_and_never_from_zero(self):
        text = (HEAD + steady("idle", 0, 0) + steady("no cpu", "", 100 * MI) + steady("no memory", 2, "NaN")
                + rows("brief", [(0, 1, GI), (60, 1, GI)]) + steady("blip", 0, 0) + rows("blip", [(3600, 0.61, 0)]))
        self.assertEqual(self.advised(text), [("no-usage", None, None), ("ok", None, 115), ("ok", 2000, None),
                                              ("too-little-data", None, None), ("ok", 10, None)])
        self.assertIn("120 values", self.result["notes"][0])

    def test_a_request_is_too_small_or_too_large(self):
        self.advised(HEAD + steady("a", 2, GI), options=("--request-cpu", "1", "--request-memory", "8Gi"))
        self.assertEqual(self.result["series"][0]["remarks"],
                         ["The request of 8 GiB of memory is too large.", "The request of 1 CPU is too small."])

    def test_arvados_steps(self):
        old, new = "2015-12-10_06:34:30 zzzzz-8i9sb-abc 28005 0 stderr crunchstat:", "2018-10-03T18:21:17.8247Z"
        for used, cores, advice in ((1, 0, (None, 972)), (972, 1.0001, (2000, 972)), (973, 3.33, (4000, 1945)),
                                    (7500, 1, (1000, 7782)), (7783, 0.1, (1000, 8755))):
            log = gzip.compress(crunchstat(old, used, cores).encode())
            self.assertEqual(self.advised(log, options=("--rule", "arvados")), [("ok", *advice)])
        keep = f"{new} crunchstat: net:keep0 0 tx 1000 rx\n{new} crunchstat: blkio:0:0 0 write 700 read\n"
        self.advised(crunchstat(new, 67, 0.24, keep), options=("--rule", "arvados"))
        series = self.result["series"][0]
        self.assertEqual((series["memory_bytes"], series["keep_cache_bytes"]), (1020054732, 512 * MI))
        self.assertEqual(self.advised(keep, options=("--rule", "arvados")), [("no-usage", None, None)])

    def test_prometheus_is_asked_for_its_unit(self):
        def reply(value, **labels):
            values = [[60 * minute + 0.5, str(value)] for minute in range(20)] + [[1300, "NaN"], [1360, "+Inf"]]
            return {"status": "success", "data": {"result": [{"metric": {"pod": "p", **labels}, "values": values}]}}

        self.assert_refused("give --unit", "advise", self.file("m", reply(100 * MI)))
        self.assertEqual(self.advised(reply(100 * MI), reply(0.25), options=("--unit", "bytes", "--unit", "cores")),
                         [("ok", 250, 115)])
        self.assertEqual(self.advised(reply(100 * MI, __name__="memory_bytes")), [("ok", None, 115)])
        self.assert_refused("is a counter", "advise", self.file("m", reply(1, __name__="cpu_seconds_total")))
        self.assert_refused("too many", "advise", self.file("m", {"status": "error", "error": "too many"}))
        self.assert_refused("matched nothing", "advise", self.file("m", {"data": {"result": []}}))

    def test_grafanas_forms(self):
        def table(cells, separator=",", head="Time,a"):
            lines = [head] + [f"2024-05-01 13:{minute:02}:00,{cells}" for minute in range(20)]
            return "\r\n".join(lines).replace(",", separator).replace("|", ",")

        for text in (table("100 MiB"), "\ufeffsep=,\n" + table("100 MiB"), table("100 MiB", "\t").encode("utf-16"),
                     table("104|857 MB", ";")):
            self.assertEqual(self.advised(text), [("ok", None, 115)])
        self.assertEqual(self.advised(table("100 m,1.5", head='"Time","a","b"')),
                         [("ok", 100, None), ("ok", 1500, None)])
        long_form = "Series;Time;Value\n" + "".join(f"a;{60000 * minute + 10**12};100\n" for minute in range(20))
        self.assertEqual(self.advised(long_form + "a;1000001200000;null", options=("--unit", "MiB")),
                         [("ok", None, 115)])
        self.assert_refused("the unit of its plain numbers", "advise", self.file("g", table("45%")))

    def test_sacct(self):
        text = ("JobID|JobName|State|Elapsed|AllocCPUS|TotalCPU|ReqMem|MaxRSS\n"
                "1|long|COMPLETED|1-00:00:00|4|2-00:00:00|1Gc|\n"
                "1.batch|batch|COMPLETED|1-00:00:00|4|2-00:00:00||1000M\n"
                "1.extern|extern|COMPLETED|1-00:00:00|4|00:00.001||4848K\n"
                "2_1|quick|COMPLETED|00:00:30|1|00:15.000|1G|\n2_1.0|a.out|COMPLETED|00:00:30|1|00:15.000||102400K\n")
        self.assertEqual(self.advised(text), [("ok", 2000, 1150), ("ok", 500, 115)])
        self.assertEqual(self.result["series"][0]["request_memory_bytes"], 4 * GI)
        self.assertIn("batch the work", self.result["series"][1]["remarks"][-1])
        for mark in "|,":
            quoted = "".join('"' + line.replace("|", f'"{mark}"') + '"\n' for line in text.splitlines())
            self.assertEqual(self.advised(quoted), [("ok", 2000, 1150), ("ok", 500, 115)])

    def test_sacct_knows_what_ran_together_and_what_was_killed(self):
        text = "JobID|JobName|State|Elapsed|ReqMem|MaxRSS\n1|a|OUT_OF_MEMORY|10:00|8G|7G\n" + "".join(
            f"2_{task}|a|COMPLETED|10:00|64G|9G\n" for task in range(50))
        self.assertEqual(self.advised(text), [("ok", None, 10599)])
        self.assertEqual(yaml.safe_load(output("advise", "-", "--adopt", stdin=text))["demand"][0]["count"], 50)

    def test_a_number_that_is_not_understood_is_not_passed_over(self):
        self.assert_refused('"4,096" has a comma', "advise", self.file("u", HEAD + '0,a,1,"4,096"'))
        self.assertEqual(self.advised(HEAD + steady("a", "45%", "100Mi")), [("ok", 450, 115)])

    def test_closing_the_loop(self):
        node = {"name": "n", "cpu": 8, "memory": "32Gi", "price": 8, "choices": ["2Gi", "4Gi", "8Gi"]}
        options = ("--plan", self.file("plan", plan(headroom="0%", nodes=[node])), "--request-memory", "8Gi")
        text = HEAD + steady("a", 1, GI) + steady("b", 1, GI, 1800) + steady("c", 1, GI, 9000) + steady("d", 1, 2 * GI)
        self.advised(text, options=options)
        self.assertEqual([each["held_by"] for each in self.result["series"]], ["mem_2"] * 3 + ["mem_4"])
        self.assertIn("10 GiB for $2.50 an hour as advised, against 32 GiB for $8.00", self.result["saving"])
        adopted = yaml.safe_load(output("advise", "-", "--adopt", *options, stdin=text + steady("e", 1, 10 * GI)))
        self.assertEqual(adopted["demand"], [{"shape": "used-16Gi-1cpu", "count": 1}, {"choice": "2Gi", "count": 2},
                                             {"choice": "4Gi", "count": 1}])
