// The ways in which clang can be asked to read a file, and its command line for each.
#pragma once

#include "support/text.h"

// A file's flags, sorted by what they bear on.
typedef struct {
    const char *toolkit;  // NULL: the built-in declarations
    const char *standard; // of C++, or NULL
    const char *c_standard;
    Strings language;  // those that a precompiled header must share
    Strings search;    // -I and its kin
    Strings for_torch; // those that its prelude must share: installed headers, and what __half lacks
    bool has_torch;
    Strings project_directories;
    Strings system_directories;
    Strings forced_includes;
    Buffer macros; // as directives
} CompilerFlags;

typedef enum {
    LANGUAGE_CUDA,
    LANGUAGE_CXX,
    LANGUAGE_C,
} Language;

// What is declared before the file's first line.
typedef enum {
    PRELUDE_NONE,
    PRELUDE_RUNTIME, // just what nvcc declares
    PRELUDE_BROAD,   // and the headers that most CUDA code includes
    PRELUDE_THRUST,  // and Thrust and CUB
    PRELUDE_TORCH,   // and an installed PyTorch
} Prelude;

typedef struct {
    Language language;
    Prelude prelude;
    const char *standard;
} Dialect;

CompilerFlags compiler_flags_sort(Arena *arena, const char *toolkit, const Strings *flags);

// The dialect that suits most files of that name, and is quickest.
Dialect dialect_usual(const CompilerFlags *flags, const char *path, Prelude needed);

// The part of the command line that is the same for the prelude and for the file.
Strings dialect_arguments(Arena *arena, Dialect dialect, const CompilerFlags *flags);

// The variables of the environment that add to clang's search path, with their values.
const char *search_environment(Arena *arena);

// The prelude's name among the built-in headers, or NULL.
const char *dialect_prelude(Dialect dialect);
