import json
import os
import subprocess
from pathlib import Path

from client import CLEAN, FAULTY, RULE, STOP_LINE, ServerTest, codes, text_in


class Diagnostics(ServerTest):
    def test_follow_the_buffer_rather_than_the_disk(self):
        (self.root / "bench.cu").write_text(CLEAN)
        [diagnostic] = self.client.open(self.uri, FAULTY)
        self.assertEqual((diagnostic["code"], diagnostic["source"]), (RULE, "cudalint"))
        self.assertEqual(diagnostic["range"]["start"], {"line": STOP_LINE, "character": 16})
        self.assertIn("help: ", diagnostic["message"])
        places = [note["location"] for note in diagnostic["relatedInformation"]]
        self.assertEqual({place["uri"] for place in places}, {self.uri})
        self.assertEqual({place["range"]["start"]["line"] for place in places}, {6, 7})
        self.assertEqual(self.client.change(self.uri, CLEAN), [])

    def test_are_cleared_on_close(self):
        self.assertEqual(codes(self.client.open(self.uri, FAULTY)), [RULE])
        self.client.notify("textDocument/didClose", textDocument={"uri": self.uri})
        self.assertEqual(self.client.diagnostics(self.uri), [])

    def test_columns_count_utf16_after_any_line_end(self):
        for line_end in ("\n", "\r\n"):
            text = FAULTY.replace("    auto stop", "\t/* é € 😀 */ auto stop").replace("\n", line_end)
            [diagnostic] = self.client.open(self.uri, text)
            self.assertEqual(diagnostic["range"]["start"], {"line": STOP_LINE, "character": 26})
            self.assertEqual(text_in(text, diagnostic["range"]), "Clock::now()")

    def test_notes_join_the_message_where_the_editor_would_drop_them(self):
        self.assertNotIn("bench.cu:7: ", self.client.open(self.uri, FAULTY)[0]["message"])
        self.assertIn("bench.cu:7: ", self.start({}).open(self.uri, FAULTY)[0]["message"])

    def test_keep_the_editors_name_for_a_file(self):
        (self.root / "real").mkdir()
        (self.root / "a link é#%").symlink_to("real")
        uri = (self.root / "a link é#%" / "bench.cu").as_uri()
        [diagnostic] = self.client.open(uri, FAULTY)
        self.assertEqual(diagnostic["relatedInformation"][0]["location"]["uri"], uri)

    def test_a_missing_header_gives_a_notice_until_it_is_saved(self):
        [notice] = self.client.open(self.uri, '\n#include "absent.h"\n' + CLEAN + "int n = ABSENT;\n")
        self.assertEqual((notice["code"], notice["severity"]), ("partly-analysed", 3))
        self.assertIn("absent.h", notice["message"])
        self.assertEqual(notice["range"]["start"]["line"], 1)
        (self.root / "absent.h").write_text("#define ABSENT 1\n")
        self.client.notify("textDocument/didSave", textDocument={"uri": (self.root / "absent.h").as_uri()})
        self.assertEqual(self.client.diagnostics(self.uri), [])

    def test_a_gap_is_a_hint_and_counts_in_the_coverage(self):
        text = (
            "__global__ void fill(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 1; }\n"
            "void halve(float *p, int n) { fill<<<8, 256>>>(p); if (n > 1) halve(p, n / 2); }\n"
            "void run(float *p, int n) { halve(p, n); }\n"
        )
        client = self.start({"experimental": {"cudalintCoverage": True}})
        [hint] = client.open(self.uri, text)
        self.assertEqual((hint["code"], hint["severity"]), ("partly-analysed", 4))
        self.assertEqual(text_in(text, hint["range"]), "halve(p, n / 2)")
        coverage = client.wait_for(lambda message: message.get("method") == "cudalint/coverage")["params"]
        self.assertEqual((coverage["kernels"], coverage["partialKernels"]), (1, 0))
        self.assertEqual([gap["function"] for gap in coverage["gaps"]], ["halve"])

    def test_a_recording_gives_figures_until_the_buffer_changes(self):
        program = Path(os.environ["PROJECT"], "tests/recordings/ranks")
        text = (program / "ranks.cu").read_text()
        uri = (self.root / "ranks.cu").as_uri()
        (self.root / "ranks.cu").write_text(text)
        client = self.start({}, "--measured", str(program / "run.cudalint"))
        [diagnostic] = client.open(uri, text)
        self.assertIn("measured: this timer read 0.015 ms", diagnostic["message"])
        [diagnostic] = client.change(uri, "\n" + text)
        self.assertIn("measured: no figure, since ranks.cu has changed", diagnostic["message"])

    def test_an_open_header_stands_in_for_its_file(self):
        header = self.root / "wait.cuh"
        header.write_text("inline void finish() {}\n")
        text = '#include "wait.cuh"\n' + FAULTY.replace("    auto stop", "    finish();\n    auto stop")
        self.assertEqual(codes(self.client.open(self.uri, text)), [RULE])
        self.client.open(header.as_uri(), "inline void finish() { cudaDeviceSynchronize(); }\n")
        self.assertEqual(self.client.change(self.uri, text), [])

    def test_a_finding_in_a_header_stands_there_once_and_follows_its_edits(self):
        header = self.root / "measure me.cuh"
        header.write_text(FAULTY)
        text = '#include "measure me.cuh"\nvoid run(float *image) { measure(image); }\n'
        (self.root / "bench.cu").write_text(text)
        self.assertEqual(self.client.open(self.uri, text), [])
        self.assertEqual(codes(self.client.diagnostics(header.as_uri())), [RULE])
        [moved] = self.client.open(header.as_uri(), "\n" + FAULTY)
        self.assertEqual(moved["range"]["start"]["line"], STOP_LINE + 1)
        self.assertEqual(self.client.change(header.as_uri(), CLEAN), [])

    def test_the_configuration_is_read_again_when_it_changes(self):
        watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
        client = self.start(watching)
        registration = client.wait_for(lambda message: message.get("method") == "client/registerCapability")
        self.assertIn("**/.cudalint.", json.dumps(registration))
        self.assertEqual(codes(client.open(self.uri, FAULTY)), [RULE])

        def configure(text):
            (self.root / ".cudalint.yaml").write_text(text)
            client.notify("workspace/didChangeWatchedFiles", changes=[])
            return client.diagnostics(self.uri)

        self.assertEqual(configure(f"ignore: [{RULE}]\n"), [])
        self.assertEqual(configure("exclude: [bench.cu]\n"), [])
        [error] = configure("ignor: []\n")
        self.assertEqual(error["code"], "not-analysed")
        self.assertIn(".cudalint.yaml:1", error["message"])

    def test_the_servers_options_apply(self):
        text = f"#if LEVEL > 1\n{FAULTY}#endif\n__global__ void other() {{}}\n"
        self.assertEqual(self.client.open(self.uri, text), [])
        self.assertEqual(codes(self.start({}, "-DLEVEL=2").open(self.uri, text)), [RULE])

    def test_a_baseline_hides_its_findings_wherever_they_move(self):
        (self.root / "bench.cu").write_text(FAULTY)
        baseline = self.root / "baseline.json"
        subprocess.run(["cudalint", "-q", "--write-baseline", baseline, self.root], check=True)
        client = self.start({}, "--baseline", baseline)
        self.assertEqual(client.open(self.uri, "\n\n" + FAULTY), [])
        self.assertEqual(codes(client.change(self.uri, FAULTY.replace("stop", "end"))), [RULE])

    def test_a_burst_of_edits_is_linted_once(self):
        self.client.open(self.uri, "")
        burst = [self.client.edit_message(self.uri, "\n" * blanks + FAULTY) for blanks in range(50)]
        self.client.write(b"".join(burst))
        published = self.client.published(self.uri)
        self.assertEqual(published["version"], self.client.counter)
        self.assertEqual(published["diagnostics"][0]["range"]["start"]["line"], STOP_LINE + 49)


class Hover(ServerTest):
    def test_gives_the_rule_and_its_measured_impact(self):
        [diagnostic] = self.client.open(self.uri, FAULTY)
        hover = self.client.hover(self.uri, diagnostic["range"]["start"])
        self.assertEqual(hover["range"], diagnostic["range"])
        self.assertIn(f"**{RULE}**", hover["contents"]["value"])
        impact = hover["contents"]["value"].split("**Measured impact.** ")[1].splitlines()[0]
        explained = subprocess.check_output(["cudalint", "explain", RULE], text=True)
        self.assertIn(impact, " ".join(explained.split()))

    def test_is_empty_away_from_a_finding(self):
        self.client.open(self.uri, FAULTY)
        self.assertIsNone(self.client.hover(self.uri, {"line": STOP_LINE, "character": 2}))
        self.assertIsNone(self.client.hover(self.uri, {"line": 10**6, "character": 0}))
        self.assertIsNone(self.client.hover("file:///not/open.cu", {"line": 0, "character": 0}))
