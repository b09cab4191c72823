// Runs the user's program as if the shell had: with our streams, environment and signals.
#pragma once

#include "support/text.h"

#include <signal.h>

typedef struct {
    Strings environment;
    sigset_t mask;
} Program;

// Notes the environment and the signal mask as they are, and holds back the signals that are to be passed on.
// So call it before any thread starts.
Program program_prepare(Arena *arena);

// Adds to the program's environment, or replaces what is there.
void program_set(Arena *arena, Program *program, const char *name, const char *value);

// Gives the status as waitpid does. Returns 0, or the errno with which the program could not start.
int program_run(Arena *arena, Program *program, char *const *command, int *status);

// Returns the program's exit status, or ends this process by the program's signal.
int program_end_alike(int status);
