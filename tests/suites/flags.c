// Build flags: their translation, and compilation databases as a user meets them.
#include "frontend/flags.h"

#include "harness/faulty.h"

static Workspace workspace;

static void set_up(void)
{
    workspace_open(&workspace);
}

static void tear_down(void)
{
    workspace_close(&workspace);
}

static const char *translated(const char *directory, const char *command, Compiler compiler)
{
    Arena *arena = &workspace.arena;
    Strings words = flags_split(arena, command);
    BuildFlags flags = {0};
    flags_translate(arena, &flags, &words, directory, compiler);
    Strings result = flags_for_clang(arena, &flags);
    Buffer text = {0};
    vec_each (flag, &result)
        buffer_format(arena, &text, "%s%s", text.count ? " " : "", *flag);
    return buffer_text(&text);
}

static const struct {
    Compiler compiler;
    const char *command;
    const char *expected;
} TRANSLATIONS[] = {
    {COMPILER_NVCC, "-Ia -I b -I=/c --include-path=/d,/e", "-I/absent/a -I/absent/b -I/c -I/d -I/e"},
    {COMPILER_NVCC, "-isystem=/p -isystem /q,/r --system-include /s",
     "-isystem/p -isystem/q -isystem/r -isystem/s"},
    {COMPILER_NVCC, "-DA=1,B=2 -D C --define-macro=D=4 -U E,F", "-DA=1 -DB=2 -DC -DD=4 -UE -UF"},
    {COMPILER_NVCC, "'-DLIST=1\\,2' '-DTEXT=\"a,b\"'", "-DLIST=1,2 -DTEXT=\"a,b\""},
    {COMPILER_NVCC, "--std c++14 -std=c++20 -std=banana", "-std=c++20"},
    {COMPILER_NVCC, "--pre-include a.h -include b.h", "-includea.h -includeb.h"},
    {COMPILER_NVCC, "-Xcompiler -fPIC,-DA -Xcompiler='-O2 -DB' --compiler-options -I/h", "-DA -DB -I/h"},
    {COMPILER_NVCC, "--default-stream per-thread", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"},
    {COMPILER_NVCC, "-default-stream=legacy -rdc=false", ""},
    {COMPILER_NVCC, "-rdc=true --extended-lambda", "-D__CUDACC_RDC__ -D__CUDACC_EXTENDED_LAMBDA__"},
    {COMPILER_NVCC, "-G -g -O3 -x cu -gencode arch=compute_80,code=sm_80 -ccbin g++ -lineinfo -c a.cu",
     "-D__CUDA_ARCH_LIST__=800 -D__CUDACC_DEBUG__"},
    {COMPILER_NVCC, "--generate-code=arch=compute_90a,code=[sm_90a] -arch=sm_75",
     "-D__CUDA_ARCH_LIST__=900 -D__CUDA_ARCH_FEAT_SM90_ALL"},
    {COMPILER_NVCC, "-arch=native -Xcompiler -fopenmp", "-D_OPENMP=201511"},
    {COMPILER_NVCC, "--default-stream per-thread -DA --default-stream legacy", "-DA"},
    {COMPILER_NVCC, "-ccbin '' -DA -I \"\" -DB", "-DA -DB"},
    {COMPILER_NVCC, "-DNAME=O'Brien -DA", "-DNAME=O'Brien -DA"},
    {COMPILER_NVCC, "-Xptxas -DNOT_OURS -Xlinker -Ifoo -o -Dname -D", ""},
    {COMPILER_GCC, "-DA=1,B=2 -Ia,b", "-DA=1,B=2 -I/absent/a,b"},
    {COMPILER_GCC, "-std=gnu11 -iquote /q -idirafter/z -Wp,-DA,-UB",
     "-iquote/q -idirafter/z -DA -UB -std=gnu11"},
    {COMPILER_GCC, "-Xclang -load -Xclang x.so -fplugin=x.so -include-pch p.pch -isysroot /r -B/bin", ""},
    {COMPILER_GCC, "-I\"/with space\" -DS=\\\"x\\\" -I/a\\ b", "-I/with space -DS=\"x\" -I/a b"},
    {COMPILER_UNKNOWN, "-DA=1,B=2 -DSIZES=1,2 '-DF(a,b)=a' '-DT=pair<int,U>'",
     "-DA=1 -DB=2 -DSIZES=1,2 -DF(a,b)=a -DT=pair<int,U>"},
};

START_TEST(only_known_options_get_through)
{
    ck_assert_str_eq(translated("/absent", TRANSLATIONS[_i].command, TRANSLATIONS[_i].compiler),
                     TRANSLATIONS[_i].expected);
}
END_TEST

START_TEST(options_files_nest_and_cannot_loop_or_block)
{
    workspace_write(&workspace, "a.rsp", "-DA\r\n-I\"/x y\"\n--options-file b.rsp");
    workspace_write(&workspace, "b.rsp", "-DB @a.rsp -optf=pipe,absent.rsp");
    ck_assert_int_eq(workspace_run(&workspace, "mkfifo pipe").status, 0);
    ck_assert_str_eq(translated(workspace.directory, "-optf a.rsp -DC", COMPILER_NVCC), "-DA -I/x y -DB -DC");
}
END_TEST

START_TEST(random_command_lines_yield_only_allowed_flags)
{
    static const char *const pieces[] = {
        "-D",    "-I", "-U",       "-isystem", "-std", "-Xcompiler", "-Xclang", "-load",
        "-optf", "@",  "self.rsp", "=",        ",",    " ",          " ",       "\"",
        "'",     "\\", "(",        "-fplugin", "-Wp,", "\n",         "c++17",   "\xFF",
    };
    Arena *arena = &workspace.arena;
    unsigned seed = 1;
    size_t flag_count = 0;
    for (int round = 0; round < 2000; round++) {
        Buffer command = {0};
        for (int length = rand_r(&seed) % 24; length >= 0; length--)
            buffer_format(arena, &command, "%s", pieces[(size_t)rand_r(&seed) % COUNT_OF(pieces)]);
        if (round % 10 == 0)
            workspace_write(&workspace, "self.rsp", command.items);
        Strings words = flags_split(arena, command.items);
        vec_push(arena, &words, text_copy(arena, "@self.rsp"));
        BuildFlags flags = {0};
        flags_translate(arena, &flags, &words, workspace.directory, (Compiler)(round % 3));
        flag_count += flags.options.count;
        vec_each (flag, &flags.options)
            if (strlen(*flag) < 3 || !(strchr("DIU", (*flag)[1]) || text_starts_with(*flag, "-isystem/")))
                ck_abort_msg("'%s' from: %s", *flag, command.items);
    }
    ck_assert_uint_gt(flag_count, 100);
}
END_TEST

static void write_database(const char *name, const char *command)
{
    workspace_write(&workspace, "src/a.cu",
                    "#if FAULTY == 1\n" FAULTY_PROGRAM "#endif\n__global__ void other() {}\n");
    workspace_write(&workspace, name,
                    text_format(&workspace.arena, "[{\"directory\": \"%s/src\", \"file\": \"a.cu\", %s}]",
                                workspace.directory, command));
}

static const struct {
    const char *name;
    const char *options;
    int status;
} PLACES[] = {
    {"compile_commands.json", "", 1},     {"build/compile_commands.json", "", 1},
    {"out/compile_commands.json", "", 0}, {"out/compile_commands.json", "-p out", 1},
    {"out/db.json", "-p out/db.json", 1}, {"compile_commands.json", "-- -U FAULTY", 0},
    {"out/db.json", "-p out", 2},         {"out/db.json", "-- -arch=sm_80 -DX=1,FAULTY", 1},
};

START_TEST(database_is_found_or_named)
{
    write_database(PLACES[_i].name, "\"command\": \"ccache /opt/bin/nvcc -G -DX=1,FAULTY -x cu -c a.cu\"");
    Outcome outcome = workspace_run(&workspace, LINT " src/a.cu %s", PLACES[_i].options);
    ck_assert_msg(outcome.status == PLACES[_i].status, "exit %d: %s", outcome.status, outcome.err);
}
END_TEST

START_TEST(nvcc_flags_of_the_environment_count)
{
    write_database("compile_commands.json", "\"command\": \"nvcc -DFAULTY=0 a.cu\"");
    ck_assert_int_eq(workspace_run(&workspace, "NVCC_PREPEND_FLAGS=-DFAULTY=1 " LINT " src").status, 0);
    ck_assert_int_eq(workspace_run(&workspace, "NVCC_APPEND_FLAGS=-DFAULTY=1 " LINT " src").status, 1);
}
END_TEST

START_TEST(directives_see_the_macros_of_nvcc)
{
    workspace_write(
        &workspace, "a.cu",
        "#if !defined(__clang__) && defined(__NVCC__) && __GNUC__ >= 7 && __CUDA_ARCH__ == 860 && "
        "defined(__CUDACC_DEBUG__) && _OPENMP\n" FAULTY_PROGRAM "#endif\n");
    assert_contains(workspace_run(&workspace, LINT " a.cu -- -G -arch=sm_86 -Xcompiler -fopenmp").out, FAULT);
    assert_lacks(workspace_run(&workspace, LINT " a.cu -- -G -arch=sm_80 -Xcompiler -fopenmp").out, FAULT);
}
END_TEST

START_TEST(nothing_that_a_database_names_is_run)
{
    workspace_write(&workspace, "src/nvcc", "#!/bin/sh\ntouch \"$0.ran\"\n");
    write_database("compile_commands.json",
                   "\"arguments\": [\"./nvcc\", \"-ccbin\", \"./nvcc\", \"-fplugin=x.so\", \"-DFAULTY\", "
                   "\"-DX=$(./nvcc)\"]");
    Outcome outcome = workspace_run(&workspace, "chmod +x src/nvcc; " LINT " --verbose src; ls src");
    assert_contains(outcome.out, FAULT);
    assert_lacks(outcome.out, "nvcc.ran");
    assert_contains(outcome.err, "toolkit: ");
    assert_contains(outcome.err, "flags: -DFAULTY -DX=$(./nvcc)\n    ignored: -ccbin -fplugin=x.so");
}
END_TEST

START_TEST(header_borrows_the_flags_of_its_includer)
{
    workspace_write(&workspace, "include/part.cuh", "#if FAULTY == 1\n" FAULTY_FUNCTION("inline") "#endif\n");
    workspace_write(&workspace, "include/other.cu", "\n");
    workspace_write(&workspace, "src/a.cu", "#include <part.cuh>\n");
    workspace_write(
        &workspace, "compile_commands.json",
        "[{\"directory\": \"include\", \"file\": \"other.cu\", \"command\": \"nvcc other.cu\"},"
        " {\"directory\": \"src\", \"file\": \"a.cu\", \"command\": \"nvcc -I../include -DFAULTY\"}]");
    assert_contains(workspace_run(&workspace, LINT " include/part.cuh").out, FAULT);
}
END_TEST

START_TEST(damaged_database_is_named)
{
    workspace_write(&workspace, "a.cu", FAULTY_PROGRAM);
    workspace_write(&workspace, "compile_commands.json", "[\n{\"file\": ");
    Outcome found = workspace_run(&workspace, LINT " a.cu");
    assert_contains(found.out, FAULT);
    assert_contains(found.err, "not valid JSON: line 2");
    workspace_write(&workspace, "compile_commands.json", "[{\"file\": 1}]");
    Outcome named = workspace_run(&workspace, LINT " -p . a.cu");
    ck_assert_int_eq(named.status, 2);
    assert_contains(named.err, "entry 1 needs");
}
END_TEST

Suite *flags_suite(void)
{
    TCase *tests = tcase_create("flags");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, only_known_options_get_through, 0, COUNT_OF(TRANSLATIONS));
    tcase_add_test(tests, options_files_nest_and_cannot_loop_or_block);
    tcase_add_test(tests, random_command_lines_yield_only_allowed_flags);
    tcase_add_loop_test(tests, database_is_found_or_named, 0, COUNT_OF(PLACES));
    tcase_add_test(tests, nvcc_flags_of_the_environment_count);
    tcase_add_test(tests, directives_see_the_macros_of_nvcc);
    tcase_add_test(tests, nothing_that_a_database_names_is_run);
    tcase_add_test(tests, header_borrows_the_flags_of_its_includer);
    tcase_add_test(tests, damaged_database_is_named);
    Suite *suite = suite_create("flags");
    suite_add_tcase(suite, tests);
    return suite;
}
