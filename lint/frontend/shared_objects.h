// nvcc takes `__shared__ cuda::barrier<...> b;` and runs no constructor. Clang drops the variable and all its
// uses. So clang is shown a plain variable with an annotation, under a word of the same length.
#pragma once

#include "source/source.h"

// Returns `text` itself if it declares no shared object of libcu++.
const char *shared_objects_hidden(Arena *arena, const char *text, size_t size);
