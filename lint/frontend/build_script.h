// Hints from the build file beside a source, for when no flags were given. It is only read.
#pragma once

#include "frontend/errors.h"

#define BUILD_SCRIPTS "Makefile makefile CMakeLists.txt ../Makefile ../CMakeLists.txt"

// The first of those that exists, or NULL.
const char *build_script_near(Arena *arena, const char *directory);

// Directives for the script's `-D` flags that the errors ask for, or NULL.
const char *build_script_macros(Arena *arena, const char *script, const ParseErrors *errors);
