// One run of clang over a file.
#pragma once

#include "frontend/includes.h"

typedef struct {
    const char *message;
    CXSourceLocation location; // in the project's code
} ParseError;

// What stays the same while a file is parsed again and again.
typedef struct {
    Arena *arena;
    const char *path;
    const char *cache_directory;
    CXIndex index;
    Includes includes;
} Parser;

typedef struct {
    CXTranslationUnit translation_unit; // NULL if clang gave up
    Dialect dialect;
    VEC(ParseError) errors; // but for those that leave the tree whole
} Parse;

// Parses until clang misses no header that can be supplied. The caller disposes of the unit.
Parse parse_file(Parser *parser, Dialect dialect);

// What stands in the error's first pair of quotes; empty if there is none.
const char *error_subject(Arena *arena, const ParseError *error);

bool error_is_missing_header(const ParseError *error);
