import os
import signal
import unittest
from pathlib import Path

from client import FAULTY, RULE, STOP_LINE, Client, ServerTest, codes, encode, frame


def state_and_parent(pid):
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
        return state, int(parent)
    except (OSError, ValueError):
        return None, None


def children_of(pid):
    return [int(name) for name in os.listdir("/proc") if name.isdigit() and state_and_parent(name)[1] == pid]


class BadInput(ServerTest):
    def test_half_typed_code(self):
        self.client.open(self.uri, "")
        for typed in ("#inc", "__global__ void bl", "blur<<<1,", "auto stop = Clock::", 'printf("%l'):
            diagnostics = self.client.change(self.uri, FAULTY[: FAULTY.index(typed) + len(typed)])
            self.assertNotIn("not-analysed", codes(diagnostics))
        self.assertEqual(codes(self.client.change(self.uri, FAULTY)), [RULE])

    def test_a_buffer_that_is_not_unicode_keeps_its_columns(self):
        self.client.open(self.uri, "")
        for odd in (b"\xe9", b"\\ud83d", b"\\ude00", b"\\u0000"):
            message = self.client.edit_message(self.uri, FAULTY.replace("    auto stop", "/*@*/auto stop"))
            self.client.write(frame(message.partition(b"\r\n\r\n")[2].replace(b"@", odd)))
            [diagnostic] = [found for found in self.client.diagnostics(self.uri) if found["code"] == RULE]
            self.assertEqual(diagnostic["range"]["start"], {"line": STOP_LINE, "character": 17})

    def test_malformed_messages_get_errors(self):
        for data, code in [
            (frame(b'{"id": 1, "meth'), -32700),
            (frame(b""), -32700),
            (frame(b"[" * 100_000), -32700),
            (b"Content-Type: text\r\n\r\n", -32700),
            (b"Content-Length: -5\r\n\r\n", -32700),
            (b"Content-Length: 99999999999999999999\r\n\r\n", -32700),
            (frame(b"[]"), -32600),
            (encode(method=7), -32600),
        ]:
            self.client.write(data)
            self.assertEqual(self.client.answer(None)["error"]["code"], code, data[:40])
        self.assertEqual(self.client.request("textDocument/rename")["error"]["code"], -32601)
        self.assertEqual(self.client.request("textDocument/hover", position="x")["error"]["code"], -32602)
        self.assertEqual(self.client.request("textDocument/codeAction")["error"]["code"], -32602)
        self.assertEqual(codes(self.client.open(self.uri, FAULTY)), [RULE])

    def test_malformed_notifications_are_ignored(self):
        self.client.open(self.uri, FAULTY)
        for method in ("didOpen", "didChange", "didClose", "unheardOf"):
            for params in (None, [], {"textDocument": {"uri": 3}}, {"textDocument": {"uri": "x:y", "text": ""}}):
                self.client.write(encode(method=f"textDocument/{method}", params=params))
        for changes in ([], [{}], [{"text": "", "range": {}}], "text"):
            self.client.notify("textDocument/didChange", textDocument={"uri": self.uri}, contentChanges=changes)
        self.assertEqual(len(self.client.actions(self.uri, STOP_LINE)), 2)
        self.assertEqual(self.client.skipped, [])

    def test_a_message_may_come_in_pieces_after_stray_bytes(self):
        message = encode(id="split", method="textDocument/rename")
        for byte in b"stray" + message.replace(b"Content-Length", b"Content-Type: x\r\ncontent-length"):
            self.client.write(bytes([byte]))
        self.assertEqual(self.client.answer("split")["error"]["code"], -32601)


class FailingAnalysis(ServerTest):
    def freeze_an_analysis(self):
        """Returns the child that lints the buffer, stopped before it could finish."""
        self.client.open(self.uri, "")
        for attempt in range(1, 50):
            padding = "".join(f"int f{i}(int x) {{ return x + {attempt}; }}\n" for i in range(500 * attempt))
            self.client.write(self.client.edit_message(self.uri, FAULTY + padding))
            self.client.hover(self.uri, {"line": 0, "character": 0})
            self.client.hover(self.uri, {"line": 0, "character": 0})
            for child in children_of(self.client.process.pid):
                try:
                    os.kill(child, signal.SIGSTOP)
                except ProcessLookupError:
                    continue
                while (state := state_and_parent(child)[0]) in ("R", "S", "D"):
                    os.sched_yield()
                if state == "T":
                    return child
            self.client.diagnostics(self.uri)
        self.fail("no analysis was seen running")

    def test_a_crash_is_reported_and_the_next_edit_is_linted(self):
        os.kill(self.freeze_an_analysis(), signal.SIGKILL)
        [notice] = self.client.diagnostics(self.uri)
        self.assertEqual(notice["code"], "not-analysed")
        self.assertIn("crashed", notice["message"])
        self.assertEqual(codes(self.client.change(self.uri, FAULTY)), [RULE])

    def test_a_hang_does_not_hold_up_the_next_edit_nor_outlive_the_server(self):
        child = self.freeze_an_analysis()
        self.assertEqual(codes(self.client.change(self.uri, FAULTY)), [RULE])
        self.doCleanups()
        self.assertIsNone(state_and_parent(child)[0])


class Lifecycle(unittest.TestCase):
    def test_requests_out_of_turn_are_refused(self):
        client = Client("--stdio")
        self.assertEqual(client.request("textDocument/hover")["error"]["code"], -32002)
        self.assertEqual(client.initialize({})["serverInfo"]["name"], "cudalint")
        self.assertEqual(client.request("initialize")["error"]["code"], -32600)
        client.request("shutdown")
        self.assertEqual(client.request("textDocument/hover")["error"]["code"], -32600)
        self.assertEqual(client.leave(), 0)

    def test_leaving_without_a_shutdown_gives_1(self):
        client = Client()
        client.initialize({})
        self.assertEqual(client.leave(), 1)

    def test_the_server_ends_with_its_input(self):
        client = Client()
        client.write(b"Content-Length: 100\r\n\r\n{")
        client.process.communicate(timeout=60)
        self.assertEqual(client.process.returncode, 1)
