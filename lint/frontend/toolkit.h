// Finding the CUDA Toolkit's headers.
#pragma once

#include "support/text.h"

bool is_toolkit(Arena *arena, const char *root);

// Looks in the environment, beside nvcc and in the usual folders. Returns NULL if there is none.
const char *toolkit_find(Arena *arena);
