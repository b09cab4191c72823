#include "project/outline.h"

#include "support/map.h"

#include <ctype.h>

static int compare_names(const void *first, const void *second)
{
    Name a = *(const Name *)first;
    Name b = *(const Name *)second;
    return (a > b) - (a < b);
}

Names names_settled(Arena *arena, Names names)
{
    vec_sort(&names, compare_names);
    size_t kept = 0;
    vec_each (name, &names)
        if (!kept || names.items[kept - 1] != *name)
            names.items[kept++] = *name;
    return (Names){arena_copy(arena, names.items, kept * sizeof(Name)), kept, kept};
}

Name name_of_word(const char *text, size_t length)
{
    return (Name)hash_bytes(text, length);
}

static void write_names(Writer *writer, const Names *names)
{
    write_bytes(writer, names->items, names->count * sizeof(Name));
}

static Names read_names(Reader *reader)
{
    size_t size;
    void *items = read_bytes(reader, &size);
    return (Names){items, size / sizeof(Name), size / sizeof(Name)};
}

void outline_write(Writer *writer, const Outline *outline)
{
    write_number(writer, outline->contents);
    write_number(writer, outline->size);
    write_number(writer, outline->flags);
    write_strings(writer, &outline->includes);
    write_names(writer, &outline->exported);
    write_names(writer, &outline->internal);
    write_names(writer, &outline->entries);
    write_names(writer, &outline->classes);
    write_names(writer, &outline->used);
}

Outline outline_read(Arena *arena, Reader *reader)
{
    Outline outline = {.contents = read_number(reader)};
    outline.size = read_number(reader);
    outline.flags = read_number(reader);
    outline.includes = read_strings(arena, reader);
    outline.exported = read_names(reader);
    outline.internal = read_names(reader);
    outline.entries = read_names(reader);
    outline.classes = read_names(reader);
    outline.used = read_names(reader);
    return outline;
}

Name name_of(const char *qualified)
{
    const char *name = qualified;
    for (const char *scope = strstr(name, "::"); scope && !text_starts_with(name, "operator ");
         scope = strstr(name, "::"))
        name = scope + 2;
    name += *name == '~';
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_' || (name[length] & 0x80))
        length++;
    return name_of_word(name, length);
}

bool names_contain(const Names *names, Name name)
{
    return names->count && bsearch(&name, names->items, names->count, sizeof name, compare_names);
}
