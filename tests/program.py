"""Runs the built program, for the tests of the command line and the conformance check."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests/data"
EXAMPLES = ROOT / "resources/examples"
PROGRAM = os.environ.get("NODEFIT", str(ROOT / "build/bin/nodefit"))


def run(*arguments: object, stdin: str = "", **options: Any) -> subprocess.CompletedProcess[str]:
    """With no display, which no command may need."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR")
    options.setdefault("env", {key: value for key, value in os.environ.items() if key not in hidden})
    command = [PROGRAM, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options)


def output(*arguments: object, stdin: str = "") -> str:
    result = run(*arguments, stdin=stdin)
    if result.returncode != 0:
        raise AssertionError(f"nodefit {arguments} ended with {result.returncode}: {result.stderr}")
    return result.stdout


def answer(*arguments: object, stdin: str = "") -> Any:
    return json.loads(output(*arguments, "--json", stdin=stdin))


def plan(**keys: object) -> str:
    """JSON is YAML."""
    return json.dumps({"nodefit": 1, **keys}, ensure_ascii=False, indent=1)
