#include "support/source.h"

#include "support/files.h"

static const Source *add_source(Sources *sources, const char *path, const char *text, size_t size)
{
    Arena *arena = sources->arena;
    Source *source =
        arena_new(arena, Source, .path = text_copy(arena, path), .text = text, .size = (uint32_t)size);
    vec_push(arena, &source->line_starts, 0);
    for (uint32_t at = 0; at < size; at++)
        if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
            vec_push(arena, &source->line_starts, at + 1);
    map_slot_text(arena, &sources->by_path, path)->constant = source;
    return source;
}

const Source *sources_get(Sources *sources, const char *path)
{
    const Source *known = map_get_text(&sources->by_path, path).constant;
    if (known)
        return known;
    Buffer contents;
    if (!file_read(sources->arena, path, &contents))
        return NULL;
    return add_source(sources, path, contents.items, contents.count);
}

const Source *sources_set_unsaved(Sources *sources, const char *path, const char *data, size_t size)
{
    const Source *source = add_source(sources, path, text_slice(sources->arena, data, size), size);
    vec_push(sources->arena, &sources->unsaved, source);
    return source;
}

Position source_position(const Source *source, uint32_t offset)
{
    size_t low = 0;
    size_t high = source->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (source->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (Position){(uint32_t)low + 1, offset - source->line_starts.items[low] + 1};
}

const char *source_line(const Source *source, uint32_t line, size_t *length)
{
    const char *start = source->text + source->line_starts.items[line - 1];
    *length = strcspn(start, "\r\n");
    return start;
}
