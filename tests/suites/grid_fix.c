// The repair that kernel-grid-truncated offers, and where it must offer none.
#include "harness/workspace.h"

#define KERNELS                                                                                    \
    "#define BLOCK 256\n"                                                                          \
    "#define BLOCKS(n) ((n) / BLOCK)\n"                                                            \
    "#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)\n"                                      \
    "__global__ void guarded(int *v, int n) { if (INDEX < n) v[INDEX] = 0; }\n"                    \
    "__global__ void bare(int *v) { v[INDEX] = 0; }\n"                                             \
    "__global__ void half(int *v, int n) { v[INDEX] = INDEX < n ? v[INDEX] : 0; }\n"               \
    "__global__ void waits(int *v, int n) { if (INDEX < n) { __syncthreads(); v[INDEX] = 0; } }\n" \
    "__global__ void per_block(int *v, int n) { if (INDEX < n) atomicAdd(v + blockIdx.x, 1); }\n"  \
    "__global__ void leaves(int *v, int n) { if (INDEX >= n || !v) return; v[INDEX] = 0; }\n"      \
    "static int blocks_for(int n) { return n / BLOCK; }\n"

// A function's body before --fix and after; NULL where it must stay as it is.
static const char *const BODIES[][2] = {
    {"guarded<<<n / BLOCK, BLOCK>>>(v, n);", "guarded<<<(n + BLOCK - 1) / BLOCK, BLOCK>>>(v, n);"},
    {"dim3 b(64), g(n * m / b.x); guarded<<<g, b>>>(v, n * m);",
     "dim3 b(64), g((n * m + b.x - 1) / b.x); guarded<<<g, b>>>(v, n * m);"},
    {"guarded<<<(n + 2) / (2 * m), 2 * m>>>(v, n + 2);",
     "guarded<<<(n + 2 + 2 * m - 1) / (2 * m), 2 * m>>>(v, n + 2);"},
    {"guarded<<<(n << 1) / 64, 64>>>(v, 2 * n);", "guarded<<<((n << 1) + 64 - 1) / 64, 64>>>(v, 2 * n);"},
    {"int g = n / 64; guarded<<<g, 64>>>(v, n); bare<<<g, 64>>>(v);", NULL},
    {"guarded<<<1000 / 64, 64>>>(v, 1000);", "guarded<<<(1000 + 64 - 1) / 64, 64>>>(v, 1000);"},
    {"leaves<<<1000 / 64, 64>>>(v, 1000);", "leaves<<<(1000 + 64 - 1) / 64, 64>>>(v, 1000);"},
    {"half<<<1000 / 64, 64>>>(v, 1000);", NULL},
    {"waits<<<n / 64, 64>>>(v, n);", NULL},
    {"waits<<<1000 / 64, 64>>>(v, 1000);", NULL},
    {"per_block<<<n / 64, 64>>>(v, n);", NULL},
    {"per_block<<<100 / 64, 64>>>(v, 100);", NULL},
    {"half<<<n / 64, 64>>>(v, n);", NULL},
    {"guarded<<<BLOCKS(n), BLOCK>>>(v, n);", NULL},
    {"guarded<<<blocks_for(n), BLOCK>>>(v, n);", NULL},
};

static const char *program(Workspace *w, const char *body)
{
    return text_format(&w->arena, KERNELS "void f(int *v, int n, int m)\n{\n    %s\n}\n", body);
}

START_TEST(the_grid_is_rounded_up_only_where_that_is_safe)
{
    const char *before = BODIES[_i][0];
    const char *after = BODIES[_i][1];
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "a.cu", program(&w, before));
    Outcome outcome = workspace_run(&w, "cudalint --strict --select kernel-grid-truncated --fix a.cu");
    ck_assert_int_eq(outcome.status, after ? 0 : 1);
    ck_assert_str_eq(workspace_read(&w, "a.cu"), program(&w, after ? after : before));
    workspace_close(&w);
}
END_TEST

Suite *grid_fix_suite(void)
{
    Suite *suite = suite_create("grid_fix");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, the_grid_is_rounded_up_only_where_that_is_safe, 0, COUNT_OF(BODIES));
    suite_add_tcase(suite, tests);
    return suite;
}
