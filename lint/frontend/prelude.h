// Parsing CUDA's and the standard library's headers takes ten times as long as parsing a typical
// source, so a few broad sets of them are precompiled for all files, without their functions' bodies.
#pragma once

#include "frontend/dialect.h"
#include "frontend/header_cache.h"
#include "frontend/header_entry.h"

// The dialect's prelude, built if need be. It has no `precompiled` path if the dialect has no
// prelude, or if that cannot be kept.
HeaderEntry prelude_get(Arena *arena, HeaderCache cache, Dialect dialect, const CompilerFlags *flags);
