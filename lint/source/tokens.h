// The scanner's lexemes with the comments between them, in an array that can be walked both ways.
// It is enough to read suppressions, and to find the punctuation around a statement.
#pragma once

#include "source/source.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,    // a name or keyword
    TOKEN_LITERAL, // a number, string or character
    TOKEN_MARK,    // one character of punctuation
    TOKEN_COMMENT,
} TokenKind;

typedef struct {
    TokenKind kind;
    bool is_in_directive;
    bool starts_line;
    uint32_t begin;
    uint32_t end;
} Token;

// A TOKEN_END stands before the first token and after the last, so each has two neighbours.
typedef struct {
    const Source *source;
    VEC(Token) all;
} Tokens;

// `begin` must not lie inside a token or a directive.
Tokens tokenise(Arena *arena, const Source *source, uint32_t begin, uint32_t end);

// The first token that ends after `offset`.
const Token *token_at(const Tokens *tokens, uint32_t offset);

// These skip comments and directives.
const Token *token_before(const Token *token);
const Token *token_after(const Token *token);

// Whether the token is one of the space-separated `spellings`.
bool token_is(const Tokens *tokens, const Token *token, const char *spellings);

static inline bool token_is_code(const Token *token)
{
    return token->kind != TOKEN_COMMENT && !token->is_in_directive;
}
