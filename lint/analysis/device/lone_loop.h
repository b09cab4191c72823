// A loop over the data that one thread of the whole grid runs alone.
#pragma once

#include "analysis/device/kernel.h"

typedef struct {
    const Loop *loop;
    const Sym *trips;
    const Guard *pinner; // NULL when the launch itself has one thread
} LoneLoop;

// `loop` is NULL if there is none.
LoneLoop find_lone_loop(const Kernel *kernel);
