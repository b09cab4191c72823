#include "report/diff.h"

#include "support/unicode.h"

enum {
    CONTEXT_LINES = 3,
};

typedef struct {
    const char *text;
    size_t size; // with its line end
    bool is_changed;
} Line;

typedef VEC(Line) Lines;

static Lines lines_of(Arena *arena, const Buffer *text)
{
    Lines lines = {0};
    for (size_t at = 0; at < text->count; at += vec_last(&lines).size) {
        const char *line = text->items + at;
        const char *end = memchr(line, '\n', text->count - at);
        vec_push(arena, &lines, (Line){line, end ? (size_t)(end + 1 - line) : text->count - at});
    }
    return lines;
}

static bool same_line(Line a, Line b)
{
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

// Myers's algorithm. rows[d][i] is how far into the old lines d changes can get, of which i are
// removals and the rest additions.
typedef VEC(size_t *) Rows;

static bool comes_by_addition(const Rows *rows, size_t changes, size_t removals)
{
    const size_t *previous = rows->items[changes - 1];
    return !removals || (removals < changes && previous[removals - 1] < previous[removals]);
}

// Returns how many of the shortest script's changes are removals.
static size_t search(Arena *arena, Rows *rows, const Lines *old, const Lines *new)
{
    for (size_t changes = 0;; changes++) {
        vec_push(arena, rows, arena_array(arena, size_t, changes + 1));
        for (size_t removals = 0; removals <= changes; removals++) {
            size_t x = 0;
            if (changes && comes_by_addition(rows, changes, removals))
                x = rows->items[changes - 1][removals];
            else if (changes)
                x = rows->items[changes - 1][removals - 1] + 1;
            size_t y = x + changes - 2 * removals;
            for (; x < old->count && y < new->count && same_line(old->items[x], new->items[y]); y++)
                x++;
            rows->items[changes][removals] = x;
            if (x >= old->count && y >= new->count)
                return removals;
        }
    }
}

static void mark_changes(Arena *arena, Lines *old, Lines *new)
{
    Rows rows = {0};
    size_t removals = search(arena, &rows, old, new);
    for (size_t changes = rows.count - 1; changes; changes--) {
        bool is_addition = comes_by_addition(&rows, changes, removals);
        removals -= !is_addition;
        size_t x = rows.items[changes - 1][removals];
        size_t index = is_addition ? x + changes - 1 - 2 * removals : x;
        Lines *lines = is_addition ? new : old;
        if (index < lines->count)
            lines->items[index].is_changed = true;
    }
}

typedef struct {
    char sign;
    Line line;
    size_t old_before; // how many lines of each text precede it
    size_t new_before;
} Step;

typedef VEC(Step) Steps;

// Ends with a step that holds only the totals.
static Steps steps_of(Arena *arena, const Lines *old, const Lines *new)
{
    Steps steps = {0};
    size_t x = 0;
    size_t y = 0;
    while (x < old->count || y < new->count) {
        Step step = {' ', .old_before = x, .new_before = y};
        if (x < old->count && old->items[x].is_changed)
            step.sign = '-';
        else if (x == old->count || new->items[y].is_changed)
            step.sign = '+';
        step.line = step.sign == '+' ? new->items[y] : old->items[x];
        x += step.sign != '+';
        y += step.sign != '-';
        vec_push(arena, &steps, step);
    }
    vec_push(arena, &steps, (Step){.old_before = x, .new_before = y});
    return steps;
}

static void append_hunk(Arena *arena, Buffer *diff, const Step *first, const Step *end)
{
    size_t old_count = end->old_before - first->old_before;
    size_t new_count = end->new_before - first->new_before;
    buffer_format(arena, diff, "@@ -%zu,%zu +%zu,%zu @@\n", first->old_before + (old_count > 0), old_count,
                  first->new_before + (new_count > 0), new_count);
    for (const Step *step = first; step < end; step++) {
        buffer_append(arena, diff, &step->sign, 1);
        buffer_append(arena, diff, step->line.text, step->line.size);
        if (vec_last(diff) != '\n')
            buffer_format(arena, diff, "\n\\ No newline at end of file\n");
    }
}

// Quotes an odd name as C does. A tab ends a name with spaces.
static const char *header_name(Arena *arena, const char *name)
{
    if (text_equal(text_printable(arena, name), name) && !strpbrk(name, "\"\\"))
        return text_format(arena, "%s%s", name, strchr(name, ' ') ? "\t" : "");
    Buffer quoted = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        buffer_format(arena, &quoted, *at < ' ' || *at > '~' || strchr("\"\\", *at) ? "\\%03o" : "%c", *at);
    return text_format(arena, "\"%s\"", quoted.items);
}

void append_diff(Arena *arena, Buffer *diff, const char *path, const Buffer *before, const Buffer *after)
{
    Lines old = lines_of(arena, before);
    Lines new = lines_of(arena, after);
    mark_changes(arena, &old, &new);
    Steps steps = steps_of(arena, &old, &new);
    size_t count = steps.count - 1;
    size_t start = diff->count;
    for (size_t at = 0; at < count; at++) {
        if (steps.items[at].sign == ' ')
            continue;
        if (diff->count == start)
            buffer_format(arena, diff, "--- %s\n+++ %s\n",
                          header_name(arena, text_format(arena, "a/%s", path)),
                          header_name(arena, text_format(arena, "b/%s", path)));
        size_t first = at > CONTEXT_LINES ? at - CONTEXT_LINES : 0;
        for (size_t next = at + 1; next < count && next - at <= 2 * CONTEXT_LINES + 1; next++)
            at = steps.items[next].sign == ' ' ? at : next;
        size_t end = at + 1 + CONTEXT_LINES;
        append_hunk(arena, diff, steps.items + first, steps.items + (end < count ? end : count));
    }
}
