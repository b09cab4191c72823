// The precompiled headers never change a result, whatever happens to them.
#include "harness/samples.h"

// The new macro keeps the file's IR from being reused.
static void expect_finding(Workspace *w, int run)
{
    const char *command = "CUDALINT_CACHE_DIR=cache cudalint --strict --cuda-path none -DRUN=%d a.cu";
    assert_contains(expect_status(w, 1, text_format(&w->arena, command, run)).out, "a.cu:8:");
}

START_TEST(a_damaged_header_is_rebuilt)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    expect_finding(&w, 1);
    const char *identity = "stat -c '%i %w' cache/*/headers/*.pch";
    const char *first = expect_status(&w, 0, identity).out;
    expect_finding(&w, 2);
    ck_assert_str_eq(expect_status(&w, 0, identity).out, first);

    expect_status(&w, 0, "echo damaged | dd of=$(echo cache/*/headers/*.pch) bs=1 seek=900000 conv=notrunc");
    expect_finding(&w, 3);
    ck_assert_str_ne(expect_status(&w, 0, identity).out, first);
    workspace_close(&w);
}
END_TEST

START_TEST(a_header_that_cannot_be_kept_is_parsed)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    workspace_write(&w, "cache/store-v1/headers", "a file, where a folder should be");
    expect_finding(&w, 1);
    workspace_close(&w);
}
END_TEST

// The lock is taken just before the headers are parsed, which takes far longer than the wait for it.
START_TEST(a_build_that_was_killed_is_done_again)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    expect_status(
        &w, 0,
        "CUDALINT_CACHE_DIR=cache cudalint --cuda-path none a.cu & "
        "until [ -e cache/*/headers/*.lock ]; do sleep 0.01; done; kill -KILL $!; "
        "lock=$(echo cache/*/headers/*.lock); "
        "flock $lock sh -c \"rm -f ${lock%.lock}.inputs; echo part > ${lock%.lock}.pch.temp-stream-1\"");
    expect_finding(&w, 1);
    const char *left = expect_status(&w, 0, "ls cache/*/headers").out;
    assert_contains(left, ".inputs");
    assert_lacks(left, "temp");
    workspace_close(&w);
}
END_TEST

Suite *header_cache_suite(void)
{
    Suite *suite = suite_create("header_cache");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, a_damaged_header_is_rebuilt);
    tcase_add_test(tests, a_header_that_cannot_be_kept_is_parsed);
    tcase_add_test(tests, a_build_that_was_killed_is_done_again);
    suite_add_tcase(suite, tests);
    return suite;
}
