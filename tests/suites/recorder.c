// cudalint-verify --record from outside, on C programs that drive the stand-in for CUPTI. The stand-in's work
// takes exactly what it is told to. Of the host's times, only what holds on any machine is asserted.
#include "harness/workspace.h"
#include "measured/recording.h"

#include <signal.h>

#define VERIFY "env TMPDIR=\"$PWD/tmp\" LD_LIBRARY_PATH='" FAKE_DRIVER_DIRECTORY "' cudalint-verify "
#define RECORD VERIFY "--cupti '" FAKE_DRIVER_DIRECTORY "/libcupti.so' --record run -- "
#define COMPILE "cc -w -pthread -include prelude.h -I'" PROJECT_DIRECTORY "/tests/verify' "
#define LIBRARIES " -L'" FAKE_DRIVER_DIRECTORY "' -lcupti -ldl"
#define MS UINT64_C(1000000)

static const char PRELUDE[] =
    "#include <dlfcn.h>\n#include <pthread.h>\n#include <signal.h>\n#include <stdio.h>\n"
    "#include <stdlib.h>\n#include <string.h>\n#include <sys/resource.h>\n#include <sys/time.h>\n"
    "#include <sys/wait.h>\n#include <time.h>\n#include <unistd.h>\n"
    "#include \"fake_gpu.h\"\n"
    "static double now(void) {\n"
    "    struct timespec t;\n"
    "    clock_gettime(CLOCK_MONOTONIC, &t);\n"
    "    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;\n"
    "}\n";

typedef struct {
    Workspace workspace;
    Outcome outcome;
    Recording recording;
} Run;

static void build(Run *run, const char *flags, const char *source)
{
    Workspace *w = &run->workspace;
    workspace_open(w);
    workspace_write(w, "prelude.h", PRELUDE);
    workspace_write(w, "main.c", source);
    Outcome built = workspace_run(w, "mkdir tmp && " COMPILE "%s main.c -o program" LIBRARIES, flags);
    ck_assert_msg(!built.status, "%s", built.err);
}

static void record(Run *run, const char *command)
{
    Workspace *w = &run->workspace;
    run->outcome = workspace_run(w, "%s", command);
    const char *error = recording_read(&w->arena, path_join(&w->arena, w->directory, "run"), &run->recording);
    ck_assert_msg(!error, "%s\n%s", error, run->outcome.err);
}

static void build_and_record(Run *run, const char *source)
{
    build(run, "-g", source);
    record(run, RECORD "./program");
}

static void finish(Run *run)
{
    ck_assert_str_eq(workspace_run(&run->workspace, "ls -A tmp").out, "");
    workspace_close(&run->workspace);
}

static bool passes_through(const Recording *recording, uint64_t stack, uint64_t line)
{
    vec_each (frame, &recording->stacks.items[stack])
        if (frame->line == line && text_equal(recording->sources.items[frame->source].path, "main.c"))
            return true;
    return false;
}

// Each is all zero if there is none at those lines of main.c.
static RecordedTimer timer_between(const Run *run, uint64_t start, uint64_t stop)
{
    vec_each (timer, &run->recording.timers)
        if (passes_through(&run->recording, timer->start, start) &&
            passes_through(&run->recording, timer->stop, stop))
            return *timer;
    return (RecordedTimer){0};
}

static RecordedWork work_at(const Run *run, uint64_t line)
{
    vec_each (work, &run->recording.works)
        if (passes_through(&run->recording, work->stack, line))
            return *work;
    return (RecordedWork){0};
}

static const char *const CLOCKS[] = {
    "now()",
    "gettimeofday(&(struct timeval){0}, 0)",
    "timespec_get(&(struct timespec){0}, TIME_UTC)",
    "clock()",
    "getrusage(RUSAGE_SELF, &(struct rusage){0})",
    "clock_gettime(CLOCK_THREAD_CPUTIME_ID, &(struct timespec){0})",
};

START_TEST(each_clock_is_recorded_with_its_line_and_the_work_that_it_misses)
{
    Arena arena = {0};
    Run run;
    build(&run, text_format(&arena, "-g -O%d '-DREAD=%s'", _i % 2 * 2, CLOCKS[_i]),
          "int main(void) {\n"
          "    gpu_start(0);\n"
          "    for (int i = 0; i < 3; i++) {\n"
          "        READ;\n"
          "        gpu_launch(\"k\", 30);\n"
          "        READ;\n"
          "        gpu_wait();\n"
          "    }\n"
          "}\n");
    record(&run, RECORD "./program");
    RecordedTimer timer = timer_between(&run, 4, 6);
    ck_assert_int_eq(timer.clock, _i < 3 ? CLOCK_KIND_WALL : CLOCK_KIND_CPU);
    ck_assert_uint_eq(timer.count, 3);
    ck_assert_uint_eq(timer.medians[FIGURE_WORK], 30 * MS);
    ck_assert_uint_ge(timer.totals[FIGURE_MISSED] + timer.totals[FIGURE_PASSED], 90 * MS);
    ck_assert_uint_eq(work_at(&run, 5).gpu_total, 90 * MS);
    ck_assert_str_eq(run.recording.gpu, "Fake GPU 0");
    ck_assert(!run.recording.is_partial);
    ck_assert_str_eq(run.outcome.err, "cudalint-verify: recorded 90 ms of GPU work in run\n");
    finish(&run);
    arena_free(&arena);
}
END_TEST

START_TEST(a_timer_is_told_what_it_waited_for)
{
    Run run;
    build_and_record(&run, "int main(void) {\n"
                           "    now();\n"
                           "    gpu_start(20);\n"
                           "    now();\n"
                           "    gpu_launch(\"k\", 400);\n"
                           "    now();\n"
                           "    gpu_copy(5);\n"
                           "    now();\n"
                           "    gpu_launch(\"k\", 10);\n"
                           "    gpu_wait();\n"
                           "    now();\n"
                           "}\n");
    ck_assert_uint_ge(timer_between(&run, 2, 4).medians[FIGURE_SETUP], 20 * MS);
    RecordedTimer copy = timer_between(&run, 6, 8);
    ck_assert_uint_eq(copy.medians[FIGURE_WORK], 5 * MS);
    ck_assert_uint_gt(copy.medians[FIGURE_ABSORBED], 0);
    ck_assert_uint_le(copy.medians[FIGURE_ABSORBED], 400 * MS);
    RecordedTimer right = timer_between(&run, 8, 11);
    ck_assert_uint_ge(right.medians[FIGURE_READ], 10 * MS);
    ck_assert_uint_eq(
        right.totals[FIGURE_MISSED] + right.totals[FIGURE_ABSORBED] + right.totals[FIGURE_SETUP], 0);
    finish(&run);
}
END_TEST

START_TEST(the_cost_of_recording_is_kept_out)
{
    Run run;
    build_and_record(&run, "int main(void) {\n"
                           "    gpu_start(0);\n"
                           "    double before = now();\n"
                           "    now();\n"
                           "    gpu_launch(\"k\", 1);\n"
                           "    gpu_overhead(100);\n"
                           "    gpu_wait();\n"
                           "    now();\n"
                           "    printf(\"%.0f\", (now() - before) * 1e6);\n"
                           "}\n");
    RecordedTimer timer = timer_between(&run, 4, 8);
    ck_assert_uint_ge(timer.medians[FIGURE_READ], MS);
    ck_assert_uint_le(timer.medians[FIGURE_READ] + 99 * MS, strtoull(run.outcome.out, NULL, 10));
    finish(&run);
}
END_TEST

START_TEST(the_cost_of_recording_is_kept_out_from_between_events)
{
    Run run;
    build_and_record(&run, "int main(void) {\n"
                           "    int start, stop;\n"
                           "    gpu_start(0);\n"
                           "    gpu_record(&start);\n"
                           "    gpu_launch(\"k\", 1);\n"
                           "    gpu_overhead(20);\n"
                           "    gpu_record(&stop);\n"
                           "    gpu_wait();\n"
                           "    gpu_elapsed(&start, &stop, 60000);\n"
                           "}\n");
    ck_assert_uint_le(timer_between(&run, 4, 7).medians[FIGURE_READ], (60000 - 20) * MS);
    ck_assert_uint_gt(timer_between(&run, 4, 7).medians[FIGURE_READ], 30000 * MS);
    finish(&run);
}
END_TEST

START_TEST(events_and_the_two_readings_of_a_macro_make_timers)
{
    Run run;
    build_and_record(&run, "#define TIME(work) now(); work; now()\n"
                           "int main(void) {\n"
                           "    int start, stop;\n"
                           "    gpu_start(0);\n"
                           "    gpu_record(&start);\n"
                           "    gpu_launch(\"k\", 8);\n"
                           "    gpu_record(&stop);\n"
                           "    gpu_elapsed(&start, &stop, 0.5f);\n"
                           "    for (int i = 0; i < 3; i++) {\n"
                           "        TIME(gpu_launch(\"k\", 2));\n"
                           "        gpu_copy(1);\n"
                           "    }\n"
                           "}\n");
    RecordedTimer events = timer_between(&run, 5, 7);
    ck_assert_int_eq(events.clock, CLOCK_KIND_EVENTS);
    ck_assert_uint_le(events.medians[FIGURE_READ], MS / 2);
    ck_assert_uint_eq(events.medians[FIGURE_READ] + events.medians[FIGURE_MISSED], 8 * MS);
    ck_assert_uint_eq(timer_between(&run, 10, 10).count, 3);
    ck_assert_uint_eq(timer_between(&run, 10, 10).totals[FIGURE_WORK], 6 * MS);
    finish(&run);
}
END_TEST

START_TEST(threads_time_their_own_work_and_that_of_helpers_without_a_timer)
{
    Run run;
    build_and_record(&run, "static void *helper(void *unused) { gpu_launch(\"k\", 1); return unused; }\n"
                           "static void *timing(void *unused) {\n"
                           "    now();\n"
                           "    gpu_launch(\"k\", 4);\n"
                           "    now();\n"
                           "    return unused;\n"
                           "}\n"
                           "int main(void) {\n"
                           "    pthread_t a, b;\n"
                           "    gpu_start(0);\n"
                           "    now();\n"
                           "    pthread_create(&a, 0, timing, 0), pthread_create(&b, 0, helper, 0);\n"
                           "    pthread_join(a, 0), pthread_join(b, 0);\n"
                           "    now();\n"
                           "    gpu_wait();\n"
                           "}\n");
    ck_assert_uint_ge(timer_between(&run, 3, 5).medians[FIGURE_WORK], 4 * MS);
    ck_assert_uint_eq(timer_between(&run, 11, 14).medians[FIGURE_WORK], MS);
    ck_assert_uint_eq(timer_between(&run, 11, 3).count, 0);
    finish(&run);
}
END_TEST

START_TEST(child_processes_are_summed)
{
    Run run;
    build(&run, "-g",
          "int main(void) {\n"
          "    now();\n"
          "    int is_child = !fork();\n"
          "    gpu_start(0);\n"
          "    gpu_launch(\"k\", 3);\n"
          "    now();\n"
          "    gpu_wait();\n"
          "    if (is_child || !fork())\n"
          "        _exit(now() < 0);\n"
          "    while (wait(0) > 0) {}\n"
          "}\n");
    record(&run, RECORD "sh -c './program; cd tmp; ../program'");
    ck_assert_uint_eq(timer_between(&run, 2, 6).count, 4);
    ck_assert_uint_eq(run.recording.gpu_time, 12 * MS);
    ck_assert(!run.recording.is_partial);
    finish(&run);
}
END_TEST

START_TEST(a_library_that_a_program_without_lines_loads_is_recorded)
{
    Run run;
    build(&run, "-g -shared -fPIC",
          "static void scale(void) {}\n"
          "void *stub = scale;\n"
          "void work(void) {\n"
          "    gpu_start(0);\n"
          "    gpu_launch(\"scale\", 2);\n"
          "    gpu_wait();\n"
          "}\n");
    workspace_write(&run.workspace, "host.c",
                    "int main(void) { ((void (*)(void))dlsym(dlopen(\"./program\", 2), \"work\"))(); }");
    record(&run, COMPILE "host.c -o host -ldl && " RECORD "./host");
    ck_assert_uint_eq(work_at(&run, 5).gpu_total, 2 * MS);
    ck_assert_uint_eq(work_at(&run, 5).definition.line, 1);
    finish(&run);
}
END_TEST

static const struct {
    const char *code;
    int status;
} ENDINGS[] = {
    {"exit(3)", 3},
    {"_exit(4)", 4},
    {"abort()", 128 + SIGABRT},
    {"*(volatile int *)0 = 0", 128 + SIGSEGV},
    {"kill(getppid(), SIGTERM), pause()", 128 + SIGTERM},
    {"signal(SIGUSR1, exit), kill(getppid(), SIGUSR1), pause()", SIGUSR1},
};

START_TEST(output_status_and_signals_pass_through_and_the_recording_is_kept)
{
    Arena arena = {0};
    Run run;
    build(
        &run, text_format(&arena, "-g '-DEND=%s'", ENDINGS[_i].code),
        "int main(int count, char **words) {\n"
        "    gpu_start(0);\n"
        "    gpu_launch(\"k\", 2);\n"
        "    gpu_wait();\n"
        "    dprintf(1, \"%s %c %s\\n\", words[1], getchar(), getenv(\"TMPDIR\") + strlen(getenv(\"PWD\")));\n"
        "    dprintf(2, \"trouble\\n\");\n"
        "    END;\n"
        "}\n");
    record(&run, "ulimit -c 0; echo x | " RECORD "./program --help; echo $?");
    ck_assert_str_eq(run.outcome.out, text_format(&arena, "--help x /tmp\n%d\n", ENDINGS[_i].status));
    assert_contains(run.outcome.err, "trouble\n");
    ck_assert_uint_eq(work_at(&run, 3).gpu_total, 2 * MS);
    finish(&run);
    arena_free(&arena);
}
END_TEST

START_TEST(work_whose_time_is_lost_gives_no_figure)
{
    Run run;
    build(&run, _i ? "-g -DEND=raise\\(SIGKILL\\)" : "-g -DEND",
          "int main(void) {\n"
          "    gpu_start(0);\n"
          "    now();\n"
          "    gpu_launch(\"k\", 1e6);\n"
          "    now();\n"
          "    END;\n"
          "}\n");
    record(&run, RECORD "./program");
    ck_assert(run.recording.is_partial);
    ck_assert_uint_eq(run.recording.timers.count + run.recording.works.count, 0);
    assert_contains(run.outcome.err, "the recording is partial: the program ended before");
    finish(&run);
}
END_TEST

START_TEST(a_long_run_makes_a_small_file)
{
    Run run;
    build_and_record(
        &run,
        "int main(void) {\n"
        "    gpu_start(0);\n"
        "    for (int i = 0; i < 100000; i++) {\n"
        "        now();\n"
        "        gpu_launch(\"k\", 0.001);\n"
        "        now();\n"
        "    }\n"
        "    for (int i = 0; i < 200000; i++)\n"
        "        now();\n"
        "    gpu_wait();\n"
        "    system(\"test $(cat $CUDALINT_PROBE_LOGS/* | wc -c) -lt 28000000 && echo spinning is not kept\");\n"
        "}\n");
    ck_assert_uint_eq(work_at(&run, 5).count, 100000);
    ck_assert_uint_eq(timer_between(&run, 4, 6).count, 100000);
    ck_assert_double_eq_tol((double)timer_between(&run, 4, 6).totals[FIGURE_WORK], 100e6, 1e3);
    ck_assert_uint_lt(strlen(workspace_read(&run.workspace, "run")), 2000);
    ck_assert_str_eq(run.outcome.out, "spinning is not kept\n");
    finish(&run);
}
END_TEST

#define SHORTEST "int main(void) { gpu_start(0); gpu_copy(1); }\n"

START_TEST(missing_or_outdated_lines_are_named)
{
    Run run;
    build(&run, "", SHORTEST);
    record(&run, RECORD "./program");
    assert_contains(run.outcome.err, "no line information for its GPU work; add -g");
    assert_contains(workspace_run(&run.workspace, "cudalint --measured run main.c").err, "add -g");
    record(&run,
           COMPILE "-g main.c -o program" LIBRARIES " && touch -d 2020-01-01 program && " RECORD "./program");
    assert_contains(run.outcome.err, "main.c is newer than the program");
    record(&run, "mv main.c gone.cu && " COMPILE "-g -x c gone.cu -o program" LIBRARIES
                 " && rm gone.cu && " RECORD "./program");
    assert_contains(run.outcome.err, "gone.cu is not on this machine");
    record(&run, RECORD "true");
    assert_contains(run.outcome.err, "the program did not use CUDA");
    finish(&run);
}
END_TEST

static const struct {
    const char *command;
    int status;
    const char *message;
} REFUSALS[] = {
    {"FAKE_NO_GPU=1 " RECORD "./program", 77, "finds no usable GPU"},
    {"FAKE_CUPTI_BUSY=1 " RECORD "./program", 77, "CUPTI did not start: another profiler is subscribed"},
    {VERIFY "--cupti main.c --record run -- ./program", 77, "there is no usable CUPTI"},
    {RECORD "./absent", 127, "cannot run ./absent: No such file"},
    {RECORD "./main.c", 126, "cannot run ./main.c: Permission denied"},
    {RECORD, 2, "the usage is --record FILE"},
    {VERIFY "--control --record run -- ./program", 2, "the usage is --record FILE"},
    {VERIFY "--cupti main.c", 2, "--cupti is only for --record"},
    {VERIFY "--record ./program 4096", 2, "./program is not a recording, so it is left alone"},
    {VERIFY "--record absent/run -- ./program", 2, "cannot write absent/run"},
};

START_TEST(what_cannot_be_recorded_is_refused_plainly)
{
    Run run;
    build(&run, "-g", SHORTEST);
    Outcome outcome = workspace_run(&run.workspace, "%s", REFUSALS[_i].command);
    ck_assert_int_eq(outcome.status, REFUSALS[_i].status);
    assert_contains(outcome.err, REFUSALS[_i].message);
    ck_assert_int_ne(workspace_run(&run.workspace, "test -e run").status, 0);
    finish(&run);
}
END_TEST

START_TEST(an_installation_finds_its_probe_and_the_toolkits_cupti)
{
    Run run;
    build(&run, "-g", SHORTEST);
    record(&run,
           "mkdir -p 'a b/bin' 'a b/lib/cudalint' cuda/bin cuda/extras/CUPTI/lib64 && "
           "built=$(dirname \"$(command -v cudalint-verify)\") && cp \"$built/cudalint-verify\" 'a b/bin' && "
           "cp \"$built/libcudalint-probe.so\" 'a b/lib/cudalint' && "
           "cp '" FAKE_DRIVER_DIRECTORY "/libcupti.so' cuda/extras/CUPTI/lib64 && "
           "PATH=\"$PWD/a b/bin:$PWD/cuda/bin:$PATH\" " VERIFY "--record run ./program");
    ck_assert_uint_eq(work_at(&run, 1).gpu_total, MS);
    finish(&run);
}
END_TEST

Suite *recorder_suite(void)
{
    Suite *suite = suite_create("recorder");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, each_clock_is_recorded_with_its_line_and_the_work_that_it_misses, 0,
                        COUNT_OF(CLOCKS));
    tcase_add_test(tests, a_timer_is_told_what_it_waited_for);
    tcase_add_test(tests, the_cost_of_recording_is_kept_out);
    tcase_add_test(tests, the_cost_of_recording_is_kept_out_from_between_events);
    tcase_add_test(tests, events_and_the_two_readings_of_a_macro_make_timers);
    tcase_add_test(tests, threads_time_their_own_work_and_that_of_helpers_without_a_timer);
    tcase_add_test(tests, child_processes_are_summed);
    tcase_add_test(tests, a_library_that_a_program_without_lines_loads_is_recorded);
    tcase_add_loop_test(tests, output_status_and_signals_pass_through_and_the_recording_is_kept, 0,
                        COUNT_OF(ENDINGS));
    tcase_add_loop_test(tests, work_whose_time_is_lost_gives_no_figure, 0, 2);
    tcase_add_test(tests, a_long_run_makes_a_small_file);
    tcase_add_test(tests, missing_or_outdated_lines_are_named);
    tcase_add_loop_test(tests, what_cannot_be_recorded_is_refused_plainly, 0, COUNT_OF(REFUSALS));
    tcase_add_test(tests, an_installation_finds_its_probe_and_the_toolkits_cupti);
    suite_add_tcase(suite, tests);
    return suite;
}
