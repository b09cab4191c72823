#include "frontend/braced_sizes.h"

#include "source/scanner.h"

// Spares most files the scan.
static bool has_brace_in_launch(const char *text)
{
    for (const char *at = strstr(text, "<<<"); at; at = strstr(at + 1, "<<<"))
        if (at[strcspn(at, "{;")] == '{')
            return true;
    return false;
}

static Lexeme closing_brace(Lexeme at)
{
    for (int depth = 1; depth && at.kind != LEXEME_END;) {
        at = lexeme_after(at);
        depth += (lexeme_mark(at) == '{') - (lexeme_mark(at) == '}');
    }
    return at;
}

static void hide_in_launch(char *text, Lexeme previous)
{
    int depth = 0;
    for (Lexeme at = lexeme_after(previous);
         at.kind != LEXEME_END && lexeme_mark(at) != ';' && !text_starts_with(at.text, ">>>");
         previous = at, at = lexeme_after(at)) {
        depth += (lexeme_mark(at) == '(') - (lexeme_mark(at) == ')');
        if (lexeme_mark(at) != '{')
            continue;
        Lexeme close = closing_brace(at);
        if (!depth && close.kind != LEXEME_END && lexeme_among(previous, "< ,")) {
            text[at.text - text] = '(';
            text[close.text - text] = ')';
        }
        at = close;
    }
}

const char *braced_sizes_hidden(Arena *arena, const char *text, size_t size)
{
    if (!has_brace_in_launch(text))
        return text;
    char *copy = text_slice(arena, text, size);
    bool in_directive = false;
    for (Lexeme at = lexeme_after(lexeme_before(copy)); at.kind != LEXEME_END; at = lexeme_after(at)) {
        // Before version 19, libclang does not tell where in a macro's body something was written.
        in_directive = at.starts_line ? lexeme_mark(at) == '#' : in_directive;
        if (!in_directive && text_starts_with(at.text, "<<<"))
            hide_in_launch(copy, at);
    }
    return copy;
}
