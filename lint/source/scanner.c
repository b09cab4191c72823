#include "source/scanner.h"

#include <string.h>

enum {
    LONGEST_RAW_DELIMITER = 16,
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_word_character(char c)
{
    // Without branches, since none of them can be foreseen.
    return ((unsigned)((c | 0x20) - 'a') < 26) | ((unsigned)(c - '0') < 10) | (c == '_') | (c == '$') |
           ((c & 0x80) != 0);
}

static const char *after_escape(const char *backslash)
{
    if (backslash[1] == '\r' && backslash[2] == '\n')
        return backslash + 3;
    return backslash + (backslash[1] ? 2 : 1);
}

// The first of `stops` that no backslash escapes. `stops` includes the backslash.
static const char *find_unescaped(const char *at, const char *stops)
{
    for (at += strcspn(at, stops); *at == '\\'; at += strcspn(at, stops))
        at = after_escape(at);
    return at;
}

static const char *after_blanks(const char *at, bool *starts_line)
{
    for (;;) {
        if (*at && (unsigned char)*at <= ' ') {
            *starts_line |= *at++ == '\n';
        } else if (at[0] == '\\' && (at[1] == '\n' || at[1] == '\r')) {
            at = after_escape(at);
        } else if (at[0] == '/' && at[1] == '/') {
            at = find_unescaped(at, "\n\\");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

// An apostrophe in the prose of an `#if 0` block has no partner, so a literal ends with its line.
static const char *after_quoted(const char *quote)
{
    const char *end = find_unescaped(quote + 1, *quote == '"' ? "\"\n\\" : "'\n\\");
    return end + (*end == *quote);
}

static const char *after_raw_string(const char *quote)
{
    const char *delimiter = quote + 1;
    size_t length = strcspn(delimiter, "(\"\n");
    if (delimiter[length] != '(' || length > LONGEST_RAW_DELIMITER)
        return after_quoted(quote);
    for (const char *at = strchr(delimiter, ')'); at; at = strchr(at + 1, ')'))
        if (strncmp(at + 1, delimiter, length) == 0 && at[length + 1] == '"')
            return at + length + 2;
    return quote + strlen(quote);
}

static const char *after_number(const char *at)
{
    while (is_word_character(*at) || *at == '.' || (*at == '\'' && is_word_character(at[1])))
        at++;
    return at;
}

Lexeme lexeme_before(const char *text)
{
    return (Lexeme){.kind = LEXEME_END, .text = text};
}

Lexeme lexeme_after(Lexeme previous)
{
    LexemeKind kind = LEXEME_LITERAL;
    bool starts_line = previous.kind == LEXEME_END;
    const char *text = after_blanks(previous.text + previous.length, &starts_line);
    const char *at = text;
    if (!*at) {
        kind = LEXEME_END;
        starts_line = true;
    } else if (is_digit(*at)) {
        at = after_number(at);
    } else if (is_word_character(*at)) {
        while (is_word_character(*at))
            at++;
        if (*at == '"' && at[-1] == 'R' && at - text <= 3)
            at = after_raw_string(at);
        else
            kind = LEXEME_WORD;
    } else if (*at == '"' || *at == '\'') {
        at = after_quoted(at);
    } else {
        kind = LEXEME_MARK;
        at++;
    }
    return (Lexeme){kind, starts_line, (uint32_t)(at - text), text};
}

bool lexeme_is(Lexeme lexeme, const char *spelling)
{
    return lexeme.length == strlen(spelling) && memcmp(lexeme.text, spelling, lexeme.length) == 0;
}

bool lexeme_among(Lexeme lexeme, const char *words)
{
    for (const char *word = words; *word;) {
        const char *end = strchrnul(word, ' ');
        if (*word == *lexeme.text && end - word == lexeme.length &&
            memcmp(word, lexeme.text, lexeme.length) == 0)
            return true;
        word = end + (*end == ' ');
    }
    return false;
}
