// The errors of a parse that may have cost some of the project's code.
#pragma once

#include "frontend/texts.h"

#include <stdint.h>

typedef struct {
    const char *message;
    const char *subject; // what stands in the message's first pair of quotes
    const char *path;    // resolved; NULL if the error has no place
    uint32_t offset;
    bool in_library;
    bool involves_library; // one of its notes points there
    bool was_guessed;      // it was about a name that has a guess by now, and costs no more code
    char before;           // the last character before the subject that is not blank, if known
    const char *after;     // some of the text from the error's place on, also within a macro
} ParseError;

typedef VEC(ParseError) ParseErrors;

void errors_collect(Texts *texts, CXTranslationUnit unit, ParseErrors *errors);

// `pattern` is a shell pattern for the whole message.
bool error_matches(const ParseError *error, const char *pattern);
bool errors_include(const ParseErrors *errors, const char *pattern);

// Whether the error is about a name that nothing declares.
bool error_is_unknown_name(const ParseError *error);

#define MISSING_HEADER "'*' file not found*"
