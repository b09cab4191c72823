// NOLINT comments.
#include "control/suppressions.h"
#include "control/selection.h"
#include "harness/samples.h"

// The finding is at the @.
static const struct {
    const char *text;
    bool is_covered;
} COMMENTS[] = {
    {"@; // NOLINT", true},
    {"@; // NOLINT: it is the launch that we time", true},
    {"@; // NOLINT(cudalint-timer-misses-work)", true},
    {"@; // why // NOLINT(cert-err33-c,  timer-misses-work ) more\r\n", true},
    {"/* NOLINT(timer-*) */ @;", true},
    {"@; // NOLINT(cudalint-*)", true},
    {"@; // NOLINT(*-work)", true},
    {"@; // NOLINT(timer)", true},
    {"@; // NOLINT(google-runtime-int) NOLINT(timer)", true},
    {"#define STOP /* NOLINT */ @ \\\n  + 1", true},
    {"x = 1'000 + '\"'; @; // NOLINT", true},
    {"// NOLINTNEXTLINE\n@;", true},
    {"/* first\n   NOLINTNEXTLINE(timer) */\n@;", true},
    {"// NOLINTBEGIN\n\n@;\n// NOLINTEND", true},
    {"// NOLINTBEGIN(timer, sync)\n// NOLINTEND(sync)\n@;\n// NOLINTEND(cudalint-timer)", true},
    {"// NOLINTBEGIN(timer)\n// NOLINTBEGIN(timer)\n// NOLINTEND(timer)\n@;\n// NOLINTEND(timer)", true},
    {"@; // NOLINT(cudalint-timer-absorbs-work)", false},
    {"@; // NOLINT(timer-miss)", false},
    {"@; // NOLINT(readability-*)", false},
    {"@; // NOLINT()", false},
    {"@; // NOLINTER nolint", false},
    {"@; // NOLINTNEXTLINE", false},
    {"// NOLINT\n@;", false},
    {"// NOLINTNEXTLINE\n\n@;", false},
    {"@; puts(\"// NOLINT\");", false},
    {"@; puts(R\"x(\" /* NOLINT */ )x\");", false},
    {"// NOLINTBEGIN\n// NOLINTEND\n@;", false},
    {"// NOLINTBEGIN(timer)\n@;\n// NOLINTEND(sync)", false},
    {"// NOLINTEND\n@; // NOLINTEND", false},
};

static bool is_covered(Suppressions *suppressions, const Source *source, uint32_t offset)
{
    return suppressions_cover(suppressions,
                              &(Finding){"timer-misses-work", .location = {source, offset, offset}});
}

START_TEST(comments_are_read_as_clang_tidy_does)
{
    Arena arena = {0};
    const char *text = COMMENTS[_i].text;
    const Source *source = sources_set_unsaved(&(Sources){&arena}, "/a.cu", text, strlen(text));
    ck_assert_msg(is_covered(&(Suppressions){&arena}, source, (uint32_t)strcspn(text, "@")) ==
                      COMMENTS[_i].is_covered,
                  "%s", text);
    arena_free(&arena);
}
END_TEST

START_TEST(a_comment_on_a_note_counts)
{
    Workspace w;
    workspace_open_with(&w, ONE_WARNING TIMED("other"));
    expect_status(&w, 0, "sed -i '7s|$| // NOLINT(cudalint-timer-misses-work)|' a.cu");
    ck_assert_str_eq(findings_for(&w, "--report-unused-suppressions a.cu"), "a.cu:15 timer-misses-work");
    assert_contains(expect_status(&w, 0, "cudalint --fix a.cu").err, "(1 fixed, 1 suppressed)");
    workspace_close(&w);
}
END_TEST

START_TEST(an_unclosed_region_is_pointed_out)
{
    Workspace w;
    workspace_open_with(&w, "// NOLINTBEGIN(timer)\n" ONE_WARNING);
    assert_contains(expect_status(&w, 1, "cudalint a.cu").out,
                    "a.cu:1:16: note: this NOLINTBEGIN has no NOLINTEND");
    workspace_close(&w);
}
END_TEST

START_TEST(only_our_unused_names_are_reported)
{
    Workspace w;
    workspace_open_with(&w, "#ifndef GUARD\n#define GUARD\n"
                            "int a; // NOLINT(cudalint-timer-misses-work)\n"
                            "int b; // NOLINT(pitch-*)\n"
                            "int c; // NOLINT(cudalint-timer-mises-work)\n"
                            "// NOLINTEND(timer)\n"
                            "int d; // NOLINT\n"
                            "int e; // NOLINT(*, misc-unused)\n"
                            "int f; // NOLINT(timer, unused-suppression)\n"
                            "#ifdef PROFILE\nint g; // NOLINT(timer)\n#endif\n#endif\n");
    ck_assert_str_eq(findings_for(&w, "a.cu"), "");
    ck_assert_str_eq(findings_for(&w, "--report-unused-suppressions a.cu"),
                     "a.cu:3 unused-suppression, a.cu:4 unused-suppression, a.cu:5 unused-suppression, "
                     "a.cu:6 unused-suppression");
    workspace_write(&w, ".cudalint.yaml", "select: [timer, unused-suppression]\n");
    const char *out = expect_status(&w, 1, "cudalint a.cu").out;
    assert_contains(out, "did you mean 'timer-misses-work'?");
    assert_lacks(out, "pitch");
    workspace_write(&w, "b.cu", "#include \"a.cu\"\n");
    ck_assert_str_eq(findings_for(&w, "b.cu"), "");
    workspace_write(&w, "partial.cu", "int broken = (;\nint a; // NOLINT(timer)\n");
    ck_assert_str_eq(findings_for(&w, "partial.cu"), "");
    workspace_close(&w);
}
END_TEST

START_TEST(seeded_nonsense_stays_within_the_file)
{
    static const char *const pieces[] = {
        "// NOLINT(", "timer)", "NOLINT", "NOLINTBEGIN", "NOLINTEND", "NEXTLINE",  "(",
        ")",          ",",      "*",      "[",           "timer",     "cudalint-", "//",
        "/*",         "*/",     "\"",     "R\"(",        "'",         "\\",        "\n",
        "\r",         " ",      "#",      "ifndef",      "define",    "endif",     "\xFF",
    };
    unsigned short seed[3] = {1, 2, 3};
    size_t covered = 0;
    size_t reported = 0;
    for (int i = 0; i < 3000; i++) {
        Arena arena = {0};
        Buffer text = {0};
        for (long count = nrand48(seed) % 40; count >= 0; count--)
            buffer_format(&arena, &text, "%s", pieces[(size_t)nrand48(seed) % COUNT_OF(pieces)]);
        const Source *source = sources_set_unsaved(&(Sources){&arena}, "/a.cu", text.items, text.count);
        Suppressions suppressions = {&arena};
        Findings findings = {0};
        covered += is_covered(&suppressions, source, source->size / 2);
        report_unused_suppressions(&suppressions, source, default_rules(&arena), &findings);
        vec_each (finding, &findings)
            ck_assert((*finding)->location.begin < (*finding)->location.end &&
                      (*finding)->location.end <= source->size);
        reported += findings.count;
        arena_free(&arena);
    }
    ck_assert(covered && reported);
}
END_TEST

START_TEST(a_comment_in_a_macro_covers_its_uses)
{
#define STOP(comment) \
    "#define STOP(name) \\\n    double name = omp_get_wtime() " comment "\n#define FINISH(name) STOP(name)\n"
#define USER                                                                                       \
    "#include \"stop.h\"\n" PRELUDE "void f(float *p) { double a = now();\nblur<<<8, 256>>>(p);\n" \
    "FINISH(b);\nprintf(\"%f\", b - a); }\n"
    Workspace w;
    workspace_open(&w);
    workspace_write(&w, "one/stop.h", STOP("/* NOLINT(cudalint-timer-misses-work) */"));
    workspace_write(&w, "two/stop.h", STOP("/* NOLINT(cert-err33-c) */"));
    workspace_write(&w, "three/stop.h", STOP(""));
    workspace_write(&w, "one/a.cu", USER);
    workspace_write(&w, "two/a.cu", USER);
    workspace_write(&w, "three/a.cu", USER);
    ck_assert_str_eq(findings_for(&w, "--select timer,unused-suppression ."),
                     "three/a.cu:7 timer-misses-work, two/a.cu:7 timer-misses-work");
    workspace_close(&w);
}
END_TEST

Suite *suppressions_suite(void)
{
    Suite *suite = suite_create("suppressions");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, comments_are_read_as_clang_tidy_does, 0, COUNT_OF(COMMENTS));
    tcase_add_test(tests, a_comment_on_a_note_counts);
    tcase_add_test(tests, an_unclosed_region_is_pointed_out);
    tcase_add_test(tests, only_our_unused_names_are_reported);
    tcase_add_test(tests, seeded_nonsense_stays_within_the_file);
    tcase_add_test(tests, a_comment_in_a_macro_covers_its_uses);
    suite_add_tcase(suite, tests);
    return suite;
}
