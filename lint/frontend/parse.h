// One run of clang over a file.
#pragma once

#include "frontend/device_view.h"
#include "frontend/guesses.h"
#include "frontend/header_cache.h"
#include "frontend/includes.h"

// What stays the same while a file is parsed again and again.
typedef struct {
    Arena *arena;
    const char *path;
    HeaderCache cache;
    CXIndex index;
    Includes includes;
} Parser;

// One way to read the file.
typedef struct {
    Dialect dialect;
    DeviceView view;
    const char *macros;     // directives for the flags that seem to be missing, or NULL
    const char *script;     // the build file beside the source
    const Guesses *guesses; // or NULL
} Reading;

typedef struct {
    CXTranslationUnit translation_unit; // NULL if clang gave up
    Reading reading;
    ParseErrors errors;
} Parse;

// Parses until clang misses no header that can be supplied. The caller disposes of the unit.
Parse parse_file(Parser *parser, Reading reading);
