// Unified diffs, as `git apply` and `patch -p1` read them.
#pragma once

#include "support/text.h"

// Appends nothing if the texts are equal. Every byte of theirs stays as it is.
void append_diff(Arena *arena, Buffer *diff, const char *path, const Buffer *before, const Buffer *after);
