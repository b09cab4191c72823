// Which files a run reads and which it reports: one file alone draws what a full run gives for it.
#include "harness/faulty.h"
#include "project/ignore.h"
#include "project/outline.h"
#include "project/tree.h"

static Workspace workspace;

static void set_up(void)
{
    workspace_open(&workspace);
}

static void tear_down(void)
{
    workspace_close(&workspace);
}

#define TIMER_C "#include <time.h>\nlong now(void) { return time(0); }\n"
#define KERNEL "__global__ void fill(int *out) { *out = 1; }\n"
#define LAUNCHER KERNEL "void work() { fill<<<1, 32>>>(0); }\n"
#define TIMED(head, call)                                        \
    "#include <stdio.h>\nextern \"C\" long now();\n" head " {\n" \
    "    long start = now();\n    " call ";\n    printf(\"%ld\", now() - start);\n}\n"
#define TIMED_MAIN(call) TIMED("int main()", call)

typedef struct {
    const char *name;
    const char *text;
    bool has_fault;
} Part;

static const Part PROJECTS[][7] = {
    // A chain of definitions, down to a plain C timer.
    {{"src/main.cpp", "void step();\n" TIMED_MAIN("step()"), true},
     {"src/step.cpp", "void work();\nvoid step() { work(); }\n"},
     {"gpu/work.cu", LAUNCHER},
     {"util/timer.c", TIMER_C}},
    // The fault shows only with what the caller passes.
    {{"measure.cu", TIMED("void measure(void (*task)())", "task()"), true},
     {"main.cu", LAUNCHER "void measure(void (*)());\nint main() { measure(work); }\n"},
     {"timer.c", TIMER_C}},
    // A fragment that does not parse alone.
    {{"parts/measure.cu", TIMED("void measure()", "work()"), true},
     {"main.cu", LAUNCHER "#include \"parts/measure.cu\"\nint main() { measure(); }\n"},
     {"timer.c", TIMER_C}},
    // A method, and a global that holds the work.
    {{"main.cpp", "#include \"solver.h\"\n" TIMED_MAIN("Solver().run()"), true},
     {"solver.h", "struct Solver { void run(); };\n"},
     {"solver.cu", "#include \"solver.h\"\n" KERNEL "void Solver::run() { fill<<<1, 32>>>(0); }\n"},
     {"timer.c", TIMER_C}},
    // Another program's function of the same name is not this one's.
    {{"one/main.cu", "void work();\n" TIMED_MAIN("work()")},
     {"two/main.cu", "void work();\n" TIMED_MAIN("work()"), true},
     {"two/work.cu", LAUNCHER},
     {"common/timer.c", TIMER_C}},
    // Unless it includes that program's header.
    {{"tests/main.cpp", "#include \"../src/work.h\"\n" TIMED_MAIN("work()"), true},
     {"src/work.h", "void work();\n"},
     {"src/work.cu", LAUNCHER},
     {"src/main.cu", "int main() {}\n"},
     {"timer.c", TIMER_C}},
    // The build file tells which of two definitions a program has.
    {{"one.cu", "void work();\n" TIMED_MAIN("work()"), true},
     {"two.cu", "void work();\n" TIMED_MAIN("work()")},
     {"gpu.cu", LAUNCHER},
     {"cpu.cpp", "void work() {}\n"},
     {"Makefile", "one: one.o \\\n gpu.o # not cpu.o\ntwo: two.o cpu.o\n"},
     {"timer.c", TIMER_C}},
    {{"main.cu", "void work();\n" TIMED_MAIN("work()"), true},
     {"gpu/work.cu", LAUNCHER},
     {"cpu/work.cu", "void work() {}\n"},
     {"CMakeLists.txt", "add_executable(main\n  main.cu\n  gpu/work.cu)\nadd_library(cpu cpu/work.cu)\n"},
     {"timer.c", TIMER_C}},
    // Without one, a finding must hold for each.
    {{"main.cu", "void work();\n" TIMED_MAIN("work()"), true},
     {"first.cu", LAUNCHER},
     {"second.cu", LAUNCHER},
     {"timer.c", TIMER_C}},
    {{"main.cu", "void work();\n" TIMED_MAIN("work()")},
     {"gpu/work.cu", LAUNCHER},
     {"cpu/work.cpp", "void work() {}\n"},
     {"timer.c", TIMER_C}},
};

static const char *lines_about(const char *output, const char *name)
{
    Buffer found = {0};
    Strings lines = text_split(&workspace.arena, output, '\n');
    vec_each (line, &lines)
        if (text_starts_with(*line, name))
            buffer_format(&workspace.arena, &found, "%s\n", *line);
    return buffer_text(&found);
}

START_TEST(one_file_draws_what_a_full_run_gives_for_it)
{
    for (const Part *part = PROJECTS[_i]; part->name; part++)
        workspace_write(&workspace, part->name, part->text);
    Outcome full = workspace_run(&workspace, LINT " .");
    assert_lacks(full.err, "analysed");
    for (const Part *part = PROJECTS[_i]; part->name; part++) {
        if (file_kind(part->name) == FILE_OTHER)
            continue;
        const char *expected = lines_about(full.out, part->name);
        ck_assert_msg((*expected != '\0') == part->has_fault, "%s in:\n%s", part->name, full.out);
        Outcome alone = workspace_run(&workspace, LINT " %s", part->name);
        assert_lacks(alone.err, "analysed");
        ck_assert_str_eq(strstr(part->text, "#include \"parts") ? lines_about(alone.out, part->name)
                                                                : alone.out,
                         expected);
    }
}
END_TEST

START_TEST(a_helper_draws_no_finding_or_notice)
{
    workspace_write(&workspace, "main.cu", "void measure();\nint main() { measure(); }\n");
    workspace_write(&workspace, "helper.cu", FAULTY_FUNCTION("") "void broken() { int = ; }\n");
    Outcome alone = workspace_run(&workspace, LINT " --strict --verbose main.cu");
    ck_assert_int_eq(alone.status, 0);
    assert_contains(alone.err, "helper.cu, which may define");
    Outcome full = workspace_run(&workspace, LINT " .");
    assert_contains(full.out, FAULT);
    assert_contains(full.err, "helper.cu: partly analysed");
}
END_TEST

static void write_large(const char *name, const char *text, size_t kilobytes)
{
    workspace_write(&workspace, name,
                    text_format(&workspace.arena, "%s//%*s\n", text, (int)kilobytes * 1000, ""));
}

START_TEST(a_large_neighbour_is_read_only_for_a_timer)
{
    write_large("gpu/work.cu", LAUNCHER, 500);
    write_large("util/timer.c", TIMER_C, 500);
    workspace_write(&workspace, "plain.cu", "void work();\nvoid run() { work(); cudaFree(0); }\n");
    workspace_write(&workspace, "timed.cu", "void work();\n" TIMED_MAIN("work()"));
    assert_lacks(workspace_run(&workspace, LINT " --verbose plain.cu").err, "work.cu");
    assert_contains(workspace_run(&workspace, LINT " timed.cu").out, FAULT);
}
END_TEST

START_TEST(a_launch_beyond_the_budget_is_a_gap)
{
    static const char launcher[] = "__global__ void fill(int *);\nvoid work(int *p) { fill<<<1, 1>>>(p); }\n";
    workspace_write(&workspace, "kernel.cu", KERNEL);
    write_large("far/launch.cu", launcher, 500);
    assert_contains(workspace_run(&workspace, "cudalint --verbose kernel.cu").err,
                    "launch.cu, which may call 'fill'");
    write_large("far/launch.cu", launcher, 5000);
    for (int run = 0; run < 2; run++) { // the second is answered from the cache
        Outcome outcome = workspace_run(&workspace, "cudalint --verbose --strict --coverage kernel.cu 2>&1");
        assert_lacks(outcome.out, "launch.cu");
        assert_contains(outcome.out, "the files that may launch it");
        ck_assert_int_ne(outcome.status, 0);
    }
}
END_TEST

START_TEST(a_file_outlives_its_neighbour)
{
    workspace_write(&workspace, "a.cu", FAULTY_PROGRAM "void other();\nvoid more() { other(); }\n");
    workspace_write(&workspace, "b.cu", "#pragma clang __debug crash\nvoid other() {}\n");
    Outcome outcome = workspace_run(&workspace, LINT " --verbose a.cu");
    assert_contains(outcome.err, "b.cu, which may define");
    assert_contains(outcome.out, FAULT);
    ck_assert_int_eq(outcome.status, 1);
}
END_TEST

START_TEST(a_wrapper_does_not_reach_another_directory)
{
    workspace_write(&workspace, "a/a.cu", "void work();\n" TIMED_MAIN("work()"));
    workspace_write(&workspace, "a/work.cu", LAUNCHER);
    workspace_write(&workspace, "timer.c", TIMER_C);
    workspace_write(&workspace, "b/b.cu", KERNEL);
    workspace_write(&workspace, "b/.cudalint.yaml", "wrappers:\n  sync: [work]\n");
    assert_contains(workspace_run(&workspace, LINT " .").out, FAULT);
    ck_assert_int_eq(workspace_run(&workspace, "mv b/.cudalint.yaml a; " LINT " .").status, 0);
}
END_TEST

START_TEST(a_shared_header_draws_in_no_other_program)
{
    workspace_write(&workspace, "common/watch.h",
                    "struct Watch { virtual void reset() = 0; };\nvoid check(Watch *w) { w->reset(); }\n");
    workspace_write(&workspace, "one/main.cu", "#include \"../common/watch.h\"\nint main() { check(0); }\n");
    workspace_write(&workspace, "two/system.cpp",
                    "#include \"../common/watch.h\"\nstruct System { void reset(); };\n"
                    "void System::reset() { check(0); }\n");
    assert_lacks(workspace_run(&workspace, LINT " --verbose one/main.cu").err, "system.cpp");
}
END_TEST

START_TEST(a_header_is_read_with_a_file_that_instantiates_it)
{
    workspace_write(
        &workspace, "tile.cuh",
        "template <class Shape> __global__ void turn(float *v) {\n"
        "    __shared__ float s[64];\n"
        "    Shape::put(s, v);\n"
        "    v[threadIdx.x] = s[63 - threadIdx.x];\n}\n"
        "struct Row { static __device__ void put(float *s, float *v) { s[threadIdx.x] = *v; } };\n"
        "template <class Shape> void run(float *v) { turn<Shape><<<1, 64>>>(v); }\n"
        "#define INSTANTIATE(Shape) template void run<Shape>(float *)\n"
        "extern INSTANTIATE(Row);\n");
    for (int i = 0; i < 12; i++)
        workspace_write(&workspace, text_format(&workspace.arena, "caller%d.cu", i),
                        "#include \"tile.cuh\"\nstatic void call(float *v) { run<Row>(v); }\n");
    workspace_write(&workspace, "instances/row.cu", "#include \"../tile.cuh\"\nINSTANTIATE(Row);\n");
    assert_contains(workspace_run(&workspace, "cudalint tile.cuh").out, "[sync-shared-barrier]");
}
END_TEST

START_TEST(a_shared_header_includes_the_copy_that_goes_with_the_source)
{
    workspace_write(&workspace, ".git/HEAD", "");
    workspace_write(&workspace, "src/common/util.h", "#include \"memory.hh\"\n");
    workspace_write(&workspace, "src/cuda/base/memory.hh", "#error the other program's\n");
    workspace_write(&workspace, "src/opencl/base/memory.hh", "\n");
    workspace_write(&workspace, "src/opencl/sort/main.cu", "#include \"util.h\"\n" LAUNCHER);
    ck_assert_int_eq(workspace_run(&workspace, LINT " --strict src/opencl/sort/main.cu").status, 0);
}
END_TEST

START_TEST(a_fragment_is_partly_analysed_only_for_its_own_errors)
{
    workspace_write(&workspace, "main.cu",
                    "typedef int Cell;\n#include \"good.cuh\"\n#include \"bad.cuh\"\n");
    workspace_write(&workspace, "good.cuh", "__global__ void good(Cell *c) { *c = 1; }\n");
    workspace_write(&workspace, "bad.cuh", "__global__ void bad(Cell *c) { *c = ; }\n");
    ck_assert_int_eq(workspace_run(&workspace, LINT " --strict good.cuh").status, 0);
    assert_contains(workspace_run(&workspace, LINT " bad.cuh").err, "bad.cuh: partly analysed");
}
END_TEST

START_TEST(a_definition_comes_from_the_database)
{
    workspace_write(&workspace, "main.cu", "void work();\n" TIMED_MAIN("work()"));
    workspace_write(&workspace, "timer.c", TIMER_C);
    workspace_write(&workspace, "../library/work.cu", LAUNCHER);
    ck_assert_int_eq(workspace_run(&workspace, LINT " main.cu").status, 0);
    workspace_write(
        &workspace, "compile_commands.json",
        "[{\"directory\": \"../library\", \"file\": \"work.cu\", \"command\": \"nvcc -c work.cu\"}]");
    assert_contains(workspace_run(&workspace, LINT " main.cu").out, FAULT);
}
END_TEST

START_TEST(a_walk_takes_only_what_concerns_cuda)
{
    static const char *const skipped[] = {"build/a.cu", "src/x.gen.cu", ".hidden/a.cu", "venv/lib/a.cu"};
    for (size_t i = 0; i < COUNT_OF(skipped); i++)
        workspace_write(&workspace, skipped[i], FAULTY_PROGRAM);
    workspace_write(&workspace, "venv/pyvenv.cfg", "");
    workspace_write(&workspace, ".gitignore", "/build/\n*.gen.cu\n");
    workspace_write(&workspace, "src/a.cu", FAULTY_PROGRAM);
    workspace_write(&workspace, "src/window.cpp",
                    "// no cudaMalloc here\n#include <absent/window.h>\nWindow w;\n");
    Outcome outcome =
        workspace_run(&workspace, "ln -s .. src/up; ln -s src again; ln -s self self; " LINT " --strict .");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "1 finding in 1 file");
    assert_contains(workspace_run(&workspace, LINT " build").out, "build/a.cu:6:");
    ck_assert_int_eq(workspace_run(&workspace, LINT " --strict src/window.cpp").status, 0);
}
END_TEST

START_TEST(what_git_tracks_is_linted_whatever_is_ignored)
{
    static const char *const names[] = {"out/tracked.cu", "out/other.cu", "tracked.gen.cu", "UPPER.CU"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        workspace_write(&workspace, names[i], FAULTY_PROGRAM);
    workspace_write(&workspace, ".gitignore", "out\n*.gen.cu\n");
    Outcome outcome = workspace_run(&workspace, "git init -q && git add -f out/tracked.cu tracked.gen.cu && "
                                                "git config core.fsmonitor 'touch ran' && " LINT " .; ls");
    assert_contains(outcome.out, "out/tracked.cu:6:");
    assert_contains(outcome.out, "tracked.gen.cu:6:");
    assert_contains(outcome.out, "UPPER.CU:6:");
    assert_lacks(outcome.out, "other.cu");
    assert_lacks(outcome.out, "\nran\n");
}
END_TEST

START_TEST(a_library_with_device_functions_draws_in_only_its_cuda_users)
{
    workspace_write(&workspace, "half.h",
                    "#ifdef __CUDACC__\n#include <cuda_fp16.h>\n"
                    "inline __device__ int twice(int x) { return 2 * x; }\n#endif\n");
    workspace_write(&workspace, "pool.h", "inline void drain() { cudaDeviceSynchronize(); }\n");
    workspace_write(&workspace, "plain.cpp", "#include \"half.h\"\nint main() {}\n");
    workspace_write(&workspace, "driving.cpp",
                    "#include \"half.h\"\n#include \"pool.h\"\nint main() { drain(); }\n");
    const char *told = workspace_run(&workspace, LINT " --verbose .").err;
    assert_contains(told, "driving.cpp");
    assert_lacks(told, "plain.cpp");
}
END_TEST

START_TEST(the_tests_of_a_vendored_library_are_not_cuda_code)
{
    workspace_write(&workspace, ".git/HEAD", "");
    workspace_write(&workspace, "algebra/COPYING.MPL2", "");
    workspace_write(&workspace, "algebra/tensor.h", "#ifdef __CUDACC__\n__global__ void run() {}\n#endif\n");
    workspace_write(&workspace, "algebra/test/theirs.cpp", "#include \"../tensor.h\"\nint main() {}\n");
    workspace_write(&workspace, "test/ours.cpp", "#include \"../algebra/tensor.h\"\nint main() {}\n");
    const char *told = workspace_run(&workspace, LINT " --verbose .").err;
    assert_contains(told, "ours.cpp");
    assert_lacks(told, "theirs.cpp");
}
END_TEST

static const struct {
    const char *patterns;
    const char *path;
    bool is_ignored;
} PATTERNS[] = {
    {"*.cu", "/p/a/b.cu", true},
    {"/b.cu", "/p/a/b.cu", false},
    {"a/*.cu", "/p/a/b.cu", true},
    {"a/*.cu", "/p/a/x/b.cu", false},
    {"a/**/b.cu", "/p/a/b.cu", true},
    {"a/**/b.cu", "/p/a/x/y/b.cu", true},
    {"**/x/b.cu", "/p/a/x/b.cu", true},
    {"a/**", "/p/a/x/b.cu", true},
    {"a/**", "/p/a", false},
    {"b.cu/", "/p/b.cu", false},
    {"*.cu\n!b.cu", "/p/b.cu", false},
    {"b.cu  \r\n", "/p/b.cu", true},
    {"#b.cu", "/p/#b.cu", false},
    {"\\#b.cu", "/p/#b.cu", true},
    {"[a-c].cu", "/p/b.cu", true},
};

START_TEST(patterns_match_as_in_git)
{
    const IgnoreRule *rules = ignore_parse(&workspace.arena, NULL, "/p", PATTERNS[_i].patterns);
    ck_assert_int_eq(is_ignored(rules, PATTERNS[_i].path, false), PATTERNS[_i].is_ignored);
}
END_TEST

static const struct {
    const char *text;
    bool exports_f;
    bool uses_f;
} OUTLINES[] = {
    {"void f(int a) {}", true},
    {"void f(int a);"},
    {"static void f() {}"},
    {"// void f() {}\nconst char *s = R\"x(\" void f() {})x\";"},
    {"namespace n { extern \"C\" { struct S *f(void) { return 0; } } }", true},
    {"struct S { void f(); void g() { f(); } };", false, true},
    {"f::f(int a) : b(a), c{a} {}", true, true},
    {"template <> __global__ void __launch_bounds__(32) f<float>(float *a) {}", true, true},
    {"template <class T> T S<T>::f() const noexcept(true) {}", true},
    {"int f(a) int a; { return a; }", true},
    {"float g[2] = {1, 2}, *h; int f = 1;", true},
    {"extern int f;"},
    {"void g() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}}\nvoid f() {}", true},
    {"#define CALL \\\n f()\n", false, true},
    {"void (*table[])() = {f};", false, true},
};

START_TEST(an_outline_tells_definitions_from_uses)
{
    Outline outline = outline_scan(&workspace.arena, OUTLINES[_i].text);
    ck_assert_int_eq(names_contain(&outline.exported, name_of("n::f")), OUTLINES[_i].exports_f);
    ck_assert_int_eq(names_contain(&outline.used, name_of("f")), OUTLINES[_i].uses_f);
}
END_TEST

Suite *linking_suite(void)
{
    TCase *tests = tcase_create("linking");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, one_file_draws_what_a_full_run_gives_for_it, 0, COUNT_OF(PROJECTS));
    tcase_add_test(tests, a_helper_draws_no_finding_or_notice);
    tcase_add_test(tests, a_large_neighbour_is_read_only_for_a_timer);
    tcase_add_test(tests, a_launch_beyond_the_budget_is_a_gap);
    tcase_add_test(tests, a_file_outlives_its_neighbour);
    tcase_add_test(tests, a_wrapper_does_not_reach_another_directory);
    tcase_add_test(tests, a_shared_header_draws_in_no_other_program);
    tcase_add_test(tests, a_header_is_read_with_a_file_that_instantiates_it);
    tcase_add_test(tests, a_shared_header_includes_the_copy_that_goes_with_the_source);
    tcase_add_test(tests, a_fragment_is_partly_analysed_only_for_its_own_errors);
    tcase_add_test(tests, a_definition_comes_from_the_database);
    tcase_add_test(tests, a_walk_takes_only_what_concerns_cuda);
    tcase_add_test(tests, what_git_tracks_is_linted_whatever_is_ignored);
    tcase_add_test(tests, a_library_with_device_functions_draws_in_only_its_cuda_users);
    tcase_add_test(tests, the_tests_of_a_vendored_library_are_not_cuda_code);
    tcase_add_loop_test(tests, patterns_match_as_in_git, 0, COUNT_OF(PATTERNS));
    tcase_add_loop_test(tests, an_outline_tells_definitions_from_uses, 0, COUNT_OF(OUTLINES));
    Suite *suite = suite_create("linking");
    suite_add_tcase(suite, tests);
    return suite;
}
