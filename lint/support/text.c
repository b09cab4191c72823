#include "support/text.h"

#include <stdio.h>

void buffer_append(Arena *arena, Buffer *buffer, const void *data, size_t size)
{
    buffer->items =
        vec_reserve(arena, buffer->items, buffer->count, buffer->count + size + 1, &buffer->capacity, 1);
    if (size)
        memcpy(buffer->items + buffer->count, data, size);
    buffer->count += size;
    buffer->items[buffer->count] = '\0';
}

void buffer_format(Arena *arena, Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_vformat(arena, format, arguments);
    va_end(arguments);
    buffer_append(arena, buffer, text, strlen(text));
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->items ? buffer->items : "";
}

char *text_copy(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1);
}

char *text_slice(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *text_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *text_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

Strings text_split(Arena *arena, const char *text, char separator)
{
    Strings pieces = {0};
    while (*text) {
        size_t length = strcspn(text, (char[]){separator, '\0'});
        if (length)
            vec_push(arena, &pieces, text_slice(arena, text, length));
        text += length + (text[length] != '\0');
    }
    return pieces;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal(text + length - suffix_length, suffix);
}

bool text_among(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool strings_contain(const Strings *strings, const char *text)
{
    vec_each (item, strings)
        if (text_equal(*item, text))
            return true;
    return false;
}

void strings_extend(Arena *arena, Strings *strings, const Strings *more)
{
    vec_each (item, more)
        vec_push(arena, strings, *item);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *strings)
{
    vec_sort(strings, compare_strings);
}
