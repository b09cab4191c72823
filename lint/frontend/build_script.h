// Hints from the build file beside a source, for when no flags were given. It is only read.
#pragma once

#include "frontend/errors.h"
#include "project/build_files.h"

// Directives for the script's `-D` flags that the errors ask for, or NULL.
const char *build_script_macros(Arena *arena, const char *script, const ParseErrors *errors);
