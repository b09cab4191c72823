from client import CLEAN, FAULTY, RULE, STOP_LINE, ServerTest, apply_edits, codes, encode

STOP = "    auto stop = Clock::now();"


class Actions(ServerTest):
    def take(self, title, text):
        """Applies the action, checks that the finding is gone, and returns the new text."""
        [diagnostic] = self.client.open(self.uri, text)
        actions = self.client.actions(self.uri, diagnostic["range"]["start"]["line"])
        [action] = [action for action in actions if action["title"].startswith(title)]
        self.assertEqual((action["kind"], codes(action["diagnostics"])), ("quickfix", [RULE]))
        edited = apply_edits(text, action["edit"]["changes"][self.uri])
        self.assertEqual(self.client.change(self.uri, edited), [])
        return edited

    def test_the_fix_repairs_the_fault(self):
        for line_end in ("\n", "\r\n"):
            fixed = self.take("Fix", ("// 😀\n" + FAULTY).replace("\n", line_end))
            self.assertRegex(fixed, rf"\(image\);{line_end}    cuda\w+Synchronize\(.*\);{line_end}    auto stop")

    def test_suppressing_adds_a_comment_that_works(self):
        mark = f"NOLINT(cudalint-{RULE})"
        for before, after in [
            (f"{STOP}", f"{STOP} // {mark}"),
            (f"{STOP} // é 😀", f"{STOP} // é 😀 // {mark}"),
            (f"{STOP} // NOLINT(misc-x)", f"{STOP} // NOLINT(cudalint-{RULE}, misc-x)"),
            (f"{STOP} \\", f"    auto stop = /* {mark} */ Clock::now(); \\"),
            (f'{STOP} auto s = R"(\n)";', f'    auto stop = /* {mark} */ Clock::now(); auto s = R"(\n)";'),
        ]:
            with self.subTest(before):
                self.assertEqual(self.take("Suppress", FAULTY.replace(STOP, before)), FAULTY.replace(STOP, after))

    def test_an_editor_without_literals_gets_commands(self):
        client = self.start({"workspace": {"applyEdit": True}})
        client.open(self.uri, FAULTY)
        fix, _ = client.actions(self.uri, STOP_LINE)
        self.assertEqual(set(fix), {"title", "command", "arguments"})
        run = {"command": fix["command"], "arguments": fix["arguments"]}
        self.assertIsNone(client.request("workspace/executeCommand", **run)["result"])
        edit = client.wait_for(lambda message: message.get("method") == "workspace/applyEdit")["params"]["edit"]
        self.assertEqual(client.change(self.uri, apply_edits(FAULTY, edit["changes"][self.uri])), [])
        self.assertEqual(client.request("workspace/executeCommand", **run)["error"]["code"], -32801)

    def test_an_editor_that_can_make_no_edit_gets_nothing(self):
        client = self.start({})
        client.open(self.uri, FAULTY)
        self.assertEqual(client.actions(self.uri, STOP_LINE), [])

    def test_a_fix_that_does_not_help_is_not_offered(self):
        self.client.open(self.uri, "#define cudaDeviceSynchronize() 0\n" + FAULTY)
        titles = [action["title"] for action in self.client.actions(self.uri, STOP_LINE + 1)]
        self.assertEqual(titles, [f"Suppress {RULE} here"])

    def test_none_on_another_line_or_of_another_kind(self):
        self.client.open(self.uri, FAULTY)
        self.assertEqual(len(self.client.actions(self.uri, STOP_LINE, only=["quickfix"])), 2)
        self.assertEqual(self.client.actions(self.uri, STOP_LINE, only=["refactor"]), [])
        self.assertEqual(self.client.actions(self.uri, STOP_LINE + 1), [])

    def test_a_request_right_after_an_edit_is_answered_for_the_new_text(self):
        client = self.client
        client.open(self.uri, FAULTY)
        client.write(client.edit_message(self.uri, "\n" + FAULTY) + client.actions_message("a", self.uri, STOP_LINE + 1))
        [edit] = client.answer("a")["result"][-1]["edit"]["changes"][self.uri]
        self.assertEqual(edit["range"]["start"]["line"], STOP_LINE + 1)

    def test_a_waiting_request_ends_on_an_edit_or_when_cancelled(self):
        client = self.client
        client.open(self.uri, "")
        client.write(
            client.edit_message(self.uri, FAULTY)
            + client.actions_message("outdated", self.uri, STOP_LINE)
            + client.edit_message(self.uri, CLEAN)
            + client.actions_message("cancelled", self.uri, STOP_LINE)
            + encode(method="$/cancelRequest", params={"id": "cancelled"})
        )
        self.assertEqual(client.answer("outdated")["error"]["code"], -32801)
        self.assertEqual(client.answer("cancelled")["error"]["code"], -32800)
