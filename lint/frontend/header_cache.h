// Precompiled headers. Parsing CUDA's and the standard library's headers takes ten times as
// long as parsing a typical source, so a few broad ones are kept on disk for all files.
#pragma once

#include "support/text.h"

// Returns the path of `contents` precompiled with `flags`, building it if need be, or NULL.
const char *header_cache_get(Arena *arena, const char *directory, const char *contents, const Strings *flags);
