// A file that cannot be linted gets a message with its name and the cause, and costs no other file.
#include "harness/faulty.h"

static Workspace workspace;

static void set_up(void)
{
    workspace_open(&workspace);
    workspace_write(&workspace, "good.cu", FAULTY_PROGRAM);
    // The limits below are too tight for precompiling the headers.
    ck_assert_int_eq(workspace_run(&workspace, LINT " good.cu").status, 1);
}

static void tear_down(void)
{
    workspace_close(&workspace);
}

#define REPEAT(text, count) "yes '" text "' | head -n " #count "; "
#define MACRO_BOMB                                                                                    \
    "{ echo '#define M0 0,'; for i in $(seq 40); do echo \"#define M$i M$((i-1)) M$((i-1))\"; done; " \
    "echo 'int table[] = {M40};'; } > bad.cu"

static const struct {
    const char *making;
    const char *options;
    const char *message;
} CASES[] = {
    {"true", "", "No such file"},
    {"ln -s bad.cu bad.cu", "", "symbolic links"},
    {"head -c 4000 /bin/sh > bad.cu", "", "binary file"},
    {"mkfifo bad.cu", "", "FIFO"},
    {"ln -s /dev/zero bad.cu", "", "not a regular file"},
    {"printf '\\377\\376a\\000\\000\\330b\\000' > bad.cu", "", "UTF-16LE"},
    {"yes | head -c 2000000 > bad.cu", "--max-file-size 1", "size limit of 1 MB (--max-file-size)"},
    {"{ echo 'int n ='; " REPEAT("(", 100000) "} > bad.cu", "", "depth limit of 2000 (--max-depth)"},
    {"{ echo 'int f(int a) { return a'; " REPEAT("+ a", 100) "echo ';}'; } > bad.cu", "--max-depth 50",
     "depth limit of 50"},
    {"{ echo 'int f(int a) { return a'; " REPEAT("+ a", 100000) "echo ';}'; } > bad.cu", "", "--max-depth"},
    {MACRO_BOMB, "--max-memory 150", "memory limit of 150 MB (--max-memory)"},
    {MACRO_BOMB, "--timeout 2", "time limit of 2 s (--timeout)"},
    {"echo '#include \"bad.cu\"' > bad.cu", "--strict", "nested too deeply"},
    {"mkfifo pipe.h; echo '#include \"pipe.h\"' > bad.cu", "--strict", "pipe.h"},
    {"echo '#include \"/dev/zero\"' > bad.cu", "--strict", "/dev/zero"},
    {"echo 'template <int N> struct S : S<N + 1> {}; S<0> s;' > bad.cu", "--strict", "depth"},
};

START_TEST(the_file_is_named_and_the_others_are_linted)
{
    ck_assert_int_eq(workspace_run(&workspace, "%s", CASES[_i].making).status, 0);
    Outcome outcome = workspace_run(&workspace, LINT " -j 1 %s bad.cu good.cu", CASES[_i].options);
    assert_contains(outcome.err, CASES[_i].message);
    assert_contains(outcome.out, "good.cu:6:");
    ck_assert_int_eq(outcome.status, 2);
    if (!strstr(CASES[_i].making, "ln -s /"))
        assert_contains(outcome.err, "bad.cu: ");
}
END_TEST

START_TEST(empty_and_deep_code_is_clean_and_recursion_is_a_gap)
{
    workspace_write(&workspace, "empty.cu", "");
    workspace_write(&workspace, "recursive.cu",
                    "void b(int n);\nvoid a(int n) { cudaDeviceSynchronize(); b(n); b(n + 1); }\n"
                    "void b(int n) { a(n); a(n - 1); }\nint main() { a(0); }\n");
    assert_contains(workspace_run(&workspace, LINT " --coverage recursive.cu").out,
                    "the recursive call of 'a'");
    Outcome outcome =
        workspace_run(&workspace, "{ echo 'void f(int a) { cudaFree(0);'; " REPEAT(
                                      "if (a == 1) a++; else", 900) "echo ';}'; } > deep.cu; " LINT
                                                                    " --strict empty.cu deep.cu");
    ck_assert_msg(outcome.status == 0, "%s", outcome.err);
}
END_TEST

// The workers and the remover of the temporary directory hold the pipe, so `cat` ends only after them.
START_TEST(a_signal_leaves_no_process_or_file)
{
    Outcome outcome = workspace_run(&workspace,
                                    MACRO_BOMB "; mkdir scratch; TMPDIR=$PWD/scratch "
                                               "timeout --foreground -s %s 1 " LINT
                                               " --no-cache bad.cu 2>&1 | timeout 30 cat && ls -A scratch",
                                    _i ? "KILL" : "INT");
    ck_assert_int_eq(outcome.status, 0);
    assert_lacks(outcome.out, "cudalint");
}
END_TEST

Suite *bad_input_suite(void)
{
    TCase *tests = tcase_create("bad_input");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, the_file_is_named_and_the_others_are_linted, 0, COUNT_OF(CASES));
    tcase_add_test(tests, empty_and_deep_code_is_clean_and_recursion_is_a_gap);
    tcase_add_loop_test(tests, a_signal_leaves_no_process_or_file, 0, 2);
    Suite *suite = suite_create("bad_input");
    suite_add_tcase(suite, tests);
    return suite;
}
