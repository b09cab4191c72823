// Declarations for names that clang does not know. An unknown name costs its whole statement, and
// an unknown type every statement that uses the variable; with a guess they are kept, and the
// analysis treats what was guessed as unknown.
#pragma once

#include "frontend/builtin.h"
#include "frontend/errors.h"
#include "support/map.h"

#define GUESSES_FILE VIRTUAL_ROOT "/guesses.h"

enum {
    GUESSED_SIZE = 64, // the value of a guessed constant, and the size of a guessed type
};

typedef struct {
    Map known;
    Buffer members;
    Buffer declarations;
} Guesses;

// Returns whether the errors led to a new guess.
bool guesses_add(Arena *arena, Guesses *guesses, const ParseErrors *errors);

// The contents of GUESSES_FILE.
const char *guesses_text(Arena *arena, const Guesses *guesses);

// Whether the error is about a name that nothing declares.
bool error_is_unknown_name(const ParseError *error);
