// The headers of builtin/, which are embedded in the binary. Clang sees them, and the few files
// that the frontend writes for one parse, in a folder that is not on disk.
#pragma once

#include "support/text.h"

#include <clang-c/Index.h>

#define VIRTUAL_ROOT "/<cudalint>"
#define BUILTIN_ROOT VIRTUAL_ROOT "/builtin"

typedef VEC(struct CXUnsavedFile) VirtualFiles;

void virtual_file_add(Arena *arena, VirtualFiles *files, const char *path, const char *text);
VirtualFiles builtin_files(Arena *arena);

// The built-in header that stands in for `name`, relative to BUILTIN_ROOT, or NULL. A stand-in
// opens with lines `// Stands in for: PATTERN...`.
const char *builtin_stand_in(Arena *arena, const char *name);

static inline bool is_cuda_stand_in(const char *stand_in)
{
    return stand_in && text_starts_with(stand_in, "stand_in/cuda/");
}

// Changes with any source that decides what a file's IR is.
const char *builtin_sources_hash(void);
