// The errors of a parse that may have cost some of the project's code.
#pragma once

#include "support/text.h"

#include <clang-c/Index.h>
#include <stdint.h>

typedef struct {
    const char *message;
    const char *subject; // what stands in the message's first pair of quotes
    const char *path;    // as clang knows it; NULL if the error has no place
    uint32_t offset;
    bool in_library;
    char before;       // the last character before the subject that is not blank, if known
    const char *after; // some of the text from the error's place on, also within a macro
} ParseError;

typedef VEC(ParseError) ParseErrors;

ParseErrors errors_collect(Arena *arena, CXTranslationUnit unit);

// `pattern` is a shell pattern for the whole message.
bool error_matches(const ParseError *error, const char *pattern);
bool errors_include(const ParseErrors *errors, const char *pattern);

// Whether the error is about a name that nothing declares.
bool error_is_unknown_name(const ParseError *error);

#define MISSING_HEADER "'*' file not found*"
