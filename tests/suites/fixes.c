// --fix and --diff. tests/fixes/NAME.cu becomes NAME.fixed.cu, in which a finding is left on each
// line marked "unfixed".
#include "fix/edits.h"
#include "harness/samples.h"
#include "report/diff.h"

#include <stdio.h>

#define SAMPLES "'" PROJECT_DIRECTORY "/tests/fixes'"
#define WAIT "cudaDeviceSynchronize();"

static const char *const NAMES[] = {"layout", "arguments", "waits", "streams"};

START_TEST(samples_are_fixed_as_recorded)
{
    Workspace w;
    workspace_open(&w);
    expect_status(&w, 0,
                  text_format(&w.arena, "cp " SAMPLES "/%s.cu a.cu && cp " SAMPLES "/%s.fixed.cu wanted",
                              NAMES[_i], NAMES[_i]));
    expect_status(&w, 1, "cudalint --diff --strict a.cu >patch");
    expect_status(&w, 0, "patch -o patched <patch && diff wanted patched");
    expect_status(&w, 1, "cudalint --fix a.cu");
    expect_status(&w, 0, "diff wanted a.cu");
    // Editors take a fix as it is offered, so one that --fix would drop must not be offered at all.
    assert_lacks(expect_status(&w, 1, "cudalint --strict --format concise -o left a.cu").err, "fixable");
    ck_assert_str_eq(expect_status(&w, 0, "cut -d: -f2 left | uniq").out,
                     expect_status(&w, 0, "grep -n '// unfixed' a.cu | cut -d: -f1").out);
    ck_assert_str_eq(expect_status(&w, 1, "cudalint --diff a.cu").out, "");
    if (workspace_run(&w, "command -v nvcc").status == 0)
        expect_status(&w, 0, "nvcc --cuda a.cu");
    else
        fputs("no nvcc: the fixed sample was not compiled\n", stderr);
    workspace_close(&w);
}
END_TEST

// Each turns UTF-8 with plain line ends into another way to store it.
static const char *const STORAGES[] = {
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "iconv -f UTF-8 -t LATIN1",
    "sed '1s/^/\\xEF\\xBB\\xBF/'",
    "sed 's/$/\\r/' | iconv -f UTF-8 -t UTF-16",
    "head -c -1",
};

START_TEST(encoding_and_line_ends_are_kept)
{
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "faulty",
                    PRELUDE "void f(float *p, int c) { // café\n  double a = now(); blur<<<8, 256>>>(p);\n"
                            "  if (c)\n    printf(\"%f\", now() - a);\n}\n");
    workspace_write(&w, "fixed",
                    PRELUDE "void f(float *p, int c) { // café\n  double a = now(); blur<<<8, 256>>>(p);\n"
                            "  if (c) {\n    " WAIT "\n    printf(\"%f\", now() - a);\n  }\n}\n");
    expect_status(&w, 0,
                  text_format(&w.arena, "(%s) <faulty >a.cu && (%s) <fixed >wanted && cp a.cu b.cu",
                              STORAGES[_i], STORAGES[_i]));
    expect_status(&w, 0, "cudalint --fix - <a.cu >piped && cmp wanted piped");
    expect_status(&w, 0, "cudalint --fix a.cu && cmp wanted a.cu");
    expect_status(&w, 0, "cudalint --diff b.cu | git apply && cmp wanted b.cu");
    workspace_close(&w);
}
END_TEST

START_TEST(a_shared_header_is_fixed_once)
{
    Workspace w;
    workspace_open_with(&w, "#include \"timed.cuh\"\n");
    workspace_write(&w, "b.cu", "#include \"timed.cuh\"\n");
    workspace_write(&w, "timed.cuh", ONE_WARNING);
    ck_assert_str_eq(workspace_run(&w, "cudalint --fix --stdin-filename a.cu <a.cu").out,
                     "#include \"timed.cuh\"\n");
    ck_assert_str_eq(workspace_read(&w, "timed.cuh"), ONE_WARNING);
    expect_status(&w, 0, "cudalint --fix .");
    ck_assert_str_eq(expect_status(&w, 0, "grep -c '" WAIT "' timed.cuh").out, "1\n");
    workspace_close(&w);
}
END_TEST

START_TEST(a_wait_goes_only_where_it_is_declared)
{
#define CALLER(name, more)                                                             \
    "#include <cstdio>\nextern \"C\" double omp_get_wtime(); void launch(float *p);\n" \
    "void " name                                                                       \
    "(float *p) { double a = omp_get_wtime(); launch(p); printf(\"%f\", omp_get_wtime() - a);" more "}\n"
    Workspace w;
    workspace_open_with(&w, PRELUDE "void launch(float *p) { blur<<<8, 256>>>(p); }\n");
    workspace_write(&w, "plain.cpp", CALLER("plain", ""));
    workspace_write(&w, "runtime.cpp", "#include <cuda_runtime.h>\n" CALLER("runtime", "cudaFree(p);"));
    ck_assert_str_eq(findings_for(&w, "--fix ."), "plain.cpp:3 timer-misses-work");
    assert_contains(workspace_read(&w, "runtime.cpp"), WAIT);
    workspace_close(&w);
}
END_TEST

START_TEST(patches_name_odd_files)
{
    static const char *const names[] = {"src/my file.cu", "tab\t\"quote\".cu", "caf\xE9.cu", "café.cu"};
    Workspace w;
    workspace_open(&w);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        workspace_write(&w, names[i], ONE_WARNING);
    expect_status(&w, 1, "cudalint --diff -o fix.patch .");
    expect_status(&w, 0, "git apply fix.patch && cudalint . && patch -R -p1 <fix.patch");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(workspace_read(&w, names[i]), ONE_WARNING);
    workspace_close(&w);
}
END_TEST

static Buffer random_lines(Arena *arena, unsigned short seed[3], long common)
{
    Buffer text = {0};
    for (long i = 0; i < common; i++)
        for (long copies = nrand48(seed) % 6 ? 1 : nrand48(seed) % 3; copies > 0; copies--)
            buffer_format(arena, &text, "%ld\n", nrand48(seed) % 12 ? i % 5 : 9);
    buffer_format(arena, &text, "%s", nrand48(seed) % 2 ? "end" : "end\n");
    return text;
}

START_TEST(seeded_diffs_apply)
{
    Workspace w;
    workspace_open(&w);
    unsigned short seed[3] = {4, 5, 6};
    Buffer patch = {0};
    for (long i = 0; i < 100; i++) {
        Buffer before = random_lines(&w.arena, seed, i);
        Buffer after = random_lines(&w.arena, seed, i % 7 ? i : i / 2);
        workspace_write(&w, text_format(&w.arena, "old/%ld", i), before.items);
        workspace_write(&w, text_format(&w.arena, "new/%ld", i), after.items);
        append_diff(&w.arena, &patch, text_format(&w.arena, "old/%ld", i), &before, &after);
    }
    workspace_write(&w, "patch", patch.items);
    assert_lacks(expect_status(&w, 0, "patch -p1 -F0 <patch && diff -r old new").out, "offset");
    workspace_close(&w);
}
END_TEST

START_TEST(colliding_fixes_wait_for_the_next_batch)
{
    Arena arena = {0};
    const Source *source = sources_set_unsaved(&(Sources){&arena}, "/a.cu", "0123456789", 10);
    const Edit edits[][2] = {
        {{{source, 1, 1}, "a"}, {{source, 4, 6}, "b"}},
        {{{source, 1, 1}, "a"}, {{source, 4, 4}, "c"}}, // shares one edit, and touches another
        {{{source, 1, 1}, "d"}, {{source, 8, 9}, "e"}}, // another insertion at the same place
        {{{source, 0, 0}, "f"}, {{source, 5, 7}, "g"}}, // overlaps
    };
    Findings findings = {0};
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        vec_push(&arena, &findings, arena_new(&arena, Finding, .fix = {(Edit *)edits[i], 2}));
    Batch batch = batch_fixes(&arena, &findings);
    Buffer order = {0};
    vec_each (edit, &batch.edits)
        buffer_format(&arena, &order, "%s", edit->text);
    ck_assert_str_eq(order.items, "acb");
    ck_assert_uint_eq(offset_after(&batch.edits, (Location){source, 4, 6}), 6);
    ck_assert_uint_eq(offset_after(&batch.edits, (Location){source, 8, 9}), 9);
    arena_free(&arena);
}
END_TEST

Suite *fixes_suite(void)
{
    Suite *suite = suite_create("fixes");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, samples_are_fixed_as_recorded, 0, COUNT_OF(NAMES));
    tcase_add_loop_test(tests, encoding_and_line_ends_are_kept, 0, COUNT_OF(STORAGES));
    tcase_add_test(tests, a_shared_header_is_fixed_once);
    tcase_add_test(tests, a_wait_goes_only_where_it_is_declared);
    tcase_add_test(tests, patches_name_odd_files);
    tcase_add_test(tests, seeded_diffs_apply);
    tcase_add_test(tests, colliding_fixes_wait_for_the_next_batch);
    suite_add_tcase(suite, tests);
    return suite;
}
