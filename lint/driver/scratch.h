// A temporary directory that goes away however the run ends, Ctrl-C and SIGKILL included: a small
// process waits until every other one has closed a pipe, and then deletes it.
#pragma once

#include "support/text.h"

#include <sys/types.h>

typedef struct {
    const char *directory; // NULL when there is none
    pid_t remover;
    int pipe_end;
} Scratch;

Scratch scratch_open(Arena *arena);
void scratch_close(Scratch *scratch);
