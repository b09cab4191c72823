// Seeded programs of launches, copies, waits and timers. Renaming, reformatting or moving code into
// helpers must leave their findings as they are.
#include "harness/workspace.h"

enum {
    PROGRAMS = 12,
    STEPS = 14,
};

typedef enum {
    STYLE_PLAIN,
    STYLE_RENAMED,
    STYLE_REFORMATTED,
    STYLE_HELPERS,
    STYLE_LAMBDAS,
} Style;

// `$` begins a name. Each step stays on one line, so a finding's line tells its step.
static const char *const ACTIONS[] = {
    "$scale<<<4, 256>>>($device, 1024);",
    "$scale<<<4, 256, 0, $side>>>($device, 1024);",
    "$scale<<<4, 256>>>($managed, 1024);",
    "cudaMemcpyAsync($pinned, $device, 4096, cudaMemcpyDeviceToHost, $side);",
    "cudaMemcpy($pinned, $device, 4096, cudaMemcpyDeviceToHost);",
    "cudaDeviceSynchronize();",
    "cudaStreamSynchronize($side);",
    "printf(\"%f\", $pinned[0]);",
    "$managed[0] = 1;",
    "{ clock_t $now = clock(); printf(\"%ld\", $now - $start); $start = $now; }",
    "{ clock_t $now = clock(); printf(\"%ld\", $now - $start); $start = $now; }",
};

static const char PRELUDE[] =
    "#include <cstdio>\n#include <ctime>\n"
    "__global__ void $scale(float *$v, int $n) { int $i = blockIdx.x * blockDim.x + threadIdx.x; if ($i < $n) $v[$i] *= 2; }\n"
    "static float *$device, *$managed, *$pinned; static cudaStream_t $side; static clock_t $start;\n";

static const char SET_UP[] =
    "cudaMalloc(&$device, 4096); cudaMallocManaged(&$managed, 4096); cudaMallocHost(&$pinned, 4096); "
    "cudaMemset($device, 0, 4096); cudaMemset($managed, 0, 4096); cudaDeviceSynchronize(); "
    "cudaStreamCreateWithFlags(&$side, cudaStreamNonBlocking); $start = clock();";

static const char *styled(Arena *arena, const char *code, Style style)
{
    Buffer text = {0};
    for (const char *at = code; *at; at++) {
        if (*at == '$')
            buffer_format(arena, &text, "%s", style == STYLE_RENAMED ? "x9_" : "");
        else if (style == STYLE_REFORMATTED && strchr(",;(", *at))
            buffer_format(arena, &text, "\t%c /* note */ ", *at);
        else
            buffer_append(arena, &text, at, 1);
    }
    return buffer_text(&text);
}

static const char *generate(Arena *arena, unsigned seed, Style style)
{
    Buffer helpers = {0};
    Buffer programs = {0};
    for (int program = 0; program < PROGRAMS; program++) {
        buffer_format(arena, &programs, "void $program%d() { %s\n", program, SET_UP);
        for (int step = 0; step < STEPS; step++) {
            const char *action = ACTIONS[(size_t)rand_r(&seed) % COUNT_OF(ACTIONS)];
            if (style == STYLE_HELPERS) {
                buffer_format(arena, &helpers, "static void step%d_%d() { %s } ", program, step, action);
                buffer_format(arena, &programs, "step%d_%d();\n", program, step);
            } else {
                buffer_format(arena, &programs, style == STYLE_LAMBDAS ? "[&] { %s }();\n" : "%s\n", action);
            }
        }
        buffer_format(arena, &programs, "}\n");
    }
    return styled(
        arena, text_format(arena, "%s%s\n%s", PRELUDE, buffer_text(&helpers), buffer_text(&programs)), style);
}

static const char *findings(Workspace *workspace, unsigned seed, Style style)
{
    workspace_write(workspace, "input.cu", generate(&workspace->arena, seed, style));
    Outcome outcome = workspace_run(
        workspace,
        "cudalint --strict input.cu > report; test $? = 1 && "
        "sed -nE 's/^input.cu:([0-9]+):.*(warning|error):.*(\\[[a-z-]+\\])$/\\1 \\3/p' report | sort");
    ck_assert_msg(!outcome.status && *outcome.out, "seed %u, style %d: %.2000s", seed, style, outcome.err);
    return outcome.out;
}

START_TEST(rewriting_a_program_keeps_its_findings)
{
    Workspace workspace;
    workspace_open(&workspace);
    const char *expected = findings(&workspace, (unsigned)_i, STYLE_PLAIN);
    for (Style style = STYLE_RENAMED; style <= STYLE_LAMBDAS; style++) {
        const char *found = findings(&workspace, (unsigned)_i, style);
        ck_assert_msg(text_equal(found, expected), "seed %d, style %d:\n%.1500s\ninstead of\n%.1500s", _i,
                      style, found, expected);
    }
    workspace_close(&workspace);
}
END_TEST

Suite *properties_suite(void)
{
    Suite *suite = suite_create("properties");
    TCase *tests = tcase_create("properties");
    tcase_add_loop_test(tests, rewriting_a_program_keeps_its_findings, 1, 4);
    suite_add_tcase(suite, tests);
    return suite;
}
