// The cache makes a run faster and never changes its result. The tests share one cache directory,
// so that the headers are precompiled once.
#include "driver/report_wire.h"
#include "harness/faulty.h"
#include "project/outline.h"

static Workspace shared;
static Workspace workspace;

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
    workspace_write(&workspace, "src/a.cu",
                    "#include \"switch.h\"\n#if FAULTY == 1\n" FAULTY_PROGRAM
                    "#endif\n__global__ void other() {}\n");
    workspace_write(&workspace, "include/switch.h", "#ifndef FAULTY\n#define FAULTY 1\n#endif\n");
}

static void tear_down(void)
{
    workspace_close(&workspace);
}

#define LINT_A LINT " --verbose -I include src/a.cu"

static void fill_cache(void)
{
    assert_contains(workspace_run(&workspace, "sleep 0.1; " LINT_A).err, "parsed src/a.cu");
    Outcome again = workspace_run(&workspace, LINT_A);
    assert_contains(again.err, "cached src/a.cu");
    assert_contains(again.out, "src/a.cu:8:");
}

// Each cures the fault.
static const char *const CHANGES[] = {
    "sed -i 's/#if FAULTY/#if 0/' src/a.cu; " LINT_A,
    "cp -p include/switch.h old; sed 's/1/0/' old > include/switch.h; touch -r old include/switch.h; " LINT_A,
    "echo > src/switch.h; " LINT_A,
    "rm include/switch.h; " LINT_A,
    LINT_A " -DFAULTY=0",
    "cudalint --select kernel -I include src/a.cu",
    "sed 's/#if FAULTY/#if 0/' src/a.cu | " LINT " -I include --stdin-filename src/a.cu -",
};

START_TEST(a_change_is_noticed)
{
    fill_cache();
    Outcome outcome = workspace_run(&workspace, "%s", CHANGES[_i]);
    ck_assert_msg(outcome.status == 0, "%s%s", outcome.out, outcome.err);
}
END_TEST

START_TEST(a_header_that_appears_is_noticed)
{
    Outcome before = workspace_run(&workspace, "rm -r include; sleep 0.1; " LINT " src/a.cu");
    assert_contains(before.err, "switch.h");
    workspace_write(&workspace, "elsewhere/switch.h", "#define FAULTY 1\n");
    assert_contains(workspace_run(&workspace, LINT " src/a.cu").out, FAULT);
}
END_TEST

START_TEST(a_change_in_a_linked_file_is_noticed)
{
    workspace_write(&workspace, "b.cu", "void pause_a_while();\n" FAULTY_PROGRAM);
    workspace_write(&workspace, "pause.cu", "void pause_a_while() {}\n");
    assert_contains(
        workspace_run(&workspace, "sed -i '6s/$/ pause_a_while();/' b.cu; sleep 0.1; " LINT " b.cu").out,
        FAULT);
    workspace_write(&workspace, "pause.cu", "void pause_a_while() { cudaDeviceSynchronize(); }\n");
    ck_assert_int_eq(workspace_run(&workspace, LINT " b.cu").status, 0);
}
END_TEST

#define EACH_ENTRY(command) "for f in \"$CUDALINT_CACHE_DIR\"/*/[fou]*/*; do " command "; done"

static const char *const DAMAGE[] = {
    EACH_ENTRY(": > $f"),
    EACH_ENTRY("truncate -s -9 $f"),
    EACH_ENTRY("printf damage | dd of=$f bs=1 seek=40 conv=notrunc"),
    EACH_ENTRY("rm $f; mkfifo $f"),
    "for f in \"$CUDALINT_CACHE_DIR\"/*/headers/*.pch; do truncate -s 99999 $f; done; " EACH_ENTRY("rm $f"),
};

START_TEST(a_damaged_entry_is_rebuilt)
{
    fill_cache();
    ck_assert_int_eq(workspace_run(&workspace, "%s", DAMAGE[_i]).status, 0);
    fill_cache();
}
END_TEST

static const char *const CIRCUMSTANCES[] = {
    LINT " -j 1 .",
    LINT " --no-cache -j 3 .",
    "CUDALINT_CACHE_DIR=$PWD/src/a.cu/cache " LINT " .",
    // As on a full disk, no file can grow.
    "(trap '' XFSZ; ulimit -f 0; CUDALINT_CACHE_DIR=$PWD/.full " LINT " . 2>&1) | grep warning",
    "rm -r \"$CUDALINT_CACHE_DIR\"/*/units; for i in 1 2 3; do " LINT " . > $i.out & done; wait; "
    "cmp 1.out 2.out && cmp 1.out 3.out && cat 1.out",
};

START_TEST(the_output_is_the_same_in_any_circumstances)
{
    workspace_write(&workspace, "b.cu", FAULTY_PROGRAM);
    const char *expected = workspace_run(&workspace, LINT " -j 2 .").out;
    assert_contains(expected, "b.cu:6:");
    assert_contains(expected, "src/a.cu:8:");
    ck_assert_str_eq(workspace_run(&workspace, "%s", CIRCUMSTANCES[_i]).out, expected);
}
END_TEST

START_TEST(a_relative_cache_home_is_ignored)
{
    Outcome outcome =
        workspace_run(&workspace, "mkdir empty; CUDALINT_CACHE_DIR= XDG_CACHE_HOME=mine HOME=$PWD/home " LINT
                                  " --verbose empty");
    assert_contains(outcome.err, "/home/.cache/cudalint/");
}
END_TEST

START_TEST(trimming_keeps_the_size_and_the_users_files)
{
    fill_cache();
    Outcome outcome = workspace_run(
        &workspace, "c=$CUDALINT_CACHE_DIR; head -c 2000000 /dev/zero > $c/mine; CUDALINT_CACHE_MB=1 " LINT_A
                    "; test -f $c/mine && test $(du -sk $c/store-v1 | cut -f1) -lt 1100");
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(workspace_run(&workspace, LINT_A).err, "cached src/a.cu");
}
END_TEST

// The checksum stops damage long before the readers, which must be safe without it.
START_TEST(readers_survive_random_damage)
{
    Arena *arena = &workspace.arena;
    Sources sources = {arena};
    const Source *source =
        sources_set_unsaved(&sources, "/absent/a.cu", FAULTY_PROGRAM, strlen(FAULTY_PROGRAM));
    Finding *finding =
        arena_new(arena, Finding, "rule", SEVERITY_ERROR, .location = {source, 1, 2}, .message = "message");
    vec_push(arena, &finding->notes, (Note){{source, 3, 4}, "note"});
    vec_push(arena, &finding->fix, (Edit){{source, 5, 5}, "text"});
    Report written = {0};
    vec_push(arena, &written.findings, finding);
    Outline outline = outline_scan(arena, source->text);
    Writer writer = {arena};
    outline_write(&writer, &outline);
    report_write(&writer, &written);
    Map paths = {0};
    map_add_text(arena, &paths, source->path);

    unsigned seed = 1;
    size_t refused = 0;
    for (int round = 0; round < 3000; round++) {
        Reader reader = {arena_copy(arena, writer.bytes.items, writer.bytes.count), writer.bytes.count};
        for (int i = 0; i < round % 4; i++)
            reader.at[(size_t)rand_r(&seed) % reader.left] = (char)rand_r(&seed);
        Report read = {0};
        outline_read(arena, &reader);
        refused += !report_read(arena, &reader, &sources, &paths, &read);
        if (round % 4 == 0)
            ck_assert_str_eq(read.findings.items[0]->fix.items[0].text, "text");
        vec_each (each, &read.findings)
            ck_assert_uint_le((*each)->location.end, source->size);
    }
    ck_assert_uint_gt(refused, 500);
}
END_TEST

Suite *cache_suite(void)
{
    TCase *tests = tcase_create("cache");
    tcase_add_unchecked_fixture(tests, open_cache, close_cache);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_change_is_noticed, 0, COUNT_OF(CHANGES));
    tcase_add_test(tests, a_header_that_appears_is_noticed);
    tcase_add_test(tests, a_change_in_a_linked_file_is_noticed);
    tcase_add_loop_test(tests, a_damaged_entry_is_rebuilt, 0, COUNT_OF(DAMAGE));
    tcase_add_loop_test(tests, the_output_is_the_same_in_any_circumstances, 0, COUNT_OF(CIRCUMSTANCES));
    tcase_add_test(tests, a_relative_cache_home_is_ignored);
    tcase_add_test(tests, trimming_keeps_the_size_and_the_users_files);
    tcase_add_test(tests, readers_survive_random_damage);
    Suite *suite = suite_create("cache");
    suite_add_tcase(suite, tests);
    return suite;
}
