// Telling from the text around an unknown name what kind of thing it names.
#pragma once

#include "frontend/errors.h"
#include "source/scanner.h"

// Where a name is used in several ways, the earlier kind wins.
typedef enum {
    GUESS_NAMESPACE,
    GUESS_KERNEL,
    GUESS_TEMPLATE,
    GUESS_ATTRIBUTE,      // EXPORT void f()
    GUESS_DEFINING_MACRO, // TEST(a, b) { ... }
    GUESS_TYPE,
    GUESS_FUNCTION,
    GUESS_CONSTANT,
    GUESS_VARIABLE,
    GUESS_MEMBER_TEMPLATE,
    GUESS_MEMBER,
    GUESS_NONE,
} GuessKind;

typedef struct {
    GuessKind kind;
    const char *name;
    const char *scope;      // its namespace or class; empty for the global one
    const char *parameters; // a template's, to suit the arguments that it is given
} Usage;

// Whether `<...>(` begins at `next`.
bool opens_template_call(Lexeme next);

Usage usage_in_error(Arena *arena, const ParseError *error);
