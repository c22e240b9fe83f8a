"""The compiler cannot tell whether a message's key has a sentence, so this test reads the sources."""

import re
import unittest

from tests.program import ROOT

KEY = r'"([a-z]+(?:[.-][a-z]+)*)"'


def keys_in_use():
    sources = (path.read_text() for folder in ("app", "core", "ui") for path in (ROOT / folder).rglob("*.cpp"))
    # A key is a message's first argument, which may choose between several.
    first_arguments = (each for text in sources for each in re.findall(r"\bMessage(?: \w+)?\(([^,;]*)", text))
    return {key for argument in first_arguments for key in re.findall(KEY + r"(?=\s*(?:[:)]|$))", argument)}


class SentencesTest(unittest.TestCase):
    def test_each_key_has_one_sentence_and_each_sentence_is_used(self):
        rows = re.findall(KEY + r",\s*QT_TR_NOOP", (ROOT / "core/present/sentences.cpp").read_text())
        self.assertCountEqual(rows, keys_in_use())
