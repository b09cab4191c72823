// --write-baseline and --baseline.
#include "harness/samples.h"

#define AGAINST_BASELINE "--baseline accepted.json a.cu"

static void open_with_baseline(Workspace *w, const char *source)
{
    workspace_open_with(w, source);
    ck_assert_str_eq(expect_status(w, 0, "cudalint --write-baseline accepted.json a.cu").out, "");
}

START_TEST(accepted_findings_survive_edits)
{
    Workspace w;
    open_with_baseline(&w, PRELUDE TIMED("first") TIMED("second") PITCHED);
    assert_contains(expect_status(&w, 0, "cudalint " AGAINST_BASELINE).err, "3 in the baseline");
    workspace_write(&w, "a.cu", "\n\n" PRELUDE PITCHED TIMED("renamed") TIMED("first"));
    ck_assert_str_eq(findings_for(&w, AGAINST_BASELINE), "");
    expect_status(&w, 0, "sed -i 's/    /\\t/; s/ = /=/; s|;$|; // why\\r|' a.cu");
    ck_assert_str_eq(findings_for(&w, AGAINST_BASELINE), "");
    expect_status(&w, 0, "cp -r . ../moved && cd .. && cudalint --baseline moved/accepted.json moved/a.cu");
    workspace_close(&w);
}
END_TEST

START_TEST(a_copy_of_an_accepted_fault_is_new)
{
    Workspace w;
    open_with_baseline(&w, PRELUDE TIMED("old"));
    workspace_write(&w, "b.cu", PRELUDE TIMED("old"));
    workspace_write(&w, "a.cu", PRELUDE TIMED("above") TIMED("old") TIMED("below"));
    ck_assert_str_eq(findings_for(&w, AGAINST_BASELINE " b.cu"),
                     "a.cu:8 timer-misses-work, a.cu:22 timer-misses-work, b.cu:8 timer-misses-work");
    assert_contains(expect_status(&w, 0, "cudalint --fix " AGAINST_BASELINE).err,
                    "(2 fixed, 1 in the baseline)");
    workspace_close(&w);
}
END_TEST

// Users keep these files, so this one must be read for ever.
START_TEST(version_1_stays_as_it_is)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "src/a.cu", ONE_WARNING);
    expect_status(&w, 0, "cudalint --write-baseline ci/accepted.json src");
    ck_assert_str_eq(workspace_read(&w, "ci/accepted.json"),
                     "{\n  \"version\": 1,\n  \"accepted\": [\n    {\n      \"path\": \"../src/a.cu\",\n"
                     "      \"rule\": \"timer-misses-work\",\n      \"function\": \"measure\",\n"
                     "      \"code\": \"double stop = now();\",\n"
                     "      \"context\": \"bf4524eca66dd11a59321f8179c7a626\"\n    }\n  ]\n}\n");
    ck_assert_str_eq(findings_for(&w, "--baseline ci/accepted.json src"), "");
    workspace_close(&w);
}
END_TEST

static const char *const DAMAGE[][2] = {
    {"", "line 1"},
    {"{\n<<<<<<< HEAD\n", "line 2"},
    {"[]", "lacks"},
    {"{\"version\": 1, \"findings\": []}", "lacks"},
    {"{\"version\": 2}", "it has version 2, and this cudalint reads version 1"},
    {"{\"version\": 1, \"accepted\": [{\"path\": 3}]}", "entry 1"},
};

START_TEST(a_damaged_baseline_is_an_error)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    workspace_write(&w, "accepted.json", DAMAGE[_i][0]);
    assert_contains(expect_status(&w, 2, "cudalint " AGAINST_BASELINE).err, DAMAGE[_i][1]);
    workspace_close(&w);
}
END_TEST

START_TEST(writing_loses_nothing)
{
    Workspace w;
    open_with_baseline(&w, ONE_WARNING);
    workspace_write(&w, "b.cu", "int b;\n");
    workspace_write(&w, "compile_commands.json", "[]\n");
    assert_contains(expect_status(&w, 2, "cudalint --write-baseline *.cu").err, "a.cu is not a baseline");
    expect_status(&w, 2, "cudalint --write-baseline compile_commands.json a.cu");
    expect_status(&w, 2, "cudalint --write-baseline accepted.json typo.cu");
    assert_contains(expect_status(&w, 0, "cudalint --write-baseline accepted.json b.cu").err,
                    "and kept 1 for");
    ck_assert_str_eq(findings_for(&w, AGAINST_BASELINE), "");
    assert_contains(expect_status(&w, 0, "cudalint --write-baseline accepted.json " AGAINST_BASELINE).err,
                    "Wrote 1 finding");
    assert_contains(expect_status(&w, 2, "cudalint --baseline absent.json a.cu").err, "--write-baseline");
    expect_status(&w, 0, "cudalint --fix a.cu && cudalint --write-baseline accepted.json .");
    assert_lacks(workspace_read(&w, "accepted.json"), "a.cu");
    workspace_close(&w);
}
END_TEST

START_TEST(entries_of_rules_that_did_not_run_stay)
{
    Workspace w;
    open_with_baseline(&w, WARNING_AND_ERROR);
    assert_contains(expect_status(&w, 0, "cudalint --select timer --write-baseline accepted.json .").err,
                    "Wrote 1 finding to accepted.json, and kept 1 for");
    ck_assert_str_eq(findings_for(&w, AGAINST_BASELINE), "");
    workspace_close(&w);
}
END_TEST

Suite *baseline_suite(void)
{
    Suite *suite = suite_create("baseline");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, accepted_findings_survive_edits);
    tcase_add_test(tests, a_copy_of_an_accepted_fault_is_new);
    tcase_add_test(tests, version_1_stays_as_it_is);
    tcase_add_loop_test(tests, a_damaged_baseline_is_an_error, 0, COUNT_OF(DAMAGE));
    tcase_add_test(tests, writing_loses_nothing);
    tcase_add_test(tests, entries_of_rules_that_did_not_run_stay);
    suite_add_tcase(suite, tests);
    return suite;
}
