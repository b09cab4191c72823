// The build file beside a source. It is only read, for hints.
#pragma once

#include "project/tree.h"

#define BUILD_SCRIPTS "Makefile makefile CMakeLists.txt ../Makefile ../CMakeLists.txt"

// The first of those that exists, or NULL.
const char *build_script_near(Arena *arena, const char *directory);

// Its text; empty if there is none.
const char *build_script_text(Tree *tree, const char *directory);

// What the build file near a source says of linking it with another. A later one is closer.
typedef enum {
    BOND_NONE,
    BOND_BUILT,    // it names the other
    BOND_TOGETHER, // one rule or command names both
} BuildBond;

BuildBond build_bond(Tree *tree, const char *source, const char *other);
