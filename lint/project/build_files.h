// The build file beside a source. It is only read, for hints.
#pragma once

#include "project/tree.h"

#define BUILD_SCRIPTS "Makefile makefile CMakeLists.txt ../Makefile ../CMakeLists.txt"

// The first of those that exists, or NULL.
const char *build_script_near(Arena *arena, const char *directory);

// Its text; empty if there is none.
const char *build_script_text(Tree *tree, const char *directory);
