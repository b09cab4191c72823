// A rough division of C and C++ text into lexemes, without a preprocessor. It serves to pick files
// and to mend spellings; what code means is the frontend's to say.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    LEXEME_END,
    LEXEME_WORD,
    LEXEME_LITERAL,
    LEXEME_MARK, // one character of punctuation
} LexemeKind;

// Two words, so that it travels in registers.
typedef struct {
    uint8_t kind;     // LexemeKind
    bool starts_line; // a line that a backslash or a comment continues does not count
    uint32_t length;
    const char *text;
} Lexeme;

// A stand-in for the lexeme before the first of `text`, which ends with a NUL.
Lexeme lexeme_before(const char *text);
Lexeme lexeme_after(Lexeme previous);

bool lexeme_is(Lexeme lexeme, const char *spelling);

// Whether it is one of the space-separated `words`.
bool lexeme_among(Lexeme lexeme, const char *words);

// Its character if it is a mark, else NUL.
static inline char lexeme_mark(Lexeme lexeme)
{
    return (char)(lexeme.kind == LEXEME_MARK ? *lexeme.text : 0);
}
