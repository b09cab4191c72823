// --fix does no harm: to the program, to its files, or to files that are not its own.
#include "driver/repair.h"
#include "fix/review.h"
#include "harness/samples.h"

#define WAIT "cudaDeviceSynchronize();"

START_TEST(links_and_the_mode_are_kept)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    expect_status(&w, 0, "cp a.cu b.cu && chmod 750 a.cu && ln -s a.cu link.cu && ln b.cu twin");
    assert_contains(expect_status(&w, 0, "cudalint --fix link.cu b.cu").err,
                    "No findings in 2 files (2 fixed)");
    assert_contains(workspace_read(&w, "a.cu"), WAIT);
    assert_contains(workspace_read(&w, "twin"), WAIT);
    ck_assert_str_eq(expect_status(&w, 0, "test b.cu -ef twin && stat -c %a a.cu; readlink link.cu; ls").out,
                     "750\na.cu\na.cu\nb.cu\nlink.cu\ntwin\n");
    workspace_close(&w);
}
END_TEST

START_TEST(a_read_only_file_stays_and_is_not_counted)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    Outcome outcome = expect_status(&w, 2, "cp a.cu b.cu && chmod 444 a.cu && cudalint --fix .");
    assert_contains(outcome.err, "cannot fix a.cu: it is read-only");
    assert_contains(outcome.err, "1 finding in 2 files (1 fixed)");
    ck_assert_str_eq(workspace_read(&w, "a.cu"), ONE_WARNING);
    workspace_close(&w);
}
END_TEST

START_TEST(a_file_saved_meanwhile_is_left_alone)
{
    Workspace w;
    workspace_open_with(&w, "int old;\n");
    Revision revision = {sources_get(&(Sources){&w.arena}, path_join(&w.arena, w.directory, "a.cu"))};
    workspace_write(&w, "a.cu", "int new;\n");
    ck_assert_str_eq(revision_save(&w.arena, &revision), "it has changed since it was read");
    ck_assert_str_eq(workspace_read(&w, "a.cu"), "int new;\n");
    workspace_close(&w);
}
END_TEST

START_TEST(only_the_own_repository_is_edited)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "app/src/a.cu", "#include \"own.cuh\"\n#include \"other.cuh\"\n");
    workspace_write(&w, "app/include/own.cuh", ONE_WARNING);
    workspace_write(&w, "library/other.cuh", TIMED("other"));
    expect_status(&w, 0, "mkdir app/.git library/.git");
    Outcome outcome = expect_status(&w, 1, "cd app && cudalint --fix -I include -I ../library src");
    assert_contains(outcome.err, "(1 fixed)");
    assert_contains(workspace_read(&w, "app/include/own.cuh"), WAIT);
    assert_lacks(workspace_read(&w, "library/other.cuh"), WAIT);
    workspace_close(&w);
}
END_TEST

START_TEST(a_report_overwrites_no_source)
{
    Workspace w;
    workspace_open_with(&w, "#include \"table.data\"\n");
    workspace_write(&w, "table.data", "int table;\n");
    expect_status(&w, 0, "touch B.CU c.ipp && ln -s a.cu link");
    static const char *const targets[] = {"table.data", "B.CU", "c.ipp", "link"};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        assert_contains(expect_status(&w, 2, text_format(&w.arena, "cudalint -o %s a.cu", targets[i])).err,
                        "so it is left alone");
    ck_assert_str_eq(workspace_read(&w, "table.data"), "int table;\n");
    workspace_close(&w);
}
END_TEST

// With each of these, the wait that the fix adds is no wait, does not parse, or is a fault of its own.
#define USELESS "#define cudaDeviceSynchronize() 0\n"
#define UNPARSED "#define cudaDeviceSynchronize() )\n"
#define HARMFUL                                                                                       \
    "static __global__ void swap(int *p) { __shared__ int s[256]; s[threadIdx.x] = p[threadIdx.x];\n" \
    "  p[threadIdx.x] = s[threadIdx.x ^ (blockDim.x / 256 * 128)]; }\n"                               \
    "void quiet(int *p) { swap<<<1, 128>>>(p); }\n"                                                   \
    "#define cudaDeviceSynchronize() (swap<<<1, 256>>>((int *)p), cudaDeviceSynchronize())\n"

START_TEST(a_fix_that_does_not_help_is_dropped)
{
    Workspace w;
    workspace_open_with(&w, USELESS ONE_WARNING);
    workspace_write(&w, "b.cu", UNPARSED ONE_WARNING);
    workspace_write(&w, "c.cu", ONE_WARNING);
    ck_assert_str_eq(expect_status(&w, 0, "cudalint --format sarif . | grep -c artifactChanges").out, "1\n");
    // Among many other files, the fixes are tried on their own.
    expect_status(&w, 0, "mkdir many && for i in $(seq 12); do echo 'int n;' >many/$i.cu; done");
    ck_assert_str_eq(expect_status(&w, 0, "cudalint --format sarif . | grep -c artifactChanges").out, "1\n");
    expect_status(&w, 0, "rm -r many");
    assert_contains(expect_status(&w, 1, "cudalint --fix .").err, "2 findings in 3 files (1 fixed)");
    ck_assert_str_eq(expect_status(&w, 0, "grep -l '" WAIT "' *.cu").out, "c.cu\n");
    workspace_close(&w);
}
END_TEST

START_TEST(of_many_fixes_the_one_that_draws_a_deselected_finding_is_dropped)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING TIMED("second") HARMFUL TIMED("third"));
    assert_contains(expect_status(&w, 1, "cudalint --select timer-misses-work --fix a.cu").err,
                    "1 finding in 1 file (2 fixed)");
    assert_lacks(strstr(workspace_read(&w, "a.cu"), "third"), WAIT);
    workspace_close(&w);
}
END_TEST

static bool keeps_fix(const char *gap_at, const char *kernel_at, const char *lost_rule)
{
    static const char text[] = "void helper() { A }\n__global__ void kernel() { B }\nvoid host() { C D }\n"
                               "void other() { E }\n";
    Arena arena = {0};
    const Source *source = sources_set_unsaved(&(Sources){&arena}, "/a.cu", text, strlen(text));
#define AT(word) \
    ((Location){source, (uint32_t)(strstr(text, word) - text), (uint32_t)(strstr(text, word) - text)})
    Finding *finding = &(Finding){"own", .location = AT("C"), .notes = {&(Note){AT("B")}, 1},
                                  .fix = {&(Edit){AT("C"), "wait;"}, 1}};
    Unchecked gap = {AT(gap_at), kernel_at ? AT(kernel_at) : (Location){0}, .rules = {&lost_rule, 1}};
    withdraw_fixes_near_gaps(&arena, &(Findings){&finding, 1}, &(Report){.gaps = {&gap, 1}});
    arena_free(&arena);
    return finding->fix.count;
}

START_TEST(no_fix_is_made_in_code_with_a_gap)
{
    ck_assert(!keeps_fix("D", NULL, "own"));
    ck_assert(!keeps_fix("A", "kernel", "another"));
    ck_assert(keeps_fix("D", NULL, "another"));
    ck_assert(keeps_fix("E", NULL, "own"));
}
END_TEST

Suite *fix_safety_suite(void)
{
    Suite *suite = suite_create("fix_safety");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, links_and_the_mode_are_kept);
    tcase_add_test(tests, a_read_only_file_stays_and_is_not_counted);
    tcase_add_test(tests, a_file_saved_meanwhile_is_left_alone);
    tcase_add_test(tests, only_the_own_repository_is_edited);
    tcase_add_test(tests, a_report_overwrites_no_source);
    tcase_add_test(tests, a_fix_that_does_not_help_is_dropped);
    tcase_add_test(tests, of_many_fixes_the_one_that_draws_a_deselected_finding_is_dropped);
    tcase_add_test(tests, no_fix_is_made_in_code_with_a_gap);
    suite_add_tcase(suite, tests);
    return suite;
}
