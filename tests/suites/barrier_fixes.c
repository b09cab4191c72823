// Where --fix puts a missing barrier, and where it puts none.
#include "harness/samples.h"

#define KERNEL(body)                                                      \
    "__global__ void k(float *v, int n)\n{\n"                             \
    "    __shared__ float s[257];\n    int t = threadIdx.x;\n" body "}\n" \
    "void launch(float *v, int n) { k<<<1, 256>>>(v, n); }\n"
#define STORE "    s[t] = v[t];\n"
#define BARRIER "    __syncthreads();\n"

static const struct {
    const char *before;
    const char *after; // NULL if it has to stay as it is
} REPAIRS[] = {
#define REPAIR(head, tail) {KERNEL(head tail), KERNEL(head BARRIER tail)}
    REPAIR(STORE, "    v[t] = s[255 - t];\n"),
    REPAIR(STORE, "    if (t == 0)\n        v[0] = s[1];\n"),
    REPAIR(STORE, "    for (int i = 0; i < t; i++)\n        v[t] += s[i];\n"),
    REPAIR("    for (int i = 0; i < n; i++) {\n",
           "    s[t] = v[i + t];\n" BARRIER "    v[t] = s[0];\n    }\n"),
    {KERNEL("    if (t < n) {\n" STORE "    v[t] = s[0];\n    }\n")},
    {KERNEL("    if (t >= n)\n        return;\n" STORE "    v[t] = s[0];\n")},
    {KERNEL(STORE BARRIER "    s[t] = s[t + 1];\n")},
    {KERNEL(STORE BARRIER "    s[0] += v[t];\n")},
};

START_TEST(a_barrier_goes_where_every_thread_comes_by)
{
    Workspace w;
    workspace_open_with(&w, REPAIRS[_i].before);
    assert_contains(findings_for(&w, "--select sync a.cu"), "sync-shared-barrier");
    expect_status(&w, REPAIRS[_i].after ? 0 : 1, "cudalint --select sync --fix a.cu");
    ck_assert_str_eq(workspace_read(&w, "a.cu"), REPAIRS[_i].after ? REPAIRS[_i].after : REPAIRS[_i].before);
    workspace_close(&w);
}
END_TEST

Suite *barrier_fixes_suite(void)
{
    Suite *suite = suite_create("barrier_fixes");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, a_barrier_goes_where_every_thread_comes_by, 0, COUNT_OF(REPAIRS));
    suite_add_tcase(suite, tests);
    return suite;
}
