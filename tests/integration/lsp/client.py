"""An editor's side of the protocol, and a test case that starts a server for it."""

import json
import os
import select
import subprocess
import tempfile
import unittest
from pathlib import Path

RULE = "timer-misses-work"
FAULTY = """\
#include <chrono>
#include <cstdio>
using Clock = std::chrono::steady_clock;
__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }
void measure(float *image)
{
    auto start = Clock::now();
    blur<<<1, 256>>>(image);
    auto stop = Clock::now();
    printf("%ld\\n", (long)(stop - start).count());
}
"""
STOP_LINE = 8
CLEAN = FAULTY.replace("    auto stop", "    cudaDeviceSynchronize();\n    auto stop")
PATIENCE_SECONDS = 240


def frame(body):
    return b"Content-Length: %d\r\n\r\n" % len(body) + body


def encode(**message):
    return frame(json.dumps({"jsonrpc": "2.0", **message}).encode())


def offset_in(text, point):
    lines = text.splitlines(keepends=True) + [""]
    before = lines[point["line"]].encode("utf-16-le")[: 2 * point["character"]].decode("utf-16-le")
    return sum(map(len, lines[: point["line"]])) + len(before)


def text_in(text, span):
    return text[offset_in(text, span["start"]) : offset_in(text, span["end"])]


def apply_edits(text, edits):
    for edit in reversed(edits):
        start, end = (offset_in(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]


class Client:
    def __init__(self, *options):
        self.process = subprocess.Popen(
            [os.environ["CUDALINT"], "server", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread = b""
        self.skipped = []
        self.counter = 0  # gives both versions and ids

    def write(self, data):
        while data:
            data = data[self.process.stdin.write(data) :]

    def receive(self):
        while True:
            header, blank, rest = self.unread.partition(b"\r\n\r\n")
            if blank:
                name, length = header.split(b": ")
                assert name == b"Content-Length", header
                if len(rest) >= int(length):
                    self.unread = rest[int(length) :]
                    return json.loads(rest[: int(length)].decode())
            assert select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0], "the server is silent"
            chunk = self.process.stdout.read(1 << 16)
            assert chunk, "the server has gone"
            self.unread += chunk

    def wait_for(self, matches):
        while not any(map(matches, self.skipped)):
            self.skipped.append(self.receive())
        found = next(filter(matches, self.skipped))
        self.skipped.remove(found)
        return found

    def answer(self, request_id):
        return self.wait_for(lambda message: "method" not in message and message["id"] == request_id)

    def request(self, method, **params):
        self.counter += 1
        self.write(encode(id=self.counter, method=method, params=params))
        return self.answer(self.counter)

    def notify(self, method, **params):
        self.write(encode(method=method, params=params))

    def initialize(self, capabilities):
        result = self.request("initialize", processId=None, rootUri=None, capabilities=capabilities)["result"]
        self.notify("initialized")
        return result

    def published(self, uri):
        return self.wait_for(lambda message: message.get("params", {}).get("uri") == uri)["params"]

    def diagnostics(self, uri):
        return self.published(uri)["diagnostics"]

    def open(self, uri, text):
        self.counter += 1
        document = {"uri": uri, "languageId": "cuda", "version": self.counter, "text": text}
        self.notify("textDocument/didOpen", textDocument=document)
        return self.diagnostics(uri)

    def edit_message(self, uri, text):
        self.counter += 1
        params = {"textDocument": {"uri": uri, "version": self.counter}, "contentChanges": [{"text": text}]}
        return encode(method="textDocument/didChange", params=params)

    def change(self, uri, text):
        self.write(self.edit_message(uri, text))
        return self.wait_for(lambda message: message.get("params", {}).get("version") == self.counter)[
            "params"
        ]["diagnostics"]

    def actions_message(self, request_id, uri, line, **context):
        point = {"line": line, "character": 0}
        params = {
            "textDocument": {"uri": uri},
            "range": {"start": point, "end": point},
            "context": {"diagnostics": [], **context},
        }
        return encode(id=request_id, method="textDocument/codeAction", params=params)

    def actions(self, uri, line, **context):
        self.write(self.actions_message("actions", uri, line, **context))
        return self.answer("actions")["result"]

    def hover(self, uri, point):
        return self.request("textDocument/hover", textDocument={"uri": uri}, position=point)["result"]

    def leave(self):
        """Returns the exit code, which under the sanitizers also tells of a leak."""
        self.notify("exit")
        with self.process:
            return self.process.wait(PATIENCE_SECONDS)


class ServerTest(unittest.TestCase):
    capabilities = {
        "textDocument": {
            "publishDiagnostics": {"relatedInformation": True},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        }
    }

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve()
        (self.root / ".git").mkdir()
        self.uri = (self.root / "bench.cu").as_uri()
        self.client = self.start(self.capabilities)

    def start(self, capabilities, *options):
        client = Client(*options)
        self.addCleanup(self.stop, client)
        client.initialize(capabilities)
        return client

    def stop(self, client):
        self.assertIsNone(client.request("shutdown")["result"])
        self.assertEqual(client.leave(), 0)
