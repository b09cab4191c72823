// From a command line of nvcc, gcc or clang to the few flags that decide what a source means.
// Only options on an allow-list get through: clang rejects most of nvcc's, silently misreads some,
// and must never be told to load a plug-in.
#pragma once

#include "support/map.h"
#include "support/text.h"

typedef enum {
    COMPILER_GCC,
    COMPILER_NVCC,    // a comma separates the values of an option
    COMPILER_UNKNOWN, // it does so where that looks intended
} Compiler;

// A zeroed value is empty. Later command lines add to earlier ones, or override them.
typedef struct {
    Strings options; // as clang spells them, one word each
    const char *c_standard;
    const char *cxx_standard;
    int architecture;      // 86 for sm_86; 0 if none was named
    bool has_all_features; // as sm_90a has
    Strings ignored;
    Map options_files;
} BuildFlags;

// Splits as a shell would, without expanding or running anything.
Strings flags_split(Arena *arena, const char *command);

// The command begins with its compiler, or with a launcher such as ccache.
Compiler flags_compiler(const Strings *command);

// Relative paths start at `directory`.
void flags_translate(Arena *arena, BuildFlags *flags, const Strings *words, const char *directory,
                     Compiler compiler);

Strings flags_for_clang(Arena *arena, const BuildFlags *flags);
