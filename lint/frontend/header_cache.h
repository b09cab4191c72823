// Precompiled headers. Parsing CUDA's and the standard library's headers takes ten times as
// long as parsing a typical source, so a few broad ones are kept on disk for all files.
//
// An entry is KEY.pch with KEY.inputs, which lists the headers that went into it after a seal: a
// hash of the precompiled bytes and of those headers' sizes and times. An entry whose seal does
// not match is damaged, half written or stale, and is built again.
#pragma once

#include "support/text.h"

// Returns the path of the built-in `header` precompiled with `arguments`, building it if need be,
// or NULL if it cannot be kept in `directory`.
const char *header_cache_get(Arena *arena, const char *directory, const char *header,
                             const Strings *arguments);
