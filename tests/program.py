"""Runs the built program, for the tests of the command line and the conformance check."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests/data"
EXAMPLES = ROOT / "resources/examples"
PLANS = DATA / "plans"
PROGRAM = os.environ.get("NODEFIT", str(ROOT / "build/bin/nodefit"))


def run(*arguments: object, stdin: str = "", **options: Any) -> subprocess.CompletedProcess[str]:
    """With no display, which no command may need."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR")
    options.setdefault("env", {key: value for key, value in os.environ.items() if key not in hidden})
    command = [PROGRAM, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=600, **options)


def output(*arguments: object, stdin: str = "") -> str:
    result = run(*arguments, stdin=stdin)
    if result.returncode != 0:
        raise AssertionError(f"nodefit {arguments} ended with {result.returncode}: {result.stderr}")
    return result.stdout


def answer(*arguments: object, stdin: str = "") -> Any:
    return json.loads(output(*arguments, "--json", stdin=stdin))


def json_of(*arguments: object) -> Any:
    """It also takes the answer of a command that has found an error in the plan."""
    result = run(*arguments, "--json")
    if result.returncode not in (0, 1):
        raise AssertionError(f"nodefit {arguments} ended with {result.returncode}: {result.stderr}")
    return json.loads(result.stdout)


def plan(**keys: object) -> str:
    """JSON is YAML."""
    return json.dumps({"nodefit": 1, **keys}, ensure_ascii=False, indent=1)


class InFolder(unittest.TestCase):
    """A test with a folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, name: str, content: Any) -> Path:
        """Bytes and text go in as they are, and all else as JSON."""
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, indent=1)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self.folder / name

    def assert_refused(self, words: str, *arguments: object, stdin: str = "") -> None:
        result = run(*arguments, stdin=stdin)
        self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
        self.assertIn(words, result.stderr)
