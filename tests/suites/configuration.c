// .cudalint.yaml.
#include "control/pattern.h"
#include "harness/samples.h"

#define CONFIG ".cudalint.yaml"

static const char *const MISTAKES[][2] = {
    {"select: [timer]\nexcludes: [x]\n", CONFIG ":2:1: unknown key 'excludes'; did you mean 'exclude'?"},
    {"include_paths: [x]\n", "did you mean 'include-paths'?"},
    {"ignore:\n  - sync\n  - timer-mises-work\n",
     CONFIG ":3:5: unknown rule 'timer-mises-work'; did you mean 'timer-misses-work'?"},
    {"severity:\n  timer: eror\n", CONFIG ":2:10: unknown severity 'eror'; did you mean 'error'?"},
    {"severity:\n  timr: error\n", CONFIG ":2:3: unknown rule 'timr'; did you mean 'timer'?"},
    {"per-path-ignores:\n  a.cu: [ptich]\n", CONFIG ":2:10: unknown rule 'ptich'; did you mean 'pitch'?"},
    {"wrappers:\n  clocks: [f]\n", "did you mean 'clock'?"},
    {"wrappers:\n  clock: f, g\n", CONFIG ":2:10: expected one function's name"},
    {"severity: error\n", CONFIG ":1:11: expected lines such as 'timer: error'"},
    {"select:\n  timer: true\n", CONFIG ":2:3: expected a list"},
    {"- timer\n", CONFIG ":1:1: expected lines such as"},
    {"ignore: [sync]\nignore: [timer]\n", CONFIG ":2:1: 'ignore' is given twice"},
    {"exclude:\n  - *.cu\n", "needs quotes"},
    {"exclude:\n  - !keep.cu\n", "needs quotes"},
    {"ignore:\n\t- sync\n", "indent with spaces"},
    {"select: [timer\n", "not valid YAML"},
    {"select: [timer]\n---\nignore: [sync]\n", "a second document"},
    {"select: &a [*a]\n", "expected a name, not a list"},
    {"version: 2\n", "reads version 1, not '2'"},
};

START_TEST(mistakes_are_named_with_their_line)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    workspace_write(&w, CONFIG, MISTAKES[_i][0]);
    Outcome outcome = expect_status(&w, 2, "cudalint .");
    assert_contains(outcome.err, MISTAKES[_i][1]);
    ck_assert_str_eq(outcome.out, "");
    workspace_close(&w);
}
END_TEST

static const char *const SPELLINGS[] = {
    "ignore: timer",
    "ignore: sync, timer\nexclude:\nselect:\n",
    "\xEF\xBB\xBF# caf\xE9\r\n---\r\nversion: 1\r\nignore:\r\n- cudalint-timer-*\r\n-\r\n---\r\n",
    "{\"select\": [\"pitch\"]}",
    "per-path-ignores: {'*.cu': timer}",
};

START_TEST(everyday_spellings_are_read)
{
    Workspace w;
    workspace_open_with(&w, WARNING_AND_ERROR);
    workspace_write(&w, _i ? CONFIG : ".cudalint.yml", SPELLINGS[_i]);
    ck_assert_str_eq(findings_for(&w, "a.cu"), "a.cu:15 pitch-wrong-buffer");
    workspace_close(&w);
}
END_TEST

START_TEST(the_nearest_file_applies_and_options_override_it)
{
    Workspace w;
    workspace_open_with(&w, WARNING_AND_ERROR);
    workspace_write(&w, "sub/deep/b.cu", WARNING_AND_ERROR);
    workspace_write(&w, CONFIG, "select: [timer]\n");
    workspace_write(&w, "sub/" CONFIG, "ignore: [timer]\n");
    ck_assert_str_eq(findings_for(&w, "."), "a.cu:8 timer-misses-work, sub/deep/b.cu:15 pitch-wrong-buffer");
    assert_lacks(expect_status(&w, 1, "cd sub/deep && cudalint ../../a.cu").out, "pitch-wrong-buffer");
    ck_assert_str_eq(findings_for(&w, "--select timer sub"), "sub/deep/b.cu:8 timer-misses-work");
    ck_assert_str_eq(findings_for(&w, "--config sub/" CONFIG " a.cu"), "a.cu:15 pitch-wrong-buffer");
    ck_assert_str_eq(findings_for(&w, "--no-config a.cu"),
                     "a.cu:8 timer-misses-work, a.cu:15 pitch-wrong-buffer");
    assert_contains(expect_status(&w, 2, "cudalint --config absent.yaml a.cu").err,
                    "cannot read absent.yaml");
    workspace_write(&w, "sub/" CONFIG, "ignore: [timr]\n");
    assert_contains(expect_status(&w, 2, "cudalint .").err, "sub/" CONFIG ":1:10: unknown rule");
    workspace_write(&w, "sub/deep/" CONFIG, "select: []\n");
    ck_assert_str_eq(findings_for(&w, "sub/deep/b.cu"), "");
    workspace_close(&w);
}
END_TEST

START_TEST(severities_decide_the_exit_code)
{
    Workspace w;
    workspace_open_with(&w, WARNING_AND_ERROR);
    workspace_write(&w, CONFIG, "severity: {pitch: warning}\n");
    assert_lacks(expect_status(&w, 0, "cudalint --fail-on error a.cu").out, ": error: ");
    workspace_write(&w, CONFIG, "severity: {timer-misses-work: error, all: warning}\n");
    const char *out = expect_status(&w, 1, "cudalint --fail-on error a.cu").out;
    assert_contains(out, "error: timer stops");
    assert_contains(out, ": warning: ");
    workspace_close(&w);
}
END_TEST

START_TEST(excluded_paths_are_skipped_even_when_named)
{
    Workspace w;
    workspace_open_with(&w, "#include \"vendor/timed.cuh\"\n");
    workspace_write(&w, "vendor/timed.cuh", ONE_WARNING);
    workspace_write(&w, "vendor/lib/b.cu", ONE_WARNING);
    workspace_write(&w, "vendor/lib/" CONFIG, "not: ours\n");
    workspace_write(&w, "src/c.cu", ONE_WARNING);
    workspace_write(&w, CONFIG, "exclude: [vendor/]\n");
    ck_assert_str_eq(findings_for(&w, "."), "src/c.cu:8 timer-misses-work");
    ck_assert_str_eq(findings_for(&w, "--exclude c.cu ."), "");
    ck_assert_str_eq(findings_for(&w, "--stdin-filename vendor/new.cu <src/c.cu"), "");
    assert_contains(expect_status(&w, 0, "cudalint vendor/lib/b.cu").err, "excluded");
    workspace_close(&w);
}
END_TEST

static const struct {
    const char *patterns;
    const char *path;
    bool is_covered;
} PATTERNS[] = {
    {"gen", "/p/src/gen/a.cu", true},
    {"gen", "/p/general/a.cu", false},
    {"p", "/p/a.cu", false},
    {"/gen", "/p/src/gen/a.cu", false},
    {"./gen", "/p/gen/a.cu", true},
    {"/p/gen", "/p/gen/a.cu", true},
    {"src/*.cu", "/p/src/a.cu", true},
    {"src/*.cu", "/p/src/x/a.cu", false},
    {"src/*.cu", "/p/x/src/a.cu", false},
    {"src/*", "/p/src/x/a.cu", true},
    {"src/**/a.cu", "/p/src/a.cu", true},
    {"**/x/*.cu", "/p/a/b/x/a.cu", true},
    {"src\\gen", "/p/src/gen/a.cu", true},
    {"../q/*.cu", "/q/a.cu", true},
    {"a[1].cu", "/p/a[1].cu", true},
    {"a.cu/", "/p/a.cu", false},
    {"*.cu,!keep.cu", "/p/keep.cu", false},
    {"src/*.cu,!src/keep.cu", "/p/src/a.cu", true},
    {"src/**,!src/keep.cu", "/p/src/keep.cu", false},
};

START_TEST(patterns_are_those_of_gitignore)
{
    Arena arena = {0};
    Patterns patterns = {0};
    Strings texts = text_split(&arena, PATTERNS[_i].patterns, ',');
    vec_each (text, &texts)
        vec_push(&arena, &patterns, pattern_parse(&arena, "/p", *text));
    ck_assert_msg(patterns_cover(&arena, &patterns, PATTERNS[_i].path) == PATTERNS[_i].is_covered, "%s on %s",
                  PATTERNS[_i].patterns, PATTERNS[_i].path);
    arena_free(&arena);
}
END_TEST

START_TEST(include_paths_and_defines_are_used)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "src/a.cu",
                    PRELUDE "#include <level.h>\n#if LEVEL == 3\n" TIMED("measure") "#endif\n");
    workspace_write(&w, "one/level.h", "#define LEVEL (BASE + 1)\n");
    workspace_write(&w, "two/level.h", "#define LEVEL (BASE + 2)\n");
    workspace_write(&w, CONFIG, "include-paths: [one]\ndefines: [BASE=2]\n");
    expect_status(&w, 1, "cd src && cudalint --strict a.cu");
    workspace_write(&w, CONFIG, "include-paths: two\ndefines: {BASE: 2}\n");
    expect_status(&w, 0, "cd src && cudalint --strict a.cu");
    expect_status(&w, 1, "cd src && cudalint --strict -DBASE=1 a.cu");
    workspace_write(&w, CONFIG, "include-paths: two\ncompiler-flags: -O3 --define-macro BASE=1\n");
    expect_status(&w, 1, "cd src && cudalint --strict a.cu");
    workspace_close(&w);
}
END_TEST

START_TEST(wrappers_stand_for_known_functions)
{
    Workspace w;
    workspace_open_with(
        &w,
        "#include <cstdio>\nnamespace util { double ticks(); }\nvoid enqueue(); void drain();\n"
        "void late() { double a = util::ticks(); enqueue(); printf(\"%f\", util::ticks() - a); }\n"
        "void fine() { double a = util::ticks(); enqueue(); drain(); printf(\"%f\", util::ticks() - a); }\n");
    ck_assert_str_eq(findings_for(&w, "a.cu"), "");
    workspace_write(&w, CONFIG,
                    "wrappers:\n  clock: ['util::ticks']\n  launch: enqueue()\n  sync: [drain]\n");
    ck_assert_str_eq(findings_for(&w, "a.cu"), "a.cu:4 timer-misses-work");
    workspace_close(&w);
}
END_TEST

START_TEST(the_documented_example_is_valid)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    expect_status(&w, 0,
                  "awk '/^```$/ && on { exit } on; /^```yaml/ { on = 1 }' '" PROJECT_DIRECTORY
                  "/docs/configuration.md' >" CONFIG);
    assert_contains(expect_status(&w, 1, "cudalint .").out, "a.cu:8:19: error: ");
    workspace_close(&w);
}
END_TEST

START_TEST(paths_in_flags_start_at_the_configuration)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, CONFIG, "compiler-flags: \"@flags.rsp -include setup/forced.h\"\n");
    workspace_write(&w, "flags.rsp", "-DTIMED=1\n");
    workspace_write(&w, "setup/forced.h", "#define FORCED 1\n");
    workspace_write(&w, "src/a.cu", "int other;\n#if TIMED + FORCED == 2\n" ONE_WARNING "#endif\n");
    assert_contains(expect_status(&w, 1, "cudalint src").out, "src/a.cu:10:");
    assert_contains(expect_status(&w, 1, "cd src && cudalint a.cu").out, "a.cu:10:");
    workspace_close(&w);
}
END_TEST

Suite *configuration_suite(void)
{
    Suite *suite = suite_create("configuration");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, mistakes_are_named_with_their_line, 0, COUNT_OF(MISTAKES));
    tcase_add_loop_test(tests, everyday_spellings_are_read, 0, COUNT_OF(SPELLINGS));
    tcase_add_test(tests, the_nearest_file_applies_and_options_override_it);
    tcase_add_test(tests, severities_decide_the_exit_code);
    tcase_add_test(tests, excluded_paths_are_skipped_even_when_named);
    tcase_add_loop_test(tests, patterns_are_those_of_gitignore, 0, COUNT_OF(PATTERNS));
    tcase_add_test(tests, include_paths_and_defines_are_used);
    tcase_add_test(tests, wrappers_stand_for_known_functions);
    tcase_add_test(tests, the_documented_example_is_valid);
    tcase_add_test(tests, paths_in_flags_start_at_the_configuration);
    suite_add_tcase(suite, tests);
    return suite;
}
