// One document being linted in a child process. The driver's limits on time and memory apply there.
#pragma once

#include "driver/settings.h"
#include "server/result.h"

#include <sys/types.h>

// A zeroed job is idle.
typedef struct {
    pid_t process; // leads a group, which its own workers join
    int descriptor;
    size_t revision; // of the documents, when it started
    Arena arena;
    Buffer output;
} Job;

// Returns false, with the cause in errno, when no process can be started.
bool job_start(Job *job, const Settings *settings, const Audience *audience);

// Call when the descriptor is readable. Returns false once the child has no more to say.
bool job_receive(Job *job);

// Each leaves the job idle. The result tells of a crash, if that is how the child ended.
json_t *job_finish(Job *job, const Audience *audience);
void job_abandon(Job *job);
