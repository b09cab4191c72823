// The default command.
#pragma once

#include "cli/options.h"

// Returns the exit code.
int lint(Arena *arena, const Options *options);
