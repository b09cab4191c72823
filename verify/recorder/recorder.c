#include "verify/recorder/recorder.h"

#include "support/files.h"
#include "support/numbers.h"
#include "verify/machine.h"
#include "verify/outcome.h"
#include "verify/recorder/program.h"
#include "verify/recorder/summary.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum {
    MOST_ROWS = 10000, // of timers, and of work
    // As a shell has them.
    EXIT_NOT_RUNNABLE = 126,
    EXIT_NOT_FOUND = 127,
};

static void warn(const char *text)
{
    fprintf(stderr, "cudalint-verify: warning: %s\n", text);
}

// As in `--record ./bench 4096`, with the recording's name forgotten.
static const char *check_replaceable(Arena *arena, const char *path)
{
    Buffer text;
    if (file_read(arena, path, &text) && text.count && !text_starts_with(text.items, RECORDING_MAGIC))
        return text_format(
            arena, "%s is not a recording, so it is left alone; the usage is --record FILE -- PROGRAM", path);
    return NULL;
}

static int compare_timers(const void *first, const void *second)
{
    const RecordedTimer *a = first;
    const RecordedTimer *b = second;
    return compare_numbers(b->count, a->count);
}

static int compare_works(const void *a, const void *b)
{
    return compare_numbers(((const RecordedWork *)b)->gpu_total, ((const RecordedWork *)a)->gpu_total);
}

static uint64_t keep_stack(Arena *arena, Recording *bounded, const Recording *whole, size_t *places,
                           uint64_t stack)
{
    if (!places[stack]) {
        vec_push(arena, &bounded->stacks, whole->stacks.items[stack]);
        places[stack] = bounded->stacks.count;
    }
    return places[stack] - 1;
}

// Keeps the busiest timers and the dearest work, and only the stacks that those need.
static void bound(Arena *arena, Recording *recording)
{
    vec_sort(&recording->timers, compare_timers);
    vec_sort(&recording->works, compare_works);
    Recording whole = *recording;
    recording->timers.count = smaller(whole.timers.count, MOST_ROWS);
    recording->works.count = smaller(whole.works.count, MOST_ROWS);
    recording->is_partial |= whole.timers.count > MOST_ROWS || whole.works.count > MOST_ROWS;
    memset(&recording->stacks, 0, sizeof recording->stacks);
    size_t *places = arena_array(arena, size_t, whole.stacks.count);
    vec_each (timer, &recording->timers) {
        timer->start = keep_stack(arena, recording, &whole, places, timer->start);
        timer->stop = keep_stack(arena, recording, &whole, places, timer->stop);
    }
    vec_each (work, &recording->works)
        work->stack = keep_stack(arena, recording, &whole, places, work->stack);
}

static void tell_of_lacks(Arena *arena, const Lines *lines, const Recording *recording)
{
    const Logs *logs = lines->logs;
    if (logs->problem)
        warn(text_format(arena, "a process is not recorded, since CUPTI did not start in it: %s",
                         logs->problem));
    if (logs->loss)
        warn(text_format(arena, "the recording is partial: %s", logs->loss));
    if (lines->problem)
        warn(lines->problem);
    if (lines->sources.unreadable)
        warn(text_format(arena,
                         "%s is not on this machine, so its lines are left out; record where the sources are",
                         lines->sources.unreadable));
    else if (logs->gpu_time && !recording->works.count)
        warn("the program has no line information for its GPU work; add -g to its build, and record again");
    if (!logs->processes.count)
        warn("the program did not use CUDA");
    vec_each (source, &recording->sources)
        if (source->is_newer)
            warn(text_format(
                arena, "%s is newer than the program, so its lines may have moved; rebuild, and record again",
                source->path));
}

// Returns 0, or the status to exit with.
static int write_recording(Runner *runner, const char *folder, const char *gpu, const char *path)
{
    Arena *arena = runner->arena;
    Logs logs = logs_read(arena, folder);
    if (logs.problem && !logs.gpu_time)
        return skip(text_format(arena, "CUPTI did not start: %s", logs.problem));
    Recording recording = {gpu, logs.gpu_time, logs.loss || logs.problem};
    Lines lines = lines_find(runner, &logs, &recording);
    if (runner->interruption)
        return EXIT_ERROR;
    add_timers(arena, &logs, &recording);
    add_works(arena, &lines, &recording);
    bound(arena, &recording);
    tell_of_lacks(arena, &lines, &recording);
    sources_shorten(arena, &recording);
    const char *text = recording_text(arena, &recording);
    if (!file_replace(arena, path, text, strlen(text)))
        return fail(cannot_write(arena, path));
    fprintf(stderr, "cudalint-verify: recorded %s ms of GPU work in %s\n",
            format_number(arena, (double)logs.gpu_time / 1e6), path);
    return 0;
}

// Returns the folder for the logs, or NULL with the cause in errno.
static const char *attach_probe(const Runner *runner, Program *program, const char *probe, const char *cupti)
{
    Arena *arena = runner->arena;
    const char *scratch = path_resolve(arena, runner->scratch);
    const char *folder = path_join(arena, scratch, "logs");
    if (strpbrk(probe, " :")) { // LD_PRELOAD has no way to quote these
        const char *link = path_join(arena, scratch, PROBE_NAME);
        if (symlink(probe, link) != 0)
            return NULL;
        probe = link;
    }
    const char *others = getenv("LD_PRELOAD");
    program_set(arena, program, "LD_PRELOAD",
                others && *others ? text_format(arena, "%s:%s", others, probe) : probe);
    program_set(arena, program, "CUDA_INJECTION64_PATH", probe);
    program_set(arena, program, CUPTI_VARIABLE, cupti);
    program_set(arena, program, LOGS_VARIABLE, folder);
    return make_directories(arena, folder) ? folder : NULL;
}

// Returns 0 once the program has run and is recorded.
static int record(Runner *runner, const Options *options, Program *program, int *status)
{
    Arena *arena = runner->arena;
    Machine machine = {0};
    const char *cupti = options->cupti;
    const char *lack = machine_inspect_gpu(arena, &machine);
    lack = lack ? lack : machine_find_cupti(arena, &cupti);
    lack = lack ? lack : lines_check_tools(runner);
    if (runner->interruption)
        return EXIT_ERROR;
    if (lack)
        return skip(lack);
    const char *probe = installed_file(arena, PROBE_NAME);
    if (!is_file(probe))
        return fail(text_format(arena, "%s is missing from this installation", probe));
    const char *folder = attach_probe(runner, program, probe, cupti);
    if (!folder)
        return fail(cannot_write(arena, runner->scratch));
    int cause = program_run(arena, program, options->command, status);
    if (cause) {
        fail(text_format(arena, "cannot run %s: %s", options->command[0], strerror(cause)));
        return cause == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_RUNNABLE;
    }
    return write_recording(runner, folder, machine.gpu, options->recording);
}

int record_program(Arena *arena, const Options *options)
{
    const char *problem = check_output(arena, options->recording);
    problem = problem ? problem : check_replaceable(arena, options->recording);
    if (problem)
        return fail(problem);
    Program program = program_prepare(arena);
    Runner runner;
    if (!runner_open(&runner, arena))
        return fail(text_format(arena, "cannot make a temporary folder: %s", strerror(errno)));
    int status = 0;
    int failure = record(&runner, options, &program, &status);
    runner_close(&runner);
    return failure ? failure : program_end_alike(status);
}
