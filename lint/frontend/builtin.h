// The headers of builtin/, which are embedded in the binary. Clang sees them, and the few files
// that the frontend writes for one parse, in a folder that is not on disk.
//
// The comment that opens a header says what it is for, in shell patterns:
//
//     // Stands in for: HEADER...   the missing headers whose place it takes
//     // Included for: NAME...      the unknown names that it declares
//     // Also has: NAME...          the rest of its library's names, which are declared when used
//     // Which return: TYPE         the result of those that are functions
#pragma once

#include "support/text.h"

#include <clang-c/Index.h>

#define VIRTUAL_ROOT "/<cudalint>"
#define BUILTIN_ROOT VIRTUAL_ROOT "/builtin"

typedef VEC(struct CXUnsavedFile) VirtualFiles;

void virtual_file_add(Arena *arena, VirtualFiles *files, const char *path, const char *text);
VirtualFiles builtin_files(Arena *arena);

// The built-in header that stands in for `name`, relative to BUILTIN_ROOT, or NULL.
const char *builtin_stand_in(Arena *arena, const char *name);

// The built-in header that is included for the unknown `name`, or NULL.
const char *builtin_declaring(Arena *arena, const char *name);

typedef struct {
    const char *header; // NULL: the name is in no family
    const char *result; // NULL: of any type
} Family;

// The one among the built-in `headers` that also has the qualified `name`.
Family builtin_family(Arena *arena, const Strings *headers, const char *name);

static inline bool is_cuda_stand_in(const char *stand_in)
{
    return stand_in && text_starts_with(stand_in, "stand_in/cuda/");
}

// Changes with any source that decides what a file's IR is.
const char *builtin_sources_hash(void);
