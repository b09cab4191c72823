// The repairs that the pitch rules offer, and those that they must not.
#include "harness/workspace.h"

#define PROLOGUE                                     \
    "#define UP cudaMemcpyHostToDevice\n"            \
    "template <typename T> void f(int w, int h) {\n" \
    "  T *host = new T[(w + 2) * h], *d;\n"          \
    "  size_t pitch, row = (w + 2) * sizeof(T);\n"
#define ALLOCATE "  cudaMallocPitch(&d, &pitch, row, h);\n"
#define EPILOGUE "\n}\nvoid g(int w, int h) { f<float>(w, h); }\n"
#define CORRECT ALLOCATE "cudaMemcpy2D(d, pitch, host, row, row, h, UP);"

// Where there is no `fixed`, the finding has no fix.
static const struct {
    const char *faulty;
    const char *fixed;
} REPAIRS[] = {
    {ALLOCATE "cudaMemcpy2D(d, pitch, host, pitch, row, h, UP);", CORRECT},
    {ALLOCATE "cudaMemcpy2D(d, row, host, pitch, row, h, UP);", CORRECT},
    {ALLOCATE "cudaMemcpy2D(d, row, host, row, row, h, UP);", CORRECT},
    {ALLOCATE "cudaMemcpy2D(d, pitch / sizeof(T), host, row, row, h, UP);", CORRECT},
    {ALLOCATE "cudaMemcpy2D(d, pitch, host, row, row, h * sizeof(T), UP);", CORRECT},
    {ALLOCATE "cudaMemcpy2D(d, pitch, host, w + 2, w + 2, h, UP);",
     ALLOCATE "cudaMemcpy2D(d, pitch, host, (w + 2) * sizeof(*d), (w + 2) * sizeof(*d), h, UP);"},
    {ALLOCATE "cudaMemcpy2D(d, pitch, host, (w + 2) * sizeof(T), w + 2, h, UP);",
     ALLOCATE "cudaMemcpy2D(d, pitch, host, (w + 2) * sizeof(T), (w + 2) * sizeof(T), h, UP);"},
    {"cudaMallocPitch((void **)&d, &pitch, w + 2, h); cudaMemset2D(d, pitch, 0, row, h);",
     "cudaMallocPitch((void **)&d, &pitch, (w + 2) * sizeof(*d), h); cudaMemset2D(d, pitch, 0, row, h);"},
    // The variable no longer holds the buffer's pitch in bytes.
    {ALLOCATE "pitch /= sizeof(T); cudaMemcpy2D(d, row, host, row, row, h, UP);", NULL},
    {ALLOCATE "T *e; cudaMallocPitch(&e, &pitch, 2 * row, h); cudaMemset2D(d, pitch, 0, row, h);", NULL},
    // An extent may serve other calls too.
    {"cudaPitchedPtr v; cudaMalloc3D(&v, make_cudaExtent(row, h, 2));"
     "cudaExtent e = make_cudaExtent(w + 2, h, 2); cudaMemset3D(v, 0, e);",
     NULL},
};

START_TEST(only_certain_repairs_are_made)
{
    Workspace w;
    workspace_open(&w);
    const char *wanted = REPAIRS[_i].fixed ? REPAIRS[_i].fixed : REPAIRS[_i].faulty;
    workspace_write(&w, "a.cu", text_format(&w.arena, PROLOGUE "%s" EPILOGUE, REPAIRS[_i].faulty));
    Outcome outcome = workspace_run(&w, "cudalint --strict --select pitch --fix a.cu");
    ck_assert_msg(outcome.status == !REPAIRS[_i].fixed, "exit %d\n%.2000s%.1000s", outcome.status,
                  outcome.out, outcome.err);
    ck_assert_str_eq(workspace_read(&w, "a.cu"), text_format(&w.arena, PROLOGUE "%s" EPILOGUE, wanted));
    workspace_close(&w);
}
END_TEST

Suite *pitch_fixes_suite(void)
{
    Suite *suite = suite_create("pitch_fixes");
    TCase *tests = tcase_create("pitch_fixes");
    tcase_add_loop_test(tests, only_certain_repairs_are_made, 0, COUNT_OF(REPAIRS));
    suite_add_tcase(suite, tests);
    return suite;
}
