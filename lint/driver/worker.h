// One process that runs tasks as the parent hands them out. It serves many, since faulting in
// libclang's pages anew would add a good part to each parse.
#pragma once

#include "driver/workers.h"

#include <sys/types.h>

typedef struct {
    pid_t process; // 0 when there is none
    int channel;
} Worker;

// Returns false, with the cause in errno, when no process can be started.
bool worker_start(Worker *worker, const Tasks *tasks);
void worker_assign(const Worker *worker, size_t index);

// Call it once `channel` is readable. Returns an error message, or NULL. A worker that died is
// stopped.
const char *worker_collect(Arena *arena, Worker *worker, Buffer *output);

// Returns the status as waitpid gives it.
int worker_stop(Worker *worker);

double worker_processor_seconds(const Worker *worker);

typedef struct {
    size_t resident;
    size_t allocated; // and touched, by it or by the parent; without mapped files and shared arenas
} Megabytes;

Megabytes worker_megabytes(const Worker *worker);
