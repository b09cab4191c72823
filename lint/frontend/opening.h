// The directives with which a source opens, up to its last #include before any code. They can be
// parsed apart from the rest: see preamble.h.
#pragma once

#include "frontend/includes.h"

// Declared beside what the opening includes, so that those declarations can be found in a
// precompiled header without loading any others.
#define OPENING_ANCHOR "__cudalint_opening"

typedef struct {
    const Directive *directive;
    bool stays_open; // a conditional group that goes on in the rest of the file
} OpeningLine;

typedef struct {
    const char *path; // beside the source, but not on disk
    VEC(OpeningLine) lines;
} Opening;

// It has no lines if there is nothing to part from the rest.
Opening opening_of(Arena *arena, const ScannedFile *file);

// Each takes the source's text for clang. The opening as a file of its own leaves out the comments
// between its lines, so that files can share it; the rest keeps every offset.
const char *opening_text(Arena *arena, const Opening *opening, const char *text);
const char *opening_blanked(Arena *arena, const Opening *opening, const char *text);

// Where a place in the opening's own text is in the source.
uint32_t opening_source_offset(const Opening *opening, uint32_t offset);
