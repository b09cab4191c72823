// Runs tasks in other processes, so that a crash, a hang or a runaway allocation costs one task.
#pragma once

#include "driver/settings.h"

// Runs in a worker. What it appends to `output` reaches the parent; false means that it is an error
// message. The arena is freed afterwards, and the worker may go on to another task.
typedef bool Task(void *context, size_t index, Arena *arena, Buffer *output);

typedef struct {
    Buffer output;
    const char *error; // NULL on success
    bool met_limit;    // of time or memory
    double seconds;    // of processor time
} TaskResult;

// Runs in the parent, in the order in which tasks end.
typedef void TaskDone(void *context, size_t index, TaskResult result);

typedef struct {
    const char *activity; // shown as progress
    size_t count;
    Task *run;
    TaskDone *done;
    void *context;
    void (*meanwhile)(void *context); // runs in the parent once the first tasks have begun; may be NULL
} Tasks;

// Outputs and errors are allocated in `arena`. The settings give the jobs and the limits.
void run_tasks(Arena *arena, const Settings *settings, const Tasks *tasks);
