// Files that come without their flags, their headers or a toolkit.
#include "harness/samples.h"

#define USES_HEADER "#include \"sizes.h\"\nint sizes[SIZE == 1 ? 1 : -1];\n"
#define RIGHT_HEADER "#define SIZE 1\n"
#define WRONG_HEADER "#define SIZE 2\n"

typedef struct {
    const char *source;
    const char *right;
    const char *wrong;
} Layout;

static const Layout LAYOUTS[] = {
    {"app/main.cu", "app/detail/sizes.h", "include/sizes.h"},
    {"apps/one/main.cu", "apps/two/sizes.h", "other/sizes.h"},
    {"sort-cuda/main.cu", "sort-omp/sizes.h", "scan-omp/sizes.h"},
    {"samples/basic/one/main.cu", "common/sizes.h", "samples/basic/program/sizes.h"},
    {"app/main.cu", "lib/deep/down/sizes.h", ".hidden/sizes.h"},
};

START_TEST(the_nearest_header_is_taken)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, ".git/HEAD", "");
    workspace_write(&w, "samples/basic/program/Makefile", "");
    workspace_write(&w, LAYOUTS[_i].source, USES_HEADER);
    workspace_write(&w, LAYOUTS[_i].right, RIGHT_HEADER);
    workspace_write(&w, LAYOUTS[_i].wrong, WRONG_HEADER);
    expect_status(&w, 0, text_format(&w.arena, "cudalint --strict %s", LAYOUTS[_i].source));
    workspace_close(&w);
}
END_TEST

START_TEST(the_search_stays_in_the_repository_and_is_repeated)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "repository/.git/HEAD", "");
    workspace_write(&w, "repository/main.cu", USES_HEADER);
    workspace_write(&w, "elsewhere/sizes.h", RIGHT_HEADER);
    const char *command = "cudalint --strict repository/main.cu";
    assert_contains(expect_status(&w, 2, command).err, "-I DIR, where DIR holds sizes.h");
    workspace_write(&w, "repository/far/away/sizes.h", RIGHT_HEADER);
    expect_status(&w, 0, command);
    workspace_write(&w, "repository/near/sizes.h", WRONG_HEADER);
    expect_status(&w, 2, command);
    workspace_close(&w);
}
END_TEST

START_TEST(a_real_header_goes_before_its_stand_in)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "app/main.cu",
                    "#ifndef NO\n#include <helper_cuda.h>\n#endif\nint x = ONLY_IN_OURS;\n");
    assert_contains(expect_status(&w, 2, "cudalint --strict app").err, "-D ONLY_IN_OURS");
    workspace_write(&w, "common/helper_cuda.h", "#define ONLY_IN_OURS 1\n");
    expect_status(&w, 0, "cudalint --strict app");
    workspace_close(&w);
}
END_TEST

START_TEST(macros_are_taken_from_the_makefile)
{
    Workspace w;
    workspace_open_with(&w, "#ifdef DEBUG\n#error not asked for\n#endif\n"
                            "#ifndef WIDE\n#error define WIDE\n#endif\nreal x[COUNT];\n");
    expect_status(&w, 2, "cudalint --strict a.cu");
    workspace_write(&w, "Makefile", "FLAGS = -Dreal=float -DCOUNT=4 -DDEBUG -DWIDE\n");
    expect_status(&w, 0, "cudalint --strict a.cu");
    workspace_write(&w, "Makefile", "FLAGS = -Dreal=float -DWIDE # -DCOUNT=4\n");
    assert_contains(expect_status(&w, 2, "cudalint --strict a.cu").err, "COUNT");
    workspace_close(&w);
}
END_TEST

static const char *const WHOLE_FILES[][2] = {
    {"as_cxx.c", "#include <cstdio>\n__global__ void k() {}\nvoid f(int &n) { k<<<1, 1>>>(); }\n"},
    {"plain.c", "#include <stdlib.h>\n#include <cuda_runtime.h>\n"
                "void f(void) { int *new = malloc(4); cudaGetDevice(new); }\n"},
    {"own_types.cpp", "struct float3 { float x; };\nstruct dim3 {};\nfloat3 f(dim3) { return {1}; }\n"},
    {"newer.cu", "#include <span>\nint f(std::span<int> s) { return s[0]; }\n"},
    {"older.cu", "#include <cstddef>\nusing namespace std;\ntypedef char byte;\nbyte b;\n"},
    {"unused.cu", "#include \"broken.h\"\n"},
};

START_TEST(another_dialect_is_tried)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "broken.h", "inline void never_called() { no_such_name = 1; }\n");
    workspace_write(&w, WHOLE_FILES[_i][0], WHOLE_FILES[_i][1]);
    expect_status(&w, 0, text_format(&w.arena, "cudalint --strict %s", WHOLE_FILES[_i][0]));
    workspace_close(&w);
}
END_TEST

START_TEST(skipped_device_code_does_not_pass_as_clean)
{
    Workspace w;
    workspace_open_with(
        &w, "__global__ void k(int *p) {\n#if __CUDA_ARCH__ >= 9000\np[threadIdx.x] = 1;\n#endif\n}\n");
    assert_contains(expect_status(&w, 2, "cudalint --strict a.cu").err, "-D __CUDA_ARCH__=");
    expect_status(&w, 0, "cudalint --strict -D __CUDA_ARCH__=9000 a.cu");
    workspace_close(&w);
}
END_TEST

START_TEST(a_file_under_one_switch_is_switched_on)
{
    Workspace w;
    workspace_open_with(&w, "#if defined(WITH_GPU)\n" ONE_WARNING "#endif\n");
    ck_assert_str_eq(findings_for(&w, "--strict a.cu"), "a.cu:9 timer-misses-work");
    ck_assert_str_eq(findings_for(&w, "a.cu -- -UWITH_GPU"), "");
    workspace_close(&w);
}
END_TEST

static const struct {
    const char *condition;
    const char *file; // that vouches for the switch
    const char *text;
    const char *findings;
} SWITCHES[] = {
    {"defined(USE_CUDA) || defined(USE_ROCM)", "README", "", "a.cu:12 timer-misses-work"},
    {"GOOGLE_CUDA", "README", "", "a.cu:12 timer-misses-work"},
    {"defined(GPU)", "Makefile", "FLAGS += -DGPU\n", "a.cu:12 timer-misses-work"},
    {"defined(TOMO_CUDA)", "include/tomo/config.h", "", "a.cu:12 timer-misses-work"},
    {"defined(GPU)", "README", "", ""},
    {"defined(DEBUG_CUDA)", "include/tomo/config.h", "", ""},
    {"defined(NO_USE_CUDA)", "README", "", ""},
};

START_TEST(a_switch_for_cuda_is_turned_on)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "a.cu",
                    text_format(&w.arena,
                                "#include <tomo/base.h>\n__global__ void always() {}\n\n#if %s\n%s#endif\n",
                                SWITCHES[_i].condition, ONE_WARNING));
    workspace_write(&w, "include/tomo/base.h", "");
    workspace_write(&w, SWITCHES[_i].file, SWITCHES[_i].text);
    ck_assert_str_eq(findings_for(&w, "--strict a.cu"), SWITCHES[_i].findings);
    workspace_close(&w);
}
END_TEST

START_TEST(a_generated_header_is_made_from_its_template)
{
    Workspace w;
    workspace_open_with(
        &w, "#include \"config.h\"\n#if TILE == 16 && !defined(VERBOSE) && HAVE_SHUFFLE\n" ONE_WARNING
            "#endif\n");
    workspace_write(
        &w, "config.h.in",
        "#define TILE 16\n#cmakedefine VERBOSE\n#define HAVE_SHUFFLE @HAVE_SHUFFLE@\n#define VERSION \"@VERSION@\"\n");
    ck_assert_str_eq(findings_for(&w, "--strict a.cu"), "a.cu:10 timer-misses-work");
    workspace_close(&w);
}
END_TEST

START_TEST(a_file_for_one_older_architecture_is_read_as_that)
{
    Workspace w;
    workspace_open_with(
        &w, "__global__ void k(int *p) {\n#if __CUDA_ARCH__ == 750\np[threadIdx.x] = 1;\n#endif\n}\n");
    expect_status(&w, 0, "cudalint --strict a.cu");
    expect_status(&w, 2, "cudalint --strict a.cu -- -arch=sm_80");
    workspace_close(&w);
}
END_TEST

START_TEST(the_macros_and_names_of_a_missing_library_cost_no_statement)
{
    Workspace w;
    workspace_open_with(
        &w,
        "#include <tiles/tiles.h>\nusing namespace tiles;\n"
        "TILES_DEVICE void clear(int *p) {\nTILES_PRAGMA_UNROLL\nfor (int i = 0; i < 4; i++) p[i] = 0;\n}\n"
        "__global__ void k(int *p) { tiles::Shape a; Shape b; clear(p); }\n");
    assert_lacks(expect_status(&w, 0, "cudalint dump-ir a.cu").out, "LOST");
    workspace_close(&w);
}
END_TEST

START_TEST(an_installed_pytorch_is_not_the_projects_and_gets_no_stand_in)
{
    Workspace w;
    workspace_open_with(&w, "#include <ATen/ATen.h>\n#include <c10/absent.h>\nat::Installed tensor;\n");
    workspace_write(&w, ".hidden/include/ATen/Functions.h", "");
    workspace_write(&w, ".hidden/include/ATen/ATen.h",
                    "#pragma once\nnamespace at { struct Installed {}; }\n" ONE_WARNING);
    const char *told =
        expect_status(&w, 0, "cudalint --verbose --cuda-path none -I .hidden/include a.cu").err;
    assert_contains(told, "'c10/absent.h' file not found");
    assert_lacks(told, "Installed");
    workspace_close(&w);
}
END_TEST

START_TEST(one_cause_gives_one_notice_with_no_idle_hint)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "a.cu", "int f() { return verify(1); }\n");
    workspace_write(&w, "b.cu", "int g() { return verify(2); }\n");
    const char *notices = expect_status(&w, 0, "cudalint .").err;
    assert_contains(notices, "the first of 2 files");
    assert_lacks(notices, "b.cu");
    assert_lacks(notices, "try");
    workspace_close(&w);
}
END_TEST

START_TEST(a_header_may_be_named_loosely)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "app/main.cu",
                    "#include \"..\\lib\\one.h\"\n#include \"TWO.h\"\n#include \"../../lib/three.h\"\n"
                    "int sum = one + two + three;\n");
    workspace_write(&w, "lib/one.h", "int one;\n");
    workspace_write(&w, "app/Two.h", "int two;\n");
    workspace_write(&w, "lib/three.h", "int three;\n");
    expect_status(&w, 0, "cudalint --strict app/main.cu");
    workspace_close(&w);
}
END_TEST

START_TEST(the_cases_need_no_toolkit)
{
    Workspace w;
    workspace_open(&w);
    expect_status(&w, 0, "cp -r '" PROJECT_DIRECTORY "/tests/cases/parsing' .");
    Outcome usual = expect_status(&w, 1, "cudalint parsing");
    Outcome built_in = expect_status(&w, 1, "cudalint --cuda-path none parsing");
    ck_assert_str_eq(usual.out, built_in.out);
    ck_assert_str_eq(usual.err, built_in.err);
    workspace_close(&w);
}
END_TEST

START_TEST(a_toolkit_without_its_basics_is_passed_over)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING);
    assert_contains(expect_status(&w, 2, "cudalint --cuda-path conda a.cu").err, "no CUDA Toolkit in");
    workspace_write(&w, "conda/targets/x86_64-linux/include/cuda_runtime.h",
                    "#include <crt/host_config.h>\n");
    ck_assert_str_eq(findings_for(&w, "--strict --cuda-path conda a.cu"), "a.cu:8 timer-misses-work");
    workspace_close(&w);
}
END_TEST

Suite *recovery_suite(void)
{
    Suite *suite = suite_create("recovery");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, the_nearest_header_is_taken, 0, COUNT_OF(LAYOUTS));
    tcase_add_test(tests, the_search_stays_in_the_repository_and_is_repeated);
    tcase_add_test(tests, a_real_header_goes_before_its_stand_in);
    tcase_add_test(tests, macros_are_taken_from_the_makefile);
    tcase_add_loop_test(tests, another_dialect_is_tried, 0, COUNT_OF(WHOLE_FILES));
    tcase_add_test(tests, skipped_device_code_does_not_pass_as_clean);
    tcase_add_test(tests, a_file_under_one_switch_is_switched_on);
    tcase_add_loop_test(tests, a_switch_for_cuda_is_turned_on, 0, COUNT_OF(SWITCHES));
    tcase_add_test(tests, a_generated_header_is_made_from_its_template);
    tcase_add_test(tests, a_file_for_one_older_architecture_is_read_as_that);
    tcase_add_test(tests, the_macros_and_names_of_a_missing_library_cost_no_statement);
    tcase_add_test(tests, an_installed_pytorch_is_not_the_projects_and_gets_no_stand_in);
    tcase_add_test(tests, one_cause_gives_one_notice_with_no_idle_hint);
    tcase_add_test(tests, a_header_may_be_named_loosely);
    tcase_add_test(tests, the_cases_need_no_toolkit);
    tcase_add_test(tests, a_toolkit_without_its_basics_is_passed_over);
    suite_add_tcase(suite, tests);
    return suite;
}
