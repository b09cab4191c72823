#include "verify/figures.h"

#include <math.h>

static const char *unit_of(Kind kind)
{
    switch (kind) {
    case KIND_WRONG_RESULT:
        return "wrong";
    case KIND_LOST_OUTPUT:
        return "lost";
    case KIND_API_ERROR:
        return "failed";
    case KIND_CRASH:
        return "crashed";
    case KIND_LEAK:
        return "MiB leaked";
    case KIND_SANITIZER_REPORT:
        return "reported";
    default:
        return "ms";
    }
}

const char *format_samples(Arena *arena, const Result *result, const Samples *samples)
{
    Spread spread = spread_of(samples);
    const char *median =
        text_format(arena, "%s %s", format_number(arena, spread.median), unit_of(result->kind));
    if (spread.least == spread.most)
        return median;
    if (spread.median == 0)
        return text_format(arena, "%s, up to %s", median, format_number(arena, spread.most));
    return text_format(arena, "%s +-%.0f%%", median, ceil(50 * (spread.most - spread.least) / spread.median));
}

const char *format_ratio(Arena *arena, const Result *result)
{
    double bad = spread_of(&result->bad).median;
    double good = spread_of(&result->good).median;
    if (result->kind == KIND_LEAK)
        return "-";
    if (!kind_is_time(result->kind)) {
        double share = 100 * bad / result->total;
        // Only all of them may read as 100%.
        return text_format(arena, "%s%%",
                           format_number(arena, bad < result->total ? fmin(share, 99.9) : share));
    }
    if (bad == 0 || good == 0)
        return "-";
    if (bad * THRESHOLD <= good)
        return text_format(arena, "1/%s", format_number(arena, good / bad));
    return text_format(arena, "%sx", format_number(arena, bad / good));
}
