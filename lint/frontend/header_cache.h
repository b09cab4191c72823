// Precompiled headers. Parsing CUDA's and the standard library's headers takes ten times as
// long as parsing a typical source, so a few broad ones are kept on disk for all files.
//
// An entry is KEY.pch with KEY.inputs, which lists the headers that went into it after a seal: a
// hash of the precompiled bytes and of those headers' sizes and times. An entry whose seal does
// not match is damaged, half written or stale, and is built again. KEY.digest spares reading the
// precompiled bytes for as long as their file's stamp stays the same.
#pragma once

#include "support/map.h"
#include "support/text.h"

// The entries that this process has found sound, so that it checks each once.
typedef struct {
    Arena *arena;
    Map keys;
} CheckedHeaders;

typedef struct {
    const char *directory; // NULL: keep nothing
    CheckedHeaders *checked;
} HeaderCache;

// Returns the path of the built-in `header` precompiled with `arguments`, building it if need be,
// or NULL if it cannot be kept.
const char *header_cache_get(Arena *arena, HeaderCache cache, const char *header, const Strings *arguments);
