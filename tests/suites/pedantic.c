// Pedantic findings: counted by default, shown on request, and still accepted where they were.
#include "harness/samples.h"

#define SIGMOID(comment)                                   \
    "__global__ void sigmoid(float *v, int n)\n{\n"        \
    "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n" \
    "    if (i < n) v[i] = 1.0 / (1.0 + v[i]);" comment "\n}\n"
#define FINDING "a.cu:4 kernel-double-math"

START_TEST(they_are_counted_until_asked_for)
{
    Workspace w;
    workspace_open_with(&w, SIGMOID(""));
    Outcome outcome = expect_status(&w, 0, "cudalint --strict a.cu");
    ck_assert_str_eq(outcome.out, "");
    assert_contains(outcome.err, "(1 more with --pedantic)");
    assert_contains(expect_status(&w, 0, "cudalint --format json a.cu").out, "\"omitted_pedantic_count\": 1");
    assert_contains(expect_status(&w, 1, "cudalint --pedantic a.cu").out, "a.cu:4:23: warning: ");
    expect_status(&w, 0, "cudalint --pedantic --fail-on error a.cu");
    workspace_close(&w);
}
END_TEST

START_TEST(a_configuration_asks_for_those_of_its_own_files)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "strict/.cudalint.yaml", "pedantic: true\n");
    workspace_write(&w, "strict/a.cu", SIGMOID(""));
    workspace_write(&w, "lax/a.cu", SIGMOID(""));
    ck_assert_str_eq(findings_for(&w, "."), "strict/" FINDING);
    workspace_close(&w);
}
END_TEST

START_TEST(a_comment_on_one_is_not_unused)
{
    Workspace w;
    workspace_open_with(&w, SIGMOID(" // NOLINT(kernel-double-math)"));
    assert_lacks(expect_status(&w, 0, "cudalint --report-unused-suppressions a.cu").err, "--pedantic");
    expect_status(&w, 0, "cudalint --report-unused-suppressions --pedantic a.cu");
    workspace_close(&w);
}
END_TEST

START_TEST(a_baseline_keeps_one_accepted)
{
    Workspace w;
    workspace_open_with(&w, SIGMOID(""));
    expect_status(&w, 0, "cudalint --pedantic --write-baseline accepted.json a.cu");
    const char *written = workspace_read(&w, "accepted.json");
    assert_contains(written, "kernel-double-math");
    expect_status(&w, 0, "cudalint --write-baseline accepted.json a.cu");
    ck_assert_str_eq(workspace_read(&w, "accepted.json"), written);
    expect_status(&w, 0, "cudalint --pedantic --baseline accepted.json a.cu");
    workspace_close(&w);
}
END_TEST

Suite *pedantic_suite(void)
{
    Suite *suite = suite_create("pedantic");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, they_are_counted_until_asked_for);
    tcase_add_test(tests, a_configuration_asks_for_those_of_its_own_files);
    tcase_add_test(tests, a_comment_on_one_is_not_unused);
    tcase_add_test(tests, a_baseline_keeps_one_accepted);
    suite_add_tcase(suite, tests);
    return suite;
}
