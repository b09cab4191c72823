#include "verify/pairs.h"
#include "verify/sample.h"

enum {
    FEWEST_RUNS = 3
};

typedef struct {
    Runner *runner;
    const Options *options;
    const Machine *machine;
    const Pair *pair;
    const char *tool; // of compute-sanitizer, once good.cu has asked for one
} Trial;

// A time counts only if the work was done right, and the twin must be right whatever the kind.
static const char *find_flaw(Arena *arena, const Sample *sample, bool is_good)
{
    if (!is_good && !kind_is_time(sample->kind))
        return NULL;
    if (sample->error)
        return text_format(arena, "met %s", sample->error);
    if (sample->wrong > 0)
        return text_format(arena, "got %.0f of its values wrong", sample->wrong);
    if (sample->kind == KIND_LOST_OUTPUT && sample->value > 0)
        return text_format(arena, "lost %.0f of its lines", sample->value);
    if (sample->kind == KIND_LEAK && sample->value > 0)
        return text_format(arena, "leaked %.0f MiB", sample->value);
    return NULL;
}

static const char *take_sample(const Trial *trial, const char *program, Sample *sample)
{
    Arena *arena = trial->runner->arena;
    const char *plain[] = {program, NULL};
    const char *sanitized[] = {trial->machine->sanitizer,
                               "--tool",
                               trial->tool,
                               "--print-limit",
                               "1",
                               "--show-backtrace",
                               "no",
                               program,
                               NULL};
    Job job = {.command = trial->tool ? sanitized : plain};
    jobs_run(trial->runner, &job, 1, 1, trial->options->timeout);
    const char *problem = sample_parse(arena, job.out, job.signal, sample);
    if (job.failure && (problem || !sample_explains_failure(sample))) {
        const char *complaint = text_slice(arena, job.err, strcspn(job.err, "\r\n"));
        problem = *complaint ? text_format(arena, "%s (%.200s)", job.failure, complaint) : job.failure;
    } else if (!problem && trial->tool && !sample->is_sanitized) {
        problem = "ended with no summary";
    }
    return problem && trial->tool ? text_format(arena, "under compute-sanitizer %s", problem) : problem;
}

static const char *add_sample(Trial *trial, bool is_good, Result *result)
{
    Arena *arena = trial->runner->arena;
    Sample sample = {0};
    const char *problem = take_sample(trial, is_good ? trial->pair->good : trial->pair->bad, &sample);
    if (!problem && result->kind != KIND_UNKNOWN && result->kind != sample.kind)
        problem = text_format(arena, "measures '%s', but the run before it measured '%s'",
                              KIND_NAMES[sample.kind], KIND_NAMES[result->kind]);
    if (!problem)
        problem = find_flaw(arena, &sample, is_good);
    if (problem)
        return text_format(arena, "%s %s", is_good || trial->options->is_control ? "good.cu" : "bad.cu",
                           problem);
    result->kind = sample.kind;
    if (is_good)
        trial->tool = sample.tool;
    else
        result->total = sample.total;
    if (sample.error)
        result->detail = sample.error;
    Samples *samples = is_good ? &result->good : &result->bad;
    vec_push(arena, samples, sample.value);
    return NULL;
}

// A count's verdict goes by most of the runs, so the last ones are often not needed.
static bool is_settled(const Result *result, size_t runs)
{
    size_t taken = result->bad.count;
    if (kind_is_time(result->kind) || taken < FEWEST_RUNS)
        return taken == runs;
    size_t failures = count_failures(&result->bad);
    return 2 * failures > runs || 2 * (taken - failures) >= runs;
}

Result pair_measure(Runner *runner, const Options *options, const Machine *machine, const Pair *pair)
{
    Trial trial = {runner, options, machine, pair};
    // good.cu goes first to say what the pair measures: a bad.cu for the sanitizer then never runs bare.
    Result warm_up = {0};
    const char *problem = pair->failure ? pair->failure : add_sample(&trial, true, &warm_up);
    if (!problem && kind_is_time(warm_up.kind))
        problem = add_sample(&trial, false, &warm_up);
    Result result = {.name = pair->name, .kind = warm_up.kind};
    // Taking turns spreads a drift of clocks or load over both programs.
    while (!problem && !is_settled(&result, options->runs)) {
        problem = add_sample(&trial, false, &result);
        problem = problem ? problem : add_sample(&trial, true, &result);
    }
    if (problem)
        return (Result){.name = pair->name, .kind = result.kind, .verdict = VERDICT_ERROR, .detail = problem};
    result.verdict = judge(&result);
    return result;
}
