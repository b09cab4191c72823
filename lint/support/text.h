// Strings in an arena.
#pragma once

#include "support/vec.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

// Bytes under construction. Once anything was appended, a NUL follows the last byte.
typedef VEC(char) Buffer;

void buffer_append(Arena *arena, Buffer *buffer, const void *data, size_t size);
void buffer_format(Arena *arena, Buffer *buffer, const char *format, ...) PRINTF_LIKE(3, 4);
const char *buffer_text(const Buffer *buffer);

char *text_copy(Arena *arena, const char *text);
char *text_slice(Arena *arena, const char *text, size_t length);
char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *text_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Empty pieces are dropped.
Strings text_split(Arena *arena, const char *text, char separator);

bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

static inline bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

// Whether `word` is one of the space-separated `words`.
bool text_among(const char *word, const char *words);

bool strings_contain(const Strings *strings, const char *text);
void strings_extend(Arena *arena, Strings *strings, const Strings *more);
void strings_sort(Strings *strings);
