"""Seeded fuzzing of the framing and of the messages' shapes. FUZZ_ROUNDS makes it longer."""

import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

from client import PATIENCE_SECONDS, encode, frame

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "20"))
ODD_BYTES = [b"\r\n\r\n", b"\r\n", b"\0", b"\xff", b"\xf0\x9f", b"\\", b"\\ud800", b"\\u0000", b"%", b"%00", b'"']
ODD_VALUES = [None, True, -1, 2**40, 1.5, "", "\0", "file:", "file://", "file:///", [], [[]], {}]
START = encode(id=0, method="initialize", params={})
END = encode(id="last", method="shutdown") + encode(method="exit")


def conversation(uri):
    point = {"line": 0, "character": 1}
    params = {
        "textDocument": {"uri": uri, "version": 1, "text": "int é;"},
        "contentChanges": [{"text": "int 😀;"}],
        "position": point,
        "range": {"start": point, "end": point},
        "context": {"only": ["quickfix"]},
        "id": 1,
    }
    notifications = ["textDocument/did" + name for name in ("Open", "Change", "Save", "Close")] + ["$/cancelRequest"]
    requests = ["textDocument/hover", "textDocument/codeAction"]
    return [{"method": name, "params": params} for name in notifications] + [
        {"id": 1, "method": name, "params": params} for name in requests
    ]


def damage_bytes(chance, data):
    for _ in range(chance.randrange(3)):
        at = chance.randrange(len(data) + 1)
        data = data[:at] + chance.choice(ODD_BYTES) + data[at + chance.choice([0, 1, 9]) :]
    return data


def damage_shape(chance, value):
    if chance.random() < 0.05:
        return chance.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: damage_shape(chance, member) for key, member in value.items()}
    if isinstance(value, list):
        return [damage_shape(chance, item) for item in value]
    return value


def messages_in(output):
    while output:
        header, _, rest = output.partition(b"\r\n\r\n")
        length = int(header.removeprefix(b"Content-Length: "))
        yield json.loads(rest[:length].decode())
        output = rest[length:]


class Fuzz(unittest.TestCase):
    def serve(self, damage):
        """Yields the exit code and the messages of one session for each seed."""
        with tempfile.TemporaryDirectory() as root:
            (Path(root) / ".git").mkdir()
            messages = conversation((Path(root) / "fuzz.cu").as_uri())
            for seed in range(ROUNDS):
                chance = random.Random(seed)
                stream = b"".join(damage(chance, chance.choice(messages)) for _ in range(100))
                run = subprocess.run(
                    [os.environ["CUDALINT"], "server"],
                    input=START + stream + END,
                    capture_output=True,
                    timeout=PATIENCE_SECONDS,
                    check=False,
                )
                self.assertNotRegex(run.stderr, b"Sanitizer|runtime error", f"seed {seed}")
                yield seed, run.returncode, list(messages_in(run.stdout))

    def test_damaged_bodies_cost_only_their_own_message(self):
        def damage(chance, message):
            return frame(damage_bytes(chance, json.dumps(damage_shape(chance, message)).encode()))

        for seed, status, answers in self.serve(damage):
            self.assertEqual((status, answers[-1].get("id")), (0, "last"), f"seed {seed}")

    def test_damaged_framing_never_crashes_or_hangs(self):
        for seed, status, answers in self.serve(lambda chance, message: damage_bytes(chance, encode(**message))):
            self.assertIn(status, (0, 1), f"seed {seed}")
            self.assertIn("error", {key for answer in answers for key in answer}, f"seed {seed}")
