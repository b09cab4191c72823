// A line diff by longest common subsequence. Calling diff(1) would let the docs vary with its version.
#include "tools/docs/evidence.h"

enum {
    CONTEXT = 3
};

static Strings lines_of(Arena *arena, const char *text)
{
    Strings lines = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        vec_push(arena, &lines, text_slice(arena, text, length));
        text += length + (text[length] == '\n');
    }
    return lines;
}

// At [i * (new->count + 1) + j]: how many lines `old` from i on and `new` from j on have in common.
static const size_t *common_lengths(Arena *arena, const Strings *old, const Strings *new)
{
    size_t row = new->count + 1;
    size_t *common = arena_array(arena, size_t, (old->count + 1) * row);
    for (size_t i = old->count; i-- > 0;) {
        for (size_t j = new->count; j-- > 0;) {
            size_t *cell = &common[i * row + j];
            if (text_equal(old->items[i], new->items[j]))
                *cell = cell[row + 1] + 1;
            else
                *cell = cell[row] > cell[1] ? cell[row] : cell[1];
        }
    }
    return common;
}

static Strings marked_lines(Arena *arena, const Strings *old, const Strings *new)
{
    const size_t *common = common_lengths(arena, old, new);
    size_t row = new->count + 1;
    Strings marked = {0};
    for (size_t i = 0, j = 0; i < old->count || j < new->count;) {
        bool has_both = i < old->count && j < new->count;
        const char *line = NULL;
        if (has_both && text_equal(old->items[i], new->items[j])) {
            line = text_format(arena, " %s", old->items[i++]);
            j++;
        } else if (has_both ? common[(i + 1) * row + j] >= common[i * row + j + 1] : i < old->count) {
            line = text_format(arena, "-%s", old->items[i++]);
        } else {
            line = text_format(arena, "+%s", new->items[j++]);
        }
        vec_push(arena, &marked, line);
    }
    return marked;
}

// Context ends at an empty line, where the fixtures turn to something else.
static bool has_change_towards(const Strings *marked, size_t at, int step)
{
    for (int distance = 0; distance <= CONTEXT && at < marked->count; distance++, at += (size_t)step) {
        if (marked->items[at][0] != ' ')
            return true;
        if (!marked->items[at][1])
            break;
    }
    return false;
}

const char *example_between(Arena *arena, const char *before, const char *after)
{
    Strings old = lines_of(arena, before);
    Strings new = lines_of(arena, after);
    Strings marked = marked_lines(arena, &old, &new);
    Buffer example = {0};
    bool has_gap = false;
    for (size_t i = 0; i < marked.count; i++) {
        bool is_shown = has_change_towards(&marked, i, 1) || has_change_towards(&marked, i, -1);
        if (is_shown)
            buffer_format(arena, &example, "%s%s\n", has_gap && example.count ? "     ...\n" : "",
                          marked.items[i]);
        has_gap = !is_shown;
    }
    return buffer_text(&example);
}
