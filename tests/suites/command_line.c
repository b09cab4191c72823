// Options, commands, exit codes and the text formats.
#include "control/selection.h"
#include "harness/samples.h"
#include "rules/impact.h"

#define TIMER "a.cu:8 timer-misses-work"
#define PITCH "a.cu:15 pitch-wrong-buffer"
#define PARTIAL "#include \"absent.h\"\nAbsent absent = ABSENT(;\n"

static const char *const MISTAKES[][2] = {
    {"", "no files given"},
    {"--selct timer a.cu", "unknown option '--selct'; did you mean '--select'?"},
    {"--sel timer a.cu", "did you mean '--select'?"},
    {"-fix a.cu", "did you mean '--fix'?"},
    {"-std=c++17 a.cu", "compiler flags go after '--'"},
    {"--fix=yes a.cu", "'--fix' takes no value"},
    {"a.cu --select", "'--select' needs a value"},
    {"a.cu -I", "'-I' needs a value"},
    {"--select= a.cu", "--select: its value is empty"},
    {"--select timer-miss-work a.cu", "did you mean 'timer-misses-work'?"},
    {"--ignore timers a.cu", "--ignore: unknown rule 'timers'; did you mean 'timer'?"},
    {"--format serif a.cu", "did you mean 'sarif'?"},
    {"--format xml a.cu", "unknown format 'xml'; expected one of: full, concise, "},
    {"--fail-on errors a.cu", "did you mean 'error'?"},
    {"-j 0 a.cu", "'0' is not a positive whole number"},
    {"-j 2x a.cu", "'2x' is not a positive whole number"},
    {"- a.cu", "standard input cannot be linted together"},
    {"--diff --format json a.cu", "--diff prints a patch"},
    {"--fix --write-baseline b.json a.cu", "cannot be combined"},
    {"-o a.cu a.cu", "named like a source file"},
    {"-o a.cu/report a.cu", "cannot write a.cu/report"},
    {"explain", "explain needs a rule's name"},
    {"explain wrong-buffer", "did you mean 'pitch-wrong-buffer'?"},
    {"absent.cu", "absent.cu: not analysed: No such file"},
};

START_TEST(mistakes_are_named)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    Outcome outcome = expect_status(&w, 2, text_format(&w.arena, "cudalint %s", MISTAKES[_i][0]));
    assert_contains(outcome.err, MISTAKES[_i][1]);
    ck_assert_str_eq(outcome.out, "");
    ck_assert_str_eq(workspace_read(&w, "a.cu"), ONE_WARNING);
    workspace_close(&w);
}
END_TEST

START_TEST(rules_are_selected)
{
    Workspace w;
    workspace_open_with(&w, WARNING_AND_ERROR);
    ck_assert_str_eq(findings_for(&w, "a.cu"), TIMER ", " PITCH);
    ck_assert_str_eq(findings_for(&w, "--select timer a.cu"), TIMER);
    ck_assert_str_eq(findings_for(&w, "--select 'sync, cudalint-pitch-*' a.cu"), PITCH);
    ck_assert_str_eq(findings_for(&w, "--ignore timer,pitch a.cu"), "");
    ck_assert_str_eq(findings_for(&w, "--extend-select pitch --select timer a.cu"), TIMER ", " PITCH);
    ck_assert_str_eq(findings_for(&w, "--select timer --ignore timer-misses-work a.cu"), "");
    ck_assert_str_eq(findings_for(&w, "--select timer-misses-work --ignore timer a.cu"), TIMER);
    workspace_close(&w);
}
END_TEST

START_TEST(only_a_full_name_selects_an_opt_in_rule)
{
    Arena arena = {0};
    for (size_t i = 0; i < selectable_count(); i++) {
        const Rule *rule = selectable_at(i);
        Selectors selectors = {0};
        const char *family = text_slice(&arena, rule->name, strcspn(rule->name, "-"));
        ck_assert_ptr_null(
            parse_selectors(&arena, text_format(&arena, "%s,%s,all", family, rule->name), &selectors));
        ck_assert(bitset_has(default_rules(&arena), i) == !rule->is_opt_in);
        ck_assert(bitset_has(selectors.items[0].selected, i) == !rule->is_opt_in);
        ck_assert(bitset_has(selectors.items[1].selected, i) && bitset_has(selectors.items[2].selected, i));
    }
    arena_free(&arena);
}
END_TEST

START_TEST(exit_codes_follow_the_options)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    workspace_write(&w, "error.cu", PITCHED);
    workspace_write(&w, "partial.cu", PARTIAL);
    assert_contains(expect_status(&w, 1, "cudalint a.cu").err, "1 finding in 1 file (1 fixable with --fix)");
    assert_contains(expect_status(&w, 0, "cudalint --fail-on error a.cu").out, "warning");
    assert_contains(expect_status(&w, 1, "cudalint --fail-on error error.cu").out, ": error: ");
    assert_contains(expect_status(&w, 0, "cudalint --exit-zero error.cu").out, ": error: ");
    assert_contains(expect_status(&w, 2, "cudalint --exit-zero a.cu absent.cu").out, "[timer-misses-work]");
    assert_contains(expect_status(&w, 0, "cudalint -q partial.cu").err, "partial.cu: partly analysed: ");
    expect_status(&w, 2, "cudalint --strict partial.cu");
    ck_assert_str_eq(expect_status(&w, 1, "cudalint -q a.cu").err, "");
    assert_contains(expect_status(&w, 2, "cudalint a.cu >/dev/full").err, "cannot write to standard output");
    workspace_close(&w);
}
END_TEST

START_TEST(compiler_flags_reach_the_parser)
{
    Workspace w;
    workspace_open_with(&w, PRELUDE "#if LEVEL == 2\n" TIMED("measure") "#endif\n");
    ck_assert_str_eq(findings_for(&w, "a.cu -DLEVEL=2 -U LEVEL"), "");
    ck_assert_str_eq(findings_for(&w, "-D LEVEL=2 a.cu"), "a.cu:9 timer-misses-work");
    ck_assert_str_eq(findings_for(&w, "-- -DLEVEL=2 a.cu"), "a.cu:9 timer-misses-work");
    workspace_close(&w);
}
END_TEST

START_TEST(standard_input_stands_in_for_a_file)
{
    Workspace w;
    workspace_open_with(&w, "#include \"prelude.h\"\n" TIMED("measure"));
    workspace_write(&w, "src/prelude.h", PRELUDE);
    workspace_write(&w, "src/saved.cu", "int clean;\n");
    workspace_write(&w, "whole.cu", ONE_WARNING);
    ck_assert_str_eq(findings_for(&w, "--strict - --stdin-filename src/saved.cu <a.cu"),
                     "src/saved.cu:6 timer-misses-work");
    ck_assert_str_eq(findings_for(&w, "--stdin-filename new/b.cu <whole.cu"), "new/b.cu:8 timer-misses-work");
    ck_assert_str_eq(findings_for(&w, "- <whole.cu"), "<stdin>.cu:8 timer-misses-work");
    ck_assert_str_eq(findings_for(&w, "-"), "");
    workspace_close(&w);
}
END_TEST

START_TEST(the_report_can_go_to_a_file)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    workspace_write(&w, "partial.cu", PARTIAL);
    ck_assert_str_eq(expect_status(&w, 1, "cudalint --output reports/lint.txt .").out, "");
    assert_contains(workspace_read(&w, "reports/lint.txt"), "a.cu:8:19: warning: ");
    assert_contains(workspace_read(&w, "reports/lint.txt"), "partial.cu: partly analysed");
    assert_contains(expect_status(&w, 0, "cudalint -o /dev/stdout a.cu | cat").out, "a.cu:8:19: warning: ");
    workspace_close(&w);
}
END_TEST

// The line before the clock reading, as written and as shown, and the columns that it takes.
static const struct {
    const char *written;
    const char *shown;
    int columns;
} PREFIXES[] = {
    {"\t/*\t*/", "    /*  */", 10},
    {"/* é */", "/* é */", 7},
    {"/* 计时 */", "/* 计时 */", 10},
    {"/* \xE9 */", "/* \\xE9 */", 10},
    {"/* \033[2J \xC2\x9B */", "/* \\x1B[2J \\u009B */", 20},
};

START_TEST(the_caret_lines_up)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "a.cu",
                    text_format(&w.arena,
                                PRELUDE
                                "double f(float *p) { double a = now(), b; blur<<<8, 256>>>(p); b =\r\n"
                                "%snow();\r\nprintf(\"%%f\", b - a); return 0; }",
                                PREFIXES[_i].written));
    const char *out = expect_status(&w, 1, "LC_ALL=C cudalint a.cu").out;
    assert_contains(out, text_format(&w.arena, "a.cu:5:%zu: warning", strlen(PREFIXES[_i].written) + 1));
    assert_contains(out, text_format(&w.arena, "\n    5 | %snow();\n      | %*s^~~~~\n", PREFIXES[_i].shown,
                                     PREFIXES[_i].columns, ""));
    workspace_close(&w);
}
END_TEST

START_TEST(a_long_line_is_cut_around_the_caret)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "a.cu",
                    text_format(&w.arena,
                                PRELUDE "void f(float *p) { double a = now(); blur<<<8, 256>>>(p); %5000s"
                                        "printf(\"%%f\", now() - a); %5000s }",
                                "", ""));
    Strings lines = text_split(&w.arena, expect_status(&w, 1, "cudalint a.cu").out, '\n');
    ck_assert_uint_lt(strlen(lines.items[1]), 300);
    ck_assert_int_eq(strstr(lines.items[1], "now()") - lines.items[1],
                     strchr(lines.items[2], '^') - lines.items[2]);
    workspace_close(&w);
}
END_TEST

START_TEST(colour_is_for_terminals)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    assert_lacks(expect_status(&w, 1, "cudalint a.cu").out, "\033");
    assert_contains(expect_status(&w, 1, "cudalint --color always a.cu").out, "\033[35mwarning");
    static const char *const settings[] = {"TERM=xterm NO_COLOR=", "TERM=xterm NO_COLOR=1",
                                           "TERM=dumb NO_COLOR="};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const char *command =
            text_format(&w.arena, "%s script -qec 'cudalint -q a.cu' /dev/null", settings[i]);
        ck_assert(!strchr(expect_status(&w, 1, command).out, '\033') == (i > 0));
    }
    workspace_close(&w);
}
END_TEST

START_TEST(every_rule_is_listed_and_explained)
{
    Workspace w;
    workspace_open(&w);
    const char *list = expect_status(&w, 0, "cudalint rules").out;
    for (size_t i = 0; i < rule_count(); i++) {
        const Rule *rule = rule_at(i);
        assert_contains(list, rule->summary);
        const char *text = expect_status(&w, 0, text_format(&w.arena, "cudalint explain %s", rule->name)).out;
        ck_assert(text_starts_with(text, rule->name));
        ck_assert(!strstr(text, "Measured impact: ") == !impact_of(rule->name));
        Strings lines = text_split(&w.arena, text, '\n');
        vec_each (line, &lines)
            ck_assert_msg(**line == ' ' || strlen(*line) <= 80, "not wrapped: %s", *line);
    }
    assert_contains(expect_status(&w, 0, "cudalint --help").out, "\n  --extend-select RULES  ");
    ck_assert_str_eq(expect_status(&w, 0, "cudalint --version").out, "cudalint " CUDALINT_VERSION "\n");
    workspace_close(&w);
}
END_TEST

Suite *command_line_suite(void)
{
    Suite *suite = suite_create("command_line");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, mistakes_are_named, 0, COUNT_OF(MISTAKES));
    tcase_add_test(tests, rules_are_selected);
    tcase_add_test(tests, only_a_full_name_selects_an_opt_in_rule);
    tcase_add_test(tests, exit_codes_follow_the_options);
    tcase_add_test(tests, compiler_flags_reach_the_parser);
    tcase_add_test(tests, standard_input_stands_in_for_a_file);
    tcase_add_test(tests, the_report_can_go_to_a_file);
    tcase_add_loop_test(tests, the_caret_lines_up, 0, COUNT_OF(PREFIXES));
    tcase_add_test(tests, a_long_line_is_cut_around_the_caret);
    tcase_add_test(tests, colour_is_for_terminals);
    tcase_add_test(tests, every_rule_is_listed_and_explained);
    suite_add_tcase(suite, tests);
    return suite;
}
