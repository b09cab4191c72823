#include "support/spelling.h"

#include <ctype.h>
#include <stdint.h>
#include <strings.h>

// The costs of a letter left out, and of any other edit.
enum {
    COMPLETION = 1,
    MISTAKE = 4,
};

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Levenshtein's distance. Completing a name is cheap: people leave words out more than they mistype.
static size_t distance(Arena *arena, const char *typed, const char *candidate)
{
    size_t length = strlen(candidate);
    size_t *row = arena_array(arena, size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j * COMPLETION;
    for (; *typed; typed++) {
        size_t diagonal = row[0];
        row[0] += MISTAKE;
        for (size_t j = 1; j <= length; j++) {
            bool same = tolower((unsigned char)*typed) == tolower((unsigned char)candidate[j - 1]);
            size_t replaced = diagonal + (same ? 0 : MISTAKE);
            diagonal = row[j];
            row[j] = least(replaced, least(row[j] + MISTAKE, row[j - 1] + COMPLETION));
        }
    }
    return row[length];
}

const char *nearest_name(Arena *arena, const char *name, const Strings *candidates)
{
    const char *nearest = NULL;
    size_t shortest = SIZE_MAX;
    vec_each (candidate, candidates) {
        size_t edits = distance(arena, name, *candidate);
        if (edits < shortest) {
            shortest = edits;
            nearest = *candidate;
        }
    }
    return nearest;
}

const char *unknown_name(Arena *arena, const char *kind, const char *name, const Strings *candidates)
{
    return text_format(arena, "unknown %s '%s'; did you mean '%s'?", kind, name,
                       nearest_name(arena, name, candidates));
}

const char *choose_name(Arena *arena, const char *kind, const char *name, const char *const *names,
                        size_t count, int *index)
{
    Strings candidates = {0};
    Buffer listed = {0};
    for (size_t i = 0; i < count; i++) {
        if (!strcasecmp(names[i], name)) {
            *index = (int)i;
            return NULL;
        }
        vec_push(arena, &candidates, names[i]);
        buffer_format(arena, &listed, "%s%s", i ? ", " : "", names[i]);
    }
    // With every name in sight, a far-fetched guess would only mislead.
    const char *nearest = nearest_name(arena, name, &candidates);
    if (2 * distance(arena, name, nearest) > MISTAKE * strlen(name))
        return text_format(arena, "unknown %s '%s'; expected one of: %s", kind, name, listed.items);
    return text_format(arena, "%s (one of: %s)", unknown_name(arena, kind, name, &candidates), listed.items);
}
