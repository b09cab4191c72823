// Other processes: copies of this one, and other programs.
#pragma once

#include "support/text.h"

#include <signal.h>
#include <sys/types.h>

// Like fork, but the child ends when its parent does, and each has one end of a socket in `channel`.
pid_t process_fork(int *channel);

// Starts a program in a process group of its own, with no input. Its standard output and error go
// to the descriptors, or nowhere for -1. Returns -1, with the cause in errno, if it cannot start.
pid_t process_start(const char *const *command, int output, int errors);

// The same, but on this process's terminal and streams, and with that environment and those signals blocked.
pid_t process_start_attached(const char *const *command, const char *const *environment,
                             const sigset_t *mask);

// Returns the status as waitpid gives it.
int process_wait(pid_t process);

// What a status says, such as "ended with code 3" or "crashed (Aborted)".
const char *process_ending(Arena *arena, int status);

// Runs a program to its end. Returns whether it succeeded.
bool process_output(Arena *arena, const char *const *command, Buffer *output);
