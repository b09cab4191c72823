// Sources with their expectations inline. tests/cases/GROUP holds files, and folders for programs
// of several files. A group named after a rule runs that rule alone; any other runs them all.
//
//     auto stop = now(); // expect: timer-misses-work
//     auto stop = now(); // expect: timer-misses-work "kernel 'blur'"
//     cudaMemcpyAsync(a, b, n, kind); // pedantic: sync-async-buffer
//     asm("unknown;"); // gap: words of the reason
//
// The quoted words may begin with the severity, as in "error: ". A line may expect several findings and
// gaps. Every finding and every gap must be expected, so a case cannot pass by being skipped. It must also
// parse in full, unless it has a line `// partly analysed`. A line `// flags: ...` adds options.
#include "harness/workspace.h"
#include "rules/rule.h"

#include <glob.h>
#include <jansson.h>

#define CASES PROJECT_DIRECTORY "/tests/cases"

// A finding or a gap.
typedef struct {
    const char *heading; // "a.cu:12: expect: RULE", "a.cu:12: pedantic: RULE" or "a.cu:12: gap"
    const char *words;
} Item;

typedef struct {
    Workspace workspace;
    VEC(Item) expected;
    VEC(Item) reported;
    const char *flags;
    bool is_partial;
} Case;

static const char *after(const char *line, const char *marker)
{
    const char *at = strstr(line, marker);
    return at ? at + strlen(marker) : NULL;
}

static void read_findings(Case *test, const char *place, const char *line, const char *level)
{
    Arena *arena = &test->workspace.arena;
    const char *marker = text_format(arena, "// %s: ", level);
    for (const char *rule = after(line, marker); rule; rule = after(rule, marker)) {
        int length = (int)strcspn(rule, " \r");
        const char *quoted = text_starts_with(rule + length, " \"") ? rule + length + 2 : "";
        vec_push(arena, &test->expected,
                 (Item){text_format(arena, "%s %s: %.*s", place, level, length, rule),
                        text_slice(arena, quoted, strcspn(quoted, "\""))});
    }
}

static void read_line(Case *test, const char *name, int number, const char *line)
{
    Arena *arena = &test->workspace.arena;
    test->is_partial |= text_starts_with(line, "// partly analysed");
    if (text_starts_with(line, "// flags: "))
        test->flags = after(line, "// flags: ");
    const char *place = text_format(arena, "%s:%d:", name, number);
    read_findings(test, place, line, "expect");
    read_findings(test, place, line, "pedantic");
    for (const char *words = after(line, "// gap: "); words; words = after(words, "// gap: ")) {
        const char *next = strstr(words, " // ");
        vec_push(arena, &test->expected,
                 (Item){text_format(arena, "%s gap", place),
                        text_slice(arena, words, next ? (size_t)(next - words) : strcspn(words, "\r"))});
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

static const char *member(json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

static void add_reported(Case *test, json_t *entries)
{
    Arena *arena = &test->workspace.arena;
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry) {
        const char *place = text_format(arena, "%s:%lld:", member(entry, "path"),
                                        json_integer_value(json_object_get(entry, "line")));
        const char *level = json_is_true(json_object_get(entry, "pedantic")) ? "pedantic" : "expect";
        vec_push(
            arena, &test->reported,
            member(entry, "rule")
                ? (Item){text_format(arena, "%s %s: %s", place, level, member(entry, "rule")),
                         text_format(arena, "%s: %s", member(entry, "severity"), member(entry, "message"))}
                : (Item){text_format(arena, "%s gap", place), text_copy(arena, member(entry, "reason"))});
    }
}

static bool take_match(Case *test, const Item *expected)
{
    vec_each (item, &test->reported) {
        if (text_equal(item->heading, expected->heading) && strstr(item->words, expected->words)) {
            *item = test->reported.items[--test->reported.count];
            return true;
        }
    }
    return false;
}

static const char *differences(Case *test)
{
    Arena *arena = &test->workspace.arena;
    Buffer text = {0};
    vec_each (item, &test->expected)
        if (!take_match(test, item))
            buffer_format(arena, &text, "\nmissing %s %s", item->heading, item->words);
    vec_each (item, &test->reported)
        buffer_format(arena, &text, "\nunexpected %s %s", item->heading, item->words);
    return buffer_text(&text);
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
        workspace_run(&test.workspace, "cudalint --pedantic --format json %s%s %s %s",
                      rule_named(group) ? "--select " : "", rule_named(group) ? group : "", name, test.flags);
    ck_assert_msg(outcome.status < 2, "%s: exit %d\n%.2000s", path, outcome.status, outcome.err);
    json_t *report = json_loads(outcome.out, 0, NULL);
    ck_assert_ptr_nonnull(report);
    bool is_partial = json_array_size(json_object_get(report, "notices"));
    add_reported(&test, json_object_get(report, "findings"));
    add_reported(&test, json_object_get(report, "gaps"));
    json_decref(report);
    ck_assert_msg(is_partial == test.is_partial, "%s: parsed in %s\n%.2000s", path,
                  is_partial ? "part" : "full", outcome.err);
    const char *wrong = differences(&test);
    ck_assert_msg(!*wrong, "%s:%.3500s", path, wrong);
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
