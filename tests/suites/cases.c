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

START_TEST(findings_are_those_expected)
{
    glob_t cases;
    ck_assert_int_eq(glob(CASES "/*/*", 0, NULL, &cases), 0);
    run_case(cases.gl_pathv[_i]);
    globfree(&cases);
}
END_TEST

Suite *cases_suite(void)
{
    Suite *suite = suite_create("cases");
    glob_t groups;
    glob_t cases;
    if (glob(CASES "/*", 0, NULL, &groups) != 0 || glob(CASES "/*/*", 0, NULL, &cases) != 0)
        return suite;
    // Check keeps a test case's name without copying it, so the groups' paths are never freed.
    for (size_t group = 0; group < groups.gl_pathc; group++) {
        TCase *tests = tcase_create(path_name(groups.gl_pathv[group]));
        for (int i = 0; i < (int)cases.gl_pathc; i++)
            if (path_is_within(cases.gl_pathv[i], groups.gl_pathv[group]))
                tcase_add_loop_test(tests, findings_are_those_expected, i, i + 1);
        suite_add_tcase(suite, tests);
    }
    globfree(&cases);
    free((void *)groups.gl_pathv);
    return suite;
}
