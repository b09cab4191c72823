// A loop over the data that many threads each run in full.
#pragma once

#include "analysis/device/kernel.h"

typedef struct {
    Body body;
    const Sym *trips;
    const Sym *threads; // how many run it, or NULL
    bool differs_by_block;
    bool has_own_values; // the threads store different values, to the same elements
    bool may_be_short;   // it only adds up, to a bound that is no size of the kernel's other work
} RepeatedLoop;

// `trips` is NULL if there is none.
RepeatedLoop find_repeated_loop(const Kernel *kernel);
