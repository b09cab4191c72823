// cudalint-verify builds each rule's pair of fixtures for the GPU at hand, runs them, and says whether the
// fault shows. With --record it watches a user's program instead. It needs only the C library, since GPU
// machines often have little else.
#include "support/files.h"
#include "verify/figures.h"
#include "verify/outcome.h"
#include "verify/pairs.h"
#include "verify/record.h"
#include "verify/recorder/recorder.h"

#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

#define ROW "%-7s  %-26s  %-16s  %-22s  %-18s  %-8s  %s\n"

static void print_row(Arena *arena, const char *progress, const Result *result)
{
    const char *verdict = VERDICT_NAMES[result->verdict];
    if (result->detail)
        verdict = text_format(arena, "%s: %s", verdict, result->detail);
    if (result->verdict == VERDICT_ERROR)
        printf(ROW, progress, result->name, KIND_NAMES[result->kind], "-", "-", "-", verdict);
    else
        printf(ROW, progress, result->name, KIND_NAMES[result->kind],
               format_samples(arena, result, &result->bad), format_samples(arena, result, &result->good),
               format_ratio(arena, result), verdict);
}

static const char *today(Arena *arena)
{
    struct tm date;
    gmtime_r(&(time_t){time(NULL)}, &date);
    return text_format(arena, "%d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

static Record measure_all(Runner *runner, const Options *options, const Machine *machine, Record record,
                          Pairs *pairs)
{
    Arena *arena = runner->arena;
    double start = seconds_now();
    printf("%s, driver %s, nvcc %s\n", record.gpu, record.driver, record.toolkit);
    fprintf(stderr, "building for %s with up to %zu jobs...\n", machine->architecture, options->jobs);
    pairs_build(runner, options, machine, pairs);
    printf(ROW, "", "rule", "kind", options->is_control ? "good.cu" : "bad.cu", "good.cu", "ratio",
           "verdict");
    vec_each (pair, pairs) {
        Result result = pair_measure(runner, options, machine, pair);
        if (runner->interruption)
            break;
        vec_push(arena, &record.results, result);
        print_row(arena, text_format(arena, "%zu/%zu", record.results.count, pairs->count), &result);
    }
    record.seconds = seconds_now() - start;
    return record;
}

static int conclude(const Options *options, const Pairs *pairs, const Record *record, const Record *recorded)
{
    size_t errors = record_count(record, VERDICT_ERROR);
    printf("%zu confirmed, %zu not reproduced, %zu with errors, in %.0f s\n",
           record_count(record, VERDICT_CONFIRMED), record_count(record, VERDICT_NOT_REPRODUCED), errors,
           record->seconds);
    int status = EXIT_AS_RECORDED;
    for (size_t i = 0; i < record->results.count; i++) {
        const Result *now = &record->results.items[i];
        const Result *before = pairs->items[i].is_rule ? record_find(recorded, now->name) : NULL;
        if (options->is_control && now->verdict == VERDICT_CONFIRMED) {
            printf("%s differs from itself: this machine is too noisy to trust\n", now->name);
            status = EXIT_NOT_AS_RECORDED;
        } else if (!options->is_control && before && before->verdict == VERDICT_CONFIRMED &&
                   now->verdict == VERDICT_NOT_REPRODUCED) {
            printf("%s was confirmed on the %s, but not here\n", now->name, recorded->gpu);
            status = EXIT_NOT_AS_RECORDED;
        }
    }
    return errors ? EXIT_ERROR : status;
}

static void drop_measured(Pairs *pairs, const Record *earlier)
{
    size_t kept = 0;
    vec_each (pair, pairs) {
        const Result *result = record_find(earlier, pair->name);
        if (!result || result->verdict == VERDICT_ERROR)
            pairs->items[kept++] = *pair;
    }
    pairs->count = kept;
}

// `earlier` has results only if they are to be kept.
static int verify(Runner *runner, const Options *options, Pairs *pairs, const Record *recorded,
                  const Record *earlier)
{
    Arena *arena = runner->arena;
    Machine machine;
    const char *lack = machine_inspect(runner, options->nvcc, &machine);
    if (lack)
        return skip(lack);
    Record record = {.gpu = machine.gpu,
                     .driver = machine.driver,
                     .toolkit = machine.toolkit,
                     .date = today(arena),
                     .mode = options->is_control ? "control" : "pairs"};
    const char *conflict = earlier->results.count ? record_conflict(arena, earlier, &record) : NULL;
    if (conflict)
        return fail(text_format(arena, "cannot merge into %s: %s", options->output, conflict));
    record = measure_all(runner, options, &machine, record, pairs);
    if (runner->interruption)
        return EXIT_ERROR;
    int status = conclude(options, pairs, &record, recorded);
    record = record_merge(arena, earlier, &record);
    const char *text = record_text(arena, &record);
    if (!file_replace(arena, options->output, text, strlen(text)))
        return fail(cannot_write(arena, options->output));
    printf("the samples are in %s\n", options->output);
    return status;
}

static int run(Arena *arena, int count, char **arguments)
{
    Options options;
    const char *problem = options_parse(arena, count, arguments, &options);
    if (!problem && (options.wants_help || options.wants_version)) {
        fputs(options.wants_help ? USAGE : "cudalint-verify " CUDALINT_VERSION "\n", stdout);
        return 0;
    }
    if (!problem && options.recording)
        return record_program(arena, &options);
    Pairs pairs = {0};
    Record recorded = {0};
    problem = problem ? problem : pairs_find(arena, &options, &pairs);
    problem = problem ? problem : record_read(arena, options.recorded, &recorded);
    problem = problem ? problem : check_output(arena, options.output);
    Record earlier = {0};
    if (!problem && options.merges && is_file(options.output))
        problem = record_read(arena, options.output, &earlier);
    if (problem)
        return fail(problem);
    if (!options.targets.count)
        drop_measured(&pairs, &earlier);
    if (!pairs.count) {
        printf("%s already has a result for every pair\n", options.output);
        return EXIT_AS_RECORDED;
    }
    Runner runner;
    if (!runner_open(&runner, arena))
        return fail(text_format(arena, "cannot make a temporary folder: %s", strerror(errno)));
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); // some fixtures are meant to crash
    unsetenv("CUDA_LAUNCH_BLOCKING");            // it would supply the very waits that the fixtures leave out
    int status = verify(&runner, &options, &pairs, &recorded, &earlier);
    runner_close(&runner);
    return status;
}

int main(int count, char **arguments)
{
    setvbuf(stdout, NULL, _IOLBF, 0); // the rows show progress through a pipe too
    Arena arena = {0};
    int status = run(&arena, count, arguments);
    arena_free(&arena);
    return status;
}
