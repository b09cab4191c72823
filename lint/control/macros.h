// Where the macros are defined whose definition may hold a NOLINT comment. libclang places what a macro's
// body brings at the macro's use, so the way back leads through the tokens.
#pragma once

#include "report/finding.h"
#include "support/map.h"

typedef struct {
    Arena *arena;
    Sources *sources;
    const Strings *files; // to look in
    bool is_read;
    Map commented; // the names that are defined in a file with such a comment
} Macros;

typedef VEC(Location) Definitions;

// If such a macro is used at `use`: its definition, and those of the macros that it uses in turn.
Definitions macros_used_at(Macros *macros, Location use);
