// Source files as text. The frontend parses, and the reports quote, the very same text, so a
// byte offset means one thing everywhere.
#pragma once

#include "support/map.h"
#include "support/text.h"

typedef struct {
    const char *path; // resolved
    const char *text;
    uint32_t size;
    VEC(uint32_t) line_starts;
} Source;

// Both count from 1; columns count bytes.
typedef struct {
    uint32_t line;
    uint32_t column;
} Position;

// The files read so far, and the unsaved buffers that stand in for files.
typedef struct {
    Arena *arena;
    Map by_path;
    VEC(const Source *) unsaved;
} Sources;

// Returns NULL, with the cause in errno, when the file cannot be read.
const Source *sources_get(Sources *sources, const char *path);
const Source *sources_set_unsaved(Sources *sources, const char *path, const char *data, size_t size);

Position source_position(const Source *source, uint32_t offset);

// The text of a line without its line end.
const char *source_line(const Source *source, uint32_t line, size_t *length);
