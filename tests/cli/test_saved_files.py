"""Each reader, on its sample as editors, spreadsheets and other machines would leave it."""

import os
import re
import textwrap

from tests.program import EXAMPLES, ROOT, InFolder, answer, run

SAMPLES = ROOT / "tests/fuzz/inputs"
PLAN = SAMPLES / "plan/seed-small.yaml"
COMMANDS = {"plan": ["fit"], "import": ["import"], "audit": ["audit"], "yarn": ["scale"],
            "usage": ["advise", "--unit", "bytes"], "visits": ["replay", PLAN, "--activity"]}

ANY_TEXT = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "PowerShell's UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "spaces at line ends": lambda text: text.replace("\n", "  \n"),
    "empty lines at the end": lambda text: text + "\n\n",
}
BY_ENDING = {
    ".csv": {
        "a title": lambda text: "Export of März\n\n" + text,
        "a dated title": lambda text: "Date,2026-03-01\n" + text,
        "empty rows": lambda text: text.replace("\n", "\n,,\n"),
        "stray spaces": lambda text: text if '"' in text else text.replace(",", " , "),
        "semicolons": lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text.replace(",", ";")),
        "capitals": lambda text: re.sub(r"^\W*\w+", lambda title: title[0].upper(), text),
        "German dates": lambda text: re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\3.\2.\1", text),
        "month names": lambda text: re.sub(r"(\d{4})-03-0?(\d+)", r"\2 Mar \1", text),
    },
    ".json": {"a warning first": lambda text: "Warning: v1 ComponentStatus is deprecated\n" + text,
              "indented": lambda text: textwrap.indent(text, "    ")},
}


def samples():
    return [(COMMANDS[path.parent.name], path) for path in sorted(SAMPLES.glob("*/seed-*"))
            if path.parent.name in COMMANDS]


class SavedFilesTest(InFolder):
    def result(self, command, name, content, **options):
        result = run(*command, self.file(name, content), "--json", **options)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return result.stdout

    def test_each_way_of_saving_gives_the_clean_result(self):
        for command, path in samples():
            clean = self.result(command, path.name, path.read_text())
            for way, change in {**ANY_TEXT, **BY_ENDING.get(path.suffix, {})}.items():
                with self.subTest(sample=path.name, way=way):
                    self.assertEqual(self.result(command, path.name, change(path.read_text())), clean)

    def test_locale_and_time_zone_change_nothing(self):
        others = [(command, EXAMPLES / "spark-etl.yaml") for command in (["rank"], ["fleet"], ["fit"])]
        for command, path in samples() + others:
            results = {self.result(command, path.name, path.read_text(), env={**os.environ, "LC_ALL": name, "TZ": zone})
                       for name, zone in (("C", "UTC"), ("de_DE.UTF-8", "CET-1CEST,M3.1.0,M10.5.0"),
                                          ("tr_TR.UTF-8", "<+0545>-5:45"), ("ar_EG.UTF-8", "HST10"))}
            self.assertEqual(len(results), 1, path.name)

    def test_what_is_ambiguous_is_asked_about(self):
        self.assert_refused("46083.375 look like a spreadsheet's day numbers", "replay", PLAN, "--activity", "-",
                            stdin="start,end,shape\n46083.375,46083.5,8Gi")
        self.assert_refused(":2: allocatedMB: write 3.000 with no mark", "scale", "-",
                            stdin="activeNodes;allocatedMB;availableMB\n2;3.000;0")
        for cell in ("1.024", "1.024 MiB"):
            self.assert_refused(':2: "1.024" can be read two ways', "advise", "-",
                                stdin="time;name;memory_mib\n0;a;" + cell)
        for words, row in (("day numbers", "46083,46084,8Gi"), ("without their marks", "20261201,20261202,8Gi"),
                           ("without their marks", "202612010900,202612011000,8Gi"),
                           ("without their marks", "20261201090000,20261201100000,8Gi"),
                           (":2: a spreadsheet has rounded", "1.79612E+09,1.79613E+09,8Gi"),
                           ("is not a time", "2026-12-01 09:00+99,2026-12-01 10:00,8Gi"),
                           ("is not a time", "2026-12-01 09:00,2026-12-01 24:59,8Gi"),
                           (":2: a row is one pod", "0,60,8Gi,30")):
            self.assert_refused(words, "replay", PLAN, "--activity", "-", stdin="start,end,shape,count\n" + row)
        self.assert_refused(":2: this row has 4 cells", "scale", "-",
                            stdin="activeNodes,allocatedMB,availableMB\n2,3,000,0")

    def test_thousands_that_can_mean_nothing_else(self):
        for number in ('"1,048,576"', "1.048.576", "1\xa0048\xa0576"):
            series = answer("advise", "-", stdin=f"time,name,memory_bytes\n0,a,{number}")["series"]
            self.assertEqual(series[0]["peak_memory_bytes"], 2**20)

    def test_thousands_and_decimals_between_semicolons(self):
        for number, peak in (("1.024,5", 1024.5), ("1\u202f024,5", 1024.5), ("1.250 GiB", 1280), ("1024.5", 1024.5)):
            series = answer("advise", "-", stdin=f"time;name;memory_mib\n0;a;{number}")["series"]
            self.assertEqual(series[0]["peak_memory_bytes"], peak * 2**20)

    def test_rows_that_are_no_data(self):
        result = answer("import", "-", stdin="name,cpu,memory\na,4,8\nTotal,4,8\n")
        self.assertEqual([node["name"] for node in result["nodes"]], ["a"])
        series = answer("advise", "-", stdin="MaxRSS|Elapsed|JobID\n---|---|---\n|01:00|7\n2M|01:00|7.0")["series"]
        self.assertEqual([(each["name"], each["peak_memory_bytes"]) for each in series], [("7", 2**21)])
