// Source files as text: this folder reads, decodes and scans them without a compiler.
// The frontend parses, and the reports quote, texts of the very same layout,
// so a byte offset means one thing everywhere.
#pragma once

#include "source/encoding.h"
#include "support/map.h"

typedef struct {
    const char *path;    // resolved
    const char *written; // what its author sees: no byte-order mark, and UTF-8 if it was UTF-16
    const char *text;    // the same for clang, mended in place
    uint32_t size;       // of both
    bool is_rewritten;   // `text` differs from the bytes on disk
    Encoding encoding;
    VEC(uint32_t) line_starts;
} Source;

// Both count from 1; columns count bytes.
typedef struct {
    uint32_t line;
    uint32_t column;
} Position;

enum {
    DEFAULT_MAX_FILE_MEGABYTES = 16,
};

// The files read so far, and the unsaved buffers that stand in for files.
typedef struct {
    Arena *arena;
    Map by_path;
    VEC(const Source *) unsaved;
    Map failures;
    size_t max_file_megabytes; // 0 for the default
} Sources;

// Returns NULL when the file cannot be read or holds no text. sources_failure then says why.
const Source *sources_get(Sources *sources, const char *path);
const char *sources_failure(const Sources *sources, const char *path);

const Source *sources_set_unsaved(Sources *sources, const char *path, const char *data, size_t size);

Position source_position(const Source *source, uint32_t offset);

// A line as it is written, without its line end.
const char *source_line(const Source *source, uint32_t line, size_t *length);

typedef struct {
    uint32_t begin;
    uint32_t end;
    const char *text; // each "\n" or "\r\n" in it becomes the line end that the file has there
} Replacement;

// The written text after the replacements, which are in order and do not overlap.
Buffer source_edited(Arena *arena, const Source *source, const Replacement *replacements, size_t count);

// The bytes to save for such a text, in the file's own encoding. Returns false if it has none.
bool source_encode(Arena *arena, const Source *source, const Buffer *text, Buffer *bytes);
