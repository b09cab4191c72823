// One run of a fixture, as it reported itself through fixtures/verify.h.
#pragma once

#include "verify/result.h"

typedef struct {
    Kind kind;
    double value;      // in the kind's unit
    double total;      // of what `value` counts
    double wrong;      // values that differ from the CPU's, whatever the kind
    const char *error; // the CUDA error, signal or sanitizer's report that it met, if any
    const char *tool;  // of compute-sanitizer, if the program asks for one
    bool is_sanitized; // the tool ran to its summary
} Sample;

// `signal` ended the program, or is 0. Returns NULL, or what is wrong with the report.
const char *sample_parse(Arena *arena, const char *output, int signal, Sample *sample);

// Whether the fault itself may have ended the run, so that its exit status says nothing more.
bool sample_explains_failure(const Sample *sample);
