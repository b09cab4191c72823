// One run of a fixture, as it reported itself through fixtures/verify.h.
#pragma once

#include "verify/result.h"

typedef struct {
    Kind kind;
    double value;      // in the kind's unit
    double total;      // of what `value` counts
    double wrong;      // values that differ from the CPU's, whatever the kind
    const char *error; // the CUDA error that it met, if any
} Sample;

// Returns NULL, or what is wrong with the report.
const char *sample_parse(Arena *arena, const char *output, Sample *sample);
