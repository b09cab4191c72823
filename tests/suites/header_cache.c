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

// Large enough to be precompiled. Its kernel has a fault unless `step` is the grid's size.
static void write_heavy_header(Workspace *w, const char *step)
{
    Buffer text = {0};
    buffer_format(
        &w->arena, &text,
        "#pragma once\ntemplate <class T> __global__ void fill(T *p, int n)\n{\n"
        "    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += %s)\n        p[i] += 1;\n}\n",
        step);
    for (int i = 0; i < 4000; i++)
        buffer_format(&w->arena, &text, "int unused_declaration_%d(int);\n", i);
    workspace_write(w, "heavy.h", text.items);
}

START_TEST(files_that_open_alike_share_their_headers_until_those_change)
{
    Workspace w;
    workspace_open_with(&w, "#include \"heavy.h\"\nvoid a(float *p, int n) { fill<<<64, 256>>>(p, n); }\n");
    workspace_write(
        &w, "b.cu",
        "// Another.\n#include \"heavy.h\"\nvoid b(int *p, int n) { fill<<<64, 256>>>(p, n); }\n");
    const char *lint = "CUDALINT_CACHE_DIR=cache cudalint --strict --cuda-path none a.cu b.cu";
    const char *count = "ls cache/*/headers/*-*.pch | wc -l";
    write_heavy_header(&w, "blockDim.x * gridDim.x");
    expect_status(&w, 0, lint);
    ck_assert_str_eq(expect_status(&w, 0, count).out, "1\n");
    write_heavy_header(&w, "blockDim.x");
    assert_contains(expect_status(&w, 1, lint).out, "heavy.h:4:");
    ck_assert_str_eq(expect_status(&w, 0, count).out, "1\n");
    workspace_close(&w);
}
END_TEST

START_TEST(a_stray_brace_in_a_precompiled_header_costs_only_the_header)
{
    Workspace w;
    workspace_open_with(&w, "#include \"heavy.h\"\n" ONE_WARNING);
    write_heavy_header(&w, "blockDim.x * gridDim.x");
    Outcome outcome = expect_status(&w, 1, "echo '}' >> heavy.h; cudalint --cuda-path none a.cu");
    assert_contains(outcome.out, "a.cu:9:");
    assert_contains(outcome.err, "partly analysed");
    workspace_close(&w);
}
END_TEST

START_TEST(a_file_with_too_many_instances_is_still_checked)
{
    Workspace w;
    workspace_open_with(
        &w, ONE_WARNING
        "template <long N> void split() { if constexpr (N < 1L << 40) { split<2 * N>(); split<2 * N + 1>(); } }\n"
        "void start() { split<1>(); }\n");
    Outcome outcome = expect_status(&w, 1, "cudalint --cuda-path none --max-memory 150 a.cu");
    assert_contains(outcome.out, "a.cu:8:");
    assert_contains(outcome.err, "partly analysed: its templates are checked as they are written");
    workspace_close(&w);
}
END_TEST

Suite *header_cache_suite(void)
{
    Suite *suite = suite_create("header_cache");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, files_that_open_alike_share_their_headers_until_those_change);
    tcase_add_test(tests, a_stray_brace_in_a_precompiled_header_costs_only_the_header);
    tcase_add_test(tests, a_file_with_too_many_instances_is_still_checked);
    tcase_add_test(tests, a_damaged_header_is_rebuilt);
    tcase_add_test(tests, a_header_that_cannot_be_kept_is_parsed);
    tcase_add_test(tests, a_build_that_was_killed_is_done_again);
    suite_add_tcase(suite, tests);
    return suite;
}
