// Host loops whose trips each launch a tiny kernel, and could all be one launch.
#pragma once

#include "analysis/device/kernel.h"

typedef struct {
    const Loop *outermost; // of those whose trips are independent; NULL if there is none
    const Sym *launches;   // that they make in all
} LaunchLoop;

LaunchLoop find_launch_loop(const Trace *trace, const Event *launch);
