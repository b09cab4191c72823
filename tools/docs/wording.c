#include "tools/docs/evidence.h"
#include "verify/figures.h"

#include <math.h>

static const char *median_of(Arena *arena, const Samples *samples)
{
    return format_number(arena, spread_of(samples).median);
}

static const char *time_headline(Arena *arena, const Result *result)
{
    double bad = spread_of(&result->bad).median;
    double good = spread_of(&result->good).median;
    if (bad == 0 || good == 0)
        return "too short to measure";
    const char *factor = format_number(arena, fmax(bad / good, good / bad));
    if (result->kind == KIND_SLOWDOWN)
        return text_format(arena, "%s times %s", factor, bad > good ? "slower" : "faster");
    return text_format(arena, "%s times too %s", factor, bad > good ? "long" : "short");
}

const char *impact_headline(Arena *arena, const Result *result)
{
    if (!result)
        return "not measured yet";
    if (kind_is_time(result->kind))
        return time_headline(arena, result);
    if (result->kind == KIND_API_ERROR || result->kind == KIND_CRASH)
        return result->detail ? result->detail : "no error";
    if (result->kind == KIND_SANITIZER_REPORT)
        return result->detail
                   ? text_format(arena, "reported by %.*s", (int)strcspn(result->detail, ":"), result->detail)
                   : "no report";
    if (result->kind == KIND_LEAK)
        return text_format(arena, "%s MiB leaked in %s calls", median_of(arena, &result->bad),
                           format_number(arena, result->total));
    return text_format(arena, "%s of %s %s", median_of(arena, &result->bad),
                       format_number(arena, result->total),
                       result->kind == KIND_LOST_OUTPUT ? "lines lost" : "values wrong");
}

static const char *comparison(Arena *arena, const Result *result)
{
    const char *bad = median_of(arena, &result->bad);
    const char *good = median_of(arena, &result->good);
    const char *total = format_number(arena, result->total);
    const char *headline = impact_headline(arena, result);
    switch (result->kind) {
    case KIND_MISREPORTED_TIME:
        return text_format(arena, "the timer's reading was %s: %s ms against %s ms once corrected", headline,
                           bad, good);
    case KIND_SLOWDOWN:
        return text_format(arena, "the code was %s than its rewrite: %s ms against %s ms", headline, bad,
                           good);
    case KIND_API_ERROR:
        return text_format(arena, "the faulty call returned %s, and the corrected one succeeded", headline);
    case KIND_CRASH:
        return text_format(arena, "the faulty program ended with %s, and the corrected one ran well",
                           headline);
    case KIND_LEAK:
        return text_format(
            arena,
            "the faulty function leaked %s MiB of device memory in %s calls, and the corrected one none", bad,
            total);
    case KIND_SANITIZER_REPORT:
        if (!result->detail)
            return "compute-sanitizer reported nothing";
        return text_format(arena,
                           "compute-sanitizer reported the faulty program (%s), and not the corrected one",
                           result->detail);
    case KIND_LOST_OUTPUT:
        return text_format(arena, "the faulty program lost %s of its %s lines, and the corrected one none",
                           bad, total);
    default:
        return text_format(arena,
                           "the faulty program got %s of %s values wrong with %s, and the corrected one none",
                           bad, total, result->detail ? result->detail : "no CUDA error");
    }
}

const char *impact_sentence(Arena *arena, const Record *record, const Result *result)
{
    if (!result)
        return "Not measured yet.";
    return text_format(arena, "%sIn the rule's example on the %s, %s.",
                       result->verdict == VERDICT_CONFIRMED ? "" : "Not reproduced. ", record->gpu,
                       comparison(arena, result));
}

const char *machine_words(Arena *arena, const Record *record)
{
    return text_format(arena, "%s, driver %s, nvcc %s, %s", record->gpu, record->driver, record->toolkit,
                       record->date);
}
