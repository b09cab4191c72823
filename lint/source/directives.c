#include "source/directives.h"

#include "source/scanner.h"

#include <ctype.h>

bool is_identifier_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

bool is_identifier(const char *text)
{
    size_t length = 0;
    while (is_identifier_character(text[length]))
        length++;
    return length && !text[length] && !isdigit((unsigned char)*text);
}

// `at` is the `#`, and is left at the first lexeme of the next line.
static Directive read_directive(Arena *arena, const char *text, Lexeme *at)
{
    Directive directive = {"", .begin = (uint32_t)(at->text - text)};
    const char *end = at->text + at->length;
    Buffer rest = {0};
    for (*at = lexeme_after(*at); !at->starts_line; *at = lexeme_after(*at)) {
        if (rest.count && at->text != end)
            buffer_append(arena, &rest, " ", 1);
        if (!*directive.name && !rest.count && at->kind == LEXEME_WORD)
            directive.name = text_slice(arena, at->text, at->length);
        else
            buffer_append(arena, &rest, at->text, at->length);
        end = at->text + at->length;
    }
    directive.rest = buffer_text(&rest);
    directive.end = (uint32_t)(end - text);
    return directive;
}

Directives directives_read(Arena *arena, const Source *source)
{
    Directives directives = {0};
    uint32_t depth = 0;
    for (Lexeme at = lexeme_after(lexeme_before(source->text)); at.kind != LEXEME_END;) {
        if (!at.starts_line || lexeme_mark(at) != '#') {
            at = lexeme_after(at);
            continue;
        }
        Directive directive = read_directive(arena, source->text, &at);
        bool closes = text_starts_with(directive.name, "el") || text_equal(directive.name, "endif");
        depth -= closes && depth;
        directive.depth = depth;
        depth += text_starts_with(directive.name, "if") || text_starts_with(directive.name, "el");
        vec_push(arena, &directives, directive);
    }
    return directives;
}

bool directives_open_with_guard(const Directives *directives)
{
    return directives->count >= 2 && text_equal(directives->items[0].name, "ifndef") &&
           text_equal(directives->items[1].name, "define") &&
           text_starts_with(directives->items[1].rest, directives->items[0].rest);
}
