// How much of the code was checked.
#pragma once

#include "report/finding.h"

typedef struct {
    size_t kernels; // as written, however many instances each has
    size_t partial_kernels;
    size_t partial_functions; // with a gap that lies in no kernel
} Coverage;

// Sorts the report's gaps and kernels by place, and keeps each once.
void coverage_settle(Arena *arena, Report *report);

Coverage coverage_of(Arena *arena, const Report *report);
