// The repairs that the memory rules offer, and where they must offer none.
#include "harness/workspace.h"

#define ALLOCATE "float *d; cudaMalloc(&d, n * sizeof(float)); "
#define RELEASE " cudaFree(d);"

// A function's body before --fix and after; NULL where it must stay as it is.
static const char *const BODIES[][2] = {
    {ALLOCATE "cudaMemcpy(d, host, n, UP);" RELEASE,
     ALLOCATE "cudaMemcpy(d, host, n * sizeof(*d), UP);" RELEASE},
    {"float *d; cudaMalloc(&d, n * m); cudaMemset(d, 0, n * m * sizeof(float));" RELEASE,
     "float *d; cudaMalloc(&d, n * m * sizeof(*d)); cudaMemset(d, 0, n * m * sizeof(float));" RELEASE},
    // A product would bind to the last term only.
    {"float *d; cudaMalloc(&d, (n + 1) * sizeof(float)); cudaMemset(d, 0, n + 1);" RELEASE, NULL},
    // The longer copy would overrun the other buffer.
    {ALLOCATE "float *small = (float *)malloc(n); cudaMemcpy(d, small, n, UP);" RELEASE, NULL},
    {ALLOCATE "cudaMemset(d, 0, COUNT);" RELEASE, NULL},
    {"cudaMemset(host, n * sizeof(float), 0);", "cudaMemset(host, 0, n * sizeof(float));"},
    {"cudaMemset(host, n, 0);", NULL},

    {"float *p; cudaMallocHost(&p, n); cudaFree(p);", "float *p; cudaMallocHost(&p, n); cudaFreeHost(p);"},
    // These take and return other things than the right function.
    {ALLOCATE "free(d);", NULL},
    {"float *p; cudaMallocHost(&p, n); cudaFreeAsync(p, 0);", NULL},

    {ALLOCATE
     "float *e; cudaMalloc(&e, 4); cudaMemcpy(e, d, 4, cudaMemcpyHostToDevice); cudaFree(e);" RELEASE,
     ALLOCATE
     "float *e; cudaMalloc(&e, 4); cudaMemcpy(e, d, 4, cudaMemcpyDeviceToDevice); cudaFree(e);" RELEASE},
    // The kind may be right, and the pointers the wrong way round.
    {ALLOCATE "float x; cudaMemcpy(&x, d, 4, cudaMemcpyHostToDevice);" RELEASE, NULL},

    {"int s = 2048; float *d; cudaMalloc(&d, s * s * s * sizeof(float));" RELEASE,
     "int s = 2048; float *d; cudaMalloc(&d, (size_t)s * s * s * sizeof(float));" RELEASE},
    // The variable would cut it again.
    {"int s = 2048, cells = s * s * s; float *d; cudaMalloc(&d, cells * sizeof(float));" RELEASE, NULL},
};

static const char *program(Workspace *w, const char *body)
{
    return text_format(&w->arena,
                       "#define UP cudaMemcpyHostToDevice\n#define COUNT n\n"
                       "void f(float *host, int n, int m)\n{\n    %s\n}\n",
                       body);
}

START_TEST(a_memory_fault_is_mended_only_where_the_repair_is_certain)
{
    const char *before = BODIES[_i][0];
    const char *after = BODIES[_i][1];
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "a.cu", program(&w, before));
    Outcome outcome = workspace_run(&w, "cudalint --strict --select memory --fix a.cu");
    ck_assert_str_eq(workspace_read(&w, "a.cu"), program(&w, after ? after : before));
    ck_assert_int_eq(outcome.status, after ? 0 : 1);
    workspace_close(&w);
}
END_TEST

Suite *memory_fixes_suite(void)
{
    Suite *suite = suite_create("memory_fixes");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, a_memory_fault_is_mended_only_where_the_repair_is_certain, 0,
                        COUNT_OF(BODIES));
    suite_add_tcase(suite, tests);
    return suite;
}
