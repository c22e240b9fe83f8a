"""What the conformance tests share."""

import os
import shutil
import unittest

# How many shapes each scheduler is asked about, besides the examples.
RANDOM_SHAPES = int(os.environ.get("NODEFIT_SHAPES", "100"))
SEED = int(os.environ.get("NODEFIT_SEED", "1"))


def skip(why: str) -> None:
    """In CI nothing may be skipped."""
    raise (AssertionError if os.environ.get("CI") else unittest.SkipTest)(why)


def need(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        skip(f"not installed: {', '.join(missing)}")
