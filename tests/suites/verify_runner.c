// cudalint-verify from outside, with a fake driver, a fake nvcc, and shell scripts for programs.
#include "harness/workspace.h"

#define VERIFY                                                                           \
    "env TMPDIR=\"$PWD/tmp\" LD_LIBRARY_PATH='driver:" FAKE_DRIVER_DIRECTORY "' "        \
    "cudalint-verify --fixtures fixtures --recorded recorded --nvcc '" PROJECT_DIRECTORY \
    "/tests/verify/fake-nvcc' "

#define RIGHT "echo verify: results 0 8 cudaSuccess\n"
#define WRONG "echo verify: results 2 8 cudaSuccess\n"
#define TAKES(milliseconds) "echo verify: duration " milliseconds "\n" RIGHT
#define CRASHES "echo verify: crash\n"
#define SANITIZED(tool, lines)                                                 \
    "echo verify: sanitizer " tool "\n" RIGHT "[ \"$SANITIZER_TOOL\" != " tool \
    " ] || printf '========= %s\\n' " lines "\n"
#define CLEAN(tool) SANITIZED(tool, "'ERROR SUMMARY: 0 errors'")

static void write_pair(Workspace *workspace, const char *folder, const char *bad, const char *good)
{
    workspace_write(workspace, path_join(&workspace->arena, folder, "bad.cu"), bad);
    workspace_write(workspace, path_join(&workspace->arena, folder, "good.cu"), good);
}

// Two rules: `slow` is recorded as confirmed, `dated` as not reproduced.
static void open_project(Workspace *workspace)
{
    workspace_open(workspace);
    ck_assert(make_directories(&workspace->arena, path_join(&workspace->arena, workspace->directory, "tmp")));
    write_pair(workspace, "fixtures/slow", TAKES("20"), TAKES("2"));
    write_pair(workspace, "fixtures/dated", TAKES("2"), TAKES("2"));
    workspace_write(
        workspace, "recorded",
        "cudalint-verify-results 1\ngpu Old GPU\ndriver 1\ntoolkit 1\ndate 2026-01-01\nmode pairs\n"
        "pair slow\nkind slowdown\nverdict confirmed\nbad 9\ngood 1\n"
        "pair dated\nkind slowdown\nverdict not reproduced\nbad 1\ngood 1\n");
}

static void close_project(Workspace *workspace)
{
    ck_assert_str_eq(workspace_run(workspace, "ls -A tmp").out, "");
    workspace_close(workspace);
}

START_TEST(measures_every_rule_and_records_the_machine)
{
    Workspace workspace;
    open_project(&workspace);
    Outcome outcome = workspace_run(&workspace, VERIFY "--runs 3 >table; echo $?; tr -s ' ' <table");
    ck_assert_msg(text_starts_with(outcome.out, "0\n"), "%s%s", outcome.out, outcome.err);
    assert_contains(outcome.out, "1/2 dated slowdown 2 ms 2 ms 1x not reproduced\n"
                                 "2/2 slow slowdown 20 ms 2 ms 10x confirmed\n");
    assert_contains(workspace_read(&workspace, "nvcc.log"), "-arch=sm_86");
    const char *results = workspace_read(&workspace, "cudalint-verify-results.txt");
    assert_contains(results, "cudalint-verify-results 1\ngpu Fake GPU 0\n");
    assert_contains(results, "CUDA 12.4");
    assert_contains(results, "toolkit 12.4.131\ndate 20");
    assert_contains(results, "pair slow\nkind slowdown\nverdict confirmed\nbad 20 20 20\ngood 2 2 2\n");
    close_project(&workspace);
}
END_TEST

START_TEST(programs_take_turns_after_a_warm_up)
{
    Workspace workspace;
    open_project(&workspace);
    const char *program = "echo >>turns\n" TAKES("$(wc -l <turns)$CUDA_LAUNCH_BLOCKING");
    write_pair(&workspace, "my pair", program, program);
    Outcome outcome =
        workspace_run(&workspace, "CUDA_LAUNCH_BLOCKING=1 " VERIFY "-o mine 'my pair/' './my pair'");
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(outcome.out, "1/1");
    assert_contains(workspace_read(&workspace, "mine"), "bad 3 5 7 9 11\ngood 4 6 8 10 12\n");
    close_project(&workspace);
}
END_TEST

START_TEST(counts_stop_once_most_runs_agree)
{
    Workspace workspace;
    open_project(&workspace);
    write_pair(&workspace, "sure", WRONG, RIGHT);
    write_pair(&workspace, "racy",
               "echo >>turns; echo verify: results $(($(wc -l <turns) % 2)) 8 cudaSuccess", RIGHT);
    ck_assert_int_eq(workspace_run(&workspace, VERIFY "-o mine sure racy").status, 0);
    assert_contains(workspace_read(&workspace, "mine"), "confirmed\ntotal 8\nbad 2 2 2\ngood 0 0 0\n");
    assert_contains(workspace_read(&workspace, "mine"), "confirmed\ntotal 8\nbad 1 0 1 0 1\n");
    close_project(&workspace);
}
END_TEST

START_TEST(merge_measures_what_is_lacking_or_named)
{
    Workspace workspace;
    open_project(&workspace);
    workspace_run(&workspace, VERIFY "--merge -o all slow && sed -i 's/^date .*/date then/' all");
    write_pair(&workspace, "fixtures/slow", TAKES("30"), TAKES("2"));
    assert_contains(workspace_run(&workspace, VERIFY "--merge -o all").out, "1/1      dated");
    assert_contains(workspace_read(&workspace, "all"), "date then and 20");
    assert_contains(workspace_read(&workspace, "all"),
                    "good 2 2 2 2 2\n\npair slow\nkind slowdown\nverdict confirmed\nbad 20 ");
    assert_contains(workspace_run(&workspace, VERIFY "--merge -o all").out,
                    "already has a result for every pair");
    ck_assert_int_eq(workspace_run(&workspace, VERIFY "--merge -o all slow").status, 0);
    assert_contains(workspace_read(&workspace, "all"), "pair dated");
    assert_contains(workspace_read(&workspace, "all"), "bad 30 ");
    assert_lacks(workspace_read(&workspace, "all"), "bad 20 ");
    close_project(&workspace);
}
END_TEST

START_TEST(only_a_lost_confirmation_exits_1)
{
    Workspace workspace;
    open_project(&workspace);
    write_pair(&workspace, "fixtures/slow", TAKES("2"), TAKES("2"));
    write_pair(&workspace, "mine/slow", TAKES("2"), TAKES("2"));
    Outcome outcome = workspace_run(&workspace, VERIFY "slow");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.out, "slow was confirmed on the Old GPU, but not here");
    ck_assert_int_eq(workspace_run(&workspace, VERIFY "fixtures/slow").status, 1);
    ck_assert_int_eq(workspace_run(&workspace, VERIFY "dated mine/slow").status, 0);
    close_project(&workspace);
}
END_TEST

START_TEST(control_must_confirm_nothing)
{
    Workspace workspace;
    open_project(&workspace);
    Outcome outcome = workspace_run(&workspace, VERIFY "--control -o control");
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(outcome.out, "0 confirmed, 2 not reproduced");
    assert_contains(workspace_read(&workspace, "control"), "mode control\n");
    assert_lacks(workspace_read(&workspace, "nvcc.log"), "bad.cu");

    write_pair(&workspace, "noisy", "", "echo >>turns\n" TAKES("$(($(wc -l <turns) % 2 * 9 + 1))"));
    outcome = workspace_run(&workspace, VERIFY "--control noisy");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.out, "noisy differs from itself");
    close_project(&workspace);
}
END_TEST

static const struct {
    const char *bad;
    const char *good;
    int status;
    const char *verdict;
} PAIRS[] = {
    {WRONG, RIGHT, 0, "25%       confirmed"},
    {"echo verify: status cudaErrorNotReady\n" WRONG, "echo verify: status cudaSuccess\n" RIGHT, 0,
     "confirmed: cudaErrorNotReady"},
    {"echo verify: output 1", "echo verify: output 1; echo hello", 0, "100%      confirmed"},
    {"echo verify: output 1", "echo verify: output 1", 2, "error: good.cu lost 1 of its lines"},
    {WRONG, "echo >>turns; echo verify: results $(($(wc -l <turns) == 4)) 8 cudaSuccess", 2,
     "error: good.cu got 1 of its values wrong"},
    {WRONG, "echo verify: results 0 8 cudaErrorNoDevice", 2, "error: good.cu met cudaErrorNoDevice"},
    {TAKES("20") WRONG, TAKES("2"), 2, "error: bad.cu got 2 of its values wrong"},
    {TAKES("20"), RIGHT, 2,
     "error: bad.cu measures 'slowdown', but the run before it measured 'wrong result'"},
    {CRASHES "kill -SEGV $$", CRASHES RIGHT, 0, "confirmed: a segmentation fault"},
    {CRASHES "echo verify: results 8 8 cudaErrorIllegalAddress", CRASHES RIGHT, 0,
     "confirmed: cudaErrorIllegalAddress"},
    {CRASHES RIGHT, CRASHES RIGHT, 0, "0%        not reproduced"},
    {CRASHES "kill -KILL $$", CRASHES RIGHT, 2, "error: bad.cu was ended by a signal"},
    {CRASHES "kill -SEGV $$", CRASHES "kill -SEGV $$", 2, "error: good.cu met a segmentation fault"},
    {"kill -SEGV $$", RIGHT, 2, "error: bad.cu was ended by a signal"},
    {"echo verify: leak 640 10\n" RIGHT, "echo verify: leak 0 10\n" RIGHT, 0, "640 MiB leaked"},
    {"echo verify: leak 640 10\n" RIGHT, "echo verify: leak 2 10\n" RIGHT, 2, "error: good.cu leaked 2 MiB"},
    {SANITIZED("memcheck", "'Invalid __global__ write of size 4 bytes' 'ERROR SUMMARY: 24 errors'") "exit 9",
     CLEAN("memcheck"), 0, "confirmed: memcheck: Invalid __global__ write of size 4 bytes\n"},
    {SANITIZED(
         "racecheck",
         "'Error: Race reported between Write access at k+0x70' 'RACECHECK SUMMARY: 1 hazard displayed'"),
     CLEAN("racecheck"), 0, "confirmed: racecheck: Race reported\n"},
    {CLEAN("initcheck"), CLEAN("initcheck"), 0, "0%        not reproduced"},
    {SANITIZED("memcheck", "'Error: no attach'"), CLEAN("memcheck"), 2,
     "error: bad.cu under compute-sanitizer ended with no summary"},
    {CLEAN("memcheck"), SANITIZED("memcheck", "'Error: Device not supported.' 'ERROR SUMMARY: 1 error'"), 2,
     "error: good.cu met memcheck: Device not supported"},
    {"#error oops", RIGHT, 2, "error: bad.cu does not compile"},
    {WRONG "echo oops >&2; exit 3", RIGHT, 2, "error: bad.cu exited with 3 (oops)"},
    {"kill -KILL $$", RIGHT, 2, "error: bad.cu was ended by a signal"},
    {"head -c 17000000 /dev/zero", RIGHT, 2, "error: bad.cu printed more than 16 MiB"},
    {"true", RIGHT, 2, "error: bad.cu checked no results"},
};

START_TEST(a_pair_gets_its_verdict_and_the_next_still_runs)
{
    Workspace workspace;
    open_project(&workspace);
    write_pair(&workspace, "mine", PAIRS[_i].bad, PAIRS[_i].good);
    Outcome outcome = workspace_run(&workspace, VERIFY "-o results --runs 3 mine slow");
    assert_contains(outcome.out, PAIRS[_i].verdict);
    ck_assert_int_eq(outcome.status, PAIRS[_i].status);
    assert_contains(workspace_read(&workspace, "results"), "pair slow\nkind slowdown\nverdict confirmed\n");
    close_project(&workspace);
}
END_TEST

// The lock is free again once the program and the child that it left behind are both gone.
#define HANGS "exec 9>lock; flock 9; sleep 100 & echo >started; wait"
#define NOTHING_IS_LEFT "flock -w 20 lock true"

START_TEST(time_out_ends_the_program_and_its_children)
{
    Workspace workspace;
    open_project(&workspace);
    write_pair(&workspace, "mine", HANGS, RIGHT);
    Outcome outcome = workspace_run(&workspace, VERIFY "--timeout 0.5 mine");
    ck_assert_int_eq(outcome.status, 2);
    assert_contains(outcome.out, "error: bad.cu timed out after 0.5 s");
    ck_assert_int_eq(workspace_run(&workspace, NOTHING_IS_LEFT).status, 0);
    close_project(&workspace);
}
END_TEST

START_TEST(interruption_cleans_up_and_keeps_earlier_results)
{
    Workspace workspace;
    open_project(&workspace);
    write_pair(&workspace, "mine", HANGS, RIGHT);
    workspace_write(&workspace, "results", "earlier");
    Outcome outcome = workspace_run(&workspace, "mkfifo started; " VERIFY "-o results mine slow &\n"
                                                "timeout 60 cat started; kill $!; wait $!");
    ck_assert_int_eq(outcome.status, 128 + 15);
    ck_assert_str_eq(workspace_read(&workspace, "results"), "earlier");
    ck_assert_int_eq(workspace_run(&workspace, NOTHING_IS_LEFT).status, 0);
    close_project(&workspace);
}
END_TEST

static const struct {
    const char *command;
    int status;
    const char *message;
} REFUSALS[] = {
    {"FAKE_NO_GPU=1 " VERIFY, 77, "finds no usable GPU"},
    {"mkdir driver; touch driver/libcuda.so.1; " VERIFY, 77, "there is no NVIDIA driver"},
    {VERIFY "--nvcc ./absent", 77, "there is no working nvcc"},
    {VERIFY "sloww", 2, "'sloww' is neither a rule nor a folder"},
    {VERIFY "tmp", 2, "'tmp' must hold a bad.cu and a good.cu"},
    {VERIFY "--runs 2", 2, "--runs takes a whole number from 3"},
    {VERIFY "--timeout soon", 2, "--timeout takes a number"},
    {VERIFY "--jobs", 2, "--jobs needs a value"},
    {VERIFY "--fast", 2, "unknown option '--fast'"},
    {VERIFY "--recorded absent", 2, "cannot read absent"},
    {VERIFY "-o absent/results", 2, "cannot write absent/results"},
    {VERIFY "--merge -o recorded slow", 2, "cannot merge into recorded: it is of the Old GPU"},
    {VERIFY "--merge --control -o recorded slow", 2, "its mode is 'pairs'"},
    {VERIFY "-o tmp", 2, "not a regular file"},
};

START_TEST(refusal_names_its_cause)
{
    Workspace workspace;
    open_project(&workspace);
    Outcome outcome = workspace_run(&workspace, "%s", REFUSALS[_i].command);
    assert_contains(outcome.err, REFUSALS[_i].message);
    ck_assert_int_eq(outcome.status, REFUSALS[_i].status);
    ck_assert_str_eq(outcome.out, "");
    close_project(&workspace);
}
END_TEST

Suite *verify_runner_suite(void)
{
    TCase *tests = tcase_create("verify_runner");
    tcase_add_test(tests, measures_every_rule_and_records_the_machine);
    tcase_add_test(tests, programs_take_turns_after_a_warm_up);
    tcase_add_test(tests, counts_stop_once_most_runs_agree);
    tcase_add_test(tests, merge_measures_what_is_lacking_or_named);
    tcase_add_test(tests, only_a_lost_confirmation_exits_1);
    tcase_add_test(tests, control_must_confirm_nothing);
    tcase_add_loop_test(tests, a_pair_gets_its_verdict_and_the_next_still_runs, 0, COUNT_OF(PAIRS));
    tcase_add_test(tests, time_out_ends_the_program_and_its_children);
    tcase_add_test(tests, interruption_cleans_up_and_keeps_earlier_results);
    tcase_add_loop_test(tests, refusal_names_its_cause, 0, COUNT_OF(REFUSALS));
    Suite *suite = suite_create("verify_runner");
    suite_add_tcase(suite, tests);
    return suite;
}
