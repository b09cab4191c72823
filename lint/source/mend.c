#include "source/mend.h"

#include "source/encoding.h"
#include "source/scanner.h"

#include <string.h>

// With NUL: a carriage return, and the mark with which DOS ended a file.
#define SUSPECT_CHARACTERS "\r\x1A"

enum {
    CHEVRON_COUNT = 3,
};

static void mend_control_characters(char *text, size_t size)
{
    char *end = text + size;
    for (char *at = text; (at += strcspn(at, SUSPECT_CHARACTERS)) < end; at++)
        if (*at != '\r' || at[1] != '\n')
            *at = *at == '\r' ? '\n' : ' ';
}

// The end of three equal chevrons that only blanks separate, or NULL.
static const char *after_chevrons(const char *first)
{
    const char *at = first + 1;
    for (int i = 1; i < CHEVRON_COUNT; i++) {
        at += strspn(at, " \t");
        if (*at++ != *first)
            return NULL;
    }
    return at;
}

static void join_chevrons(char *first, const char *end)
{
    memset(first + 1, ' ', (size_t)(end - first - 1));
    memset(first, *first, CHEVRON_COUNT);
}

static bool is_before_arguments(const char *at)
{
    return lexeme_mark(lexeme_after(lexeme_before(at))) == '(';
}

// Formatters that do not know CUDA write a launch as `kernel << <grid, block >> > (...)`.
static void mend_launches(char *text)
{
    bool in_launch = false;
    int depth = 0;
    Lexeme previous = lexeme_before(text);
    for (Lexeme at = lexeme_after(previous); at.kind != LEXEME_END; previous = at, at = lexeme_after(at)) {
        char mark = lexeme_mark(at);
        const char *end = mark == '<' || mark == '>' ? after_chevrons(at.text) : NULL;
        depth += (mark == '(') - (mark == ')');
        bool opens = end && mark == '<' && lexeme_mark(previous) != '<' && !lexeme_is(previous, "operator");
        bool closes = end && mark == '>' && in_launch && !depth && is_before_arguments(end);
        if (opens || closes) {
            join_chevrons(text + (at.text - text), end);
            at.length = CHEVRON_COUNT;
            in_launch = opens;
            depth = 0;
        } else if (mark == ';' && depth <= 0) {
            in_launch = false;
        }
    }
}

static bool has_three_chevrons(const char *text)
{
    for (const char *at = strchr(text, '<'); at; at = strchr(at + 1, '<'))
        if (after_chevrons(at))
            return true;
    return false;
}

static bool has_split_pair(const char *text, char chevron)
{
    for (const char *at = strchr(text, chevron); at; at = strchr(at + 1, chevron))
        if (at[1] != chevron && at[1 + strspn(at + 1, " \t")] == chevron)
            return true;
    return false;
}

void mend_text(char *text, size_t size)
{
    mend_control_characters(text, size);
    encoding_mask_false_backslashes(text);
    if (has_three_chevrons(text) && (has_split_pair(text, '<') || has_split_pair(text, '>')))
        mend_launches(text);
}
