// Runs programs side by side under a time limit. Each has a process group of its own, which ends with it.
#pragma once

#include "support/text.h"

typedef struct {
    const char *const *command; // ends in NULL
    const char *out;            // what it printed
    const char *err;
    const char *failure; // NULL if it exited with 0, else "exited with 3" or the like
    int signal;          // that ended it; 0 if it exited, or if we ended it
} Job;

typedef struct {
    Arena *arena;
    const char *scratch; // a folder for output
    int interruption;    // the signal that asked us to stop; no job starts after one
} Runner;

// Holds back the signals that jobs_run waits for, so call it before any thread starts. Sets errno on failure.
bool runner_open(Runner *runner, Arena *arena);

// Removes the folder. After an interruption, the signal then ends the process.
void runner_close(Runner *runner);

void jobs_run(Runner *runner, Job *jobs, size_t count, size_t at_once, double seconds_each);

double seconds_now(void);
