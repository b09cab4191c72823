// What the messages of the kernel rules share.
#pragma once

#include "analysis/device/kernel.h"
#include "check/check.h"

// "1024 threads", "n trips"; `otherwise` if the number has no spelling that a reader would know.
const char *count_text(const Check *check, const Sym *count, const char *noun, const char *otherwise);

// A launch draws only the first of these that it has.
typedef enum {
    FAULT_SINGLE_THREAD,
    FAULT_SERIAL_LOOP,
    FAULT_OVERLAPPING_LOOP,
    FAULT_UNUSED_DIMENSION,
    FAULT_GRID_TRUNCATED,
    FAULT_LAUNCH_PER_ELEMENT,
} KernelFault;

bool has_earlier_fault(const Check *check, const Event *event, KernelFault fault);

// Each stands in its rule's file.
bool has_single_thread(const Check *check, const Event *event);
bool has_serial_loop(const Check *check, const Event *event);
bool has_overlapping_loop(const Check *check, const Event *event);
bool has_unused_dimension(const Check *check, const Event *event);
bool has_truncated_grid(const Check *check, const Event *event);
