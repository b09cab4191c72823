// Runs tasks in processes of their own, so that a crash or a hang costs one task.
#pragma once

#include "support/text.h"

// Runs in the child. What it appends to `output` reaches the parent; false means that it is an error message.
typedef bool Task(void *context, size_t index, Arena *arena, Buffer *output);

typedef struct {
    Buffer output;
    const char *error; // NULL on success
} TaskResult;

// Returns one result for each index below `count`.
TaskResult *run_tasks(Arena *arena, Task *task, void *context, size_t count, int jobs);
