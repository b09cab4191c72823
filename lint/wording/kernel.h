// What the messages of the kernel rules share.
#pragma once

#include "analysis/device/kernel.h"
#include "wording/names.h"

// "1024 threads", "n trips"; `otherwise` if the number has no spelling that a reader would know.
const char *count_text(const Check *check, const Sym *count, const char *noun, const char *otherwise);

// "blockDim.x * gridDim.x": the number of threads along the axes with those Varies bits.
const char *thread_count_text(const Check *check, unsigned axes);

// `'n'`, `1000`; or `otherwise`.
const char *value_text(const Check *check, const Sym *value, const char *otherwise);

// Reports at the operation that gives the grid's size along the axis, if that is in the launching function.
// A helper's may be right for its other callers, so the finding then stands at the launch.
Finding *report_grid(Check *check, const Kernel *kernel, int axis, const char *message);
bool is_grid_computed_here(const Check *check, const Kernel *kernel, int axis);

// Repeated work is only slow, unless there is an update in place that it applies many times.
void raise_if_compounded(Check *check, Finding *finding, const Step *update);
