"""Programs written against a release rely on its JSON fields, so a field may be added but never go or change type."""

import json

from tests.program import DATA, ROOT, InFolder, run


def fields_of(value, path=""):
    if isinstance(value, dict):
        return {field for key, each in value.items() for field in fields_of(each, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for each in value for field in fields_of(each, path + "[]")} | {f"{path}: list"}
    kinds = {bool: "flag", int: "number", float: "number", str: "text"}
    return {path} if value is None else {path, f"{path}: {kinds[type(value)]}"}


class CompatibilityTest(InFolder):
    def test_every_released_field_is_still_there(self):
        for command, released in json.loads((DATA / "json-fields.v1.json").read_text()).items():
            with self.subTest(command):
                present = fields_of(json.loads(run(*command.split(), "--json", cwd=ROOT).stdout))
                self.assertEqual(set(released.split(", ")) - present, set())
