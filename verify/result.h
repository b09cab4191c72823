// What the runs of one pair of programs showed, and the verdict that follows from it.
#pragma once

#include "support/text.h"

// Two times differ when their medians are this factor apart and their ranges do not meet.
#define THRESHOLD 1.5

typedef enum {
    KIND_UNKNOWN,
    KIND_MISREPORTED_TIME, // a sample is in milliseconds
    KIND_SLOWDOWN,         // likewise
    KIND_WRONG_RESULT,     // a sample counts wrong values
    KIND_LOST_OUTPUT,      // lost lines
    KIND_API_ERROR,        // failed calls
    KIND_CRASH,            // 1 for a run that crashed
    KIND_LEAK,             // MiB of device memory, lost in `total` calls
    KIND_SANITIZER_REPORT, // 1 for a run in which compute-sanitizer reported a fault
    KIND_COUNT,
} Kind;

typedef enum {
    VERDICT_ERROR,
    VERDICT_NOT_REPRODUCED,
    VERDICT_CONFIRMED,
    VERDICT_COUNT,
} Verdict;

extern const char *const KIND_NAMES[KIND_COUNT];
extern const char *const VERDICT_NAMES[VERDICT_COUNT];

typedef VEC(double) Samples;

typedef struct {
    const char *name;
    Kind kind;
    Verdict verdict;
    Samples bad;
    Samples good;
    double total; // of the values, lines or calls that a sample counts among
    const char
        *detail; // one line: the cause of an error, or the CUDA error, signal or report that bad.cu met
} Result;

typedef struct {
    double median;
    double least;
    double most;
} Spread;

bool kind_is_time(Kind kind);

// There must be a sample.
Spread spread_of(const Samples *samples);

size_t count_failures(const Samples *samples);

// For a pair whose runs all ended well.
Verdict judge(const Result *result);
