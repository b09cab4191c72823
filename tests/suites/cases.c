// Sources with their expectations inline. tests/cases/GROUP holds files, and folders for programs
// of several files. A group named after a rule runs that rule alone; any other runs them all.
//
//     auto stop = now(); // expect: timer-misses-work
//     auto stop = now(); // expect: timer-misses-work "kernel 'blur'"
//
// A line may expect several findings. Every finding must be expected, and the case must parse in
// full unless it has a line `// partly analysed`. A line `// flags: ...` adds options.
#include "harness/workspace.h"
#include "rules/rule.h"

#include <glob.h>

#define CASES PROJECT_DIRECTORY "/tests/cases"

typedef struct {
    Workspace workspace;
    Strings expected; // three for each finding: its place, its rule, and words of its message
    const char *flags;
    bool is_partial;
} Case;

static const char *after(const char *line, const char *marker)
{
    const char *at = strstr(line, marker);
    return at ? at + strlen(marker) : NULL;
}

static void read_line(Case *test, const char *name, int number, const char *line)
{
    Arena *arena = &test->workspace.arena;
    test->is_partial |= text_starts_with(line, "// partly analysed");
    if (text_starts_with(line, "// flags: "))
        test->flags = after(line, "// flags: ");
    for (const char *rule = after(line, "// expect: "); rule; rule = after(rule, "// expect: ")) {
        int length = (int)strcspn(rule, " \r");
        const char *quoted = text_starts_with(rule + length, " \"") ? rule + length + 2 : "";
        vec_push(arena, &test->expected, text_format(arena, "%s:%d:", name, number));
        vec_push(arena, &test->expected, text_format(arena, "[%.*s]", length, rule));
        vec_push(arena, &test->expected, text_slice(arena, quoted, strcspn(quoted, "\"")));
    }
}

static void add_files(Case *test, const char *path, const char *name)
{
    Arena *arena = &test->workspace.arena;
    Strings names;
    Buffer text;
    if (list_directory(arena, path, &names)) {
        vec_each (inner, &names)
            add_files(test, path_join(arena, path, *inner), path_join(arena, name, *inner));
        return;
    }
    ck_assert(file_read(arena, path, &text));
    workspace_write_bytes(&test->workspace, name, text.items, text.count);
    int number = 1;
    for (const char *line = text.items; *line; number++) {
        size_t length = strcspn(line, "\n");
        read_line(test, name, number, text_slice(arena, line, length));
        line += length + (line[length] == '\n');
    }
}

static bool take_match(Strings *findings, const char *const expectation[3])
{
    vec_each (line, findings) {
        if (text_starts_with(*line, expectation[0]) && text_ends_with(*line, expectation[1]) &&
            strstr(*line, expectation[2])) {
            *line = findings->items[--findings->count];
            return true;
        }
    }
    return false;
}

static void run_case(const char *path)
{
    Case test = {.flags = ""};
    workspace_open(&test.workspace);
    Arena *arena = &test.workspace.arena;
    const char *name = is_directory(path) ? "." : path_name(path);
    const char *group = path_name(path_directory(arena, path));
    add_files(&test, path, name);
    Outcome outcome =
        workspace_run(&test.workspace, "cudalint %s%s %s %s %s", rule_named(group) ? "--select " : "",
                      rule_named(group) ? group : "", test.is_partial ? "" : "--strict", name, test.flags);
    ck_assert_msg(outcome.status < 2, "%s: exit %d\n%.2000s", path, outcome.status, outcome.err);
    ck_assert_msg(!test.is_partial || strstr(outcome.err, "partly analysed"), "%s: parsed in full", path);

    Strings findings = {0};
    Strings lines = text_split(arena, outcome.out, '\n');
    vec_each (line, &lines)
        if (**line != ' ' && (strstr(*line, ": warning: ") || strstr(*line, ": error: ")))
            vec_push(arena, &findings, *line);
    for (size_t i = 0; i < test.expected.count; i += 3) {
        const char *const *expectation = test.expected.items + i;
        ck_assert_msg(take_match(&findings, expectation), "%s: missing %s %s %s\n%.2000s", path,
                      expectation[0], expectation[1], expectation[2], outcome.out);
    }
    ck_assert_msg(!findings.count, "%s: unexpected %s", path, findings.count ? findings.items[0] : "");
    workspace_close(&test.workspace);
}

// CUDALINT_CASES names the group to run; without it, all of them run.
static glob_t find_cases(void)
{
    const char *group = getenv("CUDALINT_CASES");
    Arena arena = {0};
    glob_t cases = {0};
    glob(text_format(&arena, "%s/%s/*", CASES, group ? group : "*"), 0, NULL, &cases);
    arena_free(&arena);
    return cases;
}

START_TEST(findings_are_those_expected)
{
    glob_t cases = find_cases();
    ck_assert_int_lt(_i, cases.gl_pathc);
    run_case(cases.gl_pathv[_i]);
    globfree(&cases);
}
END_TEST

Suite *cases_suite(void)
{
    Suite *suite = suite_create("cases");
    TCase *tests = tcase_create("cases");
    glob_t cases = find_cases();
    tcase_add_loop_test(tests, findings_are_those_expected, 0, (int)cases.gl_pathc);
    globfree(&cases);
    suite_add_tcase(suite, tests);
    return suite;
}
