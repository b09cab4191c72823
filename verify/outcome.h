// How cudalint-verify ends, whether it measures pairs or records a program.
#pragma once

#include "support/text.h"

enum {
    EXIT_AS_RECORDED = 0,
    EXIT_NOT_AS_RECORDED = 1,
    EXIT_ERROR = 2,
    EXIT_SKIPPED = 77,
};

// Each tells the user, and returns the status to exit with.
int fail(const char *problem);
int skip(const char *lack);

// With the cause from errno.
const char *cannot_write(Arena *arena, const char *path);

// Returns NULL, or why it cannot be written. Saying so early spares the user a run whose results would be
// lost.
const char *check_output(Arena *arena, const char *path);
