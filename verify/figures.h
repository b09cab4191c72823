// A result's figures as text, the same in the runner's table and in the docs.
#pragma once

#include "support/numbers.h"
#include "verify/result.h"

// The median and the spread: "10.5 ms +-2%", "12,251 wrong +-0%".
const char *format_samples(Arena *arena, const Result *result, const Samples *samples);

// Between the medians: "25.1x" or "1/389". For a count, bad.cu's share of the total: "9.35%".
const char *format_ratio(Arena *arena, const Result *result);
