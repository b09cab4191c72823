#include "control/macros.h"

#include "source/tokens.h"
#include "support/paths.h"

#include <ctype.h>

static bool mentions(const Source *source, const char *word)
{
    return source && memmem(source->text, source->size, word, strlen(word));
}

static const char *word_at(Arena *arena, const Source *source, uint32_t offset)
{
    uint32_t end = offset;
    while (isalnum((unsigned char)source->text[end]) || source->text[end] == '_')
        end++;
    return text_slice(arena, source->text + offset, end - offset);
}

static bool opens_definition(const Tokens *tokens, const Token *token)
{
    return token->is_in_directive && token_is(tokens, token, "#") && token_is(tokens, token + 1, "define");
}

static void read_names(Macros *macros)
{
    macros->is_read = true;
    vec_each (path, macros->files) {
        const Source *source = sources_get(macros->sources, *path);
        if (!mentions(source, "NOLINT"))
            continue;
        Arena scratch = {0};
        Tokens tokens = tokenise(&scratch, source, 0, source->size);
        vec_each (token, &tokens.all)
            if (opens_definition(&tokens, token))
                map_add_text(macros->arena, &macros->commented,
                             word_at(macros->arena, source, token[2].begin));
        arena_free(&scratch);
    }
}

// Up to the first line that does not end with a backslash.
static uint32_t end_of_directive(const Source *source, uint32_t offset)
{
    const char *text = source->text;
    for (;; offset++) {
        offset += (uint32_t)strcspn(text + offset, "\n");
        if (offset == source->size || text[offset - 1 - (text[offset - 1] == '\r')] != '\\')
            return offset;
    }
}

// The last one before `limit`.
static Location definition_in(const Source *source, const char *name, uint32_t limit)
{
    Location found = {0};
    Arena scratch = {0};
    Tokens tokens = tokenise(&scratch, source, 0, source->size);
    vec_each (token, &tokens.all)
        if (token->begin < limit && opens_definition(&tokens, token) && token_is(&tokens, token + 2, name))
            found = (Location){source, token->begin, end_of_directive(source, token->begin)};
    arena_free(&scratch);
    return found;
}

// Of several programs' macros of one name, the nearest in the directory tree is meant.
static Location definition_of(const Macros *macros, const char *name, Location use)
{
    Location nearest = {0};
    vec_each (path, macros->files) {
        const Source *source = sources_get(macros->sources, *path);
        if (!mentions(source, name))
            continue;
        Location found = definition_in(source, name, source == use.source ? use.begin : source->size);
        if (found.source &&
            (!nearest.source || source == use.source ||
             path_distance(use.source->path, *path) < path_distance(use.source->path, nearest.source->path)))
            nearest = found;
    }
    return nearest;
}

static void add_definitions(const Macros *macros, const char *name, Location use, Map *seen,
                            Definitions *found)
{
    if (!map_get_text(&macros->commented, name).number || !map_add_text(macros->arena, seen, name))
        return;
    Location definition = definition_of(macros, name, use);
    if (!definition.source)
        return;
    vec_push(macros->arena, found, definition);
    Tokens body = tokenise(macros->arena, definition.source, definition.begin, definition.end);
    vec_each (token, &body.all)
        if (token->kind == TOKEN_WORD)
            add_definitions(macros, word_at(macros->arena, body.source, token->begin), use, seen, found);
}

Definitions macros_used_at(Macros *macros, Location use)
{
    if (!macros->is_read && macros->files)
        read_names(macros);
    Definitions found = {0};
    if (macros->commented.count)
        add_definitions(macros, word_at(macros->arena, use.source, use.begin), use, &(Map){0}, &found);
    return found;
}
