"""Times the language server from an edit to its diagnostics."""

import json
import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from .tools import Tools


def send(pipe: IO[bytes], method: str, params: object, request: int | None = None) -> None:
    message = {"jsonrpc": "2.0", "method": method, "params": params} | ({"id": request} if request else {})
    body = json.dumps(message).encode()
    pipe.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    pipe.flush()


def await_diagnostics(pipe: IO[bytes], uri: str, version: int) -> None:
    while True:
        length = int(pipe.readline().split(b":")[1])
        pipe.readline()
        params = json.loads(pipe.read(length)).get("params", {})
        if (params.get("uri"), params.get("version")) == (uri, version):
            return


def processor_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def seconds_for_edits(tools: Tools, path: Path, texts: Sequence[str]) -> list[float]:
    """Opens the file as it is on disk, and then changes it to each text."""
    uri = path.as_uri()
    command = [tools.cudalint, "server", *tools.options()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        clock = (lambda: processor_seconds(server.pid)) if tools.counts_processor_time else time.perf_counter
        send(server.stdin, "initialize", {"capabilities": {}}, request=1)
        opened = {"uri": uri, "version": 0, "text": path.read_text(errors="replace")}
        send(server.stdin, "textDocument/didOpen", {"textDocument": opened})
        await_diagnostics(server.stdout, uri, 0)
        seconds = []
        for version, text in enumerate(texts, 1):
            start = clock()
            change = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]}
            send(server.stdin, "textDocument/didChange", change)
            await_diagnostics(server.stdout, uri, version)
            seconds.append(clock() - start)
    return seconds
