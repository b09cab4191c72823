// Gaps: how each format tells of them, and what they do to the exit code.
#include "harness/samples.h"

#define REASON "the recursive call of 'halve' is not followed"

// The gap is on the seventh line.
#define RECURSIVE                                  \
    PRELUDE "void halve(float *p, int n)\n{\n"     \
            "    blur<<<8, 256>>>(p);\n"           \
            "    if (n > 1) halve(p, n / 2);\n}\n" \
            "void run(float *p, int n) { halve(p, n); }\n"

START_TEST(the_summary_counts_gaps_and_coverage_lists_them)
{
    Workspace w;
    workspace_open_with(&w, RECURSIVE);
    Outcome plain = expect_status(&w, 0, "cudalint a.cu");
    ck_assert_str_eq(plain.out, "");
    ck_assert_str_eq(plain.err,
                     "Checked 1 kernel in full; 1 function partly analysed (--coverage tells why)\n"
                     "No findings in 1 file\n");
    const char *listed = expect_status(&w, 0, "cudalint --coverage a.cu").out;
    assert_contains(listed, "a.cu:7:16: partly analysed: in 'halve', " REASON "; not checked: ");
    assert_contains(listed, "timer");
    workspace_close(&w);
}
END_TEST

START_TEST(strict_fails_on_a_gap_that_costs_a_selected_rule)
{
    Workspace w;
    workspace_open_with(&w, RECURSIVE);
    assert_contains(expect_status(&w, 2, "cudalint --strict a.cu").err, REASON);
    assert_contains(expect_status(&w, 2, "cudalint --strict --select timer a.cu").err,
                    "not checked: timer\n");
    expect_status(&w, 0, "cudalint --strict --select sync-shared-barrier a.cu");
    workspace_close(&w);
}
END_TEST

START_TEST(instances_that_are_left_out_are_a_gap)
{
    Workspace w;
    workspace_open_with(
        &w, "#define TEN(x) x x x x x x x x x x\n"
            "template <int N> __global__ void k(int *p) { p += threadIdx.x; TEN(TEN(TEN(*p += 1;))) }\n"
            "template <int N> void run(int *p) { k<N><<<1, 32>>>(p); if constexpr (N) run<N - 1>(p); }\n"
            "void *pick() { return (void *)run<40>; }\n");
    assert_contains(expect_status(&w, 0, "cudalint --coverage a.cu").out, "more instances");
    expect_status(&w, 0, "cudalint dump-ir a.cu | grep -c LOST");
    workspace_close(&w);
}
END_TEST

static const char *const FORMATS[] = {"json", "sarif", "github", "gitlab"};

START_TEST(formats_for_programs_carry_gaps_through_the_cache)
{
    Workspace w;
    workspace_open_with(&w, RECURSIVE);
    const char *command = text_format(&w.arena, "cudalint --format %s a.cu", FORMATS[_i]);
    const char *first = expect_status(&w, 0, command).out;
    assert_contains(first, REASON);
    ck_assert_str_eq(expect_status(&w, 0, command).out, first);
    workspace_close(&w);
}
END_TEST

START_TEST(a_gap_in_an_excluded_header_is_not_told)
{
    Workspace w;
    workspace_open_with(&w, "#include \"vendor/halve.cuh\"\nvoid start(float *p, int n) { run(p, n); }\n");
    workspace_write(&w, "vendor/halve.cuh", RECURSIVE);
    assert_contains(expect_status(&w, 2, "cudalint --strict a.cu").err, "vendor/halve.cuh:7:");
    expect_status(&w, 0, "cudalint --strict --exclude vendor a.cu");
    workspace_close(&w);
}
END_TEST

Suite *coverage_suite(void)
{
    Suite *suite = suite_create("coverage");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, the_summary_counts_gaps_and_coverage_lists_them);
    tcase_add_test(tests, instances_that_are_left_out_are_a_gap);
    tcase_add_test(tests, strict_fails_on_a_gap_that_costs_a_selected_rule);
    tcase_add_loop_test(tests, formats_for_programs_carry_gaps_through_the_cache, 0, COUNT_OF(FORMATS));
    tcase_add_test(tests, a_gap_in_an_excluded_header_is_not_told);
    suite_add_tcase(suite, tests);
    return suite;
}
