// Declarations for names that clang does not know. An unknown name costs its whole statement, and
// an unknown type every statement that uses the variable; with a guess they are kept, and the
// analysis treats what was guessed as unknown.
//
// A name in the family of a stand-in is expected, and loses nothing: the analysis knows a library's
// functions only by name, whether or not their header is there.
#pragma once

#include "frontend/errors.h"
#include "frontend/includes.h"

#define GUESSES_FILE VIRTUAL_ROOT "/guesses.h"
#define LATER_GUESSES_FILE VIRTUAL_ROOT "/later guesses.h" // those after a preamble
#define UNKNOWN_TYPE_FILE BUILTIN_ROOT "/prelude/unknown.h"

enum {
    GUESSED_SIZE = 64, // of a guessed constant and a guessed type; prelude/unknown.h has it too
};

typedef struct {
    Arena *arena;
    Strings headers; // the built-in ones in use
    Strings names;   // all that were guessed, with their scopes
    Map known;       // the same
    Strings members; // of the unknown type, spelled as members.h asks
    Buffer declarations;
    ParseErrors unexpected; // the errors about names that are in no family
    bool has_all_members;   // a preamble has declared the unknown type
    bool has_types;
    bool has_constants; // unexpected ones, from which the project's own may be computed
} Guesses;

// The first guesses, which take no parse: the namespaces of the libraries whose headers are missing.
// With `earlier`, which may be NULL, they go on from those of a preamble.
Guesses *guesses_new(const Includes *includes, const Guesses *earlier);

// Returns whether the errors led to a new guess.
bool guesses_add(Guesses *guesses, const Includes *includes, const ParseError *errors, size_t count);

// The contents of GUESSES_FILE.
const char *guesses_text(const Guesses *guesses);

// Whether the qualified name is in the family of a built-in header in use.
bool guesses_expect(const Guesses *guesses, const char *name);
