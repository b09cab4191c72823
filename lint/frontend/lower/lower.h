// Turns a parsed translation unit into the IR. It lowers the main file's functions, the kernels
// and external functions of the project's headers, and whatever of the project those reach.
#pragma once

#include "ir/unit.h"

#include <clang-c/Index.h>

typedef struct {
    CXTranslationUnit translation_unit;
    const char *path; // the main file, resolved
} Parse;

Unit *lower_unit(Arena *arena, const Parse *parse);
