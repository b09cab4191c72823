// What cudalint says of the programs that are measured on the GPU, and the docs that are made from them.
#include "harness/workspace.h"
#include "rules/impact.h"
#include "rules/rule.h"
#include "verify/figures.h"
#include "verify/record.h"

static Outcome lint(Workspace *workspace, const char *rule, const char *options, const char *file)
{
    return workspace_run(workspace, "cudalint --strict --extend-select %s %s fixtures/%s/%s", rule, options,
                         rule, file);
}

START_TEST(only_the_faulty_program_draws_its_rule)
{
    const char *rule = rule_at((size_t)_i)->name;
    Workspace workspace;
    workspace_open(&workspace);
    Arena *arena = &workspace.arena;
    ck_assert_int_eq(workspace_run(&workspace, "cp -R '" PROJECT_DIRECTORY "/fixtures' .").status, 0);

    Outcome good = lint(&workspace, rule, "", "good.cu");
    ck_assert_msg(good.status == 0, "%s/good.cu:\n%.1500s%.1500s", rule, good.out, good.err);
    Outcome bad = lint(&workspace, rule, "--format concise", "bad.cu");
    ck_assert_msg(bad.status == 1, "%s/bad.cu: exit %d\n%.2000s", rule, bad.status, bad.err);
    Strings lines = text_split(arena, bad.out, '\n');
    vec_each (line, &lines)
        ck_assert_msg(strstr(*line, "/bad.cu:") && text_ends_with(*line, text_format(arena, "[%s]", rule)),
                      "unexpected %s", *line);
    workspace_close(&workspace);
}
END_TEST

START_TEST(impact_quotes_the_recorded_median)
{
    const char *rule = rule_at((size_t)_i)->name;
    Arena arena = {0};
    Record record;
    ck_assert_ptr_null(record_read(&arena, PROJECT_DIRECTORY "/verify/results.txt", &record));
    const Result *result = record_find(&record, rule);
    const Impact *impact = impact_of(rule);
    ck_assert_msg(impact, "%s has no impact: run scripts/generate-docs", rule);
    if (result) {
        assert_contains(impact->sentence, record.gpu);
        assert_contains(impact->sentence, result->detail
                                              ? result->detail
                                              : format_number(&arena, spread_of(&result->bad).median));
    } else {
        ck_assert_str_eq(impact->sentence, "Not measured yet.");
    }
    ck_assert_ptr_null(impact_of("no-such-rule"));
    arena_free(&arena);
}
END_TEST

START_TEST(generated_docs_are_current)
{
    Workspace workspace;
    workspace_open(&workspace);
    Outcome outcome = workspace_run(&workspace, "cudalint-docs --check '" PROJECT_DIRECTORY "'");
    ck_assert_msg(outcome.status == 0, "%.3000s", outcome.err);
    workspace_close(&workspace);
}
END_TEST

static const char *const DRIFTS[][2] = {
    {"echo more >>docs/rules/pitch-units.md", "docs/rules/pitch-units.md is out of date"},
    {"echo '+1;' >>fixtures/pitch-units/good.cu", "rules/impact.inc is out of date"},
    {"sed -i 's/^gpu .*/gpu Other/' verify/results.txt", "docs/impact.svg is out of date"},
    {"rm fixtures/pitch-units/bad.cu", "pitch-units has no bad.cu"},
    {"rm fixtures/pitch-3d-array-copy/note.md", "pitch-3d-array-copy is not confirmed"},
    {"sed -i 's/^pair pitch-units/pair other/' verify/results.txt", "other has a result, but is no rule"},
    {"sed -i 's/not reproduced/confirmed/' verify/results.txt", "does not follow from its samples"},
    {"cp verify/results.txt verify/fixed.txt", "may not have the verdict 'confirmed'"},
    {"touch docs/rules/gone.md", "gone.md belongs to no rule"},
};

START_TEST(drift_is_noticed)
{
    Workspace workspace;
    workspace_open(&workspace);
    Outcome outcome = workspace_run(
        &workspace,
        "cp -R '" PROJECT_DIRECTORY "/fixtures' '" PROJECT_DIRECTORY "/verify' . &&\n"
        "cudalint-docs . && cudalint-docs --check . && echo current && %s && cudalint-docs --check .",
        DRIFTS[_i][0]);
    ck_assert_msg(text_equal(outcome.out, "current\n"), "%.3000s", outcome.err);
    assert_contains(outcome.err, DRIFTS[_i][1]);
    ck_assert_int_eq(outcome.status, 1);
    workspace_close(&workspace);
}
END_TEST

START_TEST(a_rule_needs_no_recorded_run)
{
    Workspace workspace;
    workspace_open(&workspace);
    Outcome outcome = workspace_run(
        &workspace, "cp -R '" PROJECT_DIRECTORY "/fixtures' '" PROJECT_DIRECTORY "/verify' . &&\n"
                    "awk '/^pair / { skip = $2 == \"pitch-units\" } !skip' verify/results.txt >rest &&\n"
                    "mv rest verify/results.txt && cudalint-docs .");
    ck_assert_msg(outcome.status == 0, "%.3000s", outcome.err);
    assert_contains(workspace_read(&workspace, "docs/rules/pitch-units.md"), "Not measured yet.");
    assert_contains(workspace_read(&workspace, "docs/rules/README.md"), "| not measured yet |");
    workspace_close(&workspace);
}
END_TEST

START_TEST(example_is_the_change_and_its_paragraph)
{
    Workspace workspace;
    workspace_open(&workspace);
    workspace_run(&workspace, "cp -R '" PROJECT_DIRECTORY "/fixtures' '" PROJECT_DIRECTORY "/verify' .");
    workspace_write(&workspace, "fixtures/pitch-units/bad.cu", "// Title.\n\na\nold\nb\nc\nd\ne\n\nf\n");
    workspace_write(&workspace, "fixtures/pitch-units/good.cu",
                    "// Title.\n\na\nnew\nb\nc\nd\ne\n\nf\n\"\\\n");
    ck_assert_int_eq(workspace_run(&workspace, "cudalint-docs .").status, 0);
    assert_contains(workspace_read(&workspace, "docs/rules/pitch-units.md"),
                    "```diff\n a\n-old\n+new\n b\n c\n d\n     ...\n f\n+\"\\\n```");
    assert_contains(workspace_read(&workspace, "rules/impact.inc"), "\"+\\\"\\\\\\n\",");
    workspace_close(&workspace);
}
END_TEST

Suite *fixtures_suite(void)
{
    TCase *findings = tcase_create("findings");
    tcase_add_loop_test(findings, only_the_faulty_program_draws_its_rule, 0, (int)rule_count());
    TCase *docs = tcase_create("docs");
    tcase_add_loop_test(docs, impact_quotes_the_recorded_median, 0, (int)rule_count());
    tcase_add_test(docs, generated_docs_are_current);
    tcase_add_loop_test(docs, drift_is_noticed, 0, COUNT_OF(DRIFTS));
    tcase_add_test(docs, a_rule_needs_no_recorded_run);
    tcase_add_test(docs, example_is_the_change_and_its_paragraph);
    Suite *suite = suite_create("fixtures");
    suite_add_tcase(suite, findings);
    suite_add_tcase(suite, docs);
    return suite;
}
