// Finding the CUDA Toolkit's headers. A toolkit is named by the folder that holds its `include`.
#pragma once

#include "support/text.h"

// The toolkit in `root` or in its targets/ folder, as conda lays it out; or NULL.
const char *toolkit_at(Arena *arena, const char *root);

// Whether it has the headers that the runtime's own include. Package managers ship those apart.
bool toolkit_is_usable(Arena *arena, const char *toolkit);

// The first usable one in the environment, beside nvcc or in the usual folders; or NULL.
const char *toolkit_find(Arena *arena);
