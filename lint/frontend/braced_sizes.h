// nvcc takes `kernel<<<grid, {x, y, 1}>>>`, and clang does not. So clang is shown parentheses, which
// move nothing, and lowering looks up what was written.
#pragma once

#include "source/source.h"

// Returns `text` itself if it has no such size.
const char *braced_sizes_hidden(Arena *arena, const char *text, size_t size);
