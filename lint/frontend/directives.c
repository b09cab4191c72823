#include "frontend/directives.h"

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

static size_t continuation_length(const char *at)
{
    if (*at != '\\')
        return 0;
    size_t line_feed = at[1] == '\r' ? 2 : 1;
    return at[line_feed] == '\n' ? line_feed + 1 : 0;
}

static const char *line_end(const char *at)
{
    while (*at && *at != '\n' && *at != '\r')
        at += continuation_length(at) ? continuation_length(at) : 1;
    return at;
}

// Returns `at` itself when neither a comment nor a line continuation begins there.
static const char *after_filler(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return line_end(at);
    if (at[0] != '/' || at[1] != '*')
        return at + continuation_length(at);
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
}

static const char *after_quoted(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static const char *trimmed(Arena *arena, const char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return text_slice(arena, text, length);
}

static Directive read_directive(Arena *arena, const char *text, const char *hash)
{
    Buffer line = {0};
    const char *at = hash + 1;
    while (*at && *at != '\n' && *at != '\r') {
        const char *next = after_filler(at);
        if (next != at) {
            buffer_append(arena, &line, " ", 1);
        } else {
            next = *at == '"' ? after_quoted(at) : at + 1;
            buffer_append(arena, &line, at, (size_t)(next - at));
        }
        at = next;
    }
    const char *name = trimmed(arena, buffer_text(&line));
    size_t length = 0;
    while (is_identifier_character(name[length]))
        length++;
    return (Directive){text_slice(arena, name, length), trimmed(arena, name + length),
                       (uint32_t)(hash - text), (uint32_t)(at - text)};
}

Directives directives_read(Arena *arena, const Source *source)
{
    Directives directives = {0};
    uint32_t depth = 0;
    bool at_line_start = true;
    for (const char *at = source->text; *at;) {
        const char *next = after_filler(at);
        if (next != at) {
            at = next;
        } else if (*at == '#' && at_line_start) {
            Directive directive = read_directive(arena, source->text, at);
            bool closes = text_starts_with(directive.name, "el") || text_equal(directive.name, "endif");
            depth -= closes && depth;
            directive.depth = depth;
            depth += text_starts_with(directive.name, "if") || text_starts_with(directive.name, "el");
            vec_push(arena, &directives, directive);
            at = source->text + directive.end;
        } else {
            at_line_start = *at == '\n' || *at == '\r' || (at_line_start && isspace((unsigned char)*at));
            at = *at == '"' || *at == '\'' ? after_quoted(at) : at + 1;
        }
    }
    return directives;
}

bool directives_open_with_guard(const Directives *directives)
{
    return directives->count >= 2 && text_equal(directives->items[0].name, "ifndef") &&
           text_equal(directives->items[1].name, "define") &&
           text_starts_with(directives->items[1].rest, directives->items[0].rest);
}
