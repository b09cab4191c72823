// Finding the place in the written text where a statement can be put so that it runs right before
// a node. The IR says what runs when; the tokens say what is written, and what a macro made.
#pragma once

#include "check/check.h"
#include "source/tokens.h"

// A whole statement as it is written.
typedef struct {
    Tokens tokens; // of the function's body
    const Token *first;
    const Token *last;   // its semicolon or brace; set only with `header`
    const Token *header; // the first token of the `if`, `else` or loop whose unbraced body it is, or NULL
} Anchor;

// False if there is no such place: for a loop's condition or step, a constructor's initialiser, a
// destructor, or a node that follows other work within one macro or declaration.
bool find_anchor(Check *check, Place place, Anchor *anchor);

// Whether the text at the site's span stands for that node and nothing else.
bool is_written_alone(const Check *check, Site site);
