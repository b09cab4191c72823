// The runner's statistics and verdicts, and the two formats that it reads.
#include "harness/workspace.h"
#include "verify/figures.h"
#include "verify/record.h"
#include "verify/sample.h"

static Samples samples_of(Arena *arena, const char *numbers)
{
    Samples samples = {0};
    Strings words = text_split(arena, numbers, ' ');
    vec_each (word, &words)
        vec_push(arena, &samples, strtod(*word, NULL));
    return samples;
}

static const struct {
    Kind kind;
    Verdict verdict;
    const char *bad;
    const char *good;
    const char *ratio;
} JUDGED[] = {
    {KIND_SLOWDOWN, VERDICT_CONFIRMED, "30 10 20", "1 2 3", "10x"},
    {KIND_SLOWDOWN, VERDICT_CONFIRMED, "3 3 3", "2 2 2", "1.50x"},
    {KIND_SLOWDOWN, VERDICT_NOT_REPRODUCED, "2.9 2.9 2.9", "2 2 2", "1.45x"},
    {KIND_SLOWDOWN, VERDICT_NOT_REPRODUCED, "3 50 60", "1 2 3", "25x"}, // the ranges meet
    {KIND_SLOWDOWN, VERDICT_NOT_REPRODUCED, "1 1 1", "9 9 9", "1/9"},
    {KIND_SLOWDOWN, VERDICT_NOT_REPRODUCED, "0 0 0", "0 0 0", "-"},
    {KIND_MISREPORTED_TIME, VERDICT_CONFIRMED, "0.01 0.02 0.03", "30 30 31", "1/1,500"},
    {KIND_MISREPORTED_TIME, VERDICT_CONFIRMED, "9 9 9", "1 1 1", "9x"},
    {KIND_MISREPORTED_TIME, VERDICT_CONFIRMED, "0 0 0", "9 9 9", "-"},
    {KIND_MISREPORTED_TIME, VERDICT_NOT_REPRODUCED, "1 1 9", "9 9 9", "1/9"},
    {KIND_WRONG_RESULT, VERDICT_CONFIRMED, "0 64 70", "0 0 0", "0.0640%"},
    {KIND_WRONG_RESULT, VERDICT_CONFIRMED, "99999 99999 99999", "0 0 0", "99.9%"},
    {KIND_WRONG_RESULT, VERDICT_NOT_REPRODUCED, "0 0 70", "0 0 0", "0%"},
    {KIND_WRONG_RESULT, VERDICT_NOT_REPRODUCED, "0 0 2000 2000", "0 0 0 0", "1%"}, // half is not most
    {KIND_WRONG_RESULT, VERDICT_NOT_REPRODUCED, "1000 1000 1000", "0 0 1", "1%"},
    {KIND_LOST_OUTPUT, VERDICT_CONFIRMED, "100000 100000 100000", "0 0 0", "100%"},
};

START_TEST(verdict_needs_threshold_and_no_overlap)
{
    Arena arena = {0};
    Result result = {.kind = JUDGED[_i].kind,
                     .total = 100000,
                     .bad = samples_of(&arena, JUDGED[_i].bad),
                     .good = samples_of(&arena, JUDGED[_i].good)};
    ck_assert_int_eq(judge(&result), JUDGED[_i].verdict);
    ck_assert_str_eq(format_ratio(&arena, &result), JUDGED[_i].ratio);
    arena_free(&arena);
}
END_TEST

START_TEST(figures_give_median_and_half_the_range)
{
    Arena arena = {0};
    Samples times = samples_of(&arena, "11 9.5 10.5 10");
    Samples counts = samples_of(&arena, "0 1234567 0");
    ck_assert_str_eq(format_samples(&arena, &(Result){.kind = KIND_SLOWDOWN}, &times), "10.2 ms +-8%");
    ck_assert_str_eq(format_samples(&arena, &(Result){.kind = KIND_WRONG_RESULT}, &counts),
                     "0 wrong, up to 1,234,567");
    arena_free(&arena);
}
END_TEST

#define RIGHT "verify: results 0 8 cudaSuccess\n"

static const struct {
    const char *output;
    Sample sample;
} REPORTS[] = {
    {"verify: reading 2.5\n" RIGHT, {KIND_MISREPORTED_TIME, 2.5}},
    {RIGHT "working...verify: duration 1e-3", {KIND_SLOWDOWN, 0.001}},
    {"verify: results 3 8 cudaSuccess\nchatter\n" RIGHT, {KIND_WRONG_RESULT, 3, 16}},
    {"verify: status cudaErrorNotReady\n" RIGHT, {KIND_API_ERROR, 1, 1}},
    {"verify: status cudaSuccess\n" RIGHT, {KIND_API_ERROR, 0, 1}},
    {"verify: output 3\nhello\n", {KIND_LOST_OUTPUT, 2, 3}},
    {"verify: output 1\nhello\nhello\n", {KIND_LOST_OUTPUT, 0, 1}},
};

START_TEST(report_gives_kind_and_value)
{
    Arena arena = {0};
    Sample sample;
    ck_assert_ptr_null(sample_parse(&arena, REPORTS[_i].output, 0, &sample));
    ck_assert_int_eq(sample.kind, REPORTS[_i].sample.kind);
    ck_assert_double_eq(sample.value, REPORTS[_i].sample.value);
    ck_assert_double_eq(sample.total, REPORTS[_i].sample.total);
    arena_free(&arena);
}
END_TEST

static const char *const BAD_REPORTS[][2] = {
    {"", "checked no results"},
    {"verify: duration 1\n", "checked no results"},
    {"verify: duration nan\n" RIGHT, "no valid report"},
    {"verify: reading -1\n" RIGHT, "no valid report"},
    {"verify: speed 1\n" RIGHT, "no valid report"},
    {"verify: \n", "no valid report"},
    {"verify: results 9 8 cudaSuccess\n", "no valid report"},
    {"verify: sanitizer lint\n" RIGHT, "no valid report"},
    {"verify: leak 1 0\n" RIGHT, "no valid report"},
    {"verify: crash\n", "checked no results"},
    {"verify: output 0\n", "no valid report"},
    {"verify: reading 1\nverify: duration 1\n" RIGHT, "more than one"},
};

START_TEST(bad_report_is_refused)
{
    Arena arena = {0};
    Sample sample;
    const char *problem = sample_parse(&arena, BAD_REPORTS[_i][0], 0, &sample);
    ck_assert_ptr_nonnull(problem);
    assert_contains(problem, BAD_REPORTS[_i][1]);
    arena_free(&arena);
}
END_TEST

#define HEAD \
    "cudalint-verify-results 1\ngpu A B\ndriver 1\ntoolkit 2\ndate 2026-01-02\nmode pairs\nseconds 7\n"

START_TEST(version_1_reads_and_writes_back)
{
    const char *text = HEAD "\npair a\nkind slowdown\nverdict confirmed\nbad 2.5 3\ngood 0.001 1e-05\n"
                            "\npair b\nkind API error\nverdict confirmed\ndetail E\ntotal 1\nbad 1\ngood 0\n"
                            "\npair c d\nkind unknown\nverdict error\ndetail it broke\n";
    Workspace workspace;
    workspace_open(&workspace);
    Arena *arena = &workspace.arena;
    workspace_write(&workspace, "results", text_format(arena, "%slater-key 1\r\n", text));
    Record record;
    ck_assert_ptr_null(record_read(arena, path_join(arena, workspace.directory, "results"), &record));
    ck_assert_str_eq(record_text(arena, &record), text);
    workspace_close(&workspace);
}
END_TEST

static const char *const BAD_RECORDS[][2] = {
    {"", "not a results file"},
    {"cudalint-verify-results 2\n", "version 2"},
    {"cudalint-verify-results 1\n", "must give the gpu"},
    {HEAD "pair a\nkind fast\n", ":9: cannot understand 'kind fast'"},
    {HEAD "pair a\nbad 1 x\n", ":9: cannot understand"},
    {HEAD "pair\n", ":8: cannot understand"},
    {HEAD "pair a\nkind slowdown\nverdict confirmed\nbad 1\n", "'a' is incomplete"},
    {HEAD "pair a\nkind wrong result\nverdict confirmed\nbad 1\ngood 0\n", "'a' is incomplete"},
};

START_TEST(bad_results_file_is_refused)
{
    Workspace workspace;
    workspace_open(&workspace);
    workspace_write(&workspace, "results", BAD_RECORDS[_i][0]);
    Record record;
    const char *problem =
        record_read(&workspace.arena, path_join(&workspace.arena, workspace.directory, "results"), &record);
    ck_assert_ptr_nonnull(problem);
    assert_contains(problem, BAD_RECORDS[_i][1]);
    workspace_close(&workspace);
}
END_TEST

Suite *verdicts_suite(void)
{
    TCase *tests = tcase_create("verdicts");
    tcase_add_loop_test(tests, verdict_needs_threshold_and_no_overlap, 0, COUNT_OF(JUDGED));
    tcase_add_test(tests, figures_give_median_and_half_the_range);
    tcase_add_loop_test(tests, report_gives_kind_and_value, 0, COUNT_OF(REPORTS));
    tcase_add_loop_test(tests, bad_report_is_refused, 0, COUNT_OF(BAD_REPORTS));
    tcase_add_test(tests, version_1_reads_and_writes_back);
    tcase_add_loop_test(tests, bad_results_file_is_refused, 0, COUNT_OF(BAD_RECORDS));
    Suite *suite = suite_create("verdicts");
    suite_add_tcase(suite, tests);
    return suite;
}
