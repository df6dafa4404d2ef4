"""The schema agrees with the parser. THRONG_PROGRAM names the program."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("THRONG_PROGRAM", str(ROOT / "build" / "throng"))
ROOM = "place: {walkable: [0, 0, 9, 9]}\n"
WRONG = (
    "crowds: [{count: 3}]",
    ROOM + "durration: 3",
    ROOM + "dt: 7",
    ROOM + "steering: {model: fly}",
    ROOM + "crowds: {count: 3}",
    ROOM + "crowds: [{count: 2.5}]",
    ROOM + "crowds: [{count: 3, speed: {mean: 1, spread: 2}}]",
    ROOM + "crowds: [{count: 3, start: [0, 0, 4]}]",
    ROOM + "crowds: [{count: 3, route: [{any: [{aera: [0, 0, 1, 1]}]}]}]",
    ROOM + "barriers: {door: {area: [1, 1, 2, 2], closed: maybe}}",
    ROOM + "cameras: {north: {form: [0, 0, 9], to: [1, 1, 0]}}",
)
RIGHT = (
    ROOM + "$schema: scene.schema.json\nduration: null",
    ROOM + "light: dusk\ncrowds: [{count: 3, speed: 1, mobility: {wheelchair: 0.1}, name: guests}]",
    ROOM + "areas: {a: [1, 1]}\ncrowds: [{count: 3, route: [{any: [a, [2, 2]], wait: 1}]}]",
)


def throng(*arguments: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, check=False)


class SchemaTest(unittest.TestCase):
    def setUp(self) -> None:
        jsonschema = importlib.import_module("jsonschema")
        self.schema = json.loads(throng("schema").stdout)
        jsonschema.Draft7Validator.check_schema(self.schema)
        self.validator = jsonschema.Draft7Validator(self.schema)

    def faults(self, text: str) -> list[str]:
        scene: Any = importlib.import_module("yaml").safe_load(text)
        return [f"{list(e.path)}: {e.message:.200}" for e in self.validator.iter_errors(scene)]

    def test_every_example_and_case_fits(self) -> None:
        folders = [ROOT / "examples", ROOT / "tests" / "io" / "samples"]
        if "THRONG_TEST_DATA" in os.environ:
            folders.append(Path(os.environ["THRONG_TEST_DATA"]) / "cases")
        texts = {path: path.read_text() for f in folders for path in f.rglob("*.yaml")}
        scenes = {path: text for path, text in texts.items() if "\nplace:" in "\n" + text}
        self.assertGreater(len(scenes), 50)
        for path, text in scenes.items():
            with self.subTest(path.name):
                self.assertEqual(self.faults(text), [])

    def test_the_schema_and_the_parser_judge_alike(self) -> None:
        scene = Path(self.enterContext(tempfile.TemporaryDirectory())) / "scene.yaml"
        for text in (*WRONG, *RIGHT):
            scene.write_text(text)
            verdicts = bool(self.faults(text)), throng("check", str(scene)).returncode
            self.assertEqual(verdicts, (True, 2) if text in WRONG else (False, 0), text)

    def test_every_key_has_a_meaning_and_a_form(self) -> None:
        for mapping in (self.schema, *self.schema["definitions"].values()):
            for name, key in mapping.get("properties", {}).items():
                if name != "$schema":
                    self.assertRegex(key["description"], r"^\w.*\. Takes \w?", name)
                    self.assertGreater(len(key["anyOf"]), 1, name)

    def test_the_manual_has_the_present_reference(self) -> None:
        reference = throng("schema", "--reference").stdout
        self.assertTrue(reference == (ROOT / "docs" / "keys.md").read_text(), "write it again")
        self.assertNotIn("(null)", reference)


if __name__ == "__main__":
    try:
        importlib.import_module("jsonschema")
        importlib.import_module("yaml")
    except ImportError as missing:
        print(f"SKIPPED: {missing}")
        sys.exit()
    unittest.main()
