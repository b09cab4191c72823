// What the kernel rules ask about a walked kernel.
#pragma once

#include "rules/rule.h"

// A loop of 1,024 trips or more in all that walks through memory, or NULL.
const Loop *data_loop(const Check *check, const KernelRun *run);
bool has_one_thread(const KernelRun *run);
