// One run of clang over a file, or over its opening alone.
#pragma once

#include "frontend/device_view.h"
#include "frontend/guesses.h"
#include "frontend/header_cache.h"
#include "frontend/opening.h"
#include "support/wire.h"

// What stays the same while a file is parsed again and again.
typedef struct {
    Arena *arena;
    const char *path;
    HeaderCache cache;
    CXIndex index;
    Includes includes;
    Opening opening;
    const char *why_no_instances; // see ParseJob
} Parser;

typedef struct {
    const char *path;
    bool is_library;
} IncludedFile;

typedef VEC(IncludedFile) IncludedFiles;

// A file's opening, precompiled, with what parsing it brought to light.
typedef struct {
    const char *precompiled;
    ParseErrors errors;
    IncludedFiles files;
    HostRegions host_regions;
    Guesses *guesses;
    bool has_unknown_type; // then it is too late to guess further members
} Preamble;

// One way to read the file.
typedef struct {
    Dialect dialect;
    DeviceView view;
    const char *macros; // directives for the flags that seem to be missing
    Guesses *guesses;
    bool is_opening_only;
    bool is_draft;            // no template is instantiated
    const Preamble *preamble; // if there is one, only the rest of the file is parsed
} Reading;

typedef struct {
    CXTranslationUnit translation_unit; // NULL if clang gave up
    Reading reading;
    Texts *texts;
    ParseErrors errors;  // these and the files include the preamble's
    IncludedFiles files; // but not the prelude's, if that is precompiled
} Parse;

// Parses until clang misses no header that can be supplied. The caller disposes of the unit.
Parse parse_file(Parser *parser, Reading reading);

// Writes what decides how the file's opening parses, other than the headers' texts.
void parse_describe_opening(const Parser *parser, const Reading *reading, Writer *key);
