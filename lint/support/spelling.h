// "Did you mean" for names that the user mistyped.
#pragma once

#include "support/text.h"

// The candidate that is fewest edits away, whatever their case; NULL if there is none.
const char *nearest_name(Arena *arena, const char *name, const Strings *candidates);

// "unknown KIND 'NAME'; did you mean 'NEAREST'?"
const char *unknown_name(Arena *arena, const char *kind, const char *name, const Strings *candidates);

// Finds `name` in a table of names. If it is absent, returns a message like unknown_name's that
// lists them.
const char *choose_name(Arena *arena, const char *kind, const char *name, const char *const *names,
                        size_t count, int *index);
