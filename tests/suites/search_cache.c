// A kernel that an edit left alone is not searched again, and no result depends on that.
#include "harness/workspace.h"

static Workspace shared;
static Workspace workspace;

#define SEARCHES "\"$CUDALINT_CACHE_DIR\"/*/searches"
#define LINT "cudalint --pedantic --coverage a.cu"

static void open_cache(void)
{
    workspace_open(&shared);
    setenv("CUDALINT_CACHE_DIR", shared.directory, true);
}

static void close_cache(void)
{
    workspace_close(&shared);
}

static void set_up(void)
{
    workspace_open(&workspace);
    workspace_write(
        &workspace, "a.cu",
        "struct Cell { float value; };\n"
        "__device__ const int strides[] = {32, 0};\n"
        "__device__ float neighbour(const Cell *tile) { return tile[threadIdx.x ^ strides[0]].value; }\n"
        "__device__ void wait() { asm volatile(\"membar.cta;\"); }\n"
        "__global__ void mix(float *out, int n, bool waits)\n"
        "{\n"
        "    __shared__ Cell tile[256];\n"
        "    for (int trip = 0; trip < 30; trip++) {\n"
        "        tile[threadIdx.x].value = out[threadIdx.x];\n"
        "        wait();\n"
        "        if (waits) __syncthreads();\n"
        "        out[threadIdx.x] += neighbour(tile) * neighbour(tile) + neighbour(tile);\n"
        "        __syncthreads();\n"
        "    }\n"
        "    out[threadIdx.x + 1] = n;\n"
        "    if (n == -7) { asm(\"unknown;\"); __syncthreads(); }\n"
        "}\n"
        "void run(int n)\n"
        "{\n"
        "    float *out;\n"
        "    cudaMalloc(&out, 256 * sizeof(float));\n"
        "    mix<<<1, 256>>>(out, n, false);\n"
        "    cudaFree(out);\n"
        "}\n");
}

static void tear_down(void)
{
    workspace_close(&workspace);
}

static Outcome lint_afresh(void)
{
    return workspace_run(&workspace, "rm -rf " SEARCHES " \"$CUDALINT_CACHE_DIR\"/*/findings; " LINT);
}

START_TEST(an_edit_elsewhere_moves_the_findings_and_keeps_the_search)
{
    lint_afresh();
    const char *entries = workspace_run(&workspace, "ls -i " SEARCHES).out;
    ck_assert_str_ne(entries, "");
    Outcome recalled =
        workspace_run(&workspace, "sed -i '1i __device__ double first(double x) { return x; }' a.cu; " LINT);
    ck_assert_str_eq(workspace_run(&workspace, "ls -i " SEARCHES).out, entries);
    assert_contains(recalled.out, "a.cu:13:29: error: race on shared 'tile'");
    assert_contains(recalled.out, "writes element 256 of 'out'");
    assert_contains(recalled.out, "no input that was tried leads here");
    ck_assert_str_eq(recalled.out, lint_afresh().out);
}
END_TEST

// Each changes what is found.
static const char *const EDITS[] = {
    "s/{32, 0}/{0, 0}/",          "s/membar.cta/bar.sync 0/", "s/strides\\[0\\]/strides[1]/",
    "s/n, false/n, true/",        "s/<<<1, 256/<<<1, 32/",    "s/256 \\* sizeof/257 * sizeof/",
    "s/tile\\[256\\]/tile[128]/", "s/__shared__ //",          "s/^    mix<<</    if (n == -7) mix<<</",
};

START_TEST(an_edit_that_matters_is_searched)
{
    Outcome before = lint_afresh();
    Outcome edited = workspace_run(&workspace, "sed -i '%s' a.cu; " LINT, EDITS[_i]);
    ck_assert_str_ne(edited.out, before.out);
    ck_assert_str_eq(edited.out, lint_afresh().out);
}
END_TEST

Suite *search_cache_suite(void)
{
    TCase *tests = tcase_create("search_cache");
    tcase_add_unchecked_fixture(tests, open_cache, close_cache);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, an_edit_elsewhere_moves_the_findings_and_keeps_the_search);
    tcase_add_loop_test(tests, an_edit_that_matters_is_searched, 0, COUNT_OF(EDITS));
    Suite *suite = suite_create("search_cache");
    suite_add_tcase(suite, tests);
    return suite;
}
