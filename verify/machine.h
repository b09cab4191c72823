// The GPU, its driver and the compiler. The driver is loaded at run time, so the runner builds without it.
#pragma once

#include "verify/jobs.h"

typedef struct {
    const char *gpu;
    const char *architecture; // as nvcc names it: sm_90
    const char *driver;
    const char *nvcc;
    const char *toolkit;
    const char *sanitizer; // compute-sanitizer; it may be absent
} Machine;

// Each returns NULL, or what the machine lacks. They look for nvcc and for CUPTI unless those are named.
const char *machine_inspect(Runner *runner, const char *nvcc, Machine *machine);
const char *machine_inspect_gpu(Arena *arena, Machine *machine);
const char *machine_find_cupti(Arena *arena, const char **cupti);
