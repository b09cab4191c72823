// Hints from the build file beside a source, for when no flags were given. It is only read.
#pragma once

#include "frontend/errors.h"
#include "frontend/includes.h"

// The text of the main file's; empty if it has none. The unit depends on it, as it does on a header.
const char *build_script_read(Includes *includes);

bool mentions_word(const char *text, const char *word);

// Directives for the script's `-D` flags that the errors ask for, or NULL.
const char *build_script_macros(Arena *arena, const char *script, const ParseErrors *errors);
