#include "verify/result.h"

const char *const KIND_NAMES[KIND_COUNT] = {
    [KIND_UNKNOWN] = "unknown",
    [KIND_MISREPORTED_TIME] = "misreported time",
    [KIND_SLOWDOWN] = "slowdown",
    [KIND_WRONG_RESULT] = "wrong result",
    [KIND_LOST_OUTPUT] = "lost output",
    [KIND_API_ERROR] = "API error",
    [KIND_CRASH] = "crash",
    [KIND_LEAK] = "leak",
    [KIND_SANITIZER_REPORT] = "sanitizer report",
};

const char *const VERDICT_NAMES[VERDICT_COUNT] = {
    [VERDICT_ERROR] = "error",
    [VERDICT_NOT_REPRODUCED] = "not reproduced",
    [VERDICT_CONFIRMED] = "confirmed",
};

bool kind_is_time(Kind kind)
{
    return kind == KIND_MISREPORTED_TIME || kind == KIND_SLOWDOWN;
}

static int compare_samples(const void *a, const void *b)
{
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

Spread spread_of(const Samples *samples)
{
    Arena arena = {0};
    size_t count = samples->count;
    double *sorted = arena_copy(&arena, samples->items, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_samples);
    Spread spread = {(sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[0], sorted[count - 1]};
    arena_free(&arena);
    return spread;
}

static bool is_clearly_above(Spread high, Spread low)
{
    return high.median >= THRESHOLD * low.median && high.least > low.most;
}

size_t count_failures(const Samples *samples)
{
    size_t failures = 0;
    vec_each (sample, samples)
        failures += *sample > 0;
    return failures;
}

static bool shows_the_fault(const Result *result)
{
    Spread bad = spread_of(&result->bad);
    Spread good = spread_of(&result->good);
    switch (result->kind) {
    case KIND_MISREPORTED_TIME:
        return is_clearly_above(bad, good) || is_clearly_above(good, bad);
    case KIND_SLOWDOWN:
        return is_clearly_above(bad, good);
    default:
        return 2 * count_failures(&result->bad) > result->bad.count && good.most == 0;
    }
}

Verdict judge(const Result *result)
{
    return shows_the_fault(result) ? VERDICT_CONFIRMED : VERDICT_NOT_REPRODUCED;
}
