#include "verify/pairs.h"
#include "verify/sample.h"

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
    return NULL;
}

static const char *take_sample(Runner *runner, const char *program, double timeout, Sample *sample)
{
    Job job = {.command = (const char *[]){program, NULL}};
    jobs_run(runner, &job, 1, 1, timeout);
    if (!job.failure)
        return sample_parse(runner->arena, job.out, sample);
    const char *complaint = text_slice(runner->arena, job.err, strcspn(job.err, "\r\n"));
    return *complaint ? text_format(runner->arena, "%s (%.200s)", job.failure, complaint) : job.failure;
}

static const char *add_sample(Runner *runner, const Options *options, const Pair *pair, bool is_good,
                              Result *result)
{
    Arena *arena = runner->arena;
    Sample sample = {0};
    const char *problem = take_sample(runner, is_good ? pair->good : pair->bad, options->timeout, &sample);
    if (!problem && result->kind != KIND_UNKNOWN && result->kind != sample.kind)
        problem = text_format(arena, "measures '%s', but the run before it measured '%s'",
                              KIND_NAMES[sample.kind], KIND_NAMES[result->kind]);
    if (!problem)
        problem = find_flaw(arena, &sample, is_good);
    if (problem)
        return text_format(arena, "%s %s", is_good || options->is_control ? "good.cu" : "bad.cu", problem);
    result->kind = sample.kind;
    if (!is_good)
        result->total = sample.total;
    if (sample.error)
        result->detail = sample.error;
    Samples *samples = is_good ? &result->good : &result->bad;
    vec_push(arena, samples, sample.value);
    return NULL;
}

// Taking turns spreads a drift of clocks or load over both programs.
static const char *run_in_turns(Runner *runner, const Options *options, const Pair *pair, size_t runs,
                                Result *result)
{
    const char *problem = NULL;
    for (size_t turn = 0; turn < 2 * runs && !problem; turn++)
        problem = add_sample(runner, options, pair, turn % 2 == 1, result);
    return problem;
}

Result pair_measure(Runner *runner, const Options *options, const Pair *pair)
{
    Result warm_up = {0};
    const char *problem = pair->failure ? pair->failure : run_in_turns(runner, options, pair, 1, &warm_up);
    Result result = {.name = pair->name, .kind = warm_up.kind};
    if (!problem)
        problem = run_in_turns(runner, options, pair, options->runs, &result);
    if (problem)
        return (Result){.name = pair->name, .kind = result.kind, .verdict = VERDICT_ERROR, .detail = problem};
    result.verdict = judge(&result);
    return result;
}
