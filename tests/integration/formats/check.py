import json
import os
import re
import subprocess
import unittest
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

import jsonschema

NAME = b'src/a "b", 100%0A::error\n\x1b[31m\xe9\xc3\xa9.cu'
NAME_AS_UNICODE = NAME.decode(errors="replace")
PREFIX = "    /* \U0001f600 \u00e9 */ auto stop = "
BENCH = Path("bench.cu").read_text()
SOURCE = BENCH.replace("    auto stop = ", PREFIX)


def lint(format, *paths, status=1, cwd=None):
    run = subprocess.run(["cudalint", "--format", format, *paths], capture_output=True, cwd=cwd)
    assert run.returncode == status, run
    for stream in run.stdout, run.stderr:
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", stream.decode()), stream
    return run.stdout.decode()


def record(optional=(), **members):
    """A schema for an object with exactly these members."""
    required = [name for name in members if name not in optional]
    return {"type": "object", "properties": members, "required": required, "additionalProperties": False}


def array(items, least=0):
    return {"type": "array", "items": items, "minItems": least, "uniqueItems": True}


TEXT = {"type": "string", "minLength": 1}
NUMBER = {"type": "integer", "minimum": 1}
HASH = {"type": "string", "pattern": "^[0-9a-f]{32}$"}
LEVEL = {"enum": ["warning", "error"]}
MESSAGE = record(text=TEXT)
ARTIFACT = record(uri={"type": "string", "pattern": "^([A-Za-z0-9/._~-]|%[0-9A-F]{2})+$"}, uriBaseId={"const": "SRCROOT"})
REGION = record(startLine=NUMBER, startColumn=NUMBER, endLine=NUMBER, endColumn=NUMBER)
PLACE = record(artifactLocation=ARTIFACT, region=REGION)
CHANGE = record(artifactLocation=ARTIFACT, replacements=array(record(deletedRegion=REGION, insertedContent=MESSAGE), 1))
SARIF_RESULT = record(
    optional=["fixes"],
    ruleId=TEXT,
    ruleIndex={"type": "integer", "minimum": 0},
    level=LEVEL,
    message=MESSAGE,
    locations=array(record(physicalLocation=PLACE), 1),
    relatedLocations=array(record(id=NUMBER, physicalLocation=PLACE, message=MESSAGE)),
    partialFingerprints=record(primaryLocationLineHash=TEXT, **{"cudalint/v1": HASH}),
    fixes=array(record(description=MESSAGE, artifactChanges=array(CHANGE, 1)), 1),
)
SARIF_RULE = record(
    id=TEXT,
    shortDescription=MESSAGE,
    fullDescription=MESSAGE,
    help=record(text=TEXT, markdown=TEXT),
    defaultConfiguration=record(level=LEVEL),
)
GITLAB_ISSUE = record(
    check_name=TEXT,
    description=TEXT,
    severity={"enum": ["info", "minor", "major", "critical", "blocker"]},
    location=record(path={"type": "string", "pattern": "^[^./]"}, lines=record(begin=NUMBER)),
    fingerprint=HASH,
)


class Formats(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        os.mkdir("src")
        Path(os.fsdecode(NAME)).write_text(SOURCE)
        Path("src/partial.cu").write_bytes(b"int fine;\n#error \x1b[2J \xff 100%\n")
        Path("src/twice.cu").write_text(BENCH + "// NOLINT(pitch)\n")

    def test_the_documented_examples_are_real(self):
        self.assertEqual(lint("full", "bench.cu"), Path("documented.txt").read_text())
        real = json.loads(lint("json", "bench.cu"))
        del real["findings"][0]["notes"][1:]
        self.assertEqual(real, json.loads(Path("documented.json").read_text()))

    def test_text(self):
        line = lint("concise", os.fsdecode(NAME))
        self.assertRegex(line, r'\Asrc/a "b", 100%0A::error\\x0A\\x1B\[31m\\xE9é.cu:10:\d+: warning: .*\]\n\Z')
        self.assertIn("\U0001f600", lint("full", "src"))

    def test_json(self):
        report = json.loads(lint("json", "src", "absent.cu", status=2))
        finding = report["findings"][0]
        self.assertEqual((finding["path"], finding["column"]), (NAME_AS_UNICODE, len(PREFIX.encode()) + 1))
        kinds = {notice["path"]: notice["kind"] for notice in report["notices"]}
        self.assertEqual(kinds, {"src/partial.cu": "partly-analysed", "absent.cu": "not-analysed"})

    def test_sarif(self):
        log = json.loads(lint("sarif", "--report-unused-suppressions", ".", cwd="src"))
        if "SARIF_SCHEMA" in os.environ:
            schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text())
            jsonschema.validate(log, schema, format_checker=jsonschema.FormatChecker())
        [run] = log["runs"]
        rules = run["tool"]["driver"]["rules"]
        jsonschema.validate(rules, array(SARIF_RULE, 1))
        jsonschema.validate(run["results"], array(SARIF_RESULT, 3))
        for result in run["results"]:
            self.assertEqual(rules[result["ruleIndex"]]["id"], result["ruleId"])
        self.assertEqual(run["originalUriBaseIds"]["SRCROOT"]["uri"], Path.cwd().as_uri() + "/")
        result = run["results"][0]
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual(unquote_to_bytes(place["artifactLocation"]["uri"]), NAME)
        self.assertEqual(place["region"]["startColumn"], len(PREFIX.encode("utf-16-le")) // 2 + 1)
        [notification] = run["invocations"][0]["toolExecutionNotifications"]
        self.assertIn("partly analysed", notification["message"]["text"])

        [replacement] = result["fixes"][0]["artifactChanges"][0]["replacements"]
        lines = SOURCE.splitlines(keepends=True)
        at = replacement["deletedRegion"]
        line = lines[at["startLine"] - 1].encode("utf-16-le")
        inserted = replacement["insertedContent"]["text"].encode("utf-16-le")
        fixed = line[: 2 * at["startColumn"] - 2] + inserted + line[2 * at["endColumn"] - 2 :]
        lines[at["startLine"] - 1] = fixed.decode("utf-16-le")
        Path("fixed.cu").write_text("".join(lines))
        self.assertEqual(json.loads(lint("sarif", "--strict", "fixed.cu", status=0))["runs"][0]["results"], [])

    def test_github(self):
        commands = []
        for line in lint("github", ".", cwd="src").splitlines():
            level, properties, message = re.fullmatch(r"::(\w+) ([^:]*)::(.*)", line).groups()
            pairs = (item.split("=", 1) for item in properties.split(","))
            commands.append({"level": level, "message": unquote(message), **{k: unquote(v) for k, v in pairs}})
        self.assertEqual([command["level"] for command in commands], ["warning", "warning", "notice"])
        self.assertEqual(commands[0]["file"], 'src/a "b", 100%0A::error\n\\x1B[31m\\xE9é.cu')
        self.assertIn("\nsrc/twice.cu:7: timer starts here\n", commands[1]["message"])
        self.assertEqual(commands[2]["file"], "src/partial.cu")
        self.assertIn("partly analysed", commands[2]["message"])

    def test_gitlab(self):
        issues = json.loads(lint("gitlab", ".", cwd="src"))
        jsonschema.validate(issues, array(GITLAB_ISSUE, 3))
        self.assertEqual([issue["location"]["path"] for issue in issues], [NAME_AS_UNICODE, "src/twice.cu", "src/partial.cu"])
        self.assertEqual(issues[2]["check_name"], "partly-analysed")

    def test_sarif_has_what_code_scanning_needs(self):
        [result] = json.loads(lint("sarif", "bench.cu"))["runs"][0]["results"]
        for related in result["relatedLocations"]:
            self.assertIn(f"[{related['message']['text']}]({related['id']})", result["message"]["text"])
        line = result["locations"][0]["physicalLocation"]["region"]["startLine"]
        rest = "".join(BENCH.splitlines(keepends=True)[line - 1 :]).replace(" ", "") + "\uffff" + "\0" * 100
        rolled = sum(ord(unit) * 37 ** (99 - place) for place, unit in enumerate(rest[:100])) % 2**64
        self.assertEqual(result["partialFingerprints"]["primaryLocationLineHash"], f"{rolled:x}:1")

    def test_fingerprints_differ_and_survive_moved_lines(self):
        def fingerprints(text):
            Path("moved.cu").write_text(text)
            return [issue["fingerprint"] for issue in json.loads(lint("gitlab", "moved.cu"))]

        head, body = BENCH.split("void measure(float *image)")
        twice = f"void measure(float *image) {{\n{body}cudaDeviceSynchronize();\n{body}}}\n"
        before = fingerprints(head + twice)
        self.assertEqual(len(set(before)), 2)
        after = fingerprints(f"\n{head}void added(float *image){body}" + twice.replace("    ", "\t"))
        self.assertEqual(after[1:], before)
        self.assertNotIn(after[0], before)


unittest.main()
