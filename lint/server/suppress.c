#include "server/suppress.h"

static Edit insertion(const Source *source, const char *at, const char *text)
{
    uint32_t offset = (uint32_t)(at - source->text);
    return (Edit){{source, offset, offset}, text};
}

static const char *find(const char *from, const char *end, const char *text)
{
    return memmem(from, (size_t)(end - from), text, strlen(text));
}

Edit suppressing_edit(Arena *arena, const Finding *finding)
{
    static const char list_start[] = "// NOLINT(";
    const Source *source = finding->location.source;
    const char *start = source->text + finding->location.begin;
    const char *end = start + strcspn(start, "\r\n");
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;

    // A line comment would swallow a macro's next line, or become part of a raw string.
    if ((end > start && end[-1] == '\\') || find(start, end, "R\""))
        return insertion(source, start, text_format(arena, "/* NOLINT(cudalint-%s) */ ", finding->rule));

    const char *list = find(start, end, list_start);
    if (list && !find(list, end, "\""))
        return insertion(source, list + sizeof list_start - 1,
                         text_format(arena, "cudalint-%s, ", finding->rule));
    return insertion(source, end, text_format(arena, " // NOLINT(cudalint-%s)", finding->rule));
}
