// cudalint --measured, on the programs in tests/recordings and their recordings from an H100. A figure is
// held against what the same program printed there without the recorder, which is in unrecorded.txt.
#include "harness/samples.h"

#include <jansson.h>
#include <math.h>

#define LINT "cudalint --measured run.cudalint "

static void open_program(Workspace *w, const char *name)
{
    workspace_open(w);
    expect_status(w, 0,
                  text_format(&w->arena, "cp -R '" PROJECT_DIRECTORY "/tests/recordings/%s/.' .", name));
}

static json_t *findings_in(Workspace *w, const char *options)
{
    const char *command = text_format(&w->arena, LINT "--format json %s .", options);
    json_t *report = json_loads(expect_status(w, 1, command).out, 0, NULL);
    json_t *findings = json_incref(json_object_get(report, "findings"));
    json_decref(report);
    return findings;
}

// NULL if that line has no finding.
static json_t *measured_at(json_t *findings, const char *path, int line)
{
    size_t i;
    json_t *finding;
    json_array_foreach (findings, i, finding)
        if (text_equal(json_string_value(json_object_get(finding, "path")), path) &&
            json_integer_value(json_object_get(finding, "line")) == line)
            return json_object_get(finding, "measured");
    return NULL;
}

static double figure(json_t *measured, const char *name)
{
    ck_assert_msg(json_is_number(json_object_get(measured, name)), "there is no %s", name);
    return json_number_value(json_object_get(measured, name));
}

static const char *words(json_t *measured)
{
    ck_assert_ptr_nonnull(measured);
    return json_string_value(json_object_get(measured, "text"));
}

static double unrecorded(Workspace *w, const char *label)
{
    const char *start = text_format(&w->arena, "\n%s: ", label);
    const char *line = strstr(text_format(&w->arena, "\n%s", workspace_read(w, "unrecorded.txt")), start);
    ck_assert_ptr_nonnull(line);
    return strtod(line + strlen(start), NULL);
}

#define assert_agrees(figure, reference) \
    ck_assert_double_eq_tol(figure, reference, fmax(0.1 * (reference), 0.02))

START_TEST(a_timer_gains_its_reading_and_how_far_off_that_was)
{
    Workspace w;
    open_program(&w, "pipeline");
    json_t *findings = findings_in(&w, "");
    double blur = unrecorded(&w, "waiting hook");

    json_t *start_up = measured_at(findings, "main.cu", 29);
    assert_agrees(figure(start_up, "read_ms"), unrecorded(&w, "first blur"));
    assert_agrees(figure(start_up, "off_ms"), unrecorded(&w, "first blur") - blur);
    assert_contains(words(start_up), "went to starting CUDA");

    json_t *stopwatch = measured_at(findings, "main.cu", 46);
    ck_assert_int_eq(json_integer_value(json_object_get(stopwatch, "readings")), 20);
    assert_agrees(figure(stopwatch, "work_ms"), blur);
    assert_agrees(figure(stopwatch, "cost_ms"), 20 * blur);

    json_t *download = measured_at(findings, "main.cu", 55);
    assert_agrees(figure(download, "read_ms"), unrecorded(&w, "download"));
    assert_agrees(figure(download, "off_ms"), blur);

    // A destructor stops it, and half the radius makes a quarter of the work.
    assert_agrees(figure(measured_at(findings, "main.cu", 63), "off_ms"), blur / 4);
    assert_agrees(figure(measured_at(findings, "main.cu", 86), "off_ms"), 5 * blur);  // clock()
    assert_agrees(figure(measured_at(findings, "main.cu", 98), "off_ms"), blur);      // events
    assert_agrees(figure(measured_at(findings, "main.cu", 159), "off_ms"), 2 * blur); // a graph
    json_decref(findings);
    workspace_close(&w);
}
END_TEST

START_TEST(a_kernel_or_a_copy_gains_its_time_its_calls_and_its_share)
{
    Workspace w;
    open_program(&w, "pipeline");
    json_t *findings = findings_in(&w, "");
    ck_assert_str_eq(
        words(measured_at(findings, "filters.cu", 17)),
        "this kernel took 8.28 ms in 3 calls of 2.76 ms, 1.60% of all GPU time (H100 80GB HBM3)");
    assert_contains(words(measured_at(findings, "filters.cu", 23)), "0.679 ms in 1 call,"); // a template
    json_t *rows = measured_at(findings, "main.cu", 177);
    assert_contains(words(rows), "this copy took 0.937 ms in 1,024 calls");
    assert_contains(words(rows), "the host spent 23.6 ms on the calls");
    ck_assert_double_eq(figure(rows, "cost_ms"), figure(rows, "host_ms"));
    json_decref(findings);
    workspace_close(&w);
}
END_TEST

START_TEST(an_extension_under_python_and_the_ranks_of_mpi_are_measured)
{
    Workspace w;
    open_program(&w, "extension");
    json_t *findings = findings_in(&w, "");
    assert_agrees(figure(measured_at(findings, "smooth.cu", 34), "work_ms"),
                  unrecorded(&w, "smooth by events"));
    assert_agrees(figure(measured_at(findings, "smooth.cu", 24), "gpu_ms"),
                  5 * unrecorded(&w, "halve by events"));
    json_decref(findings);
    workspace_close(&w);

    open_program(&w, "ranks");
    assert_contains(expect_status(&w, 1, LINT "ranks.cu").out, "took 0.330 ms (H100 80GB HBM3, median of 6)");
    workspace_close(&w);
}
END_TEST

START_TEST(the_run_decides_what_is_negligible_and_what_was_undecided)
{
    Workspace w;
    open_program(&w, "pipeline");
    const char *plain = findings_for(&w, "--select timer .");
    const char *measured = findings_for(&w, "--select timer --measured run.cudalint .");
    assert_contains(plain, "main.cu:76 ");
    assert_lacks(measured, "main.cu:76 ");
    json_t *findings = findings_in(&w, "--pedantic");
    assert_contains(words(measured_at(findings, "main.cu", 76)), "so it is under 2% off");

    // Behind the hook that does not wait, and the plug-in that launches.
    static const char *const SHOWN[] = {"main.cu:115 timer-misses-work", "main.cu:126 timer-absorbs-work",
                                        "main.cu:142 timer-misses-work"};
    for (size_t i = 0; i < COUNT_OF(SHOWN); i++) {
        assert_lacks(plain, SHOWN[i]);
        assert_contains(measured, SHOWN[i]);
    }
    // Behind the hook that waits.
    ck_assert_ptr_null(measured_at(findings, "main.cu", 121));
    ck_assert_ptr_null(measured_at(findings, "main.cu", 132));
    json_decref(findings);
    workspace_close(&w);
}
END_TEST

START_TEST(a_finding_that_the_run_never_reached_says_so_and_stays)
{
    Workspace w;
    open_program(&w, "pipeline");
    workspace_write(&w, "other.cu", ONE_WARNING);
    json_t *findings = findings_in(&w, "");
    ck_assert_str_eq(words(measured_at(findings, "main.cu", 167)), "the recorded run never reached this");
    assert_contains(words(measured_at(findings, "other.cu", 8)), "never reached this file");
    json_decref(findings);
    workspace_close(&w);
}
END_TEST

START_TEST(the_summary_ranks_the_findings_by_cost)
{
    Workspace w;
    open_program(&w, "extension");
    assert_contains(expect_status(&w, 1, LINT ".").err,
                    "By measured cost:\n"
                    "      104 ms mistimed  smooth.cu:34 [timer-misses-work]\n"
                    "     13.7 ms spent     smooth.cu:24 [kernel-serial-loop]\n");
    assert_lacks(expect_status(&w, 1, "cudalint .").out, "measured:");
    workspace_close(&w);
}
END_TEST

#define SMOOTH "measured: this timer read 0.009 ms; the GPU work that it started took 5.18 ms"

static const char *const FORMATS[] = {"full", "concise", "sarif", "github", "gitlab"};

START_TEST(every_format_carries_the_figures)
{
    Workspace w;
    open_program(&w, "extension");
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        assert_contains(expect_status(&w, 1, text_format(&w.arena, LINT "--format %s .", FORMATS[i])).out,
                        SMOOTH);
    assert_contains(workspace_read(&w, PROJECT_DIRECTORY "/README.md"), SMOOTH);
    workspace_close(&w);
}
END_TEST

static const char *const HARMLESS_CHANGES[] = {
    "mkdir -p 'a b/src' && mv smooth.cu 'a b/src'",
    "sed -i 's/$/\\r/' smooth.cu run.cudalint",
    "sed -i '1s/^/\\xEF\\xBB\\xBF/' smooth.cu",
    "iconv -t UTF-16 smooth.cu >wide && mv wide smooth.cu",
};

START_TEST(sources_may_move_or_be_saved_another_way)
{
    Workspace w;
    open_program(&w, "extension");
    expect_status(&w, 0, HARMLESS_CHANGES[_i]);
    assert_contains(expect_status(&w, 1, LINT ".").out, SMOOTH);
    workspace_close(&w);
}
END_TEST

static const char *const CHANGED_FILES[] = {"main.cu", "filters.cu", "filters.cuh", "stopwatch.cpp"};

START_TEST(a_change_to_any_source_withdraws_every_figure)
{
    Workspace w;
    open_program(&w, "pipeline");
    expect_status(&w, 0, text_format(&w.arena, "echo '// changed' >>%s", CHANGED_FILES[_i]));
    Outcome outcome = expect_status(&w, 1, LINT "main.cu");
    assert_contains(outcome.err, text_format(&w.arena, "no figures: %s has changed", CHANGED_FILES[_i]));
    assert_contains(outcome.out, "measured: no figure, since");
    assert_lacks(outcome.out, "H100");
    ck_assert_str_eq(findings_for(&w, "--measured run.cudalint main.cu"), findings_for(&w, "main.cu"));
    workspace_close(&w);
}
END_TEST

static const struct {
    const char *command;
    const char *message;
} DAMAGES[] = {
    {"rm run.cudalint", "cannot read run.cudalint"},
    {": >run.cudalint", "is not a recording"},
    {"cp run.py run.cudalint", "is not a recording"},
    {"sed -i '1s/ 1$/ 2/' run.cudalint", "is a recording of version 2"},
    {"sed -i '$d' run.cudalint", "damaged or cut short"},
    {"truncate -s 200 run.cudalint", "damaged or cut short"},
    {"sed -i 's/^timer wall 0 1 20/timer wall 0 1 21/' run.cudalint", "damaged or cut short"},
    {"printf '\\0' >>run.cudalint", "damaged or cut short"},
};

START_TEST(a_recording_that_cannot_be_trusted_is_refused)
{
    Workspace w;
    open_program(&w, "extension");
    expect_status(&w, 0, DAMAGES[_i].command);
    Outcome outcome = expect_status(&w, 2, LINT ".");
    assert_contains(outcome.err, DAMAGES[_i].message);
    ck_assert_str_eq(outcome.out, "");
    workspace_close(&w);
}
END_TEST

Suite *measured_suite(void)
{
    Suite *suite = suite_create("measured");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, a_timer_gains_its_reading_and_how_far_off_that_was);
    tcase_add_test(tests, a_kernel_or_a_copy_gains_its_time_its_calls_and_its_share);
    tcase_add_test(tests, an_extension_under_python_and_the_ranks_of_mpi_are_measured);
    tcase_add_test(tests, the_run_decides_what_is_negligible_and_what_was_undecided);
    tcase_add_test(tests, a_finding_that_the_run_never_reached_says_so_and_stays);
    tcase_add_test(tests, the_summary_ranks_the_findings_by_cost);
    tcase_add_test(tests, every_format_carries_the_figures);
    tcase_add_loop_test(tests, sources_may_move_or_be_saved_another_way, 0, COUNT_OF(HARMLESS_CHANGES));
    tcase_add_loop_test(tests, a_change_to_any_source_withdraws_every_figure, 0, COUNT_OF(CHANGED_FILES));
    tcase_add_loop_test(tests, a_recording_that_cannot_be_trusted_is_refused, 0, COUNT_OF(DAMAGES));
    suite_add_tcase(suite, tests);
    return suite;
}
